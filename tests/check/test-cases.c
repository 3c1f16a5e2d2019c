/* The command line's verdicts on what real compilers do: code that once drew a false alarm,
 * miscompiles that were reported in public, and those of the gallery. */
#include "ms-test.h"

typedef struct {
  const char *name;
  const char *llc;       /* The program that it needs, and is given; or NULL. */
  const char *arguments; /* `@` stands for this folder. */
  const char *verdict;   /* Of every function. */
  const char *part;      /* Of each line, or NULL. */
} Case;

#define PAIR(name) name, NULL, "@/cases/" name ".before.mir @/cases/" name ".after.mir"
#define FROM_IR(name, llc) name "/" llc, llc, "--mcpu gfx900 @/cases/" name ".ll"
#define FROM_MIR(name, llc) name "/" llc, llc, "@/cases/" name ".mir"
#define REPORT(name, llc) name "/" llc, llc, "@/reports/" name ".mir"
#define EXAMPLE(name) "examples/" name, "llc-22", "@/../../data/examples/" name ".ll"

static const Case cases[] = {
    {FROM_IR("scc-bfe", "llc-22"), "ok", "starts after instruction selection"},
    {PAIR("mad-low-half"), "ok"},
    {FROM_IR("kernel-call", "llc-22"), "ok", "Not judged: post-RA-hazard-rec"},
    {FROM_IR("wwm-reserved", "llc-22") " -- -amdgpu-atomic-optimizer-strategy=DPP", "ok"},
    {FROM_IR("sdwa-sext", "llc-19"), "ok"},
    {PAIR("nan-neg"), "ok"},
    {"preloaded", "llc-22", "--mcpu gfx90a @/cases/preloaded.ll", "ok", "kern-arg-prolog"},

    {PAIR("load-over-store"), "wrong"},
    {PAIR("wait-removed"), "wrong", "without a wait"},
    {PAIR("high-half"), "wrong"},
    {PAIR("omod-ieee"), "wrong"},
    {FROM_MIR("cse-pk-mov", "llc-22"), "wrong"},
    {FROM_MIR("wait-scalar-load-store", "llc-22"), "wrong", "may overtake"},
    {FROM_MIR("frame-index-scc", "llc-22"), "wrong"},
    {FROM_IR("wqm-kill-mask", "llc-19"), "wrong", "si-wqm: "},
    {FROM_IR("wqm-kill-mask", "llc-22") " --stage si-wqm", "ok"},
    {FROM_MIR("hazard-partial-write", "llc-19"), "undecided", "Hazards"},

    {REPORT("branch-drops-scc", "llc-22"), "wrong"},
    {REPORT("cmpx-after-kill", "llc-16"), "wrong", "ended its life"},
    {REPORT("cmpx-after-kill", "llc-22"), "ok"},
    {REPORT("copy-to-sgpr", "llc-16"), "wrong"},
    {REPORT("copy-to-sgpr", "llc-22"), "ok"},
    {REPORT("fold-clamp-abs", "llc-22"), "wrong"},
    {REPORT("fold-or-ones", "llc-22"), "wrong"},
    {REPORT("fold-out-of-loop", "llc-22"), "wrong"},
    {REPORT("image-merge-status", "llc-22"), "undecided", "IMAGE_LOAD"},
    {REPORT("sdwa-select-twice", "llc-19"), "wrong"},
    {REPORT("sdwa-select-twice", "llc-22"), "ok"},
    {REPORT("sink-out-of-loop", "llc-16"), "wrong"},
    {REPORT("sink-out-of-waterfall", "llc-22"), "wrong"},
    {REPORT("skip-over-exec-write", "llc-22"), "wrong"},

    {"frame-index-carry", "llc-22", "@/frame-index-carry.mir", "wrong", "$vcc_lo"},
    {EXAMPLE("mode-join"), "wrong", "si-mode-register: "},
    {EXAMPLE("i1-undefined-merge"), "wrong", "si-i1-copies: "},
    {EXAMPLE("dpp-24-bit"), "wrong", "gcn-dpp-combine: "},
    {EXAMPLE("swap-clobbered-temporary"), "wrong", "si-shrink-instructions: "},
};

static MsTestRun run_cli(const char *arguments, const char *input) {
  g_autofree char *folder = g_shell_quote(ms_test_file("check"));
  g_autoptr(GString) line = g_string_new(arguments);
  g_string_replace(line, "@", folder, 0);
  return ms_test_cli(line->str, input);
}

static void run_case(const void *data) {
  const Case *test = data;
  if (test->llc && !ms_test_need_program(test->llc))
    return;
  g_autofree char *arguments =
      g_strdup_printf("check --llc %s %s", test->llc ? test->llc : "none", test->arguments);
  g_auto(MsTestRun) run = run_cli(arguments, NULL);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(run.out), "\n", -1);
  if (!*lines || run.status != g_str_equal(test->verdict, "wrong"))
    g_test_fail_printf("%d: %s%s", run.status, run.out, run.err);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, "\t", 3);
    if (!g_str_equal(fields[1], test->verdict) || (test->part && !strstr(fields[2], test->part)))
      g_test_fail_printf("%s", *line);
  }
}

static void assert_review(const char *arguments, const char *input, const char *part) {
  g_auto(MsTestRun) run = run_cli(arguments, input);
  if (run.status != 1 || !strstr(run.out, part))
    g_test_fail_printf("%d: %s%s", run.status, run.out, run.err);
}

