/* What the parts of gcn-dpp-combine share.
 *
 * The pass takes one move at a time. It first makes a plan by LLVM 22's rules, changing nothing,
 * then searches the plan for defects that LLVM 22 overlooks, explains it, and commits it or not.
 * So a rollback has nothing to undo. A plan points into the function and the recorder's arena. */
#pragma once

#include "passes/common/ms-access.h"
#include "passes/common/ms-amdgpu-instr.h"
#include "passes/common/ms-legality.h"
#include "passes/common/ms-physical-reads.h"
#include "passes/dpp-combine/ms-dpp-rules.h"

/* The revisions' switches. */
enum {
  MS_DPP_KEEP_DEFECTS = 1 << 0,
  MS_DPP_SCAN_TO_END = 1 << 1,
  MS_DPP_COUNT_INSTRUCTIONS = 1 << 2,
};

enum {
  MS_DPP_MAX_USES = 10,
  MS_DPP_MAX_SCANNED = 20,
};

typedef struct {
  MsRecorder *recorder;
  MsEditor *editor;
  const MsTarget *target;
  const MsTarget *without_dpp; /* Any processor before gfx8. */
  MsLegality legality;
  uint32_t switches;
  MsReg exec;
  MsPhysicalReads *physical;
  GHashTable *origins; /* What ms_dpp_trace() has found, so that it walks no chain twice. */
  GArray *births;      /* By instruction: its rank in LLVM's use lists, which is by age. */
  uint32_t n_born;
} MsDppCombiner;

/* A DPP move, taken apart. The operands are NULL if it is opaque. */
typedef struct {
  const MsInstr *instr;
  const MsOperand *result;
  const MsOperand *old;
  const MsOperand *source;
  const MsOperand *control;
  const MsOperand *row_mask;
  const MsOperand *bank_mask;
  const MsOperand *bound_ctrl;
  bool wide;
  bool all_lanes; /* Both masks are 0xf. */
} MsDppMove;

/* The search for a change of EXEC between a definition and its uses. */
typedef struct {
  MsObjection objection;
  const MsInstr *def;
  const MsInstr *last;      /* The last instruction looked at, or NULL. */
  const MsInstr *last_use;  /* The last of those that has a use, or NULL. */
  const MsInstr *repeating; /* One of those that has several uses, or NULL. */
  uint32_t n_scanned;
  uint32_t n_uses;
  MsOperandRef uses[MS_DPP_MAX_USES]; /* In the order of LLVM's use list. */
} MsDppScan;

typedef enum {
  MS_DPP_ORIGIN_NONE,      /* No definition, or an undef operand on the way. */
  MS_DPP_ORIGIN_LOST,      /* A REG_SEQUENCE has no part of just that size. LLVM says "none". */
  MS_DPP_ORIGIN_UNDEFINED, /* IMPLICIT_DEF */
  MS_DPP_ORIGIN_CONSTANT,
  MS_DPP_ORIGIN_COMPUTED,
  MS_DPP_ORIGIN_CYCLE, /* Copies of each other, round which LLVM goes for ever. */
} MsDppOriginKind;

/* Where a value comes from, past copies and register sequences. */
typedef struct {
  MsDppOriginKind kind;
  MsInstrId def;   /* MS_NO_ID for none. */
  int64_t value;   /* A constant, whole. */
  uint32_t offset; /* The bit of it at which the traced operand starts. */
} MsDppOrigin;

/* What a folded instruction does in lanes for which DPP has no value. */
typedef enum {
  MS_DPP_FILL_UNDECIDED,
  MS_DPP_FILL_ZERO,     /* It computes with 0; old is never seen. */
  MS_DPP_FILL_IDENTITY, /* It keeps old, which is src1. */
} MsDppFill;

/* A use, and the DPP instruction that would replace it. */
typedef struct {
  const MsInstr *use;
  const MsOperand *operand; /* The one that reads the move's value. */
  const MsOpcode *opcode;   /* The use's own, or the commuted one. */
  bool commuted;
  bool shrinkable;
  bool aligned; /* Every operand of `folded` is in the slot that has its name. */
  MsInstr *folded;
} MsDppFold;

/* A REG_SEQUENCE through which the value is followed. */
typedef struct {
  const MsInstr *instr;
  const MsOperand *operand;
  const MsSubreg *part;
  uint32_t n_readers;
  MsDppScan scan;
} MsDppSequence;

