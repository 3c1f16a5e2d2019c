/* Tells whether a stage's rewrite is right. docs/check.md says what is modelled.
 *
 * Any thread may call these. They work on any stage, of a built-in pass or from ms_diff(), with or
 * without steps, and share no code with the passes. */
#pragma once

#include "check/ms-input-pool.h"
#include "stage/ms-stage.h"

#include <gio/gio.h>

/* The static checks alone, which take about as long as reading the function: rounding modes on
 * every path, and reads after a kill or before a definition. Gives `stage` with those findings
 * added. The caller gets a reference. */
MsStage *ms_check_statically(MsStage *stage);

/* Up to so many passes of a function are each worth ms_check(). More should share a pool. */
enum {
  MS_MAX_THOROUGH_PASSES = 4
};

/* From best to worst. */
typedef enum {
  MS_VERDICT_OK,
  MS_VERDICT_UNDECIDED,
  MS_VERDICT_DIFFERS, /* Only of two compilers. */
  MS_VERDICT_WRONG,
} MsVerdictKind;

typedef struct {
  uint32_t runs;
  uint32_t changed_blocks; /* Those that control can reach. */
  uint32_t covered_blocks; /* Those of them that ran with some lane on. */
  uint32_t lone_blocks;    /* Those of them that ran only alone, from an arbitrary state. */
  uint64_t values;         /* How many defined values were compared. */
} MsCoverage;

/* Where two runs on one input first differ. */
typedef struct {
  MsWaveInput input;
  uint32_t lane;
  /* For the run before the pass and the run after it: */
  uint32_t time[2]; /* how many instructions it has executed by then, */
  MsReg reg[2];     /* the register that differs, or MS_NO_REG, */
  uint32_t word[2]; /* and which 32 bits of it. */
} MsDifference;

/* Immutable and reference-counted. */
typedef struct {
  MsArena *arena;
  MsVerdictKind kind;
  const char *rule; /* Untranslated: "unchanged", "same-behaviour", "not-covered", "wrong-mode"… */
  const char *summary; /* One line: the witness, the reason, or what was covered. */
  MsStage *stage;      /* The stage that was checked, with every finding. Some, if it is wrong. */
  MsCoverage coverage;
  const MsDifference *difference; /* NULL unless the emulator found one: see ms-lanes.h. */
} MsVerdict;

/* Runs the static checks and the emulator. A stage that came with findings is wrong. NULL only if
 * cancelled. The caller gets a reference. */
MsVerdict *ms_check(MsStage *stage, GCancellable *cancellable);
/* The same for one of many passes: it starts from the inputs in `pool`, adds to them, and makes
 * few runs beyond those that cover the change. */
MsVerdict *ms_check_with_pool(MsStage *stage, MsInputPool *pool, GCancellable *cancellable);
/* Runs two compilers' final results from the same arguments and memory. `stage` is their diff. The
 * verdict is never wrong, since the IR may allow both. */
MsVerdict *ms_check_compilers(MsStage *stage, GCancellable *cancellable);
MsVerdict *ms_verdict_ref(MsVerdict *verdict);
void ms_verdict_unref(MsVerdict *verdict);

/* Whether it is undecided because the pass's job is not modelled, whatever the function. */
bool ms_verdict_is_out_of_scope(const MsVerdict *verdict);
/* False where a side is LLVM IR or assembly. Such a verdict is out of scope. */
bool ms_verdict_applies(const MsVerdict *verdict);

/* "ok", "undecided", "differs" or "wrong", for scripts. */
const char *ms_verdict_word(MsVerdictKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsVerdict, ms_verdict_unref)
