#include "ms-measures.h"

#include "analysis/ms-loops.h"

#include <math.h>

enum {
  POINTS_PER_INCH = 72,
  LINES_PER_CURVE = 8,
  SLACK = 200, /* Room for a few other edges between an exit and the boxes that it passes. */
};

static MsTracing *new_tracing(uint32_t n_nodes, uint32_t n_edges) {
  MsTracing *tracing = g_new0(MsTracing, 1);
  tracing->boxes = g_new0(MsRect, n_nodes);
  tracing->lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (uint32_t e = 0; e < n_edges; e++)
    g_ptr_array_add(tracing->lines, g_array_new(false, false, sizeof(MsPoint)));
  return tracing;
}

void ms_tracing_free(MsTracing *tracing) {
  g_free(tracing->boxes);
  g_ptr_array_unref(tracing->lines);
  g_free(tracing);
}

MsTracing *ms_tracing_of_layout(const MsLayout *layout) {
  MsTracing *tracing = new_tracing(layout->n_nodes, layout->n_edges);
  tracing->size = (MsSize){layout->bounds.width, layout->bounds.height};
  memcpy(tracing->boxes, layout->boxes, layout->n_nodes * sizeof(MsRect));
  for (uint32_t e = 0; e < layout->n_edges; e++)
    g_array_append_vals(tracing->lines->pdata[e], layout->routes[e].points,
                        layout->routes[e].n_points);
  return tracing;
}

static char *run_dot(const MsSample *sample) {
  const MsGraph *graph = sample->graph;
  /* Without arrowheads, whose crossings the curves would not show. */
  g_autoptr(GString) dot =
      g_string_new("digraph{edge[dir=none];node[shape=box,fixedsize=true,label=\"\"];");
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    g_string_append_printf(dot, "%u[width=%f,height=%f];", node,
                           sample->sizes[node].width / POINTS_PER_INCH,
                           sample->sizes[node].height / POINTS_PER_INCH);
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      g_string_append_printf(dot, "%u->%u;", node, graph->succs[e]);
  g_string_append(dot, "}");
  g_autoptr(GSubprocess) process =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                           G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                       NULL, "dot", "-Tplain", NULL);
  char *text = NULL;
  if (process)
    g_subprocess_communicate_utf8(process, dot->str, NULL, &text, NULL, NULL);
  return text;
}

static double next_number(char **text) {
  return g_ascii_strtod(*text, text);
}

static MsPoint next_point(char **text, double height) {
  double x = POINTS_PER_INCH * next_number(text);
  return (MsPoint){x, height - POINTS_PER_INCH * next_number(text)};
}

/* Curves often cross at their very ends or middles, where a corner would hide the crossing. */
static void read_spline(char *text, double height, GArray *line) {
  int n_curves = (int)next_number(&text) / 3;
  MsPoint p[4] = {next_point(&text, height)};
  g_array_append_val(line, p[0]);
  for (int curve = 0; curve < n_curves; curve++, p[0] = p[3]) {
    for (int i = 1; i < 4; i++)
      p[i] = next_point(&text, height);
    for (int i = 1; i <= LINES_PER_CURVE; i++) {
      double t = (i - 0.5) / LINES_PER_CURVE;
      double s = 1 - t;
      MsPoint at = {s * s * (s * p[0].x + 3 * t * p[1].x) + t * t * (3 * s * p[2].x + t * p[3].x),
                    s * s * (s * p[0].y + 3 * t * p[1].y) + t * t * (3 * s * p[2].y + t * p[3].y)};
      g_array_append_val(line, at);
    }
  }
  g_array_append_val(line, p[0]);
}

static void read_statement(MsTracing *tracing, const MsGraph *graph, char *statement) {
  char *text = statement + strcspn(statement, " ");
  uint32_t node = (uint32_t)next_number(&text);
  if (g_str_has_prefix(statement, "graph")) {
    MsPoint corner = next_point(&text, 0);
    tracing->size = (MsSize){corner.x, -corner.y};
  } else if (g_str_has_prefix(statement, "node")) {
    MsPoint middle = next_point(&text, tracing->size.height);
    MsPoint size = next_point(&text, 0);
    tracing->boxes[node] = (MsRect){middle.x - size.x / 2, middle.y + size.y / 2, size.x, -size.y};
  } else if (g_str_has_prefix(statement, "edge")) {
    uint32_t to = (uint32_t)next_number(&text);
    uint32_t e = graph->succ_start[node];
    while (graph->succs[e] != to || ((GArray *)tracing->lines->pdata[e])->len > 0)
      e++;
    read_spline(text, tracing->size.height, tracing->lines->pdata[e]);
  }
}

