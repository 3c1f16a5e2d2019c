#include "talk/edit/ms-slide-card.h"

#include "model/ms-signals.h"
#include "talk/edit/ms-slide-field.h"
#include "talk/ms-slide-view.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  NOTES_HEIGHT = 72,
  ROOMY_NOTES_HEIGHT = 240, /* Where the card has the inspector to itself. */
};

struct _MsSlideCard {
  GtkBox parent_instance;
  GtkLabel *heading;
  GtkWidget *retake;
  GtkWidget *preview_frame;
  MsSlideView *preview;
  GtkWidget *title;
  GtkWidget *caption;
  GtkWidget *notes;
  GtkWidget *graph_fields;
  GtkWidget *text;
  GtkDropDown *form;
  GtkWidget *range;
  GtkSpinButton *first; /* From 1; one past the last step is the finished stage. */
  GtkSpinButton *last;
  MsDraft *draft;
  bool syncing; /* The card and the draft each change the other. */
};

G_DEFINE_FINAL_TYPE(MsSlideCard, ms_slide_card, GTK_TYPE_BOX)

static unsigned title_signal;

static void show_graph_fields(MsSlideCard *self, const MsView *view) {
  uint32_t n_steps = view->primary.stage->n_steps;
  self->syncing = true;
  gtk_drop_down_set_selected(self->form, view->primary.options.form);
  gtk_widget_set_visible(self->range, n_steps > 0);
  gtk_spin_button_set_range(self->first, 1, n_steps + 1);
  gtk_spin_button_set_range(self->last, 1, n_steps + 1);
  gtk_spin_button_set_value(self->first, MIN(view->first_step, n_steps) + 1);
  gtk_spin_button_set_value(self->last, MIN(view->first_step, n_steps) + ms_view_n_stops(view));
  self->syncing = false;
}

/* A slide that is no graph is large in the middle of the window, and needs no preview here. */
static void update(MsSlideCard *self) {
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  bool is_graph = slide && slide->view.primary.stage;
  uint32_t index = ms_draft_get_slide(self->draft);
  gtk_widget_set_visible(GTK_WIDGET(self), slide != NULL);
  gtk_widget_set_visible(self->preview_frame, is_graph);
  gtk_widget_set_visible(self->retake, is_graph);
  gtk_widget_set_visible(self->graph_fields, is_graph);
  gtk_widget_set_size_request(gtk_widget_get_parent(self->notes), -1,
                              is_graph ? NOTES_HEIGHT : ROOMY_NOTES_HEIGHT);
  ms_slide_view_show(self->preview, (MsTalkPosition){.slide = is_graph ? index : MS_NO_SLIDE}, 1);
  g_autofree char *heading =
      g_strdup_printf(_("Slide %u of %u"), index + 1, ms_draft_get_talk(self->draft)->n_slides);
  gtk_label_set_text(self->heading, heading);
  if (is_graph)
    show_graph_fields(self, &slide->view);
}

/* False if the edit is the card's own doing. */
static bool begin_edit(MsSlideCard *self, MsView *view) {
  const MsSlide *in_hand = self->syncing ? NULL : ms_draft_peek_slide(self->draft);
  if (!in_hand || !in_hand->view.primary.stage)
    return false;
  *view = in_hand->view;
  ms_slide_forget_layout(view);
  return true;
}

static void form_edited(MsSlideCard *self) {
  MsView view;
  if (!begin_edit(self, &view))
    return;
  view.primary.options.form = view.compared.options.form = gtk_drop_down_get_selected(self->form);
  view.primary.options.wrap_width = view.compared.options.wrap_width = 0;
  view.framing = (MsFraming){0};
  ms_slide_edit(self->draft, &view, NULL);
  ms_draft_choose_slide(self->draft, ms_draft_get_slide(self->draft), true);
}

static void range_edited(MsSlideCard *self, GtkSpinButton *edited) {
  MsView view;
  if (!begin_edit(self, &view))
    return;
  uint32_t n_steps = view.primary.stage->n_steps;
  uint32_t first = (uint32_t)gtk_spin_button_get_value_as_int(self->first) - 1;
  uint32_t last = (uint32_t)gtk_spin_button_get_value_as_int(self->last) - 1;
  if (first > last)
    first = last = edited == self->first ? first : last;
  view.first_step = first < n_steps ? first : MS_NO_STEP;
  view.last_step = last < n_steps ? last : MS_NO_STEP;
  /* What was framed was for another step. */
  view.framing = (MsFraming){0};
  ms_slide_edit(self->draft, &view, self->range);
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

void ms_slide_card_edit_title(MsSlideCard *self) {
  gtk_widget_grab_focus(self->title);
}

static void title_entered(MsSlideCard *self) {
  g_signal_emit(self, title_signal, 0);
}

GtkWidget *ms_slide_card_new(MsDraft *draft, MsDeck *deck) {
  MsSlideCard *self = g_object_new(MS_TYPE_SLIDE_CARD, NULL);
  self->draft = g_object_ref(draft);
  ms_listen(draft, "changed", update, self);
  ms_slide_view_set_deck(self->preview, deck);
  ms_slide_field_bind(self->title, draft, &ms_slide_title);
  ms_slide_field_bind(self->caption, draft, &ms_slide_caption);
  ms_slide_field_bind(self->notes, draft, &ms_slide_speaker_notes);
  ms_slide_field_bind(self->text, draft, &ms_slide_markdown);
  g_signal_connect_swapped(self->title, "activate", G_CALLBACK(title_entered), self);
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
  title_signal = ms_signal_new(klass, "title-entered");
  g_type_ensure(MS_TYPE_SLIDE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/talk/edit/ms-slide-card.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, heading);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, title);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, preview_frame);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, preview);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, retake);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, caption);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, notes);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, graph_fields);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, text);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, form);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, range);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, first);
  gtk_widget_class_bind_template_child(widget_class, MsSlideCard, last);
  gtk_widget_class_bind_template_callback(widget_class, form_edited);
  gtk_widget_class_bind_template_callback(widget_class, range_edited);
  gtk_widget_class_bind_template_callback(widget_class, spell_step);
}

static void ms_slide_card_init(MsSlideCard *self) {
  self->syncing = true;
  gtk_widget_init_template(GTK_WIDGET(self));
}
