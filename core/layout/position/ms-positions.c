/* A solved piece moves as one body, but keeps its outline: a constraint on one of its items becomes
 * a constraint on the body, so its neighbours can tuck into its hollows. */
#include "layout/position/ms-positions.h"

#include "layout/ms-metrics.h"
#include "layout/position/ms-constraints.h"

#include <math.h>

typedef struct {
  const MsPlan *plan;
  MsTree *bodies;
  uint32_t *numbers; /* By part: its place from the left among its body's members. */
  uint32_t *n_members;
  uint32_t *anchor; /* By part: a solved body around it, or MS_NO_NODE. */
  int64_t *offset;  /* By part: from its anchor. */
  uint32_t *path;
} Placer;

/* Each part's leftmost item, counting only the items that take room. A piece whose items are not
 * side by side in the order, as happens in an inherited one, gets MS_NO_NODE: it cannot be a body.
 * Nor can a piece with guides, whose lanes must leave room for the guides around it. */
static uint32_t *find_leftmost(const MsPlan *plan) {
  const MsTree *tree = plan->pieces->tree;
  uint32_t n_items = plan->flow->n_items;
  uint32_t *first = ms_node_array_new(plan->pieces->n_parts);
  g_autofree uint32_t *last = g_new0(uint32_t, plan->pieces->n_parts);
  g_autofree uint32_t *count = g_new0(uint32_t, plan->pieces->n_parts);
  g_auto(MsBuckets) sorted = ms_buckets_sort(plan->positions, n_items, n_items);
  for (uint32_t i = 0, n_shown = 0; i < n_items; i++) {
    uint32_t item = sorted.members[i];
    if (ms_wiring_shows(plan->wiring, plan->flow, item)) {
      first[item] = last[item] = n_shown++;
      count[item] = 1;
    }
  }
  for (uint32_t i = tree->n_members; i-- > 1;) {
    uint32_t part = tree->preorder[i];
    uint32_t piece = tree->parent[part];
    first[piece] = MIN(first[piece], first[part]);
    last[piece] = MAX(last[piece], last[part]);
    count[piece] += count[part];
    if (last[part] - first[part] + 1 != count[part] || (plan->guides.x && part >= n_items))
      first[part] = MS_NO_NODE;
  }
  return first;
}

static void find_bodies(Placer *placer) {
  const MsPieces *pieces = placer->plan->pieces;
  const MsTree *tree = pieces->tree;
  g_autofree uint32_t *leftmost = find_leftmost(placer->plan);
  g_autofree uint32_t *body_of = ms_node_array_new(pieces->n_parts);
  uint32_t *parent = ms_node_array_new(pieces->n_parts);
  body_of[tree->root] = tree->root;
  for (uint32_t i = 1; i < tree->n_members; i++) {
    uint32_t part = tree->preorder[i];
    body_of[part] = body_of[tree->parent[part]];
    if (leftmost[part] != MS_NO_NODE) {
      parent[part] = body_of[part];
      body_of[part] = part;
    }
  }
  g_auto(MsBuckets) sorted =
      ms_buckets_sort(leftmost, pieces->n_parts, placer->plan->flow->n_items);
  for (uint32_t i = 0; i < sorted.start[placer->plan->flow->n_items]; i++)
    if (sorted.members[i] != tree->root)
      placer->numbers[sorted.members[i]] = placer->n_members[parent[sorted.members[i]]]++;
  placer->bodies = ms_tree_new(parent, pieces->n_parts, tree->root);
}

/* The outermost solved body around the item, or else the item. Its offset goes in `*offset`. */
static uint32_t locate(Placer *placer, uint32_t item, int64_t *offset) {
  uint32_t length = 0;
  uint32_t body = item;
  for (; placer->anchor[body] != MS_NO_NODE; body = placer->anchor[body])
    placer->path[length++] = body;
  *offset = 0;
  while (length > 0) {
    uint32_t part = placer->path[--length];
    *offset = placer->offset[part] += *offset;
    placer->anchor[part] = body;
  }
  return body;
}

