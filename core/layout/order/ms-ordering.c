#include "layout/order/ms-ordering.h"

#include "layout/ms-sort.h"
#include "layout/order/ms-first-order.h"
#include "layout/order/ms-graphviz.h"
#include "layout/order/ms-shape-cache.h"
#include "layout/order/ms-sifting.h"

enum {
  MIN_HUB_LINKS = 24,
  MOST_PERCENT_OF_DRAFT = 90, /* The crossings that an order may have, and replace the draft. */
};

typedef struct {
  MsShape *shape;
  uint32_t *order;
  uint64_t n_crossings;
} Solution;

struct MsOrdering {
  const MsFlow *flow;
  const MsPieces *pieces;
  uint32_t *members;      /* Like the tree's children, but in the first order. */
  uint32_t *n_shown;      /* By piece: how many of its members, at the front, take room. */
  MsWiring *wiring;       /* For the first order. */
  GPtrArray *solutions;   /* One for each shape. */
  Solution **solution_of; /* By piece; NULL if there is nothing to choose. */
};

static void free_solution(void *data) {
  Solution *solution = data;
  ms_shape_free(solution->shape);
  g_free(solution->order);
  g_free(solution);
}

static uint32_t *members_of(const MsOrdering *ordering, uint32_t piece) {
  return ordering->members + ordering->pieces->tree->children.start[piece];
}

/* A piece goes where its topmost node would. */
static void sort_members(MsOrdering *ordering) {
  const MsFlow *flow = ordering->flow;
  const MsPieces *pieces = ordering->pieces;
  const MsTree *tree = pieces->tree;
  g_autofree int64_t *keys = g_renew(int64_t, ms_first_order(flow), pieces->n_parts);
  g_autofree bool *has_key = g_new0(bool, pieces->n_parts);
  for (uint32_t i = 0; i < flow->dfs->n_reached; i++) {
    uint32_t node = flow->dfs->rpo[i];
    for (uint32_t up = tree->parent[node]; up != MS_NO_NODE && !has_key[up];
         up = tree->parent[up]) {
      keys[up] = keys[node];
      has_key[up] = true;
    }
  }
  ordering->members = g_memdup2(tree->children.members, tree->n_members * sizeof(uint32_t));
  for (uint32_t piece = flow->n_items; piece < pieces->n_parts; piece++) {
    ordering->n_shown[piece] = ms_pieces_n_members(pieces, piece);
    ms_sort_by_key(members_of(ordering, piece), ordering->n_shown[piece], keys);
  }
}

static bool is_shown(const MsOrdering *ordering, uint32_t part) {
  return part >= ordering->flow->n_items || ms_wiring_shows(ordering->wiring, ordering->flow, part);
}

/* Drops the lanes that have joined others. Returns each part's number within its piece. */
static uint32_t *number_members(MsOrdering *ordering) {
  uint32_t *numbers = ms_node_array_new(ordering->pieces->n_parts);
  for (uint32_t piece = ordering->flow->n_items; piece < ordering->pieces->n_parts; piece++) {
    uint32_t *members = members_of(ordering, piece);
    uint32_t n_shown = 0;
    for (uint32_t i = 0; i < ordering->n_shown[piece]; i++) {
      if (is_shown(ordering, members[i])) {
        numbers[members[i]] = n_shown;
        members[n_shown++] = members[i];
      }
    }
    ordering->n_shown[piece] = n_shown;
  }
  return numbers;
}

static uint32_t *count_arrivals(const MsOrdering *ordering) {
  const MsWiring *wiring = ordering->wiring;
  uint32_t *counts = g_new0(uint32_t, ordering->flow->n_items);
  for (uint32_t l = 0; l < wiring->n_links; l++)
    counts[wiring->links[l].to] += wiring->links[l].kind != MS_LINK_ABSENT;
  return counts;
}

/* A link belongs to the smallest piece that has both its ends. The links into a hub, such as an
 * interpreter's shared error exit, are drawn as one line that crosses what it must. One stands for
 * all in each piece, or the handlers would be torn apart to please them. */
