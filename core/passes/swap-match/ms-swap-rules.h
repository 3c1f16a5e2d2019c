/* Every reason for which v-swap-match leaves three moves alone. */
#pragma once

#include "passes/common/ms-rule.h"

typedef enum {
  MS_SWAP_NO_CLOSING_MOVE,
  MS_SWAP_NO_SWAP_INSTRUCTION,
  MS_SWAP_NOT_VGPR,
  MS_SWAP_VIRTUAL_16_BIT,
  MS_SWAP_ODD_WIDTH,
  MS_SWAP_IN_BUNDLE,
  MS_SWAP_SEARCH_LIMIT,
  MS_SWAP_T_KILLED,
  MS_SWAP_T_WRITTEN,
  MS_SWAP_X_READ,
  MS_SWAP_X_WRITTEN,
  MS_SWAP_Y_READ,
  MS_SWAP_Y_WRITTEN,
  MS_SWAP_WIDE_IMPLICIT,
  /* What LLVM 22 does not look for. */
  MS_SWAP_CLOBBERED,
  MS_SWAP_INDIRECT_MOVE,
  MS_SWAP_EXEC_CHANGED,
  MS_SWAP_OTHER_SOURCE,
  MS_SWAP_RESULT_UNDEFINED,
  MS_SWAP_NO_16_BIT_SWAP,
  /* Not a refusal: what before-liveness-fix leaves behind. */
  MS_SWAP_X_KILLED,
  MS_SWAP_N_RULES,
} MsSwapRule;

/* Sentences may name {t}, {x} and {y}. */
extern const MsRule ms_swap_rules[MS_SWAP_N_RULES];

static inline MsObjection ms_swap_object(MsSwapRule rule, const MsInstr *instr,
                                         const MsOperand *operand) {
  return (MsObjection){&ms_swap_rules[rule], instr, operand, NULL};
}
