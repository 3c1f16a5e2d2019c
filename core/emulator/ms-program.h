/* A function, decoded for the emulator: blocks of actions in the order in which they take effect.
 *
 * That order is the one that LLVM lowers to. A PHI is a move into a temporary at the end of each
 * predecessor, under that block's EXEC, and a move out of it. SI_END_CF and SI_ELSE turn their
 * lanes on at the top of their block. */
#pragma once

#include "analysis/ms-graph.h"
#include "emulator/abi/ms-launch.h"
#include "emulator/ms-action.h"

typedef struct {
  const MsBlock *block;
  GArray *actions; /* The last is MS_DO_LEAVE. */
  GArray *exits; /* Moves for scalar PHIs. They come last, as a terminator may define the value. */
  GArray *unnamed; /* Positions of the successors that no branch names. */
} MsProgramBlock;

struct MsProgram {
  MsArena *arena;
  const MsFunction *function; /* Not owned. */
  MsAbi abi;
  MsStorage storage;
  const uint8_t *entry_uses; /* MsUse, by physical cell. */
  MsLaunch launch;
  MsProgramBlock *blocks; /* In layout order. */
  MsGraph *graph;         /* The edges that a run can take. */
  uint32_t n_actions;
  uint32_t n_counters;
  uint32_t max_moved_chunks; /* By one action. */
  const char *refusal;       /* Why it cannot be run, or NULL. */
};

MsProgram *ms_program_new(const MsFunction *function);
/* A function before and after a pass: the two start alike, and lay out their frames alike. */
void ms_program_new_pair(const MsFunction *before, const MsFunction *after, MsProgram **pair);
void ms_program_free(MsProgram *program);

static inline MsAction *ms_program_action(const MsProgram *program, uint32_t block,
                                          uint32_t index) {
  return &g_array_index(program->blocks[block].actions, MsAction, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsProgram, ms_program_free)
