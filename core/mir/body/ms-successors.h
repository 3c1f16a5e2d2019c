/* Works out the successors of blocks that do not list them, as llc does. */
#pragma once

#include "mir/ms-function.h"

/* The block that control falls into from the block at `position` in the layout, or MS_NO_ID. */
MsBlockId ms_fall_through(const MsFunction *function, uint32_t position);

/* `blocks` are all of a function's, in layout order, with identities below `n_blocks`. In a
 * partial function, control falls only into the block that has the next number. */
void ms_infer_successors(MsArena *arena, MsBlock *const *blocks, uint32_t n_blocks,
                         bool is_partial);
