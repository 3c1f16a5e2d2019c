/* The network simplex method, as dot uses it for x coordinates, but with two-sided costs in place
 * of dot's extra nodes, and moving only the smaller side of each cut.
 *
 * Each constraint is an arc, and a spanning tree of tight arcs fixes all the points. Every other
 * arc pulls with its full cost, and the tree carries those forces. A tree arc that carries more
 * than its own cost leaves the tree, and its two sides slide until another arc is tight.
 *
 * Two things keep large problems near linear. The arcs that move the fewest points leave first, so
 * that each part is in shape before it moves as a whole. And a side that has many weak arcs ahead
 * of it, such as the head of a wide switch, passes them all in one slide. */
#include "layout/position/ms-simplex.h"

#include "analysis/ms-buckets.h"
#include "analysis/ms-graph.h"
#include "layout/ms-sort.h"

enum {
  WORK_PER_ROUND = 200, /* For each arc. */
  MAX_ROUNDS = 8,
  /* A smaller problem gets all its rounds. A larger one stops after a round that gains little. */
  MAX_PATIENT_ARCS = 5000,
  N_QUEUES = 33,
};

#define STALLED_COST 0.99 /* A round gains little if this much of the cost is left. */

typedef struct {
  MsConstraint constraint;
  int64_t slope; /* Of the cost as the distance grows: from -if_less to if_more. */
  bool in_tree;
  bool is_queued;
  uint32_t next; /* In its queue. */
} Arc;

typedef struct {
  uint32_t first;
  uint32_t last;
} Queue;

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
  Point *points; /* The last is the root, which holds the others by arcs that cost nothing. */
  uint32_t root;
  Arc *arcs;
  uint32_t n_arcs;
  MsBuckets ends; /* By point: twice the number of each of its constraints, or one more. */
  /* The arcs that may be overloaded, by the number of bits in the size of their smaller side. */
  Queue queues[N_QUEUES];
  uint64_t busy_queues; /* A bit for each. */
  uint32_t *side;       /* The points that slide. */
  uint32_t n_side;
  uint32_t *ahead; /* The arcs that the side slides towards. */
  uint32_t n_ahead;
  int64_t *room; /* By arc: how far ahead it is. */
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
  return arc->in_tree &&
         (arc->slope < -arc->constraint.if_less || arc->slope > arc->constraint.if_more);
}

/* The end of a tree arc that is the other's child. */
static uint32_t lower_end(const Simplex *simplex, const Arc *arc) {
  return simplex->points[arc->constraint.to].parent == arc->constraint.from ? arc->constraint.to
                                                                            : arc->constraint.from;
}

static uint32_t queue_for(const Simplex *simplex, const Arc *arc) {
  uint32_t size = simplex->points[lower_end(simplex, arc)].size;
  return g_bit_storage(MIN(size, simplex->root + 1 - size));
}

static void enqueue(Simplex *simplex, uint32_t index) {
  uint32_t number = queue_for(simplex, &simplex->arcs[index]);
  Queue *queue = &simplex->queues[number];
  if (simplex->busy_queues >> number & 1)
    simplex->arcs[queue->last].next = index;
  else
    queue->first = index;
  queue->last = index;
  simplex->busy_queues |= UINT64_C(1) << number;
  simplex->arcs[index].is_queued = true;
}

static uint32_t dequeue(Simplex *simplex, uint32_t number) {
  Queue *queue = &simplex->queues[number];
  uint32_t index = queue->first;
  queue->first = simplex->arcs[index].next;
  if (index == queue->last)
    simplex->busy_queues &= ~(UINT64_C(1) << number);
  simplex->arcs[index].is_queued = false;
  return index;
}

/* Changes what the arc adds to the slope of the cost as its end `point` moves right. */
static void load(Simplex *simplex, uint32_t index, uint32_t point, int64_t change) {
  Arc *arc = &simplex->arcs[index];
  arc->slope += arc->constraint.to == point ? change : -change;
  if (!arc->is_queued && is_overloaded(arc))
    enqueue(simplex, index);
}

static int64_t excess(const Simplex *simplex, const MsConstraint *constraint) {
  return simplex->points[constraint->to].x - simplex->points[constraint->from].x -
         constraint->distance;
}

