/* Phase 2: the mode on entry to each block (Pred) and on leaving it (Exit), by a worklist. */
#include "passes/mode-register/ms-mode-explain.h"

#include <string.h>

/* Worklist */

static void push(MsModeWorklist *list, uint32_t node) {
  if (list->length == list->capacity) {
    uint32_t old = list->capacity;
    list->capacity = MAX(16, old * 2);
    list->ring = g_renew(uint32_t, list->ring, list->capacity);
    memcpy(list->ring + old, list->ring, list->head * sizeof *list->ring);
  }
  list->ring[(list->head + list->length++) & (list->capacity - 1)] = node;
}

static uint32_t pop(MsModeWorklist *list) {
  uint32_t node = list->ring[list->head];
  list->head = (list->head + 1) & (list->capacity - 1);
  list->length--;
  return node;
}

static MsModeVisit begin_visit(const MsModePlan *plan, uint32_t node) {
  return (MsModeVisit){.node = node,
                       .first = !plan->blocks[node].has_exit,
                       .old_pred = plan->blocks[node].pred,
                       .old_exit = plan->blocks[node].exit,
                       .taken = MS_NO_NODE,
                       .dropped = MS_NO_NODE,
                       .awaited = MS_NO_NODE};
}

/* The textbook solver. A block that no status has reached is at the top of the lattice, so it takes
 * no part in a meet, and every status only ever moves down. */

typedef struct {
  MsModeStatus arrived; /* The meet of all that predecessors have sent. */
  bool reached;
  bool queued;
} Inbox;

static void send(Inbox *inboxes, MsModeWorklist *list, uint32_t node, MsModeStatus status) {
  Inbox *inbox = &inboxes[node];
  inbox->arrived = inbox->reached ? ms_mode_meet(inbox->arrived, status) : status;
  inbox->reached = true;
  if (!inbox->queued)
    push(list, node);
  inbox->queued = true;
}

static bool same_rounding_facts(MsModeStatus a, MsModeStatus b) {
  return ms_mode_same_rounding(a, b) &&
         (((a.raised ^ b.raised) | (a.chosen ^ b.chosen)) & MS_ROUND_BITS) == 0;
}

static void solve_from_entry(MsModePlan *plan, MsModeWorklist *list) {
  const MsGraph *cfg = plan->cfg;
  g_autofree Inbox *inboxes = g_new0(Inbox, cfg->n_nodes);
  send(inboxes, list, 0, ms_mode_rounding(MS_ROUND_NEAREST_EVEN));
  while (list->length > 0) {
    MsModeVisit visit = begin_visit(plan, pop(list));
    MsModeBlock *block = &plan->blocks[visit.node];
    inboxes[visit.node].queued = false;
    block->pred = inboxes[visit.node].arrived;
    block->exit = ms_mode_then(block->pred, block->change);
    block->has_exit = true;

    visit.from_default = visit.node == 0;
    visit.spreads = visit.first || !same_rounding_facts(block->exit, visit.old_exit);
    if (visit.spreads)
      for (uint32_t e = cfg->succ_start[visit.node]; e < cfg->succ_start[visit.node + 1]; e++)
        send(inboxes, list, cfg->succs[e], block->exit);
    if (plan->steps)
      ms_mode_explain_visit(plan, &visit, list);
  }
  plan->solved = true;
}

/* LLVM's solver, visit for visit: its result depends on their order. */

typedef struct {
  bool current;     /* Visiting it would change nothing, so the visit is not worked out. */
  uint32_t awaited; /* A predecessor without an Exit, which keeps it on the list; or MS_NO_NODE. */
} Progress;

static bool starts_from_default(const MsModePlan *plan, uint32_t node) {
  const MsGraph *cfg = plan->cfg;
  uint32_t n_preds = cfg->pred_start[node + 1] - cfg->pred_start[node];
  return n_preds == 0 || (n_preds == 1 && cfg->preds[cfg->pred_start[node]] == node &&
                          !(plan->switches & MS_MODE_MEETS_UNVISITED));
}

