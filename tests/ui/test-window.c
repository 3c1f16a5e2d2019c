/* The real window, used as a person would use it. */
#include "inspector/ms-inspector.h"
#include "ms-test.h"
#include "ms-ui-test.h"
#include "window/ms-window-private.h"
#include "window/welcome/ms-recent.h"

#include <glib/gstdio.h>
#include <string.h>

#define RUN_LINE "# RUN: llc -mtriple=amdgcn -mcpu=gfx900 -run-pass=si-mode-register %s -o -\n"
#define SIMPLE "---\nname: simple\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n"
#define BROKEN "---\nname: broken\nbody: |\n  bb.0:\n    S_BRANCH %bb.7\n...\n"
#define JOIN                                                                                     \
  "---\nname: join\nbody: |\n  bb.0:\n    successors: %bb.1, %bb.2\n"                            \
  "    $vgpr1 = V_INTERP_P1LL_F16 0, undef $vgpr0, 2, 1, 0, 0, 0, implicit $mode, implicit $m0," \
  " implicit $exec\n    S_CBRANCH_VCCZ %bb.2, implicit undef $vcc\n    S_BRANCH %bb.1\n"         \
  "  bb.1:\n    successors: %bb.2\n"                                                             \
  "    $vgpr0_vgpr1 = V_FRACT_F64_e32 undef $vgpr0_vgpr1, implicit $mode, implicit $exec\n"      \
  "    S_BRANCH %bb.2\n  bb.2:\n"                                                                \
  "    $vgpr0_vgpr1 = V_FRACT_F64_e32 undef $vgpr0_vgpr1, implicit $mode, implicit $exec\n"      \
  "    S_ENDPGM 0\n...\n"

#define assert_shows(window, text) ms_ui_test_wait(ms_ui_test_find_label(window, text))

static MsStage *stage_of(MsWindow *window) {
  return ms_display_get_stage(ms_window_get_display(window));
}

static MsPlayer *player_of(MsWindow *window) {
  return ms_display_get_player(ms_window_get_display(window));
}

static void open_text(MsWindow *window, const char *name, const char *text) {
  g_autofree char *path = ms_ui_test_write(name, text);
  ms_ui_test_open(window, path);
}

static void choose_revision(MsWindow *window, const char *name) {
  ms_ui_test_click(window, "revision ");
  ms_ui_test_click(ms_ui_test_find(window, GTK_TYPE_POPOVER), name);
  ms_ui_test_settle(window);
  g_assert_true(MS_IS_CANVAS(gtk_window_get_focus(GTK_WINDOW(window))));
}

static void test_open_and_step(MsWindow *window) {
  g_autofree char *input = ms_ui_test_write("join.mir", RUN_LINE JOIN);
  ms_ui_test_open(window, input);
  assert_shows(window, "gfx900 · wave64");
  assert_shows(window, "3 passes changed no code");
  g_assert_cmpstr(stage_of(window)->pass, ==, "si-mode-register");
  g_assert_cmpuint(stage_of(window)->counts.added, ==, 3);

  choose_revision(window, "llvm-22");
  assert_shows(window, "1 finding");
  const MsStage *stage = stage_of(window);
  for (uint32_t i = 0; i <= stage->findings[0].step; i++)
    ms_ui_test_do(window, "next-step");
  const MsStep *step = &stage->steps[stage->findings[0].step];
  assert_shows(window, step->sentence);
  assert_shows(window, stage->findings[0].message);

  g_autoptr(GPtrArray) recent = ms_recent_list(ms_window_get_settings(window));
  g_assert_cmpstr(g_file_peek_path(recent->pdata[0]), ==, input);
}

