#include "churn/ms-crossings.h"

#include "churn/ms-exec-masks.h"
#include "churn/ms-wait-states.h"
#include "diff/ms-align.h"

/* The fewest rows that must have moved: all but a longest run that kept its order. */
static void find_moved(MsCounterparts *pairs) {
  uint32_t n_rows = pairs->flows[MS_OLD]->n_rows;
  const uint32_t *mates = pairs->row_mates[MS_OLD];
  g_autofree uint64_t *old = g_new(uint64_t, n_rows + 1);
  g_autofree uint64_t *new = g_new(uint64_t, n_rows + 1);
  uint32_t n_pairs = 0;
  for (uint32_t r = 0; r < n_rows; r++) {
    pairs->moved[r] = mates[r] != MS_NO_ID;
    if (mates[r] != MS_NO_ID)
      old[n_pairs++] = r;
  }
  /* Block by block in the old order, so that a block's new place moves none of its rows. */
  const MsValueFlow *flow = pairs->flows[MS_NEW];
  uint32_t n_listed = 0;
  for (uint32_t b = 0; b < pairs->flows[MS_OLD]->function->n_blocks; b++) {
    uint32_t mate = pairs->block_mates[MS_OLD][b];
    if (mate == MS_NO_ID)
      continue;
    for (uint32_t r = flow->first_row[mate]; r < flow->first_row[mate + 1]; r++)
      if (pairs->row_mates[MS_NEW][r] != MS_NO_ID)
        new[n_listed++] = pairs->row_mates[MS_NEW][r];
  }
  g_autoptr(GArray) kept =
      ms_align((MsKeys){old, n_pairs}, (MsKeys){new, n_listed}, MS_ALIGN_IN_ORDER);
  for (uint32_t i = 0; i < kept->len; i++)
    pairs->moved[old[g_array_index(kept, MsPair, i).before]] = false;
}

/* The weakest kind of row that one of this kind may not cross. */
static const MsRowOrder weakest_obstacle[] = {
    [MS_ORDER_FREE] = MS_ORDER_BARRIER, [MS_ORDER_LOAD] = MS_ORDER_STORE,
    [MS_ORDER_STORE] = MS_ORDER_LOAD,   [MS_ORDER_WAIT] = MS_ORDER_LOAD,
    [MS_ORDER_BARRIER] = MS_ORDER_FREE,
};

/* A row has crossed an obstacle if one that was behind it in the sweep is now ahead of it. */
static void sweep(MsCounterparts *pairs, uint32_t block, bool backwards) {
  const MsValueFlow *flow = pairs->flows[MS_OLD];
  uint32_t first = flow->first_row[block], count = flow->first_row[block + 1] - first;
  uint32_t furthest[MS_ORDER_BARRIER + 1] = {0}; /* Of the rows of at least each kind. */
  for (uint32_t i = 0; i < count; i++) {
    uint32_t row = first + (backwards ? count - 1 - i : i);
    uint32_t mate = pairs->row_mates[MS_OLD][row];
    if (mate == MS_NO_ID)
      continue;
    MsRowOrder order = MAX(flow->rows[row].order, pairs->flows[MS_NEW]->rows[mate].order);
    uint32_t place = backwards ? ~mate : mate;
    if (pairs->moved[row] && furthest[weakest_obstacle[order]] > place)
      pairs->faults[row] |= MS_FAULT_CROSSES;
    for (MsRowOrder kind = MS_ORDER_FREE; kind <= order; kind++)
      furthest[kind] = MAX(furthest[kind], place);
  }
}

/* Both are rows of `form`, and have mates. The first is at fault if it has moved. */
static void blame_either(MsCounterparts *pairs, int form, uint32_t row, uint32_t other) {
  if (form == MS_NEW) {
    row = pairs->row_mates[MS_NEW][row];
    other = pairs->row_mates[MS_NEW][other];
  }
  pairs->faults[pairs->moved[row] ? row : other] |= MS_FAULT_CROSSES;
}

/* A row that the patch adds or removes among the followers is a change of its own. */
static void check_followers(MsCounterparts *pairs, int form, uint32_t head) {
  int other = form == MS_OLD ? MS_NEW : MS_OLD;
  const MsValueFlow *flow = pairs->flows[form];
  uint32_t count = ms_row_n_followers(flow->rows[head].instr, flow->rows[head + 1].instr);
  uint32_t mate = pairs->row_mates[form][head];
  if (mate == MS_NO_ID || head + count >= flow->n_rows ||
      mate + count >= pairs->flows[other]->n_rows)
    return;
  uint32_t intruder = MS_NO_ID;
  for (uint32_t i = 1; i <= count; i++) {
    uint32_t row = pairs->row_mates[other][mate + i];
    if (row == MS_NO_ID || pairs->row_mates[form][head + i] == MS_NO_ID)
      return;
    intruder = row <= head || row > head + count ? row : intruder;
  }
  if (intruder != MS_NO_ID)
    blame_either(pairs, form, intruder, head);
}

