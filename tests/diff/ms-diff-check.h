/* What must hold of every diff. Each of these fails the test itself. */
#pragma once

#include "ms-test.h"

/* Diffs the two and checks that the edits give `after`, that the steps replay and can each be
 * drawn, and that the quick mode agrees. */
MsStage *ms_check_diff(MsFunction *before, const MsFunction *after);
/* The same for two bodies of gfx900 code. The second is freed before the stage is looked at. */
MsStage *ms_check_diff_of_bodies(const char *before, const char *after);
/* "+1 -2 ~3 f1 >4 b5", without the zeros; `f` is for flags only, `b` for blocks and `o` for
 * objects. */
char *ms_counts_text(const MsChangeCounts *counts);
