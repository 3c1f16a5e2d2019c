/* The command line as scripts see it: output, errors and exit statuses. */

#include "ms-test.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

static const char two_functions[] = "# RUN: llc -mtriple=amdgcn -mcpu=gfx900 %s\n"
                                    "---\n"
                                    "name: größe\n"
                                    "body: |\n"
                                    "  bb.0:\n"
                                    "    BUNDLE {\n"
                                    "      S_NOP 0\n"
                                    "    }\n"
                                    "  bb.1:\n"
                                    "    S_ENDPGM 0\n"
                                    "---\n"
                                    "name: rounds\n"
                                    "body: |\n"
                                    "  bb.0:\n"
                                    "    $vgpr1 = V_INTERP_P1LL_F16 0, undef $vgpr0, 2, 1, 0, 0, "
                                    "0, implicit $mode, implicit $m0, implicit $exec\n"
                                    "    S_ENDPGM 0\n";

static const char one_broken[] = "---\nname: bad\nbody: |\n  bb.0:\n    X 1 2\n---\nname: good\n";

static void assert_output(const char *arguments, const char *input, const char *expected) {
  g_auto(MsTestRun) run = ms_test_cli(arguments, input);
  g_assert_cmpstr(run.err, ==, "");
  g_assert_cmpstr(run.out, ==, expected);
  g_assert_cmpint(run.status, ==, 0);
}

static void assert_contains(const char *text, const char *part) {
  if (!strstr(text, part))
    g_error("“%s” is not in:\n%s", part, text);
}

static void assert_fails(const char *arguments, const char *input, const char *message) {
  g_auto(MsTestRun) run = ms_test_cli(arguments, input);
  g_assert_cmpint(run.status, ==, 2);
  g_assert_cmpstr(run.out, ==, "");
  assert_contains(run.err, message);
}

static JsonNode *run_for_json(const char *arguments) {
  g_auto(MsTestRun) run = ms_test_cli(arguments, two_functions);
  g_autoptr(GError) error = NULL;
  JsonNode *root = json_from_string(run.out, &error);
  g_assert_no_error(error);
  return root;
}

static void test_list(void) {
  assert_output("list -", two_functions, "größe\t2\t1\t3\nrounds\t1\t0\t2\n");
  assert_output("list --function größe -", two_functions, "größe\t2\t1\t3\n");
  g_autoptr(JsonNode) root = run_for_json("list - --json -mcpu=gfx1100");
  JsonObject *first = json_array_get_object_element(json_node_get_array(root), 0);
  g_assert_cmpint(json_object_get_int_member(first, "instructions"), ==, 3);
  g_assert_cmpstr(json_object_get_string_member(first, "cpu"), ==, "gfx1100");
}

static void test_demangled_choice(void) {
  const char *mir = "---\nname: _ZN1a1fEi\n---\nname: _ZN1b1fEi\n---\nname: _Z1gv\n---\nname: g\n";
  assert_output("list - -f a::f", mir, "_ZN1a1fEi\t0\t0\t0\n");
  assert_output("list - -f 'f(int)'", mir, "_ZN1a1fEi\t0\t0\t0\n_ZN1b1fEi\t0\t0\t0\n");
  assert_output("list - -f g", mir, "g\t0\t0\t0\n");
}

static void test_broken_function(void) {
  g_auto(MsTestRun) run = ms_test_cli("list -", one_broken);
  g_assert_cmpint(run.status, ==, 2);
  g_assert_cmpstr(run.out, ==, "good\t0\t0\t0\n");
  g_assert_cmpstr(run.err, ==,
                  "<stdin>:5:9: expected “,” before the next operand\n    X 1 2\n        ^\n");
  assert_output("list - --function good", one_broken, "good\t0\t0\t0\n");
}

static void test_run(void) {
  g_auto(MsTestRun) once = ms_test_cli("run - --pass si-mode-register", two_functions);
  g_assert_cmpint(once.status, ==, 0);
  assert_contains(once.out, "S_SETREG_IMM32_B32 3, 2177");
  assert_output("run -", once.out, once.out);
}

