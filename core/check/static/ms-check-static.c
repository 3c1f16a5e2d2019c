#include "check/ms-check.h"
#include "check/ms-findings.h"
#include "check/ms-scope.h"

static bool is_known(const MsStage *stage, const MsFinding *finding) {
  for (uint32_t i = 0; i < stage->n_findings; i++)
    if (stage->findings[i].instr == finding->instr &&
        g_str_equal(stage->findings[i].rule, finding->rule))
      return true;
  return false;
}

MsStage *ms_check_statically(MsStage *stage) {
  if (stage->refusal || !ms_stage_is_of_mir(stage) ||
      !ms_arch_is_amdgpu(ms_target_arch(stage->after->target)))
    return ms_stage_ref(stage);
  g_auto(MsFindings) findings = ms_findings_new();
  ms_check_modes(stage, &findings);
  ms_check_reads(stage, &findings);
  ms_check_flow(stage, &findings);

  for (uint32_t i = findings.list->len; i-- > 0;)
    if (is_known(stage, &g_array_index(findings.list, MsFinding, i)))
      g_array_remove_index(findings.list, i);
  if (findings.list->len == 0)
    return ms_stage_ref(stage);
  return ms_stage_new_with_findings(stage, (void *)findings.list->data, findings.list->len);
}
