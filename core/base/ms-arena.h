/* A reference-counted region of memory that is freed all at once.
 *
 * One thread at a time may allocate from an arena; any thread may hold or drop a reference. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct MsArena MsArena;

MsArena *ms_arena_new(void);
MsArena *ms_arena_ref(MsArena *arena);
void ms_arena_unref(MsArena *arena);

/* Calls `release` on `object` when the arena goes: for things that its contents point into. */
void ms_arena_own(MsArena *arena, void *object, GDestroyNotify release);
/* Keeps `other` alive for as long as `arena`. */
void ms_arena_borrow(MsArena *arena, MsArena *other);

/* The memory is aligned for pointers and 64-bit numbers, and is not cleared. */
void *ms_arena_alloc(MsArena *arena, size_t size) G_GNUC_MALLOC;
void *ms_arena_alloc0(MsArena *arena, size_t size) G_GNUC_MALLOC;
void *ms_arena_memdup(MsArena *arena, const void *data, size_t size);
/* NULL gives NULL. */
char *ms_arena_strdup(MsArena *arena, const char *text);
char *ms_arena_strndup(MsArena *arena, const char *text, size_t length);
/* Of a NULL-terminated list. NULL gives an empty one. */
const char *const *ms_arena_strdupv(MsArena *arena, const char *const *words);
char *ms_arena_printf(MsArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
char *ms_arena_vprintf(MsArena *arena, const char *format, va_list args) G_GNUC_PRINTF(2, 0);

#define ms_arena_new0(arena, Type, count) ((Type *)ms_arena_alloc0(arena, sizeof(Type) * (count)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsArena, ms_arena_unref)
