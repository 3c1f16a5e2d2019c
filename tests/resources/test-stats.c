/* What `stats` says of the causes. compare-with-llc judges the figures themselves. */
#include "ms-test.h"

#include <json-glib/json-glib.h>
#include <string.h>

/* The caller frees the output. */
static char *stats(const char *file, const char *arguments) {
  g_autofree char *path = g_shell_quote(ms_test_file("resources", file));
  g_autofree char *words = g_strdup_printf("stats %s --llc llc-22 %s", path, arguments);
  g_auto(MsTestRun) run = ms_test_cli(words, NULL);
  g_assert_cmpint(run.status, ==, 0);
  return g_steal_pointer(&run.out);
}

static void assert_matches(const char *text, const char *pattern) {
  if (!g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))
    g_test_fail_printf("nothing matches “%s” in:\n%s", pattern, text);
}

static void assert_causes(const char *out) {
  assert_matches(out, "^light\t.*occupancy=10$");
  assert_matches(out, "^by_lds\t.*lds=40000\toccupancy=1 \\(limited by LDS\\)$");
  assert_matches(out, "^by_sgprs\t.*occupancy=7 \\(limited by SGPRs\\)$");
  assert_matches(out, "^by_group\t.*occupancy=7 \\(limited by work-group size\\)$");
  assert_matches(out, "^by_attribute\t.*occupancy=2 \\(limited by amdgpu-waves-per-eu\\)$");
  assert_matches(out,
                 "^by_callee\t.*vgprs=121 \\(set by hungry\\).*"
                 "scratch=\\d+ \\(with that of hungry; may grow at run time\\).*limited by VGPRs");
  assert_matches(out, "^by_unseen\t.*vgprs=121 \\(assumed for an indirect or external call\\)");
  assert_matches(out, "^by_unseen\t.*scratch=\\d+ \\(.*may grow at run time\\)");
  assert_matches(out, "^hungry\t.*vgprs=121\t.*scratch=\\d+$");
}

static void test_causes(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *out = stats("kernels.ll", "--mcpu gfx900");
  assert_causes(out);
}

static void test_assembly_as_people_save_it(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_auto(MsTestRun) llc =
      ms_test_run((const char *[]){"llc-22", "-mcpu=gfx900", "-o", "-",
                                   ms_test_file("resources", "kernels.ll"), NULL},
                  NULL, 60);
  g_autoptr(GString) text = g_string_prepend(g_string_new(llc.out), "\xef\xbb\xbf");
  g_string_replace(text, "\n", "\r\n", 0);
  g_string_replace(text, "\t", "    ", 0);
  g_auto(MsTestRun) run = ms_test_cli("stats -", text->str);
  g_assert_cmpstr(run.err, ==, "");
  assert_causes(run.out);
}

static void test_unknown_is_not_zero(void) {
  g_auto(MsTestRun) bare = ms_test_cli("stats -", "\t.text\nf:\n\tmovq %rdi, -8(%rsp)\n\tretq\n");
  g_assert_cmpstr(bare.out, ==, "f\tinstructions=2\tregisters=1\n");
  g_auto(MsTestRun) other =
      ms_test_cli("stats - --mtriple powerpc64le", "\t.text\nf:\n# %bb.0:\n\tadd 3, 3, 4\n\tblr\n");
  g_assert_cmpstr(other.out, ==, "f\tinstructions=2\tspills=0\treloads=0\n");
}

static void test_variadic_arguments_are_no_spills(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  static const char module[] = "define void @f(i32 %n, ...) {\n  %list = alloca [3 x i64]\n"
                               "  call void @llvm.va_start.p0(ptr %list)\n  call void @g(ptr "
                               "%list)\n  ret void\n}\ndeclare void @g(ptr)\n";
  g_auto(MsTestRun) x86 =
      ms_test_cli("stats - --llc llc-22 --mtriple x86_64-linux -s block-placement", module);
  assert_matches(x86.out, "\tspills=0\t");
}

