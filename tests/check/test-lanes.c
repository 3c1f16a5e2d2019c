/* The lane view and witnesses, on the gallery's examples; and `mirscope-cli check`. */
#include "check/lanes/ms-lanes.h"
#include "ms-test.h"

#include <glib/gstdio.h>

#define EXAMPLE MS_EXAMPLE_DIR "/i1-phi.mir"

static MsStage *run_example(const char *path, const char *pass) {
  g_autoptr(MsModule) module = ms_module_open(path, NULL, NULL);
  g_autoptr(MsFunction) function = ms_module_read_function(module, 0, NULL);
  return ms_test_run_pass(pass, function);
}

static const MsLaneRow *find_row(const MsStep *step, const char *prefix) {
  for (uint32_t i = 0; i < step->diagram->n_rows; i++)
    if (g_str_has_prefix(step->diagram->rows[i].label, prefix))
      return &step->diagram->rows[i];
  return NULL;
}

static uint64_t lanes_showing(const MsLaneRow *row, const char *text) {
  uint64_t lanes = 0;
  for (uint32_t lane = 0; lane < 64; lane++)
    lanes |= (uint64_t)g_str_equal(row->cells[lane].text, text) << lane;
  return lanes;
}

static void test_run(void) {
  g_autoptr(MsStage) pass = run_example(MS_EXAMPLE_DIR "/i1-loop.mir", "si-i1-copies");
  g_autoptr(MsStage) run = ms_lanes_run(pass->after, &(MsLanesOptions){0, MS_REG_VIRTUAL});
  g_assert_cmpuint(run->n_edits, ==, 0);
  unsigned merges = 0, divergent_edges = 0;
  for (const MsStep *step = run->steps; step < run->steps + run->n_steps; step++) {
    uint64_t exec = lanes_showing(find_row(step, "EXEC"), "1");
    g_assert_nonnull(find_row(step, "Watch"));
    g_assert_true(step->title && step->sentence);
    if (find_row(step, "Takes")) {
      merges++;
      g_assert_cmphex(lanes_showing(find_row(step, "Takes"), "old"), ==, ~exec);
    }
    for (const MsMark *mark = step->marks; mark < step->marks + step->n_marks; mark++) {
      if (mark->kind == MS_MARK_EDGE_LANES || mark->kind == MS_MARK_BLOCK_LANES)
        g_assert_cmphex(mark->lanes, ==, exec);
      divergent_edges += mark->kind == MS_MARK_EDGE_LANES && exec != UINT64_MAX;
    }
  }
  g_assert_true(merges > 0 && divergent_edges > 0);
}

static void test_witness(void) {
  g_autoptr(MsStage) pass = run_example(EXAMPLE, "si-i1-copies@before-phi-fix");
  g_autoptr(MsVerdict) verdict = ms_check(pass, NULL);
  g_autoptr(MsWitness) witness = ms_witness_new(verdict, MS_NO_REG);
  const MsStep *old = &witness->before->steps[witness->before_step];
  const MsStep *new = &witness->after->steps[witness->after_step];
  g_assert_cmpuint(old->instr, ==, new->instr);
  g_assert_cmpstr(new->sentence, ==, verdict->summary);
  g_assert_cmpuint(witness->after->findings[0].step, ==, witness->after_step);
  g_assert_cmpstr(find_row(old, "Watch")->cells[witness->lane].text, !=,
                  find_row(new, "Watch")->cells[witness->lane].text);
}

static void test_undefined_merge(void) {
  const char *path = MS_EXAMPLE_DIR "/i1-undefined-merge.mir";
  g_autoptr(MsStage) as_llc = run_example(path, "si-i1-copies@llvm-22");
  g_autoptr(MsStage) mended = run_example(path, "si-i1-copies");
  g_autoptr(MsVerdict) wrong = ms_check(as_llc, NULL);
  g_autoptr(MsVerdict) right = ms_check(mended, NULL);
  g_assert_cmpstr(wrong->rule, ==, "wrong-value");
  g_assert_cmpstr(right->rule, ==, "same-behaviour");
}

