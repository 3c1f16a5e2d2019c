/* Translation validation by backward equations, as Rideau and Leroy use it for register allocation.
 * Two reads give an equation: old cell = new cell. Writes of both that are mates settle it, a write
 * of only one refutes it, and otherwise it must hold at the end of each predecessor. On entry it
 * holds only of a register and itself. */
#include "churn/ms-same-values.h"

#include "churn/ms-exec-masks.h"
#include "diff/ms-align.h"

enum {
  HOLDS, /* The first two equations stand for those that are settled. */
  FAILS,
  MOST_EQUATIONS = 4 * 1000 * 1000, /* Any more are not proved. */
};

/* On entry to an old block and its mate. */
typedef struct {
  uint32_t block;
  uint32_t cells[MS_N_FORMS];
  bool is_sure; /* It is for a read that is certain, not one that a convention allows. */
  uint32_t number;
} Equation;

/* A cell, just ahead of a row or at the end of a block. */
typedef struct {
  uint32_t cell;
  uint32_t block;
  uint32_t row;
} Point;

typedef struct {
  uint32_t equation;
  uint32_t row;
  MsRowFault fault;
} Demand;

typedef struct {
  MsCounterparts *pairs;
  MsArena *arena;
  GHashTable *known;
  GPtrArray *equations;
  GArray *implications; /* MsEdges from an equation to one that needs it. */
  GArray *demands;
  uint32_t *lane_skips;
  bool *is_read;         /* By old row. */
  GHashTable *renamings; /* Of old cells and new ones, between which a value was seen to go. */
  uint32_t *stand_ins[MS_N_FORMS]; /* By write of a row with no mate: what took its place. */
} Prover;

static guint equation_hash(const void *key) {
  const Equation *equation = key;
  return (guint)ms_key_mix(ms_key_mix(equation->block, equation->cells[MS_OLD]),
                           equation->cells[MS_NEW]);
}

static gboolean equation_equal(const void *a, const void *b) {
  const Equation *x = a, *y = b;
  return x->block == y->block && x->cells[MS_OLD] == y->cells[MS_OLD] &&
         x->cells[MS_NEW] == y->cells[MS_NEW] && x->is_sure == y->is_sure;
}

static uint32_t equation_on_entry(Prover *prover, Point old, Point new, bool is_sure) {
  Equation wanted = {old.block, {old.cell, new.cell}, is_sure, prover->equations->len};
  Equation *equation = g_hash_table_lookup(prover->known, &wanted);
  if (equation)
    return equation->number;
  if (wanted.number >= MOST_EQUATIONS)
    return FAILS;
  equation = ms_arena_memdup(prover->arena, &wanted, sizeof wanted);
  g_hash_table_add(prover->known, equation);
  g_ptr_array_add(prover->equations, equation);
  return wanted.number;
}

static void *renaming_key(uint32_t old_cell, uint32_t new_cell) {
  return GUINT_TO_POINTER(old_cell << 16 | new_cell);
}

/* Two writes of rows with no mates are one rewrite, if each takes the place of only the other. */
static bool link_writes(Prover *prover, uint32_t old, uint32_t new) {
  MsCounterparts *pairs = prover->pairs;
  if (old == MS_NO_ID || new == MS_NO_ID)
    return false;
  MsPair rows = {pairs->flows[MS_OLD]->writes[old].row, pairs->flows[MS_NEW]->writes[new].row};
  if (pairs->row_mates[MS_OLD][rows.before] != MS_NO_ID ||
      pairs->row_mates[MS_NEW][rows.after] != MS_NO_ID)
    return false;
  if (prover->stand_ins[MS_OLD][old] != MS_NO_ID || prover->stand_ins[MS_NEW][new] != MS_NO_ID)
    return prover->stand_ins[MS_OLD][old] == new;
  prover->stand_ins[MS_OLD][old] = new;
  prover->stand_ins[MS_NEW][new] = old;
  g_array_append_val(pairs->links, rows);
  return true;
}

static bool writes_agree(Prover *prover, uint32_t old, uint32_t new) {
  const MsValueFlow *const *flows = prover->pairs->flows;
  const MsFlowWrite *a = &flows[MS_OLD]->writes[old], *b = &flows[MS_NEW]->writes[new];
  if (prover->pairs->row_mates[MS_OLD][a->row] != b->row)
    return link_writes(prover, old, new);
  if (old - flows[MS_OLD]->rows[a->row].first_write !=
      new - flows[MS_NEW]->rows[b->row].first_write)
    return false;
  prover->is_read[a->row] = true;
  if (a->cell < flows[MS_OLD]->n_physical_cells)
    g_hash_table_add(prover->renamings, renaming_key(a->cell, b->cell));
  return true;
}

