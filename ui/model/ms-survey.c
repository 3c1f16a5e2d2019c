#include "model/ms-survey.h"

#include "model/ms-job.h"

enum {
  HEAD_START_MS = 300, /* For the function that the user is waiting to see. */
  BATCH_MICROSECONDS = 200 * 1000,
};

struct MsSurvey {
  MsModule *module;
  bool *broken;
  void (*found)(void *data);
  void *data;
  unsigned timer;
  GCancellable *job;
};

typedef struct {
  MsModule *module;
  size_t next;
  GArray *broken; /* Of size_t. */
} Batch;

static void start_batch(MsSurvey *survey, size_t first);

static void batch_work(void *data, GCancellable *cancellable) {
  Batch *batch = data;
  int64_t end = g_get_monotonic_time() + BATCH_MICROSECONDS;
  for (; batch->next < ms_module_n_functions(batch->module) && g_get_monotonic_time() < end;
       batch->next++) {
    g_autoptr(MsFunction) function = ms_module_read_function(batch->module, batch->next, NULL);
    if (!function)
      g_array_append_val(batch->broken, batch->next);
  }
}

static void batch_done(void *owner, void *data) {
  MsSurvey *survey = owner;
  const Batch *batch = data;
  for (unsigned i = 0; i < batch->broken->len; i++)
    survey->broken[g_array_index(batch->broken, size_t, i)] = true;
  if (batch->next < ms_module_n_functions(survey->module))
    start_batch(survey, batch->next);
  if (batch->broken->len > 0)
    survey->found(survey->data);
}

static void batch_free(void *data) {
  Batch *batch = data;
  ms_module_unref(batch->module);
  g_array_unref(batch->broken);
  g_free(batch);
}

static void start_batch(MsSurvey *survey, size_t first) {
  static const MsJobType type = {batch_work, batch_done, batch_free};
  Batch *batch = g_new(Batch, 1);
  *batch = (Batch){ms_module_ref(survey->module), first, g_array_new(FALSE, FALSE, sizeof(size_t))};
  ms_job_start(&survey->job, &type, survey, batch);
}

static void begin(void *data) {
  MsSurvey *survey = data;
  survey->timer = 0;
  start_batch(survey, 0);
}

MsSurvey *ms_survey_new(MsModule *module, void (*found)(void *data), void *data) {
  MsSurvey *survey = g_new(MsSurvey, 1);
  *survey = (MsSurvey){ms_module_ref(module), g_new0(bool, ms_module_n_functions(module)), found,
                       data, g_timeout_add_once(HEAD_START_MS, begin, survey)};
  return survey;
}

void ms_survey_free(MsSurvey *survey) {
  g_clear_handle_id(&survey->timer, g_source_remove);
  ms_job_cancel(&survey->job);
  ms_module_unref(survey->module);
  g_free(survey->broken);
  g_free(survey);
}

bool ms_survey_is_broken(const MsSurvey *survey, size_t function) {
  return survey->broken[function];
}
