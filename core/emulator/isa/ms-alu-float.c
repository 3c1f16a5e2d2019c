/* Applies a real meaning as MODE says: denormals, rounding, `omod` and `clamp`.
 *
 * Of a NaN that comes out, only its being a quiet NaN is defined. Hardware's choice of sign and
 * payload depends on the order of the sources, which LLVM is free to change. */
#include "emulator/isa/ms-alu.h"
#include "target/ms-float.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

/* A type, as MODE has it just now. */
typedef struct {
  MsNumberType type;
  MsFloatFormat format;
  uint64_t sign, exponent, quiet_nan; /* Masks. */
  bool flushes;
} Format;

enum {
  KEEPS_INPUTS = 1,
  KEEPS_OUTPUTS = 2
};

static Format format_for(MsNumberType type, const MsMeaning *meaning, uint32_t mode, int keeps) {
  static const Format formats[] = {
      {MS_F16, MS_FLOAT_16, 0x8000, 0x7c00, 0x7e00},
      {MS_BF16, MS_FLOAT_BRAIN, 0x8000, 0x7f80, 0x7fc0},
      {MS_F32, MS_FLOAT_32, 0x80000000, 0x7f800000, 0x7fc00000},
      {MS_F64, MS_FLOAT_64, 0x8000000000000000, 0x7ff0000000000000, 0x7ff8000000000000},
  };
  if (!(type & MS_TYPE_FLOAT))
    return (Format){type};
  Format format = formats[type == MS_F32 ? 2 : type == MS_F64 ? 3 : type == MS_BF16];
  if (type == MS_F32)
    format.flushes = meaning->traits & MS_FLUSHES || !(mode >> 4 & keeps);
  else
    format.flushes = type != MS_BF16 && !(mode >> 6 & keeps);
  return format;
}

static inline uint64_t flushed(const Format *format, uint64_t bits) {
  return format->flushes && !(bits & format->exponent) ? bits & format->sign : bits;
}

static inline double decode(const Format *format, uint64_t bits) {
  if (!format->exponent)
    return format->type & MS_TYPE_SIGNED ? (double)ms_sign_extend(bits, ms_type_bits(format->type))
                                         : (double)(uint32_t)bits;
  if ((bits & ~format->sign) > format->exponent)
    return (bits & format->quiet_nan) == format->quiet_nan ? NAN : __builtin_nans("");
  if (format->type != MS_F32)
    return ms_float_decode(format->format, flushed(format, bits));
  float value;
  memcpy(&value, &(uint32_t){flushed(format, bits)}, sizeof value);
  return value;
}

static uint64_t encode_integer(MsNumberType type, double value) {
  bool is_signed = type & MS_TYPE_SIGNED;
  double most = (double)ms_low_bits(ms_type_bits(type) - is_signed);
  int64_t whole = isnan(value) ? 0 : (int64_t)CLAMP(value, is_signed ? -most - 1 : 0, most);
  return whole & ms_low_bits(ms_type_bits(type));
}

/* From either of the two neighbours of `value`, gives the one that `rounding` asks for. */
static uint64_t round_directed(const Format *format, double value, uint64_t bits,
                               MsAluRounding rounding) {
  double size = fabs(ms_float_decode(format->format, bits));
  bool away = rounding == (signbit(value) ? MS_ROUND_DOWN : MS_ROUND_UP);
  return away ? bits + (size < fabs(value)) : bits - (size > fabs(value));
}

static inline uint64_t encode(const Format *format, double value, MsAluRounding rounding) {
  if (!format->exponent)
    return encode_integer(format->type, value);
  if (isnan(value))
    return format->quiet_nan;
  uint32_t single;
  memcpy(&single, &(float){(float)value}, sizeof single);
  uint64_t bits = format->type == MS_F32 ? single : ms_float_encode(format->format, value);
  return flushed(format, rounding ? round_directed(format, value, bits, rounding) : bits);
}

/* Hardware ignores `omod` in IEEE mode, and where it keeps denormal results. */
static uint64_t modify_output(const MsOperation *operation, const Format *format, MsAluMode mode,
                              uint64_t bits, MsAluRounding rounding) {
  static const double scales[] = {1, 2, 4, 0.5};
  double value = decode(format, bits) * scales[mode.ieee || !format->flushes ? 0 : operation->omod];
  if (operation->clamp && (mode.clamps_nan || !isnan(value)))
    value = value > 0 ? MIN(value, 1) : 0;
  return encode(format, value, rounding);
}

static MsAluRounding rounding_for(const MsOperation *operation, uint32_t mode) {
  const MsMeaning *meaning = operation->meaning;
  if (operation->rounding != MS_ROUND_BY_MODE)
    return operation->rounding;
  if (meaning->traits & (MS_NEAREST | MS_TOWARD_ZERO))
    return meaning->traits & MS_NEAREST ? MS_ROUND_NEAREST : MS_ROUND_TO_ZERO;
  bool is_single = meaning->result == MS_F32 && meaning->sources[0] != MS_F64;
  return mode >> (is_single ? 0 : 2) & 3;
}

static inline bool is_open(const Format *format, MsValue value) {
  return value.undefined && (!format->exponent || (value.bits & ~value.undefined &
                                                   format->quiet_nan) != format->quiet_nan);
}

MsValue ms_alu_evaluate_real(const MsOperation *operation, MsAluMode mode, uint64_t lanes,
                             const MsValue *const *sources, MsValue *results) {
  static const int host_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  const MsMeaning *meaning = operation->meaning;
  Format in[MS_MAX_SOURCES];
  for (uint32_t i = 0; i < MS_MAX_SOURCES; i++)
    in[i] = format_for(operation->types[i], meaning, mode.mode, KEEPS_INPUTS);
  Format out = format_for(meaning->result, meaning, mode.mode, KEEPS_OUTPUTS);
  MsAluRounding rounding = rounding_for(operation, mode.mode);
  bool modifies = out.exponent && (operation->omod || operation->clamp);
  uint64_t mask = ms_low_bits(ms_type_bits(meaning->result));
  MsAlu alu = {meaning, .ieee = mode.ieee};
  MsValue flags = {0};

  if (rounding)
    fesetround(host_modes[rounding]);
  for (MS_EACH_LANE(lane, lanes)) {
    MsValue a = sources[0][lane], b = sources[1][lane], c = sources[2][lane], d = sources[3][lane];
    alu.s3 = d.bits;
    alu.flag = false;
    double value =
        meaning->real(decode(&in[0], a.bits), decode(&in[1], b.bits), decode(&in[2], c.bits), &alu);
    uint64_t bits = encode(&out, value, rounding);
    if (modifies)
      bits = modify_output(operation, &out, mode, bits, rounding);
    results[lane] = (MsValue){bits, out.exponent && bits == out.quiet_nan ? mask & ~bits : 0};
    flags.bits |= (uint64_t)alu.flag << lane;
    if (is_open(&in[0], a) || is_open(&in[1], b) || is_open(&in[2], c) || d.undefined) {
      results[lane].undefined = mask;
      flags.undefined |= (uint64_t)1 << lane;
    }
  }
  if (rounding)
    fesetround(FE_TONEAREST);
  return flags;
}
