#include "scene/plan/ms-grouping.h"

#include "analysis/ms-dfs.h"
#include "analysis/ms-regions.h"
#include "scene/outline/ms-outline.h"

enum {
  MOST_STUBS = 4 /* On one side of a block. Any more become one. */
};

typedef struct {
  MsGroupKind kind;
  uint32_t first;
  uint32_t n_nodes;
  const uint32_t *nodes;
} Group;

/* Nodes go by identity and not by layout order, so that a pass which only reorders blocks leaves
 * the graph as it was. */
static uint32_t number_nodes(MsGrouping *grouping, const MsLifetimes *lifetimes,
                             const MsStage *stage) {
  const MsFunction *function = stage->after->n_blocks ? stage->after : stage->before;
  uint32_t count = 0;
  grouping->node_of = ms_node_array_new(lifetimes->n_block_ids);
  grouping->block_of = g_new(MsBlockId, lifetimes->n_block_ids);
  if (function->n_blocks == 0)
    return 0;
  MsBlockId entry = function->blocks[0]->id;
  grouping->block_of[count++] = entry;
  for (MsBlockId id = 0; id < lifetimes->n_block_ids; id++)
    if (id != entry && ms_lifetimes_block(lifetimes, id))
      grouping->block_of[count++] = id;
  for (uint32_t node = 0; node < count; node++)
    grouping->node_of[grouping->block_of[node]] = node;
  return count;
}

static MsGraph *union_graph(const MsGrouping *grouping, const MsLifetimes *lifetimes,
                            uint32_t count) {
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(MsEdge));
  for (uint32_t node = 0; node < count; node++) {
    const MsEdgeLifetime *link = lifetimes->blocks[grouping->block_of[node]].links;
    for (; link; link = link->next)
      if (grouping->node_of[link->to] != MS_NO_NODE)
        g_array_append_vals(edges, &(MsEdge){node, grouping->node_of[link->to]}, 1);
  }
  return ms_graph_new(count, (MsEdge *)edges->data, edges->len);
}

static uint32_t find_node(const MsGrouping *grouping, const MsLifetimes *lifetimes, MsBlockId id) {
  return id < lifetimes->n_block_ids ? grouping->node_of[id] : MS_NO_NODE;
}

static Group loop_group(const MsLoop *loop) {
  return (Group){MS_GROUP_LOOP, loop->header, loop->n_nodes, loop->nodes};
}

/* The innermost loop or region around `node`; with `from_node`, one that starts there. A mere
 * sequence is not worth collapsing. */
static Group find_group(const MsGrouping *grouping, const MsRegions *regions, uint32_t node,
                        bool from_node) {
  const MsLoopForest *loops = grouping->loops;
  if (ms_loop_is_header(loops, node))
    return loop_group(&loops->loops[loops->loop_of[node]]);
  Group group = {0};
  if (!from_node && loops->loop_of[node] != MS_NO_LOOP)
    group = loop_group(&loops->loops[loops->loop_of[node]]);
  for (uint32_t r = regions->region_of[node]; r != 0; r = regions->nesting->parent[r]) {
    const MsRegion *region = &regions->regions[r];
    if ((from_node && region->entry != node) || (group.kind && region->n_nodes >= group.n_nodes))
      break;
    if (!region->is_sequence)
      return (Group){MS_GROUP_REGION, region->entry, region->n_nodes, region->nodes};
  }
  return group;
}

static int larger_first(const void *a, const void *b) {
  return (int)((const Group *)b)->n_nodes - (int)((const Group *)a)->n_nodes;
}

static void collapse(MsGrouping *grouping, const MsLifetimes *lifetimes, MsBlockSet collapsed) {
  g_autoptr(MsRegions) regions = ms_regions_new(grouping->graph);
  g_autoptr(GArray) groups = g_array_new(false, false, sizeof(Group));
  for (uint32_t i = 0; i < collapsed.count; i++) {
    uint32_t node = find_node(grouping, lifetimes, collapsed.ids[i]);
    Group group = node == MS_NO_NODE ? (Group){0} : find_group(grouping, regions, node, true);
    if (group.kind)
      g_array_append_val(groups, group);
  }
  g_array_sort(groups, larger_first);
  for (uint32_t g = 0; g < groups->len; g++) {
    const Group *group = &g_array_index(groups, Group, g);
    if (grouping->kind[group->first] != MS_GROUP_NONE)
      continue;
    for (uint32_t i = 0; i < group->n_nodes; i++) {
      if (grouping->kind[group->nodes[i]] == MS_GROUP_NONE) {
        grouping->kind[group->nodes[i]] = group->kind;
        grouping->leader[group->nodes[i]] = group->first;
      }
    }
  }
}

