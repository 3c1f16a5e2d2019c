/* Finds the rectangles that meet an area. An index is immutable, and owns its entries. */
#pragma once

#include "layout/ms-geometry.h"

#include <glib.h>
#include <stdint.h>

typedef struct MsRectIndex MsRectIndex;

typedef struct {
  MsRect rect;
  uint32_t id;
} MsRectEntry;

/* Takes `entries`. */
MsRectIndex *ms_rect_index_new(MsRectEntry *entries, uint32_t n_entries);
void ms_rect_index_free(MsRectIndex *index);

/* Sets `ids`, an array of uint32_t, to those of the entries that meet `area`: rising, each once. */
void ms_rect_index_find(const MsRectIndex *index, MsRect area, GArray *ids);
