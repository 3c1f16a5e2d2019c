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

/* A cell whose value is wanted in more lanes, from just before an action. */
typedef struct {
  uint32_t block, index, cell;
  MsActionFlags mode;
} Demand;

typedef struct {
  MsProgram *program;
  GArray *demands;
  GHashTable *seen; /* Of demands at the end of a block. */
} Marker;

static bool is_set_inactive(const MsAction *action) {
  return g_str_has_prefix(action->instr->opcode, "V_SET_INACTIVE_");
}

static void demand_source(Marker *marker, Demand at, const MsLocation *source) {
  const MsStorage *storage = &marker->program->storage;
  if (source->kind == MS_LOCATION_CONSTANT || source->undefined ||
      source->cell == storage->exec.cell)
    return;
  for (at.cell = source->cell; at.cell < source->cell + (source->bits + 31) / 32; at.cell++)
    g_array_append_val(marker->demands, at);
}

static bool writes_cell(const MsAction *action, uint32_t cell) {
  for (const MsLocation *at = action->results; at < action->results + action->n_results; at++)
    if (at->kind != MS_LOCATION_CONSTANT && cell >= at->cell &&
        cell < at->cell + (at->bits + 31) / 32)
      return true;
  return false;
}

/* V_SET_INACTIVE needs to know which lanes are on, and takes its first source from those alone. */
static void mark(Marker *marker, Demand at) {
  MsAction *action = ms_program_action(marker->program, at.block, at.index);
  if (action->flags & at.mode || action->kind >= MS_DO_REJOIN ||
      writes_cell(action, marker->program->storage.exec.cell))
    return;
  if (action->kind == MS_DO_SPECIAL && is_set_inactive(action)) {
    demand_source(marker, at, &action->sources[1].at);
    return;
  }
  action->flags |= at.mode;
  for (uint32_t i = 0; i < action->n_sources; i++)
    demand_source(marker, at, &action->sources[i].at);
}

static void find_definitions(Marker *marker, Demand at) {
  const MsProgram *program = marker->program;
  while (at.index-- > 0) {
    if (writes_cell(ms_program_action(program, at.block, at.index), at.cell)) {
      mark(marker, at);
      return;
    }
  }
  const MsGraph *graph = program->graph;
  for (uint32_t i = graph->pred_start[at.block]; i < graph->pred_start[at.block + 1]; i++) {
    Demand earlier = {graph->preds[i], program->blocks[graph->preds[i]].actions->len, at.cell,
                      at.mode};
    if (g_hash_table_add(marker->seen, g_bytes_new(&earlier, sizeof earlier)))
      g_array_append_val(marker->demands, earlier);
  }
}

static void find_demands(Marker *marker, uint32_t block, uint32_t index) {
  const MsAction *action = ms_program_action(marker->program, block, index);
  if (action->kind != MS_DO_MOVE && action->kind != MS_DO_SPECIAL)
    return;
  const char *opcode = action->instr->opcode;
  bool by_quads = g_str_equal(opcode, "STRICT_WQM") || g_str_equal(opcode, "WQM");
  Demand at = {block, index, .mode = by_quads ? MS_ACTION_WHOLE_QUADS : MS_ACTION_WHOLE_WAVE};
  if (by_quads || g_str_equal(opcode, "STRICT_WWM"))
    demand_source(marker, at, &action->sources[0].at);
}

void ms_mark_whole_wave(MsProgram *program) {
  g_autoptr(GArray) demands = g_array_new(false, false, sizeof(Demand));
  g_autoptr(GHashTable) seen =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  Marker marker = {program, demands, seen};
  for (uint32_t block = 0; block < program->function->n_blocks; block++)
    for (uint32_t index = 0; index < program->blocks[block].actions->len; index++)
      find_demands(&marker, block, index);
  for (uint32_t i = 0; i < demands->len; i++)
    find_definitions(&marker, g_array_index(demands, Demand, i));
}
