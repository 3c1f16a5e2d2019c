/* One view gives one picture: on the canvas, as a saved slide, and in each export. */
#include "export/ms-window-view.h"
#include "graph/ms-graph-view.h"
#include "ms-export-test.h"
#include "ms-test-image.h"
#include "ms-ui-test.h"
#include "scene/output/ms-painter.h"
#include "scene/output/ms-svg.h"
#include "talk/ms-slide-view.h"
#include "talk/ms-talk-file.h"

static const MsPageOptions graph_alone = {.no_title = true, .no_caption = true, .no_legend = true};

/* A step of a pass, with some of the blocks, and with marks and options of the user's. */
static MsView new_view(MsArena *arena, MsForm form) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  const MsBlock *const *blocks = (const MsBlock *const *)stage->before->blocks;
  MsView view = {.primary.stage = stage, .first_step = stage->n_steps - 1};
  view.last_step = view.first_step;
  view.primary.options = (MsViewOptions){
      .form = form,
      .show_routine = true,
      .only = {.count = 2, .ids = (MsBlockId[]){blocks[0]->id, blocks[2]->id}},
      .n_marks = 1,
      .marks = &(MsMark){.kind = MS_MARK_BADGE, .block = blocks[2]->id, .text = "the join"}};
  return ms_view_copy(arena, &view);
}

static MsScene *scene_of(MsCanvas *canvas) {
  MsScene *scene =
      ms_frame_new(ms_canvas_get_placement(canvas), ms_canvas_get_moment(canvas), NULL);
  scene->background = ms_palette(MS_THEME_LIGHT)->background;
  return scene;
}

static MsScene *scene_on_screen(MsWindow *window) {
  return scene_of(ms_window_get_canvas(window, 0));
}

/* Each shape and text stands on a line of its own, with its coordinates. */
static void assert_draws(const char *markup, const MsScene *scene) {
  g_autoptr(GString) svg = g_string_new(NULL);
  ms_svg_write(svg, scene, NULL);
  g_auto(GStrv) lines = g_strsplit(svg->str, "\n", -1);
  uint32_t n_shapes = 0;
  for (char **line = lines; *line; line++) {
    if (!g_regex_match_simple("^<(rect x|path|text)", *line, 0, 0))
      continue;
    ms_assert_has(markup, *line);
    n_shapes++;
  }
  g_assert_cmpuint(n_shapes, >, 5);
  ms_assert_lacks(markup, "class=\"block\" data-block=\"bb.1\"");
}

/* An animation has colours in classes, and may share a text between two places. */
static void assert_animates(const char *markup, const MsScene *scene) {
  g_autoptr(GString) svg = g_string_new(NULL);
  ms_svg_write(svg, scene, NULL);
  g_autoptr(GRegex) geometry = g_regex_new(
      " d=\"[^\"]*\"|x=\"[^\"]*\" y=\"[^\"]*\" width=\"[^\"]*\" height=\"[^\"]*\"", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_assert_true(g_regex_match(geometry, svg->str, 0, &match));
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *shape = g_match_info_fetch(match, 0);
    ms_assert_has(markup, shape);
  }
  g_autofree char *text = ms_test_xml_text(markup);
  for (size_t i = 0; i < scene->items->len; i++)
    if (ms_scene_item(scene, i)->kind == MS_ITEM_TEXT)
      ms_assert_has(text, ms_scene_item(scene, i)->text.string);
  ms_assert_lacks(markup, "class=\"block\" data-block=\"bb.1\"");
}

