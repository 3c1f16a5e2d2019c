#include "model/ms-file-watch.h"

#include <stdlib.h>

/* A program that writes a file does so in several pieces; this waits for the last. */
enum {
  QUIET_MS = 150
};

struct MsFileWatch {
  GFileMonitor *monitor;
  unsigned timer;
  void (*changed)(void *owner);
  void *owner;
};

static void tell(void *data) {
  MsFileWatch *watch = data;
  watch->timer = 0;
  watch->changed(watch->owner);
}

static void postpone(MsFileWatch *watch, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    return;
  g_clear_handle_id(&watch->timer, g_source_remove);
  watch->timer = g_timeout_add_once(QUIET_MS, tell, watch);
}

/* It is the file behind a link that gets written. A pipe cannot be read twice. */
MsFileWatch *ms_file_watch_new(const char *path, void (*changed)(void *owner), void *owner) {
  g_autofree char *real_path = realpath(path, NULL);
  if (real_path && !g_file_test(real_path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  g_autoptr(GFile) file = g_file_new_for_path(real_path ? real_path : path);
  GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (!monitor)
    return NULL;
  MsFileWatch *watch = g_new(MsFileWatch, 1);
  *watch = (MsFileWatch){.monitor = monitor, .changed = changed, .owner = owner};
  g_signal_connect_swapped(monitor, "changed", G_CALLBACK(postpone), watch);
  return watch;
}

void ms_file_watch_free(MsFileWatch *watch) {
  g_signal_handlers_disconnect_by_data(watch->monitor, watch);
  g_file_monitor_cancel(watch->monitor);
  g_object_unref(watch->monitor);
  g_clear_handle_id(&watch->timer, g_source_remove);
  g_free(watch);
}