static void test_memory(void) {
  g_autoptr(MsFunction) function = ms_test_read_body(
      "bb.0:\n$vgpr0 = V_MBCNT_LO_U32_B32_e64 -1, 0\n$vgpr1 = V_LSHLREV_B32_e32 2, $vgpr0\n"
      "DS_WRITE_B32_gfx9 $vgpr1, $vgpr0, 16, 0\n$vgpr2 = DS_READ_B32_gfx9 $vgpr1, 16, 0\n"
      "S_WAITCNT 0\nS_ENDPGM 0\n",
      "gfx1030");
  g_autoptr(MsStage) run = ms_lanes_run(function, &(MsLanesOptions){0});
  const MsStep *load = &run->steps[4];
  g_assert_cmpstr(find_row(load, "Address")->cells[5].text, ==, "0024");
  g_assert_cmpstr(find_row(load, "→ $vgpr2")->cells[5].text, ==, "5");
  g_assert_cmpstr(load->facts[0].value, ==, "LDS at 0x10");
  g_assert_nonnull(strstr(load[1].sentence, "outstanding: 0"));
}

static void test_limits(void) {
  g_autoptr(MsFunction) endless = ms_test_read_body("bb.0:\nS_BRANCH %bb.0\n", "gfx1030");
  g_autoptr(MsStage) cut = ms_lanes_run(endless, &(MsLanesOptions){0});
  g_assert_cmpuint(cut->steps[0].diagram->n_lanes, ==, 32);
  g_assert_nonnull(strstr(cut->steps[cut->n_steps - 1].sentence, "left out"));

  g_autoptr(MsFunction) x86 = ms_test_read_body("bb.0:\n$eax = MOV32ri 1\nRET64\n", NULL);
  g_autoptr(MsStage) refused = ms_lanes_run(x86, &(MsLanesOptions){0});
  g_assert_true(refused->refusal && refused->n_steps == 0);
}

static void assert_cli(const char *arguments, const char *input, int status, const char *output) {
  g_auto(MsTestRun) run = ms_test_cli(arguments, input);
  g_assert_cmpint(run.status, ==, status);
  if (!strstr(status == 2 ? run.err : run.out, output))
    g_test_fail_printf("%s: %s%s", arguments, run.out, run.err);
}

static void test_cli_several_passes(void) {
  assert_cli(
      "check - --mcpu gfx900 --pass v-swap-match --pass si-mode-register",
      "---\nname: f\nbody: |\n  bb.0:\n"
      "    $vgpr2 = V_MOV_B32_e32 $vgpr0, implicit $exec\n"
      "    $vgpr0 = V_MOV_B32_e32 $vgpr1, implicit $exec\n"
      "    $vgpr1 = V_MOV_B32_e32 $vgpr2, implicit $exec\n"
      "    $vgpr3 = V_INTERP_P1LL_F16 0, $vgpr0, 2, 1, 0, 0, 0, implicit $mode, implicit $m0, "
      "implicit $exec\n"
      "    S_ENDPGM 0, implicit $vgpr1, implicit $vgpr3\n",
      0, "\tok\tNo difference after any of the 2 passes");
}

static void test_cli_witness(void) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("XXXXXX.svg", &path, NULL), NULL);
  g_autofree char *arguments = g_strdup_printf(
      "check '" EXAMPLE "' --pass si-i1-copies@before-phi-fix --witness '%s'", path);
  assert_cli(arguments, NULL, 1, "\twrong\t");
  g_autofree char *svg = NULL;
  g_assert_true(g_file_get_contents(path, &svg, NULL, NULL));
  g_unlink(path);
  g_assert_true(strstr(svg, "Wrong value") && strstr(svg, "Watch %"));
}

static void test_cli_witness_is_framed(void) {
  g_autoptr(GString) mir = g_string_new("name: f\nbody: |\n");
  for (int i = 0; i < 60; i++)
    g_string_append_printf(mir, "  bb.%d:\n    $vgpr0 = V_ADD_U32_e32 %d, $vgpr0\n", i, i + 100);
  g_string_append(mir, "    S_ENDPGM 0, implicit $vgpr0\n");
  g_autofree char *before = g_build_filename(ms_test_folder(), "before.mir", NULL);
  g_autofree char *picture = g_build_filename(ms_test_folder(), "witness.svg", NULL);
  g_autofree char *arguments =
      g_strdup_printf("check '%s' - --mcpu gfx900 --witness '%s'", before, picture);
  g_assert_true(g_file_set_contents(before, mir->str, -1, NULL));
  g_string_replace(mir, "159", "1", 1);
  assert_cli(arguments, mir->str, 1, "\twrong\t");
  g_autofree char *svg = NULL;
  g_assert_true(g_file_get_contents(picture, &svg, NULL, NULL));
  g_assert_nonnull(strstr(svg, "data-block=\"bb.59\""));
  g_assert_cmpfloat(g_ascii_strtod(strstr(svg, "height=\"") + strlen("height=\""), NULL), <, 2000);
}

