#include "scene/listing/ms-listing.h"

#include "layout/ms-sort.h"

/* A change of height, in After and in Diff. */
typedef struct {
  uint32_t tick;
  int32_t by[2];
} Shift;

/* A node of a Fenwick tree over the stays: how much taller a stretch of them is from each tick on
 * than it was in the input. So no animated frame has to measure all that lies above it. */
struct MsGrowth {
  const Shift *shifts;
  uint32_t count;
};

uint32_t ms_stay_box(const MsScenePlan *plan, const MsStay *stay) {
  uint32_t box = plan->box_of[stay->block];
  /* The heads of a listing name the blocks that are left out, so it has no room for stubs. */
  if (box == MS_NO_NODE || ms_box_is_stub(&plan->boxes[box]))
    return MS_NO_NODE;
  return plan->boxes[box].block == stay->block ? box : MS_NO_NODE;
}

/* Once all that happens at `tick` is done. */
static int32_t resting_height(const MsScenePlan *plan, const MsStay *stay, MsViewMode mode,
                              uint32_t tick) {
  const MsBox *box = &plan->boxes[ms_stay_box(plan, stay)];
  MsClock clock = {.mode = mode, .tick = tick, .marks = 1, .edits = 1};
  if (plan->options.aligned)
    return (int32_t)box->size.height;
  if (stay->came_from && tick < stay->life.born)
    return 0;
  if (stay->went_to && tick >= stay->life.died)
    return mode == MS_VIEW_DIFF && ms_stay_leaves_trace(stay) ? MS_ROW_HEIGHT : 0;
  return (int32_t)(ms_box_presence(plan, box, &clock) * ms_box_height(plan, box, &clock));
}

static void note_life(GArray *ticks, MsLife life) {
  if (life.born > 0)
    g_array_append_val(ticks, life.born);
  if (life.died != MS_NEVER)
    g_array_append_val(ticks, life.died);
}

/* Appends the changes in the height of `stay`, which starts as `height`. `ticks` is scratch. */
static void add_shifts(const MsScenePlan *plan, const MsStay *stay, int32_t height, GArray *ticks,
                       GArray *shifts) {
  const MsBox *box = &plan->boxes[ms_stay_box(plan, stay)];
  note_life(g_array_set_size(ticks, 0), stay->life);
  for (uint32_t i = 0; !box->steady && i < box->n_entries; i++)
    if (box->entries[i].kind == MS_ENTRY_INSTR)
      note_life(ticks, box->entries[i].row->life);
  for (const MsTimedMark *timed = plan->timed_marks.of_block[box->block]; timed;
       timed = timed->next)
    if (timed->mark.kind == MS_MARK_BLOCK_LANES)
      note_life(ticks, timed->life);
  uint32_t *sorted = (uint32_t *)(void *)ticks->data;
  ms_sort_values(sorted, ticks->len);
  int32_t last[2] = {height, height};
  for (uint32_t i = 0; i < ticks->len; i++) {
    if (i > 0 && sorted[i] == sorted[i - 1])
      continue;
    Shift shift = {.tick = sorted[i]};
    for (int diff = 0; diff < 2; diff++) {
      shift.by[diff] =
          resting_height(plan, stay, diff ? MS_VIEW_DIFF : MS_VIEW_AFTER, shift.tick) - last[diff];
      last[diff] += shift.by[diff];
    }
    if (shift.by[0] || shift.by[1])
      g_array_append_val(shifts, shift);
  }
}

static int earlier_first(const void *a, const void *b) {
  uint32_t x = ((const Shift *)a)->tick;
  uint32_t y = ((const Shift *)b)->tick;
  return (x > y) - (x < y);
}

static MsGrowth accumulate(MsArena *arena, const GArray *all, uint32_t first) {
  uint32_t count = all->len - first;
  if (count == 0)
    return (MsGrowth){0};
  Shift *shifts = ms_arena_memdup(arena, &g_array_index(all, Shift, first), count * sizeof *shifts);
  qsort(shifts, count, sizeof *shifts, earlier_first);
  for (uint32_t i = 1; i < count; i++)
    for (int diff = 0; diff < 2; diff++)
      shifts[i].by[diff] += shifts[i - 1].by[diff];
  return (MsGrowth){shifts, count};
}

