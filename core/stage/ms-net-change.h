/* What a stage's edits come to, all told, for each instruction and block. Counts, the text diff,
 * the trace and the picture all ask here, so they agree on what is a change. */
#pragma once

#include "stage/ms-stage.h"

/* What is changed and changed back is no change. */
typedef struct {
  const MsEdit *first; /* NULL while no edit has touched it. */
  const MsEdit *last;
  MsEditWeight weight; /* How much its last form differs from its first. */
  bool moved;
} MsNetChange;

/* Takes in the next of the stage's edits to one instruction or block. Start from zeros. */
void ms_net_change_add(MsNetChange *change, const MsStage *stage, const MsEdit *edit);
/* By identity, for the stage's blocks or its instructions. The caller frees it. */
MsNetChange *ms_net_changes(const MsStage *stage, bool of_blocks);
/* For those who build a stage, once all else is in it. */
MsChangeCounts ms_count_changes(const MsStage *stage);
