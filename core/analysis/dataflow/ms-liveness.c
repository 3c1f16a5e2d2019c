#include "analysis/dataflow/ms-liveness.h"

#include "analysis/ms-cfg.h"

/* What the variable being solved does in one block. */
typedef struct {
  uint64_t ends;
  uint32_t first_access; /* Its accesses there are between these, among some of other blocks. */
  uint32_t end_access;
  bool is_pending;
} Summary;

struct MsLiveness {
  MsDefUse *def_use;
  MsGraph *graph;
  /* The blocks that the variable touches, in the order in which they were met. */
  uint32_t n_touched;
  MsLiveBlock *touched;
  Summary *summaries;
  uint32_t *slot_of; /* By block: its place among those. Stale unless that place agrees. */
  uint32_t n_pending;
  uint32_t *pending; /* Places whose `in` has grown since their predecessors last heard. */
  uint32_t n_segments;
  MsLiveSegment *segments;
  bool is_declared; /* The `liveins:` lists have the last word. */
};

MsLiveness *ms_liveness_new(const MsFunction *function) {
  MsLiveness *liveness = g_new0(MsLiveness, 1);
  size_t n_blocks = (size_t)function->n_blocks + 1;
  liveness->def_use = ms_def_use_new(function);
  liveness->graph = ms_cfg_new(function);
  liveness->touched = g_new(MsLiveBlock, n_blocks);
  liveness->summaries = g_new(Summary, n_blocks);
  liveness->slot_of = g_new0(uint32_t, n_blocks);
  liveness->pending = g_new(uint32_t, n_blocks);
  liveness->segments = g_new(MsLiveSegment, (size_t)liveness->def_use->n_rows + 1);
  return liveness;
}

void ms_liveness_free(MsLiveness *liveness) {
  ms_def_use_free(liveness->def_use);
  ms_graph_free(liveness->graph);
  g_free(liveness->touched);
  g_free(liveness->summaries);
  g_free(liveness->slot_of);
  g_free(liveness->pending);
  g_free(liveness->segments);
  g_free(liveness);
}

const MsDefUse *ms_liveness_def_use(const MsLiveness *liveness) {
  return liveness->def_use;
}

static uint32_t touch(MsLiveness *liveness, uint32_t block) {
  uint32_t slot = liveness->slot_of[block];
  if (slot < liveness->n_touched && liveness->touched[slot].block == block)
    return slot;
  slot = liveness->slot_of[block] = liveness->n_touched++;
  liveness->touched[slot] = (MsLiveBlock){block, 0, 0};
  liveness->summaries[slot] = (Summary){0};
  return slot;
}

static void add_live_in(MsLiveness *liveness, uint32_t slot, uint64_t lanes) {
  if (!(lanes & ~liveness->touched[slot].in))
    return;
  liveness->touched[slot].in |= lanes;
  if (!liveness->summaries[slot].is_pending)
    liveness->pending[liveness->n_pending++] = slot;
  liveness->summaries[slot].is_pending = true;
}

static void add_live_out(MsLiveness *liveness, uint32_t block, uint64_t lanes) {
  uint32_t slot = touch(liveness, block);
  liveness->touched[slot].out |= lanes;
  if (!liveness->is_declared)
    add_live_in(liveness, slot, lanes & ~liveness->summaries[slot].ends);
}

static void summarise_rows(MsLiveness *liveness, uint32_t first, uint32_t end) {
  for (uint32_t a = first; a < end; a++) {
    const MsAccess *access = &liveness->def_use->accesses[a];
    if (access->kind != MS_ACCESS_ROW)
      continue;
    uint32_t slot = touch(liveness, access->block);
    Summary *summary = &liveness->summaries[slot];
    if (!liveness->is_declared)
      add_live_in(liveness, slot, access->reads & ~summary->ends);
    summary->ends |= access->ends;
    if (summary->end_access == 0)
      summary->first_access = a;
    summary->end_access = a + 1;
  }
}

static void propagate(MsLiveness *liveness, uint32_t first, uint32_t end) {
  const MsGraph *graph = liveness->graph;
  for (uint32_t a = first; a < end; a++) {
    const MsAccess *access = &liveness->def_use->accesses[a];
    if (access->kind == MS_ACCESS_PHI)
      add_live_out(liveness, access->block, access->reads);
    else if (access->kind == MS_ACCESS_LIVE_IN && liveness->is_declared)
      add_live_in(liveness, touch(liveness, access->block), access->reads);
  }
  while (liveness->n_pending > 0) {
    uint32_t slot = liveness->pending[--liveness->n_pending];
    MsLiveBlock live = liveness->touched[slot];
    liveness->summaries[slot].is_pending = false;
    for (uint32_t e = graph->pred_start[live.block]; e < graph->pred_start[live.block + 1]; e++)
      add_live_out(liveness, graph->preds[e], live.in);
  }
}

static void add_segment(MsLiveness *liveness, MsLiveSegment segment) {
  if (segment.lanes && segment.first_row < segment.end_row)
    liveness->segments[liveness->n_segments++] = segment;
}

static void cut_segments(MsLiveness *liveness, uint32_t slot) {
  const Summary *summary = &liveness->summaries[slot];
  uint32_t block = liveness->touched[slot].block;
  uint64_t live = liveness->touched[slot].out;
  uint32_t end = liveness->def_use->first_row[block + 1];
  for (uint32_t a = summary->end_access; a-- > summary->first_access;) {
    const MsAccess *access = &liveness->def_use->accesses[a];
    if (access->kind != MS_ACCESS_ROW)
      continue;
    add_segment(liveness, (MsLiveSegment){block, access->row + 1, end, live});
    add_segment(liveness,
                (MsLiveSegment){block, access->row, access->row + 1, live | access->writes});
    live = (live & ~access->ends) | access->reads;
    end = access->row;
  }
  /* A reserved register is read without being live in. */
  add_segment(liveness, (MsLiveSegment){block, liveness->def_use->first_row[block], end,
                                        live & liveness->touched[slot].in});
}

MsLiveRange ms_liveness_solve(MsLiveness *liveness, uint32_t variable) {
  const MsDefUse *def_use = liveness->def_use;
  uint32_t first = def_use->first_access[variable];
  uint32_t end = def_use->first_access[variable + 1];

  liveness->n_touched = liveness->n_segments = 0;
  liveness->is_declared = def_use->function->header->tracks_liveness &&
                          !ms_reg_is_virtual(ms_variables_get(def_use->variables, variable)->reg);
  summarise_rows(liveness, first, end);
  propagate(liveness, first, end);
  for (uint32_t slot = 0; slot < liveness->n_touched; slot++)
    cut_segments(liveness, slot);
  return (MsLiveRange){liveness->n_touched, liveness->n_segments, liveness->touched,
                       liveness->segments};
}
