#include "analysis/ms-cfg.h"

MsGraph *ms_cfg_new(const MsFunction *function) {
  g_autofree MsEdge *edges = g_new(MsEdge, ms_function_count_edges(function) + 1);
  uint32_t n_edges = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = 0; i < block->n_successors; i++)
      edges[n_edges++] = (MsEdge){b, function->block_index[block->successors[i].block]};
  }
  return ms_graph_new(function->n_blocks, edges, n_edges);
}
