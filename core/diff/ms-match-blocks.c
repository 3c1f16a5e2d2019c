/* Pairs blocks: by the rows that they share, then by their place in the graph and in the layout.
 * Their labels decide unless that evidence shows them to have been dealt out anew. */
#include "diff/ms-match.h"

#include "analysis/ms-cfg.h"

#include <string.h>

enum {
  IR_NAME_WEIGHT = 2,
  LEAST_AGREEMENT = 4, /* Votes that bear out the IR's numbers, for each that does not. */
  ANY_BLOCK = 0,
};

typedef struct {
  const MsMatch *match;
  MsGraph *graphs[MS_N_SIDES];
  uint64_t *contents[MS_N_SIDES]; /* By block: a key for its rows. */
  GArray *votes;
  MsPool pool;
} Evidence;

static const MsBlock *block_at(const MsMatch *match, int side, uint32_t position) {
  return match->sides[side]->function->blocks[position];
}

bool ms_match_has_same_graph(const MsMatch *match) {
  if (match->blocks.size[MS_BEFORE] != match->blocks.size[MS_AFTER])
    return false;
  for (uint32_t b = 0; b < match->blocks.size[MS_BEFORE]; b++) {
    const MsBlock *old = block_at(match, MS_BEFORE, b);
    const MsBlock *new = block_at(match, MS_AFTER, b);
    if (old->n_successors != new->n_successors)
      return false;
    for (uint32_t i = 0; i < old->n_successors; i++)
      if (ms_side_block(match->sides[MS_BEFORE], old->successors[i].block) !=
          ms_side_block(match->sides[MS_AFTER], new->successors[i].block))
        return false;
  }
  return true;
}

static bool has_same_labels(const MsMatch *match) {
  for (uint32_t b = 0; b < match->blocks.size[MS_BEFORE]; b++) {
    const MsBlock *old = block_at(match, MS_BEFORE, b);
    const MsBlock *new = block_at(match, MS_AFTER, b);
    if (!g_str_equal(old->label, new->label) || g_strcmp0(old->ir_name, new->ir_name) != 0)
      return false;
  }
  return true;
}

/* The pool holds blocks, a block once for each thing in it that may be one of a kind. */
static void vote_for_unique(Evidence *evidence, uint64_t weight) {
  g_autoptr(GArray) pairs = ms_pool_align(&evidence->pool, MS_ALIGN_UNIQUE);
  for (uint32_t i = 0; i < pairs->len; i++) {
    MsVote vote = {g_array_index(pairs, MsPair, i), weight};
    g_array_append_val(evidence->votes, vote);
  }
}

/* Of "(%ir-block.13)", which stands for a name where the IR has none; plus one, or else 0. */
static uint64_t ir_number(const MsBlock *block) {
  const char *prefix = "%ir-block.";
  return block->attributes && g_str_has_prefix(block->attributes, prefix)
             ? g_ascii_strtoull(block->attributes + strlen(prefix), NULL, 10) + 1
             : 0;
}

/* The numbers hold through a pipeline, but any edit to the IR deals them out anew. */
static bool ir_numbers_hold(const Evidence *evidence) {
  uint64_t n_same = 0, n_other = 0;
  for (uint32_t i = 0; i < evidence->votes->len; i++) {
    MsPair pair = g_array_index(evidence->votes, MsVote, i).pair;
    uint64_t old = ir_number(block_at(evidence->match, MS_BEFORE, pair.before));
    uint64_t new = ir_number(block_at(evidence->match, MS_AFTER, pair.after));
    n_same += old && old == new;
    n_other += old && new &&old != new;
  }
  return n_same > LEAST_AGREEMENT * n_other;
}

static void gather_votes(Evidence *evidence) {
  const MsMatch *match = evidence->match;
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t row = 0; row < match->sides[s]->n_rows; row++) {
      uint32_t block = match->sides[s]->block_of[row];
      evidence->contents[s][block] = ms_key_mix(evidence->contents[s][block], match->keys[s][row]);
      ms_pool_add(&evidence->pool, s, block, match->keys[s][row]);
    }
  vote_for_unique(evidence, 1);

  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t b = 0; b < match->blocks.size[s]; b++)
      if (block_at(match, s, b)->n_instrs > 1)
        ms_pool_add(&evidence->pool, s, b, evidence->contents[s][b]);
  vote_for_unique(evidence, 1);

  bool numbers_hold = ir_numbers_hold(evidence);
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t b = 0; numbers_hold && b < match->blocks.size[s]; b++)
      if (ir_number(block_at(match, s, b)))
        ms_pool_add(&evidence->pool, s, b, ir_number(block_at(match, s, b)));
  vote_for_unique(evidence, 1);

  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t b = 0; b < match->blocks.size[s]; b++)
      if (block_at(match, s, b)->ir_name)
        ms_pool_add(&evidence->pool, s, b, ms_key_of_text(block_at(match, s, b)->ir_name));
  vote_for_unique(evidence, IR_NAME_WEIGHT);
  ms_votes_count(evidence->votes);
}

