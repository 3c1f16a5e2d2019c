/* Where control goes from a block; and, as llc works them out, the successors of those that list
 * none. */
#pragma once

#include "mir/ms-function.h"

/* Whether control is known to be able to pass its last instruction. */
bool ms_block_runs_to_its_end(const MsBlock *block);
/* The block that control falls into from the block at `position` in the layout, or MS_NO_ID. */
MsBlockId ms_fall_through(const MsFunction *function, uint32_t position);

/* The block that `instr` goes to if its condition holds, or MS_NO_ID. */
MsBlockId ms_conditional_target(const MsInstr *instr);
/* Where the block's terminators start. Debug instructions may stand among them. */
uint32_t ms_block_first_terminator(const MsBlock *block);
bool ms_block_is_landing_pad(const MsBlock *block);

/* `blocks` are all of a function's, in layout order, with identities below `n_blocks`. In a
 * partial function, control falls only into the block that has the next number. */
void ms_infer_successors(MsArena *arena, MsBlock *const *blocks, uint32_t n_blocks,
                         bool is_partial);
