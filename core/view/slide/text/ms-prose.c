#include "view/slide/text/ms-prose.h"

#include "scene/ms-draw.h"
#include "view/slide/ms-slide-measures.h"
#include "view/slide/text/ms-code-colors.h"
#include "view/slide/text/ms-prose-reader.h"

#include <math.h>
#include <string.h>

/* In sizes of the body's type. */
#define LINE_SPACING 1.36
#define PARAGRAPH_GAP 0.6
#define INDENT 1.4
#define BULLET_GAP 0.45
#define CELL_PADDING 0.5
#define CODE_PADDING 0.5
#define CODE_SIZE 0.8
#define FIRST_HEADING_SIZE 1.25
#define HEADING_SIZE 1.1

enum {
  DEEPEST_INDENT = 5,
  QUOTE_BAR_WIDTH = 4,
  SIZE_STEP = 2,
};

/* Sets all the text, and draws what falls on the wanted page. */
typedef struct {
  const MsProse *prose;
  const MsPalette *palette;
  MsScene *scene; /* NULL to measure. */
  uint32_t wanted;
  float size;
  uint32_t page;
  double y; /* From the top of the room. */
} Setter;

typedef struct {
  uint32_t start;
  uint32_t end;
  double width;
} Line;

static MsFont font_of(const Setter *setter, const MsParagraph *paragraph) {
  if (paragraph->kind == MS_PARAGRAPH_CODE)
    return (MsFont){.size = MAX(roundf(setter->size * CODE_SIZE), MS_SLIDE_LEAST_TYPE),
                    .mono = true};
  if (paragraph->kind == MS_PARAGRAPH_HEADING)
    return (MsFont){
        .size = roundf(setter->size * (paragraph->level == 1 ? FIRST_HEADING_SIZE : HEADING_SIZE)),
        .bold = true};
  return (MsFont){.size = setter->size};
}

static double char_width(const MsParagraph *paragraph, uint32_t at, MsFont font) {
  char text[8] = {0};
  uint8_t style = paragraph->styles->data[at];
  g_utf8_strncpy(text, paragraph->text->str + at, 1);
  font.bold |= (style & MS_PROSE_BOLD) != 0;
  if (style & MS_PROSE_CODE)
    font = (MsFont){.size = font.size * MS_INLINE_CODE_EM, .mono = true};
  return ms_text_width(text, font);
}

/* Ends at the last space that fits, or else within a word. */
static Line next_line(const MsParagraph *paragraph, uint32_t start, MsFont font, double width) {
  const char *text = paragraph->text->str;
  Line line = {.start = start, .end = start};
  Line at_space = line;
  for (; text[line.end] && text[line.end] != '\n';
       line.end = (uint32_t)(g_utf8_next_char(text + line.end) - text)) {
    if (text[line.end] == ' ')
      at_space = line;
    double more = char_width(paragraph, line.end, font);
    if (line.width + more > width && line.end > start)
      return at_space.end > start ? at_space : line;
    line.width += more;
  }
  return line;
}

/* An array of Line, with one at least. */
static GArray *break_lines(const MsParagraph *paragraph, MsFont font, double width) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
  const char *text = paragraph->text->str;
  uint32_t at = 0;
  do {
    Line line = next_line(paragraph, at, font, width);
    g_array_append_val(lines, line);
    at = line.end + (text[line.end] == ' ' || text[line.end] == '\n');
  } while (text[at]);
  return lines;
}

static double line_height(MsFont font) {
  return round(font.size * LINE_SPACING);
}

static void make_room(Setter *setter, double height) {
  if (setter->y > 0 && setter->y + height > setter->prose->room.height) {
    setter->page++;
    setter->y = 0;
  }
}

static bool draws(const Setter *setter) {
  return setter->scene && setter->page == setter->wanted;
}

/* The next `height` of the room, from `indent` to its right side. */
static MsRect take(Setter *setter, double indent, double height) {
  MsRect room = setter->prose->room;
  make_room(setter, height);
  setter->y += height;
  return (MsRect){room.x + indent, room.y + setter->y - height, room.width - indent, height};
}

static MsTextRun run_of(const Setter *setter, const MsParagraph *paragraph, uint8_t style) {
  const MsPalette *palette = setter->palette;
  return (MsTextRun){.color = style & MS_PROSE_LINK   ? palette->tones[MS_TONE_FOCUS].ink
                              : style & MS_PROSE_CODE ? palette->opcode
                              : paragraph->is_quoted  ? palette->dim
                                                      : palette->text,
                     .bold = style & MS_PROSE_BOLD || paragraph->kind == MS_PARAGRAPH_HEADING,
                     .italic = style & MS_PROSE_ITALIC,
                     .mono = style & MS_PROSE_CODE};
}

