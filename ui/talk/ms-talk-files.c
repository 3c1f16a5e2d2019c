/* Opening, reloading, saving and recovering a window's talk, and asking before work is lost: the
 * window's own, or what another program has written to the talk's file. */
#include "talk/ms-talk-feature.h"

#include "base/ms-file.h"
#include "model/ms-job.h"
#include "talk/ms-talk-file.h"
#include "widgets/ms-style.h"
#include "window/ms-file-chooser.h"
#include "window/welcome/ms-recent.h"

#include <glib/gi18n-lib.h>

#define EXAMPLE_NAME "five-patches.mirscope"

/* A talk on its way from or to a file. Owns its members. */
typedef struct {
  char *path;     /* NULL for the gallery's. */
  char *digest;   /* What the file is taken to hold, and afterwards what it does hold. */
  MsTalk *talk;   /* NULL after reading a file that is as it was. */
  bool replaces;  /* The user has agreed to lose what the file holds. */
  bool conflicts; /* Nothing was saved, since the file has changed. */
  MsRecovery *recovery;
  GError *error;
} Transfer;

static void transfer_free(void *data) {
  Transfer *transfer = data;
  g_free(transfer->path);
  g_free(transfer->digest);
  g_clear_pointer(&transfer->talk, ms_talk_unref);
  g_clear_pointer(&transfer->recovery, ms_recovery_unref);
  g_clear_error(&transfer->error);
  g_free(transfer);
}

static MsTalkOrigin origin_of(const Transfer *transfer) {
  return (MsTalkOrigin){.path = transfer->path, .digest = transfer->digest};
}

