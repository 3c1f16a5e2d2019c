#include "export/ms-film.h"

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

struct MsFilm {
  MsArena *arena;
  Element root;
  MsFilmShot *shots;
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

static Merge begin_merge(MsFilm *film, Element *group) {
  if (!group->children) {
    group->children = ms_arena_new0(film->arena, Element, 1);
    group->shown = g_ptr_array_new();
    ms_arena_own(film->arena, group->shown, (GDestroyNotify)g_ptr_array_unref);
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

static Element *show(MsFilm *film, Merge *merge, const char *markup) {
  Element *element = find_earlier(merge, markup);
  if (!element) {
    element = ms_arena_new0(film->arena, Element, 1);
    *element = (Element){.open = ms_arena_strdup(film->arena, markup),
                         .from = film->n_frames,
                         .next = merge->last->next};
    merge->last->next = element;
  }
  element->to = film->n_frames + 1;
  g_ptr_array_add(merge->group->shown, element);
  return merge->last = element;
}

static void add_frame(MsFilm *film, const MsScene *scene) {
  g_autoptr(GString) markup = g_string_new(NULL);
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Merge));
  g_array_set_clear_func(open, end_merge);
  Merge root = begin_merge(film, &film->root);
  g_array_append_val(open, root);
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    Merge *merge = &g_array_index(open, Merge, open->len - 1);
    ms_svg_write_item(g_string_truncate(markup, 0), item);
    if (item->kind == MS_ITEM_END) {
      if (!merge->group->close)
        merge->group->close = ms_arena_strdup(film->arena, markup->str);
      g_array_set_size(open, open->len - 1);
    } else if (item->kind == MS_ITEM_BEGIN) {
      Merge inner = begin_merge(film, show(film, merge, markup->str));
      g_array_append_val(open, inner);
    } else {
      show(film, merge, markup->str);
    }
  }
  film->root.to = ++film->n_frames;
  film->background = scene->background;
  film->size.width = MAX(film->size.width, scene->bounds.width);
  film->size.height = MAX(film->size.height, scene->bounds.height);
}

static void add_shot(MsFilm *film, const MsReel *reel, uint32_t index, uint32_t n_frames) {
  MsFilmShot *shot = &film->shots[index];
  shot->first_frame = film->n_frames;
  for (uint32_t frame = 1; frame <= n_frames; frame++) {
    g_autoptr(MsScene) scene = ms_reel_draw(reel, index, (double)frame / n_frames);
    add_frame(film, scene);
    shot->size = (MsSize){scene->bounds.width, scene->bounds.height};
  }
  shot->last_frame = film->n_frames - 1;
}

MsFilm *ms_film_new(const MsReel *reel, GCancellable *cancellable, GError **error) {
  uint32_t n_shots = ms_reel_n_shots(reel);
  uint32_t per_step = CLAMP(FRAME_BUDGET / n_shots, 1, FRAMES_PER_STEP);
  MsArena *arena = ms_arena_new();
  g_autoptr(MsFilm) film = ms_arena_new0(arena, MsFilm, 1);
  film->arena = arena;
  film->shots = ms_arena_new0(arena, MsFilmShot, n_shots);
  for (uint32_t i = 0; i < n_shots; i++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    add_shot(film, reel, i, ms_reel_shot(reel, i)->step ? per_step : 1);
  }
  return g_steal_pointer(&film);
}

void ms_film_free(MsFilm *film) {
  ms_arena_unref(film->arena);
}

const MsFilmShot *ms_film_shot(const MsFilm *film, uint32_t shot) {
  return &film->shots[shot];
}

uint32_t ms_film_n_frames(const MsFilm *film) {
  return film->n_frames;
}

MsColor ms_film_background(const MsFilm *film) {
  return film->background;
}

typedef struct {
  GString *out;
  uint32_t still;
  MsFilmTimer timer;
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

void ms_film_write(const MsFilm *film, GString *out, const char *title, uint32_t still,
                   MsFilmTimer timer, const void *data) {
  ms_svg_begin(out, (MsRect){0, 0, film->size.width, film->size.height}, film->background, title);
  write_children(&(Writer){out, still, timer, data}, &film->root);
  ms_svg_end(out);
}
