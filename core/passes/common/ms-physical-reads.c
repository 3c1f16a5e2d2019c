#include "passes/common/ms-physical-reads.h"

#include "passes/common/ms-access.h"
#include "target/ms-amdgpu.h"

struct MsPhysicalReads {
  const MsFunction *function;
  GHashTable *names;
  bool *units;
  bool *vcc_after; /* By instruction. */
};

MsPhysicalReads *ms_physical_reads_new(const MsFunction *function) {
  MsPhysicalReads *reads = g_new0(MsPhysicalReads, 1);
  reads->function = function;
  return reads;
}

void ms_physical_reads_free(MsPhysicalReads *reads) {
  g_clear_pointer(&reads->names, g_hash_table_unref);
  g_free(reads->units);
  g_free(reads->vcc_after);
  g_free(reads);
}

static void note_reads(MsPhysicalReads *reads, const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (!ms_operand_is_use(operand) || !ms_reg_is_physical(operand->reg) ||
        !g_hash_table_add(reads->names, GUINT_TO_POINTER(operand->reg)))
      continue;
    uint32_t n_units = 0;
    const uint16_t *units = ms_arch_register_units(ms_amdgpu_arch(), operand->reg, &n_units);
    for (uint32_t u = 0; u < n_units; u++)
      reads->units[units[u]] = true;
  }
}

static void collect_reads(MsPhysicalReads *reads) {
  if (reads->names)
    return;
  reads->names = g_hash_table_new(NULL, NULL);
  reads->units = g_new0(bool, ms_arch_n_units(ms_amdgpu_arch()));
  for (uint32_t b = 0; b < reads->function->n_blocks; b++) {
    const MsBlock *block = reads->function->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      if (!ms_instr_is(block->instrs[i], MS_OPCODE_DEBUG))
        note_reads(reads, block->instrs[i]);
    }
  }
}

bool ms_physical_reads_name(MsPhysicalReads *reads, MsReg reg) {
  collect_reads(reads);
  return g_hash_table_contains(reads->names, GUINT_TO_POINTER(reg));
}

bool ms_physical_reads_touch(MsPhysicalReads *reads, MsReg reg) {
  if (!ms_reg_is_physical(reg))
    return false;
  collect_reads(reads);
  uint32_t n_units = 0;
  const uint16_t *units = ms_arch_register_units(ms_amdgpu_arch(), reg, &n_units);
  for (uint32_t u = 0; u < n_units; u++) {
    if (reads->units[units[u]])
      return true;
  }
  return false;
}

static bool is_live_out(const MsFunction *function, const MsBlock *block, MsReg reg) {
  for (uint32_t s = 0; s < block->n_successors; s++) {
    const MsBlock *successor = ms_function_block(function, block->successors[s].block);
    for (uint32_t i = 0; successor && i < successor->n_live_ins; i++) {
      if (ms_regs_overlap(successor->live_ins[i].reg, reg))
        return true;
    }
  }
  return false;
}

/* Sets `live_after` wherever `half`, which has no parts that matter, is live. */
static void mark_live(const MsFunction *function, MsReg half, bool *live_after) {
  const MsOperand place = {.kind = MS_OPERAND_REG, .reg = half};
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    bool live = is_live_out(function, block, half);
    for (uint32_t i = block->n_instrs; i-- > 0;) {
      const MsInstr *instr = block->instrs[i];
      live_after[instr->id] |= live;
      if (ms_instr_is(instr, MS_OPCODE_DEBUG))
        continue;
      const MsOperand *use = ms_instr_find_use(instr, &place);
      live = (use && !(use->flags & MS_OPERAND_UNDEF)) || (live && !ms_instr_defines(instr, half));
    }
  }
}

bool ms_physical_reads_vcc_after(MsPhysicalReads *reads, MsInstrId instr) {
  const MsFunction *function = reads->function;
  if (!reads->vcc_after) {
    reads->vcc_after = g_new0(bool, function->n_instr_ids);
    mark_live(function, ms_amdgpu_register("vcc_lo"), reads->vcc_after);
    if (ms_amdgpu_wave_size(function->target) == 64)
      mark_live(function, ms_amdgpu_register("vcc_hi"), reads->vcc_after);
  }
  return instr < function->n_instr_ids && reads->vcc_after[instr];
}
