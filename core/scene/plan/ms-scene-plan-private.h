/* The inside of a plan and of a placement, for the files of this folder. */
#pragma once

#include "analysis/ms-buckets.h"
#include "layout/ms-layout.h"
#include "scene/plan/ms-grouping.h"
#include "scene/plan/ms-placement.h"
#include "scene/plan/ms-row-text.h"
#include "scene/plan/ms-timed-marks.h"

/* The measures of a box. */
enum {
  MS_HEAD_HEIGHT = 30,
  MS_ROW_HEIGHT = 22,
  MS_BOX_PADDING = 4, /* Above the first row and below the last. */
  MS_BOX_MARGIN = 10,
  MS_BOX_RADIUS = 8,
  MS_BOX_SLACK = 2, /* Beyond the right margin, for text that is wider than it was measured. */
  MS_SIGN_WIDTH = 26,
  MS_SIGN_CENTER = 14, /* From the left of the box. */
  MS_DETAIL_GAP = 8,   /* Between a block's name and its detail. */
  MS_CONTROL_GAP = 4,
  MS_CONTROL_SIZE = 20,
  MS_GUTTER_WIDTH = 64,
  MS_LINE_GAP = 10, /* Between a row's line of source and its code. */
  MS_BUNDLE_INDENT = 16,
  MS_ASIDE_GAP = 16,
  MS_HANGING_CELLS = 4, /* The indent of a wrapped row's further lines. */
  MS_MOST_ROW_LINES = 12,
  MS_STUB_HEIGHT = 22,
};

typedef enum {
  MS_ENTRY_INSTR,
  MS_ENTRY_MORE,     /* The room for a further line of `row`. */
  MS_ENTRY_FLOW,     /* What a listing's head says of edges, if the head has no room for it. */
  MS_ENTRY_FOLD,     /* Stands for `row` and others after it, and says so in `text`. */
  MS_ENTRY_NOTE,     /* A line of the user's `text`. It goes with `row`, if there is one. */
  MS_ENTRY_LIVE_INS, /* Those of the block's head. */
  MS_ENTRY_LANES,    /* The block's strips of lanes with `slot`. */
  MS_ENTRY_SUMMARY,  /* The `text` of a group. */
} MsEntryKind;

/* A line of a box. */
typedef struct {
  MsEntryKind kind;
  uint8_t slot;
  uint16_t note_line; /* Which line of its note or row it is, from 0. */
  const MsRow *row;
  const char *text;
} MsBoxEntry;

typedef enum {
  MS_CHANGE_ADDED = 1 << 0,
  MS_CHANGE_REMOVED = 1 << 1,
  MS_CHANGE_ALTERED = 1 << 2,
} MsChangeKinds;

/* What a stage does to a block or a group, for a view from afar. */
typedef struct {
  MsChangeKinds kinds;
  uint32_t first_tick; /* These two are MS_NEVER if there is none. */
  uint32_t finding_tick;
  uint32_t last_tick;
} MsChangeSummary;

typedef struct MsOutline MsOutline;
typedef struct MsRowCounts MsRowCounts;
typedef struct MsListing MsListing;

typedef struct {
  MsBlockId block; /* Of a group, the first. */
  MsGroupKind group;
  bool heads_loop;
  bool steady;   /* Its height is the same at every moment. */
  bool can_fold; /* The user has opened its folds. */
  uint32_t n_blocks;
  MsBlockId *members; /* Those blocks, in the order in which they end up. */
  uint32_t loop_depth;
  uint32_t line; /* In the source: where the block starts, and the loop that it heads; or 0. */
  uint32_t loop_line;
  MsChangeSummary changes;
  MsSize size;
  uint32_t n_entries;
  const MsBoxEntry *entries;
  const MsRowCounts *counts; /* NULL if it is steady or short. */
} MsBox;

/* An edge between two boxes. It stands for each link between their blocks. */
typedef struct {
  MsEdge ends;
  MsEdgeLifetime *links;
  const char *labels[2]; /* Before and after the stage; either may be NULL. */
  bool falls[2];         /* Likewise: control falls through along it, with no branch. */
  bool hot[2];           /* Likewise: it is among the edges that run most often. */
  bool unwinds;          /* It leads to a landing pad. */
  MsTimedMark *timed_marks;
} MsWire;

struct MsScenePlan {
  MsArena *arena; /* Holds the plan, and counts its references. */
  MsStage *stage;
  MsViewOptions options;
  MsLifetimes lifetimes;
  MsTimedMarks timed_marks;
  MsGrouping grouping;
  const MsGutterCell **gutter; /* By instruction; NULL if there is no gutter. */
  double line_width;           /* Of the column for lines of source; 0 if there is none. */
  uint32_t *box_of;            /* By block; MS_NO_NODE for one that is not shown. */
  uint32_t n_boxes;
  uint32_t n_wires;
  MsBox *boxes;
  MsWire *wires; /* In the order of the graph's edges. */
  GHashTable *wire_set;
  MsGraph *graph;
  const MsOutline *outline; /* NULL in any other form. */
  const MsListing *listing; /* NULL in any other form. */
};

