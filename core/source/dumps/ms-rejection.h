/* Finds the entry, and the instructions in it, that the machine verifier complained of. */
#pragma once

#include "llc/ms-llc-report.h"
#include "source/dumps/ms-dump-index.h"

/* The dump that the verifier printed ahead of its complaints. Owns its members, which may be NULL.
 */
typedef struct {
  char *title;
  char *body;
} MsRejection;

void ms_rejection_set(MsRejection *rejection, const MsDump *dump);
void ms_rejection_clear(MsRejection *rejection);

/* Marks the entry of the function that `report` rejects, and returns it. */
size_t ms_rejection_mark(const MsRejection *rejection, const MsLlcReport *report,
                         MsDumpIndex *dumps, size_t function);
