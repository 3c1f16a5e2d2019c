/* The lifetime of a stage: each block, edge and row that ever exists in it, with the ticks at which
 * it comes, changes and goes. It lives in the arena that it was made in, and points into the stage.
 */
#pragma once

#include "scene/plan/ms-clock.h"

typedef struct MsRowText MsRowText;

/* What an instruction looks like from a tick on. */
typedef struct MsRowVersion {
  uint32_t tick;
  MsEditWeight weight; /* Of the net change so far. */
  const MsInstr *instr;
  const MsRowText *line; /* Set by the plan, unless the row is folded away. */
  struct MsRowVersion *next;
} MsRowVersion;

/* An instruction's stay in one place. A move ends one row and begins another. */
typedef struct MsRow {
  MsBlockId block;
  uint32_t entry; /* Set by the plan: the entry of its box that shows or hides it. */
  uint8_t n_more; /* Likewise: how many more entries it runs on into. */
  MsLife life;
  bool moved;              /* A move that a reader would care about brought it here. */
  bool leaves_ghost;       /* The diff keeps it in sight once it is gone. */
  const MsInstr *original; /* In the input; NULL if the pass made it. */
  MsRowVersion form;       /* The first. */
  struct MsRow *came_from;
  struct MsRow *went_to;
  struct MsRow *prev;
  struct MsRow *next;
} MsRow;

/* A block's name, attributes, live-ins and successors from a tick on. */
typedef struct MsHead {
  uint32_t tick;
  MsEditWeight weight; /* Of the net change so far. */
  bool moved;
  const MsBlock *block;
  const char *detail; /* These two are set by the plan, and may be NULL. */
  const char *live_ins;
  struct MsHead *next;
} MsHead;

/* An edge, for one stretch of time. */
typedef struct MsEdgeLifetime {
  MsBlockId from;
  MsBlockId to;
  MsLife life;
  bool assumed;
  struct MsEdgeLifetime *next;         /* From the same block. */
  struct MsEdgeLifetime *next_in_wire; /* Set by the plan. */
} MsEdgeLifetime;

/* A block's stay in one place of the layout order. A move ends one and begins another. */
typedef struct MsStay {
  MsBlockId block;
  uint32_t index; /* Set by a listing: its place among all stays. */
  MsLife life;
  struct MsStay *came_from;
  struct MsStay *went_to;
  struct MsStay *prev;
  struct MsStay *next;
} MsStay;

typedef struct {
  MsLife life;
  MsStay *stay; /* The last. */
  MsHead head;  /* The first. Its block is NULL if the identity is not in use. */
  MsRow *first_row;
  MsRow *last_row;
  MsEdgeLifetime *links;
} MsBlockLifetime;

typedef struct {
  uint32_t n_block_ids;
  uint32_t n_instr_ids;
  MsBlockLifetime *blocks; /* By identity. */
  MsRow **rows;            /* By identity: the instruction's last row, or NULL. */
  uint32_t n_stays;
  MsStay *first_stay;
} MsLifetimes;

MsLifetimes ms_lifetimes_new(MsArena *arena, const MsStage *stage);

/* These give NULL for an identity that the stage does not have. */
const MsBlockLifetime *ms_lifetimes_block(const MsLifetimes *lifetimes, MsBlockId id);
/* The instruction's row at `tick`; before or after its life, its first or last. */
const MsRow *ms_lifetimes_row(const MsLifetimes *lifetimes, MsInstrId id, uint32_t tick);

const MsRowVersion *ms_row_version(const MsRow *row, uint32_t tick);
const MsHead *ms_block_head(const MsBlockLifetime *block, uint32_t tick);
/* Its stay at `tick`; before or after its life, its first or last. */
const MsStay *ms_block_stay(const MsBlockLifetime *block, uint32_t tick);

/* Whether an edit of this weight is a change to a reader. */
static inline bool ms_weight_shows(MsEditWeight weight, const MsViewOptions *options) {
  return weight == MS_WEIGHT_REAL || (weight == MS_WEIGHT_FLAGS && !options->hide_flag_changes);
}
