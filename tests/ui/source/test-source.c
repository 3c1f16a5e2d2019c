/* The source pane of the real window. */
#include "mir/debug/ms-debug-loc.h"
#include "ms-test.h"
#include "ms-ui-test.h"
#include "source/ms-code-view-private.h"
#include "source/ms-source-link-private.h"
#include "window/ms-window-private.h"

#include <glib/gstdio.h>
#include <string.h>

#define assert_shows(root, text) ms_ui_test_wait(ms_ui_test_find_label(root, text))

static char *read_file(const char *path) {
  char *text = NULL;
  return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

static char *in_folder(const char *name) {
  return g_build_filename(ms_test_folder(), name, NULL);
}

static char *write_file(const char *name, const char *text) {
  char *path = in_folder(name);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

static void edit_path(const char *path, const char *old, const char *new) {
  g_autofree char *before = read_file(path);
  g_autoptr(GString) text = g_string_new(before);
  g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
  g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
}

static void edit(const char *name, const char *old, const char *new) {
  g_autofree char *path = in_folder(name);
  edit_path(path, old, new);
}

static MsCodeView *view_of(MsWindow *window) {
  return ms_ui_test_find(window, MS_TYPE_CODE_VIEW);
}

static const MsInstr *selected(MsWindow *window) {
  return ms_display_get_selection(ms_window_get_display(window)).instr;
}

static bool is_at(MsWindow *window, uint32_t line, const char *text) {
  uint32_t number = 0;
  g_autofree char *shown =
      view_of(window) ? ms_code_view_get_lines(view_of(window), &number) : NULL;
  return shown && number == line && strstr(shown, text);
}

static bool line_is_in_sight(MsWindow *window) {
  GdkRectangle cursor, seen;
  gtk_text_view_get_cursor_locations(GTK_TEXT_VIEW(view_of(window)), NULL, &cursor, NULL);
  gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(view_of(window)), &seen);
  return cursor.y > 0 && cursor.y >= seen.y && cursor.y < seen.y + seen.height;
}

static void wait_for_text(MsWindow *window) {
  const MsSourceLink *link = ms_source_link_of(window);
  ms_ui_test_wait(view_of(window) && !link->indexing && !ms_text_loader_is_busy(link->loader) &&
                  ms_text_loader_get_text(link->loader));
}

/* As a click does. */
static void pick(MsWindow *window, uint32_t line) {
  wait_for_text(window);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view_of(window)));
  GtkTextIter iter;
  ms_ui_test_wait(gtk_text_buffer_get_iter_at_line(buffer, &iter, (int)line - 1));
  gtk_text_buffer_place_cursor(buffer, &iter);
  ms_ui_test_settle(window);
}

static uint32_t count_lit(MsWindow *window) {
  const GArray *rows = ms_canvas_get_look(ms_window_get_canvas(window, 0)).line_rows;
  return rows ? rows->len : 0;
}

static void go_to_pass(MsWindow *window, const char *pass) {
  ms_document_go_to(ms_window_get_document(window), &(MsAddress){"blur", pass, .step = MS_NO_STEP});
  ms_ui_test_settle(window);
}

/* A program. */

static bool write_kernel(void) {
  static const char *const names[] = {"blur.cl", "dot.h"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *text = read_file(ms_test_file("places", "data", names[i]));
    g_free(write_file(names[i], text));
  }
  return ms_test_need_program("clang-22") && ms_test_need_program("llc-22");
}

static void open_kernel(MsWindow *window) {
  g_autofree char *path = in_folder("blur.cl");
  ms_document_open(ms_window_get_document(window), &(MsOrigin){path, .options.llc = "llc-22"});
  go_to_pass(window, "machine-scheduler");
}

