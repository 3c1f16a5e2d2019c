#include "layout/ms-sort.h"

#include <glib.h>
#include <stdlib.h>

typedef struct {
  int64_t key;
  uint32_t index;
  uint32_t member;
} Entry;

static int compare_entries(const void *a, const void *b) {
  const Entry *left = a;
  const Entry *right = b;
  if (left->key != right->key)
    return left->key < right->key ? -1 : 1;
  return left->index < right->index ? -1 : 1;
}

void ms_sort_by_key(uint32_t *members, uint32_t n_members, const int64_t *keys) {
  if (n_members < 2)
    return;
  g_autofree Entry *entries = g_new(Entry, n_members);
  for (uint32_t i = 0; i < n_members; i++)
    entries[i] = (Entry){.key = keys[members[i]], .index = i, .member = members[i]};
  qsort(entries, n_members, sizeof *entries, compare_entries);
  for (uint32_t i = 0; i < n_members; i++)
    members[i] = entries[i].member;
}

static int compare_values(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a;
  uint32_t right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

void ms_sort_values(uint32_t *values, uint32_t n_values) {
  if (n_values > 1)
    qsort(values, n_values, sizeof *values, compare_values);
}

/* For values that are all below 64 * `n_words`. */
static uint32_t sort_unique_as_bits(uint32_t *values, uint32_t n_values, uint32_t n_words) {
  g_autofree uint64_t *words = g_new0(uint64_t, n_words);
  for (uint32_t i = 0; i < n_values; i++)
    words[values[i] / 64] |= UINT64_C(1) << values[i] % 64;
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < n_words; i++)
    for (uint64_t word = words[i]; word; word &= word - 1)
      values[n_kept++] = i * 64 + __builtin_ctzll(word);
  return n_kept;
}

uint32_t ms_sort_unique(uint32_t *values, uint32_t n_values) {
  if (n_values < 2)
    return n_values;
  uint32_t most = 0;
  for (uint32_t i = 0; i < n_values; i++)
    most = MAX(most, values[i]);
  if (most / 64 < n_values)
    return sort_unique_as_bits(values, n_values, most / 64 + 1);
  ms_sort_values(values, n_values);
  uint32_t n_kept = 1;
  for (uint32_t i = 1; i < n_values; i++)
    if (values[i] != values[n_kept - 1])
      values[n_kept++] = values[i];
  return n_kept;
}
