/* Measures the layout of every function in some .mir files, beside plain dot's of the same boxes.
 *
 * Prints a line for each function and the medians. With --pictures it also writes both as SVG. */
#include "mir/file/ms-module.h"
#include "ms-samples.h"
#include "ms-test.h"

#include <stdio.h>

typedef struct {
  int min_blocks;
  int max_dot_blocks;
  char *pictures;
  GArray *area_ratios;
} Report;

static char *draw_layout(const MsLayout *layout) {
  GString *svg = g_string_new(NULL);
  g_string_printf(svg, "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f'>\n",
                  layout->bounds.width, layout->bounds.height);
  for (uint32_t node = 0; node < layout->n_nodes; node++) {
    MsRect box = layout->boxes[node];
    g_string_append_printf(svg,
                           "<rect x='%.0f' y='%.0f' width='%.0f' height='%.0f' fill='#ddd'/>"
                           "<text x='%.0f' y='%.0f' font-size='40'>%u</text>\n",
                           box.x, box.y, box.width, box.height, box.x + 8, box.y + 38, node);
  }
  for (const MsRoute *route = layout->routes; route < layout->routes + layout->n_edges; route++) {
    g_string_append_printf(svg, "<polyline fill='none' stroke-width='5' stroke='%s' points='",
                           route->is_back ? "red" : "black");
    for (uint32_t i = 0; i < route->n_points; i++)
      g_string_append_printf(svg, "%.0f,%.0f ", route->points[i].x, route->points[i].y);
    g_string_append(svg, "'/>\n");
  }
  g_string_append(svg, "</svg>\n");
  return g_string_free(svg, false);
}

/* Dot's picture as SVG, with its default spacing. A point stands for a pixel. */
static char *run_dot(const MsSample *sample) {
  const MsGraph *graph = sample->graph;
  g_autoptr(GString) dot = g_string_new("digraph{edge[penwidth=5];node[shape=box,fixedsize=true,"
                                        "fontsize=40,style=filled,color=\"#dddddd\"];");
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    g_string_append_printf(dot, "%u[width=%f,height=%f];", node, sample->sizes[node].width / 72,
                           sample->sizes[node].height / 72);
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      g_string_append_printf(dot, "%u->%u;", node, graph->succs[e]);
  g_string_append(dot, "}");
  g_autoptr(GSubprocess) process =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                           G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                       NULL, "dot", "-Tsvg", NULL);
  char *svg = NULL;
  if (process)
    g_subprocess_communicate_utf8(process, dot->str, NULL, &svg, NULL, NULL);
  return svg;
}

static double area_of_svg(const char *svg) {
  const char *width = svg ? strstr(svg, "width=\"") : NULL;
  const char *height = svg ? strstr(svg, "height=\"") : NULL;
  if (!width || !height)
    return 0;
  return g_ascii_strtod(strchr(width, '"') + 1, NULL) *
         g_ascii_strtod(strchr(height, '"') + 1, NULL);
}

static void save_picture(const Report *report, const char *name, const char *kind,
                         const char *svg) {
  if (!report->pictures || !svg)
    return;
  g_autofree char *base = g_strdelimit(g_strdup_printf("%s.%s.svg", name, kind), "/", '_');
  g_autofree char *path = g_build_filename(report->pictures, base, NULL);
  if (!g_file_set_contents(path, svg, -1, NULL))
    g_printerr("cannot write %s\n", path);
}

static int compare_numbers(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The boxes that move by more than their width, against the bulk of the picture. */
static uint32_t count_moved(const MsLayout *draft, const MsLayout *final) {
  g_autofree double *shifts = g_new0(double, final->n_nodes + 1);
  for (uint32_t node = 0; node < final->n_nodes; node++)
    shifts[node] = final->boxes[node].x - draft->boxes[node].x;
  qsort(shifts, final->n_nodes, sizeof *shifts, compare_numbers);
  uint32_t n_moved = 0;
  for (uint32_t node = 0; node < final->n_nodes; node++)
    n_moved += ABS(final->boxes[node].x - draft->boxes[node].x - shifts[final->n_nodes / 2]) >
               final->boxes[node].width;
  return n_moved;
}

static void report_function(Report *report, const MsFunction *function) {
  g_autoptr(MsSample) sample = ms_sample_new_from_function(function);
  MsLayoutInput input = ms_sample_input(sample);
  double start = ms_test_processor_seconds();
  g_autoptr(MsLayout) draft = ms_layout_new_draft(&input);
  double draft_seconds = ms_test_processor_seconds() - start;
  g_autoptr(MsLayout) final = ms_layout_new(&input, NULL, NULL);
  double final_seconds = ms_test_processor_seconds() - start - draft_seconds;

  g_autofree char *ours = draw_layout(final);
  g_autofree char *dots =
      (int)function->n_blocks <= report->max_dot_blocks ? run_dot(sample) : NULL;
  double ratio =
      area_of_svg(dots) > 0 ? final->bounds.width * final->bounds.height / area_of_svg(dots) : 0;
  if (ratio > 0)
    g_array_append_val(report->area_ratios, ratio);
  save_picture(report, function->name, "mirscope", ours);
  save_picture(report, function->name, "dot", dots);
  printf("%u\t%.1f\t%.1f\t%u\t%u\t%u\t%.2f\t%s\t%s\n", function->n_blocks, 1000 * draft_seconds,
         1000 * final_seconds, ms_count_crossings(draft), ms_count_crossings(final),
         count_moved(draft, final), ratio, function->name, final->notice ? final->notice : "");
}

static bool report_file(Report *report, const char *path, GError **error) {
  g_autoptr(MsModule) module = ms_module_open(path, NULL, error);
  for (size_t i = 0; module && i < ms_module_n_functions(module); i++) {
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, error);
    if (!function)
      return false;
    if ((int)function->n_blocks >= report->min_blocks)
      report_function(report, function);
  }
  return module != NULL;
}

int main(int argc, char **argv) {
  g_autoptr(GArray) ratios = g_array_new(false, false, sizeof(double));
  Report report = {.min_blocks = 5, .max_dot_blocks = 600, .area_ratios = ratios};
  const GOptionEntry options[] = {
      {"min-blocks", 0, 0, G_OPTION_ARG_INT, &report.min_blocks, "Skip smaller functions", "N"},
      {"max-dot-blocks", 0, 0, G_OPTION_ARG_INT, &report.max_dot_blocks, "Spare dot larger ones",
       "N"},
      {"pictures", 0, 0, G_OPTION_ARG_FILENAME, &report.pictures, "Write SVG files here", "FOLDER"},
      G_OPTION_ENTRY_NULL};
  g_autoptr(GOptionContext) context = g_option_context_new("FILE.mir...");
  g_autoptr(GError) error = NULL;
  g_option_context_add_main_entries(context, options, NULL);
  bool ok = g_option_context_parse(context, &argc, &argv, &error);
  puts("blocks\tdraft ms\tfinal ms\tdraft crossings\tfinal crossings\tmoved\tarea / "
       "dot's\tfunction");
  for (int i = 1; ok && i < argc; i++)
    ok = report_file(&report, argv[i], &error);
  g_free(report.pictures);
  if (!ok) {
    g_printerr("%s\n", error->message);
    return 2;
  }
  g_array_sort(ratios, compare_numbers);
  if (ratios->len > 0)
    printf("Area against dot's in %u functions: median %.2f, 90th percentile %.2f\n", ratios->len,
           g_array_index(ratios, double, ratios->len / 2),
           g_array_index(ratios, double, ratios->len * 9 / 10));
  return 0;
}
