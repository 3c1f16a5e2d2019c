#include "graph/ms-error-view.h"

#include "base/ms-error.h"
#include "widgets/ms-style.h"

#include <string.h>

struct _MsErrorView {
  AdwBin parent_instance;
  GtkWidget *title;
  GtkWidget *source;
  GtkWidget *line_number;
  GtkWidget *line;
  GtkWidget *message;
  GtkWidget *hint;
  GtkWidget *run_llc;
};

G_DEFINE_FINAL_TYPE(MsErrorView, ms_error_view, ADW_TYPE_BIN)

char *ms_error_headline(const GError *error) {
  const MsPlace *place = ms_error_get_place(error);
  return place ? g_strdup_printf("%s:%u:%u: %s", place->file, place->line, place->column,
                                 error->message)
               : g_strdup(error->message);
}

/* A caret on a line of its own would be lost when the line wraps, so the word is marked instead. */
static void show_line(MsErrorView *self, const MsPlace *place) {
  const char *at = g_utf8_offset_to_pointer(place->excerpt,
                                            MIN(place->caret, g_utf8_strlen(place->excerpt, -1)));
  g_autofree char *text = g_strconcat(place->excerpt, *at ? "" : "\u00a0", NULL);
  size_t start = (size_t)(at - place->excerpt);
  size_t length = MAX(strcspn(text + start, " \t,"), 1);

  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  PangoAttribute *marks[] = {pango_attr_weight_new(PANGO_WEIGHT_BOLD),
                             pango_attr_underline_new(PANGO_UNDERLINE_ERROR),
                             pango_attr_underline_color_new(0xe0e0, 0x1b1b, 0x2424)};
  for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
    marks[i]->start_index = start;
    marks[i]->end_index = start + length;
    pango_attr_list_insert(attributes, marks[i]);
  }
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  ms_label_show(self->line, text);
  gtk_label_set_attributes(GTK_LABEL(self->line), attributes);

  g_autofree char *number = g_strdup_printf("%u", place->line);
  ms_label_show(self->line_number, number);
}

void ms_error_view_show(MsErrorView *self, const char *title, const GError *error,
                        const char *hint) {
  const MsPlace *place = ms_error_get_place(error);
  g_autofree char *headline = ms_error_headline(error);
  ms_label_show(self->title, title);
  ms_label_show(self->message, headline);
  ms_label_show(self->hint, hint);
  gtk_widget_set_visible(self->run_llc, g_error_matches(error, MS_ERROR, MS_ERROR_CHILD));
  gtk_widget_set_visible(self->source, place && place->excerpt);
  if (place && place->excerpt)
    show_line(self, place);
}

static void ms_error_view_class_init(MsErrorViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/graph/ms-error-view.ui");
  gtk_widget_class_bind_template_child(widget_class, MsErrorView, title);
  gtk_widget_class_bind_template_child(widget_class, MsErrorView, source);
  gtk_widget_class_bind_template_child(widget_class, MsErrorView, line_number);
  gtk_widget_class_bind_template_child(widget_class, MsErrorView, line);
  gtk_widget_class_bind_template_child(widget_class, MsErrorView, message);
  gtk_widget_class_bind_template_child(widget_class, MsErrorView, hint);
  gtk_widget_class_bind_template_child(widget_class, MsErrorView, run_llc);
}

static void ms_error_view_init(MsErrorView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
