/* The EXEC scan. A fold moves the permutation down to each use, so the same lanes must be active
 * there. Two budgets keep the proof cheap: so many uses, and so many instructions. */
#include "passes/dpp-combine/ms-dpp.h"

void ms_dpp_note_birth(MsDppCombiner *combiner, const MsInstr *instr) {
  if (instr->id >= combiner->births->len)
    g_array_set_size(combiner->births, instr->id + 1);
  g_array_index(combiner->births, uint32_t, instr->id) = combiner->n_born++;
}

static bool is_older(const MsDppCombiner *combiner, MsOperandRef a, MsOperandRef b) {
  uint32_t birth_a = g_array_index(combiner->births, uint32_t, a.instr->id);
  uint32_t birth_b = g_array_index(combiner->births, uint32_t, b.instr->id);
  return birth_a != birth_b ? birth_a < birth_b : a.operand < b.operand;
}

static void add_use(const MsDppCombiner *combiner, MsDppScan *scan, MsOperandRef use) {
  uint32_t at = scan->n_uses++;
  for (; at > 0 && is_older(combiner, use, scan->uses[at - 1]); at--)
    scan->uses[at] = scan->uses[at - 1];
  scan->uses[at] = use;
}

static MsObjection collect_uses(const MsDppCombiner *combiner, MsDppScan *scan) {
  MsBlockId home = ms_editor_position(combiner->editor, scan->def->id).block;
  uint32_t count = 0;
  const MsOperandRef *uses = ms_editor_uses(combiner->editor, scan->def->operands[0].reg, &count);
  for (uint32_t i = 0; i < count; i++) {
    const MsInstr *user = uses[i].instr;
    const MsOperand *operand = &user->operands[uses[i].operand];
    if (ms_instr_is(user, MS_OPCODE_DEBUG))
      continue;
    MsBlockId block = ms_editor_position(combiner->editor, user->id).block;
    if (block != home)
      return ms_dpp_object(MS_DPP_USE_IN_OTHER_BLOCK, user, operand,
                           ms_editor_block(combiner->editor, block)->label);
    if (ms_instr_is(user, MS_OPCODE_PHI))
      return ms_dpp_object(MS_DPP_USE_IN_PHI, user, operand, NULL);
    if (scan->n_uses == MS_DPP_MAX_USES)
      return ms_dpp_object(MS_DPP_TOO_MANY_USES, user, operand, NULL);
    add_use(combiner, scan, uses[i]);
  }
  return MS_NO_OBJECTION;
}

/* Crosses off the uses in `instr`. Operands count in order, so a write of EXEC that follows the
 * last use, as in V_CMPX, is not seen; the rules for a use catch that. */
static const MsOperand *visit(const MsDppCombiner *combiner, MsDppScan *scan, const MsInstr *instr,
                              uint32_t switches, uint32_t *awaited) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (ms_operand_is_def(operand) && ms_regs_overlap(operand->reg, combiner->exec))
      return operand;
    if (!ms_operand_is_use(operand) || operand->reg != scan->def->operands[0].reg)
      continue;
    if (scan->last_use == instr)
      scan->repeating = instr;
    if (scan->last_use != instr || !(switches & MS_DPP_COUNT_INSTRUCTIONS))
      --*awaited;
    scan->last_use = instr;
    if (*awaited == 0 && !(switches & MS_DPP_SCAN_TO_END))
      break;
  }
  return NULL;
}

static uint32_t count_reads(const MsInstr *instr, MsReg reg) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < instr->n_operands; i++)
    count += ms_operand_is_use(&instr->operands[i]) && instr->operands[i].reg == reg;
  return count;
}

static MsObjection count_pending_uses(const MsDppPlan *plan, const MsDppScan *scan) {
  uint32_t count = scan->n_uses;
  for (uint32_t i = 0; i < plan->folds->len; i++) {
    const MsDppFold *fold = ms_dpp_nth_fold(plan, i);
    count += count_reads(fold->folded, scan->def->operands[0].reg);
    if (count > MS_DPP_MAX_USES)
      return ms_dpp_object(MS_DPP_TOO_MANY_USES, fold->use, NULL, NULL);
  }
  return MS_NO_OBJECTION;
}

static uint32_t count_pending_folds(const MsDppPlan *plan, const MsInstr *use) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < plan->folds->len; i++)
    count += ms_dpp_nth_fold(plan, i)->use == use;
  return count;
}

static MsObjection walk(const MsDppCombiner *combiner, const MsDppPlan *plan, MsDppScan *scan,
                        uint32_t switches) {
  uint32_t awaited = scan->n_uses;
  const MsInstr *instr = scan->def;
  while (awaited > 0 || (switches & MS_DPP_SCAN_TO_END)) {
    const MsInstr *next = ms_editor_next(combiner->editor, instr);
    if (!next)
      return awaited > 0 ? ms_dpp_object(MS_DPP_SCAN_LEFT_BLOCK, instr, NULL, NULL)
                         : MS_NO_OBJECTION;
    instr = next;
    if (ms_instr_is(instr, MS_OPCODE_DEBUG))
      continue;
    uint32_t cost = 1 + count_pending_folds(plan, instr);
    if (scan->n_scanned + cost > MS_DPP_MAX_SCANNED)
      return ms_dpp_object(MS_DPP_SCAN_TOO_LONG, instr, NULL, NULL);
    scan->n_scanned += cost;
    scan->last = instr;
    const MsOperand *write = visit(combiner, scan, instr, switches, &awaited);
    if (write)
      return ms_dpp_object(MS_DPP_EXEC_CHANGED, instr, write, NULL);
  }
  return MS_NO_OBJECTION;
}

MsDppScan ms_dpp_scan(const MsDppCombiner *combiner, const MsDppPlan *plan, const MsInstr *def,
                      uint32_t switches) {
  MsDppScan scan = {.def = def};
  scan.objection = collect_uses(combiner, &scan);
  if (!scan.objection.rule)
    scan.objection = count_pending_uses(plan, &scan);
  if (!scan.objection.rule)
    scan.objection = walk(combiner, plan, &scan, switches);
  return scan;
}
