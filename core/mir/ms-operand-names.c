/* The table names AMDGPU's operands. LLVM keeps no names for the other targets, whose addresses are
 * known by their shape. */
#include "mir/ms-operand-names.h"

#include "target/ms-amdgpu.h"

static bool is_base(const MsOperand *operand) {
  return ms_operand_is_use(operand) || operand->kind == MS_OPERAND_FRAME_INDEX;
}

static bool is_displacement(const MsOperand *operand) {
  return operand->kind != MS_OPERAND_REG && operand->kind != MS_OPERAND_BLOCK;
}

static const char *name_in_x86_address(const MsInstr *instr, uint32_t n_explicit, uint32_t index) {
  static const char *const parts[] = {"base", "scale", "index", "disp", "segment"};
  for (uint32_t first = 0; first <= index && first + G_N_ELEMENTS(parts) <= n_explicit; first++) {
    const MsOperand *at = &instr->operands[first];
    if (is_base(at) && at[1].kind == MS_OPERAND_IMM && ms_operand_is_use(&at[2]) &&
        is_displacement(&at[3]) && ms_operand_is_use(&at[4]))
      return index - first < G_N_ELEMENTS(parts) ? parts[index - first] : NULL;
  }
  return NULL;
}

/* On AArch64 and RISC-V a plain access ends in its base and offset, after what it stores. */
static const char *name_in_plain_access(const MsInstr *instr, uint32_t n_explicit, uint32_t index) {
  static const char *const of_register_offset[] = {"base", "index", "extend", "shift"};
  const MsOperand *end = instr->operands + n_explicit;
  bool has_index = g_pattern_match_simple("*ro?", instr->opcode);
  uint32_t n_parts = has_index ? G_N_ELEMENTS(of_register_offset) : 2;
  if (n_explicit <= n_parts || !is_base(end - n_parts) || !is_displacement(end - 1) ||
      g_str_has_prefix(instr->opcode, "Pseudo"))
    return NULL;
  if (index + n_parts < n_explicit)
    return ms_operand_is_use(&instr->operands[index]) && ms_instr_is(instr, MS_OPCODE_MAY_STORE)
               ? "value"
               : NULL;
  index -= n_explicit - n_parts;
  return has_index || index == 0 ? of_register_offset[index] : "offset";
}

const char *ms_operand_name(const MsArch *arch, const MsInstr *instr, uint32_t index) {
  uint32_t n_explicit = ms_instr_n_explicit(instr);
  if (ms_instr_is_opaque(instr) || index >= n_explicit)
    return NULL;
  if (ms_arch_is_amdgpu(arch)) {
    MsOpName name = ms_amdgpu_slot(instr->desc, index).name;
    return name == MS_OPNAME_NONE ? NULL : ms_opname_text(name);
  }
  bool accesses = ms_instr_is(instr, MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE) &&
                  !g_str_has_prefix(instr->opcode, "G_");
  if (g_str_equal(ms_arch_name(arch), "X86"))
    return accesses || g_str_has_prefix(instr->opcode, "LEA")
               ? name_in_x86_address(instr, n_explicit, index)
               : NULL;
  bool is_plain =
      g_str_equal(ms_arch_name(arch), "AArch64") || g_str_equal(ms_arch_name(arch), "RISCV");
  return accesses && is_plain ? name_in_plain_access(instr, n_explicit, index) : NULL;
}
