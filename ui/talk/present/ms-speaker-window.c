#include "talk/present/ms-speaker-window.h"

#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

struct _MsSpeakerWindow {
  AdwWindow parent_instance;
  AdwWindowTitle *place;
  GtkLabel *notes;
  GtkLabel *elapsed;
  GtkLabel *clock;
  GtkWidget *next_title;
  MsSlideView *present_slide;
  MsSlideView *next_slide;
  GtkLabel *keys;
  int64_t started;
  unsigned ticker;
  MsDeck *deck;
};

G_DEFINE_FINAL_TYPE(MsSpeakerWindow, ms_speaker_window, ADW_TYPE_WINDOW)

static gboolean show_time(void *data) {
  MsSpeakerWindow *self = data;
  int seconds = (int)((g_get_monotonic_time() - self->started) / G_USEC_PER_SEC);
  g_autofree char *elapsed = g_strdup_printf("%d:%02d", seconds / 60, seconds % 60);
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *clock = g_date_time_format(now, "%R");
  gtk_label_set_text(self->elapsed, elapsed);
  gtk_label_set_text(self->clock, clock);
  return G_SOURCE_CONTINUE;
}

static void show_next(MsSpeakerWindow *self, uint32_t next) {
  const MsTalk *talk = ms_deck_get_talk(self->deck);
  g_autofree char *title = next < talk->n_slides ? ms_slide_name(&talk->slides[next].view) : NULL;
  g_autofree char *heading = title ? g_strdup_printf(_("Next: %s"), title) : NULL;
  ms_label_show(self->next_title, heading ? heading : _("This is the last slide"));
  gtk_widget_set_visible(GTK_WIDGET(self->next_slide), title != NULL);
  ms_slide_view_show(self->next_slide, (MsTalkPosition){.slide = next}, 1);
}

void ms_speaker_window_show_position(MsSpeakerWindow *self, MsTalkPosition position) {
  const MsTalk *talk = ms_deck_get_talk(self->deck);
  const MsView *view = &talk->slides[position.slide].view;
  g_autofree char *title = ms_slide_name(view);
  g_autofree char *place =
      g_strdup_printf(_("Slide %u of %u, stop %u of %u"), position.slide + 1, talk->n_slides,
                      position.stop + 1, ms_slide_count_stops(view));
  adw_window_title_set_title(self->place, title);
  adw_window_title_set_subtitle(self->place, place);
  gtk_label_set_text(self->notes, view->speaker_notes ? view->speaker_notes : "");
  ms_slide_view_show(self->present_slide, position, 1);
  show_next(self, position.slide + 1);
}

MsSpeakerWindow *ms_speaker_window_new(MsDeck *deck, const char *keys) {
  MsSpeakerWindow *self = g_object_new(MS_TYPE_SPEAKER_WINDOW, NULL);
  self->deck = g_object_ref(deck);
  ms_slide_view_set_deck(self->present_slide, deck);
  ms_slide_view_set_deck(self->next_slide, deck);
  gtk_label_set_text(self->keys, keys);
  self->started = g_get_monotonic_time();
  self->ticker = g_timeout_add(500, show_time, self);
  show_time(self);
  return self;
}

static void ms_speaker_window_dispose(GObject *object) {
  MsSpeakerWindow *self = MS_SPEAKER_WINDOW(object);
  g_clear_handle_id(&self->ticker, g_source_remove);
  g_clear_object(&self->deck);
  G_OBJECT_CLASS(ms_speaker_window_parent_class)->dispose(object);
}

static void ms_speaker_window_class_init(MsSpeakerWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_speaker_window_dispose;
  g_type_ensure(MS_TYPE_SLIDE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/talk/present/ms-speaker-window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, place);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, notes);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, elapsed);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, clock);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, next_title);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, present_slide);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, next_slide);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, keys);
}

static void ms_speaker_window_init(MsSpeakerWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
