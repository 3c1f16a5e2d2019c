/* The network simplex method, as dot uses it for x coordinates, but with two-sided costs in place
 * of dot's extra nodes, and moving only the smaller side of each cut.
 *
 * A spanning tree of wishes that hold exactly fixes all the points. Every other wish pulls with its
 * full cost, and the tree carries those forces. A tree wish that carries more than it can bear
 * gives way, and its two sides slide until another wish holds exactly. */
#include "layout/ms-simplex.h"

#include "analysis/ms-buckets.h"
#include "analysis/ms-graph.h"

enum {
  WORK_PER_ELEMENT = 3000
};

typedef struct {
  MsWish wish;
  int64_t slope; /* Of the cost as the distance grows: from -if_less to if_more. */
  bool in_tree;
  bool is_queued;
} Arc;

typedef struct {
  int64_t x;
  uint32_t parent;
  uint32_t arc; /* To the parent. */
  uint32_t size;
  uint32_t first_child;
  uint32_t next;
  uint32_t previous;
  uint32_t mark;
} Point;

typedef struct {
  Point *points; /* The last is the root, which holds the others by wishes that cost nothing. */
  uint32_t root;
  Arc *arcs;
  uint32_t n_arcs;
  MsBuckets ends;  /* By point: twice the number of each of its wishes, or one more. */
  uint32_t *queue; /* A ring of the arcs that may be overloaded. */
  uint32_t queue_head;
  uint32_t queue_length;
  uint32_t *side; /* The points that slide. */
  uint32_t n_side;
  uint32_t n_pivots;
  int64_t work_left;
} Simplex;

static void attach(Simplex *simplex, uint32_t child, uint32_t parent, uint32_t arc) {
  Point *points = simplex->points;
  points[child].parent = parent;
  points[child].arc = arc;
  points[child].previous = MS_NO_NODE;
  points[child].next = points[parent].first_child;
  if (points[child].next != MS_NO_NODE)
    points[points[child].next].previous = child;
  points[parent].first_child = child;
}

static void detach(Simplex *simplex, uint32_t child) {
  Point *points = simplex->points;
  const Point *point = &points[child];
  if (point->previous != MS_NO_NODE)
    points[point->previous].next = point->next;
  else
    points[point->parent].first_child = point->next;
  if (point->next != MS_NO_NODE)
    points[point->next].previous = point->previous;
}

static bool is_overloaded(const Arc *arc) {
  return arc->in_tree && (arc->slope < -arc->wish.if_less || arc->slope > arc->wish.if_more);
}

/* Changes what the arc adds to the slope of the cost as its end `point` moves right. */
static void load(Simplex *simplex, uint32_t index, uint32_t point, int64_t change) {
  Arc *arc = &simplex->arcs[index];
  arc->slope += arc->wish.to == point ? change : -change;
  if (!arc->is_queued && is_overloaded(arc)) {
    arc->is_queued = true;
    simplex->queue[(simplex->queue_head + simplex->queue_length++) % simplex->n_arcs] = index;
  }
}

static int64_t excess(const Simplex *simplex, const MsWish *wish) {
  return simplex->points[wish->to].x - simplex->points[wish->from].x - wish->distance;
}

/* Packs the points to the left, each against the requirement that stops it. */
static void start_tree(Simplex *simplex, uint32_t n_wishes) {
  for (uint32_t p = 0; p <= simplex->root; p++)
    simplex->points[p] = (Point){.parent = MS_NO_NODE, .size = 1, .first_child = MS_NO_NODE};
  for (uint32_t p = 0; p < simplex->root; p++) {
    uint32_t holder = n_wishes + p;
    simplex->arcs[holder].wish = (MsWish){.from = simplex->root, .to = p};
    for (uint32_t i = simplex->ends.start[p]; i < simplex->ends.start[p + 1]; i++) {
      const MsWish *wish = &simplex->arcs[simplex->ends.members[i] / 2].wish;
      if (wish->to == p && wish->if_less == MS_REQUIRED && excess(simplex, wish) < 0) {
        simplex->points[p].x -= excess(simplex, wish);
        holder = simplex->ends.members[i] / 2;
      }
    }
    simplex->arcs[holder].in_tree = true;
    attach(simplex, p, simplex->arcs[holder].wish.from, holder);
  }
}

