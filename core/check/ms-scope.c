#include "check/ms-scope.h"

#include "target/ms-amdgpu.h"

#include <glib/gi18n-lib.h>

typedef enum {
  NO_GAP,
  SELECTION,
  HAZARDS,
  HINTS,
  CACHES,
  COUNTERS,
  PRELOADING,
} Gap;

typedef struct {
  const char *name;
  Gap gap;
} NamedGap;

static const NamedGap passes[] = {
    {"amdgpu-isel", SELECTION},
    {"post-RA-hazard-rec", HAZARDS},
    {"amdgpu-wait-sgpr-hazards", HAZARDS},
    {"amdgpu-insert-delay-alu", HINTS},
    {"si-insert-hard-clauses", HINTS},
    {"amdgpu-set-wave-priority", HINTS},
    {"amdgpu-mark-last-scratch-load", HINTS},
    {"si-memory-legalizer", CACHES},
    {"amdgpu-preload-kern-arg-prolog", PRELOADING},
};

/* By the start of the opcode. */
static const NamedGap opcodes[] = {
    {"S_NOP", HAZARDS},
    {"V_NOP", HAZARDS},
    {"S_WAITCNT_DEPCTR", HAZARDS},
    {"S_WAIT_ALU", HAZARDS},
    {"S_DELAY_ALU", HINTS},
    {"S_CLAUSE", HINTS},
    {"S_SETPRIO", HINTS},
    {"BUFFER_WBINV", CACHES},
    {"BUFFER_GL", CACHES},
    {"BUFFER_INV", CACHES},
    {"BUFFER_WBL2", CACHES},
    {"GLOBAL_INV", CACHES},
    {"GLOBAL_WB", CACHES},
    {"S_DCACHE_", CACHES},
    {"ATOMIC_FENCE", CACHES},
    {"S_WAIT_EXPCNT", COUNTERS},
    {"S_WAITCNT_EXPCNT", COUNTERS},
    {"S_WAIT_XCNT", COUNTERS},
    {"S_WAIT_ASYNCCNT", COUNTERS},
    {"S_WAIT_TENSORCNT", COUNTERS},
    {"S_WAIT_EVENT", COUNTERS},
};

static bool any_instr(const MsFunction *function, bool (*test)(const MsInstr *)) {
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      if (test(function->blocks[b]->instrs[i]))
        return true;
  return false;
}

static bool is_generic(const MsInstr *instr) {
  return g_str_has_prefix(instr->opcode, "G_");
}

static bool needs_coherence(const MsInstr *instr) {
  static const char *const words[] = {"volatile", "non-temporal", "monotonic", "acquire",
                                      "release",  "acq_rel",      "seq_cst"};
  for (size_t i = 0; instr->memory && i < G_N_ELEMENTS(words); i++)
    if (strstr(instr->memory, words[i]))
      return true;
  return g_str_equal(instr->opcode, "ATOMIC_FENCE");
}

/* A pass that must add something is not right because it added nothing. */
static Gap gap_of_pass(const MsStage *stage) {
  Gap gap = NO_GAP;
  for (size_t i = 0; stage->pass && i < G_N_ELEMENTS(passes); i++)
    if (g_str_equal(stage->pass, passes[i].name))
      gap = passes[i].gap;
  if (((gap == HINTS || gap == PRELOADING) && !ms_stage_changes(stage)) ||
      (gap == CACHES && !any_instr(stage->before, needs_coherence)))
    return NO_GAP;
  return gap;
}

/* Tests hang registers on an S_NOP to have them read, and those are compared. */
static Gap gap_of_instr(const MsInstr *instr) {
  if (!instr || (g_str_equal(instr->opcode, "S_NOP") && instr->n_operands > 1))
    return NO_GAP;
  for (size_t i = 0; i < G_N_ELEMENTS(opcodes); i++)
    if (instr->opcode[0] == opcodes[i].name[0] && g_str_has_prefix(instr->opcode, opcodes[i].name))
      return opcodes[i].gap;
  return NO_GAP;
}

static bool changes_cache_policy(const MsInstr *old, const MsInstr *new) {
  if (!old || !new || old->desc != new->desc || ms_instr_is_opaque(old) || ms_instr_is_opaque(new))
    return false;
  int index = ms_amdgpu_operand_index(old->desc, MS_OPNAME_CPOL);
  return index >= 0 && !ms_operand_equal(&old->operands[index], &new->operands[index]);
}

static bool uses_expcnt(const MsInstr *instr) {
  return ms_amdgpu_is(instr->desc, MS_AMDGPU_EXP) || ms_amdgpu_is(instr->desc, MS_AMDGPU_LDSDIR);
}

/* How many exports may be outstanding after it. */
static int64_t expcnt_of(const MsInstr *instr, const MsTarget *target) {
  enum {
    NO_WAIT = 7
  };
  if (!instr || !g_str_equal(instr->opcode, "S_WAITCNT") || instr->n_operands == 0)
    return NO_WAIT;
  return instr->operands[0].imm >> (ms_amdgpu_generation(target) >= MS_GFX11 ? 0 : 4) & NO_WAIT;
}

/* Such instructions may come along with other work, but must not go, or be all the work. */
static Gap gap_of_edits(const MsStage *stage) {
  Gap added = NO_GAP;
  bool does_more = false, weakens_expcnt = false;
  for (const MsEdit *edit = stage->edits; edit < stage->edits + stage->n_edits; edit++) {
    if (edit->weight != MS_WEIGHT_REAL || edit->of_block)
      continue;
    const MsInstr *old = edit->instr.old, *new = edit->instr.new;
    if (gap_of_instr(old) && (!new || !ms_instr_equal(old, new)))
      return gap_of_instr(old);
    if (changes_cache_policy(old, new))
      return CACHES;
    weakens_expcnt |= expcnt_of(new, stage->after->target) > expcnt_of(old, stage->after->target);
    added = MAX(added, gap_of_instr(new));
    does_more |= !gap_of_instr(new);
  }
  if (weakens_expcnt && any_instr(stage->after, uses_expcnt))
    return COUNTERS;
  return does_more ? NO_GAP : added;
}

const char *ms_scope_find_gap(const MsStage *stage) {
  static const char *const sentences[] = {
      [SELECTION] = N_("The check starts after instruction selection."),
      [HAZARDS] = N_("Hazards between instructions are not modelled."),
      [HINTS] = N_("Scheduling hints are not modelled."),
      [CACHES] = N_("Caches, and what other waves see, are not modelled."),
      [COUNTERS] = N_("The pass changes a wait for a counter that is not modelled."),
      [PRELOADING] = N_("Kernel arguments that firmware preloads are not modelled."),
  };
  if (stage->after->header->language != MS_LANGUAGE_MIR)
    return _("The check runs only Machine IR.");
  if (stage->before->header->language != MS_LANGUAGE_MIR)
    return _(sentences[SELECTION]);
  if (!ms_arch_is_amdgpu(ms_target_arch(stage->after->target)))
    return NULL;
  Gap gap = gap_of_pass(stage);
  if (!gap && ms_stage_changes(stage))
    gap = any_instr(stage->before, is_generic) ? SELECTION : gap_of_edits(stage);
  return gap ? _(sentences[gap]) : NULL;
}

bool ms_scope_can_run(const MsStage *stage) {
  return ms_stage_is_of_mir(stage) && gap_of_pass(stage) != PRELOADING;
}
