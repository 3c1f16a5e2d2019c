/* Asks Graphviz's dot, first for the ranks of the whole graph, and then for the positions in each
 * column, where loops are clusters and a lane is a string of points. */
#include "base/ms-error.h"
#include "layout/columns/ms-columns-private.h"
#include "layout/graphviz/ms-worker.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Sizes, never clocks, decide whether dot is asked, so that a picture can be repeated. */
enum {
  MOST_EDGES = 1000,
  MOST_VERTICES = 2500,
  FARTHEST = 1000000,
};

/* How much an edge wants to be short and straight. */
enum {
  ASIDE = 1,
  ONWARD = 8,
  ALONG_LANE = 32
};

#define POINTS_PER_INCH 72.0

static bool fail(GError **error) {
  g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD,
                      _("Graphviz gave an answer that makes no sense"));
  return false;
}

/* A number for each vertex, for the caller to free; or NULL. */
static int32_t *ask(const GString *dot, uint32_t count, GCancellable *cancellable, GError **error) {
  g_autofree char *reply = ms_worker_run(dot->str, cancellable, error);
  g_autofree int32_t *numbers = g_new0(int32_t, count);
  char *end = reply;
  for (uint32_t i = 0; reply && i < count; i++) {
    const char *start = end;
    double number = g_ascii_strtod(start, &end);
    if (end == start || !(fabs(number) < FARTHEST)) {
      fail(error);
      return NULL;
    }
    numbers[i] = (int32_t)lround(number);
  }
  return reply ? g_steal_pointer(&numbers) : NULL;
}

/* Each loop has a vertex for its foot, so that the code after it starts below all of it. A node
 * with one predecessor keeps close to that, which saves a lane. */
static void write_precedence(GString *dot, const MsRanking *ranking) {
  const MsFlow *flow = ranking->flow;
  const MsLoopForest *forest = flow->loops;
  uint32_t n = flow->graph->n_nodes;
  g_string_append(dot, "digraph{phase=1;newrank=true;node[shape=point,label=\"\"];");
  for (uint32_t vertex = 0; vertex < n + forest->n_loops; vertex++)
    g_string_append_printf(dot, "%u;", vertex);
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    const MsFlowEdge *edge = &flow->edges[e];
    uint32_t left = MS_NO_LOOP;
    for (uint32_t loop = forest->loop_of[edge->from]; loop != ranking->scope_of[e];
         loop = forest->loops[loop].parent)
      left = loop;
    if (ranking->is_dead_end[edge->to])
      left = MS_NO_LOOP;
    if (edge->is_back)
      g_string_append_printf(dot, "%u->%u[minlen=0];", left == MS_NO_LOOP ? edge->from : n + left,
                             n + ranking->scope_of[e]);
    else
      g_string_append_printf(dot, "%u->%u[weight=%d];", left == MS_NO_LOOP ? edge->from : n + left,
                             edge->to,
                             ms_graph_n_preds(flow->graph, edge->to) == 1 ? ONWARD : ASIDE);
  }
  g_string_append(dot, "}\n");
}

bool ms_ranks_from_dot(const MsRanking *ranking, uint32_t *ranks, GCancellable *cancellable,
                       GError **error) {
  const MsFlow *flow = ranking->flow;
  uint32_t n_nodes = flow->graph->n_nodes;
  if (!ms_columns_use_dot(flow->graph))
    return true;
  g_autoptr(GString) dot = g_string_new(NULL);
  write_precedence(dot, ranking);
  g_autofree int32_t *answer = ask(dot, n_nodes, cancellable, error);
  if (!answer)
    return false;
  for (const MsFlowEdge *edge = flow->edges; edge < flow->edges + flow->graph->n_edges; edge++)
    if (!edge->is_back && (answer[edge->from] < 0 || answer[edge->from] >= answer[edge->to]))
      return fail(error);
  for (uint32_t node = 0; node < n_nodes; node++)
    ranks[node] = (uint32_t)answer[node];
  return true;
}

