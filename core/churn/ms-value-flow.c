#include "churn/ms-value-flow.h"

#include "analysis/ms-cfg.h"
#include "analysis/ms-dfs.h"

#include <string.h>

typedef enum {
  UNIT_PLAIN,
  /* AArch64 has a unit for the upper part of each register. A write to w0 clears that of x0, so it
   * never holds a value of its own. */
  UNIT_PADDING,
  UNIT_HIGH_BYTE, /* x86 numbers ch ahead of cl, but the bytes of r8 from the lowest. */
} UnitRole;

typedef struct {
  MsValueFlow *flow;
  const MsArch *arch;
  const UnitRole *unit_roles;
  GArray *reads;
  GArray *writes;
} Builder;

static void mark_unit(const MsArch *arch, const char *name, UnitRole role, UnitRole *roles) {
  MsPhysReg reg = ms_arch_find_register(arch, name, strlen(name));
  uint32_t n_units;
  if (reg)
    roles[*ms_arch_register_units(arch, reg, &n_units)] = role;
}

static UnitRole *find_unit_roles(const MsArch *arch) {
  static const char *const high_bytes[] = {"ah", "bh", "ch", "dh", "sih", "dih", "bph"};
  bool is_aarch64 = g_str_equal(ms_arch_name(arch), "AArch64");
  bool is_x86 = g_str_equal(ms_arch_name(arch), "X86");
  UnitRole *roles = g_new0(UnitRole, ms_arch_n_units(arch) + 1);
  for (const char *bank = "bhsdqw"; is_aarch64 && *bank; bank++) {
    for (int number = 0; number < 32; number++) {
      char name[8];
      g_snprintf(name, sizeof name, "%c%d_hi", *bank, number);
      mark_unit(arch, name, UNIT_PADDING, roles);
    }
  }
  for (size_t i = 0; is_x86 && i < G_N_ELEMENTS(high_bytes); i++)
    mark_unit(arch, high_bytes[i], UNIT_HIGH_BYTE, roles);
  return roles;
}

static void add_cell(Builder *builder, MsFlowWrite access, bool reads, bool writes) {
  if (reads)
    g_array_append_vals(builder->reads, &(MsFlowRead){access.cell, access.operand, MS_NO_ID}, 1);
  if (writes)
    g_array_append_val(builder->writes, access);
}

static void add_operand(Builder *builder, MsFlowWrite access, bool is_unknown) {
  const MsOperand *operand = access.operand;
  bool writes = ms_operand_is_def(operand) || is_unknown;
  /* The rest of a virtual register lives on when a part is written. */
  bool reads =
      (!ms_operand_is_def(operand) || is_unknown || operand->subreg) && !access.is_undefined;
  if (ms_reg_has_index(operand->reg)) {
    access.cell = builder->flow->n_physical_cells + ms_reg_index(operand->reg);
    add_cell(builder, access, reads, writes);
    return;
  }
  uint32_t n_units;
  const uint16_t *units = ms_arch_register_units(builder->arch, operand->reg, &n_units);
  bool swaps = n_units > 1 && builder->unit_roles[units[0]] == UNIT_HIGH_BYTE;
  for (uint32_t i = 0; i < n_units; i++) {
    access.cell = units[swaps && i < 2 ? 1 - i : i];
    if (builder->unit_roles[access.cell] != UNIT_PADDING)
      add_cell(builder, access, reads, writes);
  }
}

/* Returns whether the row has a register mask. */
static bool add_accesses(Builder *builder, const MsInstr *instr, MsFlowWrite access) {
  bool is_unknown = !access.is_undefined && ms_row_is_unknown(instr);
  bool has_mask = false;
  /* It keeps every value that is still in use. */
  if (g_ascii_strcasecmp(instr->opcode, "vzeroupper") == 0)
    return false;
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    access.operand = &instr->operands[i];
    has_mask |= access.operand->kind == MS_OPERAND_REG_MASK;
    if (access.operand->kind == MS_OPERAND_REG && access.operand->reg != MS_NO_REG &&
        !ms_operand_is_redundant(builder->flow->function, instr, i))
      add_operand(builder, access, is_unknown);
  }
  return has_mask;
}

