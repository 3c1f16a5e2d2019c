#include "analysis/dataflow/ms-def-use.h"

#include "analysis/ms-buckets.h"

typedef struct {
  const MsDefUse *def_use;
  GArray *accesses;
  GArray *owners;   /* For each access, its variable. */
  uint32_t *latest; /* By variable: its last access so far, plus one. */
  GArray *parts;
} Scan;

static void add_access(Scan *scan, uint32_t variable, MsAccess access) {
  uint32_t latest = scan->latest[variable];
  MsAccess *last = latest ? &g_array_index(scan->accesses, MsAccess, latest - 1) : NULL;
  if (last && access.kind == MS_ACCESS_ROW && last->row == access.row) {
    last->reads |= access.reads;
    last->writes |= access.writes;
    last->ends |= access.ends;
    return;
  }
  g_array_append_val(scan->accesses, access);
  g_array_append_val(scan->owners, variable);
  if (access.kind == MS_ACCESS_ROW)
    scan->latest[variable] = scan->accesses->len;
}

/* `place` has no lanes yet. */
static void scan_operand(Scan *scan, const MsOperand *operand, MsAccess place) {
  bool defines = ms_operand_is_def(operand);
  if (!defines &&
      (operand->flags & (MS_OPERAND_UNDEF | MS_OPERAND_INTERNAL | MS_OPERAND_DEBUG_USE)))
    return;
  bool is_exact =
      ms_variables_split(scan->def_use->variables, operand->reg, operand->subreg, scan->parts);
  bool ends_all = operand->subreg && (operand->flags & MS_OPERAND_UNDEF);
  for (uint32_t i = 0; i < scan->parts->len; i++) {
    MsPart part = g_array_index(scan->parts, MsPart, i);
    MsAccess access = place;
    if (defines) {
      access.writes = part.lanes;
      access.ends = ends_all ? UINT64_MAX : is_exact ? part.lanes : 0;
    } else {
      access.reads = part.lanes;
    }
    add_access(scan, part.variable, access);
  }
}

/* A call in assembly lists all that the callee may destroy. That holds no value, like MIR's mask.
 */
static bool is_clobber(const MsInstr *instr, const MsOperand *operand) {
  return instr->shape && (operand->flags & MS_OPERAND_DEAD) && ms_instr_is(instr, MS_OPCODE_CALL);
}

static void scan_instr(Scan *scan, const MsInstr *instr, MsAccess place) {
  const MsFunction *function = scan->def_use->function;
  if (ms_instr_is(instr, MS_OPCODE_DEBUG))
    return;
  bool is_phi = ms_instr_is(instr, MS_OPCODE_PHI);
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (operand->kind != MS_OPERAND_REG || is_clobber(instr, operand))
      continue;
    bool is_incoming = is_phi && ms_operand_is_use(operand) && i + 1 < instr->n_operands &&
                       operand[1].kind == MS_OPERAND_BLOCK &&
                       ms_function_block(function, operand[1].block);
    scan_operand(scan, operand,
                 is_incoming ? (MsAccess){MS_ACCESS_PHI, function->block_index[operand[1].block],
                                          .phi_block = place.block}
                             : place);
  }
}

static void scan_live_in(Scan *scan, const MsLiveIn *live_in, uint32_t block) {
  const MsDefUse *def_use = scan->def_use;
  /* AMDGPU's lane masks have two bits for each 32-bit register. Other targets' are not known. */
  bool is_masked = live_in->lane_mask && ms_reg_is_physical(live_in->reg) &&
                   ms_arch_is_amdgpu(ms_target_arch(def_use->function->target));
  uint64_t mask = is_masked ? g_ascii_strtoull(live_in->lane_mask, NULL, 16) : 0;
  ms_variables_split(def_use->variables, live_in->reg, NULL, scan->parts);
  for (uint32_t i = 0; i < scan->parts->len; i++, mask >>= 2) {
    MsPart part = g_array_index(scan->parts, MsPart, i);
    if (!is_masked || scan->parts->len == 1 || (mask & 3))
      add_access(scan, part.variable, (MsAccess){MS_ACCESS_LIVE_IN, block, .reads = part.lanes});
  }
}

MsDefUse *ms_def_use_new(const MsFunction *function) {
  MsDefUse *def_use = g_new0(MsDefUse, 1);
  def_use->function = function;
  def_use->variables = ms_variables_new(function);
  def_use->first_row = g_new0(uint32_t, function->n_blocks + 1);

  def_use->calls_before = g_new0(uint32_t, ms_function_count_instrs(function) + 1);

  uint32_t n_variables = ms_variables_count(def_use->variables);
  g_autoptr(GArray) accesses = g_array_new(false, false, sizeof(MsAccess));
  g_autoptr(GArray) owners = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(MsPart));
  g_autofree uint32_t *latest = g_new0(uint32_t, n_variables + 1);
  Scan scan = {def_use, accesses, owners, latest, parts};
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = 0; i < block->n_live_ins; i++)
      scan_live_in(&scan, &block->live_ins[i], b);
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      uint32_t row = def_use->n_rows++;
      scan_instr(&scan, block->instrs[i], (MsAccess){MS_ACCESS_ROW, b, row});
      def_use->calls_before[row + 1] =
          def_use->calls_before[row] + ms_instr_is(block->instrs[i], MS_OPCODE_CALL);
    }
    def_use->first_row[b + 1] = def_use->n_rows;
  }

  g_auto(MsBuckets) buckets =
      ms_buckets_sort((const uint32_t *)(void *)owners->data, owners->len, n_variables);
  def_use->accesses = g_new(MsAccess, accesses->len + 1);
  for (uint32_t i = 0; i < accesses->len; i++)
    def_use->accesses[i] = g_array_index(accesses, MsAccess, buckets.members[i]);
  def_use->first_access = g_steal_pointer(&buckets.start);
  return def_use;
}

void ms_def_use_free(MsDefUse *def_use) {
  ms_variables_free(def_use->variables);
  g_free(def_use->first_row);
  g_free(def_use->calls_before);
  g_free(def_use->first_access);
  g_free(def_use->accesses);
  g_free(def_use);
}
