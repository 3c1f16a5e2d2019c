/* The Graphviz engine: dot chooses the rows, the order and the x of every block. */
#pragma once

#include "layout/rank/ms-flow.h"

typedef struct {
  uint32_t *positions; /* By item. */
  int64_t *x;          /* By node: its middle, from 0 up. */
} MsDotPicture;

/* Gives the flow dot's rows. `widths` is by node. The caller owns the result. */
MsDotPicture ms_dot_lay_out(MsFlow *flow, const uint32_t *widths);