static void test_compare_with_fixed(MsWindow *window) {
  open_text(window, "join.mir", RUN_LINE JOIN);
  choose_revision(window, "llvm-22");
  ms_ui_test_click(window, "Show Path");
  g_assert_nonnull(ms_canvas_get_look(ms_window_get_canvas(window, 0)).finding);

  ms_ui_test_click(window, "Compare with Fixed");
  ms_ui_test_settle(window);
  MsPane panes[2];
  g_assert_cmpuint(ms_display_get_panes(ms_window_get_display(window), panes), ==, 2);
  g_assert_cmpstr(panes[1].side->stage->revision, ==, MS_DEFAULT_REVISION);
  g_assert_cmpuint(panes[0].moment.step, ==, panes[0].side->stage->findings[0].step);
  g_assert_cmpstr(panes[1].side->stage->steps[panes[1].moment.step].differs_from, ==, "llvm-22");

  ms_ui_test_do(window, "zoom-in");
  g_assert_cmpfloat(ms_canvas_get_camera(ms_window_get_canvas(window, 0)).zoom, ==,
                    ms_canvas_get_camera(ms_window_get_canvas(window, 1)).zoom);
}

static void test_broken_function(MsWindow *window) {
  open_text(window, "some.mir", RUN_LINE SIMPLE BROKEN);
  g_assert_cmpstr(stage_of(window)->after->name, ==, "simple");
  ms_ui_test_wait(ms_document_function_is_broken(ms_window_get_document(window), 1));

  ms_ui_test_pick(window, "broken");
  assert_shows(window, "some.mir:12:15: ");
  assert_shows(window, "S_BRANCH %bb.7");
  g_assert_null(stage_of(window));

  ms_ui_test_do(window, "previous-function");
  g_assert_null(ms_ui_test_find_label(window, "some.mir:12"));
  g_assert_nonnull(stage_of(window));
}

static void test_bad_file(MsWindow *window) {
  open_text(window, "empty.mir", "");
  assert_shows(window, "This cannot be opened");
  g_free(ms_ui_test_write("empty.mir", SIMPLE));
  ms_ui_test_wait(stage_of(window));
}

static void rewrite(MsWindow *window, const char *text) {
  MsDocument *document = ms_window_get_document(window);
  g_autoptr(MsSource) old = ms_source_ref(ms_document_get_source(document));
  g_free(ms_ui_test_write("live.mir", text));
  ms_ui_test_wait(ms_document_get_source(document) != old);
  ms_ui_test_settle(window);
}

static void assert_in_place(MsWindow *window) {
  g_assert_cmpstr(stage_of(window)->after->name, ==, "join");
  g_assert_cmpstr(stage_of(window)->revision, ==, "llvm-22");
  g_assert_cmpuint(ms_player_get_step(player_of(window)), ==, 4);
}

static void test_reload(MsWindow *window) {
  g_autofree char *path = ms_ui_test_write("live.mir", RUN_LINE JOIN);
  ms_ui_test_open(window, path);
  choose_revision(window, "llvm-22");
  ms_player_go_to(player_of(window), 4);

  rewrite(window, RUN_LINE SIMPLE JOIN);
  assert_in_place(window);

  g_remove(path);
  assert_shows(window, "this is the earlier version");
  assert_in_place(window);

  /* Written up to the function, then into the middle of it, then whole. */
  rewrite(window, RUN_LINE SIMPLE);
  assert_shows(window, "There is no function “join”");
  rewrite(window, RUN_LINE SIMPLE "---\nname: join\nbody: |\n  bb.0:\n    successors: %bb.1, %b");
  assert_shows(window, "This function cannot be read");
  rewrite(window, RUN_LINE SIMPLE JOIN);
  assert_in_place(window);
  g_assert_null(ms_ui_test_find_label(window, "earlier version"));
}

static void test_paste_and_drop(MsWindow *window) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)), RUN_LINE JOIN);
  ms_ui_test_do(window, "paste");
  ms_ui_test_wait(stage_of(window));
  g_assert_cmpstr(stage_of(window)->after->name, ==, "join");

  g_autofree char *path = ms_ui_test_write("dropped.mir", SIMPLE);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_take_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST),
                     gdk_file_list_new_from_array(&file, 1));
  g_autoptr(GListModel) controllers =
      gtk_widget_observe_controllers(ms_ui_test_find(window, ADW_TYPE_TOAST_OVERLAY));
  g_autoptr(GObject) target = g_list_model_get_item(controllers, 0);
  gboolean accepted = FALSE;
  g_signal_emit_by_name(target, "drop", &value, 0.0, 0.0, &accepted);
  ms_ui_test_settle(window);
  g_assert_true(accepted);
  g_assert_cmpstr(stage_of(window)->after->name, ==, "simple");
}

