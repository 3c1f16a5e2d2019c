/* mirscope-layout: runs Graphviz, which cannot be cancelled and may crash, in a process of its own.
 *
 * Standard input is either the numbers that layout/graphviz/ms-graphviz.h describes, or graphs in
 * DOT, for each of which it prints a line with what its `phase` says of every node. */
#include "ms-dot-engine.h"
#include "ms-dot-run.h"

#include <stdio.h>
#include <stdlib.h>

static uint32_t read_number(uint32_t limit) {
  char word[16];
  guint64 number = 0;
  if (scanf("%15s", word) != 1 || !g_ascii_string_to_unsigned(word, 10, 0, limit, &number, NULL))
    _Exit(EXIT_FAILURE);
  return number;
}

static void answer_flow(void) {
  uint32_t n_nodes = read_number(INT32_MAX);
  if (n_nodes == 0)
    _Exit(EXIT_FAILURE);
  g_autofree uint32_t *widths = g_new(uint32_t, n_nodes);
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(MsEdge));
  for (uint32_t node = 0; node < n_nodes; node++) {
    widths[node] = read_number(INT32_MAX);
    for (uint32_t n_succs = read_number(INT32_MAX); n_succs > 0; n_succs--) {
      MsEdge edge = {node, read_number(n_nodes - 1)};
      g_array_append_val(edges, edge);
    }
  }
  g_autoptr(MsGraph) graph = ms_graph_new(n_nodes, (MsEdge *)edges->data, edges->len);
  g_autoptr(MsFlow) flow = ms_flow_new(graph, true);
  MsDotPicture picture = ms_dot_lay_out(flow, widths);
  for (uint32_t node = 0; node < n_nodes; node++)
    printf("%u %" G_GINT64_FORMAT "\n", ms_flow_row(flow, node), picture.x[node]);
  for (uint32_t item = 0; item < flow->n_items; item++)
    printf("%u ", picture.positions[item]);
  g_free(picture.x);
  g_free(picture.positions);
}

static void answer_graphs(void) {
  uint32_t n_nodes = 0;
  for (int64_t *results; (results = ms_dot_run_next(stdin, &n_nodes)); g_free(results))
    for (uint32_t node = 0; node < n_nodes; node++)
      printf("%" G_GINT64_FORMAT "%c", results[node], node + 1 < n_nodes ? ' ' : '\n');
}

int main(void) {
  if (g_ascii_isdigit(ungetc(getchar(), stdin)))
    answer_flow();
  else
    answer_graphs();
  /* Exit handlers would only tidy up Graphviz and its plugins, which takes time. */
  _Exit(feof(stdin) && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
