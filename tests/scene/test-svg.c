/* The SVG of a page: its contract, its text, and how other programs draw it. */
#include "ms-sample-stage.h"
#include "ms-scene-test.h"
#include "ms-test.h"
#include "scene/output/ms-painter.h"
#include "scene/output/ms-svg.h"
#include "view/ms-page.h"

#include <glib/gstdio.h>

#define AWKWARD "a<b>&\"c\" </script> ]]> Привет 波"

typedef struct {
  GString *text;
  GString *edges;
  GString *blocks;
  bool wants_outline;
} Reading;

static const char *attribute(const char **names, const char **values, const char *name) {
  for (size_t i = 0; names[i]; i++)
    if (g_str_equal(names[i], name))
      return values[i];
  return "";
}

static void on_element(GMarkupParseContext *context, const char *element, const char **names,
                       const char **values, void *data, GError **error) {
  Reading *reading = data;
  const char *class = attribute(names, values, "class");
  g_assert_cmpstr(attribute(names, values, "transform"), ==, "");
  if (reading->wants_outline) {
    g_assert_cmpstr(element, ==, "rect");
    g_assert_cmpstr(attribute(names, values, "stroke"), !=, "");
  }
  reading->wants_outline = g_str_equal(element, "g") && g_str_equal(class, "block");
  if (reading->wants_outline)
    g_string_append_printf(reading->blocks, "%s ", attribute(names, values, "data-block"));
  if (g_str_equal(element, "path") && g_str_equal(class, "edge"))
    g_string_append_printf(reading->edges, "%s>%s ", attribute(names, values, "data-from"),
                           attribute(names, values, "data-to"));
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, void *data,
                    GError **error) {
  g_string_append_len(((Reading *)data)->text, text, (gssize)length);
}

static void clear_reading(Reading *reading) {
  g_string_free(reading->text, true);
  g_string_free(reading->edges, true);
  g_string_free(reading->blocks, true);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

static Reading read_page(const MsPane *panes, uint32_t n_panes, const MsPageOptions *options) {
  g_autoptr(MsScene) page = ms_page_new(panes, n_panes, options);
  g_autoptr(GString) svg = g_string_new(NULL);
  ms_svg_write(svg, page, "\x01" AWKWARD);
  g_assert_true(g_utf8_validate(svg->str, (gssize)svg->len, NULL));
  ms_assert_lacks(svg->str, "\x01");
  Reading reading = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
  static const GMarkupParser parser = {.start_element = on_element, .text = on_text};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reading, NULL);
  g_autoptr(GError) error = NULL;
  if (g_markup_parse_context_parse(context, svg->str, (gssize)svg->len, &error))
    g_markup_parse_context_end_parse(context, &error);
  g_assert_no_error(error);
  return reading;
}

static void test_contract(void) {
  g_autoptr(MsFunction) function = ms_sample_function(4, 1);
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_auto(Reading) reading =
      read_page(&(MsPane){.placement = placement, .moment = MS_MOMENT_FINISHED}, 1, NULL);
  g_assert_cmpstr(reading.blocks->str, ==, "bb.0 bb.2 bb.1 bb.3 ");
  g_assert_cmpstr(reading.edges->str, ==, "bb.0>bb.2 bb.0>bb.1 bb.2>bb.3 bb.1>bb.3 ");
  ms_assert_holds(reading.text->str, "$vgpr1 = V_ADD_U32_e32 $vgpr0, $vgpr7");
}

static void test_text_stays_text(void) {
  g_autoptr(MsStage) input = ms_test_stage("bb.0:\n INLINEASM &\"<&>]]>波\", 1\n", NULL);
  MsFinding finding = {"rule", "Title " AWKWARD, "Message \x01\xff " AWKWARD, "<note>", MS_NO_STEP};
  g_autoptr(MsStage) stage = ms_stage_new_with_findings(input, &finding, 1);
  MsNote note = {ms_element_block(0), "Note " AWKWARD};
  g_autoptr(MsPlacement) placement =
      ms_test_place(stage, &(MsViewOptions){.n_notes = 1, .notes = &note});
  g_auto(Reading) reading = read_page(&(MsPane){.placement = placement,
                                                .moment = MS_MOMENT_FINISHED,
                                                .heading = "Heading " AWKWARD},
                                      1, &(MsPageOptions){.title = "Page " AWKWARD});
  static const char *const parts[] = {"&\"<&>]]>波\"", "Title " AWKWARD, "<note>",
                                      "Note " AWKWARD, "Page " AWKWARD,  "Heading " AWKWARD};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    ms_assert_holds(reading.text->str, parts[i]);
}

