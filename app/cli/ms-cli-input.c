#include "ms-cli-input.h"

#include "target/ms-amdgpu.h"

#include <glib/gi18n-lib.h>

MsSourceOptions ms_cli_source_options(const MsCli *cli) {
  return (MsSourceOptions){
      .target = ms_cli_target(cli),
      .function = cli->function,
      .llc = cli->llc,
      .llc_args = (const char *const *)cli->llc_args,
      .run_llc = cli->stage || cli->llc_args[0],
  };
}

/* A mistyped --mcpu would otherwise get the default processor's answers without a word. */
static void warn_of_unknown_processor(const MsCli *cli, MsSource *source) {
  if (!cli->cpu || ms_source_n_functions(source) == 0)
    return;
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"amdgcn", cli->cpu});
  if (ms_amdgpu_has_processor(target))
    return;
  g_autoptr(MsFunction) first = ms_source_read_function(source, 0, 0, NULL);
  if (first && ms_arch_is_amdgpu(ms_target_arch(first->target)))
    ms_cli_fail("--mcpu %s: %s", cli->cpu,
                _("LLVM knows no such processor. Its names look like gfx900, gfx90a or gfx1100."));
}

MsSource *ms_cli_open_source(const MsCli *cli, const char *path) {
  g_autoptr(GError) error = NULL;
  MsSourceOptions options = ms_cli_source_options(cli);
  g_autoptr(MsSource) source = ms_source_open(path, &options, &error);
  if (!source || !ms_source_load(source, NULL, &error))
    ms_cli_report(error);
  if (!source || (error && ms_source_n_functions(source) == 0))
    return NULL;
  warn_of_unknown_processor(cli, source);
  size_t index = 0;
  if (!cli->function || ms_source_find_function(source, cli->function, &index))
    return g_steal_pointer(&source);
  g_autofree char *name = g_filename_display_name(ms_source_name(source));
  ms_cli_fail(_("%s has no function “%s”"), name, cli->function);
  return NULL;
}

static size_t default_entry(const MsCli *cli, MsSource *source, size_t function) {
  size_t entry = 0;
  const MsPass *first =
      cli->passes->len > 0 ? g_array_index(cli->passes, MsPassChoice, 0).pass : NULL;
  if (first && ms_source_find_entry(source, function, first->llc_pass, &entry) && entry > 0)
    return entry - 1;
  entry = ms_source_n_entries(source, function) - 1;
  for (; entry > 0; entry--) {
    MsSourceEntry about = ms_source_entry(source, function, entry);
    if (about.changed || about.failure_kind == MS_FAILURE_UNREADABLE)
      break;
  }
  return entry;
}

/* An entry without a result of its own shows the one before it, which would mislead here. */
static bool choose_entry(const MsCli *cli, MsSource *source, size_t function, size_t *entry) {
  const char *name = ms_source_function_name(source, function);
  if (!cli->stage) {
    *entry = default_entry(cli, source, function);
  } else if (!ms_source_find_entry(source, function, cli->stage, entry)) {
    ms_cli_fail(_("the pass “%s” did not run on “%s”"), cli->stage, name);
    return false;
  }
  MsSourceEntry about = ms_source_entry(source, function, *entry);
  if (about.failure_kind == MS_FAILURE_NONE || about.failure_kind == MS_FAILURE_REJECTED)
    return true;
  ms_cli_fail("%s: %s", name, about.failure);
  return false;
}

static MsStage *read_stage(MsSource *source, size_t function, size_t entry, bool with_steps,
                           GError **error) {
  if (with_steps)
    return ms_source_stage(source, function, entry, error);
  g_autoptr(MsFunction) result = ms_source_read_function(source, function, entry, error);
  return result ? ms_stage_new_input(result) : NULL;
}

GPtrArray *ms_cli_stages(const MsCli *cli, MsSource *source, size_t function, MsRecordMode mode) {
  size_t entry = 0;
  if (!choose_entry(cli, source, function, &entry))
    return NULL;
  g_autoptr(GError) error = NULL;
  g_autoptr(MsStage) start =
      read_stage(source, function, entry, mode == MS_RECORD_STEPS && cli->passes->len == 0, &error);
  if (!start) {
    ms_cli_report(error);
    return NULL;
  }
  GPtrArray *stages = g_ptr_array_new_with_free_func((GDestroyNotify)ms_stage_unref);
  for (uint32_t i = 0; i < cli->passes->len; i++)
    g_ptr_array_add(stages, ms_pass_run(g_array_index(cli->passes, MsPassChoice, i),
                                        i > 0 ? ms_cli_result(stages) : start->after, mode));
  if (stages->len == 0)
    g_ptr_array_add(stages, g_steal_pointer(&start));
  return stages;
}

MsExitStatus ms_cli_each_function(const MsCli *cli, MsSource *source, MsRecordMode mode,
                                  MsCliVisit visit, void *data) {
  MsExitStatus worst =
      ms_source_progress(source).state == MS_SOURCE_COMPLETE ? MS_EXIT_FINE : MS_EXIT_ERROR;
  for (size_t i = 0; i < ms_source_n_functions(source); i++) {
    if (cli->function && !g_str_equal(cli->function, ms_source_function_name(source, i)))
      continue;
    g_autoptr(GPtrArray) stages = ms_cli_stages(cli, source, i, mode);
    MsExitStatus status = stages ? visit(stages, data) : MS_EXIT_ERROR;
    worst = MAX(worst, status);
  }
  return worst;
}
