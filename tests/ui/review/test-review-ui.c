/* Overlays, history, search and review, in the real window. */
#include "ms-ui-test.h"

#include "review/ms-review-dialog.h"
#include "review/ms-review-panel.h"

#define DUMP(pass, entry, exit)                                                        \
  "# *** IR Dump After Pass (" pass ") ***:\n# Machine code for function f: IsSSA\n\n" \
  "bb.0:\n  successors: %bb.1\n  %0:vgpr_32 = V_MOV_B32_e32 0, implicit $exec\n" entry \
  "  S_NOP 0, implicit %0\n\nbb.1:\n" exit "\n# End machine code for function f.\n\n"
#define MOVE "  %1:vgpr_32 = V_MOV_B32_e32 1, implicit $exec\n"
#define USE "  S_ENDPGM 0, implicit %1\n"
#define FUNCTION(name, value) "---\nname: " name "\nbody: |\n  bb.0:\n    S_NOP " value "\n...\n"

#define assert_sees(root, text) ms_ui_test_wait(ms_ui_test_find_label(root, text))

static void open_log(MsWindow *window) {
  g_autofree char *path = ms_ui_test_write(
      "passes.log", DUMP("amdgpu-isel", MOVE, USE) DUMP("machine-sink", "", MOVE USE)
                        DUMP("dead-mi-elimination", "", "  S_ENDPGM 0\n"));
  ms_ui_test_open(window, path);
  ms_navigator_choose(ms_window_get_navigator(window), 0);
  ms_ui_test_settle(window);
}

static MsStage *shown_stage(MsWindow *window) {
  return ms_display_get_stage(ms_window_get_display(window));
}

static void select_move(MsWindow *window) {
  const MsBlock *entry = shown_stage(window)->after->blocks[0];
  ms_display_reveal(ms_window_get_display(window),
                    ms_element_operand(entry->id, entry->instrs[1], 0));
  ms_ui_test_settle(window);
}

static void activate_line(MsWindow *window, const char *text) {
  assert_sees(window, text);
  gtk_widget_activate(
      gtk_widget_get_ancestor(ms_ui_test_find_label(window, text), GTK_TYPE_LIST_BOX_ROW));
  ms_ui_test_settle(window);
}

static void test_history_and_search(MsWindow *window) {
  open_log(window);
  select_move(window);
  assert_sees(window, "Removed from bb.1.");
  activate_line(window, "Moved from bb.0 to bb.1.");
  g_assert_cmpstr(shown_stage(window)->pass, ==, "machine-sink");

  ms_navigator_choose(ms_window_get_navigator(window), 0);
  ms_ui_test_settle(window);
  select_move(window);
  ms_ui_test_do(window, "find-in-passes");
  assert_sees(window, "Appears in 2 instructions.");
  activate_line(window, "Vanishes.");
  g_assert_cmpstr(shown_stage(window)->pass, ==, "dead-mi-elimination");
}

static void test_overlays(MsWindow *window) {
  MsCanvas *canvas = ms_window_get_canvas(window, 0);
  open_log(window);
  ms_ui_test_do(window, "show-pressure");
  assert_sees(window, "At the Peak: 2 VGPRs");
  ms_navigator_choose(ms_window_get_navigator(window), 1);
  assert_sees(window, "VGPR 2 → 1, SGPR 0");
  ms_navigator_choose(ms_window_get_navigator(window), 0);
  ms_ui_test_settle(window);
  ms_ui_test_wait(ms_canvas_get_options(canvas)->n_gutter == 4);
  ms_ui_test_do(window, "show-pressure");
  ms_ui_test_wait(ms_canvas_get_options(canvas)->n_gutter == 0);

  select_move(window);
  ms_ui_test_do(window, "show-live-range");
  ms_ui_test_wait(ms_canvas_get_options(canvas)->n_marks == 3);
  ms_ui_test_do(window, "show-dominators");
  ms_ui_test_wait(ms_canvas_get_options(canvas)->n_marks == 5);
  ms_ui_test_do(window, "show-liveness");
  assert_sees(window, "Live Registers of bb.0");
}

