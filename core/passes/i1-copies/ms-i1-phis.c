/* Lowers each vreg_1 PHI to merges in its incoming blocks and PHIs of whole masks. */
#include "mir/ms-printer.h"
#include "passes/common/ms-amdgpu-instr.h"
#include "passes/i1-copies/ms-i1-explain.h"

#include <glib/gi18n-lib.h>

enum {
  MANY_USES = 16
};

static int compare_ranks(const void *a, const void *b) {
  uint32_t rank_a = ((const MsIncoming *)a)->rank;
  uint32_t rank_b = ((const MsIncoming *)b)->rank;
  return (rank_a > rank_b) - (rank_a < rank_b);
}

/* NULL unless it is a virtual register with a definition. */
static const MsInstr *def_of(const MsI1Lowering *lowering, const MsOperand *operand) {
  return ms_operand_is_virtual(operand) ? ms_editor_unique_def(lowering->editor, operand->reg)
                                        : NULL;
}

static bool is_whole_virtual(const MsOperand *operand) {
  return ms_operand_is_virtual(operand) && !operand->subreg;
}

/* The mask behind a PHI's operand, or MS_NO_REG if it is undefined. */
static MsReg value_behind(MsI1Lowering *lowering, const MsOperand *operand) {
  const MsInstr *def = def_of(lowering, operand);
  if (!def || ms_instr_has_opcode(def, "IMPLICIT_DEF"))
    return MS_NO_REG;
  if (!ms_i1_is_copy(def))
    return operand->reg;
  if (!ms_i1_repairs(lowering))
    return def->operands[1].reg;
  const MsInstr *mended =
      ms_i1_defines_vreg_1(lowering, def) ? ms_i1_make_source_a_mask(lowering, def) : def;
  if (mended != def) {
    ms_recorder_say(lowering->recorder, _("LLVM 22 looks through the copy for the PHI first, and "
                                          "takes its source for a mask as it is."));
    ms_recorder_differs_from(lowering->recorder, "llvm-22");
    def = mended;
  }
  if (!is_whole_virtual(&def->operands[1]))
    return operand->reg;
  return def_of(lowering, &def->operands[1]) ? def->operands[1].reg : MS_NO_REG;
}

/* Dominating blocks come first, so that a merge can see that the one before it is a constant. */
static void collect_incomings(MsI1Lowering *lowering, const MsInstr *phi) {
  g_array_set_size(lowering->incomings, 0);
  for (uint32_t i = 1; i + 1 < phi->n_operands; i += 2) {
    MsReg value = value_behind(lowering, &phi->operands[i]);
    uint32_t node = lowering->function->block_index[phi->operands[i + 1].block];
    MsIncoming incoming = {node, i, lowering->ranks[node], value, MS_NO_REG};
    if (value != MS_NO_REG)
      g_array_append_val(lowering->incomings, incoming);
  }
  g_array_sort(lowering->incomings, compare_ranks);
  ms_node_map_empty(&lowering->incoming_nodes);
  for (uint32_t i = 0; i < lowering->incomings->len; i++)
    ms_node_map_add(&lowering->incoming_nodes, ms_i1_incoming(lowering, i)->node, 0);
}

/* A PHI that has been lowered may have left a COPY of $exec, and LLVM looks through that too. */
static void report_physical_sources(MsI1Lowering *lowering, const MsInstr *phi) {
  for (uint32_t i = 0; i < lowering->incomings->len; i++) {
    const MsOperand *operand = &phi->operands[ms_i1_incoming(lowering, i)->operand];
    const MsInstr *def = def_of(lowering, operand);
    if (!ms_i1_is_copy(def) || is_whole_virtual(&def->operands[1]))
      continue;
    g_autofree char *source = ms_operand_to_string(&def->operands[1]);
    ms_recorder_say(lowering->recorder,
                    _("LLVM 22 takes %%%s for its source, %s, though that is not a whole virtual "
                      "register."),
                    operand->text, source);
    ms_recorder_differs_from(lowering->recorder,
                             ms_i1_repairs(lowering) ? "llvm-22" : MS_DEFAULT_REVISION);
    return;
  }
}

