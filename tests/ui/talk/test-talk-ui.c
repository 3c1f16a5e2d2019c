/* Notes, slides and presenting in a real window. */
#include "ms-talk-test.h"
#include "ms-ui-windows.h"

#include "talk/edit/ms-slide-card.h"
#include "talk/edit/ms-slide-desk.h"
#include "talk/ms-code-slide.h"
#include "talk/ms-recovery.h"
#include "talk/ms-talk-file.h"
#include "talk/present/ms-presenter.h"
#include "talk/present/ms-spotlight.h"

#include <glib/gstdio.h>
#include <math.h>

/* Gives the path of the copy that it opens. */
static char *open_example(MsWindow *window) {
  g_autofree char *mir = ms_test_contents(ms_test_example("mode-join.mir"));
  char *path = ms_ui_test_write("join.mir", mir);
  ms_ui_test_open(window, path);
  ms_ui_test_pick(window, "si-mode-register");
  ms_ui_test_settle(window);
  return path;
}

static const MsViewOptions *options_of(MsWindow *window) {
  return ms_canvas_get_options(ms_window_get_canvas(window, 0));
}

static void select_row(MsWindow *window, uint32_t block, uint32_t row) {
  MsDisplay *display = ms_window_get_display(window);
  const MsBlock *found = ms_display_get_stage(display)->before->blocks[block];
  ms_display_reveal(display, ms_element_instr(found->id, found->instrs[row]->id));
  ms_ui_test_settle(window);
}

static void add_note(MsWindow *window, const char *text) {
  uint32_t before = options_of(window)->n_notes;
  ms_ui_test_do(window, "note");
  GtkWindow *dialog = ms_ui_test_wait_for_window("Cancel");
  gtk_editable_set_text(ms_ui_test_find(dialog, GTK_TYPE_ENTRY), text);
  ms_ui_test_click(dialog, "Pin");
  ms_ui_test_wait(options_of(window)->n_notes > before);
}

/* Gives the slide's card. */
static GtkWidget *add_slide(MsWindow *window, const char *title) {
  ms_ui_test_do(window, "add-slide");
  ms_ui_test_wait(ms_ui_test_find(window, MS_TYPE_SLIDE_CARD));
  GtkWidget *card = ms_ui_test_find(window, MS_TYPE_SLIDE_CARD);
  gtk_editable_set_text(ms_ui_test_find(card, GTK_TYPE_ENTRY), title);
  return card;
}

static void discard_work(MsWindow *window) {
  while (ms_ui_test_can(window, "undo"))
    ms_ui_test_do(window, "undo");
}

static void press(void *window, unsigned key) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(window);
  gboolean handled = FALSE;
  for (unsigned i = 0; !handled && i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
    if (g_strcmp0(gtk_event_controller_get_name(controller), "presenter-keys") == 0)
      g_signal_emit_by_name(controller, "key-pressed", key, 0, 0, &handled);
  }
  g_assert_true(handled);
}

/* Of the first slide in sight under `root`. */
static bool slide_says(void *root, const char *part) {
  MsSlideView *view = ms_ui_test_find(root, MS_TYPE_SLIDE_VIEW);
  g_autoptr(MsScene) scene = view ? ms_slide_view_draw(view) : NULL;
  g_autofree char *text = scene ? ms_test_scene_text(scene) : NULL;
  return text && strstr(text, part);
}

static GtkWindow *present(MsWindow *window) {
  ms_ui_test_do(window, "present");
  return ms_ui_test_wait_for_window("R: back to the slide");
}

static void make_talk(MsWindow *window) {
  select_row(window, 1, 0);
  add_note(window, MS_AWKWARD_TEXT);
  add_slide(window, "The result");
  add_slide(window, "A slide too many");
  ms_ui_test_do(window, "delete-slide");
  ms_ui_test_do(window, "first-step");
  GtkWidget *card = add_slide(window, "The needs");
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(ms_ui_test_find(card, GTK_TYPE_TEXT_VIEW)),
                           "Speak up", -1);
  GtkWidget *last_step = gtk_widget_get_next_sibling(ms_ui_test_find(card, GTK_TYPE_SPIN_BUTTON));
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(last_step), 3);
  ms_ui_test_do(window, "slide-up");
}