/* Two loads from `{{[0-9]+}}(%rsp)` that seem to change places may as well have changed readers. */
static void check_lookalikes(MsCounterparts *pairs) {
  const MsValueFlow *flow = pairs->flows[MS_OLD];
  const uint32_t *mates = pairs->row_mates[MS_OLD];
  g_autoptr(GHashTable) latest = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (uint32_t r = 0; r < flow->n_rows; r++) {
    const MsFlowRow *row = &flow->rows[r];
    if (mates[r] == MS_NO_ID || !ms_row_is_scrubbed(row->instr))
      continue;
    const MsFlowRow *twin = g_hash_table_lookup(latest, &row->likeness);
    if (twin && twin->block == row->block && mates[twin - flow->rows] > mates[r])
      blame_either(pairs, MS_OLD, r, (uint32_t)(twin - flow->rows));
    g_hash_table_insert(latest, (void *)&row->likeness, (void *)row);
  }
}

/* `wait` is ahead of `row` in that form, or is MS_NO_ID. */
static void keep_behind(MsCounterparts *pairs, int form, uint32_t row, uint32_t wait) {
  const uint32_t *mates = pairs->row_mates[form];
  if (wait != MS_NO_ID && mates[wait] != MS_NO_ID && mates[row] != MS_NO_ID &&
      mates[wait] > mates[row])
    blame_either(pairs, form, row, wait);
}

/* A store or an export may read its data as late as the wait for it. */
static void check_overwrites(MsCounterparts *pairs, int form) {
  const MsValueFlow *flow = pairs->flows[form];
  g_autofree uint32_t *sent_by = ms_node_array_new(flow->n_cells);
  uint32_t wait = MS_NO_ID;
  for (uint32_t r = 0; r < flow->n_rows; r++) {
    const MsFlowRow *row = &flow->rows[r];
    if (r == flow->first_row[row->block])
      wait = MS_NO_ID;
    if (row->order == MS_ORDER_WAIT && ms_row_frees_sources(row->instr))
      wait = r;
    for (uint32_t i = 0; i < row->n_writes; i++) {
      uint32_t cell = flow->writes[row->first_write + i].cell;
      if (sent_by[cell] < wait && ms_cell_has_lanes(flow, cell))
        keep_behind(pairs, form, r, wait);
      sent_by[cell] = MS_NO_ID;
    }
    for (uint32_t i = 0; ms_instr_is(row->instr, MS_OPCODE_MAY_STORE) && i < row->n_reads; i++)
      sent_by[ms_value_flow_read(flow, r, i)->cell] = r;
  }
}

typedef struct {
  MsCounterparts *pairs;
  int form;
  /* By cell, both as of `touched_in`: whether a load of it may be under way, and else the wait that
   * was the last before it was first touched. */
  bool *is_pending;
  uint32_t *landing;
  uint32_t *touched_in; /* A block. */
} Landings;

static void touch(Landings *landings, uint32_t cell, uint32_t row, uint32_t last_wait) {
  MsCounterparts *pairs = landings->pairs;
  uint32_t block = pairs->flows[landings->form]->rows[row].block;
  if (landings->touched_in[cell] != block || landings->is_pending[cell])
    landings->landing[cell] = last_wait;
  landings->touched_in[cell] = block;
  landings->is_pending[cell] = false;
  keep_behind(pairs, landings->form, row, landings->landing[cell]);
}

/* What a load or another block left in a register may be there only after the last wait ahead of
 * its first use. Every use must stay behind that wait. */
static void check_landings(MsCounterparts *pairs, int form) {
  const MsValueFlow *flow = pairs->flows[form];
  g_autofree bool *is_pending = g_new0(bool, flow->n_cells + 1);
  g_autofree uint32_t *landing = ms_node_array_new(flow->n_cells);
  g_autofree uint32_t *touched_in = ms_node_array_new(flow->n_cells);
  Landings landings = {pairs, form, is_pending, landing, touched_in};
  uint32_t last_wait = MS_NO_ID;
  for (uint32_t r = 0; r < flow->n_rows; r++) {
    const MsFlowRow *row = &flow->rows[r];
    if (r == flow->first_row[row->block])
      last_wait = MS_NO_ID;
    if (row->order == MS_ORDER_WAIT)
      last_wait = r;
    for (uint32_t i = 0; i < row->n_reads; i++) {
      const MsFlowRead *read = &flow->reads[row->first_read + i];
      if (ms_flow_read_is_explicit(read) || (read->operand->flags & MS_OPERAND_TIED))
        touch(&landings, read->cell, r, last_wait);
    }
    for (uint32_t i = 0; i < row->n_writes; i++) {
      uint32_t cell = flow->writes[row->first_write + i].cell;
      if (touched_in[cell] == row->block && is_pending[cell])
        touch(&landings, cell, r, last_wait);
      touched_in[cell] = row->block;
      landing[cell] = MS_NO_ID;
      is_pending[cell] = ms_instr_is(row->instr, MS_OPCODE_MAY_LOAD) || row->order >= MS_ORDER_LOAD;
    }
  }
}

void ms_find_crossings(MsCounterparts *pairs) {
  find_moved(pairs);
  bool any_moved = false;
  for (uint32_t r = 0; r < pairs->flows[MS_OLD]->n_rows; r++)
    any_moved |= pairs->moved[r];
  if (!any_moved)
    return;
  for (uint32_t b = 0; b < pairs->flows[MS_OLD]->function->n_blocks; b++) {
    sweep(pairs, b, false);
    sweep(pairs, b, true);
  }
  for (int form = 0; form < MS_N_FORMS; form++) {
    check_landings(pairs, form);
    check_overwrites(pairs, form);
    for (uint32_t r = 0; r + 1 < pairs->flows[form]->n_rows; r++)
      check_followers(pairs, form, r);
  }
  check_lookalikes(pairs);
  ms_check_wait_states(pairs);
}
