/* Each rule of si-i1-copies, and each way in which its revisions differ. */
#include "ms-parity.h"
#include "ms-random-functions.h"
#include "ms-step-checks.h"

#include "mir/ms-printer.h"

#include <string.h>

#define TARGET "-mtriple=amdgcn -mcpu=gfx900"
#define FLOW ", implicit-def dead $exec, implicit-def dead $scc, implicit $exec\n"
#define ENTRY                         \
  "bb.0:\n"                           \
  "  liveins: $vgpr0, $sgpr0, $vcc\n" \
  "  %0:vgpr_32 = COPY $vgpr0\n"      \
  "  %1:sreg_32 = COPY $sgpr0\n"      \
  "  %2:sreg_64 = V_CMP_EQ_U32_e64 0, %0, implicit $exec\n"
#define COMPARE(reg) "  %" reg ":sreg_64 = V_CMP_LT_U32_e64 " reg ", %0, implicit $exec\n"
#define BOOLEAN(reg, source) "  %" reg ":vreg_1 = COPY " source "\n"
#define IF(block) "  %3:sreg_64 = SI_IF %2, %bb." block FLOW
#define SET_SCC "  S_CMP_EQ_U32 %1, 0, implicit-def $scc\n"
#define BRANCH(block) "  S_CBRANCH_SCC1 %bb." block ", implicit $scc\n"
#define USE(reg) "  %99:sreg_64 = COPY %" reg "\n  S_ENDPGM 0, implicit %99\n"
/* A divergent `if` around bb.1, with %10 from bb.0 and %11 from bb.1. */
#define TRIANGLE(first, second)        \
  ENTRY first IF("2") "bb.1:\n" second \
                      "bb.2:\n  %12:vreg_1 = PHI %10, %bb.0, %11, %bb.1\n" USE("12")
/* bb.1 is a loop, and %11 is used after it. */
#define LOOP(body) ENTRY "bb.1:\n" body "  SI_LOOP %2, %bb.1" FLOW "bb.2:\n" USE("11")
#define CONSTANT(mask, reg, value) \
  "  %" mask ":sreg_64 = S_MOV_B64 " value "\n" BOOLEAN(reg, "%" mask)

/* What llc 22 makes of a case. */
typedef enum {
  SAME,
  ILLEGAL,
  CRASH
} Llc;

typedef struct {
  const char *name;
  const char *rule;
  const char *expected; /* A piece of the default's result. */
  Llc llc;
  const char *body;
} Case;

