#include "model/ms-document.h"

#include "model/ms-file-watch.h"
#include "model/ms-loader.h"
#include "model/ms-signals.h"
#include "model/ms-survey.h"

#include <stdlib.h>
#include <string.h>

struct _MsDocument {
  GObject parent_instance;
  MsDisplay *display;
  MsNavigator *navigator;
  MsChecker *checker;
  char *default_llc;
  char *default_clang;
  uint32_t default_silence_seconds;
  MsLoader *shown;
  MsLoader *incoming; /* Takes over once it has a function; if it fails, it stays for its error. */
  uint64_t version;
  size_t n_functions;
  size_t function;
  MsAddress *destination; /* Where to go once its function is there, or NULL. */
  MsSurvey *survey;
  MsFileWatch *watch;
};

G_DEFINE_FINAL_TYPE(MsDocument, ms_document, G_TYPE_OBJECT)

enum {
  OPENED,
  FUNCTIONS_CHANGED,
  FUNCTION_CHOSEN,
  STATUS_CHANGED,
  N_SIGNALS
};
static unsigned signals[N_SIGNALS];

MsDocument *ms_document_new(void) {
  return g_object_new(MS_TYPE_DOCUMENT, NULL);
}

MsNavigator *ms_document_get_navigator(MsDocument *self) {
  return self->navigator;
}

MsChecker *ms_document_get_checker(MsDocument *self) {
  return self->checker;
}

MsDisplay *ms_document_get_display(MsDocument *self) {
  return self->display;
}

static MsLoader *latest_loader(MsDocument *self) {
  return self->incoming ? self->incoming : self->shown;
}

const MsOrigin *ms_document_get_origin(MsDocument *self) {
  const MsLoader *loader = self->shown ? self->shown : self->incoming;
  return loader ? ms_loader_origin(loader) : NULL;
}

MsSource *ms_document_get_source(MsDocument *self) {
  return self->shown ? ms_loader_source(self->shown) : NULL;
}

MsSource *ms_document_get_latest_source(MsDocument *self) {
  return latest_loader(self) ? ms_loader_source(latest_loader(self)) : NULL;
}

bool ms_document_is_loading(MsDocument *self) {
  return latest_loader(self) && !ms_loader_is_done(latest_loader(self));
}

const GError *ms_document_get_error(MsDocument *self) {
  return latest_loader(self) ? ms_loader_error(latest_loader(self)) : NULL;
}

MsVerdict *ms_document_get_verdict(MsDocument *self) {
  const MsStage *stage = ms_display_get_stage(self->display);
  MsVerdict *verdict =
      ms_checker_get_verdict(self->checker, ms_navigator_get_chosen(self->navigator));
  bool is_chosen =
      stage && !ms_display_has_guest(self->display) && !ms_navigator_is_busy(self->navigator);
  return is_chosen ? verdict : NULL;
}

size_t ms_document_n_functions(MsDocument *self) {
  return self->n_functions;
}

size_t ms_document_get_function(MsDocument *self) {
  return self->function;
}

bool ms_document_function_is_broken(MsDocument *self, size_t function) {
  return (self->survey && ms_survey_is_broken(self->survey, function)) ||
         (function == self->function && ms_navigator_get_error(self->navigator));
}

/* Going places. */

static void show_function(MsDocument *self, size_t function) {
  if (function == self->function)
    return;
  self->function = function;
  ms_navigator_set_function(self->navigator, ms_document_get_source(self), function);
  g_signal_emit(self, signals[FUNCTION_CHOSEN], 0);
}

static size_t first_arrived(MsSource *source) {
  for (size_t i = 0; i < ms_source_n_functions(source); i++) {
    if (!ms_source_is_pending(source, i))
      return i;
  }
  return MS_NO_FUNCTION;
}

/* The function that the user is waiting for, or else has on screen; or NULL. */
static const char *wanted_function(MsDocument *self) {
  if (self->destination && self->destination->function)
    return self->destination->function;
  return self->shown && self->function != MS_NO_FUNCTION
             ? ms_source_function_name(ms_document_get_source(self), self->function)
             : NULL;
}

static void prefer_wanted(MsDocument *self) {
  MsSource *source = ms_document_get_latest_source(self);
  const char *name = wanted_function(self);
  if (source && name)
    ms_source_prefer(source, name);
}

/* The first function stands in for one that is missing, as from a file that is half written. */
static void approach_destination(MsDocument *self) {
  MsSource *source = ms_document_get_source(self);
  size_t function = self->function == MS_NO_FUNCTION ? first_arrived(source) : self->function;
  size_t found = function;
  const char *name = self->destination ? self->destination->function : NULL;
  if (name && (!ms_source_find_chosen(source, name, &found) || found >= self->n_functions ||
               ms_source_is_pending(source, found))) {
    show_function(self, function);
    return;
  }
  g_autofree MsAddress *destination = g_steal_pointer(&self->destination);
  show_function(self, found);
  if (destination)
    ms_navigator_go_to(self->navigator, destination);
}

