/* Works out which passes a dump of LLVM IR shows the result of, for one function.
 *
 * That is not always the one that its banner names. A loop or a region is printed without the rest
 * of the function, and under a plan most passes are not printed at all. Passes whose results cannot
 * be told apart share an entry, named as in "loop-rotate+simplifycfg". */
#pragma once

#include "llc/ms-ir-plan.h"
#include "source/dumps/ms-entry-writer.h"

typedef struct MsIrTrack MsIrTrack;

/* It borrows its arguments. `plan` is NULL for a log. */
MsIrTrack *ms_ir_track_new(MsEntryWriter *writer, const MsIrPlan *plan);
void ms_ir_track_free(MsIrTrack *track);

/* These return false if the writer fails. */

/* Takes each dump of the function up to its machine code. The first adds it to the index. */
bool ms_ir_track_take(MsIrTrack *track, const MsDump *dump);
/* Adds the passes that are left: ahead of the first machine code, or else at the end of a log. */
bool ms_ir_track_finish(MsIrTrack *track, bool is_selected);
