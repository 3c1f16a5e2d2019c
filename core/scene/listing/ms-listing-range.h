/* A range of a listing's rows, as the user selects and copies it. */
#pragma once

#include "scene/plan/ms-clock.h"

/* From one instruction or block's head to another, either way round, with both. */
typedef struct {
  MsElement from;
  MsElement to;
} MsRowRange;

/* All of the listing. */
MsRowRange ms_row_range_all(const MsScenePlan *plan, MsMoment moment);
/* The row or head at height `y`, or else the nearest above it. */
MsElement ms_row_range_end_at(const MsScenePlan *plan, MsMoment moment, double y);
/* False unless `plan` is a listing that shows both ends. */
bool ms_row_range_locate(const MsScenePlan *plan, const MsClock *clock, MsRowRange range,
                         double *top, double *bottom);
/* The range as MIR, with whole instructions and with what is folded away. What the diff shows as
 * removed is a comment. The caller frees it. NULL where ms_row_range_locate() is false. */
char *ms_row_range_text(const MsScenePlan *plan, MsMoment moment, MsRowRange range);
