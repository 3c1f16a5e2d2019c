/* Loops whose variables trade places, which leaves cycles of copies for v-swap-match. */
#define LANE __builtin_amdgcn_workitem_id_x()

#define TRADE(name, Type)                             \
  kernel void name(global Type *values, int rounds) { \
    Type a = values[LANE], b = values[LANE + 64];     \
    _Pragma("nounroll") for (int i = 0; i < rounds; i++) { \
      ((volatile global Type *)values)[i] = a;        \
      Type saved = a;                                 \
      a = b;                                          \
      b = saved;                                      \
    }                                                 \
    values[LANE] = a;                                 \
  }

TRADE(trade_ints, int)
TRADE(trade_shorts, short)
TRADE(trade_doubles, double)
TRADE(trade_vectors, float4)

__attribute__((noinline)) float difference(float a, float b) {
  return a - b;
}

/* The arguments arrive in each other's registers. */
__attribute__((noinline)) float reversed_difference(float a, float b) {
  return difference(b, a);
}

__attribute__((noinline)) float2 reversed_pair(float a, float b) {
  return (float2)(b, a);
}
