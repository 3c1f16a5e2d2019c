/* Follows one instruction, opcode or register through the stages of a timeline.
 *
 * Each stage's `before` must be the `after` of the one ahead of it. Results are arrays for the
 * caller to free; they point into the stages. */
#pragma once

#include "stage/ms-stage.h"

typedef enum {
  MS_FATE_MADE = 1 << 0,
  MS_FATE_CHANGED = 1 << 1,
  MS_FATE_FLAGS = 1 << 2, /* Changed, but only in its flags. */
  MS_FATE_MOVED = 1 << 3,
  MS_FATE_REMOVED = 1 << 4,
} MsFate;

/* What one stage did to an instruction, all told. */
typedef struct {
  uint32_t stage;
  MsFate fate;
  const MsInstr *old; /* NULL if it was made. */
  const MsInstr *new; /* NULL if it was removed. */
  MsBlockId from;     /* MS_NO_ID likewise. */
  MsBlockId to;
} MsTraceEvent;

/* The MsTraceEvents, in order. An instruction of the timeline's input counts as made by stage 0.
 */
GArray *ms_trace_instr(MsStage *const *stages, uint32_t n_stages, MsInstrId id);
/* A translated sentence to free. `stage` is the event's. */
char *ms_trace_describe(const MsTraceEvent *event, const MsStage *stage);

/* A stage after which a different number of instructions match a search. */
typedef struct {
  uint32_t stage;
  uint32_t n_before; /* 0 where it appears. */
  uint32_t n_after;  /* 0 where it vanishes. */
  MsInstrId instr;   /* One that came to match, or ceased to. */
} MsSighting;

/* The MsSightings of `query`, in order; what the input has appears in stage 0. "%5" is a virtual
 * register, "$vgpr0" any register that overlaps that one, and other text is part of an opcode, in
 * either case. */
GArray *ms_trace_search(MsStage *const *stages, uint32_t n_stages, const char *query);
