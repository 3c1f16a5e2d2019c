#include "canvas/ms-canvas-private.h"
#include "scene/query/ms-carry-over.h"

G_DEFINE_FINAL_TYPE(MsCanvas, ms_canvas, GTK_TYPE_WIDGET)

GtkWidget *ms_canvas_new(void) {
  return g_object_new(MS_TYPE_CANVAS, NULL);
}

bool ms_canvas_shows_stage(MsCanvas *self) {
  return self->placement && ms_scene_plan_stage(ms_placement_plan(self->placement)) == self->stage;
}

static void keep_options(MsCanvas *self, const MsViewOptions *options) {
  /* The new options may point into the old ones. */
  MsArena *old = self->options_arena;
  self->options_arena = ms_arena_new();
  self->options = ms_view_options_copy(self->options_arena, options);
  ms_arena_unref(old);
}

static void forget_place(MsCanvas *self) {
  self->options.unfolded = self->options.collapsed = self->options.only = (MsBlockSet){0};
  self->build.afresh = true;
  self->build.to_reveal = (MsElement){0};
  self->camera.automatic = true;
  ms_canvas_set_selection(self, (MsElement){0});
}

static void carry_place_over(MsCanvas *self, MsStage *old) {
  g_autoptr(MsCarrier) carrier = ms_carrier_new(old, self->stage);
  MsBlockSet *sets[] = {&self->options.unfolded, &self->options.collapsed, &self->options.only};
  for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
    *sets[i] = ms_carry_blocks(carrier, self->options_arena, *sets[i]);
  /* Quietly, since the old picture is still on screen; `ready` tells of the new one. */
  MsElement found = ms_carry_element(carrier, self->selection);
  if (!found.kind && self->selection.kind)
    found = ms_carry_element(carrier, ms_element_block(self->selection.block));
  self->selection = found;
}

void ms_canvas_set_stage(MsCanvas *self, MsStage *stage) {
  if (stage == self->stage)
    return;
  g_autoptr(MsStage) old = self->stage;
  self->stage = stage ? ms_stage_ref(stage) : NULL;
  self->finding = MS_NO_ID;
  g_clear_pointer(&self->line_rows, g_array_unref);
  self->range_start = (MsElement){0};
  self->picture.card_page = 0;
  self->camera.framing = (MsFraming){0};
  if (!stage || !old || !g_str_equal(stage->after->name, old->after->name))
    forget_place(self);
  else if (ms_is_read_anew(old, stage))
    carry_place_over(self, old);
  ms_canvas_rebuild(self);
}

MsStage *ms_canvas_get_stage(MsCanvas *self) {
  return self->stage;
}

void ms_canvas_set_options(MsCanvas *self, const MsViewOptions *options) {
  keep_options(self, options);
  ms_canvas_rebuild(self);
}

void ms_canvas_start_over(MsCanvas *self, const MsViewOptions *folds, MsFraming framing) {
  MsViewOptions options = self->options;
  options.unfolded = folds->unfolded;
  options.collapsed = folds->collapsed;
  self->build.starts_over = true;
  self->camera.framing = framing;
  self->camera.framed_wrap_width = folds->wrap_width;
  self->camera.users_zoom = 0;
  self->camera.automatic = true;
  ms_canvas_set_selection(self, (MsElement){0});
  ms_canvas_set_options(self, &options);
}

const MsViewOptions *ms_canvas_get_options(MsCanvas *self) {
  return &self->options;
}

void ms_canvas_set_moment(MsCanvas *self, MsMoment moment) {
  MsMoment old = self->moment;
  if (moment.mode == old.mode && moment.step == old.step && moment.t == old.t)
    return;
  self->moment = moment;
  self->build.to_follow |= moment.step != old.step;
  if (!ms_canvas_shows_stage(self))
    return;
  /* What lies above the lines in sight has another length in another mode. */
  if (moment.mode != old.mode && ms_canvas_shows_text(self) && !self->partner)
    ms_canvas_shift_camera(self, ms_canvas_anchor_shift(self, self->placement));
  self->shown = moment;
  ms_canvas_redraw(self);
  if (moment.mode == old.mode && moment.step == old.step)
    return;
  g_clear_pointer(&self->picture.card, cairo_surface_destroy);
  if (moment.mode != old.mode)
    ms_canvas_search_again(self);
  ms_canvas_keep_margins(self, self->picture.size);
  ms_canvas_follow_step(self);
  ms_canvas_update_accessible(self);
}

MsMoment ms_canvas_get_moment(MsCanvas *self) {
  return self->moment;
}

bool ms_canvas_is_ready(MsCanvas *self) {
  return !self->build.job;
}

