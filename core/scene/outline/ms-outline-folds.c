/* Which blocks of an outline fold together. A fold is entered only at its top and lies in one loop,
 * so the picture has the same loops as the function, and no path that looks like a new one. */
#include "analysis/ms-dfs.h"
#include "layout/ms-sort.h"
#include "scene/outline/ms-outline.h"

/* What a page of 1280 × 800 leaves between its title and its caption. */
#define PAGE_ROOM ((MsSize){1232, 630})

enum {
  ROOM_PER_NODE = 26000, /* In square pixels, to be read at a glance. */
  LEAST_FOLD = 3,
  /* A long stretch folds in pieces, each with these many blocks or times its share of the room. */
  LEAST_PIECE = 12,
  PIECE_SHARES = 3,
};

MsSize ms_outline_room(const MsViewOptions *options) {
  return options->room.width >= 1 && options->room.height >= 1 ? options->room : PAGE_ROOM;
}

bool ms_outline_is_case(const MsGraph *graph, uint32_t node) {
  return ms_graph_n_preds(graph, node) == 1 &&
         ms_graph_n_succs(graph, graph->preds[graph->pred_start[node]]) >= MS_LEAST_SWITCH;
}

bool ms_outline_returns(const MsBlockLifetime *block) {
  return !block->links && block->last_row &&
         ms_instr_is(ms_row_version(block->last_row, MS_NEVER)->instr, MS_OPCODE_RETURN);
}

/* The ends of the function and of its loops stay in sight, and so do switches, and the branch that
 * leads to a notable block. */
static bool is_quiet(const MsGrouping *grouping, const MsDfs *dfs, const MsLifetimes *lifetimes,
                     const bool *notable, uint32_t node) {
  const MsGraph *graph = grouping->graph;
  MsBlockId block = grouping->block_of[node];
  uint32_t n_succs = ms_graph_n_succs(graph, node);
  if (node == 0 || notable[block] || grouping->kind[node] != MS_GROUP_NONE ||
      n_succs >= MS_LEAST_SWITCH || ms_loop_is_header(grouping->loops, node) ||
      ms_outline_returns(&lifetimes->blocks[block]))
    return false;
  for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
    uint32_t to = graph->succs[e];
    if (ms_dfs_is_back_edge(dfs, node, to) ||
        (n_succs > 1 && notable[grouping->block_of[to]] && ms_graph_n_preds(graph, to) == 1))
      return false;
  }
  return true;
}

/* By node: the first node of its stretch, or MS_NO_NODE. A quiet node joins the stretch that all
 * its predecessors are in, or else its siblings: the other cases of its switch, or the other
 * dead ends that leave a loop from one stretch. */
static uint32_t *find_stretches(const MsGrouping *grouping, const MsDfs *dfs,
                                const MsLifetimes *lifetimes, const bool *notable) {
  const MsGraph *graph = grouping->graph;
  const uint32_t *loop_of = grouping->loops->loop_of;
  uint32_t *stretch = ms_node_array_new(graph->n_nodes);
  g_autofree uint32_t *cases = ms_node_array_new(graph->n_nodes);
  g_autofree uint32_t *exits = ms_node_array_new(graph->n_nodes);
  for (uint32_t i = 0; i < dfs->n_reached; i++) {
    uint32_t node = dfs->rpo[i];
    if (!is_quiet(grouping, dfs, lifetimes, notable, node))
      continue;
    const uint32_t *preds = &graph->preds[graph->pred_start[node]];
    uint32_t first = stretch[preds[0]];
    for (uint32_t p = 1; p < ms_graph_n_preds(graph, node); p++)
      first = stretch[preds[p]] == first ? first : MS_NO_NODE;
    bool leaves = loop_of[node] != loop_of[preds[0]];
    uint32_t *siblings = NULL;
    if (ms_outline_is_case(graph, node))
      siblings = leaves ? &exits[preds[0]] : &cases[preds[0]];
    else if (leaves && first != MS_NO_NODE && ms_graph_n_succs(graph, node) == 0)
      siblings = &exits[first];
    if (siblings)
      first = *siblings = *siblings == MS_NO_NODE ? node : *siblings;
    stretch[node] = first != MS_NO_NODE && loop_of[first] == loop_of[node] ? first : node;
  }
  return stretch;
}

/* By node: the first node of its piece. A stretch is cut only where no edge of it passes by. */
static uint32_t *cut_stretches(const MsGraph *graph, const MsDfs *dfs, const uint32_t *stretch,
                               int64_t enough, int64_t *sizes) {
  uint32_t *piece = ms_node_array_new(graph->n_nodes);
  g_autofree uint32_t *current = ms_node_array_new(graph->n_nodes);
  g_autofree uint32_t *farthest = g_new0(uint32_t, graph->n_nodes);
  for (uint32_t i = 0; i < dfs->n_reached; i++) {
    uint32_t node = dfs->rpo[i];
    uint32_t own = stretch[node];
    if (own == MS_NO_NODE)
      continue;
    if (own == node ||
        (sizes[current[own]] >= enough && farthest[own] <= i && !ms_outline_is_case(graph, own)))
      current[own] = node;
    piece[node] = current[own];
    sizes[piece[node]]++;
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      if (stretch[graph->succs[e]] == own)
        farthest[own] = MAX(farthest[own], dfs->rpo_index[graph->succs[e]]);
  }
  return piece;
}

void ms_outline_fold(MsGrouping *grouping, const MsLifetimes *lifetimes, const bool *notable,
                     const MsViewOptions *options) {
  uint32_t count = grouping->graph->n_nodes;
  MsSize room = ms_outline_room(options);
  double at_a_glance = MAX(room.width * room.height / ROOM_PER_NODE, 1);
  g_autoptr(MsDfs) dfs = ms_dfs_new(grouping->graph);
  g_autofree uint32_t *stretch = find_stretches(grouping, dfs, lifetimes, notable);
  g_autofree int64_t *sizes = g_new0(int64_t, count);
  g_autofree uint32_t *piece =
      cut_stretches(grouping->graph, dfs, stretch,
                    MAX(LEAST_PIECE, (int64_t)(PIECE_SHARES * count / at_a_glance)), sizes);

  /* The largest fold first, until what is left is few enough. */
  g_autofree uint32_t *by_size = g_memdup2(dfs->rpo, dfs->n_reached * sizeof *by_size);
  g_autofree bool *folds = g_new0(bool, count);
  ms_sort_by_key(by_size, dfs->n_reached, sizes);
  double excess = options->changes_only ? count : options->unfold_all ? 0 : count - at_a_glance;
  for (uint32_t i = dfs->n_reached; i-- > 0 && excess > 0 && sizes[by_size[i]] >= LEAST_FOLD;) {
    folds[by_size[i]] = true;
    excess -= (double)sizes[by_size[i]] - 1;
  }
  for (uint32_t node = 0; node < count; node++) {
    if (piece[node] != MS_NO_NODE && folds[piece[node]]) {
      grouping->kind[node] = MS_GROUP_UNCHANGED;
      grouping->leader[node] = piece[node];
    }
  }
}
