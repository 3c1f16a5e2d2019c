/* What a run has done that can be seen from outside, besides what it has left in memory. */
#pragma once

#include "emulator/abi/ms-convention.h"
#include "emulator/memory/ms-waits.h"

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

/* A barrier, a cache operation, or a volatile or atomic access. */
typedef struct {
  MsEvent event;
  MsTrafficState traffic;
} MsSync;

typedef struct {
  MsEvent event; /* Its action is NULL if there was none. */
  MsHazard hazard;
} MsHazardEvent;

typedef struct {
  uint32_t n_lanes;
  GArray *observations, *decisions; /* MsEvent */
  GArray *stores;                   /* MsEvent, for each store and atomic. */
  GArray *blind_stores;             /* MsEvent: observations of those whose address is undefined. */
  GPtrArray *signals;               /* The actions with MS_ACTION_SIGNALS that had a lane on. */
  GArray *syncs;                    /* MsSync */
  MsHazardEvent hazards[MS_N_HAZARDS]; /* The first of each kind. */
  MsEvent kill;       /* The last that ended any lanes, or else the first that ran. */
  MsEvent leaving;    /* The return, if it has come. */
  GArray *unrestored; /* MsUnrestored, at that moment. */
  GArray *values;     /* MsValue */
  GArray *path;       /* MsBlockId */
  bool finished;      /* If not, the run was cut short. */
  bool has_run_off;   /* It finished by passing the end of a block that leads nowhere. */
  uint32_t time;
  uint64_t work; /* The same, but an action with very many operands counts for more. */
  /* The first actions after which the run is not to be trusted, or NULL: */
  const MsAction *unmatched; /* one that is inexact and has no counterpart, */
  const MsAction *guessed; /* and one that let an undefined value decide which code or lanes run. */
} MsExecutionTrace;

void ms_execution_trace_init(MsExecutionTrace *trace, uint32_t n_lanes);
void ms_execution_trace_clear(MsExecutionTrace *trace);
void ms_execution_trace_reset(MsExecutionTrace *trace);
/* An event for `action`, which is about to run. */
MsEvent ms_execution_trace_event(const MsExecutionTrace *trace, const MsWave *wave,
                                 const MsAction *action);
void ms_execution_trace_observe(MsExecutionTrace *trace, const MsWave *wave,
                                const MsAction *action);
/* After an access. If it is volatile or atomic its addresses are observed, in every lane. */
void ms_execution_trace_note_access(MsExecutionTrace *trace, const MsWave *wave,
                                    const MsAction *action);

/* How many values an observation keeps for each chunk of a source. */
static inline uint32_t ms_execution_trace_columns(const MsExecutionTrace *trace,
                                                  const MsAction *action, const MsLocation *at) {
  bool by_lanes = at->kind == MS_LOCATION_VECTOR && action->flags & MS_ACTION_LANEWISE;
  return by_lanes || ms_action_access(action) ? trace->n_lanes : 1;
}
