#include "ms-cli-progress.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

enum {
  FIRST_MS = 700,
  NEXT_MS = 200,
};

struct MsCliProgress {
  MsSource *source;
  GAsyncQueue *ending;
  GThread *thread;
};

/* Short, since a line that wraps cannot be wiped. */
static char *describe(MsSource *source) {
  MsSourceProgress progress = ms_source_progress(source);
  if (progress.is_in_clang)
    return g_strdup(_("Running clang…"));
  if (progress.n_functions > 1)
    return g_strdup_printf(_("Running llc: %zu of %zu functions"), progress.n_done,
                           progress.n_functions);
  if (ms_source_kind(source) != MS_SOURCE_LOG)
    return g_strdup(_("Running llc…"));
  return progress.fraction < 0 ? g_strdup(_("Reading…"))
                               : g_strdup_printf(_("Reading: %.0f%%"), 100 * progress.fraction);
}

static void *show(void *data) {
  const MsCliProgress *progress = data;
  guint64 wait = FIRST_MS;
  for (; !g_async_queue_timeout_pop(progress->ending, wait * G_TIME_SPAN_MILLISECOND);
       wait = NEXT_MS) {
    g_autofree char *line = describe(progress->source);
    g_printerr(WIPE_LINE "%s", line);
  }
  if (wait != FIRST_MS)
    g_printerr(WIPE_LINE);
  return NULL;
}

MsCliProgress *ms_cli_progress_start(MsSource *source) {
  if (!ms_source_has_passes(source) || !isatty(STDERR_FILENO) ||
      g_strcmp0(g_getenv("TERM"), "dumb") == 0)
    return NULL;
  MsCliProgress *progress = g_new(MsCliProgress, 1);
  *progress = (MsCliProgress){.source = source, .ending = g_async_queue_new()};
  progress->thread = g_thread_new("progress", show, progress);
  return progress;
}

void ms_cli_progress_end(MsCliProgress *progress) {
  g_async_queue_push(progress->ending, progress);
  g_thread_join(progress->thread);
  g_async_queue_unref(progress->ending);
  g_free(progress);
}
