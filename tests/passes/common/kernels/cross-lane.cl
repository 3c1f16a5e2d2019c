/* Scans, reductions and shuffles across lanes, for gcn-dpp-combine. */
enum { QUAD_SWAP = 0xb1, QUAD_PAIRS = 0x4e, ROW_SHR = 0x110, ROW_ROR = 0x120, ROW_MIRROR = 0x140 };

#define FROM(old, value, control, rows) \
  __builtin_amdgcn_update_dpp(old, value, control, rows, 0xf, false)
#define FROM_OR_ZERO(value, control) \
  __builtin_amdgcn_update_dpp(value, value, control, 0xf, 0xf, true)
#define FLOAT_FROM(value, control) as_float(FROM_OR_ZERO(as_int(value), control))
#define LANE __builtin_amdgcn_workitem_id_x()

#define SCAN(name, Type, identity, combine)                      \
  kernel void name(global Type *values) {                        \
    Type a = values[LANE], b;                                    \
    b = FROM((Type)(identity), a, ROW_SHR + 1, 0xf), a = combine; \
    b = FROM((Type)(identity), a, ROW_SHR + 2, 0xf), a = combine; \
    b = FROM((Type)(identity), a, ROW_SHR + 4, 0xf), a = combine; \
    b = FROM((Type)(identity), a, ROW_SHR + 8, 0x5), a = combine; \
    values[LANE] = a;                                            \
  }

SCAN(scan_add, int, 0, a + b)
SCAN(scan_subtract, int, 0, a - b)
SCAN(scan_and, int, -1, (a & b) + 1)
SCAN(scan_xor, int, 0, (a ^ b) * 3)
SCAN(scan_min, int, 0x7fffffff, a < b ? a : b)
SCAN(scan_max, int, 0x80000000, a > b ? a : b)
SCAN(scan_unsigned_min, uint, 0xffffffff, a < b ? a : b)
SCAN(scan_multiply, int, 1, a *b)
SCAN(scan_long, long, 0, a + b)
SCAN(scan_long_or, long, 0, (a | b) * 3)
SCAN(scan_float, float, 0, a + b)
SCAN(scan_double, double, 0, a + b)

kernel void butterfly(global float *values, float scale) {
  float a = values[LANE];
  a = __builtin_fmaxf(a, FLOAT_FROM(a, QUAD_SWAP));
  a = a - __builtin_fabsf(FLOAT_FROM(a, QUAD_PAIRS));
  a = __builtin_fmaf(FLOAT_FROM(a, ROW_MIRROR), scale, a);
  values[LANE] = -FLOAT_FROM(a, ROW_ROR + 4) * a;
}

kernel void compare_with_neighbour(global int *values, int limit) {
  int a = values[LANE];
  int left = FROM_OR_ZERO(a, ROW_SHR + 1);
  if (left > a)
    values[LANE] = a << FROM_OR_ZERO(a, QUAD_SWAP);
  values[LANE + 64] = FROM_OR_ZERO(a, QUAD_PAIRS) + limit + a;
}

kernel void sort_in_quads(global int *values, int rounds) {
  int a = values[LANE];
  for (int i = 0; i < rounds; i++) {
    int b = FROM_OR_ZERO(a, QUAD_SWAP);
    a = LANE & 1 ? (a > b ? a : b) : (a < b ? a : b);
  }
  values[LANE] = a;
}
