/* Work that runs on another thread and reports back on the main one.
 *
 * A job belongs to a slot, a `GCancellable *` member of its owner that is NULL while nothing runs.
 * The owner calls ms_job_cancel() on each slot before it goes, and so needs no reference. */
#pragma once

#include <gio/gio.h>

typedef struct {
  /* Runs on a thread. It may touch `data` alone. */
  void (*work)(void *data, GCancellable *cancellable);
  /* Runs on the main thread, unless the job was cancelled. The slot is free again by then. */
  void (*done)(void *owner, void *data);
  /* Always runs, last. */
  GDestroyNotify free;
} MsJobType;

/* Cancels the job in `slot`, if any, and starts this one. `type` must be a constant. */
void ms_job_start(GCancellable **slot, const MsJobType *type, void *owner, void *data);
void ms_job_cancel(GCancellable **slot);
