/* The shape of a box at a moment. Its top stays in place, and its height follows its rows. */
#include "layout/ms-sort.h"
#include "scene/plan/ms-scene-plan-private.h"

enum {
  RUN_LENGTH = 64
};

/* The ticks, in rising order, at which something happens to the entries of a stretch. */
typedef struct {
  const uint32_t *ticks;
  uint32_t count;
} Ticks;

typedef struct {
  uint32_t n_at_start;
  Ticks comings;
  Ticks goings;
  Ticks ghostly_goings; /* These rows keep their room in the diff. */
} Stretch;

/* Tells how many entries of a tall box are open above one of them without visiting them all, which
 * each frame of an animation would have to. It is a Fenwick tree over runs of entries. */
struct MsRowCounts {
  uint32_t
      first; /* The entries above it hold the strips of lanes, which follow timed marks instead. */
  Stretch stretches[];
};

double ms_box_presence(const MsScenePlan *plan, const MsBox *box, const MsClock *clock) {
  if (box->group)
    return 1;
  MsLife life = plan->lifetimes.blocks[box->block].life;
  double come = ms_clock_progress(clock, life.born, clock->marks);
  bool stays_as_ghost = clock->mode == MS_VIEW_DIFF && life.born == 0;
  return stays_as_ghost ? come : come * (1 - ms_clock_edit(clock, life.died));
}

double ms_row_openness(const MsRow *row, const MsClock *clock) {
  if (clock->mode == MS_VIEW_DIFF && row->leaves_ghost)
    return ms_clock_edit(clock, row->life.born);
  return ms_clock_presence(clock, row->life);
}

const MsRow *ms_plan_row_of(const MsScenePlan *plan, MsElement element, const MsClock *clock) {
  const MsRow *now = ms_lifetimes_row(&plan->lifetimes, element.instr, clock->tick);
  const MsRow *first = ms_lifetimes_row(&plan->lifetimes, element.instr, 0);
  bool ghost = now && first->block == element.block && now->block != element.block &&
               ms_row_openness(first, clock) > 0;
  return ghost ? first : now;
}

/* The row with which the entry comes and goes, or NULL. */
static const MsRow *row_that_opens(const MsBoxEntry *entry) {
  return entry->kind == MS_ENTRY_FOLD ? NULL : entry->row;
}

static double entry_openness(const MsScenePlan *plan, const MsBox *box, const MsBoxEntry *entry,
                             const MsClock *clock) {
  if (entry->kind != MS_ENTRY_LANES)
    return row_that_opens(entry) ? ms_row_openness(entry->row, clock) : 1;
  double openness = 0;
  for (const MsTimedMark *timed =
           ms_timed_mark_at(plan->timed_marks.of_block[box->block], clock->tick);
       timed; timed = ms_timed_mark_at(timed->next, clock->tick))
    if (timed->mark.kind == MS_MARK_BLOCK_LANES && timed->mark.slot == entry->slot)
      openness += ms_clock_strength(clock, timed->life);
  return MIN(openness, 1);
}

static Ticks keep_ticks(MsArena *arena, GArray *ticks) {
  ms_sort_values((uint32_t *)(void *)ticks->data, ticks->len);
  return (Ticks){ms_arena_memdup(arena, ticks->data, ticks->len * sizeof(uint32_t)), ticks->len};
}

static Stretch summarize(MsArena *arena, const MsBoxEntry *entry, const MsBoxEntry *end) {
  g_autoptr(GArray) comings = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GArray) goings = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GArray) ghostly_goings = g_array_new(false, false, sizeof(uint32_t));
  uint32_t n_entries = (uint32_t)(end - entry);
  for (; entry < end; entry++) {
    const MsRow *row = row_that_opens(entry);
    if (row && row->life.born > 0)
      g_array_append_val(comings, row->life.born);
    if (row && row->life.died != MS_NEVER)
      g_array_append_val(row->leaves_ghost ? ghostly_goings : goings, row->life.died);
  }
  return (Stretch){n_entries - comings->len, keep_ticks(arena, comings), keep_ticks(arena, goings),
                   keep_ticks(arena, ghostly_goings)};
}

const MsRowCounts *ms_box_count_rows(MsArena *arena, const MsBox *box) {
  if (box->steady || box->n_entries < RUN_LENGTH)
    return NULL;
  uint32_t first = box->n_entries;
  while (first > 0 && box->entries[first - 1].kind != MS_ENTRY_LANES)
    first--;
  uint32_t n_runs = (box->n_entries - first) / RUN_LENGTH;
  MsRowCounts *counts = ms_arena_alloc(arena, sizeof *counts + n_runs * sizeof(Stretch));
  counts->first = first;
  for (size_t run = 1; run <= n_runs; run++)
    counts->stretches[run - 1] =
        summarize(arena, box->entries + first + (run & (run - 1)) * RUN_LENGTH,
                  box->entries + first + run * RUN_LENGTH);
  return counts;
}

/* The sum of ms_clock_edit() over the ticks. */
static double count_passed(Ticks ticks, const MsClock *clock) {
  uint32_t before = ms_lower_bound(ticks.ticks, ticks.count, clock->tick);
  return before +
         clock->edits * (ms_lower_bound(ticks.ticks, ticks.count, clock->tick + 1) - before);
}

static double count_open_in_runs(const MsRowCounts *counts, uint32_t n_runs, const MsClock *clock) {
  double rows = 0;
  for (uint32_t run = n_runs; run > 0; run &= run - 1) {
    const Stretch *stretch = &counts->stretches[run - 1];
    rows += stretch->n_at_start + count_passed(stretch->comings, clock) -
            count_passed(stretch->goings, clock);
    if (clock->mode != MS_VIEW_DIFF)
      rows -= count_passed(stretch->ghostly_goings, clock);
  }
  return rows;
}

static double count_open_between(const MsScenePlan *plan, const MsBox *box, uint32_t from,
                                 uint32_t to, const MsClock *clock) {
  double rows = 0;
  for (uint32_t i = from; i < to; i++)
    rows += entry_openness(plan, box, &box->entries[i], clock);
  return rows;
}

static double count_open(const MsScenePlan *plan, const MsBox *box, uint32_t end,
                         const MsClock *clock) {
  if (box->steady)
    return end;
  if (!box->counts || end <= box->counts->first)
    return count_open_between(plan, box, 0, end, clock);
  uint32_t first = box->counts->first;
  uint32_t n_runs = (end - first) / RUN_LENGTH;
  return count_open_between(plan, box, 0, first, clock) +
         count_open_in_runs(box->counts, n_runs, clock) +
         count_open_between(plan, box, first + n_runs * RUN_LENGTH, end, clock);
}

double ms_entry_top(const MsScenePlan *plan, const MsBox *box, uint32_t index,
                    const MsClock *clock) {
  return MS_HEAD_HEIGHT + MS_BOX_PADDING + count_open(plan, box, index, clock) * MS_ROW_HEIGHT;
}

uint32_t ms_entry_from(const MsScenePlan *plan, const MsBox *box, double y, const MsClock *clock) {
  uint32_t low = 0;
  uint32_t high = box->n_entries;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (ms_entry_top(plan, box, middle, clock) < y)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

double ms_box_height(const MsScenePlan *plan, const MsBox *box, const MsClock *clock) {
  return ms_entry_top(plan, box, box->n_entries, clock) + MS_BOX_PADDING;
}

double ms_form_indent(const MsScenePlan *plan, const MsRowVersion *form) {
  return ms_plan_code_indent(plan) + (form->instr->bundled ? MS_BUNDLE_INDENT : 0);
}
