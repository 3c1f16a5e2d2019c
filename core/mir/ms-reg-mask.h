/* Compares register masks. MIR names a mask, and a dump prints the start of a list of what it
 * preserves: `<regmask $fp $lr and 55 more...>`. That list changes from one release of LLVM to the
 * next as the target's table of registers grows, while the mask means what it did. */
#pragma once

#include <stdbool.h>

/* Whether nothing in the two spellings shows them to be different masks. */
bool ms_reg_masks_agree(const char *a, const char *b);
