#include "churn/ms-same-values.h"

#include "churn/ms-unseen-reads.h"

static bool is_undef(const MsFlowRead *read) {
  return (read->operand->flags & MS_OPERAND_UNDEF) != 0;
}

/* Whether another row has put something of use in the virtual register. */
static bool has_value(const MsValueFlow *flow, uint32_t row, const MsFlowRead *read) {
  uint32_t producer = ms_value_flow_producer(flow, read);
  return ms_operand_is_virtual(read->operand) && producer != MS_NO_ID && producer != row &&
         !g_str_has_suffix(flow->rows[producer].instr->opcode, "IMPLICIT_DEF");
}

/* Otherwise it is the definition that has the class. */
static const char *class_if_never_written(const MsValueFlow *flow, const MsFlowRead *read) {
  return ms_operand_is_virtual(read->operand) &&
                 ms_buckets_size(&flow->writes_by_cell, read->cell) == 0
             ? flow->function->regs[ms_reg_index(read->operand->reg)].klass
             : NULL;
}

static void demand_reads(MsProver *prover, MsCounterparts *pairs, uint32_t old, uint32_t new) {
  const MsValueFlow *a = pairs->flows[MS_OLD], *b = pairs->flows[MS_NEW];
  for (uint32_t i = 0; i < MIN(a->rows[old].n_reads, b->rows[new].n_reads); i++) {
    const MsFlowRead *x = ms_value_flow_read(a, old, i), *y = ms_value_flow_read(b, new, i);
    const char *was = class_if_never_written(a, x), *is = class_if_never_written(b, y);
    if (was && is && !g_str_equal(was, is))
      pairs->faults[old] |= MS_FAULT_OPERANDS;
    /* To mark a read `undef` gives up its value. */
    if (is_undef(x) != is_undef(y) && (has_value(a, old, x) || has_value(b, new, y)))
      pairs->faults[old] |= MS_FAULT_READS;
    bool names_a_result = ms_operand_is_use(x->operand) && ms_operand_is_virtual(x->operand) &&
                          (x->origin != MS_NO_ID || y->origin != MS_NO_ID);
    if (!is_undef(x) || !is_undef(y) || names_a_result)
      ms_prover_demand_read(prover, old, i, true);
  }
}

/* Rows with no mates read results too. */
static void note_readers(const MsCounterparts *pairs, int form, bool *is_read) {
  const MsValueFlow *flow = pairs->flows[form];
  for (uint32_t r = 0; r < flow->n_rows; r++) {
    for (uint32_t i = 0; i < flow->rows[r].n_reads; i++) {
      const MsFlowRead *read = &flow->reads[flow->rows[r].first_read + i];
      uint32_t producer = ms_value_flow_producer(flow, read);
      if (producer != MS_NO_ID && form == MS_NEW)
        producer = pairs->row_mates[MS_NEW][producer];
      if (producer != MS_NO_ID && !(read->operand->flags & MS_OPERAND_UNDEF))
        is_read[producer] = true;
    }
  }
}

/* A result that nothing reads is there for a reason that the code does not show. It keeps its
 * register, or follows the values that had it. */
static void judge_unread_results(MsCounterparts *pairs, const MsProver *prover) {
  const MsValueFlow *a = pairs->flows[MS_OLD], *b = pairs->flows[MS_NEW];
  g_autofree bool *is_read = g_new0(bool, a->n_rows + 1);
  for (int form = 0; form < MS_N_FORMS; form++)
    note_readers(pairs, form, is_read);
  for (uint32_t old = 0; old < a->n_rows; old++) {
    uint32_t new = pairs->row_mates[MS_OLD][old];
    if (is_read[old] || ms_prover_has_used(prover, old) || new == MS_NO_ID ||
        a->rows[old].n_writes != b->rows[new].n_writes)
      continue;
    for (uint32_t i = 0; i < a->rows[old].n_writes; i++) {
      const MsFlowWrite *x = &a->writes[a->rows[old].first_write + i];
      const MsFlowWrite *y = &b->writes[b->rows[new].first_write + i];
      if (x->cell != y->cell && x->cell < a->n_physical_cells &&
          !(x->operand->flags & y->operand->flags & MS_OPERAND_DEAD) &&
          !ms_prover_saw_renaming(prover, x->cell, y->cell))
        pairs->faults[old] |= MS_FAULT_WRITES;
    }
  }
}

static bool has_faults(const MsCounterparts *pairs) {
  for (uint32_t r = 0; r < pairs->flows[MS_OLD]->n_rows; r++)
    if (pairs->faults[r])
      return true;
  return false;
}

void ms_compare_values(MsCounterparts *pairs, bool is_strict) {
  g_autoptr(MsProver) prover = ms_prover_new(pairs);
  for (uint32_t r = 0; r < pairs->flows[MS_OLD]->n_rows; r++)
    if (pairs->row_mates[MS_OLD][r] != MS_NO_ID)
      demand_reads(prover, pairs, r, pairs->row_mates[MS_OLD][r]);
  ms_prover_solve(prover);
  if (is_strict && !has_faults(pairs)) {
    ms_demand_unseen_reads(prover, pairs);
    ms_prover_solve(prover);
  }
  judge_unread_results(pairs, prover);
}
