#include "model/ms-display.h"

#include "model/ms-layers.h"
#include "model/ms-signals.h"

/* A view with all that it points to. */
typedef struct {
  MsView view;
  MsArena *arena;
  MsStepPairs *pairs;
} Kept;

enum {
  PROP_SHOW_ROUTINE = 1,
  PROP_HIDE_FLAG_CHANGES,
  PROP_CHANGES_ONLY,
  PROP_UNFOLD_ALL,
  N_PROPS
};

struct _MsDisplay {
  GObject parent_instance;
  MsPlayer *player;
  Kept own;
  Kept guest;
  uint32_t own_step; /* To go back to after a guest. */
  MsForm form;
  bool form_is_chosen;
  bool form_is_slides; /* The guest's form counts instead. */
  char *form_is_for;   /* The name of the function that `form` was found to suit, or NULL. */
  MsEngine engine;
  bool switches[N_PROPS];
  MsLayers *layers;
  uint64_t options_serial;
  MsSelection selection; /* Holds a reference to its stage. */
};

G_DEFINE_FINAL_TYPE(MsDisplay, ms_display, G_TYPE_OBJECT)

enum {
  SHOWN,
  VIEW_CHANGED,
  SLIDE_SHOWN,
  SELECTION_CHANGED,
  REVEAL,
  N_SIGNALS
};
static unsigned signals[N_SIGNALS];