/* Packs the points to the left, each against the requirement that stops it. */
static void start_tree(Simplex *simplex, uint32_t n_constraints) {
  for (uint32_t p = 0; p <= simplex->root; p++)
    simplex->points[p] = (Point){.parent = MS_NO_NODE, .size = 1, .first_child = MS_NO_NODE};
  for (uint32_t p = 0; p < simplex->root; p++) {
    uint32_t holder = n_constraints + p;
    simplex->arcs[holder].constraint = (MsConstraint){.from = simplex->root, .to = p};
    for (uint32_t i = simplex->ends.start[p]; i < simplex->ends.start[p + 1]; i++) {
      const MsConstraint *constraint = &simplex->arcs[simplex->ends.members[i] / 2].constraint;
      if (constraint->to == p && constraint->if_less == MS_REQUIRED &&
          excess(simplex, constraint) < 0) {
        simplex->points[p].x -= excess(simplex, constraint);
        holder = simplex->ends.members[i] / 2;
      }
    }
    simplex->arcs[holder].in_tree = true;
    attach(simplex, p, simplex->arcs[holder].constraint.from, holder);
  }
  for (uint32_t p = simplex->root; p-- > 0;)
    simplex->points[simplex->points[p].parent].size += simplex->points[p].size;
  for (Arc *arc = simplex->arcs; arc < simplex->arcs + simplex->n_arcs; arc++)
    arc->slope =
        excess(simplex, &arc->constraint) < 0 ? -arc->constraint.if_less : arc->constraint.if_more;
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

/* Works out what each arc of the tree carries, from the pull of all the others. */
static void load_tree(Simplex *simplex) {
  g_autofree int64_t *forces = g_new0(int64_t, simplex->root + 1);
  for (Arc *arc = simplex->arcs; arc < simplex->arcs + simplex->n_arcs; arc++) {
    arc->slope = arc->in_tree ? 0 : arc->slope;
    forces[arc->constraint.to] += arc->slope;
    forces[arc->constraint.from] -= arc->slope;
  }
  collect_side(simplex, simplex->root, MS_NO_NODE);
  for (uint32_t s = simplex->n_side; s-- > 1;) {
    uint32_t p = simplex->side[s];
    load(simplex, simplex->points[p].arc, p, -forces[p]);
    forces[simplex->points[p].parent] += forces[p];
  }
  simplex->work_left -= simplex->n_arcs;
}

/* The force that it takes to slide past the arc. */
static int64_t strength(const Arc *arc) {
  return arc->constraint.if_less + arc->constraint.if_more;
}

/* Lists the arcs that come to hold exactly as the side slides in `direction` (1 or -1), and returns
 * the nearest. The list ends early at one that stops `force` on the element. */
static uint32_t look_ahead(Simplex *simplex, int direction, int64_t force) {
  uint32_t nearest = MS_NO_NODE;
  simplex->n_ahead = 0;
  for (uint32_t s = 0; s < simplex->n_side; s++) {
    uint32_t p = simplex->side[s];
    if (p == simplex->root)
      continue;
    simplex->work_left -= ms_buckets_size(&simplex->ends, p);
    for (uint32_t i = simplex->ends.start[p]; i < simplex->ends.start[p + 1]; i++) {
      uint32_t index = simplex->ends.members[i] / 2;
      const Arc *arc = &simplex->arcs[index];
      const MsConstraint *constraint = &arc->constraint;
      bool grows = (constraint->to == p) == (direction > 0);
      bool is_short = arc->slope != constraint->if_more;
      if (arc->in_tree || grows != is_short ||
          is_on_side(simplex, constraint->to == p ? constraint->from : constraint->to))
        continue;
      simplex->room[index] = ABS(excess(simplex, constraint));
      if (simplex->room[index] == 0 && strength(arc) >= force)
        return index;
      simplex->ahead[simplex->n_ahead++] = index;
      if (nearest == MS_NO_NODE || simplex->room[index] < simplex->room[nearest])
        nearest = index;
    }
  }
  return nearest;
}

/* How many of the arcs ahead `force` can pass, or 0 if they are too few to be worth the loading of
 * the whole tree that must follow; each would otherwise cost `work`. Those come first in the list,
 * and then the one that stops it. */
static uint32_t count_passable(Simplex *simplex, uint32_t nearest, int64_t force, int64_t work) {
  if (strength(&simplex->arcs[nearest]) >= force || work * simplex->n_ahead < simplex->n_arcs)
    return 0;
  ms_sort_by_key(simplex->ahead, simplex->n_ahead, simplex->room);
  simplex->work_left -= simplex->n_ahead;
  uint32_t count = 0;
  while (count + 1 < simplex->n_ahead &&
         (force -= strength(&simplex->arcs[simplex->ahead[count]])) > 0)
    count++;
  return work * count < simplex->n_arcs ? 0 : count;
}

/* Slides the side until an arc is tight, and returns that one. No cost is negative, so
 * something always stops it. The arcs that it has passed now pull the other way. */
static uint32_t slide(Simplex *simplex, int direction, int64_t force, uint32_t *n_passed) {
  int64_t work_before = simplex->work_left;
  uint32_t stopper = look_ahead(simplex, direction, force);
  simplex->work_left -= simplex->n_side;
  *n_passed = count_passable(simplex, stopper, force, work_before - simplex->work_left);
  if (*n_passed > 0)
    stopper = simplex->ahead[*n_passed];
  for (uint32_t s = 0; s < simplex->n_side; s++)
    simplex->points[simplex->side[s]].x += direction * simplex->room[stopper];
  for (uint32_t i = 0; i < *n_passed; i++) {
    Arc *passed = &simplex->arcs[simplex->ahead[i]];
    passed->slope = passed->constraint.if_more - passed->constraint.if_less - passed->slope;
  }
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
  const MsConstraint *constraint = &leaving->constraint;
  uint32_t cut = lower_end(simplex, leaving);
  int64_t overload =
      leaving->slope - CLAMP(leaving->slope, -constraint->if_less, constraint->if_more);
  int64_t change = cut == constraint->to ? overload : -overload;
  bool slides_cut = 2 * simplex->points[cut].size <= simplex->root;

  simplex->n_pivots++;
  collect_side(simplex, slides_cut ? cut : simplex->root, slides_cut ? MS_NO_NODE : cut);
  uint32_t n_passed = 0;
  uint32_t entering = slide(simplex, (change > 0) == slides_cut ? 1 : -1, ABS(change), &n_passed);
  const MsConstraint *stopper = &simplex->arcs[entering].constraint;
  bool to_is_inner = is_on_side(simplex, stopper->to) == slides_cut;
  uint32_t inner = to_is_inner ? stopper->to : stopper->from;
  uint32_t outer = to_is_inner ? stopper->from : stopper->to;

  leaving->in_tree = false;
  simplex->arcs[entering].in_tree = true;
  load(simplex, entering, inner, change);
  update_cycle(simplex, cut, inner, outer, change);
  rehang(simplex, cut, inner, outer, entering);
  if (n_passed > 0)
    load_tree(simplex);
}

static void run_round(Simplex *simplex) {
  simplex->work_left = (int64_t)WORK_PER_ROUND * simplex->n_arcs;
  while (simplex->busy_queues && simplex->work_left > 0) {
    uint32_t number = (uint32_t)g_bit_nth_lsf(simplex->busy_queues, -1);
    uint32_t index = dequeue(simplex, number);
    if (!is_overloaded(&simplex->arcs[index]))
      continue;
    if (queue_for(simplex, &simplex->arcs[index]) > number)
      enqueue(simplex, index);
    else
      pivot(simplex, index);
  }
}

static double total_cost(const Simplex *simplex) {
  double cost = 0;
  for (const Arc *arc = simplex->arcs; arc < simplex->arcs + simplex->n_arcs; arc++)
    cost += (double)arc->slope * (double)excess(simplex, &arc->constraint);
  return cost;
}

static void improve(Simplex *simplex) {
  for (int round = 0; round < MAX_ROUNDS && simplex->busy_queues; round++) {
    double before = total_cost(simplex);
    run_round(simplex);
    if (simplex->n_arcs > MAX_PATIENT_ARCS && total_cost(simplex) > before * STALLED_COST)
      return;
  }
}

static MsBuckets sort_ends(const MsConstraint *constraints, uint32_t n_constraints,
                           uint32_t n_points) {
  g_autofree uint32_t *points = g_new(uint32_t, 2 * (size_t)n_constraints);
  for (uint32_t end = 0; end < 2 * n_constraints; end++)
    points[end] = end % 2 ? constraints[end / 2].to : constraints[end / 2].from;
  return ms_buckets_sort(points, 2 * n_constraints, n_points);
}

void ms_simplex_solve(const MsConstraint *constraints, uint32_t n_constraints, int64_t *x,
                      uint32_t n_points) {
  uint32_t n_arcs = n_constraints + n_points;
  g_autofree Point *points = g_new0(Point, n_points + 1);
  g_autofree Arc *arcs = g_new0(Arc, n_arcs);
  g_autofree uint32_t *ahead = g_new(uint32_t, n_arcs);
  g_autofree int64_t *room = g_new(int64_t, n_arcs);
  g_autofree uint32_t *side = g_new0(uint32_t, n_points + 1);
  g_auto(MsBuckets) ends = sort_ends(constraints, n_constraints, n_points);
  Simplex simplex = {.points = points,
                     .root = n_points,
                     .arcs = arcs,
                     .n_arcs = n_arcs,
                     .ends = ends,
                     .side = side,
                     .ahead = ahead,
                     .room = room};
  for (uint32_t i = 0; i < n_constraints; i++)
    arcs[i].constraint = constraints[i];
  start_tree(&simplex, n_constraints);
  load_tree(&simplex);
  improve(&simplex);
  for (uint32_t p = 0; p < n_points; p++)
    x[p] = points[p].x;
}
