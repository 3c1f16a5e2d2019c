/* Runs mirscope-layout, the process that holds Graphviz. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Sends it a request and returns its reply, which the caller frees. The worker is killed when
 * it is cancelled or out of time: $MIRSCOPE_LAYOUT_SECONDS, or five seconds. */
char *ms_worker_run(const char *request, GCancellable *cancellable, GError **error);
