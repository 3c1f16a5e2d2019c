/* Which blocks, rows and names of one function are which of another. For the diff's own use.
 *
 * A match is made in stages, one file each. Names get tokens, which are a first guess at who is
 * who; tokens give each row a key; keys pair the blocks and then the rows; and the paired rows have
 * the last word on the names. Any match gives a true diff, and a good one gives a short diff.
 *
 * A match owns its arrays and borrows its sides. */
#pragma once

#include "diff/ms-side.h"
#include "stage/ms-stage.h"

/* Indices of the arrays below that come in twos. */
enum {
  MS_BEFORE,
  MS_AFTER,
  MS_N_SIDES,
};

/* A one-to-one relation: each element's partner on the other side, or MS_NO_ID. */
typedef struct {
  uint32_t *partner[MS_N_SIDES];
  uint32_t size[MS_N_SIDES];
} MsPairing;

void ms_pairing_init(MsPairing *pairing, uint32_t n_before, uint32_t n_after);
void ms_pairing_clear(MsPairing *pairing);

static inline bool ms_pairing_has(const MsPairing *pairing, int side, uint32_t element) {
  return pairing->partner[side][element] != MS_NO_ID;
}

/* Pairs the two unless either has a partner. */
static inline bool ms_pairing_add(MsPairing *pairing, uint32_t before, uint32_t after) {
  if (ms_pairing_has(pairing, MS_BEFORE, before) || ms_pairing_has(pairing, MS_AFTER, after))
    return false;
  pairing->partner[MS_BEFORE][before] = after;
  pairing->partner[MS_AFTER][after] = before;
  return true;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsPairing, ms_pairing_clear)

/* Some elements of each side, each with a key, to be aligned. */
typedef struct {
  GArray *elements[MS_N_SIDES];
  GArray *keys[MS_N_SIDES];
} MsPool;

void ms_pool_init(MsPool *pool);
void ms_pool_clear(MsPool *pool);
void ms_pool_add(MsPool *pool, int side, uint32_t element, uint64_t key);
/* The MsPairs of elements that `mode` finds, for the caller to free. Leaves the pool empty. */
GArray *ms_pool_align(MsPool *pool, MsAlignMode mode);
/* The same, but adds the pairs to `pairing`. */
void ms_pool_pair(MsPool *pool, MsAlignMode mode, MsPairing *pairing);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsPool, ms_pool_clear)

/* Evidence that two elements are one. */
typedef struct {
  MsPair pair;
  uint64_t weight;
  uint32_t turn; /* Set by the count. */
} MsVote;

/* Adds up the MsVotes for each pair, and sorts the sums with the heaviest first. A tie goes to the
 * pair that was voted for first, so that the numbering of elements has no say. */
void ms_votes_count(GArray *votes);

typedef struct {
  const MsSide *sides[MS_N_SIDES];
  uint64_t *tokens[MS_N_SIDES]; /* By name; 0 where no partner is known. */
  uint64_t *keys[MS_N_SIDES];   /* By row: its shape with its tokens. */
  MsPairing namesakes;          /* Names that are spelled alike. */
  MsPairing blocks;
  MsPairing rows;
  MsPairing names;
} MsMatch;

MsMatch *ms_match_new(const MsSide *before, const MsSide *after);
void ms_match_free(MsMatch *match);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsMatch, ms_match_free)

/* How much the row `after` differs from its partner, or the block's head from its partner's. */
MsEditWeight ms_match_weigh_row(const MsMatch *match, uint32_t after);
MsEditWeight ms_match_weigh_head(const MsMatch *match, uint32_t after);
/* The pairs of an MsStage, in `arena`, with `copies` standing in for the second side's objects. */
MsObjectPair *ms_match_objects(const MsMatch *match, const MsObject *copies, MsArena *arena,
                               uint32_t *count);
bool ms_match_objects_differ(const MsMatch *match, const MsObject *old, const MsObject *new);

/* The stages. */

/* It has its namesakes, and no tokens or pairs. */
MsMatch *ms_match_new_empty(const MsSide *before, const MsSide *after);
/* Pairs blocks and rows, once the names have their tokens. */
void ms_match_by_tokens(MsMatch *match);
/* Roughly the number of rows that the diff would show. */
uint64_t ms_match_cost(const MsMatch *match);
/* All stages, for two functions of LLVM IR. */
MsMatch *ms_match_ir(const MsSide *before, const MsSide *after);
/* Gives equal tokens to the registers that play the same part in the flow of values. */
void ms_match_values(MsMatch *match);
/* Whether the blocks at each position have their successors at the same positions. */
bool ms_match_has_same_graph(const MsMatch *match);
void ms_match_blocks(MsMatch *match);
/* Adds to the pairs of blocks that the match has, by the graph and the layout alone. */
void ms_match_blocks_by_structure(MsMatch *match);
/* The only stage for two functions in different languages. */
void ms_match_languages(MsMatch *match);
void ms_match_rows(MsMatch *match);
/* Pairs the names that paired rows have in the same place. If `trust_spelling`, one such place is
 * enough for namesakes. Returns whether the names look renumbered. */
bool ms_match_names(MsMatch *match, bool trust_spelling);
