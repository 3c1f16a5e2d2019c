/* Measures both engines beside plain dot, on the functions of .mir files or of a .graphs file.
 *
 * Prints a line for each function, and the totals. With --pictures it also writes all three as SVG,
 * and with --graphs it only prints the lines of a .graphs file. */
#include "layout/ms-plan.h"
#include "mir/file/ms-module.h"
#include "ms-measures.h"
#include "ms-test.h"

#include <stdio.h>

enum {
  PLAIN_DOT = MS_ENGINE_STEADY + 1,
  N_COLUMNS
};

typedef struct {
  uint32_t n_crossings;
  uint32_t n_detours;
  double area;
  double seconds;
} Measures;

typedef struct {
  Measures sum; /* Its area is in units of plain dot's. */
  uint32_t n_worse;
} Total;

typedef struct {
  int min_blocks;
  int max_blocks;
  char *pictures;
  gboolean graphs;
  uint32_t n_functions;
  uint32_t n_by_graphviz;
  Total totals[N_COLUMNS];
} Report;

static const char *column_name(int column) {
  return column == PLAIN_DOT ? "dot" : ms_engine_names[column];
}

static char *draw(const MsTracing *tracing, uint32_t n_nodes) {
  GString *svg = g_string_new(NULL);
  g_string_printf(svg, "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f'>\n",
                  tracing->size.width, tracing->size.height);
  for (uint32_t node = 0; node < n_nodes; node++) {
    MsRect box = tracing->boxes[node];
    g_string_append_printf(svg,
                           "<rect x='%.0f' y='%.0f' width='%.0f' height='%.0f' fill='#ddd'/>"
                           "<text x='%.0f' y='%.0f' font-size='40'>%u</text>\n",
                           box.x, box.y, box.width, box.height, box.x + 8, box.y + 38, node);
  }
  for (uint32_t e = 0; e < tracing->lines->len; e++) {
    const GArray *line = tracing->lines->pdata[e];
    const MsPoint *points = (const MsPoint *)line->data;
    bool is_back = line->len > 0 && points[line->len - 1].y < points[0].y;
    g_string_append_printf(svg, "<polyline fill='none' stroke-width='5' stroke='%s' points='",
                           is_back ? "red" : "black");
    for (uint32_t i = 0; i < line->len; i++)
      g_string_append_printf(svg, "%.0f,%.0f ", points[i].x, points[i].y);
    g_string_append(svg, "'/>\n");
  }
  g_string_append(svg, "</svg>\n");
  return g_string_free(svg, false);
}

static void save_picture(const Report *report, int column, const char *svg) {
  g_autofree char *path =
      g_strdup_printf("%s/%u.%s.svg", report->pictures, report->n_functions, column_name(column));
  if (!g_file_set_contents(path, svg, -1, NULL))
    g_printerr("cannot write %s\n", path);
}

static MsTracing *trace(const MsSample *sample, int column, double *seconds) {
  double start = ms_test_processor_seconds();
  MsLayoutInput input = {.graph = sample->graph, .sizes = sample->sizes, .engine = column};
  g_autoptr(MsLayout) layout = column == PLAIN_DOT ? NULL : ms_layout_new(&input, NULL, NULL);
  MsTracing *tracing = layout ? ms_tracing_of_layout(layout) : ms_tracing_of_dot(sample);
  *seconds = ms_test_processor_seconds() - start;
  if (layout && layout->notice)
    g_printerr("%s\n", layout->notice);
  return tracing;
}

static Measures measure(const Report *report, const MsSample *sample, int column) {
  double seconds = 0;
  g_autoptr(MsTracing) tracing = trace(sample, column, &seconds);
  if (!tracing)
    g_error("cannot run dot");
  g_autofree char *svg = report->pictures ? draw(tracing, sample->graph->n_nodes) : NULL;
  if (svg)
    save_picture(report, column, svg);
  return (Measures){.n_crossings = ms_count_crossings(tracing),
                    .n_detours = ms_count_detours(tracing, sample->graph),
                    .area = tracing->size.width * tracing->size.height,
                    .seconds = seconds};
}

