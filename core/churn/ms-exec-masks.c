#include "churn/ms-exec-masks.h"

#include "target/ms-amdgpu-register.h"

#include <string.h>

typedef enum {
  EXEC_KEPT,
  EXEC_NARROWED,
  EXEC_MAY_WIDEN,
} ExecChange;

static bool is_amdgpu(const MsValueFlow *flow) {
  return ms_arch_is_amdgpu(ms_target_arch(flow->function->target));
}

static bool is_in_bank(uint32_t cell, const char *first, const char *last) {
  return cell >= ms_amdgpu_register_place(ms_amdgpu_register(first)).first_unit &&
         cell <= ms_amdgpu_register_place(ms_amdgpu_register(last)).first_unit + 1;
}

bool ms_cell_has_lanes(const MsValueFlow *flow, uint32_t cell) {
  return is_amdgpu(flow) &&
         (is_in_bank(cell, "vgpr0", "vgpr255") || is_in_bank(cell, "agpr0", "agpr255"));
}

static ExecChange exec_change(const MsValueFlow *flow, uint32_t r, uint32_t exec) {
  static const char *const narrowing[] = {"s_and_saveexec", "s_and_b", "s_andn2_b", "s_and_not1_b",
                                          "v_cmpx"};
  const MsFlowRow *row = &flow->rows[r];
  bool writes = false, reads = false;
  for (uint32_t i = 0; i < row->n_writes; i++)
    writes |= flow->writes[row->first_write + i].cell == exec;
  if (!writes)
    return EXEC_KEPT;
  for (uint32_t i = 0; i < row->n_reads; i++)
    reads |= flow->reads[row->first_read + i].cell == exec;
  for (size_t i = 0; reads && i < G_N_ELEMENTS(narrowing); i++)
    if (g_ascii_strncasecmp(row->instr->opcode, narrowing[i], strlen(narrowing[i])) == 0)
      return EXEC_NARROWED;
  return EXEC_MAY_WIDEN;
}

static uint32_t exec_cell(void) {
  return ms_amdgpu_register_place(ms_amdgpu_register("exec_lo")).first_unit;
}

/* `heads` has the blocks that began the `if`s and `else`s that are open, the innermost last.
 * Returns the outermost of those that end in the block, or MS_NO_ID. */
static uint32_t follow_masks(const MsValueFlow *flow, uint32_t block, uint32_t exec,
                             GArray *heads) {
  uint32_t ended = MS_NO_ID;
  for (uint32_t r = flow->first_row[block]; r < flow->first_row[block + 1]; r++) {
    ExecChange change = exec_change(flow, r, exec);
    if (change == EXEC_MAY_WIDEN && heads->len > 0) {
      ended = MIN(ended, g_array_index(heads, uint32_t, heads->len - 1));
      g_array_set_size(heads, heads->len - 1);
    }
    bool is_join =
        g_ascii_strncasecmp(flow->rows[r].instr->opcode, "s_or_b", strlen("s_or_b")) == 0;
    if (change != EXEC_KEPT && !is_join)
      g_array_append_val(heads, block);
  }
  return ended;
}

/* Without its branch, an `if` is a straight run of blocks between two that write EXEC. */
uint32_t *ms_find_lane_skips(const MsValueFlow *flow) {
  uint32_t *skips = ms_node_array_new(flow->function->n_blocks);
  if (!is_amdgpu(flow))
    return skips;
  uint32_t exec = exec_cell();
  g_autoptr(GArray) heads = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t b = 0; b < flow->function->n_blocks; b++) {
    if (b > 0 && ms_graph_only_pred(flow->cfg, b) != b - 1 &&
        (ms_graph_n_succs(flow->cfg, b - 1) != 1 ||
         flow->cfg->succs[flow->cfg->succ_start[b - 1]] != b))
      g_array_set_size(heads, 0);
    uint32_t head = follow_masks(flow, b, exec, heads);
    if (head != MS_NO_ID && head + 1 < b)
      skips[b] = head;
  }
  return skips;
}

/* A branch right behind such a row has edges for both sets of lanes. */
static bool brings_lanes_back(const MsValueFlow *flow, uint32_t r, ExecChange change) {
  return change == EXEC_MAY_WIDEN && r + 1 < flow->n_rows &&
         !ms_instr_is(flow->rows[r + 1].instr, MS_OPCODE_BRANCH);
}

bool *ms_find_partial_rows(const MsValueFlow *flow) {
  bool *is_partial = g_new0(bool, flow->n_rows + 1);
  uint32_t exec = is_amdgpu(flow) ? exec_cell() : MS_NO_ID;
  uint32_t last_change = MS_NO_ID, last_widening = 0;
  for (uint32_t r = 0; exec != MS_NO_ID && r < flow->n_rows; r++)
    last_widening = exec_change(flow, r, exec) == EXEC_MAY_WIDEN ? r : last_widening;
  bool is_narrowed = false; /* Earlier in this block. */
  for (uint32_t r = 0; last_widening > 0 && r <= last_widening; r++) {
    uint32_t first = flow->first_row[flow->rows[r].block];
    ExecChange change = exec_change(flow, r, exec);
    is_narrowed &= r > first;
    is_partial[r] = is_narrowed;
    if (change == EXEC_KEPT)
      continue;
    if (brings_lanes_back(flow, r, change) && last_change != MS_NO_ID)
      memset(is_partial + MAX(last_change, first), true, r - MAX(last_change, first));
    is_narrowed = change == EXEC_NARROWED;
    last_change = r;
  }
  return is_partial;
}
