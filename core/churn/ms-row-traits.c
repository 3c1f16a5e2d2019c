#include "churn/ms-row-traits.h"

#include "assembly/ms-asm-reader.h"
#include "diff/ms-align.h"
#include "target/ms-amdgpu.h"

#include <string.h>

bool ms_row_is_remark(const MsInstr *instr) {
  if (!instr->shape)
    return ms_instr_is(instr, MS_OPCODE_DEBUG);
  const char *name = instr->desc ? ms_opcode_name(instr->desc) : "";
  return g_str_equal(name, "IMPLICIT_DEF") || g_str_equal(name, "KILL") ||
         ms_instr_is(instr, MS_OPCODE_DEBUG);
}

bool ms_row_is_unknown(const MsInstr *instr) {
  return instr->shape && !ms_asm_roles_are_known(instr);
}

bool ms_row_hides_only_vectors(const MsFunction *function, const MsInstr *instr) {
  if (*instr->opcode != 'v' || !instr->desc || !ms_row_is_unknown(instr) ||
      !g_str_equal(ms_arch_name(ms_target_arch(function->target)), "RISCV"))
    return false;
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_OTHER)
      return false;
  return true;
}

bool ms_row_leaves(const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_BLOCK)
      return false;
  return ms_instr_is(instr, MS_OPCODE_RETURN | MS_OPCODE_CALL | MS_OPCODE_BRANCH);
}

/* x86 spells the width of its first eight registers in their names: as r8 is spelt, without the 8.
 */
static const char *x86_family(const char *name) {
  static const char *const words[] = {"ax", "bx", "cx", "dx", "si", "di", "bp", NULL};
  static const char *const bytes[] = {"al", "bl", "cl", "dl", "sil", "dil", "bpl", NULL};
  if (g_strv_contains(words, name))
    return "rw";
  if (g_strv_contains(bytes, name))
    return "rb";
  if (g_strv_contains(words, name + 1))
    return name[0] == 'e' ? "rd" : "r";
  return name;
}

/* A register's bank and width, which are its name without the numbers. */
static uint64_t physical_likeness(const MsArch *arch, MsPhysReg reg) {
  const char *name = ms_arch_register_name(arch, reg);
  if (ms_arch_register_is_reserved(arch, reg))
    return ms_key_of_text(name);
  if (g_str_equal(ms_arch_name(arch), "X86"))
    name = x86_family(name);
  uint32_t n_units;
  ms_arch_register_units(arch, reg, &n_units);
  uint64_t key = ms_key_mix(0, n_units);
  for (; *name; name++)
    if (!g_ascii_isdigit(*name))
      key = ms_key_mix(key, (uint8_t)*name);
  return key;
}

/* From gfx90a on, some processors take a tuple of vector registers only from an even one. */
static bool is_misaligned(const MsTarget *target, MsPhysReg reg) {
  if (ms_amdgpu_generation(target) < MS_GFX9)
    return false;
  MsRegPlace place = ms_amdgpu_register_place(reg);
  return (place.bank == MS_BANK_VGPR || place.bank == MS_BANK_AGPR) && place.bits > 32 &&
         place.index % 2 == 1 && ms_amdgpu_has_feature(target, "vgpr-align2");
}

static uint64_t register_likeness(const MsFunction *function, const MsOperand *operand) {
  uint64_t key = operand->flags & (MS_OPERAND_DEF | MS_OPERAND_IMPLICIT);
  key = ms_key_mix(key, ms_key_of_text(operand->subreg));
  if (ms_reg_is_physical(operand->reg))
    return ms_key_mix(key, physical_likeness(ms_target_arch(function->target), operand->reg) +
                               is_misaligned(function->target, operand->reg));
  if (!ms_reg_is_virtual(operand->reg))
    return ms_key_mix(key, ms_key_of_text(operand->text));
  if (!ms_operand_is_def(operand))
    return key;
  const MsRegInfo *info = &function->regs[ms_reg_index(operand->reg)];
  return ms_key_mix(ms_key_mix(key, ms_key_of_text(info->klass)), ms_key_of_text(info->type));
}

uint64_t ms_operand_likeness(const MsFunction *function, const MsOperand *operand) {
  if (operand->kind == MS_OPERAND_REG)
    return register_likeness(function, operand);
  uint64_t key = ms_key_mix(operand->kind, ms_key_of_text(operand->target_flags));
  if (operand->kind == MS_OPERAND_BLOCK)
    return key;
  if (operand->kind != MS_OPERAND_IMM)
    return ms_key_mix(key, ms_key_of_text(operand->text));
  /* Inline asm names a register class, whose number is another in each release. */
  if (operand->text && g_str_has_prefix(operand->text, "reg"))
    return ms_key_mix(ms_key_mix(key, (uint16_t)operand->imm), ms_key_of_text(operand->text));
  return ms_key_mix(key, (uint64_t)operand->imm);
}

