#include "target/ms-float.h"

#include <glib.h>
#include <math.h>
#include <string.h>

typedef struct {
  int fraction_bits, exponent_bits;
} Layout;

static const Layout layouts[] = {
    [MS_FLOAT_16] = {10, 5},
    [MS_FLOAT_BRAIN] = {7, 8},
    [MS_FLOAT_32] = {23, 8},
    [MS_FLOAT_64] = {52, 11},
};

static int bias_of(Layout layout) {
  return (1 << (layout.exponent_bits - 1)) - 1;
}

static double decode_short(Layout layout, uint32_t bits) {
  uint32_t one = 1U << layout.fraction_bits, fraction = bits & (one - 1);
  int exponent = (int)(bits & 0x7fff) >> layout.fraction_bits;
  double size = fraction ? NAN : INFINITY;
  if (exponent <= 2 * bias_of(layout))
    size = ldexp(exponent ? one + fraction : 2 * fraction,
                 exponent - bias_of(layout) - layout.fraction_bits);
  return bits & 0x8000 ? -size : size;
}

/* A significand that rounds up to a power of two carries into the exponent by itself. */
static uint32_t encode_short(Layout layout, double value) {
  int bias = bias_of(layout), exponent = 1 - bias;
  if (isnormal(value) && ilogb(value) > exponent)
    exponent = ilogb(value);
  double bits = nearbyint(ldexp(fabs(value), layout.fraction_bits - exponent)) +
                ldexp(exponent + bias - 1, layout.fraction_bits);
  double infinity = ldexp(2 * bias + 1, layout.fraction_bits);
  return (uint32_t)fmin(bits, infinity) | (signbit(value) ? 0x8000 : 0);
}

double ms_float_decode(MsFloatFormat format, uint64_t bits) {
  if (format == MS_FLOAT_64) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
  }
  if (format == MS_FLOAT_32) {
    float value;
    memcpy(&value, &(uint32_t){bits}, sizeof value);
    return value;
  }
  return decode_short(layouts[format], bits);
}

uint64_t ms_float_encode(MsFloatFormat format, double value) {
  Layout layout = layouts[format];
  if (isnan(value))
    return (((uint64_t)2 << layout.exponent_bits) - 1) << (layout.fraction_bits - 1);
  if (format == MS_FLOAT_64) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
  }
  if (format == MS_FLOAT_32) {
    uint32_t bits;
    memcpy(&bits, &(float){(float)value}, sizeof bits);
    return bits;
  }
  return encode_short(layout, value);
}

uint64_t ms_float_widen(MsFloatFormat format, uint64_t bits) {
  double value = ms_float_decode(format, bits);
  if (!isnan(value))
    return ms_float_encode(MS_FLOAT_64, value);
  int width = layouts[format].fraction_bits;
  uint64_t payload = bits & ((UINT64_C(1) << width) - 1);
  return ms_float_encode(MS_FLOAT_64, copysign(INFINITY, value)) |
         payload << (layouts[MS_FLOAT_64].fraction_bits - width);
}

bool ms_float_find_format(const char *name, MsFloatFormat *format) {
  static const char *const names[] = {[MS_FLOAT_16] = "half",
                                      [MS_FLOAT_BRAIN] = "bfloat",
                                      [MS_FLOAT_32] = "float",
                                      [MS_FLOAT_64] = "double"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_str_equal(name, names[i])) {
      *format = i;
      return true;
    }
  return false;
}

/* `f0x`, `0xH` and `0xR` give the type's own bits, and `0x` those of a double. */
bool ms_float_parse(MsFloatFormat format, const char *literal, uint64_t *bits) {
  char *end = NULL;
  double number = 0;
  if (g_str_has_prefix(literal, "f0x") || g_str_has_prefix(literal, "0xH") ||
      g_str_has_prefix(literal, "0xR")) {
    *bits = g_ascii_strtoull(literal + strlen("f0x"), &end, 16);
    return !*end;
  }
  if (g_str_equal(literal, "+qnan") || g_str_equal(literal, "0x7FF8000000000000")) {
    *bits = ms_float_encode(format, NAN);
    return true;
  }
  if (g_str_has_prefix(literal, "0x") && !strpbrk(literal, ".pP"))
    number = ms_float_decode(MS_FLOAT_64, g_ascii_strtoull(literal, &end, 16));
  else
    number = g_ascii_strtod(literal, &end);
  *bits = ms_float_encode(format, number);
  /* Other NaNs have a payload, which the conversion loses. */
  return end > literal && !*end && !isnan(number);
}
