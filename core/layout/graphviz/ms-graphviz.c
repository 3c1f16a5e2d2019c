#include "layout/graphviz/ms-graphviz.h"

#include "base/ms-error.h"
#include "layout/graphviz/ms-worker.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  MOST_QUICK_NODES = 300,
  MOST_QUICK_BULK = 60000,
  MOST_X = 1 << 30,
};

bool ms_graphviz_is_quick(const MsFlow *flow) {
  return flow->graph->n_nodes <= MOST_QUICK_NODES && ms_flow_bulk(flow) <= MOST_QUICK_BULK;
}

static int64_t width_of(const MsLayoutInput *input, uint32_t node) {
  return 2 * (int64_t)ceil(input->sizes[node].width / 2);
}

static char *write_request(const MsLayoutInput *input) {
  const MsGraph *graph = input->graph;
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%u", graph->n_nodes);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    g_string_append_printf(text, "\n%u %u", (unsigned)width_of(input, node),
                           ms_graph_n_succs(graph, node));
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      g_string_append_printf(text, " %u", graph->succs[e]);
  }
  return g_string_free(text, false);
}

typedef struct {
  uint32_t *rows;      /* By node. */
  int64_t *x;          /* By node. */
  uint32_t *positions; /* By item. */
} Answer;

static bool read_number(const char **text, uint32_t limit, uint32_t *number) {
  const char *start = *text;
  uint64_t value = g_ascii_strtoull(start, (char **)text, 10);
  *number = (uint32_t)value;
  return *text != start && value < limit;
}

static bool read_answer(const char *text, const MsFlow *flow, const Answer *answer) {
  for (uint32_t node = 0, x = 0; node < flow->graph->n_nodes; node++) {
    if (!read_number(&text, flow->graph->n_nodes, &answer->rows[node]) ||
        !read_number(&text, MOST_X, &x))
      return false;
    answer->x[node] = x;
  }
  for (uint32_t item = 0; item < flow->n_items; item++)
    if (!read_number(&text, flow->n_items, &answer->positions[item]))
      return false;
  return true;
}

/* Whether the positions are a permutation in which each box is clear of the last in its row. */
static bool has_boxes_apart(const Answer *answer, const MsFlow *flow, const MsLayoutInput *input) {
  g_auto(MsBuckets) sorted = ms_buckets_sort(answer->positions, flow->n_items, flow->n_items);
  g_autofree uint32_t *last = ms_node_array_new(flow->graph->n_nodes);
  for (uint32_t i = 0; i < flow->n_items; i++) {
    uint32_t item = sorted.members[i];
    if (ms_buckets_size(&sorted, i) != 1)
      return false;
    if (!ms_flow_is_node(flow, item))
      continue;
    uint32_t left = last[answer->rows[item]];
    if (left != MS_NO_NODE &&
        2 * (answer->x[item] - answer->x[left]) < width_of(input, left) + width_of(input, item))
      return false;
    last[answer->rows[item]] = item;
  }
  return true;
}

/* The flow moves any row that breaks its guarantees, which shows that the rows are not sound. */
static bool take_rows(MsFlow *flow, const uint32_t *rows) {
  ms_flow_assign_rows(flow, rows);
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++) {
    if (ms_flow_row(flow, node) != rows[node]) {
      ms_flow_assign_rows(flow, NULL);
      return false;
    }
  }
  return true;
}

bool ms_graphviz_place(MsPlan *plan, const MsLayoutInput *input, GCancellable *cancellable,
                       GError **error) {
  g_autofree char *request = write_request(input);
  g_autofree char *reply = ms_worker_run(request, cancellable, error);
  if (!reply)
    return false;
  uint32_t n_nodes = input->graph->n_nodes;
  g_autofree uint32_t *rows = g_new0(uint32_t, n_nodes);
  g_autofree int64_t *x = g_new0(int64_t, n_nodes);
  g_autofree uint32_t *positions = g_new0(uint32_t, plan->flow->n_items);
  Answer answer = {.rows = rows, .x = x, .positions = positions};
  if (!read_answer(reply, plan->flow, &answer) || !has_boxes_apart(&answer, plan->flow, input) ||
      !take_rows(plan->flow, rows)) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD,
                        _("Graphviz gave an answer that makes no sense"));
    return false;
  }
  plan->positions = g_steal_pointer(&positions);
  plan->guides.x = g_steal_pointer(&x);
  for (uint32_t node = 0; node < n_nodes; node++)
    plan->guides.mean_width += (double)width_of(input, node) / n_nodes;
  return true;
}