static bool holds_nothing(const MsValueFlow *flow, Point point) {
  uint32_t write = ms_value_flow_last_write(flow, point.cell, point.block, point.row, false);
  return write != MS_NO_ID && flow->writes[write].is_undefined;
}

/* The table does not say what a call's mask preserves, so across one a value keeps its register. */
static bool may_be_clobbered(const MsValueFlow *flow, uint32_t write, Point old, Point new) {
  uint32_t since = write == MS_NO_ID ? flow->first_row[old.block] : flow->writes[write].row + 1;
  return old.cell != new.cell &&old.cell < flow->n_physical_cells &&
         flow->rows[old.row].n_masks_before > flow->rows[since].n_masks_before;
}

/* What a call of assembly may destroy, and yet is read later, the callee has kept. */
static bool is_clobber(const MsValueFlow *flow, uint32_t write) {
  const MsInstr *instr = flow->rows[flow->writes[write].row].instr;
  return instr->shape && ms_instr_is(instr, MS_OPCODE_CALL) &&
         (flow->writes[write].operand->flags & MS_OPERAND_DEAD);
}

/* The equation that the two hold the same value. */
static uint32_t equate(Prover *prover, Point old, Point new, bool is_sure) {
  const MsValueFlow *a = prover->pairs->flows[MS_OLD], *b = prover->pairs->flows[MS_NEW];
  for (;;) {
    if (holds_nothing(a, old) && holds_nothing(b, new))
      return HOLDS;
    uint32_t x = ms_value_flow_last_write(a, old.cell, old.block, old.row, true);
    uint32_t y = ms_value_flow_last_write(b, new.cell, new.block, new.row, true);
    if (may_be_clobbered(a, x, old, new) || (x == MS_NO_ID) != (y == MS_NO_ID))
      return FAILS;
    if (x == MS_NO_ID)
      return equation_on_entry(prover, old, new, is_sure);
    if (!writes_agree(prover, x, y))
      return FAILS;
    if (!is_sure || !is_clobber(a, x))
      return HOLDS;
    old.row = a->writes[x].row;
    new.row = b->writes[y].row;
  }
}

static bool agree_on_entry(const Prover *prover, const Equation *equation) {
  const char *names[MS_N_FORMS] = {NULL};
  for (int form = 0; form < MS_N_FORMS; form++) {
    const MsValueFlow *flow = prover->pairs->flows[form];
    if (equation->cells[form] >= flow->n_physical_cells)
      names[form] = flow->function->regs[equation->cells[form] - flow->n_physical_cells].name;
  }
  return names[MS_OLD] || names[MS_NEW] ? g_strcmp0(names[MS_OLD], names[MS_NEW]) == 0
                                        : equation->cells[MS_OLD] == equation->cells[MS_NEW];
}

static void imply(Prover *prover, uint32_t premise, uint32_t equation) {
  if (premise != HOLDS)
    g_array_append_vals(prover->implications, &(MsEdge){premise, equation}, 1);
}

static Point end_of(const MsValueFlow *flow, uint32_t cell, uint32_t block) {
  return (Point){cell, block, flow->first_row[block + 1]};
}

/* A predecessor with no mate is a change of its own. Where the old code brought nothing along an
 * edge, anything will do. */
static void carry_back(Prover *prover, const Equation *equation, uint32_t pred) {
  const MsValueFlow *const *flows = prover->pairs->flows;
  uint32_t mate = prover->pairs->block_mates[MS_OLD][pred];
  if (mate != MS_NO_ID &&
      !holds_nothing(flows[MS_OLD], end_of(flows[MS_OLD], equation->cells[MS_OLD], pred)))
    imply(prover,
          equate(prover, end_of(flows[MS_OLD], equation->cells[MS_OLD], pred),
                 end_of(flows[MS_NEW], equation->cells[MS_NEW], mate), equation->is_sure),
          equation->number);
}