static void report_crashes(MsI1Lowering *lowering, const MsInstr *phi) {
  uint32_t count = lowering->incomings->len;
  for (uint32_t i = 1; i < phi->n_operands; i += 2) {
    if (!def_of(lowering, &phi->operands[i])) {
      ms_i1_llc_crashes(lowering, phi, _("An incoming register has no definition."));
      return;
    }
  }
  if (count > 1 && ms_i1_incoming(lowering, count - 1)->rank == MS_NO_NODE)
    ms_i1_llc_crashes(
        lowering, phi,
        _("An incoming block is unreachable, so it has no node in the dominator tree."));
}

/* In a loop every incoming value is merged; otherwise those of the sources are taken whole. */
static void define_incomings(MsI1Lowering *lowering, bool in_loop) {
  for (uint32_t i = 0; i < lowering->incomings->len; i++) {
    MsIncoming *incoming = ms_i1_incoming(lowering, i);
    if (in_loop || !lowering->region.value[incoming->node])
      incoming->merged = ms_i1_new_mask(lowering);
    ms_ssa_updater_define(lowering->ssa, incoming->node,
                          incoming->merged ? incoming->merged : incoming->value);
    if (ms_reg_is_virtual(incoming->value))
      ms_i1_note(lowering, incoming->value)->extended = true;
  }
}

static void explain_kept(const MsI1Lowering *lowering, const MsInstr *phi) {
  ms_i1_step(lowering, MS_STEP_DECLINE, "phi-kept", phi);
  ms_recorder_title(lowering->recorder, _("PHI %%%s stays"), phi->operands[0].text);
  ms_recorder_say(lowering->recorder,
                  _("The PHI %%%s already picks the right mask on every edge, so it stays."),
                  phi->operands[0].text);
}

static void explain_replaced(const MsI1Lowering *lowering, const MsInstr *phi, MsReg value,
                             MsReg survivor) {
  MsRecorder *recorder = lowering->recorder;
  const char *name = phi->operands[0].text;
  const char *new_name = ms_i1_name(lowering, value);
  ms_i1_step(lowering, MS_STEP_REWRITE, "phi-replaced", phi);
  ms_recorder_title(recorder, _("%%%s takes over from %%%s"), new_name, name);
  ms_recorder_say(recorder,
                  survivor == value
                      ? _("In %s, %%%s holds every lane's bit. It replaces %%%s, and the PHI goes.")
                      : _("In %s, %%%s holds every lane's bit. It is renamed %%%s, and the old PHI "
                          "goes."),
                  ms_i1_block(lowering, ms_i1_node_of(lowering, phi))->label, new_name, name);
  ms_recorder_mark(recorder, &(MsMark){MS_MARK_REGISTER, MS_TONE_TEAL, .reg = survivor});
}

/* LLVM gives the value the PHI's name. Down a long chain of PHIs that would rewrite the same uses
 * again and again, so a value that has gathered many keeps its own. */
static bool keeps_its_name(const MsI1Lowering *lowering, MsReg value, MsReg reg) {
  uint32_t n_uses = 0;
  ms_editor_uses(lowering->editor, reg, &n_uses);
  return ms_reg_is_virtual(value) && ms_i1_note(lowering, value)->n_renamed > n_uses + MANY_USES;
}

static void replace_phi(MsI1Lowering *lowering, const MsInstr *phi, MsReg value) {
  MsReg reg = phi->operands[0].reg;
  if (value == reg) {
    explain_kept(lowering, phi);
    return;
  }
  MsReg survivor = keeps_its_name(lowering, value, reg) ? value : reg;
  explain_replaced(lowering, phi, value, survivor);
  ms_recorder_remove(lowering->recorder, phi->id);
  if (survivor == value) {
    bool selected = ms_i1_note(lowering, reg)->selected;
    ms_i1_note(lowering, value)->selected = selected;
    ms_i1_rename(lowering, reg, value);
  } else {
    ms_i1_rename(lowering, value, reg);
  }
}