/* Line 9 loads 24 values, and the loop below needs them all. */
static void test_line_behind_the_peak(MsWindow *window) {
  if (!write_kernel())
    return;
  g_autofree char *path = in_folder("blur.cl");
  ms_ui_test_open(window, path);
  wait_for_text(window);
  ms_ui_test_do(window, "go-to-peak");
  ms_ui_test_wait(is_at(window, 9, "tile[i] = in[") && ms_code_view_get_badge(view_of(window), 9));
  assert_shows(window, "At the Peak");
  uint64_t n_live = g_ascii_strtoull(ms_code_view_get_badge(view_of(window), 9), NULL, 10);
  g_assert_cmpuint(n_live, >=, 24);
  g_assert_true(g_str_has_suffix(ms_code_view_get_badge(view_of(window), 9), " live"));
  ms_ui_test_wait(count_lit(window) >= 24);
  ms_ui_test_settle(window);
  g_assert_nonnull(selected(window));
  g_assert_true(is_at(window, 9, "tile[i] = in["));
  ms_ui_test_wait(line_is_in_sight(window));
}

static void test_both_ways(MsWindow *window) {
  if (!write_kernel())
    return;
  open_kernel(window);
  pick(window, 17);
  uint32_t n_rows = count_lit(window);
  g_assert_cmpuint(n_rows, >, 8);
  while (!ms_debug_loc_matches(selected(window)->loc, "dot.h:2"))
    ms_ui_test_do(window, "next-row-of-line");
  g_assert_true(is_at(window, 17, "dot4(in + id"));
  assert_shows(window, "inlined at dot.h:8");

  ms_ui_test_do(window, "go-to-callee");
  ms_ui_test_wait(is_at(window, 8, "s += scale("));
  ms_ui_test_do(window, "go-to-callee");
  ms_ui_test_wait(is_at(window, 2, "x * k"));
  g_assert_false(ms_ui_test_can(window, "go-to-callee"));
  g_assert_cmpuint(count_lit(window), ==, 4);
  ms_ui_test_click(window, "inlined at blur.cl:17");
  ms_ui_test_wait(is_at(window, 17, "dot4(in + id") && count_lit(window) == n_rows);

  /* LLVM IR, MIR and assembly, in each form. */
  static const char *const stops[][2] = {
      {"", "form-graph"}, {"si-fold-operands", "form-listing"}, {"asm", "form-outline"}};
  for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
    go_to_pass(window, stops[i][0]);
    ms_ui_test_do(window, stops[i][1]);
    ms_ui_test_do(window, "view-after");
    pick(window, 14);
    g_assert_true(ms_debug_loc_matches(selected(window)->loc, "blur.cl:14"));
    MsElement row = ms_display_get_selection(ms_window_get_display(window)).element;
    pick(window, 2);
    g_assert_cmpuint(count_lit(window), ==, 0);
    ms_display_reveal(ms_window_get_display(window), (MsElement){0});
    ms_display_reveal(ms_window_get_display(window), row);
    ms_ui_test_wait(is_at(window, 14, "= sum;") && count_lit(window) > 0);
  }
  ms_ui_test_do(window, "source");
  g_assert_true(!view_of(window) && count_lit(window) == 0);
}

static MsElement find_row(const MsFunction *function, const char *place) {
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      if (ms_debug_loc_matches(function->blocks[b]->instrs[i]->loc, place))
        return ms_element_instr(function->blocks[b]->id, function->blocks[b]->instrs[i]->id);
  g_assert_not_reached();
}

