/* The edges of a plan: which boxes they join, and in what order. */
#include "mir/body/ms-successors.h"
#include "scene/plan/ms-scene-plan-private.h"

static guint hash_ends(const void *key) {
  const MsEdge *ends = key;
  return ends->from * 2654435761U + ends->to;
}

static gboolean same_ends(const void *a, const void *b) {
  return ((const MsEdge *)a)->from == ((const MsEdge *)b)->from &&
         ((const MsEdge *)a)->to == ((const MsEdge *)b)->to;
}

MsWire *ms_plan_find_wire(const MsScenePlan *plan, MsBlockId from, MsBlockId to) {
  MsEdge ends = {ms_plan_box_of(plan, from), ms_plan_box_of(plan, to)};
  return g_hash_table_lookup(plan->wire_set, &ends);
}

static MsBlockId first_taken(const MsScenePlan *plan, MsBlockId id) {
  const MsBlock *block = ms_function_block(plan->stage->before, id);
  block = block ? block : ms_function_block(plan->stage->after, id);
  for (uint32_t i = block ? ms_block_first_terminator(block) : 0; block && i < block->n_instrs; i++)
    if (ms_conditional_target(block->instrs[i]) != MS_NO_ID)
      return ms_conditional_target(block->instrs[i]);
  return MS_NO_ID;
}

static void add_link(MsScenePlan *plan, MsEdgeLifetime *link) {
  MsEdge ends = {plan->box_of[link->from], plan->box_of[link->to]};
  if (ends.to == MS_NO_NODE || (ends.from == ends.to && plan->boxes[ends.from].group))
    return;
  if (ms_box_is_stub(&plan->boxes[ends.from]) && ms_box_is_stub(&plan->boxes[ends.to]))
    return;
  MsWire *wire = g_hash_table_lookup(plan->wire_set, &ends);
  if (!wire) {
    wire = &plan->wires[plan->n_wires++];
    wire->ends = ends;
    g_hash_table_add(plan->wire_set, wire);
  }
  link->next_in_wire = wire->links;
  wire->links = link;
}

/* The taken branch comes first, so that it always leaves on the left. */
static void add_links_of(MsScenePlan *plan, MsBlockId id) {
  MsBlockId taken = first_taken(plan, id);
  for (int pass = 0; pass < 2; pass++)
    for (MsEdgeLifetime *link = plan->lifetimes.blocks[id].links; link; link = link->next)
      if ((link->to == taken) == (pass == 0))
        add_link(plan, link);
}

/* Moves the timed marks on edges from their blocks' lists to their wires', in the same order. */
static void hand_out_marks(MsScenePlan *plan) {
  g_autofree MsTimedMark **last = g_new0(MsTimedMark *, plan->n_wires);
  for (MsBlockId id = 0; id < plan->lifetimes.n_block_ids; id++) {
    for (MsTimedMark **at = &plan->timed_marks.of_block[id]; *at;) {
      MsTimedMark *timed = *at;
      if (timed->mark.kind != MS_MARK_EDGE && timed->mark.kind != MS_MARK_EDGE_LANES) {
        at = &timed->next;
        continue;
      }
      *at = g_steal_pointer(&timed->next);
      MsWire *wire = ms_plan_find_wire(plan, id, timed->mark.to);
      if (!wire)
        continue;
      if (wire->timed_marks)
        last[wire - plan->wires]->next = timed;
      else
        wire->timed_marks = timed;
      last[wire - plan->wires] = timed;
    }
  }
}

static void index_marks(MsScenePlan *plan) {
  ms_timed_marks_index(plan->timed_marks.roaming);
  for (MsBlockId id = 0; id < plan->lifetimes.n_block_ids; id++)
    ms_timed_marks_index(plan->timed_marks.of_block[id]);
  for (MsInstrId id = 0; id < plan->lifetimes.n_instr_ids; id++)
    ms_timed_marks_index(plan->timed_marks.of_instr[id]);
  for (uint32_t i = 0; i < plan->n_wires; i++)
    ms_timed_marks_index(plan->wires[i].timed_marks);
}

void ms_plan_connect(MsScenePlan *plan) {
  plan->wires = ms_arena_new0(plan->arena, MsWire, plan->grouping.graph->n_edges);
  plan->wire_set = g_hash_table_new(hash_ends, same_ends);
  g_auto(MsBuckets) members =
      ms_buckets_sort(plan->box_of, plan->lifetimes.n_block_ids, plan->n_boxes);
  for (uint32_t i = 0; i < members.start[plan->n_boxes]; i++)
    add_links_of(plan, members.members[i]);

  g_autofree MsEdge *edges = g_new(MsEdge, plan->n_wires);
  for (uint32_t i = 0; i < plan->n_wires; i++)
    edges[i] = plan->wires[i].ends;
  plan->graph = ms_graph_new(plan->n_boxes, edges, plan->n_wires);
  ms_plan_label_wires(plan);
  hand_out_marks(plan);
  index_marks(plan);
}
