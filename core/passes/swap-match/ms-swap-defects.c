/* What is wrong with matches that LLVM 22 rewrites. The default revision declines these. */
#include "passes/swap-match/ms-swap.h"

#include "passes/common/ms-legality.h"

/* Implicit definitions, the results of inline assembly, and calls. */
static MsObjection check_clobbers(const MsSwapMatch *match, const MsInstr *instr) {
  const MsOperand *const places[] = {match->t, match->x, match->y};
  static const char *const letters[] = {"T", "X", "Y"};
  /* The middle move has read Y by the time that it writes anything. */
  size_t n_places = instr == match->middle ? 1 : G_N_ELEMENTS(places);
  for (size_t i = 0; i < n_places; i++) {
    const MsOperand *write = ms_instr_find_def(instr, places[i]);
    write = write ? write : ms_instr_find_clobber(instr, places[i]->reg);
    if (write)
      return (MsObjection){&ms_swap_rules[MS_SWAP_CLOBBERED], instr, write, letters[i]};
  }
  return MS_NO_OBJECTION;
}

static MsObjection check_between(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  const MsOperand exec = {.kind = MS_OPERAND_REG, .reg = ms_amdgpu_register("exec")};
  for (const MsInstr *instr = ms_editor_next(matcher->editor, match->first); instr != match->last;
       instr = ms_editor_next(matcher->editor, instr)) {
    MsObjection clobber = check_clobbers(match, instr);
    if (clobber.rule)
      return clobber;
    const MsOperand *write = ms_instr_find_def(instr, &exec);
    if (write)
      return ms_swap_object(MS_SWAP_EXEC_CHANGED, instr, write);
  }
  return MS_NO_OBJECTION;
}

static MsObjection check_indirection(const MsSwapMatch *match) {
  const MsInstr *const moves[] = {match->first, match->middle, match->last};
  const MsOperand m0 = {.kind = MS_OPERAND_REG, .reg = ms_amdgpu_register("m0")};
  for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
    const MsOperand *index = ms_instr_find_use(moves[i], &m0);
    if (index && (index->flags & MS_OPERAND_IMPLICIT))
      return ms_swap_object(MS_SWAP_INDIRECT_MOVE, moves[i], index);
  }
  return MS_NO_OBJECTION;
}

/* After allocation an IMPLICIT_DEF leaves the bits where they are, so only a virtual Y is lost. */
static MsObjection check_last_move(const MsSwapMatch *match) {
  for (uint32_t i = 2; i < match->last->n_operands; i++) {
    const MsOperand *operand = &match->last->operands[i];
    if (ms_operand_is_def(operand) && ms_operand_is_virtual(operand) &&
        operand->reg == match->y->reg)
      return ms_swap_object(MS_SWAP_RESULT_UNDEFINED, match->last, operand);
  }
  return MS_NO_OBJECTION;
}

static MsObjection check_encoding(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  if (match->bits != 16)
    return MS_NO_OBJECTION;
  const MsLegality legality = {matcher->editor, matcher->target};
  const MsOpcode *swap = ms_amdgpu_opcode("V_SWAP_B16");
  if (!ms_amdgpu_has_encoding(swap, matcher->target) ||
      !ms_register_fits(&legality, swap, 0, match->x))
    return ms_swap_object(MS_SWAP_NO_16_BIT_SWAP, match->first, match->x);
  if (ms_operand_is_virtual(match->y) || !ms_register_fits(&legality, swap, 1, match->y))
    return ms_swap_object(MS_SWAP_NO_16_BIT_SWAP, match->last, match->y);
  return MS_NO_OBJECTION;
}

MsObjection ms_swap_find_defect(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                                uint32_t switches) {
  const MsOperand *source = &match->middle->operands[1];
  MsObjection defect = check_encoding(matcher, match);
  if (!defect.rule && !ms_operands_same_place(source, match->y))
    defect = ms_swap_object(MS_SWAP_OTHER_SOURCE, match->middle, source);
  if (!defect.rule)
    defect = check_between(matcher, match);
  if (defect.rule || (switches & MS_SWAP_IGNORE_LIVENESS))
    return defect;
  defect = check_indirection(match);
  return defect.rule ? defect : check_last_move(match);
}
