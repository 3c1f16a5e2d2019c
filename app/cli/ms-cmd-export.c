#include "ms-cli-input.h"
#include "ms-export-options.h"

#include "base/ms-file.h"
#include "talk/ms-annotations.h"
#include "talk/ms-element-path.h"
#include "talk/ms-talk-file.h"
#include "view/ms-views.h"

#include <glib/gi18n-lib.h>

/* The views to export, and what keeps their contents alive. */
typedef struct {
  const MsCli *cli;
  const MsExportArguments *args;
  MsArena *arena;
  GArray *views;
  MsExportOptions options;
} Job;

static bool succeeded(MsExitStatus status) {
  return status == MS_EXIT_FINE;
}

static bool add_talk(Job *job, const char *path) {
  g_autoptr(GError) error = NULL;
  MsTalk *talk = ms_talk_open(path, &error);
  if (!talk)
    return succeeded(ms_cli_report(error));
  ms_arena_own(job->arena, talk, (GDestroyNotify)ms_talk_unref);
  /* A file of notes alone shows the stage of its first note. */
  MsSlide only = {0};
  if (talk->n_slides == 0 && talk->n_annotations > 0)
    only = (MsSlide){talk->annotations->anchors->source,
                     ms_view_of_stage(talk->annotations->anchors->stage)};
  const MsSlide *slides = only.view.primary.stage ? &only : talk->slides;
  uint32_t n_slides = only.view.primary.stage ? 1 : talk->n_slides;

  int chosen = job->args->slide;
  if (n_slides == 0 || (chosen != MS_NOT_GIVEN && (chosen < 1 || (uint32_t)chosen > n_slides)))
    return succeeded(ms_cli_fail(_("there is no such slide; the last is %u"), n_slides));
  uint32_t first = chosen == MS_NOT_GIVEN ? 0 : (uint32_t)chosen - 1;
  bool is_one_picture = ms_format_is_still(job->options.format) || job->options.width > 0;
  uint32_t end = chosen != MS_NOT_GIVEN || is_one_picture ? first + 1 : n_slides;
  for (uint32_t i = first; i < end; i++) {
    MsView view = ms_talk_view(talk, &slides[i], job->arena);
    g_array_append_val(job->views, view);
  }
  job->options.title = talk->title;
  job->options.opening = 0;
  job->options.page.as_slides = talk->n_slides > 0;
  return true;
}

static bool find_compared(const Job *job, const MsEntry *entry, const MsRevision **revision) {
  if (!entry->stage)
    return succeeded(ms_cli_fail(_("--compare takes a revision of the pass that --pass names")));
  g_autofree char *name = g_strconcat(entry->about.pass, "@", job->args->compare, NULL);
  g_autoptr(GError) error = NULL;
  MsPassChoice choice;
  if (!ms_pass_choice_parse(name, &choice, &error))
    return succeeded(ms_cli_report(error));
  *revision = choice.revision;
  return true;
}

static bool choose_blocks(Job *job, MsViewSide *graph) {
  g_auto(GStrv) labels = g_strsplit(job->args->blocks, ",", -1);
  g_autoptr(MsElementPaths) paths = ms_element_paths_new(graph->stage);
  for (char **label = labels; *label; label++) {
    const char *name = g_strstrip(*label) + (**label == '%');
    g_autofree char *in_result = g_strconcat(name, "'", NULL);
    MsElement element = ms_element_paths_read(paths, in_result);
    element = element.kind == MS_ELEMENT_BLOCK ? element : ms_element_paths_read(paths, name);
    if (element.kind != MS_ELEMENT_BLOCK)
      return succeeded(ms_cli_fail(_("the function has no block %s"), name));
    if (!ms_block_set_has(graph->options.only, element.block))
      graph->options.only = ms_block_set_toggle(job->arena, graph->options.only, element.block);
  }
  return true;
}

