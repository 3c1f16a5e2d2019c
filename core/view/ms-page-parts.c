#include "view/ms-page-parts.h"

#include "scene/ms-draw.h"

void ms_page_parts_clear(MsPageParts *parts) {
  g_clear_pointer(&parts->page, ms_scene_free);
}

static MsPoint map_point(MsPoint point, MsPoint offset, double scale) {
  return (MsPoint){point.x * scale + offset.x, point.y * scale + offset.y};
}

void ms_scene_append_scaled(MsScene *scene, const MsScene *other, MsPoint offset, double scale) {
  size_t first = scene->items->len;
  ms_scene_append(scene, other, (MsPoint){0, 0});
  for (size_t i = first; i < scene->items->len; i++) {
    MsItem *item = &g_array_index(scene->items, MsItem, i);
    MsPoint corner = map_point((MsPoint){item->bounds.x, item->bounds.y}, offset, scale);
    item->bounds =
        (MsRect){corner.x, corner.y, item->bounds.width * scale, item->bounds.height * scale};
    item->line_width *= (float)scale;
    item->radius *= (float)scale;
    if (item->kind == MS_ITEM_TEXT)
      item->text.font.size *= (float)scale;
    /* Appending has made the points the scene's own. */
    for (uint32_t p = 0; item->kind == MS_ITEM_PATH && p < item->path.n_points; p++)
      ((MsPoint *)item->path.points)[p] = map_point(item->path.points[p], offset, scale);
  }
}

static void draw_graph(MsScene *scene, const MsPageGraph *graph) {
  MsLook look = graph->look;
  look.viewport = graph->viewport;
  g_autoptr(MsScene) frame = ms_frame_new(graph->placement, graph->moment, &look);
  double scale = ms_page_graph_scale(graph);
  MsPoint offset = {graph->place.x - graph->viewport.x * scale,
                    graph->place.y - graph->viewport.y * scale};
  ms_draw_begin_graph(scene, graph->place, offset);
  ms_scene_append_scaled(scene, frame, offset, scale);
  ms_draw_end(scene)->bounds = graph->place;
}

MsScene *ms_page_parts_flatten(const MsPageParts *parts) {
  MsScene *scene = ms_scene_new();
  scene->bounds = parts->page->bounds;
  scene->background = parts->page->background;
  ms_scene_append(scene, parts->page, (MsPoint){0, 0});
  for (uint32_t i = 0; i < parts->n_graphs; i++)
    draw_graph(scene, &parts->graphs[i]);
  return scene;
}