static void style_item(const Setter *setter, MsItem *item, const MsParagraph *paragraph,
                       Line line) {
  const uint8_t *styles = paragraph->styles->data;
  MsTextRun *runs = ms_arena_new0(setter->scene->arena, MsTextRun, line.end - line.start);
  uint32_t count = 0;
  for (uint32_t at = line.start; at < line.end; at++) {
    if (at == line.start || styles[at] != styles[at - 1])
      runs[count++] = run_of(setter, paragraph, styles[at]);
    runs[count - 1].length++;
  }
  item->fill = runs[0].color;
  if (count > 1 || styles[line.start]) {
    item->text.runs = runs;
    item->text.n_runs = count;
  }
}

/* Gives NULL for an empty line. */
static MsItem *draw_line(const Setter *setter, const MsParagraph *paragraph, Line line, MsRect rect,
                         MsAlign align) {
  if (line.end == line.start)
    return NULL;
  const char *text = ms_arena_strndup(setter->scene->arena, paragraph->text->str + line.start,
                                      line.end - line.start);
  MsItem *item = ms_draw_text(setter->scene, ms_rect_center(rect), align, text,
                              font_of(setter, paragraph), setter->palette->text);
  double spare = rect.width - line.width;
  item->bounds.x = rect.x + (align == MS_ALIGN_START ? 0
                             : align == MS_ALIGN_END ? spare
                                                     : spare / 2);
  item->bounds.width = line.width;
  if (paragraph->kind != MS_PARAGRAPH_CODE)
    style_item(setter, item, paragraph, line);
  return item;
}

static double indent_of(const Setter *setter, const MsParagraph *paragraph) {
  return round(MIN(paragraph->depth, DEEPEST_INDENT) * setter->size * INDENT);
}

static void draw_margin(const Setter *setter, const MsParagraph *paragraph, MsRect rect,
                        bool is_first) {
  MsColor accent = setter->palette->tones[MS_TONE_FOCUS].ink;
  if (paragraph->bullet && is_first)
    ms_draw_text(setter->scene,
                 (MsPoint){rect.x - setter->size * BULLET_GAP, ms_rect_center(rect).y},
                 MS_ALIGN_END, ms_arena_strdup(setter->scene->arena, paragraph->bullet),
                 (MsFont){.size = setter->size}, accent);
  if (paragraph->is_quoted)
    ms_draw_box(
        setter->scene,
        (MsRect){setter->prose->room.x + QUOTE_BAR_WIDTH, rect.y, QUOTE_BAR_WIDTH, rect.height}, 0,
        setter->palette->outline);
}

static void set_text(Setter *setter, const MsParagraph *paragraph) {
  MsFont font = font_of(setter, paragraph);
  double indent = indent_of(setter, paragraph);
  g_autoptr(GArray) lines = break_lines(paragraph, font, setter->prose->room.width - indent);
  /* A heading stays with the line that follows it. */
  make_room(setter, (lines->len + (paragraph->kind == MS_PARAGRAPH_HEADING)) * line_height(font));
  for (uint32_t i = 0; i < lines->len; i++) {
    MsRect rect = take(setter, indent, line_height(font));
    if (!draws(setter))
      continue;
    draw_margin(setter, paragraph, rect, i == 0);
    draw_line(setter, paragraph, g_array_index(lines, Line, i), rect,
              paragraph->depth > 0 ? MS_ALIGN_START : setter->prose->align);
  }
}

static void set_code(Setter *setter, const MsParagraph *paragraph) {
  MsFont font = font_of(setter, paragraph);
  double indent = indent_of(setter, paragraph);
  double padding = round(setter->size * CODE_PADDING);
  g_autoptr(GArray) lines =
      break_lines(paragraph, font, setter->prose->room.width - indent - 2 * padding);
  g_autofree uint8_t *tokens =
      setter->scene ? ms_code_classify(paragraph->text->str, paragraph->language) : NULL;
  for (uint32_t i = 0; i < lines->len; i++) {
    double above = i == 0 ? padding : 0;
    double below = i + 1 == lines->len ? padding : 0;
    MsRect rect = take(setter, indent, above + line_height(font) + below);
    if (!draws(setter))
      continue;
    Line line = g_array_index(lines, Line, i);
    ms_draw_box(setter->scene, rect, 0, setter->palette->tones[MS_TONE_MUTED].wash);
    MsItem *item = draw_line(
        setter, paragraph, line,
        (MsRect){rect.x + padding, rect.y + above, rect.width, line_height(font)}, MS_ALIGN_START);
    if (item)
      ms_code_color(setter->scene, item, tokens + line.start, setter->palette, 1);
  }
}

static void set_rule(Setter *setter, double indent, double width) {
  MsRect rect = take(setter, indent, 1);
  rect.width = MIN(rect.width, width);
  if (draws(setter))
    ms_draw_box(setter->scene, rect, 0, setter->palette->outline);
}

