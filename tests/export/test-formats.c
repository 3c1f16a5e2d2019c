/* Each format, read back as its readers would. */
#include "ms-export-test.h"

#include "talk/ms-talk-file.h"

#include <locale.h>

/* The words that a reader of the format sees. */
static char *read_back(const MsView *view, MsFormat format) {
  if (format == MS_FORMAT_PDF) {
    g_autofree char *path =
        ms_test_export_file(view, (MsExportOptions){.format = format}, "out.pdf");
    return ms_test_output((const char *const[]){"pdftotext", "-raw", path, "-", NULL}, NULL);
  }
  MsExportOptions options = {.format = format, .opening = UINT32_MAX};
  g_autoptr(GBytes) bytes = ms_test_export(view, options);
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  if (format == MS_FORMAT_DOT) {
    g_autofree char *svg = ms_test_output((const char *const[]){"dot", "-Tsvg", NULL}, text);
    return ms_test_xml_text(svg);
  }
  if (format == MS_FORMAT_HTML) {
    /* What shows without a script. test-page.c has the rest. */
    strstr(text, "</noscript>")[0] = '\0';
    return ms_test_xml_text(strstr(text, "<svg"));
  }
  return format == MS_FORMAT_MARKDOWN ? g_steal_pointer(&text) : ms_test_xml_text(text);
}

static bool can_read(MsFormat format) {
  return (format != MS_FORMAT_PDF || ms_test_need_program("pdftotext")) &&
         (format != MS_FORMAT_DOT || ms_test_need_program("dot"));
}

static uint32_t count(const char *text, const char *part) {
  uint32_t found = 0;
  for (; (text = strstr(text, part)); text += strlen(part))
    found++;
  return found;
}

static void test_dot_labels_edges(void) {
  g_autoptr(MsFunction) function = ms_test_read_body(
      "bb.0:\n successors: %bb.1(0x7fffff00), %bb.2(0x100)\n S_CBRANCH_SCC1 %bb.2, implicit $scc\n"
      "bb.1:\n S_ENDPGM 0\nbb.2:\n S_ENDPGM 0\n",
      "gfx900");
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  MsView view = ms_view_of_stage(stage);
  g_autofree char *text = can_read(MS_FORMAT_DOT) ? read_back(&view, MS_FORMAT_DOT) : NULL;
  if (text)
    ms_assert_has(text, "scc1 · <1%");
}

static void test_shows_each_pass(const void *data) {
  MsFormat format = GPOINTER_TO_UINT(data);
  for (size_t i = 0; i < MS_N_TEST_EXAMPLES && can_read(format); i++) {
    g_autoptr(MsStage) stage =
        ms_test_example_stage(ms_test_examples[i].file, ms_test_examples[i].pass);
    MsView view = ms_view_of_stage(stage);
    g_autofree char *text = read_back(&view, format);
    ms_assert_has(text, stage->after->name);
    ms_assert_has(text, ms_test_examples[i].made);
    if (format == MS_FORMAT_PDF)
      g_assert_cmpuint(count(text, "\f"), ==, stage->n_steps + 1);
  }
}

/* Lines may be broken, and a PDF has no spaces of its own. */
static char *without_spaces(const char *text) {
  g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
  return g_strjoinv("", words);
}

/* A PDF has only the characters that some font can draw. */
static bool need_cjk_font(void) {
  g_autofree char *fonts = ms_test_output((const char *const[]){"fc-list", ":lang=zh", NULL}, NULL);
  if (!*fonts)
    g_test_skip("No font for Chinese is installed");
  return *fonts;
}

static void test_text_stays_text(const void *data) {
  MsFormat format = GPOINTER_TO_UINT(data);
  if (!can_read(format))
    return;
  g_autoptr(MsStage) stage = ms_test_awkward_stage();
  const MsBlock *const *blocks = stage->before->blocks;
  const MsNote notes[] = {
      {ms_element_block(blocks[0]->id), "block" MS_AWKWARD_TEXT},
      {ms_element_instr(blocks[1]->id, blocks[1]->instrs[0]->id), "row" MS_AWKWARD_TEXT},
      {ms_element_edge(blocks[0]->id, blocks[2]->id), "edge" MS_AWKWARD_TEXT},
  };
  MsView view = ms_view_of_stage(stage);
  view.first_step = MS_NO_STEP;
  view.primary.options = (MsViewOptions){.n_notes = G_N_ELEMENTS(notes), .notes = notes};
  g_autofree char *read = read_back(&view, format);
  g_autofree char *text = without_spaces(read);
  for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
    g_autofree char *note = without_spaces(notes[i].text);
    ms_assert_has(text, note);
  }
  g_autofree char *name = without_spaces(MS_AWKWARD_TEXT);
  g_assert_cmpuint(count(text, name), >, G_N_ELEMENTS(notes));
}

