#include "check/compare/ms-alone.h"

#include "check/search/ms-reach.h"

enum {
  N_STATES = 6,
  MAX_TIME = 1 << 30,
};

static const MsLocation *place_of(const MsProgram *program, uint32_t index) {
  static const MsLocation nowhere = {MS_LOCATION_CONSTANT};
  return index < program->function->n_regs ? &program->storage.registers[index] : &nowhere;
}

/* Small numbers make poor lane masks, so every other state is all random bits. */
static uint32_t make_word(MsWaveInput input, uint64_t hash) {
  return input.seed % 2 ? (uint32_t)ms_seed_mix(hash, input.seed) : ms_input_word(input, hash);
}

/* Equal names give equal values on both sides, whichever cells they have. */
static void fill(MsWave *wave, const MsLocation *at, uint64_t name) {
  for (uint32_t word = 0; word < ms_location_cells(at); word++)
    for (uint32_t lane = 0; lane < wave->n_lanes; lane++)
      wave->cells[at->cell + word][lane] =
          (MsWord){make_word(wave->input, ms_seed_mix(ms_seed_mix(name, word), lane))};
}

static bool is_phi(const MsAction *action) {
  return action->kind == MS_DO_MOVE && ms_instr_is(action->instr, MS_OPCODE_PHI);
}

/* MODE and the stack pointer keep what the launch gave them. */
static void start_in(MsRun *run, uint32_t position) {
  MsWave *wave = &run->wave;
  const MsProgram *program = wave->program;
  const MsStorage *storage = &program->storage;
  for (uint32_t cell = 0; cell < storage->n_physical_cells; cell++)
    if (storage->cells->data[cell] & MS_CELL_USED && cell != storage->mode.cell &&
        cell != storage->stack_pointer.cell)
      fill(wave, &(MsLocation){MS_LOCATION_VECTOR, cell, 32}, cell);
  for (uint32_t i = 0; i < program->function->n_regs; i++)
    fill(wave, place_of(program, i), MS_REG_VIRTUAL | i);
  for (uint32_t i = 0; i < program->blocks[position].actions->len; i++) {
    const MsAction *action = ms_program_action(program, position, i);
    if (is_phi(action) && !(action->flags & MS_ACTION_HIDDEN))
      fill(wave, &action->sources[0].at, ~(uint64_t)action->instr->id);
  }
  ms_wave_set_scalar(wave, &storage->exec, (MsValue){ms_input_exec(wave->input)});
  ms_wave_load_exec(wave);
  run->visits[0] = 0;
  run->visits[position] = 1;
  run->block = position;
}

/* Returns the block that it would go on to. */
static MsBlockId run_block(MsRun *run, uint32_t position) {
  start_in(run, position);
  do
    ms_run_step(run);
  while (run->block != MS_NO_ID && run->index != 0);
  MsBlockId next =
      run->block == MS_NO_ID ? MS_NO_ID : run->wave.program->function->blocks[run->block]->id;
  run->block = MS_NO_ID;
  run->trace.finished = true;
  return next;
}

static void mark_cells(bool *cells, const MsLocation *at, const bool *unless) {
  for (uint32_t i = at->cell; i < at->cell + ms_location_cells(at); i++)
    cells[i] |= !unless || !unless[i];
}

/* By cell: whether anything may read what the block at `position` leaves there. */
static bool *find_read_later(const MsProgram *program, uint32_t position) {
  bool *is_read = g_new0(bool, program->storage.cells->len);
  g_autofree bool *is_written = g_new0(bool, program->storage.cells->len);
  mark_cells(is_read, &program->storage.exec, NULL);
  for (uint32_t b = 0; b < program->function->n_blocks; b++) {
    const GArray *exits = program->blocks[b].exits;
    for (uint32_t i = 0; i < exits->len; i++)
      mark_cells(is_read, &g_array_index(exits, MsAction, i).sources[0].at, NULL);
    for (uint32_t i = 0; i < program->blocks[b].actions->len; i++) {
      const MsAction *action = ms_program_action(program, b, i);
      for (uint32_t s = 0; s < action->n_sources; s++)
        mark_cells(is_read, &action->sources[s].at,
                   b == position && !is_phi(action) ? is_written : NULL);
      for (uint32_t r = 0; b == position && r < action->n_results; r++)
        mark_cells(is_written, &action->results[r], NULL);
    }
  }
  return is_read;
}