static const Case cases[] = {
    {"merge", "merge", "S_ANDN2_B64 %2, $exec", SAME,
     TRIANGLE(BOOLEAN("10", "%2"), COMPARE("4") BOOLEAN("11", "%4"))},
    {"sources", "sources", "S_AND_B64 %4, $exec", SAME,
     TRIANGLE(CONSTANT("5", "10", "0"), COMPARE("4") BOOLEAN("11", "%4"))},
    {"not-exec", "merge-folded", "S_XOR_B64 $exec, -1", SAME,
     TRIANGLE(CONSTANT("5", "10", "-1"), CONSTANT("4", "11", "0"))},
    {"or-not-exec", "ssa-phi", "S_ORN2_B64 %4, $exec", SAME,
     TRIANGLE(CONSTANT("5", "10", "-1"), COMPARE("4") BOOLEAN("11", "%4"))},
    {"or-exec", "phi-replaced", "S_OR_B64 %2, $exec", SAME,
     TRIANGLE(BOOLEAN("10", "%2"), CONSTANT("4", "11", "-1"))},
    {"all-undefined", "ssa-undefined", "%12:sreg_64 = IMPLICIT_DEF", SAME,
     TRIANGLE("  %10:vreg_1 = IMPLICIT_DEF\n", "  %11:vreg_1 = IMPLICIT_DEF\n")},
    {"undefined-incoming", "starts-undefined", "%12:sreg_64 = PHI", SAME,
     TRIANGLE("  %10:vreg_1 = IMPLICIT_DEF\n", COMPARE("4") BOOLEAN("11", "%4"))},
    {"uniform", "all-sources", "PHI %2, %bb.1, %4, %bb.2", SAME,
     ENTRY SET_SCC BRANCH("2") "bb.1:\n" BOOLEAN("10", "%2") "  S_BRANCH %bb.3\nbb.2:\n" COMPARE(
         "4") BOOLEAN("11", "%4") "bb.3:\n  %12:vreg_1 = PHI %10, %bb.1, %11, %bb.2\n" USE("12")},
    {"kept", "phi-kept", "%12:sreg_64 = PHI %10, %bb.1, %11, %bb.2", SAME,
     ENTRY "  %10:vreg_1 = V_CMP_EQ_U32_e64 1, %0, implicit $exec\n"
           "  %11:vreg_1 = V_CMP_EQ_U32_e64 2, %0, implicit $exec\n" SET_SCC BRANCH(
               "2") "bb.1:\n  S_BRANCH %bb.3\nbb.2:\nbb.3:\n"
                    "  %12:vreg_1 = PHI %10, %bb.1, %11, %bb.2\n" USE("12")},
    {"loop", "loop", "%11:sreg_64 = S_OR_B64", SAME, LOOP(COMPARE("4") BOOLEAN("11", "%4"))},
    {"loop-entry", "starts-undefined", "IMPLICIT_DEF", SAME, LOOP(BOOLEAN("11", "%2"))},
    {"plain-copy", "plain-copy", "%10:sreg_64 = COPY %2\n", SAME,
     ENTRY BOOLEAN("10", "killed %2") USE("10")},
    {"unused", "unused", "implicit $exec\n  S_ENDPGM", SAME,
     ENTRY BOOLEAN("10", "%2") "  S_ENDPGM 0\n"},
    {"implicit-def", "retype", "%10:sreg_64 = IMPLICIT_DEF", SAME,
     ENTRY "  %10:vreg_1 = IMPLICIT_DEF\n" USE("10")},
    {"to-vector", "select", "%10:sreg_64_xexec = COPY", SAME,
     ENTRY BOOLEAN("10", "%2") "  $vgpr1 = COPY %10\n  S_ENDPGM 0\n"},
    {"from-vector", "compare", "V_CMP_NE_U32_e64 %0, 0", SAME, ENTRY BOOLEAN("10", "%0") USE("10")},
    {"other-definition", "other-definition", "%10:vreg_1", SAME,
     ENTRY "  %10:vreg_1 = V_CMP_EQ_U32_e64 1, %0, implicit $exec\n" USE("10")},
    {"ahead-of-scc", "merge", "implicit-def $scc\n  S_CMP_EQ_U32", SAME,
     TRIANGLE(BOOLEAN("10", "%2"), COMPARE("4") BOOLEAN("11", "%4") SET_SCC BRANCH("2"))},

    {"defined-after-scc", "merge", "S_CMP_LG_U32", ILLEGAL,
     TRIANGLE(BOOLEAN("10", "%2"), SET_SCC COMPARE("4") BOOLEAN("11", "%4") BRANCH("2"))},
    {"stale-kill", "clear-kill", "S_NOP 0, implicit %4", ILLEGAL,
     TRIANGLE(BOOLEAN("10", "%2"),
              COMPARE("4") BOOLEAN("11", "%4") "  S_NOP 0, implicit killed %4\n")},
    {"lost-class", "narrow-class", "%11:sreg_64_xexec = V_CMP", ILLEGAL,
     ENTRY "  %4:sreg_64_xexec = V_CMP_LT_U32_e64 4, %0, implicit $exec\n"
           "  %5:vgpr_32 = V_CNDMASK_B32_e64 0, 0, 0, 1, %4, implicit $exec\n" BOOLEAN(
               "10", "%4") "bb.1:\n  %11:vreg_1 = PHI %10, %bb.0\n" USE("11")},
    {"physical-mask", "compare", "sreg_64 = COPY $vcc", ILLEGAL,
     ENTRY BOOLEAN("10", "$vcc") USE("10")},
    {"vector-into-phi", "compare", "V_CMP_NE_U32_e64 %0, 0", ILLEGAL,
     TRIANGLE(BOOLEAN("10", "%2"), BOOLEAN("11", "%0"))},

    {"copy-of-merged-copy", "merge", "S_AND_B64 %10, $exec", CRASH,
     ENTRY "bb.1:\n" BOOLEAN("10", "%2") BOOLEAN(
         "11", "%10") "  SI_LOOP %2, %bb.1" FLOW "bb.2:\n  S_NOP 0, implicit %10\n" USE("11")},
    {"copy-of-exec", "incoming-values", "S_AND_B64 %11, $exec", CRASH,
     ENTRY "  %5:sreg_64 = SI_IF %2, %bb.1" FLOW
           "bb.1:\n" BOOLEAN("10", "%2") "  %11:sreg_64 = COPY $exec\n" IF(
               "3") "bb.2:\nbb.3:\n  %12:vreg_1 = PHI %10, %bb.1, %11, %bb.2\n" USE("12")},
    {"no-definition", "incoming-values", "%12:sreg_64 = PHI", CRASH,
     ENTRY IF("2") "bb.1:\n" BOOLEAN(
         "11", "%2") "bb.2:\n  %12:vreg_1 = PHI undef %10:vreg_1, %bb.0, %11, %bb.1\n" USE("12")},
    {"unreachable", "plain-copy", "%11:sreg_64 = COPY %4", CRASH,
     ENTRY "  S_ENDPGM 0\nbb.1:\n  %4:sreg_64 = S_MOV_B64 0\n" BOOLEAN("11", "%4") USE("11")},
};