static void lower_phi(MsI1Lowering *lowering, MsInstrId id) {
  const MsInstr *phi = ms_editor_instr(lowering->editor, id);
  MsReg reg = phi->operands[0].reg;
  uint32_t node = ms_i1_node_of(lowering, phi);
  if (lowering->finder->start != node)
    ms_loop_finder_start(lowering->finder, node);

  collect_incomings(lowering, phi);
  ms_i1_explain_incomings(lowering, phi);
  report_physical_sources(lowering, phi);
  report_crashes(lowering, phi);
  ms_recorder_set_class(lowering->recorder, reg, lowering->wave->mask_class);
  phi = ms_editor_instr(lowering->editor, id);

  bool in_loop = ms_i1_find_loop(lowering, phi);
  if (!in_loop) {
    ms_i1_find_sources(lowering, node);
    ms_i1_explain_sources(lowering, phi);
  }
  ms_ssa_updater_begin(lowering->ssa, reg);
  ms_i1_start_undefined(lowering, reg);
  define_incomings(lowering, in_loop);
  for (uint32_t i = 0; i < lowering->incomings->len; i++) {
    const MsIncoming *incoming = ms_i1_incoming(lowering, i);
    if (incoming->merged)
      ms_i1_merge(lowering, &(MsMerge){reg, incoming->node, incoming->merged, incoming->value});
  }
  replace_phi(lowering, phi, ms_ssa_updater_value_in(lowering->ssa, node));
}

/* Lowering an earlier PHI has renamed this one's result, and so taken it out of vreg_1. */
static void explain_retyped(const MsI1Lowering *lowering, const MsInstr *phi) {
  MsRecorder *recorder = lowering->recorder;
  const char *name = phi->operands[0].text;
  ms_recorder_step(recorder, MS_STEP_DECLINE, "already-retyped",
                   ms_editor_position(lowering->editor, phi->id).block, phi->id);
  ms_recorder_mark(recorder, &(MsMark){MS_MARK_ROW, MS_TONE_BAD, .lasting = true, .instr = phi->id,
                                       .text = _("never lowered")});
  ms_recorder_title(recorder, _("PHI %%%s is passed over"), name);
  ms_recorder_say(recorder,
                  _("This PHI fed an earlier one, whose lowering renamed it %%%s and so made it "
                    "%s. The walk looks only for vreg_1, so it gets no merges: the whole wave "
                    "takes the mask from the last edge, even lanes that came another way."),
                  name, lowering->wave->mask_class);
  ms_recorder_differs_from(recorder, MS_DEFAULT_REVISION);
}

/* Operands in pairs of a register and a block. */
static bool is_well_formed(const MsInstr *phi) {
  for (uint32_t i = 1; i + 1 < phi->n_operands; i += 2)
    if (!ms_operand_is_use(&phi->operands[i]) || phi->operands[i + 1].kind != MS_OPERAND_BLOCK)
      return false;
  return phi->n_operands % 2 == 1;
}

void ms_i1_lower_phis(MsI1Lowering *lowering) {
  g_autoptr(GArray) phis = g_array_new(false, false, sizeof(MsInstrId));
  for (uint32_t node = 0; node < lowering->cfg->n_nodes; node++)
    for (const MsInstr *phi = ms_editor_first(lowering->editor, ms_i1_block(lowering, node)->id);
         phi && ms_instr_is(phi, MS_OPCODE_PHI); phi = ms_editor_next(lowering->editor, phi))
      if (ms_i1_defines_vreg_1(lowering, phi) && is_well_formed(phi))
        g_array_append_val(phis, phi->id);

  for (uint32_t i = 0; i < phis->len; i++) {
    const MsInstr *phi = ms_editor_instr(lowering->editor, g_array_index(phis, MsInstrId, i));
    if ((lowering->switches & MS_I1_LOWERS_WHILE_WALKING) && !ms_i1_defines_vreg_1(lowering, phi))
      explain_retyped(lowering, phi);
    else
      lower_phi(lowering, phi->id);
  }
  g_array_set_size(lowering->incomings, 0);
  ms_node_map_empty(&lowering->incoming_nodes);
}
