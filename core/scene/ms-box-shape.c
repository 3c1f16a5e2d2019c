/* The shape of a box at a moment. Its top stays in place, and its height follows its rows. */
#include "scene/ms-scene-plan-private.h"

double ms_box_presence(const MsScenePlan *plan, const MsBox *box, const MsClock *clock) {
  if (box->group)
    return 1;
  MsLife life = plan->history.blocks[box->block].life;
  double come = ms_clock_progress(clock, life.born, clock->marks);
  bool stays_as_ghost = clock->view == MS_VIEW_DIFF && life.born == 0;
  return stays_as_ghost ? come : come * (1 - ms_clock_edit(clock, life.died));
}

double ms_row_openness(const MsRow *row, const MsClock *clock) {
  if (clock->view == MS_VIEW_DIFF && row->leaves_ghost)
    return ms_clock_edit(clock, row->life.born);
  return ms_clock_presence(clock, row->life);
}

double ms_entry_openness(const MsScenePlan *plan, const MsBox *box, const MsEntry *entry,
                         const MsClock *clock) {
  if (entry->kind != MS_ENTRY_LANES)
    return entry->row && entry->kind != MS_ENTRY_FOLD ? ms_row_openness(entry->row, clock) : 1;
  double openness = 0;
  const MsCue *cue = plan->cues.of_block[box->block];
  for (; cue && cue->life.born <= clock->tick; cue = cue->next)
    if (cue->mark.kind == MS_MARK_BLOCK_LANES && cue->mark.slot == entry->slot)
      openness += ms_clock_strength(clock, cue->life);
  return MIN(openness, 1);
}

double ms_entry_top(const MsScenePlan *plan, const MsBox *box, uint32_t index,
                    const MsClock *clock) {
  double rows = box->steady ? index : 0;
  for (uint32_t i = 0; !box->steady && i < index; i++)
    rows += ms_entry_openness(plan, box, &box->entries[i], clock);
  return MS_HEAD_HEIGHT + MS_BOX_PADDING + rows * MS_ROW_HEIGHT;
}

double ms_box_height(const MsScenePlan *plan, const MsBox *box, const MsClock *clock) {
  return ms_entry_top(plan, box, box->n_entries, clock) + MS_BOX_PADDING;
}

double ms_form_indent(const MsScenePlan *plan, const MsForm *form) {
  return ms_plan_code_indent(plan) + (form->instr->bundled ? MS_BUNDLE_INDENT : 0);
}
