/* Draws a box from too far to read code: a name, and the colours of what changed. */
#include "scene/frame/ms-frame-private.h"

#include <math.h>

/* A bar stands for a row's code. These are parts of the row's height. */
#define BAR_TOP 0.33
#define BAR_HEIGHT 0.34

#define BAR_OPACITY 0.16
#define CHANGED_BAR_OPACITY 0.35
#define CHANGED_OUTLINE_INK 0.7
#define NAME_LINE_HEIGHT 1.3 /* In font sizes. */
#define NAME_MOST_WIDTH 0.9  /* Of the box's. */
#define HIGHLIGHT_SHARE 0.5  /* Of its ink, in the colour behind a row. */

/* In pixels on the screen. */
enum {
  LEAST_ROW_PITCH = 2,
  LEAST_NAME_SIZE = 8,
  NAME_SIZE = 13,
};

static void draw_patch(MsFrame *frame, MsRect rect, MsColor color) {
  if (color)
    ms_draw_box(frame->scene, rect, 0, color)->coarse = true;
}

static void draw_row(MsFrame *frame, const MsRow *row, MsRect rect, double opacity) {
  const MsRowVersion *form = ms_row_version(row, frame->clock.tick);
  MsSign sign = ms_frame_row_sign(frame, row);
  MsColor tint = ms_frame_lights_up(frame, form) ? frame->palette->match.wash
                                                 : ms_frame_row_tint(frame, row, sign);
  MsColor ink = sign.key ? ms_legend_colors(sign.key, frame->palette).ink : frame->palette->dim;
  MsColor highlight = ms_frame_row_highlight(frame, row);
  if (highlight)
    tint = ms_color_mix(tint, highlight, HIGHLIGHT_SHARE);
  draw_patch(frame, ms_rect_grow(rect, -1 / frame->look.zoom, 0), ms_color_fade(tint, opacity));
  draw_patch(frame,
             (MsRect){rect.x + ms_form_indent(frame->plan, form), rect.y + rect.height * BAR_TOP,
                      MIN(form->line->cells * MS_CELL_WIDTH,
                          rect.width - ms_form_indent(frame->plan, form) - MS_BOX_MARGIN),
                      rect.height * BAR_HEIGHT},
             ms_color_fade(ink, (sign.key ? CHANGED_BAR_OPACITY : BAR_OPACITY) * opacity));
}

static void draw_rows(MsFrame *frame, uint32_t index, MsRect rect, double opacity) {
  uint32_t first, end;
  ms_frame_visible_entries(frame, index, rect, &first, &end);
  for (uint32_t i = first; i < end; i++) {
    const MsBoxEntry *entry = &frame->plan->boxes[index].entries[i];
    double top = ms_frame_entry_top(frame, index, i);
    double height = ms_frame_entry_top(frame, index, i + 1) - top;
    if (entry->kind == MS_ENTRY_INSTR && height > 0)
      draw_row(frame, entry->row, (MsRect){rect.x, rect.y + top, rect.width, height}, opacity);
  }
}

/* The name keeps its size on the screen, in the middle of as much of the box as is in sight. */
static void draw_name(MsFrame *frame, const MsBox *box, MsRect rect, MsSign sign, double opacity) {
  double zoom = frame->look.zoom;
  if (frame->look.nameless || rect.height * zoom < LEAST_NAME_SIZE * NAME_LINE_HEIGHT)
    return;
  const char *name = ms_plan_label(frame->plan, box->block, frame->clock.tick);
  if (sign.key)
    name = ms_arena_printf(frame->scene->arena, "%s %s", ms_legend_sign(sign.key), name);
  MsFont font = {.size = 1, .mono = true, .bold = true};
  double fitting =
      MIN(rect.width * NAME_MOST_WIDTH / ms_text_width(name, font), rect.height / NAME_LINE_HEIGHT);
  double size = floor(MIN(NAME_SIZE, fitting * zoom));
  if (size < LEAST_NAME_SIZE)
    return;
  font.size = size / zoom;
  MsRect view = frame->look.viewport;
  double top = CLAMP(view.y, rect.y, rect.y + rect.height - font.size * NAME_LINE_HEIGHT);
  double bottom =
      CLAMP(view.y + view.height, top + font.size * NAME_LINE_HEIGHT, rect.y + rect.height);
  MsColor ink = sign.key ? ms_legend_colors(sign.key, frame->palette).ink : frame->palette->text;
  ms_draw_text(frame->scene, (MsPoint){ms_rect_center(rect).x, (top + bottom) / 2}, MS_ALIGN_MIDDLE,
               name, font, ms_color_fade(ink, opacity));
}

void ms_frame_draw_distant_box(MsFrame *frame, uint32_t index) {
  const MsBox *box = &frame->plan->boxes[index];
  double opacity = box->changes.kinds ? ms_box_presence(frame->plan, box, &frame->clock) : 1;
  if (opacity <= 0)
    return;
  MsRect rect = ms_frame_box_rect(frame, index);
  MsSign sign = ms_frame_summary_sign(frame, box);
  bool has_rows = frame->look.zoom * MS_ROW_HEIGHT >= LEAST_ROW_PITCH && !box->group;
  MsItem *outline = ms_frame_draw_outline(frame, index, rect, opacity);
  outline->coarse = true;
  if (sign.key && !has_rows) {
    MsToneColors colors = ms_legend_colors(sign.key, frame->palette);
    double strength = sign.strength * opacity;
    outline->fill = ms_color_mix(outline->fill, colors.wash, strength);
    if (outline->line_width < MS_OUTLINE_MARKED)
      outline->stroke = ms_color_mix(outline->stroke, colors.ink, CHANGED_OUTLINE_INK * strength);
  }
  ms_frame_add_hit(frame, rect, ms_element_block(box->block));
  if (has_rows)
    draw_rows(frame, index, rect, opacity);
  draw_name(frame, box, rect, sign, opacity);
}
