/* Lowers the copies from vreg_1, and the copies and IMPLICIT_DEFs that define one. */
#include "mir/ms-printer.h"
#include "passes/common/ms-access.h"
#include "passes/common/ms-amdgpu-instr.h"
#include "passes/i1-copies/ms-i1-explain.h"

#include <glib/gi18n-lib.h>

typedef void (*Visitor)(MsI1Lowering *lowering, const MsInstr *instr);

/* The visitor may change or remove its instruction, and change any other. What it inserts may be
 * passed over. */
static void walk_block(MsI1Lowering *lowering, uint32_t node, Visitor visit) {
  const MsInstr *instr = ms_editor_first(lowering->editor, ms_i1_block(lowering, node)->id);
  while (instr) {
    const MsInstr *next = ms_bundle_next(lowering->editor, instr);
    visit(lowering, instr);
    instr = next ? ms_editor_instr(lowering->editor, next->id) : NULL;
  }
}

static void lower_copy_from(MsI1Lowering *lowering, const MsInstr *copy) {
  if (!ms_i1_is_copy(copy) || !ms_i1_is_vreg_1(lowering, copy->operands[1].reg))
    return;
  MsReg result = copy->operands[0].reg;
  MsReg mask = copy->operands[1].reg;
  if (ms_i1_is_mask(lowering, result) || ms_i1_is_vreg_1(lowering, result))
    return;

  g_autofree char *name = ms_operand_to_string(&copy->operands[0]);
  ms_i1_step(lowering, MS_STEP_REWRITE, "select", copy);
  ms_recorder_title(lowering->recorder, _("%s selects on %%%s"), name, copy->operands[1].text);
  ms_recorder_say(
      lowering->recorder,
      _("%s is not a lane mask, so the copy from %%%s becomes a select: -1 in the lanes "
        "whose bit is set, and 0 in the others."),
      name, copy->operands[1].text);
  MsOperand zero = ms_operand_imm(0);
  MsOperand operands[] = {ms_i1_def(lowering, result), zero, zero, zero, ms_operand_imm(-1),
                          ms_i1_use(lowering, mask)};
  if (!ms_editor_unique_def(lowering->editor, mask) && ms_i1_repairs(lowering))
    operands[5].flags = MS_OPERAND_UNDEF;
  ms_recorder_replace(
      lowering->recorder, copy->id,
      ms_i1_build(lowering, "V_CNDMASK_B32_e64", operands, G_N_ELEMENTS(operands), copy));
  ms_i1_note(lowering, mask)->selected = true;
}

void ms_i1_lower_copies_from(MsI1Lowering *lowering) {
  for (uint32_t node = 0; node < lowering->cfg->n_nodes; node++)
    walk_block(lowering, node, lower_copy_from);
}

/* LLVM compares every source with zero that is not a virtual mask, and drops its subregister. That
 * is only legal for a whole 32-bit register. */
static MsInstr *build_mask_from(MsI1Lowering *lowering, const MsInstr *copy, MsReg mask) {
  const MsOperand *source = &copy->operands[1];
  MsOperand operands[] = {ms_i1_def(lowering, mask), ms_i1_use(lowering, source->reg),
                          ms_operand_imm(0)};
  g_autofree char *name = ms_operand_to_string(source);
  bool is_wide = ms_operand_bits(lowering->editor, source) > 32;
  if (ms_i1_repairs(lowering) && (is_wide || source->subreg)) {
    operands[1].subreg = source->subreg;
    ms_recorder_differs_from(lowering->recorder, "llvm-22");
  }
  if (ms_i1_repairs(lowering) && is_wide) {
    ms_recorder_title(lowering->recorder, _("Copy %s to a mask"), name);
    ms_recorder_say(lowering->recorder,
                    _("%s is a mask but not a whole virtual register, so it is copied to one. "
                      "LLVM 22 takes it for a 32-bit value."),
                    name);
    return ms_i1_build(lowering, "COPY", operands, 2, copy);
  }
  ms_recorder_title(lowering->recorder, _("Compare %s with zero"), name);
  ms_recorder_say(lowering->recorder,
                  _("%s is not a virtual lane mask, so a compare with zero makes one of it."),
                  name);
  return ms_i1_build(lowering, "V_CMP_NE_U32_e64", operands, 3, copy);
}

