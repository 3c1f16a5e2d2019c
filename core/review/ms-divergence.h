/* Finds where two pipelines that compile one function part ways. */
#pragma once

#include "timeline/ms-timeline.h"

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
bool ms_divergence_find(const MsTimeline *base, const MsTimeline *head, bool ignore_flags,
                        MsDivergence *divergence, GError **error);