/* A node is a vertex. A lane has one in each row that it passes, and one beyond an end of the
 * column that it reaches. Back edges are left out, since they go around their loops on the right.
 */
typedef struct {
  const MsWrapping *wrapping;
  GString *dot;
  MsBuckets members;
  uint32_t *first; /* By part: the number of its top vertex. */
  uint32_t *count;
} Writer;

static bool enters_column(const MsWrapping *wrapping, const MsColumnPart *lane) {
  return lane->levels.top == 2 * wrapping->columns[lane->column].first;
}

static uint32_t count_vertices(const MsWrapping *wrapping, const MsColumnPart *part) {
  if (part->kind != MS_PART_LANE || wrapping->ranking->flow->edges[part->id].is_back)
    return part->kind == MS_PART_NODE;
  return (part->levels.bottom - part->levels.top) / 2 + enters_column(wrapping, part) +
         part->leaves;
}

/* The vertex of a lane just below `channel`. */
static uint32_t vertex_below(const Writer *writer, uint32_t lane, uint32_t channel) {
  const MsColumnPart *part = &writer->wrapping->parts[lane];
  return writer->first[lane] + enters_column(writer->wrapping, part) + channel -
         part->levels.top / 2;
}

static void write_clusters(const Writer *writer, uint32_t holder) {
  for (uint32_t i = writer->members.start[holder]; i < writer->members.start[holder + 1]; i++) {
    uint32_t part = writer->members.members[i];
    for (uint32_t vertex = 0; vertex < writer->count[part]; vertex++)
      g_string_append_printf(writer->dot, "%u;", writer->first[part] + vertex);
    if (writer->wrapping->parts[part].kind == MS_PART_FRAME) {
      g_string_append_printf(writer->dot, "subgraph cluster%u{margin=8;", part);
      write_clusters(writer, part);
      g_string_append_c(writer->dot, '}');
    }
  }
}

static void write_link(const Writer *writer, uint32_t from, uint32_t to, int weight) {
  g_string_append_printf(writer->dot, "%u->%u[weight=%d];", from, to, weight);
}

static void write_edge(const Writer *writer, uint32_t e, uint32_t column) {
  const MsWrapping *wrapping = writer->wrapping;
  const MsFlow *flow = wrapping->ranking->flow;
  const MsFlowEdge *edge = &flow->edges[e];
  const MsColumnPart *from = &wrapping->parts[edge->from];
  const MsColumnPart *to = &wrapping->parts[edge->to];
  const uint32_t *lanes = wrapping->ways[e].lanes;
  bool carries_on = 2 * flow->dominators->size[edge->to] > flow->dominators->size[edge->from];
  if (from->column == column && lanes[0] == MS_NO_NODE)
    write_link(writer, writer->first[edge->from], writer->first[edge->to],
               wrapping->ranking->is_dead_end[edge->to] ? ASIDE : ONWARD + carries_on);
  else if (from->column == column)
    write_link(writer, writer->first[edge->from],
               vertex_below(writer, lanes[0], ms_part_row(from) + 1),
               ms_graph_n_succs(flow->graph, edge->from) == 1 ? ONWARD / 2 : ASIDE);
  if (to->column == column && lanes[1] != MS_NO_NODE)
    write_link(writer, vertex_below(writer, lanes[1], ms_part_row(to)) - 1, writer->first[edge->to],
               ms_graph_n_preds(flow->graph, edge->to) == 1 ? ONWARD / 2 : ASIDE);
}

static void write_vertices(const Writer *writer, uint32_t index) {
  const MsColumnPart *part = &writer->wrapping->parts[index];
  char width[G_ASCII_DTOSTR_BUF_SIZE];
  /* The least gap that dot leaves is a pixel. */
  g_ascii_formatd(width, sizeof width, "%.4f", (part->left + part->right - 1) / POINTS_PER_INCH);
  for (uint32_t i = 0; i < writer->count[index]; i++)
    g_string_append_printf(writer->dot, "%u[width=%s];", writer->first[index] + i, width);
}

/* dot starts from the order of the edges: lanes on one side of the main line, dead ends on the
 * other. */
