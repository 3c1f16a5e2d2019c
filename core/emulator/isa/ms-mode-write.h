/* The MODE register, and what an instruction does to it. */
#pragma once

#include "mir/ms-instr.h"
#include "target/ms-target.h"

/* The field that rounds double and half precision. */
enum {
  MS_MODE_ROUND_SHIFT = 2,
  MS_MODE_ROUND_MASK = 3 << MS_MODE_ROUND_SHIFT
};

enum {
  MS_MODE_DX10_CLAMP = 1 << 8, /* `clamp` takes NaN to zero. */
  MS_MODE_IEEE = 1 << 9,
};

typedef struct {
  uint32_t mask; /* The bits that it writes; 0 if it writes none. */
  uint32_t shift;
  const MsOperand *source; /* The value, before it is shifted into place. */
  bool own; /* The program's own choice, from a register or with S_ROUND_MODE: not to be judged. */
} MsModeWrite;

MsModeWrite ms_mode_write(const MsInstr *instr);
/* Whether all it does is to set that field, or part of it, to a constant. */
bool ms_mode_write_only_rounds(const MsInstr *instr);
/* Whether it is an FPTRUNC_ROUND pseudo, which names the mode that it needs. */
bool ms_is_rounding_pseudo(const MsInstr *instr);
/* Whether it is such a pseudo, or what one may have become. */
bool ms_is_rounding_conversion(const MsInstr *instr);
/* gfx1250's prologue chooses how accesses are replayed after a page fault. No run has one, so such
 * a write does nothing. */
bool ms_sets_replay_mode(const MsInstr *instr, const MsTarget *target);
