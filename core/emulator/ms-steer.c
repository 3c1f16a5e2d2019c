/* Chooses where a steered run goes: towards its goal, apart lane by lane, and out of loops. */
#include "emulator/ms-run.h"

enum {
  FREE_VISITS = 3,      /* A branch goes at random until its block has run this often. */
  PATIENT_VISITS = 12,  /* Lanes leave a loop a few at a time until then. */
  ENDLESS_VISITS = 100, /* A loop whose mask never fills is left after this. */
};

static uint32_t goal_position(const MsRun *run) {
  const MsFunction *function = run->wave.program->function;
  MsBlockId goal = run->wave.input.goal;
  return ms_function_block(function, goal) ? function->block_index[goal] : MS_NO_ID;
}

void ms_steer_prepare(MsRun *run) {
  uint32_t goal = goal_position(run);
  if (goal == MS_NO_ID)
    return;
  g_free(run->distances);
  run->distances = ms_graph_distances(run->wave.program->graph, goal, true);
}

static bool seeks_goal(const MsRun *run) {
  uint32_t goal = goal_position(run);
  return goal != MS_NO_ID && run->visits[goal] == 0 && run->distances[run->block] != UINT32_MAX;
}

/* The lower, the more the run wants to go to `block`. */
static uint64_t cost(const MsRun *run, uint32_t block, uint64_t random) {
  if (block == MS_NO_ID)
    return UINT64_MAX;
  uint64_t rank = 0;
  if (seeks_goal(run) && run->visits[run->block] <= FREE_VISITS)
    rank = run->distances[block];
  else if (run->visits[run->block] > FREE_VISITS && random % 4 != 0)
    rank = run->visits[block];
  return rank << 32 | (uint32_t)ms_seed_mix(random, block);
}

static uint64_t choose_unnamed(const MsRun *run, uint64_t random) {
  const GArray *unnamed = run->wave.program->blocks[run->block].unnamed;
  uint32_t best = 0;
  for (uint32_t i = 1; i < unnamed->len; i++)
    if (cost(run, g_array_index(unnamed, uint32_t, i), random) <
        cost(run, g_array_index(unnamed, uint32_t, best), random))
      best = i;
  return best;
}

/* Now and then all lanes or none go in, since the wave skips a side that has no lanes. */
static uint64_t choose_entering_lanes(const MsRun *run, uint64_t random) {
  uint64_t half = ms_seed_mix(random, 1);
  if (seeks_goal(run) && __builtin_popcountll(run->wave.exec) > 1) {
    uint64_t first = (uint64_t)1 << ms_first_lane(run->wave.exec);
    uint64_t second = (uint64_t)1 << ms_first_lane(run->wave.exec & ~first);
    return (half | first) & ~second;
  }
  return random % 16 == 0 ? 0 : random % 16 == 1 ? UINT64_MAX : half;
}

/* Copies and waits may come first. */
const MsInstr *ms_block_find_trap(const MsBlock *block) {
  for (uint32_t i = 0; i < MIN(block->n_instrs, 4); i++)
    if (g_str_equal(block->instrs[i]->opcode, "S_TRAP"))
      return block->instrs[i];
  return NULL;
}

static bool shuns(const MsRun *run, uint32_t position) {
  const MsWaveInput *input = &run->wave.input;
  for (uint32_t i = 0; position != MS_NO_ID && i < input->n_flips && !input->flips[i].key; i++) {
    const MsInstr *trap = ms_block_find_trap(run->wave.program->blocks[position].block);
    if (trap && trap->id == input->flips[i].site)
      return true;
  }
  return false;
}

uint64_t ms_steer(MsRun *run, const MsAction *action, uint64_t natural) {
  uint64_t random = ms_seed_mix(run->wave.noise, run->trace.decisions->len);
  uint32_t visits = run->visits[run->block];
  if (action->kind == MS_DO_LEAVE)
    return choose_unnamed(run, random);
  if (action->kind == MS_DO_BRANCH && shuns(run, natural ? action->target : action->otherwise)) {
    run->n_shunned++;
    return !natural;
  }
  if (!run->wave.input.steered)
    return natural;
  switch (action->kind) {
  case MS_DO_BRANCH:
    if (!(action->flags & MS_ACTION_STEERABLE))
      return natural;
    return cost(run, action->target, random) < cost(run, action->otherwise, random);
  case MS_DO_IF:
    return choose_entering_lanes(run, random);
  case MS_DO_BREAK:
    return visits > PATIENT_VISITS && ms_seed_mix(random, 1) % 2 ? UINT64_MAX : random;
  case MS_DO_LOOP:
    return visits > ENDLESS_VISITS ? UINT64_MAX : natural;
  default:
    return natural;
  }
}
