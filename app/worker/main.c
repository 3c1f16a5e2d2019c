/* mirscope-layout: runs Graphviz, which cannot be cancelled and may crash, in a process of its own.
 *
 * It reads graphs in DOT from standard input. For each it prints a line with every node's place in
 * its rank, in the order in which the nodes were declared. */
#include <gvc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool print_places(Agraph_t *graph) {
  for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
    const char *place = agget(node, "order");
    if (!place || printf("%s ", place) < 0)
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