static void test_many_functions(MsWindow *window) {
  g_autoptr(GString) text = g_string_new(RUN_LINE);
  for (int i = 0; i < 10000; i++)
    g_string_append_printf(text, "---\nname: f%d\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n", i);
  open_text(window, "many.mir", text->str);

  GtkEditable *search = ms_ui_test_find(window, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text(search, "F987");
  assert_shows(window, "11 of 10000");
  ms_ui_test_pick(window, "f9876");
  ms_ui_test_settle(window);
  ms_ui_test_do(window, "next-function");
  g_assert_cmpstr(stage_of(window)->after->name, ==, "f9877");

  gtk_editable_set_text(search, "swap");
  g_signal_emit_by_name(search, "activate");
  ms_ui_test_settle(window);
  g_assert_cmpstr(stage_of(window)->pass, ==, "v-swap-match");
}

static void test_target(MsWindow *window) {
  open_text(window, "join.mir", RUN_LINE JOIN);
  ms_ui_test_click(window, "gfx900");
  GtkWidget *popover = ms_ui_test_find(window, GTK_TYPE_POPOVER);
  GtkWidget *field = gtk_widget_get_next_sibling(ms_ui_test_find_label(popover, "Processor"));
  gtk_editable_set_text(GTK_EDITABLE(field), "gfx9999");
  assert_shows(popover, "no such processor");
  gtk_editable_set_text(GTK_EDITABLE(field), "gfx1030");
  ms_ui_test_click(popover, "Apply");
  assert_shows(window, "gfx1030 · wave32");

  ms_ui_test_click(window, "gfx1030");
  ms_ui_test_click(popover, "As in the File");
  assert_shows(window, "gfx900 · wave64");
}

static void test_add_and_remove_pass(MsWindow *window) {
  open_text(window, "join.mir", RUN_LINE JOIN);
  MsNavigator *navigator = ms_window_get_navigator(window);
  ms_ui_test_click(window, "Add Pass…");
  GtkWidget *menu = ms_ui_test_find(window, GTK_TYPE_POPOVER);
  gtk_widget_activate_action(menu, "sidebar.add-pass", "s", "si-mode-register");
  gtk_popover_popdown(GTK_POPOVER(menu));
  ms_ui_test_settle(window);
  g_assert_cmpuint(ms_navigator_get_chosen(navigator), ==, 5);
  g_assert_true(stage_of(window)->before == ms_navigator_entry(navigator, 4)->stage->after);

  ms_ui_test_do(window, "remove-pass");
  g_assert_cmpuint(ms_navigator_n_entries(navigator), ==, 5);
  ms_ui_test_do(window, "previous-pass");
  g_assert_cmpuint(ms_navigator_get_chosen(navigator), ==, 0);
  ms_ui_test_click(window, "3 passes changed no code");
  ms_ui_test_do(window, "next-pass");
  g_assert_cmpuint(ms_navigator_get_chosen(navigator), ==, 1);
}

static void test_find_and_inspect(MsWindow *window) {
  open_text(window, "join.mir", RUN_LINE JOIN);
  ms_ui_test_do(window, "find");
  gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(GTK_WINDOW(window))), "setreg");
  assert_shows(window, "1 of 3");
  assert_shows(window, "2177 = hwreg(MODE, 2, 2)");
  ms_ui_test_do(window, "previous-match");
  assert_shows(window, "3 of 3");
}

static void open_example(MsWindow *window, const char *file) {
  g_action_group_activate_action(G_ACTION_GROUP(window), "open-example",
                                 g_variant_new_string(file));
  ms_ui_test_settle(window);
}

