/* Integer arithmetic. Results are exact here; they wrap or saturate afterwards. */
#include "emulator/isa/ms-meaning.h"

#include <glib.h>

/* The element of `width` bits that starts at bit `at`, with the signedness of the result. */
static MsWide element(MsWide vector, uint32_t at, uint32_t width, const MsAlu *alu) {
  uint64_t bits = vector >> at & ms_low_bits(width);
  return alu->meaning->result & MS_TYPE_SIGNED ? ms_sign_extend(bits, width) : (int64_t)bits;
}

static MsWide dot(MsWide a, MsWide b, uint32_t width, const MsAlu *alu) {
  MsWide sum = 0;
  for (uint32_t at = 0; at < 32; at += width)
    sum += element(a, at, width, alu) * element(b, at, width, alu);
  return sum;
}

static MsWide sad(MsWide a, MsWide b, uint32_t width, const MsAlu *alu) {
  MsWide sum = 0;
  for (uint32_t at = 0; at < 32; at += width)
    sum += ABS(element(a, at, width, alu) - element(b, at, width, alu));
  return sum;
}

static MsWide add(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 + s1 + s2;
}

static MsWide sub(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 - s1 - s2;
}

static MsWide subrev(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s1 - s0 - s2;
}

static MsWide mad(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 * s1 + s2;
}

/* The flag is bit 64 of the sum. */
static MsWide mad_64(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  alu->flag = (s0 * s1 + s2) >> 64 & 1;
  return s0 * s1 + s2;
}

static MsWide mul_64(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  uint64_t product = (uint64_t)s0 * (uint64_t)s1;
  return product;
}

static MsWide mul_hi(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return s0 * s1 >> 32;
}

static MsWide lshl_add(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 << s1) + s2;
}

static MsWide lshl_add_64(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (MsWide)((uint64_t)s0 << s1) + s2;
}

static MsWide lshl1_add(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 << 1) + s1;
}

static MsWide lshl2_add(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 << 2) + s1;
}

static MsWide lshl3_add(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 << 3) + s1;
}

static MsWide lshl4_add(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 << 4) + s1;
}

static MsWide add_lshl(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 + s1) << s2;
}

static MsWide xad(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (s0 ^ s1) + s2;
}

/* The difference wraps first. */
static MsWide absdiff(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return ABS((MsWide)(int32_t)(s0 - s1));
}

static MsWide min(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  alu->flag = s0 < s1;
  return MIN(s0, s1);
}

static MsWide max(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  alu->flag = s0 > s1;
  return MAX(s0, s1);
}

static MsWide min3(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return MIN(MIN(s0, s1), s2);
}

static MsWide max3(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return MAX(MAX(s0, s1), s2);
}

static MsWide med3(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return CLAMP(s2, MIN(s0, s1), MAX(s0, s1));
}

static MsWide minmax(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return MAX(MIN(s0, s1), s2);
}

static MsWide maxmin(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return MIN(MAX(s0, s1), s2);
}

static MsWide dot2(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return dot(s0, s1, 16, alu) + s2;
}

static MsWide dot4(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return dot(s0, s1, 8, alu) + s2;
}

static MsWide dot8(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return dot(s0, s1, 4, alu) + s2;
}

static MsWide sad_u8(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return sad(s0, s1, 8, alu) + s2;
}

static MsWide sad_hi_u8(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (sad(s0, s1, 8, alu) << 16) + s2;
}

static MsWide sad_u16(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return sad(s0, s1, 16, alu) + s2;
}

static MsWide sad_u32(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return sad(s0, s1, 32, alu) + s2;
}

static MsWide msad_u8(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  for (uint32_t at = 0; at < 32; at += 8)
    if (element(s1, at, 8, alu) != 0)
      s2 += ABS(element(s0, at, 8, alu) - element(s1, at, 8, alu));
  return s2;
}

