#include "export/ms-svg-animation.h"

#include "scene/output/ms-svg.h"

enum {
  FRAMES_PER_STEP = 16,
  FRAME_BUDGET = 1600, /* A long pass gets fewer frames for each step, down to one. */
};

typedef struct Element Element;
struct Element {
  const char *open;  /* The markup of a shape, or of a group's opening tag. */
  const char *close; /* NULL unless it is a group. */
  uint32_t from;
  uint32_t to;
  Element *next;     /* In the order of drawing, among all that its parent ever holds. */
  Element *children; /* A group's list starts with an empty element, to insert after. */
  GPtrArray *shown;  /* A group's children in the latest frame. */
};

struct MsSvgAnimation {
  MsArena *arena;
  Element root;
  MsStopFrames *stops;
  uint32_t n_frames;
  MsSize size;
  MsColor background;
};

/* Matches one frame's children of a group with those of the frame before, in order. */
typedef struct {
  Element *group;
  GPtrArray *earlier;
  uint32_t position;     /* In `earlier`, after the last match. */
  GHashTable *by_markup; /* From markup to a place in `earlier`; made at the first mismatch. */
  Element *last;
} Merge;

static Merge begin_merge(MsSvgAnimation *animation, Element *group) {
  if (!group->children) {
    group->children = ms_arena_new0(animation->arena, Element, 1);
    group->shown = g_ptr_array_new();
    ms_arena_own(animation->arena, group->shown, (GDestroyNotify)g_ptr_array_unref);
  }
  GPtrArray *earlier = g_ptr_array_new();
  g_ptr_array_extend(earlier, group->shown, NULL, NULL);
  g_ptr_array_set_size(group->shown, 0);
  return (Merge){.group = group, .earlier = earlier, .last = group->children};
}

static void end_merge(void *data) {
  Merge *merge = data;
  g_ptr_array_unref(merge->earlier);
  g_clear_pointer(&merge->by_markup, g_hash_table_unref);
}

static Element *find_earlier(Merge *merge, const char *markup) {
  Element **earlier = (Element **)merge->earlier->pdata;
  if (merge->position == merge->earlier->len)
    return NULL;
  if (!g_str_equal(earlier[merge->position]->open, markup)) {
    if (!merge->by_markup) {
      merge->by_markup = g_hash_table_new(g_str_hash, g_str_equal);
      for (uint32_t i = merge->earlier->len; i-- > merge->position;)
        g_hash_table_insert(merge->by_markup, (char *)earlier[i]->open, GUINT_TO_POINTER(i));
    }
    uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(merge->by_markup, markup));
    if (found <= merge->position)
      return NULL;
    merge->position = found;
  }
  return earlier[merge->position++];
}

static Element *show(MsSvgAnimation *animation, Merge *merge, const char *markup) {
  Element *element = find_earlier(merge, markup);
  if (!element) {
    element = ms_arena_new0(animation->arena, Element, 1);
    *element = (Element){.open = ms_arena_strdup(animation->arena, markup),
                         .from = animation->n_frames,
                         .next = merge->last->next};
    merge->last->next = element;
  }
  element->to = animation->n_frames + 1;
  g_ptr_array_add(merge->group->shown, element);
  return merge->last = element;
}

static void add_frame(MsSvgAnimation *animation, const MsScene *scene) {
  g_autoptr(GString) markup = g_string_new(NULL);
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Merge));
  g_array_set_clear_func(open, end_merge);
  Merge root = begin_merge(animation, &animation->root);
  g_array_append_val(open, root);
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    Merge *merge = &g_array_index(open, Merge, open->len - 1);
    ms_svg_write_item(&(MsSvgWriter){g_string_truncate(markup, 0)}, item);
    if (item->kind == MS_ITEM_END) {
      if (!merge->group->close)
        merge->group->close = ms_arena_strdup(animation->arena, markup->str);
      g_array_set_size(open, open->len - 1);
    } else if (item->kind == MS_ITEM_BEGIN) {
      Merge inner = begin_merge(animation, show(animation, merge, markup->str));
      g_array_append_val(open, inner);
    } else {
      show(animation, merge, markup->str);
    }
  }
  animation->root.to = ++animation->n_frames;
  animation->background = scene->background;
  animation->size.width = MAX(animation->size.width, scene->bounds.width);
  animation->size.height = MAX(animation->size.height, scene->bounds.height);
}

static void add_stop(MsSvgAnimation *animation, const MsPageSequence *sequence, uint32_t index,
                     uint32_t n_frames) {
  MsStopFrames *stop = &animation->stops[index];
  stop->first_frame = animation->n_frames;
  for (uint32_t frame = 1; frame <= n_frames; frame++) {
    g_autoptr(MsScene) scene = ms_page_sequence_draw(sequence, index, (double)frame / n_frames);
    add_frame(animation, scene);
    stop->size = (MsSize){scene->bounds.width, scene->bounds.height};
  }
  stop->last_frame = animation->n_frames - 1;
}

MsSvgAnimation *ms_svg_animation_new(const MsPageSequence *sequence, GCancellable *cancellable,
                                     GError **error) {
  uint32_t n_stops = sequence->n_stops;
  uint32_t per_step = CLAMP(FRAME_BUDGET / n_stops, 1, FRAMES_PER_STEP);
  MsArena *arena = ms_arena_new();
  g_autoptr(MsSvgAnimation) animation = ms_arena_new0(arena, MsSvgAnimation, 1);
  animation->arena = arena;
  animation->stops = ms_arena_new0(arena, MsStopFrames, n_stops);
  for (uint32_t i = 0; i < n_stops; i++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    add_stop(animation, sequence, i, sequence->stops[i].step ? per_step : 1);
  }
  return g_steal_pointer(&animation);
}

void ms_svg_animation_free(MsSvgAnimation *animation) {
  ms_arena_unref(animation->arena);
}

const MsStopFrames *ms_svg_animation_stop(const MsSvgAnimation *animation, uint32_t stop) {
  return &animation->stops[stop];
}

uint32_t ms_svg_animation_n_frames(const MsSvgAnimation *animation) {
  return animation->n_frames;
}

MsColor ms_svg_animation_background(const MsSvgAnimation *animation) {
  return animation->background;
}

typedef struct {
  GString *out;
  uint32_t still;
  MsSvgAnimationTimer timer;
  const void *data;
} Writer;

static bool same_time(const Element *a, const Element *b) {
  return a && b && a->from == b->from && a->to == b->to;
}

/* Recurses as deep as a scene nests its groups, which is a few levels whatever the input. */
static void write_children(const Writer *writer, const Element *group) {
  const Element *previous = NULL;
  for (const Element *child = group->children->next; child; previous = child, child = child->next) {
    bool timed = !same_time(child, group);
    if (timed && !same_time(child, previous)) {
      bool shown = child->from <= writer->still && writer->still < child->to;
      g_string_append(writer->out, shown ? "<g" : "<g display=\"none\"");
      writer->timer(writer->out, child->from, child->to, writer->data);
    }
    g_string_append(writer->out, child->open);
    if (child->close) {
      write_children(writer, child);
      g_string_append(writer->out, child->close);
    }
    if (timed && !same_time(child, child->next))
      g_string_append(writer->out, "</g>\n");
  }
}

void ms_svg_animation_write(const MsSvgAnimation *animation, GString *out, const char *title,
                            uint32_t still, MsSvgAnimationTimer timer, const void *data) {
  ms_svg_begin(out, (MsRect){0, 0, animation->size.width, animation->size.height},
               animation->background, title);
  write_children(&(Writer){out, still, timer, data}, &animation->root);
  ms_svg_end(out);
}
