#include "ms-dot-run.h"

#include <gvc.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static int64_t read_result(Agnode_t *node, MsDotPhase phase) {
  if (phase == MS_DOT_X)
    return llround(ND_coord(node).x);
  const char *text = agget(node, phase == MS_DOT_RANK ? "rank" : "order");
  if (!text)
    _Exit(EXIT_FAILURE);
  return g_ascii_strtoll(text, NULL, 10);
}

/* Takes `graph`. */
static int64_t *lay_out(Agraph_t *graph) {
  static GVC_t *context;
  if (!context)
    context = gvContext();
  const char *setting = graph ? agget(graph, "phase") : NULL;
  MsDotPhase phase = setting ? g_ascii_digit_value(*setting) : MS_DOT_X;
  if (!graph || gvLayout(context, graph, "dot") != 0)
    _Exit(EXIT_FAILURE);
  int64_t *results = g_new0(int64_t, agnnodes(graph) + 1);
  int64_t *result = results;
  for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node))
    *result++ = read_result(node, phase);
  gvFreeLayout(context, graph);
  agclose(graph);
  return results;
}

int64_t *ms_dot_run(const char *statements, uint32_t n_nodes, MsDotPhase phase) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "digraph{phase=%d;node[shape=box,fixedsize=true,label=\"\",width=0.01];",
                  (int)phase);
  for (uint32_t node = 0; node < n_nodes; node++)
    g_string_append_printf(text, "%u;", node);
  g_string_append_printf(text, "%s}", statements);
  return lay_out(agmemread(text->str));
}

int64_t *ms_dot_run_next(FILE *file, uint32_t *n_nodes) {
  Agraph_t *graph = agread(file, NULL);
  *n_nodes = graph ? agnnodes(graph) : 0;
  return graph ? lay_out(graph) : NULL;
}
