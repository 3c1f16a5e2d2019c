/* What can be seen of a run from outside, and where two runs first differ in it. */
#pragma once

#include "emulator/ms-wave.h"

/* Something that the wave did: an observed instruction, or a decision about control. */
typedef struct {
  const MsAction *action;
  uint32_t time;  /* How many actions ran before it. */
  uint32_t visit; /* An index into the trace's path. */
  uint64_t exec;
  uint32_t first_value; /* An observation's sources: each chunk, in each lane if it is a vector. */
  MsValue condition;    /* A decision's, with a bit for each lane or a single one. */
  uint64_t outcome;     /* What the run made of it, which steering may have changed. */
} MsEvent;

typedef struct {
  uint32_t n_lanes;
  GArray *observations, *decisions; /* MsEvent */
  GArray *values;                   /* MsValue */
  GArray *path;                     /* MsBlockId */
  bool finished;                    /* If not, the run was cut short. */
  uint32_t time;
  uint64_t work; /* The same, but an action with very many operands counts for more. */
  /* The first actions after which the run is not to be trusted, or NULL: */
  const MsAction *unmatched; /* one that is inexact and has no counterpart, */
  const MsAction *guessed; /* and one that let an undefined value decide which code or lanes run. */
} MsExecutionTrace;

typedef enum {
  MS_MISMATCH_NONE,
  MS_MISMATCH_VALUE,
  MS_MISMATCH_LANE, /* A lane takes part on one side only. */
  MS_MISMATCH_CONDITION,
  MS_MISMATCH_INSTRUCTION, /* The two do different things next, or one does nothing more. */
} MsMismatchKind;

typedef struct {
  MsMismatchKind kind;
  const MsEvent *events[2]; /* Before and after. One may be NULL for MS_MISMATCH_INSTRUCTION. */
  uint32_t lane;
  uint32_t source, word; /* The word counts where the source is shown by words. */
  MsValue values[2];
} MsMismatch;

void ms_execution_trace_init(MsExecutionTrace *trace, uint32_t n_lanes);
void ms_execution_trace_clear(MsExecutionTrace *trace);
void ms_execution_trace_reset(MsExecutionTrace *trace);
/* An event for `action`, which is about to run. */
MsEvent ms_execution_trace_event(const MsExecutionTrace *trace, const MsWave *wave,
                                 const MsAction *action);
void ms_execution_trace_observe(MsExecutionTrace *trace, const MsWave *wave,
                                const MsAction *action);

typedef struct {
  bool same_control; /* The decisions correspond, one to one. */
  bool may_reorder;  /* Observations in one block may come in another order. */
} MsLeeway;

/* The result points into the traces. Adds the number of defined values compared to `n_values`. */
MsMismatch ms_execution_trace_compare(const MsExecutionTrace *before, const MsExecutionTrace *after,
                                      MsLeeway how, uint64_t *n_values);
