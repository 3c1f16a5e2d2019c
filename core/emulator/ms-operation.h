/* What an opcode computes, whatever its encoding. AMDGPU's names are regular enough to be read:
 * V_SUBREV_U32_dpp is a vector subtraction of unsigned 32-bit numbers with its sources reversed. */
#pragma once

#include "target/ms-amdgpu.h"

typedef enum {
  MS_VERB_UNKNOWN,
  /* These keep track of each undefined bit. */
  MS_VERB_MOVE,
  MS_VERB_NOT,
  MS_VERB_AND,
  MS_VERB_OR,
  MS_VERB_XOR,
  MS_VERB_NAND,
  MS_VERB_NOR,
  MS_VERB_XNOR,
  MS_VERB_AND_NOT0,
  MS_VERB_AND_NOT1,
  MS_VERB_OR_NOT0,
  MS_VERB_OR_NOT1,
  MS_VERB_AND_OR,
  MS_VERB_BIT_INSERT,
  MS_VERB_SELECT, /* The second source if the third is set. */
  /* For these, one undefined bit spoils the whole result. */
  MS_VERB_ADD,
  MS_VERB_SUB,
  MS_VERB_MUL,
  MS_VERB_MUL_HIGH,
  MS_VERB_MAD,
  MS_VERB_FMA,
  MS_VERB_MIN,
  MS_VERB_MAX,
  MS_VERB_SHIFT_LEFT,
  MS_VERB_SHIFT_RIGHT,
  MS_VERB_SHIFT_ADD,
  MS_VERB_SHIFT_OR,
  MS_VERB_ADD_SHIFT,
  MS_VERB_BIT_EXTRACT,
  MS_VERB_BIT_CLEAR,
  MS_VERB_BIT_SET,
  MS_VERB_BIT_IS_CLEAR,
  MS_VERB_BIT_IS_SET,
  MS_VERB_BIT_REVERSE,
  MS_VERB_BIT_COUNT,
  MS_VERB_COUNT_LOW_LANES,
  MS_VERB_COUNT_HIGH_LANES,
  MS_VERB_FLOOR,
  MS_VERB_CONVERT,
  MS_VERB_COMPARE,
} MsVerb;

typedef struct {
  char letter; /* 'B' for plain bits, 'U', 'I' or 'F'; 0 if the name has no type. */
  uint8_t bits;
} MsNumberType;

/* The outcomes for which a comparison is true. */
enum {
  MS_LESS = 1,
  MS_EQUAL = 2,
  MS_GREATER = 4,
  MS_UNORDERED = 8
};

typedef struct {
  MsVerb verb;
  MsNumberType result, source;
  uint8_t n_sources;
  uint8_t predicate;
  bool reversed;   /* The first two sources change places. */
  bool commutes;   /* Their order does not matter. */
  bool takes_mask; /* The last source is a lane mask, or SCC. */
  bool saves_exec;
  uint64_t name_hash;   /* The same for every encoding, and for the reversed form. */
  const MsOpcode *full; /* The form whose operands all have types. */
} MsOperation;

/* `opcode` may be NULL. */
MsOperation ms_operation_parse(const char *name, const MsOpcode *opcode);