static void present_to_the_end(MsWindow *window) {
  static const char *const seen[] = {"bb.0 needs RTZ", "bb.1 needs RNE", "bb.2 needs RNE",
                                     "The result", "The result"};
  GtkWindow *presenter = present(window);
  ms_ui_test_wait(slide_says(presenter, "1 / 2"));
  press(presenter, GDK_KEY_n);
  GtkWindow *speaker = ms_ui_test_wait_for_window("Next: The result");
  g_assert_nonnull(ms_ui_test_find_label(speaker, "Speak up"));
  for (size_t i = 0; i < G_N_ELEMENTS(seen); i++) {
    ms_ui_test_wait(slide_says(presenter, seen[i]) && slide_says(speaker, seen[i]));
    g_assert_true(slide_says(presenter, "<b>&amp;"));
    press(i % 2 ? speaker : presenter, GDK_KEY_Page_Down);
  }
  g_assert_nonnull(ms_ui_test_find_label(speaker, "This is the last slide"));
  press(presenter, GDK_KEY_Page_Up);
  ms_ui_test_wait(slide_says(presenter, seen[2]));
  press(presenter, GDK_KEY_Escape);
  ms_ui_test_wait(!ms_ui_test_find_window("R: back") && !ms_ui_test_find_window("Speak up"));
}

static bool has_recovery_copy(const char *text) {
  g_autoptr(MsRecovery) orphan = ms_recovery_find_orphan();
  g_autofree char *copy = orphan ? ms_test_contents(ms_recovery_get_path(orphan)) : NULL;
  return copy && strstr(copy, text);
}

static void test_make_save_reopen_present(MsWindow *window) {
  g_autofree char *mir = open_example(window);
  g_autofree char *path = g_build_filename(ms_test_folder(), "talk.mirscope", NULL);
  make_talk(window);
  ms_ui_test_do(window, "save-talk");
  ms_ui_test_choose_file(GTK_WINDOW(window), path);
  ms_ui_test_wait(ms_ui_test_find_label(window, "Saved talk.mirscope"));
  ms_ui_test_wait(!has_recovery_copy(""));
  g_unlink(mir);

  MsWindow *other = ms_ui_test_new_window();
  ms_ui_test_open(other, path);
  ms_ui_test_wait(ms_ui_test_find_label(other, "2. The result"));
  present_to_the_end(other);
  ms_ui_test_close(other);
}

static void test_undo(MsWindow *window) {
  g_free(open_example(window));
  select_row(window, 1, 0);
  add_note(window, "one");
  ms_ui_test_do(window, "highlight");
  ms_ui_test_wait(options_of(window)->n_marks == 1);
  select_row(window, 2, 0);
  ms_ui_test_do(window, "show-alone");
  g_assert_cmpuint(options_of(window)->only.count, ==, 2);
  ms_ui_test_do(window, "undo");
  g_assert_cmpuint(options_of(window)->only.count, ==, 0);
  discard_work(window);
  ms_ui_test_wait(options_of(window)->n_marks + options_of(window)->n_notes == 0);
  while (ms_ui_test_can(window, "redo"))
    ms_ui_test_do(window, "redo");
  ms_ui_test_wait(options_of(window)->n_marks == 1 && options_of(window)->n_notes == 1);
  g_assert_cmpuint(options_of(window)->only.count, ==, 2);
  discard_work(window);
}

static bool shows_note_on(MsWindow *window, uint32_t block, uint32_t row) {
  const MsBlock *found =
      ms_canvas_get_stage(ms_window_get_canvas(window, 0))->before->blocks[block];
  return row < found->n_instrs && options_of(window)->n_notes == 1 &&
         options_of(window)->notes->element.instr == found->instrs[row]->id;
}