typedef struct {
  const MsWave *before, *after;
  const bool *is_read; /* By cell of the side after. */
  uint64_t n_values;
} Comparer;

static bool cell_agrees(Comparer *comparer, uint32_t old_cell, uint32_t new_cell) {
  if (!comparer->is_read[new_cell])
    return true;
  bool is_vector = comparer->after->program->storage.cells->data[new_cell] & MS_CELL_VECTOR;
  for (uint32_t lane = 0; lane < (is_vector ? comparer->after->n_lanes : 1); lane++) {
    MsWord old = comparer->before->cells[old_cell][lane],
           new = comparer->after->cells[new_cell][lane];
    if (((old.bits ^ new.bits) | new.undefined) & ~old.undefined)
      return false;
  }
  comparer->n_values++;
  return true;
}

static bool registers_agree(Comparer *comparer) {
  const MsProgram *before = comparer->before->program, *after = comparer->after->program;
  for (uint32_t cell = 0; cell < after->storage.n_physical_cells; cell++)
    if (!cell_agrees(comparer, cell, cell))
      return false;
  for (uint32_t i = 0; i < after->function->n_regs; i++) {
    const MsLocation *old = place_of(before, i), *new = place_of(after, i);
    for (uint32_t word = 0; word < ms_location_cells(new); word++)
      if (old->kind == new->kind && old->bits == new->bits
              ? !cell_agrees(comparer, old->cell + word, new->cell + word)
              : comparer->is_read[new->cell + word])
        return false;
  }
  return true;
}

/* Which value a PHI takes is settled in other blocks, and a spill slot is no register here. */
static bool is_self_contained(MsProgram *const *programs, MsBlockId id) {
  const MsBlock *old = ms_function_block(programs[MS_SIDE_BEFORE]->function, id);
  const MsBlock *new = ms_function_block(programs[MS_SIDE_AFTER]->function, id);
  if (!old || !new)
    return false;
  for (uint32_t i = 0; i < MAX(old->n_instrs, new->n_instrs); i++) {
    const MsInstr *a = i < old->n_instrs ? old->instrs[i] : NULL;
    const MsInstr *b = i < new->n_instrs ? new->instrs[i] : NULL;
    bool has_phi = (a && ms_instr_is(a, MS_OPCODE_PHI)) || (b && ms_instr_is(b, MS_OPCODE_PHI));
    if ((has_phi && !(a && b && ms_instr_equal(a, b))) ||
        (b && g_str_has_prefix(b->opcode, "SI_SPILL_")))
      return false;
  }
  return true;
}

bool ms_block_agrees_alone(MsExperiment *experiment, MsBlockId block, uint64_t *n_values) {
  MsProgram *const *programs = experiment->programs;
  MsRun *before = &experiment->runs[MS_SIDE_BEFORE], *after = &experiment->runs[MS_SIDE_AFTER];
  /* What is outstanding at the block's start is not known, so its waits cannot be judged. */
  if (!is_self_contained(programs, block) || ms_experiment_changes_waits(experiment))
    return false;
  uint32_t old_position = programs[MS_SIDE_BEFORE]->function->block_index[block];
  uint32_t new_position = programs[MS_SIDE_AFTER]->function->block_index[block];
  g_autofree bool *is_read = find_read_later(programs[MS_SIDE_AFTER], new_position);
  g_auto(MsReach) reach = ms_reach_new(programs[MS_SIDE_AFTER]);
  Comparer comparer = {.before = &before->wave, .after = &after->wave, .is_read = is_read};
  MsLeeway leeway = {.may_reorder = experiment->leeway.may_reorder};
  for (uint32_t seed = 0; seed < N_STATES; seed++) {
    ms_run_start(after, (MsWaveInput){.seed = seed, .goal = MS_NO_ID}, MAX_TIME);
    MsBlockId next = run_block(after, new_position);
    ms_run_start_beside(before, after, false, MAX_TIME);
    if (run_block(before, old_position) != next || !registers_agree(&comparer) ||
        ms_outcome_compare(before, after, leeway, &comparer.n_values).kind)
      return false;
    MsReach ran = ms_reach_of_run(after);
    ms_reach_add(&reach, &ran);
  }
  *n_values += comparer.n_values;
  return ms_reach_has_block(&reach, new_position);
}