static char *document_for(const char *body) {
  g_autoptr(GString) indented = g_string_new(body);
  g_string_replace(indented, "\n", "\n  ", 0);
  return g_strdup_printf("---\nname: f\ntracksRegLiveness: true\nbody: |\n  %s\n...\n",
                         indented->str);
}

static void check_against_llc(const Case *c, const MsInput *input) {
  g_auto(MsTestRun) reads = ms_test_llc(TARGET " -run-pass=none", input->mir, 60);
  g_auto(MsTestRun) runs = ms_test_llc(TARGET " -run-pass=si-i1-copies", input->mir, 60);
  if (reads.status != 0) {
    /* The verifier has no place for a vreg_1 that a compare defines. */
    g_assert_nonnull(strstr(c->body, "vreg_1 = V_CMP"));
    return;
  }
  g_assert_cmpint(runs.status != 0, ==, c->llc == CRASH);
  if (c->llc == ILLEGAL) {
    g_auto(MsTestRun) verifies =
        ms_test_llc(TARGET " -run-pass=si-i1-copies -verify-machineinstrs", input->mir, 60);
    g_assert_cmpint(verifies.status, !=, 0);
  }
  MsParity equal = {"si-i1-copies@llvm-22"};
  MsParity legal = {"si-i1-copies"};
  ms_parity_compare(input, &equal);
  ms_parity_verify(input, &legal);
  g_assert_cmpuint(equal.passed + legal.passed, ==, 2);
}

static void test_case(const void *data) {
  const Case *c = data;
  g_autofree char *mir = document_for(c->body);
  g_autoptr(MsFunction) function = ms_test_read(mir, "gfx900");
  g_autoptr(MsStage) stage = ms_test_run_pass("si-i1-copies", function);
  g_autoptr(MsStage) llvm = ms_test_run_pass("si-i1-copies@llvm-22", function);
  g_autoptr(GString) result = g_string_new(NULL);
  ms_print_body(result, stage->after, 0);
  if (!strstr(result->str, c->expected))
    g_error("no “%s” in:\n%s", c->expected, result->str);
  ms_expect_step(stage, c->rule);
  ms_assert_steps_sound(stage);
  g_assert_cmpuint(stage->n_findings, ==, 0);
  g_assert_cmpuint(llvm->n_findings, ==, c->llc == CRASH);
  g_assert_cmpint(ms_stage_offers_comparison(stage), ==, c->llc != SAME);
  if (ms_test_need_program("llc-22"))
    check_against_llc(c, &(MsInput){c->name, TARGET, mir});
}

static void test_phi_review(void) {
  g_autoptr(MsFunction) function = ms_read_example("i1-phi.mir");
  g_autoptr(MsStage) old = ms_test_run_pass("si-i1-copies@before-phi-fix", function);
  g_autoptr(MsStage) stage = ms_test_run_pass("si-i1-copies", function);
  g_assert_cmpint(ms_expect_step(old, "already-retyped")->kind, ==, MS_STEP_DECLINE);
  g_assert_null(ms_find_step(old, "merge-folded"));
  g_assert_null(ms_find_step(stage, "already-retyped"));
  ms_expect_step(stage, "merge-folded");
  ms_expect_step(stage, "no-loop");
}

