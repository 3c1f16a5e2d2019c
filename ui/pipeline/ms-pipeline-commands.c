/* The commands that put llc to work on what a window has open: run, verify, explain and save. */
#include "window/ms-features.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "model/ms-job.h"
#include "pipeline/ms-llc-dialog.h"
#include "source/compile/ms-source-save.h"
#include "source/compile/ms-source-verify.h"
#include "timeline/ms-explanation.h"
#include "widgets/ms-card.h"
#include "window/ms-file-chooser.h"

#include <glib/gi18n-lib.h>

/* One piece of work on an entry of a source, with what comes of it. */
typedef struct {
  MsTimeline *timeline;
  size_t entry;
  MsSaveForm form;
  char *path;
  MsSavedStage saved;
  MsVerification verification;
  MsExplanation explanation;
  GError *error;
} Task;

typedef struct {
  MsWindow *window;
  MsDocument *document;
  MsCard *card;
  Task *awaiting_path;
  GCancellable *saving;
  GCancellable *verifying;
  GCancellable *explaining;
} Pipeline;

static Task *new_task(const Pipeline *self) {
  Task *task = g_new0(Task, 1);
  task->timeline =
      ms_timeline_ref(ms_navigator_get_timeline(ms_window_get_navigator(self->window)));
  task->entry = ms_navigator_get_chosen(ms_window_get_navigator(self->window));
  return task;
}

static void free_task(void *data) {
  Task *task = data;
  ms_timeline_unref(task->timeline);
  g_free(task->path);
  ms_saved_stage_clear(&task->saved);
  ms_explanation_clear(&task->explanation);
  g_clear_error(&task->error);
  g_free(task);
}

/* NULL unless the chosen pass is one of the source's. */
static const MsSourceEntry *chosen_entry(const Pipeline *self) {
  const MsEntry *entry = ms_navigator_chosen_entry(ms_window_get_navigator(self->window));
  return entry && !entry->stage ? &entry->about : NULL;
}

static void update_card(Pipeline *self);

/* Call it whenever llc starts or ends a piece of work. */
static void settle(Pipeline *self) {
  ms_window_update_commands(self->window);
  update_card(self);
}

/* Running llc. */

static bool can_run(void *data) {
  const Pipeline *self = data;
  const MsSource *source = ms_document_get_latest_source(self->document);
  return source && ms_source_kind(source) != MS_SOURCE_LOG;
}

static void run_llc(void *data) {
  gtk_window_present(GTK_WINDOW(ms_llc_dialog_new(((Pipeline *)data)->window)));
}

static bool can_leave_llc(void *data) {
  const MsSource *source = ms_document_get_source(((Pipeline *)data)->document);
  return source && ms_source_kind(source) == MS_SOURCE_MIR && ms_source_has_passes(source);
}

static void leave_llc(void *data) {
  MsDocument *document = ((Pipeline *)data)->document;
  const MsSourceOptions *options = &ms_document_get_origin(document)->options;
  ms_document_reopen(document, &(MsSourceOptions){.target = options->target, .llc = options->llc});
}

/* Verifying. */

static bool can_verify(void *data) {
  const Pipeline *self = data;
  MsSource *source = ms_document_get_source(self->document);
  return source && ms_source_command(source) && !ms_document_is_loading(self->document) &&
         !self->verifying;
}

static void work_verify(void *data, GCancellable *cancellable) {
  Task *task = data;
  ms_source_verify(task->timeline->source, &task->verification, cancellable, &task->error);
}

static void go_to_rejection(const Pipeline *self, const Task *task) {
  const MsVerification *found = &task->verification;
  g_autoptr(MsTimeline) rejected =
      ms_timeline_new(task->timeline->source, found->function, NULL, NULL);
  g_autofree char *pass = ms_timeline_name_entry(rejected, found->entry);
  const char *function = ms_source_function_name(rejected->source, found->function);
  ms_document_update(self->document);
  ms_document_go_to(self->document,
                    &(MsAddress){.function = function, .pass = pass, .step = MS_NO_STEP});
}

static void on_verified(void *owner, void *data) {
  Pipeline *self = owner;
  const Task *task = data;
  if (task->error)
    ms_window_alert(self->window, _("llc’s Verifier Did Not Finish"), task->error);
  else if (task->verification.failed)
    go_to_rejection(self, task);
  else
    ms_window_toast(self->window, _("llc’s verifier accepts every stage"));
  settle(self);
}

