/* One run of llc for some of a source's functions, whose dumps go to a draft of the dump index. */
#pragma once

#include "source/ms-source-private.h"
#include "source/split/ms-code-digests.h"
#include "source/split/ms-module-slice.h"

/* What all pieces of a source have in common. Borrows its members. */
typedef struct {
  MsSource *source;
  MsLlcJob job;   /* For the whole module. */
  GBytes *module; /* Its text. */
  const MsSlicer *slicer;
  char **passes;
} MsPieceSetting;

typedef enum {
  MS_PIECE_SLICE,
  MS_PIECE_FILTERED, /* llc compiles the whole module, and prints these functions. */
  MS_PIECE_WHOLE,    /* It prints all. */
  MS_PIECE_PLAIN,    /* It prints none. */
} MsPieceKind;

/* Owns its members, but not what the two lists point to. */
typedef struct {
  MsPieceKind kind;
  GPtrArray *symbols;   /* NULL-terminated. */
  GPtrArray *functions; /* The MsEntities of a slice. */
  MsDumpIndex *draft;   /* Set it before the piece runs. */
  /* What comes of it. */
  MsCodeDigests *digests; /* NULL after a failure. */
  MsLlcEnd end;
  bool was_slow; /* When it was stopped. */
  GError *error;
} MsPiece;

MsPiece *ms_piece_new(MsPieceKind kind);
void ms_piece_free(MsPiece *piece);

/* Blocks. Any number of pieces may run at once. */
void ms_piece_run(MsPiece *piece, const MsPieceSetting *setting, GCancellable *cancellable);
