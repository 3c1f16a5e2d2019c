#include "model/ms-loader.h"

#include "base/ms-error.h"
#include "model/ms-job.h"

#include <glib/gi18n-lib.h>

enum {
  POLL_MS = 80
};

struct MsLoader {
  MsOrigin *origin;
  MsSource *source;
  GError *error;
  void (*progressed)(void *data);
  void *data;
  GCancellable *job;
  /* Apart from the job's own, since the end of a load that the user stopped is still of interest.
   */
  GCancellable *stop;
  unsigned timer;
};

typedef struct {
  MsOrigin *origin;
  GCancellable *stop;
  MsSource *source;
  GError *error;
} Task;

static void task_free(void *data) {
  Task *task = data;
  g_clear_pointer(&task->origin, ms_origin_free);
  g_clear_object(&task->stop);
  g_clear_pointer(&task->source, ms_source_unref);
  g_clear_error(&task->error);
  g_free(task);
}

static void finish(void *owner, void *data) {
  MsLoader *loader = owner;
  Task *task = data;
  g_clear_handle_id(&loader->timer, g_source_remove);
  if (!g_cancellable_is_cancelled(loader->stop)) {
    loader->error = g_steal_pointer(&task->error);
    if (!loader->error && ms_source_n_functions(loader->source) == 0)
      g_set_error(&loader->error, MS_ERROR, MS_ERROR_WRONG_KIND,
                  _("%s has no machine function in it"), loader->origin->name);
  }
  loader->progressed(loader->data);
}

static void load_work(void *data, GCancellable *cancellable) {
  Task *task = data;
  ms_source_load(task->source, task->stop, &task->error);
}

static gboolean poll_source(void *data) {
  const MsLoader *loader = data;
  loader->progressed(loader->data);
  return G_SOURCE_CONTINUE;
}

static void open_work(void *data, GCancellable *cancellable) {
  Task *task = data;
  const MsOrigin *origin = task->origin;
  task->source = origin->bytes
                     ? ms_source_new(origin->name, origin->bytes, &origin->options, &task->error)
                     : ms_source_open(origin->name, &origin->options, &task->error);
  if (task->source && !ms_source_has_passes(task->source))
    load_work(task, cancellable);
}

static void open_done(void *owner, void *data) {
  static const MsJobType type = {load_work, finish, task_free};
  MsLoader *loader = owner;
  loader->source = g_steal_pointer(&((Task *)data)->source);
  if (!loader->source || !ms_source_has_passes(loader->source)) {
    finish(loader, data);
    return;
  }
  Task *task = g_new(Task, 1);
  *task = (Task){.stop = g_object_ref(loader->stop), .source = ms_source_ref(loader->source)};
  ms_job_start(&loader->job, &type, loader, task);
  loader->timer = g_timeout_add(POLL_MS, poll_source, loader);
  loader->progressed(loader->data);
}

MsLoader *ms_loader_new(const MsOrigin *origin, const MsSourceOptions *defaults,
                        void (*progressed)(void *data), void *data) {
  static const MsJobType type = {open_work, open_done, task_free};
  MsLoader *loader = g_new(MsLoader, 1);
  *loader = (MsLoader){.origin = ms_origin_copy(origin),
                       .progressed = progressed,
                       .data = data,
                       .stop = g_cancellable_new()};
  MsOrigin whole = *origin;
  whole.options.whole_compile = true;
  whole.options.is_watched = true;
  whole.options.llc = origin->options.llc ?: defaults->llc;
  whole.options.clang = origin->options.clang ?: defaults->clang;
  whole.options.silence_seconds = origin->options.silence_seconds ?: defaults->silence_seconds;
  Task task = {.origin = ms_origin_copy(&whole), .stop = g_object_ref(loader->stop)};
  ms_job_start(&loader->job, &type, loader, g_memdup2(&task, sizeof task));
  return loader;
}

void ms_loader_cancel(MsLoader *loader) {
  g_cancellable_cancel(loader->stop);
}

void ms_loader_free(MsLoader *loader) {
  ms_job_cancel(&loader->job);
  ms_job_cancel(&loader->stop);
  g_clear_handle_id(&loader->timer, g_source_remove);
  ms_origin_free(loader->origin);
  g_clear_pointer(&loader->source, ms_source_unref);
  g_clear_error(&loader->error);
  g_free(loader);
}

const MsOrigin *ms_loader_origin(const MsLoader *loader) {
  return loader->origin;
}

MsSource *ms_loader_source(const MsLoader *loader) {
  return loader->source;
}

bool ms_loader_is_done(const MsLoader *loader) {
  return !loader->job;
}

const GError *ms_loader_error(const MsLoader *loader) {
  return loader->error;
}
