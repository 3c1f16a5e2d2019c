#include "base/ms-arena.h"

#include <string.h>

/* Chunks start small, since most functions are, and double up to a size that malloc recycles. */
enum {
  FIRST_CHUNK = 1024,
  LARGEST_CHUNK = 64 * 1024,
  ALIGNMENT = 8,
};

typedef struct Chunk {
  struct Chunk *next;
} Chunk;

typedef struct Owned {
  struct Owned *next;
  void *object;
  GDestroyNotify release;
} Owned;

struct MsArena {
  gatomicrefcount refs;
  char *cursor;
  size_t room;
  size_t next_size;
  Chunk *chunks;
  Owned *owned;
  GSList *borrowed;
};

MsArena *ms_arena_new(void) {
  MsArena *arena = g_new0(MsArena, 1);
  g_atomic_ref_count_init(&arena->refs);
  arena->next_size = FIRST_CHUNK;
  return arena;
}

MsArena *ms_arena_ref(MsArena *arena) {
  g_atomic_ref_count_inc(&arena->refs);
  return arena;
}

static void arena_free(MsArena *arena) {
  for (const Owned *owned = arena->owned; owned; owned = owned->next)
    owned->release(owned->object);
  while (arena->chunks) {
    Chunk *chunk = arena->chunks;
    arena->chunks = chunk->next;
    g_free(chunk);
  }
  g_free(arena);
}

/* Each stage of a timeline borrows from the one before, so this loops where it might recurse. */
void ms_arena_unref(MsArena *arena) {
  GSList *pending = NULL;
  while (arena) {
    if (g_atomic_ref_count_dec(&arena->refs)) {
      pending = g_slist_concat(arena->borrowed, pending);
      arena_free(arena);
    }
    arena = pending ? pending->data : NULL;
    pending = g_slist_delete_link(pending, pending);
  }
}

void ms_arena_own(MsArena *arena, void *object, GDestroyNotify release) {
  Owned *owned = ms_arena_alloc(arena, sizeof *owned);
  *owned = (Owned){arena->owned, object, release};
  arena->owned = owned;
}

void ms_arena_borrow(MsArena *arena, MsArena *other) {
  if (other != arena)
    arena->borrowed = g_slist_prepend(arena->borrowed, ms_arena_ref(other));
}

static char *add_chunk(MsArena *arena, size_t size) {
  Chunk *chunk = g_malloc(sizeof *chunk + size);
  chunk->next = arena->chunks;
  arena->chunks = chunk;
  return (char *)(chunk + 1);
}

void *ms_arena_alloc(MsArena *arena, size_t size) {
  size = (MAX(size, 1) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (G_UNLIKELY(size > arena->room)) {
    if (size > arena->next_size / 2)
      return add_chunk(arena, size);
    arena->cursor = add_chunk(arena, arena->next_size);
    arena->room = arena->next_size;
    arena->next_size = MIN(arena->next_size * 2, LARGEST_CHUNK);
  }
  char *memory = arena->cursor;
  arena->cursor += size;
  arena->room -= size;
  return memory;
}

void *ms_arena_alloc0(MsArena *arena, size_t size) {
  return memset(ms_arena_alloc(arena, size), 0, size);
}

void *ms_arena_memdup(MsArena *arena, const void *data, size_t size) {
  return size ? memcpy(ms_arena_alloc(arena, size), data, size) : NULL;
}

char *ms_arena_strdup(MsArena *arena, const char *text) {
  return text ? ms_arena_memdup(arena, text, strlen(text) + 1) : NULL;
}

char *ms_arena_strndup(MsArena *arena, const char *text, size_t length) {
  char *copy = ms_arena_alloc(arena, length + 1);
  if (length)
    memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *ms_arena_vprintf(MsArena *arena, const char *format, va_list args) {
  g_autofree char *text = g_strdup_vprintf(format, args);
  return ms_arena_strdup(arena, text);
}

const char *const *ms_arena_strdupv(MsArena *arena, const char *const *words) {
  size_t count = words ? g_strv_length((char **)words) : 0;
  const char **copy = ms_arena_new0(arena, const char *, count + 1);
  for (size_t i = 0; i < count; i++)
    copy[i] = ms_arena_strdup(arena, words[i]);
  return copy;
}

char *ms_arena_printf(MsArena *arena, const char *format, ...) {
  va_list args;
  va_start(args, format);
  char *text = ms_arena_vprintf(arena, format, args);
  va_end(args);
  return text;
}
