/* Finds where two pipelines that compile one function part ways. */
#pragma once

#include "source/ms-source.h"

/* A function's timeline in a source. Owns nothing. */
typedef struct {
  MsSource *source;
  size_t function;
} MsTrack;

/* A stretch of a timeline: the entries from `start` up to `end`. It is empty where this pipeline
 * lacks the passes of the other. */
typedef struct {
  size_t start;
  size_t end;
} MsStretch;

/* The two functions are alike ahead of the stretches and differ after them. */
typedef struct {
  MsStretch base;
  MsStretch head;
  /* The pass that is to blame: llc's argument, with ",N" if it ran N times before. NULL if the
   * inputs differ already. The caller frees it. */
  char *pass;
} MsDivergence;

/* Aligns the two lists of passes by name, and compares the function wherever they meet. The results
 * must differ, as ms_stage_differs() has it. Blocks. */
bool ms_divergence_find(MsTrack base, MsTrack head, bool ignore_flags, MsDivergence *divergence,
                        GError **error);

/* The function once `n_entries` entries are done, of which there must be at least one. The caller
 * gets a reference. */
MsFunction *ms_track_read(MsTrack track, size_t n_entries, GError **error);
