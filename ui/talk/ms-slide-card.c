#include "talk/ms-slide-card.h"

#include "model/ms-signals.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

struct _MsSlideCard {
  GtkBox parent_instance;
  GtkLabel *heading;
  GtkEditable *title;
  GtkTextView *notes;
  GtkWidget *range;
  GtkSpinButton *first; /* From 1; one past the last step is the finished stage. */
  GtkSpinButton *last;
  MsDraft *draft;
  bool syncing; /* The card and the draft each change the other. */
};

G_DEFINE_FINAL_TYPE(MsSlideCard, ms_slide_card, GTK_TYPE_BOX)

/* Setting the same text again would move the cursor of someone who is typing. */
static void show_text(void *field, const char *text) {
  g_autofree char *shown = NULL;
  g_object_get(field, "text", &shown, NULL);
  if (!g_str_equal(shown, text ? text : ""))
    g_object_set(field, "text", text ? text : "", NULL);
}

static void update(MsSlideCard *self) {
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  gtk_widget_set_visible(GTK_WIDGET(self), slide != NULL);
  if (!slide || self->syncing)
    return;
  self->syncing = true;
  const MsView *view = &slide->view;
  uint32_t n_steps = view->primary.stage->n_steps;
  g_autofree char *heading =
      g_strdup_printf(_("Slide %u of %u"), ms_draft_get_slide(self->draft) + 1,
                      ms_draft_get_talk(self->draft)->n_slides);
  gtk_label_set_text(self->heading, heading);
  show_text(self->title, view->title);
  show_text(gtk_text_view_get_buffer(self->notes), view->speaker_notes);
  gtk_widget_set_visible(self->range, n_steps > 0);
  gtk_spin_button_set_range(self->first, 1, n_steps + 1);
  gtk_spin_button_set_range(self->last, 1, n_steps + 1);
  gtk_spin_button_set_value(self->first, MIN(view->first_step, n_steps) + 1);
  gtk_spin_button_set_value(self->last, MIN(view->first_step, n_steps) + ms_view_n_stops(view));
  self->syncing = false;
}

/* False if the edit is the card's own doing. */
static bool begin_edit(MsSlideCard *self, MsSlide *slide) {
  const MsSlide *in_hand = self->syncing ? NULL : ms_draft_peek_slide(self->draft);
  if (in_hand)
    *slide = *in_hand;
  return in_hand != NULL;
}

static void end_edit(MsSlideCard *self, const MsSlide *slide, const void *field) {
  MsTalk *talk = ms_talk_splice_slides(ms_draft_get_talk(self->draft),
                                       ms_draft_get_slide(self->draft), 1, slide);
  self->syncing = true;
  ms_draft_change(self->draft, talk, field);
  self->syncing = false;
}

static void title_edited(MsSlideCard *self) {
  MsSlide slide;
  if (!begin_edit(self, &slide))
    return;
  const char *text = gtk_editable_get_text(self->title);
  slide.view.title = *text ? text : NULL;
  end_edit(self, &slide, self->title);
}

static void notes_edited(MsSlideCard *self) {
  MsSlide slide;
  if (!begin_edit(self, &slide))
    return;
  g_autofree char *text = NULL;
  g_object_get(gtk_text_view_get_buffer(self->notes), "text", &text, NULL);
  slide.view.speaker_notes = *text ? text : NULL;
  end_edit(self, &slide, self->notes);
}

static void range_edited(MsSlideCard *self, GtkSpinButton *edited) {
  MsSlide slide;
  if (!begin_edit(self, &slide))
    return;
  uint32_t n_steps = slide.view.primary.stage->n_steps;
  uint32_t first = (uint32_t)gtk_spin_button_get_value_as_int(self->first) - 1;
  uint32_t last = (uint32_t)gtk_spin_button_get_value_as_int(self->last) - 1;
  if (first > last)
    first = last = edited == self->first ? first : last;
  slide.view.first_step = first < n_steps ? first : MS_NO_STEP;
  slide.view.last_step = last < n_steps ? last : MS_NO_STEP;
  /* Over several steps the camera follows them. */
  if (first != last)
    slide.view.framing = (MsFraming){0};
  end_edit(self, &slide, self->range);
  update(self);
}

static bool is_at_end(GtkSpinButton *spin) {
  GtkAdjustment *adjustment = gtk_spin_button_get_adjustment(spin);
  return gtk_adjustment_get_value(adjustment) >= gtk_adjustment_get_upper(adjustment);
}

static gboolean spell_step(MsSlideCard *self, GtkSpinButton *spin) {
  if (is_at_end(spin) && !g_str_equal(gtk_editable_get_text(GTK_EDITABLE(spin)), _("End")))
    gtk_editable_set_text(GTK_EDITABLE(spin), _("End"));
  return is_at_end(spin);
}

static int read_step(GtkSpinButton *spin, double *value) {
  *value = gtk_adjustment_get_upper(gtk_spin_button_get_adjustment(spin));
  return g_str_equal(gtk_editable_get_text(GTK_EDITABLE(spin)), _("End"));
}

GtkWidget *ms_slide_card_new(MsDraft *draft) {
  MsSlideCard *self = g_object_new(MS_TYPE_SLIDE_CARD, NULL);
  self->draft = g_object_ref(draft);
  ms_listen(draft, "changed", update, self);
  ms_listen(gtk_text_view_get_buffer(self->notes), "changed", notes_edited, self);
  g_signal_connect(self->first, "input", G_CALLBACK(read_step), NULL);
  g_signal_connect(self->last, "input", G_CALLBACK(read_step), NULL);
  self->syncing = false;
  return GTK_WIDGET(self);
}

static void ms_slide_card_finalize(GObject *object) {
  g_object_unref(MS_SLIDE_CARD(object)->draft);
  G_OBJECT_CLASS(ms_slide_card_parent_class)->finalize(object);
}

static void ms_slide_card_class_init(MsSlideCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_slide_card_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/talk/ms-slide-card.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, heading);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, title);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, notes);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, range);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, first);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, last);
  gtk_widget_class_bind_template_callback(widget_class, title_edited);
  gtk_widget_class_bind_template_callback(widget_class, range_edited);
  gtk_widget_class_bind_template_callback(widget_class, spell_step);
}

static void ms_slide_card_init(MsSlideCard *self) {
  self->syncing = true;
  gtk_widget_init_template(GTK_WIDGET(self));
}
