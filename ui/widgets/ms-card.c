#include "widgets/ms-card.h"

#include "widgets/ms-style.h"

struct _MsCard {
  GtkBox parent_instance;
  GtkWidget *head;
  GtkWidget *title;
  GtkWidget *buttons; /* The last row, if it is of buttons. */
};

G_DEFINE_FINAL_TYPE(MsCard, ms_card, GTK_TYPE_BOX)

MsCard *ms_card_new(void) {
  return g_object_new(MS_TYPE_CARD, NULL);
}

void ms_card_add_widget(MsCard *self, GtkWidget *widget) {
  gtk_box_append(GTK_BOX(self), widget);
  self->buttons = NULL;
}

static GtkWidget *add_row(MsCard *self, int spacing) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing);
  ms_card_add_widget(self, row);
  return row;
}

static void remove_what_follows(GtkWidget *widget) {
  GtkWidget *next = NULL;
  while ((next = gtk_widget_get_next_sibling(widget)))
    gtk_box_remove(GTK_BOX(gtk_widget_get_parent(widget)), next);
}

void ms_card_begin(MsCard *self, const char *title, MsTone tone) {
  remove_what_follows(self->head);
  remove_what_follows(self->title);
  self->buttons = NULL;
  ms_label_show(self->title, title);
  gtk_widget_set_css_classes(
      self->title,
      (const char *[]){"heading", tone == MS_TONE_NEUTRAL ? NULL : ms_tone_class(tone), NULL});
  ms_widget_set_class(GTK_WIDGET(self), "alarming", tone == MS_TONE_BAD);
  ms_widget_set_name_for_readers(GTK_WIDGET(self), gtk_label_get_text(GTK_LABEL(self->title)));
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

void ms_card_hide(MsCard *self) {
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

void ms_card_add_aside(MsCard *self, const char *text) {
  GtkWidget *label = gtk_label_new(text);
  gtk_widget_add_css_class(label, "footnote");
  gtk_box_append(GTK_BOX(self->head), label);
}

GtkWidget *ms_card_add_tool(MsCard *self, const char *icon, const char *tooltip) {
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", tooltip,
                                   "has-frame", FALSE, "valign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class(button, "tool");
  ms_widget_set_name_for_readers(button, tooltip);
  gtk_box_append(GTK_BOX(self->head), button);
  return button;
}

void ms_card_add_text(MsCard *self, const char *text) {
  ms_card_add_widget(self, ms_paragraph_label_new(text, NULL));
}

void ms_card_add_code(MsCard *self, const char *text) {
  GtkWidget *label = ms_paragraph_label_new(text, "code");
  gtk_label_set_selectable(GTK_LABEL(label), TRUE);
  ms_card_add_widget(self, label);
}

void ms_card_add_fact(MsCard *self, const char *label, const char *value, MsTone tone) {
  GtkWidget *row = add_row(self, 12);
  GtkWidget *cells[] = {ms_paragraph_label_new(label, NULL),
                        ms_paragraph_label_new(value, tone == MS_TONE_NEUTRAL ? "value" : "tag")};
  if (tone != MS_TONE_NEUTRAL)
    gtk_widget_add_css_class(cells[1], ms_tone_class(tone));
  g_object_set(cells[1], "hexpand", FALSE, "xalign", 1.0F, "justify", GTK_JUSTIFY_RIGHT, "valign",
               GTK_ALIGN_CENTER, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
    /* The two share the row by how much each has to say. */
    gtk_label_set_max_width_chars(GTK_LABEL(cells[i]), -1);
    gtk_box_append(GTK_BOX(row), cells[i]);
  }
}

GtkWidget *ms_card_add_button(MsCard *self, const char *label, const char *action) {
  if (!self->buttons) {
    self->buttons = add_row(self, 8);
    gtk_widget_add_css_class(self->buttons, "buttons");
  }
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "hexpand", TRUE, NULL);
  gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_END);
  gtk_box_append(GTK_BOX(self->buttons), button);
  return button;
}

static void ms_card_class_init(MsCardClass *klass) {
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void ms_card_init(MsCard *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 7, "visible", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "card");
  /* The title stays for good: GTK goes on taking a box that was once without wrapped text for one
   * whose height does not depend on its width. */
  self->title = ms_paragraph_label_new(NULL, NULL);
  self->head = add_row(self, 0);
  gtk_box_append(GTK_BOX(self->head), self->title);
}
