#include "scene/listing/ms-listing-range.h"

#include "mir/ms-printer.h"
#include "scene/listing/ms-listing.h"

typedef struct {
  const MsStay *stay;
  const MsRow *row; /* NULL for the head. */
  double top;
  double bottom;
} End;

static bool find_end(const MsScenePlan *plan, const MsClock *clock, MsElement element, End *end) {
  const MsRow *row = ms_element_has_instr(element) ? ms_plan_row_of(plan, element, clock) : NULL;
  MsBlockId block = row ? row->block : element.block;
  uint32_t index = ms_plan_box_of(plan, block);
  if (!element.kind || (ms_element_has_instr(element) && !row) || index == MS_NO_NODE)
    return false;
  const MsBox *box = &plan->boxes[index];
  MsRect rect = ms_listing_box_rect(plan, index, clock);
  *end = (End){.stay = ms_block_stay(&plan->lifetimes.blocks[block], clock->tick),
               .row = row,
               .top = rect.y,
               .bottom = rect.y + (box->group ? rect.height : MS_HEAD_HEIGHT)};
  if (row && !box->group) {
    end->top = rect.y + ms_entry_top(plan, box, row->entry, clock);
    end->bottom = rect.y + ms_entry_top(plan, box, row->entry + row->n_more + 1, clock);
  }
  return true;
}

static bool comes_before(const End *a, const End *b) {
  if (a->stay != b->stay)
    return a->stay->index < b->stay->index;
  const MsRow *row = a->row;
  while (row && row != b->row)
    row = row->next;
  return !a->row || row;
}

static bool find_ends(const MsScenePlan *plan, const MsClock *clock, MsRowRange range,
                      End ends[2]) {
  return plan->listing && find_end(plan, clock, range.from, &ends[0]) &&
         find_end(plan, clock, range.to, &ends[1]);
}

bool ms_row_range_locate(const MsScenePlan *plan, const MsClock *clock, MsRowRange range,
                         double *top, double *bottom) {
  End ends[2];
  if (!find_ends(plan, clock, range, ends))
    return false;
  *top = MIN(ends[0].top, ends[1].top);
  *bottom = MAX(ends[0].bottom, ends[1].bottom);
  return true;
}

static bool is_shown(const MsScenePlan *plan, const MsStay *stay, const MsClock *clock) {
  uint32_t box = plan->box_of[stay->block];
  const MsBlockLifetime *block = &plan->lifetimes.blocks[stay->block];
  return box != MS_NO_NODE && stay == ms_block_stay(block, clock->tick) &&
         (ms_clock_presence(clock, block->life) > 0 ||
          (clock->mode == MS_VIEW_DIFF && block->life.born == 0));
}

/* A step that is under way counts as done. */
static MsClock resting_clock(const MsScenePlan *plan, MsMoment moment) {
  moment.t = 1;
  return ms_clock_at(plan->stage, moment);
}

MsRowRange ms_row_range_all(const MsScenePlan *plan, MsMoment moment) {
  MsClock clock = resting_clock(plan, moment);
  MsRowRange all = {0};
  for (const MsStay *stay = plan->lifetimes.first_stay; stay; stay = stay->next) {
    if (!is_shown(plan, stay, &clock))
      continue;
    all.to = ms_element_block(stay->block);
    all.from = all.from.kind ? all.from : all.to;
    const MsRow *last = plan->lifetimes.blocks[stay->block].last_row;
    while (last && ms_row_openness(last, &clock) <= 0)
      last = last->prev;
    if (last)
      all.to = ms_element_instr(stay->block, last->form.instr->id);
  }
  return all;
}

MsElement ms_row_range_end_at(const MsScenePlan *plan, MsMoment moment, double y) {
  MsClock clock = resting_clock(plan, moment);
  uint32_t index = ms_listing_stay_at(plan->listing, y, &clock);
  const MsStay *stay = index < plan->listing->n_stays ? plan->listing->stays[index] : NULL;
  if (!stay)
    return ms_row_range_all(plan, moment).to;
  while (stay && (ms_stay_box(plan, stay) == MS_NO_NODE || !is_shown(plan, stay, &clock)))
    stay = stay->prev;
  if (!stay)
    return (MsElement){0};
  const MsBox *box = &plan->boxes[ms_stay_box(plan, stay)];
  y -= ms_listing_top(plan->listing, stay->index, &clock);
  for (uint32_t i = ms_entry_from(plan, box, y, &clock); i-- > 0;) {
    const MsBoxEntry *entry = &box->entries[i];
    if (entry->kind == MS_ENTRY_INSTR && ms_row_openness(entry->row, &clock) > 0)
      return ms_element_instr(stay->block, entry->row->form.instr->id);
  }
  return ms_element_block(stay->block);
}

static void print_head(GString *out, const MsBlockLifetime *block, const MsClock *clock) {
  const MsBlock *head = ms_block_head(block, clock->tick)->block;
  g_string_append_printf(out, "%s%s%s", out->len > 0 ? "\n" : "",
                         block->life.died <= clock->tick ? "; - " : "", head->label);
  if (head->ir_name)
    g_string_append_printf(out, ".%s", head->ir_name);
  if (head->attributes)
    g_string_append_printf(out, " (%s)", head->attributes);
  g_string_append(out, ":\n");
}

static void print_row(GString *out, const MsRow *row, const MsClock *clock) {
  bool gone = row->life.died <= clock->tick;
  if (ms_row_openness(row, clock) <= 0 || (gone && row->went_to))
    return;
  const MsInstr *instr = ms_row_version(row, clock->tick)->instr;
  g_string_append_printf(out, "  %s%s", gone ? "; - " : "", instr->bundled ? "  " : "");
  ms_print_instr(out, instr, NULL);
  g_string_append_c(out, '\n');
}

char *ms_row_range_text(const MsScenePlan *plan, MsMoment moment, MsRowRange range) {
  MsClock clock = resting_clock(plan, moment);
  End ends[2];
  if (!find_ends(plan, &clock, range, ends))
    return NULL;
  const End *first = &ends[!comes_before(&ends[0], &ends[1])];
  const End *last = &ends[first == ends];
  GString *out = g_string_new(NULL);
  for (const MsStay *stay = first->stay; stay != last->stay->next; stay = stay->next) {
    if (!is_shown(plan, stay, &clock))
      continue;
    const MsBlockLifetime *block = &plan->lifetimes.blocks[stay->block];
    const MsRow *row = stay == first->stay ? first->row : NULL;
    const MsRow *end = stay != last->stay ? NULL : last->row ? last->row->next : block->first_row;
    if (!row)
      print_head(out, block, &clock);
    for (row = row ? row : block->first_row; row != end; row = row->next)
      print_row(out, row, &clock);
  }
  return g_string_free(out, false);
}