/* Times will not do: two writes can share one, and a checkout changes it for nothing. */
static char *digest_of(GBytes *bytes) {
  return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

static void read_talk(void *data, GCancellable *cancellable) {
  Transfer *transfer = data;
  g_autofree char *name = g_filename_display_name(transfer->path ? transfer->path : EXAMPLE_NAME);
  g_autoptr(GBytes) bytes =
      transfer->path ? ms_file_read(transfer->path, &transfer->error)
                     : g_resources_lookup_data(MS_RESOURCES "/talk/" EXAMPLE_NAME, 0, NULL);
  g_autofree char *known = transfer->digest;
  transfer->digest = bytes ? digest_of(bytes) : NULL;
  if (bytes && g_strcmp0(known, transfer->digest) != 0)
    transfer->talk = ms_talk_parse(name, bytes, &transfer->error);
}

static void reloaded(void *owner, void *data) {
  MsTalkFeature *self = owner;
  const Transfer *transfer = data;
  g_autofree char *name = g_filename_display_basename(transfer->path);
  if (transfer->error && transfer->replaces)
    ms_window_alert(self->window, _("Could Not Open the Talk"), transfer->error);
  else if (transfer->error)
    ms_window_toast(self->window, _("Could not reload %s: %s"), name, transfer->error->message);
  if (!transfer->talk || (ms_draft_is_modified(self->draft) && !transfer->replaces))
    return;
  uint32_t slide = ms_draft_get_slide(self->draft);
  ms_draft_load(self->draft, transfer->talk, origin_of(transfer));
  if (slide != MS_NO_SLIDE)
    ms_draft_choose_slide(self->draft, MIN(slide, transfer->talk->n_slides - 1), true);
  ms_window_toast(self->window, _("Reloaded %s"), name);
}

static void reload(MsTalkFeature *self, bool discards) {
  static const MsJobType type = {read_talk, reloaded, transfer_free};
  MsTalkOrigin origin = ms_draft_get_origin(self->draft);
  Transfer transfer = {.path = g_strdup(origin.path),
                       .digest = discards ? NULL : g_strdup(origin.digest),
                       .replaces = discards};
  ms_job_start(&self->reloading, &type, self, g_memdup2(&transfer, sizeof transfer));
}

/* With unsaved work, the question waits until that is saved. */
static void file_changed(void *data) {
  MsTalkFeature *self = data;
  if (!self->saving && !ms_draft_is_modified(self->draft))
    reload(self, false);
}

static void watch_file(MsTalkFeature *self) {
  const char *path = ms_draft_get_path(self->draft);
  ms_job_cancel(&self->reloading);
  g_clear_pointer(&self->watch, ms_file_watch_free);
  self->watch = path ? ms_file_watch_new(path, file_changed, self) : NULL;
}

/* A talk never replaces unsaved work: it gets a window of its own. */
static MsTalkFeature *find_room(MsTalkFeature *self) {
  if (!ms_draft_is_modified(self->draft))
    return self;
  MsWindow *window = ms_window_new(gtk_window_get_application(GTK_WINDOW(self->window)));
  gtk_window_present(GTK_WINDOW(window));
  return g_object_get_data(G_OBJECT(window), MS_TALK_FEATURE_KEY);
}

static void opened(void *owner, void *data) {
  Transfer *transfer = data;
  if (transfer->error) {
    ms_window_alert(((MsTalkFeature *)owner)->window, _("Could Not Open the Talk"),
                    transfer->error);
    return;
  }
  MsTalkFeature *self = find_room(owner);
  self->has_opened_talk = true;
  self->panel_shown = false; /* Another feature may have taken its place since. */
  if (transfer->recovery) {
    ms_draft_recover(self->draft, transfer->talk, g_steal_pointer(&transfer->recovery));
  } else {
    ms_draft_load(self->draft, transfer->talk, origin_of(transfer));
    if (transfer->path)
      ms_recent_add(ms_window_get_settings(self->window), transfer->path);
  }
  watch_file(self);
  ms_talk_feature_show_start(self);
}

static void open_talk(MsTalkFeature *self, const char *path, MsRecovery *recovery) {
  static const MsJobType type = {read_talk, opened, transfer_free};
  Transfer transfer = {.path = path ? g_canonicalize_filename(path, NULL) : NULL,
                       .recovery = recovery};
  ms_job_start(&self->opening, &type, self, g_memdup2(&transfer, sizeof transfer));
}

static gboolean files_offered(MsTalkFeature *self, const char *const *paths) {
  bool is_talk = !paths[1] && ms_path_is_talk(paths[0]);
  if (is_talk)
    open_talk(self, paths[0], NULL);
  return is_talk;
}

static gboolean reads_file(MsTalkFeature *self, const char *path) {
  return ms_file_would_replace(path, ms_draft_get_path(self->draft));
}

static void open_example(void *data) {
  open_talk(data, NULL, NULL);
}

static void write_talk(void *data, GCancellable *cancellable) {
  Transfer *transfer = data;
  g_autoptr(MsTalk) kept = ms_talk_keep_layouts(transfer->talk);
  g_autoptr(GBytes) text = g_string_free_to_bytes(ms_talk_print(kept));
  if (!transfer->replaces && g_file_test(transfer->path, G_FILE_TEST_IS_REGULAR)) {
    g_autoptr(GBytes) present = ms_file_read(transfer->path, NULL);
    g_autofree char *digest = present ? digest_of(present) : NULL;
    transfer->conflicts = !digest || g_strcmp0(digest, transfer->digest) != 0;
  }
  g_free(transfer->digest);
  transfer->digest = digest_of(text);
  if (!transfer->conflicts)
    ms_talk_save(kept, transfer->path, &transfer->error);
}

static void ask_about_conflict(MsTalkFeature *self, bool then_close);

static void saved(void *owner, void *data) {
  MsTalkFeature *self = owner;
  const Transfer *transfer = data;
  bool closes = self->close_when_saved;
  self->close_when_saved = false;
  ms_window_update_commands(self->window);
  if (transfer->error)
    ms_window_alert(self->window, _("Could Not Save the Talk"), transfer->error);
  else if (transfer->conflicts && ms_draft_is_modified(self->draft))
    ask_about_conflict(self, closes);
  else if (transfer->conflicts)
    reload(self, true);
  if (transfer->error || transfer->conflicts)
    return;
  g_autofree char *name = g_filename_display_basename(transfer->path);
  ms_window_toast(self->window, _("Saved %s"), name);
  ms_recent_add(ms_window_get_settings(self->window), transfer->path);
  ms_draft_mark_saved(self->draft, transfer->talk, origin_of(transfer));
  watch_file(self);
  if (closes)
    gtk_window_close(GTK_WINDOW(self->window));
}

/* `replaced` is a file that the user has agreed to replace, or NULL for the draft's own. */
static void save_to(MsTalkFeature *self, const char *replaced, bool then_close) {
  static const MsJobType type = {write_talk, saved, transfer_free};
  MsTalkOrigin origin = ms_draft_get_origin(self->draft);
  Transfer transfer = {.path = g_strdup(replaced ? replaced : origin.path),
                       .digest = g_strdup(origin.digest),
                       .talk = ms_talk_ref(ms_draft_get_talk(self->draft)),
                       .replaces = replaced != NULL};
  ms_job_cancel(&self->reloading);
  self->close_when_saved = then_close;
  ms_job_start(&self->saving, &type, self, g_memdup2(&transfer, sizeof transfer));
  ms_window_update_commands(self->window);
}

/* A name typed without the extension gets it, unless that would replace a file unasked. */
static char *with_suffix(const char *path) {
  g_autofree char *longer = g_strconcat(path, MS_TALK_SUFFIX, NULL);
  bool as_typed = ms_path_is_talk(path) || g_file_test(longer, G_FILE_TEST_EXISTS);
  return as_typed ? g_strdup(path) : g_steal_pointer(&longer);
}

static void save_to_chosen(void *data, const char *const *paths) {
  g_autofree char *path = with_suffix(paths[0]);
  save_to(data, path, false);
}

static void save_to_chosen_and_close(void *data, const char *const *paths) {
  g_autofree char *path = with_suffix(paths[0]);
  save_to(data, path, true);
}

static void choose_file(MsTalkFeature *self, MsFilesChosen chosen) {
  const char *path = ms_draft_get_path(self->draft);
  g_autofree char *name =
      path ? g_filename_display_basename(path) : g_strconcat(_("talk"), MS_TALK_SUFFIX, NULL);
  MsFileRequest request = {_("Save Talk"),
                           GTK_FILE_CHOOSER_ACTION_SAVE,
                           .suggested_name = name,
                           .filter_name = _("Mirscope Talks"),
                           .patterns = (const char *const[]){"*" MS_TALK_SUFFIX, NULL},
                           .own_file = path};
  ms_choose_files(GTK_WINDOW(self->window), &request, chosen, self);
}

static void save_and_maybe_close(MsTalkFeature *self, bool then_close) {
  if (ms_draft_get_path(self->draft))
    save_to(self, NULL, then_close);
  else
    choose_file(self, then_close ? save_to_chosen_and_close : save_to_chosen);
}

static void save(void *data) {
  save_and_maybe_close(data, false);
}

static void save_as(void *data) {
  choose_file(data, save_to_chosen);
}

static bool can_save(void *data) {
  MsTalkFeature *self = data;
  return !self->saving && (!ms_draft_is_empty(self->draft) || ms_draft_is_modified(self->draft));
}

/* A question with a way out, a way to throw the work away, and the suggested `yes`. */
static GtkWidget *ask(MsTalkFeature *self, const char *heading, const char *body,
                      const char *cancel, const char *yes) {
  GtkWidget *widget = adw_message_dialog_new(GTK_WINDOW(self->window), heading, body);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(widget);
  adw_message_dialog_add_responses(dialog, "cancel", cancel, "discard", _("_Discard"), "yes", yes,
                                   NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "yes", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "yes");
  adw_message_dialog_set_close_response(dialog, "cancel");
  gtk_window_present(GTK_WINDOW(dialog));
  return widget;
}

static void conflict_answered(MsTalkFeature *self, const char *response, GObject *dialog) {
  bool closes = g_object_get_data(dialog, "closes");
  if (g_str_equal(response, "yes"))
    choose_file(self, closes ? save_to_chosen_and_close : save_to_chosen);
  else if (g_str_equal(response, "replace"))
    save_to(self, ms_draft_get_path(self->draft), closes);
  else if (g_str_equal(response, "discard"))
    reload(self, true);
}

static void ask_about_conflict(MsTalkFeature *self, bool then_close) {
  g_autofree char *name = g_filename_display_basename(ms_draft_get_path(self->draft));
  g_autofree char *body =
      g_strdup_printf(_("Another window or program has changed %s. Save your changes under another "
                        "name, replace the file with them, or discard them and reload it."),
                      name);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(ask(self, _("The File Has Changed"), body, _("_Cancel"), _("Save _As…")));
  adw_message_dialog_add_response(dialog, "replace", _("_Replace"));
  adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data(G_OBJECT(dialog), "closes", GINT_TO_POINTER(then_close));
  ms_window_listen(self->window, dialog, "response", G_CALLBACK(conflict_answered), self);
}

static void closing_answered(MsTalkFeature *self, const char *response, GtkWindow *dialog) {
  if (g_str_equal(response, "yes")) {
    save_and_maybe_close(self, true);
  } else if (g_str_equal(response, "discard")) {
    ms_draft_abandon(self->draft);
    /* The dialog outlives the window, and GTK 4.8 would use its dead parent. */
    gtk_window_set_transient_for(dialog, NULL);
    gtk_window_destroy(GTK_WINDOW(self->window));
  }
}

static gboolean close_requested(MsTalkFeature *self) {
  if (self->saving)
    return self->close_when_saved = true;
  if (!ms_draft_is_modified(self->draft))
    return FALSE;
  GtkWidget *dialog = ask(self, _("Save Slides and Notes?"),
                          _("They have changes that will be lost if they are not saved."),
                          _("_Cancel"), _("_Save"));
  ms_window_listen(self->window, dialog, "response", G_CALLBACK(closing_answered), self);
  return TRUE;
}

static void recovery_answered(MsTalkFeature *self, const char *response, GObject *dialog) {
  g_autoptr(MsRecovery) recovery = g_object_steal_data(dialog, "recovery");
  if (recovery && g_str_equal(response, "discard")) {
    ms_recovery_discard(recovery);
  } else if (recovery && g_str_equal(response, "yes")) {
    const char *path = ms_recovery_get_path(recovery);
    open_talk(self, path, g_steal_pointer(&recovery));
  }
}

static void offer_recovery(MsTalkFeature *self) {
  MsRecovery *recovery = ms_recovery_find_orphan();
  if (!recovery)
    return;
  GtkWidget *dialog =
      ask(self, _("Recover Slides and Notes?"), _("Mirscope ended while they were not saved."),
          _("_Later"), _("_Recover"));
  g_object_set_data_full(G_OBJECT(dialog), "recovery", recovery, (GDestroyNotify)ms_recovery_unref);
  ms_window_listen(self->window, dialog, "response", G_CALLBACK(recovery_answered), self);
}

/* A dialog fits itself into its parent, so it must wait until that has a size. */
static gboolean offer_once_sized(GtkWidget *window, GdkFrameClock *clock, void *feature) {
  if (gtk_widget_get_width(window) == 0)
    return G_SOURCE_CONTINUE;
  offer_recovery(feature);
  return G_SOURCE_REMOVE;
}

static const MsCommand commands[] = {
    {"save-talk", N_("Save Slides and Notes"), "<Control>s", MS_TOPIC_TALK, MS_MENU_TALK, save,
     can_save},
    {"save-talk-as", N_("Save As…"), "<Control><Shift>s", MS_TOPIC_TALK, MS_MENU_TALK, save_as,
     can_save},
    {"example-talk", N_("Open the Example Talk"), NULL, MS_TOPIC_TALK, MS_MENU_TALK, open_example},
};

void ms_talk_add_file_commands(MsTalkFeature *self) {
  MsWindow *window = self->window;
  g_object_set_data(G_OBJECT(window), MS_TALK_FEATURE_KEY, self);
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), self);
  ms_window_add_example(window, _("A Talk: Four Passes, Five Patches"),
                        _("Slides with speaker’s notes, ready to present with F5."),
                        "win.example-talk");
  ms_window_listen(window, window, "open-files", G_CALLBACK(files_offered), self);
  ms_window_listen(window, window, "reads-file", G_CALLBACK(reads_file), self);
  ms_window_listen(window, window, "close-request", G_CALLBACK(close_requested), self);
  gtk_widget_add_tick_callback(GTK_WIDGET(window), offer_once_sized, self, NULL);
}