static void test_gallery(MsWindow *window) {
  static const char *const reviews[] = {"mode-loop.mir", "i1-phi.mir", "dpp-exec-scan.mir",
                                        "dpp-scan-overrun.mir", "swap-liveness.mir"};
  static const char *const miscompiles[] = {"i1-undefined-merge.mir", "dpp-24-bit.mir"};
  ms_ui_test_click(window, "A Miscompile in LLVM 22");
  ms_ui_test_settle(window);
  g_assert_cmpuint(stage_of(window)->n_findings, ==, 1);
  assert_shows(window, "instead of the meet");

  for (size_t i = 0; i < G_N_ELEMENTS(reviews); i++) {
    open_example(window, reviews[i]);
    MsDisplay *display = ms_window_get_display(window);
    g_assert_true(g_str_has_prefix(stage_of(window)->revision, "before-"));
    g_assert_cmpint(ms_display_get_mode(display), ==, MS_VIEW_SIDE_BY_SIDE);
    g_assert_cmpuint(ms_display_first_difference(display), !=, MS_NO_STEP);
    g_assert_cmpuint(ms_player_get_step(player_of(window)), ==,
                     ms_display_first_difference(display));
  }
  for (size_t i = 0; i < G_N_ELEMENTS(miscompiles); i++) {
    open_example(window, miscompiles[i]);
    g_assert_true(ms_ui_test_can(window, "show-witness"));
  }
  open_example(window, "wave-reduction.mir");
  g_assert_cmpuint(stage_of(window)->counts.removed, >=, 6);
  open_example(window, "blur.log");
  g_assert_cmpstr(stage_of(window)->pass, ==, "si-lower-control-flow");
  open_example(window, "evaluate.log");
  g_assert_cmpstr(stage_of(window)->pass, ==, "block-placement");
}

static void test_gallery_from_ir(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  open_example(window, "dpp-24-bit.mir");
  ms_ui_test_click(window, "Open from IR");
  ms_ui_test_settle(window);
  g_assert_cmpstr(stage_of(window)->pass, ==, "gcn-dpp-combine");
  g_assert_null(stage_of(window)->revision);
  g_assert_true(ms_ui_test_can(window, "show-witness"));
}

static void test_witness_and_lanes(MsWindow *window) {
  MsDisplay *display = ms_window_get_display(window);
  open_example(window, "i1-phi.mir");
  assert_shows(window, "The rewrite is wrong");
  ms_ui_test_click(window, "Show Witness");
  ms_ui_test_wait(ms_display_has_guest(display));
  MsPane panes[2];
  g_assert_cmpuint(ms_display_get_panes(display, panes), ==, 2);
  g_assert_nonnull(panes[0].side->stage->steps[panes[0].moment.step].diagram);
  g_assert_nonnull(panes[1].side->stage->steps[panes[1].moment.step].diagram);

  open_example(window, "wave-reduction.mir");
  assert_shows(window, "No difference found");
  ms_ui_test_click(window, "Run on Lanes");
  ms_ui_test_wait(ms_display_has_guest(display));
  ms_ui_test_settle(window);
  const MsBlock *entry = stage_of(window)->after->blocks[0];
  const MsInstr *first = entry->instrs[0];
  ms_display_reveal(display, (MsElement){MS_ELEMENT_OPERAND, entry->id, MS_NO_ID, first->id, 0,
                                         first->operands[0].reg});
  ms_ui_test_do(window, "watch-register");
  assert_shows(window, "Watching");

  ms_ui_test_pick(window, "Input");
  ms_ui_test_settle(window);
  g_assert_false(ms_display_has_guest(display));
}

#define KERNEL                                          \
  "target triple = \"amdgcn-amd-amdhsa\"\n"             \
  "define void @store(ptr addrspace(1) %p, i32 %v) {\n" \
  "  %w = add i32 %v, 1\n  store i32 %w, ptr addrspace(1) %p\n  ret void\n}\n"