static void test_saving(MsWindow *window) {
  if (!write_kernel())
    return;
  MsDisplay *display = ms_window_get_display(window);
  open_kernel(window);
  pick(window, 14);
  edit("blur.cl", "  int id", "  // More\n  // lines.\n  int id");
  assert_shows(window, "The edit does not change blur at machine-scheduler.");
  ms_ui_test_wait(is_at(window, 16, "= sum;"));

  ms_display_reveal(display, find_row(ms_display_get_stage(display)->after, "dot.h:2"));
  ms_ui_test_click(window, "dot.h:2");
  ms_ui_test_wait(is_at(window, 2, "x * k + 1.0f"));
  edit("dot.h", "x * k + 1.0f", "x * k + nothing");
  ms_ui_test_wait(is_at(window, 2, "nothing") && ms_code_view_get_badge(view_of(window), 2));
  g_assert_cmpstr(ms_code_view_get_badge(view_of(window), 2), ==,
                  "use of undeclared identifier 'nothing'");
  g_assert_cmpstr(ms_display_get_stage(display)->pass, ==, "machine-scheduler");

  edit("dot.h", "x * k + nothing", "x * k * x");
  assert_shows(window, "the old result of machine-scheduler against the new");
  ms_ui_test_settle(window);
  MsChangeCounts counts = ms_display_get_stage(display)->counts;
  g_assert_cmpuint(counts.added + counts.removed + counts.changed, >=, 4);
  g_assert_cmpuint(counts.added + counts.removed + counts.changed, <, 30);
  g_assert_null(ms_code_view_get_badge(view_of(window), 2));

  /* A row from before the edit is on a line of the text from before it. */
  ms_ui_test_do(window, "view-before");
  ms_display_reveal(display, find_row(ms_display_get_stage(display)->before, "dot.h:2"));
  ms_ui_test_click(window, "dot.h:2");
  ms_ui_test_wait(is_at(window, 2, "x * k + 1.0f"));
  assert_shows(window, "as it was before the edit");
  ms_ui_test_do(window, "last-edit");
  g_assert_false(ms_display_has_guest(display));
  go_to_pass(window, "asm");
  ms_ui_test_do(window, "last-edit");
  assert_shows(window, "the old result of asm against the new");
}

static void test_first_compile_fails(MsWindow *window) {
  if (!write_kernel())
    return;
  edit("blur.cl", "float sum", "flaot sum");
  open_kernel(window);
  ms_ui_test_wait(is_at(window, 11, "flaot") && ms_code_view_get_badge(view_of(window), 11));
  edit("blur.cl", "flaot sum", "float sum");
  ms_ui_test_wait(ms_display_get_stage(ms_window_get_display(window)));
  ms_ui_test_settle(window);
  pick(window, 13);
  ms_ui_test_wait(count_lit(window) > 0);
  g_assert_null(ms_code_view_get_badge(view_of(window), 11));
}

/* The gallery's kernel, used as its banner says. */

#define EXAMPLE "Why Does This Kernel Spill?"

static void assert_is_of_pass(MsDisplay *display, const char *pass) {
  g_assert_cmpstr(ms_display_get_stage(display)->pass, ==, pass);
}

static int scrolled_by(MsWindow *window) {
  return (int)gtk_adjustment_get_value(
      gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view_of(window))));
}

static void test_example(MsWindow *window) {
  if (!ms_test_need_program("clang-22") || !ms_test_need_program("llc-22"))
    return;
  GSettings *settings = ms_window_get_settings(window);
  assert_shows(window, EXAMPLE);
  g_settings_set_string(settings, "clang", "/no/such/clang");
  ms_ui_test_wait(!ms_ui_test_find_label(window, EXAMPLE));
  g_settings_reset(settings, "clang");
  assert_shows(window, EXAMPLE);
  ms_ui_test_click(window, EXAMPLE);
  ms_ui_test_settle(window);
  ms_ui_test_do(window, "go-to-peak");
  ms_ui_test_wait(is_at(window, 27, "+= x * y") && line_is_in_sight(window));
  ms_ui_test_settle(window);

  /* Meanwhile the window shows no other pass. */
  MsDisplay *display = ms_window_get_display(window);
  g_autofree char *pass = g_strdup(ms_display_get_stage(display)->pass);
  gulong watch = g_signal_connect(display, "shown", G_CALLBACK(assert_is_of_pass), pass);
  g_autofree char *path = g_strdup(ms_document_get_origin(ms_window_get_document(window))->name);
  edit_path(path, "TILE 12", "TILE 8");
  assert_shows(window, "In the final code:");
  const char *banner = ms_display_get_view(display)->banner;
  g_assert_true(g_regex_match_simple("Spills [1-9][0-9]* → 0", banner, 0, 0));
  g_signal_handler_disconnect(display, watch);
  ms_ui_test_settle(window);

  ms_document_close(ms_window_get_document(window));
  assert_shows(window, EXAMPLE);
  ms_ui_test_click(window, EXAMPLE);
  ms_ui_test_settle(window);
  g_autofree char *kept = read_file(path);
  g_assert_nonnull(strstr(kept, "TILE 8"));
  g_assert_no_errno(g_remove(path));
}

