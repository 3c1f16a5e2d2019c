#include "view/ms-framing.h"

#include "scene/query/ms-locate.h"

static bool find_corner(const MsPlacement *placement, MsBlockId block, MsPoint *corner) {
  MsRect rect;
  MsMoment start = {MS_VIEW_BEFORE, MS_NO_STEP, 1};
  if (!ms_locate_element(placement, MS_MOMENT_FINISHED, ms_element_block(block), &rect) &&
      !ms_locate_element(placement, start, ms_element_block(block), &rect))
    return false;
  *corner = (MsPoint){rect.x, rect.y};
  return true;
}

MsFraming ms_framing_of_viewport(const MsPlacement *placement, MsRect viewport) {
  MsElement nearest = ms_locate_nearest(placement, MS_MOMENT_FINISHED, ms_rect_center(viewport));
  MsPoint corner;
  if (nearest.kind == MS_ELEMENT_NONE || !find_corner(placement, nearest.block, &corner))
    return (MsFraming){0};
  return (MsFraming){nearest.block, ms_rect_move(viewport, (MsPoint){-corner.x, -corner.y})};
}

MsRect ms_framing_viewport(const MsPlacement *placement, MsFraming framing) {
  MsPoint corner;
  if (ms_rect_is_empty(framing.rect) || !find_corner(placement, framing.block, &corner))
    return (MsRect){0};
  return ms_rect_move(framing.rect, corner);
}

/* How far down the row at `point` has gone. A framing knows nothing of a graph's other blocks. */
static double find_drop(const MsPlacement *from, const MsPlacement *to, MsBlockId block,
                        MsPoint point) {
  if (ms_placement_form(from) == MS_FORM_LISTING)
    block = ms_locate_nearest(from, MS_MOMENT_FINISHED, point).block;
  MsElement row = ms_locate_row(from, MS_MOMENT_FINISHED, block, point.y);
  MsRect was, is;
  if (!ms_locate_element(from, MS_MOMENT_FINISHED, row, &was) ||
      !ms_locate_element(to, MS_MOMENT_FINISHED, row, &is))
    return 0;
  return is.y - was.y + (point.y > was.y + was.height ? is.height - was.height : 0);
}

MsRect ms_framing_rewrap(const MsPlacement *framed, MsFraming framing, const MsPlacement *other) {
  MsRect seen = ms_framing_viewport(framed, framing);
  MsRect rect = ms_framing_viewport(other, framing);
  if (ms_rect_is_empty(seen) || ms_rect_is_empty(rect))
    return rect;
  double bottom = seen.y + seen.height;
  rect.y = seen.y + find_drop(framed, other, framing.block, (MsPoint){seen.x, seen.y});
  rect.height =
      bottom + find_drop(framed, other, framing.block, (MsPoint){seen.x, bottom}) - rect.y;
  if (ms_placement_form(other) == MS_FORM_LISTING) {
    rect.x = ms_placement_bounds(other).x;
    rect.width = ms_placement_bounds(other).width;
  }
  return rect;
}
