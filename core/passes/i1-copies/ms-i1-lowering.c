#include "passes/i1-copies/ms-i1-lowering.h"

#include "analysis/ms-cfg.h"
#include "analysis/ms-dfs.h"
#include "passes/common/ms-amdgpu-instr.h"
#include "passes/i1-copies/ms-i1-explain.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const MsMaskOpcodes wave32 = {32,           "sreg_32",   "sreg_32_xm0_xexec", "exec_lo",
                                     "S_MOV_B32",  "S_AND_B32", "S_ANDN2_B32",       "S_OR_B32",
                                     "S_ORN2_B32", "S_XOR_B32"};
static const MsMaskOpcodes wave64 = {64,           "sreg_64",   "sreg_64_xexec", "exec",
                                     "S_MOV_B64",  "S_AND_B64", "S_ANDN2_B64",   "S_OR_B64",
                                     "S_ORN2_B64", "S_XOR_B64"};

/* LLVM's order: a preorder of the dominator tree, with children as a depth-first search of the
 * graph meets them. */
static uint32_t *rank_by_dominance(const MsGraph *cfg, const MsTree *dominators) {
  g_autoptr(MsDfs) dfs = ms_dfs_new(cfg);
  g_autofree uint32_t *next_child = g_new(uint32_t, cfg->n_nodes);
  uint32_t *ranks = g_new(uint32_t, cfg->n_nodes);
  for (uint32_t node = 0; node < cfg->n_nodes; node++)
    ranks[node] = MS_NO_NODE;
  for (uint32_t i = 0; i < dfs->n_reached; i++) {
    uint32_t node = dfs->preorder[i];
    uint32_t parent = dominators->parent[node];
    ranks[node] = parent == MS_NO_NODE ? 0 : next_child[parent];
    next_child[node] = ranks[node] + 1;
    if (parent != MS_NO_NODE)
      next_child[parent] += dominators->size[node];
  }
  return ranks;
}

void ms_i1_lowering_init(MsI1Lowering *lowering, MsRecorder *recorder, uint32_t switches) {
  const MsFunction *function = ms_recorder_input(recorder);
  MsGraph *cfg = ms_cfg_new(function);
  MsLoopFinder *finder = ms_loop_finder_new(cfg);
  *lowering = (MsI1Lowering){
      .recorder = recorder,
      .editor = ms_recorder_editor(recorder),
      .function = function,
      .switches = switches,
      .wave = ms_amdgpu_wave_size(function->target) == 32 ? &wave32 : &wave64,
      .cfg = cfg,
      .finder = finder,
      .ssa = ms_ssa_updater_new(recorder, cfg),
      .ranks = rank_by_dominance(cfg, finder->dominators),
      .notes = g_array_new(false, true, sizeof(MsI1Note)),
      .incomings = g_array_new(false, false, sizeof(MsIncoming)),
      .incoming_nodes = ms_node_map_new(cfg->n_nodes),
      .region = ms_node_map_new(cfg->n_nodes),
      .entries = ms_node_stack_new(),
  };
}

void ms_i1_lowering_clear(MsI1Lowering *lowering) {
  ms_ssa_updater_free(lowering->ssa);
  ms_loop_finder_free(lowering->finder);
  ms_graph_free(lowering->cfg);
  g_free(lowering->ranks);
  g_array_unref(lowering->notes);
  g_array_unref(lowering->incomings);
  ms_node_map_free(&lowering->incoming_nodes);
  ms_node_map_free(&lowering->region);
  ms_node_stack_free(lowering->entries);
}

MsI1Note *ms_i1_note(const MsI1Lowering *lowering, MsReg reg) {
  if (ms_reg_index(reg) >= lowering->notes->len)
    g_array_set_size(lowering->notes, ms_reg_index(reg) + 1);
  return &g_array_index(lowering->notes, MsI1Note, ms_reg_index(reg));
}

uint32_t ms_i1_node_of(const MsI1Lowering *lowering, const MsInstr *instr) {
  return lowering->function->block_index[ms_editor_position(lowering->editor, instr->id).block];
}

bool ms_i1_is_vreg_1(const MsI1Lowering *lowering, MsReg reg) {
  return ms_reg_is_virtual(reg) &&
         g_strcmp0(ms_editor_reg(lowering->editor, reg)->klass, "vreg_1") == 0;
}

bool ms_i1_is_mask(const MsI1Lowering *lowering, MsReg reg) {
  MsOperand whole = ms_i1_use(lowering, reg);
  if (ms_operand_bits(lowering->editor, &whole) != lowering->wave->size)
    return false;
  if (!ms_reg_is_physical(reg))
    return ms_operand_is_bank(lowering->editor, &whole, MS_BANK_SGPR);
  const char *name = lowering->wave->mask_class;
  return ms_reg_class_contains(ms_amdgpu_find_class(name, strlen(name)), reg);
}

