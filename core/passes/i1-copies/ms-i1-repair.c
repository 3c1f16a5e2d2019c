/* The last phase: register classes and kill flags that the lowering has made wrong. LLVM narrows
 * the masks of its own selects; the default also mends what would fail the verifier. */
#include "passes/common/ms-amdgpu-instr.h"
#include "passes/i1-copies/ms-i1-explain.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void say_repaired(const MsI1Lowering *lowering) {
  ms_recorder_say(lowering->recorder, _("LLVM 22 leaves it, and its output fails the verifier."));
  ms_recorder_differs_from(lowering->recorder, "llvm-22");
}

/* Classes */

/* Begins a step and returns true if that changes the class. */
static bool narrow(MsI1Lowering *lowering, MsReg reg, const MsRegClass *wanted,
                   const char *opcode) {
  const MsRegClass *old = ms_virtual_class(lowering->editor, reg);
  const MsRegClass *narrower = old && wanted ? ms_reg_class_common_subclass(old, wanted) : NULL;
  const MsInstr *def = ms_editor_unique_def(lowering->editor, reg);
  if (!narrower || narrower == old || !def)
    return false;

  const char *name = ms_i1_name(lowering, reg);
  const char *class_name = ms_reg_class_name(narrower);
  ms_i1_step(lowering, MS_STEP_REWRITE, "narrow-class", def);
  ms_recorder_title(lowering->recorder, _("%%%s narrows to %s"), name, class_name);
  ms_recorder_say(lowering->recorder,
                  _("%s does not take every register of %s for %%%s, so its class narrows to %s."),
                  opcode, ms_reg_class_name(old), name, class_name);
  ms_recorder_set_class(lowering->recorder, reg, class_name);
  return true;
}

/* A renamed register has lost its own class, which its instructions may have needed. */
static bool narrow_for_operands(MsI1Lowering *lowering, MsReg reg, const MsOperandRef *refs,
                                uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const MsInstr *instr = refs[i].instr;
    const MsOperand *operand = &instr->operands[refs[i].operand];
    if (ms_instr_is_opaque(instr) || operand->subreg || (operand->flags & MS_OPERAND_IMPLICIT))
      continue;
    if (narrow(lowering, reg,
               ms_amdgpu_slot_class(instr->desc, refs[i].operand, lowering->function->target),
               instr->opcode)) {
      say_repaired(lowering);
      return true;
    }
  }
  return false;
}

static void repair_class(MsI1Lowering *lowering, MsReg reg) {
  for (bool narrowed = true; narrowed;) {
    uint32_t count = 0;
    const MsOperandRef *refs = ms_editor_defs(lowering->editor, reg, &count);
    narrowed = narrow_for_operands(lowering, reg, refs, count);
    refs = ms_editor_uses(lowering->editor, reg, &count);
    narrowed |= narrow_for_operands(lowering, reg, refs, count);
  }
}

/* Kill flags */

typedef struct {
  MsI1Lowering *lowering;
  uint32_t *order;    /* By identity, each instruction's place in the function; made on demand. */
  MsNodeMap last_use; /* Of one register: its place in each block, or LIVE_OUT. */
  MsNodeStack *stack;
} Liveness;

#define LIVE_OUT UINT32_MAX

static void number_instrs(Liveness *live) {
  const MsEditor *editor = live->lowering->editor;
  uint32_t place = 0;
  live->order = g_new(uint32_t, ms_editor_n_instr_ids(editor));
  for (uint32_t node = 0; node < live->lowering->cfg->n_nodes; node++)
    for (const MsInstr *instr = ms_editor_first(editor, ms_i1_block(live->lowering, node)->id);
         instr; instr = ms_editor_next(editor, instr))
      live->order[instr->id] = place++;
}

static void push_preds(Liveness *live, uint32_t node) {
  const MsGraph *cfg = live->lowering->cfg;
  ms_node_stack_push_all(live->stack, cfg->preds + cfg->pred_start[node],
                         cfg->pred_start[node + 1] - cfg->pred_start[node]);
}

