/* The ways into a window: the chooser, recent files, drops and the clipboard; and the ways out. */
#include "window/ms-features.h"
#include "window/ms-file-chooser.h"
#include "window/ms-window-private.h"
#include "window/welcome/ms-recent.h"
#include "clang/ms-clang-language.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  MsWindow *window;
  GMenu *recent;
  GCancellable *pasting;
} Files;

static void files_chosen(void *data, const char *const *paths) {
  ms_window_open_files(data, paths);
}

static void choose_files(void *data) {
  static const char *const patterns[] = {
      "*.mir", "*.ll",  "*.bc",       "*.s",     "*.S",    "*.asm",           "*.log",
      "*.txt", "*.out", "*.mirscope", "*.patch", "*.diff", MS_CLANG_PATTERNS, NULL};
  MsWindow *window = ((Files *)data)->window;
  MsFileRequest request = {_("Open"),
                           GTK_FILE_CHOOSER_ACTION_OPEN,
                           true,
                           NULL,
                           _("Programs, MIR, LLVM IR, logs, patches and talks"),
                           patterns};
  ms_choose_files(GTK_WINDOW(window), &request, files_chosen, window);
}

/* Dropped or pasted: files, or the text itself. */
static bool open_value(MsWindow *window, const GValue *value) {
  if (G_VALUE_HOLDS_STRING(value)) {
    char *text = g_value_dup_string(value);
    g_autoptr(GBytes) bytes = text ? g_bytes_new_take(text, strlen(text)) : NULL;
    if (bytes)
      ms_window_open_text(window, _("Pasted Text"), bytes);
    return bytes != NULL;
  }
  g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);
  for (GSList *file = g_value_get_boxed(value); file; file = file->next)
    g_list_store_append(files, file->data);
  g_auto(GStrv) paths = ms_paths_of_files(G_LIST_MODEL(files));
  if (paths[0])
    ms_window_open_files(window, (const char *const *)paths);
  else
    ms_window_toast(window, _("Only local files can be opened"));
  return paths[0] != NULL;
}

static gboolean dropped(MsWindow *window, const GValue *value) {
  return open_value(window, value);
}

static void pasted(GObject *clipboard, GAsyncResult *result, void *data) {
  g_autoptr(MsWindow) window = data;
  const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (window->kept && (!value || !open_value(window, value)))
    ms_window_toast(window, _("The clipboard holds no text or file"));
}

static void paste(void *data) {
  Files *self = data;
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self->window));
  bool has_files =
      gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), GDK_TYPE_FILE_LIST);
  gdk_clipboard_read_value_async(clipboard, has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                 G_PRIORITY_DEFAULT, self->pasting, pasted,
                                 g_object_ref(self->window));
}

static void open_recent(GSimpleAction *action, GVariant *uri, void *data) {
  g_autofree char *path = g_filename_from_uri(g_variant_get_string(uri, NULL), NULL, NULL);
  if (path)
    ms_window_open_files(data, (const char *const[]){path, NULL});
}

static void list_recent(Files *self) {
  g_autoptr(GPtrArray) files = ms_recent_list(self->window->settings);
  ms_welcome_show_recent(self->window->welcome, files);
  g_menu_remove_all(self->recent);
  for (unsigned i = 0; i < files->len; i++) {
    g_autofree char *name = g_filename_display_basename(g_file_peek_path(files->pdata[i]));
    g_autofree char *action = ms_recent_action(files->pdata[i]);
    /* In a menu, one underscore would mark a mnemonic. */
    g_autoptr(GString) label = g_string_new(name);
    g_string_replace(label, "_", "__", 0);
    g_menu_append(self->recent, label->str, action);
  }
  if (files->len == 0)
    g_menu_append(self->recent, _("No Recent Files"), "win.no-recent-file");
}

/* This waits for the graph, since it writes to the disk. */
static void remember_file(Files *self) {
  const MsOrigin *origin = ms_document_get_origin(self->window->document);
  if (origin && !origin->bytes && g_file_test(origin->name, G_FILE_TEST_IS_REGULAR))
    ms_recent_add(self->window->settings, origin->name);
}

static bool has_input(void *data) {
  return ms_document_get_origin(((Files *)data)->window->document) != NULL;
}

static bool is_loading(void *data) {
  return ms_document_is_loading(((Files *)data)->window->document);
}

static void reload(void *data) {
  ms_document_reopen(((Files *)data)->window->document, NULL);
}

static void stop(void *data) {
  ms_document_cancel(((Files *)data)->window->document);
}

static void new_window(void *data) {
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(((Files *)data)->window));
  gtk_window_present(GTK_WINDOW(ms_window_new(application)));
}

static void close_window(void *data) {
  gtk_window_close(GTK_WINDOW(((Files *)data)->window));
}

/* Each window closes in its own way, so that one with unsaved work can ask. */
static void quit(void *data) {
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(((Files *)data)->window));
  g_autolist(GtkWindow) windows = g_list_copy_deep(gtk_application_get_windows(application),
                                                   (GCopyFunc)(GCallback)g_object_ref, NULL);
  for (GList *window = windows; window; window = window->next)
    gtk_window_close(window->data);
}

static const MsCommand commands[] = {
    {"new-window", N_("New Window"), "<Control>n", MS_TOPIC_GENERAL, MS_MENU_FILE, new_window},
    {"open", N_("Open…"), "<Control>o", MS_TOPIC_GENERAL, MS_MENU_FILE, choose_files},
    {"paste", N_("Open from the Clipboard"), "<Control>v", MS_TOPIC_GENERAL, MS_MENU_FILE, paste},
    {"reload", N_("Reload"), "<Control>r", MS_TOPIC_GENERAL, MS_MENU_FILE, reload, has_input},
    {"stop", N_("Stop Loading"), "<Control>period", MS_TOPIC_GENERAL, 0, stop, is_loading},
    {"close", N_("Close the Window"), "<Control>w", MS_TOPIC_GENERAL, 0, close_window},
    {"quit", N_("Quit"), "<Control>q", MS_TOPIC_GENERAL, 0, quit},
};

static void release(void *data) {
  Files *self = data;
  g_cancellable_cancel(self->pasting);
  g_object_unref(self->pasting);
  g_object_unref(self->recent);
  g_free(self);
}

void ms_file_commands_attach(MsWindow *window) {
  static const GActionEntry recent_action = {"open-recent", open_recent, "s"};
  Files *self = g_new(Files, 1);
  *self = (Files){window, g_menu_new(), g_cancellable_new()};
  ms_window_keep(window, self, release);
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), self);

  g_action_map_add_action_entries(G_ACTION_MAP(window), &recent_action, 1, window);
  ms_window_listen(window, window->settings, "changed::" MS_RECENT_KEY, G_CALLBACK(list_recent),
                   self);
  ms_window_listen(window, ms_window_get_canvas(window, 0), "ready", G_CALLBACK(remember_file),
                   self);
  list_recent(self);
  adw_split_button_set_menu_model(window->open_button, G_MENU_MODEL(self->recent));

  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
  gtk_drop_target_set_gtypes(target, (GType[]){GDK_TYPE_FILE_LIST, G_TYPE_STRING}, 2);
  ms_window_listen(window, target, "drop", G_CALLBACK(dropped), window);
  gtk_widget_add_controller(GTK_WIDGET(window->toasts), GTK_EVENT_CONTROLLER(target));
}
