/* Splits a flow into nested pieces that can be arranged one at a time, each as a small graph in
 * which an inner piece is a single box. The result owns its arrays. */
#pragma once

#include "layout/rank/ms-flow.h"

/* The leaves of the tree are the items that pass a row, and the pieces are numbered after all the
 * items. A piece's children are its members. */
typedef struct {
  uint32_t n_parts; /* Items and pieces. */
  MsTree *tree;
  MsRows *spans; /* By part. */
} MsPieces;

MsPieces *ms_pieces_new(const MsFlow *flow);
void ms_pieces_free(MsPieces *pieces);

static inline uint32_t ms_pieces_n_members(const MsPieces *pieces, uint32_t piece) {
  return ms_buckets_size(&pieces->tree->children, piece);
}
