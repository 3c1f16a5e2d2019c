#include "view/slide/text/ms-code-panel.h"

#include "scene/ms-draw.h"
#include "view/slide/ms-slide-measures.h"
#include "view/slide/text/ms-code-colors.h"
#include "view/slide/text/ms-code-steps.h"

#include <math.h>
#include <string.h>

#define LINE_SPACING 1.4
#define PALE 0.55

enum {
  LARGEST_TYPE = 28,
  SCROLLING_TYPE = 17, /* For code that needs more than a screen in any type. */
  PADDING = 14,
  RADIUS = 10,
  BAR_WIDTH = 5,
  TAB_WIDTH = 4,
  NUMBER_GAP_CELLS = 2,
  HANGING_CELLS = 4,
};

/* A line, or a part of one that wraps. */
typedef struct {
  uint32_t line;  /* From 0. */
  uint32_t start; /* In the panel's text. */
  uint32_t end;
  bool hangs;
} Row;

typedef struct {
  uint32_t step;
  uint32_t top; /* The first row in sight. */
} Stop;

/* Owns its text and arrays. */
typedef struct {
  const MsSlideCode *code;
  MsRect room;
  GString *text; /* Fit to draw, with a newline after each line. */
  uint32_t n_lines;
  uint32_t widest; /* In cells, as is the next. */
  uint32_t number_cells;
  MsFont font;
  uint32_t rows_in_sight;
  GArray *rows;
  GArray *first_rows; /* By line, and one more. */
  GArray *ranges;
  GArray *stops;
} Panel;

static void panel_clear(Panel *panel) {
  g_string_free(panel->text, TRUE);
  g_array_unref(panel->rows);
  g_array_unref(panel->first_rows);
  g_array_unref(panel->ranges);
  g_array_unref(panel->stops);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Panel, panel_clear)

static char *expand_tabs(char *line) {
  GString *out = g_string_new(NULL);
  uint32_t cells = 0;
  for (const char *at = g_strchomp(line); *at; at += *at == '\t') {
    size_t length = strcspn(at, "\t");
    size_t start = out->len;
    ms_text_append_clean(out, at, length);
    cells += ms_text_cells(out->str + start, out->len - start);
    at += length;
    for (bool fills = *at == '\t'; fills; fills = ++cells % TAB_WIDTH != 0)
      g_string_append_c(out, ' ');
  }
  g_free(line);
  return g_string_free(out, FALSE);
}

/* Without the indentation that all lines share, which an excerpt has much of. */
static void read_lines(Panel *panel) {
  g_auto(GStrv) lines = g_strsplit(panel->code->text ? panel->code->text : "", "\n", -1);
  size_t indent = SIZE_MAX;
  for (uint32_t i = 0; lines[i]; i++) {
    lines[i] = expand_tabs(lines[i]);
    if (*lines[i]) {
      indent = MIN(indent, strspn(lines[i], " "));
      panel->n_lines = i + 1;
    }
  }
  for (uint32_t i = 0; i < panel->n_lines; i++) {
    const char *line = *lines[i] ? lines[i] + indent : "";
    panel->widest = MAX(panel->widest, ms_text_cells(line, strlen(line)));
    g_string_append_c(g_string_append(panel->text, line), '\n');
  }
}

static uint32_t number_of(const Panel *panel, uint32_t line) {
  return MAX(panel->code->first_line, 1) + line;
}

static double row_height(const Panel *panel) {
  return floor(panel->font.size * LINE_SPACING);
}

static double cell_width(const Panel *panel) {
  return panel->font.size * MS_CELL_EM;
}

static void choose_type(Panel *panel) {
  MsRect inside = ms_rect_grow(panel->room, -PADDING, -PADDING);
  if (panel->code->first_line > 0)
    panel->number_cells = (uint32_t)log10(number_of(panel, panel->n_lines)) + 1 + NUMBER_GAP_CELLS;
  double across = inside.width / (MAX(panel->widest + panel->number_cells, 1) * MS_CELL_EM);
  double down = inside.height / (MAX(panel->n_lines, 1) * LINE_SPACING);
  double size = MIN(across, down < MS_SLIDE_LEAST_TYPE ? SCROLLING_TYPE : down);
  panel->font =
      (MsFont){.size = CLAMP(floor(size), MS_SLIDE_LEAST_TYPE, LARGEST_TYPE), .mono = true};
  panel->rows_in_sight = MAX((uint32_t)(inside.height / row_height(panel)), 1);
}

