/* MIR as each release of llc prints it, for several targets and at several points. */

#include "ms-test.h"

#include "base/ms-error.h"
#include "mir/ms-printer.h"

/* The lines of the bodies, without blank ones, indentation, comments or blocks' IR names. */
static char *essence(const char *mir) {
  g_autoptr(GRegex) noise = g_regex_new("^\\s*;.*$|^\\s+|\\s+$|(?<=%bb\\.)(\\d+)\\K\\.[\\w.]+",
                                        G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *bare =
      g_regex_replace_literal(noise, strstr(mir, "\nbody:"), -1, 0, "", 0, NULL);
  g_autoptr(GString) text = g_string_new(bare);
  g_string_replace(text, "\n", "", 0);
  return g_string_free(g_steal_pointer(&text), FALSE);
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
  g_autofree char *ours = essence(printed->str);
  g_autofree char *theirs = essence(run.out);
  g_assert_cmpstr(ours, ==, theirs);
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
