/* gcn-dpp-combine. A DPP move gives each lane the value of another lane. VALU instructions can do
 * that to their src0 for free, so the pass folds a move into its uses if all of them can take it:
 *
 *   %1 = V_MOV_B32_dpp %old, %0, row_shr:1       →   %2 = V_ADD_U32_dpp %old, %0, %x, row_shr:1
 *   %2 = V_ADD_U32_e32 %1, %x
 */
#include "passes/dpp-combine/ms-dpp.h"
#include "passes/ms-pass.h"

#include <glib/gi18n-lib.h>

/* A crash cannot be reproduced, so even llvm-22 stops short of that one. */
static const MsObjection *verdict(const MsDppPlan *plan, uint32_t switches) {
  if (plan->objection.rule)
    return &plan->objection;
  if ((switches & MS_DPP_KEEP_DEFECTS) && !plan->reached_twice)
    return NULL;
  return plan->defect.rule ? &plan->defect : NULL;
}

/* The older scans differ from today's only by objecting. */
static void compare_with_default(const MsDppCombiner *combiner, const MsDppPlan *plan) {
  if (!(combiner->switches & (MS_DPP_SCAN_TO_END | MS_DPP_COUNT_INSTRUCTIONS)))
    return;
  g_auto(MsDppPlan) today = {0};
  ms_dpp_plan_init(&today, combiner, plan->move.instr, 0);
  if (today.objection.rule == plan->objection.rule)
    return;
  ms_recorder_say(combiner->recorder,
                  verdict(&today, 0)
                      ? _("Today’s scan stops at the last use, and finds no fault.")
                      : _("Today’s scan stops at the last use, and the move folds."));
  ms_recorder_differs_from(combiner->recorder, MS_DEFAULT_REVISION);
}

/* Returns whether the move is gone. */
static bool combine(MsDppCombiner *combiner, const MsDppPlan *plan) {
  const MsObjection *objection = verdict(plan, combiner->switches);
  if (ms_recorder_explains(combiner->recorder)) {
    ms_dpp_explain_plan(combiner, plan);
    if (objection) {
      ms_dpp_explain_refusal(combiner, plan, objection);
      compare_with_default(combiner, plan);
    } else {
      ms_dpp_explain_commit(combiner, plan);
    }
  }
  ms_dpp_report(combiner, plan);
  if (!objection)
    ms_dpp_commit(combiner, plan);
  return !objection;
}

static bool may_lower(const MsDppCombiner *combiner, const MsDppMove *move) {
  return move->wide && ms_amdgpu_has_feature(combiner->target, "dpp") &&
         !ms_instr_in_bundle(combiner->editor, move->instr);
}

static void visit_move(MsDppCombiner *combiner, const MsInstr *instr) {
  g_auto(MsDppPlan) plan = {0};
  ms_dpp_plan_init(&plan, combiner, instr, combiner->switches);
  MsInstrId halves[2];
  if (combine(combiner, &plan) || !may_lower(combiner, &plan.move) ||
      !ms_dpp_lower_wide(combiner, &plan.move, halves))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(halves); i++) {
    ms_dpp_plan_clear(&plan);
    ms_dpp_plan_init(&plan, combiner, ms_editor_instr(combiner->editor, halves[i]),
                     combiner->switches);
    combine(combiner, &plan);
  }
}

/* The moves in the order of their visits: block by block, each from the bottom up. */
static GArray *list_moves(const MsFunction *function) {
  const MsOpcode *narrow = ms_amdgpu_opcode("V_MOV_B32_dpp");
  const MsOpcode *wide = ms_amdgpu_opcode("V_MOV_B64_dpp");
  const MsOpcode *pseudo = ms_amdgpu_opcode("V_MOV_B64_DPP_PSEUDO");
  GArray *moves = g_array_new(false, false, sizeof(MsInstrId));
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = block->n_instrs; i-- > 0;) {
      const MsOpcode *opcode = block->instrs[i]->desc;
      if (opcode && (opcode == narrow || opcode == wide || opcode == pseudo))
        g_array_append_val(moves, block->instrs[i]->id);
    }
  }
  return moves;
}

static void run(MsRecorder *recorder, uint32_t switches) {
  const MsFunction *function = ms_recorder_input(recorder);
  g_autoptr(GArray) moves = list_moves(function);
  if (moves->len == 0)
    return;

  g_autoptr(MsPhysicalReads) physical = ms_physical_reads_new(function);
  g_autoptr(MsTarget) without_dpp = ms_target_new(&(MsTargetSpec){"amdgcn", "gfx600", NULL});
  g_autoptr(GHashTable) origins = ms_dpp_origins_new();
  g_autoptr(GArray) births = g_array_new(false, true, sizeof(uint32_t));
  MsDppCombiner combiner = {.recorder = recorder,
                            .editor = ms_recorder_editor(recorder),
                            .target = function->target,
                            .without_dpp = without_dpp,
                            .legality = {ms_recorder_editor(recorder), function->target},
                            .switches = switches,
                            .exec = ms_amdgpu_register("exec"),
                            .physical = physical,
                            .origins = origins,
                            .births = births};
  g_array_set_size(births, function->n_instr_ids);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      ms_dpp_note_birth(&combiner, function->blocks[b]->instrs[i]);
  }
  for (uint32_t i = 0; i < moves->len; i++)
    visit_move(&combiner, ms_editor_instr(combiner.editor, g_array_index(moves, MsInstrId, i)));
}

static char *refuse(const MsFunction *function) {
  char *refusal = ms_pass_refuse_unless_amdgpu_ssa(function);
  return refusal ? refusal : ms_refuse_if_optnone(function);
}

static const MsRevision revisions[] = {
    {MS_DEFAULT_REVISION, N_("LLVM 22’s pass, without the folds that crash or go wrong"), 0},
    {"llvm-22", N_("What llc 22 does, defects included"), MS_DPP_KEEP_DEFECTS},
    {"before-scan-fix", N_("The EXEC scan runs past the last use to the end of the block"),
     MS_DPP_SCAN_TO_END},
    {"before-count-fix",
     N_("The EXEC scan counts instructions instead of operands, and can leave the block"),
     MS_DPP_COUNT_INSTRUCTIONS},
    {NULL},
};

const MsPass ms_pass_dpp_combine = {
    .name = "gcn-dpp-combine",
    .summary = N_("Folds DPP moves into the instructions that use them"),
    .llc_pass = "gcn-dpp-combine",
    .revisions = revisions,
    .refuse = refuse,
    .run = run,
};
