/* The overlays' switches, their layer on the graph, and the card of live registers. */
#include "window/ms-features.h"

#include "model/ms-gauge.h"
#include "model/ms-job.h"
#include "overlay/ms-overlay.h"
#include "widgets/ms-card.h"

#include <glib/gi18n-lib.h>

enum {
  N_PANES = 2,
  NAMES_PER_CARD = 120,
};

#define LAYER "overlays"

/* All that an overlay depends on. */
typedef struct {
  MsOverlayKinds kinds;
  MsStage *stages[N_PANES];
  MsElement elements[N_PANES];
  bool of_input;
  MsRegPool pool;
} Subject;

typedef struct {
  MsWindow *window;
  MsOverlayKinds kinds;
  Subject subject; /* Of the latest job. The display keeps its stages alive. */
  GCancellable *job;
  MsCard *live_card;
} Overlays;

typedef struct {
  Subject subject;
  MsArena *arena;
  MsViewOptions layers[N_PANES];
  const char *block; /* The label of the selected block, or NULL. */
  MsLiveNames live;
} Work;

static void list_live_registers(Work *work, const MsFunction *function, MsBlockId id) {
  const MsBlock *block = ms_function_block(function, id);
  if (!block)
    return;
  work->block = block->label;
  work->live = ms_overlay_live_names_of(work->arena, function, id, NAMES_PER_CARD);
}

static void compute(void *data, GCancellable *cancellable) {
  Work *work = data;
  const Subject *subject = &work->subject;
  for (int i = 0; i < N_PANES && subject->stages[i] && !g_cancellable_is_cancelled(cancellable);
       i++) {
    const MsFunction *function =
        subject->of_input ? subject->stages[i]->before : subject->stages[i]->after;
    work->layers[i] =
        ms_overlay_new(work->arena, function, subject->kinds, subject->elements[i], subject->pool);
    if ((subject->kinds & MS_OVERLAY_LIVENESS) && subject->elements[i].kind != MS_ELEMENT_NONE)
      list_live_registers(work, function, subject->elements[i].block);
  }
}

static void fill_live_card(MsCard *card, const Work *work) {
  g_autofree char *title = g_strdup_printf(_("Live Registers of %s"), work->block);
  ms_card_begin(card, title, MS_TONE_NEUTRAL);
  ms_card_add_text(card, _("Live in"));
  ms_card_add_code(card, work->live.in[0] ? work->live.in : "—");
  ms_card_add_text(card, _("Live out"));
  ms_card_add_code(card, work->live.out[0] ? work->live.out : "—");
}

static void apply(void *owner, void *data) {
  const Overlays *overlays = owner;
  const Work *work = data;
  if (work->block)
    fill_live_card(overlays->live_card, work);
  else
    ms_card_hide(overlays->live_card);
  for (int i = 0; i < N_PANES && work->subject.stages[i]; i++)
    ms_display_set_layer(ms_window_get_display(overlays->window), LAYER, work->subject.stages[i],
                         &work->layers[i]);
}

static void work_free(void *data) {
  Work *work = data;
  ms_arena_unref(work->arena);
  g_free(work);
}

/* Only as much of the selection as these overlays look at, so that they are not redone for less. */
static MsElement relevant_element(MsOverlayKinds kinds, MsElement element) {
  if ((kinds & MS_OVERLAY_LIVE_RANGE) && element.kind == MS_ELEMENT_OPERAND &&
      element.reg != MS_NO_REG)
    return element;
  bool needs_block = kinds & (MS_OVERLAY_LIVENESS | MS_OVERLAY_DOMINATORS);
  return needs_block && element.kind != MS_ELEMENT_NONE ? ms_element_block(element.block)
                                                        : (MsElement){0};
}