static void solve_body(Placer *placer, uint32_t body, const GArray *all,
                       const MsBuckets *constraints_of) {
  uint32_t n_constraints = ms_buckets_size(constraints_of, body);
  g_autofree MsConstraint *constraints = g_new(MsConstraint, n_constraints);
  g_autofree int64_t *x = g_new0(int64_t, placer->n_members[body]);
  for (uint32_t i = 0; i < n_constraints; i++) {
    MsConstraint constraint =
        g_array_index(all, MsConstraint, constraints_of->members[constraints_of->start[body] + i]);
    int64_t from_offset;
    int64_t to_offset;
    constraint.from = placer->numbers[locate(placer, constraint.from, &from_offset)];
    constraint.to = placer->numbers[locate(placer, constraint.to, &to_offset)];
    constraint.distance += from_offset - to_offset;
    constraints[i] = constraint;
  }
  ms_simplex_solve(constraints, n_constraints, x, placer->n_members[body]);
  const MsBuckets *members = &placer->bodies->children;
  for (uint32_t i = members->start[body]; i < members->start[body + 1]; i++) {
    placer->anchor[members->members[i]] = body;
    placer->offset[members->members[i]] = x[placer->numbers[members->members[i]]];
  }
}

static void solve_bodies(Placer *placer, const int64_t *half_widths) {
  g_autoptr(GArray) constraints = ms_constraints_new(placer->plan, half_widths);
  g_autofree uint32_t *owners = g_new(uint32_t, constraints->len);
  for (uint32_t i = 0; i < constraints->len; i++) {
    const MsConstraint *constraint = &g_array_index(constraints, MsConstraint, i);
    owners[i] = ms_tree_common_ancestor(placer->bodies, constraint->from, constraint->to);
  }
  g_auto(MsBuckets) constraints_of =
      ms_buckets_sort(owners, constraints->len, placer->plan->pieces->n_parts);
  for (uint32_t i = placer->bodies->n_members; i-- > 0;)
    if (placer->n_members[placer->bodies->preorder[i]] > 0)
      solve_body(placer, placer->bodies->preorder[i], constraints, &constraints_of);
}

int64_t *ms_half_widths(const MsFlow *flow, const MsSize *sizes) {
  int64_t *half_widths = g_new0(int64_t, flow->n_items);
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++)
    half_widths[node] = (int64_t)ceil(sizes[node].width / 2);
  return half_widths;
}

int64_t *ms_place_items(const MsPlan *plan, const int64_t *half_widths) {
  uint32_t n_parts = plan->pieces->n_parts;
  g_autofree uint32_t *numbers = g_new0(uint32_t, n_parts);
  g_autofree uint32_t *n_members = g_new0(uint32_t, n_parts);
  g_autofree uint32_t *anchor = ms_node_array_new(n_parts);
  g_autofree int64_t *offset = g_new0(int64_t, n_parts);
  g_autofree uint32_t *path = g_new(uint32_t, n_parts);
  Placer placer = {.plan = plan,
                   .bodies = NULL,
                   .numbers = numbers,
                   .n_members = n_members,
                   .anchor = anchor,
                   .offset = offset,
                   .path = path};
  find_bodies(&placer);
  solve_bodies(&placer, half_widths);

  int64_t *x = g_new0(int64_t, plan->flow->n_items);
  int64_t left = INT64_MAX;
  for (uint32_t item = 0; item < plan->flow->n_items; item++)
    if (locate(&placer, item, &x[item]) != item)
      left = MIN(left, x[item] - half_widths[item]);
  for (uint32_t item = 0; item < plan->flow->n_items; item++)
    x[item] += MS_MARGIN - left;
  ms_tree_free(placer.bodies);
  return x;
}
