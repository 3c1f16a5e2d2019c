#include "layout/rank/ms-rows.h"

MsRowEnds ms_row_ends_sort(const MsRows *spans, uint32_t n_spans, uint32_t n_rows) {
  g_autofree uint32_t *tops = g_new(uint32_t, n_spans);
  g_autofree uint32_t *bottoms = g_new(uint32_t, n_spans);
  for (uint32_t i = 0; i < n_spans; i++) {
    tops[i] = ms_rows_are_empty(spans[i]) ? n_rows : spans[i].top;
    bottoms[i] = ms_rows_are_empty(spans[i]) ? n_rows : spans[i].bottom;
  }
  return (MsRowEnds){.tops = ms_buckets_sort(tops, n_spans, n_rows),
                     .bottoms = ms_buckets_sort(bottoms, n_spans, n_rows)};
}

void ms_row_ends_clear(MsRowEnds *ends) {
  ms_buckets_clear(&ends->tops);
  ms_buckets_clear(&ends->bottoms);
}