static Subject current_subject(const Overlays *overlays) {
  MsDisplay *display = ms_window_get_display(overlays->window);
  const MsView *view = ms_display_get_view(display);
  MsSelection selection = ms_display_get_selection(display);
  if (!overlays->kinds || !view->primary.stage)
    return (Subject){0};
  Subject subject = {overlays->kinds,
                     {view->primary.stage, view->compared.stage},
                     .of_input = ms_display_get_mode(display) == MS_VIEW_BEFORE};
  if (overlays->kinds & MS_OVERLAY_PRESSURE)
    subject.pool = ms_gauge_get_pool_for(ms_gauge_of(ms_window_get_document(overlays->window)),
                                         view->primary.stage);
  subject.elements[selection.stage && selection.stage == view->compared.stage] =
      relevant_element(overlays->kinds, selection.element);
  return subject;
}

static bool subjects_equal(const Subject *a, const Subject *b) {
  for (int i = 0; i < N_PANES; i++)
    if (a->stages[i] != b->stages[i] || !ms_element_equal(a->elements[i], b->elements[i]))
      return false;
  return a->kinds == b->kinds && a->of_input == b->of_input && a->pool == b->pool;
}

static void update(Overlays *overlays) {
  static const MsJobType type = {compute, apply, work_free};
  Subject subject = current_subject(overlays);
  if (subjects_equal(&subject, &overlays->subject))
    return;
  overlays->subject = subject;
  if (!subject.kinds) {
    ms_job_cancel(&overlays->job);
    ms_card_hide(overlays->live_card);
    ms_display_set_layer(ms_window_get_display(overlays->window), LAYER, NULL, NULL);
    return;
  }

  Work work = {subject, ms_arena_new()};
  for (int i = 0; i < N_PANES && subject.stages[i]; i++)
    ms_arena_own(work.arena, ms_stage_ref(subject.stages[i]), (GDestroyNotify)ms_stage_unref);
  ms_job_start(&overlays->job, &type, overlays, g_memdup2(&work, sizeof work));
}

static void toggle(Overlays *overlays, MsOverlayKinds kind) {
  overlays->kinds ^= kind;
  update(overlays);
}

#define DEFINE_SWITCH(name, kind)                     \
  static void toggle_##name(void *data) {             \
    toggle(data, kind);                               \
  }                                                   \
  static bool shows_##name(void *data) {              \
    return (((Overlays *)data)->kinds & (kind)) != 0; \
  }

DEFINE_SWITCH(liveness, MS_OVERLAY_LIVENESS)
DEFINE_SWITCH(live_range, MS_OVERLAY_LIVE_RANGE)
DEFINE_SWITCH(dominators, MS_OVERLAY_DOMINATORS)
DEFINE_SWITCH(pressure, MS_OVERLAY_PRESSURE)

static const MsCommand commands[] = {
    {"show-liveness", N_("Live-In and Live-Out"), "<Alt>l", MS_TOPIC_VIEW, MS_MENU_OVERLAY,
     toggle_liveness, NULL, shows_liveness},
    {"show-live-range", N_("Selected Register’s Live Range"), "<Alt>r", MS_TOPIC_VIEW,
     MS_MENU_OVERLAY, toggle_live_range, NULL, shows_live_range},
    {"show-dominators", N_("Dominators"), "<Alt>d", MS_TOPIC_VIEW, MS_MENU_OVERLAY,
     toggle_dominators, NULL, shows_dominators},
    {"show-pressure", N_("Register Pressure"), "<Alt>p", MS_TOPIC_VIEW, MS_MENU_OVERLAY,
     toggle_pressure, NULL, shows_pressure},
};

static void overlays_free(void *data) {
  Overlays *overlays = data;
  ms_job_cancel(&overlays->job);
  g_free(overlays);
}

void ms_overlays_attach(MsWindow *window) {
  static const char *const signals[] = {"shown", "view-changed", "selection-changed"};
  Overlays *overlays = g_new0(Overlays, 1);
  overlays->window = window;
  overlays->live_card = ms_card_new();
  gtk_widget_set_name(GTK_WIDGET(overlays->live_card), "live-card");
  ms_window_add_card(window, GTK_WIDGET(overlays->live_card));
  ms_window_listen(window, ms_gauge_of(ms_window_get_document(window)), "changed",
                   G_CALLBACK(update), overlays);

  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    ms_window_listen(window, ms_window_get_display(window), signals[i], G_CALLBACK(update),
                     overlays);
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), overlays);
  ms_window_keep(window, overlays, overlays_free);
}
