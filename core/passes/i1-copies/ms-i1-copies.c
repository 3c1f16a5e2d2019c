/* si-i1-copies: turns vreg_1 values, a boolean in each lane, into lane masks in scalar registers.
 *
 * A scalar instruction writes every lane's bit, active or not. So wherever inactive lanes still
 * hold a bit that someone will read, a write has to become a merge under EXEC. */
#include "passes/i1-copies/ms-i1-lowering.h"
#include "passes/ms-pass.h"

#include <glib/gi18n-lib.h>

static bool has_vreg_1(const MsFunction *function) {
  for (uint32_t i = 0; i < function->n_regs; i++)
    if (g_strcmp0(function->regs[i].klass, "vreg_1") == 0)
      return true;
  return false;
}

static char *refuse(const MsFunction *function) {
  char *refusal = ms_pass_refuse_unless_amdgpu_ssa(function);
  if (!refusal && function->header->selected)
    return g_strdup(_("This pass is for SelectionDAG's output, and the function says “selected: "
                      "true”: GlobalISel has lowered its lane masks already."));
  return refusal;
}

static void run(MsRecorder *recorder, uint32_t switches) {
  if (!has_vreg_1(ms_recorder_input(recorder)))
    return;
  MsI1Lowering lowering;
  ms_i1_lowering_init(&lowering, recorder, switches);

  /* First, while the class still tells a boolean from a mask. */
  ms_recorder_phase(recorder, _("Copies from vreg_1"));
  ms_i1_lower_copies_from(&lowering);

  /* PHIs look through copies, and leave many of them unused. */
  ms_recorder_phase(recorder, _("PHIs"));
  ms_i1_lower_phis(&lowering);

  ms_recorder_phase(recorder, _("Copies to vreg_1"));
  ms_i1_lower_copies_to(&lowering);

  ms_recorder_phase(recorder, _("Classes and flags"));
  ms_i1_finish(&lowering);
  ms_i1_lowering_clear(&lowering);
}

static const MsRevision revisions[] = {
    {MS_DEFAULT_REVISION,
     N_("As llc 22, but mends output that is wrong or would fail the verifier"), 0},
    {"llvm-22", N_("As llc 22, with its stale kill flags and classes; a crash becomes a finding"),
     MS_I1_LEAVES_ILLEGAL},
    {"before-phi-fix",
     N_("Lowers PHIs while it walks, so one that feeds an earlier PHI is retyped without merges"),
     MS_I1_LEAVES_ILLEGAL | MS_I1_LOWERS_WHILE_WALKING},
    {NULL},
};

const MsPass ms_pass_i1_copies = {
    .name = "si-i1-copies",
    .summary =
        N_("Lowers per-lane booleans to lane masks, merging them across divergent control flow"),
    .llc_pass = "si-i1-copies",
    .revisions = revisions,
    .refuse = refuse,
    .run = run,
};
