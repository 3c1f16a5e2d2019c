#include "churn/ms-churn.h"

#include "churn/ms-churn-sites.h"
#include "churn/ms-crossings.h"
#include "churn/ms-same-values.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static uint32_t position_of(const MsValueFlow *flow, MsBlockId block) {
  return block < flow->function->n_block_ids ? flow->function->block_index[block] : MS_NO_ID;
}

static bool blocks_are_mates(const MsCounterparts *pairs, MsBlockId old, MsBlockId new) {
  uint32_t position = position_of(pairs->flows[MS_OLD], old);
  return position != MS_NO_ID &&
         pairs->block_mates[MS_OLD][position] == position_of(pairs->flows[MS_NEW], new);
}

static bool names_other_registers(const MsInstr *old, const MsInstr *new) {
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands); i++)
    if (old->operands[i].kind == MS_OPERAND_REG && new->operands[i].kind == MS_OPERAND_REG &&
        old->operands[i].reg != new->operands[i].reg)
      return true;
  return false;
}

/* A release may begin or cease to print a constant beside its load. An encoding, and the `xmm1` of
 * a shuffle's comment, only repeat the operands. */
static bool comments_agree(const MsInstr *old, const MsInstr *new) {
  const char *was = ms_row_trailer_meaning(old), *is = ms_row_trailer_meaning(new);
  if (!was || !is || g_str_equal(was, is))
    return true;
  if (!old->shape || !names_other_registers(old, new))
    return false;
  if (strstr(old->trailer, "encoding:") && strstr(new->trailer, "encoding:"))
    return strlen(was) == strlen(is);
  while (*was && *was == *is) {
    bool is_register = g_str_has_prefix(was, "mm") && g_str_has_prefix(is, "mm");
    was += is_register ? strspn(was, "m0123456789") : 1;
    is += is_register ? strspn(is, "m0123456789") : 1;
  }
  return *was == *is;
}

static MsRowFault compare_operands(const MsCounterparts *pairs, uint32_t row) {
  const MsFlowRow *old = &pairs->flows[MS_OLD]->rows[row];
  const MsFlowRow *new = &pairs->flows[MS_NEW]->rows[pairs->row_mates[MS_OLD][row]];
  MsRowFault faults = MS_FAULT_NONE;
  if (old->likeness != new->likeness || old->n_reads != new->n_reads ||
      old->n_writes != new->n_writes)
    faults |= MS_FAULT_OPERANDS;
  if (!comments_agree(old->instr, new->instr))
    faults |= MS_FAULT_OPERANDS;
  for (uint32_t i = 0; i < MIN(old->instr->n_operands, new->instr->n_operands); i++) {
    const MsOperand *a = &old->instr->operands[i], *b = &new->instr->operands[i];
    if (a->kind == MS_OPERAND_BLOCK && b->kind == MS_OPERAND_BLOCK &&
        !blocks_are_mates(pairs, a->block, b->block))
      faults |= MS_FAULT_TARGET;
  }
  return faults;
}

/* Of two rows that are alike and read the same values. */
static MsChurnKind compare_spelling(const MsInstr *old, const MsInstr *new) {
  bool repeats_operands = old->shape && ms_row_trailer_meaning(old) &&
                          ms_row_trailer_meaning(new) && names_other_registers(old, new);
  if (old->n_operands != new->n_operands || old->flags != new->flags ||
      (!repeats_operands && g_strcmp0(old->trailer, new->trailer) != 0))
    return MS_CHURN_FLAGS;
  MsChurnKind kind = MS_CHURN_SAME;
  for (uint32_t i = 0; i < (old->shape ? ms_instr_n_explicit(old) : old->n_operands); i++) {
    const MsOperand *a = &old->operands[i], *b = &new->operands[i];
    bool is_name = a->kind == MS_OPERAND_REG || a->kind == MS_OPERAND_BLOCK;
    if (a->flags != b->flags || (!is_name && !ms_operand_equal(a, b)))
      return MS_CHURN_FLAGS;
    if (is_name && g_strcmp0(a->text, b->text) != 0)
      kind = MS_CHURN_RENAMED;
  }
  return kind;
}

static bool same_graph(const MsCounterparts *pairs) {
  const MsFunction *before = pairs->flows[MS_OLD]->function;
  const MsFunction *after = pairs->flows[MS_NEW]->function;
  if (before->n_blocks != after->n_blocks)
    return false;
  for (uint32_t b = 0; b < before->n_blocks; b++) {
    const MsBlock *old = before->blocks[b], *new = after->blocks[b];
    if (pairs->block_mates[MS_OLD][b] != b || old->n_successors != new->n_successors ||
        g_strcmp0(old->attributes, new->attributes) != 0)
      return false;
    for (uint32_t i = 0; i < old->n_successors; i++) {
      uint32_t to = position_of(pairs->flows[MS_OLD], old->successors[i].block);
      /* In the same order, a long list is not searched. */
      if (to != position_of(pairs->flows[MS_NEW], new->successors[i].block) &&
          (to == MS_NO_ID || !ms_block_edge_to(new, after->blocks[to]->id)))
        return false;
    }
  }
  return true;
}

