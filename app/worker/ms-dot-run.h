/* The one place that calls Graphviz. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

/* How far dot goes, and what it then says of each node. */
typedef enum {
  MS_DOT_RANK = 1,
  MS_DOT_ORDER, /* The place in its rank. */
  MS_DOT_X,     /* Of its middle, in points. */
} MsDotPhase;

/* Runs dot on some statements of a digraph, whose nodes are the numbers below `n_nodes`. The caller
 * frees the result, which is by node. If dot fails, the process ends. */
int64_t *ms_dot_run(const char *statements, uint32_t n_nodes, MsDotPhase phase);

/* The same for the next graph in `file`, which names its own phase. NULL if there is none. */
int64_t *ms_dot_run_next(FILE *file, uint32_t *n_nodes);
