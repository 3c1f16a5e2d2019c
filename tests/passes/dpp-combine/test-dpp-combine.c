/* What gcn-dpp-combine folds, what its steps show, and its older revisions. */
#include "ms-dpp-cases.h"
#include "target/ms-decode.h"

#include <string.h>

#define HALF(n, part) \
  "%" #n ":vgpr_32 = V_MOV_B32_dpp %12." part ", %11." part ", 273, 15, 15, 1" EXEC
#define TWO_PAIRS "%8:vreg_128 = REG_SEQUENCE %11, %subreg.sub0_sub1, %11, %subreg.sub2_sub3\n"
#define QUAD "%8:vreg_128 = IMPLICIT_DEF\n"

static const MsRewriteCase cases[] = {
    {"plain", "gfx900", MOVE ADD, FOLDED_ADD},
    {"gfx8", "gfx803", MOVE "%4:vgpr_32 = V_NOT_B32_e32 %3" EXEC,
     "%4:vgpr_32 = V_NOT_B32_dpp %2, %0, 273, 15, 15, 1" EXEC},
    {"last-in-budget", "gfx900", MOVE NOPS_19 "DBG_VALUE 0, $noreg\n" ADD "$exec = S_MOV_B64 0\n",
     NOPS_19 "DBG_VALUE 0, $noreg\n" FOLDED_ADD "$exec = S_MOV_B64 0\n"},
    {"zero-old", "gfx900", CONSTANT(0) "%3:vgpr_32 = V_MOV_B32_dpp %9, %0, 273, 15, 15, 0" EXEC ADD,
     CONSTANT(0) "%7:vgpr_32 = IMPLICIT_DEF\n"
                 "%4:vgpr_32 = V_ADD_U32_dpp %7, %0, %1, 273, 15, 15, 1" EXEC},
    {"identity", "gfx900", MASKED_MOVE(2147483647) "%4:vgpr_32 = V_MIN_I32_e64 %1, %3" EXEC,
     CONSTANT(2147483647) "%4:vgpr_32 = V_MIN_I32_dpp %1, %0, %1, 273, 14, 15, 0" EXEC},
    {"float-reversal", "gfx900", MOVE "%4:vgpr_32 = nnan V_SUB_F32_e64 1, %1, 2, %3, 0, 0" FLOAT,
     "%4:vgpr_32 = nnan V_SUBREV_F32_dpp %2, 2, %0, 1, %1, 273, 15, 15, 1" FLOAT},
    {"away-from-reversal", "gfx900", MOVE "%4:vgpr_32 = V_SUBREV_U32_e32 %1, %3" EXEC,
     "%4:vgpr_32 = V_SUB_U32_dpp %2, %0, %1, 273, 15, 15, 1" EXEC},
    {"shift-on-gfx11", "gfx1100", MOVE "%4:vgpr_32 = V_LSHLREV_B32_e32 %3, %1" EXEC,
     "%4:vgpr_32 = V_LSHLREV_B32_dpp %2, %0, %1, 273, 15, 15, 1" EXEC},
    {"scalar-src1", "gfx1150", MOVE "%4:vgpr_32 = V_ADD3_U32_e64 %3, %10, 5" EXEC,
     "%4:vgpr_32 = V_ADD3_U32_e64_dpp %2, %0, %10, 5, 273, 15, 15, 1" EXEC},
    {"comparison", "gfx1100",
     MOVE "%4:sreg_32 = V_CMP_LT_U32_e64 %1, %3" EXEC "S_NOP 0, implicit %4\n",
     "%4:sreg_32 = V_CMP_GT_U32_e64_dpp %0, %1, 273, 15, 15, 1" EXEC "S_NOP 0, implicit %4\n"},
    {"sequence", "gfx900", MOVE PAIR("%3", "%1") ADD_LOW, FOLDED_ADD},
    {"wide", "gfx90a", WIDE_MOVE(337) "%4:vreg_64_align2 = V_CEIL_F64_e32 %3" FLOAT,
     "%4:vreg_64_align2 = V_CEIL_F64_dpp %12, 0, %11, 337, 15, 15, 1" FLOAT},
    {"real-wide-move", "gfx942", WIDE_MOVE(337),
     "%3:vreg_64_align2 = V_MOV_B64_dpp %12, %11, 337, 15, 15, 1" EXEC},
    {"split", "gfx900", WIDE_MOVE(273),
     HALF(6, "sub0") HALF(7, "sub1") "%3:vreg_64_align2 = REG_SEQUENCE %6, %subreg.sub0, %7, "
                                     "%subreg.sub1\n"},
    {"split-part", "gfx900",
     QUAD "%3:vreg_64 = V_MOV_B64_DPP_PSEUDO %12, %8.sub2_sub3, 273, 15, 15, 1" EXEC
          "%4:vgpr_32 = V_NOT_B32_e32 %3.sub0" EXEC "%5:vgpr_32 = V_NOT_B32_e32 %3.sub1" EXEC,
     QUAD "%4:vgpr_32 = V_NOT_B32_dpp %12.sub0, %8.sub2, 273, 15, 15, 1" EXEC
          "%5:vgpr_32 = V_NOT_B32_dpp %12.sub1, %8.sub3, 273, 15, 15, 1" EXEC},
    {"untraced-old", "gfx900",
     TWO_PAIRS MASKED_MOVE(0) "%4:vgpr_32 = V_OR_B32_e32 %3, %8.sub1" EXEC,
     TWO_PAIRS CONSTANT(0) "%4:vgpr_32 = V_OR_B32_dpp %8.sub1, %0, %8.sub1, 273, 14, 15, 0" EXEC},
    {"stale-kill", "gfx900", MOVE "S_NOP 0, implicit killed %0\n" ADD,
     "S_NOP 0, implicit %0\n" FOLDED_ADD},
};

