/* `bench-pipeline FILE…` checks every pass that changes a function, in IR or in llc's logs. It
 * prints those that are not ok, and then how many of those in scope were decided. */
#include "base/ms-error.h"
#include "check/pipeline/ms-check-batch.h"
#include "source/ms-source.h"

#include <time.h>

typedef struct {
  MsSource *source;
  uint32_t counts[MS_VERDICT_WRONG + 1];
  uint32_t n_out_of_scope;
  uint64_t n_runs;
} Tally;

static MsStage *load(void *data, size_t function, size_t stage, GError **error) {
  const Tally *tally = data;
  return ms_source_stage(tally->source, function, stage + 1, error);
}

static void report(void *data, size_t function, MsVerdict *verdict, const GError *error) {
  Tally *tally = data;
  if (!verdict || !ms_stage_changes(verdict->stage))
    return;
  tally->n_runs += verdict->coverage.runs;
  /* Hazards and hints are set aside, but caches count against the check. */
  if (ms_verdict_is_out_of_scope(verdict) &&
      !g_str_equal(verdict->stage->pass, "si-memory-legalizer")) {
    tally->n_out_of_scope++;
    return;
  }
  tally->counts[verdict->kind]++;
  if (verdict->kind != MS_VERDICT_OK)
    g_print("%s\t%s\t%s\t%s\t%s\n", ms_source_name(tally->source), verdict->stage->after->name,
            verdict->stage->pass, verdict->rule, verdict->summary);
}

int main(int argc, char **argv) {
  Tally tally = {0};
  clock_t checking = 0;
  for (char **path = argv + 1; *path; path++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(MsSource) source = tally.source = ms_source_open(*path, NULL, &error);
    if (!source || !ms_source_load(source, NULL, &error)) {
      g_printerr("%s\n", error->message);
      return 2;
    }
    size_t n_functions = ms_source_n_functions(source);
    g_autofree size_t *n_stages = g_new(size_t, n_functions);
    for (size_t i = 0; i < n_functions; i++)
      n_stages[i] = ms_source_n_entries(source, i) - 1;
    checking -= clock();
    ms_check_batch(&(MsCheckBatch){n_functions, n_stages, load, report, &tally});
    checking += clock();
  }
  g_print("%u ok, %u undecided, %u wrong, %u out of scope; %lu runs, %.1f s of %.1f s\n",
          tally.counts[MS_VERDICT_OK], tally.counts[MS_VERDICT_UNDECIDED],
          tally.counts[MS_VERDICT_WRONG], tally.n_out_of_scope, (unsigned long)tally.n_runs,
          (double)checking / CLOCKS_PER_SEC, (double)clock() / CLOCKS_PER_SEC);
  return 0;
}
