/* Tries up to three explanations, the cheapest first: nothing but numbers and flags changed; names
 * kept their spelling, as they do within one run of llc; names were dealt out anew. */
#include "diff/ms-match.h"

#include <string.h>

MsMatch *ms_match_new_empty(const MsSide *before, const MsSide *after) {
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

uint64_t ms_match_cost(const MsMatch *match) {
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
  g_autoptr(MsMatch) match = ms_match_new_empty(before, after);
  if (!ms_match_has_same_graph(match))
    return NULL;
  for (uint32_t block = 0; block < before->function->n_blocks; block++)
    ms_pairing_add(&match->blocks, block, block);
  for (uint32_t row = 0; row < before->n_rows; row++)
    ms_pairing_add(&match->rows, row, row);
  ms_match_names(match, true);
  return ms_match_cost(match) == 0 ? g_steal_pointer(&match) : NULL;
}

void ms_match_by_tokens(MsMatch *match) {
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

MsMatch *ms_match_new(const MsSide *before, const MsSide *after) {
  if (before->function->header->language != after->function->header->language) {
    MsMatch *match = ms_match_new_empty(before, after);
    ms_match_languages(match);
    return match;
  }
  MsMatch *lockstep = match_in_lockstep(before, after);
  if (lockstep)
    return lockstep;
  if (ms_side_is_ir(before))
    return ms_match_ir(before, after);

  g_autoptr(MsMatch) by_spelling = ms_match_new_empty(before, after);
  take_spellings_as_tokens(by_spelling);
  ms_match_by_tokens(by_spelling);
  if (!ms_match_names(by_spelling, true))
    return g_steal_pointer(&by_spelling);

  g_autoptr(MsMatch) by_value = ms_match_new_empty(before, after);
  ms_match_values(by_value);
  ms_match_by_tokens(by_value);
  ms_match_names(by_value, false);
  return ms_match_cost(by_value) < ms_match_cost(by_spelling) ? g_steal_pointer(&by_value)
                                                              : g_steal_pointer(&by_spelling);
}
