#include "ms-cli-input.h"

#include "target/ms-amdgpu.h"

#include <glib/gi18n-lib.h>
#include <signal.h>
#include <unistd.h>

/* A script's background job ignores Ctrl+C, and must go on doing so. */
static bool takes_interrupts(void) {
  struct sigaction action;
  return sigaction(SIGINT, NULL, &action) == 0 && action.sa_handler != SIG_IGN;
}

void ms_cli_tell_slow(MsSource *source) {
  MsSourceProgress progress = ms_source_progress(source);
  g_autofree char *name = g_filename_display_name(ms_source_name(source));
  g_autofree char *what =
      progress.state == MS_SOURCE_LOADING && progress.pass
          ? g_strdup_printf(_("llc is slow: it has printed nothing for %u s, since %s on %s."),
                            progress.slow_seconds, progress.pass, progress.function)
          : g_strdup_printf(_("llc is slow: it has printed nothing for %u s."),
                            progress.slow_seconds);
  g_printerr("%s%s: %s %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", name, what,
             _("Ctrl+C stops it, and --timeout sets a limit."));
}

MsSourceOptions ms_cli_source_options(const MsCli *cli) {
  uint32_t usual_limit = isatty(STDERR_FILENO) ? 0 : MS_LLC_UNATTENDED_SECONDS;
  return (MsSourceOptions){
      .target = ms_cli_target(cli),
      .function = cli->function,
      .llc = cli->llc,
      .llc_args = (const char *const *)cli->llc_args,
      .run_llc = cli->stage || cli->llc_args[0],
      .silence_seconds = cli->timeout == MS_CLI_NO_TIMEOUT ? usual_limit : (uint32_t)cli->timeout,
      .interruptible = takes_interrupts(),
      .on_slow = ms_cli_tell_slow,
  };
}

bool ms_cli_load(MsSource *source, GError **error) {
  bool loaded = ms_source_load(source, NULL, error);
  g_autofree char *notices = ms_notices_format(ms_source_notices(source));
  g_printerr("%s", notices);
  return loaded;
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
  if (!source || !ms_cli_load(source, &error))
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
  if (first && ms_source_find_run(source, function, first->llc_pass, 0, &entry) && entry > 0)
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

char *ms_cli_shared_stage(const MsCli *cli, MsSource *first, size_t of_first, MsSource *second,
                          size_t of_second) {
  size_t entries[2];
  if (!cli->stage || !ms_source_find_entry(first, of_first, cli->stage, &entries[0]) ||
      !ms_source_find_entry(second, of_second, cli->stage, &entries[1]))
    return g_strdup(cli->stage);
  MsSourceEntry a = ms_source_entry(first, of_first, entries[0]);
  MsSourceEntry b = ms_source_entry(second, of_second, entries[1]);
  /* Two pipelines may also run the pass a different number of times. */
  uint32_t later = MAX(a.instance, b.instance);
  return ms_source_find_run(first, of_first, a.pass, later, &entries[0]) &&
                 ms_source_find_run(second, of_second, a.pass, later, &entries[1])
             ? g_strdup_printf("%s,%u", a.pass, later)
             : g_strdup(cli->stage);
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
