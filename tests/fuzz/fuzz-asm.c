/* The reader of assembly: as a file, as the CHECK lines of one function, and as a talk keeps it.
 * Each function is also diffed against the one before it. */

#include "ms-fuzz.h"

#include "assembly/ms-asm-file.h"
#include "assembly/ms-asm-reader.h"
#include "diff/ms-diff.h"
#include "mir/ms-printer.h"

static void print_and_read_back(const MsFunction *function) {
  g_autoptr(GString) text = g_string_new(NULL);
  ms_print_body_with_places(text, function, false);
  g_assert_true(g_utf8_validate_len(text->str, text->len, NULL));
  MsAsmBody body = {"f", {text->str, text->len}, function->target, .is_printed = true};
  g_autoptr(MsFunction) again = ms_asm_read(&body, NULL);
  g_assert_cmpuint(again->n_blocks, >=, function->n_blocks);
}

/* Takes `function`, which becomes `previous`. */
static void examine(MsFunction **previous, MsFunction *function) {
  g_assert_nonnull(function);
  print_and_read_back(function);
  if (*previous) {
    g_autoptr(MsStage) stage = ms_diff(*previous, function, NULL, MS_RECORD_STEPS);
    g_assert_true(ms_function_equal(stage->after, function));
    ms_fuzz_stage(stage);
    ms_function_unref(*previous);
  }
  *previous = function;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = ms_fuzz_bytes(data, size);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsAsmFile) file = ms_asm_file_new("fuzz.s", bytes, NULL, &error);
  g_assert_true(!file == !!error);
  if (!file)
    return 0;
  g_autoptr(MsFunction) previous = NULL;
  for (size_t i = 0; i < ms_asm_file_n_functions(file); i++)
    examine(&previous, ms_asm_file_read_function(file, i, NULL));
  MsSlice text = ms_asm_file_text(file);
  MsAsmBody body = {"f",
                    text,
                    ms_asm_file_target(file),
                    .signature = text.start,
                    .keeps_every_line = true,
                    .is_printed = size % 4 == 0};
  examine(&previous, ms_asm_read(&body, NULL));
  return 0;
}
