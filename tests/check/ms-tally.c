#include "ms-tally.h"

#include "mir/ms-printer.h"

enum {
  MAX_PRINTED = 3
};

void ms_tally_add(MsTally *tally, const MsVerdict *verdict) {
  tally->total++;
  tally->changed += ms_stage_changes(verdict->stage);
  tally->by_kind[verdict->kind]++;
  tally->reversed_dpp += g_str_equal(verdict->rule, "reversed-dpp");
  tally->unknown += g_str_equal(verdict->rule, "not-modelled");
  tally->silent += g_str_equal(verdict->rule, "nothing-compared");
}

void ms_tally_describe(MsTally *tally, const char *label, const MsVerdict *verdict) {
  const MsStage *stage = verdict->stage;
  g_test_message("%s, %s, %s: %s: %s", label, ms_target_label(stage->before->target),
                 stage->before->name, ms_verdict_word(verdict->kind), verdict->summary);
  if (!g_test_verbose() &&
      (verdict->kind == MS_VERDICT_UNDECIDED || tally->described++ >= MAX_PRINTED))
    return;
  g_autoptr(GString) text = g_string_new("before:\n");
  ms_print_body(text, stage->before, 2);
  g_string_append(text, "after:\n");
  ms_print_body(text, stage->after, 2);
  g_test_message("%s", text->str);
}

void ms_tally_finish(const MsTally *tally) {
  unsigned undecided = tally->by_kind[MS_VERDICT_UNDECIDED];
  g_test_message("%u functions, %u changed: %u ok, %u undecided (%u for reversed DPP), %u wrong",
                 tally->total, tally->changed, tally->by_kind[MS_VERDICT_OK], undecided,
                 tally->reversed_dpp, tally->by_kind[MS_VERDICT_WRONG]);
  if (tally->total == 0 || tally->unknown > (tally->changed + 6) / 7 ||
      undecided - tally->reversed_dpp - tally->silent - tally->unknown > (tally->changed + 9) / 10)
    g_test_fail();
}