static char *export_text(const MsView *view, MsFormat format) {
  g_autoptr(GBytes) bytes =
      ms_test_export(view, (MsExportOptions){.format = format, .page = graph_alone});
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static cairo_surface_t *render_pdf(const MsView *view, cairo_surface_t *like) {
  g_autofree char *pdf = ms_test_export_file(
      view, (MsExportOptions){.format = MS_FORMAT_PDF, .page = graph_alone}, "view.pdf");
  g_autofree char *width = g_strdup_printf("%d", cairo_image_surface_get_width(like));
  g_autofree char *height = g_strdup_printf("%d", cairo_image_surface_get_height(like));
  g_free(ms_test_output((const char *const[]){"pdftocairo", "-png", "-singlefile", "-r", "96", "-W",
                                              width, "-H", height, pdf, pdf, NULL},
                        NULL));
  g_autofree char *png = g_strconcat(pdf, ".png", NULL);
  return cairo_image_surface_create_from_png(png);
}

static void assert_exports_show(const MsView *view, const MsScene *scene) {
  const MsFormat drawn[] = {MS_FORMAT_SVG, MS_FORMAT_ANIMATED_SVG, MS_FORMAT_HTML};
  for (size_t i = 0; i < G_N_ELEMENTS(drawn); i++) {
    g_autofree char *markup = export_text(view, drawn[i]);
    (drawn[i] == MS_FORMAT_ANIMATED_SVG ? assert_animates : assert_draws)(markup, scene);
  }
  const MsFormat listed[] = {MS_FORMAT_DOT, MS_FORMAT_MARKDOWN};
  for (size_t i = 0; i < G_N_ELEMENTS(listed); i++) {
    g_autofree char *text = export_text(view, listed[i]);
    MsForm form = view->primary.options.form;
    g_assert_cmpint(strstr(text, "S_SETREG_IMM32_B32 0, 2177") != NULL, ==,
                    form != MS_FORM_OUTLINE);
    if (form != MS_FORM_GRAPH)
      ms_assert_has(text, form == MS_FORM_OUTLINE ? " +1" : "S_CBRANCH_SCC1");
    if (listed[i] == MS_FORMAT_DOT)
      g_assert_cmpint(strstr(text, " -> ") != NULL, ==, form != MS_FORM_LISTING);
    g_assert_false(g_regex_match_simple("^  bb.1:|<b>bb.1[<:]", text, G_REGEX_MULTILINE, 0));
  }

  g_autoptr(MsPainter) painter = ms_painter_new(NULL);
  g_autoptr(cairo_surface_t) painted = ms_painter_render(painter, scene, 1);
  g_autoptr(cairo_surface_t) png = ms_test_decode_png(
      ms_test_export(view, (MsExportOptions){.format = MS_FORMAT_PNG, .page = graph_alone}));
  g_assert_cmpint(ms_test_image_difference(painted, png), ==, 0);
  if (ms_test_need_program("pdftocairo")) {
    g_autoptr(cairo_surface_t) page = render_pdf(view, painted);
    g_assert_cmpint(ms_test_image_difference(painted, page), <=, MS_TEST_IMAGE_TOLERANCE);
  }
}

/* A canvas wraps the rows that it has no room for. */
static void wrap_like(MsView *view, MsCanvas *canvas) {
  view->primary.options.wrap_width = ms_canvas_get_wrap_width(canvas);
}

static void test_canvas(MsWindow *window) {
  g_autoptr(MsArena) arena = ms_arena_new();
  for (MsForm form = 0; ms_form_names[form]; form++) {
    MsView view = new_view(arena, form);
    ms_display_show_slide(ms_window_get_display(window), &view, view.first_step);
    ms_ui_test_settle(window);
    g_autoptr(MsScene) scene = scene_on_screen(window);
    wrap_like(&view, ms_window_get_canvas(window, 0));
    assert_exports_show(&view, scene);
  }
}

/* The slide of the window that presents, or NULL. */
static MsSlideView *presenters_slide(void) {
  GListModel *windows = gtk_window_get_toplevels();
  for (unsigned i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GObject) other = g_list_model_get_item(windows, i);
    if (g_str_equal(G_OBJECT_TYPE_NAME(other), "MsPresenter"))
      return ms_ui_test_find(other, MS_TYPE_SLIDE_VIEW);
  }
  return NULL;
}

static void test_saved_slide(MsWindow *window) {
  g_autoptr(MsArena) arena = ms_arena_new();
  for (MsForm form = 0; ms_form_names[form]; form++) {
    MsSlide slide = {.view = new_view(arena, form)};
    g_autoptr(MsTalk) talk = ms_talk_new(&(MsTalk){.n_slides = 1, .slides = &slide});
    g_autofree char *path =
        g_strdup_printf("%s/%s.mirscope", ms_test_folder(), ms_form_names[form]);
    g_assert_true(ms_talk_save(talk, path, NULL));
    MsWindow *reader = ms_ui_test_new_window();
    ms_ui_test_open(reader, path);
    ms_ui_test_wait(ms_display_get_stage(ms_window_get_display(reader)));
    ms_ui_test_settle(reader);
    g_autoptr(MsScene) scene = scene_on_screen(reader);
    wrap_like(&slide.view, ms_window_get_canvas(reader, 0));
    assert_exports_show(&slide.view, scene);

    ms_ui_test_do(reader, "present");
    g_autoptr(MsScene) presented = NULL;
    ms_ui_test_wait(presenters_slide() && (presented = ms_slide_view_draw(presenters_slide())));
    g_autoptr(GBytes) svg =
        ms_test_export(&talk->slides->view, (MsExportOptions){.page.as_slides = true});
    assert_draws(g_bytes_get_data(svg, NULL), presented);
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(presenters_slide()))));
    ms_ui_test_close(reader);
  }
}

static MsForm form_on(MsWindow *window, uint32_t canvas) {
  return ms_placement_form(ms_canvas_get_placement(ms_window_get_canvas(window, canvas)));
}

static void open_chain(MsWindow *window, const char *name, int n_blocks) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "name: %s\nbody: |\n", name);
  for (int i = 0; i < n_blocks; i++)
    g_string_append_printf(text, "  bb.%d:\n    S_NOP %d\n", i, i);
  g_autofree char *file = g_strconcat(name, ".mir", NULL);
  g_autofree char *path = ms_ui_test_write(file, text->str);
  ms_ui_test_open(window, path);
}

