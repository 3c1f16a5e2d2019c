#include "layout/order/ms-sifting.h"

#include "layout/ms-sort.h"

enum {
  MAX_ROUNDS = 6,
  MERGE_REWARD = 1,
  REACH = 400,             /* How many places a member may move in one go. */
  WORK_PER_ELEMENT = 4000, /* For each member and link. Only very dense shapes use it all. */
};

typedef enum {
  GOES_DOWN,
  GOES_UP,
  TURNS
} Direction;

/* A link, as one of its members sees it. */
typedef struct {
  Direction direction;
  uint32_t other;
} End;

typedef struct {
  const MsShape *shape;
  uint32_t *order;
  uint32_t *positions;
  uint32_t *first_end; /* By member. Its ends are sorted by row. */
  End *ends;
  uint32_t *rows; /* By end. */
  int64_t work_left;
} Sifter;

static void list_ends(Sifter *sifter) {
  const MsShape *shape = sifter->shape;
  uint32_t n_ends = 2 * shape->n_links;
  g_autofree uint32_t *owners = g_new(uint32_t, n_ends);
  g_autofree int64_t *rows = g_new(int64_t, n_ends);
  for (uint32_t end = 0; end < n_ends; end++) {
    const MsRowLink *link = &shape->links[end / 2];
    owners[end] = end % 2 ? link->to : link->from;
    rows[end] = link->row + (end % 2 && link->kind == MS_LINK_DOWN);
  }
  g_auto(MsBuckets) sorted = ms_buckets_sort(owners, n_ends, shape->n_members);
  for (uint32_t m = 0; m < shape->n_members; m++)
    ms_sort_by_key(sorted.members + sorted.start[m], ms_buckets_size(&sorted, m), rows);
  for (uint32_t i = 0; i < n_ends; i++) {
    uint32_t end = sorted.members[i];
    const MsRowLink *link = &shape->links[end / 2];
    Direction direction = end % 2 ? GOES_UP : GOES_DOWN;
    sifter->rows[i] = rows[end];
    sifter->ends[i] = (End){.direction = link->kind == MS_LINK_DOWN ? direction : TURNS,
                            .other = owners[end ^ 1]};
  }
  sifter->first_end = g_steal_pointer(&sorted.start);
}

static uint32_t first_end_from(const Sifter *sifter, uint32_t member, uint32_t row) {
  uint32_t first = sifter->first_end[member];
  /* A block has one row, so this is the usual case. */
  if (row <= sifter->shape->spans[member].top)
    return first;
  return first + ms_lower_bound(sifter->rows + first, sifter->first_end[member + 1] - first, row);
}

/* The functions below compare two neighbours, `a` and `b`, that are both at position `here`. Each
 * gives the cost with `a` on the right less the cost with `a` on the left. */

static int sign(uint32_t a, uint32_t b) {
  return (a > b) - (a < b);
}

/* The links of `a` against the body of `b`. */
static int64_t compare_with_body(Sifter *sifter, uint32_t a, uint32_t b, uint32_t here) {
  MsRows span = sifter->shape->spans[b];
  int64_t change = 0;
  for (uint32_t i = first_end_from(sifter, a, span.top);
       i < sifter->first_end[a + 1] && sifter->rows[i] <= span.bottom; i++) {
    const End *end = &sifter->ends[i];
    sifter->work_left--;
    if (end->other != b &&
        (end->direction == TURNS ||
         sifter->rows[i] != (end->direction == GOES_DOWN ? span.bottom : span.top)))
      change += sign(here, sifter->positions[end->other]);
  }
  return change;
}

static int compare_ends(const Sifter *sifter, const End *of_a, const End *of_b, uint32_t a,
                        uint32_t b) {
  if (of_a->direction != of_b->direction || of_a->direction == TURNS || of_a->other == of_b->other)
    return 0;
  return sign(sifter->positions[of_b->other == a ? b : of_b->other],
              sifter->positions[of_a->other]);
}

