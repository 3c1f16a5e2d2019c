/* A member becomes a column of boxes, one for each of its rows. Every edge then joins neighbouring
 * rows, which leaves dot no choice of ranks, and it stops once it has ordered them. */
#include "layout/order/ms-graphviz.h"

#include "base/ms-error.h"
#include "layout/order/ms-worker.h"

#include <glib/gi18n-lib.h>

/* In boxes. Sizes, never clocks, choose dot's effort, so that a picture can be repeated. */
enum {
  MAX_FULL_EFFORT = 300,
  MAX_SHAPE = 3000,
};

/* Dot's time grows with the square of the links between two rows. */
enum {
  MAX_ROW_LINKS = 256
};

/* Dot has no edges that turn, so the lane of a back edge is drawn out by a row at each end, and
 * every row is moved down by one to make room. */
typedef struct {
  MsRows *spans;   /* By member. */
  uint32_t *first; /* By member: the number of its top box. */
  uint64_t n_boxes;
} Columns;

static Columns make_columns(const MsShapeQuestion *question) {
  const MsShape *shape = question->shape;
  Columns columns = {.spans = g_new0(MsRows, shape->n_members),
                     .first = g_new0(uint32_t, shape->n_members),
                     .n_boxes = 0};
  for (uint32_t m = 0; m < shape->n_members; m++)
    columns.spans[m] = (MsRows){shape->spans[m].top + 1, shape->spans[m].bottom + 1};
  for (const MsRowLink *link = shape->links; link < shape->links + shape->n_links; link++) {
    if (link->kind == MS_LINK_UNDER)
      columns.spans[link->to].bottom = MAX(columns.spans[link->to].bottom, link->row + 2);
    else if (link->kind == MS_LINK_OVER)
      columns.spans[link->from].top = link->row;
  }
  for (uint32_t i = 0; i < shape->n_members; i++) {
    uint32_t m = question->start[i];
    columns.first[m] = columns.n_boxes;
    columns.n_boxes += columns.spans[m].bottom - columns.spans[m].top + 1;
  }
  return columns;
}

static void clear_columns(Columns *columns) {
  g_free(columns->spans);
  g_free(columns->first);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Columns, clear_columns)

static uint32_t box_at(const Columns *columns, uint32_t member, uint32_t row) {
  return columns->first[member] + row - columns->spans[member].top;
}

static void write_graph(GString *dot, const MsShape *shape, const Columns *columns) {
  /* In Graphviz 2.42 the default ranking takes quadratic time to tidy up; the new one does not. */
  g_string_append_printf(dot,
                         "digraph{phase=2;newrank=true;mclimit=%s;node[shape=point,label=\"\"];\n",
                         columns->n_boxes <= MAX_FULL_EFFORT ? "1" : "0.1");
  for (uint32_t box = 0; box < columns->n_boxes; box++)
    g_string_append_printf(dot, "%u;", box);
  for (const MsRowLink *link = shape->links; link < shape->links + shape->n_links; link++) {
    uint32_t row = link->row + (link->kind != MS_LINK_OVER);
    uint32_t from = box_at(columns, link->from, row);
    g_string_append_printf(dot, "%u->%u;", from, box_at(columns, link->to, row + 1));
    if (link->side == MS_SIDE_LEFT)
      g_string_append_printf(dot, "%u[ordering=out];", from);
  }
  for (uint32_t m = 0; m < shape->n_members; m++)
    for (uint32_t row = columns->spans[m].top; row < columns->spans[m].bottom; row++)
      g_string_append_printf(dot, "%u->%u;", box_at(columns, m, row), box_at(columns, m, row + 1));
  g_string_append(dot, "}\n");
}

/* Reads each box's place in its row, and puts its member there. Fails unless the places of every
 * row are a permutation. */
static bool read_rows(const char **text, const MsShapeQuestion *question, const Columns *columns,
                      MsBuckets *rows) {
  g_autofree uint32_t *row_of = g_new0(uint32_t, columns->n_boxes);
  for (uint32_t m = 0; m < question->shape->n_members; m++)
    for (uint32_t row = columns->spans[m].top; row <= columns->spans[m].bottom; row++)
      row_of[box_at(columns, m, row)] = row;
  *rows = ms_buckets_sort(row_of, columns->n_boxes, question->shape->n_rows + 2);
  memset(rows->members, 0xff, columns->n_boxes * sizeof(uint32_t));
  for (uint32_t i = 0; i < question->shape->n_members; i++) {
    uint32_t m = question->start[i];
    for (uint32_t row = columns->spans[m].top; row <= columns->spans[m].bottom; row++) {
      char *end = NULL;
      uint64_t place = g_ascii_strtoull(*text, &end, 10);
      if (end == *text || place >= ms_buckets_size(rows, row) ||
          rows->members[rows->start[row] + place] != MS_NO_NODE)
        return false;
      rows->members[rows->start[row] + place] = m;
      *text = end;
    }
  }
  return true;
}

/* Threads the rows into one order: a member goes in after its left neighbour in its first row. */
static uint32_t *merge_rows(const MsShape *shape, const MsBuckets *rows) {
  uint32_t head = shape->n_members;
  g_autofree uint32_t *next = ms_node_array_new(shape->n_members + 1);
  for (uint32_t row = 0; row < shape->n_rows; row++) {
    uint32_t left = head;
    for (uint32_t i = rows->start[row + 1]; i < rows->start[row + 2]; i++) {
      uint32_t member = rows->members[i];
      if (shape->spans[member].top == row) {
        next[member] = next[left];
        next[left] = member;
      }
      if (shape->spans[member].top <= row)
        left = member;
    }
  }
  uint32_t *order = g_new(uint32_t, shape->n_members);
  for (uint32_t i = 0, member = next[head]; i < shape->n_members; i++, member = next[member])
    order[i] = member;
  return order;
}

static bool read_answer(const char **text, MsShapeQuestion *question, GError **error) {
  g_auto(Columns) columns = make_columns(question);
  g_auto(MsBuckets) rows = {0};
  if (!read_rows(text, question, &columns, &rows)) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD,
                        _("Graphviz gave an answer that makes no sense"));
    return false;
  }
  question->answer = merge_rows(question->shape, &rows);
  return true;
}

static bool has_crowded_row(const MsShape *shape) {
  g_autofree uint32_t *n_links = g_new0(uint32_t, shape->n_rows + 1);
  for (const MsRowLink *link = shape->links; link < shape->links + shape->n_links; link++)
    if (++n_links[ms_link_channel(link)] > MAX_ROW_LINKS)
      return true;
  return false;
}

bool ms_graphviz_answer(MsShapeQuestion *questions, uint32_t n_questions, GCancellable *cancellable,
                        GError **error) {
  g_autoptr(GString) dot = g_string_new(NULL);
  for (MsShapeQuestion *question = questions; question < questions + n_questions; question++) {
    if (question->answer)
      continue;
    g_auto(Columns) columns = make_columns(question);
    if (columns.n_boxes > MAX_SHAPE || has_crowded_row(question->shape))
      question->answer = g_memdup2(question->start, question->shape->n_members * sizeof(uint32_t));
    else
      write_graph(dot, question->shape, &columns);
  }
  if (dot->len == 0)
    return true;

  g_autofree char *reply = ms_worker_run(dot->str, cancellable, error);
  const char *text = reply;
  for (uint32_t i = 0; reply && i < n_questions; i++)
    if (!questions[i].answer && !read_answer(&text, &questions[i], error))
      return false;
  return reply != NULL;
}
