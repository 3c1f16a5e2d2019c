/* Phase 1: what each block needs on entry and does to the mode, and which instructions may need a
 * write. LLVM inserts some writes at this point; here they wait for phase 3, with the same result.
 */
#include "passes/mode-register/ms-mode-explain.h"

#define NO_USE UINT32_MAX

typedef struct {
  MsModePlan *plan;
  MsModeBlock *block;
  uint32_t open;     /* The latest use that needs a write, until something follows that write. */
  bool entry_counts; /* Whether Pred may still spare a write. */
  /* The Change without calls and returns. Writes are as wide as this makes them, so that a call
   * does not alter those that LLVM has right. */
  MsModeStatus plain;
} Scan;

static bool has_switch(const Scan *scan, MsModeSwitch which) {
  return (scan->plan->switches & which) != 0;
}

/* Another need follows the open one, or the block ends. The first such is the block's Require. */
static void settle_open(Scan *scan) {
  MsModeUse *open = ms_mode_use(scan->plan, scan->open);
  if (scan->entry_counts) {
    open->site = MS_SITE_ENTRY;
    scan->block->require = open->to;
    scan->entry_counts = false;
  }
  scan->open = NO_USE;
}

static void scan_need(Scan *scan, uint32_t index) {
  MsModeUse *use = ms_mode_use(scan->plan, index);
  MsModeStatus *change = &scan->block->change;
  MsModeStatus need = use->effect.status;
  bool is_set = ms_mode_satisfies(*change, need);
  if (is_set && ms_mode_satisfies(scan->plain, need))
    return;

  /* Where Pred spares the write, a mode of the program's own lives on. */
  if (scan->entry_counts && scan->open == NO_USE && !need.value)
    need.forced = 0;
  *change = ms_mode_then(*change, need);
  use->from = is_set ? use->before : ms_mode_meet(use->before, scan->plain);
  scan->plain = ms_mode_then(scan->plain, need);
  if (scan->open != NO_USE) {
    MsModeUse *open = ms_mode_use(scan->plan, scan->open);
    if (has_switch(scan, MS_MODE_STALE_REQUIRE) && ms_mode_satisfies(open->from, open->to)) {
      /* A stale `from` has left the open write empty, and LLVM reuses it for this need. */
      open->to = need;
      return;
    }
    /* After the Require, LLVM's `from` stays as it was. That is normally nothing, so the block's
     * second write sets both bits. */
    if (scan->entry_counts)
      use->from = has_switch(scan, MS_MODE_STALE_REQUIRE) ? open->from : (MsModeStatus){0};
    settle_open(scan);
  }
  use->site = MS_SITE_LOCAL;
  use->to = need;
  scan->open = index;
}

static void scan_call_or_return(Scan *scan, MsModeUse *use) {
  MsModeStatus *change = &scan->block->change;
  MsModeStatus need = use->effect.status;
  if (ms_mode_satisfies(*change, need) || (change->chosen & MS_ROUND_BITS) == MS_ROUND_BITS)
    return;
  if (scan->open != NO_USE)
    settle_open(scan);
  use->site = MS_SITE_BOUNDARY;
  use->to = need;
  if (scan->entry_counts)
    scan->block->require = need;
  need.forced = 0;
  *change = ms_mode_then(*change, need);
}

static MsModeStatus after_explicit_write(MsModeStatus change, MsModeEffect write) {
  if (write.role == MS_ROLE_SETS_FROM_REGISTER) {
    change.known &= ~write.status.chosen;
    change.value &= ~write.status.chosen;
  }
  return ms_mode_then(change, write.status);
}

static void scan_explicit_write(Scan *scan, const MsModeUse *use) {
  /* The open need stays local: LLVM writes for it without asking Pred. */
  if (use->effect.role != MS_ROLE_ROUND_MODE)
    scan->open = NO_USE;
  if (use->effect.role == MS_ROLE_SETS)
    scan->entry_counts = false;
  scan->block->change = after_explicit_write(scan->block->change, use->effect);
  scan->plain = after_explicit_write(scan->plain, use->effect);
}

static bool is_ignored(const Scan *scan, const MsModeUse *use) {
  return (use->instr->bundled && has_switch(scan, MS_MODE_IGNORES_BUNDLES)) ||
         (use->effect.role == MS_ROLE_LEAVES && has_switch(scan, MS_MODE_IGNORES_CALLS));
}

static void scan_use(Scan *scan, uint32_t index) {
  MsModeUse *use = ms_mode_use(scan->plan, index);
  use->before = scan->block->change;
  if (is_ignored(scan, use))
    use->site = MS_SITE_IGNORED;
  else if (use->effect.role == MS_ROLE_ROUNDS)
    scan_need(scan, index);
  else if (use->effect.role == MS_ROLE_LEAVES)
    scan_call_or_return(scan, use);
  else if (use->effect.role != MS_ROLE_UNKNOWN)
    scan_explicit_write(scan, use);
}

static void scan_block(MsModePlan *plan, MsModeBlock *block) {
  Scan scan = {plan, block, NO_USE, true};
  for (uint32_t i = block->first_use; i < block->end_use; i++)
    scan_use(&scan, i);

  if (scan.open != NO_USE) {
    settle_open(&scan);
  } else if (scan.entry_counts && block->change.known && has_switch(&scan, MS_MODE_STALE_REQUIRE)) {
    block->require = block->change;
    block->stray_require = true;
  }
}

/* A write goes ahead of a whole bundle, or of all the terminators, unless an earlier one of them
 * has to do with the mode too. */
static void collect_uses(MsModePlan *plan, const MsModeOpcodes *opcodes, const MsBlock *block) {
  const MsInstr *group = NULL;
  bool after_terminator = false;
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsInstr *instr = block->instrs[i];
    bool terminator = ms_instr_is(instr, MS_OPCODE_TERMINATOR);
    if (!group || !(instr->bundled || (terminator && after_terminator)))
      group = instr;
    after_terminator |= terminator;

    MsModeEffect effect = ms_mode_effect(opcodes, instr);
    if (effect.role != MS_ROLE_NONE) {
      MsModeUse use = {.instr = instr, .anchor = group, .effect = effect};
      g_array_append_val(plan->uses, use);
      group = NULL;
    }
  }
}

void ms_mode_find_requirements(MsModePlan *plan) {
  MsModeOpcodes opcodes;
  ms_mode_opcodes_init(&opcodes);
  for (uint32_t node = 0; node < plan->function->n_blocks; node++) {
    MsModeBlock *block = &plan->blocks[node];
    block->first_use = plan->uses->len;
    collect_uses(plan, &opcodes, plan->function->blocks[node]);
    block->end_use = plan->uses->len;
    scan_block(plan, block);
    if (plan->steps && block->first_use < block->end_use)
      ms_mode_explain_block(plan, node);
  }
}
