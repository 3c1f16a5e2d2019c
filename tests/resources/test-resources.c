/* What is counted without llc, and what is read from llc's output. */
#include "ms-test.h"

#include "assembly/ms-asm-reader.h"
#include "resources/ms-budget.h"
#include "resources/ms-occupancy.h"
#include "resources/ms-peak.h"
#include "resources/ms-resource-report.h"

static MsSlice slice_of(const char *text) {
  return (MsSlice){text, strlen(text)};
}

static MsFunction *read_assembly(const char *triple, const char *cpu, const char *body) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){triple, cpu});
  return ms_asm_read_body("f", slice_of(body), target, NULL);
}

/* The figures that are known: "instructions=3 vgprs=2 ". */
static void assert_figures(MsResources resources, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    if (ms_resources_has(&resources, figure))
      g_string_append_printf(text, "%s=%" G_GINT64_FORMAT " ", ms_figure_key(figure),
                             resources.figures[figure]);
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_counts_amdgpu(void) {
  g_autoptr(MsFunction) function =
      read_assembly("amdgcn", "gfx1030",
                    "; %bb.0:\n"
                    "v_writelane_b32 v9, s4, 0\n"
                    "buffer_store_dword v1, off, s[0:3], s32 ; 4-byte Folded Spill\n"
                    ".LBB0_1:\n"
                    "ds_read_b64 v[70:71], v0\n"
                    "s_waitcnt lgkmcnt(0)\n"
                    "v_cmp_eq_u32_e32 vcc_lo, 0, v70\n"
                    "s_cbranch_vccz .LBB0_1\n"
                    "; %bb.2:\n"
                    "v_readlane_b32 s4, v9, 0\n"
                    "v_readlane_b32 s5, v9, 0\n"
                    "s_endpgm\n");
  MsResources resources = ms_resources_count(function);
  assert_figures(resources, "instructions=9 loop_instructions=4 vgprs=72 agprs=0 sgprs=35 "
                            "spills=2 reloads=2 waits=1 occupancy=12 ");
  g_assert_cmpuint(resources.limits, ==, MS_LIMITED_BY_VGPRS);
  g_assert_cmpuint(resources.mix[MS_MIX_LDS], ==, 1);
  g_assert_cmpuint(resources.mix[MS_MIX_VMEM], ==, 1);
  g_assert_cmpuint(resources.mix[MS_MIX_VALU], ==, 4);
  g_assert_cmpuint(resources.mix[MS_MIX_BRANCH], ==, 2);
}

static void test_scan_is_no_spill(void) {
  g_autoptr(MsFunction) function = read_assembly("amdgcn", NULL,
                                                 "v_readlane_b32 s4, v1, 15\n"
                                                 "v_writelane_b32 v1, s4, 16\n"
                                                 "v_add_u32_e32 v0, v0, v1\n");
  assert_figures(ms_resources_count(function), "instructions=3 loop_instructions=0 vgprs=2 agprs=0 "
                                               "sgprs=5 spills=0 reloads=0 waits=0 ");
}

static void test_block_past_the_last_vgpr(void) {
  g_autoptr(GString) body = g_string_new("bb.0:\n  S_NOP 0, implicit $vgpr232");
  for (int i = 233; i < 232 + 32; i++)
    g_string_append_printf(body, "_vgpr%d", i);
  g_autoptr(MsFunction) function = ms_test_read_body(g_string_append_c(body, '\n')->str, "gfx1200");
  g_assert_cmpint(ms_resources_count(function).figures[MS_FIGURE_VGPRS], ==, 256);
}

static void test_counts_cpu(void) {
  g_autoptr(MsFunction) function = read_assembly("x86_64", NULL,
                                                 "movq %rax, 8(%rsp) # 8-byte Spill\n"
                                                 "movb %ah, %cl\n"
                                                 "addsd 16(%rsp), %xmm3 # 8-byte Folded Reload\n"
                                                 "retq\n");
  assert_figures(ms_resources_count(function),
                 "instructions=4 loop_instructions=0 registers=3 spills=1 reloads=1 ");
}

static void test_virtual_registers_are_unknown(void) {
  g_autoptr(MsFunction) function = ms_test_read_body("bb.0:\n"
                                                     "  %0:vgpr_32 = IMPLICIT_DEF\n"
                                                     "  S_ENDPGM 0, implicit %0\n",
                                                     "gfx900");
  assert_figures(ms_resources_count(function), "instructions=1 loop_instructions=0 waits=0 ");
}

static MsResourceReport *read_report(const char *text) {
  return ms_resource_report_new(text, strlen(text));
}

static void test_expressions(void) {
  static const struct {
    const char *text;
    int64_t vgprs;
    const char *callee;
  } cases[] = {
      {".set f.num_vgpr, max(9, g.num_vgpr)\n.set g.num_vgpr, 9", 9},
      {".set f.num_vgpr, max(8, \".Lg h.num_vgpr\")\n.set \".Lg h.num_vgpr\", 9", 9, "g h"},
      {".set f.num_vgpr, max(8, amdgpu.max_num_vgpr)\n.set amdgpu.max_num_vgpr, 9", 9, ""},
      {"; NumVgprs: (alignto(9, 4)/4-1)*8+1\r", 17},
      /* These leave the one that the code names. */
      {".set f.num_vgpr, g.num_vgpr\n.set g.num_vgpr, f.num_vgpr", 1},
      {"; NumVgprs: max(8, missing)", 1},
      {"; NumVgprs: 8/0", 1},
      {"; NumVgprs: 8<<1", 1},
      {"; NumVgprs: 2000000000*2000000000*2000000000", 1},
  };
  g_autoptr(MsFunction) function = read_assembly("amdgcn", "gfx900", "v_mov_b32_e32 v0, 0\n");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(".type f,@function\n", cases[i].text, "\n", NULL);
    g_autoptr(MsResourceReport) report = read_report(text);
    MsResources resources = ms_resource_report_get(report, function);
    g_assert_cmpint(resources.figures[MS_FIGURE_VGPRS], ==, cases[i].vgprs);
    g_assert_cmpstr(resources.callees[MS_FIGURE_VGPRS], ==, cases[i].callee);
  }
}

