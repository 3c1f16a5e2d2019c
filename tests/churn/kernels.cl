/* Code that keeps many registers busy on a GPU and on a CPU alike. */
#ifdef __AMDGCN__
#define ENTRY kernel
#define ITEM __builtin_amdgcn_workitem_id_x()
#else
#define ENTRY
#define ITEM first
#endif

ENTRY void scramble(global uint *state, global const uint *key, int first, int rounds) {
  uint v[8];
  for (int i = 0; i < 8; i++)
    v[i] = state[ITEM + 64 * i];
  for (int round = 0; round < rounds; round++) {
    for (int i = 0; i < 8; i++)
      v[i] += (v[(i + 3) % 8] >> (i + 1)) ^ v[(i + 5) % 8] * key[round];
  }
  for (int i = 0; i < 8; i++)
    state[ITEM + 64 * i] = v[i];
}

ENTRY void walk(global const int *next, global int *lengths, int first, int limit) {
  int at = ITEM, length = 0, odd = 0, highest = 0;
  while (at >= 0 && length++ < limit) {
    if (at & 1)
      lengths[limit + odd++] = at;
    highest = at > highest ? at : highest;
    at = next[at];
  }
  lengths[ITEM] = length * odd - highest;
}
