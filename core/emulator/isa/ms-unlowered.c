#include "emulator/isa/ms-unlowered.h"

#include <string.h>

static const MsRegClass *class_of(const MsFunction *function, const MsOperand *operand) {
  const char *name = ms_operand_is_virtual(operand) && ms_reg_index(operand->reg) < function->n_regs
                         ? function->regs[ms_reg_index(operand->reg)].klass
                         : NULL;
  return name ? ms_amdgpu_find_class(name, strlen(name)) : NULL;
}

/* These have no vector form, and their intrinsics ask for a value that all lanes share. */
static bool needs_uniform_source(const MsInstr *instr) {
  static const char *const prefixes[] = {"S_INVERSE_BALLOT_", "S_QUADMASK_", "S_WQM_",
                                         "S_BITREPLICATE_"};
  for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
    if (g_str_has_prefix(instr->opcode, prefixes[i]))
      return true;
  return false;
}

/* Whether its result is in an SGPR only because its sources are taken to be. */
static bool follows_sources(const MsFunction *function, const MsInstr *instr) {
  static const char *const copies[] = {"COPY",           "PHI", "REG_SEQUENCE", "INSERT_SUBREG",
                                       "EXTRACT_SUBREG", "WQM", "SOFT_WQM",     "STRICT_WWM",
                                       "STRICT_WQM",     NULL};
  if (instr->n_defs == 0 || ms_amdgpu_is(instr->desc, MS_AMDGPU_VALU))
    return false;
  const MsRegClass *reg_class = class_of(function, &instr->operands[0]);
  if (!ms_reg_class_is_bank(reg_class, MS_BANK_SGPR) || ms_reg_class_bits(reg_class) == 1)
    return false;
  if (ms_amdgpu_is(instr->desc, MS_AMDGPU_SALU))
    return g_str_has_prefix(instr->opcode, "S_") && !needs_uniform_source(instr) &&
           !ms_instr_is(instr, MS_OPCODE_SIDE_EFFECTS);
  return g_strv_contains(copies, instr->opcode);
}

static bool reads_vector(MsStorage *storage, const MsInstr *instr) {
  for (uint32_t i = instr->n_defs; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (!ms_operand_is_use(operand) || operand->flags & MS_OPERAND_IMPLICIT)
      continue;
    const MsRegClass *reg_class = class_of(storage->function, operand);
    if (ms_reg_class_is_bank(reg_class, MS_BANK_SGPR)
            ? storage->registers[ms_reg_index(operand->reg)].kind == MS_LOCATION_VECTOR
            : ms_storage_register(storage, operand->reg).kind == MS_LOCATION_VECTOR)
      return true;
  }
  return false;
}

/* Returns whether any register was widened. */
static bool widen_once(MsStorage *storage, const GPtrArray *candidates) {
  bool changed = false;
  for (uint32_t i = 0; i < candidates->len; i++) {
    const MsInstr *instr = candidates->pdata[i];
    MsLocation *result = &storage->registers[ms_reg_index(instr->operands[0].reg)];
    if (result->kind == MS_LOCATION_VECTOR || !reads_vector(storage, instr))
      continue;
    uint32_t bits = ms_reg_class_bits(class_of(storage->function, &instr->operands[0]));
    *result = ms_storage_temporary(storage, (MsLocation){MS_LOCATION_VECTOR, .bits = bits});
    changed = true;
  }
  return changed;
}

void ms_widen_scalars(MsStorage *storage) {
  /* One is enough but for PHIs in loops. A register that is missed is undefined where lanes differ.
   */
  enum {
    MAX_ROUNDS = 16
  };
  const MsFunction *function = storage->function;
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      if (follows_sources(function, function->blocks[b]->instrs[i]))
        g_ptr_array_add(candidates, (void *)function->blocks[b]->instrs[i]);
  for (int round = 0; round < MAX_ROUNDS && widen_once(storage, candidates); round++)
    continue;
}

/* A backward dataflow. Its sets are tables from a cell to the flags for the lanes in which the
 * cell's value is wanted. */