static void test_note_follows(MsWindow *window) {
  g_autofree char *path = open_example(window);
  select_row(window, 1, 0);
  add_note(window, "one");
  ms_ui_test_pick(window, "Input");
  ms_ui_test_settle(window);
  ms_ui_test_wait(shows_note_on(window, 1, 0));
  g_autofree char *text = ms_test_contents(path);
  g_autoptr(GString) mir = g_string_new(text);
  g_string_replace(mir, "    $vgpr3 = V_MUL", "    S_NOP 0\n    $vgpr3 = V_MUL", 1);
  g_free(ms_ui_test_write("join.mir", mir->str));
  ms_ui_test_do(window, "reload");
  ms_ui_test_wait(shows_note_on(window, 1, 1));
  discard_work(window);
}

static bool is_near(MsCanvas *canvas, MsCamera camera) {
  MsCamera now = ms_canvas_get_camera(canvas);
  return fabs(now.center.x - camera.center.x) + fabs(now.center.y - camera.center.y) < 2 &&
         fabs(now.zoom - camera.zoom) < 0.02;
}

static void test_slide_keeps_its_camera(MsWindow *window) {
  g_free(open_example(window));
  MsCanvas *canvas = ms_window_get_canvas(window, 0);
  add_slide(window, "Far");
  ms_ui_test_settle(window);
  MsCamera far = ms_canvas_get_camera(canvas);
  MsCamera close = {{far.center.x + 20, far.center.y - 30}, 3};
  ms_canvas_steer(canvas, close, false);
  add_slide(window, "Close");
  ms_ui_test_do(window, "previous-slide");
  ms_ui_test_wait(ms_canvas_get_camera(canvas).zoom <= 1);
  ms_ui_test_do(window, "next-slide");
  ms_ui_test_wait(is_near(canvas, close));
  discard_work(window);
}

static void drag(GtkWidget *widget, double down) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (unsigned i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_GESTURE_DRAG(controller))
      g_signal_emit_by_name(controller, "drag-update", 0.0, down);
  }
}

static void test_present_without_a_talk(MsWindow *window) {
  g_free(open_example(window));
  GtkWindow *presenter = present(window);
  MsSpotlight *light = ms_ui_test_find(presenter, MS_TYPE_SPOTLIGHT);
  press(presenter, GDK_KEY_period);
  g_assert_cmpint(ms_spotlight_get_light(light), ==, MS_LIGHT_BLANK);
  press(presenter, GDK_KEY_Page_Down);
  g_assert_cmpint(ms_spotlight_get_light(light), ==, MS_LIGHT_NORMAL);
  g_assert_cmpuint(ms_presenter_get_position(MS_PRESENTER(presenter)).stop, ==, 0);
  press(presenter, GDK_KEY_s);
  g_assert_cmpint(ms_spotlight_get_light(light), ==, MS_LIGHT_ELEMENT);

  ms_ui_test_wait(slide_says(presenter, "S_ENDPGM"));
  drag(ms_ui_test_find(presenter, MS_TYPE_SLIDE_VIEW), 5000);
  g_assert_false(slide_says(presenter, "S_ENDPGM"));
  press(presenter, GDK_KEY_r);
  g_assert_true(slide_says(presenter, "S_ENDPGM"));
  press(presenter, GDK_KEY_End);
  g_assert_cmpuint(ms_presenter_get_position(MS_PRESENTER(presenter)).stop, ==, 9);
  g_assert_false(ms_ui_test_can(window, "save-talk"));
}

