#include "emulator/ms-run.h"

#include "emulator/ms-flip.h"

#include <string.h>

/* Some 64 MB each. */
enum {
  MAX_VALUES = 4 << 20,
  MAX_WORDS = 1 << 19,
};

void ms_run_init(MsRun *run, const MsProgram *program) {
  uint32_t n_blocks = program->function->n_blocks;
  *run = (MsRun){.block = MS_NO_ID,
                 .visits = g_new(uint32_t, n_blocks),
                 .distances = g_new(uint32_t, n_blocks),
                 .had_lanes = g_new(bool, program->function->n_instr_ids + 1)};
  run->own_world = ms_world_new();
  ms_wave_init(&run->wave, program);
  ms_waits_init(&run->waits, program);
  ms_execution_trace_init(&run->trace, program->storage.n_lanes);
}

void ms_run_clear(MsRun *run) {
  ms_wave_clear(&run->wave);
  ms_waits_clear(&run->waits);
  ms_world_free(run->own_world);
  g_clear_pointer(&run->entry_registers, g_array_unref);
  ms_execution_trace_clear(&run->trace);
  g_free(run->visits);
  g_free(run->distances);
  g_free(run->had_lanes);
}

static void stop(MsRun *run, bool finished) {
  run->block = MS_NO_ID;
  run->trace.finished = finished;
}

static void enter(MsRun *run, uint32_t block) {
  run->block = block;
  run->index = 0;
  run->visits[block]++;
  g_array_append_val(run->trace.path, run->wave.program->blocks[block].block->id);
}

static void start(MsRun *run, MsWorld *world, const MsExecutionTrace *leader, uint32_t max_time) {
  ms_wave_reset(&run->wave, world);
  ms_waits_reset(&run->waits, &run->wave);
  run->entry_registers = ms_convention_remember(&run->wave, run->entry_registers);
  run->pacer = NULL;
  ms_execution_trace_reset(&run->trace);
  memset(run->visits, 0, run->wave.program->function->n_blocks * sizeof *run->visits);
  memset(run->had_lanes, false, run->wave.program->function->n_instr_ids);
  run->leader = leader;
  run->n_flipped = run->n_shunned = 0;
  run->max_time = max_time;
  if (!leader)
    ms_steer_prepare(run);
  enter(run, 0);
}

void ms_run_start(MsRun *run, MsWaveInput input, uint32_t max_time) {
  ms_world_reset(run->own_world, input);
  start(run, run->own_world, NULL, max_time);
}

void ms_run_start_beside(MsRun *run, const MsRun *first, bool follows, uint32_t max_time) {
  start(run, first->wave.memory.world, follows ? &first->trace : NULL, max_time);
  run->pacer = follows || first->trace.finished ? NULL : first;
}

const MsAction *ms_run_peek(const MsRun *run) {
  return run->block == MS_NO_ID ? NULL
                                : ms_program_action(run->wave.program, run->block, run->index);
}

static void note_doubt(const MsAction **first, const MsAction *action) {
  if (!*first)
    *first = action;
}

static bool is_level_with(const MsRun *run, const MsRun *pacer) {
  const MsMemory *own = &run->wave.memory, *other = &pacer->wave.memory;
  return own->bytes_stored == other->bytes_stored && own->epoch == other->epoch &&
         run->trace.work > pacer->trace.work / 2;
}

/* The second run in a world finds the words of the first already there. */
static bool is_out_of_time(const MsRun *run) {
  const MsMemory *memory = &run->wave.memory;
  uint32_t max_read = memory->world == run->own_world ? MAX_WORDS : 2 * MAX_WORDS;
  return run->trace.work > run->max_time || memory->n_writes > MAX_WORDS ||
         memory->world->words.count > max_read || (run->pacer && is_level_with(run, run->pacer));
}