static void test_narrow_window(MsWindow *first) {
  if (!write_kernel())
    return;
  MsWindow *window = ms_window_new(gtk_window_get_application(GTK_WINDOW(first)));
  GtkWidget *sidebar = GTK_WIDGET(window->side);
  gtk_window_set_default_size(GTK_WINDOW(window), 1024, 700);
  gtk_window_present(GTK_WINDOW(window));
  open_kernel(window);
  g_assert_true(gtk_widget_get_visible(sidebar) && !gtk_widget_get_visible(window->inspector));
  ms_ui_test_do(window, "go-to-peak");
  assert_shows(window, "At the Peak");
  ms_ui_test_settle(window);
  g_assert_false(gtk_widget_get_visible(sidebar));
  ms_ui_test_wait(gtk_widget_get_width(GTK_WIDGET(view_of(window))) >= 250);
  ms_ui_test_do(window, "inspector");
  g_assert_true(gtk_widget_get_visible(sidebar));
  ms_ui_test_do(window, "inspector");
  ms_ui_test_close(window);
  g_settings_reset(ms_window_get_settings(first), "window-size");
}

/* A module that names a file. */

#define SECRET "correct-horse-battery-staple"
#define TEXT "first\n" SECRET "\nthird\n"

static void open_module(MsWindow *window, const char *file, uint32_t line) {
  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, TEXT, -1);
  g_autofree char *text =
      g_strdup_printf("--- |\n  define void @f() { ret void }\n"
                      "  !1 = !DIFile(filename: \"%s\", directory: \"%s\", checksumkind: CSK_MD5, "
                      "checksum: \"%s\")\n"
                      "  !3 = distinct !DISubprogram(name: \"f\", file: !1)\n"
                      "  !5 = !DILocation(line: %u, column: 3, scope: !3)\n...\n"
                      "---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0, debug-location !5\n",
                      file, ms_test_folder(), sum, line);
  g_autofree char *path = write_file("module.mir", text);
  ms_ui_test_open(window, path);
  g_assert_null(view_of(window));
  ms_display_reveal(ms_window_get_display(window), ms_element_instr(0, 0));
}

static void test_missing_and_changed(MsWindow *window) {
  open_module(window, "moved.c", 2);
  ms_ui_test_click(window, "moved.c:2");
  assert_shows(window, "The Source File Is Missing");
  g_autofree char *path = write_file("elsewhere.c", TEXT);
  ms_ui_test_click(window, "Locate…");
  ms_ui_test_choose_file(GTK_WINDOW(window), path);
  ms_ui_test_wait(is_at(window, 2, SECRET));
  g_assert_null(ms_ui_test_find_label(window, "differs from the one that was compiled"));
  edit("elsewhere.c", "third", "other");
  assert_shows(window, "differs from the one that was compiled");
}

/* A log has no directory, and so its folder is the clue. */
static void test_log(MsWindow *window) {
  g_free(write_file("near.c", TEXT));
  g_autofree char *log = write_file("llc.log", "# Machine code for function f: IsSSA\nbb.0:\n"
                                               "  S_ENDPGM 0, debug-location !9; near.c:3:1\n"
                                               "# End machine code for function f.\n");
  ms_ui_test_open(window, log);
  ms_ui_test_do(window, "source");
  pick(window, 3);
  g_assert_true(is_at(window, 3, "third"));
  g_assert_cmpstr(selected(window)->opcode, ==, "S_ENDPGM");
}

static void test_long_file(MsWindow *window) {
  enum {
    N_LINES = 20000,
    LINE = 19000
  };
  g_autoptr(GString) text = g_string_new(NULL);
  for (int line = 1; line <= N_LINES; line++)
    g_string_append_printf(text, "int v%d;\n", line);
  g_free(write_file("long.c", text->str));
  open_module(window, "long.c", LINE);
  ms_ui_test_do(window, "source");
  ms_ui_test_wait(is_at(window, LINE, "int v19000;"));
  ms_ui_test_settle(window);
  ms_ui_test_wait(line_is_in_sight(window));
}

