/* Floating-point arithmetic and conversions.
 *
 * Results are rounded to their type afterwards. A double has more than twice the digits of a float,
 * so for sums, products, quotients and roots that is the same as rounding once. The hardware's
 * reciprocals and transcendentals are within an ulp or so of the exact ones that stand here. */
#include "emulator/isa/ms-meaning.h"
#include "target/ms-float.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

static uint64_t bits_of(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static bool is_signalling(double value) {
  return isnan(value) && !(bits_of(value) >> 51 & 1);
}

/* -0 is below +0. A quiet NaN gives way to a number; in IEEE mode a signalling one does not. */
static double lesser(double a, double b, const MsAlu *alu) {
  if (alu->ieee && (is_signalling(a) || is_signalling(b)))
    return NAN;
  return isnan(a) || b < a || (b == a && signbit(b)) ? b : a;
}

static double greater(double a, double b, const MsAlu *alu) {
  return -lesser(-a, -b, alu);
}

static double nearest_even(double value) {
  return isinf(value) ? value : copysign(value - remainder(value, 1), value);
}

/* The limits of the division macro. */
typedef struct {
  double smallest; /* That is normal. */
  double tiny;     /* A numerator below it would lose digits. */
  int gap, scale;  /* Exponents. */
} Division;

static Division division(const MsAlu *alu) {
  return alu->meaning->result == MS_F64 ? (Division){DBL_MIN, 0x1p-969, 768, 128}
                                        : (Division){FLT_MIN, 0x1p-103, 96, 64};
}

static double same(double s0, double s1, double s2, MsAlu *alu) {
  return s0;
}

static double add(double s0, double s1, double s2, MsAlu *alu) {
  return s0 + s1;
}

static double sub(double s0, double s1, double s2, MsAlu *alu) {
  return s0 - s1;
}

static double subrev(double s0, double s1, double s2, MsAlu *alu) {
  return s1 - s0;
}

static double mul(double s0, double s1, double s2, MsAlu *alu) {
  return s0 * s1;
}

static double mul_legacy(double s0, double s1, double s2, MsAlu *alu) {
  return s0 == 0 || s1 == 0 ? 0 : s0 * s1;
}

/* Exact enough for halves too. */
static double fma_64(double s0, double s1, double s2, MsAlu *alu) {
  return fma(s0, s1, s2);
}

static double fma_32(double s0, double s1, double s2, MsAlu *alu) {
  return fmaf((float)s0, (float)s1, (float)s2);
}

static double fma_legacy(double s0, double s1, double s2, MsAlu *alu) {
  return s0 == 0 || s1 == 0 ? s2 : fma_32(s0, s1, s2, alu);
}

static double mad_32(double s0, double s1, double s2, MsAlu *alu) {
  float product = (float)(s0 * s1);
  return (fabsf(product) < FLT_MIN ? copysignf(0, product) : product) + (float)s2;
}

static double mad_16(double s0, double s1, double s2, MsAlu *alu) {
  return ms_float_decode(MS_FLOAT_16, ms_float_encode(MS_FLOAT_16, s0 * s1)) + s2;
}

static double mad_legacy(double s0, double s1, double s2, MsAlu *alu) {
  return s0 == 0 || s1 == 0 ? 0 + s2 : mad_32(s0, s1, s2, alu);
}

static double min(double s0, double s1, double s2, MsAlu *alu) {
  return lesser(s0, s1, alu);
}

static double max(double s0, double s1, double s2, MsAlu *alu) {
  return greater(s0, s1, alu);
}

static double min3(double s0, double s1, double s2, MsAlu *alu) {
  return lesser(lesser(s0, s1, alu), s2, alu);
}

static double max3(double s0, double s1, double s2, MsAlu *alu) {
  return greater(greater(s0, s1, alu), s2, alu);
}

static double minmax(double s0, double s1, double s2, MsAlu *alu) {
  return greater(lesser(s0, s1, alu), s2, alu);
}

static double maxmin(double s0, double s1, double s2, MsAlu *alu) {
  return lesser(greater(s0, s1, alu), s2, alu);
}

static double med3(double s0, double s1, double s2, MsAlu *alu) {
  if (isnan(s0) || isnan(s1) || isnan(s2))
    return min3(s0, s1, s2, alu);
  return greater(lesser(s0, s1, alu), maxmin(s0, s1, s2, alu), alu);
}

static double min_legacy(double s0, double s1, double s2, MsAlu *alu) {
  return s0 < s1 ? s0 : s1;
}

static double max_legacy(double s0, double s1, double s2, MsAlu *alu) {
  return s0 >= s1 ? s0 : s1;
}

static double minimum(double s0, double s1, double s2, MsAlu *alu) {
  return isunordered(s0, s1) ? NAN : lesser(s0, s1, alu);
}

static double maximum(double s0, double s1, double s2, MsAlu *alu) {
  return isunordered(s0, s1) ? NAN : greater(s0, s1, alu);
}

static double minimum3(double s0, double s1, double s2, MsAlu *alu) {
  return minimum(minimum(s0, s1, 0, alu), s2, 0, alu);
}

static double maximum3(double s0, double s1, double s2, MsAlu *alu) {
  return maximum(maximum(s0, s1, 0, alu), s2, 0, alu);
}

static double minimummaximum(double s0, double s1, double s2, MsAlu *alu) {
  return maximum(minimum(s0, s1, 0, alu), s2, 0, alu);
}

static double maximumminimum(double s0, double s1, double s2, MsAlu *alu) {
  return minimum(maximum(s0, s1, 0, alu), s2, 0, alu);
}

static double round_down(double s0, double s1, double s2, MsAlu *alu) {
  return floor(s0);
}

static double round_up(double s0, double s1, double s2, MsAlu *alu) {
  return ceil(s0);
}

static double round_to_zero(double s0, double s1, double s2, MsAlu *alu) {
  return trunc(s0);
}

static double round_to_even(double s0, double s1, double s2, MsAlu *alu) {
  return nearest_even(s0);
}

static double round_half_up(double s0, double s1, double s2, MsAlu *alu) {
  return floor(s0 + 0.5);
}

/* It stays below 1. */
static double fract(double s0, double s1, double s2, MsAlu *alu) {
  MsNumberType type = alu->meaning->result;
  double limit = 1 - (type == MS_F16 ? 0x1p-11 : type == MS_F32 ? 0x1p-24 : 0x1p-53);
  return s0 - floor(s0) > limit ? limit : s0 - floor(s0);
}

static double scale(double s0, double s1, double s2, MsAlu *alu) {
  return ldexp(s0, (int)s1);
}

static double frexp_mant(double s0, double s1, double s2, MsAlu *alu) {
  return frexp(s0, &(int){0});
}

static double frexp_exp(double s0, double s1, double s2, MsAlu *alu) {
  return isfinite(s0) && s0 != 0 ? ilogb(s0) + 1 : 0;
}

static double rcp(double s0, double s1, double s2, MsAlu *alu) {
  return 1 / s0;
}

static double rsq(double s0, double s1, double s2, MsAlu *alu) {
  return 1 / sqrt(s0);
}

static double root(double s0, double s1, double s2, MsAlu *alu) {
  return sqrt(s0);
}

static double exp_2(double s0, double s1, double s2, MsAlu *alu) {
  return exp2(s0);
}

static double log_2(double s0, double s1, double s2, MsAlu *alu) {
  return log2(s0);
}

/* Angles are in turns. */
static double sine(double s0, double s1, double s2, MsAlu *alu) {
  return sin(2 * G_PI * remainder(s0, 1));
}

static double cosine(double s0, double s1, double s2, MsAlu *alu) {
  return cos(2 * G_PI * remainder(s0, 1));
}

static double sixteenths(double s0, double s1, double s2, MsAlu *alu) {
  return s0 / 16;
}

static double norm_i16(double s0, double s1, double s2, MsAlu *alu) {
  return nearest_even(CLAMP(s0, -1, 1) * INT16_MAX);
}

static double norm_u16(double s0, double s1, double s2, MsAlu *alu) {
  return nearest_even(CLAMP(s0, 0, 1) * UINT16_MAX);
}

/* Scales S0, which is the denominator S1 or the numerator S2, so that no step of the division
 * meets a denormal. The flag says that only one of the two is scaled. */
static double div_scale(double s0, double s1, double s2, MsAlu *alu) {
  Division limits = division(alu);
  if (s1 == 0 || s2 == 0)
    return NAN;
  if (!isfinite(s1) || !isfinite(s2))
    return s0;
  bool is_huge = ilogb(s2) - ilogb(s1) >= limits.gap;
  bool is_tiny = fabs(s2 / s1) < limits.smallest;
  alu->flag = is_huge || is_tiny;
  if (is_huge)
    return s0 == s1 ? ldexp(s0, limits.scale) : s0;
  if (fabs(1 / s1) < limits.smallest)
    return !is_tiny || s0 == s1 ? ldexp(s0, -limits.scale) : s0;
  if (is_tiny)
    return s0 == s2 ? ldexp(s0, limits.scale) : s0;
  return fabs(s1) < limits.smallest || fabs(s2) < limits.tiny ? ldexp(s0, limits.scale) : s0;
}

/* Undoes that scaling where S3 is set, before it rounds. S2 is the quotient so far. */
static double div_fmas(double s0, double s1, double s2, MsAlu *alu) {
  if (!alu->s3)
    return (alu->meaning->result == MS_F64 ? fma_64 : fma_32)(s0, s1, s2, alu);
  /* A nudge towards what the sum has lost keeps a second rounding from meeting a false tie. */
  double sum = fma(s0, s1, s2), lost = fma(s0, s1, s2 - sum);
  long double nudged = sum;
  if (isfinite(lost) && lost != 0 && alu->meaning->result == MS_F64)
    nudged = nextafterl(sum, copysign(INFINITY, lost));
  else if (isfinite(lost) && lost != 0 && bits_of(sum) % 2 == 0)
    nudged = nextafter(sum, copysign(INFINITY, lost));
  return (double)ldexpl(nudged, (fabs(s2) >= 1 ? 1 : -1) * division(alu).scale);
}

/* S0 is the quotient of S2 by S1, unless one of them is special or it has overflowed. */
static double div_fixup(double s0, double s1, double s2, MsAlu *alu) {
  if (s1 == 0 || s2 == 0 || !isfinite(s1) || !isfinite(s2))
    return s2 / s1;
  return copysign(isnan(s0) ? INFINITY : s0, s2 / s1);
}

const MsMeaning ms_float_meanings[] = {
    /* Arithmetic. */
    {"V_ADD_F16 S_ADD_F16", MS_F16, {MS_F16, MS_F16}, 0, .real = add},
    {"V_ADD_F32 S_ADD_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = add},
    {"V_ADD_F64", MS_F64, {MS_F64, MS_F64}, 0, .real = add},
    {"V_PK_ADD_F16", MS_F16, {MS_F16, MS_F16}, MS_PACKED, .real = add},
    {"V_PK_ADD_F32", MS_F32, {MS_F32, MS_F32}, MS_PACKED, .real = add},
    {"V_SUB_F16 S_SUB_F16", MS_F16, {MS_F16, MS_F16}, 0, .real = sub},
    {"V_SUB_F32 S_SUB_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = sub},
    {"V_SUBREV_F16", MS_F16, {MS_F16, MS_F16}, 0, .real = subrev},
    {"V_SUBREV_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = subrev},
    {"V_MUL_F16 S_MUL_F16", MS_F16, {MS_F16, MS_F16}, 0, .real = mul},
    {"V_MUL_F32 S_MUL_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = mul},
    {"V_MUL_F64", MS_F64, {MS_F64, MS_F64}, 0, .real = mul},
    {"V_PK_MUL_F16", MS_F16, {MS_F16, MS_F16}, MS_PACKED, .real = mul},
    {"V_PK_MUL_F32", MS_F32, {MS_F32, MS_F32}, MS_PACKED, .real = mul},
    {"V_MUL_LEGACY_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = mul_legacy},
    {"V_FMA_F16 V_FMAC_F16 V_FMAAK_F16 V_FMAMK_F16 S_FMAC_F16",
     MS_F16,
     {MS_F16, MS_F16, MS_F16},
     0,
     .real = fma_64},
    {"V_FMA_F32 V_FMAC_F32 V_FMAAK_F32 V_FMAMK_F32",
     MS_F32,
     {MS_F32, MS_F32, MS_F32},
     0,
     .real = fma_32},
    {"S_FMAC_F32 S_FMAAK_F32 S_FMAMK_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = fma_32},
    {"V_FMA_F64 V_FMAC_F64 V_FMAAK_F64 V_FMAMK_F64",
     MS_F64,
     {MS_F64, MS_F64, MS_F64},
     0,
     .real = fma_64},
    {"V_FMA_LEGACY_F32 V_FMAC_LEGACY_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = fma_legacy},
    {"V_PK_FMA_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, MS_PACKED, .real = fma_64},
    {"V_PK_FMA_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, MS_PACKED, .real = fma_32},
    {"V_FMA_MIX_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, MS_MIXED, .real = fma_32},
    {"V_FMA_MIXLO_F16 V_FMA_MIX_F16", MS_F16, {MS_F32, MS_F32, MS_F32}, MS_MIXED, .real = fma_32},
    {"V_FMA_MIXHI_F16", MS_F16 | MS_AT_BYTE_2, {MS_F32, MS_F32, MS_F32}, MS_MIXED, .real = fma_32},
    {"V_MAD_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = mad_16},
    {"V_MAC_F16 V_MADAK_F16 V_MADMK_F16",
     MS_F16,
     {MS_F16, MS_F16, MS_F16},
     MS_KEEPS_HALF,
     .real = mad_16},
    {"V_MAD_F32 V_MAC_F32 V_MADAK_F32 V_MADMK_F32",
     MS_F32,
     {MS_F32, MS_F32, MS_F32},
     MS_FLUSHES,
     .real = mad_32},
    {"V_MAD_LEGACY_F32 V_MAC_LEGACY_F32",
     MS_F32,
     {MS_F32, MS_F32, MS_F32},
     MS_FLUSHES,
     .real = mad_legacy},
    {"V_MAD_MIX_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, MS_MIXED | MS_FLUSHES, .real = mad_32},
    {"V_MAD_MIXLO_F16", MS_F16, {MS_F32, MS_F32, MS_F32}, MS_MIXED | MS_FLUSHES, .real = mad_32},
    {"V_MAD_MIXHI_F16",
     MS_F16 | MS_AT_BYTE_2,
     {MS_F32, MS_F32, MS_F32},
     MS_MIXED | MS_FLUSHES,
     .real = mad_32},
    /* Order. */
    {"V_MIN_F16 S_MIN_F16", MS_F16, {MS_F16, MS_F16}, 0, .real = min},
    {"V_MIN_F32 S_MIN_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = min},
    {"V_MIN_F64 V_MIN_NUM_F64", MS_F64, {MS_F64, MS_F64}, 0, .real = min},
    {"V_PK_MIN_F16", MS_F16, {MS_F16, MS_F16}, MS_PACKED, .real = min},
    {"V_MAX_F16 S_MAX_F16", MS_F16, {MS_F16, MS_F16}, 0, .real = max},
    {"V_MAX_F32 S_MAX_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = max},
    {"V_MAX_F64 V_MAX_NUM_F64", MS_F64, {MS_F64, MS_F64}, 0, .real = max},
    {"V_PK_MAX_F16", MS_F16, {MS_F16, MS_F16}, MS_PACKED, .real = max},
    {"V_MINIMUM_F16 S_MINIMUM_F16", MS_F16, {MS_F16, MS_F16}, 0, .real = minimum},
    {"V_MINIMUM_F32 S_MINIMUM_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = minimum},
    {"V_MINIMUM_F64", MS_F64, {MS_F64, MS_F64}, 0, .real = minimum},
    {"V_PK_MINIMUM_F16", MS_F16, {MS_F16, MS_F16}, MS_PACKED, .real = minimum},
    {"V_MAXIMUM_F16 S_MAXIMUM_F16", MS_F16, {MS_F16, MS_F16}, 0, .real = maximum},
    {"V_MAXIMUM_F32 S_MAXIMUM_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = maximum},
    {"V_MAXIMUM_F64", MS_F64, {MS_F64, MS_F64}, 0, .real = maximum},
    {"V_PK_MAXIMUM_F16", MS_F16, {MS_F16, MS_F16}, MS_PACKED, .real = maximum},
    {"V_MIN3_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = min3},
    {"V_MIN3_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = min3},
    {"V_MAX3_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = max3},
    {"V_MAX3_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = max3},
    {"V_MED3_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = med3},
    {"V_MED3_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = med3},
    {"V_MINMAX_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = minmax},
    {"V_MINMAX_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = minmax},
    {"V_MAXMIN_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = maxmin},
    {"V_MAXMIN_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = maxmin},
    {"V_MINIMUM3_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = minimum3},
    {"V_MINIMUM3_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = minimum3},
    {"V_MAXIMUM3_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = maximum3},
    {"V_MAXIMUM3_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = maximum3},
    {"V_MINIMUMMAXIMUM_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = minimummaximum},
    {"V_MINIMUMMAXIMUM_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = minimummaximum},
    {"V_MAXIMUMMINIMUM_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = maximumminimum},
    {"V_MAXIMUMMINIMUM_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = maximumminimum},
    {"V_PK_MINIMUM3_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, MS_PACKED, .real = minimum3},
    {"V_PK_MAXIMUM3_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, MS_PACKED, .real = maximum3},
    {"V_MIN_LEGACY_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = min_legacy},
    {"V_MAX_LEGACY_F32", MS_F32, {MS_F32, MS_F32}, 0, .real = max_legacy},
    /* Parts of a number. */
    {"V_FLOOR_F16 S_FLOOR_F16", MS_F16, {MS_F16}, 0, .real = round_down},
    {"V_FLOOR_F32 S_FLOOR_F32", MS_F32, {MS_F32}, 0, .real = round_down},
    {"V_FLOOR_F64", MS_F64, {MS_F64}, 0, .real = round_down},
    {"V_CEIL_F16 S_CEIL_F16", MS_F16, {MS_F16}, 0, .real = round_up},
    {"V_CEIL_F32 S_CEIL_F32", MS_F32, {MS_F32}, 0, .real = round_up},
    {"V_CEIL_F64", MS_F64, {MS_F64}, 0, .real = round_up},
    {"V_TRUNC_F16 S_TRUNC_F16", MS_F16, {MS_F16}, 0, .real = round_to_zero},
    {"V_TRUNC_F32 S_TRUNC_F32", MS_F32, {MS_F32}, 0, .real = round_to_zero},
    {"V_TRUNC_F64", MS_F64, {MS_F64}, 0, .real = round_to_zero},
    {"V_RNDNE_F16 S_RNDNE_F16", MS_F16, {MS_F16}, 0, .real = round_to_even},
    {"V_RNDNE_F32 S_RNDNE_F32", MS_F32, {MS_F32}, 0, .real = round_to_even},
    {"V_RNDNE_F64", MS_F64, {MS_F64}, 0, .real = round_to_even},
    {"V_FRACT_F16", MS_F16, {MS_F16}, 0, .real = fract},
    {"V_FRACT_F32", MS_F32, {MS_F32}, 0, .real = fract},
    {"V_FRACT_F64", MS_F64, {MS_F64}, 0, .real = fract},
    {"V_FREXP_MANT_F16", MS_F16, {MS_F16}, 0, .real = frexp_mant},
    {"V_FREXP_MANT_F32", MS_F32, {MS_F32}, 0, .real = frexp_mant},
    {"V_FREXP_MANT_F64", MS_F64, {MS_F64}, 0, .real = frexp_mant},
    {"V_FREXP_EXP_I16_F16", MS_I16, {MS_F16}, 0, .real = frexp_exp},
    {"V_FREXP_EXP_I32_F32", MS_I32, {MS_F32}, 0, .real = frexp_exp},
    {"V_FREXP_EXP_I32_F64", MS_I32, {MS_F64}, 0, .real = frexp_exp},
    {"V_LDEXP_F16", MS_F16, {MS_F16, MS_I16}, 0, .real = scale},
    {"V_LDEXP_F32", MS_F32, {MS_F32, MS_I32}, 0, .real = scale},
    {"V_LDEXP_F64", MS_F64, {MS_F64, MS_I32}, 0, .real = scale},
    /* Approximations. */
    {"V_RCP_F16 V_S_RCP_F16", MS_F16, {MS_F16}, MS_NEAREST, .real = rcp},
    {"V_RCP_F32 V_S_RCP_F32 V_RCP_IFLAG_F32",
     MS_F32,
     {MS_F32},
     MS_NEAREST | MS_FLUSHES,
     .real = rcp},
    {"V_RCP_F64", MS_F64, {MS_F64}, MS_NEAREST, .real = rcp},
    {"V_RSQ_F16 V_S_RSQ_F16", MS_F16, {MS_F16}, MS_NEAREST, .real = rsq},
    {"V_RSQ_F32 V_S_RSQ_F32", MS_F32, {MS_F32}, MS_NEAREST | MS_FLUSHES, .real = rsq},
    {"V_RSQ_F64", MS_F64, {MS_F64}, MS_NEAREST, .real = rsq},
    {"V_SQRT_F16 V_S_SQRT_F16", MS_F16, {MS_F16}, MS_NEAREST, .real = root},
    {"V_SQRT_F32 V_S_SQRT_F32", MS_F32, {MS_F32}, MS_NEAREST | MS_FLUSHES, .real = root},
    {"V_SQRT_F64", MS_F64, {MS_F64}, MS_NEAREST, .real = root},
    {"V_EXP_F16 V_S_EXP_F16", MS_F16, {MS_F16}, MS_NEAREST, .real = exp_2},
    {"V_EXP_F32 V_S_EXP_F32", MS_F32, {MS_F32}, MS_NEAREST | MS_FLUSHES, .real = exp_2},
    {"V_LOG_F16 V_S_LOG_F16", MS_F16, {MS_F16}, MS_NEAREST, .real = log_2},
    {"V_LOG_F32 V_S_LOG_F32", MS_F32, {MS_F32}, MS_NEAREST | MS_FLUSHES, .real = log_2},
    {"V_SIN_F16", MS_F16, {MS_F16}, MS_NEAREST, .real = sine},
    {"V_SIN_F32", MS_F32, {MS_F32}, MS_NEAREST, .real = sine},
    {"V_COS_F16", MS_F16, {MS_F16}, MS_NEAREST, .real = cosine},
    {"V_COS_F32", MS_F32, {MS_F32}, MS_NEAREST, .real = cosine},
    /* Division. */
    {"V_DIV_SCALE_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, MS_OWN_FLAG, .real = div_scale},
    {"V_DIV_SCALE_F64", MS_F64, {MS_F64, MS_F64, MS_F64}, MS_OWN_FLAG, .real = div_scale},
    {"V_DIV_FMAS_F32", MS_F32, {MS_F32, MS_F32, MS_F32, MS_CONDITION}, 0, .real = div_fmas},
    {"V_DIV_FMAS_F64", MS_F64, {MS_F64, MS_F64, MS_F64, MS_CONDITION}, 0, .real = div_fmas},
    {"V_DIV_FIXUP_F16", MS_F16, {MS_F16, MS_F16, MS_F16}, 0, .real = div_fixup},
    {"V_DIV_FIXUP_F32", MS_F32, {MS_F32, MS_F32, MS_F32}, 0, .real = div_fixup},
    {"V_DIV_FIXUP_F64", MS_F64, {MS_F64, MS_F64, MS_F64}, 0, .real = div_fixup},
    /* Conversions. */
    {"V_CVT_F16_F32 S_CVT_F16_F32 FPTRUNC_ROUND_F16_F32_PSEUDO", MS_F16, {MS_F32}, 0, .real = same},
    {"V_CVT_F32_F64 FPTRUNC_ROUND_F32_F64_PSEUDO", MS_F32, {MS_F64}, 0, .real = same},
    {"V_CVT_F32_F16 S_CVT_F32_F16", MS_F32, {MS_F16}, 0, .real = same},
    {"S_CVT_HI_F32_F16", MS_F32, {MS_F16 | MS_AT_BYTE_2}, 0, .real = same},
    {"V_CVT_F32_BF16", MS_F32, {MS_BF16}, 0, .real = same},
    {"V_CVT_F64_F32", MS_F64, {MS_F32}, 0, .real = same},
    {"V_CVT_F16_I16", MS_F16, {MS_I16}, 0, .real = same},
    {"V_CVT_I16_F16", MS_I16, {MS_F16}, 0, .real = same},
    {"V_CVT_F16_U16", MS_F16, {MS_U16}, 0, .real = same},
    {"V_CVT_U16_F16", MS_U16, {MS_F16}, 0, .real = same},
    {"V_CVT_F32_I32 S_CVT_F32_I32", MS_F32, {MS_I32}, 0, .real = same},
    {"V_CVT_I32_F32 S_CVT_I32_F32", MS_I32, {MS_F32}, 0, .real = same},
    {"V_CVT_F32_U32 S_CVT_F32_U32", MS_F32, {MS_U32}, 0, .real = same},
    {"V_CVT_U32_F32 S_CVT_U32_F32", MS_U32, {MS_F32}, 0, .real = same},
    {"V_CVT_F64_I32", MS_F64, {MS_I32}, 0, .real = same},
    {"V_CVT_I32_F64", MS_I32, {MS_F64}, 0, .real = same},
    {"V_CVT_F64_U32", MS_F64, {MS_U32}, 0, .real = same},
    {"V_CVT_U32_F64", MS_U32, {MS_F64}, 0, .real = same},
    {"V_CVT_F32_UBYTE0", MS_F32, {MS_U8}, 0, .real = same},
    {"V_CVT_F32_UBYTE1", MS_F32, {MS_U8 | MS_AT_BYTE_1}, 0, .real = same},
    {"V_CVT_F32_UBYTE2", MS_F32, {MS_U8 | MS_AT_BYTE_2}, 0, .real = same},
    {"V_CVT_F32_UBYTE3", MS_F32, {MS_U8 | MS_AT_BYTE_3}, 0, .real = same},
    {"V_CVT_FLR_I32_F32", MS_I32, {MS_F32}, 0, .real = round_down},
    {"V_CVT_RPI_I32_F32", MS_I32, {MS_F32}, 0, .real = round_half_up},
    {"V_CVT_OFF_F32_I4", MS_F32, {MS_I4}, 0, .real = sixteenths},
    {"V_CVT_PKRTZ_F16_F32 S_CVT_PK_RTZ_F16_F32",
     MS_F16,
     {MS_F32, MS_F32},
     MS_PAIRED | MS_TOWARD_ZERO,
     .real = same},
    {"V_CVT_PK_F16_F32", MS_F16, {MS_F32, MS_F32}, MS_PAIRED, .real = same},
    {"V_CVT_PK_BF16_F32", MS_BF16, {MS_F32, MS_F32}, MS_PAIRED | MS_NEAREST, .real = same},
    {"V_CVT_PKNORM_I16_F32", MS_I16, {MS_F32, MS_F32}, MS_PAIRED, .real = norm_i16},
    {"V_CVT_PKNORM_U16_F32", MS_U16, {MS_F32, MS_F32}, MS_PAIRED, .real = norm_u16},
    {NULL},
};
