/* The reader of LLVM IR. An input is one function or two, and the second is also taken for a part
 * of the first. */

#include "ms-fuzz.h"

#include "diff/ms-diff.h"
#include "diff/summary/ms-summary.h"
#include "ir/ms-ir-places.h"
#include "ir/ms-ir-reader.h"
#include "ir/ms-ir-splice.h"
#include "mir/ms-printer.h"

static MsFunction *read_ir(const char *text, bool is_partial) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){0});
  return ms_ir_read(
      &(MsIrText){
          .name = "f", .target = target, .text = {text, strlen(text)}, .is_partial = is_partial},
      NULL);
}

static void compare(MsFunction *before, const MsFunction *after, const char *text) {
  g_autoptr(MsStage) stage = ms_diff(before, after, "pass", MS_RECORD_STEPS);
  g_assert_true(ms_function_equal(stage->after, after));
  ms_fuzz_stage(stage);
  g_autoptr(MsSummary) summary = ms_summary_new(stage);
  g_assert_true(summary || !ms_stage_changes(stage));
  g_free(ms_ir_inherit_places(text, before, stage->after));
  g_free(ms_ir_splice_loop(before, after));
  g_free(ms_ir_order_region(after, before));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_autoptr(MsFunction) first = read_ir(text, false);
  if (!first)
    return 0;
  g_autoptr(GString) printed = g_string_new(NULL);
  ms_print_function(printed, first);
  const char *end = strstr(text, "\n}");
  const char *rest = end ? end + strlen("\n}") : printed->str;
  g_autoptr(MsFunction) second = read_ir(rest, true);
  if (second)
    compare(first, second, rest);
  return 0;
}
