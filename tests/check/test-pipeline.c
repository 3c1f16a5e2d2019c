/* Many passes of one function: the inputs that they share, and the one line for them all. */
#include "check/pipeline/ms-check-batch.h"
#include "check/pipeline/ms-verdict-summary.h"
#include "diff/ms-diff.h"
#include "ms-pairs.h"
#include "ms-test.h"

#define SHOW "S_ENDPGM 0, implicit $vgpr3\n"
#define RIGHT "-$vgpr3 = V_LSHLREV_B32_e32 1, $vgpr0\n+$vgpr3 = V_ADD_U32_e32 $vgpr0, $vgpr0\n" SHOW
#define WRONG "-$vgpr3 = COPY $vgpr0\n+$vgpr3 = COPY $vgpr1\n" SHOW
#define SILENT "+$vgpr3 = COPY $vgpr1\nS_ENDPGM 0\n"
#define UNCHANGED "S_ENDPGM 0\n"
#define X86(row) "# RUN: llc -mtriple=x86_64 %s\n---\nname: f\nbody: |\n  bb.0:\n    " row "\n"

typedef struct {
  const char *pass, *patch;
} Pass;

static void assert_line(const Pass *passes, MsVerdictKind kind, const char *pattern) {
  g_autoptr(MsVerdictSummary) summary = ms_verdict_summary_new();
  for (; passes->pass; passes++) {
    g_autoptr(MsVerdict) verdict = ms_check_patch("gfx900", passes->pass, passes->patch);
    ms_verdict_summary_add(summary, verdict);
  }
  g_autofree char *line = ms_verdict_summary_line(summary);
  if (ms_verdict_summary_worst(summary)->kind != kind || !g_pattern_match_simple(pattern, line))
    g_test_fail_printf("%s", line);
}

static void test_line(void) {
  assert_line((Pass[]){{"a", RIGHT}, {"b", RIGHT}, {"post-RA-hazard-rec", UNCHANGED}, {NULL}},
              MS_VERDICT_OK,
              "*any of the 2 passes*starts after instruction selection*Not judged: "
              "post-RA-hazard-rec.");
  assert_line((Pass[]){{"a", UNCHANGED}, {"post-RA-hazard-rec", UNCHANGED}, {NULL}},
              MS_VERDICT_UNDECIDED, "post-RA-hazard-rec: Hazards*");
  assert_line((Pass[]){{"a", RIGHT}, {"b", SILENT}, {"c", SILENT}, {NULL}}, MS_VERDICT_UNDECIDED,
              "b: The function gives out no defined value to compare. Also undecided: c. *");
  assert_line((Pass[]){{"a", SILENT}, {"b", WRONG}, {"c", SILENT}, {"d", WRONG}, {NULL}},
              MS_VERDICT_WRONG, "b: In bb.0,* Undecided ahead of it: a. *");
}

static void test_line_of_another_target(void) {
  g_autoptr(MsVerdictSummary) summary = ms_verdict_summary_new();
  g_autoptr(MsFunction) before = ms_test_read(X86("$eax = MOV32ri 1"), NULL);
  g_autoptr(MsFunction) after = ms_test_read(X86("$eax = MOV32ri 2"), NULL);
  for (const char *const *pass = (const char *[]){"a", "b", NULL}; *pass; pass++) {
    g_autoptr(MsStage) stage = ms_diff(before, after, *pass, MS_RECORD_EDITS_ONLY);
    g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
    ms_verdict_summary_add(summary, verdict);
  }
  g_autofree char *line = ms_verdict_summary_line(summary);
  g_assert_cmpstr(line, ==, ms_verdict_summary_worst(summary)->summary);
  g_assert_nonnull(strstr(line, "AMDGPU"));
}

enum {
  N_PASSES = 30,
  WRONG_PASS = 27
};

/* Each pass counts up in a block behind a lowered mask, which few inputs reach. */
static MsFunction *read_version(size_t number) {
  g_autofree char *body = g_strdup_printf(
      "bb.0:\n$sgpr4_sgpr5 = S_MOV_B64 $exec\n"
      "V_CMPX_EQ_U32_e32 77777, $vgpr0, implicit-def $vcc, implicit-def $exec, implicit $exec\n"
      "S_CBRANCH_EXECZ %%bb.2, implicit $exec\n"
      "bb.1:\n$vgpr1 = V_ADD_U32_e32 %zu, $vgpr1, implicit $exec\n"
      "$vgpr1 = V_SUBREV_U32_e32 %zu, $vgpr1, implicit $exec\n"
      "bb.2:\n$exec = S_MOV_B64 $sgpr4_sgpr5\nS_ENDPGM 0, implicit $vgpr1\n",
      number + (number > WRONG_PASS), number);
  return ms_test_read_body(body, "gfx900");
}

static MsStage *load(void *data, size_t function, size_t stage, GError **error) {
  g_autoptr(MsFunction) before = read_version(stage), after = read_version(stage + 1);
  return ms_diff(before, after, "count", MS_RECORD_EDITS_ONLY);
}

static void report(void *data, size_t function, MsVerdict *verdict, const GError *error) {
  size_t number = (*(size_t *)data)++;
  g_assert_cmpuint(function, ==, number / N_PASSES);
  if (number % N_PASSES != WRONG_PASS) {
    g_assert_cmpstr(verdict->rule, ==, "same-behaviour");
    g_assert_cmpuint(verdict->coverage.lone_blocks, ==, 0);
    return;
  }
  g_assert_cmpint(verdict->kind, ==, MS_VERDICT_WRONG);
  g_assert_false(ms_input_is_forced(&verdict->difference->input));
  /* The kept input comes first, and needs no search. */
  g_assert_cmpuint(verdict->coverage.runs, ==, 1);
}

static void test_batch(void) {
  size_t n_reported = 0;
  ms_check_batch(&(MsCheckBatch){.n_functions = 3,
                                 .n_stages = (size_t[]){N_PASSES, N_PASSES, 0},
                                 .load = load,
                                 .report = report,
                                 .data = &n_reported});
  g_assert_cmpuint(n_reported, ==, (size_t)2 * N_PASSES);
}

static const MsPatchCase scopes[] = {
    {"no-wait-added", "missing-wait", "$vgpr3 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 0, 0\n" SHOW,
     .pass = "si-insert-waitcnts"},
    {"no-hint-added", "unchanged", UNCHANGED, .pass = "amdgpu-insert-delay-alu"},
    {"hint-added", "out-of-scope", "+S_DELAY_ALU 1\n" SHOW, "hints", "gfx1100"},
    {"hazard-pass-breaks-values", "wrong-value", WRONG, .pass = "post-RA-hazard-rec"},
    {"preloaded-arguments", "out-of-scope", WRONG, "preloads",
     .pass = "amdgpu-preload-kern-arg-prolog"},
    {"fence", "out-of-scope", "ATOMIC_FENCE 4, 1\n" UNCHANGED, "Caches",
     .pass = "si-memory-legalizer"},
    {"constant-pool", "not-modelled",
     "!constants:\n!  - id: 0\n-!    value: 'i32 1'\n+!    value: 'i32 2'\n"
     "$vgpr3 = V_MOV_B32_e32 %const.0\n" SHOW,
     "constant pool"},
};

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/line", test_line);
  g_test_add_func("/line-of-another-target", test_line_of_another_target);
  g_test_add_func("/batch", test_batch);
  ms_add_patch_cases("/scope", scopes, G_N_ELEMENTS(scopes));
  return g_test_run();
}
