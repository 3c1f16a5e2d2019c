#include "layout/graphviz/ms-worker.h"

#include "base/ms-cancel.h"
#include "base/ms-error.h"
#include "base/ms-install.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  DEFAULT_SECONDS = 5,
  MAX_SECONDS = 3600
};

typedef struct {
  GCancellable *stop; /* Ends the exchange, for either reason. Only this thread cancels it. */
  bool is_done;
  bool is_late;
  char *reply;
  GError *error;
} Exchange;

static unsigned budget_in_milliseconds(void) {
  const char *setting = g_getenv("MIRSCOPE_LAYOUT_SECONDS");
  double seconds = setting ? g_ascii_strtod(setting, NULL) : 0;
  return (unsigned)(1000 * (seconds > 0 ? MIN(seconds, MAX_SECONDS) : DEFAULT_SECONDS));
}

static void on_reply(GObject *worker, GAsyncResult *result, void *data) {
  Exchange *exchange = data;
  g_subprocess_communicate_utf8_finish(G_SUBPROCESS(worker), result, &exchange->reply, NULL,
                                       &exchange->error);
  exchange->is_done = true;
}

static gboolean on_late(void *data) {
  Exchange *exchange = data;
  exchange->is_late = true;
  g_cancellable_cancel(exchange->stop);
  return G_SOURCE_REMOVE;
}

static gboolean on_cancelled(int fd, GIOCondition condition, void *stop) {
  g_cancellable_cancel(stop);
  return G_SOURCE_REMOVE;
}

/* Waits in a main context of its own, so that nothing else runs in this thread meanwhile. */
static void converse(Exchange *exchange, GSubprocess *worker, GCancellable *cancellable) {
  g_autoptr(GMainContext) context = g_main_context_new();
  g_autoptr(GSource) timer = g_timeout_source_new(budget_in_milliseconds());
  g_main_context_push_thread_default(context);
  g_source_set_callback(timer, on_late, exchange, NULL);
  g_source_attach(timer, context);
  g_autoptr(GSource) watch = cancellable ? ms_cancel_source_new(cancellable) : NULL;
  if (watch) {
    g_source_set_callback(watch, G_SOURCE_FUNC(on_cancelled), exchange->stop, NULL);
    g_source_attach(watch, context);
  }
  g_subprocess_communicate_utf8_async(worker, NULL, exchange->stop, on_reply, exchange);
  while (!exchange->is_done)
    g_main_context_iteration(context, true);
  g_source_destroy(timer);
  g_subprocess_force_exit(worker);
  g_subprocess_wait(worker, NULL, NULL);
  /* After a failure, the transfers that were under way still have to wind up. */
  while (g_main_context_iteration(context, false))
    continue;
  g_cancellable_release_fd(cancellable);
  g_main_context_pop_thread_default(context);
}

/* The request is a file in memory. Writing it to a pipe would raise SIGPIPE if the worker died. */
static int open_request(const char *request, GError **error) {
  size_t length = strlen(request);
  int fd = memfd_create("mirscope-layout", MFD_CLOEXEC);
  if (fd >= 0 && pwrite(fd, request, length, 0) == (ssize_t)length)
    return fd;
  g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
  if (fd >= 0)
    close(fd);
  return -1;
}

static GSubprocess *spawn_worker(const char *request, GError **error) {
  g_autofree char *path = ms_install_find_helper("mirscope-layout", error);
  int fd = path ? open_request(request, error) : -1;
  if (fd < 0)
    return NULL;
  g_autoptr(GSubprocessLauncher) launcher =
      ms_install_new_launcher(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_take_stdin_fd(launcher, fd);
  return g_subprocess_launcher_spawn(launcher, error, path, NULL);
}

char *ms_worker_run(const char *request, GCancellable *cancellable, GError **error) {
  g_autoptr(GSubprocess) worker = spawn_worker(request, error);
  if (!worker)
    return NULL;
  g_autoptr(GCancellable) stop = g_cancellable_new();
  Exchange exchange = {.stop = stop};
  converse(&exchange, worker, cancellable);

  if (!exchange.error && g_subprocess_get_successful(worker))
    return exchange.reply;
  g_free(exchange.reply);
  g_clear_error(&exchange.error);
  g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD,
                      exchange.is_late ? _("Graphviz took too long")
                                       : _("Graphviz stopped before it had finished"));
  return NULL;
}
