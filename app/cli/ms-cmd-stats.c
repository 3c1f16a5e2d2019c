/* `stats`: what each function costs, and with --details which lines are to blame. */
#include "base/ms-suggestion.h"
#include "ms-cli-input.h"
#include "ms-stats-output.h"

#include "base/ms-symbol.h"
#include "source/costs/ms-costs.h"
#include "timeline/ms-allocation.h"
#include "timeline/ms-entries.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const MsCli *cli;
  bool with_details;
  MsCosts *costs; /* NULL where the figures are counted. */
  GString *text;
  JsonBuilder *json;
} Report;

static void add(const Report *report, const MsFunctionStats *stats) {
  if (report->cli->json)
    ms_stats_add_json(report->json, stats, report->with_details);
  else if (report->with_details)
    ms_stats_add_details(report->text, stats);
  else
    ms_stats_add_line(report->text, stats);
}

static MsExitStatus refuse_function(MsCosts *costs, const char *wanted) {
  MsSuggestion suggestion = {.typed = wanted};
  for (size_t i = 0; i < ms_costs_n_functions(costs); i++)
    ms_suggestion_offer(&suggestion, ms_costs_function_name(costs, i));
  g_autofree char *hint = ms_suggestion_text(&suggestion);
  return ms_cli_fail(_("there is no function “%s”%s"), wanted, hint);
}

/* From the assembly alone, which takes no longer than llc. */
static MsExitStatus add_reported(const Report *report) {
  const char *wanted = report->cli->function;
  size_t exact = 0, n_chosen = 0;
  bool is_symbol = wanted && ms_costs_find_function(report->costs, wanted, &exact);
  MsExitStatus status = MS_EXIT_FINE;
  for (size_t i = 0; i < ms_costs_n_functions(report->costs); i++) {
    MsFunctionStats stats = {.name = ms_costs_function_name(report->costs, i)};
    if (is_symbol ? i != exact : wanted && !ms_symbol_is_named(stats.name, wanted))
      continue;
    n_chosen++;
    g_autoptr(GError) error = NULL;
    if (ms_costs_get(report->costs, i, &stats.resources, &error))
      add(report, &stats);
    else
      status = ms_cli_report(error);
  }
  return wanted && n_chosen == 0 ? refuse_function(report->costs, wanted) : status;
}

static void find_peaks(MsFunction *function, GPtrArray *peaks) {
  MsPeak *tightest = ms_peak_new(function, MS_NO_POOL);
  if (tightest->registers == 0) {
    ms_peak_free(tightest);
    return;
  }
  g_ptr_array_add(peaks, tightest);
  for (MsRegPool pool = 0; pool < MS_N_POOLS; pool++)
    if (pool != tightest->pool && tightest->highest.pools[pool] > 0)
      g_ptr_array_add(peaks, ms_peak_new(function, pool));
}

static void add_with_details(const Report *report, const MsTimeline *timeline,
                             MsFunctionStats stats, GError **error) {
  size_t entry = report->cli->stage ? timeline->start : ms_timeline_find_peak_entry(timeline);
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GPtrArray) peaks = g_ptr_array_new_with_free_func((GDestroyNotify)ms_peak_free);
  g_autofree char *pass = NULL;
  if (entry != MS_NO_ENTRY && timeline->entries[entry].about.language != MS_LANGUAGE_IR) {
    g_autoptr(MsFunction) function = ms_timeline_read(timeline, entry, error);
    if (function)
      find_peaks(function, peaks);
    pass = ms_entry_label(&timeline->entries[entry]);
  }
  stats.peaks = peaks;
  stats.peak_pass = pass;
  if (report->costs)
    stats.remarks = ms_costs_remarks(report->costs, stats.name, arena);
  add(report, &stats);
}

static void visit(const MsTimeline *timeline, void *data, GError **error) {
  const Report *report = data;
  MsFunctionStats stats = {.name = ms_source_function_name(timeline->source, timeline->function)};
  g_autoptr(MsFunction) function = NULL;
  size_t index;
  if (report->costs) {
    /* A function that llc has inlined everywhere costs nothing of its own. */
    if (!ms_costs_find_function(report->costs, stats.name, &index) ||
        !ms_costs_get(report->costs, index, &stats.resources, error))
      return;
    stats.target = ms_costs_target(report->costs);
  } else {
    function = ms_timeline_read(timeline, timeline->start, error);
    if (!function)
      return;
    stats.resources = ms_resources_count(function);
    stats.target = function->target;
  }
  if (report->with_details)
    add_with_details(report, timeline, stats, error);
  else
    add(report, &stats);
}

static MsExitStatus add_from_timelines(Report *report, MsSource *source) {
  const MsCli *cli = report->cli;
  g_autoptr(GError) error = NULL;
  if (!ms_cli_load(source, &error))
    ms_cli_report(error);
  else if (!ms_cli_has_chosen(cli, source))
    return MS_EXIT_ERROR;
  return ms_cli_each_function(cli, source, MS_DETAIL_EDITS, visit, report);
}

static void print_notices(MsSource *source) {
  g_autofree char *notices = ms_notices_format(ms_source_notices(source));
  g_printerr("%s", notices);
}

static MsExitStatus write_report(const MsCli *cli, MsSource *source, bool with_details) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsCosts) costs = NULL;
  bool is_final = !cli->stage || g_str_equal(cli->stage, MS_PASS_ASM);
  if (is_final && ms_source_has_costs(source) && !(costs = ms_costs_new(source, NULL, &error)))
    return ms_cli_report(error);

  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(JsonBuilder) json = json_builder_begin_array(json_builder_new());
  Report report = {cli, with_details, costs, text, json};
  bool needs_passes = !costs || with_details;
  if (!needs_passes)
    print_notices(source);
  MsExitStatus status = needs_passes ? add_from_timelines(&report, source) : add_reported(&report);
  MsExitStatus written =
      cli->json ? ms_cli_write_json(cli, json_builder_end_array(json)) : ms_cli_write(cli, text);
  return MAX(status, written);
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  gboolean with_details = FALSE;
  const GOptionEntry entries[] = {
      {"details", 'd', 0, G_OPTION_ARG_NONE, &with_details,
       N_("Add the instruction mix, what is live at the peak by source line, and llc’s remarks")},
      G_OPTION_ENTRY_NULL,
  };
  g_auto(MsCli) cli = {0};
  if (!ms_cli_parse(&cli, command, entries, argv))
    return MS_EXIT_ERROR;
  MsSourceOptions options = ms_cli_source_options(&cli);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSource) source = ms_source_open(cli.files[0], &options, &error);
  return source ? write_report(&cli, source, with_details) : ms_cli_report(error);
}

const MsSubcommand ms_command_stats = {
    .name = "stats",
    .usage = N_("FILE [-- LLC-ARGS]"),
    .summary = N_("Say what each function costs: code, registers, spills and occupancy"),
    .takes = MS_CLI_OUTPUT | MS_CLI_LLC_ARGS | MS_CLI_STAGE,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
