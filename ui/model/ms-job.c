#include "model/ms-job.h"

typedef struct {
  const MsJobType *type;
  GCancellable **slot;
  void *owner;
  void *data;
  GApplication *application; /* Held, so that the program does not exit under a running thread. */
} Job;

static void run_job(GTask *task, void *source, void *task_data, GCancellable *cancellable) {
  Job *job = task_data;
  if (!g_cancellable_is_cancelled(cancellable))
    job->type->work(job->data, cancellable);
  g_task_return_boolean(task, TRUE);
}

static void finish_job(GObject *source, GAsyncResult *result, void *user_data) {
  g_autofree Job *job = user_data;
  if (!g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result)))) {
    g_clear_object(job->slot);
    job->type->done(job->owner, job->data);
  }
  job->type->free(job->data);
  if (job->application) {
    g_application_release(job->application);
    g_object_unref(job->application);
  }
}

void ms_job_start(GCancellable **slot, const MsJobType *type, void *owner, void *data) {
  ms_job_cancel(slot);
  *slot = g_cancellable_new();

  Job *job = g_new(Job, 1);
  *job = (Job){.type = type, .slot = slot, .owner = owner, .data = data};
  if (g_set_object(&job->application, g_application_get_default()))
    g_application_hold(job->application);

  g_autoptr(GTask) task = g_task_new(NULL, *slot, finish_job, job);
  g_task_set_task_data(task, job, NULL);
  g_task_run_in_thread(task, run_job);
}

void ms_job_cancel(GCancellable **slot) {
  g_cancellable_cancel(*slot);
  g_clear_object(slot);
}
