#include "talk/ms-slide-explorer.h"

#define LEAST_ZOOM 0.1
#define MOST_ZOOM 5.0

void ms_slide_explorer_apply(const MsSlideExplorer *explorer, MsPageParts *parts) {
  for (uint32_t i = 0; i < parts->n_graphs; i++) {
    MsPageGraph *graph = &parts->graphs[i];
    graph->look.selection = explorer->selections[i];
    if (ms_rect_is_empty(explorer->viewports[i]))
      continue;
    graph->viewport = explorer->viewports[i];
    graph->place = graph->room;
    graph->look.zoom = ms_page_graph_scale(graph);
  }
}

static MsPoint to_graph(const MsPageGraph *graph, MsPoint at) {
  double scale = ms_page_graph_scale(graph);
  return (MsPoint){graph->viewport.x + (at.x - graph->place.x) / scale,
                   graph->viewport.y + (at.y - graph->place.y) / scale};
}

/* The graph whose room is at that point, or else the first. */
static const MsPageGraph *graph_at(const MsPageParts *parts, MsPoint at) {
  for (uint32_t i = 1; i < parts->n_graphs; i++)
    if (ms_rect_holds(parts->graphs[i].room, at))
      return &parts->graphs[i];
  return parts->n_graphs > 0 ? parts->graphs : NULL;
}

/* Before and After move together. */
void ms_slide_explorer_move(MsSlideExplorer *explorer, const MsPageParts *parts, MsPoint at,
                            double factor, MsPoint shift) {
  const MsPageGraph *graph = graph_at(parts, at);
  if (!graph)
    return;
  MsPoint held = to_graph(graph, at);
  double zoom = CLAMP(ms_page_graph_scale(graph) * factor, LEAST_ZOOM, MOST_ZOOM);
  MsRect viewport = {held.x - (at.x + shift.x - graph->room.x) / zoom,
                     held.y - (at.y + shift.y - graph->room.y) / zoom, graph->room.width / zoom,
                     graph->room.height / zoom};
  for (uint32_t i = 0; i < parts->n_graphs; i++)
    if (parts->graphs[i].placement == graph->placement)
      explorer->viewports[i] = viewport;
}

void ms_slide_explorer_select(MsSlideExplorer *explorer, const MsPageParts *parts, MsPoint at) {
  const MsPageGraph *graph = graph_at(parts, at);
  if (!graph)
    return;
  MsLook look = graph->look;
  look.viewport = graph->viewport;
  look.interactive = true;
  g_autoptr(MsScene) scene = ms_frame_new(graph->placement, graph->moment, &look);
  MsElement picked = ms_scene_pick(scene, to_graph(graph, at));
  bool counts = ms_rect_holds(graph->place, at) && picked.kind != MS_ELEMENT_FOLD &&
                picked.kind != MS_ELEMENT_GROUP;
  for (uint32_t i = 0; i < parts->n_graphs; i++)
    explorer->selections[i] =
        counts && parts->graphs[i].placement == graph->placement ? picked : (MsElement){0};
}
