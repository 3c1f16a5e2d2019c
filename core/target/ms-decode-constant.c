/* Shows a source operand's constant as the number that the instruction sees. */
#include "target/ms-decode-private.h"
#include "target/ms-float.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
  MAX_PLAIN_INTEGER = 4096, /* Up to here, decimal reads better than hexadecimal. */
  MAX_DIGITS = 17,
  /* An integer operand is taken for a float only if it is this short as one. */
  MAX_GUESSED_DIGITS = 4,
};

/* Appends the shortest decimal that gives `bits` back, if it has no more than `max_digits`. */
static bool append_float(MsFloatFormat format, uint64_t bits, int max_digits, GString *out) {
  double value = ms_float_decode(format, bits);
  for (int digits = 1; digits <= max_digits; digits++) {
    char pattern[16], text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(pattern, sizeof pattern, "%%.%dg", digits);
    g_ascii_formatd(text, sizeof text, pattern, value);
    double parsed = g_ascii_strtod(text, NULL);
    if (isfinite(value) && ms_float_encode(format, parsed) != bits)
      continue;
    if (fabs(parsed) >= 1 && fabs(parsed) < 1e9 && strchr(text, 'e'))
      g_ascii_formatd(text, sizeof text, "%.0f", parsed);
    g_string_append_printf(out, "%s%s", text, strpbrk(text, ".en") ? "" : ".0");
    return true;
  }
  return false;
}

/* Moves have no type, and most floats reach their use through one. */
static bool append_untyped(MsFloatFormat format, uint64_t bits, GString *out) {
  double size = fabs(ms_float_decode(format, bits));
  if (size < 1e-4 || size > 1e6 || isnan(size) ||
      !append_float(format, bits, MAX_GUESSED_DIGITS, out))
    g_string_append_printf(out, "0x%" PRIx64, bits);
  return true;
}

static bool append_pair(MsFloatFormat format, uint32_t bits, GString *out) {
  g_string_append_c(out, '<');
  append_float(format, bits & 0xffff, MAX_DIGITS, out);
  g_string_append(out, ", ");
  append_float(format, bits >> 16, MAX_DIGITS, out);
  g_string_append_c(out, '>');
  return true;
}

bool ms_decode_constant(MsValueType type, int64_t value, GString *out) {
  if (value >= -MAX_PLAIN_INTEGER && value <= MAX_PLAIN_INTEGER)
    return false;
  switch (type) {
  case MS_VALUE_F16:
    return append_float(MS_FLOAT_16, (uint16_t)value, MAX_DIGITS, out);
  case MS_VALUE_BF16:
    return append_float(MS_FLOAT_BRAIN, (uint16_t)value, MAX_DIGITS, out);
  case MS_VALUE_F32:
  case MS_VALUE_V2F32:
    return append_float(MS_FLOAT_32, (uint32_t)value, MAX_DIGITS, out);
  case MS_VALUE_F64:
    return append_float(MS_FLOAT_64, value, MAX_DIGITS, out);
  case MS_VALUE_V2F16:
    return append_pair(MS_FLOAT_16, value, out);
  case MS_VALUE_V2BF16:
    return append_pair(MS_FLOAT_BRAIN, value, out);
  case MS_VALUE_I64:
    return append_untyped(MS_FLOAT_64, value, out);
  case MS_VALUE_I16:
    g_string_append_printf(out, "0x%x", (uint16_t)value);
    return true;
  default:
    return append_untyped(MS_FLOAT_32, (uint32_t)value, out);
  }
}
