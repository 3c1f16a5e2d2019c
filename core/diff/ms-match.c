/* Tries up to three explanations, the cheapest first: nothing but numbers and flags changed; names
 * kept their spelling, as they do within one run of llc; names were dealt out anew. */
#include "diff/ms-match.h"

#include <string.h>

static MsMatch *match_new_empty(const MsSide *before, const MsSide *after) {
  MsMatch *match = g_new0(MsMatch, 1);
  g_auto(MsPool) pool;

  match->sides[MS_BEFORE] = before;
  match->sides[MS_AFTER] = after;
  ms_pairing_init(&match->blocks, before->function->n_blocks, after->function->n_blocks);
  ms_pairing_init(&match->rows, before->n_rows, after->n_rows);
  ms_pairing_init(&match->names, before->names->len, after->names->len);
  ms_pairing_init(&match->namesakes, before->names->len, after->names->len);

  ms_pool_init(&pool);
  for (int s = 0; s < MS_N_SIDES; s++) {
    const MsSide *side = match->sides[s];
    match->tokens[s] = g_new0(uint64_t, side->names->len + 1);
    match->keys[s] = g_new0(uint64_t, side->n_rows + 1);
    for (uint32_t name = 0; name < side->names->len; name++)
      if (ms_side_name(side, name)->spelling && !ms_side_is_unnamed(side, name))
        ms_pool_add(&pool, s, name, ms_side_name(side, name)->spelling);
  }
  ms_pool_pair(&pool, MS_ALIGN_IN_TURN, &match->namesakes);
  return match;
}

void ms_match_free(MsMatch *match) {
  for (int side = 0; side < MS_N_SIDES; side++) {
    g_free(match->tokens[side]);
    g_free(match->keys[side]);
  }
  ms_pairing_clear(&match->namesakes);
  ms_pairing_clear(&match->blocks);
  ms_pairing_clear(&match->rows);
  ms_pairing_clear(&match->names);
  g_free(match);
}

/* Roughly the number of rows that the diff would show. */
static uint64_t cost_of(const MsMatch *match) {
  const MsPairing *rows = &match->rows;
  uint64_t cost = (uint64_t)rows->size[MS_BEFORE] + rows->size[MS_AFTER];
  uint32_t previous = 0;
  for (uint32_t row = 0; row < rows->size[MS_AFTER]; row++) {
    uint32_t partner = rows->partner[MS_AFTER][row];
    if (partner == MS_NO_ID)
      continue;
    cost -= 2;
    cost += (ms_match_weigh_row(match, row) == MS_WEIGHT_REAL) + (partner < previous);
    previous = partner;
  }
  return cost;
}

static bool have_same_shapes(const MsSide *before, const MsSide *after) {
  uint32_t n_blocks = before->function->n_blocks;
  return n_blocks == after->function->n_blocks &&
         memcmp(before->first_row, after->first_row, (n_blocks + 1) * sizeof(uint32_t)) == 0 &&
         memcmp(before->shapes, after->shapes, before->n_rows * sizeof(uint64_t)) == 0;
}

/* NULL unless it explains everything. */
static MsMatch *match_in_lockstep(const MsSide *before, const MsSide *after) {
  if (!have_same_shapes(before, after))
    return NULL;
  g_autoptr(MsMatch) match = match_new_empty(before, after);
  if (!ms_match_has_same_graph(match))
    return NULL;
  for (uint32_t block = 0; block < before->function->n_blocks; block++)
    ms_pairing_add(&match->blocks, block, block);
  for (uint32_t row = 0; row < before->n_rows; row++)
    ms_pairing_add(&match->rows, row, row);
  ms_match_names(match, true);
  return cost_of(match) == 0 ? g_steal_pointer(&match) : NULL;
}

static void match_by_tokens(MsMatch *match) {
  for (int s = 0; s < MS_N_SIDES; s++) {
    const MsSide *side = match->sides[s];
    for (uint32_t row = 0; row < side->n_rows; row++) {
      const MsInstr *instr = side->instrs[row];
      uint64_t key = side->shapes[row];
      for (uint32_t i = 0; i < instr->n_operands; i++) {
        uint32_t name = ms_side_name_of(side, &instr->operands[i]);
        if (name != MS_NO_ID)
          key = ms_key_mix(key, match->tokens[s][name]);
      }
      match->keys[s][row] = key;
    }
  }
  ms_match_blocks(match);
  ms_match_rows(match);
}

static void take_spellings_as_tokens(MsMatch *match) {
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t name = 0; name < match->sides[s]->names->len; name++)
      match->tokens[s][name] = ms_side_name(match->sides[s], name)->spelling;
}

static void take_partners_as_tokens(MsMatch *match, const MsPairing *names) {
  for (uint32_t name = 0; name < names->size[MS_BEFORE]; name++)
    if (ms_pairing_has(names, MS_BEFORE, name))
      match->tokens[MS_BEFORE][name] = match->tokens[MS_AFTER][names->partner[MS_BEFORE][name]] =
          ms_key_mix(1, name);
}

/* With `names` as the tokens, or if that is NULL with the flow of values. */
static MsMatch *match_ir_once(const MsSide *before, const MsSide *after, const MsPairing *names) {
  MsMatch *match = match_new_empty(before, after);
  if (names)
    take_partners_as_tokens(match, names);
  else
    ms_match_values(match);
  match_by_tokens(match);
  ms_match_names(match, true);
  return match;
}

/* Frees the other. */
static MsMatch *cheaper_of(MsMatch *first, MsMatch *second) {
  bool is_second = cost_of(second) < cost_of(first);
  ms_match_free(is_second ? first : second);
  return is_second ? second : first;
}

/* One more value shifts the numbers of all that follow, so these are no guide. The flow of values
 * finds what moved, and the order of rows tells apart the copies in an unrolled loop. */
static MsMatch *match_ir(const MsSide *before, const MsSide *after) {
  MsMatch *by_flow = match_ir_once(before, after, NULL);
  MsMatch *best = cheaper_of(by_flow, match_ir_once(before, after, &by_flow->namesakes));
  return cheaper_of(best, match_ir_once(before, after, &best->names));
}

MsMatch *ms_match_new(const MsSide *before, const MsSide *after) {
  if (before->function->header->language != after->function->header->language) {
    MsMatch *match = match_new_empty(before, after);
    ms_match_languages(match);
    return match;
  }
  MsMatch *lockstep = match_in_lockstep(before, after);
  if (lockstep)
    return lockstep;
  if (ms_side_is_ir(before))
    return match_ir(before, after);

  g_autoptr(MsMatch) by_spelling = match_new_empty(before, after);
  take_spellings_as_tokens(by_spelling);
  match_by_tokens(by_spelling);
  if (!ms_match_names(by_spelling, true))
    return g_steal_pointer(&by_spelling);

  g_autoptr(MsMatch) by_value = match_new_empty(before, after);
  ms_match_values(by_value);
  match_by_tokens(by_value);
  ms_match_names(by_value, false);
  return cost_of(by_value) < cost_of(by_spelling) ? g_steal_pointer(&by_value)
                                                  : g_steal_pointer(&by_spelling);
}
