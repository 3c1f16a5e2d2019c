/* Running llc from the real window, and working on its stages. */
#include "ms-test.h"
#include "ms-ui-test.h"
#include "pipeline/ms-llc-dialog.h"

#include <glib/gstdio.h>
#include <string.h>

/* llc 22 folds the move, and its verifier rejects the result. */
#define SHIFT                                                                          \
  "# RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -load=x.so -run-pass=gcn-dpp-combine %s\n" \
  "---\nname: shift\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"                      \
  "    liveins: $vgpr0, $vgpr2_vgpr3\n    %0:vgpr_32 = COPY $vgpr0\n"                  \
  "    %1:vreg_64 = COPY $vgpr2_vgpr3\n    %2:vgpr_32 = IMPLICIT_DEF\n"                \
  "    %3:vgpr_32 = V_MOV_B32_dpp %2, %0, 1, 15, 15, 1, implicit $exec\n"              \
  "    %4:vreg_64 = V_LSHLREV_B64_e64 %3, %1, implicit $exec\n    S_ENDPGM 0, implicit %4\n"
#define IR                                                                                         \
  "target triple = \"x86_64\"\ndefine i32 @f(i32 %a) { ret i32 %a }\ndefine void @g() { ret void " \
  "}\n"

#define assert_shows(root, text) ms_ui_test_wait(ms_ui_test_find_label(root, text))

static GtkWindow *open_dialog(MsWindow *window) {
  ms_ui_test_do(window, "run-llc");
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWindow) dialog = g_list_model_get_item(windows, i);
    if (MS_IS_LLC_DIALOG(dialog))
      return dialog;
  }
  g_assert_not_reached();
}

static bool open_with_llc_22(MsWindow *window, const char *name, const char *text) {
  if (!ms_test_need_program("llc-22"))
    return false;
  g_autofree char *path = ms_ui_test_write(name, text);
  ms_document_open(ms_window_get_document(window), &(MsOrigin){path, .options.llc = "llc-22"});
  ms_ui_test_settle(window);
  return true;
}

static MsSource *source_of(MsWindow *window) {
  return ms_document_get_source(ms_window_get_document(window));
}

static const MsStage *stage_of(MsWindow *window) {
  return ms_display_get_stage(ms_window_get_display(window));
}

static void test_mir(MsWindow *window) {
  if (!open_with_llc_22(window, "shift.mir", SHIFT))
    return;
  g_assert_false(ms_ui_test_can(window, "verify"));
  GtkWindow *dialog = open_dialog(window);
  assert_shows(dialog, "llc-22 -mtriple=amdgcn -mcpu=gfx1100 -run-pass=gcn-dpp-combine /");
  g_autofree char *command =
      g_strdup(gtk_label_get_text(GTK_LABEL(ms_ui_test_find_label(dialog, "-print-changed"))));
  ms_ui_test_click(dialog, "Run");
  ms_ui_test_settle(window);
  g_assert_cmpstr(ms_source_command(source_of(window)), ==, command);
  g_assert_cmpuint(stage_of(window)->counts.removed, ==, 1);

  ms_ui_test_click(window, "Explain");
  assert_shows(window, "its result is that of the revision “llvm-22”");
  g_assert_cmpuint(stage_of(window)->counts.removed, ==, 0);

  ms_ui_test_do(window, "verify");
  assert_shows(window, "Illegal virtual register");

  g_autofree char *folder = g_path_get_dirname(ms_source_name(source_of(window)));
  g_autofree char *path = g_build_filename(folder, "test.mir", NULL);
  ms_ui_test_do(window, "save-before");
  ms_ui_test_choose_file(GTK_WINDOW(window), path);
  assert_shows(window, "Saved test.mir");
  g_autofree char *saved = NULL;
  g_assert_true(g_file_get_contents(path, &saved, NULL, NULL));
  g_assert_nonnull(strstr(saved, "V_MOV_B32_dpp"));

  ms_ui_test_do(window, "leave-llc");
  g_assert_false(ms_source_has_passes(source_of(window)));
}

static void test_ir(MsWindow *window) {
  if (!open_with_llc_22(window, "two.ll", IR))
    return;
  g_assert_cmpuint(ms_source_n_functions(source_of(window)), ==, 2);
  ms_ui_test_do(window, "verify");
  assert_shows(window, "accepts every stage");

  GtkWindow *dialog = open_dialog(window);
  GtkEditable *options = ms_ui_test_find(dialog, ADW_TYPE_ENTRY_ROW);
  gtk_editable_set_text(options, "-O0 'unclosed");
  assert_shows(dialog, "quote");
  gtk_editable_set_text(options, "-O0");
  gtk_switch_set_active(ms_ui_test_find(dialog, GTK_TYPE_SWITCH), true);
  assert_shows(dialog, "-filter-print-funcs=f");
  ms_ui_test_click(dialog, "Run");
  ms_ui_test_settle(window);
  size_t entry = 0;
  g_assert_cmpuint(ms_source_n_functions(source_of(window)), ==, 1);
  g_assert_true(ms_source_find_entry(source_of(window), 0, "regallocfast", &entry));
}