const char *ms_row_trailer_meaning(const MsInstr *instr) {
  if (!instr->trailer)
    return NULL;
  /* A comment such as `xmm0 = [1,2]` is all that a test shows of a constant. */
  if (instr->shape)
    return strpbrk(instr->trailer, "=[");
  return g_str_has_prefix(instr->trailer, "debug-") ? NULL : instr->trailer;
}

static bool contains_register(const MsArch *arch, MsPhysReg outer, MsPhysReg inner) {
  uint32_t n_outer, n_inner, n_found = 0;
  const uint16_t *outer_units = ms_arch_register_units(arch, outer, &n_outer);
  const uint16_t *inner_units = ms_arch_register_units(arch, inner, &n_inner);
  for (uint32_t i = 0; i < n_outer && n_found < n_inner; i++)
    n_found += outer_units[i] == inner_units[n_found];
  return n_found == n_inner;
}

bool ms_operand_is_redundant(const MsFunction *function, const MsInstr *instr, uint32_t operand) {
  const MsOperand *inner = &instr->operands[operand];
  if (inner->kind != MS_OPERAND_REG || !ms_reg_is_physical(inner->reg) || instr->shape ||
      !g_str_equal(instr->opcode, "BUNDLE"))
    return false;
  for (const MsOperand *outer = inner; outer-- > instr->operands;)
    if (outer->kind == MS_OPERAND_REG && ms_reg_is_physical(outer->reg) &&
        ms_operand_is_def(outer) == ms_operand_is_def(inner) &&
        contains_register(ms_target_arch(function->target), outer->reg, inner->reg))
      return true;
  return false;
}

static bool shares_register(const MsArch *arch, const MsInstr *instr, const MsOperand *operand) {
  for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++)
    if (op != operand && op->kind == MS_OPERAND_REG && !(op->flags & MS_OPERAND_IMPLICIT) &&
        ms_reg_is_physical(op->reg) && ms_arch_registers_overlap(arch, op->reg, operand->reg))
      return true;
  return false;
}

/* Whether a convention, the text of inline assembly or the opcode itself chose the register. Other
 * implicit operands of MIR only keep values alive. */
static bool is_fixed_in_mir(const MsArch *arch, const MsInstr *instr, const MsOperand *operand) {
  bool is_implicit = (operand->flags & MS_OPERAND_IMPLICIT) != 0;
  if (ms_instr_is(instr, MS_OPCODE_CALL))
    return is_implicit;
  if (ms_instr_is(instr, MS_OPCODE_RETURN))
    return !g_str_has_prefix(instr->opcode, "S_ENDPGM");
  if (g_str_has_prefix(instr->opcode, "INLINEASM"))
    return !(operand->flags & MS_OPERAND_RENAMABLE);
  return is_implicit && !ms_arch_is_amdgpu(arch) && !ms_instr_is(instr, MS_OPCODE_META) &&
         !g_str_equal(instr->opcode, "BUNDLE") && !shares_register(arch, instr, operand);
}

/* A result that is written while the other operands are still needed. */
static bool needs_own_register(const MsInstr *instr, const MsOperand *operand) {
  if (!instr->shape)
    return (operand->flags & MS_OPERAND_EARLY_CLOBBER) != 0;
  return operand == instr->operands &&
         (g_str_has_prefix(instr->opcode, "stx") || g_str_has_prefix(instr->opcode, "stlx"));
}

/* What the row lets no renaming change of a register; or 0. */
static uint64_t constraint_key(const MsFunction *function, const MsInstr *instr,
                               const MsOperand *operand) {
  const MsArch *arch = ms_target_arch(function->target);
  uint64_t key = 0;
  if ((operand->flags & MS_OPERAND_TIED) && g_str_has_prefix(instr->opcode, "INLINEASM"))
    key = operand->tied_def + 1U;
  if (!ms_reg_is_physical(operand->reg))
    return key;
  if (!instr->shape && is_fixed_in_mir(arch, instr, operand))
    return key + ms_key_of_text(operand->text);
  return key + (needs_own_register(instr, operand) && shares_register(arch, instr, operand));
}

uint64_t ms_row_likeness(const MsFunction *function, const MsInstr *instr) {
  uint64_t key = ms_key_mix(ms_key_of_text(instr->opcode), ms_key_of_text(instr->shape));
  key = ms_key_mix(key, ms_key_of_text(instr->memory) + instr->bundled);
  key = ms_key_mix(key, ms_key_of_text(instr->shape ? NULL : ms_row_trailer_meaning(instr)));
  bool is_unknown = ms_row_is_unknown(instr);
  bool has_plain_scalars = ms_row_hides_only_vectors(function, instr);
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (ms_operand_is_redundant(function, instr, i))
      continue;
    key = ms_key_mix(key, ms_operand_likeness(function, operand));
    if (operand->kind != MS_OPERAND_REG)
      continue;
    bool keeps_name = is_unknown && (!has_plain_scalars || !operand->text || *operand->text == 'v');
    key += keeps_name ? ms_key_of_text(operand->text) : constraint_key(function, instr, operand);
  }
  return key;
}