static int side_of(const MsWrapping *wrapping, uint32_t e) {
  bool direct = wrapping->ways[e].lanes[0] == MS_NO_NODE;
  return wrapping->ranking->is_dead_end[wrapping->ranking->flow->edges[e].to] ? 2 : direct;
}

static void write_column(const Writer *writer, uint32_t column) {
  const MsWrapping *wrapping = writer->wrapping;
  const MsFlow *flow = wrapping->ranking->flow;
  g_string_append(writer->dot, "strict digraph{phase=3;newrank=true;nodesep=0.02;"
                               "node[shape=box,fixedsize=true,height=0.3,label=\"\"];");
  for (uint32_t i = 0; i < wrapping->n_parts; i++)
    if (wrapping->parts[i].column == column)
      write_vertices(writer, i);
  write_clusters(writer, flow->graph->n_nodes + column);
  for (int side = 0; side < 3; side++)
    for (uint32_t e = 0; e < flow->graph->n_edges; e++)
      if (!flow->edges[e].is_back && !flow->edges[e].is_hidden && side_of(wrapping, e) == side)
        write_edge(writer, e, column);
  for (uint32_t i = 0; i < wrapping->n_parts; i++)
    for (uint32_t v = 1; wrapping->parts[i].column == column && v < writer->count[i]; v++)
      write_link(writer, writer->first[i] + v - 1, writer->first[i] + v, ALONG_LANE);
  g_string_append(writer->dot, "}\n");
}

/* Back edges have the right, so a column is mirrored if most other lanes are there too. */
static void keep_left(MsWrapping *wrapping) {
  const MsFlow *flow = wrapping->ranking->flow;
  MsColumnPart *parts = wrapping->parts;
  g_autofree int *lean = g_new0(int, wrapping->n_columns);
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    const uint32_t *lanes = wrapping->ways[e].lanes;
    const MsColumnPart *from = &parts[flow->edges[e].from];
    if (lanes[0] != MS_NO_NODE && lanes[0] == lanes[1] && parts[lanes[0]].has_wish)
      lean[from->column] += CLAMP(parts[lanes[0]].wish - from->wish, -1, 1);
  }
  for (uint32_t i = 0; i < wrapping->n_parts; i++)
    parts[i].wish *= lean[parts[i].column] > 0 ? -1 : 1;
}

bool ms_wishes_from_dot(MsWrapping *wrapping, GCancellable *cancellable, GError **error) {
  if (!ms_columns_use_dot(wrapping->ranking->flow->graph))
    return true;
  g_autoptr(GString) dot = g_string_new(NULL);
  g_auto(MsBuckets) members = ms_wrapping_members(wrapping);
  g_autofree uint32_t *first = g_new0(uint32_t, wrapping->n_parts);
  g_autofree uint32_t *count = g_new0(uint32_t, wrapping->n_parts);
  uint32_t n_vertices = 0;
  for (uint32_t column = 0; column < wrapping->n_columns; column++) {
    for (uint32_t i = 0; i < wrapping->n_parts; i++) {
      if (wrapping->parts[i].column == column) {
        first[i] = n_vertices;
        n_vertices += count[i] = count_vertices(wrapping, &wrapping->parts[i]);
      }
    }
  }
  if (n_vertices > MOST_VERTICES)
    return true;
  Writer writer = {wrapping, dot, members, first, count};
  for (uint32_t column = 0; column < wrapping->n_columns; column++)
    write_column(&writer, column);
  g_autofree int32_t *x = ask(dot, n_vertices, cancellable, error);
  for (uint32_t i = 0; x && i < wrapping->n_parts; i++) {
    wrapping->parts[i].has_wish = count[i] > 0;
    if (count[i] > 0)
      wrapping->parts[i].wish = x[first[i] + count[i] / 2];
  }
  if (x)
    keep_left(wrapping);
  return x != NULL;
}

bool ms_columns_use_dot(const MsGraph *graph) {
  return graph->n_nodes > 1 && graph->n_nodes <= MOST_EDGES && graph->n_edges <= MOST_EDGES;
}
