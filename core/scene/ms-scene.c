#include "scene/ms-scene.h"

#include <math.h>

MsScene *ms_scene_new(void) {
  MsScene *scene = g_new0(MsScene, 1);
  scene->arena = ms_arena_new();
  scene->items = g_array_new(false, false, sizeof(MsItem));
  scene->hits = g_array_new(false, false, sizeof(MsHit));
  return scene;
}

void ms_scene_free(MsScene *scene) {
  g_array_unref(scene->hits);
  g_array_unref(scene->items);
  ms_arena_unref(scene->arena);
  g_free(scene);
}

void ms_scene_append(MsScene *scene, const MsScene *other, MsPoint offset) {
  size_t first = scene->items->len;
  ms_arena_borrow(scene->arena, other->arena);
  g_array_append_vals(scene->items, other->items->data, other->items->len);
  scene->legend |= other->legend;
  for (size_t i = first; i < scene->items->len; i++) {
    MsItem *item = &g_array_index(scene->items, MsItem, i);
    item->bounds = ms_rect_move(item->bounds, offset);
    if (item->kind != MS_ITEM_PATH)
      continue;
    MsPoint *points = ms_arena_alloc(scene->arena, item->path.n_points * sizeof *points);
    for (uint32_t p = 0; p < item->path.n_points; p++)
      points[p] = (MsPoint){item->path.points[p].x + offset.x, item->path.points[p].y + offset.y};
    item->path.points = points;
  }
}

MsElement ms_scene_pick(const MsScene *scene, MsPoint point) {
  for (size_t i = scene->hits->len; i-- > 0;) {
    const MsHit *hit = &g_array_index(scene->hits, MsHit, i);
    if (ms_rect_holds(hit->rect, point))
      return hit->element;
  }
  return (MsElement){0};
}

const double *ms_dash_pattern(MsDash dash) {
  static const double patterns[][2] = {[MS_DASH_LONG] = {6.5, 3.5}, [MS_DASH_DOTS] = {2, 3}};
  return patterns[dash];
}

double ms_dash_offset(const MsItem *item) {
  if (item->kind != MS_ITEM_PATH || !item->dash)
    return 0;
  double length = ms_points_length(item->path.points, item->path.n_points, item->radius);
  return MS_DASH_PERIOD - fmod(length, MS_DASH_PERIOD);
}
