/* Which rows of a stage come from each line of source. A row counts for every frame of its place,
 * so a call's line has all that was inlined there.
 *
 * The index is immutable, and keeps its stage alive. */
#pragma once

#include "scene/ms-element.h"
#include "scene/plan/ms-scene-plan.h"

typedef struct MsLineRows MsLineRows;

/* Of the rows that `mode` shows once the stage is finished. Takes time in proportion to them. */
MsLineRows *ms_line_rows_new(MsStage *stage, MsViewMode mode);
void ms_line_rows_free(MsLineRows *index);

/* The files as the rows name them, the function's own first; then NULL. */
const char *const *ms_line_rows_files(const MsLineRows *index);
/* The MsElements of a line's rows, in the order of the function. The caller gets a reference. */
GArray *ms_line_rows_find(const MsLineRows *index, const char *file, uint32_t line);
/* The first line from `line` on that has rows, or 0. */
uint32_t ms_line_rows_next_line(const MsLineRows *index, const char *file, uint32_t line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLineRows, ms_line_rows_free)
