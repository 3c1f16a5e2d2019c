/* Exports in the programs that people view them with: librsvg, Chromium and Firefox. */
#include "ms-export-test.h"
#include "ms-test-browser.h"
#include "ms-test-image.h"

#include "export/ms-frames.h"
#include "scene/output/ms-svg.h"
#include "view/ms-page-sequence.h"

/* With the first font that the SVG names. */
static cairo_surface_t *paint(const MsView *view, MsTheme theme) {
  return ms_test_decode_png(ms_test_export(
      view,
      (MsExportOptions){.format = MS_FORMAT_PNG, .page.theme = theme, .font = "DejaVu Sans Mono"}));
}

static cairo_surface_t *render_with_rsvg(const char *svg) {
  g_autofree char *png = g_strconcat(svg, ".png", NULL);
  g_free(ms_test_output((const char *const[]){"rsvg-convert", "-o", png, svg, NULL}, NULL));
  return cairo_image_surface_create_from_png(png);
}

/* `browser` is NULL for librsvg. */
static void check_stills(MsTestBrowser *browser) {
  for (size_t i = 0; i < MS_N_TEST_EXAMPLES; i++) {
    g_autoptr(MsStage) stage =
        ms_test_example_stage(ms_test_examples[i].file, ms_test_examples[i].pass);
    MsView view = ms_view_of_stage(stage);
    view.last_step = stage->n_steps * 3 / 4;
    MsTheme theme = i % 2 ? MS_THEME_DARK : MS_THEME_LIGHT;
    g_autofree char *name = g_strconcat(stage->pass, ".svg", NULL);
    g_autofree char *svg = ms_test_export_file(&view, (MsExportOptions){.page.theme = theme}, name);
    g_autoptr(cairo_surface_t) ours = paint(&view, theme);
    if (browser)
      ms_test_browser_open(browser, svg, cairo_image_surface_get_width(ours),
                           cairo_image_surface_get_height(ours));
    g_autoptr(cairo_surface_t) theirs =
        browser ? ms_test_decode_png(ms_test_browser_capture(browser)) : render_with_rsvg(svg);
    g_assert_cmpint(ms_test_image_difference(ours, theirs), <=, MS_TEST_IMAGE_TOLERANCE);
  }
}

static void check_animation_moves(MsTestBrowser *browser) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  MsView view = ms_view_of_stage(stage);
  view.first_step = 6;
  g_free(ms_test_export_file(&view, (MsExportOptions){.format = MS_FORMAT_ANIMATED_SVG},
                             "animation.svg"));
  g_autofree char *page = g_build_filename(ms_test_folder(), "animation.html", NULL);
  g_assert_true(g_file_set_contents(page, "<img src=animation.svg>", -1, NULL));
  ms_test_browser_open(browser, page, 800, 800);
  ms_test_browser_wait(browser, "document.images[0].naturalWidth > 0");

  /* Two pictures could be an image that is still loading. */
  g_autoptr(GHashTable) seen =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  for (int64_t deadline = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;
       g_hash_table_size(seen) < 4;) {
    g_assert_cmpint(g_get_monotonic_time(), <, deadline);
    g_hash_table_add(seen, ms_test_browser_capture(browser));
  }
}

/* The texts of a page that are in sight, each with its place, in one order. */
#define TEXTS_IN_SIGHT                                                                           \
  "[...document.querySelectorAll('svg > * text:not([id]), use')].filter(e => {"                  \
  "  if (e.href && document.querySelector(e.href.baseVal).tagName != 'text') return;"            \
  "  const r = e.getBoundingClientRect(), graph = e.closest('.graph');"                          \
  "  for (let p = e; p; p = p.parentElement) if (getComputedStyle(p).display == 'none') return;" \
  "  const clip = document.querySelector('clipPath rect') || graph, y = r.y + r.height / 2;"     \
  "  const top = clip?.y.animVal.value;"                                                         \
  "  return !graph || (y > top && y < top + clip.height.animVal.value);"                         \
  "}).map(e => (e.href ? document.querySelector(e.href.baseVal) : e).textContent + '@' +"        \
  "  Math.round(e.getBoundingClientRect().y / 4)).sort().join('\\n')"

/* Its camera moves up and down a tall graph, and at each stop it shows what that stop's page does.
 */
