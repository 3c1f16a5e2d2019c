/* The command line in German: people get their language, and programs get the same bytes. */

#include "ms-test.h"

#define GERMAN "de_DE.UTF-8"

static const struct {
  const char *file;
  const char *pass;
} examples[] = {
    {"mode-join.mir", "si-mode-register@llvm-22"},
    {"i1-phi.mir", "si-i1-copies@before-phi-fix"},
    {"dpp-24-bit.mir", "gcn-dpp-combine@llvm-22"},
    {"swap-liveness.mir", "v-swap-match@before-liveness-fix"},
};

/* Few machines have the locale installed. Skips the test if it cannot be made. */
static bool make_german_locale(void) {
  if (!ms_test_need_program("localedef"))
    return false;
  g_autofree char *path = g_build_filename(ms_test_folder(), GERMAN, NULL);
  g_auto(MsTestRun) run = ms_test_run(
      (const char *const[]){"localedef", "-i", "de_DE", "-f", "UTF-8", path, NULL}, NULL, 300);
  if (run.status != 0)
    g_test_skip("localedef has no sources for de_DE");
  return run.status == 0;
}

static MsTestRun run_in(const char *locale, const char *arguments) {
  g_setenv("LOCPATH", ms_test_folder(), TRUE);
  g_setenv("LC_ALL", locale, TRUE);
  g_unsetenv("LANGUAGE");
  return ms_test_cli(arguments, NULL);
}

static char *quoted_example(const char *file) {
  return g_shell_quote(ms_test_file("..", "data", "examples", file));
}

G_GNUC_PRINTF(1, 2) static void assert_same_output(const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *arguments = g_strdup_vprintf(format, args);
  va_end(args);
  g_test_message("%s", arguments);
  g_auto(MsTestRun) plain = run_in("C", arguments);
  g_auto(MsTestRun) german = run_in(GERMAN, arguments);
  g_assert_cmpint(plain.status, <=, 1);
  g_assert_cmpstr(plain.out, !=, "");
  g_assert_cmpstr(german.out, ==, plain.out);
  g_assert_cmpint(german.status, ==, plain.status);
}

static void test_sentences(void) {
  if (!make_german_locale())
    return;
  g_auto(MsTestRun) help = run_in(GERMAN, "--help");
  g_assert_true(g_str_has_prefix(help.out, "Aufruf: mirscope-cli BEFEHL"));

  g_autofree char *file = quoted_example("i1-phi.mir");
  g_autofree char *arguments = g_strconcat("explain --pass si-i1-copies ", file, NULL);
  g_auto(MsTestRun) german = run_in(GERMAN, arguments);
  g_assert_cmpint(german.status, ==, 0);
  g_assert_nonnull(strstr(german.out, "für die ganze Wave."));
  g_assert_null(strstr(german.out, " the "));
}

static void test_mir_and_lists(void) {
  if (!make_german_locale())
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *file = quoted_example(examples[i].file);
    assert_same_output("list %s", file);
    assert_same_output("run %s --pass %s", file, examples[i].pass);
  }
}

static void assert_same_json(const char *example, const char *pass) {
  g_autofree char *file = quoted_example(example);
  g_autofree char *folder = g_shell_quote(ms_test_folder());
  g_auto(GStrv) name_and_revision = g_strsplit(pass, "@", 2);
  assert_same_output("list --json %s", file);
  assert_same_output("run --json %s --pass %s", file, pass);
  assert_same_output("explain --json %s --pass %s", file, pass);
  assert_same_output("check --json %s --pass %s", file, pass);
  assert_same_output("export --json %s --pass %s --scale 1.5 -o %s/out.svg", file, pass, folder);
  assert_same_output("review --json %s --base %s --head %s@default", file, pass,
                     name_and_revision[0]);

  g_autofree char *rewrite = g_strdup_printf("run %s --pass %s -o %s/out.mir", file, pass, folder);
  g_auto(MsTestRun) run = run_in("C", rewrite);
  g_assert_cmpint(run.status, ==, 0);
  assert_same_output("diff --json %s %s/out.mir", file, folder);
}

static void test_json(void) {
  if (!make_german_locale())
    return;
  assert_same_output("passes --json");
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
    assert_same_json(examples[i].file, examples[i].pass);
}

static void test_json_of_pipeline(void) {
  if (!ms_test_need_program("llc-22") || !make_german_locale())
    return;
  g_autofree char *file = g_shell_quote(ms_test_file("source", "data", "program.ll"));
  assert_same_output("pipeline --json %s --llc llc-22 -- -mtriple=x86_64", file);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/locale/sentences", test_sentences);
  g_test_add_func("/locale/mir-and-lists", test_mir_and_lists);
  g_test_add_func("/locale/json", test_json);
  g_test_add_func("/locale/json-of-pipeline", test_json_of_pipeline);
  return g_test_run();
}
