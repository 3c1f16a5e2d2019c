/* The steps of si-mode-register. Each function begins a step in `plan->steps`. */
#pragma once

#include "passes/mode-register/ms-mode-plan.h"

/* A queue of blocks in a ring, whose capacity is a power of two. */
typedef struct {
  uint32_t *ring;
  uint32_t capacity;
  uint32_t head;
  uint32_t length;
} MsModeWorklist;

static inline uint32_t ms_mode_worklist_nth(const MsModeWorklist *list, uint32_t index) {
  return list->ring[(list->head + index) & (list->capacity - 1)];
}

/* What happened when the solver took a block off the worklist. */
typedef struct {
  uint32_t node;
  bool first;        /* It had no Exit yet. */
  bool from_default; /* The function's initial mode went into Pred. */
  bool spreads;      /* Its successors were queued. */
  MsModeStatus old_pred;
  MsModeStatus old_exit;
  /* Predecessors in LLVM's solver, each of which may be MS_NO_NODE: the last one that counted, one
   * with another status that was overwritten, and one without an Exit. */
  uint32_t taken;
  uint32_t dropped;
  uint32_t awaited;
} MsModeVisit;

void ms_mode_explain_block(const MsModePlan *plan, uint32_t node);
void ms_mode_explain_visit(const MsModePlan *plan, const MsModeVisit *visit,
                           const MsModeWorklist *list);
/* For a plan that is stuck. `plan->steps` may be NULL: the finding is recorded all the same. */
void ms_mode_report_hang(const MsModePlan *plan, MsRecorder *recorder);
/* Begins no step for an instruction about which there is nothing to decide. */
void ms_mode_explain_write(const MsModePlan *plan, uint32_t node, uint32_t use_index);
void ms_mode_explain_stray_write(const MsModePlan *plan, uint32_t node);
void ms_mode_explain_lowering(const MsModePlan *plan, uint32_t node, const MsModeUse *use);

/* For those functions themselves. */

void ms_mode_fact(const MsModePlan *plan, const char *label, MsModeStatus status);
/* Require and Change, and Pred and Exit once the block has them. */
void ms_mode_block_facts(const MsModePlan *plan, uint32_t node);
/* Points the current step at the revision of `plan->other`. */
void ms_mode_offer_comparison(const MsModePlan *plan);

static inline const char *ms_mode_label(const MsModePlan *plan, uint32_t node) {
  return plan->function->blocks[node]->label;
}

static inline MsBlockId ms_mode_block_id(const MsModePlan *plan, uint32_t node) {
  return plan->function->blocks[node]->id;
}

static inline bool ms_mode_is_default(const MsModePlan *plan) {
  return plan->switches == 0;
}