static void expand(Prover *prover, const Equation *equation) {
  const MsValueFlow *flow = prover->pairs->flows[MS_OLD];
  uint32_t block = equation->block;
  if ((block == 0 || ms_graph_n_preds(flow->cfg, block) == 0) && !agree_on_entry(prover, equation))
    imply(prover, FAILS, equation->number);
  for (uint32_t i = flow->cfg->pred_start[block]; i < flow->cfg->pred_start[block + 1]; i++)
    carry_back(prover, equation, flow->cfg->preds[i]);
  if (prover->lane_skips[block] != MS_NO_ID && ms_cell_has_lanes(flow, equation->cells[MS_OLD]))
    carry_back(prover, equation, prover->lane_skips[block]);
}

static void demand(Prover *prover, uint32_t equation, uint32_t row, MsRowFault fault) {
  if (equation != HOLDS)
    g_array_append_vals(prover->demands, &(Demand){equation, row, fault}, 1);
}

/* In SSA form a register is its one definition, unless that comes later in the reader's block. */
static uint32_t sure_write(const MsValueFlow *flow, const MsFlowRead *read, uint32_t row) {
  uint32_t write = ms_value_flow_only_write(flow, read->cell);
  bool is_later = write != MS_NO_ID && flow->writes[write].block == flow->rows[row].block &&
                  flow->writes[write].row >= row;
  return is_later && !ms_instr_is(flow->rows[row].instr, MS_OPCODE_PHI) ? MS_NO_ID : write;
}

static Point ahead_of(const MsValueFlow *flow, uint32_t cell, uint32_t row) {
  return (Point){cell, flow->rows[row].block, row};
}

/* Whether control may leave the function at the row, for a while or for good. */
static bool leaves(const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_BLOCK)
      return false;
  return ms_instr_is(instr, MS_OPCODE_RETURN | MS_OPCODE_CALL | MS_OPCODE_BRANCH);
}

static bool comes_from_rewrite(const MsCounterparts *pairs, int form, const MsFlowRead *read) {
  uint32_t producer = ms_value_flow_producer(pairs->flows[form], read);
  return producer != MS_NO_ID && pairs->row_mates[form][producer] == MS_NO_ID;
}

/* A return or a `vzeroupper` takes whatever is in the registers. If a rewrite has put something
 * else there, it is the rewrite that is to be read. */
static bool only_passes_on(const MsCounterparts *pairs, const MsInstr *instr, const MsFlowRead *old,
                           const MsFlowRead *new) {
  return instr->shape && !ms_flow_read_is_explicit(old) &&
         (leaves(instr) || ms_instr_n_explicit(instr) == 0) &&
         (comes_from_rewrite(pairs, MS_OLD, old) || comes_from_rewrite(pairs, MS_NEW, new));
}

/* With `of_undefined`, the reads that are marked undefined in both, and else all others. */
static void demand_reads(Prover *prover, uint32_t old, uint32_t new, bool of_undefined) {
  const MsValueFlow *a = prover->pairs->flows[MS_OLD], *b = prover->pairs->flows[MS_NEW];
  for (uint32_t i = 0; i < MIN(a->rows[old].n_reads, b->rows[new].n_reads); i++) {
    const MsFlowRead *x = &a->reads[a->rows[old].first_read + i];
    const MsFlowRead *y = &b->reads[b->rows[new].first_read + i];
    if (((x->operand->flags & y->operand->flags & MS_OPERAND_UNDEF) != 0) != of_undefined)
      continue;
    if ((x->operand->flags & MS_OPERAND_TIED) && holds_nothing(a, ahead_of(a, x->cell, old)))
      continue;
    uint32_t old_write = sure_write(a, x, old), new_write = sure_write(b, y, new);
    uint32_t equation = HOLDS;
    if (old_write != MS_NO_ID && new_write != MS_NO_ID)
      equation = writes_agree(prover, old_write, new_write) ? HOLDS : FAILS;
    else
      equation =
          equate(prover, ahead_of(a, x->cell, old), ahead_of(b, y->cell, new), !of_undefined);
    /* What a rewrite makes may now be made in another block. */
    if (equation == FAILS && link_writes(prover, x->origin, y->origin))
      continue;
    if (!only_passes_on(prover->pairs, a->rows[old].instr, x, y))
      demand(prover, equation, old, MS_FAULT_READS);
  }
}

static void solve(Prover *prover, uint32_t first) {
  for (uint32_t i = first; i < prover->equations->len; i++)
    expand(prover, prover->equations->pdata[i]);
}

/* What may be read unseen. Here every row has a mate that is like it. */

