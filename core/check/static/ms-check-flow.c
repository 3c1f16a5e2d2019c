/* Reports control that goes astray in ways that a run does not show, if the input's does not. The
 * emulator follows the list of successors, and keeps its VGPRs to the end. */
#include "analysis/dataflow/ms-pressure.h"
#include "check/ms-findings.h"
#include "emulator/isa/ms-vgpr-release.h"
#include "mir/body/ms-successors.h"
#include "target/ms-amdgpu-register.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const MsBlock *block; /* NULL if there is no fault. */
  const MsInstr *instr;
  const char *what; /* A block's label, or a register's name. */
} Fault;

static void mark_named_blocks(const MsBlock *block, const MsBlock **named_by) {
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsInstr *instr = block->instrs[i];
    for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++)
      if (op->kind == MS_OPERAND_BLOCK && !ms_instr_is(instr, MS_OPCODE_PHI))
        named_by[op->block] = block;
  }
}

/* A block that runs to its end, where the successor that no branch names does not come next. */
static Fault find_stray_fall(const MsFunction *function) {
  g_autofree const MsBlock **named_by = g_new0(const MsBlock *, function->n_block_ids + 1);
  for (uint32_t position = 0; position < function->n_blocks; position++) {
    const MsBlock *block = function->blocks[position];
    if (!ms_block_runs_to_its_end(block))
      continue;
    mark_named_blocks(block, named_by);
    MsBlockId fall = ms_fall_through(function, position);
    if (fall != MS_NO_ID && named_by[fall] != block)
      continue;
    for (uint32_t i = 0; i < block->n_successors; i++) {
      const MsBlock *next = ms_function_block(function, block->successors[i].block);
      if (next && named_by[next->id] != block && !ms_block_is_landing_pad(next))
        return (Fault){.block = block, .what = next->label};
    }
  }
  return (Fault){0};
}

/* llc hangs registers on S_ENDPGM and on the head of a bundle, which do not touch them. */
static const char *find_vgpr(const MsInstr *instr) {
  if (!ms_instr_is(instr, MS_OPCODE_META | MS_OPCODE_RETURN))
    for (uint32_t i = 0; i < ms_instr_n_explicit(instr); i++) {
      const MsOperand *operand = &instr->operands[i];
      if (operand->kind == MS_OPERAND_REG && ms_reg_is_physical(operand->reg) &&
          ms_amdgpu_register_place(operand->reg).bank == MS_BANK_VGPR)
        return operand->text;
    }
  return NULL;
}

/* By identity, the allocations over which no VGPR has to keep its value; or NULL. */
static bool *find_fresh_starts(const MsFunction *function) {
  g_autoptr(MsPressure) pressure = NULL;
  bool *is_fresh = NULL;
  for (uint32_t position = 0, row = 0; position < function->n_blocks; position++) {
    const MsBlock *block = function->blocks[position];
    for (uint32_t i = 0; i < block->n_instrs; i++, row++) {
      const MsInstr *instr = block->instrs[i];
      if (!ms_is_vgpr_allocation(instr) || ms_releases_vgprs(instr, function->target))
        continue;
      pressure = pressure ? pressure : ms_pressure_new(function);
      is_fresh = is_fresh ? is_fresh : g_new0(bool, function->n_instr_ids);
      is_fresh[instr->id] = pressure->rows[row].pools[MS_POOL_VGPR] == 0;
    }
  }
  return is_fresh;
}

/* `is_released` goes from how the block starts to how it ends. */
static Fault follow_release(const MsTarget *target, const bool *is_fresh, const MsBlock *block,
                            bool *is_released) {
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsInstr *instr = block->instrs[i];
    const char *name = *is_released ? find_vgpr(instr) : NULL;
    if (name)
      return (Fault){.block = block, .instr = instr, .what = name};
    *is_released =
        ms_releases_vgprs(instr, target) || (*is_released && !(is_fresh && is_fresh[instr->id]));
  }
  return (Fault){0};
}

/* Each block is followed from a start with VGPRs, and once more if a release reaches it. */
static Fault find_use_after_release(const MsFunction *function) {
  g_autofree bool *is_fresh = find_fresh_starts(function);
  g_autofree bool *is_reached = g_new0(bool, function->n_block_ids + 1);
  g_autofree const MsBlock **reached = g_new(const MsBlock *, function->n_blocks);
  uint32_t n_reached = 0;
  for (uint32_t turn = 0; turn < function->n_blocks + n_reached; turn++) {
    bool is_released = turn >= function->n_blocks;
    const MsBlock *block =
        is_released ? reached[turn - function->n_blocks] : function->blocks[turn];
    Fault fault = follow_release(function->target, is_fresh, block, &is_released);
    if (fault.block)
      return fault;
    for (uint32_t i = 0; is_released && i < block->n_successors; i++) {
      const MsBlock *next = ms_function_block(function, block->successors[i].block);
      if (next && !is_reached[next->id]) {
        is_reached[next->id] = true;
        reached[n_reached++] = next;
      }
    }
  }
  return (Fault){0};
}

static void report(MsFindings *findings, Fault fault, MsFinding finding) {
  g_autoptr(GArray) path = g_array_new(false, false, sizeof(MsBlockId));
  g_array_append_val(path, fault.block->id);
  finding.step = MS_NO_STEP;
  finding.block = fault.block->id;
  finding.instr = fault.instr ? fault.instr->id : MS_NO_ID;
  ms_findings_add(findings, finding, path);
}

void ms_check_flow(const MsStage *stage, MsFindings *findings) {
  if (stage->n_edits == 0)
    return;
  Fault fall = find_stray_fall(stage->after);
  if (fall.block && !find_stray_fall(stage->before).block)
    report(findings, fall,
           (MsFinding){.rule = "missing-branch",
                       .title = _("Missing branch"),
                       .message = ms_arena_printf(
                           findings->arena, _("%s has no branch to %s, which does not come next."),
                           fall.block->label, fall.what),
                       .note = _("needs a branch")});
  Fault use = find_use_after_release(stage->after);
  if (use.block && !find_use_after_release(stage->before).block)
    report(findings, use,
           (MsFinding){.rule = "use-after-release",
                       .title = _("VGPR used after its release"),
                       .message = ms_arena_printf(
                           findings->arena,
                           _("In %s, %s uses $%s after the wave has given up its VGPRs."),
                           use.block->label, use.instr->opcode, use.what),
                       .note = _("has no VGPRs")});
}