typedef enum {
  SAME_CONTENTS,
  ANY_CONTENTS,
} Likeness;

static void pool_neighbours(Evidence *evidence, const MsPairing *blocks, int side, uint32_t block,
                            bool forward, Likeness likeness) {
  const MsGraph *graph = evidence->graphs[side];
  const uint32_t *start = forward ? graph->succ_start : graph->pred_start;
  const uint32_t *neighbours = forward ? graph->succs : graph->preds;
  for (uint32_t e = start[block]; e < start[block + 1]; e++)
    if (!ms_pairing_has(blocks, side, neighbours[e]))
      ms_pool_add(&evidence->pool, side, neighbours[e],
                  likeness == SAME_CONTENTS ? evidence->contents[side][neighbours[e]] : ANY_BLOCK);
}

static void spread_along_edges(Evidence *evidence, MsPairing *blocks, Likeness likeness) {
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(MsPair));
  for (uint32_t b = 0; b < blocks->size[MS_BEFORE]; b++)
    if (ms_pairing_has(blocks, MS_BEFORE, b))
      g_array_append_vals(pending, &(MsPair){b, blocks->partner[MS_BEFORE][b]}, 1);

  for (uint32_t i = 0; i < pending->len; i++) {
    MsPair pair = g_array_index(pending, MsPair, i);
    for (int forward = 1; forward >= 0; forward--) {
      pool_neighbours(evidence, blocks, MS_BEFORE, pair.before, forward, likeness);
      pool_neighbours(evidence, blocks, MS_AFTER, pair.after, forward, likeness);
      g_autoptr(GArray) found = ms_pool_align(&evidence->pool, MS_ALIGN_UNIQUE);
      for (uint32_t f = 0; f < found->len; f++) {
        MsPair next = g_array_index(found, MsPair, f);
        if (ms_pairing_add(blocks, next.before, next.after))
          g_array_append_val(pending, next);
      }
    }
  }
}

/* Blocks that have partners take part too, to keep the others between the same neighbours. */
static void align_layouts(Evidence *evidence, MsPairing *blocks, Likeness likeness) {
  for (int s = 0; s < MS_N_SIDES; s++) {
    uint64_t landmark = 0;
    for (uint32_t b = 0; b < blocks->size[s]; b++) {
      const MsBlock *block = block_at(evidence->match, s, b);
      uint64_t key = evidence->contents[s][b];
      if (ms_pairing_has(blocks, s, b))
        key = landmark = ms_key_mix(1, s == MS_BEFORE ? b : blocks->partner[s][b]);
      else if (likeness == ANY_CONTENTS)
        key = ms_key_mix(landmark, block->n_successors);
      ms_pool_add(&evidence->pool, s, b, key);
    }
  }
  ms_pool_pair(&evidence->pool, MS_ALIGN_IN_ORDER, blocks);
}

static void pair_by_structure(Evidence *evidence, MsPairing *blocks) {
  for (uint32_t i = 0; i < evidence->votes->len; i++) {
    MsPair pair = g_array_index(evidence->votes, MsVote, i).pair;
    ms_pairing_add(blocks, pair.before, pair.after);
  }
  ms_pairing_add(blocks, 0, 0);
  spread_along_edges(evidence, blocks, SAME_CONTENTS);
  align_layouts(evidence, blocks, SAME_CONTENTS);
  spread_along_edges(evidence, blocks, ANY_CONTENTS);
  align_layouts(evidence, blocks, ANY_CONTENTS);
}

static void pair_by_label(Evidence *evidence, MsPairing *blocks) {
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t b = 0; b < blocks->size[s]; b++)
      ms_pool_add(&evidence->pool, s, b, block_at(evidence->match, s, b)->number);
  ms_pool_pair(&evidence->pool, MS_ALIGN_IN_TURN, blocks);
}