/* After a blank in the second half of the row, or else wherever the row is full. */
static const char *row_end(const char *start, uint32_t room) {
  const char *after_blank = NULL;
  uint32_t cells = 0;
  const char *at = start;
  for (; *at != '\n'; at = g_utf8_next_char(at)) {
    cells += ms_char_cells(g_utf8_get_char(at));
    if (cells > room && at > start)
      return after_blank ? after_blank : at;
    if (*at == ' ' && cells > room / 2)
      after_blank = at + 1;
  }
  return at;
}

static void break_rows(Panel *panel) {
  const char *text = panel->text->str;
  uint32_t room = (uint32_t)((panel->room.width - 2 * PADDING) / cell_width(panel) + 0.01) -
                  panel->number_cells;
  Row row = {0};
  while (text[row.start]) {
    if (!row.hangs)
      g_array_append_val(panel->first_rows, panel->rows->len);
    row.end = (uint32_t)(row_end(text + row.start, room - (row.hangs ? HANGING_CELLS : 0)) - text);
    g_array_append_val(panel->rows, row);
    bool ends = text[row.end] == '\n';
    row = (Row){.line = row.line + ends, .start = row.end + ends, .hangs = !ends};
  }
  g_array_append_val(panel->first_rows, panel->rows->len);
}

/* The first row of the line with that number, or of the nearest that there is. */
static uint32_t row_of(const Panel *panel, uint32_t number) {
  uint32_t line = MAX(number, number_of(panel, 0)) - number_of(panel, 0);
  return g_array_index(panel->first_rows, uint32_t, MIN(line, panel->n_lines));
}

static void add_stop(Panel *panel, uint32_t step, uint32_t top) {
  Stop stop = {.step = step,
               .top = MIN(top, panel->rows->len - MIN(panel->rows_in_sight, panel->rows->len))};
  g_array_append_val(panel->stops, stop);
}

/* The first row from `row` on that the step is about, or UINT32_MAX. */
static uint32_t next_row_of_step(const Panel *panel, uint32_t step, uint32_t row) {
  uint32_t next = panel->ranges->len > 0 ? UINT32_MAX : row;
  for (uint32_t i = 0; i < panel->ranges->len; i++) {
    const MsLineRange *range = &g_array_index(panel->ranges, MsLineRange, i);
    uint32_t first = MAX(row_of(panel, range->first), row);
    if (range->step == step && first < row_of(panel, range->last + 1))
      next = MIN(next, first);
  }
  return next;
}

/* The code stays where it is if the rows are in sight, and else they go to the middle. */
static void show_rows(Panel *panel, uint32_t step, uint32_t first, uint32_t end) {
  uint32_t sight = panel->rows_in_sight;
  uint32_t top =
      panel->stops->len ? g_array_index(panel->stops, Stop, panel->stops->len - 1).top : 0;
  if (end <= first || (first >= top && end <= top + sight))
    add_stop(panel, step, top);
  else if (end - first <= sight)
    add_stop(panel, step, first - MIN(first, (sight - (end - first)) / 2));
  else
    for (top = first; top < end; top = next_row_of_step(panel, step, top + sight))
      add_stop(panel, step, top);
}

static void find_stops(Panel *panel, uint32_t n_steps) {
  if (panel->ranges->len == 0) {
    show_rows(panel, 0, 0, panel->rows->len);
    return;
  }
  for (uint32_t step = 0, i = 0; step < n_steps; step++) {
    uint32_t first = UINT32_MAX;
    uint32_t end = 0;
    for (; i < panel->ranges->len && g_array_index(panel->ranges, MsLineRange, i).step == step;
         i++) {
      const MsLineRange *range = &g_array_index(panel->ranges, MsLineRange, i);
      first = MIN(first, row_of(panel, range->first));
      end = MAX(end, row_of(panel, range->last + 1));
    }
    show_rows(panel, step, first, end);
  }
}

static Panel panel_new(const MsSlideCode *code, MsRect room) {
  uint32_t n_steps;
  GArray *ranges = ms_code_steps_read(code->steps, &n_steps, NULL);
  Panel panel = {.code = code,
                 .room = room,
                 .text = g_string_new(NULL),
                 .rows = g_array_new(FALSE, FALSE, sizeof(Row)),
                 .first_rows = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                 .ranges = ranges ? ranges : g_array_new(FALSE, FALSE, sizeof(MsLineRange)),
                 .stops = g_array_new(FALSE, FALSE, sizeof(Stop))};
  read_lines(&panel);
  choose_type(&panel);
  break_rows(&panel);
  find_stops(&panel, n_steps);
  return panel;
}

uint32_t ms_code_panel_count_stops(const MsSlideCode *code, MsRect room) {
  g_auto(Panel) panel = panel_new(code, room);
  return panel.stops->len;
}