static void check_animation_frames(MsTestBrowser *browser) {
  g_autoptr(MsStage) stage = ms_test_exits_stage(14);
  MsView view = ms_view_of_stage(stage);
  view.last_step = stage->n_steps - 2;
  g_autoptr(MsPageSequence) sequence =
      ms_page_sequence_new(&view, 1, MS_PAGES_FOLLOW_ALWAYS, &(MsPageOptions){0}, NULL, NULL);
  g_autofree char *path =
      ms_test_export_file(&view, (MsExportOptions){.format = MS_FORMAT_ANIMATED_SVG}, "exits.svg");
  for (uint32_t stop = 3; stop < sequence->n_stops; stop += sequence->n_stops / 2 - 3) {
    g_autoptr(MsScene) scene = ms_page_sequence_draw(sequence, stop, 1);
    g_autoptr(GString) still = g_string_new(NULL);
    ms_svg_write(still, scene, NULL);
    g_autofree char *still_path = g_build_filename(ms_test_folder(), "stop.svg", NULL);
    g_assert_true(g_file_set_contents(still_path, still->str, -1, NULL));
    ms_test_browser_open(browser, still_path, 1400, 1200);
    g_autofree char *expected = ms_test_browser_evaluate(browser, TEXTS_IN_SIGHT);

    ms_test_browser_open(browser, path, 1400, 1200);
    uint32_t n_frames = 0;
    for (uint32_t i = 0; i <= stop; i++)
      n_frames += ms_stop_count_frames(sequence, &sequence->stops[i]);
    g_autofree char *seek = g_strdup_printf(
        "(svg => { svg.pauseAnimations();"
        "  const clock = svg.querySelector('.ms-clock > animate');"
        "  const start = clock.getAttribute('keyTimes').split(';')[%u] * clock.getAttribute('dur');"
        "  svg.setCurrentTime(start + 0.5);"
        "})(document.documentElement)",
        n_frames - 1);
    g_free(ms_test_browser_evaluate(browser, seek));
    /* It goes to the new time when it next draws. */
    g_bytes_unref(ms_test_browser_capture(browser));
    g_autofree char *found = ms_test_browser_evaluate(browser, TEXTS_IN_SIGHT);
    g_assert_cmpstr(found, ==, expected);
  }
}

static void check_animation_at_rest(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  MsView view = ms_view_of_stage(stage);
  view.last_step = 5;
  MsExportOptions options = {.page = {.no_caption = true, .no_legend = true}};
  g_autofree char *still = ms_test_export_file(&view, options, "still.svg");
  options.format = MS_FORMAT_ANIMATED_SVG;
  g_autofree char *animated = ms_test_export_file(&view, options, "animated.svg");
  g_autoptr(cairo_surface_t) expected = render_with_rsvg(still);
  g_autoptr(cairo_surface_t) found = render_with_rsvg(animated);
  g_assert_cmpint(ms_test_image_difference(expected, found), <=, MS_TEST_IMAGE_TOLERANCE);
}

static void test_rsvg(void) {
  if (!ms_test_need_program("rsvg-convert"))
    return;
  check_stills(NULL);
  check_animation_at_rest();
}

static void test_firefox(void) {
  g_autoptr(MsTestBrowser) browser = ms_test_firefox_new(false);
  if (!browser)
    return;
  check_animation_moves(browser);
  check_animation_frames(browser);
}

/* One test, because a browser takes seconds to start. */
static void test_chromium(void) {
  g_autoptr(MsTestBrowser) browser = ms_test_chromium_new(false);
  if (!browser)
    return;
  check_stills(browser);
  check_animation_moves(browser);
  check_animation_frames(browser);
}

static void test_tolerance(void) {
  g_autoptr(MsFunction) full = ms_test_read_body("bb.0:\n  S_NOP 0\n  S_ENDPGM 0\n", "gfx900");
  g_autoptr(MsFunction) swapped = ms_test_read_body("bb.0:\n  S_ENDPGM 0\n  S_NOP 0\n", "gfx900");
  g_autoptr(MsStage) one = ms_stage_new_input(full);
  g_autoptr(MsStage) other = ms_stage_new_input(swapped);
  g_autoptr(cairo_surface_t) first = paint(&(MsView){{one}}, MS_THEME_LIGHT);
  g_autoptr(cairo_surface_t) second = paint(&(MsView){{other}}, MS_THEME_LIGHT);
  g_assert_cmpint(ms_test_image_difference(first, second), >, MS_TEST_IMAGE_TOLERANCE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/viewers/tolerance", test_tolerance);
  g_test_add_func("/viewers/rsvg", test_rsvg);
  g_test_add_func("/viewers/chromium", test_chromium);
  g_test_add_func("/viewers/firefox", test_firefox);
  return g_test_run();
}
