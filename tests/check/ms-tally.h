/* Counts verdicts, and describes the first few that a test did not expect. */
#pragma once

#include "check/ms-check.h"

typedef struct {
  unsigned total, changed;
  unsigned by_kind[MS_VERDICT_WRONG + 1];
  unsigned unknown;      /* Changes to unknown instructions, which LLVM's tests seek out. */
  unsigned silent;       /* Random functions that give out nothing. */
  unsigned reversed_dpp; /* Undecided on purpose. */
  unsigned described;
} MsTally;

void ms_tally_add(MsTally *tally, const MsVerdict *verdict);
/* In a test message, with both functions for the first few, or for all with --verbose. */
void ms_tally_describe(MsTally *tally, const char *label, const MsVerdict *verdict);
/* Prints the counts, and fails the test if over a tenth of the changed functions, rounded up, are
 * undecided for any other reason. */
void ms_tally_finish(const MsTally *tally);
