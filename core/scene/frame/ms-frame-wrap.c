/* Wraps a row that is too long for its room. The row is drawn as one line, with its morphs and
 * patches, and what that gave is then cut up and moved to the lines below. */
#include "scene/frame/ms-frame-private.h"

#include <math.h>

/* A patch reaches this far beyond its operand; less than that on a line is only its rim. */
#define RIM 2.5

/* The part of the long line that one line shows, and how far that moves. */
typedef struct {
  double left;
  double right;
  MsPoint shift;
} Stretch;

static bool cut_rect(MsRect *rect, Stretch stretch) {
  double right = rect->x + rect->width;
  if (MIN(right, stretch.right) - MAX(rect->x, stretch.left) <= RIM)
    return false;
  rect->x = MAX(rect->x, stretch.left - RIM);
  rect->width = MIN(right, stretch.right + RIM) - rect->x;
  *rect = ms_rect_move(*rect, stretch.shift);
  return true;
}

/* Moves `text` and `x` on to the first character whose middle is not left of `limit`. */
static const char *skip_to(const char *text, double *x, double limit) {
  for (; *text && *x + MS_CELL_WIDTH / 2.0 < limit; text = g_utf8_next_char(text))
    *x += ms_char_cells(g_utf8_get_char(text)) * MS_CELL_WIDTH;
  return text;
}

static bool cut_text(MsArena *arena, MsItem *item, Stretch stretch) {
  const char *whole = item->text.string;
  const char *start = skip_to(whole, &item->bounds.x, stretch.left);
  double right = item->bounds.x;
  const char *end = skip_to(start, &right, stretch.right);
  if (start == end)
    return false;
  MsTextRun *runs = ms_arena_new0(arena, MsTextRun, item->text.n_runs + 1);
  uint32_t n_runs = 0;
  for (uint32_t i = 0; i < item->text.n_runs; whole += item->text.runs[i++].length) {
    ptrdiff_t length = MIN(whole + item->text.runs[i].length, end) - MAX(whole, start);
    if (length > 0)
      runs[n_runs++] = (MsTextRun){.length = length, .color = item->text.runs[i].color};
  }
  item->text.string = ms_arena_strndup(arena, start, end - start);
  item->text.runs = runs;
  item->text.n_runs = n_runs;
  item->bounds.width = right - item->bounds.x;
  item->bounds = ms_rect_move(item->bounds, stretch.shift);
  return true;
}

/* The only path in a row is a level line. */
static bool cut_item(MsArena *arena, MsItem *item, Stretch stretch) {
  if (item->kind == MS_ITEM_TEXT)
    return cut_text(arena, item, stretch);
  if (item->kind != MS_ITEM_PATH)
    return cut_rect(&item->bounds, stretch);
  MsRect line = ms_points_bounds(item->path.points, item->path.n_points);
  if (!cut_rect(&line, stretch))
    return false;
  MsPoint ends[] = {{line.x, line.y}, {line.x + line.width, line.y}};
  item->path.points = ms_arena_memdup(arena, ends, sizeof ends);
  item->bounds = ms_rect_move(item->bounds, stretch.shift);
  return true;
}

void ms_frame_wrap(MsFrame *frame, MsSceneMark since, const MsRowVersion *form, double left,
                   double line_height) {
  MsScene *scene = frame->scene;
  MsSceneMark end = ms_frame_mark(frame);
  MsRowBreaks breaks = ms_form_breaks(frame->plan, form);
  left += ms_form_indent(frame->plan, form);
  for (uint32_t line = 0; breaks.n_lines > 1 && line < breaks.n_lines; line++) {
    double start = breaks.starts[line] * MS_CELL_WIDTH;
    Stretch stretch = {
        .left = line > 0 ? left + start : -INFINITY,
        .right =
            line + 1 < breaks.n_lines ? left + breaks.starts[line + 1] * MS_CELL_WIDTH : INFINITY,
        .shift = {line > 0 ? MS_HANGING_CELLS * MS_CELL_WIDTH - start : 0, line * line_height}};
    for (uint32_t i = since.n_items; i < end.n_items; i++) {
      MsItem item = *ms_scene_item(scene, i);
      if (cut_item(scene->arena, &item, stretch))
        g_array_append_val(scene->items, item);
    }
    for (uint32_t i = since.n_hits; i < end.n_hits; i++) {
      MsHit hit = g_array_index(scene->hits, MsHit, i);
      if (cut_rect(&hit.rect, stretch))
        g_array_append_val(scene->hits, hit);
    }
  }
  if (breaks.n_lines == 1)
    return;
  g_array_remove_range(scene->items, since.n_items, end.n_items - since.n_items);
  g_array_remove_range(scene->hits, since.n_hits, end.n_hits - since.n_hits);
}
