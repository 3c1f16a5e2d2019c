/* When a program or one of its headers is saved, shows what that changed: the old result of the
 * chosen pass against the new one. */
#include "model/ms-file-watch.h"
#include "model/ms-job.h"
#include "review/ms-cost.h"
#include "source/compile/ms-source-output.h"
#include "source/compile/ms-source-program.h"
#include "source/costs/ms-costs.h"
#include "source/ms-source-link-private.h"
#include "view/ms-views.h"
#include "window/ms-features.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_WATCHED_HEADERS = 1000
};

/* The selection by its position in a result, which holds for any reading of that result. */
typedef struct {
  uint32_t block; /* Or MS_NO_ID. */
  uint32_t row;   /* Or MS_NO_ID, for the block itself. */
} Bookmark;

typedef struct {
  MsSourceLink *link;
  char *name;          /* Of the program, or NULL. */
  MsFileWatch *watch;  /* On that. The document reads it again by itself. */
  GHashTable *headers; /* From a path to its MsFileWatch, which may be NULL. */
  MsSource *baseline;  /* What was shown at the first save that has not been compared yet. */
  MsSource *earlier;   /* That of the last edit, or NULL. */
  Bookmark bookmark;   /* In the baseline. */
  GCancellable *comparing;
} Edits;

static Bookmark mark_selection(MsSelection selection) {
  const MsFunction *function = selection.stage ? selection.stage->after : NULL;
  const MsBlock *block = function ? ms_function_block(function, selection.element.block) : NULL;
  Bookmark mark = {block ? function->block_index[block->id] : MS_NO_ID, MS_NO_ID};
  for (uint32_t i = 0; block && selection.instr && i < block->n_instrs; i++)
    if (block->instrs[i]->id == selection.instr->id)
      mark.row = i;
  return mark;
}

/* A row that the edit removes gives way to its block. */
static MsElement find_bookmark(const MsStage *edit, Bookmark mark) {
  const MsBlock *old =
      mark.block < edit->before->n_blocks ? edit->before->blocks[mark.block] : NULL;
  if (!old)
    return (MsElement){0};
  g_autofree MsInstrHome *homes = ms_function_find_homes(edit->after, edit->before->n_instr_ids);
  MsInstrHome home = mark.row < old->n_instrs ? homes[old->instrs[mark.row]->id] : (MsInstrHome){0};
  return home.instr ? ms_element_instr(home.block, home.instr->id) : ms_element_block(old->id);
}

/* The comparison. It all lives in `arena`. */

typedef struct {
  MsArena *arena;
  MsSource *earlier;
  const MsTimeline *timeline;
  size_t entry;
  MsView view;
  GError *error;
} Work;

/* Only the figures may be used. llc is waited for only while it is at work on the source anyway. */
static bool find_resources(MsSource *source, const char *function, MsResources *resources,
                           GCancellable *cancellable) {
  MsSourceState state = ms_source_progress(source).state;
  bool is_at_hand =
      ms_source_has_output(source) &&
      (ms_source_peek_output(source) || state == MS_SOURCE_LOADING || state == MS_SOURCE_COMPLETE);
  g_autoptr(MsCosts) costs = is_at_hand ? ms_costs_new(source, cancellable, NULL) : NULL;
  size_t index = 0;
  return costs && ms_costs_find_function(costs, function, &index) &&
         ms_costs_get(costs, index, resources, NULL);
}

/* Whichever pass is on show, an edit is made for the sake of the final code. */
static void add_costs(Work *work, GCancellable *cancellable) {
  const char *function = ms_source_function_name(work->timeline->source, work->timeline->function);
  MsResources old, new;
  if (!find_resources(work->earlier, function, &old, cancellable) ||
      !find_resources(work->timeline->source, function, &new, cancellable))
    return;
  /* These go along with the size and the spills, and would bury them. */
  static const MsFigure minor[] = {MS_FIGURE_INSTRUCTIONS, MS_FIGURE_LOOP_INSTRUCTIONS,
                                   MS_FIGURE_RELOADS, MS_FIGURE_WAITS};
  for (size_t i = 0; i < G_N_ELEMENTS(minor); i++)
    new.figures[minor[i]] = MS_UNKNOWN_FIGURE;
  MsCost cost = ms_cost_new(NULL, &old, &new);
  g_autofree char *changes = ms_cost_describe(&cost);
  g_autofree char *sentence = g_strdup_printf(_("In the final code: %s."), changes);
  if (*changes)
    work->view.banner = ms_arena_printf(work->arena, "%s\n%s", work->view.banner, sentence);
}

