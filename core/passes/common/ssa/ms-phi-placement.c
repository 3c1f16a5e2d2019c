#include "passes/common/ssa/ms-phi-placement.h"

/* What `number` holds during the search. */
#define QUEUED UINT32_MAX
#define OPEN (UINT32_MAX - 1)

MsPhiPlacement *ms_phi_placement_new(const MsGraph *cfg) {
  MsPhiPlacement *placement = g_new(MsPhiPlacement, 1);
  *placement = (MsPhiPlacement){.cfg = cfg,
                                .region = ms_node_map_new(cfg->n_nodes),
                                .blocks = g_new0(MsPlacedBlock, cfg->n_nodes + 1),
                                .between = ms_node_stack_new(),
                                .undefined = ms_node_stack_new(),
                                .stack = ms_node_stack_new()};
  return placement;
}

void ms_phi_placement_free(MsPhiPlacement *placement) {
  ms_node_map_free(&placement->region);
  g_free(placement->blocks);
  ms_node_stack_free(placement->between);
  ms_node_stack_free(placement->undefined);
  ms_node_stack_free(placement->stack);
  g_free(placement);
}

static void enter(MsPhiPlacement *placement, uint32_t node, bool defines) {
  if (!ms_node_map_add(&placement->region, node, defines))
    return;
  if (defines) {
    placement->blocks[node] = (MsPlacedBlock){QUEUED, placement->cfg->n_nodes, node};
  } else {
    placement->blocks[node] = (MsPlacedBlock){0, MS_NO_NODE, MS_NO_NODE};
    ms_node_stack_push(placement->stack, node);
  }
}

static void search_backwards(MsPhiPlacement *placement, const MsNodeMap *defined, uint32_t start) {
  const MsGraph *cfg = placement->cfg;
  enter(placement, start, false);
  while (placement->stack->len > 0) {
    uint32_t node = ms_node_stack_pop(placement->stack);
    for (uint32_t e = cfg->pred_start[node]; e < cfg->pred_start[node + 1]; e++)
      enter(placement, cfg->preds[e], ms_node_map_has(defined, cfg->preds[e]));
  }
}

static void open_block(MsPhiPlacement *placement, uint32_t node) {
  const MsGraph *cfg = placement->cfg;
  placement->blocks[node].number = OPEN;
  ms_node_stack_push(placement->stack, node);
  for (uint32_t e = cfg->succ_start[node]; e < cfg->succ_start[node + 1]; e++) {
    uint32_t next = cfg->succs[e];
    if (ms_node_map_has(&placement->region, next) && placement->blocks[next].number == 0) {
      placement->blocks[next].number = QUEUED;
      ms_node_stack_push(placement->stack, next);
    }
  }
}

/* The root gets the highest number. */
static void number_from_definitions(MsPhiPlacement *placement) {
  const MsNodeMap *region = &placement->region;
  for (uint32_t i = region->count; i-- > 0;)
    if (region->value[region->keys[i]])
      ms_node_stack_push(placement->stack, region->keys[i]);

  uint32_t next_number = 1;
  while (placement->stack->len > 0) {
    uint32_t node = ms_node_stack_pop(placement->stack);
    if (placement->blocks[node].number != OPEN) {
      open_block(placement, node);
      continue;
    }
    placement->blocks[node].number = next_number++;
    if (!region->value[node])
      ms_node_stack_push(placement->between, node);
  }
  placement->blocks[placement->cfg->n_nodes] = (MsPlacedBlock){next_number, MS_NO_NODE, MS_NO_NODE};
}

static uint32_t between_in_flow_order(const MsPhiPlacement *placement, uint32_t index) {
  return placement->between->nodes[placement->between->len - 1 - index];
}

static void define_unreached_preds(MsPhiPlacement *placement) {
  const MsGraph *cfg = placement->cfg;
  MsPlacedBlock *root = &placement->blocks[cfg->n_nodes];
  for (uint32_t i = 0; i < placement->between->len; i++) {
    uint32_t node = between_in_flow_order(placement, i);
    for (uint32_t e = cfg->pred_start[node]; e < cfg->pred_start[node + 1]; e++) {
      uint32_t pred = cfg->preds[e];
      if (placement->blocks[pred].number == 0) {
        placement->blocks[pred] = (MsPlacedBlock){root->number++, MS_NO_NODE, pred};
        ms_node_stack_push(placement->undefined, pred);
      }
    }
  }
}

/* Cooper, Harvey and Kennedy's intersection. A side whose dominator is not known yet gives way. */
static uint32_t common_dominator(const MsPlacedBlock *blocks, uint32_t a, uint32_t b) {
  while (a != b && a != MS_NO_NODE && b != MS_NO_NODE) {
    if (blocks[a].number < blocks[b].number)
      a = blocks[a].idom;
    else
      b = blocks[b].idom;
  }
  return a == MS_NO_NODE ? b : a;
}

static bool update_dominator(MsPhiPlacement *placement, uint32_t node) {
  const MsGraph *cfg = placement->cfg;
  uint32_t idom = MS_NO_NODE;
  for (uint32_t e = cfg->pred_start[node]; e < cfg->pred_start[node + 1]; e++)
    idom = common_dominator(placement->blocks, idom, cfg->preds[e]);
  bool changed = idom != placement->blocks[node].idom;
  placement->blocks[node].idom = idom;
  return changed;
}

/* Whether `node` is in the dominance frontier of a definition or of a PHI. */
static bool joins_values(const MsPhiPlacement *placement, uint32_t node) {
  const MsGraph *cfg = placement->cfg;
  const MsPlacedBlock *blocks = placement->blocks;
  for (uint32_t e = cfg->pred_start[node]; e < cfg->pred_start[node + 1]; e++)
    for (uint32_t up = cfg->preds[e]; up != blocks[node].idom && up != MS_NO_NODE;
         up = blocks[up].idom)
      if (blocks[up].source == up)
        return true;
  return false;
}

static bool update_source(MsPhiPlacement *placement, uint32_t node) {
  MsPlacedBlock *block = &placement->blocks[node];
  uint32_t old = block->source;
  if (old != node)
    block->source = joins_values(placement, node) ? node : placement->blocks[block->idom].source;
  return block->source != old;
}

static void iterate(MsPhiPlacement *placement, bool (*update)(MsPhiPlacement *, uint32_t)) {
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t i = 0; i < placement->between->len; i++)
      changed |= update(placement, between_in_flow_order(placement, i));
  }
}

void ms_phi_placement_solve(MsPhiPlacement *placement, const MsNodeMap *defined, uint32_t node) {
  ms_node_map_empty(&placement->region);
  placement->between->len = 0;
  placement->undefined->len = 0;
  search_backwards(placement, defined, node);
  number_from_definitions(placement);
  define_unreached_preds(placement);
  iterate(placement, update_dominator);
  iterate(placement, update_source);
}
