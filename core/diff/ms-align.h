/* Pairs up the equal keys of two sequences, in time close to linear whatever they hold. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const uint64_t *keys;
  uint32_t length;
} MsKeys;

/* A position in each of two sequences. */
typedef struct {
  uint32_t before;
  uint32_t after;
} MsPair;

typedef enum {
  /* A common subsequence. It is a longest one unless the sequences are both long and repetitive. */
  MS_ALIGN_IN_ORDER,
  MS_ALIGN_UNIQUE,  /* The keys that each side has exactly once, in any order. */
  MS_ALIGN_IN_TURN, /* The first occurrence of a key with the first, the second with the second… */
} MsAlignMode;

/* An array of MsPair, ascending by `before`, for the caller to free. */
GArray *ms_align(MsKeys before, MsKeys after, MsAlignMode mode);

/* For making keys. The order of mixing matters. */
static inline uint64_t ms_key_mix(uint64_t key, uint64_t value) {
  key = ((key << 5 | key >> 59) ^ value) * 0x9e3779b97f4a7c15U + 1;
  return key ^ key >> 32;
}

/* NULL counts as the empty string. */
static inline uint64_t ms_key_of_text(const char *text) {
  uint64_t key = 0xcbf29ce484222325U;
  for (; text && *text; text++)
    key = (key ^ (uint8_t)*text) * 0x100000001b3U;
  return key;
}