static void verify(void *data) {
  static const MsJobType job = {work_verify, on_verified, free_task};
  Pipeline *self = data;
  ms_job_start(&self->verifying, &job, self, new_task(self));
  settle(self);
}

/* Explaining. */

static bool can_explain(void *data) {
  const Pipeline *self = data;
  const MsSourceEntry *entry = chosen_entry(self);
  return entry && ms_source_entry_built_in(entry) &&
         ms_navigator_get_chosen(ms_window_get_navigator(self->window)) > 0;
}

static void work_explain(void *data, GCancellable *cancellable) {
  Task *task = data;
  ms_timeline_explain(task->timeline, task->entry, &task->explanation, &task->error);
}

static void on_explained(void *owner, void *data) {
  const Pipeline *self = owner;
  const Task *task = data;
  if (task->error) {
    ms_window_alert(self->window, _("Cannot Explain This Pass"), task->error);
    return;
  }
  MsView view = {.primary.stage = task->explanation.stage, .banner = task->explanation.verdict};
  ms_display_show_guest(ms_window_get_display(self->window), &view, MS_NO_STEP);
}

static void explain(void *data) {
  static const MsJobType job = {work_explain, on_explained, free_task};
  Pipeline *self = data;
  ms_job_start(&self->explaining, &job, self, new_task(self));
}

/* Saving. */

static bool can_save(const Pipeline *self, MsSaveForm form) {
  MsNavigator *navigator = ms_window_get_navigator(self->window);
  const MsTimeline *timeline = ms_navigator_get_timeline(navigator);
  return chosen_entry(self) && !self->saving &&
         ms_source_can_save(timeline->source, timeline->function,
                            ms_navigator_get_chosen(navigator), form);
}

static bool can_save_before(void *data) {
  return can_save(data, MS_SAVE_BEFORE);
}

static bool can_save_after(void *data) {
  return can_save(data, MS_SAVE_AFTER);
}

static bool can_save_test(void *data) {
  return can_save(data, MS_SAVE_LIT_TEST);
}

static void work_save(void *data, GCancellable *cancellable) {
  Task *task = data;
  if (ms_source_save(task->timeline->source, task->timeline->function, task->entry, task->form,
                     &task->saved, cancellable, &task->error))
    ms_file_write(task->path, task->saved.text, strlen(task->saved.text), &task->error);
}

static void on_saved(void *owner, void *data) {
  Pipeline *self = owner;
  const Task *task = data;
  g_autofree char *name = g_filename_display_basename(task->path);
  g_autoptr(GError) warning =
      task->saved.warning ? g_error_new_literal(MS_ERROR, MS_ERROR_CHILD, task->saved.warning)
                          : NULL;
  if (task->error)
    ms_window_alert(self->window, _("Cannot Save This Stage"), task->error);
  else if (warning)
    ms_window_alert(self->window, _("Saved, with a Warning"), warning);
  else
    ms_window_toast(self->window, _("Saved %s"), name);
  settle(self);
}

static void on_path_chosen(void *data, const char *const *paths) {
  static const MsJobType job = {work_save, on_saved, free_task};
  Pipeline *self = data;
  Task *task = g_steal_pointer(&self->awaiting_path);
  if (!task)
    return;
  task->path = g_strdup(paths[0]);
  ms_job_start(&self->saving, &job, self, task);
  settle(self);
}

static void save(Pipeline *self, MsSaveForm form, const char *title) {
  static const char *const prefixes[] = {"before-", "after-", ""};
  static const char *const of_mir[] = {"*.mir", NULL}, *const of_ir[] = {"*.ll", NULL};
  g_clear_pointer(&self->awaiting_path, free_task);
  Task *task = self->awaiting_path = new_task(self);
  task->form = form;
  bool is_ir = ms_source_saved_language(task->timeline->source, task->timeline->function,
                                        task->entry, form) == MS_LANGUAGE_IR;
  g_autofree char *name =
      g_strconcat(prefixes[form], chosen_entry(self)->pass, is_ir ? ".ll" : ".mir", NULL);
  MsFileRequest request = {title, GTK_FILE_CHOOSER_ACTION_SAVE, .suggested_name = name,
                           .filter_name = is_ir ? _("LLVM IR") : _("Machine IR"),
                           .patterns = is_ir ? of_ir : of_mir};
  ms_choose_files(GTK_WINDOW(self->window), &request, on_path_chosen, self);
}

