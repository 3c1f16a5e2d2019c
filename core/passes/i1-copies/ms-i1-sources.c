/* Which of a PHI's incoming values can be taken as they are.
 *
 * A wave runs both sides of a divergent branch, one after the other. Where it can run one incoming
 * block and then another before it gets to the PHI, the second must keep the first one's bits. */
#include "passes/common/ms-amdgpu-instr.h"
#include "passes/common/ssa/ms-block-places.h"
#include "passes/i1-copies/ms-i1-lowering.h"

static bool branches_divergently(const MsI1Lowering *lowering, uint32_t node) {
  for (const MsInstr *instr =
           ms_first_terminator(lowering->editor, ms_i1_block(lowering, node)->id);
       instr; instr = ms_editor_next(lowering->editor, instr))
    if (ms_instr_has_opcode(instr, "SI_IF") || ms_instr_has_opcode(instr, "SI_ELSE") ||
        ms_instr_has_opcode(instr, "SI_LOOP"))
      return true;
  return false;
}

static void push_successors(const MsGraph *cfg, MsNodeStack *stack, uint32_t node) {
  ms_node_stack_push_all(stack, cfg->succs + cfg->succ_start[node],
                         cfg->succ_start[node + 1] - cfg->succ_start[node]);
}

static void fill_region(MsI1Lowering *lowering, uint32_t phi_node) {
  MsNodeMap *region = &lowering->region;
  g_autoptr(MsNodeStack) stack = ms_node_stack_new();
  ms_node_map_empty(region);
  /* Being there already, the PHI's block ends the search. Its own back edge needs no merge. */
  ms_node_map_add(region, phi_node, ms_node_map_has(&lowering->incoming_nodes, phi_node));
  for (uint32_t i = 0; i < lowering->incomings->len; i++) {
    uint32_t node = ms_i1_incoming(lowering, i)->node;
    if (ms_node_map_add(region, node, false) && branches_divergently(lowering, node) &&
        ms_dominates(lowering->finder->post_dominators, phi_node, node))
      push_successors(lowering->cfg, stack, node);
  }
  while (stack->len > 0) {
    uint32_t node = ms_node_stack_pop(stack);
    if (ms_node_map_add(region, node, false))
      push_successors(lowering->cfg, stack, node);
  }
}

static bool follows_region(const MsI1Lowering *lowering, uint32_t node) {
  const MsGraph *cfg = lowering->cfg;
  for (uint32_t e = cfg->pred_start[node]; e < cfg->pred_start[node + 1]; e++)
    if (ms_node_map_has(&lowering->region, cfg->preds[e]))
      return true;
  return false;
}

void ms_i1_find_sources(MsI1Lowering *lowering, uint32_t node) {
  const MsGraph *cfg = lowering->cfg;
  MsNodeMap *region = &lowering->region;
  fill_region(lowering, node);

  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  lowering->entries->len = 0;
  for (uint32_t i = 0; i < region->count; i++) {
    uint32_t member = region->keys[i];
    if (!follows_region(lowering, member)) {
      region->value[member] = true;
      continue;
    }
    for (uint32_t e = cfg->pred_start[member]; e < cfg->pred_start[member + 1]; e++)
      if (!ms_node_map_has(region, cfg->preds[e]) &&
          g_hash_table_add(seen, GUINT_TO_POINTER(cfg->preds[e])))
        ms_node_stack_push(lowering->entries, cfg->preds[e]);
  }
}
