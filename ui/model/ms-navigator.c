#include "model/ms-navigator.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "view/ms-views.h"

#include <string.h>

struct _MsNavigator {
  GObject parent_instance;
  MsDisplay *display;
  MsSource *source;
  size_t function;
  GArray *passes;       /* Of MsPassChoice. */
  size_t n_defaults;    /* Those at their head, which a plain .mir file gets without asking. */
  MsTimeline *timeline; /* While the next is made, the last stays, so that no list flickers. */
  MsAddress *wanted;    /* The chosen entry is looked up from it whenever the entries change. */
  bool fresh;           /* Its step and comparison have yet to be shown. */
  size_t chosen;
  bool stale; /* The display does not have the chosen entry as it now is. */
  GError *error;
  GCancellable *making;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE(MsNavigator, ms_navigator, G_TYPE_OBJECT)

enum {
  CHANGED,
  CHOSEN,
  N_SIGNALS
};
static unsigned signals[N_SIGNALS];

MsNavigator *ms_navigator_new(MsDisplay *display) {
  MsNavigator *self = g_object_new(MS_TYPE_NAVIGATOR, NULL);
  self->display = g_object_ref(display);
  return self;
}

MsTimeline *ms_navigator_get_timeline(MsNavigator *self) {
  return self->timeline;
}

size_t ms_navigator_n_entries(MsNavigator *self) {
  return self->timeline ? self->timeline->n_entries : 0;
}

const MsEntry *ms_navigator_entry(MsNavigator *self, size_t index) {
  return index < ms_navigator_n_entries(self) ? &self->timeline->entries[index] : NULL;
}

const MsEntry *ms_navigator_chosen_entry(MsNavigator *self) {
  return ms_navigator_entry(self, self->chosen);
}

size_t ms_navigator_get_chosen(MsNavigator *self) {
  return self->chosen;
}

const GError *ms_navigator_get_error(MsNavigator *self) {
  return self->error;
}

bool ms_navigator_is_busy(MsNavigator *self) {
  return self->making || self->loading;
}

static size_t find_wanted(MsNavigator *self) {
  const char *pass = self->wanted->pass;
  return pass && self->timeline ? ms_timeline_find_entry(self->timeline, pass) : MS_NO_ENTRY;
}

char *ms_navigator_get_missing_pass(MsNavigator *self) {
  const char *pass = self->wanted->pass;
  bool known = pass && self->source && !self->error && !ms_navigator_is_busy(self);
  return known && find_wanted(self) == MS_NO_ENTRY ? g_strndup(pass, strcspn(pass, "@,")) : NULL;
}

const MsRevision *ms_navigator_get_compared(MsNavigator *self) {
  const MsEntry *entry = ms_navigator_chosen_entry(self);
  if (!entry || !entry->stage || self->chosen != find_wanted(self))
    return NULL;
  const MsRevision *revision = ms_revision_find(entry->choice.pass, self->wanted->compared);
  return revision == entry->choice.revision ? NULL : revision;
}

/* Loading the chosen view. It all lives in `arena`. */

typedef struct {
  MsArena *arena;
  const MsTimeline *timeline;
  size_t entry;
  const MsRevision *compared;
  MsView view;
  GError *error;
} Load;

static void load_work(void *data, GCancellable *cancellable) {
  Load *load = data;
  ms_view_of_entry(&load->view, load->arena, load->timeline, load->entry, load->compared,
                   &load->error);
}

static void load_done(void *owner, void *data) {
  MsNavigator *self = owner;
  Load *load = data;
  g_clear_error(&self->error);
  self->error = g_steal_pointer(&load->error);
  bool fresh =
      self->fresh && !self->error && (!self->wanted->pass || self->chosen == find_wanted(self));
  self->fresh &= !fresh;
  ms_display_set_view(self->display, &load->view, fresh ? self->wanted->step : MS_NO_STEP);
  if (fresh && load->compared && self->wanted->step == MS_NO_STEP)
    ms_display_show_difference(self->display);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void load_free(void *data) {
  g_clear_error(&((Load *)data)->error);
  ms_arena_unref(((Load *)data)->arena);
}

static void load_chosen(MsNavigator *self) {
  static const MsJobType type = {load_work, load_done, load_free};
  Load load = {.arena = ms_arena_new(),
               .timeline = self->timeline,
               .entry = self->chosen,
               .compared = ms_navigator_get_compared(self)};
  ms_arena_borrow(load.arena, self->timeline->arena);
  ms_job_start(&self->loading, &type, self, ms_arena_memdup(load.arena, &load, sizeof load));
}

/* Brings the choice and the display into line with the timeline and what is wanted. */
static void settle(MsNavigator *self) {
  size_t before = self->chosen;
  self->chosen = find_wanted(self);
  if (self->chosen == MS_NO_ENTRY && self->timeline)
    self->chosen = ms_timeline_find_interesting(self->timeline);
  self->stale |= self->chosen != before;

  bool load = self->stale && self->timeline && !self->making;
  if (load) {
    self->stale = false;
    load_chosen(self);
  }
  g_signal_emit(self, signals[CHANGED], 0);
  if (load || self->chosen != before)
    g_signal_emit(self, signals[CHOSEN], 0);
}

/* Making the timeline. */

typedef struct {
  MsSource *source;
  size_t function;
  MsTimelineRequest request; /* Owns its passes. */
  MsTimeline *timeline;
} Making;

static void make_work(void *data, GCancellable *cancellable) {
  Making *making = data;
  making->timeline =
      ms_timeline_new(making->source, making->function, &making->request, cancellable);
}

static void adopt(MsNavigator *self, MsTimeline *timeline) {
  const MsEntry *was = ms_navigator_chosen_entry(self);
  G_GNUC_UNUSED g_autoptr(MsTimeline) old = self->timeline;
  self->timeline = timeline;
  const MsEntry *is = ms_navigator_chosen_entry(self);
  self->stale |= !was || !is || was->stage != is->stage || was->about.failure != is->about.failure;
  settle(self);
}

static void make_done(void *owner, void *data) {
  adopt(owner, g_steal_pointer(&((Making *)data)->timeline));
  ms_navigator_update(owner);
}

static void make_free(void *data) {
  g_autofree Making *making = data;
  ms_source_unref(making->source);
  g_free((void *)making->request.passes);
  g_clear_pointer(&making->timeline, ms_timeline_unref);
}

/* The index of the first of `passes` that runs. */
static size_t first_pass(MsNavigator *self) {
  return self->source && !ms_source_has_passes(self->source) ? 0 : self->n_defaults;
}

static void make_timeline(MsNavigator *self) {
  static const MsJobType type = {make_work, make_done, make_free};
  size_t first = first_pass(self);
  size_t count = self->passes->len - first;
  ms_job_cancel(&self->making);
  if (count == 0) {
    adopt(self, self->source ? ms_timeline_new(self->source, self->function, NULL, NULL) : NULL);
    return;
  }
  MsPassChoice wanted = {0};
  if (self->wanted->pass)
    ms_built_in_name_parse(self->wanted->pass, &wanted, &(uint32_t){0});
  Making making = {
      .source = ms_source_ref(self->source),
      .function = self->function,
      .request = {.passes = g_memdup2(&g_array_index(self->passes, MsPassChoice, first),
                                      count * sizeof wanted),
                  .n_passes = count,
                  .n_optional = self->n_defaults - first,
                  .kept = wanted.pass,
                  .detail = MS_DETAIL_FINDINGS}};
  ms_job_start(&self->making, &type, self, g_memdup2(&making, sizeof making));
  settle(self);
}

static void forget_shown(MsNavigator *self) {
  ms_job_cancel(&self->loading);
  self->stale = true;
  ms_display_dismiss_guest(self->display);
}

static void want(MsNavigator *self, const MsAddress *address) {
  G_GNUC_UNUSED g_autofree MsAddress *old = self->wanted;
  self->wanted = ms_address_copy(address);
  self->fresh = true;
  forget_shown(self);
}

static void reset_passes(MsNavigator *self) {
  g_array_set_size(self->passes, 0);
  for (const MsPass *pass; (pass = ms_pass_nth(self->passes->len));)
    g_array_append_vals(self->passes, &(MsPassChoice){pass, pass->revisions}, 1);
  self->n_defaults = self->passes->len;
}

void ms_navigator_set_function(MsNavigator *self, MsSource *source, size_t function) {
  forget_shown(self);
  G_GNUC_UNUSED g_autoptr(MsSource) old = self->source;
  self->source = source ? ms_source_ref(source) : NULL;
  self->function = function;
  self->wanted->step = MS_NO_STEP;
  self->fresh = ms_display_get_mode(self->display) == MS_VIEW_SIDE_BY_SIDE;
  g_clear_error(&self->error);
  if (!source) {
    want(self, &(MsAddress){.step = MS_NO_STEP});
    reset_passes(self);
  }
  make_timeline(self);
  /* Whoever hears from the display may look at the entries, so they come first. */
  if (!source)
    ms_display_set_view(self->display, &(MsView){0}, MS_NO_STEP);
}

/* The source's version grows with every function, and the built-in passes need not run for that.
 * Nor are they started again while they run, or they would not end before llc does. */
void ms_navigator_update(MsNavigator *self) {
  if (!self->timeline || self->making)
    return;
  bool is_current =
      self->timeline->n_source_entries == ms_source_n_entries(self->source, self->function);
  for (size_t i = 0; is_current && i < self->timeline->n_source_entries; i++)
    is_current = self->timeline->entries[i].about.failure ==
                 ms_source_entry(self->source, self->function, i).failure;
  if (!is_current)
    make_timeline(self);
}

/* Makes `passes` hold the built-in pass that is wanted. Returns whether the timeline lacks it. */
static bool provide_wanted(MsNavigator *self) {
  const char *name = self->wanted->pass;
  MsPassChoice choice;
  uint32_t instance = 0;
  if (!self->source || !name || !ms_built_in_name_parse(name, &choice, &instance) ||
      (!choice.revision && ms_source_has_passes(self->source)))
    return false;
  size_t index = first_pass(self);
  while (index < self->passes->len &&
         (g_array_index(self->passes, MsPassChoice, index).pass != choice.pass || instance-- > 0))
    index++;
  if (index == self->passes->len)
    g_array_append_vals(self->passes, &(MsPassChoice){choice.pass, choice.pass->revisions}, 1);
  MsPassChoice *held = &g_array_index(self->passes, MsPassChoice, index);
  held->revision = choice.revision ? choice.revision : held->revision;
  const MsEntry *listed = ms_navigator_entry(self, find_wanted(self));
  return self->making || !listed || listed->choice.revision != held->revision;
}

void ms_navigator_go_to(MsNavigator *self, const MsAddress *address) {
  want(self, address);
  if (provide_wanted(self))
    make_timeline(self);
  else
    settle(self);
}

/* Takes over `name`. */
static void go_to_pass(MsNavigator *self, char *name, const MsRevision *compared, uint32_t step) {
  ms_navigator_go_to(
      self, &(MsAddress){.pass = name, .compared = compared ? compared->name : NULL, .step = step});
  g_free(name);
}

void ms_navigator_choose(MsNavigator *self, size_t index) {
  if (index == self->chosen && index == find_wanted(self))
    ms_display_dismiss_guest(self->display);
  else
    go_to_pass(self, ms_timeline_name_entry(self->timeline, index), NULL, MS_NO_STEP);
}

MsAddress *ms_navigator_get_address(MsNavigator *self) {
  MsAddress address = *self->wanted;
  bool waits = address.pass && (self->making || self->chosen != find_wanted(self));
  g_autofree char *name = waits || !self->timeline || self->error
                              ? NULL
                              : ms_timeline_name_entry(self->timeline, self->chosen);
  address.function = ms_source_function_name(self->source, self->function);
  address.pass = waits ? address.pass : name;
  if (!ms_navigator_is_busy(self) && !self->error && !ms_display_has_guest(self->display))
    address.step = ms_player_get_step(ms_display_get_player(self->display));
  return ms_address_copy(&address);
}

/* A pass that was left out for not applying takes its old place, to say why. */
void ms_navigator_add_pass(MsNavigator *self, const MsPass *pass) {
  uint32_t instance = 0;
  for (size_t i = 0; i < ms_navigator_n_entries(self); i++) {
    const MsEntry *entry = &self->timeline->entries[i];
    instance += entry->choice.pass == pass && entry->about.instance == instance;
  }
  go_to_pass(self, ms_built_in_name((MsPassChoice){pass, pass->revisions}, instance), NULL,
             MS_NO_STEP);
}

void ms_navigator_remove_pass(MsNavigator *self) {
  /* The listed entries may not be those of `passes` yet. */
  if (self->making)
    return;
  size_t index = first_pass(self) + ms_navigator_chosen_entry(self)->in_request;
  g_autofree char *name =
      ms_timeline_name_entry(self->timeline, ms_timeline_previous(self->timeline, self->chosen));
  want(self, &(MsAddress){.pass = name, .step = MS_NO_STEP});
  g_array_remove_index(self->passes, index);
  self->n_defaults -= index < self->n_defaults;
  make_timeline(self);
}

void ms_navigator_set_revision(MsNavigator *self, const MsRevision *revision) {
  const MsEntry *entry = ms_navigator_chosen_entry(self);
  const MsRevision *compared = ms_navigator_get_compared(self);
  go_to_pass(self,
             ms_built_in_name((MsPassChoice){entry->choice.pass, revision}, entry->about.instance),
             compared == revision ? entry->choice.revision : compared, MS_NO_STEP);
}

void ms_navigator_compare(MsNavigator *self, const MsRevision *revision, uint32_t step) {
  go_to_pass(self, ms_timeline_name_entry(self->timeline, self->chosen), revision, step);
  ms_display_set_mode(self->display, revision ? MS_VIEW_SIDE_BY_SIDE : MS_VIEW_DIFF);
}

static void ms_navigator_finalize(GObject *object) {
  MsNavigator *self = MS_NAVIGATOR(object);
  ms_job_cancel(&self->making);
  ms_job_cancel(&self->loading);
  g_clear_error(&self->error);
  g_free(self->wanted);
  g_array_unref(self->passes);
  g_clear_pointer(&self->timeline, ms_timeline_unref);
  g_clear_pointer(&self->source, ms_source_unref);
  g_object_unref(self->display);
  G_OBJECT_CLASS(ms_navigator_parent_class)->finalize(object);
}

static void ms_navigator_class_init(MsNavigatorClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_navigator_finalize;
  signals[CHANGED] = ms_signal_new(klass, "changed");
  signals[CHOSEN] = ms_signal_new(klass, "chosen");
}

static void ms_navigator_init(MsNavigator *self) {
  self->passes = g_array_new(FALSE, FALSE, sizeof(MsPassChoice));
  self->wanted = ms_address_copy(&(MsAddress){.step = MS_NO_STEP});
  self->chosen = MS_NO_ENTRY;
  reset_passes(self);
}
