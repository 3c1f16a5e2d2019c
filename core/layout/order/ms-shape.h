/* A piece reduced to what decides its order from left to right: which rows its members span and how
 * they are linked. Pieces of equal shape get the same order. The caller owns a shape.
 *
 * An order is an array of the members' numbers, the leftmost first. */
#pragma once

#include "layout/route/ms-wiring.h"

typedef struct {
  uint32_t n_members;
  uint32_t n_links;
  uint32_t n_rows;
  MsRows *spans; /* By member. */
  /* By member: for a lane, a number that it shares with the lanes that it could merge with;
   * otherwise MS_NO_NODE. */
  uint32_t *bundles;
  MsRowLink *links; /* Between members. */
} MsShape;

/* The members are `parts` of the flow, whose rows are in `spans`, by part. Takes `links`. Rows in
 * which nothing starts, ends or is linked are dropped. */
MsShape *ms_shape_new(const MsFlow *flow, const MsRows *spans, const uint32_t *parts,
                      uint32_t n_members, MsRowLink *links, uint32_t n_links);
void ms_shape_free(MsShape *shape);

/* For hash tables. */
unsigned ms_shape_hash(const void *data);
gboolean ms_shape_equal(const void *a, const void *b);

/* The members in the order of their numbers. The caller frees it. */
uint32_t *ms_shape_new_order(const MsShape *shape);
uint64_t ms_shape_count_crossings(const MsShape *shape, const uint32_t *order);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsShape, ms_shape_free)
