#include "passes/common/ssa/ms-ssa-updater.h"

#include "mir/ms-printer.h"
#include "passes/common/ssa/ms-block-places.h"
#include "passes/common/ssa/ms-phi-placement.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A step draws no more incoming edges than this. */
enum {
  MAX_EDGES_SHOWN = 6
};

struct MsSsaUpdater {
  MsRecorder *recorder;
  MsEditor *editor;
  const MsFunction *function;
  const MsGraph *cfg;
  MsPhiPlacement *placement;
  MsReg name;
  MsNodeMap values;   /* The register that leaves each block, where that is known. */
  MsNodeMap new_phis; /* The blocks whose value is a PHI still to be inserted. */
  MsNodeMap matched;  /* While an existing PHI is tried: the PHI that each block would use. */
};

MsSsaUpdater *ms_ssa_updater_new(MsRecorder *recorder, const MsGraph *cfg) {
  MsSsaUpdater *updater = g_new(MsSsaUpdater, 1);
  *updater = (MsSsaUpdater){.recorder = recorder,
                            .editor = ms_recorder_editor(recorder),
                            .function = ms_recorder_input(recorder),
                            .cfg = cfg,
                            .placement = ms_phi_placement_new(cfg),
                            .values = ms_node_map_new(cfg->n_nodes),
                            .new_phis = ms_node_map_new(cfg->n_nodes),
                            .matched = ms_node_map_new(cfg->n_nodes)};
  return updater;
}

void ms_ssa_updater_free(MsSsaUpdater *updater) {
  ms_phi_placement_free(updater->placement);
  ms_node_map_free(&updater->values);
  ms_node_map_free(&updater->new_phis);
  ms_node_map_free(&updater->matched);
  g_free(updater);
}

void ms_ssa_updater_begin(MsSsaUpdater *updater, MsReg name) {
  updater->name = name;
  ms_node_map_empty(&updater->values);
}

void ms_ssa_updater_define(MsSsaUpdater *updater, uint32_t node, MsReg value) {
  ms_node_map_set(&updater->values, node, value);
}

/* MS_NO_REG if it is not known. */
static MsReg value_of(const MsSsaUpdater *updater, uint32_t node) {
  return node == MS_NO_NODE ? MS_NO_REG : ms_node_map_get(&updater->values, node, MS_NO_REG);
}

static const MsBlock *block_of(const MsSsaUpdater *updater, uint32_t node) {
  return updater->function->blocks[node];
}

static const char *name_of(const MsSsaUpdater *updater, MsReg reg) {
  return ms_editor_operand(updater->editor, reg, 0).text;
}

/* New instructions */

static MsReg new_reg(MsSsaUpdater *updater) {
  return ms_editor_new_reg(updater->editor, ms_editor_reg(updater->editor, updater->name)->klass);
}

static void insert(MsSsaUpdater *updater, MsPosition position, const char *opcode,
                   const MsOperand *operands, uint32_t n_operands) {
  const MsOpcode *desc =
      ms_arch_find_opcode(ms_target_arch(updater->function->target), opcode, strlen(opcode));
  ms_recorder_insert(
      updater->recorder, position,
      ms_instr_new(ms_recorder_arena(updater->recorder), desc, operands, n_operands));
}

static MsReg insert_undefined(MsSsaUpdater *updater, MsPosition position) {
  MsOperand def = ms_editor_operand(updater->editor, new_reg(updater), MS_OPERAND_DEF);
  insert(updater, position, "IMPLICIT_DEF", &def, 1);
  return def.reg;
}

static MsPosition end_of(const MsSsaUpdater *updater, uint32_t node) {
  MsBlockId id = block_of(updater, node)->id;
  return ms_position_at(id, ms_first_terminator(updater->editor, id));
}

void ms_ssa_updater_define_undefined(MsSsaUpdater *updater, uint32_t node) {
  ms_ssa_updater_define(updater, node, insert_undefined(updater, end_of(updater, node)));
}

static void explain_undefined(MsSsaUpdater *updater, uint32_t node) {
  const MsBlock *block = block_of(updater, node);
  ms_recorder_step(updater->recorder, MS_STEP_REWRITE, "ssa-undefined", block->id, MS_NO_ID);
  ms_recorder_title(updater->recorder, _("No value reaches %s"), block->label);
  ms_recorder_say(updater->recorder,
                  _("No part of %%%s is defined on any path to %s, so an IMPLICIT_DEF stands in."),
                  name_of(updater, updater->name), block->label);
}

static MsReg define_unreached(MsSsaUpdater *updater, uint32_t node) {
  MsBlockId id = block_of(updater, node)->id;
  explain_undefined(updater, node);
  MsReg value =
      insert_undefined(updater, ms_position_at(id, ms_first_non_phi(updater->editor, id)));
  ms_ssa_updater_define(updater, node, value);
  return value;
}

