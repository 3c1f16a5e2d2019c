#include "emulator/ms-arithmetic.h"

#include "target/ms-float.h"

#include <math.h>

static MsFloatFormat format_of(MsNumberType type) {
  return type.bits == 16 ? MS_FLOAT_16 : type.bits == 32 ? MS_FLOAT_32 : MS_FLOAT_64;
}

static double to_double(MsNumberType type, uint64_t bits) {
  if (type.letter == 'F')
    return ms_float_decode(format_of(type), bits);
  return type.letter == 'I' ? (double)ms_sign_extend(bits, type.bits) : (double)bits;
}

/* A conversion to an integer, of at most 32 bits, saturates and takes NaN to zero. */
static uint64_t from_double(MsNumberType type, double value) {
  if (type.letter == 'F')
    return ms_float_encode(format_of(type), value);
  double limit = ldexp(1, MIN(type.bits, 32) - (type.letter == 'I'));
  return isnan(value) ? 0 : (int64_t)CLAMP(value, type.letter == 'I' ? -limit : 0, limit - 1);
}

/* Unlike fmin(), this never depends on the order of its arguments: -0 is below +0. */
static double smaller(double a, double b) {
  return isnan(a) || b < a || (b == a && signbit(b)) ? b : a;
}

static double larger(double a, double b) {
  return -smaller(-a, -b);
}

static double compute(const MsOperation *operation, double a, double b, double c) {
  MsNumberType type = operation->result;
  bool has_third = operation->n_sources == 3;
  switch (operation->verb) {
  case MS_VERB_ADD:
    return a + b;
  case MS_VERB_SUB:
    return a - b;
  case MS_VERB_MUL:
    return a * b;
  case MS_VERB_MAD:
    return to_double(type, from_double(type, a * b)) + c;
  case MS_VERB_FMA:
    return type.bits == 32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
  case MS_VERB_MIN:
    return smaller(smaller(a, b), has_third ? c : NAN);
  case MS_VERB_MAX:
    return larger(larger(a, b), has_third ? c : NAN);
  case MS_VERB_FLOOR:
    return floor(a);
  default:
    return a;
  }
}

uint64_t ms_evaluate_float(const MsOperation *operation, uint64_t a, uint64_t b, uint64_t c) {
  double x = to_double(operation->source, a), y = to_double(operation->source, b);
  if (operation->verb == MS_VERB_COMPARE)
    return x < y ? MS_LESS : x == y ? MS_EQUAL : x > y ? MS_GREATER : MS_UNORDERED;
  return from_double(operation->result, compute(operation, x, y, to_double(operation->source, c)));
}

uint64_t ms_scale_float(MsNumberType type, uint64_t bits, uint32_t omod, bool clamp) {
  static const double scales[] = {1, 2, 4, 0.5};
  double value = to_double(type, bits) * scales[omod & 3];
  return from_double(type, clamp ? smaller(larger(value, 0), 1) : value);
}