/* Returns how many rows are not churn. */
static uint32_t judge(MsCounterparts *pairs) {
  const MsValueFlow *old = pairs->flows[MS_OLD], *new = pairs->flows[MS_NEW];
  uint32_t n_pairs = 0;
  bool all_alike = true;
  for (uint32_t r = 0; r < old->n_rows; r++) {
    if (pairs->row_mates[MS_OLD][r] != MS_NO_ID) {
      n_pairs++;
      all_alike &= !(pairs->faults[r] = compare_operands(pairs, r));
    }
  }
  uint32_t n_changed = old->n_rows + new->n_rows - 2 * n_pairs;
  ms_find_crossings(pairs);
  ms_compare_values(pairs, all_alike && n_changed == 0 && same_graph(pairs));
  for (uint32_t r = 0; r < old->n_rows; r++)
    n_changed += pairs->faults[r] ? 2 : 0;
  return n_changed;
}

static const MsCounterparts *find_best_counterparts(MsArena *arena, const MsChurn *churn) {
  const MsValueFlow *old = ms_value_flow_new(arena, churn->before);
  const MsValueFlow *new = ms_value_flow_new(arena, churn->after);
  MsCounterparts *in_order = ms_counterparts_in_order(arena, old, new);
  uint32_t n_changed = in_order ? judge(in_order) : UINT32_MAX;
  if (n_changed == 0)
    return in_order;
  MsCounterparts *by_dataflow = ms_counterparts_by_dataflow(arena, old, new);
  return judge(by_dataflow) < n_changed ? by_dataflow : in_order;
}

static MsChurnKind classify_rows(const MsCounterparts *pairs, MsChurnKind *before_rows,
                                 MsChurnKind *after_rows) {
  const MsValueFlow *old = pairs->flows[MS_OLD], *new = pairs->flows[MS_NEW];
  MsChurnKind most = MS_CHURN_SAME;
  for (uint32_t r = 0; r < new->n_rows; r++)
    after_rows[new->rows[r].instr->id] = MS_CHURN_ADDED;
  for (uint32_t r = 0; r < old->n_rows; r++) {
    const MsInstr *instr = old->rows[r].instr;
    uint32_t mate = pairs->row_mates[MS_OLD][r];
    if (mate == MS_NO_ID) {
      before_rows[instr->id] = MS_CHURN_REMOVED;
      continue;
    }
    MsChurnKind kind =
        pairs->faults[r] ? MS_CHURN_CHANGED : compare_spelling(instr, new->rows[mate].instr);
    kind = MAX(kind, pairs->moved[r] ? MS_CHURN_REORDERED : MS_CHURN_SAME);
    before_rows[instr->id] = after_rows[new->rows[mate].instr->id] = kind;
    most = MAX(most, kind);
  }
  return most;
}

static const MsInstr *next_remark(const MsBlock *block, uint32_t *index) {
  while (block && *index < block->n_instrs)
    if (ms_row_is_remark(block->instrs[(*index)++]))
      return block->instrs[*index - 1];
  return NULL;
}

/* Either block may be NULL. `respelt` is the kind of a remark that names other registers. */
static MsChurnKind classify_remarks(const MsBlock *old, const MsBlock *new, MsChurnKind respelt,
                                    MsChurnKind *before_rows, MsChurnKind *after_rows) {
  MsChurnKind most = MS_CHURN_SAME;
  for (uint32_t i = 0, j = 0;;) {
    const MsInstr *a = next_remark(old, &i), *b = next_remark(new, &j);
    if (!a && !b)
      return most;
    MsChurnKind kind = MS_CHURN_FLAGS;
    if (a && b && a->desc == b->desc)
      kind = ms_instr_equal(a, b) ? MS_CHURN_SAME : respelt;
    if (a)
      before_rows[a->id] = kind;
    if (b)
      after_rows[b->id] = kind;
    most = MAX(most, kind);
  }
}

static MsChurnKind classify_head(const MsBlock *old, const MsBlock *new, MsChurnKind respelt) {
  if (old->n_live_ins != new->n_live_ins || old->n_successors != new->n_successors)
    return MS_CHURN_FLAGS;
  for (uint32_t i = 0; i < old->n_successors; i++)
    if (g_strcmp0(old->successors[i].weight, new->successors[i].weight) != 0)
      return MS_CHURN_FLAGS;
  for (uint32_t i = 0; i < old->n_live_ins; i++)
    if (!g_str_equal(old->live_ins[i].name, new->live_ins[i].name) ||
        g_strcmp0(old->live_ins[i].lane_mask, new->live_ins[i].lane_mask) != 0)
      return respelt;
  bool same_name =
      g_str_equal(old->label, new->label) && g_strcmp0(old->ir_name, new->ir_name) == 0;
  return same_name ? MS_CHURN_SAME : MS_CHURN_RENAMED;
}