static void explain_phi(MsSsaUpdater *updater, const MsBlock *block, const MsOperand *operands,
                        uint32_t n_operands) {
  MsRecorder *recorder = updater->recorder;
  ms_recorder_step(recorder, MS_STEP_REWRITE, "ssa-phi", block->id, MS_NO_ID);
  ms_recorder_title(recorder, _("New PHI %%%s in %s"), operands[0].text, block->label);
  ms_recorder_say(recorder,
                  _("Different versions of %%%s reach %s, so a PHI, %%%s, picks the "
                    "one from the edge that the wave took."),
                  name_of(updater, updater->name), block->label, operands[0].text);
  for (uint32_t i = 1; i < MIN(n_operands, 2 * MAX_EDGES_SHOWN); i += 2) {
    g_autofree char *value = ms_operand_to_string(&operands[i]);
    g_autofree char *label = g_strdup_printf(_("From %s"), operands[i + 1].text);
    ms_recorder_fact(recorder, label, MS_TONE_PURPLE, "%s", value);
    ms_recorder_mark(recorder, &(MsMark){MS_MARK_EDGE, MS_TONE_PURPLE, .text = value,
                                         .block = operands[i + 1].block, .to = block->id});
  }
}

/* The value that leaves `pred`: known already, or that of the block where the placement says it
 * comes from. */
static MsReg value_from(const MsSsaUpdater *updater, uint32_t pred, bool placed) {
  return value_of(updater, placed ? updater->placement->blocks[pred].source : pred);
}

static void insert_phi(MsSsaUpdater *updater, uint32_t node, MsReg reg, bool placed) {
  const MsGraph *cfg = updater->cfg;
  const MsBlock *block = block_of(updater, node);
  g_autofree MsOperand *operands =
      g_new(MsOperand, 1 + 2 * (cfg->pred_start[node + 1] - cfg->pred_start[node]));
  uint32_t n_operands = 0;
  operands[n_operands++] = ms_editor_operand(updater->editor, reg, MS_OPERAND_DEF);
  for (uint32_t e = cfg->pred_start[node]; e < cfg->pred_start[node + 1]; e++) {
    MsReg value = value_from(updater, cfg->preds[e], placed);
    operands[n_operands++] = ms_editor_operand(updater->editor, value, 0);
    operands[n_operands++] = ms_operand_block(block_of(updater, cfg->preds[e]));
  }
  if (ms_recorder_explains(updater->recorder))
    explain_phi(updater, block, operands, n_operands);
  insert(updater, ms_position_at(block->id, ms_editor_first(updater->editor, block->id)), "PHI",
         operands, n_operands);
}

/* Existing values */

/* MS_NO_REG unless all predecessors are known to send the same register. */
static MsReg common_value(const MsSsaUpdater *updater, uint32_t node, bool placed) {
  const MsGraph *cfg = updater->cfg;
  MsReg value = value_from(updater, cfg->preds[cfg->pred_start[node]], placed);
  for (uint32_t e = cfg->pred_start[node] + 1; e < cfg->pred_start[node + 1]; e++)
    if (value_from(updater, cfg->preds[e], placed) != value)
      return MS_NO_REG;
  return value;
}

static uint32_t node_of(const MsSsaUpdater *updater, const MsInstr *instr) {
  return updater->function->block_index[ms_editor_position(updater->editor, instr->id).block];
}

/* A PHI that fits uses each value that is known to arrive. The newest has few uses, so looking at
 * those spares a block with many PHIs a search through all of them for each new one. */
static bool may_have_phi(MsSsaUpdater *updater, uint32_t node, bool placed) {
  const MsGraph *cfg = updater->cfg;
  MsReg newest = MS_NO_REG;
  for (uint32_t e = cfg->pred_start[node]; e < cfg->pred_start[node + 1]; e++)
    newest = MAX(newest, value_from(updater, cfg->preds[e], placed));
  if (!ms_reg_is_virtual(newest))
    return true;

  uint32_t count = 0;
  const MsOperandRef *uses = ms_editor_uses(updater->editor, newest, &count);
  for (uint32_t i = 0; i < count; i++)
    if (ms_instr_is(uses[i].instr, MS_OPCODE_PHI) && node_of(updater, uses[i].instr) == node)
      return true;
  return false;
}

/* Where no value is known yet, the operand fits if it is itself a PHI, in the block that needs one,
 * and fits in turn. */