static MsWide lerp_u8(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  MsWide d = 0;
  for (uint32_t at = 0; at < 32; at += 8)
    d |= (element(s0, at, 8, alu) + element(s1, at, 8, alu) + (s2 >> at & 1)) >> 1 << at;
  return d;
}

static MsWide sat_pk_u8_i16(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return CLAMP((int16_t)(s0 >> 16), 0, 255) << 8 | CLAMP((int16_t)s0, 0, 255);
}

const MsMeaning ms_integer_meanings[] = {
    /* Sums. */
    {"V_ADD_U16 V_ADD_NC_U16", MS_U16, {MS_U16, MS_U16}, MS_CARRIES, add},
    {"V_ADD_I16", MS_I16, {MS_I16, MS_I16}, MS_CARRIES, add},
    {"V_ADD_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES, add},
    {"V_ADD_I32", MS_I32, {MS_I32, MS_I32}, MS_CARRIES, add},
    {"S_ADD_U64 S_ADD_U64_PSEUDO V_ADD_U64 V_ADD_U64_PSEUDO",
     MS_U64,
     {MS_U64, MS_U64},
     MS_CARRIES,
     add},
    {"S_ADD_U32 S_UADDO_PSEUDO V_ADD_CO_U32",
     MS_U32,
     {MS_U32, MS_U32},
     MS_CARRIES | MS_OVERFLOW,
     add},
    {"S_ADD_I32", MS_I32, {MS_I32, MS_I32}, MS_CARRIES | MS_OVERFLOW, add},
    {"S_ADDK_I32", MS_I32, {MS_I32, MS_I16}, MS_CARRIES | MS_OVERFLOW, add},
    {"S_ADDC_U32 S_ADD_CO_PSEUDO V_ADDC_U32",
     MS_U32,
     {MS_U32, MS_U32, MS_CONDITION},
     MS_CARRIES | MS_OVERFLOW,
     add},
    {"V_ADD3_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, MS_CARRIES, add},
    {"V_PK_ADD_U16", MS_U16, {MS_U16, MS_U16}, MS_CARRIES | MS_PACKED, add},
    {"V_PK_ADD_I16", MS_I16, {MS_I16, MS_I16}, MS_CARRIES | MS_PACKED, add},
    {"V_LSHL_ADD_U32", MS_U32, {MS_U32, MS_N5, MS_U32}, MS_CARRIES, lshl_add},
    {"V_LSHL_ADD_U64", MS_U64, {MS_U64, MS_N5, MS_U64}, MS_CARRIES, lshl_add_64},
    {"S_LSHL1_ADD_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES | MS_OVERFLOW, lshl1_add},
    {"S_LSHL2_ADD_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES | MS_OVERFLOW, lshl2_add},
    {"S_LSHL3_ADD_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES | MS_OVERFLOW, lshl3_add},
    {"S_LSHL4_ADD_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES | MS_OVERFLOW, lshl4_add},
    {"V_ADD_LSHL_U32", MS_U32, {MS_U32, MS_U32, MS_N5}, MS_CARRIES, add_lshl},
    {"V_XAD_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, MS_CARRIES, xad},
    /* Differences. */
    {"V_SUB_U16 V_SUB_NC_U16", MS_U16, {MS_U16, MS_U16}, MS_CARRIES, sub},
    {"V_SUB_I16", MS_I16, {MS_I16, MS_I16}, MS_CARRIES, sub},
    {"V_SUB_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES, sub},
    {"V_SUB_I32", MS_I32, {MS_I32, MS_I32}, MS_CARRIES, sub},
    {"S_SUB_U64 S_SUB_U64_PSEUDO V_SUB_U64 V_SUB_U64_PSEUDO",
     MS_U64,
     {MS_U64, MS_U64},
     MS_CARRIES,
     sub},
    {"S_SUB_U32 S_USUBO_PSEUDO V_SUB_CO_U32",
     MS_U32,
     {MS_U32, MS_U32},
     MS_CARRIES | MS_OVERFLOW,
     sub},
    {"S_SUB_I32", MS_I32, {MS_I32, MS_I32}, MS_CARRIES | MS_OVERFLOW, sub},
    {"S_SUBB_U32 S_SUB_CO_PSEUDO V_SUBB_U32",
     MS_U32,
     {MS_U32, MS_U32, MS_CONDITION},
     MS_CARRIES | MS_OVERFLOW,
     sub},
    {"V_PK_SUB_U16", MS_U16, {MS_U16, MS_U16}, MS_CARRIES | MS_PACKED, sub},
    {"V_PK_SUB_I16", MS_I16, {MS_I16, MS_I16}, MS_CARRIES | MS_PACKED, sub},
    {"V_SUBREV_U16", MS_U16, {MS_U16, MS_U16}, MS_CARRIES, subrev},
    {"V_SUBREV_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES, subrev},
    {"V_SUBREV_CO_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES | MS_OVERFLOW, subrev},
    {"V_SUBBREV_U32", MS_U32, {MS_U32, MS_U32, MS_CONDITION}, MS_CARRIES | MS_OVERFLOW, subrev},
    {"S_ABS_I32", MS_I32, {MS_I32}, MS_SCC_NONZERO, absdiff},
    {"S_ABSDIFF_I32", MS_I32, {MS_I32, MS_I32}, MS_SCC_NONZERO, absdiff},
    /* Products. */
    {"V_MUL_LO_U16", MS_U16, {MS_U16, MS_U16}, MS_CARRIES, mad},
    {"V_MUL_LO_U32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES, mad},
    {"S_MUL_I32 V_MUL_LO_I32", MS_I32, {MS_I32, MS_I32}, MS_CARRIES, mad},
    {"S_MULK_I32", MS_I32, {MS_I32, MS_I16}, MS_CARRIES, mad},
    {"V_MUL_U32_U24", MS_U32, {MS_U24, MS_U24}, MS_CARRIES, mad},
    {"V_MUL_I32_I24", MS_I32, {MS_I24, MS_I24}, MS_CARRIES, mad},
    {"S_MUL_U64 V_MUL_U64", MS_U64, {MS_U64, MS_U64}, MS_CARRIES, mul_64},
    {"S_MUL_U64_U32_PSEUDO", MS_U64, {MS_U32, MS_U32}, MS_CARRIES, mad},
    {"S_MUL_I64_I32_PSEUDO", MS_I64, {MS_I32, MS_I32}, MS_CARRIES, mad},
    {"V_PK_MUL_LO_U16", MS_U16, {MS_U16, MS_U16}, MS_CARRIES | MS_PACKED, mad},
    {"S_MUL_HI_U32 V_MUL_HI_U32", MS_U32, {MS_U32, MS_U32}, 0, mul_hi},
    {"S_MUL_HI_I32 V_MUL_HI_I32", MS_I32, {MS_I32, MS_I32}, 0, mul_hi},
    {"V_MUL_HI_U32_U24", MS_U32, {MS_U24, MS_U24}, 0, mul_hi},
    {"V_MUL_HI_I32_I24", MS_I32, {MS_I24, MS_I24}, 0, mul_hi},
    {"V_MAD_U16", MS_U16, {MS_U16, MS_U16, MS_U16}, MS_CARRIES, mad},
    {"V_MAD_I16", MS_I16, {MS_I16, MS_I16, MS_I16}, MS_CARRIES, mad},
    {"V_MAD_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, MS_CARRIES, mad},
    {"V_MAD_U32_U16", MS_U32, {MS_U16, MS_U16, MS_U32}, MS_CARRIES, mad},
    {"V_MAD_I32_I16", MS_I32, {MS_I16, MS_I16, MS_I32}, MS_CARRIES, mad},
    {"V_MAD_U32_U24", MS_U32, {MS_U24, MS_U24, MS_U32}, MS_CARRIES, mad},
    {"V_MAD_I32_I24", MS_I32, {MS_I24, MS_I24, MS_I32}, MS_CARRIES, mad},
    {"V_MAD_U64_U32", MS_U64, {MS_U32, MS_U32, MS_U64}, MS_CARRIES | MS_OWN_FLAG, mad_64},
    {"V_MAD_I64_I32", MS_I64, {MS_I32, MS_I32, MS_I64}, MS_CARRIES | MS_OWN_FLAG, mad_64},
    {"V_MAD_NC_U64_U32", MS_U64, {MS_U32, MS_U32, MS_U64}, MS_CARRIES, mad},
    {"V_MAD_NC_I64_I32", MS_I64, {MS_I32, MS_I32, MS_I64}, MS_CARRIES, mad},
    {"V_PK_MAD_U16", MS_U16, {MS_U16, MS_U16, MS_U16}, MS_CARRIES | MS_PACKED, mad},
    {"V_PK_MAD_I16", MS_I16, {MS_I16, MS_I16, MS_I16}, MS_CARRIES | MS_PACKED, mad},
    /* Order. */
    {"V_MIN_I16", MS_I16, {MS_I16, MS_I16}, 0, min},
    {"V_MIN_U16", MS_U16, {MS_U16, MS_U16}, 0, min},
    {"V_MIN_I32", MS_I32, {MS_I32, MS_I32}, 0, min},
    {"V_MIN_U32", MS_U32, {MS_U32, MS_U32}, 0, min},
    {"V_MIN_I64", MS_I64, {MS_I64, MS_I64}, 0, min},
    {"V_MIN_U64", MS_U64, {MS_U64, MS_U64}, 0, min},
    {"S_MIN_I32", MS_I32, {MS_I32, MS_I32}, MS_OWN_FLAG, min},
    {"S_MIN_U32", MS_U32, {MS_U32, MS_U32}, MS_OWN_FLAG, min},
    {"V_PK_MIN_I16", MS_I16, {MS_I16, MS_I16}, MS_PACKED, min},
    {"V_PK_MIN_U16", MS_U16, {MS_U16, MS_U16}, MS_PACKED, min},
    {"V_MAX_I16", MS_I16, {MS_I16, MS_I16}, 0, max},
    {"V_MAX_U16", MS_U16, {MS_U16, MS_U16}, 0, max},
    {"V_MAX_I32", MS_I32, {MS_I32, MS_I32}, 0, max},
    {"V_MAX_U32", MS_U32, {MS_U32, MS_U32}, 0, max},
    {"V_MAX_I64", MS_I64, {MS_I64, MS_I64}, 0, max},
    {"V_MAX_U64", MS_U64, {MS_U64, MS_U64}, 0, max},
    {"S_MAX_I32", MS_I32, {MS_I32, MS_I32}, MS_OWN_FLAG, max},
    {"S_MAX_U32", MS_U32, {MS_U32, MS_U32}, MS_OWN_FLAG, max},
    {"V_PK_MAX_I16", MS_I16, {MS_I16, MS_I16}, MS_PACKED, max},
    {"V_PK_MAX_U16", MS_U16, {MS_U16, MS_U16}, MS_PACKED, max},
    {"V_MIN3_I16", MS_I16, {MS_I16, MS_I16, MS_I16}, 0, min3},
    {"V_MIN3_U16", MS_U16, {MS_U16, MS_U16, MS_U16}, 0, min3},
    {"V_MIN3_I32", MS_I32, {MS_I32, MS_I32, MS_I32}, 0, min3},
    {"V_MIN3_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, min3},
    {"V_MAX3_I16", MS_I16, {MS_I16, MS_I16, MS_I16}, 0, max3},
    {"V_MAX3_U16", MS_U16, {MS_U16, MS_U16, MS_U16}, 0, max3},
    {"V_MAX3_I32", MS_I32, {MS_I32, MS_I32, MS_I32}, 0, max3},
    {"V_MAX3_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, max3},
    {"V_MED3_I16", MS_I16, {MS_I16, MS_I16, MS_I16}, 0, med3},
    {"V_MED3_U16", MS_U16, {MS_U16, MS_U16, MS_U16}, 0, med3},
    {"V_MED3_I32", MS_I32, {MS_I32, MS_I32, MS_I32}, 0, med3},
    {"V_MED3_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, med3},
    {"V_MINMAX_I32", MS_I32, {MS_I32, MS_I32, MS_I32}, 0, minmax},
    {"V_MINMAX_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, minmax},
    {"V_MAXMIN_I32", MS_I32, {MS_I32, MS_I32, MS_I32}, 0, maxmin},
    {"V_MAXMIN_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, maxmin},
    /* Short vectors in one register. */
    {"V_DOT2_U32_U16", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, dot2},
    {"V_DOT2_I32_I16 V_DOT2C_I32_I16", MS_I32, {MS_U32, MS_U32, MS_I32}, 0, dot2},
    {"V_DOT4_U32_U8", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, dot4},
    {"V_DOT4_I32_I8 V_DOT4C_I32_I8", MS_I32, {MS_U32, MS_U32, MS_I32}, 0, dot4},
    {"V_DOT8_U32_U4", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, dot8},
    {"V_DOT8_I32_I4 V_DOT8C_I32_I4", MS_I32, {MS_U32, MS_U32, MS_I32}, 0, dot8},
    {"V_SAD_U8", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, sad_u8},
    {"V_SAD_HI_U8", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, sad_hi_u8},
    {"V_SAD_U16", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, sad_u16},
    {"V_SAD_U32", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, sad_u32},
    {"V_MSAD_U8", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, msad_u8},
    {"V_LERP_U8", MS_U32, {MS_U32, MS_U32, MS_U32}, 0, lerp_u8},
    {"V_SAT_PK_U8_I16", MS_U16, {MS_U32}, 0, sat_pk_u8_i16},
    /* Over the wave. */
    {"WAVE_REDUCE_ADD_PSEUDO_I32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES | MS_REDUCES, add},
    {"WAVE_REDUCE_ADD_PSEUDO_U64", MS_U64, {MS_U64, MS_U64}, MS_CARRIES | MS_REDUCES, add},
    {"WAVE_REDUCE_SUB_PSEUDO_I32", MS_U32, {MS_U32, MS_U32}, MS_CARRIES | MS_REDUCES, sub},
    {"WAVE_REDUCE_SUB_PSEUDO_U64", MS_U64, {MS_U64, MS_U64}, MS_CARRIES | MS_REDUCES, sub},
    {"WAVE_REDUCE_MIN_PSEUDO_I32", MS_I32, {MS_I32, MS_I32}, MS_REDUCES, min},
    {"WAVE_REDUCE_MIN_PSEUDO_I64", MS_I64, {MS_I64, MS_I64}, MS_REDUCES, min},
    {"WAVE_REDUCE_UMIN_PSEUDO_U32", MS_U32, {MS_U32, MS_U32}, MS_REDUCES, min},
    {"WAVE_REDUCE_UMIN_PSEUDO_U64", MS_U64, {MS_U64, MS_U64}, MS_REDUCES, min},
    {"WAVE_REDUCE_MAX_PSEUDO_I32", MS_I32, {MS_I32, MS_I32}, MS_REDUCES, max},
    {"WAVE_REDUCE_MAX_PSEUDO_I64", MS_I64, {MS_I64, MS_I64}, MS_REDUCES, max},
    {"WAVE_REDUCE_UMAX_PSEUDO_U32", MS_U32, {MS_U32, MS_U32}, MS_REDUCES, max},
    {"WAVE_REDUCE_UMAX_PSEUDO_U64", MS_U64, {MS_U64, MS_U64}, MS_REDUCES, max},
    {NULL},
};