static void *find_toplevel(GType type) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (const GList *at = windows; at; at = at->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE(at->data, type) && gtk_widget_get_visible(at->data))
      return at->data;
  return NULL;
}

static void offer_two_files(MsWindow *window) {
  g_autofree char *base = ms_ui_test_write("a.mir", FUNCTION("f", "1") FUNCTION("other", "1"));
  g_autofree char *head = ms_ui_test_write("b.mir", FUNCTION("f", "2") FUNCTION("other", "3"));
  ms_window_open_files(window, (const char *[]){base, head, NULL});
}

static void test_two_files(MsWindow *window) {
  MsDisplay *display = ms_window_get_display(window);
  offer_two_files(window);
  ms_ui_test_click(find_toplevel(ADW_TYPE_MESSAGE_DIALOG), "Compare");
  assert_sees(window, "a.mir and b.mir differ in f.");
  g_assert_cmpint(ms_display_get_mode(display), ==, MS_VIEW_SIDE_BY_SIDE);

  GtkWidget *panel = ms_ui_test_find(window, MS_TYPE_REVIEW_PANEL);
  ms_display_set_mode(display, MS_VIEW_DIFF);
  ms_ui_test_pick(ms_ui_test_find(window, MS_TYPE_REVIEW_TABLE), "other");
  assert_sees(window, "a.mir and b.mir differ in other.");
  g_assert_cmpint(ms_display_get_mode(display), ==, MS_VIEW_DIFF);

  g_autofree char *beside = ms_ui_test_write("beside", "");
  g_autofree char *folder = g_path_get_dirname(beside);
  g_autofree char *report = g_build_filename(folder, "report", NULL);
  g_autofree char *index = g_build_filename(report, "index.html", NULL);
  ms_review_panel_save_report(MS_REVIEW_PANEL(panel), report);
  assert_sees(window, "The report is index.html");
  g_assert_true(g_file_test(index, G_FILE_TEST_EXISTS));

  gtk_widget_activate_action(panel, "review.close", NULL);
  g_assert_null(ms_ui_test_find(window, MS_TYPE_REVIEW_PANEL));
  g_assert_false(ms_display_has_guest(display));
}

static void test_witness(MsWindow *window) {
  g_autofree char *base = ms_ui_test_write("a.log", DUMP("amdgpu-isel", MOVE, USE));
  g_autofree char *head =
      ms_ui_test_write("b.log", DUMP("amdgpu-isel", "  %1:vgpr_32 = COPY %0\n", USE));
  g_autoptr(MsReview) review = ms_review_new(&(MsReviewRequest){.base = base, .head = head}, NULL);
  MsReviewPanel *panel = ms_review_panel_new(window, review);
  ms_window_set_side_panel(window, GTK_WIDGET(panel), NULL);
  assert_sees(window, "differs");
  ms_ui_test_click(panel, "Show Witness");
  assert_sees(window, "A witness: the results of the two compilers");
  ms_review_panel_stop(panel);
  ms_window_set_side_panel(window, NULL, NULL);
}

static void test_from_git(MsWindow *window) {
  g_autofree char *added = ms_ui_test_write("added.mir", FUNCTION("new", "1"));
  MsWindow *other = ms_ui_test_new_window();
  g_setenv("GIT_DIFF_PATH_TOTAL", "2", TRUE);
  offer_two_files(window);
  ms_window_open_files(other, (const char *[]){"/dev/null", added, NULL});
  g_unsetenv("GIT_DIFF_PATH_TOTAL");
  g_assert_null(find_toplevel(ADW_TYPE_MESSAGE_DIALOG));
  assert_sees(window, "a.mir and b.mir differ in f.");
  ms_ui_test_settle(other);
  g_assert_cmpstr(shown_stage(other)->after->name, ==, "new");
  ms_ui_test_close(other);
}

