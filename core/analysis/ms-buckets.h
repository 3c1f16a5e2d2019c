/* Groups the numbers 0 to n - 1 by a small key, in linear time. The caller owns the result. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Bucket k is members[start[k]] up to members[start[k + 1]], in rising order. */
typedef struct {
  uint32_t *start;
  uint32_t *members;
} MsBuckets;

/* A number whose key is `n_buckets` or more is left out. */
MsBuckets ms_buckets_sort(const uint32_t *keys, uint32_t n, uint32_t n_buckets);
void ms_buckets_clear(MsBuckets *buckets);

static inline uint32_t ms_buckets_size(const MsBuckets *buckets, uint32_t key) {
  return buckets->start[key + 1] - buckets->start[key];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsBuckets, ms_buckets_clear)
