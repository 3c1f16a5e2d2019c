#include "talk/ms-talk-feature.h"

#include "export/ms-export-dialog.h"
#include "export/ms-window-view.h"
#include "model/ms-job.h"
#include "talk/edit/ms-slide-card.h"
#include "talk/edit/ms-slide-desk.h"
#include "talk/edit/ms-slide-field.h"
#include "talk/edit/ms-slide-list.h"
#include "talk/ms-annotations.h"
#include "window/ms-features.h"

bool ms_talk_feature_has_graph(void *feature) {
  return ms_display_get_stage(ms_window_get_display(((MsTalkFeature *)feature)->window)) != NULL;
}

/* The talk's notes and highlights are on screen too, and stay with the talk and not the slide. */
static void leave_out_annotations(MsViewSide *graph, MsArena *arena) {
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
  leave_out_annotations(&view.primary, arena);
  leave_out_annotations(&view.compared, arena);
  /* A lane diagram covers another part of each screen, and only the step's own camera avoids it. */
  const MsStep *step =
      ms_player_peek_step(ms_display_get_player(ms_window_get_display(self->window)));
  if (step && step->diagram)
    view.framing = (MsFraming){0};
  /* Below an outline there is a listing, which is where a step shows. */
  if (step && ms_display_is_split(ms_window_get_display(self->window)))
    view.primary.options.form = view.compared.options.form = MS_FORM_LISTING;
  ms_slide_forget_layout(&view);
  view.content = (MsSlideContent){0};
  return (MsSlide){.source = ms_projector_get_source(self->projector, view.primary.stage),
                   .view = view};
}

uint32_t ms_talk_feature_next_index(MsTalkFeature *self) {
  uint32_t in_hand = ms_draft_get_slide(self->draft);
  return in_hand == MS_NO_SLIDE ? ms_draft_get_talk(self->draft)->n_slides : in_hand + 1;
}

void ms_talk_feature_insert_slide(MsTalkFeature *self, uint32_t index, const MsSlide *slide,
                                  bool show) {
  g_autoptr(MsTalk) talk = ms_projector_anchor_talk(self->projector);
  ms_draft_change(self->draft, ms_talk_splice_slides(talk, index, 0, slide), NULL);
  ms_draft_choose_slide(self->draft, index, show);
  ms_window_show_card(self->window, self->card);
  if (show)
    ms_slide_card_edit_title(MS_SLIDE_CARD(self->card));
}

static bool shows_stage_of(MsTalkFeature *self, const MsSlide *slide) {
  MsDisplay *display = ms_window_get_display(self->window);
  return slide->view.primary.stage == ms_display_get_stage(display) &&
         (slide->view.primary.stage || ms_display_has_guest(display));
}