static void test_unsaved_work(MsWindow *window) {
  MsWindow *first = ms_ui_test_new_window();
  g_free(open_example(first));
  add_slide(first, "Not lost");
  gtk_window_close(GTK_WINDOW(first));
  ms_ui_test_click(ms_ui_test_wait_for_window("Save Slides and Notes?"), "Cancel");
  g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(first)));

  /* This ends it without asking, as a crash would. */
  ms_ui_test_close(first);
  ms_ui_test_wait(has_recovery_copy("Not lost"));
  MsWindow *second = ms_ui_test_new_window();
  ms_ui_test_click(ms_ui_test_wait_for_window("Recover Slides and Notes?"), "Recover");
  ms_ui_test_wait(ms_ui_test_find_label(second, "1. Not lost"));
  gtk_window_close(GTK_WINDOW(second));
  ms_ui_test_click(ms_ui_test_wait_for_window("Save Slides and Notes?"), "Discard");
  ms_ui_test_wait(!ms_ui_test_find_window("1. Not lost") && !has_recovery_copy("Not lost"));
}

/* Writes the gallery's talk with another title for its first slide, and gives the path. */
static char *write_talk(const char *title) {
  g_autofree char *example = ms_test_contents(ms_test_example("five-patches.mirscope"));
  g_autoptr(GString) text = g_string_new(example);
  g_string_replace(text, "Four passes", title, 0);
  return ms_ui_test_write("shared.mirscope", text->str);
}

static void assert_file_has(const char *path, const char *part) {
  g_autofree char *text = ms_test_contents(path);
  ms_assert_has(text, part);
}

static void retitle(MsWindow *window, const char *title) {
  ms_ui_test_wait(ms_ui_test_find(window, MS_TYPE_SLIDE_CARD));
  gtk_editable_set_text(
      ms_ui_test_find(ms_ui_test_find(window, MS_TYPE_SLIDE_CARD), GTK_TYPE_ENTRY), title);
}

static void save_and_answer(MsWindow *window, const char *answer) {
  ms_ui_test_wait(ms_ui_test_can(window, "save-talk"));
  ms_ui_test_do(window, "save-talk");
  ms_ui_test_click(ms_ui_test_wait_for_window("The File Has Changed"), answer);
  ms_ui_test_wait(!ms_ui_test_find_window("The File Has Changed"));
}

static void test_file_changes(MsWindow *window) {
  g_autofree char *path = write_talk("First");
  MsWindow *other = ms_ui_test_new_window();
  ms_ui_test_open(window, path);
  ms_ui_test_open(other, path);
  ms_ui_test_wait(ms_ui_test_find_label(window, "1. First"));
  retitle(other, "From a window");
  ms_ui_test_do(other, "save-talk");
  ms_ui_test_wait(ms_ui_test_find_label(window, "1. From a window"));
  ms_ui_test_close(other);

  retitle(window, "Mine");
  g_free(write_talk("From an editor"));
  save_and_answer(window, "Cancel");
  assert_file_has(path, "From an editor");
  g_assert_nonnull(ms_ui_test_find_label(window, "1. Mine"));
  save_and_answer(window, "Discard");
  ms_ui_test_wait(ms_ui_test_find_label(window, "1. From an editor"));

  retitle(window, "Mine again");
  g_free(write_talk("Replaced"));
  save_and_answer(window, "Replace");
  ms_ui_test_wait(ms_ui_test_can(window, "save-talk"));
  assert_file_has(path, "Mine again");
}

/* Leaves unsaved work behind as a crash would, and recovers it in a new window. */
static MsWindow *crash_and_recover(const char *path, const char *title) {
  MsWindow *first = ms_ui_test_new_window();
  ms_ui_test_open(first, path);
  retitle(first, title);
  ms_ui_test_close(first);
  ms_ui_test_wait(has_recovery_copy(title));
  MsWindow *second = ms_ui_test_new_window();
  ms_ui_test_click(ms_ui_test_wait_for_window("Recover Slides and Notes?"), "Recover");
  ms_ui_test_wait(ms_ui_test_find_label(second, title));
  return second;
}