static MsStage *run(const char *pass, const char *target, const char *body) {
  g_autoptr(MsFunction) function = ms_case_read(&dpp_suite, target, body);
  return ms_test_run_pass(pass, function);
}

static void test_steps(void) {
  static const char *const rules[] = {"candidate", "exec-unchanged", "old-unseen", "use-can-fold",
                                      "fold"};
  g_autoptr(MsStage) stage = run("gcn-dpp-combine", "gfx900", MOVE NOP ADD NOP);
  g_assert_cmpuint(stage->n_steps, ==, G_N_ELEMENTS(rules));
  for (uint32_t i = 0; i < stage->n_steps; i++)
    g_assert_cmpstr(stage->steps[i].rule, ==, rules[i]);
  const MsStep *scan = &stage->steps[1];
  const MsMark *span = &scan->marks[scan->n_marks - 1];
  g_assert_cmpint(span->kind, ==, MS_MARK_SPAN);
  g_assert_cmpuint(span->last, ==, stage->steps[4].instr);
  g_assert_cmpstr(span->text, ==, "uses 1/10, scanned 2/20");
}

static void test_rollback(void) {
  g_autoptr(MsStage) stage = run("gcn-dpp-combine", "gfx900", MOVE "$vgpr0 = COPY %3\n" ADD);
  g_assert_cmpuint(stage->n_edits, ==, 0);
  g_assert_nonnull(ms_case_find_step(stage, "use-can-fold"));
  g_assert_nonnull(strstr(ms_case_find_step(stage, "not-valu")->sentence, "rolled back"));
}

static void check_diagram(const char *cpu, uint32_t wave_size, int control) {
  g_autofree char *body =
      g_strdup_printf("%%3:vgpr_32 = V_MOV_B32_dpp %%2, %%0, %d, 15, 15, 1" EXEC, control);
  g_autoptr(MsStage) stage = run("gcn-dpp-combine", cpu, body);
  const MsLaneDiagram *diagram = stage->steps[0].diagram;
  g_assert_cmpint(!diagram, ==, ms_dpp_source_lane(control, 0, wave_size) == MS_DPP_INVALID);
  for (uint32_t lane = 0; diagram && lane < wave_size; lane++) {
    int8_t drawn = diagram->rows[1].cells[lane % diagram->n_lanes].reads;
    int row_start = (int)(lane - lane % diagram->n_lanes);
    g_assert_cmpint(drawn < 0 ? MS_DPP_OUT_OF_BOUNDS : drawn + row_start, ==,
                    ms_dpp_source_lane(control, lane, wave_size));
  }
}

