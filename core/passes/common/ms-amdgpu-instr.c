#include "passes/common/ms-amdgpu-instr.h"

#include <string.h>

bool ms_instr_has_opcode(const MsInstr *instr, const char *name) {
  return instr->desc && g_str_equal(instr->opcode, name);
}

const MsOperand *ms_named_operand(const MsInstr *instr, MsOpName name) {
  int index = ms_amdgpu_operand_index(instr->desc, name);
  if (index < 0 || (uint32_t)index >= instr->n_operands || ms_instr_is_opaque(instr))
    return NULL;
  return &instr->operands[index];
}

const MsOperand *ms_named_register(const MsInstr *instr, MsOpName name) {
  const MsOperand *operand = ms_named_operand(instr, name);
  return operand && operand->kind == MS_OPERAND_REG ? operand : NULL;
}

bool ms_named_imm(const MsInstr *instr, MsOpName name, int64_t *value) {
  const MsOperand *operand = ms_named_operand(instr, name);
  if (!operand || operand->kind != MS_OPERAND_IMM)
    return false;
  *value = operand->imm;
  return true;
}

int64_t ms_named_imm_or(const MsInstr *instr, MsOpName name, int64_t fallback) {
  ms_named_imm(instr, name, &fallback);
  return fallback;
}

const MsSubreg *ms_operand_subreg(const MsOperand *operand) {
  if (operand->kind != MS_OPERAND_REG || !operand->subreg)
    return NULL;
  return ms_amdgpu_find_subreg(operand->subreg, strlen(operand->subreg));
}

const MsSubreg *ms_operand_subreg_index(const MsOperand *operand) {
  if (operand->kind != MS_OPERAND_SUBREG_INDEX)
    return NULL;
  const char *name = operand->text + strlen("%subreg.");
  return ms_amdgpu_find_subreg(name, strlen(name));
}

const MsRegClass *ms_virtual_class(const MsEditor *editor, MsReg reg) {
  const char *name = ms_reg_is_virtual(reg) ? ms_editor_reg(editor, reg)->klass : NULL;
  return name ? ms_amdgpu_find_class(name, strlen(name)) : NULL;
}

bool ms_operand_is_bank(const MsEditor *editor, const MsOperand *operand, MsRegBank bank) {
  if (operand->kind != MS_OPERAND_REG)
    return false;
  if (ms_reg_is_physical(operand->reg))
    return ms_amdgpu_register_place(operand->reg).bank == bank;
  const MsRegClass *reg_class = ms_virtual_class(editor, operand->reg);
  return reg_class && ms_reg_class_is_bank(reg_class, bank);
}

uint32_t ms_operand_bits(const MsEditor *editor, const MsOperand *operand) {
  if (operand->kind != MS_OPERAND_REG)
    return 0;
  if (operand->subreg)
    return ms_subreg_bits(ms_operand_subreg(operand));
  if (ms_reg_is_physical(operand->reg))
    return ms_amdgpu_register_place(operand->reg).bits;
  const MsRegClass *reg_class = ms_virtual_class(editor, operand->reg);
  return reg_class ? ms_reg_class_bits(reg_class) : 0;
}

uint32_t ms_amdgpu_n_implicit(const MsOpcode *opcode) {
  uint32_t n_defs = 0;
  uint32_t n_uses = 0;
  ms_amdgpu_implicit_defs(opcode, &n_defs);
  ms_amdgpu_implicit_uses(opcode, &n_uses);
  return n_defs + n_uses;
}

static MsOperand *append_implicit(MsOperand *out, const MsPhysReg *regs, uint32_t count,
                                  MsOperandFlags flags) {
  for (uint32_t i = 0; i < count; i++)
    *out++ = ms_operand_physical(ms_amdgpu_arch(), regs[i], flags | MS_OPERAND_IMPLICIT);
  return out;
}

MsInstr *ms_amdgpu_build(MsArena *arena, const MsOpcode *opcode, const MsOperand *operands,
                         uint32_t n_operands) {
  uint32_t total = n_operands + ms_amdgpu_n_implicit(opcode);
  MsOperand *all = g_new(MsOperand, total + 1);
  MsOperand *out = all;

  uint32_t i = 0;
  for (; i < n_operands && !(operands[i].flags & MS_OPERAND_IMPLICIT); i++, out++) {
    *out = operands[i];
    if (ms_operand_is_def(out) && ms_amdgpu_slot(opcode, i).early_clobber)
      out->flags |= MS_OPERAND_EARLY_CLOBBER;
  }
  uint32_t count = 0;
  const MsPhysReg *regs = ms_amdgpu_implicit_defs(opcode, &count);
  out = append_implicit(out, regs, count, MS_OPERAND_DEF);
  regs = ms_amdgpu_implicit_uses(opcode, &count);
  out = append_implicit(out, regs, count, 0);
  for (; i < n_operands; i++)
    *out++ = operands[i];
  MsInstr *instr = ms_instr_new(arena, opcode, all, total);
  g_free(all);
  return instr;
}

/* The location is always the last item of a trailer. */
void ms_instr_take_location(MsInstr *instr, const MsInstr *from) {
  instr->trailer = from->trailer ? strstr(from->trailer, "debug-location ") : NULL;
  instr->loc = from->loc;
}