void ms_talk_feature_follow_slide(MsTalkFeature *self) {
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  if (slide && !shows_stage_of(self, slide))
    ms_draft_choose_slide(self->draft, ms_draft_get_slide(self->draft), true);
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

/* They are a layer of their own, which follows the slide as they are edited. */
static void show_own_notes(MsTalkFeature *self) {
  MsDisplay *display = ms_window_get_display(self->window);
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  const MsViewSide *sides[] = {slide ? &slide->view.primary : NULL,
                               slide ? &slide->view.compared : NULL};
  if (!slide)
    ms_display_set_layer(display, "slide-notes", NULL, NULL);
  for (size_t i = 0; slide && i < G_N_ELEMENTS(sides) && sides[i]->stage; i++)
    ms_display_set_layer(
        display, "slide-notes", sides[i]->stage,
        &(MsViewOptions){.n_notes = sides[i]->options.n_notes, .notes = sides[i]->options.notes});
}

/* A slide that is no graph leaves the display with a guest that has no stage. */
static void show_chosen_slide(MsTalkFeature *self) {
  MsDisplay *display = ms_window_get_display(self->window);
  MsView view = ms_draft_peek_slide(self->draft)->view;
  view.primary.options.n_notes = view.compared.options.n_notes = 0;
  if (view.primary.stage)
    ms_display_show_slide(display, &view, ms_view_step_at(&view, 0));
  else
    ms_display_show_guest(display, &(MsView){0}, MS_NO_STEP);
  show_own_notes(self);
  if (gtk_widget_get_mapped(gtk_widget_get_parent(self->card)))
    ms_window_show_card(self->window, self->card);
}

static void update_deck(MsTalkFeature *self) {
  g_autofree char *font = ms_window_get_code_font(self->window);
  ms_deck_set_talk(self->deck, ms_draft_get_talk(self->draft));
  ms_deck_set_font(self->deck, font);
}

static void update_middle(MsTalkFeature *self) {
  MsDisplay *display = ms_window_get_display(self->window);
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  bool had_cover = gtk_widget_get_parent(self->desk) != NULL;
  ms_window_set_cover(self->window, slide && !slide->view.primary.stage ? self->desk : NULL);
  if (had_cover && !slide && !ms_display_get_stage(display))
    ms_display_dismiss_guest(display);
  show_own_notes(self);
}

/* On to the slide's text, or back to its graph. */
static void title_entered(MsTalkFeature *self) {
  if (gtk_widget_get_parent(self->desk))
    gtk_widget_grab_focus(self->desk);
  else
    gtk_widget_activate_action(self->card, "win.focus-graph", NULL);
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
  bool wants_panel = !origin && (self->has_opened_talk || has_talk);
  if (wants_panel != self->panel_shown) {
    self->panel_shown = wants_panel;
    ms_window_set_side_panel(self->window, wants_panel ? self->panel : NULL, NULL);
  }
  ms_window_update_commands(self->window);
}

/* A slide is in hand for as long as it is on screen. */
static void display_changed(MsTalkFeature *self) {
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  if (slide && !shows_stage_of(self, slide))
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
  ms_job_cancel(&self->importing);
  g_clear_pointer(&self->watch, ms_file_watch_free);
  g_object_unref(self->projector);
  g_object_unref(self->panel);
  g_object_unref(self->desk);
  g_object_unref(self->deck);
  g_object_unref(self->draft);
  g_free(self);
}

static GtkWidget *new_list(MsTalkFeature *self) {
  GtkWidget *list = ms_slide_list_new(self->draft, self->deck);
  ms_window_listen(self->window, list, "annotation-picked", G_CALLBACK(annotation_picked), self);
  return list;
}

void ms_talk_attach(MsWindow *window) {
  MsTalkFeature *self = g_new0(MsTalkFeature, 1);
  MsDisplay *display = ms_window_get_display(window);
  self->window = window;
  self->draft = ms_draft_new();
  self->deck = ms_deck_new(ms_draft_get_talk(self->draft));
  /* First of all, since the other listeners ask the deck about the new talk. */
  ms_window_listen(window, self->draft, "changed", G_CALLBACK(update_deck), self);
  self->desk = g_object_ref_sink(ms_slide_desk_new(self->draft, self->deck));
  self->projector = ms_projector_new(self->draft, display, ms_window_get_navigator(window));
  self->section = new_list(self);
  self->panel = g_object_ref_sink(new_list(self));
  ms_window_keep(window, self, release);

  gtk_widget_set_vexpand(self->section, FALSE);
  gtk_widget_set_visible(self->section, FALSE);
  ms_window_add_side_section(window, self->section);
  self->card = ms_slide_card_new(self->draft, self->deck);
  ms_window_add_card(window, self->card);
  ms_window_listen(window, self->card, "title-entered", G_CALLBACK(title_entered), self);
  ms_talk_add_annotation_commands(self);
  ms_talk_add_slide_commands(self);
  ms_talk_add_content_commands(self);
  ms_talk_add_file_commands(self);
  ms_window_listen(window, self->draft, "changed", G_CALLBACK(update_middle), self);
  ms_window_listen(window, self->draft, "changed", G_CALLBACK(update_sidebar), self);
  ms_window_listen(window, self->draft, "slide-chosen", G_CALLBACK(show_chosen_slide), self);
  ms_window_listen(window, ms_window_get_document(window), "status-changed",
                   G_CALLBACK(update_sidebar), self);
  ms_window_listen(window, display, "shown", G_CALLBACK(display_changed), self);
}
