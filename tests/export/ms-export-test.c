#include "ms-export-test.h"

#include "check/ms-check.h"

#include <signal.h>
#include <sys/resource.h>

const MsTestExample ms_test_examples[MS_N_TEST_EXAMPLES] = {
    {"mode-join.mir", "si-mode-register", "S_SETREG_IMM32_B32"},
    {"i1-loop.mir", "si-i1-copies", "S_ANDN2_B64"},
    {"dpp-exec-scan.mir", "gcn-dpp-combine", "V_ADD_U32_dpp"},
    {"swap-liveness.mir", "v-swap-match", "V_SWAP_B32"},
};

char *ms_test_contents(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static MsStage *run_on(const char *mir, const char *pass) {
  g_autoptr(MsFunction) function = ms_test_read(mir, "gfx900");
  g_autoptr(MsStage) stage = ms_test_run_pass(pass, function);
  return ms_check_statically(stage);
}

MsStage *ms_test_example_stage(const char *file, const char *pass) {
  g_autofree char *mir = ms_test_contents(ms_test_example(file));
  return run_on(mir, pass);
}

MsStage *ms_test_awkward_stage(void) {
  g_autofree char *text = ms_test_contents(ms_test_example("mode-join.mir"));
  g_autoptr(GString) mir = g_string_new(text);
  g_string_replace(mir, "name: shade", "name: |-\n  " MS_AWKWARD_TEXT, 1);
  MsStage *stage = run_on(mir->str, "si-mode-register");
  g_assert_cmpstr(stage->after->name, ==, MS_AWKWARD_TEXT);
  return stage;
}

MsStage *ms_test_exits_stage(uint32_t n_blocks) {
  g_autoptr(GString) body = g_string_new(NULL);
  for (uint32_t i = 0; i < n_blocks; i++)
    g_string_append_printf(body,
                           "bb.%u:\n  $vgpr0 = %s, implicit $mode, implicit $exec\n"
                           "  S_CBRANCH_SCC1 %%bb.%u, implicit undef $scc\n",
                           i,
                           i % 2 ? "V_MUL_F16_e32 $vgpr1, $vgpr1"
                                 : "V_INTERP_P1LL_F16 0, $vgpr1, 0, 0, 0, 0, 0, implicit $m0",
                           n_blocks);
  g_string_append_printf(body, "bb.%u:\n  S_ENDPGM 0\n", n_blocks);
  g_autoptr(MsFunction) function = ms_test_read_body(body->str, "gfx900");
  return ms_test_run_pass("si-mode-register", function);
}

GBytes *ms_test_export(const MsView *view, MsExportOptions options) {
  g_autoptr(GError) error = NULL;
  GBytes *bytes = ms_export(view, 1, &options, NULL, NULL, &error);
  g_assert_no_error(error);
  return bytes;
}

char *ms_test_export_text(const MsView *view, MsFormat format) {
  g_autoptr(GBytes) bytes = ms_test_export(view, (MsExportOptions){.format = format});
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

char *ms_test_export_file(const MsView *view, MsExportOptions options, const char *name) {
  g_autoptr(GBytes) bytes = ms_test_export(view, options);
  char *path = g_build_filename(ms_test_folder(), name, NULL);
  g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes), NULL));
  return path;
}

static void collect_text(GMarkupParseContext *context, const char *text, size_t length, void *out,
                         GError **error) {
  g_string_append_len(out, text, (gssize)length);
}

char *ms_test_xml_text(const char *xml) {
  static const GMarkupParser parser = {.text = collect_text};
  GString *text = g_string_new(NULL);
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, text, NULL);
  g_autoptr(GError) error = NULL;
  if (g_markup_parse_context_parse(context, xml, -1, &error))
    g_markup_parse_context_end_parse(context, &error);
  g_assert_no_error(error);
  return g_string_free(text, FALSE);
}

char *ms_test_output(const char *const *argv, const char *input) {
  g_auto(MsTestRun) run = ms_test_run(argv, input, 300);
  g_assert_cmpstr(run.status == 0 ? "" : run.err, ==, "");
  g_assert_cmpint(run.status, ==, 0);
  return g_steal_pointer(&run.out);
}

void ms_test_fill_disk(bool full) {
  struct rlimit limit;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &limit));
  limit.rlim_cur = full ? 1024 : limit.rlim_max;
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &limit));
}

void ms_test_assert_only_file(const char *path, const char *text) {
  g_autofree char *kept = ms_test_contents(path);
  g_assert_cmpstr(kept, ==, text);
  g_autoptr(GDir) folder = g_dir_open(ms_test_folder(), 0, NULL);
  g_assert_nonnull(g_dir_read_name(folder));
  g_assert_null(g_dir_read_name(folder));
}

bool ms_test_restart_for_cjk_in_pdf(void) {
  if (g_test_subprocess())
    return true;
  g_setenv("ASAN_OPTIONS", "fast_unwind_on_malloc=0:malloc_context_size=16", TRUE);
  g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_unsetenv("ASAN_OPTIONS");
  g_test_trap_assert_passed();
  return false;
}
