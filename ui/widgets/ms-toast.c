/* libadwaita 1.2 uses freed memory if a toast is dismissed while it slides in, as a double click on
 * the close button of two does. So its dismissal waits until it has arrived. */
#include "widgets/ms-toast.h"

#define QUEUE_KEY "ms-toast-queue"

enum {
  SHOWN_SECONDS = 3,
  SLIDING_MS = 600,
  SETTLING_FRAMES = 2,
};

typedef struct {
  unsigned n_toasts;
  int64_t settled;   /* When the one in front has finished sliding, if frames are drawn. */
  int frames_due;    /* After that time. A busy or hidden window slides no further without them. */
  AdwToast *overdue; /* Dismissed while it was sliding; or NULL. */
} ToastQueue;

static void queue_free(void *data) {
  g_clear_object(&((ToastQueue *)data)->overdue);
  g_free(data);
}

static gboolean count_frame(GtkWidget *overlay, GdkFrameClock *clock, void *data) {
  ToastQueue *queue = data;
  if (gdk_frame_clock_get_frame_time(clock) < queue->settled || --queue->frames_due > 0)
    return G_SOURCE_CONTINUE;
  g_autoptr(AdwToast) overdue = g_steal_pointer(&queue->overdue);
  /* The toast takes itself for dismissed already, so adw_toast_dismiss() would do nothing. */
  if (overdue)
    g_signal_emit_by_name(overdue, "dismissed");
  return G_SOURCE_REMOVE;
}

static void start_sliding(ToastQueue *queue, GtkWidget *overlay) {
  queue->settled = g_get_monotonic_time() + SLIDING_MS * G_TIME_SPAN_MILLISECOND;
  if (queue->frames_due == 0)
    gtk_widget_add_tick_callback(overlay, count_frame, queue, NULL);
  queue->frames_due = SETTLING_FRAMES;
}

static void on_dismissed(AdwToast *toast, GObject *overlay) {
  ToastQueue *queue = g_object_get_data(overlay, QUEUE_KEY);
  if (queue->frames_due > 0) {
    g_set_object(&queue->overdue, toast);
    g_signal_stop_emission_by_name(toast, "dismissed");
    return;
  }
  if (--queue->n_toasts > 0)
    start_sliding(queue, GTK_WIDGET(overlay));
}

void ms_toast_show(AdwToastOverlay *overlay, const char *text) {
  if (!g_object_get_data(G_OBJECT(overlay), QUEUE_KEY))
    g_object_set_data_full(G_OBJECT(overlay), QUEUE_KEY, g_new0(ToastQueue, 1), queue_free);
  ToastQueue *queue = g_object_get_data(G_OBJECT(overlay), QUEUE_KEY);
  if (queue->n_toasts++ == 0)
    start_sliding(queue, GTK_WIDGET(overlay));

  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *markup = g_markup_escape_text(valid, -1);
  AdwToast *toast = adw_toast_new(markup);
  adw_toast_set_timeout(toast, SHOWN_SECONDS);
  g_signal_connect_object(toast, "dismissed", G_CALLBACK(on_dismissed), overlay, 0);
  adw_toast_overlay_add_toast(overlay, toast);
}
