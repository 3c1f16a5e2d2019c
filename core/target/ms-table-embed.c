/* A program for the build: compiles the checked-in table, and writes assembly that embeds it. */
#include "base/ms-error.h"
#include "base/ms-file.h"
#include "target/ms-table.h"

static bool embed(const char *input, const char *binary, const char *source, GError **error) {
  g_autoptr(GBytes) text = ms_file_read(input, error);
  g_autoptr(GBytes) table = text ? ms_table_compile(input, text, error) : NULL;
  if (!table)
    return false;

  /* The assembler copies megabytes in an instant, where a C array would take the compiler long. It
   * gets a file of its own, since link-time optimisation does not see what asm in C defines.
   * The hash is for compiler caches, which may not look into the included file. */
  g_autofree char *code = g_strdup_printf(".set hash, 0x%08x\n"
                                          ".section .rodata\n"
                                          ".balign 8\n"
                                          ".globl ms_table_built_in\n"
                                          "ms_table_built_in:\n"
                                          ".incbin \"%s\"\n"
                                          ".section .note.GNU-stack, \"\", %%progbits\n",
                                          g_bytes_hash(table), binary);
  return ms_file_write(binary, g_bytes_get_data(table, NULL), g_bytes_get_size(table), error) &&
         ms_file_write(source, code, strlen(code), error);
}

int main(int argc, char **argv) {
  if (argc != 4) {
    g_printerr("usage: %s TABLE OUTPUT.bin OUTPUT.S\n", argv[0]);
    return 2;
  }
  g_autoptr(GError) error = NULL;
  if (embed(argv[1], argv[2], argv[3], &error))
    return 0;
  g_autofree char *message = ms_error_format(error);
  g_printerr("%s\n", message);
  return 1;
}
