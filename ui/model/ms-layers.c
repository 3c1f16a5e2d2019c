#include "model/ms-layers.h"

#include <string.h>

typedef struct {
  MsArena *arena;
  const char *name;
  MsStage *stage;
  MsViewOptions options;
} Layer;

struct MsLayers {
  GArray *items; /* Of Layer. */
};

static void clear_layer(void *data) {
  Layer *layer = data;
  ms_stage_unref(layer->stage);
  ms_arena_unref(layer->arena);
}

MsLayers *ms_layers_new(void) {
  MsLayers *layers = g_new(MsLayers, 1);
  layers->items = g_array_new(FALSE, FALSE, sizeof(Layer));
  g_array_set_clear_func(layers->items, clear_layer);
  return layers;
}

void ms_layers_free(MsLayers *layers) {
  g_array_unref(layers->items);
  g_free(layers);
}

bool ms_layers_set(MsLayers *layers, const char *name, MsStage *stage,
                   const MsViewOptions *options) {
  unsigned before = layers->items->len;
  for (unsigned i = before; i-- > 0;) {
    const Layer *layer = &g_array_index(layers->items, Layer, i);
    if (g_str_equal(layer->name, name) && (!stage || layer->stage == stage))
      g_array_remove_index(layers->items, i);
  }
  if (!options ||
      options->n_marks + options->n_gutter + options->n_notes + options->only.count == 0)
    return layers->items->len != before;

  MsArena *arena = ms_arena_new();
  Layer layer = {arena, ms_arena_strdup(arena, name), ms_stage_ref(stage),
                 ms_view_options_copy(arena, options)};
  g_array_append_val(layers->items, layer);
  return true;
}

void ms_layers_keep_only(MsLayers *layers, const MsStage *a, const MsStage *b) {
  for (unsigned i = layers->items->len; i-- > 0;) {
    const MsStage *stage = g_array_index(layers->items, Layer, i).stage;
    if (stage != a && stage != b)
      g_array_remove_index(layers->items, i);
  }
}

/* The `*count` items followed by `n_more` others. Adds to `*count`. */
static const void *join(MsArena *arena, size_t size, const void *items, uint32_t *count,
                        const void *more, uint32_t n_more) {
  uint32_t n_items = *count;
  *count += n_more;
  if (n_items == 0 || n_more == 0)
    return n_more > 0 ? more : items;
  char *joined = ms_arena_alloc(arena, size * *count);
  memcpy(joined, items, size * n_items);
  memcpy(joined + size * n_items, more, size * n_more);
  return joined;
}

MsViewOptions ms_layers_merge(const MsLayers *layers, const MsStage *stage, MsArena *arena) {
  MsViewOptions all = {0};
  for (unsigned i = 0; i < layers->items->len; i++) {
    const Layer *layer = &g_array_index(layers->items, Layer, i);
    if (layer->stage != stage)
      continue;
    const MsViewOptions *more = &layer->options;
    all.marks = join(arena, sizeof(MsMark), all.marks, &all.n_marks, more->marks, more->n_marks);
    all.notes = join(arena, sizeof(MsNote), all.notes, &all.n_notes, more->notes, more->n_notes);
    all.gutter =
        join(arena, sizeof(MsGutterCell), all.gutter, &all.n_gutter, more->gutter, more->n_gutter);
    all.only.ids = join(arena, sizeof(MsBlockId), all.only.ids, &all.only.count, more->only.ids,
                        more->only.count);
  }
  return all;
}
