/* What v-swap-match swaps, a function for each rule by which it declines, and its older revision.
 */
#include "mir/ms-printer.h"
#include "ms-pass-cases.h"
#include "passes/swap-match/ms-swap-rules.h"

#include <string.h>

static const MsCaseSuite suite = {"v-swap-match", ""};

#define TRUE16 "gfx1100 +real-true16"
#define MOV(to, from, more) "$vgpr" #to " = V_MOV_B32_e32 $vgpr" #from ", implicit $exec" more "\n"
#define MOV16(to, from) "$vgpr" #to " = V_MOV_B16_t16_e32 $vgpr" #from ", implicit $exec\n"
#define FIRST MOV(2, 0, "")
#define MIDDLE MOV(0, 1, "")
#define LAST MOV(1, 2, "")
#define SWAP(more) "$vgpr0, $vgpr1 = V_SWAP_B32 $vgpr1, $vgpr0, implicit $exec" more "\n"
#define VIRTUALS(klass) "%0:" klass " = IMPLICIT_DEF\n%1:" klass " = IMPLICIT_DEF\n"
#define EXCHANGE(klass) \
  VIRTUALS(klass) "%2:" klass " = COPY %0\n%0:" klass " = COPY %1\n%1:" klass " = COPY %2\n"
#define SWAP_PART(part)                                                                       \
  "%0." part ":vreg_64, %1." part ":vreg_64 = V_SWAP_B32 %1." part ", %0." part ", implicit " \
  "$exec\n"
#define NOP "S_NOP 0\n"
#define NOPS_14 NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP
#define CALL "S_NOP 0, csr_amdgpu\n"

static const MsRewriteCase rewrites[] = {
    {"physical", "gfx900", FIRST MIDDLE LAST, FIRST SWAP("")},
    {"last-in-window", "gfx900", FIRST MIDDLE NOPS_14 "DBG_VALUE $vgpr0, $noreg\n" LAST,
     FIRST SWAP("") NOPS_14 "DBG_VALUE $vgpr0, $noreg\n"},
    {"wide", "gfx900", EXCHANGE("vreg_64"),
     VIRTUALS("vreg_64") SWAP_PART("sub0") SWAP_PART("sub1")},
    {"part", "gfx900",
     VIRTUALS("vreg_64") "%2:vgpr_32 = COPY %0.sub1\n%0.sub1:vreg_64 = COPY %1.sub1\n"
                         "%1.sub1:vreg_64 = COPY %2\nS_NOP 0, implicit %2\n",
     VIRTUALS("vreg_64") "%2:vgpr_32 = COPY %0.sub1\n" SWAP_PART("sub1") "S_NOP 0, implicit %2\n"},
    {"16-bit", TRUE16, MOV16(2_lo16, 0_lo16) MOV16(0_lo16, 1_hi16) MOV16(1_hi16, 2_lo16),
     MOV16(2_lo16, 0_lo16) "$vgpr0_lo16, $vgpr1_hi16 = V_SWAP_B16 $vgpr1_hi16, $vgpr0_lo16, "
                           "implicit $exec\n"},
    {"implicit-operands", "gfx900",
     MOV(2, 0, ", implicit killed $vgpr0_vgpr1") MOV(0, 1, ", implicit $vgpr7")
         MOV(1, 2, ", implicit-def $vgpr8, implicit $vgpr9"),
     FIRST SWAP(", implicit $vgpr7") "$vgpr8 = IMPLICIT_DEF\n"},
    {"definition-on-a-copy", "gfx900",
     FIRST "$vgpr0 = COPY $vgpr1, implicit-def $vgpr8\n" LAST "S_NOP 0, implicit $vgpr8\n",
     FIRST SWAP(", implicit-def $vgpr8") "S_NOP 0, implicit $vgpr8\n"},
    {"undef", "gfx900", FIRST "$vgpr0 = COPY undef $vgpr1\n" LAST,
     FIRST "$vgpr0, $vgpr1 = V_SWAP_B32 undef $vgpr1, $vgpr0, implicit $exec\n"},
    {"callee-saved", "gfx900", MOV(42, 40, "") MOV(40, 41, "") CALL MOV(41, 42, ""),
     MOV(42, 40, "") "$vgpr40, $vgpr41 = V_SWAP_B32 $vgpr41, $vgpr40, implicit $exec\n" CALL},
};

