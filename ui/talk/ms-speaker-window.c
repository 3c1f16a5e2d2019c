#include "talk/ms-speaker-window.h"

#include "export/ms-export-job.h"
#include "model/ms-job.h"
#include "talk/ms-slide-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

#define PREVIEW_PIXELS 1e6

struct _MsSpeakerWindow {
  AdwWindow parent_instance;
  AdwWindowTitle *place;
  GtkLabel *notes;
  GtkLabel *elapsed;
  GtkLabel *clock;
  GtkWidget *next_title;
  GtkPicture *next_picture;
  GtkLabel *keys;
  int64_t started;
  unsigned ticker;
  uint32_t previewed; /* The slide whose picture is shown or on its way. */
  GCancellable *previewing;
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

static void show_picture(void *owner, const MsExportResult *result) {
  gtk_picture_set_paintable(MS_SPEAKER_WINDOW(owner)->next_picture, GDK_PAINTABLE(result->texture));
}

static void show_next(MsSpeakerWindow *self, MsTalk *talk, uint32_t next) {
  self->previewed = next;
  ms_job_cancel(&self->previewing);
  gtk_picture_set_paintable(self->next_picture, NULL);
  if (next == talk->n_slides) {
    ms_label_show(self->next_title, _("This is the last slide"));
    return;
  }
  MsSlide slide = talk->slides[next];
  g_autofree char *title = ms_slide_describe(&slide);
  g_autofree char *heading = g_strdup_printf(_("Next: %s"), title);
  ms_label_show(self->next_title, heading);
  slide.view.last_step = slide.view.first_step;
  MsPageOptions page = {
      .theme = ms_style_theme(), .no_title = true, .no_caption = true, .no_legend = true};
  MsExportOrder order = {
      &slide, 1, talk, {.format = MS_FORMAT_PNG, .page = page, .most_pixels = PREVIEW_PIXELS}};
  ms_export_start(&self->previewing, &order, show_picture, self);
}

void ms_speaker_window_show_position(MsSpeakerWindow *self, MsTalk *talk, MsTalkPosition position) {
  const MsView *view = &talk->slides[position.slide].view;
  g_autofree char *title = ms_slide_describe(&talk->slides[position.slide]);
  g_autofree char *place =
      g_strdup_printf(_("Slide %u of %u, stop %u of %u"), position.slide + 1, talk->n_slides,
                      position.stop + 1, ms_view_n_stops(view));
  adw_window_title_set_title(self->place, title);
  adw_window_title_set_subtitle(self->place, place);
  gtk_label_set_text(self->notes, view->speaker_notes ? view->speaker_notes : "");
  if (self->previewed != position.slide + 1)
    show_next(self, talk, position.slide + 1);
}

MsSpeakerWindow *ms_speaker_window_new(const char *keys) {
  MsSpeakerWindow *self = g_object_new(MS_TYPE_SPEAKER_WINDOW, NULL);
  gtk_label_set_text(self->keys, keys);
  self->started = g_get_monotonic_time();
  self->ticker = g_timeout_add(500, show_time, self);
  show_time(self);
  return self;
}

static void ms_speaker_window_dispose(GObject *object) {
  MsSpeakerWindow *self = MS_SPEAKER_WINDOW(object);
  g_clear_handle_id(&self->ticker, g_source_remove);
  ms_job_cancel(&self->previewing);
  G_OBJECT_CLASS(ms_speaker_window_parent_class)->dispose(object);
}

static void ms_speaker_window_class_init(MsSpeakerWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_speaker_window_dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/talk/ms-speaker-window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, place);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, notes);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, elapsed);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, clock);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, next_title);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, next_picture);
  gtk_widget_class_bind_template_child(widget_class, MsSpeakerWindow, keys);
}

static void ms_speaker_window_init(MsSpeakerWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
