#include "scene/ms-scene.h"

#include <math.h>
#include <string.h>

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

static guint hash_item(const void *key) {
  const MsItem *item = key;
  return g_double_hash(&item->bounds.x) * 31 + (guint)llround(item->bounds.y) + item->kind;
}

static gboolean same_item(const void *first, const void *second) {
  const MsItem *a = first, *b = second;
  if (a->kind != b->kind || a->fill != b->fill || a->radius != b->radius ||
      !ms_rect_contains(a->bounds, b->bounds) || !ms_rect_contains(b->bounds, a->bounds))
    return false;
  if (a->kind == MS_ITEM_PATH)
    return a->path.n_points == b->path.n_points &&
           memcmp(a->path.points, b->path.points, a->path.n_points * sizeof(MsPoint)) == 0;
  return a->kind == MS_ITEM_BOX ||
         (a->text.font.size == b->text.font.size && g_str_equal(a->text.string, b->text.string));
}

static bool is_plain_ink(const MsItem *item) {
  return (item->fill & 0xff) == 0xff && !item->stroke &&
         (item->kind == MS_ITEM_BOX || item->kind == MS_ITEM_PATH ||
          (item->kind == MS_ITEM_TEXT && item->text.n_runs == 0));
}

void ms_scene_drop_repeats(MsScene *scene) {
  g_autoptr(GHashTable) later = g_hash_table_new(hash_item, same_item);
  MsItem *items = (MsItem *)(void *)scene->items->data;
  uint32_t first_kept = scene->items->len;
  int depth = 0;
  for (uint32_t i = scene->items->len; i-- > 0;) {
    depth += (items[i].kind == MS_ITEM_END) - (items[i].kind == MS_ITEM_BEGIN);
    bool may_repeat = depth == 0 && is_plain_ink(&items[i]);
    if (may_repeat && g_hash_table_contains(later, &items[i]))
      continue;
    items[--first_kept] = items[i];
    if (may_repeat)
      g_hash_table_add(later, &items[first_kept]);
  }
  g_array_remove_range(scene->items, 0, first_kept);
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
