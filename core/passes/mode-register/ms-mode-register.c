/* si-mode-register: writes MODE so that each instruction rounds as it must.
 *
 * 1. Requirements: what each block needs on entry (Require) and does to the mode (Change).
 * 2. Propagation: what it is entered with (Pred) and leaves (Exit), to a fixed point.
 * 3. Insertion: a write wherever what is there is not what is needed. */
#include "analysis/ms-cfg.h"
#include "passes/mode-register/ms-mode-explain.h"
#include "passes/ms-pass.h"

#include <glib/gi18n-lib.h>

enum {
  LLVM_22 = MS_MODE_QUEUES_EVERY_BLOCK | MS_MODE_IGNORES_CALLS | MS_MODE_IGNORES_BUNDLES |
            MS_MODE_STALE_REQUIRE,
  /* LLVM's solver is quadratic where the layout runs against the flow. A plan that only serves
   * for comparison gets this many visits for each block and edge. */
  COMPARISON_VISITS = 256,
};

static MsModePlan plan_new(const MsFunction *function, const MsGraph *cfg, uint32_t switches) {
  return (MsModePlan){.function = function,
                      .cfg = cfg,
                      .switches = switches,
                      .uses = g_array_new(false, false, sizeof(MsModeUse)),
                      .blocks = g_new0(MsModeBlock, function->n_blocks),
                      .stuck = MS_NO_NODE};
}

static void plan_clear(MsModePlan *plan) {
  g_clear_pointer(&plan->uses, g_array_unref);
  g_free(plan->blocks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsModePlan, plan_clear)

/* LLVM writes what Pred lacks. The default asks what is lacking `here`, and if it has to write at
 * all, includes LLVM's bits. */
static MsModeStatus entry_write(const MsModePlan *plan, MsModeStatus pred, MsModeStatus here,
                                MsModeStatus need) {
  if (plan->switches & MS_MODE_STALE_REQUIRE)
    return ms_mode_missing(pred, need);
  return ms_mode_missing(ms_mode_satisfies(here, need) ? here : ms_mode_meet(pred, here), need);
}

MsModeStatus ms_mode_write_for(const MsModePlan *plan, uint32_t node, const MsModeUse *use) {
  const MsModeBlock *block = &plan->blocks[node];
  MsModeStatus here = ms_mode_then(block->pred, use->before);
  if (ms_mode_is_default(plan) && !block->has_exit)
    return (MsModeStatus){0};
  switch (use->site) {
  case MS_SITE_ENTRY:
    return entry_write(plan, block->pred, here, use->to);
  case MS_SITE_LOCAL:
    return ms_mode_missing(use->from, use->to);
  case MS_SITE_BOUNDARY:
    return ms_mode_set(here.raised & MS_ROUND_BITS, 0);
  default:
    return (MsModeStatus){0};
  }
}

MsModeStatus ms_mode_stray_write(const MsModePlan *plan, uint32_t node) {
  const MsModeBlock *block = &plan->blocks[node];
  return block->stray_require ? ms_mode_missing(block->pred, block->require) : (MsModeStatus){0};
}

static void insert_write(MsRecorder *recorder, MsBlockId block, const MsInstr *ahead_of,
                         MsModeStatus write) {
  if (!write.known)
    return;
  MsInstr *instr = ms_mode_write_new(ms_recorder_arena(recorder), write);
  instr->bundled = ahead_of->bundled;
  ms_recorder_insert(recorder, (MsPosition){block, ahead_of->id}, instr);
}

static void insert_writes(const MsModePlan *plan, MsRecorder *recorder, uint32_t node) {
  MsBlockId id = ms_mode_block_id(plan, node);
  for (uint32_t i = plan->blocks[node].first_use; i < plan->blocks[node].end_use; i++) {
    const MsModeUse *use = ms_mode_use(plan, i);
    if (plan->steps)
      ms_mode_explain_write(plan, node, i);
    insert_write(recorder, id, use->anchor, ms_mode_write_for(plan, node, use));

    if (use->effect.lowers_to && use->site != MS_SITE_IGNORED) {
      if (plan->steps)
        ms_mode_explain_lowering(plan, node, use);
      ms_recorder_replace(
          recorder, use->instr->id,
          ms_mode_lower_pseudo(ms_recorder_arena(recorder), use->instr, use->effect.lowers_to));
    }
  }
  if (plan->steps)
    ms_mode_explain_stray_write(plan, node);
  insert_write(recorder, id, ms_editor_first(ms_recorder_editor(recorder), id),
               ms_mode_stray_write(plan, node));
}

static void decline_strictfp(MsRecorder *recorder, const MsFunction *function) {
  ms_recorder_step(recorder, MS_STEP_DECLINE, "strictfp", function->blocks[0]->id, MS_NO_ID);
  ms_recorder_title(recorder, _("No writes in a strictfp function"));
  ms_recorder_say(recorder,
                  _("%s is strictfp: it may be entered in any rounding mode and manages the mode "
                    "itself, so the pass assumes nothing and changes nothing."),
                  function->name);
}

static void run(MsRecorder *recorder, uint32_t switches) {
  const MsFunction *function = ms_recorder_input(recorder);
  if (function->header->strictfp) {
    decline_strictfp(recorder, function);
    return;
  }

  g_autoptr(MsGraph) cfg = ms_cfg_new(function);
  g_auto(MsModePlan) plan = plan_new(function, cfg, switches);
  g_auto(MsModePlan) other = {0};
  if (ms_recorder_explains(recorder)) {
    other = plan_new(function, cfg, switches ? 0 : LLVM_22);
    ms_mode_find_requirements(&other);
    ms_mode_propagate(&other, (uint64_t)COMPARISON_VISITS * (cfg->n_nodes + cfg->n_edges));
    plan.steps = recorder;
    plan.other = &other;
  }

  ms_recorder_phase(recorder, _("Requirements"));
  ms_mode_find_requirements(&plan);

  ms_recorder_phase(recorder, _("Propagation"));
  ms_mode_propagate(&plan, UINT64_MAX);
  if (!plan.solved || (ms_mode_is_default(&plan) && plan.other && other.stuck != MS_NO_NODE))
    ms_mode_report_hang(&plan, recorder);
  if (!plan.solved)
    return;

  ms_recorder_phase(recorder, _("Insertion"));
  for (uint32_t node = 0; node < function->n_blocks; node++)
    insert_writes(&plan, recorder, node);
}

static const MsRevision revisions[] = {
    {MS_DEFAULT_REVISION,
     N_("Solves from the entry with a true meet, and restores the mode for calls and returns"), 0},
    {"llvm-22",
     N_("As llc 22: a join's first visit skips the meet, calls and returns are ignored, and some "
        "cycles never finish"),
     LLVM_22},
    {"before-loop-fix",
     N_("Meets with predecessors not yet visited, which gives redundant writes after loops"),
     LLVM_22 | MS_MODE_MEETS_UNVISITED},
    {NULL},
};

const MsPass ms_pass_mode_register = {
    .name = "si-mode-register",
    .summary = N_("Writes the MODE register so that each instruction rounds as it must"),
    .llc_pass = "si-mode-register",
    .revisions = revisions,
    .refuse = ms_pass_refuse_unless_amdgpu,
    .run = run,
};
