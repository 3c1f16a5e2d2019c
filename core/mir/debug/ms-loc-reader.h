/* Reads the source places of one function's rows, from either of the ways in which LLVM spells
 * them. A place that cannot be read is no error: the row then has none.
 *
 * Results are in the arena. Rows that spell a place alike share it. */
#pragma once

#include "mir/debug/ms-metadata.h"
#include "mir/ms-instr.h"

/* Set the first two members, and leave the rest zero. */
typedef struct {
  MsArena *arena;
  MsMetadata *metadata; /* May be NULL. */
  GHashTable *known;    /* From a place's, a scope's or a file's spelling to what it is. */
} MsLocReader;

void ms_loc_reader_clear(MsLocReader *reader);

/* "a.h:3:9 @[ a.c:20:5 ]", as a dump's or an assembly's comment has it, without the comment sign.
 * The text must stay until the reader is cleared, here and below. */
const MsDebugLoc *ms_loc_reader_comment(MsLocReader *reader, MsSlice comment);
/* "!7" or "!DILocation(…)". */
const MsDebugLoc *ms_loc_reader_node(MsLocReader *reader, MsSlice value);
/* The `debug-location` or `!dbg` of a row's trailer, which may be NULL. */
const MsDebugLoc *ms_loc_reader_trailer(MsLocReader *reader, const char *trailer);

/* Where a trailer has that item, and the value in it. Both are empty if it has none. */
MsSlice ms_trailer_find_loc(const char *trailer, MsSlice *value);

/* A trailer as two pieces that leave out that item, with its comma. */
void ms_trailer_without_loc(const char *trailer, MsSlice pieces[2]);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsLocReader, ms_loc_reader_clear)