static void note_use(Liveness *live, const MsOperandRef *use, uint32_t def_node) {
  const MsOperand *operand = &use->instr->operands[use->operand];
  uint32_t node = ms_i1_node_of(live->lowering, use->instr);
  if ((operand->flags & MS_OPERAND_UNDEF) || ms_instr_is(use->instr, MS_OPCODE_DEBUG))
    return;
  if (ms_instr_is(use->instr, MS_OPCODE_PHI)) {
    if (use->operand + 1 < use->instr->n_operands && operand[1].kind == MS_OPERAND_BLOCK)
      ms_node_stack_push(live->stack, live->lowering->function->block_index[operand[1].block]);
    return;
  }
  if (node != def_node && !ms_node_map_has(&live->last_use, node))
    push_preds(live, node);
  ms_node_map_set(&live->last_use, node,
                  MAX(live->order[use->instr->id], ms_node_map_get(&live->last_use, node, 0)));
}

static void find_last_uses(Liveness *live, const MsOperandRef *uses, uint32_t count,
                           uint32_t def_node) {
  if (!live->order)
    number_instrs(live);
  ms_node_map_empty(&live->last_use);
  for (uint32_t i = 0; i < count; i++)
    note_use(live, &uses[i], def_node);
  while (live->stack->len > 0) {
    uint32_t node = ms_node_stack_pop(live->stack);
    if (node != def_node && !ms_node_map_has(&live->last_use, node))
      push_preds(live, node);
    ms_node_map_set(&live->last_use, node, LIVE_OUT);
  }
}

static bool is_kill(const MsOperandRef *use) {
  return (use->instr->operands[use->operand].flags & MS_OPERAND_KILLED) &&
         !ms_instr_is(use->instr, MS_OPCODE_PHI);
}

static void clear_kill(MsI1Lowering *lowering, const MsOperandRef *use) {
  const MsOperand *operand = &use->instr->operands[use->operand];
  ms_i1_step(lowering, MS_STEP_REWRITE, "clear-kill", use->instr);
  ms_recorder_title(lowering->recorder, _("%%%s lives past its kill"), operand->text);
  ms_recorder_say(lowering->recorder, _("%%%s is now read after %s, so the kill flag there goes."),
                  operand->text, use->instr->opcode);
  say_repaired(lowering);
  ms_recorder_set_operand_flags(lowering->recorder, use->instr->id, use->operand,
                                operand->flags & ~MS_OPERAND_KILLED);
}

static void repair_kills(Liveness *live, MsReg reg) {
  MsI1Lowering *lowering = live->lowering;
  const MsInstr *def = ms_editor_unique_def(lowering->editor, reg);
  uint32_t count = 0;
  const MsOperandRef *refs = ms_editor_uses(lowering->editor, reg, &count);
  bool has_kill = false;
  for (uint32_t i = 0; i < count; i++)
    has_kill |= is_kill(&refs[i]);
  if (!has_kill || !def)
    return;

  g_autofree MsOperandRef *uses = g_memdup2(refs, count * sizeof *refs);
  find_last_uses(live, uses, count, ms_i1_node_of(lowering, def));
  for (uint32_t i = 0; i < count; i++)
    if (is_kill(&uses[i]) &&
        ms_node_map_get(&live->last_use, ms_i1_node_of(lowering, uses[i].instr), 0) >
            live->order[uses[i].instr->id])
      clear_kill(lowering, &uses[i]);
}

static void repair(MsI1Lowering *lowering) {
  Liveness live = {lowering, NULL, ms_node_map_new(lowering->cfg->n_nodes), ms_node_stack_new()};
  for (uint32_t i = 0; i < lowering->notes->len; i++) {
    MsReg reg = MS_REG_VIRTUAL | i;
    if (!ms_i1_note(lowering, reg)->extended)
      continue;
    repair_class(lowering, reg);
    repair_kills(&live, reg);
  }
  g_free(live.order);
  ms_node_map_free(&live.last_use);
  ms_node_stack_free(live.stack);
}

void ms_i1_finish(MsI1Lowering *lowering) {
  const char *name = lowering->wave->select_class;
  for (uint32_t i = 0; i < lowering->notes->len; i++)
    if (ms_i1_note(lowering, MS_REG_VIRTUAL | i)->selected)
      narrow(lowering, MS_REG_VIRTUAL | i, ms_amdgpu_find_class(name, strlen(name)),
             "V_CNDMASK_B32_e64");
  if (ms_i1_repairs(lowering))
    repair(lowering);
}
