/* Works out what a pass did from its input and its output alone. */
#pragma once

#include "stage/ms-recorder.h"

/* A stage that leads from `before` to a function equal to `after` (ms_function_equal()).
 *
 * `after` was read apart from `before`, so its identities mean nothing. The stage's own `after`
 * carries over those of `before`, shares the instructions that did not change and has its own
 * copies of the rest: the caller may drop `after` at once. `pass` is copied and may be NULL.
 *
 * Between two languages, blocks keep their identities and every row is replaced. From MIR to
 * assembly, rows keep theirs too, and are only spelt anew.
 *
 * Renumbering gives edits of MS_WEIGHT_RENAMING, which no count includes. With MS_RECORD_EDITS_ONLY
 * the stage has the same result and counts, but no steps. Any thread may call this. The caller gets
 * a reference. */
MsStage *ms_diff(MsFunction *before, const MsFunction *after, const char *pass, MsRecordMode mode);