static void test_text_stays_put(MsWindow *window) {
  enum {
    SCROLLED = 45
  };
  g_autoptr(GString) text = g_string_new("int first;\n");
  for (int line = 2; line <= 200; line++)
    g_string_append_printf(text, "int v%d;\n", line);
  g_free(write_file("some.c", text->str));
  open_module(window, "some.c", 8);
  ms_ui_test_do(window, "source");
  MsCodeView *view = view_of(window);
  ms_ui_test_wait(is_at(window, 8, "int v8;") && !view->scrolling);
  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view)), SCROLLED);
  g_assert_cmpint(scrolled_by(window), ==, SCROLLED);
  edit("some.c", "v8;", "w8;");
  ms_ui_test_wait(is_at(window, 8, "int w8;") && !view->scrolling);
  g_assert_cmpint(scrolled_by(window), ==, SCROLLED);
}

static void test_editor(MsWindow *window) {
  g_autofree char *record = in_folder("arguments");
  g_autofree char *script = g_strdup_printf(
      "#!/bin/sh\nprintf '%%s|' \"$@\" >'%1$s.new' && mv '%1$s.new' '%1$s'\n", record);
  g_autofree char *editor = write_file("gedit", script);
  g_autofree char *source = write_file("-x $(y); z.c", TEXT);
  g_assert_no_errno(g_chmod(editor, 0700));
  g_settings_set_string(ms_window_get_settings(window), "editor", editor);
  open_module(window, "-x $(y); z.c", 3);
  ms_ui_test_do(window, "open-in-editor");
  ms_ui_test_wait(g_file_test(record, G_FILE_TEST_EXISTS));
  g_autofree char *arguments = read_file(record);
  g_autofree char *expected = g_strdup_printf("+3:3|%s|", source);
  g_assert_cmpstr(arguments, ==, expected);
  g_settings_reset(ms_window_get_settings(window), "editor");
}

static bool file_holds(const char *path, const char *part) {
  g_autofree char *text = read_file(path);
  return text && strstr(text, part);
}

static void test_talk_gets_only_what_is_put_in(MsWindow *window) {
  g_autofree char *path = in_folder("talk.mirscope");
  g_free(write_file("private.txt", TEXT));
  open_module(window, "private.txt", 2);
  ms_ui_test_do(window, "source");
  ms_ui_test_wait(is_at(window, 2, SECRET));
  ms_ui_test_do(window, "add-slide");
  ms_ui_test_do(window, "save-talk");
  ms_ui_test_choose_file(GTK_WINDOW(window), path);
  ms_ui_test_wait(file_holds(path, "; private.txt:2:3"));
  assert_shows(window, "Saved talk.mirscope");
  g_assert_false(file_holds(path, SECRET));

  ms_ui_test_do(window, "add-source-slide");
  ms_ui_test_do(window, "save-talk");
  ms_ui_test_wait(file_holds(path, SECRET));
  g_assert_false(file_holds(path, "third"));
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/source/line-behind-the-peak", test_line_behind_the_peak);
  ms_ui_test_add("/source/both-ways", test_both_ways);
  ms_ui_test_add("/source/saving", test_saving);
  ms_ui_test_add("/source/first-compile-fails", test_first_compile_fails);
  ms_ui_test_add("/source/example", test_example);
  ms_ui_test_add("/source/narrow-window", test_narrow_window);
  ms_ui_test_add("/source/text-stays-put", test_text_stays_put);
  ms_ui_test_add("/source/missing-and-changed", test_missing_and_changed);
  ms_ui_test_add("/source/log", test_log);
  ms_ui_test_add("/source/long-file", test_long_file);
  ms_ui_test_add("/source/editor", test_editor);
  ms_ui_test_add("/source/talk-gets-only-what-is-put-in", test_talk_gets_only_what_is_put_in);
  return ms_ui_test_run();
}
