#include "analysis/dataflow/ms-variables.h"

#include "target/ms-amdgpu.h"

#include <string.h>

enum {
  LANE_BITS = 16,
  MOST_LANES = 64,
};

struct MsVariables {
  const MsFunction *function;
  const MsArch *arch;
  bool is_amdgpu;
  GArray *variables;
  MsPart *units; /* Where each register unit went; no lanes if nowhere. */
};

static uint64_t lanes_for_bits(uint64_t bits) {
  uint64_t count = CLAMP((bits + LANE_BITS - 1) / LANE_BITS, 1, MOST_LANES);
  return UINT64_MAX >> (MOST_LANES - count);
}

/* Of a GlobalISel type: s32, bf16, p1, <4 x s16>. */
static uint64_t bits_of_type(const char *type) {
  uint64_t count = 1;
  if (type[0] == '<') {
    count = g_ascii_strtoull(type + 1, NULL, 10);
    type = strrchr(type, ' ') ? strrchr(type, ' ') + 1 : "";
  }
  uint64_t number = g_ascii_strtoull(type + strcspn(type, G_CSET_DIGITS), NULL, 10);
  if (type[0] != 'p')
    return count * number;
  static const uint8_t pointer_bits[] = {64, 64, 32, 32, 64, 32, 32, 160, 128, 192};
  return count * (number < G_N_ELEMENTS(pointer_bits) ? pointer_bits[number] : 64);
}

static MsVariable amdgpu_virtual(const MsVariables *variables, MsReg reg) {
  const MsRegInfo *info = &variables->function->regs[ms_reg_index(reg)];
  const char *name = info->klass ? info->klass : "";
  const MsRegClass *klass = ms_amdgpu_find_class(name, strlen(name));
  uint64_t bits = klass ? ms_reg_class_bits(klass) : info->type ? bits_of_type(info->type) : 32;
  MsRegPool pool = MS_NO_POOL;

  if (strcmp(name, "vcc") == 0 || (klass && bits == 1)) {
    pool = MS_POOL_SGPR;
    bits = ms_amdgpu_wave_size(variables->function->target);
  } else if (strcmp(name, "vgpr") == 0 || ms_reg_class_has_bank(klass, MS_BANK_VGPR)) {
    pool = MS_POOL_VGPR;
  } else if (strcmp(name, "agpr") == 0 || ms_reg_class_has_bank(klass, MS_BANK_AGPR)) {
    pool = MS_POOL_AGPR;
  } else if (strcmp(name, "sgpr") == 0 || ms_reg_class_has_bank(klass, MS_BANK_SGPR)) {
    pool = MS_POOL_SGPR;
  }
  return (MsVariable){reg, pool, lanes_for_bits(bits)};
}

static MsVariable plain_virtual(const MsVariables *variables, MsReg reg) {
  MsPoolShare share =
      ms_arch_class_share(variables->arch, variables->function->regs[ms_reg_index(reg)].klass);
  return (MsVariable){reg, share.pool, 1, share.weight};
}

static void note_register(MsVariables *variables, GHashTable *physical, MsReg reg) {
  if (ms_reg_is_physical(reg))
    g_hash_table_add(physical, GUINT_TO_POINTER(reg));
  if (!ms_reg_has_index(reg))
    return;
  MsVariable *variable = &g_array_index(variables->variables, MsVariable, ms_reg_index(reg));
  if (variable->reg == MS_NO_REG)
    *variable =
        variables->is_amdgpu ? amdgpu_virtual(variables, reg) : plain_virtual(variables, reg);
}

static void note_block(MsVariables *variables, GHashTable *physical, const MsBlock *block) {
  for (uint32_t i = 0; i < block->n_live_ins; i++)
    note_register(variables, physical, block->live_ins[i].reg);
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsInstr *instr = block->instrs[i];
    for (const MsOperand *at = instr->operands; at < instr->operands + instr->n_operands; at++)
      if (at->kind == MS_OPERAND_REG)
        note_register(variables, physical, at->reg);
  }
}

