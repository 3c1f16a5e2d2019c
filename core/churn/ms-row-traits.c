#include "churn/ms-row-traits.h"

#include "assembly/ms-asm-reader.h"
#include "diff/ms-align.h"

#include <string.h>

static bool is_named(const MsInstr *instr, const char *prefix) {
  return g_ascii_strncasecmp(instr->opcode, prefix, strlen(prefix)) == 0;
}

/* The other waits of AMDGPU are for hazards, which any instruction may be part of. */
static bool waits_for_memory(const MsInstr *instr) {
  return is_named(instr, "s_wait") && !is_named(instr, "s_wait_alu") &&
         !is_named(instr, "s_waitcnt_depctr") && !is_named(instr, "s_wait_xcnt") &&
         !is_named(instr, "s_wait_idle") && !is_named(instr, "s_wait_event");
}

bool ms_row_waits_in_part(const MsInstr *instr) {
  if (!waits_for_memory(instr))
    return false;
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (operand->kind == MS_OPERAND_IMM ? operand->imm != 0
                                        : operand->text && strpbrk(operand->text, "123456789"))
      return true;
  }
  return false;
}

/* How registers that the table lacks overlap is not known. */
static bool has_foreign_register(const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_REG && (instr->operands[i].reg & MS_REG_FOREIGN))
      return true;
  return false;
}

static bool is_ordered_access(const MsInstr *instr) {
  static const char *const words[] = {"volatile", "monotonic", "acquire", "seq_cst", "acq_rel"};
  for (size_t i = 0; instr->memory && i < G_N_ELEMENTS(words); i++)
    if (strstr(instr->memory, words[i]))
      return true;
  return false;
}

MsRowOrder ms_row_order(const MsInstr *instr, bool counts_loads) {
  const MsOpcodeFlags fixed = MS_OPCODE_BRANCH | MS_OPCODE_TERMINATOR | MS_OPCODE_RETURN |
                              MS_OPCODE_CALL | MS_OPCODE_SIDE_EFFECTS;
  if (!instr->desc || instr->bundled || ms_row_is_unknown(instr) || has_foreign_register(instr))
    return MS_ORDER_BARRIER;
  if (waits_for_memory(instr))
    return MS_ORDER_WAIT;
  /* A label or a CFI directive stands for its place. */
  bool is_marker = ms_instr_is(instr, MS_OPCODE_META) && instr->n_defs == 0;
  if (ms_instr_is(instr, fixed) || is_marker || is_named(instr, "BUNDLE") ||
      is_named(instr, "INLINEASM") || is_named(instr, "s_nop"))
    return MS_ORDER_BARRIER;
  if (ms_instr_is(instr, MS_OPCODE_MAY_STORE) || is_ordered_access(instr))
    return MS_ORDER_STORE;
  if (!ms_instr_is(instr, MS_OPCODE_MAY_LOAD))
    return MS_ORDER_FREE;
  /* Scalar loads return in any order, so no wait can count on theirs. */
  return counts_loads && !is_named(instr, "s_") ? MS_ORDER_STORE : MS_ORDER_LOAD;
}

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

static uint64_t register_likeness(const MsFunction *function, const MsOperand *operand) {
  uint64_t key = operand->flags & (MS_OPERAND_DEF | MS_OPERAND_IMPLICIT);
  key = ms_key_mix(key, ms_key_of_text(operand->subreg));
  if (ms_reg_is_physical(operand->reg))
    return ms_key_mix(key, physical_likeness(ms_target_arch(function->target), operand->reg));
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

uint64_t ms_row_likeness(const MsFunction *function, const MsInstr *instr) {
  uint64_t key = ms_key_mix(ms_key_of_text(instr->opcode), ms_key_of_text(instr->shape));
  key = ms_key_mix(key, ms_key_of_text(instr->memory) + instr->bundled);
  key = ms_key_mix(key, ms_key_of_text(instr->shape ? NULL : ms_row_trailer_meaning(instr)));
  bool is_unknown = ms_row_is_unknown(instr);
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (ms_operand_is_redundant(function, instr, i))
      continue;
    key = ms_key_mix(key, ms_operand_likeness(function, operand));
    if (is_unknown && operand->kind == MS_OPERAND_REG)
      key = ms_key_mix(key, ms_key_of_text(operand->text));
  }
  return key;
}
