#include "model/ms-origin.h"

typedef struct {
  MsOrigin origin;
  MsArena *arena;
} Copy;

MsOrigin *ms_origin_copy(const MsOrigin *origin) {
  MsArena *arena = ms_arena_new();
  Copy *copy = ms_arena_new0(arena, Copy, 1);
  *copy = (Copy){.origin = {.name = ms_arena_strdup(arena, origin->name),
                            .bytes = origin->bytes,
                            .options = ms_source_options_copy(arena, &origin->options)},
                 .arena = arena};
  if (origin->bytes)
    ms_arena_own(arena, g_bytes_ref(origin->bytes), (GDestroyNotify)g_bytes_unref);
  return &copy->origin;
}

void ms_origin_free(MsOrigin *copy) {
  ms_arena_unref(((Copy *)copy)->arena);
}
