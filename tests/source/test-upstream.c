/* Files as LLVM writes them after release 22, with an llc that is older or newer. */
#include "ms-test-source.h"

#include "mir/ms-printer.h"

#define KERNEL "define amdgpu_kernel void @f() {\n  ret void\n}\n"
#define MACHINE "---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n"
#define IN_MODULE(triple) "--- |\n  target triple = \"" triple "\"\n" DEFINITION "...\n" MACHINE
#define DEFINITION "  define void @f() { ret void }\n"
#define DUMP                                                                                    \
  "# Machine code for function f: IsSSA\nbb.0:\n  S_ENDPGM 0\n# End machine code for function " \
  "f.\n"

static void assert_label(MsSource *source, const char *label) {
  g_autoptr(MsFunction) function = ms_source_read_function(source, 0, 0, NULL);
  g_assert_cmpstr(ms_target_label(function->target), ==, label);
}

static void test_where_a_triple_is_read(void) {
  static const struct {
    const char *text;
    MsTargetSpec options;
    const char *label;
  } cases[] = {
      {"# RUN: llc -mtriple=amdgpu11.00-amd-amdhsa %s\n" MACHINE, {0}, "gfx1100 · wave32"},
      {"# RUN: llc -mtriple=amdgpu9 -mcpu=gfx906 %s\n" MACHINE, {0}, "gfx906 · wave64"},
      {"# RUN: llc -mtriple=amdgcn -mcpu=gfx1100< %s\n" MACHINE, {0}, "gfx1100 · wave32"},
      {"# RUN: llc -mtriple=amdgpu11.00<%s\n" MACHINE, {0}, "gfx1100 · wave32"},
      {"# RUN: llc -march=amdgpu -mcpu=gfx803 %s\n" MACHINE, {0}, "gfx803 · wave64"},
      {IN_MODULE("amdgpu10.30-amd-amdhsa"), {0}, "gfx1030 · wave32"},
      {"# RUN: llc -mtriple=amdgpu9.0a %s\n" IN_MODULE("amdgcn--"), {0}, "gfx90a · wave64"},
      {IN_MODULE("amdgpu10.30--"), {.triple = "amdgcn"}, "gfx1030 · wave32"},
      {IN_MODULE("amdgpu10.30--"), {.triple = "x86_64"}, "x86_64"},
      {IN_MODULE("amdgpu10.30--"), {.cpu = "gfx900"}, "gfx900 · wave64"},
      {"# RUN: llc -mcpu=gfx900 %s\n" MACHINE, {.triple = "amdgpu12.00"}, "gfx1200 · wave32"},
      {"# RUN: llc -mcpu=gfx900 %s\n" MACHINE, {.triple = "amdgpu11"}, "gfx11-generic · wave32"},
      {"# RUN: llc -mcpu=gfx1102 %s\n" MACHINE, {.triple = "amdgpu11"}, "gfx1102 · wave32"},
      {"$ llc -mtriple=amdgpu9.42 -print-after-all a.ll\n" DUMP, {0}, "gfx942 · wave64"},
      {"target triple = \"amdgpu12.50-amd-amdhsa\"\n" DUMP, {0}, "gfx1250 · wave32"},
      {DUMP, {.triple = "amdgpu10.10"}, "gfx1010 · wave32"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].text);
    g_autoptr(MsSource) source =
        ms_test_source_new("a", cases[i].text, &(MsSourceOptions){cases[i].options}, NULL);
    g_assert_true(ms_source_load(source, NULL, NULL));
    assert_label(source, cases[i].label);
  }
}

static void test_older_llc(void) {
  static const struct {
    const char *text, *arguments, *command, *label;
  } cases[] = {
      {"; RUN: llc -mtriple=amdgpu11.00-amd-amdhsa < %s\n" KERNEL, "-O0",
       "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 ", "gfx1100 · wave32"},
      {"target triple = \"amdgpu9.0a-amd-amdhsa\"\n" KERNEL, "-O0",
       "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a ", "gfx90a · wave64"},
      {"target triple = \"amdgpu9.0a--\"\n" KERNEL, "-O0 -mtriple=amdgcn", "-mcpu=gfx90a ",
       "gfx90a · wave64"},
      {"; RUN: llc -mtriple=amdgpu10.30 < %s\ntarget triple = \"amdgcn--\"\n" KERNEL, "-O0",
       "-mtriple=amdgcn -mcpu=gfx1030 ", "gfx1030 · wave32"},
      {IN_MODULE("amdgpu9.4-amd-amdhsa"), "-run-pass=machine-cp", "-mcpu=gfx9-4-generic ",
       "gfx9-4-generic · wave64"},
      {MACHINE, "-run-pass=machine-cp -march=amdgpu", "-march=amdgcn ", "amdgcn · wave64"},
  };
  if (!ms_test_need_program("llc-22"))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsSource) source =
        ms_test_source_load(cases[i].text, "llc-22", cases[i].arguments, NULL);
    ms_assert_contains(ms_source_command(source), cases[i].command);
    assert_label(source, cases[i].label);
  }
}

static void test_triple_in_bitcode(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("llvm-as-22"))
    return;
  g_autofree char *path = g_build_filename(ms_test_folder(), "a.bc", NULL);
  g_auto(MsTestRun) run = ms_test_run((const char *[]){"llvm-as-22", "-o", path, NULL},
                                      "target triple = \"amdgpu11.00-amd-amdhsa\"\n" KERNEL, 30);
  g_assert_cmpint(run.status, ==, 0);
  g_autoptr(MsSource) source = ms_source_open(path, &(MsSourceOptions){.llc = "llc-22"}, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  assert_label(source, "gfx1100 · wave32");
}

