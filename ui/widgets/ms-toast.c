/* libadwaita 1.2 uses freed memory if a toast is dismissed while it slides in, as a double click on
 * the close button of two does. So for that long a toast cannot be dismissed. */
#include "widgets/ms-toast.h"

#define QUEUE_KEY "ms-toast-queue"

enum {
  SHOWN_SECONDS = 3,
  SLIDING_MS = 600,
};

typedef struct {
  unsigned n_toasts;
  int64_t settled; /* When the one in front has finished sliding. */
} ToastQueue;

static void start_sliding(ToastQueue *queue) {
  queue->settled = g_get_monotonic_time() + SLIDING_MS * G_TIME_SPAN_MILLISECOND;
}

static void on_dismissed(AdwToast *toast, GObject *overlay) {
  ToastQueue *queue = g_object_get_data(overlay, QUEUE_KEY);
  if (g_get_monotonic_time() < queue->settled) {
    g_signal_stop_emission_by_name(toast, "dismissed");
    return;
  }
  queue->n_toasts--;
  start_sliding(queue);
}

void ms_toast_show(AdwToastOverlay *overlay, const char *text) {
  if (!g_object_get_data(G_OBJECT(overlay), QUEUE_KEY))
    g_object_set_data_full(G_OBJECT(overlay), QUEUE_KEY, g_new0(ToastQueue, 1), g_free);
  ToastQueue *queue = g_object_get_data(G_OBJECT(overlay), QUEUE_KEY);
  if (queue->n_toasts++ == 0)
    start_sliding(queue);

  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *markup = g_markup_escape_text(valid, -1);
  AdwToast *toast = adw_toast_new(markup);
  adw_toast_set_timeout(toast, SHOWN_SECONDS);
  g_signal_connect_object(toast, "dismissed", G_CALLBACK(on_dismissed), overlay, 0);
  adw_toast_overlay_add_toast(overlay, toast);
}
