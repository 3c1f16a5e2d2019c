/* The canvas in a real window, with real clicks and keys. */
#include "canvas/ms-canvas.h"
#include "ms-sample-stage.h"
#include "ms-scene-test.h"
#include "ms-test.h"
#include "ms-ui-test.h"

#include <adwaita.h>
#include <math.h>

enum {
  WIDTH = 900,
  HEIGHT = 600,
  PATIENCE_SECONDS = 120,
};

typedef struct {
  GtkWindow *window;
  MsCanvas *canvas;
  MsStage *stage;
  uint32_t n_menus;
  uint32_t n_failures;
} Fixture;

static void count(uint32_t *counter) {
  (*counter)++;
}

static void show(MsCanvas *canvas, MsStage *stage) {
  ms_canvas_set_stage(canvas, stage);
  ms_ui_test_wait(ms_canvas_is_ready(canvas));
}

static void set_up(Fixture *fixture, const void *data) {
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", false, NULL);
  fixture->canvas = MS_CANVAS(ms_canvas_new());
  fixture->window = g_object_new(GTK_TYPE_WINDOW, "child", fixture->canvas, "decorated", false,
                                 "default-width", WIDTH, "default-height", HEIGHT, NULL);
  g_signal_connect_swapped(fixture->canvas, "context-menu", G_CALLBACK(count), &fixture->n_menus);
  g_signal_connect_swapped(fixture->canvas, "layout-failed", G_CALLBACK(count),
                           &fixture->n_failures);
  gtk_window_present(fixture->window);
  ms_ui_test_wait(gtk_widget_get_width(GTK_WIDGET(fixture->canvas)) == WIDTH);
  g_autoptr(MsFunction) function = ms_sample_function(40, 3);
  fixture->stage = ms_stage_new_input(function);
  show(fixture->canvas, fixture->stage);
}

/* Whatever is under way, the canvas goes with its window. */
static void tear_down(Fixture *fixture, const void *data) {
  g_object_add_weak_pointer(G_OBJECT(fixture->canvas), (void **)&fixture->canvas);
  gtk_window_destroy(fixture->window);
  ms_ui_test_wait(!fixture->canvas);
  ms_stage_unref(fixture->stage);
}

static MsRect locate(MsCanvas *canvas, MsElement element) {
  MsRect rect;
  g_assert_true(ms_canvas_locate(canvas, element, &rect));
  return rect;
}

static bool is_in_sight(MsCanvas *canvas, MsElement element) {
  MsRect rect = locate(canvas, element);
  return ms_rect_holds((MsRect){0, 0, WIDTH, HEIGHT}, (MsPoint){rect.x + 1, rect.y + 1});
}

static MsElement block(const Fixture *fixture, uint32_t number) {
  return ms_element_block(ms_test_block(fixture->stage, number));
}

static MsElement operand(const Fixture *fixture, uint32_t number, uint32_t instr, uint32_t index) {
  const MsBlock *holder = fixture->stage->before->blocks[number];
  return ms_element_operand(holder->id, holder->instrs[instr], index);
}

static bool is_selected(const Fixture *fixture, MsElement element) {
  return ms_element_equal(ms_canvas_get_selection(fixture->canvas), element);
}

/* Real clicks are for a display of the test's own, and never for somebody's desktop. */
static bool need_bare_display(void) {
  if (!ms_test_need_program("xdotool"))
    return false;
  g_auto(MsTestRun) desktop =
      ms_test_run((const char *[]){"xdotool", "get_desktop", NULL}, NULL, PATIENCE_SECONDS);
  bool bare = desktop.status != 0 &&
              g_str_equal(G_OBJECT_TYPE_NAME(gdk_display_get_default()), "GdkX11Display");
  if (!bare)
    g_test_skip("The display is not a bare X server");
  return bare;
}

/* With no window manager, the window is at the screen's corner. */
static void send(MsPoint at, const char *commands) {
  g_autofree char *line =
      g_strdup_printf("xdotool mousemove %d %d %s", (int)at.x, (int)at.y, commands);
  g_auto(GStrv) argv = g_strsplit(line, " ", -1);
  g_auto(MsTestRun) run = ms_test_run((const char *const *)argv, NULL, PATIENCE_SECONDS);
  g_assert_cmpint(run.status, ==, 0);
  gdk_display_sync(gdk_display_get_default());
  ms_ui_test_wait(!g_main_context_pending(NULL));
}

