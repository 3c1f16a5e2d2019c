/* MIR as each release of llc prints it, for several targets and at several points. */

#include "ms-test.h"

#include "base/ms-error.h"
#include "mir/ms-printer.h"

/* The lines of the body, without blank ones, comments or indentation. */
static GStrv body_lines(const char *mir) {
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  /* llc shows a class only left of the `=`; Mirscope shows it on every definition. */
  g_autoptr(GRegex) late_class = g_regex_new("def ([a-z-]+ )*%\\d+\\K:\\w+", 0, 0, NULL);
  g_autofree char *body =
      g_regex_replace_literal(late_class, strstr(mir, "\nbody:"), -1, 0, "", 0, NULL);
  g_auto(GStrv) lines = g_strsplit(body, "\n", -1);
  for (char **line = lines; *line; line++)
    if (*g_strstrip(*line) && **line != ';')
      g_strv_builder_add(kept, *line);
  return g_strv_builder_end(kept);
}

static void check_output(const char *llc, const char *triple, const char *stop) {
  g_autofree char *target = g_strconcat("-mtriple=", triple, NULL);
  const char *argv[] = {llc,
                        ms_test_file("mir", "data", "portable.ll"),
                        target,
                        "-o",
                        "-",
                        stop,
                        strstr(stop, "irtranslator") ? "-global-isel" : "-O2",
                        g_str_equal(llc, "llc-14") ? "-opaque-pointers" : NULL,
                        NULL};
  g_auto(MsTestRun) run = ms_test_run(argv, NULL, 60);
  g_assert_cmpstr(run.status ? run.err : "", ==, "");

  g_autoptr(MsFunction) function = ms_test_read(run.out, NULL);
  g_assert_true(ms_target_arch(function->target) == ms_arch_for_triple(triple));
  g_autoptr(GString) printed = g_string_new(NULL);
  ms_print_function(printed, function);
  g_auto(GStrv) ours = body_lines(printed->str);
  g_auto(GStrv) theirs = body_lines(run.out);
  for (size_t i = 0; ours[i] || theirs[i]; i++)
    g_assert_cmpstr(ours[i], ==, theirs[i]);
}

static void test_release(const void *llc) {
  static const char *const triples[] = {"x86_64", "aarch64", "amdgcn-amd-amdhsa", "riscv64",
                                        "thumbv7"};
  if (!ms_test_need_program(llc))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(triples); i++) {
    check_output(llc, triples[i], "-stop-after=finalize-isel");
    check_output(llc, triples[i], "-stop-after=livedebugvalues");
  }
  check_output(llc, "aarch64", "-stop-after=irtranslator");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/mir/releases/14", "llc-14", test_release);
  g_test_add_data_func("/mir/releases/16", "llc-16", test_release);
  g_test_add_data_func("/mir/releases/19", "llc-19", test_release);
  g_test_add_data_func("/mir/releases/22", "llc-22", test_release);
  return g_test_run();
}
