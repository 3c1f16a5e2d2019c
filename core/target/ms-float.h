/* Converts between doubles and the bits of the floating-point formats that AMDGPU has. */
#pragma once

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