static void test_pointer(Fixture *fixture, const void *data) {
  if (!need_bare_display())
    return;
  MsCanvas *canvas = fixture->canvas;
  send(ms_rect_center(locate(canvas, operand(fixture, 0, 1, 1))), "click 1");
  ms_ui_test_wait(is_selected(fixture, operand(fixture, 0, 1, 1)));
  g_assert_cmpstr(ms_canvas_get_selected_instr(canvas)->opcode, ==, "V_ADD_U32_e32");
  send(ms_rect_center(locate(canvas, operand(fixture, 0, 3, 0))), "click 1");
  ms_ui_test_wait(is_selected(fixture, block(fixture, 2)));
  MsElement edge = ms_element_edge(0, block(fixture, 1).block);
  send(ms_rect_center(locate(canvas, edge)), "click 3");
  ms_ui_test_wait(fixture->n_menus == 1);
  g_assert_true(is_selected(fixture, edge));

  double top = locate(canvas, block(fixture, 0)).y;
  send((MsPoint){10, 300}, "mousedown 1 mousemove 10 250 mousemove 10 200 mouseup 1");
  ms_ui_test_wait(fabs(locate(canvas, block(fixture, 0)).y - (top - 100)) <= 1);
  g_assert_true(is_selected(fixture, edge));
  double zoom = ms_canvas_get_camera(canvas).zoom;
  send((MsPoint){WIDTH / 2.0, 300}, "keydown ctrl click 4 keyup ctrl");
  ms_ui_test_wait(ms_canvas_get_camera(canvas).zoom > zoom);
  double height = ms_placement_bounds(ms_canvas_get_placement(canvas)).height;
  send((MsPoint){WIDTH - 40, HEIGHT - 24}, "click 1");
  ms_ui_test_wait(ms_canvas_get_camera(canvas).center.y > 0.9 * height);
}

static bool shows_tooltip(const Fixture *fixture) {
  return ms_ui_test_find_label(fixture->window, "V_ADD_U32_e32");
}

static void bring_up_tooltip(const Fixture *fixture) {
  send(ms_rect_center(locate(fixture->canvas, operand(fixture, 0, 1, 1))),
       "mousemove_relative 1 0");
  ms_ui_test_wait(shows_tooltip(fixture));
}

static void test_tooltip_goes_with_its_picture(Fixture *fixture, const void *data) {
  if (!need_bare_display())
    return;
  bring_up_tooltip(fixture);
  ms_canvas_zoom_by(fixture->canvas, 0.9);
  ms_ui_test_wait(!shows_tooltip(fixture));

  bring_up_tooltip(fixture);
  gtk_widget_set_margin_end(GTK_WIDGET(fixture->canvas), 100);
  ms_ui_test_wait(!shows_tooltip(fixture));

  bring_up_tooltip(fixture);
  g_autoptr(MsFunction) function = ms_test_read_body("bb.0:\n  S_ENDPGM 0\n", "gfx900");
  g_autoptr(MsStage) other = ms_stage_new_input(function);
  show(fixture->canvas, other);
  ms_ui_test_wait(!shows_tooltip(fixture));
}

static void test_keys(Fixture *fixture, const void *data) {
  if (!need_bare_display())
    return;
  MsCanvas *canvas = fixture->canvas;
  MsPoint corner = {5, 5};
  gtk_widget_grab_focus(GTK_WIDGET(canvas));
  ms_canvas_set_selection(canvas, block(fixture, 0));
  send(corner, "key j j l l");
  ms_ui_test_wait(is_selected(fixture, operand(fixture, 0, 1, 1)));
  send(corner, "key e Return");
  ms_ui_test_wait(is_selected(fixture, block(fixture, 2)));
  send(corner, "key c");
  ms_ui_test_wait(ms_canvas_get_options(canvas)->collapsed.count == 1 &&
                  ms_canvas_is_ready(canvas));
  send(corner, "key Return");
  ms_ui_test_wait(ms_canvas_get_options(canvas)->collapsed.count == 0 &&
                  ms_canvas_is_ready(canvas));
  send(corner, "key 0");
  ms_ui_test_wait(is_in_sight(canvas, block(fixture, 0)) &&
                  is_in_sight(canvas, block(fixture, 39)));
  send(corner, "key 1 plus Escape");
  ms_ui_test_wait(is_selected(fixture, (MsElement){0}));
  g_assert_cmpfloat_with_epsilon(ms_canvas_get_camera(canvas).zoom, 1.25, 1e-9);
}

