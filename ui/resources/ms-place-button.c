#include "resources/ms-place-button.h"

#include "source/ms-source-link.h"
#include "widgets/ms-style.h"

typedef struct {
  MsWindow *window;
  MsCodePlace place;
} Link;

void ms_window_show_place(MsWindow *window, MsCodePlace place) {
  if (place.row.instr)
    ms_display_reveal(ms_window_get_display(window),
                      ms_element_instr(place.row.block, place.row.instr->id));
  if (place.line)
    ms_window_show_line(window, place.line);
}

/* The card stays in sight, so that its lines can be tried in turn. */
static void follow(GtkWidget *button, const Link *link) {
  ms_window_show_place(link->window, link->place);
  ms_window_show_card(link->window, gtk_widget_get_parent(button));
}

GtkWidget *ms_place_button_new(MsWindow *window, MsCodePlace place, const char *text,
                               const char *value) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_box_append(GTK_BOX(box), ms_paragraph_label_new(text, NULL));
  if (value) {
    GtkWidget *label = gtk_label_new(value);
    gtk_widget_add_css_class(label, "figure");
    gtk_box_append(GTK_BOX(box), label);
  }
  if (!place.row.instr && !place.line)
    return box;
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);
  gtk_widget_add_css_class(button, "place");
  Link *link = g_memdup2(&(Link){window, place}, sizeof(Link));
  g_object_set_data_full(G_OBJECT(button), "link", link, g_free);
  g_signal_connect(button, "clicked", G_CALLBACK(follow), link);
  return button;
}
