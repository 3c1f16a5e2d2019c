/* Draws the stays of a listing that are in sight. Their boxes and rows are drawn as a graph's are.
 */
#include "scene/frame/ms-frame-private.h"
#include "scene/listing/ms-listing-range.h"
#include "scene/listing/ms-listing.h"

#include <glib/gi18n-lib.h>

#define TRACE_TINT 0.45
#define RANGE_SHADE 0.16

/* `format` takes the name of the block that is elsewhere. */
static void draw_vacancy(MsFrame *frame, const MsStay *stay, MsRect rect, const char *format,
                         double opacity) {
  MsToneColors colors = ms_legend_colors(MS_LEGEND_MOVED, frame->palette);
  const char *text = ms_arena_printf(frame->scene->arena, format,
                                     ms_plan_label(frame->plan, stay->block, frame->clock.tick));
  double y = rect.y + MIN(rect.height, MS_HEAD_HEIGHT) / 2;
  ms_draw_box(frame->scene, rect, 0, ms_color_fade(colors.wash, TRACE_TINT * opacity));
  ms_frame_draw_sign(frame, (MsPoint){MS_SIGN_CENTER, y}, (MsSign){MS_LEGEND_MOVED, opacity});
  ms_draw_text(frame->scene, (MsPoint){MS_SIGN_WIDTH, y}, MS_ALIGN_START, text, MS_FONT_ASIDE,
               ms_color_fade(colors.ink, opacity));
  ms_frame_add_hit(frame, rect, ms_element_block(stay->block));
}

/* Side by side, each pane keeps room for where the other has a block, and says what that is for. */
void ms_frame_draw_trace(MsFrame *frame, const MsStay *stay, const MsStay *now, MsRect rect) {
  const MsClock *clock = &frame->clock;
  bool aligned = frame->plan->options.aligned;
  if (clock->mode == MS_VIEW_BEFORE) {
    if (aligned && stay->came_from && !stay->went_to)
      draw_vacancy(frame, stay, rect, _("%s will move here"), 1);
  } else if ((aligned || clock->mode == MS_VIEW_DIFF) && ms_stay_leaves_trace(stay)) {
    double opacity = ms_ease(ms_clock_edit(clock, stay->life.died), MS_OPEN_FOR_TEXT, 1);
    if (opacity > 0)
      draw_vacancy(frame, stay, rect,
                   now->index > stay->index ? _("%s moved down from here")
                                            : _("%s moved up from here"),
                   opacity);
  }
}

/* A block on its way is drawn last, if either end of the way is in sight. */
static void draw_stay(MsFrame *frame, const MsStay *stay, MsRect rect, GPtrArray *moving) {
  const MsClock *clock = &frame->clock;
  const MsBlockLifetime *block = &frame->plan->lifetimes.blocks[stay->block];
  const MsStay *now = ms_block_stay(block, clock->tick);
  ms_frame_draw_trace(frame, stay, now, rect);
  if (now->came_from && now->life.born == clock->tick && clock->edits < 1) {
    if (!g_ptr_array_find(moving, now, NULL))
      g_ptr_array_add(moving, (void *)now);
  } else if (stay == now) {
    ms_frame_draw_box(frame, ms_stay_box(frame->plan, stay));
  }
}

void ms_frame_draw_listing(MsFrame *frame) {
  const MsListing *listing = frame->plan->listing;
  MsRect view = frame->look.viewport;
  double width = MAX(listing->size.width, view.x + view.width);
  g_autoptr(GPtrArray) moving = g_ptr_array_new();
  for (double top = view.y; top < view.y + view.height;) {
    uint32_t index = ms_listing_stay_at(listing, top, &frame->clock);
    if (index == listing->n_stays)
      break;
    double start = ms_listing_top(listing, index, &frame->clock);
    top = ms_listing_top(listing, index + 1, &frame->clock);
    if (ms_stay_box(frame->plan, listing->stays[index]) != MS_NO_NODE)
      draw_stay(frame, listing->stays[index], (MsRect){0, start, width, top - start}, moving);
  }
  for (uint32_t i = 0; i < moving->len; i++)
    ms_frame_draw_box(frame, ms_stay_box(frame->plan, moving->pdata[i]));
  ms_frame_draw_travellers(frame);

  MsRowRange range = {.from = frame->look.range_start, .to = frame->look.selection};
  double top, bottom;
  if (!ms_row_range_locate(frame->plan, &frame->clock, range, &top, &bottom))
    return;
  top = MAX(top, view.y);
  bottom = MIN(bottom, view.y + view.height);
  if (top < bottom)
    ms_draw_box(frame->scene, (MsRect){0, top, width, bottom - top}, 0,
                ms_color_fade(frame->palette->tones[MS_TONE_FOCUS].ink, RANGE_SHADE));
}
