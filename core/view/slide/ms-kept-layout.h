/* The layout that a slide was composed with, as plain numbers that a file can hold. It shows the
 * same whatever Graphviz or a later release would make of the graph. */
#pragma once

#include "view/ms-view.h"

typedef struct {
  MsBlockId block; /* Of a group, the first. */
  MsRect rect;
  uint32_t column;
} MsKeptBox;

typedef struct {
  MsBlockId from;
  MsBlockId to;
  bool is_back;
  bool wraps;
  bool label_on_left;
  MsPoint label;
  MsPoint pill;
  uint32_t n_numbers;
  const double *numbers; /* The x and y of each point in turn. */
} MsKeptEdge;

typedef struct {
  MsBlockId header;
  MsRect rect;
  uint32_t depth;
  bool resumes;
  bool irreducible;
} MsKeptLoop;

/* Owns nothing. A listing has no boxes, edges or loops. */
struct MsKeptLayout {
  /* The options that were chosen to suit the slide, in place of the view's. */
  MsForm form;
  bool changes_only;
  uint32_t wrap_width;
  MsSize room;

  MsSize size;
  uint32_t n_boxes;
  uint32_t n_edges;
  uint32_t n_loops;
  const MsKeptBox *boxes;
  const MsKeptEdge *edges;
  const MsKeptLoop *loops;
};

/* Each result is all in `arena`. A copy of NULL is NULL. The boxes and edges are taken from
 * `budget`; with more of them than that, only the options are kept. */
const MsKeptLayout *ms_kept_layout_new(MsArena *arena, const MsPlacement *placement,
                                       uint32_t *budget);
const MsKeptLayout *ms_kept_layout_copy(MsArena *arena, const MsKeptLayout *kept);

/* Places `plan` as it was kept, stretched where a box has grown. NULL if the plan has other boxes
 * or edges. */
MsPlacement *ms_kept_layout_place(const MsKeptLayout *kept, MsScenePlan *plan);