static void go_to(MsRun *run, uint32_t block) {
  if (run->block == MS_NO_ID)
    return;
  if (block == MS_NO_ID || is_out_of_time(run)) {
    run->trace.has_run_off = block == MS_NO_ID;
    stop(run, block == MS_NO_ID);
    return;
  }
  const GArray *exits = run->wave.program->blocks[run->block].exits;
  for (uint32_t i = 0; i < exits->len; i++) {
    const MsAction *move = &g_array_index(exits, MsAction, i);
    if (move->flags & MS_ACTION_UNMATCHED)
      note_doubt(&run->trace.unmatched, move);
    ms_wave_execute(&run->wave, move);
  }
  enter(run, block);
}

/* Records a decision and returns its outcome. Stops the run if its leader got no further. */
static uint64_t decide(MsRun *run, const MsAction *action, MsValue condition) {
  MsEvent event = ms_execution_trace_event(&run->trace, &run->wave, action);
  uint32_t number = run->trace.decisions->len;
  if (run->leader && number >= run->leader->decisions->len) {
    stop(run, false);
    return 0;
  }
  event.condition = condition;
  event.outcome = run->leader ? g_array_index(run->leader->decisions, MsEvent, number).outcome
                              : ms_steer(run, action, condition.bits);
  if (!run->leader && condition.undefined)
    note_doubt(&run->trace.guessed, action);
  g_array_append_val(run->trace.decisions, event);
  return event.outcome;
}

/* Decides for each lane that is on, by its bit of the action's first source. */
static uint64_t decide_lanes(MsRun *run, const MsAction *action) {
  MsValue mask = ms_wave_get_scalar(&run->wave, &action->sources[0].at);
  return decide(run, action, ms_value_and(mask, (MsValue){run->wave.exec})) & run->wave.exec;
}

static void set_exec(MsRun *run, uint64_t lanes) {
  ms_wave_set_scalar(&run->wave, &run->wave.program->storage.exec, (MsValue){lanes});
  run->wave.exec = lanes;
}

/* The branch that a pseudo is lowered to comes after the copies that follow it as terminators. */
static void branch_from_pseudo(MsRun *run, const MsAction *action) {
  for (const MsAction *next; (next = ms_run_peek(run)) && next->kind < MS_DO_MEMORY; run->index++)
    ms_wave_execute(&run->wave, next);
  go_to(run, action->target);
}

/* Parks the lanes of `parked` in the action's result, and skips ahead if no others are left. */
static void park_lanes(MsRun *run, const MsAction *action, uint64_t parked) {
  ms_wave_set_scalar(&run->wave, &action->results[0], (MsValue){parked});
  set_exec(run, run->wave.exec & ~parked);
  if (run->wave.exec == 0)
    branch_from_pseudo(run, action);
}

static void step_branch(MsRun *run, const MsAction *action) {
  MsValue taken = ms_value_is_nonzero(ms_wave_get_scalar(&run->wave, &action->sources[0].at));
  taken.bits ^= (action->flags & MS_ACTION_ON_ZERO) != 0;
  if (decide(run, action, taken))
    go_to(run, action->target);
}

static void step_break(MsRun *run, const MsAction *action) {
  MsValue earlier = ms_wave_get_scalar(&run->wave, &action->sources[1].at);
  MsValue now = {decide_lanes(run, action)};
  ms_wave_set_scalar(&run->wave, &action->results[0], ms_value_or(earlier, now));
}

static void step_loop(MsRun *run, const MsAction *action) {
  set_exec(run, run->wave.exec & ~decide_lanes(run, action));
  if (run->wave.exec != 0)
    branch_from_pseudo(run, action);
}

static void step_leave(MsRun *run, const MsAction *action) {
  const GArray *unnamed = run->wave.program->blocks[run->block].unnamed;
  uint64_t choice = unnamed->len > 1 ? decide(run, action, (MsValue){0, UINT64_MAX}) : 0;
  go_to(run, unnamed->len ? g_array_index(unnamed, uint32_t, choice % unnamed->len) : MS_NO_ID);
}

