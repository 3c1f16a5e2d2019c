/* Learning of a cancellation in a main context that another thread may cancel into. */
#pragma once

#include <gio/gio.h>
#include <glib-unix.h>

/* Like g_cancellable_source_new(), with a GUnixFDSourceFunc for its callback. GLib's own source
 * is woken by the thread that cancels, which in 2.74 may lock a context that is being freed. This
 * one polls. Call g_cancellable_release_fd() once the source is no longer polled. */
static inline GSource *ms_cancel_source_new(GCancellable *cancellable) {
  return g_unix_fd_source_new(g_cancellable_get_fd(cancellable), G_IO_IN);
}
