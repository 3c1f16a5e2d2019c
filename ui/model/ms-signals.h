/* Shorthand for the signals of the window's objects, most of which carry nothing. */
#pragma once

#include <glib-object.h>

static inline unsigned ms_signal_new(void *klass, const char *name) {
  return g_signal_new(name, G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                      G_TYPE_NONE, 0);
}

/* Calls `callback(listener)` on each signal, for as long as `listener`, a GObject, is not disposed.
 */
#define ms_listen(instance, signal, callback, listener) \
  g_signal_connect_object(instance, signal, G_CALLBACK(callback), listener, G_CONNECT_SWAPPED)