/* Whether it leaves assembly of a target for which nobody has said what is read then. */
static bool lacks_convention(const MsValueFlow *flow, uint32_t r) {
  const MsInstr *instr = flow->rows[r].instr;
  if (!instr->shape || !leaves(instr) || ms_arch_is_amdgpu(ms_target_arch(flow->function->target)))
    return false;
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].flags & MS_OPERAND_UNDEF)
      return false;
  return !ms_instr_is(instr, MS_OPCODE_INDIRECT_BRANCH) ||
         ms_graph_n_succs(flow->cfg, flow->rows[r].block) == 0;
}

/* The row after which control goes on, with any register in use, to code that is not in the
 * function; or MS_NO_ID. */
static uint32_t find_open_end(const MsValueFlow *flow, uint32_t block) {
  uint32_t first = flow->first_row[block], end = flow->first_row[block + 1];
  for (uint32_t r = first; r < end; r++)
    if (ms_instr_is(flow->rows[r].instr, MS_OPCODE_RETURN))
      return MS_NO_ID;
  if (ms_graph_n_succs(flow->cfg, block) > 0 || flow->n_rows == 0 ||
      (block > 0 && ms_graph_n_preds(flow->cfg, block) == 0 && first == end))
    return MS_NO_ID;
  while (end > first && ms_instr_is(flow->rows[end - 1].instr, MS_OPCODE_META))
    end--;
  const MsInstr *last = end > first ? flow->rows[end - 1].instr : NULL;
  bool is_call = last && (ms_instr_is(last, MS_OPCODE_CALL) || (last->shape && leaves(last)));
  return is_call ? MS_NO_ID : MAX(end, 1) - 1;
}

static GArray *find_written_cells(const MsCounterparts *pairs) {
  GArray *cells = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t cell = 0; cell < pairs->flows[MS_OLD]->n_physical_cells; cell++)
    if (ms_buckets_size(&pairs->flows[MS_OLD]->writes_by_cell, cell) > 0 ||
        ms_buckets_size(&pairs->flows[MS_NEW]->writes_by_cell, cell) > 0)
      g_array_append_val(cells, cell);
  return cells;
}

static void demand_all_cells(Prover *prover, const GArray *cells, Point old, Point new,
                             uint32_t row, MsRowFault fault) {
  for (uint32_t i = 0; i < cells->len; i++) {
    old.cell = new.cell = g_array_index(cells, uint32_t, i);
    demand(prover, equate(prover, old, new, false), row, fault);
  }
}

static void demand_kept_lanes(Prover *prover, uint32_t old, uint32_t new) {
  const MsValueFlow *a = prover->pairs->flows[MS_OLD], *b = prover->pairs->flows[MS_NEW];
  for (uint32_t i = 0; i < a->rows[old].n_writes; i++) {
    uint32_t x = a->writes[a->rows[old].first_write + i].cell;
    uint32_t y = b->writes[b->rows[new].first_write + i].cell;
    if (ms_cell_has_lanes(a, x))
      demand(prover, equate(prover, ahead_of(a, x, old), ahead_of(b, y, new), false), old,
             MS_FAULT_WRITES);
  }
}

static void demand_unseen_reads(Prover *prover) {
  const MsValueFlow *a = prover->pairs->flows[MS_OLD], *b = prover->pairs->flows[MS_NEW];
  g_autoptr(GArray) cells = find_written_cells(prover->pairs);
  g_autofree bool *is_partial = ms_find_partial_rows(a);
  for (uint32_t old = 0; old < a->n_rows; old++) {
    uint32_t new = prover->pairs->row_mates[MS_OLD][old];
    const MsInstr *instr = a->rows[old].instr;
    if (ms_row_is_unknown(instr) || lacks_convention(a, old))
      demand_all_cells(prover, cells, ahead_of(a, 0, old), ahead_of(b, 0, new), old,
                       MS_FAULT_READS);
    if (instr->shape && leaves(instr))
      demand_reads(prover, old, new, true);
    if (is_partial[old])
      demand_kept_lanes(prover, old, new);
  }
  for (uint32_t block = 0; block < a->function->n_blocks; block++) {
    uint32_t last = find_open_end(a, block);
    if (last != MS_NO_ID)
      demand_all_cells(prover, cells, end_of(a, 0, block), end_of(b, 0, block), last,
                       MS_FAULT_WRITES);
  }
}

