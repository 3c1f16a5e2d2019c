#include "widgets/ms-banner.h"

#include "model/ms-signals.h"
#include "widgets/ms-style.h"

struct _MsBanner {
  GtkBox parent_instance;
  GtkWidget *title;
  GtkWidget *text;
  GtkWidget *disclosure;
  GtkTextView *details;
  GtkWidget *button;
  GtkWidget *close;
  char *shown_details;
};

G_DEFINE_FINAL_TYPE(MsBanner, ms_banner, GTK_TYPE_BOX)

static unsigned closed_signal;

/* Setting the same text again would lose the user's place in it. */
static void show_details(MsBanner *self, const char *details) {
  gtk_widget_set_visible(self->disclosure, details != NULL);
  if (!details || g_strcmp0(details, self->shown_details) == 0)
    return;
  g_free(self->shown_details);
  self->shown_details = g_strdup(details);
  g_autofree char *valid = g_utf8_make_valid(details, -1);
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->details), valid, -1);
}

/* GTK warns if it sees an action with another's target, even between two calls. */
static void set_action(GtkActionable *button, const char *detailed_name) {
  g_autofree char *name = NULL;
  g_autoptr(GVariant) target = NULL;
  if (detailed_name)
    g_action_parse_detailed_name(detailed_name, &name, &target, NULL);
  gtk_actionable_set_action_name(button, NULL);
  gtk_actionable_set_action_target_value(button, target);
  gtk_actionable_set_action_name(button, name);
}

void ms_banner_show(MsBanner *self, const MsBannerText *text) {
  gtk_widget_set_visible(GTK_WIDGET(self), text != NULL);
  if (!text)
    return;
  ms_label_show(self->title, text->title);
  ms_label_show(self->text, text->text);
  show_details(self, text->details);
  gtk_widget_set_visible(self->button, text->button != NULL);
  gtk_button_set_label(GTK_BUTTON(self->button), text->button ? text->button : "");
  set_action(GTK_ACTIONABLE(self->button), text->action);
  gtk_widget_set_visible(self->close, text->closable);
  ms_widget_set_class(GTK_WIDGET(self), "alarming", text->alarming);
}

static void close_clicked(MsBanner *self) {
  g_signal_emit(self, closed_signal, 0);
}

static void ms_banner_finalize(GObject *object) {
  g_free(MS_BANNER(object)->shown_details);
  G_OBJECT_CLASS(ms_banner_parent_class)->finalize(object);
}

static void ms_banner_class_init(MsBannerClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_banner_finalize;
  closed_signal = ms_signal_new(klass, "closed");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/widgets/ms-banner.ui");
  gtk_widget_class_bind_template_child(widget_class, MsBanner, title);
  gtk_widget_class_bind_template_child(widget_class, MsBanner, text);
  gtk_widget_class_bind_template_child(widget_class, MsBanner, disclosure);
  gtk_widget_class_bind_template_child(widget_class, MsBanner, details);
  gtk_widget_class_bind_template_child(widget_class, MsBanner, close);
  gtk_widget_class_bind_template_child(widget_class, MsBanner, button);
  gtk_widget_class_bind_template_callback(widget_class, close_clicked);
}

static void ms_banner_init(MsBanner *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
