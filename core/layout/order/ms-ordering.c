#include "layout/order/ms-ordering.h"

#include "layout/ms-sort.h"
#include "layout/order/ms-first-order.h"
#include "layout/order/ms-sifting.h"

enum {
  MIN_HUB_LINKS = 24,
  MOST_TRIES = 64,
  BULK_OF_ALL_TRIES = 400000, /* A size, never a clock, so that a picture can be repeated. */
  FLIPS_PER_TRY = 3,
};

typedef struct {
  MsShape *shape;
  uint32_t *order;
  uint64_t n_crossings;
} Solution;

typedef struct {
  const MsFlow *flow;
  const MsPieces *pieces;
  uint32_t *members;      /* Like the tree's children, but in the first order. */
  uint32_t *n_shown;      /* By piece: how many of its members, at the front, take room. */
  MsWiring *wiring;       /* For the first order. */
  GPtrArray *solutions;   /* One for each shape. */
  Solution **solution_of; /* By piece; NULL if there is nothing to choose. */
} Ordering;

static void free_solution(void *data) {
  Solution *solution = data;
  ms_shape_free(solution->shape);
  g_free(solution->order);
  g_free(solution);
}

static uint32_t *members_of(const Ordering *ordering, uint32_t piece) {
  return ordering->members + ordering->pieces->tree->children.start[piece];
}

