/* Separates the change from the churn between two forms of a function, in MIR or in assembly.
 *
 * Churn is what provably leaves each instruction with the values that it had. Whatever cannot be
 * proved so is a change. The result is immutable and reference-counted, and keeps both functions
 * alive. Any thread may call this, and the time goes with the functions' live ranges. */
#pragma once

#include "mir/ms-function.h"

/* Of a function or of a row. Up to MS_CHURN_CHANGED, a later kind may include the earlier ones. */
typedef enum {
  MS_CHURN_SAME,
  MS_CHURN_RENAMED,   /* Other registers or labels, and the same dataflow. */
  MS_CHURN_REORDERED, /* Within a block, and across no dependence. */
  MS_CHURN_FLAGS,     /* Flags, live-ins, probabilities, debug information or comments. */
  MS_CHURN_CHANGED,
  MS_CHURN_ADDED,
  MS_CHURN_REMOVED,
  MS_N_CHURN_KINDS,
} MsChurnKind;

typedef struct {
  uint32_t count;
  const MsInstr *const *instrs; /* In the order of the function. */
} MsChurnRows;

/* One rewrite: some rows give way to others that feed the same instructions. Either side may be
 * empty, and both are where only blocks or objects differ. */
typedef struct {
  MsChurnRows old;
  MsChurnRows new;
  /* Translated, with code between backticks: "`v_add` and `v_lshl` become `v_lshl_add`". */
  const char *title;
  /* Sites with one pattern are the same rewrite. It is 0 for one that must be read by itself: a row
   * that reads another value or crosses a dependence, or a large rewrite. */
  uint64_t pattern;
} MsChurnSite;

typedef struct {
  MsArena *arena;
  MsFunction *before; /* NULL if the function was added. */
  MsFunction *after;  /* NULL if it was removed. */
  MsChurnKind kind;
  /* By an instruction's identity in its own function. Each row from MS_CHURN_CHANGED on is in one
   * site, if both functions are there. */
  const MsChurnKind *before_rows;
  const MsChurnKind *after_rows;
  uint32_t n_sites; /* At least one if the kind is MS_CHURN_CHANGED, and otherwise none. */
  const MsChurnSite *sites;
} MsChurn;

/* One of the two may be NULL. They need not share identities. */
MsChurn *ms_churn_new(MsFunction *before, MsFunction *after);
MsChurn *ms_churn_ref(MsChurn *churn);
void ms_churn_unref(MsChurn *churn);

/* Untranslated, as scripts get it: "renamed". */
const char *ms_churn_kind_word(MsChurnKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsChurn, ms_churn_unref)