static void compare_work(void *data, GCancellable *cancellable) {
  Work *work = data;
  if (ms_view_of_edit(&work->view, work->arena, work->earlier, work->timeline, work->entry,
                      &work->error))
    add_costs(work, cancellable);
}

static void compare_done(void *owner, void *data) {
  Edits *self = owner;
  const Work *work = data;
  MsStage *stage = work->view.primary.stage;
  Bookmark mark = self->baseline ? self->bookmark : (Bookmark){MS_NO_ID, MS_NO_ID};
  g_clear_pointer(&self->baseline, ms_source_unref);
  if (!stage || ms_counts_size(stage->counts, false) == 0) {
    ms_window_toast(self->link->window, "%s", stage ? work->view.banner : work->error->message);
    return;
  }
  ms_source_link_set_edit(self->link, stage, work->earlier);
  ms_display_show_guest(self->link->display, &work->view, MS_NO_STEP);
  MsElement element = find_bookmark(stage, mark);
  if (element.kind != MS_ELEMENT_NONE)
    ms_display_reveal(self->link->display, element);
}

static void compare_free(void *data) {
  g_clear_error(&((Work *)data)->error);
  ms_arena_unref(((Work *)data)->arena);
}

static void compare(Edits *self) {
  static const MsJobType type = {compare_work, compare_done, compare_free};
  MsNavigator *navigator = ms_document_get_navigator(self->link->document);
  Work work = {.arena = ms_arena_new(),
               .earlier = ms_source_ref(self->earlier),
               .timeline = ms_navigator_get_timeline(navigator),
               .entry = ms_navigator_get_chosen(navigator)};
  ms_arena_own(work.arena, work.earlier, (GDestroyNotify)ms_source_unref);
  ms_arena_borrow(work.arena, work.timeline->arena);
  ms_job_start(&self->comparing, &type, self, ms_arena_memdup(work.arena, &work, sizeof work));
}

/* Whether the navigator has come to rest in the source on show, at the user's place if that is
 * still to be had. */
static bool has_arrived(const Edits *self) {
  MsDocument *document = self->link->document;
  MsNavigator *navigator = ms_document_get_navigator(document);
  const MsTimeline *timeline = ms_navigator_get_timeline(navigator);
  g_autofree char *missing = ms_navigator_get_missing_pass(navigator);
  bool waits =
      (missing || ms_document_get_missing_function(document)) && ms_document_is_loading(document);
  return timeline && timeline->source == ms_document_get_source(document) &&
         ms_navigator_chosen_entry(navigator) && !ms_navigator_is_busy(navigator) && !waits;
}

static void compare_when_ready(Edits *self) {
  MsDocument *document = self->link->document;
  MsSource *source = ms_document_get_source(document);
  if (!self->baseline || self->comparing || source == self->baseline ||
      source != ms_document_get_latest_source(document) || !has_arrived(self))
    return;
  g_clear_pointer(&self->earlier, ms_source_unref);
  self->earlier = ms_source_ref(self->baseline);
  compare(self);
}

/* A comparison that is on its way is of a place that the user has left. */
static void place_chosen(Edits *self) {
  ms_job_cancel(&self->comparing);
  compare_when_ready(self);
}

/* Watching. */

static void program_saved(void *data) {
  Edits *self = data;
  MsSource *source = ms_document_get_source(self->link->document);
  ms_job_cancel(&self->comparing);
  if (source && !self->baseline)
    self->baseline = ms_source_ref(source);
  if (source == self->baseline)
    self->bookmark = mark_selection(ms_display_get_selection(self->link->display));
}

