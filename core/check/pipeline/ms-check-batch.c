#include "check/pipeline/ms-check-batch.h"

enum {
  /* Stages that one thread checks in a row, each with what the earlier ones added to the pool. */
  STRETCH = 24,
};

typedef struct {
  MsVerdict *verdict;
  GError *error;
  bool is_done;
} Result;

typedef struct {
  Result *results;
  MsInputPool *pool; /* NULL until it is filled. */
} Function;

typedef struct {
  const MsCheckBatch *batch;
  Function *functions;
  GMutex lock;
  GCond progressed;
} Work;

typedef struct {
  size_t function;
  size_t first, end; /* Equal for the task that fills the pool. */
} Task;

/* A third of the way along, the comparisons have mostly the form that they keep. */
static void fill_pool(Work *work, size_t function) {
  const MsCheckBatch *batch = work->batch;
  MsInputPool *pool = ms_input_pool_new();
  if (batch->n_stages[function] > MS_MAX_THOROUGH_PASSES) {
    g_autoptr(MsStage) stage =
        batch->load(batch->data, function, batch->n_stages[function] / 3, NULL);
    if (stage)
      ms_input_pool_fill(pool, stage->after, NULL);
  }
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&work->lock);
  work->functions[function].pool = pool;
  g_cond_broadcast(&work->progressed);
}

static MsInputPool *copy_pool(Work *work, size_t function) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&work->lock);
  while (!work->functions[function].pool)
    g_cond_wait(&work->progressed, &work->lock);
  return ms_input_pool_copy(work->functions[function].pool);
}

static Result check_stage(const Work *work, size_t function, size_t index, MsInputPool *pool) {
  const MsCheckBatch *batch = work->batch;
  Result result = {.is_done = true};
  g_autoptr(MsStage) stage = batch->load(batch->data, function, index, &result.error);
  if (stage)
    result.verdict = batch->n_stages[function] > MS_MAX_THOROUGH_PASSES
                         ? ms_check_with_pool(stage, pool, NULL)
                         : ms_check(stage, NULL);
  return result;
}

static void run_task(void *task_data, void *work_data) {
  g_autofree Task *task = task_data;
  Work *work = work_data;
  if (task->first == task->end) {
    fill_pool(work, task->function);
    return;
  }
  g_autoptr(MsInputPool) pool = copy_pool(work, task->function);
  for (size_t i = task->first; i < task->end; i++) {
    Result result = check_stage(work, task->function, i, pool);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&work->lock);
    work->functions[task->function].results[i] = result;
    g_cond_broadcast(&work->progressed);
  }
}

static void push(GThreadPool *threads, Task task) {
  g_thread_pool_push(threads, g_memdup2(&task, sizeof task), NULL);
}

static void report(Work *work, size_t function, size_t stage) {
  Result *result = &work->functions[function].results[stage];
  g_mutex_lock(&work->lock);
  while (!result->is_done)
    g_cond_wait(&work->progressed, &work->lock);
  g_mutex_unlock(&work->lock);
  work->batch->report(work->batch->data, function, result->verdict, result->error);
  g_clear_pointer(&result->verdict, ms_verdict_unref);
  g_clear_error(&result->error);
}

/* Tasks start in the order given, so one that waits for a pool waits for a running task. Pools are
 * filled some functions ahead, so that few wait at all. */
void ms_check_batch(const MsCheckBatch *batch) {
  g_autofree Function *functions = g_new0(Function, batch->n_functions + 1);
  Work work = {.batch = batch, .functions = functions};
  g_mutex_init(&work.lock);
  g_cond_init(&work.progressed);
  size_t n_threads = g_get_num_processors(), n_filled = 0;
  GThreadPool *threads = g_thread_pool_new(run_task, &work, (int)n_threads, false, NULL);
  for (size_t f = 0; f < batch->n_functions; f++) {
    size_t n_stages = batch->n_stages[f], stretch = n_stages > MS_MAX_THOROUGH_PASSES ? STRETCH : 1;
    functions[f].results = g_new0(Result, n_stages);
    for (; n_filled < MIN(f + n_threads, batch->n_functions); n_filled++)
      push(threads, (Task){.function = n_filled});
    for (size_t first = 0; first < n_stages; first += stretch)
      push(threads, (Task){.function = f, .first = first, .end = MIN(first + stretch, n_stages)});
  }
  for (size_t f = 0; f < batch->n_functions; f++)
    for (size_t i = 0; i < batch->n_stages[f]; i++)
      report(&work, f, i);
  g_thread_pool_free(threads, false, true);
  for (size_t f = 0; f < batch->n_functions; f++) {
    g_free(functions[f].results);
    ms_input_pool_free(functions[f].pool);
  }
  g_cond_clear(&work.progressed);
  g_mutex_clear(&work.lock);
}