static MsBuckets sort_links(const MsOrdering *ordering) {
  const MsWiring *wiring = ordering->wiring;
  g_autofree uint32_t *owners = ms_node_array_new(wiring->n_links);
  g_autofree uint32_t *n_arrivals = count_arrivals(ordering);
  g_autofree uint32_t *last_owner = ms_node_array_new(2 * ordering->flow->n_items);
  for (uint32_t l = 0; l < wiring->n_links; l++) {
    const MsRowLink *link = &wiring->links[l];
    if (link->kind == MS_LINK_ABSENT)
      continue;
    uint32_t owner = ms_tree_common_ancestor(ordering->pieces->tree, link->from, link->to);
    uint32_t *last = &last_owner[2 * link->to + (link->kind == MS_LINK_OVER)];
    bool is_hub =
        ms_flow_is_node(ordering->flow, link->to) && n_arrivals[link->to] >= MIN_HUB_LINKS;
    if (!is_hub || *last != owner)
      owners[l] = *last = owner;
  }
  return ms_buckets_sort(owners, wiring->n_links, ordering->pieces->n_parts);
}

static bool has_shared_row(const MsOrdering *ordering, uint32_t piece) {
  const MsRows *spans = ordering->pieces->spans;
  const uint32_t *members = members_of(ordering, piece);
  uint64_t n_rows = 0;
  for (uint32_t i = 0; i < ordering->n_shown[piece]; i++)
    n_rows += spans[members[i]].bottom - spans[members[i]].top + 1;
  return n_rows > spans[piece].bottom - spans[piece].top + 1;
}

static MsShape *make_shape(const MsOrdering *ordering, uint32_t piece, const uint32_t *numbers,
                           const MsBuckets *links_of) {
  const MsTree *tree = ordering->pieces->tree;
  uint32_t n_links = ms_buckets_size(links_of, piece);
  MsRowLink *links = g_new(MsRowLink, n_links);
  for (uint32_t l = 0; l < n_links; l++) {
    MsRowLink link = ordering->wiring->links[links_of->members[links_of->start[piece] + l]];
    uint32_t from = ms_tree_branch(tree, link.from, link.to);
    links[l] = (MsRowLink){.kind = link.kind,
                           .side = from == link.from ? link.side : MS_SIDE_NONE,
                           .from = numbers[from],
                           .to = numbers[ms_tree_branch(tree, link.to, link.from)],
                           .row = link.row};
  }
  return ms_shape_new(ordering->flow, ordering->pieces->spans, members_of(ordering, piece),
                      ordering->n_shown[piece], links, n_links);
}

static void solve_pieces(MsOrdering *ordering) {
  g_autofree uint32_t *numbers = number_members(ordering);
  g_auto(MsBuckets) links_of = sort_links(ordering);
  g_autoptr(GHashTable) known = g_hash_table_new(ms_shape_hash, ms_shape_equal);
  for (uint32_t piece = ordering->flow->n_items; piece < ordering->pieces->n_parts; piece++) {
    if (ordering->n_shown[piece] < 2 || !has_shared_row(ordering, piece))
      continue;
    g_autoptr(MsShape) shape = make_shape(ordering, piece, numbers, &links_of);
    Solution *solution = g_hash_table_lookup(known, shape);
    if (!solution) {
      solution = g_new(Solution, 1);
      solution->order = ms_shape_new_order(shape);
      solution->n_crossings = ms_sift(shape, solution->order, NULL);
      solution->shape = g_steal_pointer(&shape);
      g_hash_table_insert(known, solution->shape, solution);
      g_ptr_array_add(ordering->solutions, solution);
    }
    ordering->solution_of[piece] = solution;
  }
}

MsOrdering *ms_ordering_new(const MsFlow *flow, const MsPieces *pieces) {
  MsOrdering *ordering = g_new0(MsOrdering, 1);
  ordering->flow = flow;
  ordering->pieces = pieces;
  ordering->n_shown = g_new0(uint32_t, pieces->n_parts);
  ordering->solutions = g_ptr_array_new_with_free_func(free_solution);
  ordering->solution_of = g_new0(Solution *, pieces->n_parts);
  sort_members(ordering);
  g_autofree uint32_t *positions = ms_ordering_compose(ordering);
  ordering->wiring = ms_wiring_new(flow, positions, pieces->tree->parent);
  solve_pieces(ordering);
  return ordering;
}

