/* Matches two functions of LLVM IR, where one more value shifts the numbers of all that follow.
 *
 * The flow of values finds what moved, and the order of rows tells apart the copies in an unrolled
 * loop. What the better of the two has found then guides further tries. */
#include "diff/ms-match.h"

static void give_token(MsMatch *match, MsPair names) {
  uint64_t *old = &match->tokens[MS_BEFORE][names.before],
           *new = &match->tokens[MS_AFTER][names.after];
  /* A phi that stands in for a value only passes it on. */
  if (!*old && !*new &&ms_side_is_ir_phi(match->sides[MS_BEFORE], names.before) ==
                   ms_side_is_ir_phi(match->sides[MS_AFTER], names.after))
    *old = *new = ms_key_mix(1, names.before);
}

static void take_partners_as_tokens(MsMatch *match, const MsPairing *names) {
  for (uint32_t name = 0; name < names->size[MS_BEFORE]; name++)
    if (ms_pairing_has(names, MS_BEFORE, name))
      give_token(match, (MsPair){name, names->partner[MS_BEFORE][name]});
}

/* A value that is read where one that is gone was read has taken its place. */
static void take_replacements_as_tokens(MsMatch *match, const MsPairing *rows) {
  for (uint32_t row = 0; row < rows->size[MS_BEFORE]; row++) {
    if (!ms_pairing_has(rows, MS_BEFORE, row))
      continue;
    const MsInstr *old = match->sides[MS_BEFORE]->instrs[row];
    const MsInstr *new = match->sides[MS_AFTER]->instrs[rows->partner[MS_BEFORE][row]];
    for (uint32_t i = old->n_defs; i < old->n_operands && old->n_operands == new->n_operands; i++)
      if (ms_operand_is_virtual(&old->operands[i]) && ms_operand_is_virtual(&new->operands[i]))
        give_token(match, (MsPair){ms_reg_index(old->operands[i].reg),
                                   ms_reg_index(new->operands[i].reg)});
  }
}

static void guess_by_flow(MsMatch *match, const MsMatch *best) {
  ms_match_values(match);
}

static void guess_by_order(MsMatch *match, const MsMatch *best) {
  take_partners_as_tokens(match, &match->namesakes);
}

/* Two values that were taken for each other show as definitions that change. */
static void guess_without_doubts(MsMatch *match, const MsMatch *best) {
  take_partners_as_tokens(match, &match->namesakes);
  for (uint32_t name = 0; name < best->names.size[MS_AFTER]; name++) {
    uint32_t row = ms_side_name(match->sides[MS_AFTER], name)->def_row;
    if (row != MS_NO_ID && ms_pairing_has(&best->names, MS_AFTER, name) &&
        ms_pairing_has(&best->rows, MS_AFTER, row) &&
        ms_match_weigh_row(best, row) != MS_WEIGHT_REAL)
      give_token(match, (MsPair){best->names.partner[MS_AFTER][name], name});
  }
  take_replacements_as_tokens(match, &best->rows);
}

static void guess_with_replacements(MsMatch *match, const MsMatch *best) {
  take_partners_as_tokens(match, &best->names);
  take_replacements_as_tokens(match, &best->rows);
}

/* With no labels to go by, a wrong pair of blocks shows only in rows that move. */
static uint64_t cost_of_ir(const MsMatch *match) {
  uint64_t cost = ms_match_cost(match);
  for (uint32_t row = 0; row < match->rows.size[MS_AFTER]; row++) {
    uint32_t partner = match->rows.partner[MS_AFTER][row];
    cost += partner != MS_NO_ID &&
            match->blocks.partner[MS_AFTER][match->sides[MS_AFTER]->block_of[row]] !=
                match->sides[MS_BEFORE]->block_of[partner];
  }
  return cost;
}

/* Whether `after` is the next dump of a pipeline, with the identities that a match once gave it. */
static bool is_next_dump(const MsSide *before, const MsSide *after) {
  const MsFunction *old = before->function, *new = after->function;
  if (!old->pipeline || old->pipeline != new->pipeline || old->branch || new->branch)
    return false;
  uint32_t n_instr_ids = old->n_instr_ids;
  for (uint32_t row = 0; row < after->n_rows; row++)
    n_instr_ids += after->instrs[row]->id >= old->n_instr_ids;
  return n_instr_ids == new->n_instr_ids;
}

/* The dump may have gained places since, which could lead a search elsewhere. */
static MsMatch *match_by_identity(const MsSide *before, const MsSide *after) {
  MsMatch *match = ms_match_new_empty(before, after);
  g_auto(MsPool) pool;
  ms_pool_init(&pool);
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t row = 0; row < match->rows.size[s]; row++)
      ms_pool_add(&pool, s, row, match->sides[s]->instrs[row]->id);
  ms_pool_pair(&pool, MS_ALIGN_IN_TURN, &match->rows);
  for (uint32_t b = 0; b < after->function->n_blocks; b++) {
    uint32_t partner = ms_side_block(before, after->function->blocks[b]->id);
    if (partner != MS_NO_ID)
      ms_pairing_add(&match->blocks, partner, b);
  }
  for (uint32_t reg = 0; reg < MIN(before->function->n_regs, after->function->n_regs); reg++)
    ms_pairing_add(&match->names, reg, reg);
  return match;
}

MsMatch *ms_match_ir(const MsSide *before, const MsSide *after) {
  if (is_next_dump(before, after))
    return match_by_identity(before, after);
  static void (*const guesses[])(MsMatch *, const MsMatch *) = {
      guess_by_flow, guess_by_order, guess_without_doubts, guess_with_replacements};
  MsMatch *best = NULL;
  uint64_t least = UINT64_MAX;
  uint64_t unavoidable = MAX(before->n_rows, after->n_rows) - MIN(before->n_rows, after->n_rows);
  for (size_t i = 0; i < G_N_ELEMENTS(guesses) && least > unavoidable; i++) {
    g_autoptr(MsMatch) match = ms_match_new_empty(before, after);
    guesses[i](match, best);
    ms_match_by_tokens(match);
    ms_match_names(match, true);
    uint64_t cost = cost_of_ir(match);
    if (cost < least) {
      g_clear_pointer(&best, ms_match_free);
      best = g_steal_pointer(&match);
      least = cost;
    }
  }
  return best;
}
