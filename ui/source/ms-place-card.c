/* The card that says where the selected instruction comes from, through each call that was inlined.
 */
#include "source/ms-source-link-private.h"

#include "mir/debug/ms-debug-loc.h"
#include "widgets/ms-card.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsSourceLink *link;
  MsCard *card;
} PlaceCard;

#define DEPTH_KEY "depth"

static void frame_clicked(PlaceCard *self, GObject *button) {
  const MsDebugLoc *frame = ms_source_link_chain(self->link);
  for (unsigned depth = GPOINTER_TO_UINT(g_object_get_data(button, DEPTH_KEY)); frame && depth > 0;
       depth--)
    frame = frame->inlined_at;
  if (frame)
    ms_window_show_line(self->link->window, frame);
}

static void add_frame(PlaceCard *self, const MsDebugLoc *frame, unsigned depth) {
  g_autofree char *name = ms_debug_loc_name(frame);
  g_autofree char *words = g_strdup_printf(depth > 0          ? _("inlined at %s")
                                           : frame->line == 0 ? _("%s, on no one line")
                                                              : "%s",
                                           name);
  g_autofree char *whole = g_strdup_printf("%s:%u:%u", frame->file, frame->line, frame->column);
  GtkWidget *label = ms_line_label_new(NULL);
  gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
  ms_label_show(label, words);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                   "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class(button, "frame-of-place");
  ms_widget_set_name_for_readers(button, words);
  ms_widget_set_tooltip(button, whole);
  g_object_set_data(G_OBJECT(button), DEPTH_KEY, GUINT_TO_POINTER(depth));
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(frame_clicked), self);
  ms_card_add_widget(self->card, button);
}

static void update(PlaceCard *self) {
  const MsDebugLoc *chain = ms_source_link_chain(self->link);
  if (!chain) {
    ms_card_hide(self->card);
    return;
  }
  ms_card_begin(self->card, _("Comes From"), MS_TONE_NEUTRAL);
  for (unsigned depth = 0; chain; chain = chain->inlined_at)
    add_frame(self, chain, depth++);
}

void ms_place_card_attach(MsSourceLink *link) {
  PlaceCard *self = g_new(PlaceCard, 1);
  *self = (PlaceCard){link, ms_card_new()};
  gtk_widget_set_name(GTK_WIDGET(self->card), "place-card");
  ms_window_keep(link->window, self, g_free);
  ms_window_add_card(link->window, GTK_WIDGET(self->card));
  ms_window_listen(link->window, link->display, "selection-changed", G_CALLBACK(update), self);
}
