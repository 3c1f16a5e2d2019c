#include "export/ms-svg-animation-private.h"

#include "scene/ms-draw.h"

#include <math.h>

/* A group while one frame's children are matched with those that it has had. */
typedef struct {
  MsSvgElement *element;
  uint32_t last_shown; /* The frame after the last one in which it showed before. */
  GSequenceIter *top;  /* The uppermost child so far in this frame, or NULL. */
  MsPoint origin;      /* Of its children's coordinates, in the frame's scene. */
  uint32_t n_graphs;
} Merge;

static void clear_group(void *data) {
  MsSvgGroup *group = data;
  g_sequence_free(group->children);
  g_hash_table_unref(group->by_markup);
  g_clear_pointer(&group->moves, g_array_unref);
}

static MsSvgGroup *group_new(MsArena *arena) {
  MsSvgGroup *group = ms_arena_new0(arena, MsSvgGroup, 1);
  group->children = g_sequence_new(NULL);
  group->by_markup = g_hash_table_new(g_str_hash, g_str_equal);
  ms_arena_own(arena, group, clear_group);
  return group;
}

MsSvgAnimation *ms_svg_animation_new(void) {
  MsArena *arena = ms_arena_new();
  MsSvgAnimation *animation = ms_arena_new0(arena, MsSvgAnimation, 1);
  *animation = (MsSvgAnimation){
      .arena = arena,
      .styles = ms_svg_styles_new(),
      .root = {.shown = ms_arena_new0(arena, MsFrameSpan, 1), .group = group_new(arena)},
      .shapes = g_hash_table_new(g_str_hash, g_str_equal),
      .starts = g_array_set_size(g_array_new(false, true, sizeof(double)), 1)};
  return animation;
}

void ms_svg_animation_free(MsSvgAnimation *animation) {
  ms_svg_styles_free(animation->styles);
  g_hash_table_unref(animation->shapes);
  g_array_unref(animation->starts);
  ms_arena_unref(animation->arena);
}

void ms_svg_animation_cut(MsSvgAnimation *animation) {
  animation->n_cuts++;
}

static bool is_below_top(const Merge *merge, const MsSvgElement *element) {
  return merge->top && g_sequence_iter_compare(element->place, merge->top) <= 0;
}

/* An element is used again if that draws it above those before it. Groups and lines do not cover
 * their like, so their order is free. */
static MsSvgElement *find_or_add(MsSvgAnimation *animation, Merge *merge, const char *markup,
                                 bool is_ordered) {
  MsSvgGroup *group = merge->element->group;
  MsSvgElement *element = g_hash_table_lookup(group->by_markup, markup);
  if (element && element->shown->to <= ms_svg_animation_n_frames(animation) &&
      !(is_ordered && is_below_top(merge, element)))
    return element;
  element = ms_arena_new0(animation->arena, MsSvgElement, 1);
  element->markup = ms_arena_strdup(animation->arena, markup);
  element->place = g_sequence_insert_before(merge->top ? g_sequence_iter_next(merge->top)
                                                       : g_sequence_get_begin_iter(group->children),
                                            element);
  g_hash_table_insert(group->by_markup, (char *)element->markup, element);
  return element;
}

static void show(MsSvgAnimation *animation, Merge *merge, MsSvgElement *element) {
  uint32_t frame = ms_svg_animation_n_frames(animation);
  if (!element->shown || element->shown->to != merge->last_shown)
    element->shown =
        ms_arena_memdup(animation->arena, &(MsFrameSpan){.from = frame, .earlier = element->shown},
                        sizeof(MsFrameSpan));
  element->shown->to = frame + 1;
  if (!is_below_top(merge, element))
    merge->top = element->place;
}

static const char *write_item(const MsSvgAnimation *animation, GString *markup, const MsItem *item,
                              MsPoint origin) {
  MsSvgWriter writer = {.out = g_string_truncate(markup, 0),
                        .styles = animation->styles,
                        .is_within_code = true,
                        .origin = origin};
  ms_svg_write_item(&writer, item);
  return g_string_truncate(markup, markup->len - strlen("\n"))->str;
}