static void test_deep_brackets(void) {
  g_autoptr(MsFunction) function = read_assembly("amdgcn", "gfx900", "s_endpgm\n");
  g_autofree char *brackets = g_strnfill(1000 * 1000, '(');
  g_autofree char *text = g_strconcat(".type f,@function\n; ScratchSize: ", brackets, NULL);
  g_autoptr(MsResourceReport) report = read_report(text);
  g_assert_cmpint(ms_resource_report_get(report, function).figures[MS_FIGURE_SCRATCH], ==,
                  MS_UNKNOWN_FIGURE);
}

static void test_remarks(void) {
  static const char hoisted[] = "--- !Passed\nPass: licm\nName: Hoisted\nFunction: 'it''s'\n"
                                "Args:\n  - String: 'hoisting '\n  - Inst: add\n...\n";
  g_autofree char *yaml = g_strconcat(
      hoisted, hoisted,
      "--- !Missed\nPass: regalloc\nName: LoopSpillReloadCopies\n"
      "DebugLoc: { File: a.c,\n   Line: 7, Column: 3 }\nFunction: 'it''s'\nArgs:\n"
      "  - NumSpills: '2'\n  - String: ' spills '\n  - TotalSpillsCost: '1.6e+02'\n...\n"
      "--- !Missed\nPass: broken\nFunction: 'it''s'\nArgs: [\n",
      NULL);
  g_autoptr(MsArena) arena = ms_arena_new();
  MsRemarks remarks =
      ms_remark_index_get(ms_remark_index_new(arena, slice_of(yaml)), "it's", arena);
  g_assert_cmpuint(remarks.count, ==, 2);
  g_assert_cmpstr(remarks.items[0].message, ==, "2 spills (cost 160)");
  g_assert_cmpstr(remarks.items[0].brief, ==, "2 spills");
  g_assert_cmpuint(remarks.items[0].loc->line, ==, 7);
  g_assert_true(ms_remark_is_of_pass(&remarks.items[0], "greedy"));
  g_assert_cmpuint(remarks.items[1].count, ==, 2);
  g_assert_cmpint(remarks.items[1].kind, ==, MS_REMARK_PASSED);
}

static void test_cpu_limits(void) {
  static const struct {
    MsTargetSpec spec;
    bool has_frame_pointer;
    uint32_t general, second;
  } cases[] = {
      {{"x86_64-linux-gnu"}, false, 15, 16},
      {{"x86_64", "x86-64-v4"}, true, 14, 32},
      {{"x86_64", NULL, "+avx512f,+avx512bw,+egpr"}, false, 31, 32},
      {{"i686", NULL, "+avx512f"}, false, 7, 8},
      {{"aarch64-linux-gnu", NULL, "+reserve-x18,+reserve-x20"}, false, 29, 32},
      {{"arm64-apple-macosx"}, true, 29, 32},
      {{"riscv32", NULL, "+e"}, false, 12, 32},
      {{"riscv64", NULL, "+reserve-x5,+reserve-x6"}, false, 26, 32},
      {{"armv7-linux-gnueabihf"}, false, 14, 32},
      {{"thumbv7m-none-eabi"}, false, 14, 16},
      {{"powerpc64le"}, false, 0, 0},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsTarget) target = ms_target_new(&cases[i].spec);
    MsLoad limits = ms_target_pool_limits(target, cases[i].has_frame_pointer);
    g_assert_cmpuint(limits.pools[0], ==, cases[i].general);
    g_assert_cmpuint(limits.pools[1], ==, cases[i].second);
  }
}

