/* What the parts of v-swap-match share.
 *
 * A match is three moves: the first, T = X; the middle one, X = Y; and the last, Y = T. It points
 * into the function and owns nothing. */
#pragma once

#include "passes/common/ms-access.h"
#include "passes/common/ms-amdgpu-instr.h"
#include "passes/common/ms-physical-reads.h"
#include "passes/swap-match/ms-swap-rules.h"

/* The revisions' switches. */
enum {
  MS_SWAP_KEEP_DEFECTS = 1 << 0,
  MS_SWAP_IGNORE_LIVENESS = 1 << 1,
};

enum {
  MS_SWAP_WINDOW = 16
};

typedef struct {
  MsRecorder *recorder;
  MsEditor *editor;
  const MsTarget *target;
  uint32_t switches;
  bool has_swap;
  const MsOpcode *copy;
  const MsOpcode *move_32;
  const MsOpcode *move_16;
  MsPhysicalReads *physical;
  GHashTable *readers; /* From a virtual T to the identity of an instruction seen to read it. */
} MsSwapMatcher;

typedef struct {
  const MsInstr *first;
  const MsInstr *middle; /* These two are NULL if nothing looks like a swap. */
  const MsInstr *last;
  const MsOperand *t;
  const MsOperand *x;
  const MsOperand *y;
  uint32_t bits;
  const MsInstr *searched; /* Where the search ended, or NULL. */
  uint32_t n_searched;
  MsObjection objection; /* Why LLVM 22 makes no swap. */
  MsObjection defect;    /* Or else why it should not. */
} MsSwapMatch;

/* ms-swap-search.c */
/* Whether `instr` is one of the moves that the matcher knows, with a register for its result. */
bool ms_swap_is_move(const MsSwapMatcher *matcher, const MsInstr *instr);
/* `first` is a move from a register. */
MsSwapMatch ms_swap_search(const MsSwapMatcher *matcher, const MsInstr *first, uint32_t switches);
/* For a search that failed: looks further and less strictly for moves that a reader would take for
 * a swap, and sets the objection to those. */
void ms_swap_diagnose(const MsSwapMatcher *matcher, MsSwapMatch *match);

/* ms-swap-defects.c */
MsObjection ms_swap_find_defect(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                                uint32_t switches);

/* ms-swap-rewrite.c */
/* The 32 bits of `whole` from `offset` on, without flags. False if they have no name. */
bool ms_swap_part(const MsSwapMatcher *matcher, const MsOperand *whole, uint32_t offset,
                  MsOperand *part);
/* Edits within the current step, and says there what becomes of each implicit operand. Returns the
 * instruction at which matching goes on. */
const MsInstr *ms_swap_rewrite(const MsSwapMatcher *matcher, const MsSwapMatch *match);

/* ms-swap-explain.c */
void ms_swap_explain_candidate(const MsSwapMatcher *matcher, const MsSwapMatch *match);
void ms_swap_explain_refusal(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                             const MsObjection *objection);
/* Begins the step in which the match is rewritten. */
void ms_swap_explain_rewrite(const MsSwapMatcher *matcher, const MsSwapMatch *match);
/* Says in that step what is wrong with the rewrite. */
void ms_swap_explain_defect(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                            const MsObjection *defect);
/* One step for all the copies of a block, given as MsInstrId, that begin nothing like a swap. */
void ms_swap_explain_plain_copies(const MsSwapMatcher *matcher, const GArray *copies);
void ms_swap_report_illegal(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                            const MsObjection *objection);
/* Says that the current step has a counterpart that differs: llvm-22's, or else the default's. */
void ms_swap_note_difference(const MsSwapMatcher *matcher);