static void test_selection_holds_still(Fixture *fixture, const void *data) {
  MsElement element = block(fixture, 30);
  ms_canvas_set_selection(fixture->canvas, element);
  ms_canvas_reveal(fixture->canvas, element);
  MsRect before = locate(fixture->canvas, element);
  g_autoptr(MsStage) next = ms_sample_stage(fixture->stage->after, 60, 1);
  show(fixture->canvas, next);
  g_assert_cmpfloat_with_epsilon(locate(fixture->canvas, element).x, before.x, 1.01);
  g_assert_cmpfloat_with_epsilon(locate(fixture->canvas, element).y, before.y, 1.01);
}

static void test_selection_survives_a_reload(Fixture *fixture, const void *data) {
  g_autoptr(MsStage) first = ms_test_stage("bb.0:\n S_NOP 1\n S_NOP 2\n", NULL);
  g_autoptr(MsStage) longer = ms_test_stage("bb.0:\n S_NOP 7\n S_NOP 1\n S_NOP 2\n", NULL);
  g_autoptr(MsStage) without = ms_test_stage("bb.0:\n S_NOP 7\n S_NOP 1\n S_NOP 3\n", NULL);
  show(fixture->canvas, first);
  ms_canvas_set_selection(fixture->canvas, ms_element_instr(0, 1));
  show(fixture->canvas, longer);
  g_assert_cmpint(ms_canvas_get_selected_instr(fixture->canvas)->operands[0].imm, ==, 2);
  show(fixture->canvas, without);
  g_assert_true(is_selected(fixture, ms_element_block(0)));
}

static void test_camera_follows(Fixture *fixture, const void *data) {
  g_autoptr(MsStage) stage = ms_sample_stage(fixture->stage->after, 30, 2);
  show(fixture->canvas, stage);
  for (uint32_t step = 0; step < stage->n_steps; step++) {
    ms_canvas_set_moment(fixture->canvas, (MsMoment){MS_VIEW_DIFF, step, 1});
    if (stage->steps[step].instr != MS_NO_ID)
      g_assert_true(
          is_in_sight(fixture->canvas, ms_element_instr(MS_NO_ID, stage->steps[step].instr)));
  }
  MsCamera camera = ms_canvas_get_camera(fixture->canvas);
  ms_canvas_set_follow(fixture->canvas, false);
  ms_canvas_set_moment(fixture->canvas, (MsMoment){MS_VIEW_DIFF, 0, 1});
  g_assert_cmpfloat(ms_canvas_get_camera(fixture->canvas).center.y, ==, camera.center.y);
}

static void test_framing_of_the_next_picture(Fixture *fixture, const void *data) {
  MsCanvas *canvas = fixture->canvas;
  g_autoptr(MsStage) next = ms_sample_stage(fixture->stage->after, 60, 1);
  MsFraming framing = {.block = next->after->blocks[40]->id, .rect = {0, 0, 2000, 2000}};
  ms_canvas_set_stage(canvas, next);
  ms_canvas_start_over(canvas, &(MsViewOptions){0}, framing);
  ms_ui_test_wait(ms_canvas_is_ready(canvas));
  MsPoint middle = ms_rect_center(ms_framing_viewport(ms_canvas_get_placement(canvas), framing));
  g_assert_cmpfloat_with_epsilon(ms_canvas_get_camera(canvas).center.y, middle.y, 1);
  g_assert_cmpfloat(ms_canvas_get_camera(canvas).zoom, <, 0.5);
  ms_canvas_start_over(canvas, &(MsViewOptions){0}, (MsFraming){0});
  ms_ui_test_wait(ms_canvas_is_ready(canvas));
  g_assert_cmpfloat(ms_canvas_get_camera(canvas).zoom, >, 0.7);
}