/* llc's own dump of its input shows that it took each line to mean the same. */
static void test_older_llc_reads_new_spellings(void) {
  static const char *const lines[][2] = {
      {"S_WAITCNT .Vmcnt_0_Lgkmcnt_0", "S_WAITCNT 7"},
      {"INLINEASM &\"\", sideeffect attdialect, regdef:VGPR_32, def %0:vgpr_32, reguse tiedto:$0, "
       "undef %0(tied-def 3), imm, 7",
       "[sideeffect] [attdialect], $0:[regdef:VGPR_32], def %0:vgpr_32, $1:[reguse tiedto:$0], "
       "undef %0, $2:[imm], 7"},
      {"%1:_(f32) = G_FCONSTANT float +inf", "%1:_(s32) = G_FCONSTANT float 0x7FF0000000000000"},
      {"%2:_(f32) = G_FCONSTANT float 1.000000e-01", "G_FCONSTANT float 0x3FB99999A0000000"},
      {"%3:_(bf16) = G_FCONSTANT bfloat f0x3F80", "%3:_(s16) = G_FCONSTANT bfloat 0xR3F80"},
      {"%4:_(p1) = G_IMPLICIT_DEF", "%4:_(p1)"},
      {"%5:_(<2 x i16>) = G_LOAD %4(p1) :: (load (<2 x i16>), addrspace 1)",
       "(load (<2 x s16>), addrspace 1)"},
      {"%6:_(i32) = G_CTTZ_ZERO_POISON %1(f32)", "G_CTTZ_ZERO_UNDEF %1"},
      {"%9:_(i32) = G_BITCAST %1(f32)", ":_(s32) = COPY %1"},
      {"%7:vgpr_32 = lr-split COPY %0", ":vgpr_32 = COPY %0"},
      {"%8:vreg_64 = SUBREG_TO_REG %0, %subreg.sub0", "SUBREG_TO_REG 0, %0, %subreg.sub0"},
  };
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(GString) text = g_string_new("---\nname: f\nbody: |\n  bb.0:\n");
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
    g_string_append_printf(text, "    %s\n", lines[i][0]);
  g_autoptr(MsSource) source = ms_test_source_load(
      text->str, "llc-22", "-mtriple=amdgpu11.00 -run-pass=finalize-isel", NULL);
  g_autoptr(MsFunction) input = ms_source_read_function(source, 0, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autofree char *read = ms_instr_to_string(input->blocks[0]->instrs[i]);
    ms_assert_contains(read, lines[i][1]);
  }
}

static char *write_llc_23(const char *work) {
  char *path = g_build_filename(ms_test_folder(), "llc", NULL);
  g_autofree char *script = g_strconcat(
      "#!/bin/sh\n[ \"$1\" = --version ] && echo 'LLVM version 23.0.0git' && exit\n", work, NULL);
  g_assert_true(g_file_set_contents_full(path, script, -1, 0, 0700, NULL));
  return path;
}

static void test_newer_llc(void) {
  g_autofree char *llc = write_llc_23(
      "dump() { printf '*** IR Dump After %s on f ***\\n# Machine code for function f: IsSSA, "
      "NewProperty\\nbb.0 (new-attribute 4):\\n%b\\n# End machine code for function f.\\n' \"$1\" "
      "\"$2\" >&2; }\n"
      "dump 'AMDGPU Selection (amdgpu-isel)' '%0:vgpr_new = V_NEW_B32_e64 1, implicit $newreg\\n"
      "S_WAITCNT_soft .Vmcnt_0\\nS_ENDPGM 0, implicit %0:vgpr_new'\n"
      "dump 'A New Pass (si-new-pass)' '%0:vgpr_new = V_NEW_B32_e64 1, implicit $newreg\\n"
      "%1:vgpr_new = lr-split COPY %0.newpart:vgpr_new\\nnewflag S_NEW_WAIT .Newcnt_1, "
      "newform(1)\\n"
      "S_WAITCNT_soft .Vmcnt_0\\nS_ENDPGM 0, implicit %0:vgpr_new'\n");
  g_autoptr(MsSource) source =
      ms_test_source_load("target triple = \"amdgpu11.70-amd-amdhsa\"\n" KERNEL, llc, "-O2", NULL);
  ms_assert_contains(ms_source_command(source), "-mtriple=amdgpu11.70-amd-amdhsa -O2 ");
  assert_label(source, "gfx1170 · wave32");
  g_autofree char *summary = ms_test_source_summary(source, 0);
  g_assert_cmpstr(summary, ==, "amdgpu-isel +3 -0 ~0\nsi-new-pass +2 -0 ~0\n");
}

static void test_early_llc_23(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *llc = write_llc_23("exec llc-22 \"$@\"\n");
  g_autoptr(MsSource) source = ms_test_source_load(KERNEL, llc, "-mtriple=amdgpu9.00 -O0", NULL);
  ms_assert_contains(ms_source_command(source), "-mtriple=amdgcn -mcpu=gfx900 ");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/upstream/where-a-triple-is-read", test_where_a_triple_is_read);
  g_test_add_func("/upstream/older-llc", test_older_llc);
  g_test_add_func("/upstream/older-llc-reads-new-spellings", test_older_llc_reads_new_spellings);
  g_test_add_func("/upstream/triple-in-bitcode", test_triple_in_bitcode);
  g_test_add_func("/upstream/newer-llc", test_newer_llc);
  g_test_add_func("/upstream/early-llc-23", test_early_llc_23);
  return g_test_run();
}
