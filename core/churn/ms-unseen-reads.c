#include "churn/ms-unseen-reads.h"

#include "churn/ms-exec-masks.h"

#include <string.h>

typedef struct {
  MsProver *prover;
  const MsValueFlow *old, *new;
  const uint32_t *mates;
  GArray *cells;        /* The physical ones that either function writes. */
  GArray *vector_cells; /* Those of them that a RISC-V vector group may take in. */
  bool has_own_convention;
  bool has_landing_pads;
} Search;

/* The assembly reader knows only the standard convention, which these follow. */
static bool has_own_convention(const MsFunction *function) {
  const char *name = function->header->calling_convention;
  return name && !g_str_has_prefix(name, "amdgpu_") && !g_str_equal(name, "ccc") &&
         !g_str_equal(name, "fastcc");
}

/* A test shows no exception table, so there no edge leads to a landing pad. */
static bool has_landing_pads(const MsValueFlow *flow) {
  for (uint32_t b = 1; b < flow->function->n_blocks; b++)
    if (ms_graph_n_preds(flow->cfg, b) == 0 && flow->first_row[b] < flow->first_row[b + 1])
      return true;
  return false;
}

/* The kernel and the compiler's own helpers take their arguments where they please. */
static bool calls_by_own_rules(const MsInstr *instr) {
  static const char *const traps[] = {"syscall", "sysenter", "int",    "svc", "hvc",
                                      "smc",     "ecall",    "s_trap", NULL};
  static const char *const helpers[] = {"OUTLINED_FUNCTION", "__chkstk",     "__llvm_",
                                        "__x86_indirect",    "__riscv_",     "__morestack",
                                        "__hwasan_check",    "__asan_check_"};
  for (uint32_t i = 0; ms_row_leaves(instr) && i < ms_instr_n_explicit(instr); i++)
    for (size_t h = 0; h < G_N_ELEMENTS(helpers); h++)
      if (strstr(instr->operands[i].text, helpers[h]))
        return true;
  return g_strv_contains(traps, instr->opcode);
}

/* A jump through a table that is not shown may also reach blocks that have other edges. */
static bool jumps_blindly(const MsValueFlow *flow, uint32_t r) {
  const MsBlock *block = flow->function->blocks[flow->rows[r].block];
  return ms_instr_is(flow->rows[r].instr, MS_OPCODE_INDIRECT_BRANCH) && block->n_successors > 0 &&
         block->successors[0].assumed;
}

/* Edges are taken to leave from a block's end. */
static bool branches_midway(const MsValueFlow *flow, uint32_t r) {
  if (!ms_instr_is(flow->rows[r].instr, MS_OPCODE_BRANCH))
    return false;
  for (uint32_t end = flow->first_row[flow->rows[r].block + 1]; ++r < end;)
    if (!ms_instr_is(flow->rows[r].instr, MS_OPCODE_META))
      return !ms_instr_is(flow->rows[r].instr, MS_OPCODE_TERMINATOR | MS_OPCODE_BRANCH);
  return false;
}

/* Whether it leaves assembly of a target for which nobody has said what is read then. */
static bool lacks_convention(const MsValueFlow *flow, uint32_t r) {
  const MsInstr *instr = flow->rows[r].instr;
  if (!instr->shape || !ms_row_leaves(instr) ||
      ms_arch_is_amdgpu(ms_target_arch(flow->function->target)))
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
  bool is_call =
      last && (ms_instr_is(last, MS_OPCODE_CALL) || (last->shape && ms_row_leaves(last)));
  return is_call ? MS_NO_ID : MAX(end, 1) - 1;
}

static bool has_hidden_edge(const MsValueFlow *flow, uint32_t r) {
  return jumps_blindly(flow, r) || branches_midway(flow, r);
}

static bool may_read_any_register(const Search *search, uint32_t r) {
  const MsInstr *instr = search->old->rows[r].instr;
  if (ms_row_is_unknown(instr) || has_hidden_edge(search->old, r))
    return true;
  return instr->shape && (lacks_convention(search->old, r) || calls_by_own_rules(instr) ||
                          (search->has_own_convention && ms_row_leaves(instr)));
}

