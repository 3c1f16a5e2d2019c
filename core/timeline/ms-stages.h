/* Makes a stage with its findings. All passes and static checks that a user sees run through here.
 *
 * Any thread may call these. They block, and the caller gets a reference. */
#pragma once

#include "passes/ms-pass.h"

/* Each includes those above it. */
typedef enum {
  MS_DETAIL_EDITS,
  MS_DETAIL_STEPS,
  MS_DETAIL_FINDINGS, /* Those of the static checks. */
} MsDetail;

MsStage *ms_stage_of_pass(MsPassChoice choice, MsFunction *input, MsDetail detail);
/* What leads from `before` to `after`, which was read apart from it. `pass` may be NULL. */
MsStage *ms_stage_of_diff(MsFunction *before, const MsFunction *after, const char *pass,
                          MsDetail detail);
/* Takes over a stage that has all but its findings. */
MsStage *ms_stage_complete(MsStage *stage, MsDetail detail);