static void report_sample(Report *report, const char *name, const MsSample *sample) {
  int n_blocks = (int)sample->graph->n_nodes;
  if (n_blocks < report->min_blocks || n_blocks > report->max_blocks)
    return;
  if (report->graphs) {
    g_autofree char *text = ms_sample_to_text(sample);
    printf("%s\t%s\n", name, text);
    return;
  }
  report->n_functions++;
  Measures all[N_COLUMNS];
  for (int column = MS_ENGINE_GRAPHVIZ; column < N_COLUMNS; column++)
    all[column] = measure(report, sample, column);
  MsLayoutInput input = ms_sample_input(sample);
  g_autoptr(MsLayout) draft = ms_layout_new_draft(&input);
  MsEngine chosen = draft->is_draft ? MS_ENGINE_GRAPHVIZ : MS_ENGINE_STEADY;
  all[MS_ENGINE_AUTO] = all[chosen];
  report->n_by_graphviz += draft->is_draft;
  printf("%u\t%d\t%" G_GUINT64_FORMAT "\t%s", report->n_functions, n_blocks,
         ms_flow_bulk(draft->plan->flow), ms_engine_names[chosen]);
  for (int column = 0; column < N_COLUMNS; column++) {
    Total *total = &report->totals[column];
    total->sum.n_crossings += all[column].n_crossings;
    total->sum.n_detours += all[column].n_detours;
    total->sum.area += all[column].area / all[PLAIN_DOT].area;
    total->sum.seconds = MAX(total->sum.seconds, all[column].seconds);
    total->n_worse += all[column].n_crossings > all[PLAIN_DOT].n_crossings;
    if (column != MS_ENGINE_AUTO)
      printf("\t%u\t%u\t%.0f", all[column].n_crossings, all[column].n_detours,
             1000 * all[column].seconds);
  }
  printf("\t%s\n", name);
}

static bool report_graphs(Report *report, const char *path, GError **error) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, error))
    return false;
  g_auto(GStrv) fields = g_strsplit_set(text, "\t\n", -1);
  for (char **field = fields; field[0] && field[1]; field += 2) {
    g_autoptr(MsSample) sample = ms_sample_new_from_text(field[1]);
    report_sample(report, field[0], sample);
  }
  return true;
}

static bool report_file(Report *report, const char *path, GError **error) {
  if (g_str_has_suffix(path, ".graphs"))
    return report_graphs(report, path, error);
  g_autoptr(MsModule) module = ms_module_open(path, NULL, error);
  for (size_t i = 0; module && i < ms_module_n_functions(module); i++) {
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, error);
    if (!function)
      return false;
    g_autoptr(MsSample) sample = ms_sample_new_from_function(function);
    report_sample(report, function->name, sample);
  }
  return module != NULL;
}

static void print_totals(const Report *report) {
  printf("\nOf %u functions, auto gives %u to graphviz.\n", report->n_functions,
         report->n_by_graphviz);
  puts("\tcrossings\tfunctions with more than dot\tdetours\tmean area / dot's\tslowest ms");
  for (int column = 0; column < N_COLUMNS; column++) {
    const Total *total = &report->totals[column];
    printf("%s\t%u\t%u\t%u\t%.2f\t%.0f\n", column_name(column), total->sum.n_crossings,
           total->n_worse, total->sum.n_detours, total->sum.area / report->n_functions,
           1000 * total->sum.seconds);
  }
}

int main(int argc, char **argv) {
  Report report = {.min_blocks = 5, .max_blocks = 600};
  const GOptionEntry options[] = {
      {"min-blocks", 0, 0, G_OPTION_ARG_INT, &report.min_blocks, "Skip smaller functions", "N"},
      {"max-blocks", 0, 0, G_OPTION_ARG_INT, &report.max_blocks, "Skip larger functions", "N"},
      {"pictures", 0, 0, G_OPTION_ARG_FILENAME, &report.pictures, "Write SVG files here", "FOLDER"},
      {"graphs", 0, 0, G_OPTION_ARG_NONE, &report.graphs, "Only print the graphs", NULL},
      G_OPTION_ENTRY_NULL};
  g_autoptr(GOptionContext) context = g_option_context_new("FILE...");
  g_autoptr(GError) error = NULL;
  g_option_context_add_main_entries(context, options, NULL);
  bool ok = g_option_context_parse(context, &argc, &argv, &error);
  if (ok && !report.graphs)
    puts("number\tblocks\tbulk\tauto\tcrossings, detours and ms of graphviz, steady and dot\tname");
  for (int i = 1; ok && i < argc; i++)
    ok = report_file(&report, argv[i], &error);
  g_free(report.pictures);
  if (!ok)
    g_printerr("%s\n", error->message);
  else if (report.n_functions > 0)
    print_totals(&report);
  return ok ? 0 : 2;
}
