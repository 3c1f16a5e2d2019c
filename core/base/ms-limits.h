/* The limits on input. Each is far above what a compiler produces; docs/limits.md lists them. */
#pragma once

#include <stddef.h>

#define MS_MAX_FILE_BYTES ((size_t)1000 * 1000 * 1000)

enum {
  MS_MAX_BLOCKS = 1000 * 1000,   /* In one function. */
  MS_MAX_NUMBER = 0x7fffffff,    /* Of a virtual register or a block. */
  MS_MAX_NESTING = 256,          /* Of brackets in an instruction, and of YAML. */
  MS_MAX_OPERANDS = 1000 * 1000, /* Of one instruction. */
};