/* Columns that need less than an even share get what they need, and the others share the rest. */
static double *size_columns(const Setter *setter, const MsParagraph *cells, uint32_t count,
                            double room) {
  uint32_t n_columns = cells->n_columns;
  double *widths = g_new0(double, n_columns);
  for (uint32_t i = 0; i < count; i++)
    widths[i % n_columns] =
        MAX(widths[i % n_columns],
            ceil(next_line(&cells[i], 0, font_of(setter, &cells[i]), INFINITY).width +
                 2 * setter->size * CELL_PADDING + 1));
  double narrow = 0;
  double wide = 0;
  for (uint32_t c = 0; c < n_columns; c++)
    *(widths[c] <= room / n_columns ? &narrow : &wide) += widths[c];
  for (uint32_t c = 0; c < n_columns && narrow + wide > room; c++)
    if (widths[c] > room / n_columns)
      widths[c] *= (room - narrow) / wide;
  return widths;
}

static void set_row(Setter *setter, const MsParagraph *cells, const double *widths, double indent) {
  MsFont font = font_of(setter, cells);
  double padding = setter->size * CELL_PADDING;
  g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  uint32_t n_lines = 0;
  double width = 0;
  for (uint32_t c = 0; c < cells->n_columns; c++) {
    width += widths[c];
    GArray *lines = break_lines(&cells[c], font, widths[c] - 2 * padding);
    g_ptr_array_add(columns, lines);
    n_lines = MAX(n_lines, lines->len);
  }
  make_room(setter, n_lines * line_height(font) + padding + 1);
  setter->y += round(padding / 2);
  for (uint32_t i = 0; i < n_lines; i++) {
    MsRect rect = take(setter, indent, line_height(font));
    for (uint32_t c = 0; draws(setter) && c < columns->len; c++) {
      const GArray *lines = columns->pdata[c];
      if (i < lines->len)
        draw_line(setter, &cells[c], g_array_index(lines, Line, i),
                  (MsRect){rect.x + padding, rect.y, widths[c] - 2 * padding, rect.height},
                  cells[c].align);
      rect.x += widths[c];
    }
  }
  setter->y += floor(padding / 2);
  set_rule(setter, indent, width);
}

/* Returns how many of the paragraphs before `end` it has set. */
static uint32_t set_table(Setter *setter, const MsParagraph *cells, const MsParagraph *end) {
  uint32_t count = 1;
  while (cells + count < end && cells[count].kind == MS_PARAGRAPH_CELL && !cells[count].opens_table)
    count++;
  double indent = indent_of(setter, cells);
  g_autofree double *widths =
      size_columns(setter, cells, count, setter->prose->room.width - indent);
  for (uint32_t i = 0; i + cells->n_columns <= count; i += cells->n_columns)
    set_row(setter, cells + i, widths, indent);
  return count;
}

static void set_all(Setter *setter, const GArray *paragraphs) {
  for (uint32_t i = 0; i < paragraphs->len; i++) {
    const MsParagraph *paragraph = &g_array_index(paragraphs, MsParagraph, i);
    if (i > 0)
      setter->y += round(setter->size * PARAGRAPH_GAP * (paragraph->depth > 1 ? 0.4 : 1));
    if (paragraph->kind == MS_PARAGRAPH_CELL)
      i += set_table(setter, paragraph, paragraph + paragraphs->len - i) - 1;
    else if (paragraph->kind == MS_PARAGRAPH_CODE)
      set_code(setter, paragraph);
    else if (paragraph->kind == MS_PARAGRAPH_RULE)
      set_rule(setter, 0, INFINITY);
    else
      set_text(setter, paragraph);
  }
}

/* A setter that has measured all the text in the size that suits it. */
static Setter fit(const MsProse *prose, const GArray *paragraphs) {
  for (int size = prose->largest;; size = MAX(size - SIZE_STEP, prose->smallest)) {
    Setter setter = {.prose = prose, .size = (float)size};
    set_all(&setter, paragraphs);
    if (setter.page == 0 || size <= prose->smallest)
      return setter;
  }
}

uint32_t ms_prose_count_pages(const MsProse *prose) {
  g_autoptr(GArray) paragraphs = ms_prose_read(prose->markdown);
  return fit(prose, paragraphs).page + 1;
}

void ms_prose_draw(MsScene *scene, const MsProse *prose, uint32_t page, const MsPalette *palette) {
  g_autoptr(GArray) paragraphs = ms_prose_read(prose->markdown);
  Setter measured = fit(prose, paragraphs);
  MsProse placed = *prose;
  if (prose->is_centred && measured.page == 0)
    placed.room.y += floor(MAX(prose->room.height - measured.y, 0) / 2);
  Setter setter = {.prose = &placed,
                   .palette = palette,
                   .scene = scene,
                   .wanted = MIN(page, measured.page),
                   .size = measured.size};
  ms_draw_begin(scene, "text");
  set_all(&setter, paragraphs);
  ms_draw_end(scene);
}