MsPlacement *ms_canvas_get_placement(MsCanvas *self) {
  return self->placement;
}

static MsTheme desktop_theme(void) {
  AdwStyleManager *style = adw_style_manager_get_default();
  bool dark = adw_style_manager_get_dark(style);
  if (adw_style_manager_get_high_contrast(style))
    return dark ? MS_THEME_CONTRAST_DARK : MS_THEME_CONTRAST_LIGHT;
  return dark ? MS_THEME_DARK : MS_THEME_LIGHT;
}

MsLook ms_canvas_get_look(MsCanvas *self) {
  bool has_finding = ms_canvas_shows_stage(self) && self->finding < self->stage->n_findings;
  return (MsLook){
      .theme = desktop_theme(),
      .viewport = ms_canvas_viewport(self),
      .zoom = self->camera.now.zoom,
      .selection = self->selection,
      .range_start = self->range_start,
      .search = self->search.text,
      .matches = self->search.matches,
      .line_rows = ms_canvas_shows_stage(self) ? self->line_rows : NULL,
      .finding = has_finding ? &self->stage->findings[self->finding] : NULL,
      .compared = self->partner != NULL,
  };
}

void ms_canvas_select(MsCanvas *self, MsElement range_start, MsElement element) {
  bool same = ms_element_equal(element, self->selection) &&
              ms_element_equal(range_start, self->range_start);
  self->range_start = range_start;
  self->selection = element;
  if (same)
    return;
  ms_canvas_redraw(self);
  ms_canvas_update_accessible(self);
  g_signal_emit_by_name(self, "selection-changed");
}

void ms_canvas_set_selection(MsCanvas *self, MsElement element) {
  ms_canvas_select(self, (MsElement){0}, element);
}

MsElement ms_canvas_get_selection(MsCanvas *self) {
  return self->selection;
}

const MsInstr *ms_canvas_get_selected_instr(MsCanvas *self) {
  if (!self->placement || !ms_element_has_instr(self->selection))
    return NULL;
  return ms_scene_plan_instr(ms_placement_plan(self->placement), self->selection.instr,
                             self->shown);
}

static void take_users_options(MsCanvas *self, const MsViewOptions *options) {
  ms_canvas_set_options(self, options);
  g_signal_emit_by_name(self, "options-changed");
}

void ms_canvas_reveal(MsCanvas *self, MsElement element) {
  self->build.to_reveal = element;
  if (!ms_canvas_is_ready(self) || !self->placement)
    return;
  g_autoptr(MsArena) arena = ms_arena_new();
  MsViewOptions options = self->options;
  if (ms_options_reveal(&options, arena, ms_placement_plan(self->placement), self->shown,
                        element)) {
    take_users_options(self, &options);
    return;
  }
  MsRect rect;
  self->build.to_reveal = (MsElement){0};
  if (ms_locate_element(self->placement, self->shown, element, &rect))
    ms_canvas_bring_into_sight(self, rect, rect);
}

void ms_canvas_go_to(MsCanvas *self, MsElement element) {
  ms_canvas_set_selection(self, element);
  ms_canvas_reveal(self, element);
}

void ms_canvas_set_line_rows(MsCanvas *self, GArray *rows) {
  if (!rows && !self->line_rows)
    return;
  g_clear_pointer(&self->line_rows, g_array_unref);
  if (rows && rows->len > 0) {
    self->line_rows = g_array_copy(rows);
    g_array_sort(self->line_rows, ms_element_compare_instrs);
  }
  ms_canvas_redraw(self);
}

void ms_canvas_show_finding(MsCanvas *self, uint32_t index) {
  self->finding = index;
  ms_canvas_redraw(self);
  if (!self->stage || index >= self->stage->n_findings)
    return;
  const MsFinding *finding = &self->stage->findings[index];
  MsElement element = finding->instr == MS_NO_ID ? ms_element_block(finding->block)
                                                 : ms_element_instr(finding->block, finding->instr);
  MsRect heart, block;
  if (!ms_canvas_is_ready(self) ||
      !ms_locate_element(self->placement, self->shown, element, &heart)) {
    ms_canvas_reveal(self, element);
    return;
  }
  MsRect all = heart;
  for (uint32_t i = 0; i < finding->n_path; i++)
    if (ms_locate_element(self->placement, self->shown, ms_element_block(finding->path[i]), &block))
      all = ms_rect_union(all, block);
  ms_canvas_bring_into_sight(self, all, heart);
}

typedef bool (*Toggle)(MsViewOptions *, MsArena *, const MsScenePlan *, MsBlockId);