static void test_camera_glides(Fixture *fixture, const void *data) {
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", true, NULL);
  MsCamera goal = {{100, 2000}, 0.5};
  ms_canvas_steer(fixture->canvas, goal, true);
  g_assert_cmpfloat(ms_canvas_get_camera(fixture->canvas).center.y, <, 1000);
  ms_ui_test_wait(ms_canvas_get_camera(fixture->canvas).center.y == goal.center.y);

  /* The window closes with a glide, a search and a layout all under way. */
  g_autoptr(MsStage) next = ms_sample_stage(fixture->stage->after, 60, 1);
  show(fixture->canvas, next);
  ms_canvas_fit(fixture->canvas);
  ms_canvas_set_search(fixture->canvas, "dpp");
  ms_canvas_set_stage(fixture->canvas, fixture->stage);
}

static void test_search_opens_folds(Fixture *fixture, const void *data) {
  g_autoptr(MsFunction) function = ms_sample_function(2, 400);
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  show(fixture->canvas, stage);
  ms_canvas_set_search(fixture->canvas, "$vgpr100 =");
  ms_canvas_next_match(fixture->canvas, true);
  uint32_t current = 0;
  ms_ui_test_wait(ms_canvas_count_matches(fixture->canvas, &current) &&
                  ms_canvas_is_ready(fixture->canvas));
  g_assert_cmpuint(current, ==, 4);
  g_assert_cmpuint(ms_canvas_get_options(fixture->canvas)->unfolded.count, ==, 1);
  g_assert_true(is_in_sight(fixture->canvas, ms_canvas_get_selection(fixture->canvas)));
  ms_canvas_next_match(fixture->canvas, false);
  g_assert_cmpuint(ms_canvas_count_matches(fixture->canvas, &current), ==, 4);
  g_assert_cmpuint(current, ==, 1);
}

static void test_shared_camera(Fixture *fixture, const void *data) {
  g_autoptr(MsCanvas) partner = g_object_ref_sink(MS_CANVAS(ms_canvas_new()));
  ms_canvas_share_camera(fixture->canvas, partner);
  show(partner, fixture->stage);
  ms_canvas_steer(partner, (MsCamera){{100, 900}, 2}, false);
  g_assert_cmpfloat(ms_canvas_get_camera(fixture->canvas).center.y, ==, 900);
  ms_canvas_zoom_by(fixture->canvas, 0.5);
  g_assert_cmpfloat(ms_canvas_get_camera(partner).zoom, ==, 1);
}

static void test_without_worker(Fixture *fixture, const void *data) {
  g_autoptr(GString) body = g_string_new(NULL);
  for (int i = 0; i < 12; i++)
    g_string_append_printf(body, "bb.%d:\n successors: %%bb.%d, %%bb.%d\n", i, (i * 5 + 1) % 12,
                           (i * 7 + 3) % 12);
  g_autoptr(MsStage) stage = ms_test_stage(body->str, NULL);
  g_assert_cmpuint(fixture->n_failures, ==, 0);
  g_setenv("MIRSCOPE_LAYOUT_SECONDS", "0.0001", true);
  ms_canvas_set_stage(fixture->canvas, NULL);
  show(fixture->canvas, stage);
  g_unsetenv("MIRSCOPE_LAYOUT_SECONDS");
  g_assert_cmpuint(fixture->n_failures, ==, 1);
  g_assert_true(is_in_sight(fixture->canvas, ms_element_block(0)));
}