static void step_control(MsRun *run, const MsAction *action) {
  switch (action->kind) {
  case MS_DO_JUMP:
    go_to(run, action->target);
    break;
  case MS_DO_BRANCH:
    step_branch(run, action);
    break;
  case MS_DO_IF:
    park_lanes(run, action, run->wave.exec & ~decide_lanes(run, action));
    break;
  case MS_DO_ELSE:
    park_lanes(run, action, decide_lanes(run, action));
    break;
  case MS_DO_BREAK:
    step_break(run, action);
    break;
  case MS_DO_LOOP:
    step_loop(run, action);
    break;
  default:
    step_leave(run, action);
  }
}

static bool synchronises(const MsRun *run, const MsAction *action) {
  const MsMemoryAccess *access = ms_action_access(action);
  return ms_action_is(action, MS_EFFECT_BARRIER) ||
         (run->wave.exec &&
          (access ? access->promises.is_ordered : ms_action_is(action, MS_EFFECT_CACHE)));
}

static void note_effect(MsRun *run, const MsAction *action) {
  MsExecutionTrace *trace = &run->trace;
  MsEvent event = ms_execution_trace_event(trace, &run->wave, action);
  if (synchronises(run, action))
    g_array_append_vals(trace->syncs, &(MsSync){event, ms_waits_traffic(&run->waits)}, 1);
  if (ms_action_access(action))
    ms_execution_trace_note_access(trace, &run->wave, action);
  if (action->flags & MS_ACTION_RETURNS) {
    trace->leaving = event;
    ms_convention_check(&run->wave, run->entry_registers, action, trace->unrestored);
  }
}

static void note_hazards(MsRun *run, const MsAction *action) {
  for (MS_EACH_LANE(kind, run->waits.found))
    if (!run->trace.hazards[kind].event.action)
      run->trace.hazards[kind] = (MsHazardEvent){
          ms_execution_trace_event(&run->trace, &run->wave, action), run->waits.hazards[kind]};
  run->waits.found = 0;
}

static void step_data(MsRun *run, const MsAction *action) {
  if (action->flags & MS_ACTION_OBSERVED)
    ms_execution_trace_observe(&run->trace, &run->wave, action);
  if (action->flags & MS_ACTION_SIGNALS && run->wave.exec)
    g_ptr_array_add(run->trace.signals, (void *)action);
  uint64_t live = run->wave.live;
  run->n_flipped += __builtin_popcountll(ms_wave_execute_flipped(&run->wave, action));
  if (action->flags & MS_ACTION_KILLS && (run->wave.live != live || !run->trace.kill.action))
    run->trace.kill = ms_execution_trace_event(&run->trace, &run->wave, action);
  if (action->kind == MS_DO_MEMORY)
    note_effect(run, action);
  if (!run->wave.program->abi.has_virtual_registers) {
    ms_waits_issue(&run->waits, &run->wave, action);
    note_hazards(run, action);
  }
  if (!ms_wave_load_exec(&run->wave))
    note_doubt(&run->trace.guessed, action);
  bool ends = action->flags & MS_ACTION_RETURNS || run->wave.ended;
  if (ends || run->trace.values->len > MAX_VALUES)
    stop(run, ends);
}

void ms_run_step(MsRun *run) {
  const MsAction *action = ms_program_action(run->wave.program, run->block, run->index++);
  if (action->flags & MS_ACTION_UNMATCHED)
    note_doubt(&run->trace.unmatched, action);
  if (action->instr && run->wave.exec)
    run->had_lanes[action->instr->id] = true;
  ms_waits_check(&run->waits, &run->wave, action);
  note_hazards(run, action);
  if (action->kind >= MS_DO_JUMP)
    step_control(run, action);
  else
    step_data(run, action);
  run->trace.time++;
  run->trace.work += 1 + (action->n_sources + action->n_results) / 8;
}

void ms_run_to_end(MsRun *run) {
  while (run->block != MS_NO_ID)
    ms_run_step(run);
}