static void kept_clear(Kept *kept) {
  g_clear_pointer(&kept->pairs, ms_step_pairs_free);
  g_clear_pointer(&kept->arena, ms_arena_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kept, kept_clear)

static Kept keep(const MsView *view) {
  MsArena *arena = ms_arena_new();
  return (Kept){
      .view = ms_view_copy(arena, view), .arena = arena, .pairs = ms_view_pair_steps(view)};
}

MsDisplay *ms_display_new(void) {
  return g_object_new(MS_TYPE_DISPLAY, NULL);
}

MsPlayer *ms_display_get_player(MsDisplay *self) {
  return self->player;
}

bool ms_display_has_guest(MsDisplay *self) {
  return self->guest.arena != NULL;
}

static Kept *in_front(MsDisplay *self) {
  return ms_display_has_guest(self) ? &self->guest : &self->own;
}

const MsView *ms_display_get_view(MsDisplay *self) {
  return &in_front(self)->view;
}

MsStage *ms_display_get_stage(MsDisplay *self) {
  return in_front(self)->view.primary.stage;
}

/* Once for each function, so that the form holds from pass to pass. */
static void suit_form(MsDisplay *self, MsStage *stage) {
  const char *name = stage ? stage->after->name : NULL;
  if (self->form_is_chosen || self->form_is_slides || g_strcmp0(name, self->form_is_for) == 0)
    return;
  g_free(self->form_is_for);
  self->form_is_for = g_strdup(name);
  self->form = stage ? ms_form_that_suits(stage) : self->form;
}

static void put_up(MsDisplay *self, uint32_t step) {
  const MsView *view = ms_display_get_view(self);
  suit_form(self, view->primary.stage);
  ms_layers_keep_only(self->layers, view->primary.stage, view->compared.stage);
  ms_player_set_stage(self->player, view->primary.stage, step);
  g_signal_emit(self, signals[SHOWN], 0);
}

void ms_display_set_view(MsDisplay *self, const MsView *view, uint32_t step) {
  g_auto(Kept) old = self->own;
  self->own = keep(view);
  self->own.view.mode = old.view.mode;
  self->own_step = step;
  if (!ms_display_has_guest(self))
    put_up(self, step);
}

static void replace_guest(MsDisplay *self, Kept guest, uint32_t step, bool is_slide) {
  if (!ms_display_has_guest(self))
    self->own_step = ms_player_get_step(self->player);
  self->form_is_slides = is_slide;
  G_GNUC_UNUSED g_auto(Kept) old = self->guest;
  self->guest = guest;
  put_up(self, step);
  g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

void ms_display_show_guest(MsDisplay *self, const MsView *view, uint32_t step) {
  replace_guest(self, keep(view), step, false);
}

static void take_layers(MsDisplay *self, const MsViewSide *side) {
  if (!side->stage)
    return;
  MsViewOptions overlay = side->options;
  overlay.only = (MsBlockSet){0};
  ms_display_set_layer(self, "slide", side->stage, &overlay);
  ms_display_set_layer(self, "alone", side->stage, &(MsViewOptions){.only = side->options.only});
}

void ms_display_show_slide(MsDisplay *self, const MsView *view, uint32_t step) {
  const MsViewOptions *options = &view->primary.options;
  replace_guest(self, keep(view), step, true);
  g_object_set(self, "show-routine", options->show_routine, "hide-flag-changes",
               options->hide_flag_changes, "changes-only", options->changes_only, "unfold-all",
               options->unfold_all, NULL);
  ms_display_set_engine(self, options->engine);
  take_layers(self, &view->primary);
  take_layers(self, &view->compared);
  g_signal_emit(self, signals[SLIDE_SHOWN], 0);
}

void ms_display_dismiss_guest(MsDisplay *self) {
  if (ms_display_has_guest(self))
    replace_guest(self, (Kept){0}, self->own_step, false);
}

uint32_t ms_display_get_panes(MsDisplay *self, MsPane panes[MS_MOST_PANES]) {
  const Kept *kept = in_front(self);
  MsMoment now = ms_player_get_moment(self->player, kept->view.mode);
  return kept->view.primary.stage ? ms_view_panes(&kept->view, kept->pairs, now.step, now.t, panes)
                                  : 0;
}

uint32_t ms_display_first_difference(MsDisplay *self) {
  const MsStepPairs *pairs = in_front(self)->pairs;
  return pairs ? ms_step_pairs_first_difference(pairs) : MS_NO_STEP;
}

void ms_display_show_difference(MsDisplay *self) {
  ms_display_set_mode(self, MS_VIEW_SIDE_BY_SIDE);
  ms_player_go_to(self->player, ms_display_first_difference(self));
}

MsViewMode ms_display_get_mode(MsDisplay *self) {
  return in_front(self)->view.mode;
}

void ms_display_set_mode(MsDisplay *self, MsViewMode mode) {
  if (mode == in_front(self)->view.mode)
    return;
  in_front(self)->view.mode = mode;
  g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

static void options_changed(MsDisplay *self) {
  self->options_serial++;
  g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

MsForm ms_display_get_form(MsDisplay *self) {
  return self->form_is_slides ? self->guest.view.primary.options.form : self->form;
}

bool ms_display_is_split(MsDisplay *self) {
  return !self->form_is_slides && self->form == MS_FORM_OUTLINE;
}

void ms_display_set_form(MsDisplay *self, MsForm form) {
  self->form = form;
  self->form_is_chosen = true;
  self->form_is_slides = false;
  g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

MsEngine ms_display_get_engine(MsDisplay *self) {
  return self->engine;
}

void ms_display_set_engine(MsDisplay *self, MsEngine engine) {
  if (engine == self->engine)
    return;
  self->engine = engine;
  options_changed(self);
}

uint64_t ms_display_get_options_serial(MsDisplay *self) {
  return self->options_serial;
}

void ms_display_set_layer(MsDisplay *self, const char *name, MsStage *stage,
                          const MsViewOptions *options) {
  if (ms_layers_set(self->layers, name, stage, options))
    options_changed(self);
}

void ms_display_show_alone(MsDisplay *self, MsBlockSet blocks) {
  const MsView *view = ms_display_get_view(self);
  ms_display_set_layer(self, "alone", view->primary.stage, &(MsViewOptions){.only = blocks});
  if (view->compared.stage)
    ms_display_set_layer(self, "alone", view->compared.stage, &(MsViewOptions){.only = blocks});
}

MsViewOptions ms_display_get_options(MsDisplay *self, MsStage *stage, MsArena *arena) {
  MsViewOptions options = ms_layers_merge(self->layers, stage, arena);
  options.engine = self->engine;
  options.show_routine = self->switches[PROP_SHOW_ROUTINE];
  options.hide_flag_changes = self->switches[PROP_HIDE_FLAG_CHANGES];
  options.changes_only = self->switches[PROP_CHANGES_ONLY];
  options.unfold_all = self->switches[PROP_UNFOLD_ALL];
  return options;
}

MsSelection ms_display_get_selection(MsDisplay *self) {
  return self->selection;
}

void ms_display_set_selection(MsDisplay *self, MsSelection selection) {
  if (!selection.stage || selection.element.kind == MS_ELEMENT_NONE)
    selection = (MsSelection){0};
  if (selection.stage == self->selection.stage && selection.instr == self->selection.instr &&
      ms_element_equal(selection.element, self->selection.element))
    return;
  G_GNUC_UNUSED g_autoptr(MsStage) old = self->selection.stage;
  self->selection = selection;
  if (selection.stage)
    ms_stage_ref(selection.stage);
  g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

void ms_display_reveal(MsDisplay *self, MsElement element) {
  g_signal_emit(self, signals[REVEAL], 0, &element);
}

static void ms_display_get_property(GObject *object, unsigned id, GValue *value,
                                    GParamSpec *pspec) {
  g_value_set_boolean(value, MS_DISPLAY(object)->switches[id]);
}

static void ms_display_set_property(GObject *object, unsigned id, const GValue *value,
                                    GParamSpec *pspec) {
  MsDisplay *self = MS_DISPLAY(object);
  bool on = g_value_get_boolean(value);
  if (on == self->switches[id])
    return;
  self->switches[id] = on;
  options_changed(self);
}

static void ms_display_finalize(GObject *object) {
  MsDisplay *self = MS_DISPLAY(object);
  g_clear_pointer(&self->selection.stage, ms_stage_unref);
  ms_layers_free(self->layers);
  g_free(self->form_is_for);
  kept_clear(&self->own);
  kept_clear(&self->guest);
  g_object_unref(self->player);
  G_OBJECT_CLASS(ms_display_parent_class)->finalize(object);
}

static void install_switch(GObjectClass *klass, unsigned id, const char *name) {
  g_object_class_install_property(
      klass, id,
      g_param_spec_boolean(name, NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void ms_display_class_init(MsDisplayClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = ms_display_get_property;
  object_class->set_property = ms_display_set_property;
  object_class->finalize = ms_display_finalize;
  install_switch(object_class, PROP_SHOW_ROUTINE, "show-routine");
  install_switch(object_class, PROP_HIDE_FLAG_CHANGES, "hide-flag-changes");
  install_switch(object_class, PROP_CHANGES_ONLY, "changes-only");
  install_switch(object_class, PROP_UNFOLD_ALL, "unfold-all");

  signals[SHOWN] = ms_signal_new(klass, "shown");
  signals[VIEW_CHANGED] = ms_signal_new(klass, "view-changed");
  signals[SLIDE_SHOWN] = ms_signal_new(klass, "slide-shown");
  signals[SELECTION_CHANGED] = ms_signal_new(klass, "selection-changed");
  signals[REVEAL] = g_signal_new("reveal", MS_TYPE_DISPLAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void ms_display_init(MsDisplay *self) {
  self->player = ms_player_new();
  self->layers = ms_layers_new();
}
