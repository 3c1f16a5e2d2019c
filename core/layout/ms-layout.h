/* Where the boxes of a graph go and how its edges run: a layered drawing after Sugiyama, whose
 * phases are the folders rank, order, position and route. Graphviz can do the first three.
 *
 * A layout is immutable and reference-counted,
 * owns its arrays, and does not refer to its input. Any thread may call any of these functions. */
#pragma once

#include "analysis/ms-graph.h"
#include "layout/ms-engine.h"
#include "layout/ms-geometry.h"

#include <gio/gio.h>

/* The room that routes leave for what is drawn on them. */
enum {
  MS_ROUTE_CORNER_RADIUS = 8,
  MS_ROUTE_ARROW_LENGTH = 9,
};

/* An edge, as horizontal and vertical lines. It leaves the bottom of its source downwards, and
 * ends downwards on the top of its target, where the arrow's tip goes. Edges that have one target,
 * or that leave one switch, may share part of their way. */
typedef struct {
  uint32_t from;
  uint32_t to;
  bool is_back; /* It runs up the picture, or around one box. */
  bool wraps;   /* It goes to another column. */
  uint32_t n_points;
  const MsPoint *points;
  double length;
  /* A line of text is centred on label.y. It starts at label.x, or ends there if it is on the
   * left. */
  MsPoint label;
  bool label_on_left;
  MsPoint pill; /* The centre of a small badge, on a stretch that is this edge's own. */
} MsRoute;

/* What there is of a loop in one column. */
typedef struct {
  MsRect rect;
  uint32_t header;
  uint32_t depth;
  bool resumes; /* The loop starts in an earlier column. */
  bool irreducible;
} MsLoopFrame;

typedef struct MsPlan MsPlan;
typedef struct MsRectIndex MsRectIndex;

typedef struct {
  uint32_t n_nodes;
  uint32_t n_edges;
  MsRect *boxes;   /* By node. */
  MsRoute *routes; /* Route i is the edge to graph->succs[i]. */
  MsRect bounds;   /* Starts at (0, 0), and includes a margin. */
  bool is_draft;   /* It stands in for Graphviz's picture, which ms_layout_new() gives. */
  char *notice;    /* For the user, if Graphviz failed and this is the draft instead; else NULL. */
  /* Only for an input with a `room`. */
  uint32_t n_frames;
  MsLoopFrame *frames; /* Each follows the one around it. */
  uint32_t *column_of; /* By node. */

  /* Private. */
  MsPlan *plan;
  MsPoint *points;
  MsRectIndex *box_index;
  MsRectIndex *route_index;
} MsLayout;

typedef struct {
  /* Of two successors, the first leaves on the left unless that makes edges cross. */
  const MsGraph *graph;
  const MsSize *sizes; /* By node. */
  /* The rest is optional. */
  const uint32_t *keys; /* By node: what it is known by in `previous`; by default, its number. */
  /* A layout to stay close to, unless it was asked of another engine. If it is of the same graph,
   * only the spacing changes. Otherwise the nodes that remain keep their order, except that
   * MS_ENGINE_GRAPHVIZ starts afresh. */
  const MsLayout *previous;
  MsEngine engine;
  /* If it is not empty, asks for the tight layout of the folder columns, wrapped to suit this. Back
   * edges then meet the sides of boxes. */
  MsSize room;
  /* By node. If it is given, the boxes stand in one column, in the rising order of these. */
  const int64_t *column_ranks;
} MsLayoutInput;

/* Lays out at once, in this process, and so without Graphviz. */
MsLayout *ms_layout_new_draft(const MsLayoutInput *input);

/* Blocks while Graphviz works in another process. If that fails or takes too long, the result is
 * the draft with a notice. Gives NULL, and G_IO_ERROR_CANCELLED, only when cancelled. */
MsLayout *ms_layout_new(const MsLayoutInput *input, GCancellable *cancellable, GError **error);

/* A copy of the boxes, routes, bounds, frames and columns of `drawing`, stretched where a box needs
 * more room than it has. `sizes` is by node. */
MsLayout *ms_layout_new_traced(const MsLayout *drawing, const MsSize *sizes);

void ms_layout_unref(MsLayout *layout);

/* Fills two arrays of uint32_t with the nodes and the edges that meet `area`, in rising order, in
 * time that follows their number. Either may be NULL. Widen `area` to allow for labels. */
void ms_layout_find(const MsLayout *layout, MsRect area, GArray *nodes, GArray *edges);

/* The point at `fraction`, from 0 to 1, of the route's length. */
MsPoint ms_route_point_at(const MsRoute *route, double fraction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLayout, ms_layout_unref)
