#include "ms-ui-test.h"

#include "graph/ms-graph-view.h"
#include "ms-ui-leaks.h"
#include "window/ms-application.h"
#include "window/ms-file-chooser.h"

#include <glib/gstdio.h>
#include <string.h>

typedef void (*WindowTest)(MsWindow *window);

static bool has_display(void) {
  return g_application_get_default() != NULL;
}

static char *folder_of_test(void) {
  return g_strdup_printf("%s/mirscope-test-%d", g_get_tmp_dir(), getpid());
}

void ms_ui_test_init(int *argc, char ***argv) {
  static const char *const environment[][2] = {
      {"GSETTINGS_BACKEND", "memory"}, {"GTK_A11Y", "test"},
      {"GIO_USE_VFS", "local"},        {"GIO_USE_VOLUME_MONITOR", "unix"},
      {"ADW_DISABLE_PORTAL", "1"},     {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
  };
  ms_ui_leaks_begin();
  for (size_t i = 0; i < G_N_ELEMENTS(environment); i++)
    g_setenv(environment[i][0], environment[i][1], TRUE);
  /* GTK's own schemas may be in a folder that is named there already. */
  g_autofree char *schemas =
      g_strjoin(":", MS_SCHEMA_FOLDER, g_getenv("GSETTINGS_SCHEMA_DIR"), NULL);
  g_setenv("VISUAL", "true", TRUE); /* No test is to open a real editor. */
  g_setenv("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
  /* The file chooser writes its own list of recent files. */
  g_autofree char *folder = folder_of_test();
  g_mkdir(folder, 0700);
  g_setenv("XDG_DATA_HOME", folder, TRUE);
  g_setenv("XDG_STATE_HOME", folder, TRUE);

  g_test_init(argc, argv, NULL);
  g_autoptr(MsApplication) application = ms_application_new();
  if (!gtk_init_check())
    return;
  /* It stays for good, as the default application. */
  g_assert_true(g_application_register(G_APPLICATION(g_steal_pointer(&application)), NULL, NULL));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
}

static void remove_folder(const char *path) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  const char *name = NULL;
  while (folder && (name = g_dir_read_name(folder))) {
    g_autofree char *child = g_build_filename(path, name, NULL);
    if (g_remove(child) != 0)
      remove_folder(child);
  }
  g_rmdir(path);
}

int ms_ui_test_run(void) {
  int status = g_test_run();
  g_autofree char *folder = folder_of_test();
  remove_folder(folder);
  return status;
}

char *ms_ui_test_write(const char *name, const char *text) {
  g_autofree char *folder = folder_of_test();
  char *path = g_build_filename(folder, name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

void ms_ui_test_turn(int64_t deadline, const char *condition) {
  if (g_get_monotonic_time() > deadline)
    g_error("Waited in vain for %s", condition);
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(1000);
}

MsWindow *ms_ui_test_new_window(void) {
  MsWindow *window = ms_window_new(GTK_APPLICATION(g_application_get_default()));
  gtk_window_present(GTK_WINDOW(window));
  ms_ui_test_wait(gtk_widget_get_width(GTK_WIDGET(window)) > 0);
  return window;
}

static bool is_gone(GWeakRef *reference) {
  g_autoptr(GObject) object = g_weak_ref_get(reference);
  return object == NULL;
}

static bool has_shown_popover(GtkWidget *widget) {
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    if (gtk_widget_get_realized(child) && (GTK_IS_POPOVER(child) || has_shown_popover(child)))
      return true;
  return false;
}

/* GTK 4.8 does not stop its half-second timer for a tooltip when a popover loses its surface, and
 * on a busy machine then warns of that. */
static void outwait_tooltips(MsWindow *window) {
  if (!has_shown_popover(GTK_WIDGET(window)))
    return;
  ms_ui_test_wait(!g_main_context_pending(NULL));
  int64_t end = g_get_monotonic_time() + G_TIME_SPAN_SECOND * 6 / 10;
  ms_ui_test_wait(g_get_monotonic_time() > end && !g_main_context_pending(NULL));
}

void ms_ui_test_close(MsWindow *window) {
  outwait_tooltips(window);
  GWeakRef document;
  g_weak_ref_init(&document, ms_window_get_document(window));
  gtk_window_destroy(GTK_WINDOW(window));
  ms_ui_test_wait(is_gone(&document));
  g_weak_ref_clear(&document);
}

static void run_in_window(const void *test) {
  if (!has_display()) {
    g_test_skip("There is no display");
    return;
  }
  MsWindow *window = ms_ui_test_new_window();
  ((WindowTest)test)(window);
  ms_ui_test_close(window);
}

void ms_ui_test_add(const char *path, WindowTest test) {
  g_test_add_data_func(path, (const void *)test, run_in_window);
}

static bool is_settled(MsWindow *window) {
  MsDocument *document = ms_window_get_document(window);
  MsPane panes[2];
  for (uint32_t i = ms_display_get_panes(ms_window_get_display(window), panes); i-- > 0;) {
    if (!ms_canvas_is_ready(ms_window_get_canvas(window, i)))
      return false;
  }
  return ms_canvas_is_ready(ms_window_get_canvas(window, MS_OUTLINE_CANVAS)) &&
         !ms_document_is_loading(document) &&
         !ms_navigator_is_busy(ms_window_get_navigator(window)) &&
         !ms_checker_is_busy(ms_document_get_checker(document)) &&
         !ms_player_is_moving(ms_display_get_player(ms_window_get_display(window))) &&
         !g_main_context_pending(NULL);
}

void ms_ui_test_settle(MsWindow *window) {
  ms_ui_test_wait(is_settled(window));
}

void ms_ui_test_open(MsWindow *window, const char *path) {
  ms_window_open_files(window, (const char *const[]){path, NULL});
  ms_ui_test_settle(window);
}

bool ms_ui_test_can(MsWindow *window, const char *command) {
  g_assert_true(g_action_group_has_action(G_ACTION_GROUP(window), command));
  return g_action_group_get_action_enabled(G_ACTION_GROUP(window), command);
}

void ms_ui_test_do(MsWindow *window, const char *command) {
  if (!ms_ui_test_can(window, command))
    g_error("The command %s is disabled", command);
  g_action_group_activate_action(G_ACTION_GROUP(window), command, NULL);
  ms_ui_test_settle(window);
}

/* With `text`, a label that has it and lies within a widget of `type`. */
static GtkWidget *search(GtkWidget *widget, GType type, const char *text) {
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (text ? GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), text) &&
                 gtk_widget_get_ancestor(widget, type)
           : G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    return widget;
  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = search(child, type, text);
  return found;
}

GtkWidget *ms_ui_test_find_label(void *root, const char *text) {
  return search(root, GTK_TYPE_WIDGET, text);
}

void *ms_ui_test_find(void *root, GType type) {
  return search(root, type, NULL);
}

void ms_ui_test_click(void *root, const char *label) {
  ms_ui_test_wait(search(root, GTK_TYPE_BUTTON, label));
  GtkWidget *button =
      gtk_widget_get_ancestor(search(root, GTK_TYPE_BUTTON, label), GTK_TYPE_BUTTON);
  g_assert_true(gtk_widget_is_sensitive(button));
  g_signal_emit_by_name(button, "clicked");
}

void ms_ui_test_pick(void *root, const char *label) {
  ms_ui_test_wait(search(root, GTK_TYPE_LIST_VIEW, label));
  g_assert_true(gtk_widget_activate_action(search(root, GTK_TYPE_LIST_VIEW, label),
                                           "listitem.select", "(bb)", FALSE, FALSE));
}

static GtkWidget *find_dialog(GtkWindow *parent, GType type) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (GList *window = windows; window; window = window->next) {
    if (G_TYPE_CHECK_INSTANCE_TYPE(window->data, type) &&
        gtk_window_get_transient_for(window->data) == parent)
      return window->data;
  }
  return NULL;
}

static GtkWidget *find_chooser(GtkWindow *parent) {
  return find_dialog(parent, GTK_TYPE_FILE_CHOOSER);
}

static bool chooser_names(GtkWidget *chooser, GFile *file) {
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(chooser));
  g_autoptr(GFile) chosen = g_list_model_get_item(files, 0);
  return chosen && g_file_equal(chosen, file);
}

