#include "timeline/ms-verdicts.h"

#include "check/pipeline/ms-check-batch.h"

typedef struct {
  const MsCheckTask *tasks;
  MsVerdictFunc report;
  void *data;
} Job;

static MsStage *load(void *data, size_t index, size_t stage, GError **error) {
  const MsCheckTask *task = &((const Job *)data)->tasks[index];
  return task->comparison
             ? ms_comparison_stage(task->comparison, MS_DETAIL_EDITS, error)
             : ms_timeline_stage(task->timeline, task->first + stage, MS_DETAIL_EDITS, error);
}

static void pass_on(void *data, size_t index, MsVerdict *verdict, const GError *error) {
  const Job *job = data;
  job->report(job->data, index, verdict, error);
}

void ms_check_tasks(const MsCheckTask *tasks, size_t n_tasks, MsVerdictFunc report, void *data) {
  g_autofree size_t *n_stages = g_new(size_t, n_tasks);
  for (size_t i = 0; i < n_tasks; i++)
    n_stages[i] = tasks[i].end - tasks[i].first;
  ms_check_batch(&(MsCheckBatch){.n_functions = n_tasks,
                                 .n_stages = n_stages,
                                 .load = load,
                                 .report = pass_on,
                                 .data = &(Job){.tasks = tasks, .report = report, .data = data}});
}
