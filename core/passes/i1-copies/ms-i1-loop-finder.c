#include "passes/i1-copies/ms-i1-loop-finder.h"

#define NO_LEVEL UINT32_MAX

MsLoopFinder *ms_loop_finder_new(const MsGraph *cfg) {
  MsLoopFinder *finder = g_new(MsLoopFinder, 1);
  *finder = (MsLoopFinder){.cfg = cfg,
                           .dominators = ms_dominators_new(cfg),
                           .post_dominators = ms_post_dominators_new(cfg),
                           .cycles = ms_loop_forest_new(cfg),
                           .start = MS_NO_NODE,
                           .levels = ms_node_map_new(cfg->n_nodes),
                           .level_heads = ms_node_stack_new(),
                           .stack = ms_node_stack_new(),
                           .deferred = ms_node_stack_new()};
  return finder;
}

void ms_loop_finder_free(MsLoopFinder *finder) {
  ms_tree_free(finder->dominators);
  ms_tree_free(finder->post_dominators);
  ms_loop_forest_free(finder->cycles);
  ms_node_map_free(&finder->levels);
  ms_node_stack_free(finder->level_heads);
  ms_node_stack_free(finder->stack);
  ms_node_stack_free(finder->deferred);
  g_free(finder);
}

void ms_loop_finder_start(MsLoopFinder *finder, uint32_t node) {
  finder->start = node;
  finder->frontier = finder->post_dominators->root;
  finder->loop_level = NO_LEVEL;
  ms_node_map_empty(&finder->levels);
  finder->level_heads->len = 0;
  finder->deferred->len = 0;
}

/* `b` may be unreachable, and then does not count. */
static uint32_t common_dominator(const MsLoopFinder *finder, uint32_t a, uint32_t b) {
  return ms_tree_has(finder->dominators, b) ? ms_tree_common_ancestor(finder->dominators, a, b) : a;
}

static void follow_edges(MsLoopFinder *finder, uint32_t node, uint32_t level) {
  const MsGraph *cfg = finder->cfg;
  bool at_frontier = node == finder->frontier;
  for (uint32_t e = cfg->succ_start[node]; e < cfg->succ_start[node + 1]; e++) {
    uint32_t next = cfg->succs[e];
    if (next != finder->start) {
      if (ms_node_map_add(&finder->levels, next, NO_LEVEL))
        ms_node_stack_push(at_frontier ? finder->deferred : finder->stack, next);
    } else if (level + at_frontier < finder->loop_level) {
      finder->loop_level = level + at_frontier;
      finder->latch = node;
    }
  }
}

/* Visits the stack's blocks and all that follows them up to the frontier, as the next level. */
static void fill_level(MsLoopFinder *finder, uint32_t head) {
  uint32_t level = finder->level_heads->len;
  while (finder->stack->len > 0) {
    uint32_t node = ms_node_stack_pop(finder->stack);
    if (!ms_dominates(finder->post_dominators, finder->frontier, node))
      ms_node_stack_push(finder->deferred, node);
    ms_node_map_set(&finder->levels, node, level);
    head = common_dominator(finder, head, node);
    follow_edges(finder, node, level);
  }
  ms_node_stack_push(finder->level_heads, head);
}

static void fill_first_level(MsLoopFinder *finder) {
  finder->frontier = finder->start;
  ms_node_stack_push(finder->stack, finder->start);
  fill_level(finder, finder->start);
}

static void fill_next_level(MsLoopFinder *finder) {
  finder->frontier = finder->post_dominators->parent[finder->frontier];
  for (uint32_t i = 0; i < finder->deferred->len;) {
    uint32_t node = finder->deferred->nodes[i];
    if (ms_dominates(finder->post_dominators, finder->frontier, node)) {
      ms_node_stack_push(finder->stack, node);
      uint32_t last = ms_node_stack_pop(finder->deferred);
      finder->deferred->nodes[i] = last;
    } else {
      i++;
    }
  }
  fill_level(finder, finder->level_heads->nodes[finder->level_heads->len - 1]);
}

uint32_t ms_loop_finder_search(MsLoopFinder *finder, uint32_t bound) {
  /* Outside any cycle there is nothing to find, however far away the bound is. */
  if (finder->cycles->loop_of[finder->start] == MS_NO_LOOP)
    return 0;

  /* As in LLVM, a search that got as far as the virtual exit counts as one not yet begun. */
  if (finder->frontier == finder->post_dominators->root)
    fill_first_level(finder);
  uint32_t level = 0;
  for (uint32_t node = finder->start; node != bound; node = finder->post_dominators->parent[node]) {
    if (node == finder->frontier)
      fill_next_level(finder);
    if (++level == finder->loop_level)
      return level;
  }
  return 0;
}

void ms_loop_finder_entries(const MsLoopFinder *finder, uint32_t level, const MsNodeMap *also,
                            MsNodeStack *entries) {
  const MsGraph *cfg = finder->cfg;
  uint32_t head = finder->level_heads->nodes[level];
  for (uint32_t i = 0; i < also->count; i++)
    head = common_dominator(finder, head, also->keys[i]);

  entries->len = 0;
  if (!ms_loop_finder_covers(finder, level, head) && !ms_node_map_has(also, head)) {
    ms_node_stack_push(entries, head);
    return;
  }
  for (uint32_t e = cfg->pred_start[head]; e < cfg->pred_start[head + 1]; e++)
    if (!ms_loop_finder_covers(finder, level, cfg->preds[e]) &&
        !ms_node_map_has(also, cfg->preds[e]))
      ms_node_stack_push(entries, cfg->preds[e]);
}