bool ms_i1_is_copy(const MsInstr *instr) {
  return instr->n_operands >= 2 && ms_instr_has_opcode(instr, "COPY") &&
         ms_operand_is_def(&instr->operands[0]) && ms_operand_is_use(&instr->operands[1]);
}

bool ms_i1_defines_vreg_1(const MsI1Lowering *lowering, const MsInstr *instr) {
  return instr->n_operands > 0 && ms_operand_is_def(&instr->operands[0]) &&
         ms_i1_is_vreg_1(lowering, instr->operands[0].reg);
}

MsInstr *ms_i1_build(MsI1Lowering *lowering, const char *opcode, const MsOperand *operands,
                     uint32_t n_operands, const MsInstr *origin) {
  MsInstr *instr = ms_amdgpu_build(ms_recorder_arena(lowering->recorder), ms_amdgpu_opcode(opcode),
                                   operands, n_operands);
  if (origin)
    ms_instr_take_location(instr, origin);
  return instr;
}

GArray *ms_i1_find_physical(const MsI1Lowering *lowering, MsReg reg) {
  GArray *refs = g_array_new(false, false, sizeof(MsOperandRef));
  for (uint32_t node = 0; node < lowering->cfg->n_nodes; node++)
    for (const MsInstr *instr = ms_editor_first(lowering->editor, ms_i1_block(lowering, node)->id);
         instr; instr = ms_editor_next(lowering->editor, instr))
      for (uint32_t i = 0; i < instr->n_operands; i++)
        if (instr->operands[i].kind == MS_OPERAND_REG && instr->operands[i].reg == reg)
          g_array_append_vals(refs, &(MsOperandRef){instr, i}, 1);
  return refs;
}

static void rename_in(MsI1Lowering *lowering, const MsInstr *instr, MsReg from, MsReg to) {
  MsOperand model = ms_i1_def(lowering, to);
  MsInstr *renamed = ms_instr_copy(ms_recorder_arena(lowering->recorder), instr);
  for (uint32_t i = 0; i < renamed->n_operands; i++) {
    MsOperand *operand = &renamed->operands[i];
    if (operand->kind != MS_OPERAND_REG || operand->reg != from)
      continue;
    operand->reg = to;
    operand->text = model.text;
    operand->klass = operand->klass || ms_operand_is_def(operand) ? model.klass : NULL;
    operand->type = operand->type ? model.type : NULL;
  }
  ms_recorder_replace(lowering->recorder, instr->id, renamed);
}

static void rename_refs(MsI1Lowering *lowering, const MsOperandRef *refs, uint32_t count,
                        MsReg from, MsReg to) {
  g_autofree MsOperandRef *stable = g_memdup2(refs, count * sizeof *refs);
  for (uint32_t i = 0; i < count; i++)
    if (ms_editor_instr(lowering->editor, stable[i].instr->id) == stable[i].instr)
      rename_in(lowering, stable[i].instr, from, to);
}

void ms_i1_rename(MsI1Lowering *lowering, MsReg from, MsReg to) {
  if (!ms_reg_is_virtual(from)) {
    g_autoptr(GArray) found = ms_i1_find_physical(lowering, from);
    rename_refs(lowering, (const MsOperandRef *)(void *)found->data, found->len, from, to);
    return;
  }
  uint32_t count = 0;
  const MsOperandRef *refs = ms_editor_defs(lowering->editor, from, &count);
  rename_refs(lowering, refs, count, from, to);
  refs = ms_editor_uses(lowering->editor, from, &count);
  rename_refs(lowering, refs, count, from, to);
  ms_i1_note(lowering, to)->extended = true;
  ms_i1_note(lowering, to)->n_renamed += count;
}

bool ms_i1_find_loop(MsI1Lowering *lowering, const MsInstr *def) {
  MsLoopFinder *finder = lowering->finder;
  uint32_t n_uses = 0;
  const MsOperandRef *uses = ms_editor_uses(lowering->editor, def->operands[0].reg, &n_uses);
  uint32_t bound = finder->start;
  for (uint32_t i = 0; i < n_uses; i++)
    bound = ms_tree_common_ancestor(finder->post_dominators, bound,
                                    ms_i1_node_of(lowering, uses[i].instr));

  uint32_t level = ms_loop_finder_search(finder, bound);
  if (level > 0)
    ms_loop_finder_entries(finder, level, &lowering->incoming_nodes, lowering->entries);
  ms_i1_explain_bound(lowering, def, bound, level);
  if (lowering->ranks[finder->start] == MS_NO_NODE)
    ms_i1_llc_crashes(lowering, def,
                      _("The block is unreachable, so it has no node in the dominator tree."));
  return level > 0;
}

void ms_i1_start_undefined(MsI1Lowering *lowering, MsReg reg) {
  if (lowering->entries->len > 0)
    ms_i1_explain_entries(lowering, reg);
  for (uint32_t i = 0; i < lowering->entries->len; i++)
    ms_ssa_updater_define_undefined(lowering->ssa, lowering->entries->nodes[i]);
}
