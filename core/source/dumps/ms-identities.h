/* The identities that a function has in its timeline, kept apart from the function.
 *
 * A dump that is parsed anew gets fresh identities. With these few numbers it gets back those that
 * the diff gave it, so any stage can be had at once and none has to stay in memory. */
#pragma once

#include "mir/ms-function.h"

/* An array of uint32_t. `parsed` is as the parser made it, and `carried` is equal to it. */
GArray *ms_identities_capture(const MsFunction *parsed, const MsFunction *carried);
/* `parsed` must be of the same text, and not yet be known to anyone else: it is changed. */
void ms_identities_restore(MsFunction *parsed, const uint32_t *identities);