static void test_diagrams(void) {
  for (int control = 0; control <= 0x170; control++)
    check_diagram(control < 0x150 ? "gfx900" : "gfx1030", control < 0x150 ? 64 : 32, control);
}

static void test_unsuitable(void) {
  g_autoptr(MsStage) stage = run("gcn-dpp-combine", "gfx900", MOVE ADD ADD);
  g_assert_nonnull(strstr(stage->refusal, "SSA"));
  g_assert_cmpuint(stage->n_edits, ==, 0);
}

static void test_copy_cycle(void) {
  const char *body = "%8:vgpr_32 = COPY %9\n%9:vgpr_32 = COPY %8\n"
                     "%3:vgpr_32 = V_MOV_B32_dpp %9, %0, 273, 14, 15, 0" EXEC ADD;
  g_autoptr(MsStage) stage = run("gcn-dpp-combine", "gfx900", body);
  g_assert_nonnull(ms_case_find_step(stage, "old-not-constant"));
  g_autoptr(MsStage) as_llc = run("gcn-dpp-combine@llvm-22", "gfx900", body);
  g_assert_cmpuint(as_llc->n_findings, ==, 1);
  g_assert_cmpstr(as_llc->findings[0].rule, ==, "hang");
}

static void test_before_scan_fix(void) {
  g_autoptr(MsStage) before =
      ms_case_run_example("dpp-exec-scan.mir", "gcn-dpp-combine@before-scan-fix");
  g_assert_false(ms_stage_changes(before));
  g_assert_cmpstr(ms_case_find_step(before, "exec-changed")->differs_from, ==, MS_DEFAULT_REVISION);
  g_autoptr(MsStage) today = ms_case_run_example("dpp-exec-scan.mir", "gcn-dpp-combine");
  g_autofree char *text = ms_case_body_text(today->after);
  g_assert_null(strstr(text, "V_MOV_B32_dpp"));
}

static void test_before_count_fix(void) {
  g_autoptr(MsStage) before =
      ms_case_run_example("dpp-scan-overrun.mir", "gcn-dpp-combine@before-count-fix");
  g_assert_cmpuint(before->n_findings, ==, 1);
  g_assert_cmpstr(before->findings[0].rule, ==, "scan-overrun");
  g_assert_nonnull(strstr(before->steps[before->findings[0].step].sentence, "assumes"));
  g_autoptr(MsStage) today = ms_case_run_example("dpp-scan-overrun.mir", "gcn-dpp-combine");
  g_assert_cmpuint(today->n_findings, ==, 0);
  g_assert_nonnull(ms_case_find_step(today, "exec-unchanged"));

  g_autoptr(MsStage) single = run("gcn-dpp-combine@before-count-fix", "gfx900", MOVE ADD);
  g_assert_true(ms_stage_changes(single));
}

static void test_wave_reduction(void) {
  g_autoptr(MsStage) stage = ms_case_run_example("wave-reduction.mir", "gcn-dpp-combine");
  g_autofree char *text = ms_case_body_text(stage->after);
  g_assert_nonnull(strstr(text, "V_ADD_U32_dpp"));
  g_assert_nonnull(ms_case_find_step(stage, "old-as-identity"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_case_add_rewrites(&dpp_suite, cases, G_N_ELEMENTS(cases));
  g_test_add_func("/gcn-dpp-combine/steps", test_steps);
  g_test_add_func("/gcn-dpp-combine/rollback", test_rollback);
  g_test_add_func("/gcn-dpp-combine/diagrams", test_diagrams);
  g_test_add_func("/gcn-dpp-combine/unsuitable", test_unsuitable);
  g_test_add_func("/gcn-dpp-combine/copy-cycle", test_copy_cycle);
  g_test_add_func("/gcn-dpp-combine/before-scan-fix", test_before_scan_fix);
  g_test_add_func("/gcn-dpp-combine/before-count-fix", test_before_count_fix);
  g_test_add_func("/gcn-dpp-combine/wave-reduction", test_wave_reduction);
  return g_test_run();
}