typedef enum {
  LINE_PLAIN,
  LINE_LIT,
  LINE_PALE,
  LINE_HIDDEN,
} LineLook;

static LineLook look_of(const Panel *panel, uint32_t line, uint32_t step) {
  uint32_t first_step = UINT32_MAX;
  bool step_has_lines = false;
  for (uint32_t i = 0; i < panel->ranges->len; i++) {
    const MsLineRange *range = &g_array_index(panel->ranges, MsLineRange, i);
    bool holds = range->first <= number_of(panel, line) && number_of(panel, line) <= range->last;
    if (holds && range->step == step)
      return LINE_LIT;
    first_step = holds ? MIN(first_step, range->step) : first_step;
    step_has_lines |= range->step == step;
  }
  if (panel->code->reveals)
    return first_step != UINT32_MAX && first_step > step ? LINE_HIDDEN : LINE_PLAIN;
  return step_has_lines ? LINE_PALE : LINE_PLAIN;
}

typedef struct {
  MsScene *scene;
  const MsPalette *palette;
  const uint8_t *tokens;
  uint32_t step;
} Pen;

static void draw_row(const Panel *panel, const Pen *pen, Row row, MsRect rect) {
  LineLook look = look_of(panel, row.line, pen->step);
  MsToneColors focus = pen->palette->tones[MS_TONE_FOCUS];
  MsPoint at = {rect.x + PADDING + panel->number_cells * cell_width(panel), ms_rect_center(rect).y};
  if (look == LINE_HIDDEN)
    return;
  if (look == LINE_LIT) {
    ms_draw_box(pen->scene, ms_rect_grow(rect, -1, 0), 0, focus.wash);
    ms_draw_box(pen->scene, (MsRect){rect.x, rect.y, BAR_WIDTH, rect.height}, 0, focus.ink);
  }
  double opacity = look == LINE_PALE ? PALE : 1;
  if (panel->number_cells > 0 && !row.hangs)
    ms_draw_text(pen->scene, (MsPoint){at.x - NUMBER_GAP_CELLS * cell_width(panel), at.y},
                 MS_ALIGN_END, ms_arena_printf(pen->scene->arena, "%u", number_of(panel, row.line)),
                 panel->font, ms_color_fade(pen->palette->dim, opacity));
  if (row.end == row.start)
    return;
  at.x += row.hangs ? HANGING_CELLS * cell_width(panel) : 0;
  const char *text =
      ms_arena_strndup(pen->scene->arena, panel->text->str + row.start, row.end - row.start);
  MsItem *item =
      ms_draw_text(pen->scene, at, MS_ALIGN_START, text, panel->font, pen->palette->text);
  ms_code_color(pen->scene, item, pen->tokens + row.start, pen->palette, opacity);
}

/* Says how much of the code is in sight, if not all is. */
static void draw_scroll_bar(const Panel *panel, const Pen *pen, MsRect card, uint32_t top) {
  double per_row = (card.height - 2 * PADDING) / panel->rows->len;
  ms_draw_box(pen->scene,
              (MsRect){card.x + card.width - 2 * BAR_WIDTH, card.y + PADDING + top * per_row,
                       BAR_WIDTH, panel->rows_in_sight * per_row},
              BAR_WIDTH / 2.0, pen->palette->outline);
}

void ms_code_panel_draw(MsScene *scene, const MsSlideCode *code, MsRect room, uint32_t stop,
                        const MsPalette *palette) {
  g_auto(Panel) panel = panel_new(code, room);
  g_autofree uint8_t *tokens = ms_code_classify(panel.text->str, code->language);
  Stop shown = g_array_index(panel.stops, Stop, MIN(stop, panel.stops->len - 1));
  Pen pen = {.scene = scene, .palette = palette, .tokens = tokens, .step = shown.step};
  uint32_t count = MIN(panel.rows_in_sight, panel.rows->len);
  double height = row_height(&panel);
  MsRect card = {room.x, room.y, room.width, MAX(count, 1) * height + 2 * PADDING};
  card.y += floor((room.height - card.height) / 2);
  ms_draw_begin(scene, "code");
  ms_draw_outline(scene, card, RADIUS, palette->outline, 1)->fill = palette->block;
  for (uint32_t i = 0; i < count; i++)
    draw_row(&panel, &pen, g_array_index(panel.rows, Row, shown.top + i),
             (MsRect){card.x, card.y + PADDING + i * height, card.width, height});
  if (count < panel.rows->len)
    draw_scroll_bar(&panel, &pen, card, shown.top);
  ms_draw_end(scene);
}