static void test_classes_and_calls(void) {
  g_autoptr(MsFunction) function =
      ms_test_read("# RUN: llc -mtriple=aarch64\n---\nname: f\nbody: |\n  bb.0:\n"
                   "    %0:gpr64 = IMPLICIT_DEF\n"
                   "    %1:qq = IMPLICIT_DEF\n"
                   "    %2:gpr32 = IMPLICIT_DEF\n"
                   "    BL &g, implicit %2, implicit-def $x0, implicit-def $nzcv\n"
                   "    RET_ReallyLR implicit %0, implicit %1, implicit $x0\n",
                   NULL);
  g_autoptr(MsPeak) general = ms_peak_new(function, MS_POOL_REGISTERS);
  g_assert_cmpuint(general->registers, ==, 2);
  g_assert_cmpuint(general->crossing, ==, 1);
  g_autoptr(MsPeak) vectors = ms_peak_new(function, 1);
  g_assert_cmpstr(ms_arch_pool_name(ms_target_arch(function->target), 1), ==, "FPR");
  g_assert_cmpuint(vectors->registers, ==, 2);
  g_assert_cmpuint(vectors->crossing, ==, 2);
}

static void test_peak_of_arguments(void) {
  g_autoptr(MsFunction) function =
      ms_test_read("# RUN: llc -mtriple=aarch64\n---\nname: f\nbody: |\n  bb.0:\n"
                   "    liveins: $x0, $x1, $x2\n"
                   "    $x0 = MADDXrrr $x0, $x1, $x2\n"
                   "    RET_ReallyLR implicit $x0\n",
                   NULL);
  g_autoptr(MsPeak) peak = ms_peak_new(function, MS_POOL_REGISTERS);
  g_assert_cmpuint(peak->registers, ==, 3);
  g_assert_cmpuint(ms_peak_sum_shares(peak, 0).registers, ==, 3);
  g_assert_cmpstr(peak->row.instr->opcode, ==, "MADDXrrr");
}

static void test_call_in_assembly_takes_only_its_result(void) {
  g_autoptr(MsFunction) function =
      read_assembly("aarch64", NULL, "bl g\nadd x9, x0, x1\nstr x9, [sp]\nbrk #1\n");
  g_autoptr(MsPeak) peak = ms_peak_new(function, MS_POOL_REGISTERS);
  g_assert_cmpuint(peak->registers, ==, 2);
  g_assert_cmpuint(peak->highest.pools[1], ==, 0);
}

/* Random kernels that llc gives as many registers as it can, or just those that they name. */

static const char *const processors[] = {"gfx700",  "gfx803",  "gfx900",  "gfx90a",  "gfx950",
                                         "gfx1010", "gfx1030", "gfx1100", "gfx1102", "gfx1200"};

static void append_random_kernel(GString *ir, GRand *random, uint32_t number) {
  uint32_t group = 32 * g_rand_int_range(random, 1, 33);
  uint32_t least = g_rand_boolean(random) ? 1 : group;
  g_string_append_printf(
      ir,
      "@lds%1$u = addrspace(3) global [%2$u x i8] poison\n"
      "define amdgpu_kernel void @k%1$u() \"amdgpu-flat-work-group-size\"=\"%3$u,%4$u\" {\n"
      "  store volatile i8 1, ptr addrspace(3) @lds%1$u\n"
      "  call void asm sideeffect \"\", \"~{v%5$u},~{s%6$u}\"()\n  ret void\n}\n",
      number, g_rand_boolean(random) ? 4 : g_rand_int_range(random, 4, 60000), least, group,
      g_rand_int_range(random, 1, 64), g_rand_int_range(random, 1, 90));
}

static uint32_t next_number(const char **at, const char *key) {
  *at = strstr(*at, key);
  g_assert_nonnull(*at);
  return g_ascii_strtoull(*at + strlen(key), NULL, 10);
}

static void compare_occupancy(const char *cpu, const char *ir, uint32_t n_kernels) {
  g_autofree char *arguments = g_strconcat("-x=ir -mtriple=amdgcn-amd-amdhsa -mcpu=", cpu, NULL);
  g_auto(MsTestRun) run = ms_test_llc(arguments, ir, 60);
  g_assert_cmpint(run.status, ==, 0);
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"amdgcn-amd-amdhsa", cpu});
  MsWaveRoom room = ms_wave_room(target);
  const char *at = run.out;
  for (uint32_t i = 0; i < n_kernels; i++) {
    MsWaveNeeds needs = {.least_group_size = next_number(&ir, "size\"=\"")};
    needs.most_group_size = next_number(&ir, ",");
    needs.sgprs = next_number(&at, "; TotalNumSgprs: ");
    needs.vgprs = next_number(&at, "; NumVgprs: ");
    needs.lds_bytes = next_number(&at, "; LDSByteSize: ");
    uint32_t theirs = next_number(&at, "; Occupancy: "), ours = ms_occupancy(&room, &needs);
    if (ours != theirs)
      g_test_fail_printf("%s, k%u: %u waves, but llc has %u", cpu, i, ours, theirs);
  }
}

