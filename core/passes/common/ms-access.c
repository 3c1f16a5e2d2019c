#include "passes/common/ms-access.h"

#include "passes/common/ms-amdgpu-instr.h"

#include <string.h>

bool ms_regs_overlap(MsReg a, MsReg b) {
  if (a == b)
    return a != MS_NO_REG;
  return ms_reg_is_physical(a) && ms_reg_is_physical(b) &&
         ms_arch_registers_overlap(ms_amdgpu_arch(), a, b);
}

bool ms_operands_overlap(const MsOperand *a, const MsOperand *b) {
  if (a->kind != MS_OPERAND_REG || b->kind != MS_OPERAND_REG || !ms_regs_overlap(a->reg, b->reg))
    return false;
  if (!a->subreg || !b->subreg)
    return true;
  return ms_subreg_lane_mask(ms_operand_subreg(a)) & ms_subreg_lane_mask(ms_operand_subreg(b));
}

bool ms_operands_same_place(const MsOperand *a, const MsOperand *b) {
  return a->kind == MS_OPERAND_REG && b->kind == MS_OPERAND_REG && a->reg == b->reg &&
         g_strcmp0(a->subreg, b->subreg) == 0;
}

static const MsOperand *find_access(const MsInstr *instr, const MsOperand *place, bool is_def) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (ms_operand_is_def(operand) == is_def && ms_operands_overlap(operand, place))
      return operand;
  }
  return NULL;
}

const MsOperand *ms_instr_find_use(const MsInstr *instr, const MsOperand *place) {
  return find_access(instr, place, false);
}

const MsOperand *ms_instr_find_def(const MsInstr *instr, const MsOperand *place) {
  return find_access(instr, place, true);
}

/* The calling conventions save every other group of eight VGPRs, from $vgpr40 on. */
static bool is_callee_saved_vgpr(MsPhysReg reg) {
  MsRegPlace place = ms_amdgpu_register_place(reg);
  return place.bank == MS_BANK_VGPR && place.index >= 40 &&
         (place.index - 40) % 16 + (place.bits + 31) / 32 <= 8;
}

static bool mask_preserves(const char *mask, MsPhysReg reg) {
  if (g_str_has_prefix(mask, "csr_amdgpu"))
    return !strstr(mask, "noregs") && !strstr(mask, "chain") && is_callee_saved_vgpr(reg);

  /* A CustomRegMask lists the registers that it preserves. */
  const char *name = ms_arch_register_name(ms_amdgpu_arch(), reg);
  size_t length = strlen(name);
  for (const char *at = strchr(mask, '$'); at; at = strchr(at + 1, '$')) {
    if (strncmp(at + 1, name, length) == 0 && strchr(",) ", at[1 + length]))
      return true;
  }
  return false;
}

const MsOperand *ms_instr_find_clobber(const MsInstr *instr, MsReg reg) {
  for (uint32_t i = 0; ms_reg_is_physical(reg) && i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (operand->kind == MS_OPERAND_REG_MASK && !g_str_has_prefix(operand->text, "liveout") &&
        !mask_preserves(operand->text, reg))
      return operand;
  }
  return NULL;
}

bool ms_instr_reads(const MsInstr *instr, MsReg reg) {
  return ms_instr_find_use(instr, &(MsOperand){.kind = MS_OPERAND_REG, .reg = reg});
}

bool ms_instr_defines(const MsInstr *instr, MsReg reg) {
  return ms_instr_find_def(instr, &(MsOperand){.kind = MS_OPERAND_REG, .reg = reg});
}

const MsInstr *ms_last_reader(MsEditor *editor, MsReg reg) {
  uint32_t count = 0;
  const MsOperandRef *uses = ms_editor_uses(editor, reg, &count);
  for (uint32_t i = count; i-- > 0;) {
    if (!ms_instr_is(uses[i].instr, MS_OPCODE_DEBUG))
      return uses[i].instr;
  }
  return NULL;
}

const MsInstr *ms_bundle_next(const MsEditor *editor, const MsInstr *instr) {
  do
    instr = ms_editor_next(editor, instr);
  while (instr && instr->bundled);
  return instr;
}

const MsInstr *ms_bundle_head(const MsEditor *editor, const MsInstr *instr) {
  while (instr && instr->bundled && ms_editor_prev(editor, instr))
    instr = ms_editor_prev(editor, instr);
  return instr;
}

const MsInstr *ms_bundle_prev(const MsEditor *editor, const MsInstr *instr) {
  return ms_bundle_head(editor, ms_editor_prev(editor, ms_bundle_head(editor, instr)));
}

const MsInstr *ms_bundle_last(const MsEditor *editor, MsBlockId block) {
  return ms_bundle_head(editor, ms_editor_last(editor, block));
}

bool ms_instr_in_bundle(const MsEditor *editor, const MsInstr *instr) {
  const MsInstr *next = ms_editor_next(editor, instr);
  return instr->bundled || (next && next->bundled);
}

bool ms_bundle_is(const MsEditor *editor, const MsInstr *head, MsOpcodeFlags flags) {
  const MsInstr *instr = head;
  do {
    if (ms_instr_is(instr, flags))
      return true;
    instr = ms_editor_next(editor, instr);
  } while (instr && instr->bundled);
  return false;
}