static void test_accessible(Fixture *fixture, const void *data) {
  g_autofree char *name =
      g_strdup_printf("bb.3 in the control-flow graph of %s", fixture->stage->after->name);
  ms_canvas_set_selection(fixture->canvas, block(fixture, 3));
  gtk_test_accessible_assert_property(fixture->canvas, GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  gtk_test_accessible_assert_property(fixture->canvas, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      "bb.3\nSuccessors: bb.4");
}

static void show_listing(Fixture *fixture) {
  ms_canvas_set_options(fixture->canvas, &(MsViewOptions){.form = MS_FORM_LISTING});
  ms_ui_test_wait(ms_canvas_is_ready(fixture->canvas) && !g_main_context_pending(NULL));
}

static void test_listing_scrolls(Fixture *fixture, const void *data) {
  MsCanvas *canvas = fixture->canvas;
  show_listing(fixture);
  g_assert_cmpfloat(locate(canvas, block(fixture, 0)).y, ==, 0);
  GtkAdjustment *down = ms_canvas_get_adjustment(canvas, GTK_ORIENTATION_VERTICAL);
  g_assert_cmpfloat(gtk_adjustment_get_page_size(down), ==, HEIGHT);
  gtk_adjustment_set_value(down, locate(canvas, block(fixture, 20)).y);
  g_assert_cmpfloat(locate(canvas, block(fixture, 20)).y, ==, 0);

  ms_canvas_steer(canvas, (MsCamera){{-5000, 1e6}, 1}, false);
  MsRect last = locate(canvas, block(fixture, 39));
  g_assert_cmpfloat(last.x, ==, 0);
  g_assert_cmpfloat(last.y + last.height, ==, HEIGHT);

  /* Larger text wraps, and the margin stays. */
  ms_canvas_zoom_by(canvas, 2.5);
  ms_ui_test_wait(ms_canvas_is_ready(canvas));
  last = locate(canvas, block(fixture, 39));
  g_assert_cmpfloat(last.x, ==, 0);
  g_assert_cmpuint(ms_canvas_get_wrap_width(canvas), <=, WIDTH / 2.5);
}

static uint32_t count_selected_lines(MsCanvas *canvas) {
  g_autofree char *text = ms_canvas_get_range_text(canvas);
  uint32_t count = 0;
  for (const char *at = text; at && *at; at++)
    count += *at == '\n' && at[1] != '\n';
  return count;
}

static MsPoint row_of(const Fixture *fixture, uint32_t number, uint32_t instr) {
  const MsBlock *holder = fixture->stage->before->blocks[number];
  return ms_rect_center(
      locate(fixture->canvas, ms_element_instr(holder->id, holder->instrs[instr]->id)));
}

static void test_listing_ranges(Fixture *fixture, const void *data) {
  if (!need_bare_display())
    return;
  MsCanvas *canvas = fixture->canvas;
  show_listing(fixture);
  send(row_of(fixture, 1, 0), "mousedown 1");
  send(row_of(fixture, 1, 2), "sleep 0.1 mouseup 1");
  ms_ui_test_wait(count_selected_lines(canvas) == 3);
  send(row_of(fixture, 1, 2), "key shift+Up");
  ms_ui_test_wait(count_selected_lines(canvas) == 2);
  uint32_t n_first = fixture->stage->before->blocks[0]->n_instrs;
  send(row_of(fixture, 0, 0), "keydown shift click 1 keyup shift");
  ms_ui_test_wait(count_selected_lines(canvas) == n_first + 2);
  send(row_of(fixture, 0, 0), "key ctrl+a");
  ms_ui_test_wait(count_selected_lines(canvas) ==
                  40 + ms_function_count_instrs(fixture->stage->before));
  send(row_of(fixture, 0, 0), "key Escape");
  ms_ui_test_wait(!ms_canvas_has_range(canvas));
}

int main(int argc, char **argv) {
  static const struct {
    const char *path;
    void (*run)(Fixture *, const void *);
  } tests[] = {
      {"/canvas/pointer", test_pointer},
      {"/canvas/tooltip-goes-with-its-picture", test_tooltip_goes_with_its_picture},
      {"/canvas/keys", test_keys},
      {"/canvas/selection-holds-still", test_selection_holds_still},
      {"/canvas/selection-survives-a-reload", test_selection_survives_a_reload},
      {"/canvas/camera-follows", test_camera_follows},
      {"/canvas/framing-of-the-next-picture", test_framing_of_the_next_picture},
      {"/canvas/camera-glides", test_camera_glides},
      {"/canvas/search-opens-folds", test_search_opens_folds},
      {"/canvas/shared-camera", test_shared_camera},
      {"/canvas/without-worker", test_without_worker},
      {"/canvas/accessible", test_accessible},
      {"/canvas/listing-scrolls", test_listing_scrolls},
      {"/canvas/listing-ranges", test_listing_ranges},
  };
  ms_ui_test_init(&argc, &argv);
  for (size_t i = 0; gdk_display_get_default() && i < G_N_ELEMENTS(tests); i++)
    g_test_add(tests[i].path, Fixture, NULL, set_up, tests[i].run, tear_down);
  return ms_ui_test_run();
}