static void test_selection_differs(void) {
  static const char command[] =
      "review --base llc-22 --head llc-16 @/cases/isel-round-zero.ll --mcpu gfx900 --json";
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("llc-16"))
    return;
  assert_review(command, NULL, "\"verdict\" : \"differs\"");
  assert_review(command, NULL, "returns $vgpr0 = 0 and the base 0x80000000. That lane started");
}

#define BOTH "review --base llc-22 --head llc-22 --mtriple amdgcn-amd-amdhsa --mcpu gfx1030 - "
#define MULTIPLY_ADD(flags)                                                               \
  "define float @f(float %a, float %b, float %c) {\n  %m = fmul " flags " float %a, %b\n" \
  "  %r = fadd " flags " float %m, %c\n  ret float %r\n}\n"
#define DIVIDE(accuracy)                                                          \
  "define float @f(float %a, float %b) {\n  %r = fdiv float %a, %b" accuracy "\n" \
  "  ret float %r\n}\n!0 = !{float 2.5}\n"

#define ROUND(flags)                                                                      \
  "declare float @llvm.round.f32(float)\ndefine float @f(float %x) {\n  %r = call " flags \
  " float @llvm.round.f32(float %x)\n  ret float %r\n}\n"

static void test_zeros_are_as_loose_as_the_ir(void) {
  static const char command[] =
      "review --base llc-22 --head llc-16 --mtriple amdgcn-amd-amdhsa --mcpu gfx900 -";
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("llc-16"))
    return;
  assert_review(command, ROUND("afn"), "\tdiffers\n");
  assert_review(command, ROUND("nsz"), "\tok\n");
}

static void test_floats_are_as_loose_as_the_ir(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  assert_review(BOTH "--head-args=-fp-contract=fast", MULTIPLY_ADD(""), "\tdiffers\n");
  assert_review(BOTH "--base-args '-O2 -combiner-disabled'", MULTIPLY_ADD("contract"), "\tok\n");
  assert_review(BOTH "--head-args=-start-after=amdgpu-codegenprepare", DIVIDE(", !fpmath !0"),
                "\tok\n");
}

#define STRIDE(flags)                                                                \
  "declare i32 @llvm.amdgcn.workitem.id.x()\n"                                       \
  "define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %a, i32 %d) {\n"            \
  "  %t = call i32 @llvm.amdgcn.workitem.id.x()\n  %b = add " flags " i32 %a, %d\n"  \
  "  %i = add " flags " i32 %a, %t\n  %j = add " flags " i32 %b, %t\n"               \
  "  %x = sext i32 %i to i64\n  %y = sext i32 %j to i64\n"                           \
  "  %q = getelementptr inbounds float, ptr addrspace(1) %p, i64 %x\n"               \
  "  %r = getelementptr inbounds float, ptr addrspace(1) %p, i64 %y\n"               \
  "  store float 1.0, ptr addrspace(1) %q\n  store float 2.0, ptr addrspace(1) %r\n" \
  "  ret void\n}\n"

/* LLVM 22's slsr adds the stride in 64 bits, whether or not the sum may wrap in 32. */
static void test_overflow_is_as_loose_as_the_ir(void) {
  static const char command[] =
      "review --base llc-19 --head llc-22 --mtriple amdgcn-amd-amdhsa --mcpu gfx900 -";
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("llc-19"))
    return;
  assert_review(command, STRIDE(""), "\tdiffers\n");
  assert_review(command, STRIDE("nsw"), "\tok\n");
}

static void test_unknown_processor(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_auto(MsTestRun) run = run_cli("check --llc llc-22 --mcpu gfx9999 @/cases/scc-bfe.ll", NULL);
  g_assert_cmpint(run.status, ==, 2);
  g_assert_cmpstr(run.out, ==, "");
  g_assert_nonnull(strstr(run.err, "gfx9999"));
}

/* gfx11 encodes its waits in a way of its own. */
static void test_log_without_processor(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_auto(MsTestRun) llc = ms_test_run(
      (const char *[]){"llc-22", "-mtriple=amdgcn", "-mcpu=gfx1100", "-print-changed=quiet", NULL},
      "define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %x) {\n"
      "  store i32 %x, ptr addrspace(1) %p\n  ret void\n}\n",
      60);
  g_auto(MsTestRun) bare = run_cli("check -", llc.err);
  g_auto(MsTestRun) named = run_cli("check --mcpu gfx1100 -", llc.err);
  g_assert_nonnull(strstr(bare.out, "\tundecided\t"));
  g_assert_nonnull(strstr(bare.out, "--mcpu"));
  g_assert_nonnull(strstr(named.out, "\tok\t"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/cases/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], run_case);
  }
  g_test_add_func("/compilers/selection-differs", test_selection_differs);
  g_test_add_func("/compilers/zeros", test_zeros_are_as_loose_as_the_ir);
  g_test_add_func("/compilers/floats", test_floats_are_as_loose_as_the_ir);
  g_test_add_func("/compilers/overflow", test_overflow_is_as_loose_as_the_ir);
  g_test_add_func("/cases/unknown-processor", test_unknown_processor);
  g_test_add_func("/cases/log-without-processor", test_log_without_processor);
  return g_test_run();
}
