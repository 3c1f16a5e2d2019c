/* The HTML page, used with keys, mouse and fingers in Chromium and Firefox. With
 * MIRSCOPE_SCREENSHOTS naming a folder, it leaves pictures of the page there. */
#include "ms-export-test.h"
#include "ms-test-browser.h"

#define PANE "document.querySelector('.pane')"
#define COUNT "document.querySelector('#count').textContent"
#define ROW(text) \
  "[...document.querySelectorAll('.row text')].find(t => t.textContent.includes('" text "'))"
#define CODE_PIXELS                                   \
  "(t => parseFloat(getComputedStyle(t).fontSize) * " \
  "t.getScreenCTM().a)(document.querySelector('.row tspan').parentElement)"
#define NO_OVERFLOW                                                                     \
  "document.documentElement.scrollWidth <= innerWidth && " PANE ".scrollWidth <= " PANE \
  ".clientWidth"

typedef struct {
  MsTestBrowser *browser;
  const char *name;
} Reader;

G_GNUC_PRINTF(2, 3)
static void expect(const Reader *reader, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *expression = g_strdup_vprintf(format, args);
  va_end(args);
  ms_test_browser_wait(reader->browser, expression);
}

static void run(const Reader *reader, const char *expression) {
  g_free(ms_test_browser_evaluate(reader->browser, expression));
}

static double measure(const Reader *reader, const char *expression) {
  g_autofree char *value = ms_test_browser_evaluate(reader->browser, expression);
  return g_ascii_strtod(value, NULL);
}

static void expect_text(const Reader *reader, const char *expression, const char *text) {
  g_autofree char *value = ms_test_browser_evaluate(reader->browser, expression);
  g_assert_cmpstr(value, ==, text);
}

static void press(const Reader *reader, const char *key) {
  reader->browser->press(reader->browser, key);
}

/* `share` of the way across an element, halfway up. */
static MsPoint point_in(const Reader *reader, const char *element, double share) {
  const char *const names[] = {"x", "y", "width", "height"};
  double values[G_N_ELEMENTS(names)];
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *expression = g_strconcat(element, ".getBoundingClientRect().", names[i], NULL);
    values[i] = measure(reader, expression);
  }
  return (MsPoint){values[0] + values[2] * share, values[1] + values[3] / 2};
}

static void click(const Reader *reader, const char *element) {
  MsPoint at = point_in(reader, element, 0.5);
  reader->browser->drag(reader->browser, at, at);
}

static void keep_picture(const Reader *reader, const char *name) {
  const char *folder = g_getenv("MIRSCOPE_SCREENSHOTS");
  if (!folder)
    return;
  g_autoptr(GBytes) png = ms_test_browser_capture(reader->browser);
  g_autofree char *path = g_strdup_printf("%s/%s-%s.png", folder, reader->name, name);
  g_assert_true(
      g_file_set_contents(path, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png), NULL));
}

static void open_view(const Reader *reader, const MsView *view, MsExportOptions options,
                      int width) {
  static int number;
  g_autofree char *name = g_strdup_printf("page-%d.html", ++number);
  options.format = MS_FORMAT_HTML;
  g_autofree char *path = ms_test_export_file(view, options, name);
  ms_test_browser_open(reader->browser, path, width, 720);
  expect(reader, "%s", "!!" PANE);
}

static void expect_stop(const Reader *reader, int stop) {
  expect(reader, "parseInt(" COUNT ") == %d && location.hash == '#%d'", stop, stop);
}

static void press_and_see(const Reader *reader, const char *key, int stop, int n_writes) {
  press(reader, key);
  expect_stop(reader, stop);
  expect(reader, PANE ".textContent.split('S_SETREG').length == %d", n_writes + 1);
}