static void test_unsuitable(void) {
  static const char *const inputs[] = {
      "# RUN: llc -mtriple=x86_64 %s\n---\nname: f\nbody: |\n  bb.0:\n    RET64\n",
      "# RUN: llc " TARGET " %s\n---\nname: f\nbody: |\n  bb.0:\n    %0:vreg_1 = IMPLICIT_DEF\n"
      "    %0:vreg_1 = IMPLICIT_DEF\n",
      "# RUN: llc " TARGET " %s\n---\nname: f\nselected: true\nbody: |\n  bb.0:\n"
      "    %0:vreg_1 = IMPLICIT_DEF\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
    g_autoptr(MsFunction) function = ms_test_read(inputs[i], NULL);
    g_autoptr(MsStage) stage = ms_test_run_pass("si-i1-copies", function);
    g_assert_nonnull(stage->refusal);
    g_assert_cmpuint(stage->n_edits, ==, 0);
  }
}

/* Each PHI hands its value to the next, so all their uses end up on one register. */
static void test_long_chain(void) {
  enum {
    N_PHIS = 500
  };
  g_autoptr(GString) body = g_string_new(ENTRY BOOLEAN("p0", "%2"));
  for (int i = 1; i <= N_PHIS; i++)
    g_string_append_printf(body,
                           "bb.%d:\n  %%p%d:vreg_1 = PHI %%p%d, %%bb.%d\n  $vgpr1 = COPY %%p%d\n",
                           i, i, i - 1, i - 1, i);
  g_string_append(body, "  S_ENDPGM 0\n");
  g_autofree char *mir = document_for(body->str);
  g_autoptr(MsFunction) function = ms_test_read(mir, "gfx900");
  g_autoptr(MsStage) stage = ms_test_run_pass("si-i1-copies", function);
  g_assert_cmpuint(stage->n_edits, <, 10 * N_PHIS);
  if (!ms_test_need_program("llc-22"))
    return;
  MsParity parity = {"si-i1-copies@llvm-22"};
  ms_parity_compare(&(MsInput){"chain", TARGET, mir}, &parity);
  ms_parity_finish(&parity);
}

/* The default departs from llvm-22 only where it says so, and only if llc's result is illegal. */
static void test_default_stays_close(void) {
  bool has_llc = ms_test_need_program("llc-22");
  uint32_t n_seeds = g_test_thorough() ? 5000 : 600;
  uint32_t differing = 0;
  for (uint32_t seed = 0; seed < n_seeds; seed++) {
    g_autoptr(GString) mir = g_string_new(NULL);
    (seed % 2 ? ms_random_i1_tangle : ms_random_i1_function)(mir, "f", seed, 64);
    g_autoptr(MsFunction) function = ms_test_read(mir->str, "gfx900");
    g_autoptr(MsStage) stage = ms_test_run_pass("si-i1-copies", function);
    g_autoptr(MsStage) llvm = ms_test_run_pass("si-i1-copies@llvm-22", function);
    ms_assert_steps_sound(stage);
    if (ms_function_equal(stage->after, llvm->after))
      continue;
    g_assert_true(ms_stage_offers_comparison(stage));
    if (has_llc && (++differing < 20 || g_test_thorough())) {
      g_auto(MsTestRun) run =
          ms_test_llc(TARGET " -run-pass=si-i1-copies -verify-machineinstrs", mir->str, 60);
      if (run.status == 0)
        g_error("llc's result is legal with seed %u, yet the default differs", seed);
    }
  }
  g_test_message("the default differs on %u of %u functions", differing, n_seeds);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/i1-rules/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/i1-rules/phi-review", test_phi_review);
  g_test_add_func("/i1-rules/long-chain", test_long_chain);
  g_test_add_func("/i1-rules/unsuitable", test_unsuitable);
  g_test_add_func("/i1-rules/default-stays-close", test_default_stays_close);
  return g_test_run();
}