/* By node: the most shown blocks on a path from the entry to it. */
static uint32_t *count_shown_above(const MsGrouping *grouping, const MsDfs *dfs) {
  const MsGraph *graph = grouping->graph;
  uint32_t *above = g_new0(uint32_t, graph->n_nodes);
  for (uint32_t i = 0; i < dfs->n_reached; i++) {
    uint32_t node = dfs->rpo[i];
    uint32_t below = above[node] + (grouping->kind[node] != MS_GROUP_UNCHANGED);
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      if (!ms_dfs_is_back_edge(dfs, node, graph->succs[e]))
        above[graph->succs[e]] = MAX(above[graph->succs[e]], below);
  }
  return above;
}

static uint32_t find_leader(uint32_t *leader, uint32_t node) {
  while (leader[node] != node)
    node = leader[node] = leader[leader[node]];
  return node;
}

/* Neighbours join only if as many shown blocks lie above each. Otherwise the blocks before and
 * after a change could share a box, and the way on from the change would look like a loop. */
static void join_unchanged(MsGrouping *grouping) {
  const MsGraph *graph = grouping->graph;
  g_autoptr(MsDfs) dfs = ms_dfs_new(graph);
  g_autofree uint32_t *above = count_shown_above(grouping, dfs);
  for (uint32_t from = 0; from < graph->n_nodes; from++) {
    for (uint32_t e = graph->succ_start[from]; e < graph->succ_start[from + 1]; e++) {
      uint32_t to = graph->succs[e];
      if (grouping->kind[from] != MS_GROUP_UNCHANGED || grouping->kind[to] != MS_GROUP_UNCHANGED ||
          above[from] != above[to])
        continue;
      uint32_t a = find_leader(grouping->leader, from);
      uint32_t b = find_leader(grouping->leader, to);
      bool a_first = dfs->rpo_index[a] <= dfs->rpo_index[b];
      grouping->leader[a_first ? b : a] = a_first ? a : b;
    }
  }
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    grouping->leader[node] = find_leader(grouping->leader, node);
}

/* In a listing, neighbours are those with nothing between them at any step. */
static void join_unchanged_in_order(MsGrouping *grouping, const MsLifetimes *lifetimes) {
  for (const MsStay *stay = lifetimes->first_stay; stay && stay->next; stay = stay->next) {
    uint32_t upper = grouping->node_of[stay->block];
    uint32_t lower = grouping->node_of[stay->next->block];
    if (grouping->kind[upper] == MS_GROUP_UNCHANGED && grouping->kind[lower] == MS_GROUP_UNCHANGED)
      grouping->leader[lower] = grouping->leader[upper];
  }
}

static void fold_unchanged(MsGrouping *grouping, const MsLifetimes *lifetimes, const bool *notable,
                           const MsViewOptions *options) {
  uint32_t count = grouping->graph->n_nodes;
  for (uint32_t node = 0; node < count; node++)
    if (grouping->kind[node] == MS_GROUP_NONE && !notable[grouping->block_of[node]])
      grouping->kind[node] = MS_GROUP_UNCHANGED;
  if (options->form == MS_FORM_LISTING)
    join_unchanged_in_order(grouping, lifetimes);
  else
    join_unchanged(grouping);
}

static void open_folds(MsGrouping *grouping, const MsLifetimes *lifetimes, MsBlockSet opened) {
  uint32_t count = grouping->graph->n_nodes;
  g_autofree bool *open = g_new0(bool, count);
  for (uint32_t i = 0; i < opened.count; i++) {
    uint32_t node = find_node(grouping, lifetimes, opened.ids[i]);
    if (node != MS_NO_NODE && grouping->kind[node] == MS_GROUP_UNCHANGED)
      open[grouping->leader[node]] = true;
  }
  for (uint32_t node = 0; node < count; node++) {
    if (open[grouping->leader[node]]) {
      grouping->kind[node] = MS_GROUP_NONE;
      grouping->leader[node] = node;
    }
  }
}