static void check_keys_and_address(const Reader *reader) {
  g_autoptr(MsStage) stage = ms_test_awkward_stage();
  MsView view = ms_view_of_stage(stage);
  view.speaker_notes = MS_AWKWARD_TEXT "<!--<script>";
  open_view(reader, &view, (MsExportOptions){0}, 1280);
  expect_text(reader, "document.querySelector('#caption p').textContent", stage->steps[0].sentence);
  press_and_see(reader, "ArrowRight", 2, 0);
  press_and_see(reader, "PageDown", 3, 0);
  press_and_see(reader, "ArrowDown", 4, 0);
  press_and_see(reader, "Backspace", 3, 0);
  press_and_see(reader, "End", 10, 3);
  press_and_see(reader, "ArrowRight", 10, 3);
  press_and_see(reader, "ArrowUp", 9, 3);
  click(reader, "document.querySelector('#previous')");
  expect_stop(reader, 8);
  press_and_see(reader, " ", 9, 3);
  press_and_see(reader, "Home", 1, 0);
  run(reader, "history.back()");
  expect_stop(reader, 9);
  run(reader, "location.hash = '#6'");
  expect_stop(reader, 6);
  run(reader, "(document.body.id = 'old', location.reload())");
  expect(reader, "%s", "document.body?.id == '' && !!" PANE);
  expect_stop(reader, 6);
  keep_picture(reader, "step");

  press(reader, "b");
  expect(reader, "%s", "document.elementFromPoint(99, 99).id == 'veil'");
  press_and_see(reader, "ArrowRight", 6, 0);
  press(reader, "n");
  expect_text(reader, "document.querySelector('#notes:not([hidden])').textContent",
              view.speaker_notes);
  expect_text(reader, "document.title", MS_AWKWARD_TEXT);
  expect_text(reader, "document.querySelector('h1').textContent", MS_AWKWARD_TEXT);
  expect_text(reader, "document.scripts.length", "2");
  expect_text(reader, "performance.getEntriesByType('resource').length", "0");
}

static void check_fits(const Reader *reader) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  MsView view = ms_view_of_stage(stage);
  for (int width = 390; width < 2000; width += 890) {
    open_view(reader, &view, (MsExportOptions){.opening = 5}, width);
    expect(reader, "%s", NO_OVERFLOW);
    g_assert_cmpfloat(measure(reader, CODE_PIXELS), >=, width < 1000 ? 11 : 13);
    keep_picture(reader, width < 1000 ? "phone" : "laptop");
  }
}

static void check_pans_and_zooms(const Reader *reader) {
  MsTestBrowser *browser = reader->browser;
  g_autoptr(MsStage) stage = ms_test_exits_stage(300);
  MsView view = ms_view_of_stage(stage);
  open_view(reader, &view, (MsExportOptions){.opening = stage->n_steps}, 1280);
  double pixels = measure(reader, CODE_PIXELS);
  run(reader, PANE ".scrollTop = 20000");
  browser->drag(browser, (MsPoint){4, 400}, (MsPoint){4, 100});
  expect(reader, "%s", PANE ".scrollTop == 20300");
  press(reader, "PageDown");
  expect(reader, PANE ".scrollTop > 20600 && parseInt(" COUNT ") == %u", stage->n_steps + 1);
  press(reader, "PageUp");
  expect(reader, "%s", "Math.abs(" PANE ".scrollTop - 20300) < 2");
  press(reader, "PageUp");
  expect_stop(reader, (int)stage->n_steps);
  expect(reader, "%s", "Math.abs(" PANE ".scrollTop - 20300) < 2");
  expect(reader, "%s",
         "[...document.querySelectorAll('g.block')].some(b => (r => r.y > 0 && r.y < "
         "600)(b.getBoundingClientRect()))");
  keep_picture(reader, "large");

  press(reader, "+");
  expect(reader, CODE_PIXELS " > %d", (int)(pixels * 1.2));
  browser->zoom_wheel(browser, (MsPoint){600, 300}, 100);
  expect(reader, CODE_PIXELS " < %d", (int)(pixels * 1.1));
  if (browser->pinch) {
    browser->pinch(browser, (MsPoint){600, 300}, 100, 220);
    expect(reader, CODE_PIXELS " > %d", (int)(pixels * 1.5));
  }
  press(reader, "r");
  expect(reader, "Math.round(" CODE_PIXELS ") == %d", (int)(pixels + 0.5));
  press(reader, "0");
  expect(reader, "%s", PANE ".scrollHeight <= " PANE ".clientHeight + 1");
}