static void test_pipeline(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  open_text(window, "store.ll", KERNEL);
  g_assert_cmpuint(ms_navigator_n_entries(ms_window_get_navigator(window)), >, 50);
  assert_shows(window, "llc finished");
  ms_ui_test_wait(gtk_widget_get_width(ms_ui_test_find_label(window, "Side by Side")) > 0);
  assert_shows(window, "store.ll");
  assert_shows(window, "passes changed no code");
  ms_ui_test_do(window, "next-pass");
  ms_document_go_to(
      ms_window_get_document(window),
      &(MsAddress){.function = NULL, .pass = "si-memory-legalizer", .step = MS_NO_STEP});
  ms_ui_test_do(window, "reload");
  g_assert_cmpstr(stage_of(window)->pass, ==, "si-memory-legalizer");

  ms_navigator_go_to(ms_window_get_navigator(window),
                     &(MsAddress){.pass = "x86-isel", .step = MS_NO_STEP});
  assert_shows(window, "no pass “x86-isel”");
}

static void test_stop_llc(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  /* It answers questions about itself as llc does, and then hangs in the first pass. */
  g_autofree char *llc = ms_ui_test_write(
      "llc-22", "#!/bin/sh\ncase \"$*\" in *-print-*) exec sleep 600;; esac\nexec llc-22 \"$@\"\n");
  g_chmod(llc, 0700);
  g_autoptr(GBytes) text = g_bytes_new_static(KERNEL, strlen(KERNEL));
  MsDocument *document = ms_window_get_document(window);
  ms_document_open(document, &(MsOrigin){"store.ll", text, .options.llc = llc});
  assert_shows(window, "Running llc…");
  ms_ui_test_do(window, "stop");
  g_assert_null(ms_document_get_error(document));

  /* The window is then closed in the middle of this one. */
  ms_document_open(document, &(MsOrigin){"store.ll", text, .options.llc = llc});
  assert_shows(window, "Running llc…");
}

static void test_remembers_state(MsWindow *window) {
  open_text(window, "join.mir", RUN_LINE JOIN);
  MsWindow *other = ms_ui_test_new_window();
  open_text(other, "simple.mir", SIMPLE);
  g_assert_cmpstr(stage_of(window)->after->name, ==, "join");
  ms_ui_test_do(other, "sidebar");
  ms_ui_test_close(other);

  other = ms_ui_test_new_window();
  ms_ui_test_click(other, "simple.mir");
  ms_ui_test_settle(other);
  g_assert_cmpstr(stage_of(other)->after->name, ==, "simple");
  g_assert_null(ms_ui_test_find_label(other, "Functions"));
  ms_ui_test_close(other);
}

/* GTK's own widgets, such as a menu button, name their inner parts as they see fit. */
static void assert_named(GtkWidget *widget) {
  if (!gtk_widget_get_mapped(widget) || GTK_IS_WINDOW_CONTROLS(widget) ||
      ADW_IS_SPLIT_BUTTON(widget))
    return;
  if (GTK_IS_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) || GTK_IS_EDITABLE(widget) ||
      GTK_IS_SCALE(widget) || MS_IS_CANVAS(widget)) {
    bool has_text = !GTK_IS_EDITABLE(widget) && ms_ui_test_find(widget, GTK_TYPE_LABEL);
    if (!has_text &&
        !gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL))
      g_error("A %s has no name", G_OBJECT_TYPE_NAME(widget));
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    assert_named(child);
}

static void test_screen_reader(MsWindow *window) {
  assert_named(GTK_WIDGET(window));
  open_example(window, "mode-join.mir");
  ms_ui_test_do(window, "find");
  ms_ui_test_do(window, "next-step");
  assert_named(GTK_WIDGET(window));
  gtk_test_accessible_assert_property(ms_ui_test_find(window, GTK_TYPE_SCALE),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      stage_of(window)->steps[0].sentence);
}

static void test_chooser(MsWindow *window) {
  ms_ui_test_use_real_chooser();
  g_autofree char *input = ms_ui_test_write("chosen.mir", SIMPLE);
  ms_ui_test_click(window, "Open…");
  ms_ui_test_choose_file(GTK_WINDOW(window), input);
  ms_ui_test_settle(window);
  g_assert_cmpstr(stage_of(window)->after->name, ==, "simple");
}