static void test_file_changes_after_a_crash(MsWindow *window) {
  g_autofree char *path = write_talk("First");
  MsWindow *recovered = crash_and_recover(path, "Saved at once");
  ms_ui_test_do(recovered, "save-talk");
  ms_ui_test_wait(ms_ui_test_find_label(recovered, "Saved shared.mirscope"));
  assert_file_has(path, "Saved at once");
  ms_ui_test_close(recovered);

  recovered = crash_and_recover(path, "Stale");
  g_free(write_talk("Newer"));
  save_and_answer(recovered, "Discard");
  ms_ui_test_wait(ms_ui_test_find_label(recovered, "1. Newer"));
  assert_file_has(path, "Newer");
  ms_ui_test_close(recovered);
}

static void test_newer_version(MsWindow *window) {
  g_autofree char *path = ms_ui_test_write("new.MIRSCOPE", "mirscope: 4\n");
  ms_ui_test_open(window, path);
  ms_ui_test_click(ms_ui_test_wait_for_window("from a newer Mirscope"), "Close");
  g_assert_false(ms_ui_test_can(window, "save-talk"));
  g_autofree char *text = ms_test_contents(path);
  g_assert_cmpstr(text, ==, "mirscope: 4\n");
}

static void test_gallery(MsWindow *window) {
  ms_ui_test_click(window, "Four Passes, Five Patches");
  ms_ui_test_wait(ms_ui_test_find_label(window, "1. Four passes"));
  GtkWindow *presenter = present(window);
  while (!slide_says(presenter, "24 / 24")) {
    press(presenter, GDK_KEY_Page_Down);
    ms_ui_test_wait(slide_says(presenter, ""));
  }
  press(presenter, GDK_KEY_Escape);
  g_assert_false(ms_ui_test_can(window, "undo"));
}

static void type_in(void *root, const char *text) {
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(ms_ui_test_find(root, GTK_TYPE_TEXT_VIEW)),
                           text, -1);
}

static void add_content_slides(MsWindow *window) {
  ms_ui_test_do(window, "add-text-slide");
  ms_ui_test_wait(ms_ui_test_find(window, MS_TYPE_SLIDE_DESK));
  GtkWidget *desk = ms_ui_test_find(window, MS_TYPE_SLIDE_DESK);
  g_signal_emit_by_name(
      ms_ui_test_find(ms_ui_test_find(window, MS_TYPE_SLIDE_CARD), GTK_TYPE_ENTRY), "activate");
  g_assert_true(gtk_root_get_focus(GTK_ROOT(window)) == ms_ui_test_find(desk, GTK_TYPE_TEXT_VIEW));
  type_in(desk, "- one **point**");
  ms_ui_test_wait(slide_says(desk, "one point"));
  ms_ui_test_do(window, "undo");
  ms_ui_test_wait(slide_says(desk, "") && !slide_says(desk, "one point"));
  ms_ui_test_do(window, "redo");

  ms_ui_test_do(window, "add-code-slide");
  type_in(desk, "first();\nsecond();\n");
  gtk_editable_set_text(ms_ui_test_find(desk, GTK_TYPE_ENTRY), "1; x");
  g_assert_true(gtk_widget_has_css_class(ms_ui_test_find(desk, GTK_TYPE_ENTRY), "error"));
  gtk_editable_set_text(ms_ui_test_find(desk, GTK_TYPE_ENTRY), "1; 2");
  ms_ui_test_wait(slide_says(desk, "second();") && ms_ui_test_find_label(desk, "Stop 1 of 2"));

  g_autofree char *picture = ms_ui_test_write("dot.ppm", "P3\n1 1\n255\n255 0 0\n");
  ms_ui_test_do(window, "add-picture-slide");
  ms_ui_test_choose_file(GTK_WINDOW(window), picture);
  ms_ui_test_wait(ms_ui_test_find_label(window, "3. Picture"));
  g_unlink(picture);
  ms_ui_test_do(window, "add-title-slide");
  retitle(window, "Some kinds");
  ms_ui_test_do(window, "rename-talk");
  GtkWindow *question = ms_ui_test_wait_for_window("Title of the Talk");
  GtkEditable *entry = ms_ui_test_find(question, GTK_TYPE_ENTRY);
  g_assert_cmpstr(gtk_editable_get_text(entry), ==, "Some kinds");
  gtk_editable_set_text(entry, "All kinds");
  ms_ui_test_click(question, "Rename");
}

