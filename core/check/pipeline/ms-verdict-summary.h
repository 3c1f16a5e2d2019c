/* One verdict and one line for all the passes of a function. */
#pragma once

#include "check/ms-check.h"

typedef struct MsVerdictSummary MsVerdictSummary;

MsVerdictSummary *ms_verdict_summary_new(void);
void ms_verdict_summary_free(MsVerdictSummary *summary);
/* In the order of the passes. */
void ms_verdict_summary_add(MsVerdictSummary *summary, MsVerdict *verdict);

/* The first of the worst, which the summary owns; NULL if none was added. A pass that is out of
 * scope counts only if no other changed anything. The line names it as not covered. */
MsVerdict *ms_verdict_summary_worst(const MsVerdictSummary *summary);
char *ms_verdict_summary_line(const MsVerdictSummary *summary);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsVerdictSummary, ms_verdict_summary_free)
