/* Which jobs of a pass the emulator cannot judge. Private to this folder. */
#pragma once

#include "stage/ms-stage.h"

static inline bool ms_stage_is_of_mir(const MsStage *stage) {
  return stage->before->header->language == MS_LANGUAGE_MIR &&
         stage->after->header->language == MS_LANGUAGE_MIR;
}

/* A sentence that names the job, if the stage does one that no run of a single wave can show to be
 * right; otherwise NULL. It goes by the pass's name, and for any pass by what was changed. */
const char *ms_scope_find_gap(const MsStage *stage);
/* False if even a difference between the two sides would show nothing. */
bool ms_scope_can_run(const MsStage *stage);
