/* The commands that add, arrange and present slides. */
#include "talk/ms-talk-feature.h"

#include "export/ms-export-dialog.h"
#include "talk/present/ms-presenter.h"

#include <glib/gi18n-lib.h>

static uint32_t in_hand(void *data) {
  return ms_draft_get_slide(((MsTalkFeature *)data)->draft);
}

static MsTalk *talk_of(void *data) {
  return ms_draft_get_talk(((MsTalkFeature *)data)->draft);
}

static bool has_slides(void *data) {
  return talk_of(data)->n_slides > 0;
}

static bool has_slide_in_hand(void *data) {
  return in_hand(data) != MS_NO_SLIDE;
}

static bool can_update(void *data) {
  return has_slide_in_hand(data) && ms_talk_feature_has_graph(data);
}

static bool can_move_up(void *data) {
  return has_slide_in_hand(data) && in_hand(data) > 0;
}

static bool can_move_down(void *data) {
  return has_slide_in_hand(data) && in_hand(data) + 1 < talk_of(data)->n_slides;
}

static bool can_present(void *data) {
  return has_slides(data) || ms_talk_feature_has_graph(data);
}

static MsTalk *splice_capture(MsTalkFeature *self, uint32_t index, uint32_t n_removed,
                              const MsSlide *slide) {
  g_autoptr(MsTalk) talk = ms_projector_anchor_talk(self->projector);
  return ms_talk_splice_slides(talk, index, n_removed, slide);
}

static void add_slide(void *data) {
  MsTalkFeature *self = data;
  g_autoptr(MsArena) arena = ms_arena_new();
  MsSlide slide = ms_talk_feature_capture(self, arena);
  ms_talk_feature_insert_slide(self, ms_talk_feature_next_index(self), &slide, false);
}

static void duplicate_slide(void *data) {
  MsTalkFeature *self = data;
  ms_talk_feature_insert_slide(self, in_hand(self) + 1, ms_draft_peek_slide(self->draft), true);
}

static void keep_notes(MsViewSide *side, const MsViewSide *old) {
  if (side->stage != old->stage)
    return;
  side->options.n_notes = old->options.n_notes;
  side->options.notes = old->options.notes;
}

/* A slide that plays several steps keeps them, and its camera goes on following them. */
static void update_slide(void *data) {
  MsTalkFeature *self = data;
  g_autoptr(MsArena) arena = ms_arena_new();
  const MsView *old = &ms_draft_peek_slide(self->draft)->view;
  MsSlide slide = ms_talk_feature_capture(self, arena);
  slide.view.title = old->title;
  slide.view.speaker_notes = old->speaker_notes;
  slide.view.content = old->content;
  keep_notes(&slide.view.primary, &old->primary);
  keep_notes(&slide.view.compared, &old->compared);
  if (ms_view_n_stops(old) > 1) {
    slide.view.first_step = old->first_step;
    slide.view.last_step = old->last_step;
    slide.view.framing = (MsFraming){0};
  }
  ms_draft_change(self->draft, splice_capture(self, in_hand(self), 1, &slide), NULL);
}

static void delete_slide(void *data) {
  MsTalkFeature *self = data;
  ms_draft_change(self->draft, ms_talk_splice_slides(talk_of(self), in_hand(self), 1, NULL), NULL);
  ms_draft_choose_slide(self->draft, in_hand(self), true);
}

static void move_to(MsTalkFeature *self, uint32_t index) {
  ms_draft_change(self->draft, ms_talk_move_slide(talk_of(self), in_hand(self), index), NULL);
  ms_draft_choose_slide(self->draft, index, false);
}

static void move_up(void *data) {
  move_to(data, in_hand(data) - 1);
}

static void move_down(void *data) {
  move_to(data, in_hand(data) + 1);
}

static void next_slide(void *data) {
  uint32_t next = has_slide_in_hand(data) ? in_hand(data) + 1 : 0;
  ms_draft_choose_slide(((MsTalkFeature *)data)->draft, MIN(next, talk_of(data)->n_slides - 1),
                        true);
}