static void test_cli(void) {
  assert_cli("check '" EXAMPLE "' --pass si-i1-copies", NULL, 0, "\tok\tNo difference");
  assert_cli("check '" EXAMPLE "' --pass si-i1-copies@before-phi-fix", NULL, 1, "\twrong\tIn bb.");
  assert_cli("check '" EXAMPLE "' --pass si-i1-copies@before-phi-fix --json", NULL, 1,
             "\"rule\" : \"wrong-value\"");
  assert_cli("check '" EXAMPLE "' '" EXAMPLE "'", NULL, 0, "\tok\t");
  assert_cli("check -", "# RUN: llc -run-pass=none %s\nname: f\nbody: |\n  bb.0:\n", 2, "--pass");
  assert_cli("check -", "name: f\nbody: |\n  bb.0:\n", 2, "--pass");
  assert_cli("check '" EXAMPLE "' -", "name: other\nbody: |\n  bb.0:\n", 2, "has no function");
}

static void assert_llc_is_wrong(const char *path, const char *pass, const char *witness) {
  g_autofree char *mir = NULL;
  g_assert_true(g_file_get_contents(path, &mir, NULL, NULL));
  g_autofree char *flags = g_strconcat("-mtriple=amdgcn -mcpu=gfx900 -run-pass=", pass, NULL);
  g_auto(MsTestRun) llc = ms_test_llc(flags, mir, 60);
  g_autofree char *quoted = g_shell_quote(path);
  g_autofree char *arguments = g_strconcat("check ", quoted, " -", NULL);
  assert_cli(arguments, llc.out, 1, witness);
}

static void test_llc(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  assert_llc_is_wrong(ms_test_file("check", "mode-join.mir"), "si-mode-register",
                      "\twrong\tOn bb.0 → bb.2, V_FRACT_F64_e32 runs in RTZ. It needs RNE.");
  assert_llc_is_wrong(ms_test_file("check", "swap-clobbered-temporary.mir"),
                      "si-shrink-instructions", "\twrong\tIn bb.0, S_ENDPGM reads $vgpr1 = ");
  assert_llc_is_wrong(MS_EXAMPLE_DIR "/i1-undefined-merge.mir", "si-i1-copies", " undef in lane");
  assert_llc_is_wrong(MS_EXAMPLE_DIR "/dpp-24-bit.mir", "gcn-dpp-combine", "\twrong\t");
  assert_llc_is_wrong(ms_test_file("check", "andn2-saveexec.mir"), "si-optimize-exec-masking",
                      "\twrong\t");
  g_autofree char *inreg = g_shell_quote(ms_test_file("check", "inreg-over-descriptor.ll"));
  g_autofree char *arguments = g_strconcat("check --llc llc-22 ", inreg, NULL);
  assert_cli(arguments, NULL, 1, "returns with $vgpr40 = ");
}

static void test_cli_passing_over_a_trap(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *path = g_shell_quote(ms_test_file("check", "two-traps.ll"));
  g_autofree char *arguments = g_strconcat("check --llc llc-22 ", path, NULL);
  assert_cli(arguments, NULL, 0, "f\tok\t");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lanes/run", test_run);
  g_test_add_func("/lanes/witness", test_witness);
  g_test_add_func("/lanes/undefined-merge", test_undefined_merge);
  g_test_add_func("/lanes/memory", test_memory);
  g_test_add_func("/lanes/limits", test_limits);
  g_test_add_func("/cli/check", test_cli);
  g_test_add_func("/cli/passing-over-a-trap", test_cli_passing_over_a_trap);
  g_test_add_func("/cli/witness", test_cli_witness);
  g_test_add_func("/cli/witness-is-framed", test_cli_witness_is_framed);
  g_test_add_func("/cli/several-passes", test_cli_several_passes);
  g_test_add_func("/cli/llc", test_llc);
  return g_test_run();
}
