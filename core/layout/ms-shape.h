/* A piece reduced to what decides its order from left to right: which rows its members span and how
 * they are linked. Pieces of equal shape get the same order. The caller owns a shape.
 *
 * An order is an array of the members' numbers, the leftmost first. */
#pragma once

#include "layout/ms-wiring.h"

/* What it costs, counted in crossings, for the branches of a conditional to change sides. */
enum {
  MS_WRONG_SIDE_COST = 3
};

typedef struct {
  uint32_t n_members;
  uint32_t n_links;
  uint32_t n_rows;
  MsRows *spans;    /* By member. */
  MsRowLink *links; /* Between members. */
} MsShape;

/* Takes both arrays, and drops the rows in which nothing starts, ends or is linked. */
MsShape *ms_shape_new(MsRows *spans, uint32_t n_members, MsRowLink *links, uint32_t n_links);
MsShape *ms_shape_copy(const MsShape *shape);
void ms_shape_free(MsShape *shape);

/* For hash tables. */
unsigned ms_shape_hash(const void *shape);
gboolean ms_shape_equal(const void *a, const void *b);

/* The members in the order of their numbers. The caller frees it. */
uint32_t *ms_shape_new_order(const MsShape *shape);
uint64_t ms_shape_count_crossings(const MsShape *shape, const uint32_t *order);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsShape, ms_shape_free)
