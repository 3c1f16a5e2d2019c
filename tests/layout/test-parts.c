/* The layout's solvers and its index against brute force. */
#include "layout/position/ms-simplex.h"
#include "ms-properties.h"

enum {
  N_POINTS = 4,
  N_CONSTRAINTS = 7,
  SPREAD = 13
};

static int64_t cost_of(const MsConstraint *constraints, const int64_t *x) {
  int64_t cost = 0;
  for (const MsConstraint *constraint = constraints; constraint < constraints + N_CONSTRAINTS;
       constraint++) {
    int64_t excess = x[constraint->to] - x[constraint->from] - constraint->distance;
    if (excess < 0 && constraint->if_less == MS_REQUIRED)
      return INT64_MAX;
    cost += excess < 0 ? -excess * constraint->if_less : excess * constraint->if_more;
  }
  return cost;
}

static void test_simplex(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int round = 0; round < 200; round++) {
    MsConstraint constraints[N_CONSTRAINTS];
    for (MsConstraint *constraint = constraints; constraint < constraints + N_CONSTRAINTS;
         constraint++) {
      constraint->from = g_rand_int_range(rand, 0, N_POINTS - 1);
      constraint->to = g_rand_int_range(rand, (int32_t)constraint->from + 1, N_POINTS);
      constraint->distance = g_rand_int_range(rand, -4, 5);
      constraint->if_less =
          g_rand_int_range(rand, 0, 3) == 0 ? MS_REQUIRED : g_rand_int_range(rand, 0, 6);
      constraint->if_more = g_rand_int_range(rand, 0, 6);
    }
    int64_t least = INT64_MAX;
    int64_t x[N_POINTS] = {0};
    for (x[1] = -SPREAD; x[1] <= SPREAD; x[1]++)
      for (x[2] = -SPREAD; x[2] <= SPREAD; x[2]++)
        for (x[3] = -SPREAD; x[3] <= SPREAD; x[3]++)
          least = MIN(least, cost_of(constraints, x));
    ms_simplex_solve(constraints, N_CONSTRAINTS, x, N_POINTS);
    g_assert_cmpint(cost_of(constraints, x), ==, least);
  }
}

/* Passing the cases one at a time would use up the work long before the middle. */
static void test_simplex_centres_a_wide_switch(void) {
  const uint32_t n_cases = 20001;
  g_autoptr(GArray) constraints = g_array_new(false, false, sizeof(MsConstraint));
  for (uint32_t point = 1; point <= n_cases; point++) {
    g_array_append_vals(constraints, &(MsConstraint){0, point, 0, 1, 1}, 1);
    if (point > 1)
      g_array_append_vals(constraints, &(MsConstraint){point - 1, point, 100, MS_REQUIRED, 0}, 1);
  }
  g_autofree int64_t *x = g_new(int64_t, n_cases + 1);
  ms_simplex_solve((const void *)constraints->data, constraints->len, x, n_cases + 1);
  g_assert_cmpint(x[0], ==, x[n_cases / 2 + 1]);
  g_assert_cmpint(x[n_cases] - x[1], ==, 100 * (int64_t)(n_cases - 1));
}

static bool route_meets(const MsRoute *route, MsRect area) {
  for (uint32_t i = 0; i + 1 < route->n_points; i++)
    if (ms_rect_meets(ms_line_of(route, i), area))
      return true;
  return false;
}

static void check_area(const MsLayout *layout, MsRect area) {
  g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(uint32_t));
  ms_layout_find(layout, area, nodes, edges);
  for (uint32_t node = layout->n_nodes; node-- > 0;) {
    if (ms_rect_meets(layout->boxes[node], area)) {
      g_assert_cmpuint(g_array_index(nodes, uint32_t, nodes->len - 1), ==, node);
      g_array_set_size(nodes, nodes->len - 1);
    }
  }
  for (uint32_t e = layout->n_edges; e-- > 0;) {
    if (route_meets(&layout->routes[e], area)) {
      g_assert_cmpuint(g_array_index(edges, uint32_t, edges->len - 1), ==, e);
      g_array_set_size(edges, edges->len - 1);
    }
  }
  g_assert_cmpuint(nodes->len + edges->len, ==, 0);
}

static void test_find(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  for (uint32_t n_nodes = 0; n_nodes < 300; n_nodes += 1 + n_nodes / 4) {
    g_autoptr(MsSample) sample = ms_sample_new_tangled(rand, n_nodes);
    MsLayoutInput input = ms_sample_input(sample);
    g_autoptr(MsLayout) layout = ms_layout_new_draft(&input);
    for (int i = 0; i < 40; i++)
      check_area(layout, (MsRect){g_rand_double(rand) * layout->bounds.width,
                                  g_rand_double(rand) * layout->bounds.height, 50.0 * i, 30.0 * i});
  }
}

static void test_point_at(void) {
  const MsPoint points[] = {{0, 0}, {0, 10}, {-20, 10}, {-20, 20}};
  const MsRoute route = {.n_points = 4, .points = points, .length = 40};
  const double cases[][3] = {{-1, 0, 0}, {0.125, 0, 5}, {0.5, -10, 10}, {1, -20, 20}, {2, -20, 20}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    MsPoint point = ms_route_point_at(&route, cases[i][0]);
    g_assert_true(point.x == cases[i][1] && point.y == cases[i][2]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/parts/simplex", test_simplex);
  g_test_add_func("/parts/simplex-centres-a-wide-switch", test_simplex_centres_a_wide_switch);
  g_test_add_func("/parts/find", test_find);
  g_test_add_func("/parts/point-at", test_point_at);
  return g_test_run();
}
