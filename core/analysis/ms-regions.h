/* The single-entry, single-exit regions of a graph and how they nest. The result owns its arrays
 * and does not refer to the graph.
 *
 * Every edge from a reachable node into a region goes to its entry, and every edge out of it goes
 * to one node, its exit. A node without successors may lie anywhere in a region. */
#pragma once

#include "analysis/ms-tree.h"

typedef struct {
  uint32_t entry;
  uint32_t exit;    /* Outside the region; MS_NO_NODE if no edge leaves. */
  bool is_sequence; /* Its nodes and inner regions simply follow one another. */
  uint32_t n_nodes;
  const uint32_t *nodes; /* Those of inner regions too. */
} MsRegion;

/* Region 0 is the whole graph, with its unreachable nodes. Any other has two nodes or more, and
 * comes after the regions around it. */
typedef struct {
  uint32_t n_regions;
  MsRegion *regions;
  MsTree *nesting;     /* Of the regions. */
  uint32_t *region_of; /* By node: its innermost region. */
  uint32_t *nodes;     /* What the regions point into. */
} MsRegions;

MsRegions *ms_regions_new(const MsGraph *graph);
void ms_regions_free(MsRegions *regions);

static inline bool ms_region_contains(const MsRegions *regions, uint32_t region, uint32_t node) {
  return ms_tree_is_ancestor(regions->nesting, region, regions->region_of[node]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRegions, ms_regions_free)