/* Rows with no mates read results too. */
static void note_readers(Prover *prover, int form) {
  const MsValueFlow *flow = prover->pairs->flows[form];
  for (uint32_t r = 0; r < flow->n_rows; r++) {
    for (uint32_t i = 0; i < flow->rows[r].n_reads; i++) {
      const MsFlowRead *read = &flow->reads[flow->rows[r].first_read + i];
      uint32_t producer = ms_value_flow_producer(flow, read);
      if (producer != MS_NO_ID && form == MS_NEW)
        producer = prover->pairs->row_mates[MS_NEW][producer];
      if (producer != MS_NO_ID && !(read->operand->flags & MS_OPERAND_UNDEF))
        prover->is_read[producer] = true;
    }
  }
}

/* A result that nothing reads is there for a reason that the code does not show. It keeps its
 * register, or follows the values that had it. */
static void judge_unread_results(Prover *prover) {
  const MsValueFlow *a = prover->pairs->flows[MS_OLD], *b = prover->pairs->flows[MS_NEW];
  for (uint32_t old = 0; old < a->n_rows; old++) {
    uint32_t new = prover->pairs->row_mates[MS_OLD][old];
    if (prover->is_read[old] || new == MS_NO_ID || a->rows[old].n_writes != b->rows[new].n_writes)
      continue;
    for (uint32_t i = 0; i < a->rows[old].n_writes; i++) {
      const MsFlowWrite *x = &a->writes[a->rows[old].first_write + i];
      const MsFlowWrite *y = &b->writes[b->rows[new].first_write + i];
      if (x->cell != y->cell && x->cell < a->n_physical_cells &&
          !(x->operand->flags & y->operand->flags & MS_OPERAND_DEAD) &&
          !g_hash_table_contains(prover->renamings, renaming_key(x->cell, y->cell)))
        prover->pairs->faults[old] |= MS_FAULT_WRITES;
    }
  }
}

static void blame(Prover *prover) {
  g_autoptr(MsGraph) graph = ms_graph_new(
      prover->equations->len, (MsEdge *)prover->implications->data, prover->implications->len);
  g_autofree bool *fails = g_new0(bool, prover->equations->len);
  fails[FAILS] = true;
  ms_graph_spread(graph, fails, false);
  for (uint32_t i = 0; i < prover->demands->len; i++) {
    const Demand *wanted = &g_array_index(prover->demands, Demand, i);
    if (fails[wanted->equation])
      prover->pairs->faults[wanted->row] |= wanted->fault;
  }
}

static bool has_faults(const MsCounterparts *pairs) {
  for (uint32_t r = 0; r < pairs->flows[MS_OLD]->n_rows; r++)
    if (pairs->faults[r])
      return true;
  return false;
}

void ms_compare_values(MsCounterparts *pairs, bool is_strict) {
  const MsValueFlow *old = pairs->flows[MS_OLD];
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GHashTable) known = g_hash_table_new(equation_hash, equation_equal);
  g_autoptr(GHashTable) renamings = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) equations = g_ptr_array_new();
  g_autoptr(GArray) implications = g_array_new(false, false, sizeof(MsEdge));
  g_autoptr(GArray) demands = g_array_new(false, false, sizeof(Demand));
  g_autofree uint32_t *lane_skips = ms_find_lane_skips(old);
  g_autofree uint32_t *old_stand_ins = ms_node_array_new(old->n_writes);
  g_autofree uint32_t *new_stand_ins = ms_node_array_new(pairs->flows[MS_NEW]->n_writes);
  Prover prover = {.pairs = pairs,
                   .arena = arena,
                   .known = known,
                   .equations = equations,
                   .implications = implications,
                   .demands = demands,
                   .lane_skips = lane_skips,
                   .is_read = ms_arena_new0(arena, bool, old->n_rows + 1),
                   .renamings = renamings,
                   .stand_ins = {old_stand_ins, new_stand_ins}};
  g_ptr_array_set_size(equations, FAILS + 1);
  for (uint32_t r = 0; r < old->n_rows; r++)
    if (pairs->row_mates[MS_OLD][r] != MS_NO_ID)
      demand_reads(&prover, r, pairs->row_mates[MS_OLD][r], false);
  solve(&prover, FAILS + 1);
  blame(&prover);
  if (is_strict && !has_faults(pairs)) {
    uint32_t n_solved = equations->len;
    demand_unseen_reads(&prover);
    solve(&prover, n_solved);
    blame(&prover);
  }
  for (int form = 0; form < MS_N_FORMS; form++)
    note_readers(&prover, form);
  judge_unread_results(&prover);
}
