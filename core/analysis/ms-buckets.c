#include "analysis/ms-buckets.h"

MsBuckets ms_buckets_sort(const uint32_t *keys, uint32_t n, uint32_t n_buckets) {
  MsBuckets buckets = {g_new0(uint32_t, (size_t)n_buckets + 1), g_new0(uint32_t, (size_t)n + 1)};
  for (uint32_t i = 0; i < n; i++)
    if (keys[i] < n_buckets)
      buckets.start[keys[i]]++;
  for (uint32_t key = 0; key < n_buckets; key++)
    buckets.start[key + 1] += buckets.start[key];
  /* Each start now marks its bucket's end, and filling backwards brings it home. */
  for (uint32_t i = n; i-- > 0;)
    if (keys[i] < n_buckets)
      buckets.members[--buckets.start[keys[i]]] = i;
  return buckets;
}

void ms_buckets_clear(MsBuckets *buckets) {
  g_clear_pointer(&buckets->start, g_free);
  g_clear_pointer(&buckets->members, g_free);
}