void ms_ordering_free(MsOrdering *ordering) {
  if (!ordering)
    return;
  g_free(ordering->members);
  g_free(ordering->n_shown);
  ms_wiring_free(ordering->wiring);
  g_ptr_array_unref(ordering->solutions);
  g_free(ordering->solution_of);
  g_free(ordering);
}

/* Graphviz does not know that lanes are straight, so its order is sifted too. The draft may already
 * be on screen, so it is not given up for another order that has as many crossings, or nearly. */
static void weigh_answer(const Solution *draft, MsShapeQuestion *question) {
  size_t size = draft->shape->n_members * sizeof(uint32_t);
  if (memcmp(question->answer, draft->order, size) != 0 &&
      ms_sift(draft->shape, question->answer, NULL) * 100 >
          draft->n_crossings * MOST_PERCENT_OF_DRAFT)
    memcpy(question->answer, draft->order, size);
}

bool ms_ordering_refine(MsOrdering *ordering, MsShapeCache *cache, GCancellable *cancellable,
                        GError **error) {
  uint32_t n_shapes = ordering->solutions->len;
  Solution **solutions = (Solution **)ordering->solutions->pdata;
  g_autofree MsShapeQuestion *questions = g_new0(MsShapeQuestion, n_shapes);
  g_autofree bool *was_known = g_new0(bool, n_shapes);
  for (uint32_t i = 0; i < n_shapes; i++) {
    const MsShape *shape = solutions[i]->shape;
    questions[i] = (MsShapeQuestion){.shape = shape,
                                     .start = solutions[i]->order,
                                     .answer = cache ? ms_shape_cache_find(cache, shape) : NULL};
    was_known[i] = questions[i].answer != NULL;
  }
  bool answered = ms_graphviz_answer(questions, n_shapes, cancellable, error);
  for (uint32_t i = 0; i < n_shapes; i++) {
    if (answered && !was_known[i]) {
      weigh_answer(solutions[i], &questions[i]);
      if (cache)
        ms_shape_cache_add(cache, solutions[i]->shape, questions[i].answer);
    }
    if (answered)
      memcpy(solutions[i]->order, questions[i].answer,
             solutions[i]->shape->n_members * sizeof(uint32_t));
    g_free(questions[i].answer);
  }
  return answered;
}

/* Guests stand beside their hosts, so that they join them again. */
static void place_item(const MsOrdering *ordering, const MsBuckets *guests, uint32_t item,
                       uint32_t *positions, uint32_t *n_placed) {
  positions[item] = (*n_placed)++;
  if (!ordering->wiring || ms_flow_is_node(ordering->flow, item))
    return;
  uint32_t edge = item - ordering->flow->graph->n_nodes;
  for (uint32_t i = guests->start[edge]; i < guests->start[edge + 1]; i++)
    if (guests->members[i] != edge)
      positions[ms_flow_lane(ordering->flow, guests->members[i])] = (*n_placed)++;
}

uint32_t *ms_ordering_compose(const MsOrdering *ordering) {
  const MsFlow *flow = ordering->flow;
  uint32_t *positions = ms_node_array_new(flow->n_items);
  g_autofree uint32_t *stack = g_new(uint32_t, ordering->pieces->n_parts);
  g_auto(MsBuckets) guests = {0};
  if (ordering->wiring)
    guests = ms_buckets_sort(ordering->wiring->host, flow->graph->n_edges, flow->graph->n_edges);
  uint32_t height = 0;
  uint32_t n_placed = 0;
  stack[height++] = ordering->pieces->tree->root;
  while (height > 0) {
    uint32_t part = stack[--height];
    const Solution *solution = ordering->solution_of[part];
    if (part < flow->n_items)
      place_item(ordering, &guests, part, positions, &n_placed);
    for (uint32_t i = ordering->n_shown[part]; i-- > 0;)
      stack[height++] = members_of(ordering, part)[solution ? solution->order[i] : i];
  }
  for (uint32_t item = 0; item < flow->n_items; item++)
    if (positions[item] == MS_NO_NODE)
      positions[item] = n_placed++;
  return positions;
}