static void start_revisions(const char *base) {
  GtkWidget *dialog = find_toplevel(MS_TYPE_REVIEW_DIALOG);
  gtk_widget_activate_action(dialog, "review.set-side", "(ss)", "base", base);
  gtk_widget_activate_action(dialog, "review.set-side", "(ss)", "head", "si-mode-register");
  gtk_widget_activate_action(dialog, "review.start", NULL);
}

static void test_revisions(MsWindow *window) {
  MsDisplay *display = ms_window_get_display(window);
  ms_ui_test_open(
      window, g_test_get_filename(G_TEST_DIST, "..", "data", "examples", "mode-join.mir", NULL));
  ms_ui_test_do(window, "review");
  start_revisions("v-swap-match");
  assert_sees(find_toplevel(MS_TYPE_REVIEW_DIALOG), "cannot be compared");
  start_revisions("si-mode-register@llvm-22");
  assert_sees(window, "wrong → ok");
  ms_ui_test_wait(ms_display_has_guest(display));
  g_assert_cmpuint(shown_stage(window)->counts.added, ==, 1);

  gtk_drop_down_set_selected(
      ms_ui_test_find(ms_ui_test_find(window, MS_TYPE_REVIEW_PANEL), GTK_TYPE_DROP_DOWN), 1);
  ms_ui_test_wait(ms_display_get_view(display)->compared.stage);
  g_assert_cmpuint(shown_stage(window)->n_findings, ==, 1);
  g_assert_cmpuint(ms_display_get_view(display)->compared.stage->n_findings, ==, 0);
}

static void test_stopped(MsWindow *window) {
  offer_two_files(window);
  adw_message_dialog_response(find_toplevel(ADW_TYPE_MESSAGE_DIALOG), "compare");
  GtkWidget *panel = ms_ui_test_find(window, MS_TYPE_REVIEW_PANEL);
  g_assert_nonnull(ms_ui_test_find_label(panel, "Stop"));
  gtk_widget_activate_action(panel, "review.cancel", NULL);
  g_assert_null(ms_ui_test_find(panel, GTK_TYPE_PROGRESS_BAR));
}

static MsReviewState *open_example(MsWindow *window) {
  g_action_group_activate_action(G_ACTION_GROUP(window), "open-example-patch", NULL);
  ms_ui_test_wait(ms_ui_test_can(window, "review-seen"));
  return ms_review_panel_get_state(ms_ui_test_find(window, MS_TYPE_REVIEW_PANEL));
}

#define assert_shows(window, function) \
  ms_ui_test_wait(shown_stage(window) && g_str_equal(shown_stage(window)->after->name, function))

static void assert_fits_small_screen(MsWindow *window) {
  int side = 0, width = 0, height = 0;
  gtk_widget_measure(ms_ui_test_find(window, MS_TYPE_REVIEW_PANEL), GTK_ORIENTATION_HORIZONTAL, -1,
                     &side, NULL, NULL, NULL);
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL, NULL);
  g_test_message("side %d, window %d by %d", side, width, height);
  g_assert_cmpint(side, <=, 200);
  g_assert_cmpint(width, <=, 1024);
  g_assert_cmpint(height, <=, 600);
}

