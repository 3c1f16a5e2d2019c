#include "export/ms-screen-clip.h"

/* From here up, a graph that is all in sight needs no camera: any screen will choose to fit it. */
#define READABLE_ZOOM 0.72

static MsClipGraph graph_of(MsCanvas *canvas, const MsPane *pane) {
  MsPlacement *placement = ms_canvas_is_ready(canvas) ? ms_canvas_get_placement(canvas) : NULL;
  return (MsClipGraph){pane->stage, pane->heading, *ms_canvas_get_options(canvas), placement};
}

static MsFraming framing_of(MsCanvas *canvas, const MsPlacement *placement) {
  MsRect seen = ms_canvas_get_look(canvas).viewport;
  MsRect whole = ms_placement_bounds(placement);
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

MsClip ms_window_get_clip(MsWindow *window) {
  MsDisplay *display = ms_window_get_display(window);
  const MsShow *show = ms_display_get_show(display);
  MsPane panes[2];
  uint32_t n_panes = ms_display_get_panes(display, panes);
  uint32_t step = ms_player_get_step(ms_display_get_player(display));
  MsCanvas *canvas = ms_window_get_canvas(window, 0);
  MsClip clip = {.graph = graph_of(canvas, &panes[0]),
                 .view = (MsClipView)ms_display_get_mode(display),
                 .first_step = step,
                 .last_step = step};
  if (n_panes == 2 && show->compared) {
    clip.compared = graph_of(ms_window_get_canvas(window, 1), &panes[1]);
    clip.difference = show->difference;
  } else if (n_panes == 2) {
    clip.graph.heading = show->heading;
    clip.compared.heading = show->compared_heading;
  }
  if (clip.graph.near)
    clip.framing = framing_of(canvas, clip.graph.near);
  return clip;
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