static MsChurnKind classify(const MsCounterparts *pairs, MsChurnKind *before_rows,
                            MsChurnKind *after_rows) {
  const MsFunction *before = pairs->flows[MS_OLD]->function;
  const MsFunction *after = pairs->flows[MS_NEW]->function;
  MsChurnKind most = classify_rows(pairs, before_rows, after_rows);
  MsChurnKind respelt = most == MS_CHURN_SAME ? MS_CHURN_FLAGS : MS_CHURN_RENAMED;
  for (uint32_t b = 0; b < before->n_blocks; b++) {
    uint32_t mate = pairs->block_mates[MS_OLD][b];
    const MsBlock *new = mate == MS_NO_ID ? NULL : after->blocks[mate];
    MsChurnKind remarks =
        classify_remarks(before->blocks[b], new, respelt, before_rows, after_rows);
    MsChurnKind head = new ? classify_head(before->blocks[b], new, respelt) : MS_CHURN_CHANGED;
    most = MAX(most, MAX(remarks, head));
  }
  for (uint32_t b = 0; b < after->n_blocks; b++)
    if (pairs->block_mates[MS_NEW][b] == MS_NO_ID)
      classify_remarks(NULL, after->blocks[b], respelt, before_rows, after_rows);
  return most;
}

static void add_bare_site(GArray *sites, const char *title) {
  g_array_append_vals(sites, &(MsChurnSite){.title = title}, 1);
}

static void compare(MsChurn *churn, MsChurnKind *before_rows, MsChurnKind *after_rows) {
  g_autoptr(MsArena) scratch = ms_arena_new();
  g_autoptr(GArray) sites = g_array_new(false, false, sizeof(MsChurnSite));
  const MsCounterparts *pairs = find_best_counterparts(scratch, churn);
  churn->kind = classify(pairs, before_rows, after_rows);
  ms_find_sites(churn->arena, pairs, sites);
  if (!same_graph(pairs))
    add_bare_site(sites, _("The blocks or their edges differ"));
  if (!ms_objects_equal(churn->before->objects, churn->after->objects))
    add_bare_site(sites, _("Stack objects, constants or jump tables differ"));
  if (sites->len == 0)
    return;
  churn->kind = MS_CHURN_CHANGED;
  churn->n_sites = sites->len;
  churn->sites = ms_arena_memdup(churn->arena, sites->data, sites->len * sizeof(MsChurnSite));
}

static MsChurnKind *new_row_kinds(MsArena *arena, MsFunction *function, MsChurnKind kind) {
  if (!function)
    return NULL;
  ms_arena_own(arena, ms_function_ref(function), (GDestroyNotify)ms_function_unref);
  MsChurnKind *kinds = ms_arena_new0(arena, MsChurnKind, function->n_instr_ids + 1);
  for (uint32_t id = 0; id < function->n_instr_ids; id++)
    kinds[id] = kind;
  return kinds;
}

MsChurn *ms_churn_new(MsFunction *before, MsFunction *after) {
  MsArena *arena = ms_arena_new();
  MsChurnKind kind = !before ? MS_CHURN_ADDED : !after ? MS_CHURN_REMOVED : MS_CHURN_SAME;
  MsChurnKind *before_rows = new_row_kinds(arena, before, kind);
  MsChurnKind *after_rows = new_row_kinds(arena, after, kind);
  MsChurn *churn = ms_arena_new0(arena, MsChurn, 1);
  *churn = (MsChurn){.arena = arena,
                     .before = before,
                     .after = after,
                     .kind = kind,
                     .before_rows = before_rows,
                     .after_rows = after_rows};
  if (!before || !after || ms_function_equal(before, after))
    return churn;
  if (ms_target_arch(before->target) == ms_target_arch(after->target)) {
    compare(churn, before_rows, after_rows);
    return churn;
  }
  MsChurnSite whole = {.title = _("The code is for another target")};
  churn->kind = MS_CHURN_CHANGED;
  churn->n_sites = 1;
  churn->sites = ms_arena_memdup(arena, &whole, sizeof whole);
  return churn;
}

MsChurn *ms_churn_ref(MsChurn *churn) {
  ms_arena_ref(churn->arena);
  return churn;
}

void ms_churn_unref(MsChurn *churn) {
  ms_arena_unref(churn->arena);
}

const char *ms_churn_kind_word(MsChurnKind kind) {
  static const char *const words[] = {"same",    "renamed", "reordered", "flags",
                                      "changed", "added",   "removed"};
  return words[kind];
}
