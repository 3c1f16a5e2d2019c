#include "talk/ms-talk-feature.h"

#include "export/ms-window-view.h"
#include "model/ms-job.h"
#include "talk/ms-annotations.h"
#include "talk/ms-slide-card.h"
#include "talk/ms-slide-list.h"
#include "window/ms-features.h"

bool ms_talk_feature_has_graph(void *feature) {
  return ms_display_get_stage(ms_window_get_display(((MsTalkFeature *)feature)->window)) != NULL;
}

/* The talk's highlights are among the marks on screen, and stay with the talk and not the slide. */
static void leave_out_highlights(MsViewSide *graph, MsArena *arena) {
  MsMark *kept = ms_arena_new0(arena, MsMark, graph->options.n_marks);
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < graph->options.n_marks; i++)
    if (graph->options.marks[i].slot != MS_HIGHLIGHT_SLOT)
      kept[n_kept++] = graph->options.marks[i];
  graph->options.marks = kept;
  graph->options.n_marks = n_kept;
  graph->options.n_notes = 0;
}

MsSlide ms_talk_feature_capture(MsTalkFeature *self, MsArena *arena) {
  MsView view = ms_window_get_view(self->window);
  leave_out_highlights(&view.primary, arena);
  leave_out_highlights(&view.compared, arena);
  /* A lane diagram covers another part of each screen, and only the step's own camera avoids it. */
  const MsStep *step =
      ms_player_peek_step(ms_display_get_player(ms_window_get_display(self->window)));
  if (step && step->diagram)
    view.framing = (MsFraming){0};
  return (MsSlide){ms_projector_get_source(self->projector, view.primary.stage), view};
}

void ms_talk_feature_show_annotation(MsTalkFeature *self, uint32_t annotation) {
  g_autoptr(MsTalk) talk = ms_talk_ref(ms_draft_get_talk(self->draft));
  const MsAnchor *anchor = talk->annotations[annotation].anchors;
  MsDisplay *display = ms_window_get_display(self->window);
  if (ms_display_get_stage(display) != anchor->stage)
    ms_display_show_slide(display, &(MsView){.primary.stage = anchor->stage}, MS_NO_STEP);
  ms_display_reveal(display, anchor->element);
}

void ms_talk_feature_show_start(MsTalkFeature *self) {
  const MsTalk *talk = ms_draft_get_talk(self->draft);
  if (talk->n_slides > 0)
    ms_draft_choose_slide(self->draft, 0, true);
  else if (talk->n_annotations > 0)
    ms_talk_feature_show_annotation(self, 0);
}

static void show_chosen_slide(MsTalkFeature *self) {
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  ms_display_show_slide(ms_window_get_display(self->window), &slide->view,
                        ms_view_step_at(&slide->view, 0));
}

static void annotation_picked(MsTalkFeature *self, unsigned annotation) {
  ms_draft_choose_slide(self->draft, MS_NO_SLIDE, false);
  ms_talk_feature_show_annotation(self, annotation);
}

static void update_sidebar(MsTalkFeature *self) {
  const MsOrigin *origin = ms_document_get_origin(ms_window_get_document(self->window));
  g_autofree char *source = origin ? g_filename_display_basename(origin->name) : NULL;
  ms_projector_set_source(self->projector, source);

  bool has_talk = !ms_draft_is_empty(self->draft);
  gtk_widget_set_visible(self->section, has_talk);
  bool wants_panel = !origin && self->has_opened_talk;
  if (wants_panel != self->panel_shown) {
    self->panel_shown = wants_panel;
    ms_window_set_side_panel(self->window, wants_panel ? self->panel : NULL);
  }
  ms_window_update_commands(self->window);
}

/* A slide is in hand for as long as it is on screen. */
static void display_changed(MsTalkFeature *self) {
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  if (slide &&
      slide->view.primary.stage != ms_display_get_stage(ms_window_get_display(self->window)))
    ms_draft_choose_slide(self->draft, MS_NO_SLIDE, false);
}

static void release(void *data) {
  MsTalkFeature *self = data;
  if (self->presenter)
    gtk_window_destroy(self->presenter);
  g_clear_weak_pointer(&self->presenter);
  ms_job_cancel(&self->opening);
  ms_job_cancel(&self->saving);
  ms_job_cancel(&self->reloading);
  g_clear_pointer(&self->watch, ms_file_watch_free);
  g_object_unref(self->projector);
  g_object_unref(self->panel);
  g_object_unref(self->draft);
  g_free(self);
}

static GtkWidget *new_list(MsTalkFeature *self) {
  GtkWidget *list = ms_slide_list_new(self->draft);
  ms_window_listen(self->window, list, "annotation-picked", G_CALLBACK(annotation_picked), self);
  return list;
}

void ms_talk_attach(MsWindow *window) {
  MsTalkFeature *self = g_new0(MsTalkFeature, 1);
  MsDisplay *display = ms_window_get_display(window);
  self->window = window;
  self->draft = ms_draft_new();
  self->projector = ms_projector_new(self->draft, display, ms_window_get_navigator(window));
  self->section = new_list(self);
  self->panel = g_object_ref_sink(new_list(self));
  ms_window_keep(window, self, release);

  gtk_widget_set_vexpand(self->section, FALSE);
  gtk_widget_set_visible(self->section, FALSE);
  ms_window_add_side_section(window, self->section);
  self->card = ms_slide_card_new(self->draft);
  ms_window_add_card(window, self->card);
  ms_talk_add_annotation_commands(self);
  ms_talk_add_slide_commands(self);
  ms_talk_add_file_commands(self);
  ms_window_listen(window, self->draft, "changed", G_CALLBACK(update_sidebar), self);
  ms_window_listen(window, self->draft, "slide-chosen", G_CALLBACK(show_chosen_slide), self);
  ms_window_listen(window, ms_window_get_document(window), "status-changed",
                   G_CALLBACK(update_sidebar), self);
  ms_window_listen(window, display, "shown", G_CALLBACK(display_changed), self);
}