/* A piece goes where its topmost node would. */
static void sort_members(Ordering *ordering) {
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

static bool is_shown(const Ordering *ordering, uint32_t part) {
  return part >= ordering->flow->n_items || ms_wiring_shows(ordering->wiring, ordering->flow, part);
}

/* Drops the lanes that have joined others. Returns each part's number within its piece. */
static uint32_t *number_members(Ordering *ordering) {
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

static uint32_t *count_arrivals(const Ordering *ordering) {
  const MsWiring *wiring = ordering->wiring;
  uint32_t *counts = g_new0(uint32_t, ordering->flow->n_items);
  for (uint32_t l = 0; l < wiring->n_links; l++)
    counts[wiring->links[l].to] += wiring->links[l].kind != MS_LINK_ABSENT;
  return counts;
}

/* A link belongs to the smallest piece that has both its ends. The links into a hub, such as an
 * interpreter's shared error exit, are drawn as one line that crosses what it must. One stands for
 * all in each piece, or the handlers would be torn apart to please them. */
static MsBuckets sort_links(const Ordering *ordering) {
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

static bool has_shared_row(const Ordering *ordering, uint32_t piece) {
  const MsRows *spans = ordering->pieces->spans;
  const uint32_t *members = members_of(ordering, piece);
  uint64_t n_rows = 0;
  for (uint32_t i = 0; i < ordering->n_shown[piece]; i++)
    n_rows += spans[members[i]].bottom - spans[members[i]].top + 1;
  return n_rows > spans[piece].bottom - spans[piece].top + 1;
}

static MsShape *make_shape(const Ordering *ordering, uint32_t piece, const uint32_t *numbers,
                           const MsBuckets *links_of) {
  const MsTree *tree = ordering->pieces->tree;
  uint32_t n_links = ms_buckets_size(links_of, piece);
  MsRowLink *links = g_new(MsRowLink, n_links);
  for (uint32_t l = 0; l < n_links; l++) {
    MsRowLink link = ordering->wiring->links[links_of->members[links_of->start[piece] + l]];
    links[l] = (MsRowLink){.kind = link.kind,
                           .from = numbers[ms_tree_branch(tree, link.from, link.to)],
                           .to = numbers[ms_tree_branch(tree, link.to, link.from)],
                           .row = link.row};
  }
  return ms_shape_new(ordering->flow, ordering->pieces->spans, members_of(ordering, piece),
                      ordering->n_shown[piece], links, n_links);
}

static void solve_pieces(Ordering *ordering) {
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

/* Guests stand beside their hosts, so that they join them again. */
static void place_item(const Ordering *ordering, const MsBuckets *guests, uint32_t item,
                       uint32_t *positions, uint32_t *n_placed) {
  positions[item] = (*n_placed)++;
  if (!ordering->wiring || ms_flow_is_node(ordering->flow, item))
    return;
  uint32_t edge = item - ordering->flow->graph->n_nodes;
  for (uint32_t i = guests->start[edge]; i < guests->start[edge + 1]; i++)
    if (guests->members[i] != edge)
      positions[ms_flow_lane(ordering->flow, guests->members[i])] = (*n_placed)++;
}

static uint32_t *compose(const Ordering *ordering) {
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

static Ordering solve(const MsFlow *flow, const MsPieces *pieces) {
  Ordering ordering = {.flow = flow,
                       .pieces = pieces,
                       .n_shown = g_new0(uint32_t, pieces->n_parts),
                       .solutions = g_ptr_array_new_with_free_func(free_solution),
                       .solution_of = g_new0(Solution *, pieces->n_parts)};
  sort_members(&ordering);
  g_autofree uint32_t *positions = compose(&ordering);
  ordering.wiring = ms_wiring_new(flow, positions, pieces->tree->parent);
  solve_pieces(&ordering);
  return ordering;
}

static void clear_ordering(Ordering *ordering) {
  g_free(ordering->members);
  g_free(ordering->n_shown);
  ms_wiring_free(ordering->wiring);
  g_ptr_array_unref(ordering->solutions);
  g_free(ordering->solution_of);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ordering, clear_ordering)

static uint64_t crossings_in(const Ordering *ordering, uint32_t piece) {
  return ordering->solution_of[piece] ? ordering->solution_of[piece]->n_crossings : 0;
}

static uint64_t count_crossings(const Ordering *ordering) {
  uint64_t count = 0;
  for (uint32_t piece = ordering->flow->n_items; piece < ordering->pieces->n_parts; piece++)
    count += crossings_in(ordering, piece);
  return count;
}

/* How far down an edge leads; a back edge counts as the least. */
static uint32_t reach_of(const MsFlow *flow, uint32_t e) {
  return flow->edges[e].is_back ? 0 : ms_flow_row(flow, flow->edges[e].to);
}

/* The right-hand branches of the conditionals in pieces that have crossings, dominators first. */
static GArray *find_suspects(const Ordering *ordering) {
  const MsFlow *flow = ordering->flow;
  GArray *edges = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t i = 0; i < flow->dominators->n_members; i++) {
    uint32_t node = flow->dominators->preorder[i];
    for (uint32_t e = flow->graph->succ_start[node]; e < flow->graph->succ_start[node + 1]; e++)
      if (flow->edges[e].side == MS_SIDE_RIGHT &&
          crossings_in(ordering, ordering->pieces->tree->parent[node]) > 0)
        g_array_append_val(edges, e);
  }
  return edges;
}

/* With the farther branch on the left, early exits nest there and leave the right to back edges. */
static void comb_branches(MsFlow *flow, const GArray *suspects) {
  for (uint32_t i = 0; i < suspects->len; i++) {
    uint32_t e = g_array_index(suspects, uint32_t, i);
    if (reach_of(flow, e) > reach_of(flow, ms_flow_sibling(flow, e)))
      ms_flow_put_left(flow, e);
  }
}

/* Turns over a few conditionals, each alone or with those that it dominates. */
static void flip_branches(MsFlow *flow, const GArray *suspects, GRand *rand) {
  const uint32_t *edges = (const uint32_t *)suspects->data;
  for (int left = g_rand_int_range(rand, 0, FLIPS_PER_TRY); left >= 0; left--) {
    uint32_t i = g_rand_int_range(rand, 0, (int32_t)suspects->len);
    uint32_t top = flow->edges[edges[i]].from;
    bool mirrors = g_rand_boolean(rand);
    do {
      bool is_right = flow->edges[edges[i]].side == MS_SIDE_RIGHT;
      ms_flow_put_left(flow, is_right ? edges[i] : ms_flow_sibling(flow, edges[i]));
    } while (mirrors && ++i < suspects->len &&
             ms_tree_is_ancestor(flow->dominators, top, flow->edges[edges[i]].from));
  }
}

/* Sifting moves one member at a time, so it cannot turn a whole branch over. This walk does, and
 * goes on from any choice of sides that is no worse than the best. */
uint32_t *ms_order_items(MsFlow *flow, const MsPieces *pieces) {
  g_auto(Ordering) best = solve(flow, pieces);
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  size_t size = flow->graph->n_edges * sizeof(MsFlowEdge);
  g_autofree MsFlowEdge *walked = g_memdup2(flow->edges, size);
  uint64_t n_tries = MIN(BULK_OF_ALL_TRIES / ms_flow_bulk(flow), MOST_TRIES);
  for (uint64_t i = 0; i < n_tries; i++) {
    g_autoptr(GArray) suspects = find_suspects(&best);
    if (suspects->len == 0)
      break;
    if (i == 0)
      comb_branches(flow, suspects);
    else
      flip_branches(flow, suspects, rand);
    Ordering other = solve(flow, pieces);
    uint64_t n_crossings = count_crossings(&other);
    if (n_crossings <= count_crossings(&best))
      memcpy(walked, flow->edges, size);
    memcpy(flow->edges, walked, size);
    bool is_better = n_crossings < count_crossings(&best);
    clear_ordering(is_better ? &best : &other);
    if (is_better)
      best = other;
  }
  return compose(&best);
}