static void expect_copied(const Reader *reader, const char *row, const char *text) {
  MsPoint end = point_in(reader, row, 1);
  reader->browser->drag(reader->browser, point_in(reader, row, 0),
                        (MsPoint){end.x + 150, end.y + 3});
  expect_text(reader,
              "(e => (document.body.dispatchEvent(e), e.clipboardData.getData('text/plain')))("
              "Object.defineProperty(new Event('copy', {bubbles: true}), 'clipboardData', {value: "
              "new DataTransfer()}))",
              text);
}

#define LONG_ROW                                                                                   \
  "S_NOP 1, implicit $vgpr0, implicit $vgpr1, implicit $vgpr2, implicit $vgpr3, implicit $vgpr4, " \
  "implicit $vgpr5"
#define CARD "document.querySelector('#opening:not([hidden]) pre')?.innerText"

static void check_rows(const Reader *reader) {
  g_autoptr(GString) body = g_string_new("bb.0:\n  " LONG_ROW "\n");
  for (int i = 0; i < 60; i++)
    g_string_append_printf(body, "  $sgpr0 = S_MOV_B32 %d\n", 100 + i);
  g_autoptr(MsFunction) function = ms_test_read_body(body->str, "gfx900");
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  MsView view = ms_view_of_stage(stage);
  for (int as_slides = 0; as_slides < 2; as_slides++) {
    open_view(reader, &view, (MsExportOptions){.page.as_slides = as_slides}, 1280);
    expect_copied(reader, ROW("S_MOV_B32 101"), "$sgpr0 = S_MOV_B32 101");
    expect_text(reader, "getSelection()", "$sgpr0 = S_MOV_B32 101");
    if (!as_slides)
      expect_copied(reader, ROW("S_NOP"), LONG_ROW);
    click(reader, ROW("S_NOP"));
    expect_text(reader, CARD, LONG_ROW);
    press(reader, "Escape");
    click(reader, "document.querySelector('.fold')");
    expect(reader, "%s",
           CARD ".startsWith('$sgpr0 = S_MOV_B32 109\\n') && " CARD ".endsWith(' 153')");
    keep_picture(reader, as_slides ? "slide" : "fold");
  }
}

static void check_colors(const Reader *reader, bool dark) {
  g_autoptr(MsStage) stage = ms_test_example_stage("i1-loop.mir", "si-i1-copies");
  MsView view = ms_view_of_stage(stage);
  view.mode = MS_VIEW_SIDE_BY_SIDE;
  for (int keeps = 0; keeps < 2; keeps++) {
    open_view(reader, &view, (MsExportOptions){.opening = UINT32_MAX, .keeps_theme = keeps}, 1280);
    expect_text(reader, "getComputedStyle(document.querySelector('g.block > rect')).fill",
                dark && !keeps ? "rgb(40, 40, 45)" : "rgb(255, 255, 255)");
    expect_text(reader, "getComputedStyle(document.documentElement).backgroundColor",
                dark && !keeps ? "rgb(28, 28, 31)" : "rgb(250, 250, 251)");
    if (!keeps)
      keep_picture(reader, "side-by-side");
  }
}

/* One test for each, because a browser takes seconds to start. */
static void check_page(MsTestBrowser *browser, const char *name, bool dark) {
  if (!browser)
    return;
  Reader reader = {browser, name};
  check_keys_and_address(&reader);
  check_fits(&reader);
  check_colors(&reader, dark);
  check_rows(&reader);
  check_pans_and_zooms(&reader);
  ms_test_browser_free(browser);
}

static void test_chromium(void) {
  check_page(ms_test_chromium_new(false), "chromium", false);
}

static void test_chromium_dark(void) {
  g_autoptr(MsTestBrowser) browser = ms_test_chromium_new(true);
  if (browser)
    check_colors(&(Reader){browser, "chromium-dark"}, true);
}

static void test_firefox(void) {
  check_page(ms_test_firefox_new(true), "firefox", true);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/page/chromium", test_chromium);
  g_test_add_func("/page/chromium-dark", test_chromium_dark);
  g_test_add_func("/page/firefox", test_firefox);
  return g_test_run();
}
