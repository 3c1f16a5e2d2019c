/* Where a variable holds a value that will be read.
 *
 * Variables are solved one at a time, by walking back from their uses, so the time goes with the
 * size of the answer and no table of blocks by variables is ever made. In a function that tracks
 * liveness, physical registers are live into a block when its `liveins:` says so, as in LLVM.
 *
 * A solver borrows its function, and serves one thread at a time. */
#pragma once

#include "analysis/dataflow/ms-def-use.h"

typedef struct MsLiveness MsLiveness;

/* The lanes that are live on entering and on leaving a block. */
typedef struct {
  uint32_t block; /* A position. */
  uint64_t in;
  uint64_t out;
} MsLiveBlock;

/* Rows of one block after each of which `lanes` are taken: live, or just written. */
typedef struct {
  uint32_t block;
  uint32_t first_row;
  uint32_t end_row;
  uint64_t lanes;
} MsLiveSegment;

/* Neither array is in any order. */
typedef struct {
  uint32_t n_blocks;
  uint32_t n_segments;
  const MsLiveBlock *blocks;
  const MsLiveSegment *segments;
  /* It keeps a value over a call, so it needs a register that the callee preserves, or a spill. */
  bool crosses_call;
} MsLiveRange;

MsLiveness *ms_liveness_new(const MsFunction *function);
void ms_liveness_free(MsLiveness *liveness);

const MsDefUse *ms_liveness_def_use(const MsLiveness *liveness);
/* The result is valid until the next call. */
MsLiveRange ms_liveness_solve(MsLiveness *liveness, uint32_t variable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLiveness, ms_liveness_free)
