/* Finds out whether a wave can come back to a definition before all its lanes have reached the
 * uses. If so, lanes that left the loop early need their bit kept through the later iterations.
 *
 * A loop forest cannot tell, as it makes one loop of all the back edges to a header. So the search
 * goes outwards in levels: level 0 is the defining block, and level n adds what the wave can reach
 * up to that block's n-th post-dominator. Definitions in one block share a search. */
#pragma once

#include "analysis/ms-dominators.h"
#include "analysis/ms-loops.h"
#include "passes/common/ssa/ms-node-map.h"

typedef struct {
  const MsGraph *cfg;
  MsTree *dominators;
  MsTree *post_dominators;
  MsLoopForest *cycles;
  uint32_t start;
  MsNodeMap levels;         /* Of the blocks seen so far. */
  MsNodeStack *level_heads; /* By level: the common dominator of the blocks up to it. */
  uint32_t frontier;        /* The post-dominator at which the search stands. */
  uint32_t loop_level;      /* The lowest level with an edge back to `start`. */
  uint32_t latch;           /* Where that edge comes from. */
  MsNodeStack *stack;
  MsNodeStack *deferred; /* Blocks that lie beyond the frontier. */
} MsLoopFinder;

/* It borrows `cfg`. */
MsLoopFinder *ms_loop_finder_new(const MsGraph *cfg);
void ms_loop_finder_free(MsLoopFinder *finder);

/* Forgets the search so far. */
void ms_loop_finder_start(MsLoopFinder *finder, uint32_t node);
/* The level of a loop that does not go through `bound`, which post-dominates the start; or 0. */
uint32_t ms_loop_finder_search(MsLoopFinder *finder, uint32_t bound);

static inline bool ms_loop_finder_covers(const MsLoopFinder *finder, uint32_t level,
                                         uint32_t node) {
  return ms_node_map_get(&finder->levels, node, UINT32_MAX) <= level;
}

/* Fills `entries` with the blocks from which the wave enters a level that the search has found,
 * taken together with the keys of `also`. */
void ms_loop_finder_entries(const MsLoopFinder *finder, uint32_t level, const MsNodeMap *also,
                            MsNodeStack *entries);
