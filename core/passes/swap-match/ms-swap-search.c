/* Looks for the middle and last moves, by LLVM 22's rules. */
#include "passes/swap-match/ms-swap.h"

/* How far ms_swap_diagnose() looks. */
enum {
  DIAGNOSIS_WINDOW = 128
};

bool ms_swap_is_move(const MsSwapMatcher *matcher, const MsInstr *instr) {
  const MsOpcode *opcode = instr->desc;
  return opcode &&
         (opcode == matcher->copy || opcode == matcher->move_32 || opcode == matcher->move_16) &&
         instr->n_operands >= 2 && ms_operand_is_def(&instr->operands[0]) &&
         !ms_instr_is_opaque(instr);
}

static bool moves_into(const MsSwapMatcher *matcher, const MsInstr *instr, const MsOperand *place) {
  return ms_swap_is_move(matcher, instr) && ms_operands_same_place(&instr->operands[0], place);
}

static bool moves_from(const MsSwapMatcher *matcher, const MsInstr *instr, const MsOperand *place) {
  return ms_swap_is_move(matcher, instr) && ms_operands_same_place(&instr->operands[1], place);
}

static const MsInstr *next_real(const MsSwapMatcher *matcher, const MsInstr *instr) {
  do
    instr = ms_editor_next(matcher->editor, instr);
  while (instr && ms_instr_is(instr, MS_OPCODE_DEBUG));
  return instr;
}

static const MsOperand *find_among(const MsInstr *instr, uint32_t start, uint32_t end,
                                   const MsOperand *place) {
  for (uint32_t i = start; i < end; i++) {
    if (ms_operands_overlap(&instr->operands[i], place))
      return &instr->operands[i];
  }
  return NULL;
}

/* LLVM 22 tells reads from writes by position, so it takes an implicit definition for a read. */
static const MsOperand *find_read(const MsInstr *instr, const MsOperand *place) {
  return find_among(instr, instr->n_defs, instr->n_operands, place);
}

static const MsOperand *find_write(const MsInstr *instr, const MsOperand *place) {
  return find_among(instr, 0, instr->n_defs, place);
}

static const MsOperand *find_kill(const MsInstr *instr, const MsOperand *place) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (ms_operand_is_use(operand) && (operand->flags & MS_OPERAND_KILLED) &&
        ms_regs_overlap(operand->reg, place->reg))
      return operand;
  }
  return NULL;
}

static const MsOperand *first_extra_operand(const MsInstr *move) {
  uint32_t n_own = ms_opcode_n_operands(move->desc) + ms_amdgpu_n_implicit(move->desc);
  return move->n_operands > n_own ? &move->operands[n_own] : NULL;
}

/* Judges an instruction between the first move and the last, and notes it if it is the middle. */
static MsObjection pass_over(const MsSwapMatcher *matcher, MsSwapMatch *match, const MsInstr *instr,
                             uint32_t switches) {
  const MsOperand *operand = NULL;
  if ((operand = find_read(instr, match->x)))
    return ms_swap_object(MS_SWAP_X_READ, instr, operand);
  if ((operand = find_write(instr, match->y)))
    return ms_swap_object(MS_SWAP_Y_WRITTEN, instr, operand);
  if ((operand = find_write(instr, match->t)))
    return ms_swap_object(MS_SWAP_T_WRITTEN, instr, operand);

  const MsOperand *reads_y = find_read(instr, match->y);
  if ((operand = find_write(instr, match->x)) && (match->middle || !reads_y))
    return ms_swap_object(MS_SWAP_X_WRITTEN, instr, operand);
  if (!reads_y)
    return MS_NO_OBJECTION;
  if (match->middle || !moves_into(matcher, instr, match->x))
    return ms_swap_object(MS_SWAP_Y_READ, instr, reads_y);
  if (match->bits <= 32 || !first_extra_operand(instr) || (switches & MS_SWAP_IGNORE_LIVENESS))
    match->middle = instr;
  return MS_NO_OBJECTION;
}

static bool has_parts(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  MsOperand part;
  if (match->bits == 16)
    return true;
  for (uint32_t offset = 0; offset < match->bits; offset += 32) {
    if (!ms_swap_part(matcher, match->x, offset, &part) ||
        !ms_swap_part(matcher, match->y, offset, &part))
      return false;
  }
  return match->bits > 0 && match->bits % 32 == 0;
}

static MsObjection check_moves(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  const MsInstr *const moves[] = {match->first, match->middle, match->last};
  for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
    if (ms_instr_in_bundle(matcher->editor, moves[i]))
      return ms_swap_object(MS_SWAP_IN_BUNDLE, moves[i], NULL);
  }
  return has_parts(matcher, match) ? MS_NO_OBJECTION
                                   : ms_swap_object(MS_SWAP_ODD_WIDTH, match->last, match->y);
}

