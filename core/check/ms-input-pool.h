/* The inputs that were found to reach a function's blocks. Blocks keep their identities from pass
 * to pass, so what the check of one pass has searched for serves the next.
 *
 * A pool serves one timeline of one function, and one thread at a time. */
#pragma once

#include "emulator/ms-input.h"
#include "mir/ms-function.h"

#include <gio/gio.h>

typedef struct MsInputPool MsInputPool;

MsInputPool *ms_input_pool_new(void);
/* The copy and the original go on apart. */
MsInputPool *ms_input_pool_copy(const MsInputPool *pool);
void ms_input_pool_free(MsInputPool *pool);

/* Searches for inputs that reach every block of `function`. */
void ms_input_pool_fill(MsInputPool *pool, const MsFunction *function, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsInputPool, ms_input_pool_free)
