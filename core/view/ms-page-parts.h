/* A page or a slide taken apart: its graphs, which move, and all the rest, which stands still. */
#pragma once

#include "scene/frame/ms-frame.h"
#include "view/ms-view.h"

/* A graph as a page shows it. Owns nothing. */
typedef struct {
  const MsPlacement *placement; /* The same from one stop of a view to the next. */
  MsMoment moment;
  MsLook look;
  MsRect viewport; /* What is in sight, in the graph's coordinates. */
  MsRect place;    /* Where that goes on the page, which may be larger or smaller. */
  MsRect room;     /* All of the page that the graph could fill, were the reader to pan. */
} MsPageGraph;

/* Owns its scene. */
typedef struct {
  MsScene *page;
  uint32_t n_graphs;
  MsPageGraph graphs[MS_MOST_PANES];
} MsPageParts;

static inline double ms_page_graph_scale(const MsPageGraph *graph) {
  return graph->viewport.width > 0 ? graph->place.width / graph->viewport.width : 1;
}

void ms_page_parts_clear(MsPageParts *parts);
/* The page with its graphs on it, for the caller to free. */
MsScene *ms_page_parts_flatten(const MsPageParts *parts);

/* Adds the items of `other`, enlarged by `scale` and then moved by `offset`. */
void ms_scene_append_scaled(MsScene *scene, const MsScene *other, MsPoint offset, double scale);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsPageParts, ms_page_parts_clear)