/* llc's own complaint is all there is to see, and the dialog is the way out. */
static void test_after_a_failure(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *path = ms_ui_test_write("two.ll", IR);
  const char *const arguments[] = {"-no-such-option", NULL};
  ms_document_open(ms_window_get_document(window),
                   &(MsOrigin){path, .options = {.llc = "llc-22", .llc_args = arguments}});
  assert_shows(window, "Unknown command line argument");
  GtkWindow *dialog = open_dialog(window);
  gtk_editable_set_text(ms_ui_test_find(dialog, ADW_TYPE_ENTRY_ROW), "");
  ms_ui_test_click(dialog, "Run");
  ms_ui_test_settle(window);
  g_assert_cmpuint(ms_source_n_functions(source_of(window)), ==, 2);
}

#define DUMP(pass, body)                                                                      \
  "# *** IR Dump After T (" pass ") ***:\n# Machine code for function f: IsSSA\nbb.0:\n" body \
  "  S_ENDPGM 0\n# End machine code for function f.\n"

static void test_log(MsWindow *window) {
  g_autofree char *path = ms_ui_test_write(
      "a.log", "# End machine code for function e.\n" DUMP("a", "") DUMP("greedy", "")
                   DUMP("greedy", "  S_NOP 0\n") DUMP("greedy", "  S_NOP 0\n"));
  ms_ui_test_open(window, path);
  assert_shows(window, "a.log:1: warning: this dump is skipped");
  GtkEditable *search = ms_ui_test_find(window, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text(search, "greedy");
  g_signal_emit_by_name(search, "activate");
  ms_ui_test_settle(window);
  g_assert_cmpuint(ms_navigator_get_chosen(ms_window_get_navigator(window)), ==, 2);
}

static void test_timeout(MsWindow *window) {
  g_autofree char *llc =
      ms_ui_test_write("llc", "#!/bin/sh\n[ \"$1\" = --version ] || exec sleep 100\n");
  g_autofree char *path = ms_ui_test_write("two.ll", IR);
  g_assert_cmpint(g_chmod(llc, 0700), ==, 0);
  g_settings_set_uint(ms_window_get_settings(window), "timeout", 1);
  ms_document_open(ms_window_get_document(window), &(MsOrigin){path, .options.llc = llc});
  assert_shows(window, "stopped after 1 second of silence");
  g_settings_reset(ms_window_get_settings(window), "timeout");
}

static bool shows_frame_pointer(MsWindow *window) {
  MsSource *source = source_of(window);
  size_t function = ms_document_get_function(ms_window_get_document(window));
  size_t entry = 0;
  g_assert_true(ms_source_find_entry(source, function, "prologepilog", &entry));
  return ms_source_entry(source, function, entry).counts.added > 0;
}

static bool shows_last_pass(MsWindow *window) {
  size_t entry = 0;
  return source_of(window) &&
         ms_source_find_entry(source_of(window), 0, "unpack-mi-bundles", &entry);
}

/* This llc gives slices a frame pointer. It holds back the whole module until it is told. */
static void test_slice_that_differs(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *llc = ms_ui_test_write(
      "slicing-llc",
      "#!/bin/sh\ncase $* in --version) exec llc-22 --version ;;\n"
      "*large.ll*) until [ -e \"$0.go\" ]; do sleep 0.05; done; exec llc-22 \"$@\" ;; esac\n"
      "exec llc-22 \"$@\" -frame-pointer=all\n");
  g_assert_cmpint(g_chmod(llc, 0700), ==, 0);
  g_autofree char *padding = g_strnfill(20 * 1000, '.');
  g_autofree char *text = g_strconcat(IR "; ", padding, "\n", NULL);
  g_autofree char *path = ms_ui_test_write("large.ll", text);
  MsDocument *document = ms_window_get_document(window);
  ms_document_open(document, &(MsOrigin){path, .options.llc = llc});
  ms_ui_test_wait(shows_last_pass(window));
  g_assert_true(shows_frame_pointer(window));

  g_free(ms_ui_test_write("slicing-llc.go", ""));
  ms_ui_test_wait(!source_of(window));
  ms_ui_test_settle(window);
  g_assert_no_error((GError *)ms_document_get_error(document));
  g_assert_false(ms_source_progress(source_of(window)).is_outdated);
  g_assert_cmpstr(stage_of(window)->after->name, ==, "f");
  g_assert_false(shows_frame_pointer(window));
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/pipeline/ir", test_ir);
  ms_ui_test_add("/pipeline/after-a-failure", test_after_a_failure);
  ms_ui_test_add("/pipeline/mir", test_mir);
  ms_ui_test_add("/pipeline/log", test_log);
  ms_ui_test_add("/pipeline/timeout", test_timeout);
  ms_ui_test_add("/pipeline/slice-that-differs", test_slice_that_differs);
  return ms_ui_test_run();
}
