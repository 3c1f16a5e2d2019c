#include "model/ms-display.h"

#include "model/ms-layers.h"
#include "model/ms-signals.h"

#include <glib/gi18n-lib.h>

/* An MsShow with all that it points to. All zeros is an empty one. */
typedef struct {
  MsShow show;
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
  MsMode mode;
  MsMode own_mode; /* What to go back to after a guest. */
  uint32_t own_step;
  bool switches[N_PROPS];
  MsLayers *layers;
  uint64_t options_serial;
  MsSelection selection; /* Holds a reference to its stage. */
};

G_DEFINE_FINAL_TYPE(MsDisplay, ms_display, G_TYPE_OBJECT)

enum {
  SHOWN,
  VIEW_CHANGED,
  SELECTION_CHANGED,
  REVEAL,
  N_SIGNALS
};
static unsigned signals[N_SIGNALS];

static void kept_clear(Kept *kept) {
  g_clear_pointer(&kept->pairs, ms_step_pairs_free);
  g_clear_pointer(&kept->arena, ms_arena_unref);
  kept->show = (MsShow){0};
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kept, kept_clear)

static Kept keep(const MsShow *show) {
  if (!show)
    return (Kept){0};
  Kept kept = {.show = *show, .arena = ms_arena_new()};
  kept.show.heading = ms_arena_strdup(kept.arena, show->heading);
  kept.show.compared_heading = ms_arena_strdup(kept.arena, show->compared_heading);
  if (show->difference)
    kept.show.difference = ms_arena_memdup(kept.arena, show->difference, sizeof *show->difference);
  kept.show.caption = ms_arena_strdup(kept.arena, show->caption);
  kept.show.banner = ms_arena_strdup(kept.arena, show->banner);
  ms_arena_own(kept.arena, ms_stage_ref(show->stage), (GDestroyNotify)ms_stage_unref);
  if (show->compared) {
    ms_arena_own(kept.arena, ms_stage_ref(show->compared), (GDestroyNotify)ms_stage_unref);
    kept.pairs = ms_step_pairs_new(show->stage, show->compared, show->difference);
  }
  return kept;
}

MsDisplay *ms_display_new(void) {
  return g_object_new(MS_TYPE_DISPLAY, NULL);
}

MsPlayer *ms_display_get_player(MsDisplay *self) {
  return self->player;
}

bool ms_display_has_guest(MsDisplay *self) {
  return self->guest.show.stage != NULL;
}

static const Kept *in_front(MsDisplay *self) {
  return ms_display_has_guest(self) ? &self->guest : &self->own;
}

const MsShow *ms_display_get_show(MsDisplay *self) {
  return &in_front(self)->show;
}

static void put_up(MsDisplay *self, uint32_t step) {
  const MsShow *show = ms_display_get_show(self);
  ms_layers_keep_only(self->layers, show->stage, show->compared);
  ms_player_set_stage(self->player, show->stage, step);
  g_signal_emit(self, signals[SHOWN], 0);
}

void ms_display_set_show(MsDisplay *self, const MsShow *show, uint32_t step) {
  G_GNUC_UNUSED g_auto(Kept) old = self->own;
  self->own = keep(show);
  self->own_step = step;
  if (!ms_display_has_guest(self))
    put_up(self, step);
}

void ms_display_show_guest(MsDisplay *self, const MsShow *show, MsMode mode, uint32_t step) {
  if (!ms_display_has_guest(self)) {
    self->own_mode = self->mode;
    self->own_step = ms_player_get_step(self->player);
  }
  G_GNUC_UNUSED g_auto(Kept) old = self->guest;
  self->guest = keep(show);
  self->mode = mode;
  put_up(self, step);
  g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

void ms_display_dismiss_guest(MsDisplay *self) {
  if (!ms_display_has_guest(self))
    return;
  G_GNUC_UNUSED g_auto(Kept) old = self->guest;
  self->guest = (Kept){0};
  self->mode = self->own_mode;
  put_up(self, self->own_step);
  g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

uint32_t ms_display_get_panes(MsDisplay *self, MsPane panes[2]) {
  const Kept *kept = in_front(self);
  const MsShow *show = &kept->show;
  if (!show->stage)
    return 0;
  if (self->mode != MS_MODE_SIDE_BY_SIDE) {
    panes[0] = (MsPane){show->stage, ms_player_get_moment(self->player, (MsView)self->mode)};
    return 1;
  }
  if (show->compared) {
    MsMoment moment = ms_player_get_moment(self->player, MS_VIEW_DIFF);
    panes[0] = (MsPane){show->stage, moment, show->heading};
    panes[1] =
        (MsPane){show->compared, ms_step_pairs_follow(kept->pairs, moment), show->compared_heading};
  } else {
    panes[0] = (MsPane){show->stage, ms_player_get_moment(self->player, MS_VIEW_BEFORE),
                        show->heading ? show->heading : _("Before")};
    panes[1] = (MsPane){show->stage, ms_player_get_moment(self->player, MS_VIEW_AFTER),
                        show->compared_heading ? show->compared_heading : _("After")};
  }
  return 2;
}

uint32_t ms_display_first_difference(MsDisplay *self) {
  const MsStepPairs *pairs = in_front(self)->pairs;
  return pairs ? ms_step_pairs_first_difference(pairs) : MS_NO_STEP;
}

MsMode ms_display_get_mode(MsDisplay *self) {
  return self->mode;
}

void ms_display_set_mode(MsDisplay *self, MsMode mode) {
  if (mode == self->mode)
    return;
  self->mode = mode;
  g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

static void options_changed(MsDisplay *self) {
  self->options_serial++;
  g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

uint64_t ms_display_get_options_serial(MsDisplay *self) {
  return self->options_serial;
}

void ms_display_set_layer(MsDisplay *self, const char *name, MsStage *stage,
                          const MsViewOptions *options) {
  if (ms_layers_set(self->layers, name, stage, options))
    options_changed(self);
}

MsViewOptions ms_display_get_options(MsDisplay *self, MsStage *stage, MsArena *arena) {
  MsViewOptions options = ms_layers_merge(self->layers, stage, arena);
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
  signals[SELECTION_CHANGED] = ms_signal_new(klass, "selection-changed");
  signals[REVEAL] = g_signal_new("reveal", MS_TYPE_DISPLAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void ms_display_init(MsDisplay *self) {
  self->player = ms_player_new();
  self->layers = ms_layers_new();
}
