/* Starts the user's editor on the file in the source pane. */
#include "source/ms-source-link-private.h"

#include "base/ms-error.h"
#include "model/ms-job.h"
#include "source/text/ms-text-editor.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

typedef struct {
  char *editor; /* NULL for the desktop's. */
  MsSourceText *text;
  MsFilePosition position;
  GError *error;
} Launch;

/* So that it outlives the terminal that Mirscope was started from, and cannot take it over. */
static void leave_session(void *data) {
  setsid();
}

static void run_editor(const char *editor, Launch *launch) {
  g_auto(GStrv) command = ms_text_editor_command(editor, launch->position, &launch->error);
  if (command)
    g_spawn_async(NULL, command, NULL, G_SPAWN_SEARCH_PATH, leave_session, NULL, NULL,
                  &launch->error);
}

/* That for plain text, whatever the file is: the handler of its own type might run it. */
static void run_default_editor(Launch *launch) {
  g_autoptr(GAppInfo) application = g_app_info_get_default_for_type("text/plain", FALSE);
  const char *program = application ? g_app_info_get_executable(application) : NULL;
  if (!application) {
    g_set_error_literal(&launch->error, MS_ERROR, MS_ERROR_USAGE,
                        _("The desktop has no editor for text. Choose one in Preferences."));
  } else if (program && ms_text_editor_is_known(program)) {
    g_autofree char *quoted = g_shell_quote(program);
    run_editor(quoted, launch);
  } else {
    g_autoptr(GFile) file = g_file_new_for_path(launch->position.path);
    g_app_info_launch(application, &(GList){.data = file}, NULL, &launch->error);
  }
}

static void launch_work(void *data, GCancellable *cancellable) {
  Launch *launch = data;
  if (launch->editor)
    run_editor(launch->editor, launch);
  else
    run_default_editor(launch);
}

static void launch_done(void *owner, void *data) {
  const Launch *launch = data;
  if (launch->error)
    ms_window_alert(((MsSourceLink *)owner)->window, _("Cannot Open the Editor"), launch->error);
}

static void launch_free(void *data) {
  g_autofree Launch *launch = data;
  g_free(launch->editor);
  ms_source_text_unref(launch->text);
  g_clear_error(&launch->error);
}

static uint32_t column_in_hand(MsSourceLink *self) {
  const MsDebugLoc *frame = ms_source_link_chain(self);
  for (uint32_t depth = self->depth; frame && depth > 0; depth--)
    frame = frame->inlined_at;
  return frame ? frame->column : 0;
}

/* Only a file that was read as text gets this far. */
void ms_source_link_open_editor(MsSourceLink *self) {
  static const MsJobType type = {launch_work, launch_done, launch_free};
  self->wants_editor = true;
  ms_source_link_load(self);
  if (ms_text_loader_is_busy(self->loader))
    return;
  self->wants_editor = false;
  MsSourceText *text = ms_text_loader_get_text(self->loader);
  if (!text) {
    if (ms_text_loader_get_error(self->loader))
      ms_window_alert(self->window, _("Cannot Open the Editor"),
                      ms_text_loader_get_error(self->loader));
    return;
  }
  g_autofree char *chosen = g_settings_get_string(ms_window_get_settings(self->window), "editor");
  Launch launch = {.editor = g_strdup(ms_text_editor_choose(chosen)),
                   .text = ms_source_text_ref(text),
                   .position = {text->path, self->line, column_in_hand(self)}};
  ms_job_start(&self->launching, &type, self, g_memdup2(&launch, sizeof launch));
}