static void header_saved(void *data) {
  program_saved(data);
  ms_document_reopen(((Edits *)data)->link->document, NULL);
}

static void free_watch(void *watch) {
  if (watch)
    ms_file_watch_free(watch);
}

static void forget_program(Edits *self) {
  ms_job_cancel(&self->comparing);
  g_clear_pointer(&self->name, g_free);
  g_clear_pointer(&self->watch, ms_file_watch_free);
  g_hash_table_remove_all(self->headers);
  g_clear_pointer(&self->baseline, ms_source_unref);
  g_clear_pointer(&self->earlier, ms_source_unref);
  ms_source_link_set_edit(self->link, NULL, NULL);
}

/* A compile that fails may not get as far as the header that is to be mended, so none is dropped.
 */
static void watch_headers(Edits *self, char *const *headers) {
  for (; headers && *headers && g_hash_table_size(self->headers) < MOST_WATCHED_HEADERS; headers++)
    if (!g_hash_table_contains(self->headers, *headers))
      g_hash_table_insert(self->headers, g_strdup(*headers),
                          ms_file_watch_new(*headers, header_saved, self));
}

static void follow_document(Edits *self) {
  MsDocument *document = self->link->document;
  const MsOrigin *origin = ms_document_get_origin(document);
  if (self->name && (!origin || !g_str_equal(origin->name, self->name)))
    forget_program(self);
  MsSource *source = ms_document_get_latest_source(document);
  if (!source || ms_source_kind(source) != MS_SOURCE_PROGRAM)
    return;
  if (!self->name) {
    self->name = g_strdup(origin->name);
    self->watch = origin->bytes ? NULL : ms_file_watch_new(origin->name, program_saved, self);
  }
  const MsClangResult *result = ms_source_program(source);
  watch_headers(self, result ? result->headers : NULL);
  compare_when_ready(self);
}

/* Compiled with other options, the earlier source would differ in more than the edit. */
static void source_opened(Edits *self) {
  if (!self->baseline)
    g_clear_pointer(&self->earlier, ms_source_unref);
  ms_source_link_set_edit(self->link, NULL, NULL);
}

/* The command. */

static bool shows_edit(void *data) {
  const MsSourceLink *link = ((Edits *)data)->link;
  return link->edit && link->edit == ms_display_get_stage(link->display);
}

static bool can_show_edit(void *data) {
  return shows_edit(data) || (((Edits *)data)->earlier && has_arrived(data));
}

static void toggle_edit(void *data) {
  if (shows_edit(data))
    ms_display_dismiss_guest(((Edits *)data)->link->display);
  else
    compare(data);
}

static void release(void *data) {
  g_autofree Edits *self = data;
  forget_program(self);
  g_hash_table_unref(self->headers);
}

void ms_edits_attach(MsWindow *window) {
  static const MsCommand command = {"last-edit",
                                    N_("What the Last Edit Changed"),
                                    "<Alt>e",
                                    MS_TOPIC_SOURCE,
                                    MS_MENU_VIEW | MS_MENU_PASS,
                                    toggle_edit,
                                    can_show_edit,
                                    shows_edit};
  Edits *self = g_new0(Edits, 1);
  self->link = ms_source_link_of(window);
  self->headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_watch);
  ms_window_keep(window, self, release);
  MsDocument *document = self->link->document;
  MsNavigator *navigator = ms_document_get_navigator(document);
  ms_window_listen(window, document, "opened", G_CALLBACK(source_opened), self);
  ms_window_listen(window, document, "status-changed", G_CALLBACK(follow_document), self);
  ms_window_listen(window, navigator, "changed", G_CALLBACK(compare_when_ready), self);
  ms_window_listen(window, navigator, "chosen", G_CALLBACK(place_chosen), self);
  ms_window_add_commands(window, &command, 1, self);
}