static void test_text_stays_text_in_pdf(void) {
  if (!can_read(MS_FORMAT_PDF) || !need_cjk_font())
    return;
  if (ms_test_restart_for_cjk_in_pdf())
    test_text_stays_text(GUINT_TO_POINTER(MS_FORMAT_PDF));
}

static void test_markdown(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register@llvm-22");
  const MsBlock *block = stage->before->blocks[1];
  MsView view = ms_view_of_stage(stage);
  view.primary.options = (MsViewOptions){
      .n_notes = 1,
      .notes = &(MsNote){ms_element_instr(block->id, block->instrs[0]->id), "one\n```"}};
  g_autofree char *text = ms_test_export_text(&view, MS_FORMAT_MARKDOWN);
  g_assert_true(g_str_has_prefix(text, "````diff\n# shade · si-mode-register · llvm-22\n"));
  g_assert_cmpuint(count(text, "\n+ "), ==, 2);
  ms_assert_has(text, "# Wrong rounding mode: ");
  g_assert_true(
      g_str_has_suffix(text, "# bb.1, V_MUL_F16_e32: one\n# bb.1, V_MUL_F16_e32: ```\n````\n"));
}

static void test_pdf_pages_are_alike(void) {
  if (!ms_test_need_program("pdfinfo"))
    return;
  g_autoptr(MsStage) stage = ms_test_example_stage("i1-loop.mir", "si-i1-copies");
  MsView view = ms_view_of_stage(stage);
  g_autofree char *path =
      ms_test_export_file(&view, (MsExportOptions){.format = MS_FORMAT_PDF}, "out.pdf");
  g_autofree char *info =
      ms_test_output((const char *const[]){"pdfinfo", "-l", "99", path, NULL}, NULL);
  const char *first = strstr(info, "1 size:") + 1;
  g_autofree char *size = g_strndup(first, strcspn(first, "\n"));
  g_assert_cmpuint(count(info, size), ==, stage->n_steps + 1);
}

static size_t size_for_chain(uint32_t n_blocks, MsFormat format) {
  g_autoptr(GString) body = g_string_new(NULL);
  for (uint32_t i = 0; i < n_blocks; i++)
    g_string_append_printf(body, "bb.%u:\n  $vgpr0 = %s, implicit $mode, implicit $exec\n", i,
                           i % 2 ? "V_MUL_F16_e32 $vgpr1, $vgpr1"
                                 : "V_INTERP_P1LL_F16 0, $vgpr1, 0, 0, 0, 0, 0, implicit $m0");
  g_autoptr(MsFunction) function = ms_test_read_body(body->str, "gfx900");
  g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register", function);
  g_assert_cmpuint(stage->n_steps, >, n_blocks);
  MsView view = ms_view_of_stage(stage);
  g_autoptr(GBytes) bytes = ms_test_export(&view, (MsExportOptions){.format = format});
  return g_bytes_get_size(bytes);
}

/* Twice the blocks are twice the steps too, so the whole graph at each step would be four times. */
static void test_size_is_linear(const void *data) {
  MsFormat format = GPOINTER_TO_UINT(data);
  g_assert_cmpuint(size_for_chain(60, format), <, size_for_chain(30, format) * 5 / 2);
}

static double bytes_per_step(uint32_t n_blocks, MsFormat format, MsForm form) {
  g_autoptr(MsStage) stage = ms_test_exits_stage(n_blocks);
  MsView view = ms_view_of_stage(stage);
  view.primary.options = (MsViewOptions){.form = form, .engine = MS_ENGINE_STEADY};
  g_autoptr(GBytes) bytes = ms_test_export(&view, (MsExportOptions){.format = format});
  return (double)g_bytes_get_size(bytes) / stage->n_steps;
}

/* Every step of these looks at a place that all the edges pass. Both sizes have a frame a step. */
static void test_many_exits_grow_with_steps(const void *data) {
  MsFormat format = GPOINTER_TO_UINT(data);
  for (MsForm form = 0; form <= (format == MS_FORMAT_HTML ? MS_FORM_OUTLINE : 0); form++) {
    double small = bytes_per_step(format == MS_FORMAT_PDF ? 20 : 250, format, form);
    double large = bytes_per_step(format == MS_FORMAT_PDF ? 80 : 750, format, form);
    g_test_message("%.0f and %.0f bytes a step", small, large);
    g_assert_cmpfloat(large, <, small * 1.1);
    g_assert_cmpfloat(large, <,
                      format == MS_FORMAT_HTML  ? 1000
                      : format == MS_FORMAT_PDF ? 6000
                                                : 2500);
  }
}

