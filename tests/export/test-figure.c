/* Figures for print: their size in each format, their type, and what stands for the rest of a
 * graph.
 */
#include "ms-export-test.h"

#include "view/ms-figure.h"

#define COLUMN 240

static double number_after(const char *text, const char *start) {
  const char *at = strstr(text, start);
  g_assert_nonnull(at);
  return g_ascii_strtod(at + strlen(start), NULL);
}

static char *export_text(const MsView *view, MsExportOptions options) {
  g_autoptr(GBytes) bytes = ms_test_export(view, options);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void assert_fits(const MsView *view, double width) {
  g_auto(MsPaperFigure) figure = {0};
  g_autoptr(GError) error = NULL;
  ms_figure_init(&figure, view, &(MsPageOptions){0}, width, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpfloat_with_epsilon(figure.scene->bounds.width * figure.points_per_unit, width, 0.001);
  for (size_t i = 0; i < figure.scene->items->len; i++) {
    const MsItem *item = ms_scene_item(figure.scene, i);
    if (item->kind == MS_ITEM_BEGIN || item->kind == MS_ITEM_END)
      continue;
    g_assert_true(ms_rect_contains(ms_rect_grow(figure.scene->bounds, 1, 1), item->bounds));
    if (item->kind == MS_ITEM_TEXT)
      g_assert_cmpfloat(item->text.font.size * figure.points_per_unit, >=, 7);
  }
}

static void test_examples_fit(void) {
  for (size_t i = 0; i < MS_N_TEST_EXAMPLES; i++) {
    g_autoptr(MsStage) stage =
        ms_test_example_stage(ms_test_examples[i].file, ms_test_examples[i].pass);
    MsView view = ms_view_of_stage(stage);
    for (view.last_step = 0; view.last_step <= stage->n_steps; view.last_step += 2)
      assert_fits(&view, COLUMN);
    for (MsForm form = 0; form <= MS_FORM_OUTLINE; form++) {
      view.primary.options.form = form;
      view.mode = MS_VIEW_DIFF;
      assert_fits(&view, COLUMN);
      view.mode = MS_VIEW_SIDE_BY_SIDE;
      assert_fits(&view, 2 * COLUMN);
    }
  }
}

static void test_files_have_their_size(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  MsView view = ms_view_of_stage(stage);
  g_autofree char *svg = export_text(&view, (MsExportOptions){.width = COLUMN});
  ms_assert_has(svg, " width=\"240pt\"");
  double scale = COLUMN / number_after(svg, "viewBox=\"0 0 ");
  for (const char *at = svg; (at = strstr(at, "font-size=")); at++)
    g_assert_cmpfloat(number_after(at, "font-size=\"") * scale, >=, 7);

  g_autoptr(GBytes) png =
      ms_test_export(&view, (MsExportOptions){.format = MS_FORMAT_PNG, .width = COLUMN});
  const char *bytes = g_bytes_get_data(png, NULL);
  /* 1,000 pixels across, and 11,811 to the metre. The checksum is zlib's. */
  g_assert_cmpmem(bytes + 16, 4, "\0\0\x03\xe8", 4);
  g_assert_cmpmem(bytes + 37, 17, "pHYs\0\0\x2e\x23\0\0\x2e\x23\x01\x78\xa5\x3f\x76", 17);

  if (!ms_test_need_program("pdfinfo"))
    return;
  g_autofree char *pdf = ms_test_export_file(
      &view, (MsExportOptions){.format = MS_FORMAT_PDF, .width = COLUMN}, "figure.pdf");
  g_autofree char *info = ms_test_output((const char *const[]){"pdfinfo", pdf, NULL}, NULL);
  g_assert_cmpfloat(number_after(info, "Pages:"), ==, 1);
  g_assert_cmpfloat_with_epsilon(number_after(info, "Page size:"), COLUMN, 0.01);
}

static void test_rows_are_whole(void) {
  g_autoptr(MsFunction) function = ms_test_read_body(
      "bb.0:\n  S_ENDPGM 0, implicit $vgpr1, implicit $vgpr2, implicit $vgpr3, implicit $vgpr4, "
      "implicit $vgpr5, implicit $vgpr77\n",
      "gfx900");
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  MsView view = ms_view_of_stage(stage);
  g_autofree char *svg = export_text(&view, (MsExportOptions){.width = COLUMN});
  ms_assert_has(svg, "$vgpr77");
  ms_assert_lacks(svg, "…");
}

static void test_lengths(void) {
  static const char *const inches[] = {"72pt", "25.4mm", "2,54 cm", "1IN", " 6pc ", "96px"};
  static const char *const wrong[] = {"", "240", "pt", "-3in", "0pt", "nanpt", "1e9in", "3em"};
  double points;
  for (size_t i = 0; i < G_N_ELEMENTS(inches); i++) {
    g_assert_true(ms_length_parse(inches[i], &points, NULL));
    g_assert_cmpfloat_with_epsilon(points, 72, 1e-9);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
    g_assert_false(ms_length_parse(wrong[i], &points, NULL));
}

static void test_says_what_to_leave_out(void) {
  g_autoptr(MsStage) stage = ms_test_exits_stage(12);
  MsView view = ms_view_of_stage(stage);
  g_auto(MsPaperFigure) narrow = {0};
  g_autoptr(GError) error = NULL;
  g_assert_false(ms_figure_init(&narrow, &view, &(MsPageOptions){0}, 100, NULL, &error));
  ms_assert_has(error->message, "--blocks");
  assert_fits(&view, number_after(error->message, "a width of "));

  g_auto(MsPaperFigure) tall = {0};
  g_assert_true(ms_figure_init(&tall, &view, &(MsPageOptions){0}, COLUMN, NULL, NULL));
  ms_assert_has(tall.notice, "more than a page");
  ms_assert_has(tall.notice, "--blocks");
}

static void test_mono_has_no_color(void) {
  for (size_t i = 0; i < MS_N_TEST_EXAMPLES; i++) {
    g_autoptr(MsStage) stage =
        ms_test_example_stage(ms_test_examples[i].file, ms_test_examples[i].pass);
    MsView view = ms_view_of_stage(stage);
    for (view.last_step = 0; view.last_step <= stage->n_steps; view.last_step++) {
      g_autofree char *svg = export_text(&view, (MsExportOptions){.page.theme = MS_THEME_MONO});
      for (const char *at = svg; (at = strstr(at, "=\"#")); at++)
        g_assert_cmpmem(at + 3, 4, at + 5, 4);
    }
  }
}

static void test_chosen_blocks_keep_stubs(void) {
  g_autoptr(MsStage) stage = ms_test_exits_stage(12);
  const MsBlock *const *blocks = stage->after->blocks;
  MsView view = ms_view_of_stage(stage);
  view.primary.options.only = (MsBlockSet){1, &blocks[3]->id};
  for (MsForm form = 0; form <= MS_FORM_OUTLINE; form += MS_FORM_OUTLINE) {
    view.primary.options.form = form;
    g_autofree char *svg = ms_test_export_text(&view, MS_FORMAT_SVG);
    ms_assert_has(svg, "data-from=\"bb.2\" data-to=\"bb.3\"");
    ms_assert_has(svg, "data-from=\"bb.3\" data-to=\"bb.4\"");
    ms_assert_has(svg, "data-from=\"bb.3\" data-to=\"bb.12\"");
    ms_assert_has(svg, "<g class=\"stub\" data-block=\"bb.12\">");
    ms_assert_lacks(svg, "data-from=\"bb.4\"");
    ms_assert_lacks(strstr(svg, "class=\"block\"") + 1, "class=\"block\"");
  }
  g_autofree char *dot = ms_test_export_text(&view, MS_FORMAT_DOT);
  ms_assert_has(dot, "\"bb.2\" -> \"bb.3\"");
  ms_assert_lacks(dot, "\"bb.2\" -> \"bb.12\"");
  view.primary.options.form = MS_FORM_LISTING;
  g_autofree char *listing = ms_test_export_text(&view, MS_FORMAT_SVG);
  ms_assert_has(listing, ">bb.2<");

  view.primary.options = (MsViewOptions){.only = {1, &blocks[12]->id}};
  g_autofree char *last = ms_test_export_text(&view, MS_FORMAT_SVG);
  ms_assert_has(last, "bb.0 and 11 more");
}

static void test_framing_keeps_stubs(void) {
  g_autoptr(MsStage) stage = ms_test_exits_stage(12);
  MsView view = ms_view_of_stage(stage);
  view.framing = (MsFraming){stage->after->blocks[5]->id, {-400, -34, 1400, 176}};
  g_autofree char *svg = ms_test_export_text(&view, MS_FORMAT_SVG);
  ms_assert_has(svg, ">bb.4 →<");
  ms_assert_has(svg, ">→ bb.6<");
  ms_assert_has(svg, ">→ bb.12<");
  g_autofree char *figure = export_text(&view, (MsExportOptions){.width = COLUMN});
  ms_assert_has(figure, "<g class=\"block\" data-block=\"bb.5\">");
  ms_assert_has(figure, "<g class=\"stub\" data-block=\"bb.4\">");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/figure/lengths", test_lengths);
  g_test_add_func("/figure/files-have-their-size", test_files_have_their_size);
  g_test_add_func("/figure/mono-has-no-color", test_mono_has_no_color);
  g_test_add_func("/figure/chosen-blocks-keep-stubs", test_chosen_blocks_keep_stubs);
  g_test_add_func("/figure/framing-keeps-stubs", test_framing_keeps_stubs);
  g_test_add_func("/figure/says-what-to-leave-out", test_says_what_to_leave_out);
  g_test_add_func("/figure/examples-fit", test_examples_fit);
  g_test_add_func("/figure/rows-are-whole", test_rows_are_whole);
  return g_test_run();
}
