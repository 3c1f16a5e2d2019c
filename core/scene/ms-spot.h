/* A spot: something in a graph that can be pointed at. It is a plain value that names things by
 * identity, so it holds from one stage to the next. */
#pragma once

#include "mir/ms-instr.h"

typedef enum {
  MS_SPOT_NONE,
  MS_SPOT_BLOCK,   /* `block` */
  MS_SPOT_INSTR,   /* `instr`, in `block` */
  MS_SPOT_OPERAND, /* `operand` of `instr`, in `block`; it names `reg`, or the block `to` */
  MS_SPOT_EDGE,    /* From `block` to `to`. */
  /* Controls, which are never the selection. */
  MS_SPOT_FOLD,  /* Opens or folds the rows of `block`. */
  MS_SPOT_GROUP, /* Opens or collapses the group of blocks that starts at `block`. */
} MsSpotKind;

/* Only the members that its kind names have a meaning. All zeros is no spot. */
typedef struct {
  MsSpotKind kind;
  MsBlockId block;
  MsBlockId to; /* For an operand that is no block, MS_NO_ID. */
  MsInstrId instr;
  uint32_t operand;
  MsReg reg; /* For an operand that is no register, MS_NO_REG. */
} MsSpot;

bool ms_spot_equal(MsSpot a, MsSpot b);

static inline bool ms_spot_has_instr(MsSpot spot) {
  return spot.kind == MS_SPOT_INSTR || spot.kind == MS_SPOT_OPERAND;
}

static inline MsSpot ms_spot_block(MsBlockId block) {
  return (MsSpot){.kind = MS_SPOT_BLOCK, .block = block};
}

static inline MsSpot ms_spot_instr(MsBlockId block, MsInstrId instr) {
  return (MsSpot){.kind = MS_SPOT_INSTR, .block = block, .instr = instr};
}

static inline MsSpot ms_spot_edge(MsBlockId from, MsBlockId to) {
  return (MsSpot){.kind = MS_SPOT_EDGE, .block = from, .to = to};
}

MsSpot ms_spot_operand(MsBlockId block, const MsInstr *instr, uint32_t index);