static bool operand_fits(MsSsaUpdater *updater, const MsOperand *pair, bool placed) {
  if (!ms_operand_is_use(&pair[0]) || pair[1].kind != MS_OPERAND_BLOCK)
    return false;
  uint32_t pred = updater->function->block_index[pair[1].block];
  if (placed && !ms_node_map_has(&updater->placement->region, pred))
    return false;
  MsReg expected = value_from(updater, pred, placed);
  if (expected != MS_NO_REG || !placed || !ms_operand_is_virtual(&pair[0]))
    return pair[0].reg == expected;

  uint32_t source = updater->placement->blocks[pred].source;
  const MsInstr *def = ms_editor_unique_def(updater->editor, pair[0].reg);
  if (!def || !ms_instr_is(def, MS_OPCODE_PHI) || node_of(updater, def) != source)
    return false;
  ms_node_map_add(&updater->matched, source, def->id);
  return updater->matched.value[source] == def->id;
}

static const MsInstr *matched_phi(const MsSsaUpdater *updater, uint32_t index) {
  return ms_editor_instr(updater->editor, updater->matched.value[updater->matched.keys[index]]);
}

static bool phi_fits(MsSsaUpdater *updater, uint32_t node, const MsInstr *candidate, bool placed) {
  ms_node_map_empty(&updater->matched);
  ms_node_map_add(&updater->matched, node, candidate->id);
  for (uint32_t next = 0; next < updater->matched.count; next++) {
    const MsInstr *phi = matched_phi(updater, next);
    if (phi->n_operands < 3 || !ms_operand_is_virtual(&phi->operands[0]))
      return false;
    for (uint32_t i = 1; i + 1 < phi->n_operands; i += 2)
      if (!operand_fits(updater, &phi->operands[i], placed))
        return false;
  }
  return true;
}

/* On success `matched` holds the block's PHI, then those that it relies on. */
static bool find_phi(MsSsaUpdater *updater, uint32_t node, bool placed) {
  if (!may_have_phi(updater, node, placed))
    return false;
  for (const MsInstr *phi = ms_editor_first(updater->editor, block_of(updater, node)->id);
       phi && ms_instr_is(phi, MS_OPCODE_PHI); phi = ms_editor_next(updater->editor, phi))
    if (phi_fits(updater, node, phi, placed))
      return true;
  return false;
}

/* Questions */

static void choose_join_value(MsSsaUpdater *updater, uint32_t node) {
  MsPlacedBlock *blocks = updater->placement->blocks;
  MsReg common = common_value(updater, node, true);
  if (common != MS_NO_REG) {
    ms_ssa_updater_define(updater, node, common);
    blocks[node].source = blocks[updater->cfg->preds[updater->cfg->pred_start[node]]].source;
  } else if (find_phi(updater, node, true)) {
    for (uint32_t i = 0; i < updater->matched.count; i++)
      ms_ssa_updater_define(updater, updater->matched.keys[i],
                            matched_phi(updater, i)->operands[0].reg);
  } else if (value_of(updater, node) == MS_NO_REG) {
    ms_ssa_updater_define(updater, node, new_reg(updater));
    ms_node_map_add(&updater->new_phis, node, 0);
  }
}

static MsReg value_leaving(MsSsaUpdater *updater, uint32_t node) {
  if (value_of(updater, node) != MS_NO_REG)
    return value_of(updater, node);

  MsPhiPlacement *placement = updater->placement;
  ms_phi_placement_solve(placement, &updater->values, node);
  if (placement->between->len == 0)
    return define_unreached(updater, node);
  for (uint32_t i = 0; i < placement->undefined->len; i++)
    define_unreached(updater, placement->undefined->nodes[i]);

  ms_node_map_empty(&updater->new_phis);
  const uint32_t *between = placement->between->nodes;
  for (uint32_t i = 0; i < placement->between->len; i++)
    if (placement->blocks[between[i]].source == between[i])
      choose_join_value(updater, between[i]);
  for (uint32_t i = placement->between->len; i-- > 0;) {
    ms_ssa_updater_define(updater, between[i], value_from(updater, between[i], true));
    if (ms_node_map_has(&updater->new_phis, between[i]))
      insert_phi(updater, between[i], value_of(updater, between[i]), true);
  }
  return value_of(updater, node);
}

MsReg ms_ssa_updater_value_in(MsSsaUpdater *updater, uint32_t node) {
  const MsGraph *cfg = updater->cfg;
  if (value_of(updater, node) == MS_NO_REG)
    return value_leaving(updater, node);
  if (cfg->pred_start[node] == cfg->pred_start[node + 1]) {
    explain_undefined(updater, node);
    return insert_undefined(updater, end_of(updater, node));
  }

  for (uint32_t e = cfg->pred_start[node]; e < cfg->pred_start[node + 1]; e++)
    value_leaving(updater, cfg->preds[e]);
  MsReg value = common_value(updater, node, false);
  if (value != MS_NO_REG)
    return value;
  if (find_phi(updater, node, false))
    return matched_phi(updater, 0)->operands[0].reg;
  value = new_reg(updater);
  insert_phi(updater, node, value, false);
  return value;
}
