/* An element: something in a graph that can be pointed at. It is a plain value that names things by
 * identity, so it holds from one stage to the next. */
#pragma once

#include "mir/ms-instr.h"

typedef enum {
  MS_ELEMENT_NONE,
  MS_ELEMENT_BLOCK,   /* `block` */
  MS_ELEMENT_INSTR,   /* `instr`, in `block` */
  MS_ELEMENT_OPERAND, /* `operand` of `instr`, in `block`; it names `reg`, or the block `to` */
  MS_ELEMENT_EDGE,    /* From `block` to `to`. */
  /* Controls, which are never the selection. */
  MS_ELEMENT_FOLD,  /* Opens or folds the rows of `block`. */
  MS_ELEMENT_GROUP, /* Opens or collapses the group of blocks that starts at `block`. */
} MsElementKind;

/* Only the members that its kind names have a meaning. All zeros is no element. */
typedef struct {
  MsElementKind kind;
  MsBlockId block;
  MsBlockId to; /* For an operand that is no block, MS_NO_ID. */
  MsInstrId instr;
  uint32_t operand;
  MsReg reg; /* For an operand that is no register, MS_NO_REG. */
} MsElement;

bool ms_element_equal(MsElement a, MsElement b);
/* Orders two MsElements by `instr`, for sorting and searching. */
int ms_element_compare_instrs(const void *a, const void *b);

static inline bool ms_element_has_instr(MsElement element) {
  return element.kind == MS_ELEMENT_INSTR || element.kind == MS_ELEMENT_OPERAND;
}

static inline MsElement ms_element_block(MsBlockId block) {
  return (MsElement){.kind = MS_ELEMENT_BLOCK, .block = block};
}

static inline MsElement ms_element_instr(MsBlockId block, MsInstrId instr) {
  return (MsElement){.kind = MS_ELEMENT_INSTR, .block = block, .instr = instr};
}

static inline MsElement ms_element_edge(MsBlockId from, MsBlockId to) {
  return (MsElement){.kind = MS_ELEMENT_EDGE, .block = from, .to = to};
}

MsElement ms_element_operand(MsBlockId block, const MsInstr *instr, uint32_t index);
