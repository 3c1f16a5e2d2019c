#include "diff/ms-likeness.h"

enum {
  SHORTEST_FAMILY = 3
};

/* Targets write the operation in capitals, and its form after it in small letters. */
static uint64_t family_of(const char *opcode) {
  uint64_t key = 0;
  size_t length = 0;
  for (; opcode[length] && !g_ascii_islower(opcode[length]); length++)
    if (opcode[length] != '_')
      key = ms_key_mix(key, (uint8_t)opcode[length]);
  return length < SHORTEST_FAMILY ? ms_key_of_text(opcode) : key;
}

/* `sub0_sub1` starts where `sub0` does. */
static uint64_t start_of(const char *subreg) {
  uint64_t key = 0;
  for (; subreg && *subreg && *subreg != '_'; subreg++)
    key = ms_key_mix(key, (uint8_t)*subreg);
  return key;
}

uint64_t ms_block_token(const MsMatch *match, int side, MsBlockId id) {
  uint32_t position = ms_side_block(match->sides[side], id);
  if (side == MS_AFTER && position != MS_NO_ID && ms_pairing_has(&match->blocks, side, position))
    return ms_key_mix(MS_BEFORE + 1, match->blocks.partner[side][position]);
  return ms_key_mix(side + 1, position);
}

/* Which thing the operand stands for, whether it reads or writes it. 0 if that is not known. */
static uint64_t operand_token(const MsMatch *match, int side, const MsOperand *operand) {
  uint32_t name = ms_side_name_of(match->sides[side], operand);
  if (name != MS_NO_ID)
    return match->tokens[side][name];
  if (operand->kind == MS_OPERAND_BLOCK)
    return ms_block_token(match, side, operand->block);
  if (operand->kind == MS_OPERAND_REG)
    return operand->reg == MS_NO_REG ? 0 : ms_key_of_text(operand->text);
  return operand->kind == MS_OPERAND_IMM ? 0 : ms_operand_shape(match->sides[side], operand);
}

/* LLVM IR numbers its metadata anew whenever it is printed. */
static uint64_t location_of(const MsSide *side, const MsInstr *instr) {
  if (ms_side_is_ir(side))
    return ms_key_of_place(instr->loc);
  return instr->trailer ? ms_key_of_text(instr->trailer) : 0;
}

MsTraits ms_traits_of(const MsMatch *match, int side, uint32_t row) {
  const MsInstr *instr = match->sides[side]->instrs[row];
  MsTraits traits = {.opcode = ms_key_of_text(instr->opcode),
                     .family = family_of(instr->opcode),
                     .memory = instr->memory ? ms_key_of_text(instr->memory) : 0,
                     .location = location_of(match->sides[side], instr),
                     .is_copy = g_str_equal(instr->opcode, "COPY"),
                     .branches = ms_instr_is(instr, MS_OPCODE_BRANCH),
                     .returns = ms_instr_is(instr, MS_OPCODE_RETURN)};
  traits.skeleton = traits.opcode;
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    bool is_result = ms_operand_is_def(operand) && !traits.result && !traits.result_is_virtual;
    if (!is_result && (operand->flags & MS_OPERAND_IMPLICIT))
      continue;
    uint64_t token = operand_token(match, side, operand);
    if (is_result) {
      traits.result = token;
      traits.part = start_of(operand->subreg);
      traits.result_is_virtual = ms_operand_is_virtual(operand);
    } else if (token) {
      traits.operands |= (uint64_t)1 << (ms_key_mix(0, token) % 64);
    }
    if (operand->kind != MS_OPERAND_REG)
      traits.skeleton = ms_key_mix(traits.skeleton, ms_operand_shape(match->sides[side], operand));
  }
  return traits;
}

uint32_t ms_traits_likeness(const MsTraits *a, const MsTraits *b) {
  uint32_t n_shared = MIN(__builtin_popcountll(a->operands & b->operands), 4);
  bool same_result =
      a->result && a->result == b->result && (!a->part || !b->part || a->part == b->part);
  bool same_memory = a->memory && a->memory == b->memory;
  bool same_job = a->family == b->family || (a->returns && b->returns) ||
                  (a->branches && b->branches && n_shared > 0);
  if (!same_job && !same_result && !(same_memory && n_shared > 0))
    return 0;

  uint32_t likeness = 1 + 2 * n_shared + 2 * same_memory + 3 * same_job;
  likeness += 3 * (a->opcode == b->opcode) + 3 * (a->skeleton == b->skeleton);
  likeness += 3 * (a->location && a->location == b->location);
  /* A copy that is coalesced leaves its result to the instruction that made its source. */
  if (same_result)
    likeness += a->result_is_virtual && !a->is_copy ? 8 : 3;
  return likeness;
}