/* GTK's chooser goes to its first folder some time after it appears. */
static void wait_for_chooser(GtkWidget *chooser) {
  int64_t end = g_get_monotonic_time() + G_TIME_SPAN_SECOND / 5;
  ms_ui_test_wait(gtk_widget_get_width(chooser) > 0 && g_get_monotonic_time() > end);
}

static void answer_real_chooser(GtkWindow *parent, const char *path) {
  ms_ui_test_wait(find_chooser(parent));
  GtkWidget *chooser = find_chooser(parent);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  wait_for_chooser(chooser);
  if (gtk_file_chooser_get_action(GTK_FILE_CHOOSER(chooser)) == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), path);
  else
    gtk_file_chooser_set_file(GTK_FILE_CHOOSER(chooser), file, NULL);
  ms_ui_test_wait(chooser_names(chooser, file));
  gtk_dialog_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
  /* GTK asks before a file is replaced. */
  ms_ui_test_wait(!find_chooser(parent) || find_dialog(GTK_WINDOW(chooser), GTK_TYPE_DIALOG));
  if (find_chooser(parent))
    gtk_dialog_response(GTK_DIALOG(find_dialog(GTK_WINDOW(chooser), GTK_TYPE_DIALOG)),
                        GTK_RESPONSE_ACCEPT);
  ms_ui_test_wait(!find_chooser(parent));
}

/* What the window last asked for, in place of a chooser. */
static struct {
  bool is_real;
  const GtkWindow *parent;
  MsFilesChosen chosen;
  void *data;
} question;

/* The linker sends the calls of ms_choose_files() to the first of these. */
__typeof__(ms_choose_files) __wrap_ms_choose_files, __real_ms_choose_files;

void __wrap_ms_choose_files(GtkWindow *parent, const MsFileRequest *request, MsFilesChosen chosen,
                            void *data) {
  question.parent = parent;
  question.chosen = chosen;
  question.data = data;
  if (question.is_real)
    __real_ms_choose_files(parent, request, chosen, data);
}

void ms_ui_test_use_real_chooser(void) {
  ms_ui_leaks_end();
  question.is_real = true;
}

void ms_ui_test_choose_file(GtkWindow *parent, const char *path) {
  ms_ui_test_wait(question.parent == parent);
  question.parent = NULL;
  if (question.is_real)
    answer_real_chooser(parent, path);
  else
    question.chosen(question.data, (const char *const[]){path, NULL});
}
