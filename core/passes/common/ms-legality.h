/* Which operands may stand where in a VALU instruction, on a given processor. */
#pragma once

#include "mir/ms-editor.h"
#include "target/ms-amdgpu.h"

/* Owns nothing. */
typedef struct {
  const MsEditor *editor;
  const MsTarget *target;
} MsLegality;

/* Whether `operand` is an immediate that costs no literal as operand `slot` of `opcode`. */
bool ms_is_inline_constant(const MsLegality *legality, const MsOpcode *opcode, uint32_t slot,
                           const MsOperand *operand);

/* The class of a virtual register, or of the part of it that the operand names; else NULL. */
const MsRegClass *ms_operand_class(const MsEditor *editor, const MsOperand *operand);
/* The verifier's test: whichever register is allocated to `operand`, the slot takes it. */
bool ms_register_fits(const MsLegality *legality, const MsOpcode *opcode, uint32_t slot,
                      const MsOperand *operand);
/* LLVM's test while it rewrites, which is laxer: some register of the operand's class would do, or
 * the slot takes that kind of constant. The other operands do not count. */
bool ms_operand_may_fit(const MsLegality *legality, const MsOpcode *opcode, uint32_t slot,
                        const MsOperand *operand);