const MsInstr *ms_i1_make_source_a_mask(MsI1Lowering *lowering, const MsInstr *copy) {
  const MsOperand *source = &copy->operands[1];
  if (ms_operand_is_virtual(source) &&
      (ms_i1_is_mask(lowering, source->reg) || ms_i1_is_vreg_1(lowering, source->reg)))
    return copy;

  MsReg mask = ms_i1_new_mask(lowering);
  ms_i1_step(lowering, MS_STEP_REWRITE, "compare", copy);
  ms_recorder_insert(lowering->recorder, ms_position_before(lowering->editor, copy),
                     build_mask_from(lowering, copy, mask));
  MsInstr *changed = ms_instr_copy(ms_recorder_arena(lowering->recorder), copy);
  changed->operands[1] = ms_editor_operand(lowering->editor, mask, source->flags);
  return ms_recorder_replace(lowering->recorder, copy->id, changed);
}

static void remove_unused(MsI1Lowering *lowering, const MsInstr *def) {
  ms_i1_step(lowering, MS_STEP_REWRITE, "unused", def);
  ms_recorder_title(lowering->recorder, _("%%%s is not used"), def->operands[0].text);
  ms_recorder_say(lowering->recorder, _("Nothing uses %%%s any more, so its %s goes."),
                  def->operands[0].text, def->opcode);
  ms_recorder_remove(lowering->recorder, def->id);
}

static const MsInstr *retype(MsI1Lowering *lowering, const MsInstr *def) {
  const char *name = def->operands[0].text;
  ms_i1_step(lowering, MS_STEP_REWRITE, "retype", def);
  ms_recorder_title(lowering->recorder, _("%%%s becomes %s"), name, lowering->wave->mask_class);
  ms_recorder_say(lowering->recorder, _("%%%s becomes %s, a mask with one bit for each lane."),
                  name, lowering->wave->mask_class);
  ms_recorder_set_class(lowering->recorder, def->operands[0].reg, lowering->wave->mask_class);
  return ms_editor_instr(lowering->editor, def->id);
}

static void lower_copy_to(MsI1Lowering *lowering, const MsInstr *copy) {
  MsInstrId id = copy->id;
  MsReg reg = copy->operands[0].reg;
  MsOperandFlags flags = copy->operands[1].flags;
  if (ms_i1_make_source_a_mask(lowering, copy) == copy && (flags & MS_OPERAND_KILLED)) {
    ms_recorder_say(lowering->recorder,
                    _("The kill flag on %%%s goes, as a PHI's merge may read it later."),
                    copy->operands[1].text);
    ms_recorder_set_operand_flags(lowering->recorder, id, 1, flags & ~MS_OPERAND_KILLED);
  }

  copy = ms_editor_instr(lowering->editor, id);
  if (!ms_i1_find_loop(lowering, copy))
    return;
  uint32_t node = lowering->finder->start;
  ms_ssa_updater_begin(lowering->ssa, reg);
  ms_ssa_updater_define(lowering->ssa, node, reg);
  ms_i1_start_undefined(lowering, reg);
  ms_i1_merge(lowering, &(MsMerge){reg, node, reg, copy->operands[1].reg, copy});
  ms_i1_note(lowering, reg)->merged_copy = true;
  ms_i1_note(lowering, reg)->extended = true;
}

static void decline_other(const MsI1Lowering *lowering, const MsInstr *def) {
  ms_i1_step(lowering, MS_STEP_DECLINE, "other-definition", def);
  ms_recorder_title(lowering->recorder, _("%%%s stays vreg_1"), def->operands[0].text);
  ms_recorder_say(lowering->recorder,
                  _("The pass lowers only a COPY, an IMPLICIT_DEF or a well-formed PHI at the top "
                    "of its block, so %%%s from this %s stays vreg_1."),
                  def->operands[0].text, def->opcode);
}

static void lower_definition(MsI1Lowering *lowering, const MsInstr *def) {
  if (!ms_i1_defines_vreg_1(lowering, def))
    return;
  bool is_copy = ms_i1_is_copy(def);
  uint32_t n_uses = 0;
  ms_editor_uses(lowering->editor, def->operands[0].reg, &n_uses);
  if (!is_copy && !ms_instr_has_opcode(def, "IMPLICIT_DEF"))
    decline_other(lowering, def);
  else if (n_uses == 0)
    remove_unused(lowering, def);
  else if (is_copy)
    lower_copy_to(lowering, retype(lowering, def));
  else
    retype(lowering, def);
}

void ms_i1_lower_copies_to(MsI1Lowering *lowering) {
  for (uint32_t node = 0; node < lowering->cfg->n_nodes; node++) {
    ms_loop_finder_start(lowering->finder, node);

    walk_block(lowering, node, lower_definition);
  }
}