static void test_markdown_lines_are_short(void) {
  g_autoptr(GString) row = g_string_new("S_ENDPGM 0");
  for (int i = 0; i < 20; i++)
    g_string_append_printf(row, ", implicit $vgpr%d", i);
  g_autofree char *body = g_strconcat("bb.0:\n  ", row->str, "\n", NULL);
  g_autoptr(MsFunction) function = ms_test_read_body(body, "gfx900");
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  g_autofree char *word = g_strnfill(300, 'w');
  MsView view = ms_view_of_stage(stage);
  view.title = word;
  view.primary.options.form = MS_FORM_LISTING;
  g_autofree char *text = ms_test_export_text(&view, MS_FORMAT_MARKDOWN);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++) {
    g_assert_cmpuint(strlen(*line), <=, 100);
    g_assert_true(!strchr(*line, 'w') || **line == '#');
  }
  g_assert_cmpuint(count(text, "w"), ==, 300);
  g_autofree char *joined = without_spaces(text);
  g_autofree char *whole = without_spaces(row->str);
  ms_assert_has(joined, whole);
}

static GPtrArray *write_everything(MsTalk *talk) {
  GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_ptr_array_add(files, g_string_free_to_bytes(ms_talk_print(talk)));
  for (MsFormat format = 0; format < MS_N_FORMATS; format++) {
    /* A PDF has the time in it. */
    if (format != MS_FORMAT_PDF)
      g_ptr_array_add(files,
                      ms_test_export(&talk->slides[0].view, (MsExportOptions){.format = format}));
  }
  return files;
}

static bool use_decimal_comma(void) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "comma", NULL);
  /* It warns of the categories that are left out, and -c makes the locale all the same. */
  G_GNUC_UNUSED g_auto(MsTestRun) run = ms_test_run(
      (const char *const[]){"localedef", "-c", path, NULL},
      "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n", 120);
  g_setenv("LOCPATH", ms_test_folder(), TRUE);
  bool usable = setlocale(LC_NUMERIC, "comma") != NULL;
  g_unsetenv("LOCPATH");
  if (!usable)
    g_test_skip("localedef made no locale");
  return usable;
}

static void test_decimal_comma(void) {
  if (!ms_test_need_program("localedef") || !can_read(MS_FORMAT_PDF))
    return;
  const char *path = ms_test_file("talk", "version-1.mirscope");
  g_autoptr(MsTalk) talk = ms_talk_open(path, NULL);
  g_autoptr(GPtrArray) expected = write_everything(talk);
  g_autofree char *expected_pdf = read_back(&talk->slides[0].view, MS_FORMAT_PDF);
  if (!use_decimal_comma())
    return;
  g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
  g_autoptr(MsTalk) again = ms_talk_open(path, NULL);
  g_autoptr(GPtrArray) written = write_everything(again);
  g_autofree char *pdf = read_back(&again->slides[0].view, MS_FORMAT_PDF);
  setlocale(LC_NUMERIC, "C");
  g_assert_cmpstr(pdf, ==, expected_pdf);
  for (uint32_t i = 0; i < expected->len; i++)
    g_assert_true(g_bytes_equal(written->pdata[i], expected->pdata[i]));
}

static void add_for_format(const char *name, MsFormat format, GTestDataFunc test) {
  g_autofree char *path = g_strconcat("/formats/", name, "/", ms_format_name(format), NULL);
  g_test_add_data_func(path, GUINT_TO_POINTER(format), test);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (MsFormat format = 0; format < MS_N_FORMATS; format++) {
    if (format == MS_FORMAT_PNG)
      continue;
    add_for_format("shows-each-pass", format, test_shows_each_pass);
    if (format != MS_FORMAT_PDF)
      add_for_format("text-stays-text", format, test_text_stays_text);
    add_for_format("size-is-linear", format, test_size_is_linear);
    if (!ms_format_is_still(format))
      add_for_format("many-exits", format, test_many_exits_grow_with_steps);
  }
  g_test_add_func("/formats/text-stays-text/pdf", test_text_stays_text_in_pdf);
  g_test_add_func("/formats/markdown", test_markdown);
  g_test_add_func("/formats/markdown-lines-are-short", test_markdown_lines_are_short);
  g_test_add_func("/formats/pdf-pages-are-alike", test_pdf_pages_are_alike);
  g_test_add_func("/formats/decimal-comma", test_decimal_comma);
  g_test_add_func("/formats/dot-labels-edges", test_dot_labels_edges);
  return g_test_run();
}
