/* How alike two rows are that are not the same. For the diff's own use. */
#pragma once

#include "diff/ms-match.h"

/* Keys for what may be left of an instruction after a pass. A key of 0 matches nothing. */
typedef struct {
  uint64_t opcode;
  uint64_t family;   /* The opcode less its encoding: V_ADD_F32 for V_ADD_F32_e64. */
  uint64_t skeleton; /* The opcode and the explicit operands that are not registers or names. */
  uint64_t result;   /* The first register that it defines. */
  uint64_t part;     /* Where its subregister starts. */
  uint64_t memory;
  uint64_t location; /* Its debug location. */
  uint64_t operands; /* A set, one bit for each explicit operand that is not a number. */
  bool result_is_virtual;
  bool is_copy;
  bool branches;
  bool returns;
} MsTraits;

MsTraits ms_traits_of(const MsMatch *match, int side, uint32_t row);
/* A key that a block shares with its partner alone. */
uint64_t ms_block_token(const MsMatch *match, int side, MsBlockId id);
/* 0 if one is better read as removed and the other as added. More is more alike. */
uint32_t ms_traits_likeness(const MsTraits *a, const MsTraits *b);