static void test_content_slides(MsWindow *window) {
  static const MsSlideKind kinds[] = {MS_SLIDE_TITLE, MS_SLIDE_CODE, MS_SLIDE_TEXT, MS_SLIDE_CODE,
                                      MS_SLIDE_PICTURE};
  g_autofree char *path = g_build_filename(ms_test_folder(), "kinds.mirscope", NULL);
  add_content_slides(window);
  ms_talk_add_code_slide(window, "From a file", &(MsSlideCode){.text = "x;", .first_line = 7});
  ms_ui_test_do(window, "save-talk");
  ms_ui_test_choose_file(GTK_WINDOW(window), path);
  ms_ui_test_wait(ms_ui_test_find_label(window, "Saved kinds.mirscope"));
  g_autoptr(MsTalk) talk = ms_talk_open(path, NULL);
  g_assert_cmpstr(talk->title, ==, "All kinds");
  g_assert_cmpstr(talk->slides[0].view.title, ==, "All kinds");
  g_assert_cmpuint(talk->n_slides, ==, G_N_ELEMENTS(kinds));
  for (uint32_t i = 0; i < talk->n_slides; i++)
    g_assert_cmpint(talk->slides[i].view.content.kind, ==, kinds[i]);
  g_assert_cmpstr(talk->slides[2].view.content.text, ==, "- one **point**");
  g_assert_cmpstr(talk->slides[3].view.content.code.steps, ==, "1; 2");
  g_assert_nonnull(talk->slides[4].view.content.picture);

  g_free(open_example(window));
  ms_ui_test_wait(!ms_ui_test_find(window, MS_TYPE_SLIDE_DESK));
}

static void test_own_note(MsWindow *window) {
  g_free(open_example(window));
  add_slide(window, "Without");
  GtkWidget *card = add_slide(window, "With");
  select_row(window, 1, 0);
  ms_ui_test_do(window, "note");
  GtkWindow *dialog = ms_ui_test_wait_for_window("Cancel");
  gtk_editable_set_text(ms_ui_test_find(dialog, GTK_TYPE_ENTRY), "Only here");
  gtk_check_button_set_active(ms_ui_test_find(dialog, GTK_TYPE_CHECK_BUTTON), TRUE);
  ms_ui_test_click(dialog, "Pin");
  ms_ui_test_wait(options_of(window)->n_notes == 1 && slide_says(card, "Only here"));
  ms_ui_test_do(window, "update-slide");
  ms_ui_test_wait(slide_says(card, "Only here"));
  ms_ui_test_do(window, "previous-slide");
  ms_ui_test_wait(options_of(window)->n_notes == 0 && slide_says(card, "Without"));
  g_assert_false(slide_says(card, "Only here"));
  discard_work(window);
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/talk-ui/undo", test_undo);
  ms_ui_test_add("/talk-ui/content-slides", test_content_slides);
  ms_ui_test_add("/talk-ui/own-note", test_own_note);
  ms_ui_test_add("/talk-ui/note-follows", test_note_follows);
  ms_ui_test_add("/talk-ui/slide-keeps-its-camera", test_slide_keeps_its_camera);
  ms_ui_test_add("/talk-ui/present-without-a-talk", test_present_without_a_talk);
  ms_ui_test_add("/talk-ui/unsaved-work", test_unsaved_work);
  ms_ui_test_add("/talk-ui/file-changes", test_file_changes);
  ms_ui_test_add("/talk-ui/file-changes-after-a-crash", test_file_changes_after_a_crash);
  ms_ui_test_add("/talk-ui/newer-version", test_newer_version);
  ms_ui_test_add("/talk-ui/gallery", test_gallery);
  ms_ui_test_add("/talk-ui/make-save-reopen-present", test_make_save_reopen_present);
  return ms_ui_test_run();
}