static void test_run_writes_whole_or_nothing(void) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "out.mir", NULL);
  g_autofree char *arguments = g_strdup_printf("run - -o '%s'", path);
  assert_fails(arguments, one_broken, "<stdin>:5:9:");
  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
  assert_output(arguments, two_functions, "");
  g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
  assert_fails("run - -o /dev/full", two_functions, "No space left");
}

static void test_unsuitable_input(void) {
  g_auto(MsTestRun) plain = ms_test_cli("run - --mtriple x86_64", two_functions);
  g_auto(MsTestRun) passed =
      ms_test_cli("run - --mtriple x86_64 --pass si-mode-register", two_functions);
  g_assert_cmpint(passed.status, ==, 0);
  g_assert_cmpstr(passed.out, ==, plain.out);
  assert_contains(passed.err, "is for AMDGPU");
}

static void test_explain(void) {
  g_auto(MsTestRun) run =
      ms_test_cli("explain - -f rounds --pass si-mode-register@llvm-22", two_functions);
  g_assert_cmpint(run.status, ==, 0);
  assert_contains(run.out, "rounds: si-mode-register@llvm-22\n");
  assert_contains(run.out, "RTZ");

  g_autoptr(JsonNode) root = run_for_json("explain - -f rounds --pass si-mode-register --json");
  JsonObject *stage = json_array_get_object_element(json_node_get_array(root), 0);
  g_assert_cmpint(json_object_get_int_member(stage, "added"), ==, 1);
  g_assert_cmpuint(json_array_get_length(json_object_get_array_member(stage, "steps")), >=, 3);
}

static void test_passes(void) {
  g_auto(MsTestRun) run = ms_test_cli("passes", NULL);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(run.out), "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, 13);
  for (char **line = lines; *line; line++) {
    MsPassChoice choice;
    *strchr(*line, '\t') = '\0';
    g_assert_true(ms_pass_choice_parse(*line, &choice, NULL));
  }
}

static void test_unknown_processor(void) {
  g_auto(MsTestRun) run = ms_test_cli("list - --mcpu gfx9000", two_functions);
  assert_contains(run.err, "--mcpu gfx9000: LLVM knows no such processor");
  g_assert_cmpint(run.status, ==, 0);
  assert_output("list - --mtriple x86_64 --mcpu znver4", "---\nname: f\n", "f\t0\t0\t0\n");
}

static void test_mistakes(void) {
  assert_fails("frobnicate", NULL, "no command “frobnicate”");
  assert_fails("list", NULL, "usage: mirscope-cli list FILE");
  assert_fails("list /no/such.mir", NULL, "/no/such.mir: No such file");
  assert_fails("list - --function absent", two_functions, "no function “absent”");
  assert_fails("list - --function größ", two_functions, "did you mean “größe”?");
  assert_fails("run - --pass nope", two_functions, "si-mode-register");
  assert_fails("run - --pass si-mode-register@nope", two_functions, "before-loop-fix");
  assert_fails("run - -o /no/such.mir", two_functions, "/no/such.mir: No such file");
  assert_fails("explain -", two_functions, "--pass");
  assert_fails("list /dev/zero", NULL, "/dev/zero:1:1:");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cli/list", test_list);
  g_test_add_func("/cli/demangled-choice", test_demangled_choice);
  g_test_add_func("/cli/broken-function", test_broken_function);
  g_test_add_func("/cli/run", test_run);
  g_test_add_func("/cli/run-whole-or-nothing", test_run_writes_whole_or_nothing);
  g_test_add_func("/cli/unsuitable-input", test_unsuitable_input);
  g_test_add_func("/cli/explain", test_explain);
  g_test_add_func("/cli/passes", test_passes);
  g_test_add_func("/cli/unknown-processor", test_unknown_processor);
  g_test_add_func("/cli/mistakes", test_mistakes);
  return g_test_run();
}