/* Only texts are shared, so that a block's outline and an edge keep their own coordinates. */
static void share(MsSvgAnimation *animation, MsSvgElement *element, const MsItem *item,
                  MsPoint origin, GString *markup) {
  MsPoint corner = {item->bounds.x, ms_rect_center(item->bounds).y};
  element->at = (MsPoint){corner.x - origin.x, corner.y - origin.y};
  element->shape =
      g_hash_table_lookup(animation->shapes, write_item(animation, markup, item, corner));
  if (!element->shape) {
    element->shape = ms_arena_new0(animation->arena, MsSharedText, 1);
    element->shape->markup = ms_arena_strdup(animation->arena, markup->str);
    g_hash_table_insert(animation->shapes, (char *)element->shape->markup, element->shape);
  }
  element->shape->n_uses++;
}

static void add_shape(MsSvgAnimation *animation, Merge *merge, const MsItem *item,
                      GString *markup) {
  MsSvgElement *element =
      find_or_add(animation, merge, write_item(animation, markup, item, merge->origin),
                  item->kind != MS_ITEM_PATH);
  if (!element->shown && item->kind == MS_ITEM_TEXT)
    share(animation, element, item, merge->origin, markup);
  show(animation, merge, element);
}

/* The graph keeps the coordinates that it had in its first frame. Returns their origin in this. */
static MsPoint move_camera(MsSvgGroup *group, const MsItem *item, uint32_t frame) {
  if (!group->moves) {
    group->moves = g_array_new(false, false, sizeof(MsCameraMove));
    group->origin = item->group.origin;
  }
  MsPoint origin = {item->group.origin.x - group->origin.x, item->group.origin.y - group->origin.y};
  MsCameraMove move = {.frame = frame, .place = item->bounds, .shift = origin};
  g_array_append_val(group->moves, move);
  return origin;
}

static Merge begin_group(MsSvgAnimation *animation, Merge *merge, const MsItem *item,
                         GString *markup) {
  bool has_camera = !ms_rect_is_empty(item->bounds);
  if (has_camera)
    g_string_printf(markup, "%s %u %u", item->group.role, animation->n_cuts, merge->n_graphs++);
  else
    write_item(animation, markup, item, merge->origin);
  /* The two graphs of a page have one tag, but not one content. */
  if (!has_camera && ms_item_begins_graph(item))
    g_string_append_printf(markup, "%*s", (int)merge->n_graphs++, "");
  MsSvgElement *element = find_or_add(animation, merge, markup->str, false);
  Merge inner = {.element = element,
                 .last_shown = element->shown ? element->shown->to : 0,
                 .origin = merge->origin};
  if (!element->group) {
    element->group = group_new(animation->arena);
    element->group->role = ms_arena_strdup(animation->arena, item->group.role);
  }
  if (has_camera)
    inner.origin = move_camera(element->group, item, ms_svg_animation_n_frames(animation));
  show(animation, merge, element);
  return inner;
}

void ms_svg_animation_add_frame(MsSvgAnimation *animation, const MsScene *scene, double seconds) {
  uint32_t frame = ms_svg_animation_n_frames(animation);
  g_autoptr(GString) markup = g_string_new(NULL);
  g_autoptr(GArray) open = g_array_new(false, false, sizeof(Merge));
  g_array_append_vals(open, &(Merge){.element = &animation->root, .last_shown = frame}, 1);
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    Merge *merge = &g_array_index(open, Merge, open->len - 1);
    if (item->kind == MS_ITEM_END) {
      g_array_set_size(open, open->len - 1);
    } else if (item->kind == MS_ITEM_BEGIN) {
      Merge inner = begin_group(animation, merge, item, markup);
      g_array_append_val(open, inner);
    } else {
      add_shape(animation, merge, item, markup);
    }
  }
  double end = g_array_index(animation->starts, double, frame) + seconds;
  g_array_append_val(animation->starts, end);
  animation->root.shown->to = frame + 1;
  animation->background = scene->background;
  animation->size.width = MAX(animation->size.width, scene->bounds.width);
  animation->size.height = MAX(animation->size.height, scene->bounds.height);
}
