/* Which sign of change a row or a box carries at a moment.
 *
 * The diff keeps each sign once it has come. After shows it only for the step that brings it. When
 * Before and After stand side by side, each has the signs of its own half of the diff. */
#include "scene/frame/ms-frame-private.h"

static bool looks_ahead(const MsFrame *frame) {
  return frame->clock.mode == MS_VIEW_BEFORE && frame->look.compared;
}

/* How strongly the view shows a state of change that holds for `life`. */
static double emphasis_during(const MsFrame *frame, MsLife life) {
  if (life.born == MS_NEVER || looks_ahead(frame))
    return life.born != MS_NEVER && life.died == MS_NEVER;
  if (frame->clock.mode != MS_VIEW_DIFF && !frame->look.compared)
    life.died = life.born + 1;
  return ms_clock_strength(&frame->clock, life);
}

double ms_frame_emphasis(const MsFrame *frame, uint32_t tick) {
  return emphasis_during(frame, (MsLife){tick, MS_NEVER});
}

static MsSign sign_since(const MsFrame *frame, MsLegendKeys key, uint32_t tick) {
  double strength = ms_frame_emphasis(frame, tick);
  return (MsSign){strength > 0 ? key : 0, strength};
}

/* A later step may undo a change, so each form counts for its own time. */
static MsSign replacement_sign(const MsFrame *frame, const MsRow *row) {
  if (looks_ahead(frame))
    return (MsSign){row->form.line && row->form.line->changed ? MS_LEGEND_CHANGED : 0, 1};
  double strength = 0;
  for (const MsRowVersion *form = &row->form; form; form = form->next)
    if (form->line && form->line->changed && ms_weight_shows(form->weight, &frame->plan->options))
      strength +=
          emphasis_during(frame, (MsLife){form->tick, form->next ? form->next->tick : MS_NEVER});
  return (MsSign){strength > 0 ? MS_LEGEND_CHANGED : 0, MIN(strength, 1)};
}

static MsSign weightier(MsSign sign, MsSign lesser) {
  sign.replaces = lesser.strength >= 1 ? lesser.key : 0;
  return sign.key ? sign : lesser;
}

MsSign ms_frame_row_sign(const MsFrame *frame, const MsRow *row) {
  if (!row->original)
    return sign_since(frame, MS_LEGEND_ADDED, row->life.born);
  const MsRow *last = looks_ahead(frame) ? frame->plan->lifetimes.rows[row->original->id] : row;
  MsSign sign = sign_since(frame, MS_LEGEND_MOVED, last->moved ? last->life.born : MS_NEVER);
  sign = weightier(replacement_sign(frame, row), sign);
  if (!last->went_to)
    return weightier(sign_since(frame, MS_LEGEND_REMOVED, last->life.died), sign);
  if (row->leaves_ghost && frame->clock.mode == MS_VIEW_DIFF)
    return weightier(sign_since(frame, MS_LEGEND_MOVED, row->life.died), sign);
  return sign;
}

MsSign ms_frame_block_sign(const MsFrame *frame, const MsBox *box) {
  if (box->group)
    return ms_frame_summary_sign(frame, box);
  const MsBlockLifetime *block = &frame->plan->lifetimes.blocks[box->block];
  MsSign sign = sign_since(frame, MS_LEGEND_REMOVED, block->life.died);
  if (!sign.key && block->life.born > 0)
    return sign_since(frame, MS_LEGEND_ADDED, block->life.born);
  for (const MsHead *head = &block->head; head && !(sign.key & MS_LEGEND_REMOVED);
       head = head->next) {
    double strength =
        emphasis_during(frame, (MsLife){head->tick, head->next ? head->next->tick : MS_NEVER});
    if (strength > 0 && ms_weight_shows(head->weight, &frame->plan->options))
      sign = (MsSign){head->moved ? MS_LEGEND_MOVED : MS_LEGEND_CHANGED,
                      MIN(sign.strength + strength, 1)};
  }
  return sign;
}

MsSign ms_frame_summary_sign(const MsFrame *frame, const MsBox *box) {
  const MsChangeSummary *changes = &box->changes;
  if (changes->finding_tick <= frame->clock.tick)
    return (MsSign){MS_LEGEND_FINDING,
                    ms_clock_strength(&frame->clock, (MsLife){changes->finding_tick, MS_NEVER})};
  if (!changes->kinds)
    return (MsSign){0};
  /* Only a block that comes or goes itself is "+" or "−", whatever happens to its rows. */
  MsSign own = box->group ? (MsSign){0} : ms_frame_block_sign(frame, box);
  if (own.key & (MS_LEGEND_ADDED | MS_LEGEND_REMOVED))
    return own;
  MsLegendKeys key = MS_LEGEND_CHANGED;
  MsSign first = sign_since(frame, key, changes->first_tick);
  return first.key ? first : sign_since(frame, key, changes->last_tick);
}

void ms_frame_draw_sign(MsFrame *frame, MsPoint at, MsSign sign) {
  if (!sign.key || sign.strength <= 0)
    return;
  frame->scene->legend |= sign.key;
  ms_draw_text(frame->scene, at, MS_ALIGN_MIDDLE, ms_legend_sign(sign.key), MS_FONT_NAME,
               ms_color_fade(ms_legend_colors(sign.key, frame->palette).ink, sign.strength));
}