/* The block is selected, so that it is the one that stays in place. */
static void toggle_block(MsCanvas *self, Toggle toggle, MsBlockId block) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsViewOptions options = self->options;
  if (!ms_canvas_shows_stage(self) ||
      !toggle(&options, arena, ms_placement_plan(self->placement), block))
    return;
  take_users_options(self, &options);
  ms_canvas_set_selection(self, ms_element_block(block));
}

void ms_canvas_toggle_group(MsCanvas *self, MsBlockId block) {
  toggle_block(self, ms_options_toggle_group, block);
}

void ms_canvas_toggle_fold(MsCanvas *self, MsBlockId block) {
  toggle_block(self, ms_options_toggle_fold, block);
}

void ms_canvas_set_font(MsCanvas *self, const char *family) {
  ms_painter_free(self->picture.painter);
  self->picture.painter = ms_painter_new(family);
  ms_canvas_redraw_all(self);
}

static void ms_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  MsCanvas *self = MS_CANVAS(widget);
  if (width == self->picture.size.width && height == self->picture.size.height)
    return;
  MsSize old = self->picture.size;
  self->picture.size = (MsSize){width, height};
  g_clear_pointer(&self->picture.card, cairo_surface_destroy);
  ms_canvas_redraw(self);
  if (self->camera.automatic)
    ms_canvas_take_best_view(self, adw_animation_get_state(self->camera.animation) ==
                                       ADW_ANIMATION_PLAYING);
  else
    ms_canvas_keep_margins(self, old);
  ms_canvas_rewrap(self);
}

static void ms_canvas_dispose(GObject *object) {
  MsCanvas *self = MS_CANVAS(object);
  ms_canvas_share_camera(self, NULL);
  ms_canvas_cancel_build(self);
  ms_canvas_clear_search(self);
  g_clear_pointer(&self->placement, ms_placement_unref);
  g_clear_pointer(&self->stage, ms_stage_unref);
  /* A playing animation holds a reference to itself, and would call back. */
  if (self->glide.animation) {
    adw_animation_reset(self->glide.animation);
    adw_animation_reset(self->camera.animation);
  }
  g_clear_object(&self->glide.animation);
  g_clear_object(&self->camera.animation);
  g_clear_pointer(&self->glide.from, ms_placement_unref);
  g_clear_handle_id(&self->adjusting, g_source_remove);
  ms_canvas_clear_picture(self);
  G_OBJECT_CLASS(ms_canvas_parent_class)->dispose(object);
}

static void ms_canvas_finalize(GObject *object) {
  MsCanvas *self = MS_CANVAS(object);
  g_free(self->search.text);
  g_clear_pointer(&self->line_rows, g_array_unref);
  for (size_t i = 0; i < G_N_ELEMENTS(self->adjustments); i++)
    g_object_unref(self->adjustments[i]);
  ms_painter_free(self->picture.painter);
  ms_arena_unref(self->options_arena);
  G_OBJECT_CLASS(ms_canvas_parent_class)->finalize(object);
}

static void ms_canvas_class_init(MsCanvasClass *klass) {
  static const char *const plain_signals[] = {
      "selection-changed", "options-changed", "camera-changed", "matches-changed", "ready",
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_canvas_dispose;
  G_OBJECT_CLASS(klass)->finalize = ms_canvas_finalize;
  widget_class->size_allocate = ms_canvas_size_allocate;
  widget_class->snapshot = ms_canvas_snapshot;
  ms_canvas_keep_frame_memory();
  gtk_widget_class_set_css_name(widget_class, "canvas");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  for (size_t i = 0; i < G_N_ELEMENTS(plain_signals); i++)
    g_signal_new(plain_signals[i], MS_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
  g_signal_new("context-menu", MS_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("layout-failed", MS_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_STRING);
}

static void ms_canvas_init(MsCanvas *self) {
  self->options_arena = ms_arena_new();
  self->moment = self->shown = MS_MOMENT_FINISHED;
  self->finding = MS_NO_ID;
  self->minimap.enabled = true;
  self->picture.painter = ms_painter_new(NULL);
  g_object_set(self, "focusable", true, "hexpand", true, "vexpand", true, "overflow",
               GTK_OVERFLOW_HIDDEN, NULL);
  ms_canvas_init_build(self);
  ms_canvas_init_camera(self);
  ms_canvas_init_pointer(self);
  ms_canvas_init_keys(self);
  ms_canvas_init_text(self);
  ms_canvas_update_accessible(self);
  g_signal_connect_object(adw_style_manager_get_default(), "notify",
                          G_CALLBACK(ms_canvas_redraw_all), self, G_CONNECT_SWAPPED);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(ms_canvas_redraw_all), NULL);
}
