/* Where two runs in one world first differ: in memory, in what is observed, or in a rule that one
 * of them breaks. */
#pragma once

#include "emulator/ms-run.h"

typedef enum {
  MS_MISMATCH_NONE,
  MS_MISMATCH_VALUE,
  MS_MISMATCH_LANE, /* A lane takes part on one side only. */
  MS_MISMATCH_CONDITION,
  MS_MISMATCH_INSTRUCTION, /* The two do different things next, or one does nothing more. */
  MS_MISMATCH_KILL,        /* A lane is taken for dead that no kill has ended. */
  MS_MISMATCH_ADDRESS,     /* Of a volatile or atomic access. */
  MS_MISMATCH_MEMORY,
  MS_MISMATCH_WAIT,
  MS_MISMATCH_NOT_RESTORED,
} MsMismatchKind;

typedef struct {
  MsMismatchKind kind;
  /* Before and after. For memory they are the stores. Either may be NULL, unless the difference is
   * in a value, a lane, a condition or an address. */
  const MsEvent *events[2];
  uint32_t lane;
  uint32_t source, word; /* The word counts where the source is shown by words. */
  MsValue values[2];
  MsWordKey key; /* The word of memory. */
  MsHazardKind hazard_kind;
  MsHazard hazard;
  uint32_t cell; /* The register that is not restored. */
  /* The input has led to something that the IR rules out, so the difference shows nothing. */
  bool is_void;
} MsMismatch;

typedef struct {
  const char *pass;    /* May be NULL. Some passes answer for every wait or every saved register. */
  bool same_control;   /* The decisions correspond, one to one. */
  bool may_reorder;    /* Observations and accesses may come in another order. */
  bool loose_floats;   /* Floats that are close count as equal. */
  bool loose_overflow; /* After a signed overflow any result may be right. */
  bool loose_zeros;    /* So do 0 and -0. */
} MsLeeway;

/* Both runs must be over. If their input is for two compilers, only the memory at the end and what
 * is returned count. The result points into the runs. Adds the number of defined values compared to
 * `n_values`. */
MsMismatch ms_outcome_compare(MsRun *before, MsRun *after, MsLeeway how, uint64_t *n_values);

/* For the files that share the work. */

typedef struct {
  const MsRun *before, *after;
  MsLeeway how;
  bool two_compilers;
  bool frame_has_moved;
  uint64_t n_values;
} MsComparer;

/* Whether `after` is a value that `before` allows. */
bool ms_comparer_agrees(const MsComparer *comparer, MsValue before, MsValue after);
MsMismatch ms_compare_memory(MsComparer *comparer);
MsMismatch ms_compare_waits(MsComparer *comparer);
MsMismatch ms_compare_saved_registers(MsComparer *comparer);