static void copied(GObject *clipboard, GAsyncResult *result, void *text) {
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void test_patch(MsWindow *window) {
  MsReviewState *state = open_example(window);
  GtkWidget *table = ms_ui_test_find(window, MS_TYPE_REVIEW_TABLE);
  assert_shows(window, "shift_used_twice");
  ms_ui_test_pick(table, "Other Lines");
  ms_ui_test_wait(ms_ui_test_find(window, GTK_TYPE_TEXT_VIEW));
  ms_ui_test_pick(ms_ui_test_find(window, MS_TYPE_REVIEW_PANEL), "v_lshl_add_u32");
  ms_ui_test_wait(!ms_ui_test_find(window, GTK_TYPE_TEXT_VIEW));
  g_assert_nonnull(ms_review_state_get_group(state));
  g_assert_null(ms_ui_test_find_label(table, "mix_halves"));
  assert_fits_small_screen(window);
  ms_ui_test_click(table, "One Rewrite");

  gtk_drop_down_set_selected(ms_ui_test_find(table, GTK_TYPE_DROP_DOWN), 2);
  assert_sees(table, "0 of 3 seen");
  ms_ui_test_pick(table, "past_header");
  assert_shows(window, "past_header");
  gtk_editable_set_text(ms_ui_test_find(table, GTK_TYPE_ENTRY), "One more VGPR");
  ms_ui_test_do(window, "review-previous");
  ms_ui_test_do(window, "review-seen");
  assert_sees(table, "1 of 3 seen");

  /* Opening it again closes the review, which must save at once. */
  open_example(window);
  assert_sees(window, "1 of 3 seen");
  assert_shows(window, "past_header");
  ms_ui_test_do(window, "review-copy");
  g_autofree char *text = NULL;
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(window)), NULL, copied, &text);
  ms_ui_test_wait(text);
  g_assert_nonnull(strstr(text, "`past_header`: One more VGPR"));
}

static void test_fragments(MsWindow *window) {
  g_autofree char *test =
      ms_ui_test_write("t.ll", "; RUN: llc -mtriple=amdgcn < %s | FileCheck %s\n; CHECK-LABEL: f:\n"
                               "; CHECK-NEXT: s_nop 0\n; CHECK-NEXT: s_endpgm\n");
  static const char hunk[] =
      "--- a/t.ll\n+++ b/t.ll\n@@ -2,3 +2,3 @@\n ; CHECK-LABEL: f:\n"
      "-; CHECK-NEXT: s_nop 0\n+; CHECK-NEXT: s_nop 1\n ; CHECK-NEXT: s_endpgm\n";
  g_autoptr(GBytes) pasted = g_bytes_new_static(hunk, strlen(hunk));
  g_autofree char *folder = g_path_get_dirname(test);
  ms_window_open_text(window, "Pasted", pasted);
  assert_sees(window, "This is only a fragment");
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "Pasted");
  assert_fits_small_screen(window);
  ms_ui_test_click(window, "Choose the Checkout");
  ms_ui_test_choose_file(GTK_WINDOW(window), folder);
  ms_ui_test_wait(ms_ui_test_can(window, "review-seen"));
  assert_shows(window, "f");
  g_assert_null(ms_ui_test_find_label(window, "fragment"));
  g_settings_reset(ms_window_get_settings(window), "checkout");
}

/* As from the command line, where the window has no size yet. */
static void test_before_the_window_shows(MsWindow *first) {
  MsWindow *window = ms_window_new(gtk_window_get_application(GTK_WINDOW(first)));
  g_action_group_activate_action(G_ACTION_GROUP(window), "open-example-patch", NULL);
  gtk_window_present(GTK_WINDOW(window));
  assert_sees(window, "past_header");
  ms_ui_test_close(window);
}

/* The harness closes the window, and checks that it goes. */
static void test_closed_while_asking(MsWindow *window) {
  offer_two_files(window);
  g_assert_nonnull(find_toplevel(ADW_TYPE_MESSAGE_DIALOG));
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/review-ui/history-and-search", test_history_and_search);
  ms_ui_test_add("/review-ui/overlays", test_overlays);
  ms_ui_test_add("/review-ui/two-files", test_two_files);
  ms_ui_test_add("/review-ui/witness", test_witness);
  ms_ui_test_add("/review-ui/from-git", test_from_git);
  ms_ui_test_add("/review-ui/revisions", test_revisions);
  ms_ui_test_add("/review-ui/patch", test_patch);
  ms_ui_test_add("/review-ui/fragments", test_fragments);
  ms_ui_test_add("/review-ui/before-the-window-shows", test_before_the_window_shows);
  ms_ui_test_add("/review-ui/stopped", test_stopped);
  ms_ui_test_add("/review-ui/closed-while-asking", test_closed_while_asking);
  return ms_ui_test_run();
}
