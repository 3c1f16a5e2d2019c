#include "check/search/ms-search.h"

#include <string.h>

MsInputPool *ms_input_pool_new(void) {
  MsInputPool *pool = g_new(MsInputPool, 1);
  *pool = (MsInputPool){.arena = ms_arena_new(),
                        .kept = g_array_new(false, false, sizeof(MsKeptInput)),
                        .failures = g_byte_array_new()};
  return pool;
}

MsInputPool *ms_input_pool_copy(const MsInputPool *pool) {
  MsInputPool *copy = ms_input_pool_new();
  ms_arena_borrow(copy->arena, pool->arena);
  g_array_append_vals(copy->kept, pool->kept->data, pool->kept->len);
  g_byte_array_append(copy->failures, pool->failures->data, pool->failures->len);
  copy->n_seeds = pool->n_seeds;
  return copy;
}

void ms_input_pool_free(MsInputPool *pool) {
  ms_arena_unref(pool->arena);
  g_array_unref(pool->kept);
  g_byte_array_unref(pool->failures);
  g_free(pool);
}

void ms_input_pool_fill(MsInputPool *pool, const MsFunction *function, GCancellable *cancellable) {
  enum {
    ROUNDS = 200,
    MIN_BUDGET = 20 * 1000
  };
  g_autoptr(MsProgram) program = ms_program_new(function);
  if (program->refusal)
    return;
  g_autofree bool *wanted = memset(g_new(bool, function->n_blocks), true, function->n_blocks);
  MsRun run;
  ms_run_init(&run, program);
  ms_search_inputs(pool,
                   &(MsSearchRequest){.run = &run,
                                      .wanted = wanted,
                                      .budget = (uint64_t)ROUNDS * program->n_actions + MIN_BUDGET,
                                      .cancellable = cancellable});
  ms_run_clear(&run);
}

MsWaveInput ms_input_copy(MsArena *arena, MsWaveInput input) {
  if (input.n_overrides > 0)
    input.overrides =
        ms_arena_memdup(arena, input.overrides, input.n_overrides * sizeof(MsOverride));
  if (input.n_flips > 0)
    input.flips = ms_arena_memdup(arena, input.flips, input.n_flips * sizeof(MsFlip));
  return input;
}

/* A forced run does not stand in for one that a real input makes. */
static bool supersedes(const MsKeptInput *new, const MsKeptInput *old) {
  for (MsBlockId id = 0; id < old->n_block_ids; id++)
    if (old->blocks[id] && !ms_kept_input_covers(new, id))
      return false;
  return !ms_input_is_forced(&new->input) || ms_input_is_forced(&old->input);
}

void ms_input_pool_keep(MsInputPool *pool, MsWaveInput input, const MsReach *reach) {
  const MsFunction *function = reach->program->function;
  bool *blocks = ms_arena_new0(pool->arena, bool, function->n_block_ids);
  for (uint32_t position = 0; position < function->n_blocks; position++)
    blocks[function->blocks[position]->id] = ms_reach_has_block(reach, position);
  MsKeptInput new = {.input = ms_input_copy(pool->arena, input),
                     .n_block_ids = function->n_block_ids,
                     .blocks = blocks};
  for (uint32_t i = 0; i < pool->kept->len; i++) {
    MsKeptInput *old = &g_array_index(pool->kept, MsKeptInput, i);
    old->is_superseded = old->is_superseded || supersedes(&new, old);
  }
  g_array_append_val(pool->kept, new);
}

uint8_t *ms_input_pool_failures(MsInputPool *pool, MsBlockId block) {
  while (pool->failures->len <= block)
    g_byte_array_append(pool->failures, &(uint8_t){0}, 1);
  return &pool->failures->data[block];
}
