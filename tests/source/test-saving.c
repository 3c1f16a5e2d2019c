#include "ms-test-source.h"

#include "source/compile/ms-source-save.h"

#define GFX900 "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"

static MsSavedStage save(MsSource *source, const char *function, const char *pass,
                         MsSaveForm form) {
  size_t index = 0;
  size_t entry = ms_test_source_entry(source, function, pass, &index);
  g_assert_true(ms_source_can_save(source, index, entry));
  MsSavedStage saved = {0};
  g_autoptr(GError) error = NULL;
  ms_source_save(source, index, entry, form, &saved, NULL, &error);
  g_assert_no_error(error);
  return saved;
}

static void assert_saves_as(MsSource *source, const char *pass, MsSaveForm form, const char *input,
                            const char *arguments) {
  g_auto(MsSavedStage) saved = save(source, "weigh", pass, form);
  g_auto(GStrv) argv = g_strsplit(arguments, " ", -1);
  g_auto(MsTestRun) expected = ms_test_run((const char *const *)argv, input, 60);
  g_assert_cmpstr(saved.text, ==, expected.out);
}

static void test_instances(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *ir = ms_test_source_read(ms_test_program());
  g_autoptr(MsSource) whole = ms_test_source_load(ir, "llc-22", GFX900, NULL);
  assert_saves_as(whole, "virtregrewriter,2", MS_SAVE_BEFORE, ir,
                  "llc-22 " GFX900 " -stop-before=virtregrewriter,2");
  assert_saves_as(whole, "greedy,0", MS_SAVE_BEFORE, ir, "llc-22 " GFX900 " -stop-before=greedy");
  /* It runs because the next pass needs it, so llc cannot stop after it. */
  assert_saves_as(whole, "liveintervals", MS_SAVE_AFTER, ir,
                  "llc-22 " GFX900 " -stop-before=register-coalescer");

  g_auto(MsSavedStage) middle = save(whole, "weigh", "machine-sink", MS_SAVE_BEFORE);
  g_assert_null(middle.warning);
  g_autoptr(MsSource) rest =
      ms_test_source_load(middle.text, "llc-22", "-mcpu=gfx900 -start-before=machine-sink", NULL);
  assert_saves_as(
      rest, "dead-mi-elimination", MS_SAVE_AFTER, middle.text,
      "llc-22 -x mir -mcpu=gfx900 -start-before=machine-sink -stop-after=dead-mi-elimination,1");

  g_autoptr(MsSource) listed =
      ms_test_source_load(middle.text, "llc-22",
                          "-mcpu=gfx900 -passes=machine-sink,si-fold-operands,machine-cse", NULL);
  assert_saves_as(listed, "machine-cse", MS_SAVE_BEFORE, middle.text,
                  "llc-22 -x mir -mcpu=gfx900 -passes=machine-sink,si-fold-operands");
}

/* Runs the RUN line as lit would. */
static void assert_test_passes(const char *test) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "test.mir", NULL);
  g_assert_true(
      g_file_set_contents_full(path, test, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  g_autoptr(GString) command = g_string_new_len(test, (gssize)strcspn(test, "\n"));
  g_assert_cmpuint(g_string_replace(command, "# RUN: llc", "llc-22", 1), ==, 1);
  g_assert_cmpuint(g_string_replace(command, "FileCheck", "FileCheck-22", 1), ==, 1);
  g_string_replace(command, "%s", path, 0);
  g_auto(MsTestRun) run = ms_test_run((const char *[]){"sh", "-c", command->str, NULL}, NULL, 60);
  g_assert_cmpstr(run.err, ==, "");
  g_assert_cmpint(run.status, ==, 0);
}

static void test_lit(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("FileCheck-22"))
    return;
  g_autofree char *program = ms_test_source_read(ms_test_program());
  g_autofree char *ir = g_strconcat(
      program,
      "$callee = comdat any\n"
      "define linkonce_odr hidden i32 @callee(i32 %a) section \"x\" comdat align 8 personality ptr "
      "@report { ret i32 %a }\n"
      "define i32 @\"the caller\"(i32 %a) {\n %r = call i32 @callee(i32 %a)\n ret i32 %r\n}\n",
      NULL);
  g_autoptr(MsSource) source = ms_test_source_load(ir, "llc-22", "-mtriple=x86_64-linux-gnu", NULL);
  const char *const functions[] = {"weigh", "evaluate", "the caller"};
  for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
    g_auto(MsSavedStage) saved =
        save(source, functions[i], "phi-node-elimination", MS_SAVE_LIT_TEST);
    g_assert_cmpstr(saved.warning, ==, NULL);
    g_autoptr(MsModule) module = ms_module_new_from_string("test", saved.text, NULL, NULL);
    g_assert_cmpuint(ms_module_n_functions(module), ==, 1);
    g_assert_null(strstr(strstr(saved.text, "  define ") + 3, "  define "));
    assert_test_passes(saved.text);
  }
}

/* On wave32 llc prints `implicit $vcc_lo` for V_DIV_FMAS, and then demands `$vcc`. */
static void test_says_when_llc_cannot_read_it(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(MsSource) source = ms_test_source_load(
      "define float @f(float %a, float %b) {\n %q = fdiv float %a, %b\n ret float %q\n}\n",
      "llc-22", "-mtriple=amdgcn -mcpu=gfx1030", NULL);
  g_auto(MsSavedStage) saved = save(source, "f", "machine-cse", MS_SAVE_AFTER);
  ms_assert_contains(saved.text, "V_DIV_FMAS");
  ms_assert_contains(saved.warning, "cannot read");
  ms_assert_contains(saved.warning, "$vcc");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/saving/instances", test_instances);
  g_test_add_func("/saving/lit", test_lit);
  g_test_add_func("/saving/says-when-llc-cannot-read-it", test_says_when_llc_cannot_read_it);
  return g_test_run();
}