/* Makes a variable of those units of `reg` that are in none yet. */
static void add_physical(MsVariables *variables, MsPhysReg reg, MsPoolShare share) {
  uint32_t n_units;
  const uint16_t *units = ms_arch_register_units(variables->arch, reg, &n_units);
  MsVariable variable = {reg, share.pool, 0, share.weight};
  for (uint32_t i = 0; i < MIN(n_units, MOST_LANES); i++) {
    MsPart *part = &variables->units[units[i]];
    if (part->lanes)
      continue;
    *part = (MsPart){variables->variables->len, (uint64_t)1 << i};
    variable.lanes |= part->lanes;
  }
  if (variable.lanes)
    g_array_append_val(variables->variables, variable);
}

static void add_amdgpu_physical(MsVariables *variables, MsPhysReg reg) {
  static const struct {
    const char *prefix;
    MsRegPool pool;
  } banks[] = {[MS_BANK_SGPR] = {"sgpr", MS_POOL_SGPR},
               [MS_BANK_VGPR] = {"vgpr", MS_POOL_VGPR},
               [MS_BANK_AGPR] = {"agpr", MS_POOL_AGPR},
               [MS_BANK_TTMP] = {NULL}};
  MsRegPlace place = ms_amdgpu_register_place(reg);
  for (uint32_t i = 0; banks[place.bank].prefix && i < (place.bits + 31) / 32; i++) {
    char name[16];
    g_snprintf(name, sizeof name, "%s%u", banks[place.bank].prefix, place.index + i);
    MsPhysReg piece = ms_amdgpu_register(name);
    if (piece)
      add_physical(variables, piece, (MsPoolShare){banks[place.bank].pool});
  }
  add_physical(variables, reg, (MsPoolShare){MS_NO_POOL});
}

/* Wide before narrow; but tuples, whose names list their members, after all others. */
static uint32_t rank_of(const MsVariables *variables, MsPhysReg reg) {
  uint32_t n_units;
  ms_arch_register_units(variables->arch, reg, &n_units);
  bool is_tuple = strchr(ms_arch_register_name(variables->arch, reg), '_');
  return is_tuple ? 0 : n_units;
}

static int compare_registers(const void *left, const void *right, void *variables) {
  MsPhysReg a = GPOINTER_TO_UINT(left);
  MsPhysReg b = GPOINTER_TO_UINT(right);
  int order = (int)rank_of(variables, b) - (int)rank_of(variables, a);
  return order ? order : (int)a - (int)b;
}

static void reserve(MsVariables *variables, MsPhysReg reg) {
  uint32_t n_units;
  const uint16_t *units = ms_arch_register_units(variables->arch, reg, &n_units);
  for (uint32_t i = 0; i < n_units; i++)
    if (variables->units[units[i]].lanes)
      g_array_index(variables->variables, MsVariable, variables->units[units[i]].variable).pool =
          MS_NO_POOL;
}

static bool may_be_of_frame(const MsVariables *variables, const MsOperand *operand) {
  static const char *const amdgpu[] = {"sgpr32", "sgpr33", "sgpr34", NULL};
  return ms_operand_is_def(operand) && ms_reg_is_physical(operand->reg) &&
         (variables->is_amdgpu ? g_strv_contains(amdgpu, operand->text)
                               : ms_arch_register_is_of_frame(variables->arch, operand->reg));
}

/* Some registers are reserved only in a function whose frame needs them: that sets them up, or on
 * AMDGPU names them in its header. */