/* How much of the function a pairing leaves in place: rows, and edges. */
static uint64_t merit_of(const Evidence *evidence, const MsPairing *blocks) {
  const MsGraph *old = evidence->graphs[MS_BEFORE];
  const MsGraph *new = evidence->graphs[MS_AFTER];
  g_autofree uint32_t *reached_from = g_new0(uint32_t, new->n_nodes + 1);
  uint64_t merit = 0;

  for (uint32_t i = 0; i < evidence->votes->len; i++) {
    const MsVote *vote = &g_array_index(evidence->votes, MsVote, i);
    if (blocks->partner[MS_BEFORE][vote->pair.before] == vote->pair.after)
      merit += vote->weight;
  }
  for (uint32_t b = 0; b < old->n_nodes; b++) {
    uint32_t partner = blocks->partner[MS_BEFORE][b];
    if (partner == MS_NO_ID)
      continue;
    if (evidence->contents[MS_BEFORE][b] == evidence->contents[MS_AFTER][partner])
      merit += block_at(evidence->match, MS_BEFORE, b)->n_instrs;
    for (uint32_t e = new->succ_start[partner]; e < new->succ_start[partner + 1]; e++)
      reached_from[new->succs[e]] = b + 1;
    for (uint32_t e = old->succ_start[b]; e < old->succ_start[b + 1]; e++) {
      uint32_t target = blocks->partner[MS_BEFORE][old->succs[e]];
      merit += target != MS_NO_ID && reached_from[target] == b + 1;
    }
  }
  return merit;
}

/* A split gives one half a fresh label and a merge retires one, so there a label stays with some of
 * its rows. After renumbering, a block has a label that was another's. */
static bool contradicts_labels(const Evidence *evidence, const MsPairing *blocks,
                               const MsPairing *labels) {
  g_autofree bool *keeps_rows = g_new0(bool, blocks->size[MS_BEFORE]);
  for (uint32_t i = 0; i < evidence->votes->len; i++) {
    MsPair pair = g_array_index(evidence->votes, MsVote, i).pair;
    keeps_rows[pair.before] |= labels->partner[MS_BEFORE][pair.before] == pair.after;
  }
  for (uint32_t b = 0; b < blocks->size[MS_BEFORE]; b++) {
    uint32_t partner = blocks->partner[MS_BEFORE][b];
    if (partner == MS_NO_ID || partner == labels->partner[MS_BEFORE][b])
      continue;
    uint32_t last_owner = labels->partner[MS_AFTER][partner];
    bool label_lives_on = ms_pairing_has(labels, MS_BEFORE, b);
    if (label_lives_on == (last_owner != MS_NO_ID) || !keeps_rows[label_lives_on ? b : last_owner])
      return true;
  }
  return false;
}

static void choose_pairing(Evidence *evidence, MsPairing *by_label) {
  gather_votes(evidence);
  g_auto(MsPairing) by_structure;
  ms_pairing_init(&by_structure, by_label->size[MS_BEFORE], by_label->size[MS_AFTER]);
  pair_by_structure(evidence, &by_structure);
  pair_by_label(evidence, by_label);

  if (contradicts_labels(evidence, &by_structure, by_label) &&
      merit_of(evidence, &by_structure) > merit_of(evidence, by_label)) {
    MsPairing loser = *by_label;
    *by_label = by_structure;
    by_structure = loser;
  }
}

/* In LLVM IR a name stays with its block, and a number does not. */
static void pair_by_name_first(Evidence *evidence, MsPairing *blocks) {
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t b = 0; b < blocks->size[s]; b++)
      if (*block_at(evidence->match, s, b)->label != '%')
        ms_pool_add(&evidence->pool, s, b, ms_key_of_text(block_at(evidence->match, s, b)->label));
  ms_pool_pair(&evidence->pool, MS_ALIGN_UNIQUE, blocks);
  gather_votes(evidence);
  pair_by_structure(evidence, blocks);
}

static void weigh_evidence(MsMatch *match, void (*pair)(Evidence *, MsPairing *)) {
  g_autoptr(GArray) votes = g_array_new(false, false, sizeof(MsVote));
  Evidence evidence = {.match = match, .votes = votes};
  ms_pool_init(&evidence.pool);
  for (int s = 0; s < MS_N_SIDES; s++) {
    evidence.graphs[s] = ms_cfg_new(match->sides[s]->function);
    evidence.contents[s] = g_new0(uint64_t, match->blocks.size[s]);
  }
  pair(&evidence, &match->blocks);
  for (int s = 0; s < MS_N_SIDES; s++) {
    ms_graph_free(evidence.graphs[s]);
    g_free(evidence.contents[s]);
  }
  ms_pool_clear(&evidence.pool);
}

void ms_match_blocks_by_structure(MsMatch *match) {
  weigh_evidence(match, pair_by_structure);
}

void ms_match_blocks(MsMatch *match) {
  if (match->blocks.size[MS_BEFORE] == 0 || match->blocks.size[MS_AFTER] == 0)
    return;
  if (ms_match_has_same_graph(match) && has_same_labels(match)) {
    for (uint32_t b = 0; b < match->blocks.size[MS_BEFORE]; b++)
      ms_pairing_add(&match->blocks, b, b);
    return;
  }
  weigh_evidence(match,
                 ms_side_is_ir(match->sides[MS_BEFORE]) ? pair_by_name_first : choose_pairing);
}