static void add_if_written(const Search *search, GArray *cells, uint32_t cell) {
  if (ms_buckets_size(&search->old->writes_by_cell, cell) > 0 ||
      ms_buckets_size(&search->new->writes_by_cell, cell) > 0)
    g_array_append_val(cells, cell);
}

static void find_written_cells(const Search *search) {
  const MsArch *arch = ms_target_arch(search->old->function->target);
  for (uint32_t cell = 0; cell < search->old->n_physical_cells; cell++)
    add_if_written(search, search->cells, cell);
  for (int number = 0; number < 32; number++) {
    char name[sizeof "v31"];
    MsPhysReg reg = ms_arch_find_register(arch, name, g_snprintf(name, sizeof name, "v%d", number));
    uint32_t n_units;
    if (reg)
      add_if_written(search, search->vector_cells, *ms_arch_register_units(arch, reg, &n_units));
  }
}

static void demand_cells(const Search *search, const GArray *cells, MsFlowPoint old,
                         MsFlowPoint new, uint32_t row, MsRowFault fault) {
  for (uint32_t i = 0; i < cells->len; i++) {
    old.cell = new.cell = g_array_index(cells, uint32_t, i);
    ms_prover_demand(search->prover, old, new, row, fault);
  }
}

static void demand_kept_lanes(const Search *search, uint32_t old) {
  const MsValueFlow *a = search->old, *b = search->new;
  uint32_t new = search->mates[old];
  for (uint32_t i = 0; i < a->rows[old].n_writes; i++) {
    uint32_t x = a->writes[a->rows[old].first_write + i].cell;
    uint32_t y = b->writes[b->rows[new].first_write + i].cell;
    if (ms_cell_has_lanes(a, x))
      ms_prover_demand(search->prover, ms_point_ahead_of(a, x, old), ms_point_ahead_of(b, y, new),
                       old, MS_FAULT_WRITES);
  }
}

static void demand_at_row(const Search *search, uint32_t r) {
  const MsFlowRow *row = &search->old->rows[r];
  MsFlowPoint old = ms_point_ahead_of(search->old, 0, r),
              new = ms_point_ahead_of(search->new, 0, search->mates[r]);
  if (ms_row_hides_only_vectors(search->old->function, row->instr))
    demand_cells(search, search->vector_cells, old, new, r, MS_FAULT_READS);
  else if (may_read_any_register(search, r))
    demand_cells(search, search->cells, old, new, r, MS_FAULT_READS);
  if (!row->instr->shape || !ms_row_leaves(row->instr))
    return;
  for (uint32_t i = 0; i < row->n_reads; i++)
    if (ms_value_flow_read(search->old, r, i)->operand->flags & MS_OPERAND_UNDEF)
      ms_prover_demand_read(search->prover, r, i, false);
  old.row++;
  new.row++;
  if (search->has_landing_pads && ms_instr_is(row->instr, MS_OPCODE_CALL))
    demand_cells(search, search->cells, old, new, r, MS_FAULT_READS);
}

void ms_demand_unseen_reads(MsProver *prover, const MsCounterparts *pairs) {
  const MsValueFlow *old = pairs->flows[MS_OLD], *new = pairs->flows[MS_NEW];
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GArray) vector_cells = g_array_new(false, false, sizeof(uint32_t));
  Search search = {.prover = prover,
                   .old = old,
                   .new = new,
                   .mates = pairs->row_mates[MS_OLD],
                   .cells = cells,
                   .vector_cells = vector_cells,
                   .has_own_convention = has_own_convention(old->function),
                   .has_landing_pads = has_landing_pads(old)};
  find_written_cells(&search);
  g_autofree bool *is_partial = ms_find_partial_rows(old);
  bool lacks_edges = false;
  for (uint32_t r = 0; r < old->n_rows; r++) {
    demand_at_row(&search, r);
    if (is_partial[r])
      demand_kept_lanes(&search, r);
    lacks_edges |= has_hidden_edge(old, r);
  }
  if (lacks_edges)
    ms_prover_distrust_edges(prover);
  for (uint32_t block = 0; block < old->function->n_blocks; block++) {
    uint32_t last = find_open_end(old, block);
    if (last != MS_NO_ID)
      demand_cells(&search, cells, ms_point_at_end(old, 0, block), ms_point_at_end(new, 0, block),
                   last, MS_FAULT_WRITES);
  }
}
