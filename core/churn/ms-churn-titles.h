/* Says what a rewrite is, in words that are the same wherever it recurs. Titles go in `arena`. */
#pragma once

#include "churn/ms-churn.h"
#include "churn/ms-counterparts.h"

/* By the opcodes that go and come. */
const char *ms_title_rewrite(MsArena *arena, MsChurnRows old, MsChurnRows new);
/* Sets the `title` and `pattern` of a site whose one row keeps its opcode. */
void ms_title_one_row(MsArena *arena, MsChurnSite *site, const MsFunction *before,
                      const MsFunction *after, MsRowFault faults);
