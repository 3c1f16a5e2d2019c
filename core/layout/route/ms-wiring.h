/* Which edges share a lane, and the links that tie nodes and lanes together across the channels
 * between rows. A wiring owns its arrays. */
#pragma once

#include "layout/rank/ms-flow.h"

typedef enum {
  MS_LINK_ABSENT,
  MS_LINK_DOWN,  /* From an item in `row` to one in the next row. */
  MS_LINK_UNDER, /* From a node, under `row`, to a lane that goes up. */
  MS_LINK_OVER,  /* From such a lane, over `row`, to a node. */
  MS_N_LINK_KINDS,
} MsLinkKind;

typedef struct {
  MsLinkKind kind;
  uint32_t from;
  uint32_t to;
  uint32_t row;
} MsRowLink;

typedef struct {
  uint32_t *host;     /* By edge: the edge whose lane it takes; itself unless it joins another. */
  uint32_t *n_guests; /* By edge. */
  uint32_t n_links;
  MsRowLink *links; /* Two for each edge: see below. */
} MsWiring;

/* Lanes to one target merge where no node is between them. `positions` gives each item's place
 * from left to right. With `piece_of`, only lanes of one piece merge. */
MsWiring *ms_wiring_new(const MsFlow *flow, const uint32_t *positions, const uint32_t *piece_of);
void ms_wiring_free(MsWiring *wiring);

/* Has each branch of a conditional leave on the side that it is going to. */
void ms_wiring_choose_sides(const MsWiring *wiring, MsFlow *flow, const uint32_t *positions);

/* The link by which an edge leaves its source. */
static inline uint32_t ms_departure(uint32_t edge) {
  return 2 * edge;
}

/* The link from an edge's own lane to its target; absent if it has no lane of its own. */
static inline uint32_t ms_arrival(uint32_t edge) {
  return 2 * edge + 1;
}

static inline uint32_t ms_link_edge(uint32_t link) {
  return link / 2;
}

/* Where a link leaves a node. */
static inline MsBranchSide ms_link_side(const MsFlow *flow, uint32_t link) {
  uint32_t edge = ms_link_edge(link);
  return link == ms_departure(edge) ? flow->edges[edge].side : MS_SIDE_NONE;
}

/* Channel c is the gap above row c. */
static inline uint32_t ms_link_channel(const MsRowLink *link) {
  return link->row + (link->kind != MS_LINK_OVER);
}

/* Whether an item takes room in the picture. */
static inline bool ms_wiring_shows(const MsWiring *wiring, const MsFlow *flow, uint32_t item) {
  return ms_flow_is_node(flow, item) ||
         wiring->links[ms_arrival(item - flow->graph->n_nodes)].kind != MS_LINK_ABSENT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsWiring, ms_wiring_free)