MsTracing *ms_tracing_of_dot(const MsSample *sample) {
  g_autofree char *text = run_dot(sample);
  if (!text || !g_str_has_suffix(text, "stop\n"))
    return NULL;
  MsTracing *tracing = new_tracing(sample->graph->n_nodes, sample->graph->n_edges);
  g_auto(GStrv) statements = g_strsplit(text, "\n", -1);
  for (char **statement = statements; *statement; statement++)
    read_statement(tracing, sample->graph, *statement);
  return tracing;
}

static double turn(MsPoint a, MsPoint b, MsPoint c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static MsRect bounds_of(const GArray *line) {
  MsPoint low = {INFINITY, INFINITY};
  MsPoint high = {-INFINITY, -INFINITY};
  for (uint32_t i = 0; i < line->len; i++) {
    MsPoint point = g_array_index(line, MsPoint, i);
    low = (MsPoint){MIN(low.x, point.x), MIN(low.y, point.y)};
    high = (MsPoint){MAX(high.x, point.x), MAX(high.y, point.y)};
  }
  return (MsRect){low.x, low.y, high.x - low.x, high.y - low.y};
}

static void add_crossings(const GArray *one, const GArray *other, GHashTable *places) {
  for (uint32_t i = 1; i < one->len; i++) {
    const MsPoint *a = &g_array_index(one, MsPoint, i - 1);
    for (uint32_t j = 1; j < other->len; j++) {
      const MsPoint *b = &g_array_index(other, MsPoint, j - 1);
      double before = turn(b[0], b[1], a[0]);
      double after = turn(b[0], b[1], a[1]);
      if (before * after >= 0 || turn(a[0], a[1], b[0]) * turn(a[0], a[1], b[1]) >= 0)
        continue;
      double t = before / (before - after);
      g_hash_table_add(places, g_strdup_printf("%ld,%ld", lround(a[0].x + t * (a[1].x - a[0].x)),
                                               lround(a[0].y + t * (a[1].y - a[0].y))));
    }
  }
}

uint32_t ms_count_crossings(const MsTracing *tracing) {
  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree MsRect *bounds = g_new(MsRect, tracing->lines->len);
  for (uint32_t e = 0; e < tracing->lines->len; e++) {
    bounds[e] = bounds_of(tracing->lines->pdata[e]);
    for (uint32_t other = 0; other < e; other++)
      if (ms_rect_meets(bounds[e], bounds[other]))
        add_crossings(tracing->lines->pdata[e], tracing->lines->pdata[other], places);
  }
  return g_hash_table_size(places);
}

/* Whether the edge goes well beyond its two boxes, and beyond every box that it passes. */
static bool swings_out(const MsTracing *tracing, const MsGraph *graph, uint32_t e) {
  MsRect line = bounds_of(tracing->lines->pdata[e]);
  MsRect passed = {line.x - SLACK, line.y - SLACK / 10.0, line.width + 2 * SLACK,
                   line.height + SLACK / 5.0};
  double left = INFINITY;
  double right = -INFINITY;
  for (const MsRect *box = tracing->boxes; box < tracing->boxes + graph->n_nodes; box++) {
    if (ms_rect_meets(*box, passed)) {
      left = MIN(left, box->x);
      right = MAX(right, box->x + box->width);
    }
  }
  return line.x < left - SLACK || line.x + line.width > right + SLACK;
}

static bool crosses_sibling(const MsTracing *tracing, const MsGraph *graph, uint32_t from,
                            uint32_t e) {
  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (ms_graph_n_succs(graph, from) == 2)
    add_crossings(tracing->lines->pdata[e],
                  tracing->lines->pdata[2 * graph->succ_start[from] + 1 - e], places);
  return g_hash_table_size(places) > 0;
}

uint32_t ms_count_detours(const MsTracing *tracing, const MsGraph *graph) {
  g_autoptr(MsLoopForest) loops = ms_loop_forest_new(graph);
  uint32_t count = 0;
  for (uint32_t from = 0; from < graph->n_nodes; from++) {
    uint32_t loop = loops->loop_of[from];
    for (uint32_t e = graph->succ_start[from]; e < graph->succ_start[from + 1]; e++) {
      bool is_exit = ms_graph_n_succs(graph, graph->succs[e]) == 0 ||
                     (loop != MS_NO_LOOP && !ms_loop_contains(loops, loop, graph->succs[e]));
      count +=
          is_exit && (crosses_sibling(tracing, graph, from, e) || swings_out(tracing, graph, e));
    }
  }
  return count;
}