static bool add_entry(Job *job, const MsTimeline *timeline, size_t entry) {
  const MsRevision *compared = NULL;
  if (job->args->compare && entry == timeline->last &&
      !find_compared(job, &timeline->entries[entry], &compared))
    return false;
  g_autoptr(GError) error = NULL;
  MsView view;
  if (!ms_view_of_entry(&view, job->arena, timeline, entry, compared, &error))
    return succeeded(ms_cli_report(error));
  view.mode = compared ? view.mode : job->args->view.mode;
  view.primary.options = job->args->view.primary.options;
  if (job->args->blocks && !choose_blocks(job, &view.primary))
    return false;
  view.compared.options = view.primary.options;
  g_array_append_val(job->views, view);
  return true;
}

/* Steps count from 1, as `explain` lists them, and run on from one pass into the next. Step 0 is
 * the input. HTML keeps every step and opens at the one chosen; the other formats show it alone. */
static bool choose_step(Job *job, int step) {
  uint32_t passed = 0;
  for (uint32_t i = 0; i < job->views->len && step >= 0; i++) {
    MsView view = g_array_index(job->views, MsView, i);
    uint32_t n_steps = view.primary.stage->n_steps;
    if ((uint32_t)step > passed + n_steps) {
      passed += n_steps;
      continue;
    }
    job->options.opening = step > 0 ? (uint32_t)step - 1 + i : 0;
    view.first_step = view.last_step = step > 0 ? (uint32_t)step - 1 - passed : MS_NO_STEP;
    view.mode = step > 0 ? view.mode : MS_VIEW_BEFORE;
    if (job->options.format != MS_FORMAT_HTML)
      g_array_append_val(g_array_set_size(job->views, 0), view);
    return true;
  }
  return succeeded(ms_cli_fail(_("there is no step %d; the last is %u"), step, passed));
}

static bool add_function(Job *job, const char *path) {
  g_autoptr(MsSource) source = ms_cli_open_source(job->cli, path);
  size_t function = 0;
  if (!source)
    return false;
  if (!ms_source_find_chosen(source, job->cli->function, &function))
    return succeeded(ms_cli_fail(_("%s has no machine function"), path));

  g_autoptr(MsTimeline) timeline = ms_cli_timeline(job->cli, source, function, MS_DETAIL_FINDINGS);
  if (!timeline)
    return false;
  for (size_t entry = timeline->first; entry <= timeline->last; entry++)
    if (!add_entry(job, timeline, entry))
      return false;
  return job->args->step == MS_NOT_GIVEN || choose_step(job, job->args->step);
}

static MsExitStatus write_export(const Job *job) {
  g_autoptr(GError) error = NULL;
  g_autofree char *notice = NULL;
  g_autoptr(GBytes) bytes = ms_export((const void *)job->views->data, job->views->len,
                                      &job->options, &notice, NULL, &error);
  if (notice)
    g_printerr("%s\n", notice);
  if (!bytes || !ms_file_write(job->cli->output, g_bytes_get_data(bytes, NULL),
                               g_bytes_get_size(bytes), &error))
    return ms_cli_report(error);
  if (!job->cli->json || g_str_equal(job->cli->output, "-"))
    return MS_EXIT_FINE;
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
  ms_json_string(json, "output", job->cli->output);
  ms_json_string(json, "format", ms_format_name(job->options.format));
  ms_json_int(json, "bytes", (int64_t)g_bytes_get_size(bytes));
  return ms_cli_write_json(&(MsCli){0}, json_builder_end_object(json));
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli;
  g_auto(MsExportArguments) args;
  if (!ms_export_arguments_parse(&args, &cli, command, argv))
    return MS_EXIT_ERROR;
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GArray) views = g_array_new(FALSE, FALSE, sizeof(MsView));
  Job job = {.cli = &cli, .args = &args, .arena = arena, .views = views, .options = args.options};
  cli.shows_change = true;
  const char *path = cli.files[0];
  bool added = ms_path_is_talk(path) ? add_talk(&job, path) : add_function(&job, path);
  return added ? write_export(&job) : MS_EXIT_ERROR;
}

const MsSubcommand ms_command_export = {
    .name = "export",
    .usage = N_("FILE [--pass PASS]… [--step N] -o OUT"),
    .summary = N_("Draw a function's graph with what a pass did to it, or a talk"),
    .takes = MS_CLI_PASSES | MS_CLI_OUTPUT | MS_CLI_STAGE | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
