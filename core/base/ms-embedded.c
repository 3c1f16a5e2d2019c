#include "base/ms-embedded.h"

GBytes *ms_embedded_read(GResource *(*get_bundle)(void), const char *path) {
  /* GLib loads a bundle when it is first asked for, and meanwhile gives other threads NULL. */
  static GMutex lock;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  return g_resource_lookup_data(get_bundle(), path, 0, NULL);
}
