#include "export/ms-export-job.h"

#include "base/ms-file.h"
#include "model/ms-job.h"
#include "talk/ms-annotations.h"

typedef struct {
  MsArena *arena;
  MsExportOrder order;
  MsExportDone done;
  GError *error;
  char *notice;
  GBytes *bytes;
  GdkTexture *texture;
} Job;

static void work(void *data, GCancellable *cancellable) {
  Job *job = data;
  const MsExportOrder *order = &job->order;
  MsView *views = ms_arena_new0(job->arena, MsView, order->n_slides);
  for (uint32_t i = 0; i < order->n_slides; i++)
    views[i] = order->annotations ? ms_talk_view(order->annotations, &order->slides[i], job->arena)
                                  : order->slides[i].view;
  job->bytes =
      ms_export(views, order->n_slides, &order->options, &job->notice, cancellable, &job->error);
  if (!job->bytes)
    return;
  if (order->path)
    ms_file_write(order->path, g_bytes_get_data(job->bytes, NULL), g_bytes_get_size(job->bytes),
                  &job->error);
  else if (order->options.format == MS_FORMAT_PNG)
    job->texture = gdk_texture_new_from_bytes(job->bytes, &job->error);
}

static void report(void *owner, void *data) {
  const Job *job = data;
  job->done(owner, &(MsExportResult){.path = job->order.path,
                                     .error = job->error,
                                     .notice = job->error ? NULL : job->notice,
                                     .bytes = job->error ? NULL : job->bytes,
                                     .texture = job->texture});
}

static void job_free(void *data) {
  Job *job = data;
  g_clear_error(&job->error);
  g_free(job->notice);
  g_clear_pointer(&job->bytes, g_bytes_unref);
  g_clear_object(&job->texture);
  ms_arena_unref(job->arena);
}

void ms_export_start(GCancellable **slot, const MsExportOrder *order, MsExportDone done,
                     void *owner) {
  static const MsJobType type = {work, report, job_free};
  MsArena *arena = ms_arena_new();
  MsSlide *slides = ms_arena_new0(arena, MsSlide, order->n_slides);
  for (uint32_t i = 0; i < order->n_slides; i++)
    slides[i] = (MsSlide){ms_arena_strdup(arena, order->slides[i].source),
                          ms_view_copy(arena, &order->slides[i].view)};
  if (order->annotations)
    ms_arena_borrow(arena, order->annotations->arena);

  Job *job = ms_arena_new0(arena, Job, 1);
  *job = (Job){arena, *order, done};
  job->order.slides = slides;
  job->order.path = ms_arena_strdup(arena, order->path);
  MsExportOptions *options = &job->order.options;
  options->title = ms_arena_strdup(arena, options->title);
  options->font = ms_arena_strdup(arena, options->font);
  options->page.title = ms_arena_strdup(arena, options->page.title);
  ms_job_start(slot, &type, owner, job);
}