struct MsPlacement {
  MsScenePlan *plan;
  MsLayout *layout; /* NULL for a listing, which needs none. */
};

/* ms-placement.c: where a box is at a moment, in any form. */
MsRect ms_placement_box(const MsPlacement *placement, uint32_t box, const MsClock *clock);
/* Places the plan as `drawing` does, which has its boxes and wires: see ms_layout_new_traced(). */
MsPlacement *ms_placement_new_traced(MsScenePlan *plan, const MsLayout *drawing);
/* ms-plan-boxes.c: fills each box with its entries, and measures it. */
void ms_plan_fill_boxes(MsScenePlan *plan);
/* ms-plan-lines.c: gives the boxes their lines of source, and a listing its column for them. */
void ms_plan_find_lines(MsScenePlan *plan);
/* "liveins: $a, $b", up to where it has `enough` bytes. The caller frees it. */
char *ms_list_live_ins(const MsBlock *block, size_t enough);
/* ms-plan-measure.c */
MsSize ms_box_measure(const MsScenePlan *plan, const MsBox *box);
/* The cells at which the lines of a wrapped form start. */
typedef struct {
  uint32_t n_lines;
  uint8_t starts[MS_MOST_ROW_LINES];
} MsRowBreaks;

MsRowBreaks ms_form_breaks(const MsScenePlan *plan, const MsRowVersion *form);
/* From the left of the box to the end of the form's last line. */
double ms_form_end(const MsScenePlan *plan, const MsRowVersion *form);
/* How many lines a row needs, with the words beside its code. */
uint32_t ms_row_count_lines(const MsScenePlan *plan, const MsRow *row);
/* Whether a listing's head is too long for what it says of edges. */
bool ms_box_wraps_head(const MsScenePlan *plan, const MsBox *box);
/* What a box's head shows after the name, if it starts a loop or is a group; or NULL. */
const char *ms_box_tag(MsArena *arena, const MsBox *box);
/* "loop, line 21", for the box that heads one. */
const char *ms_box_name_loop(MsArena *arena, const MsBox *box);
/* The words on a stub whose first block has `label`, in `arena`. */
const char *ms_stub_text(MsArena *arena, const char *label, uint32_t n_blocks);
MsSize ms_stub_measure(const MsScenePlan *plan, const MsBox *box);
/* Where a row's text says that it went or came from, in `arena`; or NULL. */
const char *ms_row_journey(MsArena *arena, const MsScenePlan *plan, const MsRow *row);
/* ms-plan-wires.c: makes the wires and the graph. */
void ms_plan_connect(MsScenePlan *plan);
void ms_plan_label_wires(MsScenePlan *plan);
/* The wire that stands for an edge between two blocks, or NULL. */
MsWire *ms_plan_find_wire(const MsScenePlan *plan, MsBlockId from, MsBlockId to);

/* ms-box-shape.c: what there is of a box and its entries at a moment, each from 0 to 1. */
double ms_box_presence(const MsScenePlan *plan, const MsBox *box, const MsClock *clock);
double ms_row_openness(const MsRow *row, const MsClock *clock);
/* The row of an instruction, or NULL. One that moved has a ghost too: the element's block decides.
 */
const MsRow *ms_plan_row_of(const MsScenePlan *plan, MsElement element, const MsClock *clock);
/* For `box->counts`, once it has its entries. */
const MsRowCounts *ms_box_count_rows(MsArena *arena, const MsBox *box);
/* From the top of a box to entry number `index`, which may be one past the last. */
double ms_entry_top(const MsScenePlan *plan, const MsBox *box, uint32_t index,
                    const MsClock *clock);
/* The first entry that starts `y` or more below the top of the box. */
uint32_t ms_entry_from(const MsScenePlan *plan, const MsBox *box, double y, const MsClock *clock);
double ms_box_height(const MsScenePlan *plan, const MsBox *box, const MsClock *clock);
/* From the left of a box to a form's first cell. */
double ms_form_indent(const MsScenePlan *plan, const MsRowVersion *form);

/* Whether a row is, at some time, added, removed, moved or replaced in a way that shows. */
MsChangeKinds ms_row_changes(const MsRow *row, const MsViewOptions *options);

static inline bool ms_box_is_stub(const MsBox *box) {
  return box->group == MS_GROUP_STUB;
}

static inline bool ms_box_has_flow_line(const MsBox *box) {
  return box->n_entries > 0 && box->entries[0].kind == MS_ENTRY_FLOW;
}

static inline uint32_t ms_plan_box_of(const MsScenePlan *plan, MsBlockId block) {
  return block < plan->lifetimes.n_block_ids ? plan->box_of[block] : MS_NO_NODE;
}

/* From a box's left side to its code. */
static inline double ms_plan_code_indent(const MsScenePlan *plan) {
  return MS_SIGN_WIDTH + (plan->gutter ? MS_GUTTER_WIDTH : 0) + plan->line_width;
}

static inline const char *ms_plan_label(const MsScenePlan *plan, MsBlockId block, uint32_t tick) {
  return ms_block_head(&plan->lifetimes.blocks[block], tick)->block->label;
}
