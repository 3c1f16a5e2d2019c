/* The history of a stage: each block, edge and row that ever exists in it, with the ticks at which
 * it comes, changes and goes. It lives in the arena that it was made in, and points into the stage.
 */
#pragma once

#include "scene/ms-clock.h"

typedef struct MsLine MsLine;

/* What an instruction looks like from a tick on. */
typedef struct MsForm {
  uint32_t tick;
  MsEditWeight weight; /* Of the heaviest replacement so far. */
  const MsInstr *instr;
  const MsLine *line; /* Set by the plan, unless the row is folded away. */
  struct MsForm *next;
} MsForm;

/* An instruction's stay in one place. A move ends one row and begins another. */
typedef struct MsRow {
  MsBlockId block;
  uint32_t entry; /* Set by the plan: the entry of its box that shows or hides it. */
  MsLife life;
  bool moved;              /* A move that a reader would care about brought it here. */
  bool leaves_ghost;       /* The diff keeps it in sight once it is gone. */
  const MsInstr *original; /* In the input; NULL if the pass made it. */
  MsForm form;             /* The first. */
  struct MsRow *came_from;
  struct MsRow *went_to;
  struct MsRow *prev;
  struct MsRow *next;
} MsRow;

/* A block's name, attributes, live-ins and successors from a tick on. */
typedef struct MsHead {
  uint32_t tick;
  MsEditWeight weight; /* Of the heaviest edit so far. */
  bool moved;
  const MsBlock *block;
  const char *detail; /* These two are set by the plan, and may be NULL. */
  const char *live_ins;
  struct MsHead *next;
} MsHead;

/* An edge, for one stretch of time. */
typedef struct MsLink {
  MsBlockId from;
  MsBlockId to;
  MsLife life;
  bool assumed;
  struct MsLink *next;         /* From the same block. */
  struct MsLink *next_in_wire; /* Set by the plan. */
} MsLink;

typedef struct {
  MsLife life;
  MsHead head; /* The first. Its block is NULL if the identity is not in use. */
  MsRow *first_row;
  MsRow *last_row;
  MsLink *links;
} MsBlockHistory;

typedef struct {
  uint32_t n_block_ids;
  uint32_t n_instr_ids;
  MsBlockHistory *blocks; /* By identity. */
  MsRow **rows;           /* By identity: the instruction's last row, or NULL. */
} MsHistory;

MsHistory ms_history_new(MsArena *arena, const MsStage *stage);

/* These give NULL for an identity that the stage does not have. */
const MsBlockHistory *ms_history_block(const MsHistory *history, MsBlockId id);
/* The instruction's row at `tick`; before or after its life, its first or last. */
const MsRow *ms_history_row(const MsHistory *history, MsInstrId id, uint32_t tick);

const MsForm *ms_row_form(const MsRow *row, uint32_t tick);
const MsHead *ms_block_head(const MsBlockHistory *block, uint32_t tick);

/* Whether an edit of this weight is a change to a reader. */
static inline bool ms_weight_shows(MsEditWeight weight, const MsViewOptions *options) {
  return weight == MS_WEIGHT_REAL || (weight == MS_WEIGHT_FLAGS && !options->hide_flag_changes);
}
