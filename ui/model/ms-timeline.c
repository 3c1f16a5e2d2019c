#include "model/ms-timeline.h"

#include "check/ms-check.h"
#include "model/ms-job.h"
#include "model/ms-pass-chain.h"
#include "model/ms-signals.h"

#include <glib/gi18n-lib.h>

/* The user's wish is kept by name, and the chosen entry is looked up from it whenever the entries
 * change. So a wish survives another function, a reload, and a pass that has yet to arrive. */
typedef struct {
  MsEntryName name; /* Without a pass, the user has not chosen. */
  char *compared;
  uint32_t step;
  bool fresh; /* The step and the comparison have yet to be shown. */
} Wish;

struct _MsTimeline {
  GObject parent_instance;
  MsDisplay *display;
  MsSource *source;
  size_t function;
  size_t n_source_entries;
  GArray *chain;   /* Of MsLink. */
  GArray *entries; /* Of MsEntry. */
  Wish wish;
  size_t chosen;
  bool stale; /* The display does not have the chosen entry as it now is. */
  GError *error;
  GCancellable *running; /* The chain. */
  GCancellable *loading; /* The chosen stage. */
};

G_DEFINE_FINAL_TYPE(MsTimeline, ms_timeline, G_TYPE_OBJECT)

enum {
  CHANGED,
  CHOSEN,
  N_SIGNALS
};
static unsigned signals[N_SIGNALS];

MsTimeline *ms_timeline_new(MsDisplay *display) {
  MsTimeline *self = g_object_new(MS_TYPE_TIMELINE, NULL);
  self->display = g_object_ref(display);
  return self;
}

MsSource *ms_timeline_get_source(MsTimeline *self, size_t *function) {
  *function = self->function;
  return self->source;
}

size_t ms_timeline_n_entries(MsTimeline *self) {
  return self->entries->len;
}

const MsEntry *ms_timeline_entry(MsTimeline *self, size_t index) {
  return index < self->entries->len ? &g_array_index(self->entries, MsEntry, index) : NULL;
}

size_t ms_timeline_get_chosen(MsTimeline *self) {
  return self->chosen;
}

const GError *ms_timeline_get_error(MsTimeline *self) {
  return self->error;
}

bool ms_timeline_is_busy(MsTimeline *self) {
  return self->running || self->loading;
}

static size_t find_wish(MsTimeline *self) {
  return self->wish.name.pass ? ms_entries_find(self->entries, &self->wish.name) : MS_NO_ENTRY;
}

const char *ms_timeline_get_missing_pass(MsTimeline *self) {
  bool known = self->source && !self->error && !ms_timeline_is_busy(self);
  return known && find_wish(self) == MS_NO_ENTRY ? self->wish.name.pass : NULL;
}

const MsRevision *ms_timeline_get_compared(MsTimeline *self) {
  const MsEntry *entry = ms_timeline_entry(self, self->chosen);
  if (!entry || !entry->choice.pass || self->chosen != find_wish(self))
    return NULL;
  const MsRevision *revision = ms_revision_find(entry->choice.pass, self->wish.compared);
  return revision == entry->choice.revision ? NULL : revision;
}

/* Loading the chosen stage. */

typedef struct {
  MsSource *source;
  size_t function;
  size_t entry;
  MsPassChoice comparison;
  MsStage *stage;
  MsStage *compared;
  GError *error;
} Load;

static void load_work(void *data, GCancellable *cancellable) {
  Load *load = data;
  if (!load->stage) {
    g_autoptr(MsStage) stage =
        ms_source_stage(load->source, load->function, load->entry, &load->error);
    if (stage)
      load->stage = load->entry > 0 ? ms_check_statically(stage) : ms_stage_ref(stage);
  } else if (load->comparison.revision) {
    load->compared = ms_pass_chain_run_one(load->comparison, load->stage->before);
  }
}

/* For the entries whose stage has no edits although the pass did not leave things alone. */
static const char *caption_of_chosen(MsTimeline *self) {
  const MsSourceEntry *about = &ms_timeline_entry(self, self->chosen)->about;
  if (about->failure && about->failure_kind != MS_FAILURE_REJECTED)
    return _("The pass left no result. This is its input.");
  return self->chosen == 0 && about->pass
             ? _("The timeline starts here, with the first machine code that llc printed.")
             : NULL;
}