static void keep_stubs_of(MsGrouping *grouping, const uint32_t *neighbours, uint32_t count,
                          uint32_t most) {
  uint32_t n_hidden = 0;
  for (uint32_t i = 0; i < count; i++)
    n_hidden += grouping->kind[neighbours[i]] == MS_GROUP_HIDDEN;
  uint32_t first = MS_NO_NODE;
  for (const uint32_t *node = neighbours; node < neighbours + count; node++) {
    if (grouping->kind[*node] != MS_GROUP_HIDDEN)
      continue;
    first = first == MS_NO_NODE ? *node : first;
    grouping->kind[*node] = MS_GROUP_STUB;
    grouping->leader[*node] = n_hidden > most ? first : *node;
  }
}

/* A listing draws none, and itself cuts short a long list of names. */
static void keep_stubs(MsGrouping *grouping, MsForm form) {
  uint32_t most = form == MS_FORM_LISTING ? UINT32_MAX : MOST_STUBS;
  const MsGraph *graph = grouping->graph;
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    if (grouping->kind[node] != MS_GROUP_NONE)
      continue;
    keep_stubs_of(grouping, graph->succs + graph->succ_start[node], ms_graph_n_succs(graph, node),
                  most);
    keep_stubs_of(grouping, graph->preds + graph->pred_start[node], ms_graph_n_preds(graph, node),
                  most);
  }
}

/* If none of the blocks is in this stage, all are shown: an empty picture would explain nothing. */
static bool show_only(MsGrouping *grouping, const MsLifetimes *lifetimes, MsBlockSet only) {
  bool any = false;
  for (uint32_t i = 0; i < only.count; i++) {
    uint32_t chosen = find_node(grouping, lifetimes, only.ids[i]);
    if (chosen == MS_NO_NODE)
      continue;
    for (uint32_t node = 0; !any && node < grouping->graph->n_nodes; node++)
      grouping->kind[node] = MS_GROUP_HIDDEN;
    any = true;
    grouping->kind[chosen] = MS_GROUP_NONE;
  }
  return any;
}

MsGrouping ms_grouping_new(const MsLifetimes *lifetimes, const MsStage *stage,
                           const MsViewOptions *options, const bool *notable) {
  MsGrouping grouping = {0};
  uint32_t count = number_nodes(&grouping, lifetimes, stage);
  grouping.graph = union_graph(&grouping, lifetimes, count);
  grouping.loops = ms_loop_forest_new(grouping.graph);
  grouping.kind = g_new0(MsGroupKind, count);
  grouping.leader = g_new(uint32_t, count);
  for (uint32_t node = 0; node < count; node++)
    grouping.leader[node] = node;

  if (count == 0)
    return grouping;
  if (show_only(&grouping, lifetimes, options->only)) {
    keep_stubs(&grouping, options->form);
    return grouping;
  }
  if (options->collapsed.count > 0)
    collapse(&grouping, lifetimes, options->collapsed);
  if (options->form == MS_FORM_OUTLINE)
    ms_outline_fold(&grouping, lifetimes, notable, options);
  else if (options->changes_only)
    fold_unchanged(&grouping, lifetimes, notable, options);
  open_folds(&grouping, lifetimes, options->unfolded);
  return grouping;
}

void ms_grouping_clear(MsGrouping *grouping) {
  ms_loop_forest_free(grouping->loops);
  ms_graph_free(grouping->graph);
  g_free(grouping->node_of);
  g_free(grouping->block_of);
  g_free(grouping->leader);
  g_free(grouping->kind);
}

MsBlockId ms_grouping_around(const MsGrouping *grouping, MsBlockId block) {
  g_autoptr(MsRegions) regions = ms_regions_new(grouping->graph);
  Group group = find_group(grouping, regions, grouping->node_of[block], false);
  return group.kind ? grouping->block_of[group.first] : MS_NO_ID;
}
