/* Guesses which blocks and rows of two functions stand for each other. A guess proves nothing:
 * ms-same-values.h and ms-crossings.h judge it, so a poor one can only make churn look like a
 * change. Counterparts live in an arena. */
#pragma once

#include "churn/ms-value-flow.h"

enum {
  MS_OLD,
  MS_NEW,
  MS_N_FORMS,
};

typedef enum {
  MS_FAULT_NONE,
  MS_FAULT_CROSSES = 1 << 0, /* It has moved across a dependence. */
  MS_FAULT_READS = 1 << 1,   /* It reads another value. */
  MS_FAULT_WRITES = 1 << 2,  /* It leaves its result in another place, where that may matter. */
  MS_FAULT_TARGET = 1 << 3,  /* It names another block. */
  MS_FAULT_OPERANDS = 1 << 4,
  MS_FAULT_BLOCK = 1 << 5,  /* It is in another block, and so has no mate. */
  MS_FAULT_HAZARD = 1 << 6, /* It reads a result sooner, where that may be too soon. */
} MsRowFault;

/* Each pair of arrays is by MS_OLD and MS_NEW. A mate is MS_NO_ID where there is none. */
typedef struct {
  const MsValueFlow *flows[MS_N_FORMS];
  uint32_t *block_mates[MS_N_FORMS];
  uint32_t *row_mates[MS_N_FORMS]; /* A row's mate is in its block's mate, and has its opcode. */
  /* What the judges find. The first two are by old row. */
  MsRowFault *faults;
  bool *moved;
  GArray *links; /* MsPairs of rows with no mates whose results take each other's place. */
} MsCounterparts;

/* Row by row; NULL unless all blocks have like rows in the same order. */
MsCounterparts *ms_counterparts_in_order(MsArena *arena, const MsValueFlow *old,
                                         const MsValueFlow *new);
/* By what each row reads and what reads it. */
MsCounterparts *ms_counterparts_by_dataflow(MsArena *arena, const MsValueFlow *old,
                                            const MsValueFlow *new);