static void previous_slide(void *data) {
  uint32_t from = has_slide_in_hand(data) ? in_hand(data) : talk_of(data)->n_slides;
  ms_draft_choose_slide(((MsTalkFeature *)data)->draft, MAX(from, 1) - 1, true);
}

static void export_talk(void *data) {
  MsTalkFeature *self = data;
  ms_export_dialog_show_talk(self->window, talk_of(self),
                             has_slide_in_hand(self) ? in_hand(self) : 0);
}

/* Without slides, the pass on screen is the talk. */
static void present_from(MsTalkFeature *self, uint32_t slide) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsTalk) talk = has_slides(self) ? ms_talk_ref(talk_of(self)) : NULL;
  uint32_t stop = 0;
  if (!talk) {
    MsSlide whole = ms_talk_feature_capture(self, arena);
    stop = whole.view.first_step == MS_NO_STEP ? 0 : whole.view.first_step;
    whole.view.first_step = 0;
    whole.view.last_step = MS_NO_STEP;
    whole.view.framing = (MsFraming){0};
    if (ms_display_is_split(ms_window_get_display(self->window)) &&
        ms_view_n_stops(&whole.view) > 1)
      whole.view.primary.options.form = whole.view.compared.options.form = MS_FORM_LISTING;
    talk = splice_capture(self, 0, 0, &whole);
  }
  if (self->presenter)
    gtk_window_destroy(self->presenter);
  g_autofree char *font = ms_window_get_code_font(self->window);
  ms_deck_set_font(self->deck, font);
  g_autoptr(MsDeck) deck = ms_deck_new_like(self->deck, talk);
  g_set_weak_pointer(&self->presenter,
                     ms_presenter_open(self->window, deck, (MsTalkPosition){slide, stop}));
}

static void present(void *data) {
  present_from(data, 0);
}

static void present_here(void *data) {
  present_from(data, in_hand(data));
}

static const MsCommand commands[] = {
    {"add-slide", N_("Add This View as a Slide"), "v", MS_TOPIC_TALK, MS_MENU_TALK, add_slide,
     ms_talk_feature_has_graph},
    {"update-slide", N_("Use This View for the Slide"), "<Shift>v", MS_TOPIC_TALK, 0, update_slide,
     can_update},
    {"duplicate-slide", N_("Duplicate Slide"), "<Control><Shift>d", MS_TOPIC_TALK, 0,
     duplicate_slide, has_slide_in_hand},
    {"delete-slide", N_("Delete Slide"), "Delete", MS_TOPIC_TALK, 0, delete_slide,
     has_slide_in_hand},
    {"slide-up", N_("Move Slide Up"), "<Alt>Up", MS_TOPIC_TALK, 0, move_up, can_move_up},
    {"slide-down", N_("Move Slide Down"), "<Alt>Down", MS_TOPIC_TALK, 0, move_down, can_move_down},
    {"next-slide", N_("Next Slide"), "<Control>Page_Down", MS_TOPIC_TALK, 0, next_slide,
     has_slides},
    {"previous-slide", N_("Previous Slide"), "<Control>Page_Up", MS_TOPIC_TALK, 0, previous_slide,
     has_slides},
    {"present", N_("Present"), "F5", MS_TOPIC_TALK, MS_MENU_TALK, present, can_present},
    {"present-here", N_("Present from This Slide"), "<Shift>F5", MS_TOPIC_TALK, MS_MENU_TALK,
     present_here, has_slide_in_hand},
    {"export-talk", N_("Export Talk…"), "<Control><Shift>e", MS_TOPIC_EXPORT, MS_MENU_TALK,
     export_talk, has_slides},
};

void ms_talk_add_slide_commands(MsTalkFeature *self) {
  ms_window_add_commands(self->window, commands, G_N_ELEMENTS(commands), self);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Present"), "action-name", "win.present",
                   "tooltip-text", _("Present in Full Screen (F5)"), "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class(button, "suggested-action");
  ms_window_add_header_button(self->window, button);
}