/* The links of `a` against those of `b`. */
static int64_t compare_links(Sifter *sifter, uint32_t a, uint32_t b) {
  MsRows span = sifter->shape->spans[b];
  int64_t change = 0;
  for (uint32_t i = first_end_from(sifter, a, span.top);
       i < sifter->first_end[a + 1] && sifter->rows[i] <= span.bottom; i++) {
    for (uint32_t j = first_end_from(sifter, b, sifter->rows[i]);
         j < sifter->first_end[b + 1] && sifter->rows[j] == sifter->rows[i]; j++) {
      change += compare_ends(sifter, &sifter->ends[i], &sifter->ends[j], a, b);
      sifter->work_left--;
    }
  }
  return change;
}

static int64_t compare(Sifter *sifter, uint32_t a, uint32_t b) {
  if (!ms_rows_meet(sifter->shape->spans[a], sifter->shape->spans[b]))
    return 0;
  uint32_t here = sifter->positions[b];
  return compare_links(sifter, a, b) + compare_with_body(sifter, a, b, here) -
         compare_with_body(sifter, b, a, here);
}

static void move(Sifter *sifter, uint32_t member, uint32_t target) {
  int step = sign(target, sifter->positions[member]);
  for (uint32_t at = sifter->positions[member]; at != target; at += step) {
    sifter->order[at] = sifter->order[at + step];
    sifter->positions[sifter->order[at]] = at;
  }
  sifter->order[target] = member;
  sifter->positions[member] = target;
}

/* Whether `member` is a lane that would merge into `other` if it stood beside it. */
static bool would_merge(const MsShape *shape, uint32_t member, uint32_t other) {
  MsRows own = shape->spans[member];
  MsRows host = shape->spans[other];
  return shape->bundles[member] != MS_NO_NODE && shape->bundles[member] == shape->bundles[other] &&
         host.top <= own.top && own.bottom <= host.bottom;
}

/* Returns whether it found a better place. Costs are doubled here, so that a merge can be worth an
 * odd number of half crossings and never tie. */
static bool sift_member(Sifter *sifter, uint32_t member) {
  int64_t home = sifter->positions[member];
  int64_t best = home;
  int64_t best_change = 0;
  for (int step = -1; step <= 1; step += 2) {
    int64_t last =
        step < 0 ? MAX(home - REACH, 0) : MIN(home + REACH, sifter->shape->n_members - 1);
    int64_t change = 0;
    for (int64_t at = home; at != last && sifter->work_left > 0;) {
      at += step;
      change += 2 * step * compare(sifter, member, sifter->order[at]);
      int64_t reward = would_merge(sifter->shape, member, sifter->order[at]) ? MERGE_REWARD : 0;
      if (change - reward < best_change) {
        best_change = change - reward;
        best = at;
      }
    }
  }
  move(sifter, member, best);
  return best_change < -MERGE_REWARD;
}

uint64_t ms_sift(const MsShape *shape, uint32_t *order, const bool *movable) {
  if (ms_shape_count_crossings(shape, order) == 0)
    return 0;
  g_autofree uint32_t *positions = g_new0(uint32_t, shape->n_members);
  g_autofree End *ends = g_new0(End, 2 * (size_t)shape->n_links);
  g_autofree uint32_t *rows = g_new0(uint32_t, 2 * (size_t)shape->n_links);
  Sifter sifter = {.shape = shape,
                   .order = order,
                   .positions = positions,
                   .first_end = NULL,
                   .ends = ends,
                   .rows = rows,
                   .work_left = WORK_PER_ELEMENT * ((int64_t)shape->n_members + shape->n_links)};
  for (uint32_t i = 0; i < shape->n_members; i++)
    positions[order[i]] = i;
  list_ends(&sifter);

  bool improved = true;
  for (int round = 0; round < MAX_ROUNDS && improved; round++) {
    improved = false;
    for (uint32_t member = 0; member < shape->n_members; member++)
      if (!movable || movable[member])
        improved |= sift_member(&sifter, member);
  }
  g_free(sifter.first_end);
  return ms_shape_count_crossings(shape, order);
}
