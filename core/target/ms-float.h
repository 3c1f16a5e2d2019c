/* Converts between doubles and the bits of the floating-point formats that AMDGPU has. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  MS_FLOAT_16,
  MS_FLOAT_BRAIN,
  MS_FLOAT_32,
  MS_FLOAT_64,
} MsFloatFormat;

/* Exact, but for the payload of a NaN. */
double ms_float_decode(MsFloatFormat format, uint64_t bits);
/* Rounds to nearest even. Every NaN becomes the positive quiet one. */
uint64_t ms_float_encode(MsFloatFormat format, double value);
/* The bits of the double that has the same value, or the same payload. */
uint64_t ms_float_widen(MsFloatFormat format, uint64_t bits);

/* By LLVM IR's name for it, such as "half". False for any other word. */
bool ms_float_find_format(const char *name, MsFloatFormat *format);
/* Reads a literal of LLVM IR, as any release spells it. False unless its bits are certain. */
bool ms_float_parse(MsFloatFormat format, const char *literal, uint64_t *bits);
