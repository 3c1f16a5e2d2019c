/* A whole flow as one shape, for an order that was not made piece by piece. The caller owns it. */
#pragma once

#include "layout/order/ms-shape.h"

typedef struct {
  const MsFlow *flow;
  MsWiring *wiring;
  MsShape *shape;  /* Its members are the items that take room, numbered from the left. */
  uint32_t *items; /* By member. */
  uint32_t *order;
} MsWhole;

/* `positions` is by item. Without `merges`, every edge keeps a lane of its own. */
MsWhole ms_whole_new(const MsFlow *flow, const uint32_t *positions, bool merges);
void ms_whole_clear(MsWhole *whole);

/* Sifts the items for which `movable` is true, and returns the number of crossings. */
uint64_t ms_whole_sift(MsWhole *whole, const bool *movable);
/* By item, in the whole's present order. The caller frees it. */
uint32_t *ms_whole_positions(const MsWhole *whole);

/* Each item's position when they are sorted by `keys`, and those with equal keys by `ties`, which
 * may be NULL. The caller frees it. */
uint32_t *ms_positions_by_key(uint32_t n_items, const int64_t *keys, const int64_t *ties);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsWhole, ms_whole_clear)