/* One that has not arrived is shown when it does. */
void ms_document_choose_function(MsDocument *self, size_t function) {
  MsSource *source = ms_document_get_source(self);
  g_clear_pointer(&self->destination, g_free);
  ms_display_dismiss_guest(self->display);
  if (ms_source_is_pending(source, function)) {
    self->destination = ms_address_copy(
        &(MsAddress){.function = ms_source_function_name(source, function), .step = MS_NO_STEP});
    g_signal_emit(self, signals[FUNCTIONS_CHANGED], 0);
  } else {
    show_function(self, function);
  }
  prefer_wanted(self);
  g_signal_emit(self, signals[STATUS_CHANGED], 0);
}

size_t ms_document_get_wanted_function(MsDocument *self) {
  size_t awaited;
  const char *name = ms_document_get_missing_function(self);
  return name && ms_source_find_chosen(ms_document_get_source(self), name, &awaited)
             ? awaited
             : self->function;
}

void ms_document_go_to(MsDocument *self, const MsAddress *address) {
  g_free(self->destination);
  self->destination = ms_address_copy(address);
  prefer_wanted(self);
  if (self->shown)
    approach_destination(self);
}

const char *ms_document_get_missing_function(MsDocument *self) {
  return self->shown && self->destination ? self->destination->function : NULL;
}

static void remember_place(MsDocument *self) {
  if (!self->shown || self->destination)
    return;
  self->destination = ms_navigator_get_address(self->navigator);
  const char *pass = self->destination->pass;
  /* Once llc runs on the file, its own pass of that name is the one to show. */
  if (pass && ms_source_has_passes(ms_loader_source(self->incoming)) &&
      !ms_source_has_passes(ms_document_get_source(self))) {
    g_autofree MsAddress *old = self->destination;
    g_autofree char *of_llc = *pass ? g_strndup(pass, strcspn(pass, "@")) : NULL;
    self->destination = ms_address_copy(
        &(MsAddress){.function = old->function, .pass = of_llc, .step = MS_NO_STEP});
  }
}

/* Loading. */

static void announce_functions(void *data) {
  g_signal_emit(data, signals[FUNCTIONS_CHANGED], 0);
}

static void adopt_incoming(MsDocument *self) {
  remember_place(self);
  MsLoader *old = self->shown;
  self->shown = g_steal_pointer(&self->incoming);
  MsSource *source = ms_document_get_source(self);
  self->version = ms_source_progress(source).version;
  self->n_functions = ms_source_n_functions(source);
  self->function = MS_NO_FUNCTION;

  g_clear_pointer(&self->survey, ms_survey_free);
  if (!ms_source_has_passes(source) && ms_source_module(source) && self->n_functions > 1)
    self->survey = ms_survey_new(ms_source_module(source), announce_functions, self);
  approach_destination(self);
  g_signal_emit(self, signals[OPENED], 0);
  announce_functions(self);
  g_clear_pointer(&old, ms_loader_free);
}

void ms_document_update(MsDocument *self) {
  MsSource *source = ms_document_get_source(self);
  if (!source)
    return;
  self->version = ms_source_progress(source).version;
  self->n_functions = ms_source_n_functions(source);
  ms_navigator_update(self->navigator);
  announce_functions(self);
  approach_destination(self);
}

/* Whether llc is still on its way to the pass that the user has on screen. */
static bool pass_is_to_come(MsDocument *self, MsSource *source, size_t function) {
  const MsEntry *chosen = self->shown ? ms_navigator_chosen_entry(self->navigator) : NULL;
  if (!chosen || chosen->stage || !chosen->about.pass)
    return false;
  size_t last = ms_source_n_entries(source, function) - 1;
  size_t entry = 0;
  return ms_source_entry(source, function, last).language != MS_LANGUAGE_ASM &&
         !ms_source_find_run(source, function, chosen->about.pass, chosen->about.instance, &entry);
}

/* After a reload, the old picture stays until the user's function and pass have arrived. */
static bool incoming_is_ready(MsDocument *self) {
  MsSource *source = self->incoming ? ms_loader_source(self->incoming) : NULL;
  if (!source || first_arrived(source) == MS_NO_FUNCTION)
    return false;
  size_t function = 0;
  const char *name = wanted_function(self);
  bool is_listed = !name || ms_source_find_chosen(source, name, &function);
  return ms_loader_is_done(self->incoming) ||
         (is_listed
              ? !ms_source_is_pending(source, function) && !pass_is_to_come(self, source, function)
              : !self->shown);
}

/* A function that was shown from its slice has turned out to depend on the rest of the module. */
static bool starts_anew(MsDocument *self) {
  MsSource *source = ms_document_get_latest_source(self);
  if (!source || !ms_source_progress(source).is_outdated)
    return false;
  MsOrigin origin = *ms_loader_origin(latest_loader(self));
  origin.options.checks_first = true;
  if (self->incoming) {
    ms_document_reopen(self, &origin.options);
    return true;
  }
  /* Its picture must go now, since the next load may be stopped or fail. */
  g_autofree MsAddress *place =
      g_steal_pointer(&self->destination) ?: ms_navigator_get_address(self->navigator);
  ms_document_open(self, &origin);
  ms_document_go_to(self, place);
  return true;
}

