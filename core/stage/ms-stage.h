/* A stage: one pass applied to one function, with the steps that lead from before to after.
 *
 * A stage is immutable and reference-counted, and keeps alive all that it points to. `before` and
 * `after` agree on the identities of blocks, instructions and registers. */
#pragma once

#include "stage/ms-step.h"

#define MS_NO_STEP UINT32_MAX

/* Something wrong, with its witness. */
typedef struct {
  const char *rule;    /* Untranslated: "wrong-mode". */
  const char *title;   /* "Wrong rounding mode" */
  const char *message; /* "On bb.0 → bb.2, V_FRACT_F64_e32 runs in RTZ. It needs RNE." */
  const char *note;    /* A few words beside the instruction, or NULL. */
  uint32_t step;       /* The step that went wrong, or MS_NO_STEP. */
  MsBlockId block;     /* Where it shows. Either may be MS_NO_ID. */
  MsInstrId instr;
  uint32_t n_path;
  const MsBlockId *path;
} MsFinding;

/* Net numbers of instructions. Renaming is no change. */
typedef struct {
  uint32_t added;
  uint32_t removed;
  uint32_t changed;
  uint32_t flags_only; /* Those of `changed` in which only flags differ. */
  uint32_t moved;
  uint32_t blocks;            /* Blocks added, removed, moved or given another head. */
  uint32_t blocks_flags_only; /* Those of `blocks` with only other live-ins or probabilities. */
  uint32_t objects; /* Stack objects, constants and jump tables added, removed or changed. */
} MsChangeCounts;

/* Their sum, perhaps without what differs in flags alone. */
uint32_t ms_counts_size(MsChangeCounts counts, bool ignore_flags);

/* An object before a stage and after it. `old` is NULL if it was added, and `new` if removed. */
typedef struct {
  const MsObject *old;
  const MsObject *new;
  bool differs; /* In more than its number, and the numbers of its blocks. */
} MsObjectPair;

typedef struct {
  MsArena *arena;
  const char *pass;     /* As llc's options name it: "si-mode-register". NULL for an input. */
  const char *revision; /* Of a built-in pass, MS_DEFAULT_REVISION included; otherwise NULL. */
  const char *refusal;  /* Why the pass did not look at the function, or NULL. */
  MsFunction *before;
  MsFunction *after;
  MsChangeCounts counts;
  uint32_t n_edits;
  uint32_t n_steps;
  uint32_t n_findings;
  const MsEdit *edits; /* Applied in order to `before`, they give the code of `after`. */
  const MsStep *steps;
  const MsFinding *findings;
  /* One for each object of `after`, in order, and then those that were removed; or none if the two
   * share their objects. Objects change all at once, in the first step. */
  uint32_t n_object_pairs;
  const MsObjectPair *object_pairs;
} MsStage;

/* A stage with no pass and no steps, which shows `function` as it is. */
MsStage *ms_stage_new_input(MsFunction *function);
/* `stage` with copies of more findings. */
MsStage *ms_stage_new_with_findings(MsStage *stage, const MsFinding *findings, uint32_t count);
/* `stage` as far as its first `n_steps` steps, without its findings. */
MsStage *ms_stage_new_cut(MsStage *stage, uint32_t n_steps);
/* `stage` with other findings, and if `steps` is not NULL with those in place of its own. If it has
 * edits they must be as many, and get those edits. The arrays are copied, and `arena` holds what
 * they point to. */
MsStage *ms_stage_new_retold(MsStage *stage, MsArena *arena, const MsStep *steps, uint32_t n_steps,
                             const MsFinding *findings, uint32_t n_findings);
/* A stage whose steps, which have no words, each make the edits of one of `parts`. Each part starts
 * from the result of the one before, and any but the last may be NULL. With no steps there is one
 * part. `revision` is copied. */
MsStage *ms_stage_new_joined(MsStage *const *parts, uint32_t n_steps, const char *revision);
MsStage *ms_stage_ref(MsStage *stage);
void ms_stage_unref(MsStage *stage);

/* Whether any count is above zero. */
bool ms_stage_changes(const MsStage *stage);
/* The block as the stage leaves it, or else as it found it, and its label; NULL if it has neither.
 */
const MsBlock *ms_stage_block(const MsStage *stage, MsBlockId id);
const char *ms_stage_block_label(const MsStage *stage, MsBlockId id);
/* The function once the first `n_steps` steps are done. The caller gets a reference. */
MsFunction *ms_stage_replay(const MsStage *stage, uint32_t n_steps);

/* A copy of `finding` whose strings and path are in `arena`. */
MsFinding ms_finding_copy(MsArena *arena, const MsFinding *finding);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsStage, ms_stage_unref)
