/* A segment tree. Flattening lifts the ground above all that it holds. */
#include "layout/columns/ms-skyline.h"

typedef struct {
  int64_t all; /* Every place below this node is as high. */
  int64_t any; /* One of them is. */
} Node;

struct MsSkyline {
  uint32_t n_leaves;
  int64_t ground;
  Node *nodes;
};

MsSkyline *ms_skyline_new(MsArena *arena, uint32_t n_places) {
  MsSkyline *skyline = ms_arena_new0(arena, MsSkyline, 1);
  skyline->n_leaves = 1U << g_bit_storage(n_places);
  skyline->nodes = ms_arena_new0(arena, Node, 2 * (size_t)skyline->n_leaves);
  return skyline;
}

void ms_skyline_flatten(MsSkyline *skyline) {
  skyline->ground += (int64_t)1 << 32;
}

int32_t ms_skyline_highest(const MsSkyline *skyline, uint32_t first, uint32_t last) {
  const Node *nodes = skyline->nodes;
  int64_t most = skyline->ground;
  first += skyline->n_leaves;
  last += skyline->n_leaves;
  for (uint32_t low = first, end = last + 1; low < end; low = (low + 1) / 2, end /= 2)
    most = MAX(most, MAX(nodes[low].any, nodes[end - 1].any));
  for (; first > 0; first /= 2, last /= 2)
    most = MAX(most, MAX(nodes[first].all, nodes[last].all));
  return (int32_t)(most - skyline->ground + MS_SKYLINE_GROUND);
}

static void lift(int64_t *value, int64_t to) {
  *value = MAX(*value, to);
}

void ms_skyline_raise(MsSkyline *skyline, uint32_t first, uint32_t last, int32_t height) {
  Node *nodes = skyline->nodes;
  int64_t to = skyline->ground + height - MS_SKYLINE_GROUND;
  first += skyline->n_leaves;
  last += skyline->n_leaves;
  for (uint32_t low = first, end = last + 1; low < end; low = (low + 1) / 2, end /= 2) {
    lift(&nodes[low].all, to);
    lift(&nodes[low].any, to);
    lift(&nodes[end - 1].all, to);
    lift(&nodes[end - 1].any, to);
  }
  for (; first > 0; first /= 2, last /= 2) {
    lift(&nodes[first].any, to);
    lift(&nodes[last].any, to);
  }
}
