#include "export/ms-window-view.h"

/* From here up, a graph that is all in sight needs no camera: any screen will choose to fit it. */
#define READABLE_ZOOM 0.72

static void take_from_canvas(MsViewSide *side, MsCanvas *canvas) {
  side->options = *ms_canvas_get_options(canvas);
  side->near = ms_canvas_is_ready(canvas) ? ms_canvas_get_placement(canvas) : NULL;
}

static MsFraming framing_of(MsCanvas *canvas, const MsPlacement *placement) {
  MsRect seen = ms_canvas_get_look(canvas).viewport;
  MsRect whole = ms_placement_extent(placement, ms_canvas_get_moment(canvas));
  double left = MAX(seen.x, whole.x);
  double top = MAX(seen.y, whole.y);
  MsRect part = {left, top, MIN(seen.x + seen.width, whole.x + whole.width) - left,
                 MIN(seen.y + seen.height, whole.y + whole.height) - top};
  bool shows_all = part.width >= whole.width - 1 && part.height >= whole.height - 1;
  if ((shows_all && ms_canvas_get_camera(canvas).zoom >= READABLE_ZOOM) || part.width <= 0 ||
      part.height <= 0)
    return (MsFraming){0};
  return ms_framing_of_viewport(placement, part);
}

MsView ms_window_get_view(MsWindow *window) {
  MsDisplay *display = ms_window_get_display(window);
  MsCanvas *canvas = ms_window_get_canvas(window, 0);
  MsView view = *ms_display_get_view(display);
  view.title = view.speaker_notes = NULL;
  view.first_step = view.last_step = ms_player_get_step(ms_display_get_player(display));
  take_from_canvas(&view.primary, canvas);
  view.framing = view.primary.near ? framing_of(canvas, view.primary.near) : (MsFraming){0};
  if (view.mode != MS_VIEW_SIDE_BY_SIDE) {
    view.primary.heading = NULL;
    view.compared = (MsViewSide){0};
    view.difference = NULL;
  } else if (view.compared.stage) {
    take_from_canvas(&view.compared, ms_window_get_canvas(window, 1));
  }
  /* The outline is laid out for a page, and not for the strip that it has in the window. */
  if (ms_display_is_split(display)) {
    view.primary.options.form = view.compared.options.form = MS_FORM_OUTLINE;
    view.framing = (MsFraming){0};
  }
  /* A framing is of the rows as they wrap. */
  if (!ms_rect_is_empty(view.framing.rect))
    view.primary.options.wrap_width = view.compared.options.wrap_width =
        ms_canvas_get_wrap_width(canvas);
  return view;
}

MsBlockSet ms_window_get_selected_blocks(MsWindow *window, MsArena *arena) {
  MsElement element = ms_display_get_selection(ms_window_get_display(window)).element;
  MsBlockSet blocks = {0};
  if (element.kind != MS_ELEMENT_NONE)
    blocks = ms_block_set_toggle(arena, blocks, element.block);
  if (element.kind == MS_ELEMENT_EDGE && element.to != element.block)
    blocks = ms_block_set_toggle(arena, blocks, element.to);
  return blocks;
}