/* A maximised window starts wider than the size that it remembers. */
static void test_inspector_keeps_its_width(MsWindow *first) {
  GSettings *settings = ms_window_get_settings(first);
  g_settings_set(settings, "window-size", "(ii)", 1200, 700);
  g_settings_set_int(settings, "inspector-width", 350);
  MsWindow *window = ms_window_new(gtk_window_get_application(GTK_WINDOW(first)));
  gtk_window_set_default_size(GTK_WINDOW(window), 1550, 700);
  gtk_window_present(GTK_WINDOW(window));
  open_text(window, "simple.mir", SIMPLE);
  ms_ui_test_wait(ms_ui_test_find(window, MS_TYPE_INSPECTOR));
  GtkWidget *inspector = ms_ui_test_find(window, MS_TYPE_INSPECTOR);
  ms_ui_test_wait(gtk_widget_get_width(inspector) > 0);
  g_assert_cmpint(gtk_widget_get_width(inspector), ==, 350);
  ms_ui_test_close(window);
  g_settings_reset(settings, "window-size");
  g_settings_reset(settings, "inspector-width");
}

static void test_keys_after_a_submenu(MsWindow *window) {
  open_text(window, "simple.mir", SIMPLE);
  GtkMenuButton *button = window->menu_button;
  gtk_menu_button_popup(button);
  GtkPopover *menu = gtk_menu_button_get_popover(button);
  ms_ui_test_wait(ms_ui_test_find_label(menu, "Notes and Talks"));
  gtk_widget_activate(gtk_widget_get_parent(ms_ui_test_find_label(menu, "Notes and Talks")));
  ms_ui_test_wait(ms_ui_test_find_label(menu, "Open the Example Talk"));
  gtk_widget_grab_focus(
      gtk_widget_get_parent(ms_ui_test_find_label(menu, "Open the Example Talk")));
  gtk_popover_popdown(menu);
  ms_ui_test_settle(window);
  g_assert_true(gtk_widget_get_mapped(gtk_window_get_focus(GTK_WINDOW(window))));
}

/* The toast has had its time to slide in, but no frames. */
static void test_stalled_toast(MsWindow *window) {
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  ms_window_toast(window, "Stalled");
  GtkWidget *toast = ms_ui_test_find(window, g_type_from_name("AdwToastWidget"));
  g_usleep(G_USEC_PER_SEC * 7 / 10);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
  g_signal_emit_by_name(gtk_widget_get_last_child(toast), "clicked");
  g_assert_nonnull(ms_ui_test_find_label(window, "Stalled"));
  ms_ui_test_wait(!ms_ui_test_find_label(window, "Stalled"));
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/window/open-and-step", test_open_and_step);
  ms_ui_test_add("/window/compare-with-fixed", test_compare_with_fixed);
  ms_ui_test_add("/window/broken-function", test_broken_function);
  ms_ui_test_add("/window/bad-file", test_bad_file);
  ms_ui_test_add("/window/reload", test_reload);
  ms_ui_test_add("/window/paste-and-drop", test_paste_and_drop);
  ms_ui_test_add("/window/many-functions", test_many_functions);
  ms_ui_test_add("/window/target", test_target);
  ms_ui_test_add("/window/add-and-remove-pass", test_add_and_remove_pass);
  ms_ui_test_add("/window/find-and-inspect", test_find_and_inspect);
  ms_ui_test_add("/window/gallery", test_gallery);
  ms_ui_test_add("/window/gallery-from-ir", test_gallery_from_ir);
  ms_ui_test_add("/window/witness-and-lanes", test_witness_and_lanes);
  ms_ui_test_add("/window/pipeline", test_pipeline);
  ms_ui_test_add("/window/stop-llc", test_stop_llc);
  ms_ui_test_add("/window/remembers-state", test_remembers_state);
  ms_ui_test_add("/window/inspector-keeps-its-width", test_inspector_keeps_its_width);
  ms_ui_test_add("/window/keys-after-a-submenu", test_keys_after_a_submenu);
  ms_ui_test_add("/window/screen-reader", test_screen_reader);
  ms_ui_test_add("/window/chooser", test_chooser);
  ms_ui_test_add("/window/stalled-toast", test_stalled_toast);
  return ms_ui_test_run();
}