static void loader_progressed(void *data) {
  MsDocument *self = data;
  if (starts_anew(self))
    return;
  prefer_wanted(self);
  if (incoming_is_ready(self))
    adopt_incoming(self);
  else if (self->shown && ms_source_progress(ms_document_get_source(self)).version != self->version)
    ms_document_update(self);

  bool gave_up =
      self->incoming && ms_loader_is_done(self->incoming) && !ms_document_get_error(self);
  if (gave_up && !self->shown) {
    ms_document_close(self);
    return;
  }
  if (gave_up)
    g_clear_pointer(&self->incoming, ms_loader_free);
  g_signal_emit(self, signals[STATUS_CHANGED], 0);
}

static void start_loading(MsDocument *self, const MsOrigin *origin) {
  MsLoader *old = self->incoming;
  MsSourceOptions defaults = {.llc = self->default_llc,
                              .clang = self->default_clang,
                              .silence_seconds = self->default_silence_seconds};
  self->incoming = ms_loader_new(origin, &defaults, loader_progressed, self);
  g_clear_pointer(&old, ms_loader_free);
  if (self->shown)
    ms_loader_cancel(self->shown);
  g_signal_emit(self, signals[STATUS_CHANGED], 0);
}

void ms_document_reopen(MsDocument *self, const MsSourceOptions *options) {
  if (!ms_document_get_origin(self))
    return;
  /* Options that are still on their way are the user's latest word; ones that failed are not. */
  MsOrigin origin = ms_document_is_loading(self) ? *ms_loader_origin(latest_loader(self))
                                                 : *ms_document_get_origin(self);
  if (options)
    origin.options = *options;
  start_loading(self, &origin);
}

void ms_document_cancel(MsDocument *self) {
  if (latest_loader(self))
    ms_loader_cancel(latest_loader(self));
}

static void reload(void *self) {
  ms_document_reopen(self, NULL);
}

static void release_input(MsDocument *self) {
  g_clear_pointer(&self->watch, ms_file_watch_free);
  g_clear_pointer(&self->survey, ms_survey_free);
  g_clear_pointer(&self->incoming, ms_loader_free);
  g_clear_pointer(&self->shown, ms_loader_free);
  g_clear_pointer(&self->destination, g_free);
  self->n_functions = 0;
}

static void show_nothing(MsDocument *self) {
  release_input(self);
  self->function = MS_NO_FUNCTION;
  ms_navigator_set_function(self->navigator, NULL, MS_NO_FUNCTION);
  ms_display_set_mode(self->display, MS_VIEW_DIFF);
  g_signal_emit(self, signals[FUNCTION_CHOSEN], 0);
  g_signal_emit(self, signals[OPENED], 0);
  announce_functions(self);
}

void ms_document_close(MsDocument *self) {
  show_nothing(self);
  g_signal_emit(self, signals[STATUS_CHANGED], 0);
}

void ms_document_open(MsDocument *self, const MsOrigin *origin) {
  /* `origin` may be the one in use. */
  g_autoptr(MsOrigin) copy = ms_origin_copy(origin);
  show_nothing(self);
  start_loading(self, copy);
  if (!copy->bytes)
    self->watch = ms_file_watch_new(copy->name, reload, self);
}

void ms_document_set_default_llc(MsDocument *self, const char *llc, uint32_t silence_seconds) {
  self->default_silence_seconds = silence_seconds;
  g_free(self->default_llc);
  self->default_llc = llc && *llc ? g_strdup(llc) : NULL;
}

void ms_document_set_default_clang(MsDocument *self, const char *clang) {
  g_free(self->default_clang);
  self->default_clang = clang && *clang ? g_strdup(clang) : NULL;
}

static void ms_document_finalize(GObject *object) {
  MsDocument *self = MS_DOCUMENT(object);
  release_input(self);
  g_free(self->default_llc);
  g_free(self->default_clang);
  g_object_unref(self->checker);
  g_object_unref(self->navigator);
  g_object_unref(self->display);
  G_OBJECT_CLASS(ms_document_parent_class)->finalize(object);
}

static void ms_document_class_init(MsDocumentClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_document_finalize;
  signals[OPENED] = ms_signal_new(klass, "opened");
  signals[FUNCTIONS_CHANGED] = ms_signal_new(klass, "functions-changed");
  signals[FUNCTION_CHOSEN] = ms_signal_new(klass, "function-chosen");
  signals[STATUS_CHANGED] = ms_signal_new(klass, "status-changed");
}

static void ms_document_init(MsDocument *self) {
  self->display = ms_display_new();
  self->navigator = ms_navigator_new(self->display);
  self->checker = ms_checker_new(self->navigator);
  self->function = MS_NO_FUNCTION;
}
