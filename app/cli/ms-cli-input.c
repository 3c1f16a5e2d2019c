#include "ms-cli-input.h"

#include "ms-cli-progress.h"
#include "target/ms-amdgpu.h"
#include "timeline/ms-entries.h"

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
          : g_strdup_printf(_("%s is slow: it has printed nothing for %u s."),
                            progress.is_in_clang ? "clang" : "llc", progress.slow_seconds);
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
      .clang = cli->clang,
      .clang_args = (const char *const *)cli->clang_args,
      .compile_commands = cli->compile_commands,
      .follow_run_line = cli->follows_run_line,
      .run_llc = cli->stage || cli->llc_args[0],
      .whole_compile = cli->stage && ms_entry_needs_whole_compile(cli->stage, cli->shows_change),
      .silence_seconds = cli->timeout == MS_CLI_NO_TIMEOUT ? usual_limit : (uint32_t)cli->timeout,
      .interruptible = takes_interrupts(),
      .on_slow = ms_cli_tell_slow,
  };
}

bool ms_cli_load(MsSource *source, GError **error) {
  g_autoptr(MsCliProgress) progress = ms_cli_progress_start(source);
  bool loaded = ms_source_load(source, NULL, error);
  g_clear_pointer(&progress, ms_cli_progress_end);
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

bool ms_cli_has_chosen(const MsCli *cli, MsSource *source) {
  size_t index = 0;
  if (!cli->function || ms_source_find_chosen(source, cli->function, &index))
    return true;
  g_autofree char *hint = ms_source_spelling_hint(source, cli->function);
  g_autofree char *name = g_filename_display_name(ms_source_name(source));
  ms_cli_fail(_("%s has no function “%s”%s"), name, cli->function, hint);
  return false;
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
  return ms_cli_has_chosen(cli, source) ? g_steal_pointer(&source) : NULL;
}

static MsTimeline *new_timeline(MsSource *source, size_t function,
                                const MsTimelineRequest *request) {
  g_autoptr(MsTimeline) timeline = ms_timeline_new(source, function, request, NULL);
  if (!timeline->error)
    return g_steal_pointer(&timeline);
  ms_cli_report(timeline->error);
  return NULL;
}

MsTimeline *ms_cli_timeline(const MsCli *cli, MsSource *source, size_t function, MsDetail detail) {
  return new_timeline(source, function,
                      &(MsTimelineRequest){.stage = cli->stage,
                                           .passes = (const void *)cli->passes->data,
                                           .n_passes = cli->passes->len,
                                           .detail = detail});
}

/* A name with no number may mean another run in each, and one may have fewer runs. */
static void take_same_run(MsComparison *pair) {
  const MsSourceEntry *a = &pair->from->entries[pair->from_entry].about;
  uint32_t later = MAX(a->instance, pair->to->entries[pair->to_entry].about.instance);
  size_t from, to;
  if (ms_source_find_run(pair->from->source, pair->from->function, a->pass, later, &from) &&
      ms_source_find_run(pair->to->source, pair->to->function, a->pass, later, &to)) {
    pair->from_entry = from;
    pair->to_entry = to;
  }
}

bool ms_cli_pair(MsCliPair *pair, const MsCli *cli, MsSource *first, size_t of_first,
                 MsSource *second, size_t of_second) {
  MsTimelineRequest request = {.stage = cli->stage};
  MsTimeline *from = pair->timelines[0] = new_timeline(first, of_first, &request);
  MsTimeline *to = pair->timelines[1] = new_timeline(second, of_second, &request);
  if (!from || !to)
    return false;
  pair->comparison =
      (MsComparison){.from = from, .from_entry = from->start, .to = to, .to_entry = to->start};
  if (cli->stage)
    take_same_run(&pair->comparison);
  return true;
}

void ms_cli_pair_clear(MsCliPair *pair) {
  for (size_t i = 0; i < G_N_ELEMENTS(pair->timelines); i++)
    g_clear_pointer(&pair->timelines[i], ms_timeline_unref);
}

static bool has_stage(MsSource *source, size_t function, const char *stage) {
  size_t entry;
  return ms_source_find_entry(source, function, stage, &entry);
}

/* A pass over LLVM IR may make a function, or inline it away. */
bool ms_cli_is_absent(const MsCli *cli, MsSource *source, size_t function) {
  if (!cli->stage || cli->function || has_stage(source, function, cli->stage) ||
      ms_source_entry(source, function, 0).language != MS_LANGUAGE_IR ||
      ms_source_entry(source, function, ms_source_n_entries(source, function) - 1).failure)
    return false;
  for (size_t other = 0; other < ms_source_n_functions(source); other++)
    if (has_stage(source, other, cli->stage))
      return true;
  return false;
}

MsExitStatus ms_cli_each_function(const MsCli *cli, MsSource *source, MsDetail detail,
                                  MsCliVisit visit, void *data) {
  bool whole = ms_source_progress(source).state == MS_SOURCE_COMPLETE;
  for (size_t i = 0; i < ms_source_n_functions(source); i++) {
    if (!ms_source_is_chosen(source, i, cli->function) || ms_cli_is_absent(cli, source, i))
      continue;
    g_autoptr(GError) error = NULL;
    g_autoptr(MsTimeline) timeline = ms_cli_timeline(cli, source, i, detail);
    if (timeline)
      visit(timeline, data, &error);
    if (error)
      ms_cli_report(error);
    whole &= timeline && !error;
  }
  return whole ? MS_EXIT_FINE : MS_EXIT_ERROR;
}
