/* The inside of a pool of inputs. Private to core/check. */
#pragma once

#include "check/ms-input-pool.h"
#include "check/search/ms-reach.h"

typedef struct {
  MsWaveInput input;
  uint32_t n_block_ids;
  const bool *blocks; /* By identity: those that it covered when it was kept. */
  bool is_superseded; /* A later one covers as much. */
} MsKeptInput;

struct MsInputPool {
  MsArena *arena;
  GArray *kept;         /* MsKeptInput */
  GByteArray *failures; /* By block: how many searches for it were in vain. */
  uint32_t n_seeds;     /* How many the searches have started from. */
};

/* A copy of `input` whose arrays are in `arena`. */
MsWaveInput ms_input_copy(MsArena *arena, MsWaveInput input);
void ms_input_pool_keep(MsInputPool *pool, MsWaveInput input, const MsReach *reach);
uint8_t *ms_input_pool_failures(MsInputPool *pool, MsBlockId block);

static inline bool ms_kept_input_covers(const MsKeptInput *kept, MsBlockId block) {
  return block < kept->n_block_ids && kept->blocks[block];
}
