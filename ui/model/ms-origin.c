#include "model/ms-origin.h"

typedef struct {
  MsOrigin origin;
  MsArena *arena;
} Copy;

MsOrigin *ms_origin_copy(const MsOrigin *origin) {
  MsArena *arena = ms_arena_new();
  Copy *copy = ms_arena_new0(arena, Copy, 1);
  *copy = (Copy){*origin, arena};

  MsSourceOptions *options = &copy->origin.options;
  const char **strings[] = {&copy->origin.name,   &options->target.triple,
                            &options->target.cpu, &options->target.features,
                            &options->function,   &options->llc};
  for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
    *strings[i] = ms_arena_strdup(arena, *strings[i]);
  if (options->llc_args) {
    char **args = g_strdupv((char **)options->llc_args);
    ms_arena_own(arena, (void *)args, (GDestroyNotify)g_strfreev);
    options->llc_args = (const char *const *)args;
  }
  if (origin->bytes)
    ms_arena_own(arena, g_bytes_ref(origin->bytes), (GDestroyNotify)g_bytes_unref);
  return &copy->origin;
}

void ms_origin_free(MsOrigin *copy) {
  ms_arena_unref(((Copy *)copy)->arena);
}

MsSource *ms_origin_open(const MsOrigin *origin, const MsSourceOptions *defaults, GError **error) {
  MsSourceOptions options = origin->options;
  if (!options.llc)
    options.llc = defaults->llc;
  if (!options.silence_seconds)
    options.silence_seconds = defaults->silence_seconds;
  return origin->bytes ? ms_source_new(origin->name, origin->bytes, &options, error)
                       : ms_source_open(origin->name, &options, error);
}
