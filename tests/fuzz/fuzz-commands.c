/* The readers of compile_commands.json, and of what clang prints. */

#include "ms-fuzz.h"

#include "clang/ms-clang-errors.h"
#include "clang/ms-clang-to-llc.h"
#include "clang/ms-compile-commands.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = ms_fuzz_bytes(data, size);
  const char *text = g_bytes_get_data(bytes, NULL) ?: "";
  g_auto(MsBuildCommand) command = {0};
  g_autoptr(GError) error = NULL;
  ms_compile_commands_read("/p/compile_commands.json", (MsSlice){text, size}, "/p/a.c", &command,
                           &error);
  for (char **flag = command.flags.taken; flag && *flag; flag++) {
    if (g_str_equal(*flag, "-Xclang") && g_str_equal(flag[1], "-include"))
      flag += 3;
    g_assert_true(**flag != '@' && !g_str_has_prefix(*flag, "-X") &&
                  !g_str_has_prefix(*flag, "-fplugin") && !g_str_has_prefix(*flag, "--config"));
  }

  g_array_unref(ms_compile_errors_read(text));
  g_auto(GStrv) cc1 = ms_clang_find_cc1(text);
  if (cc1)
    g_strfreev(ms_clang_to_llc((const char *const *)cc1));
  return 0;
}