static void measure(const MsScenePlan *plan, MsListing *listing, const MsStay *stay) {
  uint32_t index = ms_stay_box(plan, stay);
  const MsBox *box = &plan->boxes[index];
  if (stay->went_to) {
    listing->size.height += plan->options.aligned ? box->size.height : MS_ROW_HEIGHT;
    return;
  }
  listing->size.height += box->size.height;
  listing->size.width = MAX(listing->size.width, box->size.width);
}

const MsListing *ms_listing_new(MsScenePlan *plan) {
  uint32_t count = plan->lifetimes.n_stays;
  MsListing *listing = ms_arena_new0(plan->arena, MsListing, 1);
  *listing = (MsListing){.size = {1, 1},
                         .n_stays = count,
                         .stays = ms_arena_new0(plan->arena, const MsStay *, count + 1),
                         .tops = ms_arena_new0(plan->arena, double, count + 1),
                         .growth = ms_arena_new0(plan->arena, MsGrowth, count + 1)};
  g_autoptr(GArray) ticks = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GArray) shifts = g_array_new(false, false, sizeof(Shift));
  g_autofree uint32_t *first_shift = g_new(uint32_t, count);
  uint32_t index = 0;
  for (MsStay *stay = plan->lifetimes.first_stay; stay; stay = stay->next, index++) {
    stay->index = index;
    listing->stays[index] = stay;
    first_shift[index] = shifts->len;
    int32_t height = 0;
    if (ms_stay_box(plan, stay) != MS_NO_NODE) {
      height = resting_height(plan, stay, MS_VIEW_BEFORE, 0);
      add_shifts(plan, stay, height, ticks, shifts);
      measure(plan, listing, stay);
    }
    listing->tops[index + 1] = listing->tops[index] + height;
    listing->growth[index + 1] = accumulate(plan->arena, shifts, first_shift[index & (index + 1)]);
  }
  return listing;
}

/* From the ticks before `end`. */
static double grown(const MsGrowth *growth, uint32_t end, bool diff) {
  uint32_t low = 0;
  for (uint32_t high = growth->count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (growth->shifts[middle].tick < end)
      low = middle + 1;
    else
      high = middle;
  }
  return low > 0 ? growth->shifts[low - 1].by[diff] : 0;
}

double ms_listing_top(const MsListing *listing, uint32_t index, const MsClock *clock) {
  bool diff = clock->mode == MS_VIEW_DIFF;
  double top = listing->tops[index];
  for (uint32_t node = index; node > 0; node &= node - 1)
    top += ms_lerp(grown(&listing->growth[node], clock->tick, diff),
                   grown(&listing->growth[node], clock->tick + 1, diff), clock->edits);
  return top;
}

uint32_t ms_listing_stay_at(const MsListing *listing, double y, const MsClock *clock) {
  uint32_t low = 0;
  for (uint32_t high = listing->n_stays; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (ms_listing_top(listing, middle + 1, clock) <= y)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

MsRect ms_listing_box_rect(const MsScenePlan *plan, uint32_t box, const MsClock *clock) {
  const MsBlockLifetime *block = &plan->lifetimes.blocks[plan->boxes[box].block];
  const MsStay *stay = ms_block_stay(block, clock->tick);
  double top = ms_listing_top(plan->listing, stay->index, clock);
  if (stay->came_from && stay->life.born == clock->tick)
    top =
        ms_lerp(ms_listing_top(plan->listing, ms_block_stay(block, clock->tick - 1)->index, clock),
                top, clock->edits);
  return (MsRect){0, top, plan->listing->size.width, ms_box_height(plan, &plan->boxes[box], clock)};
}

MsElement ms_listing_first_change(const MsScenePlan *plan, const MsClock *clock) {
  for (const MsStay *stay = plan->lifetimes.first_stay; stay; stay = stay->next) {
    uint32_t box = ms_stay_box(plan, stay);
    const MsBlockLifetime *block = &plan->lifetimes.blocks[stay->block];
    if (box == MS_NO_NODE || !plan->boxes[box].changes.kinds ||
        stay != ms_block_stay(block, clock->tick))
      continue;
    for (const MsRow *row = block->first_row; row && !stay->came_from && !stay->went_to;
         row = row->next)
      if (row == ms_lifetimes_row(&plan->lifetimes, row->form.instr->id, clock->tick) &&
          ms_row_changes(row, &plan->options))
        return ms_element_instr(stay->block, row->form.instr->id);
    return ms_element_block(stay->block);
  }
  return (MsElement){0};
}