static void start_forces(Simplex *simplex) {
  g_autofree int64_t *forces = g_new0(int64_t, simplex->root + 1);
  for (Arc *arc = simplex->arcs; arc < simplex->arcs + simplex->n_arcs; arc++) {
    if (arc->in_tree)
      continue;
    arc->slope = excess(simplex, &arc->wish) < 0 ? -arc->wish.if_less : arc->wish.if_more;
    forces[arc->wish.to] += arc->slope;
    forces[arc->wish.from] -= arc->slope;
  }
  for (uint32_t p = simplex->root; p-- > 0;) {
    const Point *point = &simplex->points[p];
    load(simplex, point->arc, p, -forces[p]);
    forces[point->parent] += forces[p];
    simplex->points[point->parent].size += point->size;
  }
}

/* Lists and marks the points from `top` down, without `skipped` and those below it. */
static void collect_side(Simplex *simplex, uint32_t top, uint32_t skipped) {
  Point *points = simplex->points;
  simplex->n_side = 0;
  simplex->side[simplex->n_side++] = top;
  for (uint32_t i = 0; i < simplex->n_side; i++) {
    points[simplex->side[i]].mark = simplex->n_pivots;
    for (uint32_t p = points[simplex->side[i]].first_child; p != MS_NO_NODE; p = points[p].next)
      if (p != skipped)
        simplex->side[simplex->n_side++] = p;
  }
}

static bool is_on_side(const Simplex *simplex, uint32_t point) {
  return simplex->points[point].mark == simplex->n_pivots;
}

/* Slides the side in `direction` (1 or -1) until a wish holds exactly, and returns that one. */
static uint32_t slide(Simplex *simplex, int direction) {
  uint32_t stopper = MS_NO_NODE;
  int64_t room = INT64_MAX;
  for (uint32_t s = 0; s < simplex->n_side && room > 0; s++) {
    uint32_t p = simplex->side[s];
    if (p == simplex->root)
      continue;
    for (uint32_t i = simplex->ends.start[p]; i < simplex->ends.start[p + 1]; i++) {
      const Arc *arc = &simplex->arcs[simplex->ends.members[i] / 2];
      const MsWish *wish = &arc->wish;
      if (arc->in_tree || is_on_side(simplex, wish->to == p ? wish->from : wish->to))
        continue;
      bool grows = (wish->to == p) == (direction > 0);
      bool is_short = arc->slope != wish->if_more;
      if (grows == is_short && ABS(excess(simplex, wish)) < room) {
        room = ABS(excess(simplex, wish));
        stopper = simplex->ends.members[i] / 2;
      }
    }
    simplex->work_left -= ms_buckets_size(&simplex->ends, p);
  }
  for (uint32_t s = 0; s < simplex->n_side; s++)
    simplex->points[simplex->side[s]].x += direction * room;
  simplex->work_left -= simplex->n_side;
  return stopper;
}

/* Sends `change` around the cycle that an arc between `inner` and `outer` closes, and moves the
 * size of the subtree `cut` from the branch of `inner` to that of `outer`. */
static void update_cycle(Simplex *simplex, uint32_t cut, uint32_t inner, uint32_t outer,
                         int64_t change) {
  Point *points = simplex->points;
  uint32_t a = inner;
  uint32_t b = outer;
  while (a != b) {
    uint32_t *lower = points[a].size < points[b].size ? &a : &b;
    load(simplex, points[*lower].arc, *lower, lower == &a ? -change : change);
    *lower = points[*lower].parent;
    simplex->work_left--;
  }
  for (uint32_t p = points[cut].parent; p != a; p = points[p].parent)
    points[p].size -= points[cut].size;
  for (uint32_t p = outer; p != a; p = points[p].parent)
    points[p].size += points[cut].size;
}

