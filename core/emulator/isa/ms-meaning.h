/* What each scalar and vector ALU instruction computes, in the terms of AMD's ISA manuals.
 *
 * A meaning is a function of one lane's sources S0, S1 and S2, which come as exact integers or as
 * doubles. Encodings, modifiers, rounding and undefined bits are applied around it, alike for all.
 * Everything here is constant and lives as long as the process. */
#pragma once

#include "emulator/ms-value.h"

#include <glib.h>

/* Holds any sum of 64-bit numbers, signed or not, and any product of 32-bit ones. */
__extension__ typedef __int128 MsWide;

/* How an operand is read: its width in the low byte, then where it starts, then its kind. */
typedef enum {
  MS_TYPE_SIGNED = 1 << 16,
  MS_TYPE_FLOAT = 1 << 17,
  MS_TYPE_NEGATABLE = 1 << 18, /* `neg` and `abs` act on its top bit. */
  MS_TYPE_SELECTOR = 1 << 19,  /* It says which bits of the other sources go where. */
  MS_TYPE_BRAIN = 1 << 20,

  MS_B1 = 1,
  MS_U8 = 8,
  MS_U16 = 16,
  MS_U24 = 24,
  MS_U32 = 32,
  MS_U64 = 64,
  MS_I4 = 4 | MS_TYPE_SIGNED,
  MS_I8 = 8 | MS_TYPE_SIGNED,
  MS_I16 = 16 | MS_TYPE_SIGNED,
  MS_I24 = 24 | MS_TYPE_SIGNED,
  MS_I32 = 32 | MS_TYPE_SIGNED,
  MS_I64 = 64 | MS_TYPE_SIGNED,
  /* The bits of a float, untouched by MODE. */
  MS_X16 = 16 | MS_TYPE_NEGATABLE,
  MS_X32 = 32 | MS_TYPE_NEGATABLE,
  MS_X64 = 64 | MS_TYPE_NEGATABLE,
  MS_F16 = MS_X16 | MS_TYPE_FLOAT,
  MS_BF16 = MS_F16 | MS_TYPE_BRAIN,
  MS_F32 = MS_X32 | MS_TYPE_FLOAT,
  MS_F64 = MS_X64 | MS_TYPE_FLOAT,
  /* Shift counts and the like, by how many of their bits count. */
  MS_N2 = 2 | MS_TYPE_SELECTOR,
  MS_N4 = 4 | MS_TYPE_SELECTOR,
  MS_N5 = 5 | MS_TYPE_SELECTOR,
  MS_N6 = 6 | MS_TYPE_SELECTOR,
  MS_N32 = 32 | MS_TYPE_SELECTOR,
  /* To add to a type: it starts at that byte of the operand. */
  MS_AT_BYTE_1 = 8 << 8,
  MS_AT_BYTE_2 = 16 << 8,
  MS_AT_BYTE_3 = 24 << 8,
  /* Sources that need no operand. */
  MS_CONDITION = 1 | 1 << 21, /* The lane's bit of a mask or of VCC; for the scalar unit, SCC. */
  MS_EXEC = 64 | 1 << 22,
  MS_DESTINATION = 64 | 1 << 23,
} MsNumberType;

static inline uint32_t ms_type_bits(MsNumberType type) {
  return type & 0xff;
}

static inline uint32_t ms_type_shift(MsNumberType type) {
  return type >> 8 & 0xff;
}

typedef enum {
  /* Which bits of the result an undefined source bit reaches. By default, all. */
  MS_BITWISE = 1 << 0, /* Each depends on one bit of each source, or only grows with them. */
  MS_CARRIES = 1 << 1, /* Those from its own position up. */

  /* The second result: SCC, or a vector instruction's lane mask. By default there is none. */
  MS_SCC_NONZERO = 1 << 2, /* Whether the result is not zero. Only the scalar unit has it. */
  MS_OVERFLOW = 1 << 3,    /* Whether the result does not fit its type: a carry, or a borrow. */
  MS_OWN_FLAG = 1 << 4,    /* What the function leaves in `flag`. */

  MS_WRITES_EXEC = 1 << 5, /* The result goes to EXEC, and to any destination. */
  MS_SAVES_EXEC = 1 << 6,  /* The result goes to EXEC, and the old EXEC to the destination. */
  MS_READS_LANE = 1 << 7,  /* It depends on the lane's number. */
  MS_SATURATES = 1 << 8,   /* As if it had `clamp`. */
  MS_SCALES = 1 << 17,     /* A left shift, which may stand for a multiplication. */
  MS_REDUCES = 1 << 16, /* It is applied along the lanes of S0 that are on; a sum starts from 0. */

  /* The types are those of a half of the destination. */
  MS_PACKED = 1 << 9,  /* Each half comes from the sources' halves that op_sel picks. */
  MS_PAIRED = 1 << 10, /* The low half comes from S0 alone, and the high half from S1. */
  MS_MIXED = 1 << 11,  /* op_sel_hi says which sources are halves. */

  MS_FLUSHES = 1 << 12,     /* Single-precision denormals are zero, whatever MODE says. */
  MS_NEAREST = 1 << 13,     /* It rounds to nearest, whatever MODE says. */
  MS_TOWARD_ZERO = 1 << 14, /* The same, toward zero. */
  MS_KEEPS_HALF = 1 << 15,  /* It keeps the high half of its destination as early as gfx9. */
} MsMeaningTraits;

/* The outcomes of a comparison. */
enum {
  MS_LESS = 1,
  MS_EQUAL = 2,
  MS_GREATER = 4,
  MS_UNORDERED = 8
};

enum {
  MS_MAX_SOURCES = 4
};

typedef struct MsMeaning MsMeaning;

/* What a meaning has besides S0, S1 and S2. */
typedef struct {
  const MsMeaning *meaning;
  uint32_t lane;
  uint64_t s3;
  bool ieee; /* MODE's bit. */
  bool flag;
} MsAlu;

struct MsMeaning {
  const char *names;   /* Opcodes without their encoding, with spaces between. NULL ends a table. */
  MsNumberType result; /* MS_B1 goes where a second result would. */
  MsNumberType sources[MS_MAX_SOURCES];
  MsMeaningTraits traits;
  /* One of these is set. A real result of an integer type is truncated and saturated. */
  MsWide (*integer)(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu);
  double (*real)(double s0, double s1, double s2, MsAlu *alu);
  uint8_t predicate; /* The outcomes for which a comparison is true. */
};

extern const MsMeaning ms_bit_meanings[], ms_integer_meanings[], ms_float_meanings[];

/* `name` has no encoding suffix. NULL if there is none. */
const MsMeaning *ms_meaning_find(const char *name);
/* The length of an opcode's name without the suffixes that only choose its encoding. */
size_t ms_opcode_stem_length(const char *name);
/* Enters `row` under each of `names`, in a table that is never freed. */
void ms_index_by_names(GHashTable *table, const char *names, const void *row);