static void save_before(void *data) {
  save(data, MS_SAVE_BEFORE, _("Save the Module Before This Pass"));
}

static void save_after(void *data) {
  save(data, MS_SAVE_AFTER, _("Save the Module After This Pass"));
}

static void save_test(void *data) {
  save(data, MS_SAVE_LIT_TEST, _("Save a Test of This Pass"));
}

/* The feature. */

static bool is_working(void *data) {
  const Pipeline *self = data;
  return self->saving || self->verifying;
}

static void stop_working(void *data) {
  Pipeline *self = data;
  ms_job_cancel(&self->saving);
  ms_job_cancel(&self->verifying);
  settle(self);
}

static const MsCommand COMMANDS[] = {
    {"run-llc", N_("Run llc…"), "<Control><Shift>l", MS_TOPIC_PASSES,
     MS_MENU_TOOLS | MS_MENU_ADD_PASS, run_llc, can_run},
    {"explain-pass", N_("Explain"), "y", MS_TOPIC_PASSES, MS_MENU_PASS, explain, can_explain},
    {"verify", N_("Run llc’s Verifier"), NULL, MS_TOPIC_PASSES, MS_MENU_TOOLS | MS_MENU_PASS,
     verify, can_verify},
    {"save-before", N_("Save Module Before This Pass…"), NULL, MS_TOPIC_PASSES, MS_MENU_PASS,
     save_before, can_save_before},
    {"save-after", N_("Save Module After This Pass…"), NULL, MS_TOPIC_PASSES, MS_MENU_PASS,
     save_after, can_save_after},
    {"save-test", N_("Save as lit Test…"), NULL, MS_TOPIC_PASSES, MS_MENU_PASS, save_test,
     can_save_test},
    {"stop-llc", N_("Stop Verifying or Saving"), NULL, MS_TOPIC_PASSES, 0, stop_working,
     is_working},
    {"leave-llc", N_("Show the File Without llc"), NULL, MS_TOPIC_PASSES, MS_MENU_PASS, leave_llc,
     can_leave_llc},
};

/* A context menu alone would hide that a pass can be explained. */
static void update_card(Pipeline *self) {
  if (is_working(self)) {
    ms_card_begin(self->card, self->saving ? _("llc Is Saving") : _("llc Is Verifying"),
                  MS_TONE_NEUTRAL);
    ms_card_add_button(self->card, _("Stop"), "win.stop-llc");
    return;
  }
  if (!can_explain(self) || ms_display_has_guest(ms_window_get_display(self->window))) {
    ms_card_hide(self->card);
    return;
  }
  ms_card_begin(self->card, _("Why Did It Do That?"), MS_TONE_NEUTRAL);
  ms_card_add_text(
      self->card,
      _("Mirscope can run this pass itself on the same input, and show each of its decisions."));
  ms_card_add_button(self->card, _("Explain"), "win.explain-pass");
}

static void stop_explaining(Pipeline *self) {
  ms_job_cancel(&self->explaining);
}

static void stop_verifying(Pipeline *self) {
  ms_job_cancel(&self->verifying);
}

static void release(void *data) {
  Pipeline *self = data;

  ms_job_cancel(&self->saving);
  stop_verifying(self);
  stop_explaining(self);
  g_clear_pointer(&self->awaiting_path, free_task);
  g_free(self);
}

void ms_pipeline_attach(MsWindow *window) {
  Pipeline *self = g_new0(Pipeline, 1);
  self->window = window;
  self->document = ms_window_get_document(window);
  ms_window_listen(window, self->document, "opened", G_CALLBACK(stop_verifying), self);
  ms_window_listen(window, ms_window_get_navigator(window), "chosen", G_CALLBACK(stop_explaining),
                   self);
  self->card = ms_card_new();
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_listen(window, ms_window_get_display(window), "shown", G_CALLBACK(update_card), self);
  ms_window_keep(window, self, release);
  ms_window_add_commands(window, COMMANDS, G_N_ELEMENTS(COMMANDS), self);
}
