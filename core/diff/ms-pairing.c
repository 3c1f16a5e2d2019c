/* The tools that the stages of a match share: pairings, pools and votes. */
#include "diff/ms-match.h"

#include <string.h>

void ms_pairing_init(MsPairing *pairing, uint32_t n_before, uint32_t n_after) {
  *pairing = (MsPairing){.size = {n_before, n_after}};
  for (int side = 0; side < MS_N_SIDES; side++) {
    size_t bytes = ((size_t)pairing->size[side] + 1) * sizeof(uint32_t);
    pairing->partner[side] = memset(g_malloc(bytes), 0xff, bytes);
  }
}

void ms_pairing_clear(MsPairing *pairing) {
  for (int side = 0; side < MS_N_SIDES; side++)
    g_clear_pointer(&pairing->partner[side], g_free);
}

void ms_pool_init(MsPool *pool) {
  for (int side = 0; side < MS_N_SIDES; side++) {
    pool->elements[side] = g_array_new(false, false, sizeof(uint32_t));
    pool->keys[side] = g_array_new(false, false, sizeof(uint64_t));
  }
}

void ms_pool_clear(MsPool *pool) {
  for (int side = 0; side < MS_N_SIDES; side++) {
    g_array_unref(pool->elements[side]);
    g_array_unref(pool->keys[side]);
  }
}

void ms_pool_add(MsPool *pool, int side, uint32_t element, uint64_t key) {
  g_array_append_val(pool->elements[side], element);
  g_array_append_val(pool->keys[side], key);
}

static MsKeys pool_keys(const MsPool *pool, int side) {
  return (MsKeys){(const uint64_t *)(void *)pool->keys[side]->data, pool->keys[side]->len};
}

GArray *ms_pool_align(MsPool *pool, MsAlignMode mode) {
  GArray *pairs = ms_align(pool_keys(pool, MS_BEFORE), pool_keys(pool, MS_AFTER), mode);
  for (uint32_t i = 0; i < pairs->len; i++) {
    MsPair *pair = &g_array_index(pairs, MsPair, i);
    pair->before = g_array_index(pool->elements[MS_BEFORE], uint32_t, pair->before);
    pair->after = g_array_index(pool->elements[MS_AFTER], uint32_t, pair->after);
  }
  for (int side = 0; side < MS_N_SIDES; side++) {
    g_array_set_size(pool->elements[side], 0);
    g_array_set_size(pool->keys[side], 0);
  }
  return pairs;
}

void ms_pool_pair(MsPool *pool, MsAlignMode mode, MsPairing *pairing) {
  g_autoptr(GArray) pairs = ms_pool_align(pool, mode);
  for (uint32_t i = 0; i < pairs->len; i++) {
    MsPair pair = g_array_index(pairs, MsPair, i);
    ms_pairing_add(pairing, pair.before, pair.after);
  }
}

static int compare_numbers(uint64_t a, uint64_t b) {
  return (a > b) - (a < b);
}

static int compare_pairs(const void *left, const void *right) {
  const MsVote *a = left;
  const MsVote *b = right;
  int order = compare_numbers(a->pair.before, b->pair.before);
  return order ? order : compare_numbers(a->pair.after, b->pair.after);
}

static int compare_weights(const void *left, const void *right) {
  const MsVote *a = left;
  const MsVote *b = right;
  int order = compare_numbers(b->weight, a->weight);
  return order ? order : compare_numbers(a->turn, b->turn);
}

void ms_votes_count(GArray *votes) {
  uint32_t n_sums = 0;
  for (uint32_t i = 0; i < votes->len; i++)
    g_array_index(votes, MsVote, i).turn = i;
  g_array_sort(votes, compare_pairs); /* The sort is stable. */
  for (uint32_t i = 0; i < votes->len; i++) {
    MsVote vote = g_array_index(votes, MsVote, i);
    if (n_sums > 0 && compare_pairs(&g_array_index(votes, MsVote, n_sums - 1), &vote) == 0)
      g_array_index(votes, MsVote, n_sums - 1).weight += vote.weight;
    else
      g_array_index(votes, MsVote, n_sums++) = vote;
  }
  g_array_set_size(votes, n_sums);
  g_array_sort(votes, compare_weights);
}