static bool want(GHashTable *wanted, void *cell, uint32_t lanes) {
  uint32_t old = GPOINTER_TO_UINT(g_hash_table_lookup(wanted, cell));
  g_hash_table_insert(wanted, cell, GUINT_TO_POINTER(old | lanes));
  return lanes & ~old;
}

static bool want_all(GHashTable *wanted, GHashTable *more) {
  bool grew = false;
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, more);
  for (void *cell, *lanes; g_hash_table_iter_next(&iter, &cell, &lanes);)
    grew |= want(wanted, cell, GPOINTER_TO_UINT(lanes));
  return grew;
}

static uint32_t count_cells(const MsLocation *at) {
  return at->kind == MS_LOCATION_CONSTANT || at->undefined ? 0 : (at->bits + 31) / 32;
}

static MsActionFlags lanes_asked_for(const MsAction *action) {
  const char *opcode = action->kind == MS_DO_MOVE ? action->instr->opcode : "";
  if (g_str_equal(opcode, "STRICT_WWM"))
    return MS_ACTION_WHOLE_WAVE;
  return g_str_equal(opcode, "STRICT_WQM") || g_str_equal(opcode, "WQM") ? MS_ACTION_WHOLE_QUADS
                                                                         : 0;
}

static void step_back(const MsStorage *storage, MsAction *action, GHashTable *wanted) {
  MsActionFlags lanes = 0;
  bool has_own_lanes = action->kind >= MS_DO_REJOIN;
  for (const MsLocation *at = action->results; at < action->results + action->n_results; at++) {
    has_own_lanes |= at->cell == storage->exec.cell && count_cells(at);
    for (uint32_t cell = at->cell; cell < at->cell + count_cells(at); cell++) {
      lanes |= GPOINTER_TO_UINT(g_hash_table_lookup(wanted, GUINT_TO_POINTER(cell)));
      g_hash_table_remove(wanted, GUINT_TO_POINTER(cell));
    }
  }
  if (has_own_lanes)
    return;
  /* It needs to know which lanes are on, and takes its first source from those alone. */
  bool sets_inactive = g_str_has_prefix(action->instr->opcode, "V_SET_INACTIVE_");
  action->flags |= sets_inactive ? 0 : lanes;
  lanes |= lanes_asked_for(action);
  for (uint32_t i = sets_inactive; lanes && i < action->n_sources; i++) {
    const MsLocation *at = &action->sources[i].at;
    for (uint32_t cell = at->cell; cell < at->cell + count_cells(at); cell++)
      want(wanted, GUINT_TO_POINTER(cell), lanes);
  }
}

/* Returns whether more is wanted at the end of any predecessor. */
static bool walk_back(MsProgram *program, uint32_t block, GHashTable **at_ends) {
  g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
  want_all(wanted, at_ends[block]);
  for (uint32_t index = program->blocks[block].actions->len; index-- > 0;)
    step_back(&program->storage, ms_program_action(program, block, index), wanted);
  const MsGraph *graph = program->graph;
  bool grew = false;
  for (uint32_t i = graph->pred_start[block]; i < graph->pred_start[block + 1]; i++)
    grew |= want_all(at_ends[graph->preds[i]], wanted);
  return grew;
}

static bool asks_for_lanes(const MsProgram *program) {
  for (uint32_t block = 0; block < program->function->n_blocks; block++)
    for (uint32_t index = 0; index < program->blocks[block].actions->len; index++)
      if (lanes_asked_for(ms_program_action(program, block, index)))
        return true;
  return false;
}

void ms_mark_whole_wave(MsProgram *program) {
  if (!asks_for_lanes(program))
    return;
  g_autoptr(GPtrArray) at_ends = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
  while (at_ends->len < program->function->n_blocks)
    g_ptr_array_add(at_ends, g_hash_table_new(NULL, NULL));
  for (bool grew = true; grew;) {
    grew = false;
    for (uint32_t block = at_ends->len; block-- > 0;)
      grew |= walk_back(program, block, (GHashTable **)at_ends->pdata);
  }
}
