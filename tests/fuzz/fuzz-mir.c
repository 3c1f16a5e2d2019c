/* The MIR reader. Each function is also diffed and checked against the one before it. */

#include "ms-fuzz.h"

#include "diff/ms-diff.h"
#include "mir/file/ms-module.h"
#include "mir/ms-printer.h"

static void print_and_read_back(const MsFunction *function) {
  g_autoptr(GString) text = g_string_new(NULL);
  ms_print_function(text, function);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsModule) module =
      ms_module_new_from_string("printed.mir", text->str, ms_target_spec(function->target), &error);
  g_assert_no_error(error);
  g_assert_cmpuint(ms_module_n_functions(module), ==, 1);
  g_autoptr(MsFunction) again = ms_module_read_function(module, 0, &error);
  g_assert_no_error(error);
  g_assert_cmpstr(again->name, ==, function->name);
  g_assert_cmpuint(again->n_blocks, ==, function->n_blocks);
  g_assert_cmpuint(again->n_instr_ids, ==, function->n_instr_ids);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = ms_fuzz_bytes(data, size);
  g_autoptr(GError) file_error = NULL;
  g_autoptr(MsModule) module = ms_module_new("fuzz.mir", bytes, NULL, &file_error);
  g_assert_true(!module == !!file_error);
  g_autoptr(MsFunction) previous = NULL;
  for (size_t i = 0; module && i < ms_module_n_functions(module); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, &error);
    g_assert_true(!function == !!error);
    if (!function)
      continue;
    print_and_read_back(function);
    ms_fuzz_function(function);
    if (previous) {
      g_autoptr(MsStage) stage = ms_diff(previous, function, NULL, MS_RECORD_STEPS);
      g_assert_true(ms_function_equal(stage->after, function));
      ms_fuzz_stage(stage);
      ms_function_unref(previous);
    }
    previous = g_steal_pointer(&function);
  }
  return 0;
}
