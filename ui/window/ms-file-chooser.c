#include "window/ms-file-chooser.h"

#include "base/ms-file.h"
#include "window/ms-window.h"

#include <glib/gi18n-lib.h>

/* The parent holds its chooser under this key, so the chooser goes with it. */
#define CHOOSER_KEY "ms-file-chooser"

typedef struct {
  MsFilesChosen chosen;
  void *data;
  char *own_file;
} Reply;

static void close_chooser(void *chooser) {
  gtk_native_dialog_destroy(chooser);
  g_object_unref(chooser);
}

static void forget_chooser(GtkWindow *parent) {
  g_signal_handlers_disconnect_by_func(parent, forget_chooser, NULL);
  g_object_set_data(G_OBJECT(parent), CHOOSER_KEY, NULL);
}

static MsWindow *main_window_of(GtkWindow *window) {
  while (!MS_IS_WINDOW(window))
    window = gtk_window_get_transient_for(window);
  return MS_WINDOW(window);
}

static void respond(GtkNativeDialog *dialog, int response, const Reply *reply) {
  Reply copy = *reply;
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));
  g_auto(GStrv) paths = ms_paths_of_files(files);
  GtkWindow *parent = gtk_native_dialog_get_transient_for(dialog);
  bool is_safe =
      gtk_file_chooser_get_action(GTK_FILE_CHOOSER(dialog)) != GTK_FILE_CHOOSER_ACTION_SAVE ||
      ms_file_would_replace(paths[0], reply->own_file);
  forget_chooser(parent);
  if (response == GTK_RESPONSE_ACCEPT && paths[0] &&
      (is_safe || ms_window_spares_inputs(main_window_of(parent), parent, paths[0])))
    copy.chosen(copy.data, (const char *const *)paths);
}

char **ms_paths_of_files(GListModel *files) {
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (unsigned i = 0; i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    if (g_file_peek_path(file))
      g_strv_builder_add(paths, g_file_peek_path(file));
  }
  return g_strv_builder_end(paths);
}

static void add_filter(GtkFileChooser *chooser, const char *name, const char *const *patterns) {
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, name);
  for (; *patterns; patterns++)
    gtk_file_filter_add_pattern(filter, *patterns);
  gtk_file_chooser_add_filter(chooser, filter);
}

static void free_reply(void *reply, GClosure *closure) {
  g_free(((Reply *)reply)->own_file);
  g_free(reply);
}

void ms_choose_files(GtkWindow *parent, const MsFileRequest *request, MsFilesChosen chosen,
                     void *data) {
  forget_chooser(parent);
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new(request->title, parent, request->action, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
  gtk_file_chooser_set_select_multiple(chooser, request->multiple);
  if (request->suggested_name)
    gtk_file_chooser_set_current_name(chooser, request->suggested_name);
  if (request->filter_name) {
    add_filter(chooser, request->filter_name, request->patterns);
    add_filter(chooser, _("All files"), (const char *const[]){"*", NULL});
  }

  Reply reply = {.chosen = chosen, .data = data, .own_file = g_strdup(request->own_file)};
  g_signal_connect_data(dialog, "response", G_CALLBACK(respond), g_memdup2(&reply, sizeof reply),
                        free_reply, 0);
  g_object_set_data_full(G_OBJECT(parent), CHOOSER_KEY, dialog, close_chooser);
  g_signal_connect(parent, "unrealize", G_CALLBACK(forget_chooser), NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
