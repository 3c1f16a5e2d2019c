/* Sorts numbers by a key that each has. */
#pragma once

#include <stdint.h>

/* Puts `members` in rising order of keys[member]. Equal keys keep their order. */
void ms_sort_by_key(uint32_t *members, uint32_t n_members, const int64_t *keys);

/* The first index in the rising array `values` whose value is `value` or more; else `n_values`. */
static inline uint32_t ms_lower_bound(const uint32_t *values, uint32_t n_values, uint32_t value) {
  uint32_t low = 0;
  for (uint32_t high = n_values; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (values[middle] < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void ms_sort_values(uint32_t *values, uint32_t n_values);
/* Sorts `values`, drops repeats, and returns how many are left. */
uint32_t ms_sort_unique(uint32_t *values, uint32_t n_values);
