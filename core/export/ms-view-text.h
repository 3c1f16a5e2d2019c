/* What the formats made of lines, and not of shapes, need to know about a view. */
#pragma once

#include "diff/ms-text-diff.h"
#include "view/ms-view.h"

/* The pane's stage as far as its moment, and with no edits if it shows only before or after. The
 * caller gets a reference. */
MsStage *ms_pane_cut_stage(const MsPane *pane);
/* By identity, whether each block is shown; NULL if all are. The caller frees it. */
bool *ms_pane_shown_blocks(const MsPane *pane);
/* The sentence of the pane's step, or NULL. */
const char *ms_pane_sentence(const MsPane *pane);
/* "function · pass · revision", without a revision that is the default. The caller frees it. */
char *ms_stage_describe(const MsStage *stage);
/* What happens to the instructions from `line` up to `end`, as "+2 −1 ~3"; or "". The caller frees
 * it. */
char *ms_count_lines(const MsDiffLine *line, const MsDiffLine *end);
/* The line after the block whose head is `head`, or `end`. */
const MsDiffLine *ms_block_lines_end(const MsDiffLine *head, const MsDiffLine *end);
