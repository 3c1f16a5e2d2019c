/* Which instruction of the last MIR each row of assembly was printed for. */
#pragma once

#include "mir/ms-function.h"

/* For each row of `assembly`, the index of its instruction in `mir`, or MS_NO_ID if it is a further
 * row of one that llc expands. The indices ascend. The caller frees the array. */
uint32_t *ms_asm_pair_rows(const MsArch *arch, const MsBlock *mir, const MsBlock *assembly);
