#include "ms-test-ir.h"

#include "ir/ms-ir-reader.h"
#include "mir/ms-printer.h"

MsFunction *ms_test_ir_read(const char *text, GError **error) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){0});
  return ms_ir_read(&(MsIrText){.name = "f", .target = target, .text = {text, strlen(text)}},
                    error);
}

char *ms_test_ir_print(const MsFunction *function) {
  GString *text = g_string_new(NULL);
  ms_print_function(text, function);
  return g_string_free(text, false);
}

char *ms_test_ir_tool(const char *command, const char *input) {
  g_auto(GStrv) words = g_strsplit(command, " ", -1);
  g_auto(MsTestRun) run = ms_test_run((const char *const *)words, input, 300);
  if (run.status != 0)
    g_error("%s: %.500s", command, run.err);
  return g_strconcat(run.err, run.out, NULL);
}

static void assert_same_identities(const MsFunction *a, const MsFunction *b) {
  g_assert_true(ms_function_equal(a, b));
  g_assert_cmpint(a->header->language, ==, b->header->language);
  for (uint32_t n = 0; n < a->n_blocks; n++) {
    g_assert_cmpuint(a->blocks[n]->id, ==, b->blocks[n]->id);
    for (uint32_t i = 0; i < a->blocks[n]->n_instrs; i++)
      g_assert_cmpuint(a->blocks[n]->instrs[i]->id, ==, b->blocks[n]->instrs[i]->id);
  }
}

static void check_entry(MsSource *source, size_t function, size_t entry) {
  MsSourceEntry about = ms_source_entry(source, function, entry);
  g_autoptr(MsStage) stage = ms_source_stage(source, function, entry, NULL);
  g_autoptr(MsFunction) result = ms_source_read_function(source, function, entry, NULL);
  g_assert_cmpint(result->header->language, ==, about.language);
  assert_same_identities(stage->after, result);
  ms_test_assert_replays(stage);
  if (about.language == MS_LANGUAGE_IR)
    g_assert_cmpmem(&stage->counts, sizeof stage->counts, &about.counts, sizeof about.counts);
}

void ms_test_ir_walk(MsSource *source) {
  for (size_t f = 0; f < ms_source_n_functions(source); f++)
    for (size_t e = 0; e < ms_source_n_entries(source, f); e++)
      if (ms_source_entry(source, f, e).changed &&
          ms_source_entry(source, f, MAX(e, 1) - 1).language == MS_LANGUAGE_IR)
        check_entry(source, f, e);
}
