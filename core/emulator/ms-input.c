#include "emulator/ms-input.h"

uint64_t ms_seed_from_text(const char *text) {
  uint64_t hash = 0;
  while (text && *text)
    hash = ms_seed_mix(hash, (uint8_t)*text++);
  return hash;
}

/* Lanes that are off at the start show code that writes them, or reads from them. */
uint64_t ms_input_exec(MsWaveInput input) {
  if (input.seed % 2 == 0)
    return UINT64_MAX;
  return ms_seed_mix(input.seed, 1) | ms_seed_mix(input.seed, 2) |
         (uint64_t)1 << input.seed / 2 % 2;
}

/* Small numbers make comparisons go both ways and loops end, edge cases show wrong identities, and
 * random bits show everything else. The first two inputs are all small, for a readable witness. */
uint32_t ms_input_word(MsWaveInput input, uint64_t hash) {
  static const uint32_t edges[] = {
      0, 1, UINT32_MAX, INT32_MAX, 0x80000000, 0x3f800000, 0xc0200000, 0x40490fdb,
  };
  hash = ms_seed_mix(hash, input.seed);
  uint32_t bits = hash >> 32;
  if (input.seed < 2)
    return bits % (input.seed == 0 ? 10 : 3);
  switch (input.seed % 3 == 2 ? hash % 16 + 4 : hash % 8) {
  case 0:
  case 1:
    return bits % 4;
  case 2:
  case 3:
    return bits % 80;
  case 4:
    return edges[bits % G_N_ELEMENTS(edges)];
  case 5:
    return (bits & 0x81ffffff) | 0x40000000; /* A float between 2 and 32 in size. */
  default:
    return bits;
  }
}
