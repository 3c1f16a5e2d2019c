/* A function as rows that read and write cells, with the write that each read gets.
 *
 * A cell is a unit of a physical register, or a whole virtual one. Rows are numbered in layout
 * order, and remarks are not among them. A flow lives in an arena and borrows its function. */
#pragma once

#include "analysis/ms-buckets.h"
#include "analysis/ms-graph.h"
#include "churn/ms-row-order.h"
#include "churn/ms-row-traits.h"

typedef struct {
  const MsInstr *instr;
  uint32_t block; /* A position. */
  uint64_t likeness;
  MsRowOrder order;
  uint32_t first_read, n_reads;
  uint32_t first_write, n_writes;
  uint32_t n_masks_before; /* Rows of the function ahead of it that have a register mask. */
} MsFlowRow;

typedef struct {
  uint32_t cell;
  const MsOperand *operand;
  /* A write that reaches it, along the path by which a depth-first search came; MS_NO_ID for what
   * the cell held on entry. Renaming does not change which that is. */
  uint32_t origin;
} MsFlowRead;

typedef struct {
  uint32_t cell;
  const MsOperand *operand;
  uint32_t row;      /* For a remark, the next row. */
  uint32_t block;    /* A position. */
  bool is_undefined; /* It is a remark that the cell holds nothing of use. */
} MsFlowWrite;

typedef struct {
  const MsFunction *function;
  MsGraph *cfg;
  uint32_t n_physical_cells;
  uint32_t n_cells;
  uint32_t n_rows;
  uint32_t n_writes;
  const MsFlowRow *rows;     /* One more follows, with no instruction. */
  const uint32_t *first_row; /* By block, and one more. */
  const uint32_t *top_down;  /* The blocks, each after those that its reads' origins are in. */
  const MsFlowRead *reads;
  const MsFlowWrite *writes;
  MsBuckets writes_by_cell;
} MsValueFlow;

/* A cell, just ahead of a row or at the end of a block. */
typedef struct {
  uint32_t cell;
  uint32_t block;
  uint32_t row;
} MsFlowPoint;

const MsValueFlow *ms_value_flow_new(MsArena *arena, const MsFunction *function);

/* The last write to `cell` in `block` ahead of `row`, which may be the block's end; or MS_NO_ID.
 * With `skip_undefined`, remarks do not count. */
uint32_t ms_value_flow_last_write(const MsValueFlow *flow, uint32_t cell, uint32_t block,
                                  uint32_t row, bool skip_undefined);
/* The write of a virtual register that has only one, or MS_NO_ID. */
uint32_t ms_value_flow_only_write(const MsValueFlow *flow, uint32_t cell);
/* The row that makes what `read` gets, or MS_NO_ID. */
uint32_t ms_value_flow_producer(const MsValueFlow *flow, const MsFlowRead *read);

/* Whether a remark in the block says that the cell holds nothing of use there. */
bool ms_point_holds_nothing(const MsValueFlow *flow, MsFlowPoint point);

static inline MsFlowPoint ms_point_ahead_of(const MsValueFlow *flow, uint32_t cell, uint32_t row) {
  return (MsFlowPoint){cell, flow->rows[row].block, row};
}

static inline MsFlowPoint ms_point_at_end(const MsValueFlow *flow, uint32_t cell, uint32_t block) {
  return (MsFlowPoint){cell, block, flow->first_row[block + 1]};
}

static inline const MsFlowRead *ms_value_flow_read(const MsValueFlow *flow, uint32_t row,
                                                   uint32_t index) {
  return &flow->reads[flow->rows[row].first_read + index];
}

static inline bool ms_flow_read_is_explicit(const MsFlowRead *read) {
  return !(read->operand->flags & MS_OPERAND_IMPLICIT);
}