static void show_loaded(MsTimeline *self, const Load *load) {
  MsShow show = {load->stage, load->compared, load->compared ? load->stage->revision : NULL,
                 load->compared ? load->compared->revision : NULL};
  show.caption = caption_of_chosen(self);
  bool fresh = self->wish.fresh && (!self->wish.name.pass || self->chosen == find_wish(self));
  self->wish.fresh &= !fresh;
  ms_display_set_show(self->display, &show, fresh ? self->wish.step : MS_NO_STEP);
  if (!fresh || !load->compared || self->wish.step != MS_NO_STEP)
    return;
  ms_display_set_mode(self->display, MS_MODE_SIDE_BY_SIDE);
  ms_player_go_to(ms_display_get_player(self->display), ms_display_first_difference(self->display));
}

static void load_done(void *owner, void *data) {
  MsTimeline *self = owner;
  Load *load = data;
  g_clear_error(&self->error);
  self->error = g_steal_pointer(&load->error);
  if (load->stage)
    show_loaded(self, load);
  else
    ms_display_set_show(self->display, NULL, MS_NO_STEP);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void load_free(void *data) {
  Load *load = data;
  ms_source_unref(load->source);
  g_clear_pointer(&load->stage, ms_stage_unref);
  g_clear_pointer(&load->compared, ms_stage_unref);
  g_clear_error(&load->error);
  g_free(load);
}

static void load_chosen(MsTimeline *self) {
  static const MsJobType type = {load_work, load_done, load_free};
  const MsEntry *entry = ms_timeline_entry(self, self->chosen);
  Load *load = g_new(Load, 1);
  *load = (Load){ms_source_ref(self->source),
                 self->function,
                 self->chosen,
                 {entry->choice.pass, ms_timeline_get_compared(self)},
                 entry->stage ? ms_stage_ref(entry->stage) : NULL};
  ms_job_start(&self->loading, &type, self, load);
}

/* Listing the entries. */

static uint32_t count_instances(MsTimeline *self, const MsPass *pass) {
  uint32_t count = 0;
  for (size_t i = self->n_source_entries; i < self->entries->len; i++)
    count += ms_timeline_entry(self, i)->choice.pass == pass;
  return count;
}

static void list_entries(MsTimeline *self) {
  g_array_set_size(self->entries, 0);
  for (size_t i = 0; i < self->n_source_entries; i++) {
    MsEntry entry = {.about = ms_source_entry(self->source, self->function, i)};
    g_array_append_val(self->entries, entry);
  }
  for (size_t i = 0; self->source && i < self->chain->len; i++) {
    const MsLink *link = ms_pass_chain_link(self->chain, i);
    bool wished = g_strcmp0(self->wish.name.pass, link->choice.pass->name) == 0;
    if (!link->stage || (link->stage->refusal && !link->added && !wished))
      continue;
    MsEntry entry = ms_entry_from_stage(link->choice, link->stage);
    entry.link = i;
    entry.added = link->added;
    entry.about.instance = count_instances(self, link->choice.pass);
    g_array_append_val(self->entries, entry);
  }
}

/* Brings the entries, the choice and the display into line with the source, chain and wish. */
static void settle(MsTimeline *self) {
  list_entries(self);
  size_t before = self->chosen;
  self->chosen = find_wish(self);
  if (self->chosen == MS_NO_ENTRY)
    self->chosen = ms_entries_find_interesting(self->entries, self->source);
  self->stale |= self->chosen != before;

  bool load = self->stale && self->source && !self->running;
  if (load) {
    self->stale = false;
    load_chosen(self);
  }
  g_signal_emit(self, signals[CHANGED], 0);
  if (load || self->chosen != before)
    g_signal_emit(self, signals[CHOSEN], 0);
}

/* Running the chain. */

typedef struct {
  MsSource *source;
  size_t function;
  size_t last_entry;
  GArray *chain;
} Run;

/* An input that cannot be read leaves the chain without stages; loading it then gives the error. */
static void run_work(void *data, GCancellable *cancellable) {
  Run *run = data;
  g_autoptr(MsStage) input = ms_source_stage(run->source, run->function, run->last_entry, NULL);
  if (input)
    ms_pass_chain_run(run->chain, input->after, ms_source_has_passes(run->source), cancellable);
}

static void run_done(void *owner, void *data) {
  MsTimeline *self = owner;
  G_GNUC_UNUSED g_autoptr(GArray) old = self->chain;
  self->chain = g_array_ref(((Run *)data)->chain);
  self->stale |= self->chosen >= self->n_source_entries;
  settle(self);
}

static void run_free(void *data) {
  Run *run = data;
  ms_source_unref(run->source);
  g_array_unref(run->chain);
  g_free(run);
}

/* The old stages stay listed meanwhile, so that the list does not flicker. */
static void run_chain(MsTimeline *self) {
  static const MsJobType type = {run_work, run_done, run_free};
  g_autoptr(GArray) chain = ms_pass_chain_copy(self->chain);
  ms_job_cancel(&self->running);
  if (self->source && (!ms_source_has_passes(self->source) || ms_pass_chain_has_added(chain))) {
    Run *run = g_new(Run, 1);
    *run = (Run){ms_source_ref(self->source), self->function, self->n_source_entries - 1,
                 g_steal_pointer(&chain)};
    ms_job_start(&self->running, &type, self, run);
  } else {
    g_array_unref(self->chain);
    self->chain = g_steal_pointer(&chain);
  }
  settle(self);
}

static void forget_shown(MsTimeline *self) {
  ms_job_cancel(&self->loading);
  self->stale = true;
  ms_display_dismiss_guest(self->display);
}

static void wish_for(MsTimeline *self, const MsBookmark *bookmark) {
  Wish wish = {.compared = g_strdup(bookmark->compared), .step = bookmark->step, .fresh = true};
  if (bookmark->pass)
    wish.name = ms_entry_name_parse(bookmark->pass);
  ms_entry_name_clear(&self->wish.name);
  g_free(self->wish.compared);
  self->wish = wish;
  forget_shown(self);
}

void ms_timeline_set_function(MsTimeline *self, MsSource *source, size_t function) {
  forget_shown(self);
  G_GNUC_UNUSED g_autoptr(MsSource) old = self->source;
  self->source = source ? ms_source_ref(source) : NULL;
  self->function = function;
  self->n_source_entries = source ? ms_source_n_entries(source, function) : 0;
  self->wish.step = MS_NO_STEP;
  self->wish.fresh = ms_display_get_mode(self->display) == MS_MODE_SIDE_BY_SIDE;
  g_clear_error(&self->error);
  if (!source) {
    wish_for(self, &(MsBookmark){.step = MS_NO_STEP});
    g_array_unref(self->chain);
    self->chain = ms_pass_chain_new();
  }
  run_chain(self);
  /* Whoever hears from the display may look at the entries, so they come first. */
  if (!source)
    ms_display_set_show(self->display, NULL, MS_NO_STEP);
}

void ms_timeline_update(MsTimeline *self) {
  if (!self->source)
    return;
  const MsEntry *chosen = ms_timeline_entry(self, self->chosen);
  if (self->chosen < self->n_source_entries &&
      chosen->about.failure != ms_source_entry(self->source, self->function, self->chosen).failure)
    self->stale = true;

  size_t before = self->n_source_entries;
  self->n_source_entries = ms_source_n_entries(self->source, self->function);
  if (self->n_source_entries != before)
    run_chain(self);
  else
    settle(self);
}

void ms_timeline_choose(MsTimeline *self, size_t index) {
  if (index == self->chosen && index == find_wish(self)) {
    ms_display_dismiss_guest(self->display);
    return;
  }
  g_autofree char *name = ms_entry_to_name(ms_timeline_entry(self, index), index);
  wish_for(self, &(MsBookmark){name, NULL, MS_NO_STEP});
  settle(self);
}

static MsLink *find_wished_link(MsTimeline *self, const MsPass *pass) {
  uint32_t instance = 0;
  for (size_t i = 0; i < self->chain->len; i++) {
    MsLink *link = ms_pass_chain_link(self->chain, i);
    bool runs = link->added || !ms_source_has_passes(self->source);
    if (link->choice.pass == pass && runs && instance++ == self->wish.name.instance)
      return link;
  }
  return NULL;
}

/* Makes the chain hold the built-in pass that the wish names. Returns whether it changed. */
static bool grant_wish(MsTimeline *self) {
  const MsEntryName *name = &self->wish.name;
  MsPassChoice choice;
  if (!self->source || !name->pass || (!name->revision && ms_source_has_passes(self->source)) ||
      !ms_pass_choice_parse(name->pass, &choice, NULL))
    return false;

  MsLink *link = find_wished_link(self, choice.pass);
  if (!link) {
    ms_pass_chain_add(self->chain, choice.pass);
    link = ms_pass_chain_link(self->chain, self->chain->len - 1);
  }
  const MsRevision *revision = ms_revision_find(choice.pass, name->revision);
  if (link->stage && (!revision || revision == link->choice.revision))
    return false;
  if (revision)
    link->choice.revision = revision;
  return true;
}

void ms_timeline_go_to(MsTimeline *self, const MsBookmark *bookmark) {
  wish_for(self, bookmark);
  if (grant_wish(self))
    run_chain(self);
  else
    settle(self);
}

MsBookmark ms_timeline_get_bookmark(MsTimeline *self, MsArena *arena) {
  const MsEntry *entry = ms_timeline_entry(self, self->chosen);
  const Wish *wish = &self->wish;
  MsBookmark bookmark = {.compared = ms_arena_strdup(arena, wish->compared), .step = wish->step};
  g_autofree char *name = NULL;
  if (wish->name.pass && self->chosen != find_wish(self))
    name = ms_entry_name_to_string(&wish->name);
  else if (entry && !self->error)
    name = ms_entry_to_name(entry, self->chosen);
  bookmark.pass = ms_arena_strdup(arena, name);
  if (!ms_timeline_is_busy(self) && !self->error && !ms_display_has_guest(self->display))
    bookmark.step = ms_player_get_step(ms_display_get_player(self->display));
  return bookmark;
}

void ms_timeline_add_pass(MsTimeline *self, const MsPass *pass) {
  MsEntry entry = {.about = {.pass = pass->name}, .choice = {pass, pass->revisions}};
  /* A pass that was left out for not applying takes its old place, to say why. */
  entry.about.instance = count_instances(self, pass);
  g_autofree char *name = ms_entry_to_name(&entry, self->entries->len);
  ms_timeline_go_to(self, &(MsBookmark){name, NULL, MS_NO_STEP});
}

void ms_timeline_remove_pass(MsTimeline *self, size_t index) {
  size_t link = ms_timeline_entry(self, index)->link;
  g_autofree char *name = ms_entry_to_name(ms_timeline_entry(self, index - 1), index - 1);
  wish_for(self, &(MsBookmark){name, NULL, MS_NO_STEP});
  g_array_remove_index(self->chain, link);
  run_chain(self);
}

void ms_timeline_set_revision(MsTimeline *self, size_t index, const MsRevision *revision) {
  MsEntry entry = *ms_timeline_entry(self, index);
  const MsRevision *compared = index == self->chosen ? ms_timeline_get_compared(self) : NULL;
  if (compared == revision)
    compared = entry.choice.revision;
  entry.choice.revision = revision;
  g_autofree char *name = ms_entry_to_name(&entry, index);
  ms_timeline_go_to(self, &(MsBookmark){name, compared ? compared->name : NULL, MS_NO_STEP});
}

void ms_timeline_compare(MsTimeline *self, const MsRevision *revision, uint32_t step) {
  g_autofree char *name = ms_entry_to_name(ms_timeline_entry(self, self->chosen), self->chosen);
  ms_timeline_go_to(self, &(MsBookmark){name, revision ? revision->name : NULL, step});
  ms_display_set_mode(self->display, revision ? MS_MODE_SIDE_BY_SIDE : MS_MODE_DIFF);
}

static void ms_timeline_finalize(GObject *object) {
  MsTimeline *self = MS_TIMELINE(object);
  ms_job_cancel(&self->running);
  ms_job_cancel(&self->loading);
  ms_entry_name_clear(&self->wish.name);
  g_free(self->wish.compared);
  g_clear_error(&self->error);
  g_array_unref(self->entries);
  g_array_unref(self->chain);
  g_clear_pointer(&self->source, ms_source_unref);
  g_object_unref(self->display);
  G_OBJECT_CLASS(ms_timeline_parent_class)->finalize(object);
}

static void ms_timeline_class_init(MsTimelineClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_timeline_finalize;
  signals[CHANGED] = ms_signal_new(klass, "changed");
  signals[CHOSEN] = ms_signal_new(klass, "chosen");
}

static void ms_timeline_init(MsTimeline *self) {
  self->chain = ms_pass_chain_new();
  self->entries = g_array_new(FALSE, FALSE, sizeof(MsEntry));
  self->chosen = MS_NO_ENTRY;
  self->wish.step = MS_NO_STEP;
}