static const MsDeclineCase declines[] = {
    {"no-closing-move", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_e32", FIRST MIDDLE},
    {"no-swap-instruction", "gfx803", MS_CASE_AS_LLC, "V_MOV_B32_e32", FIRST MIDDLE LAST},
    {"not-vgpr", "gfx900", MS_CASE_AS_LLC, "COPY %0", EXCHANGE("sreg_32")},
    {"not-vgpr", "gfx90a", MS_CASE_AS_LLC, "COPY $agpr0",
     FIRST "$vgpr0 = COPY $agpr0\n$agpr0 = COPY $vgpr2\n"},
    {"virtual-16-bit", TRUE16, MS_CASE_AS_LLC, "COPY %0", EXCHANGE("vgpr_16")},
    {"odd-width", "gfx900", MS_CASE_MALFORMED, "COPY $vgpr1",
     "$vgpr4_vgpr5 = COPY $vgpr2_vgpr3\n$vgpr2_vgpr3 = COPY $vgpr1\n$vgpr1 = COPY $vgpr4_vgpr5\n"},
    {"in-bundle", "gfx900", MS_CASE_MALFORMED, "V_MOV_B32_e32",
     FIRST "S_NOP 0 {\n" MIDDLE "}\n" LAST},
    {"search-limit", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_e32", FIRST MIDDLE NOPS_14 NOP LAST},
    {"t-killed", "gfx900", MS_CASE_AS_LLC, "S_NOP $vgpr2_vgpr3",
     FIRST MIDDLE "S_NOP 0, implicit killed $vgpr2_vgpr3\n" LAST},
    {"t-written", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_e32 $vgpr2",
     FIRST MIDDLE MOV(2, 5, "") LAST},
    {"x-read", "gfx900", MS_CASE_AS_LLC, "S_NOP $vgpr0",
     FIRST MIDDLE "S_NOP 0, implicit $vgpr0\n" LAST},
    {"x-written", "gfx900", MS_CASE_AS_LLC, "IMPLICIT_DEF $vgpr0",
     FIRST MIDDLE "$vgpr0 = IMPLICIT_DEF\n" LAST},
    {"y-read", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_e32 $vgpr1", FIRST MIDDLE MOV(5, 1, "") LAST},
    {"y-written", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_e32 $vgpr1",
     FIRST MOV(1, 5, "") MIDDLE LAST},
    {"wide-implicit", "gfx900", MS_CASE_AS_LLC, "COPY $vgpr9",
     VIRTUALS("vreg_64") "%2:vreg_64 = COPY %0\n%0 = COPY %1, implicit $vgpr9\n%1 = COPY %2\n"},
    {"clobbered", "gfx900", MS_CASE_MENDED, "S_NOP $vgpr2",
     FIRST "S_NOP 0, implicit-def $vgpr2\n" MIDDLE LAST},
    {"clobbered", "gfx900", MS_CASE_MENDED, "V_MOV_B32_e32 $vgpr2_vgpr3",
     FIRST MOV(0, 1, ", implicit-def $vgpr2_vgpr3") LAST},
    {"clobbered", "gfx900", MS_CASE_MENDED, "S_NOP csr_amdgpu", FIRST MIDDLE CALL LAST},
    {"indirect-move", "gfx900", MS_CASE_MENDED, "V_MOV_B32_e32 $m0",
     MOV(2, 0, ", implicit $m0") MIDDLE LAST},
    {"indirect-move", "gfx900", MS_CASE_MENDED, "V_MOV_B32_e32 $m0",
     FIRST MOV(0, 1, ", implicit $m0") LAST},
    {"indirect-move", "gfx900", MS_CASE_MENDED, "V_MOV_B32_e32 $m0",
     FIRST MIDDLE MOV(1, 2, ", implicit $m0")},
    {"exec-changed", "gfx900", MS_CASE_MENDED, "S_MOV_B64 $exec",
     FIRST MIDDLE "$exec = S_MOV_B64 1\n" LAST},
    {"other-source", "gfx900", MS_CASE_MENDED, "V_MOV_B32_e32 $vgpr5",
     FIRST MOV(0, 5, ", implicit $vgpr1") LAST},
    {"result-undefined", "gfx900", MS_CASE_MENDED, "COPY %1",
     VIRTUALS("vreg_64") "%2:vgpr_32 = COPY %0.sub0\n%0.sub0 = COPY %1.sub0\n"
                         "%1.sub0 = COPY %2, implicit-def %1\n"},
    {"no-16-bit-swap", TRUE16, MS_CASE_ILLEGAL, "COPY $vgpr200_lo16",
     "$vgpr2_lo16 = COPY $vgpr0_lo16\n$vgpr0_lo16 = COPY $vgpr200_lo16\n"
     "$vgpr200_lo16 = COPY $vgpr2_lo16\n"},
};

/* The last rule declines nothing. */
static void test_every_rule(void) {
  ms_case_assert_covered(&suite, ms_swap_rules, MS_SWAP_X_KILLED, declines, G_N_ELEMENTS(declines));
}

static void test_colours(void) {
  g_autoptr(MsFunction) function = ms_case_read(&suite, "gfx900", FIRST MIDDLE NOP LAST NOP);
  g_autoptr(MsStage) stage = ms_test_run_pass("v-swap-match", function);
  const MsStep *step = ms_case_find_step(stage, "candidate");
  uint32_t n_boxes[MS_TONE_TEAL + 1] = {0};
  for (uint32_t i = 0; i < step->n_marks; i++) {
    n_boxes[step->marks[i].tone] += step->marks[i].kind == MS_MARK_OPERAND;
    if (step->marks[i].kind == MS_MARK_SPAN)
      g_assert_cmpstr(step->marks[i].text, ==, "searched 3/16");
  }
  for (uint32_t role = 0; role < 3; role++)
    g_assert_cmpuint(n_boxes[step->facts[role].tone], ==, 2);
}

static void assert_swapped_before_fix(const char *body, const char *expected) {
  g_autoptr(MsFunction) function = ms_case_read(&suite, "gfx900", body);
  g_autoptr(MsFunction) wanted = ms_case_read(&suite, "gfx900", expected);
  g_autoptr(MsStage) stage = ms_test_run_pass("v-swap-match@before-liveness-fix", function);
  g_assert_true(ms_function_equal(stage->after, wanted));
  g_assert_cmpstr(ms_case_find_step(stage, "swap")->differs_from, ==, MS_DEFAULT_REVISION);
}

static void test_before_liveness_fix(void) {
  assert_swapped_before_fix(FIRST MOV(0, 1, ", implicit $m0") LAST, FIRST SWAP(""));
  assert_swapped_before_fix(FIRST MIDDLE MOV(1, 2, ", implicit-def $vgpr8"), FIRST SWAP(""));
  assert_swapped_before_fix(FIRST MIDDLE "S_NOP 0, implicit killed $vgpr2\n" LAST,
                            FIRST SWAP("") "S_NOP 0, implicit killed $vgpr2\n");
}

static int verify(const MsStage *stage) {
  g_autoptr(GString) text = g_string_new(NULL);
  ms_print_function(text, stage->after);
  g_auto(MsTestRun) run = ms_test_llc(
      "-mtriple=amdgcn -mcpu=gfx900 -run-pass=none -verify-machineinstrs", text->str, 60);
  return run.status;
}

static void test_example(void) {
  g_autoptr(MsStage) before =
      ms_case_run_example("swap-liveness.mir", "v-swap-match@before-liveness-fix");
  g_autoptr(MsStage) today = ms_case_run_example("swap-liveness.mir", "v-swap-match");
  g_assert_cmpuint(before->n_findings, ==, 1);
  g_assert_cmpuint(today->n_findings, ==, 0);
  g_assert_nonnull(ms_case_find_step(today, "swap"));
  if (!ms_test_need_program("llc-22"))
    return;
  g_assert_cmpint(verify(before), !=, 0);
  g_assert_cmpint(verify(today), ==, 0);
}

/* An opcode that is gone and one that has gained an operand do not stop the match. */
static void test_older_mir(void) {
  g_autoptr(MsFunction) function =
      ms_case_read(&suite, "gfx900", FIRST "S_OF_THE_PAST 1\n" MIDDLE LAST "S_ENDPGM\n");
  g_autoptr(MsStage) stage = ms_test_run_pass("v-swap-match", function);
  g_autofree char *text = ms_case_body_text(stage->after);
  g_assert_nonnull(strstr(text, "V_SWAP_B32"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_case_add_rewrites(&suite, rewrites, G_N_ELEMENTS(rewrites));
  ms_case_add_declines(&suite, declines, G_N_ELEMENTS(declines));
  g_test_add_func("/v-swap-match/every-rule", test_every_rule);
  g_test_add_func("/v-swap-match/colours", test_colours);
  g_test_add_func("/v-swap-match/before-liveness-fix", test_before_liveness_fix);
  g_test_add_func("/v-swap-match/example", test_example);
  g_test_add_func("/v-swap-match/older-mir", test_older_mir);
  return g_test_run();
}