static void reserve_for_frame(MsVariables *variables) {
  static const char *const keys[] = {"scratchRSrcReg:", "frameOffsetReg:", "stackPtrOffsetReg:"};
  const MsFunction *function = variables->function;
  const MsFunctionHeader *header = function->header;
  for (size_t i = 0; variables->is_amdgpu && header->document && i < G_N_ELEMENTS(keys); i++) {
    const char *key = memmem(header->document, header->body_start, keys[i], strlen(keys[i]));
    const char *name = key ? key + strlen(keys[i]) + strspn(key + strlen(keys[i]), " '\"$") : "";
    reserve(variables, ms_arch_find_register(variables->arch, name, strcspn(name, " '\",}\n")));
  }
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      if (!(instr->flags & MS_INSTR_FRAME_SETUP) &&
          !g_str_has_prefix(instr->opcode, "ADJCALLSTACK"))
        continue;
      for (const MsOperand *at = instr->operands; at < instr->operands + instr->n_operands; at++)
        if (may_be_of_frame(variables, at))
          reserve(variables, at->reg);
    }
  }
}

MsVariables *ms_variables_new(const MsFunction *function) {
  MsVariables *variables = g_new(MsVariables, 1);
  const MsArch *arch = ms_target_arch(function->target);
  g_autoptr(GHashTable) physical = g_hash_table_new(NULL, NULL);

  *variables = (MsVariables){function, arch, ms_arch_is_amdgpu(arch),
                             g_array_new(false, true, sizeof(MsVariable)),
                             g_new0(MsPart, ms_arch_n_units(arch) + 1)};
  g_array_set_size(variables->variables, function->n_regs);
  for (uint32_t b = 0; b < function->n_blocks; b++)
    note_block(variables, physical, function->blocks[b]);

  g_autoptr(GList) regs =
      g_list_sort_with_data(g_hash_table_get_keys(physical), compare_registers, variables);
  for (const GList *at = regs; at; at = at->next)
    if (variables->is_amdgpu)
      add_amdgpu_physical(variables, GPOINTER_TO_UINT(at->data));
    else
      add_physical(variables, GPOINTER_TO_UINT(at->data),
                   ms_arch_register_share(arch, GPOINTER_TO_UINT(at->data)));
  reserve_for_frame(variables);
  return variables;
}

void ms_variables_free(MsVariables *variables) {
  g_array_unref(variables->variables);
  g_free(variables->units);
  g_free(variables);
}

uint32_t ms_variables_count(const MsVariables *variables) {
  return variables->variables->len;
}

const MsVariable *ms_variables_get(const MsVariables *variables, uint32_t variable) {
  return &g_array_index(variables->variables, MsVariable, variable);
}

static void split_physical(const MsVariables *variables, MsPhysReg reg, GArray *parts) {
  uint32_t n_units;
  const uint16_t *units = ms_arch_register_units(variables->arch, reg, &n_units);
  for (uint32_t i = 0; i < n_units; i++) {
    MsPart part = variables->units[units[i]];
    MsPart *last = parts->len ? &g_array_index(parts, MsPart, parts->len - 1) : NULL;
    if (last && part.lanes && last->variable == part.variable)
      last->lanes |= part.lanes;
    else if (part.lanes)
      g_array_append_val(parts, part);
  }
}

bool ms_variables_split(const MsVariables *variables, MsReg reg, const char *subreg,
                        GArray *parts) {
  g_array_set_size(parts, 0);
  if (ms_reg_is_physical(reg))
    split_physical(variables, reg, parts);
  if (!ms_reg_has_index(reg) || ms_reg_index(reg) >= variables->function->n_regs)
    return !subreg;

  const MsSubreg *index =
      subreg && variables->is_amdgpu ? ms_amdgpu_find_subreg(subreg, strlen(subreg)) : NULL;
  uint64_t all = ms_variables_get(variables, ms_reg_index(reg))->lanes;
  uint64_t lanes = all & ms_subreg_lane_mask(index);
  MsPart part = {ms_reg_index(reg), lanes ? lanes : all};
  g_array_append_val(parts, part);
  return !subreg || (index && lanes);
}

uint32_t ms_variable_weight(const MsVariable *variable, uint64_t lanes) {
  if (variable->weight > 0)
    return lanes ? variable->weight : 0;
  return __builtin_popcountll((lanes | lanes >> 1) & 0x5555555555555555U);
}
