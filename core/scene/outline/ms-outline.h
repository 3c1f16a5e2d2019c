/* An outline: a plan whose boxes are small nodes without code, which count their changes. Its
 * layout frames the loops and wraps into columns. It lives in its plan. */
#pragma once

#include "scene/frame/ms-legend.h"
#include "scene/plan/ms-scene-plan-private.h"

#define MS_FONT_NODE_NAME ((MsFont){.size = 12, .mono = true, .bold = true})
#define MS_FONT_NODE_COUNT ((MsFont){.size = 12, .bold = true})
#define MS_FONT_NODE_TEXT ((MsFont){.size = 12})

enum {
  MS_NODE_HEIGHT = 22, /* Without its notes. */
  MS_NODE_PADDING = 7,
  MS_NODE_NOTE_HEIGHT = 16, /* Of a line. */
  MS_LEAST_SWITCH = 5,      /* Successors, for a block's cases to fold together. */
};

/* In rising order. */
typedef struct {
  const uint32_t *ticks;
  uint32_t count;
} MsTickList;

typedef struct {
  MsTickList changes; /* One for each instruction that changes. */
  MsLegendKeys sign;  /* What most exactly says all of those. */
  MsTickList steps;   /* Those that are about it. */
  bool diverges[2];   /* Before and after the stage: lanes may part at its end. */
  bool returns;
  bool in_irreducible_loop; /* Before the stage or after it, not just in the two together. */
  MsTone highlight;         /* The user's, on one of its rows; or neutral. */
  const char *summary;      /* Of a group: "3 ifs, 7 blocks". */
  const char *line;         /* Of source: "line 8"; or NULL. */
  uint32_t n_note_lines;
  const char **note_lines;
} MsOutlineNode;

struct MsOutline {
  MsOutlineNode *nodes; /* By box. */
  double *runs;         /* By wire: how often it is taken in one run of the function. */
  double most_runs;
};

/* Sizes the plan's boxes too. */
const MsOutline *ms_outline_new(MsScenePlan *plan);

/* ms-outline-folds.c */

/* What the options give an outline to fill. */
MsSize ms_outline_room(const MsViewOptions *options);
/* Groups quiet blocks, as many as the room calls for. `notable` is by block identity. */
void ms_outline_fold(MsGrouping *grouping, const MsLifetimes *lifetimes, const bool *notable,
                     const MsViewOptions *options);
bool ms_outline_is_case(const MsGraph *graph, uint32_t node);
bool ms_outline_returns(const MsBlockLifetime *block);