static void test_blame(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *out = stats("crowded.ll", "--mtriple x86_64-linux --details");
  assert_matches(out, "Peak after [a-z-]+: 18 GPRs, in bb.0 at crowded.c:3\\. "
                      "That is 3 over the limit of 15\\. Live across a call \\(†\\): 16\\.");
  assert_matches(out, "^ +16  crowded.c:3 \\(15†\\)$");
  assert_matches(out, "1 XMM register,.*The limit is 16.*\n +1  crowded.c:4 \\(1†\\)$");
  assert_matches(out, "^    crowded.c:2: regalloc: \\d+ spills");
  assert_matches(out, "^  Mix .*Calls 1");
}

static void test_spills_have_a_unit(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *out = stats("kernels.ll", "--mcpu gfx900 -f spills_vgprs --details");
  assert_matches(out, "^  Spills +\\d+, in 32-bit registers$");
}

static void test_details_demangle(void) {
  g_auto(MsTestRun) run =
      ms_test_cli("stats - -d", "\t.text\n\t.globl _ZN3geo4areaEi\n_ZN3geo4areaEi:\n\tretq\n");
  assert_matches(run.out, "^geo::area\\(int\\) \\(counted\\)$");
}

static void test_json_keys(void) {
  g_auto(MsTestRun) run = ms_test_cli("stats - --json --mtriple amdgcn --mcpu gfx900",
                                      "---\nname: f\nbody: |\n  bb.0:\n"
                                      "    $vgpr40 = V_MOV_B32_e32 0, implicit $exec\n");
  g_autoptr(JsonNode) root = json_from_string(run.out, NULL);
  g_autofree char *compact = json_to_string(root, false);
  g_assert_cmpstr(compact, ==,
                  "[{\"name\":\"f\",\"instructions\":1,\"bytes\":null,\"vgprs\":41,\"agprs\":0,"
                  "\"sgprs\":4,\"spills\":0,\"reloads\":0,\"scratch\":null,\"lds\":null,"
                  "\"occupancy\":5}]");
}

static void test_log(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_auto(MsTestRun) llc =
      ms_test_run((const char *[]){"llc-22", "-mcpu=gfx900", "-o", "/dev/null",
                                   "-print-changed=quiet", "-filter-print-funcs=spills_sgprs",
                                   ms_test_file("resources", "kernels.ll"), NULL},
                  NULL, 60);
  g_auto(MsTestRun) counted = ms_test_cli("stats -", llc.err);
  g_autofree char *reported = stats("kernels.ll", "--mcpu gfx900 -f spills_sgprs");
  const char *spills = strstr(reported, "\tspills=");
  g_autofree char *both = g_strndup(spills, strstr(spills, "\tscratch") - spills);
  assert_matches(both, "spills=[1-9]");
  assert_matches(counted.out, both);
}

static void test_missing_function(void) {
  g_auto(MsTestRun) run = ms_test_cli("stats - -f g", "\t.text\n\t.globl f\nf:\n\tretq\n");
  g_assert_cmpint(run.status, ==, 2);
  assert_matches(run.err, "no function “g”");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stats/causes", test_causes);
  g_test_add_func("/stats/assembly-as-people-save-it", test_assembly_as_people_save_it);
  g_test_add_func("/stats/unknown-is-not-zero", test_unknown_is_not_zero);
  g_test_add_func("/stats/variadic-arguments-are-no-spills", test_variadic_arguments_are_no_spills);
  g_test_add_func("/stats/blame", test_blame);
  g_test_add_func("/stats/spills-have-a-unit", test_spills_have_a_unit);
  g_test_add_func("/stats/details-demangle", test_details_demangle);
  g_test_add_func("/stats/json-keys", test_json_keys);
  g_test_add_func("/stats/log", test_log);
  g_test_add_func("/stats/missing-function", test_missing_function);
  return g_test_run();
}