static bool counts_loads(const MsFunction *function) {
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      if (ms_row_waits_in_part(function->blocks[b]->instrs[i]))
        return true;
  return false;
}

static void add_rows(Builder *builder, MsFlowRow *rows, uint32_t *first_row) {
  MsValueFlow *flow = builder->flow;
  const MsFunction *function = flow->function;
  bool is_counted = counts_loads(function);
  uint32_t n_masks = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    first_row[b] = flow->n_rows;
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      MsFlowWrite access = {.row = flow->n_rows, .block = b};
      if (ms_row_is_remark(instr)) {
        access.is_undefined = true;
        if (g_str_equal(ms_opcode_name(instr->desc), "IMPLICIT_DEF"))
          add_accesses(builder, instr, access);
        continue;
      }
      MsFlowRow *row = &rows[flow->n_rows++];
      *row = (MsFlowRow){.instr = instr,
                         .block = b,
                         .likeness = ms_row_likeness(function, instr),
                         .order = ms_row_order(function, instr, is_counted),
                         .first_read = builder->reads->len,
                         .first_write = builder->writes->len,
                         .n_masks_before = n_masks};
      n_masks += add_accesses(builder, instr, access);
      row->n_reads = builder->reads->len - row->first_read;
      row->n_writes = builder->writes->len - row->first_write;
    }
  }
  first_row[function->n_blocks] = flow->n_rows;
  rows[flow->n_rows].n_masks_before = n_masks;
}

typedef struct {
  uint32_t cell;
  uint32_t previous;
} Overwritten;

static void find_origins_in(const MsValueFlow *flow, uint32_t block, MsFlowRead *reads,
                            uint32_t *current, GArray *undo) {
  for (uint32_t r = flow->first_row[block]; r < flow->first_row[block + 1]; r++) {
    const MsFlowRow *row = &flow->rows[r];
    for (MsFlowRead *read = reads + row->first_read; read < reads + row->first_read + row->n_reads;
         read++) {
      uint32_t only = ms_value_flow_only_write(flow, read->cell);
      read->origin = only != MS_NO_ID ? only : current[read->cell];
    }
    for (uint32_t w = row->first_write; w < row->first_write + row->n_writes; w++) {
      uint32_t cell = flow->writes[w].cell;
      g_array_append_vals(undo, &(Overwritten){cell, current[cell]}, 1);
      current[cell] = w;
    }
  }
}

/* Walks the search tree, undoing a subtree's writes on leaving it. */
static void find_origins(MsValueFlow *flow, MsFlowRead *reads, uint32_t *top_down) {
  uint32_t n_blocks = flow->function->n_blocks;
  g_autoptr(MsDfs) dfs = ms_dfs_new(flow->cfg);
  uint32_t n_ordered = 0;
  for (; n_ordered < dfs->n_reached; n_ordered++)
    top_down[n_ordered] = dfs->preorder[n_ordered];
  for (uint32_t b = 0; b < n_blocks; b++)
    if (!ms_dfs_reaches(dfs, b))
      top_down[n_ordered++] = b;

  g_autofree uint32_t *current = ms_node_array_new(flow->n_cells);
  g_autofree uint32_t *depth_after = g_new(uint32_t, n_blocks);
  g_autoptr(GArray) undo = g_array_new(false, false, sizeof(Overwritten));
  for (uint32_t i = 0; i < n_blocks; i++) {
    uint32_t block = top_down[i];
    uint32_t depth = dfs->parent[block] == MS_NO_NODE ? 0 : depth_after[dfs->parent[block]];
    for (uint32_t top = undo->len; top-- > depth;)
      current[g_array_index(undo, Overwritten, top).cell] =
          g_array_index(undo, Overwritten, top).previous;
    find_origins_in(flow, block, reads, current, g_array_set_size(undo, depth));
    depth_after[block] = undo->len;
  }
}

