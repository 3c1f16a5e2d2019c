/* The loops of a graph and how they nest, irreducible ones included. The forest owns its arrays
 * and does not refer to the graph.
 *
 * A loop is a strongly connected set of reachable nodes. Its header is the node that a depth-first
 * search meets first, and its inner loops are those that remain without the header. */
#pragma once

#include "analysis/ms-graph.h"

#define MS_NO_LOOP UINT32_MAX

typedef struct {
  uint32_t header;
  uint32_t parent;  /* The enclosing loop, or MS_NO_LOOP. */
  uint32_t depth;   /* 1 for an outermost loop. */
  uint32_t n_inner; /* The loops inside it, at any depth. They follow it in the forest's array. */
  bool irreducible; /* It can be entered elsewhere than at the header. */
  uint32_t n_nodes;
  const uint32_t *nodes; /* The header first; the nodes of inner loops too. */
} MsLoop;

typedef struct {
  uint32_t n_loops;
  MsLoop *loops;
  uint32_t *loop_of; /* By node: its innermost loop, or MS_NO_LOOP. */
  uint32_t *nodes;   /* What the loops point into. */
} MsLoopForest;

MsLoopForest *ms_loop_forest_new(const MsGraph *graph);
void ms_loop_forest_free(MsLoopForest *forest);

static inline bool ms_loop_contains(const MsLoopForest *forest, uint32_t loop, uint32_t node) {
  uint32_t inner = forest->loop_of[node];
  return inner != MS_NO_LOOP && inner - loop <= forest->loops[loop].n_inner;
}

static inline bool ms_loop_is_header(const MsLoopForest *forest, uint32_t node) {
  uint32_t loop = forest->loop_of[node];
  return loop != MS_NO_LOOP && forest->loops[loop].header == node;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLoopForest, ms_loop_forest_free)
