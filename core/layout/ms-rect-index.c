/* A k-d tree on the four sides of the rectangles. Splitting by sides, not by centres, keeps long
 * lines apart from small boxes, whose bounds they would otherwise blow up. */
#include "layout/ms-rect-index.h"

#include "layout/ms-sort.h"

enum {
  LEAF_SIZE = 16,
  N_SIDES = 4
};

/* Node k has children 2k and 2k + 1, which halve its entries. */
struct MsRectIndex {
  MsRectEntry *entries;
  uint32_t n_entries;
  MsRect *bounds; /* By node. */
};

static double side_of(const MsRectEntry *entry, int side) {
  const MsRect *rect = &entry->rect;
  const double sides[N_SIDES] = {rect->x, rect->y, rect->x + rect->width, rect->y + rect->height};
  return sides[side];
}

/* Hoare's selection: puts the lower half by `side` first. */
static void split(MsRectEntry *entries, uint32_t n_entries, int side) {
  int64_t middle = n_entries / 2;
  for (int64_t low = 0, high = n_entries - 1; low < high;) {
    /* Entries come in regular patterns, on which a pivot from a fixed place does badly. */
    double pivot =
        side_of(&entries[low + (low * 7919 + high * 104729) / 3 % (high - low + 1)], side);
    int64_t i = low;
    int64_t j = high;
    while (i <= j) {
      while (side_of(&entries[i], side) < pivot)
        i++;
      while (side_of(&entries[j], side) > pivot)
        j--;
      if (i <= j) {
        MsRectEntry swapped = entries[i];
        entries[i++] = entries[j];
        entries[j--] = swapped;
      }
    }
    low = j < middle ? i : low;
    high = i > middle ? j : high;
  }
}

/* Recurses to the logarithm of the number of entries, as does the search. */
static void build(MsRectIndex *index, size_t node, MsRectEntry *entries, uint32_t n_entries) {
  double least[N_SIDES];
  double most[N_SIDES];
  int widest = 0;
  for (int side = 0; side < N_SIDES; side++) {
    least[side] = most[side] = side_of(entries, side);
    for (uint32_t i = 1; i < n_entries; i++) {
      least[side] = MIN(least[side], side_of(&entries[i], side));
      most[side] = MAX(most[side], side_of(&entries[i], side));
    }
    if (most[side] - least[side] > most[widest] - least[widest])
      widest = side;
  }
  index->bounds[node] = (MsRect){least[0], least[1], most[2] - least[0], most[3] - least[1]};
  if (n_entries <= LEAF_SIZE)
    return;
  split(entries, n_entries, widest);
  build(index, 2 * node, entries, n_entries / 2);
  build(index, 2 * node + 1, entries + n_entries / 2, n_entries - n_entries / 2);
}

MsRectIndex *ms_rect_index_new(MsRectEntry *entries, uint32_t n_entries) {
  MsRectIndex *index = g_new(MsRectIndex, 1);
  size_t n_nodes = (size_t)2 << g_bit_storage(n_entries / LEAF_SIZE);
  *index =
      (MsRectIndex){.entries = entries, .n_entries = n_entries, .bounds = g_new0(MsRect, n_nodes)};
  if (n_entries > 0)
    build(index, 1, entries, n_entries);
  return index;
}

void ms_rect_index_free(MsRectIndex *index) {
  if (!index)
    return;
  g_free(index->entries);
  g_free(index->bounds);
  g_free(index);
}

static void search(const MsRectIndex *index, size_t node, const MsRectEntry *entries,
                   uint32_t n_entries, MsRect area, GArray *ids) {
  if (!ms_rect_meets(index->bounds[node], area))
    return;
  if (n_entries > LEAF_SIZE) {
    search(index, 2 * node, entries, n_entries / 2, area, ids);
    search(index, 2 * node + 1, entries + n_entries / 2, n_entries - n_entries / 2, area, ids);
    return;
  }
  for (uint32_t i = 0; i < n_entries; i++)
    if (ms_rect_meets(entries[i].rect, area))
      g_array_append_val(ids, entries[i].id);
}

void ms_rect_index_find(const MsRectIndex *index, MsRect area, GArray *ids) {
  g_array_set_size(ids, 0);
  search(index, 1, index->entries, index->n_entries, area, ids);
  g_array_set_size(ids, ms_sort_unique((uint32_t *)ids->data, ids->len));
}
