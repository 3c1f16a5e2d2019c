/* Runs of rows, and sweeping down through them. */
#pragma once

#include "analysis/ms-buckets.h"

#include <stdbool.h>

/* The rows from `top` to `bottom`, both included. */
typedef struct {
  uint32_t top;
  uint32_t bottom;
} MsRows;

/* The spans that start and that end in each row. The caller owns it. */
typedef struct {
  MsBuckets tops;
  MsBuckets bottoms;
} MsRowEnds;

/* Empty spans are left out. */
MsRowEnds ms_row_ends_sort(const MsRows *spans, uint32_t n_spans, uint32_t n_rows);
void ms_row_ends_clear(MsRowEnds *ends);

#define MS_NO_ROWS ((MsRows){UINT32_MAX, 0})

static inline bool ms_rows_are_empty(MsRows span) {
  return span.top > span.bottom;
}

static inline bool ms_rows_meet(MsRows a, MsRows b) {
  return a.top <= b.bottom && b.top <= a.bottom;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsRowEnds, ms_row_ends_clear)
