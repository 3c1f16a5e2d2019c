/* What is done to a PDF after cairo has written it. */
#include "ms-export-test.h"
#include "ms-test-image.h"

#include "export/pdf/ms-pdf-content.h"
#include "export/pdf/ms-pdf-pack.h"
#include "scene/output/ms-painter.h"
#include "view/ms-page-sequence.h"

#include <cairo-pdf.h>

static void assert_shortens(const char *content, MsPdfShapes *shapes, const char *expected) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_assert_true(ms_pdf_shorten_content(out, content, strlen(content), shapes));
  g_assert_cmpstr(g_strchomp(g_strdelimit(out->str, "\n", ' ')), ==, expected);
}

static void test_text(void) {
  assert_shortens(
      "0 0 0.0666667 rg BT 10 0 0 -10 5 20 Tm /f 1 Tf (a\\) ET (BI) q)Tj ET "
      "1 0 0 rg BT 10 0 0 -10 17 30 Tm /f 1 Tf [<0abc>3(b)]TJ 1 0 Td (c)Tj ET 0 0 1 1 re f",
      NULL,
      "0 0 .067 rg BT 10 0 0 -10 5 20 Tm /f 1 Tf (a\\) ET (BI) q)Tj "
      "1 0 0 rg 1.2 -1 Td [<0abc>3(b)]TJ 1 0 Td (c)Tj ET 0 0 1 1 re f");
}

static void test_settings(void) {
  assert_shortens("0 J 2 w 2 w q 3 w Q 2 w 3 w 1 0 0 rg 0 g 1 0 0 rg", NULL,
                  "2 w q 3 w Q 3 w 1 0 0 rg 0 g 1 0 0 rg");
  g_autoptr(GString) out = g_string_new(NULL);
  g_assert_false(ms_pdf_shorten_content(out, "BI /W 1 ID x EI", strlen("BI /W 1 ID x EI"), NULL));
}

static void test_shapes(void) {
  const char *arrow = "10 20 m 14.25 27.5 l 5.75 27.5 l f";
  g_auto(MsPdfShapes) shapes = ms_pdf_shapes_init();
  for (int i = 0; i < 100; i++)
    assert_shortens(arrow, &shapes, arrow);
  assert_shortens("1 1 m 2 2 l S", &shapes, "1 1 m 2 2 l S");
  shapes.is_counted = true;
  assert_shortens("0 5 m 4.25 12.5 l -4.25 12.5 l f 1 1 m 2 2 l S", &shapes,
                  "q 1 0 0 1 0 5 cm/o1 Do Q 1 1 m 2 2 l S");
  g_assert_cmpuint(shapes.forms->len, ==, 1);
}

static void test_other_files_stay(void) {
  static const char *const files[] = {
      "", "%PDF-1.7\n",
      "%PDF-1.5\n%\xb5\xed\xae\xfb\n1 0 obj\n<< >>\nendobj\nxref\n0 2\nstartxref\n99999\n%%EOF\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GBytes) file = g_bytes_new_static(files[i], strlen(files[i]));
    g_autoptr(GBytes) packed = ms_pdf_pack(file);
    g_assert_true(g_bytes_equal(packed, file));
  }
}

static char *write_with_cairo(const MsView *view) {
  g_autoptr(MsPageSequence) sequence =
      ms_page_sequence_new(view, 1, MS_PAGES_FOLLOW_STEPS, &(MsPageOptions){0}, NULL, NULL);
  g_autoptr(MsPainter) painter = ms_painter_new(NULL);
  char *path = g_build_filename(ms_test_folder(), "plain.pdf", NULL);
  g_autoptr(cairo_surface_t) pdf = cairo_pdf_surface_create(path, 700, 1100);
  cairo_pdf_surface_restrict_to_version(pdf, CAIRO_PDF_VERSION_1_5);
  cairo_t *cr = cairo_create(pdf);
  for (uint32_t i = 0; i < sequence->n_stops; i++) {
    g_autoptr(MsScene) scene = ms_page_sequence_draw(sequence, i, 1);
    ms_painter_draw(painter, cr, scene);
    cairo_show_page(cr);
  }
  cairo_destroy(cr);
  return path;
}

static cairo_surface_t *render(const char *pdf, const char *page) {
  g_free(ms_test_output((const char *const[]){"pdftoppm", "-r", "72", "-f", page, "-png",
                                              "-singlefile", pdf, pdf, NULL},
                        NULL));
  g_autofree char *png = g_strconcat(pdf, ".png", NULL);
  return cairo_image_surface_create_from_png(png);
}

static char *read_text(const char *pdf) {
  return ms_test_output((const char *const[]){"pdftotext", "-raw", pdf, "-", NULL}, NULL);
}

static void test_pages_stay_the_same(void) {
  if (!ms_test_need_program("pdftoppm") || !ms_test_restart_for_cjk_in_pdf())
    return;
  g_autoptr(MsStage) stage = ms_test_exits_stage(14);
  MsView view = ms_view_of_stage(stage);
  view.title = MS_AWKWARD_TEXT " ) ET endstream";
  g_autofree char *plain_path = write_with_cairo(&view);
  g_autoptr(GFile) file = g_file_new_for_path(plain_path);
  g_autoptr(GBytes) plain = g_file_load_bytes(file, NULL, NULL, NULL);
  g_autoptr(GBytes) packed = ms_pdf_pack(plain);
  if (cairo_version() < CAIRO_VERSION_ENCODE(1, 17, 0))
    g_assert_cmpuint(g_bytes_get_size(packed), <, g_bytes_get_size(plain) * 3 / 4);
  g_autofree char *path = g_build_filename(ms_test_folder(), "packed.pdf", NULL);
  g_assert_true(g_file_set_contents(path, g_bytes_get_data(packed, NULL),
                                    (gssize)g_bytes_get_size(packed), NULL));
  g_autofree char *expected = read_text(plain_path);
  g_autofree char *found = read_text(path);
  g_assert_cmpstr(found, ==, expected);
  for (uint32_t page = 1; page <= stage->n_steps + 1; page += stage->n_steps / 2) {
    g_autofree char *number = g_strdup_printf("%u", page);
    g_autoptr(cairo_surface_t) before = render(plain_path, number);
    g_autoptr(cairo_surface_t) after = render(path, number);
    g_assert_cmpint(ms_test_image_difference(before, after), <=, MS_TEST_IMAGE_TOLERANCE / 3);
  }
}

/* A narrow graph is as wide on its last page, which has all of it, as on the others. */
static void test_steps_have_short_pages(void) {
  if (!ms_test_need_program("pdfinfo"))
    return;
  g_autoptr(MsStage) stage = ms_test_exits_stage(30);
  MsView view = ms_view_of_stage(stage);
  g_autofree char *path =
      ms_test_export_file(&view, (MsExportOptions){.format = MS_FORMAT_PDF}, "out.pdf");
  g_autofree char *info = ms_test_output((const char *const[]){"pdfinfo", path, NULL}, NULL);
  const char *height = strstr(strstr(info, "Page size:"), " x ") + strlen(" x ");
  g_assert_cmpfloat(g_ascii_strtod(height, NULL), <, 1000);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pdf/text", test_text);
  g_test_add_func("/pdf/settings", test_settings);
  g_test_add_func("/pdf/shapes", test_shapes);
  g_test_add_func("/pdf/other-files-stay", test_other_files_stay);
  g_test_add_func("/pdf/pages-stay-the-same", test_pages_stay_the_same);
  g_test_add_func("/pdf/steps-have-short-pages", test_steps_have_short_pages);
  return g_test_run();
}
