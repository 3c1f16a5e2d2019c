#include "analysis/dataflow/ms-liveness.h"

#include "analysis/ms-cfg.h"

/* What the variable being solved does in one block. */
typedef struct {
  uint64_t ends;
  uint64_t makes;        /* The lanes that it writes and leaves with a value. */
  uint64_t defined;      /* Those that may have a value on entering it. */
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
  uint64_t *defined_after; /* By access. */
  bool crosses_call;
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
  const MsDefUse *def_use = liveness->def_use;
  liveness->defined_after =
      g_new(uint64_t, (size_t)def_use->first_access[ms_variables_count(def_use->variables)] + 1);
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
  g_free(liveness->defined_after);
  g_free(liveness);
}

const MsDefUse *ms_liveness_def_use(const MsLiveness *liveness) {
  return liveness->def_use;
}

static bool is_touched(const MsLiveness *liveness, uint32_t block) {
  uint32_t slot = liveness->slot_of[block];
  return slot < liveness->n_touched && liveness->touched[slot].block == block;
}

static uint32_t touch(MsLiveness *liveness, uint32_t block) {
  if (is_touched(liveness, block))
    return liveness->slot_of[block];
  uint32_t slot = liveness->slot_of[block] = liveness->n_touched++;
  liveness->touched[slot] = (MsLiveBlock){block, 0, 0};
  liveness->summaries[slot] = (Summary){0};
  return slot;
}

static void make_pending(MsLiveness *liveness, uint32_t slot) {
  if (!liveness->summaries[slot].is_pending)
    liveness->pending[liveness->n_pending++] = slot;
  liveness->summaries[slot].is_pending = true;
}

static void add_live_in(MsLiveness *liveness, uint32_t slot, uint64_t lanes) {
  if (!(lanes & ~liveness->touched[slot].in))
    return;
  liveness->touched[slot].in |= lanes;
  make_pending(liveness, slot);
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
    summary->makes = (summary->makes & ~access->ends) | access->writes;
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

static uint64_t defined_out(const Summary *summary) {
  return (summary->defined & ~summary->ends) | summary->makes;
}

/* A read of a whole register takes in lanes that `undef %0.sub0 = …` left without a value, and
 * those need no register. So a lane is live only where a definition of it reaches. One that is
 * `written` somewhere may also come from outside, as in a fragment. */
static void drop_undef_lanes(MsLiveness *liveness, uint64_t written) {
  const MsGraph *graph = liveness->graph;
  for (uint32_t slot = 0; slot < liveness->n_touched; slot++) {
    uint32_t block = liveness->touched[slot].block;
    if (block == 0 || ms_graph_n_preds(graph, block) == 0)
      liveness->summaries[slot].defined = written;
    make_pending(liveness, slot);
  }
  while (liveness->n_pending > 0) {
    uint32_t slot = liveness->pending[--liveness->n_pending];
    uint32_t block = liveness->touched[slot].block;
    uint64_t lanes = defined_out(&liveness->summaries[slot]);
    liveness->summaries[slot].is_pending = false;
    for (uint32_t e = graph->succ_start[block]; e < graph->succ_start[block + 1]; e++) {
      uint32_t next = liveness->slot_of[graph->succs[e]];
      if (!is_touched(liveness, graph->succs[e]) || !(lanes & ~liveness->summaries[next].defined))
        continue;
      liveness->summaries[next].defined |= lanes;
      make_pending(liveness, next);
    }
  }
  for (uint32_t slot = 0; slot < liveness->n_touched; slot++) {
    liveness->touched[slot].in &= liveness->summaries[slot].defined;
    liveness->touched[slot].out &= defined_out(&liveness->summaries[slot]);
  }
}

/* `kept` is the lanes whose values are older than the segment. */
static void add_segment(MsLiveness *liveness, MsLiveSegment segment, uint64_t kept) {
  const uint32_t *calls_before = liveness->def_use->calls_before;
  if (!segment.lanes || segment.first_row >= segment.end_row)
    return;
  liveness->segments[liveness->n_segments++] = segment;
  liveness->crosses_call |= kept && calls_before[segment.first_row] < calls_before[segment.end_row];
}

/* A call in assembly writes every register that could hold a result. Only one that is read does. */
static bool writes_are_guessed(const MsDefUse *def_use, uint32_t row) {
  return def_use->function->header->language == MS_LANGUAGE_ASM &&
         def_use->calls_before[row] < def_use->calls_before[row + 1];
}

static void cut_segments(MsLiveness *liveness, uint32_t slot) {
  const Summary *summary = &liveness->summaries[slot];
  uint32_t block = liveness->touched[slot].block;
  uint64_t live = liveness->touched[slot].out;
  uint32_t end = liveness->def_use->first_row[block + 1];
  /* A reserved register, too, is read without having been written or live in. */
  uint64_t defined = liveness->touched[slot].in;
  for (uint32_t a = summary->first_access; a < summary->end_access; a++) {
    const MsAccess *access = &liveness->def_use->accesses[a];
    liveness->defined_after[a] = defined = (defined & ~access->ends) | access->writes;
  }
  for (uint32_t a = summary->end_access; a-- > summary->first_access;) {
    const MsAccess *access = &liveness->def_use->accesses[a];
    if (access->kind != MS_ACCESS_ROW)
      continue;
    live &= liveness->defined_after[a];
    add_segment(liveness, (MsLiveSegment){block, access->row + 1, end, live}, live);
    uint64_t taken =
        live | (writes_are_guessed(liveness->def_use, access->row) ? 0 : access->writes);
    add_segment(liveness, (MsLiveSegment){block, access->row, access->row + 1, taken},
                live & ~access->writes);
    live = (live & ~access->ends) | access->reads;
    end = access->row;
  }
  add_segment(liveness,
              (MsLiveSegment){block, liveness->def_use->first_row[block], end,
                              live & liveness->touched[slot].in},
              live);
}

MsLiveRange ms_liveness_solve(MsLiveness *liveness, uint32_t variable) {
  const MsDefUse *def_use = liveness->def_use;
  const MsVariable *about = ms_variables_get(def_use->variables, variable);
  uint32_t first = def_use->first_access[variable];
  uint32_t end = def_use->first_access[variable + 1];

  liveness->n_touched = liveness->n_segments = 0;
  liveness->crosses_call = false;
  liveness->is_declared =
      def_use->function->header->tracks_liveness && !ms_reg_is_virtual(about->reg);
  summarise_rows(liveness, first, end);
  propagate(liveness, first, end);
  uint64_t written = 0;
  bool in_parts = false;
  for (const MsAccess *at = def_use->accesses + first; at < def_use->accesses + end; at++) {
    written |= at->writes;
    in_parts |= at->writes && at->writes != about->lanes;
  }
  if (in_parts && ms_reg_is_virtual(about->reg))
    drop_undef_lanes(liveness, written);
  for (uint32_t slot = 0; slot < liveness->n_touched; slot++)
    cut_segments(liveness, slot);
  return (MsLiveRange){liveness->n_touched, liveness->n_segments, liveness->touched,
                       liveness->segments, liveness->crosses_call};
}
