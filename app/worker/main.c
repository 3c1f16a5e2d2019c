/* mirscope-layout: runs Graphviz, which cannot be cancelled and may crash, in a process of its own.
 *
 * It reads graphs in DOT from standard input. For each it prints a line with a number for every
 * node, in the order in which they were declared. That is what the graph's last `phase` decides: 1
 * the node's rank, 2 its place in that, and 3 its x. */
#include <gvc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool print_places(Agraph_t *graph) {
  const char *phase = agget(graph, "phase");
  for (Agnode_t *node = agfstnode(graph); phase && node; node = agnxtnode(graph, node)) {
    const char *place = agget(node, *phase == '1' ? "rank" : "order");
    if (*phase == '3' ? printf("%.0f ", ND_coord(node).x) < 0 : !place || printf("%s ", place) < 0)
      return false;
  }
  return putchar('\n') != EOF;
}

int main(void) {
  GVC_t *context = gvContext();
  for (Agraph_t *graph; (graph = agread(stdin, NULL));) {
    if (gvLayout(context, graph, "dot") != 0 || !print_places(graph))
      return EXIT_FAILURE;
    gvFreeLayout(context, graph);
    agclose(graph);
  }
  bool is_complete = feof(stdin) && fflush(stdout) == 0;
  /* Exit handlers would only tidy up Graphviz and its plugins, which takes time. */
  _Exit(is_complete ? EXIT_SUCCESS : EXIT_FAILURE);
}
