#include "churn/ms-row-order.h"

#include "churn/ms-row-traits.h"

#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
  CLAUSE_LENGTH_MASK = 63
};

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

static bool has_operand_with(const MsInstr *instr, const char *part) {
  for (uint32_t i = 0; instr->shape && i < ms_instr_n_explicit(instr); i++)
    if (strstr(instr->operands[i].text, part))
      return true;
  return false;
}

/* Volatile or atomic. Assembly shows that only by a mnemonic or a cache policy. */
static bool is_ordered_access(const MsInstr *instr) {
  static const char *const words[] = {"volatile", "monotonic", "acquire", "seq_cst", "acq_rel"};
  static const char *const mnemonics[] = {"ldar", "ldap", "ldax", "ldlar", "ldiapp", "lr."};
  static const char *const policies[] = {"glc", "sc0", "sc1", "scope:"};
  bool is_ordered = strstr(instr->opcode, ".aq") != NULL;
  for (size_t i = 0; instr->memory && i < G_N_ELEMENTS(words); i++)
    is_ordered |= strstr(instr->memory, words[i]) != NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(mnemonics); i++)
    is_ordered |= is_named(instr, mnemonics[i]);
  for (size_t i = 0; i < G_N_ELEMENTS(policies); i++)
    is_ordered |= has_operand_with(instr, policies[i]);
  return is_ordered;
}

/* Some of AMDGPU's touch no memory, and still have a result that must be waited for. */
static bool loads(const MsInstr *instr) {
  return ms_instr_is(instr, MS_OPCODE_MAY_LOAD) || is_named(instr, "ds_") ||
         is_named(instr, "image_") || is_named(instr, "lds_");
}

static bool writes_one_of(const MsArch *arch, const MsInstr *instr, const char *const *names) {
  for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++)
    if (ms_operand_is_def(op) && ms_reg_is_physical(op->reg) &&
        g_strv_contains(names, ms_arch_register_name(arch, op->reg)))
      return true;
  return false;
}

/* Memory beyond the stack pointer is nobody's, whichever register addresses it. */
static bool moves_stack(const MsArch *arch, const MsInstr *instr) {
  if (ms_arch_is_amdgpu(arch))
    return !is_named(instr, "s_mov") && writes_one_of(arch, instr, NAMES("sgpr32"));
  if (g_str_equal(ms_arch_name(arch), "RISCV"))
    return writes_one_of(arch, instr, NAMES("x2"));
  return writes_one_of(arch, instr, NAMES("sp", "esp", "rsp"));
}

static bool is_barrier(const MsArch *arch, const MsInstr *instr) {
  const MsOpcodeFlags fixed = MS_OPCODE_BRANCH | MS_OPCODE_TERMINATOR | MS_OPCODE_RETURN |
                              MS_OPCODE_CALL | MS_OPCODE_SIDE_EFFECTS;
  /* A label or a CFI directive stands for its place. */
  bool is_marker = ms_instr_is(instr, MS_OPCODE_META) && instr->n_defs == 0;
  /* A COPY in MIR does not say that it reads EXEC. */
  bool masks = !instr->shape && writes_one_of(arch, instr, NAMES("exec", "exec_lo", "exec_hi"));
  return ms_instr_is(instr, fixed) || is_marker || masks || is_named(instr, "BUNDLE") ||
         is_named(instr, "INLINEASM") || is_named(instr, "s_nop") || is_named(instr, "vzeroupper");
}

MsRowOrder ms_row_order(const MsFunction *function, const MsInstr *instr, bool counts_loads) {
  const MsArch *arch = ms_target_arch(function->target);
  if (!instr->desc || instr->bundled || ms_row_is_unknown(instr) || has_foreign_register(instr))
    return MS_ORDER_BARRIER;
  if (waits_for_memory(instr))
    return MS_ORDER_WAIT;
  if (is_barrier(arch, instr))
    return MS_ORDER_BARRIER;
  if (ms_instr_is(instr, MS_OPCODE_MAY_STORE) || moves_stack(arch, instr))
    return MS_ORDER_STORE;
  if (!loads(instr))
    return MS_ORDER_FREE;
  /* Scalar loads return in any order, so no wait can count on theirs. */
  bool is_counted = counts_loads && !is_named(instr, "s_");
  return is_counted || is_ordered_access(instr) ? MS_ORDER_STORE : MS_ORDER_LOAD;
}

bool ms_row_frees_sources(const MsInstr *instr) {
  return waits_for_memory(instr) &&
         (!instr->shape || strstr(instr->opcode, "expcnt") || has_operand_with(instr, "expcnt"));
}

/* x86's `lock` or `data16`, on a line of its own. */
static bool is_lone_prefix(const MsInstr *instr) {
  return instr->desc && g_str_has_suffix(ms_opcode_name(instr->desc), "_PREFIX");
}

uint32_t ms_row_n_followers(const MsInstr *instr, const MsInstr *next) {
  if (is_named(instr, "s_clause") && instr->n_operands > 0 &&
      instr->operands[0].kind == MS_OPERAND_IMM)
    return (instr->operands[0].imm & CLAUSE_LENGTH_MASK) + 1;
  /* An offset from the program counter counts the bytes since `s_getpc`, or since a label. */
  return is_named(instr, "movprfx") || is_lone_prefix(instr) || has_operand_with(next, "rel32@") ||
         (is_named(next, "auipc") && ms_instr_is(instr, MS_OPCODE_META));
}

bool ms_row_is_scrubbed(const MsInstr *instr) {
  /* Where a comment stands for the operands, it leaves out only an address. */
  return has_operand_with(instr, "{{") && (!has_operand_with(instr, "#+}}") || loads(instr));
}
