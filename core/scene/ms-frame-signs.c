/* Which sign of change a row or a box carries at a moment.
 *
 * The diff keeps each sign once it has come. After shows it only for the step that brings it. When
 * Before and After stand side by side, each has the signs of its own half of the diff. */
#include "scene/ms-frame-private.h"

static bool looks_ahead(const MsFrame *frame) {
  return frame->clock.view == MS_VIEW_BEFORE && frame->look.compared;
}

double ms_frame_emphasis(const MsFrame *frame, uint32_t tick) {
  const MsClock *clock = &frame->clock;
  if (tick == MS_NEVER)
    return 0;
  if (looks_ahead(frame))
    return 1;
  bool keeps = clock->view == MS_VIEW_DIFF || frame->look.compared;
  return ms_clock_strength(clock, (MsLife){tick, keeps ? MS_NEVER : tick + 1});
}

/* The sign comes with the first edit that gives it, and in After again with each later one. */
static MsSign sign_since(const MsFrame *frame, MsLegendKeys key, uint32_t first, uint32_t latest) {
  double strength = MAX(ms_frame_emphasis(frame, first), ms_frame_emphasis(frame, latest));
  return (MsSign){strength > 0 ? key : 0, strength};
}

static MsSign replacement_sign(const MsFrame *frame, const MsRow *row) {
  const MsForm *form = ms_row_form(row, frame->clock.tick);
  const MsForm *first = &row->form;
  while (first != form && !ms_weight_shows(first->weight, &frame->plan->options))
    first = first->next;
  if (!form->line || !form->line->changed)
    return (MsSign){0};
  if (!ms_weight_shows(form->weight, &frame->plan->options))
    return (MsSign){looks_ahead(frame) ? MS_LEGEND_CHANGED : 0, 1};
  return sign_since(frame, MS_LEGEND_CHANGED, first->tick, form->tick);
}

MsSign ms_frame_row_sign(const MsFrame *frame, const MsRow *row) {
  if (!row->original)
    return sign_since(frame, MS_LEGEND_ADDED, row->life.born, MS_NEVER);
  const MsRow *last = looks_ahead(frame) ? frame->plan->history.rows[row->original->id] : row;
  MsSign sign = {0};
  if (!last->went_to)
    sign = sign_since(frame, MS_LEGEND_REMOVED, last->life.died, MS_NEVER);
  else if (row->leaves_ghost && frame->clock.view == MS_VIEW_DIFF)
    sign = sign_since(frame, MS_LEGEND_MOVED, row->life.died, MS_NEVER);
  if (!sign.key)
    sign = replacement_sign(frame, row);
  if (!sign.key && last->moved)
    sign = sign_since(frame, MS_LEGEND_MOVED, last->life.born, MS_NEVER);
  return sign;
}

MsSign ms_frame_block_sign(const MsFrame *frame, const MsBox *box) {
  if (box->group)
    return ms_frame_summary_sign(frame, box);
  const MsBlockHistory *block = &frame->plan->history.blocks[box->block];
  MsSign sign = sign_since(frame, MS_LEGEND_REMOVED, block->life.died, MS_NEVER);
  if (!sign.key && block->life.born > 0)
    return sign_since(frame, MS_LEGEND_ADDED, block->life.born, MS_NEVER);
  const MsHead *head = ms_block_head(block, looks_ahead(frame) ? MS_NEVER : frame->clock.tick);
  const MsHead *first = &block->head;
  while (first != head && !ms_weight_shows(first->weight, &frame->plan->options))
    first = first->next;
  if (!sign.key && ms_weight_shows(head->weight, &frame->plan->options))
    sign = sign_since(frame, head->moved ? MS_LEGEND_MOVED : MS_LEGEND_CHANGED, first->tick,
                      head->tick);
  return sign;
}

MsSign ms_frame_summary_sign(const MsFrame *frame, const MsBox *box) {
  const MsChangeSummary *changes = &box->changes;
  if (changes->finding_tick <= frame->clock.tick)
    return (MsSign){MS_LEGEND_FINDING,
                    ms_clock_strength(&frame->clock, (MsLife){changes->finding_tick, MS_NEVER})};
  if (!changes->kinds)
    return (MsSign){0};
  MsLegendKeys key = changes->kinds == MS_CHANGE_ADDED     ? MS_LEGEND_ADDED
                     : changes->kinds == MS_CHANGE_REMOVED ? MS_LEGEND_REMOVED
                                                           : MS_LEGEND_CHANGED;
  return sign_since(frame, key, changes->first_tick, changes->last_tick);
}

void ms_frame_draw_sign(MsFrame *frame, MsPoint at, MsSign sign) {
  if (!sign.key || sign.strength <= 0)
    return;
  frame->scene->legend |= sign.key;
  ms_draw_text(frame->scene, at, MS_ALIGN_MIDDLE, ms_legend_sign(sign.key), MS_FONT_NAME,
               ms_color_fade(ms_legend_colors(sign.key, frame->palette).ink, sign.strength));
}