typedef struct {
  MsDppMove move;
  MsDppScan scan;
  MsDppOrigin old;
  MsDppFill fill;
  GArray *folds;     /* MsDppFold, in the order tried. */
  GArray *sequences; /* MsDppSequence */
  const MsInstr *reached_twice;
  MsObjection objection; /* Why LLVM 22 rolls back. */
  MsObjection defect;    /* Or else why it should. */
} MsDppPlan;

static inline MsDppFold *ms_dpp_nth_fold(const MsDppPlan *plan, uint32_t index) {
  return &g_array_index(plan->folds, MsDppFold, index);
}

static inline MsDppSequence *ms_dpp_nth_sequence(const MsDppPlan *plan, uint32_t index) {
  return &g_array_index(plan->sequences, MsDppSequence, index);
}

/* Whether the folds need a new undefined register as their old. */
static inline bool ms_dpp_needs_fresh_old(const MsDppPlan *plan) {
  return plan->fill == MS_DPP_FILL_ZERO && plan->old.kind >= MS_DPP_ORIGIN_CONSTANT;
}

/* ms-dpp-scan.c */
/* LLVM has the plan's folds in the block by now, each ahead of its use, so they count too. */
MsDppScan ms_dpp_scan(const MsDppCombiner *combiner, const MsDppPlan *plan, const MsInstr *def,
                      uint32_t switches);
/* Puts a new instruction's operands last in their use lists. */
void ms_dpp_note_birth(MsDppCombiner *combiner, const MsInstr *instr);

/* ms-dpp-origin.c */
GHashTable *ms_dpp_origins_new(void);
MsDppOrigin ms_dpp_trace(const MsDppCombiner *combiner, const MsOperand *operand);
/* Whether `opcode` leaves src1 as it is when src0 is `value`, as far as LLVM knows. */
bool ms_dpp_is_identity(const MsOpcode *opcode, int64_t value);

/* ms-dpp-plan.c */
bool ms_dpp_wide_alu_takes(const MsTarget *target, int64_t control);
void ms_dpp_plan_init(MsDppPlan *plan, const MsDppCombiner *combiner, const MsInstr *instr,
                      uint32_t switches);
void ms_dpp_plan_clear(MsDppPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsDppPlan, ms_dpp_plan_clear)

/* ms-dpp-fold.c */
/* Completes `fold`, of which `use` and `operand` are given. */
MsObjection ms_dpp_try_fold(const MsDppCombiner *combiner, const MsDppPlan *plan, MsDppFold *fold);
/* The use's operand that has this name once the use is commuted, or NULL. */
const MsOperand *ms_dpp_fold_operand(const MsDppFold *fold, MsOpName name);

/* ms-dpp-defects.c */
MsObjection ms_dpp_find_defect(const MsDppCombiner *combiner, const MsDppPlan *plan);

/* ms-dpp-commit.c and ms-dpp-split.c: these edit, within steps of their own. */
void ms_dpp_commit(MsDppCombiner *combiner, const MsDppPlan *plan);
/* Lowers a 64-bit move that was not folded. `halves` gets the two new moves, if it is split. */
bool ms_dpp_lower_wide(MsDppCombiner *combiner, const MsDppMove *move, MsInstrId halves[2]);

/* ms-dpp-explain.c */
/* The steps that lead up to the verdict. */
void ms_dpp_explain_plan(const MsDppCombiner *combiner, const MsDppPlan *plan);
void ms_dpp_explain_refusal(const MsDppCombiner *combiner, const MsDppPlan *plan,
                            const MsObjection *objection);
/* Begins the step in which the plan is committed. */
void ms_dpp_explain_commit(const MsDppCombiner *combiner, const MsDppPlan *plan);
/* Records a finding if llc would crash, hang or make illegal code at this revision. */
void ms_dpp_report(const MsDppCombiner *combiner, const MsDppPlan *plan);
/* Says that the default and llvm-22 part ways in the current step. */
void ms_dpp_note_difference(const MsDppCombiner *combiner);

/* ms-dpp-lanes.c */
/* Adds to the current step a diagram of which lane reads which, and a sentence on it. */
void ms_dpp_explain_lanes(const MsDppCombiner *combiner, const MsDppMove *move);