static void test_page_parts(void) {
  g_autoptr(MsStage) stage =
      ms_test_stage("bb.0:\n S_NOP 1\n S_ENDPGM 0\n", "bb.0:\n S_ENDPGM 0\n");
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  MsPane step = {.placement = placement, .moment = {MS_VIEW_DIFF, 0, 1}};
  g_auto(Reading) full = read_page(&step, 1, NULL);
  ms_assert_holds(full.text->str, "Step 1 of 1");
  ms_assert_holds(full.text->str, stage->steps[0].sentence);
  ms_assert_holds(full.text->str, "\nremoved\n");
  g_auto(Reading) bare =
      read_page(&step, 1, &(MsPageOptions){.no_caption = true, .no_legend = true});
  ms_assert_lacks(bare.text->str, "Step 1");
  ms_assert_lacks(bare.text->str, "removed");

  MsPane sides[] = {
      {.placement = placement, .moment = {MS_VIEW_BEFORE}, .viewport = {0, 0, 300, 200}},
      {.placement = placement, .moment = {MS_VIEW_AFTER, MS_NO_STEP}}};
  g_auto(Reading) both = read_page(sides, 2, NULL);
  g_assert_cmpstr(both.blocks->str, ==, "bb.0 bb.0 ");
  ms_assert_holds(both.text->str, "−\nS_NOP 1");
  ms_assert_holds(both.text->str, "1 instruction removed");
}

static void test_no_blocks(void) {
  g_autoptr(MsStage) stage = ms_test_stage("", NULL);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &(MsViewOptions){.changes_only = true});
  g_auto(Reading) reading =
      read_page(&(MsPane){.placement = placement, .moment = MS_MOMENT_FINISHED}, 1, NULL);
  g_assert_cmpstr(reading.blocks->str, ==, "");
}

static double mean_brightness(cairo_surface_t *image, int left, int top, int side) {
  const uint8_t *pixels = cairo_image_surface_get_data(image);
  size_t stride = cairo_image_surface_get_stride(image);
  double sum = 0;
  for (int y = top; y < top + side; y++)
    for (int x = left; x < left + side; x++)
      sum += pixels[y * stride + 4 * x] + pixels[y * stride + 4 * x + 1] +
             pixels[y * stride + 4 * x + 2];
  return sum / (3.0 * side * side);
}

/* Programs differ in how they smooth letters, so tiles are compared and not pixels. */
static void assert_alike(cairo_surface_t *ours, cairo_surface_t *theirs) {
  enum {
    TILE = 24
  };
  g_assert_cmpint(cairo_surface_status(theirs), ==, CAIRO_STATUS_SUCCESS);
  g_assert_cmpint(cairo_image_surface_get_width(theirs), >=, cairo_image_surface_get_width(ours));
  g_assert_cmpint(cairo_image_surface_get_height(theirs), >=, cairo_image_surface_get_height(ours));
  for (int y = 0; y + TILE <= cairo_image_surface_get_height(ours); y += TILE)
    for (int x = 0; x + TILE <= cairo_image_surface_get_width(ours); x += TILE)
      g_assert_cmpfloat_with_epsilon(mean_brightness(ours, x, y, TILE),
                                     mean_brightness(theirs, x, y, TILE), 20);
}

static void test_looks_like_the_painter(void) {
  if (!ms_test_need_program("rsvg-convert"))
    return;
  g_autoptr(MsFunction) function = ms_sample_function(8, 2);
  g_autoptr(MsStage) stage = ms_sample_stage(function, 30, 3);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_autoptr(MsScene) scene = ms_frame_new(placement, (MsMoment){MS_VIEW_DIFF, 25, 0.6}, NULL);
  g_autoptr(GString) svg = g_string_new(NULL);
  ms_svg_write(svg, scene, NULL);
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("mirscope-XXXXXX.png", &path, NULL), NULL);
  g_auto(MsTestRun) run =
      ms_test_run((const char *[]){"rsvg-convert", "-o", path, NULL}, svg->str, 120);
  g_assert_cmpint(run.status, ==, 0);

  g_autoptr(MsPainter) painter = ms_painter_new("DejaVu Sans Mono");
  cairo_surface_t *ours = ms_painter_render(painter, scene, 1);
  cairo_surface_t *theirs = cairo_image_surface_create_from_png(path);
  g_unlink(path);
  assert_alike(ours, theirs);
  cairo_surface_destroy(ours);
  cairo_surface_destroy(theirs);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/svg/contract", test_contract);
  g_test_add_func("/svg/text-stays-text", test_text_stays_text);
  g_test_add_func("/svg/page-parts", test_page_parts);
  g_test_add_func("/svg/no-blocks", test_no_blocks);
  g_test_add_func("/svg/looks-like-the-painter", test_looks_like_the_painter);
  return g_test_run();
}
