/* Sums a list of edits up to their net effect. */
#pragma once

#include "stage/ms-stage.h"

/* What is inserted and removed again, or changed and changed back, does not count. */
MsChangeCounts ms_change_counts_sum(const MsEdit *edits, uint32_t n_edits, const MsFunction *after);
