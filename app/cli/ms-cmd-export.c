#include "check/ms-check.h"
#include "ms-cli-input.h"
#include "scene/ms-page.h"
#include "scene/ms-svg.h"

#include <glib/gi18n-lib.h>

enum {
  NO_STEP_GIVEN = G_MININT
};

/* Steps count from 1, as `explain` lists them, and run on from one pass into the next. Step 0 is
 * the input. NULL, reported, if there is no such step. */
static MsStage *choose_moment(const GPtrArray *stages, int step, MsMoment *moment) {
  *moment = MS_MOMENT_FINISHED;
  if (step == NO_STEP_GIVEN)
    return stages->pdata[stages->len - 1];
  if (step == 0) {
    moment->view = MS_VIEW_BEFORE;
    return stages->pdata[0];
  }
  uint32_t passed = 0;
  for (uint32_t i = 0; i < stages->len; i++) {
    MsStage *stage = stages->pdata[i];
    moment->step = (uint32_t)step - 1 - passed;
    if (step > 0 && moment->step < stage->n_steps)
      return stage;
    passed += stage->n_steps;
  }
  ms_cli_fail(_("there is no step %d; the last is %u"), step, passed);
  return NULL;
}

static MsExitStatus write_svg(const MsCli *cli, MsStage *stage, MsMoment moment) {
  g_autoptr(MsStage) checked = ms_check_statically(stage);
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(checked, NULL);
  g_autoptr(MsPlacement) placement = ms_placement_new(plan, NULL, NULL, NULL);
  if (ms_placement_notice(placement))
    g_printerr("%s\n", ms_placement_notice(placement));
  g_autoptr(MsScene) page = ms_page_new(&(MsPanel){placement, moment}, 1, NULL);
  g_autoptr(GString) svg = g_string_new(NULL);
  ms_svg_write(svg, page, stage->after->name);
  return ms_cli_write(cli, svg);
}

static MsExitStatus run(const MsCommand *command, char ***argv) {
  int step = NO_STEP_GIVEN;
  const GOptionEntry entries[] = {
      {"step", 0, 0, G_OPTION_ARG_INT, &step, N_("Show step N, and not the finished diff"), "N"},
      G_OPTION_ENTRY_NULL,
  };
  g_auto(MsCli) cli;
  if (!ms_cli_parse(&cli, command, entries, argv))
    return MS_EXIT_ERROR;
  if (!cli.output || !(g_str_has_suffix(cli.output, ".svg") || g_str_equal(cli.output, "-")))
    return ms_cli_fail(_("name a file that ends in .svg with -o"));
  g_autoptr(MsSource) source = ms_cli_open_source(&cli, cli.files[0]);
  if (!source)
    return MS_EXIT_ERROR;
  size_t function = 0;
  if (cli.function)
    ms_source_find_function(source, cli.function, &function);
  else if (ms_source_n_functions(source) == 0)
    return ms_cli_fail(_("%s has no machine function"), cli.files[0]);

  g_autoptr(GPtrArray) stages = ms_cli_stages(&cli, source, function, MS_RECORD_STEPS);
  MsMoment moment;
  MsStage *stage = stages ? choose_moment(stages, step, &moment) : NULL;
  return stage ? write_svg(&cli, stage, moment) : MS_EXIT_ERROR;
}

const MsCommand ms_command_export = {
    .name = "export",
    .usage = N_("FILE [--pass PASS]… [--step N] -o OUT"),
    .summary = N_("Draw a function's graph, with what a pass did to it"),
    .takes = MS_CLI_PASSES | MS_CLI_OUTPUT | MS_CLI_STAGE | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
