/* After Wu and Larus. From the innermost loop out, one trip is sent through each loop to see what
 * share of it comes back, which says how many trips there are for each entry. */
#include "analysis/ms-frequencies.h"

#include "analysis/ms-dfs.h"

#include <math.h>

#define MOST_TRIPS 4096.0 /* For a loop with no way out. */
#define MOST_RUNS 1e30

enum {
  DEEPEST = 32 /* Each level costs a walk through the graph, so deeper loops count as one trip. */
};

void ms_block_chances(const MsBlock *block, double *chances) {
  double sum = 0;
  for (uint32_t i = 0; i < block->n_successors; i++) {
    const char *weight = block->successors[i].weight;
    sum += chances[i] = weight ? fabs(g_ascii_strtod(weight, NULL)) : 0;
  }
  for (uint32_t i = 0; i < block->n_successors; i++)
    chances[i] = sum > 0 && isfinite(sum) ? chances[i] / sum : 1.0 / block->n_successors;
}

/* Sends one trip through every loop of `depth` at once; at depth 0, through the graph. */
static void send_trips(const MsGraph *graph, const MsLoopForest *forest, const MsDfs *dfs,
                       const double *chances, uint32_t depth, double *returns, double *runs) {
  g_autofree uint32_t *around = ms_node_array_new(graph->n_nodes);
  memset(runs, 0, graph->n_nodes * sizeof *runs);
  runs[0] = depth == 0;
  for (const MsLoop *loop = forest->loops; loop != forest->loops + forest->n_loops; loop++) {
    for (uint32_t i = 0; loop->depth == depth && i < loop->n_nodes; i++) {
      around[loop->nodes[i]] = loop->header;
      runs[loop->nodes[i]] = i == 0;
    }
  }
  for (uint32_t i = 0; i < dfs->n_reached; i++) {
    uint32_t node = dfs->rpo[i];
    runs[node] = MIN(runs[node] / MAX(1 - returns[node], 1 / MOST_TRIPS), MOST_RUNS);
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
      uint32_t to = graph->succs[e];
      if (to == around[node])
        returns[to] += runs[node] * chances[e];
      else if (around[to] == around[node] && dfs->rpo_index[to] > i)
        runs[to] += runs[node] * chances[e];
    }
  }
}

double *ms_frequencies_new(const MsGraph *graph, const MsLoopForest *forest,
                           const double *chances) {
  g_autoptr(MsDfs) dfs = ms_dfs_new(graph);
  g_autofree double *returns = g_new0(double, graph->n_nodes);
  double *runs = g_new(double, graph->n_nodes);
  uint32_t deepest = 0;
  for (uint32_t loop = 0; loop < forest->n_loops; loop++)
    deepest = MAX(deepest, forest->loops[loop].depth);
  for (uint32_t depth = MIN(deepest, DEEPEST) + 1; graph->n_nodes > 0 && depth-- > 0;)
    send_trips(graph, forest, dfs, chances, depth, returns, runs);
  return runs;
}
