#include "check/compare/ms-crossing.h"

typedef enum {
  READS_GLOBAL = 1 << 0,
  READS_LDS = 1 << 1,
  WRITES_GLOBAL = 1 << 2,
  WRITES_LDS = 1 << 3,
  READS = READS_GLOBAL | READS_LDS,
  WRITES = WRITES_GLOBAL | WRITES_LDS,
  N_USES = 4
} Uses;

/* Nothing else reaches a lane's stack, and nothing writes what an invariant load reads. */
static Uses uses_of(const MsAction *action) {
  const MsMemoryAccess *access = ms_action_access(action);
  const MsInstr *instr = action->instr;
  if (access ? access->addressing == MS_ADDRESS_SCRATCH ||
                   access->addressing == MS_ADDRESS_STACK_BUFFER
             : action->kind != MS_DO_UNKNOWN)
    return 0;
  bool is_invariant = (access ? access->promises : ms_promises_read(instr->memory)).is_invariant;
  Uses spaces = ms_amdgpu_is(instr->desc, MS_AMDGPU_DS)    ? READS_LDS | WRITES_LDS
                : g_str_has_prefix(instr->opcode, "FLAT_") ? READS | WRITES
                                                           : READS_GLOBAL | WRITES_GLOBAL;
  return spaces & ((ms_instr_is(instr, MS_OPCODE_MAY_LOAD) && !is_invariant ? READS : 0) |
                   (ms_instr_is(instr, MS_OPCODE_MAY_STORE) ? WRITES : 0));
}

/* The uses that must stay on their side of it. */
static Uses barred_by(const MsAction *action, Uses own) {
  const MsMemoryAccess *access = ms_action_access(action);
  if (ms_action_is(action, MS_EFFECT_BARRIER) || g_str_equal(action->instr->opcode, "ATOMIC_FENCE"))
    return READS | WRITES;
  if (access)
    return own && access->promises.is_ordered ? READS | WRITES : 0;
  return (own & READS) << 2 | (own & WRITES) | (own & WRITES) >> 2;
}

typedef struct {
  MsBlockId block;
  Uses uses, barred;
} Place;

/* By instruction. */
static Place *find_places(const MsProgram *program, uint32_t n_ids) {
  Place *places = g_new0(Place, n_ids + 1);
  for (uint32_t b = 0; b < program->function->n_blocks; b++)
    for (uint32_t i = 0; i < program->blocks[b].actions->len; i++) {
      const MsAction *action = ms_program_action(program, b, i);
      if (!action->instr || action->instr->opcode[0] == 'V' || action->kind == MS_DO_MOVE)
        continue;
      Uses uses = uses_of(action);
      places[action->instr->id] = (Place){.block = program->function->blocks[b]->id,
                                          .uses = uses,
                                          .barred = barred_by(action, uses)};
    }
  return places;
}

typedef struct {
  const MsInstr *instr;
  uint64_t ahead; /* A hash of the set of accesses before it whose uses it bars. */
} Bar;

/* An access counts only if the pass has left it in its block. Barriers and fences look all alike to
 * the diff, so they go by their order and not by their identity. */
static void find_bars(GArray *bars, const MsBlock *block, const Place *places,
                      const Place *others) {
  uint64_t sums[N_USES] = {0};
  g_array_set_size(bars, 0);
  for (uint32_t i = 0; block && i < block->n_instrs; i++) {
    MsInstrId id = block->instrs[i]->id;
    Place place = places[id], other = others[id];
    if (place.uses &&
        (place.block != other.block || place.uses != other.uses || place.barred != other.barred))
      continue;
    Bar bar = {.instr = block->instrs[i]};
    for (MS_EACH_LANE(use, place.barred))
      bar.ahead += sums[use];
    for (MS_EACH_LANE(use, place.uses))
      sums[use] += ms_seed_mix(id + 1, use);
    if (place.barred)
      g_array_append_val(bars, bar);
  }
}

const MsInstr *ms_find_crossed(const MsExperiment *experiment) {
  if (experiment->two_compilers)
    return NULL;
  const MsFunction *before = experiment->programs[MS_SIDE_BEFORE]->function;
  const MsFunction *after = experiment->programs[MS_SIDE_AFTER]->function;
  uint32_t n_ids = MAX(before->n_instr_ids, after->n_instr_ids);
  g_autofree Place *old_places = find_places(experiment->programs[MS_SIDE_BEFORE], n_ids);
  g_autofree Place *new_places = find_places(experiment->programs[MS_SIDE_AFTER], n_ids);
  g_autoptr(GArray) olds = g_array_new(false, false, sizeof(Bar));
  g_autoptr(GArray) news = g_array_new(false, false, sizeof(Bar));
  for (uint32_t b = 0; b < after->n_blocks; b++) {
    find_bars(olds, ms_function_block(before, after->blocks[b]->id), old_places, new_places);
    find_bars(news, after->blocks[b], new_places, old_places);
    for (uint32_t i = 0; olds->len == news->len && i < news->len; i++)
      if (g_array_index(olds, Bar, i).ahead != g_array_index(news, Bar, i).ahead)
        return g_array_index(news, Bar, i).instr;
  }
  return NULL;
}
