/* Translation validation by backward equations, as Rideau and Leroy use it for register allocation.
 * Two reads give an equation: old cell = new cell. Writes of both that are mates settle it, a write
 * of only one refutes it, and otherwise it must hold at the end of each predecessor. On entry it
 * holds only of a register and itself. */
#include "churn/ms-prover.h"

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

typedef struct {
  uint32_t equation;
  uint32_t row;
  MsRowFault fault;
} Demand;

struct MsProver {
  MsCounterparts *pairs;
  MsArena *arena;
  GHashTable *known;
  GPtrArray *equations;
  uint32_t n_expanded;
  GArray *implications; /* MsEdges from an equation to one that needs it. */
  GArray *demands;
  uint32_t *lane_skips;
  bool *is_read;         /* By old row. */
  GHashTable *renamings; /* Of old cells and new ones, between which a value was seen to go. */
  uint32_t *stand_ins[MS_N_FORMS]; /* By write of a row with no mate: what took its place. */
};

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

static uint32_t equation_on_entry(MsProver *prover, MsFlowPoint old, MsFlowPoint new,
                                  bool is_sure) {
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
static bool link_writes(MsProver *prover, uint32_t old, uint32_t new) {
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

static bool writes_agree(MsProver *prover, uint32_t old, uint32_t new) {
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

/* The table does not say what a call's mask preserves, so across one a value keeps its register. */
static bool may_be_clobbered(const MsValueFlow *flow, uint32_t write, MsFlowPoint old,
                             MsFlowPoint new) {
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
static uint32_t equate(MsProver *prover, MsFlowPoint old, MsFlowPoint new, bool is_sure) {
  const MsValueFlow *a = prover->pairs->flows[MS_OLD], *b = prover->pairs->flows[MS_NEW];
  for (;;) {
    if (ms_point_holds_nothing(a, old) && ms_point_holds_nothing(b, new))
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

static bool agree_on_entry(const MsProver *prover, const Equation *equation) {
  const char *names[MS_N_FORMS] = {NULL};
  for (int form = 0; form < MS_N_FORMS; form++) {
    const MsValueFlow *flow = prover->pairs->flows[form];
    if (equation->cells[form] >= flow->n_physical_cells)
      names[form] = flow->function->regs[equation->cells[form] - flow->n_physical_cells].name;
  }
  return names[MS_OLD] || names[MS_NEW] ? g_strcmp0(names[MS_OLD], names[MS_NEW]) == 0
                                        : equation->cells[MS_OLD] == equation->cells[MS_NEW];
}

static void imply(MsProver *prover, uint32_t premise, uint32_t equation) {
  if (premise != HOLDS)
    g_array_append_vals(prover->implications, &(MsEdge){premise, equation}, 1);
}

/* A predecessor with no mate is a change of its own. Where the old code brought nothing along an
 * edge, anything will do. */
static void carry_back(MsProver *prover, const Equation *equation, uint32_t pred) {
  const MsValueFlow *const *flows = prover->pairs->flows;
  uint32_t mate = prover->pairs->block_mates[MS_OLD][pred];
  if (mate != MS_NO_ID &&
      !ms_point_holds_nothing(flows[MS_OLD],
                              ms_point_at_end(flows[MS_OLD], equation->cells[MS_OLD], pred)))
    imply(prover,
          equate(prover, ms_point_at_end(flows[MS_OLD], equation->cells[MS_OLD], pred),
                 ms_point_at_end(flows[MS_NEW], equation->cells[MS_NEW], mate), equation->is_sure),
          equation->number);
}

static void expand(MsProver *prover, const Equation *equation) {
  const MsValueFlow *flow = prover->pairs->flows[MS_OLD];
  uint32_t block = equation->block;
  if ((block == 0 || ms_graph_n_preds(flow->cfg, block) == 0) && !agree_on_entry(prover, equation))
    imply(prover, FAILS, equation->number);
  for (uint32_t i = flow->cfg->pred_start[block]; i < flow->cfg->pred_start[block + 1]; i++)
    carry_back(prover, equation, flow->cfg->preds[i]);
  if (prover->lane_skips[block] != MS_NO_ID && ms_cell_has_lanes(flow, equation->cells[MS_OLD]))
    carry_back(prover, equation, prover->lane_skips[block]);
}

static void demand(MsProver *prover, uint32_t equation, uint32_t row, MsRowFault fault) {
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

static bool comes_from_rewrite(const MsCounterparts *pairs, int form, const MsFlowRead *read) {
  uint32_t producer = ms_value_flow_producer(pairs->flows[form], read);
  return producer != MS_NO_ID && pairs->row_mates[form][producer] == MS_NO_ID;
}

/* A return or a row with no operands takes whatever is in the registers. If a rewrite has put
 * something else there, it is the rewrite that is to be read. */
static bool only_passes_on(const MsCounterparts *pairs, const MsInstr *instr, const MsFlowRead *old,
                           const MsFlowRead *new) {
  return instr->shape && !ms_flow_read_is_explicit(old) &&
         (ms_row_leaves(instr) || ms_instr_n_explicit(instr) == 0) &&
         (comes_from_rewrite(pairs, MS_OLD, old) || comes_from_rewrite(pairs, MS_NEW, new));
}

void ms_prover_demand_read(MsProver *prover, uint32_t row, uint32_t index, bool is_sure) {
  const MsValueFlow *a = prover->pairs->flows[MS_OLD], *b = prover->pairs->flows[MS_NEW];
  uint32_t mate = prover->pairs->row_mates[MS_OLD][row];
  const MsFlowRead *x = ms_value_flow_read(a, row, index), *y = ms_value_flow_read(b, mate, index);
  if ((x->operand->flags & MS_OPERAND_TIED) &&
      ms_point_holds_nothing(a, ms_point_ahead_of(a, x->cell, row)))
    return;
  uint32_t old_write = sure_write(a, x, row), new_write = sure_write(b, y, mate);
  uint32_t equation = HOLDS;
  if (old_write != MS_NO_ID && new_write != MS_NO_ID)
    equation = writes_agree(prover, old_write, new_write) ? HOLDS : FAILS;
  else
    equation = equate(prover, ms_point_ahead_of(a, x->cell, row),
                      ms_point_ahead_of(b, y->cell, mate), is_sure);
  /* What a rewrite makes may now be made in another block. */
  if (equation == FAILS && link_writes(prover, x->origin, y->origin))
    return;
  if (!only_passes_on(prover->pairs, a->rows[row].instr, x, y))
    demand(prover, equation, row, MS_FAULT_READS);
}

void ms_prover_demand(MsProver *prover, MsFlowPoint old, MsFlowPoint new, uint32_t row,
                      MsRowFault fault) {
  demand(prover, equate(prover, old, new, false), row, fault);
}

void ms_prover_distrust_edges(MsProver *prover) {
  for (uint32_t i = FAILS + 1; i < prover->equations->len; i++) {
    const Equation *equation = prover->equations->pdata[i];
    if (equation->cells[MS_OLD] != equation->cells[MS_NEW] &&
        equation->cells[MS_OLD] < prover->pairs->flows[MS_OLD]->n_physical_cells)
      imply(prover, FAILS, i);
  }
}

void ms_prover_solve(MsProver *prover) {
  while (prover->n_expanded < prover->equations->len)
    expand(prover, prover->equations->pdata[prover->n_expanded++]);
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

bool ms_prover_has_used(const MsProver *prover, uint32_t row) {
  return prover->is_read[row];
}

bool ms_prover_saw_renaming(const MsProver *prover, uint32_t old_cell, uint32_t new_cell) {
  return g_hash_table_contains(prover->renamings, renaming_key(old_cell, new_cell));
}

MsProver *ms_prover_new(MsCounterparts *pairs) {
  const MsValueFlow *old = pairs->flows[MS_OLD], *new = pairs->flows[MS_NEW];
  MsArena *arena = ms_arena_new();
  MsProver *prover = ms_arena_new0(arena, MsProver, 1);
  *prover =
      (MsProver){.pairs = pairs,
                 .arena = arena,
                 .known = g_hash_table_new(equation_hash, equation_equal),
                 .equations = g_ptr_array_new(),
                 .n_expanded = FAILS + 1,
                 .implications = g_array_new(false, false, sizeof(MsEdge)),
                 .demands = g_array_new(false, false, sizeof(Demand)),
                 .lane_skips = ms_find_lane_skips(old),
                 .is_read = ms_arena_new0(arena, bool, old->n_rows + 1),
                 .renamings = g_hash_table_new(NULL, NULL),
                 .stand_ins = {ms_node_array_new(old->n_writes), ms_node_array_new(new->n_writes)}};
  g_ptr_array_set_size(prover->equations, FAILS + 1);
  return prover;
}

void ms_prover_free(MsProver *prover) {
  g_hash_table_unref(prover->known);
  g_ptr_array_unref(prover->equations);
  g_array_unref(prover->implications);
  g_array_unref(prover->demands);
  g_free(prover->lane_skips);
  g_hash_table_unref(prover->renamings);
  for (int form = 0; form < MS_N_FORMS; form++)
    g_free(prover->stand_ins[form]);
  ms_arena_unref(prover->arena);
}
