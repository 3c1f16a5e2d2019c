/* What si-mode-register works out about a function before it changes anything. A plan points into
 * the function, and its arrays are its own. Blocks go by their place in the layout. */
#pragma once

#include "analysis/ms-graph.h"
#include "passes/mode-register/ms-mode-instr.h"
#include "stage/ms-recorder.h"

/* Each is something that a release of LLVM does and the default does not. */
typedef enum {
  /* The worklist starts with every block, and one waits there until its predecessors are done. */
  MS_MODE_QUEUES_EVERY_BLOCK = 1 << 0,
  /* With the above: nothing waits, and a predecessor not yet visited counts with its Change. */
  MS_MODE_MEETS_UNVISITED = 1 << 1,
  MS_MODE_IGNORES_CALLS = 1 << 2,
  MS_MODE_IGNORES_BUNDLES = 1 << 3,
  /* After a write from a register, Require is still held against the block's entry alone. */
  MS_MODE_STALE_REQUIRE = 1 << 4,
} MsModeSwitch;

/* How it is decided whether a write goes ahead of an instruction. */
typedef enum {
  MS_SITE_NONE,     /* It needs none, or the block has seen to it. */
  MS_SITE_IGNORED,  /* The revision does not look at it. */
  MS_SITE_ENTRY,    /* By Pred: this is the block's Require. */
  MS_SITE_LOCAL,    /* By the block alone. */
  MS_SITE_BOUNDARY, /* By whether any path has left the default. */
} MsModeSite;

/* An instruction that has to do with the mode. Every revision has the same ones. */
typedef struct {
  const MsInstr *instr;
  const MsInstr *anchor; /* What a write for it goes ahead of. */
  MsModeEffect effect;
  MsModeSite site;
  MsModeStatus before; /* The block's Change up to here. */
  MsModeStatus from;   /* What a local write starts from. */
  MsModeStatus to;     /* What the write is to reach. */
} MsModeUse;

typedef struct {
  uint32_t first_use;
  uint32_t end_use;
  MsModeStatus require;
  MsModeStatus change;
  MsModeStatus pred;
  MsModeStatus exit;
  bool stray_require; /* Require belongs to no instruction, so its write goes to the top. */
  bool has_exit;
} MsModeBlock;

typedef struct MsModePlan MsModePlan;
struct MsModePlan {
  const MsFunction *function;
  const MsGraph *cfg;
  uint32_t switches;
  GArray *uses; /* Of MsModeUse, in layout order. */
  MsModeBlock *blocks;
  bool solved;
  /* If the worklist never drains: a block that stays on it, and the predecessor that it awaits. */
  uint32_t stuck;
  uint32_t stuck_on;
  /* NULL unless steps are being recorded: where they go, and another revision's plan. */
  MsRecorder *steps;
  const MsModePlan *other;
};

static inline MsModeUse *ms_mode_use(const MsModePlan *plan, uint32_t index) {
  return &g_array_index(plan->uses, MsModeUse, index);
}

/* Phase 1 fills `uses`, and each block's Require and Change. */
void ms_mode_find_requirements(MsModePlan *plan);
/* Phase 2 fills Pred and Exit. The plan stays unsolved if it is stuck or runs out of visits. */
void ms_mode_propagate(MsModePlan *plan, uint64_t max_visits);

/* For phase 3: the bits to write for a use, and at the top of a block. Often there are none. */
MsModeStatus ms_mode_write_for(const MsModePlan *plan, uint32_t node, const MsModeUse *use);
MsModeStatus ms_mode_stray_write(const MsModePlan *plan, uint32_t node);