static void test_occupancy_is_llcs(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(GRand) random = g_rand_new_with_seed(15);
  uint32_t n_kernels = g_test_thorough() ? 1000 : 40;
  for (size_t p = 0; p < G_N_ELEMENTS(processors); p++) {
    g_autoptr(GString) ir = g_string_new(NULL);
    for (uint32_t i = 0; i < n_kernels; i++)
      append_random_kernel(ir, random, i);
    compare_occupancy(processors[p], ir->str, n_kernels);
  }
}

/* With more values than registers, llc uses all that it may. */
static char *make_crowded_kernel(const char *attributes) {
  static const struct {
    char bank;
    int count;
  } crowds[] = {{'s', 28}, {'v', 66}};
  GString *ir = g_string_new(NULL);
  g_string_printf(ir, "define amdgpu_kernel void @f() %s {\n", attributes);
  for (size_t c = 0; c < G_N_ELEMENTS(crowds); c++) {
    for (int i = 0; i < crowds[c].count; i++)
      g_string_append_printf(ir, "%%%1$c%2$d = call <4 x i32> asm sideeffect \"\", \"=%1$c\"()\n",
                             crowds[c].bank, i);
    for (int i = 0; i < crowds[c].count; i++)
      g_string_append_printf(ir, "call void asm sideeffect \"\", \"%1$c\"(<4 x i32> %%%1$c%2$d)\n",
                             crowds[c].bank, i);
  }
  return g_string_free(g_string_append(ir, "ret void\n}\n"), false);
}

static void compare_budget(const char *cpu, const char *attributes) {
  g_autofree char *mir = g_strdup_printf("--- |\n  define amdgpu_kernel void @f() %s { ret void }\n"
                                         "...\n---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n",
                                         attributes);
  g_autoptr(MsFunction) function = ms_test_read(mir, cpu);
  MsLoad budget = ms_register_budget(function);
  g_autofree char *ir = make_crowded_kernel(attributes);
  g_autofree char *arguments = g_strconcat("-x=ir -mtriple=amdgcn -mcpu=", cpu, NULL);
  g_auto(MsTestRun) run = ms_test_llc(arguments, ir, 60);
  const char *at = run.out;
  /* The values come in fours, and one VGPR holds the spilled SGPRs. */
  g_assert_cmpuint((next_number(&at, ".num_vgpr, ") + 3) / 4 * 4, ==, budget.pools[MS_POOL_VGPR]);
  g_assert_cmpuint(next_number(&at, ".numbered_sgpr, ") / 4, ==, budget.pools[MS_POOL_SGPR] / 4);
}

static void test_budget_is_llcs(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  static const char *const cpus[] = {"gfx900", "gfx1030", "gfx1100"};
  for (size_t i = 0; i < G_N_ELEMENTS(cpus); i++) {
    compare_budget(cpus[i], "nounwind");
    compare_budget(cpus[i], "\"amdgpu-flat-work-group-size\"=\"1,256\"");
    compare_budget(cpus[i], "\"amdgpu-waves-per-eu\"=\"9\"");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/resources/count/amdgpu", test_counts_amdgpu);
  g_test_add_func("/resources/count/scan-is-no-spill", test_scan_is_no_spill);
  g_test_add_func("/resources/count/block-past-the-last", test_block_past_the_last_vgpr);
  g_test_add_func("/resources/count/cpu", test_counts_cpu);
  g_test_add_func("/resources/count/virtual", test_virtual_registers_are_unknown);
  g_test_add_func("/resources/report/expressions", test_expressions);
  g_test_add_func("/resources/report/deep-brackets", test_deep_brackets);
  g_test_add_func("/resources/report/remarks", test_remarks);
  g_test_add_func("/resources/pools/limits", test_cpu_limits);
  g_test_add_func("/resources/pools/classes-and-calls", test_classes_and_calls);
  g_test_add_func("/resources/pools/peak-of-arguments", test_peak_of_arguments);
  g_test_add_func("/resources/llc/occupancy", test_occupancy_is_llcs);
  g_test_add_func("/resources/llc/budget", test_budget_is_llcs);
  g_test_add_func("/resources/call-in-assembly-takes-only-its-result",
                  test_call_in_assembly_takes_only_its_result);
  return g_test_run();
}