static void free_parts(void *data) {
  MsValueFlow *flow = data;
  ms_graph_free(flow->cfg);
  ms_buckets_clear(&flow->writes_by_cell);
  g_free((void *)flow->reads);
  g_free((void *)flow->writes);
}

const MsValueFlow *ms_value_flow_new(MsArena *arena, const MsFunction *function) {
  const MsArch *arch = ms_target_arch(function->target);
  MsFlowRow *rows = ms_arena_new0(arena, MsFlowRow, ms_function_count_instrs(function) + 1);
  uint32_t *first_row = ms_arena_new0(arena, uint32_t, function->n_blocks + 1);
  uint32_t *top_down = ms_arena_new0(arena, uint32_t, function->n_blocks + 1);
  MsValueFlow *flow = ms_arena_new0(arena, MsValueFlow, 1);
  *flow = (MsValueFlow){.function = function,
                        .cfg = ms_cfg_new(function),
                        .n_physical_cells = ms_arch_n_units(arch),
                        .n_cells = ms_arch_n_units(arch) + function->n_regs,
                        .rows = rows,
                        .first_row = first_row,
                        .top_down = top_down};
  g_autofree UnitRole *unit_roles = find_unit_roles(arch);
  Builder builder = {flow, arch, unit_roles, g_array_sized_new(false, false, sizeof(MsFlowRead), 1),
                     g_array_sized_new(false, false, sizeof(MsFlowWrite), 1)};
  add_rows(&builder, rows, first_row);
  flow->n_writes = builder.writes->len;
  MsFlowRead *reads = (MsFlowRead *)g_array_free(builder.reads, false);
  flow->reads = reads;
  flow->writes = (MsFlowWrite *)g_array_free(builder.writes, false);
  ms_arena_own(arena, flow, free_parts);

  g_autofree uint32_t *cells = g_new(uint32_t, flow->n_writes + 1);
  for (uint32_t w = 0; w < flow->n_writes; w++)
    cells[w] = flow->writes[w].cell;
  flow->writes_by_cell = ms_buckets_sort(cells, flow->n_writes, flow->n_cells);
  if (function->n_blocks > 0)
    find_origins(flow, reads, top_down);
  return flow;
}

static bool is_ahead(const MsFlowWrite *write, uint32_t block, uint32_t row) {
  if (write->block != block)
    return write->block < block;
  return write->row < row + write->is_undefined;
}

uint32_t ms_value_flow_last_write(const MsValueFlow *flow, uint32_t cell, uint32_t block,
                                  uint32_t row, bool skip_undefined) {
  const uint32_t *writes = flow->writes_by_cell.members + flow->writes_by_cell.start[cell];
  uint32_t low = 0;
  for (uint32_t high = ms_buckets_size(&flow->writes_by_cell, cell); low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (is_ahead(&flow->writes[writes[middle]], block, row))
      low = middle + 1;
    else
      high = middle;
  }
  while (low-- > 0 && flow->writes[writes[low]].block == block)
    if (!skip_undefined || !flow->writes[writes[low]].is_undefined)
      return writes[low];
  return MS_NO_ID;
}

uint32_t ms_value_flow_only_write(const MsValueFlow *flow, uint32_t cell) {
  if (cell < flow->n_physical_cells || ms_buckets_size(&flow->writes_by_cell, cell) != 1)
    return MS_NO_ID;
  uint32_t write = flow->writes_by_cell.members[flow->writes_by_cell.start[cell]];
  return ms_reg_is_virtual(flow->writes[write].operand->reg) ? write : MS_NO_ID;
}

uint32_t ms_value_flow_producer(const MsValueFlow *flow, const MsFlowRead *read) {
  return read->origin == MS_NO_ID ? MS_NO_ID : flow->writes[read->origin].row;
}

bool ms_point_holds_nothing(const MsValueFlow *flow, MsFlowPoint point) {
  uint32_t write = ms_value_flow_last_write(flow, point.cell, point.block, point.row, false);
  return write != MS_NO_ID && flow->writes[write].is_undefined;
}