static void test_outline_above_listing(MsWindow *window) {
  MsCanvas *listing = ms_window_get_canvas(window, 0);
  MsCanvas *outline = ms_window_get_canvas(window, MS_OUTLINE_CANVAS);
  open_chain(window, "long", 80);
  g_assert_cmpint(form_on(window, 0), ==, MS_FORM_LISTING);
  g_assert_cmpint(form_on(window, MS_OUTLINE_CANVAS), ==, MS_FORM_OUTLINE);
  g_assert_cmpint(ms_window_get_view(window).primary.options.form, ==, MS_FORM_OUTLINE);

  const MsBlock *far = ms_canvas_get_stage(listing)->after->blocks[70];
  ms_canvas_set_selection(outline, ms_element_block(far->id));
  MsRect rect;
  ms_ui_test_wait(ms_canvas_locate(listing, ms_canvas_get_selection(listing), &rect) &&
                  rect.y >= 0 && rect.y < gtk_widget_get_height(GTK_WIDGET(listing)));
  g_assert_cmpuint(ms_canvas_get_selection(listing).block, ==, far->id);
  MsElement row = ms_element_instr(far->id, far->instrs[0]->id);
  ms_canvas_set_selection(listing, row);
  g_assert_true(ms_element_equal(ms_canvas_get_selection(outline), row));

  ms_ui_test_do(window, "copy-instruction");
  GValue copied = G_VALUE_INIT;
  GdkContentProvider *content =
      gdk_clipboard_get_content(gtk_widget_get_clipboard(GTK_WIDGET(window)));
  g_assert_true(
      gdk_content_provider_get_value(content, g_value_init(&copied, G_TYPE_STRING), NULL));
  g_assert_cmpstr(g_value_get_string(&copied), ==, "S_NOP 70");
  g_value_unset(&copied);

  /* Its graph is a strip, so the outline stays as its map. */
  ms_ui_test_do(window, "form-graph");
  g_assert_cmpint(form_on(window, 0), ==, MS_FORM_GRAPH);
  g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(outline)));
  ms_ui_test_do(window, "form-listing");
  g_assert_false(gtk_widget_get_mapped(GTK_WIDGET(outline)));
}

static void test_form_suits_until_chosen(MsWindow *window) {
  MsDisplay *display = ms_window_get_display(window);
  open_chain(window, "long", 80);
  open_chain(window, "short", 3);
  g_assert_cmpint(ms_display_get_form(display), ==, MS_FORM_GRAPH);
  g_assert_null(ms_canvas_get_stage(ms_window_get_canvas(window, MS_OUTLINE_CANVAS)));
  ms_ui_test_do(window, "form-graph");
  open_chain(window, "longer", 90);
  g_assert_cmpint(ms_display_get_form(display), ==, MS_FORM_GRAPH);
}

static MsStage *new_fork(const char *successors) {
  g_autofree char *body =
      g_strdup_printf("bb.0:\n successors: %s\n S_NOP 0\n"
                      "bb.1:\n S_ENDPGM 0\nbb.2:\n S_ENDPGM 0\nbb.3:\n S_ENDPGM 0\n",
                      successors);
  g_autoptr(MsFunction) function = ms_test_read_body(body, "gfx900");
  return ms_stage_new_input(function);
}

/* From pass to pass the canvas holds blocks where they were, and a PDF knows nothing of that. */
static void test_slide_owes_nothing_to_the_last(MsWindow *window) {
  g_autoptr(MsStage) first = new_fork("%bb.1, %bb.2, %bb.3");
  g_autoptr(MsStage) second = new_fork("%bb.3, %bb.2, %bb.1");
  MsView views[] = {{.primary.stage = first}, {.primary.stage = second}};
  for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
    ms_display_show_slide(ms_window_get_display(window), &views[i], MS_NO_STEP);
    ms_ui_test_settle(window);
    g_autoptr(MsScene) scene = scene_on_screen(window);
    g_autoptr(MsPainter) painter = ms_painter_new(NULL);
    g_autoptr(cairo_surface_t) painted = ms_painter_render(painter, scene, 1);
    g_autoptr(cairo_surface_t) png = ms_test_decode_png(
        ms_test_export(&views[i], (MsExportOptions){.format = MS_FORMAT_PNG, .page = graph_alone}));
    g_assert_cmpint(ms_test_image_difference(painted, png), ==, 0);
  }
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/one-view/canvas", test_canvas);
  ms_ui_test_add("/one-view/saved-slide", test_saved_slide);
  ms_ui_test_add("/one-view/slide-owes-nothing-to-the-last", test_slide_owes_nothing_to_the_last);
  ms_ui_test_add("/one-view/outline-above-listing", test_outline_above_listing);
  ms_ui_test_add("/one-view/form-suits-until-chosen", test_form_suits_until_chosen);
  return ms_ui_test_run();
}
