/* Places points on a line at the least cost, given constraints on their distances. */
#pragma once

#include <stdint.h>

/* The cost of missing a constraint that must hold. */
#define MS_REQUIRED (INT64_MAX / 4)

/* x[to] - x[from] should be `distance`. Each unit less costs `if_less`, and each unit more costs
 * `if_more`. Only `if_less` may be MS_REQUIRED, and then `from` is below `to` in number. */
typedef struct {
  uint32_t from;
  uint32_t to;
  int64_t distance;
  int64_t if_less;
  int64_t if_more;
} MsConstraint;

/* Fills `x`. The work is bounded by a multiple of the problem's size; if that runs out, the result
 * is not the cheapest but still meets every required constraint. */
void ms_simplex_solve(const MsConstraint *constraints, uint32_t n_constraints, int64_t *x,
                      uint32_t n_points);
