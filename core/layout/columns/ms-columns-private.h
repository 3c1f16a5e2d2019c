/* A wrapped layout while it is being made. All of it lives in arenas.
 *
 * Above each row is a channel, where edges run sideways, and below the last row of a column is one
 * more. Channels are numbered through all the columns, and a row has the number of the one above.
 * Levels count both: 2n is channel n, and 2n + 1 is row n. So no two columns share a level. */
#pragma once

#include "layout/columns/ms-columns.h"
#include "layout/columns/ms-skyline.h"
#include "layout/rank/ms-flow.h"

enum {
  MS_COLUMN_GRID = 8,     /* The middles of boxes, and lanes, stand on multiples of this. */
  MS_COLUMN_PITCH = 6,    /* Between lines that run side by side. */
  MS_COLUMN_MARGIN = 10,  /* Around the picture. */
  MS_FRAME_CLEARANCE = 6, /* Beside a frame, and below one that is inside another. */
  MS_FRAME_DROP = 13,     /* From a row to the innermost frame that ends there. */
};

/* What does not depend on where the rows are cut. */
typedef struct {
  const MsFlow *flow;
  const MsSize *sizes;
  uint32_t n_rows;
  uint32_t *row_of;    /* By node. */
  bool *is_dead_end;   /* By node: it starts a short branch that leads nowhere else. */
  MsBuckets rows;      /* The nodes of each row. */
  MsRows *loop_rows;   /* By loop. */
  uint32_t *scope_of;  /* By edge: the innermost loop that holds both ends, or MS_NO_LOOP. */
  uint32_t *bundle_of; /* By edge: the first of the edges that share its lanes. */
} MsRanking;

typedef enum {
  MS_PART_NODE,
  MS_PART_LANE,  /* A vertical line in one column, for a bundle of edges. */
  MS_PART_FRAME, /* What there is of a loop in one column. */
  MS_PART_COLUMN,
} MsColumnPartKind;

typedef struct {
  MsColumnPartKind kind;
  uint32_t id; /* The node, the bundle, the loop or the column. */
  uint32_t column;
  uint32_t parent; /* The frame or column that holds it. */
  MsRows levels;
  bool has_wish; /* Without one, a lane goes outside what it passes. */
  int32_t wish;  /* For `x`. A frame's or a column's is that of its first node. */
  int32_t x;     /* In its column. */
  int32_t left;  /* How far it reaches from `x`, with the room around it. */
  int32_t right;
  uint32_t nesting; /* Of a frame: how many inside it end in the same row. */
  /* Of a lane that goes on in another column: its way under its own and up the gutter, and the
   * height at which its bundle runs over the columns. */
  bool leaves;
  double under;
  double gutter;
  double over;
} MsColumnPart;

/* An edge's way through a channel, from a part above to one below. */
typedef struct {
  uint32_t channel; /* MS_NO_NODE if the edge has no such hop. */
  uint32_t upper;
  uint32_t lower;
  int32_t from;
  int32_t to;
  uint32_t track;
} MsHop;

/* A back edge is laid out from its target down to its source. */
typedef struct {
  uint32_t lanes[2]; /* In the columns of its upper and lower ends; MS_NO_NODE if it needs none. */
  MsHop hops[2];     /* Below its upper end, and above its lower one. */
} MsWay;

typedef struct {
  uint32_t n_tracks;
  uint32_t n_closing; /* How deep the frames nest that end above it, */
  uint32_t n_resumed; /* and those that go on from the column before. */
  bool opens;         /* A frame starts below it. */
  bool turns_back;    /* A back edge runs in it, so frames close below its tracks. */
  double closings;
  double tracks;
  double bottom;
} MsChannel;

typedef struct {
  uint32_t first; /* Channels. */
  uint32_t last;
  double x; /* In the picture, of its own 0. */
  double bottom;
} MsColumn;

/* The rows, cut into columns in one way. The caller frees its arena. */
typedef struct {
  MsArena *arena;
  const MsRanking *ranking;
  uint32_t n_columns;
  uint32_t n_channels;
  uint32_t n_parts;
  MsColumn *columns;
  MsChannel *channels;
  MsColumnPart *parts; /* The nodes, then the columns. Frames and lanes follow what holds them. */
  MsWay *ways;         /* By edge. */
  double top;          /* Of the columns, whose heights count from there. */
  MsSize size;
} MsWrapping;

/* ms-columns-parts.c. Column n starts at row cuts[n]; the last of `cuts` is the number of rows. */
MsWrapping ms_wrapping_new(const MsRanking *ranking, const uint32_t *cuts, uint32_t n_columns);
/* The parts that each part holds. The caller clears them. */
MsBuckets ms_wrapping_members(const MsWrapping *wrapping);

/* ms-columns-dot.c. For a graph that is too large, these change nothing and succeed. */
bool ms_ranks_from_dot(const MsRanking *ranking, uint32_t *ranks, GCancellable *cancellable,
                       GError **error);
bool ms_wishes_from_dot(MsWrapping *wrapping, GCancellable *cancellable, GError **error);

/* ms-columns-pack.c */
void ms_wrapping_wish(MsWrapping *wrapping);
void ms_wrapping_pack(MsWrapping *wrapping);

/* ms-columns-channels.c: finds the heights, the way from column to column, and the size. */
void ms_wrapping_space(MsWrapping *wrapping);

/* ms-columns-routes.c */
void ms_wrapping_draw(const MsWrapping *wrapping, MsLayout *layout);

static inline MsEdge ms_edge_downwards(const MsFlowEdge *edge) {
  return edge->is_back ? (MsEdge){edge->to, edge->from} : (MsEdge){edge->from, edge->to};
}

/* Edges share lanes by their lower ends, except for those that fan out from their upper ones. */
static inline bool ms_edge_fans_out(const MsFlowEdge *edge, const MsGraph *graph) {
  return edge->is_back || (edge->is_case && ms_graph_n_preds(graph, edge->to) == 1);
}

static inline uint32_t ms_part_row(const MsColumnPart *node) {
  return node->levels.top / 2;
}

/* Whether it is a frame whose loop starts in an earlier column. */
static inline bool ms_part_resumes(const MsColumnPart *part) {
  return part->kind == MS_PART_FRAME && part->levels.top % 2 == 0;
}