/* Hangs the subtree `cut` from `outer` by its point `inner`, reversing the path between. */
static void rehang(Simplex *simplex, uint32_t cut, uint32_t inner, uint32_t outer, uint32_t arc) {
  uint32_t total = simplex->points[cut].size;
  uint32_t above = 0;
  while (outer != cut) {
    Point old = simplex->points[inner];
    detach(simplex, inner);
    attach(simplex, inner, outer, arc);
    simplex->points[inner].size = total - above;
    above = old.size;
    outer = inner;
    inner = old.parent;
    arc = old.arc;
  }
}

static void pivot(Simplex *simplex, uint32_t index) {
  Arc *leaving = &simplex->arcs[index];
  const MsWish *wish = &leaving->wish;
  uint32_t cut = simplex->points[wish->to].parent == wish->from ? wish->to : wish->from;
  int64_t overload = leaving->slope - CLAMP(leaving->slope, -wish->if_less, wish->if_more);
  int64_t change = cut == wish->to ? overload : -overload;
  bool slides_cut = 2 * simplex->points[cut].size <= simplex->root;

  simplex->n_pivots++;
  collect_side(simplex, slides_cut ? cut : simplex->root, slides_cut ? MS_NO_NODE : cut);
  /* No cost is negative, so something always stops the slide. */
  uint32_t entering = slide(simplex, (change > 0) == slides_cut ? 1 : -1);
  const MsWish *stopper = &simplex->arcs[entering].wish;
  bool to_is_inner = is_on_side(simplex, stopper->to) == slides_cut;
  uint32_t inner = to_is_inner ? stopper->to : stopper->from;
  uint32_t outer = to_is_inner ? stopper->from : stopper->to;

  leaving->in_tree = false;
  simplex->arcs[entering].in_tree = true;
  load(simplex, entering, inner, change);
  update_cycle(simplex, cut, inner, outer, change);
  rehang(simplex, cut, inner, outer, entering);
}

static MsBuckets sort_ends(const MsWish *wishes, uint32_t n_wishes, uint32_t n_points) {
  g_autofree uint32_t *points = g_new(uint32_t, 2 * (size_t)n_wishes);
  for (uint32_t end = 0; end < 2 * n_wishes; end++)
    points[end] = end % 2 ? wishes[end / 2].to : wishes[end / 2].from;
  return ms_buckets_sort(points, 2 * n_wishes, n_points);
}

void ms_simplex_solve(const MsWish *wishes, uint32_t n_wishes, int64_t *x, uint32_t n_points) {
  uint32_t n_arcs = n_wishes + n_points;
  g_autofree Point *points = g_new0(Point, n_points + 1);
  g_autofree Arc *arcs = g_new0(Arc, n_arcs);
  g_autofree uint32_t *queue = g_new0(uint32_t, n_arcs);
  g_autofree uint32_t *side = g_new0(uint32_t, n_points + 1);
  g_auto(MsBuckets) ends = sort_ends(wishes, n_wishes, n_points);
  Simplex simplex = {
      points, n_points, arcs,         n_arcs,
      ends,   queue,    .side = side, .work_left = (int64_t)WORK_PER_ELEMENT * n_arcs};
  for (uint32_t i = 0; i < n_wishes; i++)
    arcs[i].wish = wishes[i];
  start_tree(&simplex, n_wishes);
  start_forces(&simplex);

  while (simplex.queue_length > 0 && simplex.work_left > 0) {
    uint32_t index = queue[simplex.queue_head];
    simplex.queue_head = (simplex.queue_head + 1) % n_arcs;
    simplex.queue_length--;
    arcs[index].is_queued = false;
    if (is_overloaded(&arcs[index]))
      pivot(&simplex, index);
  }
  for (uint32_t p = 0; p < n_points; p++)
    x[p] = points[p].x;
}