/* Sets Pred, and tells whether anything went into it. */
static bool gather(MsModePlan *plan, MsModeVisit *visit) {
  const MsGraph *cfg = plan->cfg;
  MsModeBlock *block = &plan->blocks[visit->node];
  bool meets_all = (plan->switches & MS_MODE_MEETS_UNVISITED) != 0;
  uint32_t start = cfg->pred_start[visit->node];
  for (uint32_t e = start; e < cfg->pred_start[visit->node + 1]; e++) {
    uint32_t from = cfg->preds[e];
    MsModeStatus arriving = plan->blocks[from].exit;
    if (!plan->blocks[from].has_exit && !meets_all) {
      if (from != visit->node)
        visit->awaited = from;
      continue;
    }
    /* The defect: a block that has no Exit of its own overwrites where it should meet. */
    bool overwrites = e == start || (visit->first && !meets_all);
    if (overwrites && visit->taken != MS_NO_NODE && !ms_mode_same_rounding(block->pred, arriving))
      visit->dropped = visit->taken;
    block->pred = overwrites ? arriving : ms_mode_meet(block->pred, arriving);
    visit->taken = from;
  }
  return visit->taken != MS_NO_NODE;
}

static void visit_as_llvm(MsModePlan *plan, Progress *progress, MsModeWorklist *list,
                          uint32_t node) {
  const MsGraph *cfg = plan->cfg;
  MsModeBlock *block = &plan->blocks[node];
  MsModeVisit visit = begin_visit(plan, node);
  visit.from_default = starts_from_default(plan, node);
  if (visit.from_default)
    block->pred = ms_mode_rounding(MS_ROUND_NEAREST_EVEN);
  block->has_exit = visit.from_default || gather(plan, &visit);
  block->exit = ms_mode_then(block->pred, block->change);

  bool gains_exit = visit.first && block->has_exit;
  visit.spreads = !ms_mode_same_belief(block->exit, visit.old_exit);
  progress[node] = (Progress){!gains_exit, visit.awaited};
  for (uint32_t e = cfg->succ_start[node]; e < cfg->succ_start[node + 1]; e++) {
    if (visit.spreads || gains_exit)
      progress[cfg->succs[e]].current = false;
    if (visit.spreads)
      push(list, cfg->succs[e]);
  }
  if (visit.awaited != MS_NO_NODE)
    push(list, node);
  if (plan->steps)
    ms_mode_explain_visit(plan, &visit, list);
}

static void solve_as_llvm(MsModePlan *plan, MsModeWorklist *list, uint64_t max_visits) {
  g_autofree Progress *progress = g_new0(Progress, plan->cfg->n_nodes);
  for (uint32_t node = 0; node < plan->cfg->n_nodes; node++) {
    plan->blocks[node].exit = plan->blocks[node].change;
    push(list, node);
  }

  /* Once every entry has gone round without a change, the same will happen for ever. */
  uint32_t idle = 0;
  for (uint64_t visits = 0; idle < list->length; visits++) {
    if (visits == max_visits)
      return;
    uint32_t node = pop(list);
    if (!progress[node].current) {
      visit_as_llvm(plan, progress, list, node);
      idle = 0;
    } else if (progress[node].awaited != MS_NO_NODE) {
      push(list, node);
      idle++;
    }
  }
  plan->solved = list->length == 0;
  if (!plan->solved) {
    plan->stuck = ms_mode_worklist_nth(list, 0);
    plan->stuck_on = progress[plan->stuck].awaited;
  }
}

void ms_mode_propagate(MsModePlan *plan, uint64_t max_visits) {
  MsModeWorklist list = {0};
  if (plan->switches & MS_MODE_QUEUES_EVERY_BLOCK)
    solve_as_llvm(plan, &list, max_visits);
  else
    solve_from_entry(plan, &list);
  g_free(list.ring);
}
