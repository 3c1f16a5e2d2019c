#include "timeline/ms-stages.h"

#include "check/ms-check.h"
#include "diff/ms-diff.h"

static MsRecordMode record_mode(MsDetail detail) {
  return detail == MS_DETAIL_EDITS ? MS_RECORD_EDITS_ONLY : MS_RECORD_STEPS;
}

MsStage *ms_stage_complete(MsStage *stage, MsDetail detail) {
  g_autoptr(MsStage) bare = stage;
  return detail == MS_DETAIL_FINDINGS && bare->pass ? ms_check_statically(bare)
                                                    : g_steal_pointer(&bare);
}

MsStage *ms_stage_of_pass(MsPassChoice choice, MsFunction *input, MsDetail detail) {
  return ms_stage_complete(ms_pass_run(choice, input, record_mode(detail)), detail);
}

MsStage *ms_stage_of_diff(MsFunction *before, const MsFunction *after, const char *pass,
                          MsDetail detail) {
  return ms_stage_complete(ms_diff(before, after, pass, record_mode(detail)), detail);
}