static MsObjection try_last(const MsSwapMatcher *matcher, MsSwapMatch *match, const MsInstr *last,
                            uint32_t switches) {
  match->middle = NULL;
  match->last = last;
  match->y = &last->operands[0];
  if (!ms_operand_is_bank(matcher->editor, match->y, MS_BANK_VGPR))
    return ms_swap_object(MS_SWAP_NOT_VGPR, last, match->y);

  MsObjection absence = ms_swap_object(MS_SWAP_NO_CLOSING_MOVE, match->first, NULL);
  for (const MsInstr *instr = next_real(matcher, match->first); instr != last;
       instr = next_real(matcher, instr)) {
    MsObjection objection = pass_over(matcher, match, instr, switches);
    if (objection.rule)
      return objection;
    if (!match->middle && moves_into(matcher, instr, match->x))
      absence = ms_swap_object(MS_SWAP_WIDE_IMPLICIT, instr, first_extra_operand(instr));
  }
  return match->middle ? check_moves(matcher, match) : absence;
}

static MsObjection check_first(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  if (!matcher->has_swap)
    return ms_swap_object(MS_SWAP_NO_SWAP_INSTRUCTION, match->first, NULL);
  if (!ms_operand_is_bank(matcher->editor, match->x, MS_BANK_VGPR))
    return ms_swap_object(MS_SWAP_NOT_VGPR, match->first, match->x);
  if (match->bits == 16 && ms_operand_is_virtual(match->x))
    return ms_swap_object(MS_SWAP_VIRTUAL_16_BIT, match->first, match->x);
  return MS_NO_OBJECTION;
}

/* Returns why the search ended, if it ended without a match. */
static MsObjection search_window(const MsSwapMatcher *matcher, MsSwapMatch *match,
                                 uint32_t switches) {
  const MsInstr *instr = match->first;
  while (match->n_searched < MS_SWAP_WINDOW && (instr = next_real(matcher, instr))) {
    match->searched = instr;
    match->n_searched++;
    if (moves_from(matcher, instr, match->t) && !try_last(matcher, match, instr, switches).rule)
      return MS_NO_OBJECTION;
    const MsOperand *kill = switches & MS_SWAP_IGNORE_LIVENESS ? NULL : find_kill(instr, match->t);
    if (kill)
      return ms_swap_object(MS_SWAP_T_KILLED, instr, kill);
  }
  return ms_swap_object(MS_SWAP_SEARCH_LIMIT, match->first, NULL);
}

static uint32_t width_of(const MsSwapMatcher *matcher, const MsInstr *move) {
  if (move->desc == matcher->copy || move->operands[0].subreg)
    return ms_operand_bits(matcher->editor, &move->operands[0]);
  return move->desc == matcher->move_16 ? 16 : 32;
}

MsSwapMatch ms_swap_search(const MsSwapMatcher *matcher, const MsInstr *first, uint32_t switches) {
  MsSwapMatch match = {.first = first,
                       .t = &first->operands[0],
                       .x = &first->operands[1],
                       .bits = width_of(matcher, first)};
  match.objection = check_first(matcher, &match);
  if (!match.objection.rule)
    match.objection = search_window(matcher, &match, switches);
  if (match.objection.rule)
    match.middle = match.last = NULL;
  else
    match.defect = ms_swap_find_defect(matcher, &match, switches);
  return match;
}

/* Finds a move into X and then one from T, by choice into the register that the first one read.
 * Returns how many instructions on from the first move the latter is. */
static uint32_t find_lookalikes(const MsSwapMatcher *matcher, MsSwapMatch *match) {
  const MsInstr *instr = match->first;
  const MsInstr *middle = NULL;
  uint32_t distance = 0;
  for (uint32_t n = 1; n <= DIAGNOSIS_WINDOW && (instr = next_real(matcher, instr)); n++) {
    if (middle && moves_from(matcher, instr, match->t)) {
      bool closes = ms_operands_same_place(&instr->operands[0], &middle->operands[1]);
      if (closes || (!match->last && n <= MS_SWAP_WINDOW)) {
        match->middle = middle;
        match->last = instr;
        distance = n;
      }
      if (closes)
        break;
    } else if (moves_into(matcher, instr, match->x) && instr->operands[1].kind == MS_OPERAND_REG) {
      middle = instr;
    }
  }
  return distance;
}

void ms_swap_diagnose(const MsSwapMatcher *matcher, MsSwapMatch *match) {
  uint32_t distance = find_lookalikes(matcher, match);
  if (!match->last)
    return;
  match->y = &match->last->operands[0];
  if (distance <= match->n_searched) {
    MsSwapMatch trial = *match;
    match->objection = try_last(matcher, &trial, match->last, matcher->switches);
  } else if (match->objection.rule == &ms_swap_rules[MS_SWAP_SEARCH_LIMIT]) {
    match->objection.instr = match->last;
  }
}
