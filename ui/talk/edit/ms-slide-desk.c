#include "talk/edit/ms-slide-desk.h"

#include "model/ms-signals.h"
#include "talk/edit/ms-slide-field.h"
#include "talk/ms-slide-view.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

struct _MsSlideDesk {
  GtkBox parent_instance;
  MsSlideView *preview;
  GtkWidget *stepper;
  GtkLabel *place;
  GtkWidget *previous;
  GtkWidget *next;
  GtkWidget *code_editor;
  GtkWidget *code;
  GtkWidget *language;
  GtkWidget *lines;
  GtkSpinButton *first_line;
  GtkCheckButton *reveals;
  GtkWidget *choose_picture;
  GtkLabel *text_heading;
  GtkWidget *text;
  MsDraft *draft;
  MsDeck *deck;
  MsTalkPosition position;
  bool syncing; /* The desk and the draft each change the other. */
};

G_DEFINE_FINAL_TYPE(MsSlideDesk, ms_slide_desk, GTK_TYPE_BOX)

/* NULL unless it is one for the desk. */
static const MsView *view_in_hand(MsSlideDesk *self) {
  const MsSlide *slide = ms_draft_peek_slide(self->draft);
  return slide && !slide->view.primary.stage ? &slide->view : NULL;
}

static void show_stop(MsSlideDesk *self) {
  const MsComposedSlide *slide =
      view_in_hand(self) ? ms_deck_get_slide(self->deck, ms_draft_get_slide(self->draft)) : NULL;
  if (slide) {
    uint32_t count = ms_composed_slide_n_stops(slide);
    self->position.stop = MIN(self->position.stop, count - 1);
    g_autofree char *place = g_strdup_printf(_("Stop %u of %u"), self->position.stop + 1, count);
    gtk_label_set_text(self->place, place);
    gtk_widget_set_visible(self->stepper, count > 1);
    gtk_widget_set_sensitive(self->previous, self->position.stop > 0);
    gtk_widget_set_sensitive(self->next, self->position.stop + 1 < count);
  }
  ms_slide_view_show(self->preview, self->position, 1);
}

static void step(MsSlideDesk *self, GtkWidget *button) {
  self->position.stop += button == self->next ? 1 : -1;
  show_stop(self);
}

static void show_editors(MsSlideDesk *self, const MsSlideContent *content) {
  const char *const headings[] = {[MS_SLIDE_TITLE] = _("Below the title, in _Markdown"),
                                  [MS_SLIDE_TEXT] = _("Text, in _Markdown"),
                                  [MS_SLIDE_CODE] = _("Beside the code, in _Markdown"),
                                  [MS_SLIDE_PICTURE] = _("Beside the picture, in _Markdown")};
  gtk_label_set_label(self->text_heading, headings[content->kind]);
  gtk_widget_set_visible(self->code_editor, content->kind == MS_SLIDE_CODE);
  gtk_widget_set_visible(self->choose_picture, content->kind == MS_SLIDE_PICTURE);
  self->syncing = true;
  gtk_spin_button_set_value(self->first_line, content->code.first_line);
  gtk_check_button_set_active(self->reveals, content->code.reveals);
  self->syncing = false;
}

static void update(MsSlideDesk *self) {
  const MsView *view = view_in_hand(self);
  uint32_t slide = view ? ms_draft_get_slide(self->draft) : MS_NO_SLIDE;
  if (slide != self->position.slide)
    self->position = (MsTalkPosition){.slide = slide};
  if (view)
    show_editors(self, &view->content);
  show_stop(self);
}

static void code_edited(MsSlideDesk *self, GtkWidget *control) {
  if (self->syncing || !view_in_hand(self))
    return;
  MsView view = *view_in_hand(self);
  view.content.code.first_line = (uint32_t)gtk_spin_button_get_value_as_int(self->first_line);
  view.content.code.reveals = gtk_check_button_get_active(self->reveals);
  ms_slide_edit(self->draft, &view, GTK_IS_SPIN_BUTTON(control) ? control : NULL);
}

GtkWidget *ms_slide_desk_new(MsDraft *draft, MsDeck *deck) {
  MsSlideDesk *self = g_object_new(MS_TYPE_SLIDE_DESK, NULL);
  self->draft = g_object_ref(draft);
  self->deck = g_object_ref(deck);
  ms_slide_view_set_deck(self->preview, deck);
  ms_slide_field_bind(self->text, draft, &ms_slide_markdown);
  ms_slide_field_bind(self->code, draft, &ms_slide_code);
  ms_slide_field_bind(self->language, draft, &ms_slide_language);
  ms_slide_field_bind(self->lines, draft, &ms_slide_lines);
  ms_listen(draft, "changed", update, self);
  ms_listen(deck, "composed", show_stop, self);
  self->syncing = false;
  return GTK_WIDGET(self);
}

static gboolean ms_slide_desk_grab_focus(GtkWidget *widget) {
  MsSlideDesk *self = MS_SLIDE_DESK(widget);
  return gtk_widget_grab_focus(gtk_widget_get_visible(self->code_editor) ? self->code : self->text);
}

static void ms_slide_desk_finalize(GObject *object) {
  g_object_unref(MS_SLIDE_DESK(object)->draft);
  g_object_unref(MS_SLIDE_DESK(object)->deck);
  G_OBJECT_CLASS(ms_slide_desk_parent_class)->finalize(object);
}

static void ms_slide_desk_class_init(MsSlideDeskClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_slide_desk_finalize;
  widget_class->grab_focus = ms_slide_desk_grab_focus;
  g_type_ensure(MS_TYPE_SLIDE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/talk/edit/ms-slide-desk.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, preview);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, stepper);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, place);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, previous);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, next);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, code_editor);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, code);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, language);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, lines);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, first_line);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, reveals);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, choose_picture);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, text_heading);
  gtk_widget_class_bind_template_child(widget_class, MsSlideDesk, text);
  gtk_widget_class_bind_template_callback(widget_class, step);
  gtk_widget_class_bind_template_callback(widget_class, code_edited);
}

static void ms_slide_desk_init(MsSlideDesk *self) {
  self->syncing = true;
  self->position.slide = MS_NO_SLIDE;
  gtk_widget_init_template(GTK_WIDGET(self));
}
