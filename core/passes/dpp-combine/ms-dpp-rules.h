/* Every reason for which gcn-dpp-combine leaves a move alone. */
#pragma once

#include "passes/common/ms-rule.h"

typedef enum {
  /* The move. */
  MS_DPP_NO_DPP,
  MS_DPP_OPAQUE,
  MS_DPP_IN_BUNDLE,
  MS_DPP_PHYSICAL_RESULT,
  MS_DPP_PHYSICAL_SOURCE,
  MS_DPP_NO_USES,
  MS_DPP_NO_WIDE_DPP,
  MS_DPP_WIDE_CONTROL,
  /* The EXEC scan. */
  MS_DPP_USE_IN_OTHER_BLOCK,
  MS_DPP_USE_IN_PHI,
  MS_DPP_TOO_MANY_USES,
  MS_DPP_SCAN_TOO_LONG,
  MS_DPP_EXEC_CHANGED,
  MS_DPP_SCAN_LEFT_BLOCK,
  /* `old` and `bound_ctrl`. */
  MS_DPP_OLD_UNDEFINED,
  MS_DPP_OLD_NOT_CONSTANT,
  MS_DPP_OLD_AND_ZERO,
  MS_DPP_NO_SRC1_FOR_OLD,
  MS_DPP_NOT_IDENTITY,
  MS_DPP_SRC1_CLASS,
  /* A use. */
  MS_DPP_NESTED_SEQUENCE,
  MS_DPP_SEQUENCE_UNREAD,
  MS_DPP_NOT_VALU,
  MS_DPP_NO_VOP3_DPP,
  MS_DPP_CARRY_IS_READ,
  MS_DPP_NEEDS_VOP3,
  MS_DPP_WRITES_EXEC,
  MS_DPP_WRONG_OPERAND,
  MS_DPP_NOT_COMMUTABLE,
  MS_DPP_USED_TWICE,
  MS_DPP_NO_COMMUTED_OPCODE,
  MS_DPP_COMMUTE_ILLEGAL,
  MS_DPP_TRUE16,
  MS_DPP_NO_DPP_FORM,
  MS_DPP_NO_OLD_OPERAND,
  MS_DPP_NO_SRC2,
  MS_DPP_OP_SEL,
  MS_DPP_OP_SEL_HI,
  MS_DPP_ILLEGAL_OPERAND,
  /* What LLVM 22 does not look for. It crashes on the first. */
  MS_DPP_FOLDED_TWICE,
  /* It makes illegal code of these. */
  MS_DPP_TWO_LANES,
  MS_DPP_OPERAND_CLASS,
  MS_DPP_OLD_CLASS,
  MS_DPP_OPERAND_MISMATCH,
  MS_DPP_NO_ENCODING,
  MS_DPP_WRONG_ENCODING,
  MS_DPP_SCALAR_SRC1,
  MS_DPP_LOST_DEFINITION,
  /* It makes code that may compute something else of these. */
  MS_DPP_REVERSED_OPCODE,
  MS_DPP_SEQUENCE_READ_WHOLE,
  MS_DPP_WRONG_HALF,
  MS_DPP_INEXACT_IDENTITY,
  MS_DPP_CLOBBERS_VCC,
  MS_DPP_LOST_OP_SEL,
  MS_DPP_N_RULES,
} MsDppRule;

/* Sentences may name {value}, the register being followed, and the move's {old} and {source}. */
extern const MsRule ms_dpp_rules[MS_DPP_N_RULES];

static inline MsObjection ms_dpp_object(MsDppRule rule, const MsInstr *instr,
                                        const MsOperand *operand, const char *detail) {
  return (MsObjection){&ms_dpp_rules[rule], instr, operand, detail};
}

static inline MsDppRule ms_dpp_rule_of(const MsObjection *objection) {
  return objection->rule ? (MsDppRule)(objection->rule - ms_dpp_rules) : MS_DPP_N_RULES;
}
