#include "scene/output/ms-svg.h"

#include "base/ms-put.h"

#include <math.h>
#include <string.h>

/* From this many cells on, a font with wide characters could push a run out of its box. */
enum {
  PINNED_CELLS = 6
};

/* printf would be slower, and would follow the locale. */
void ms_svg_append_number(GString *out, double value) {
  char digits[32];
  char *end = digits + sizeof digits;
  char *at = end;
  long long hundredths = llrint(value * 100);
  unsigned long long rest = llabs(hundredths);
  if (rest % 10)
    *--at = (char)('0' + rest % 10);
  if (rest % 100) {
    *--at = (char)('0' + rest / 10 % 10);
    *--at = '.';
  }
  rest /= 100;
  do
    *--at = (char)('0' + rest % 10);
  while (rest /= 10);
  if (hundredths < 0)
    *--at = '-';
  ms_put_bytes(out, at, end - at);
}

static void append_escaped(GString *out, const char *text, size_t length) {
  const char *plain = text;
  for (const char *at = text; at < text + length; at++) {
    const char *entity = *at == '<'   ? "&lt;"
                         : *at == '>' ? "&gt;"
                         : *at == '&' ? "&amp;"
                         : *at == '"' ? "&quot;"
                                      : NULL;
    if (entity) {
      ms_put(ms_put_bytes(out, plain, at - plain), entity);
      plain = at + 1;
    }
  }
  ms_put_bytes(out, plain, text + length - plain);
}

/* `opening` is the name with what surrounds it: ` x="`. */
static inline void number_attribute(GString *out, const char *opening, double value) {
  ms_svg_append_number(ms_put(out, opening), value);
  g_string_append_c(out, '"');
}

static void text_attribute(GString *out, const char *opening, const char *value) {
  append_escaped(ms_put(out, opening), value, strlen(value));
  g_string_append_c(out, '"');
}

static void color_attributes(GString *out, bool stroke, MsColor color) {
  char hex[] = "#000000\"";
  for (int i = 0; i < 6; i++)
    hex[1 + i] = "0123456789abcdef"[(color >> (28 - 4 * i)) & 0xf];
  ms_put(ms_put(out, stroke ? " stroke=\"" : " fill=\""), hex);
  if ((color & 0xff) != 0xff)
    number_attribute(out, stroke ? " stroke-opacity=\"" : " fill-opacity=\"",
                     (color & 0xff) / 255.0);
}

static void append_pair(GString *out, char command, double first, double second) {
  ms_svg_append_number(g_string_append_c(out, command), first);
  ms_svg_append_number(g_string_append_c(out, ' '), second);
}

static void rect_attributes(GString *out, MsRect rect) {
  number_attribute(out, " x=\"", rect.x);
  number_attribute(out, " y=\"", rect.y);
  number_attribute(out, " width=\"", rect.width);
  number_attribute(out, " height=\"", rect.height);
}

static void view_box_attribute(GString *out, MsRect rect) {
  ms_put(out, " viewBox=");
  append_pair(out, '"', rect.x, rect.y);
  append_pair(out, ' ', rect.width, rect.height);
  g_string_append_c(out, '"');
}

static MsRect moved(const MsSvgWriter *writer, MsRect rect) {
  return ms_rect_move(rect, (MsPoint){-writer->origin.x, -writer->origin.y});
}

static void plain_attributes(GString *out, const MsSvgStyle *style) {
  static const char *const anchors[] = {[MS_ALIGN_START] = "",
                                        [MS_ALIGN_MIDDLE] = " text-anchor=\"middle\"",
                                        [MS_ALIGN_END] = " text-anchor=\"end\""};
  if (style->font_size > 0)
    number_attribute(out, " font-size=\"", style->font_size);
  ms_put(out, anchors[style->align]);
  if (style->bold)
    ms_put(out, " font-weight=\"bold\"");
  if (style->italic)
    ms_put(out, " font-style=\"italic\"");
  if (style->fill)
    color_attributes(out, false, style->fill);
  else
    ms_put(out, " fill=\"none\"");
  if (style->stroke) {
    color_attributes(out, true, style->stroke);
    number_attribute(out, " stroke-width=\"", style->line_width);
  }
  if (style->dash) {
    ms_put(out, " stroke-dasharray=");
    append_pair(out, '"', ms_dash_pattern(style->dash)[0], ms_dash_pattern(style->dash)[1]);
    g_string_append_c(out, '"');
  }
}

/* An element's style is in its class, at the start of its tag, or else in attributes at the end. */
typedef struct {
  GString *out;
  MsSvgStyles *styles;
  MsSvgStyle style;
} Tag;

/* `class_name` may be NULL. */
static void begin_tag(const Tag *tag, const char *opening, const char *class_name) {
  ms_put(tag->out, opening);
  if (!class_name && !tag->styles)
    return;
  ms_put(ms_put(tag->out, " class=\""), class_name ? class_name : "");
  if (tag->styles)
    ms_svg_styles_append_class(tag->styles, ms_put(tag->out, class_name ? " " : ""), &tag->style);
  g_string_append_c(tag->out, '"');
}

static void end_tag(const Tag *tag, const char *ending) {
  if (!tag->styles)
    plain_attributes(tag->out, &tag->style);
  ms_put(tag->out, ending);
}

static Tag shape_tag(const MsSvgWriter *writer, const MsItem *item) {
  return (Tag){writer->out,
               writer->styles,
               {.fill = item->fill,
                .stroke = item->stroke,
                .line_width = item->line_width,
                .dash = item->dash}};
}

static void write_box(const MsSvgWriter *writer, const MsItem *item) {
  Tag tag = shape_tag(writer, item);
  begin_tag(&tag, "<rect", NULL);
  rect_attributes(writer->out, moved(writer, item->bounds));
  if (item->radius > 0)
    number_attribute(writer->out, " rx=\"", item->radius);
  end_tag(&tag, "/>\n");
}

static void append_point(const MsSvgWriter *writer, char command, MsPoint point) {
  append_pair(writer->out, command, point.x - writer->origin.x, point.y - writer->origin.y);
}

static void write_path(const MsSvgWriter *writer, const MsItem *item) {
  GString *out = writer->out;
  const MsPoint *points = item->path.points;
  Tag tag = shape_tag(writer, item);
  begin_tag(&tag, "<path", item->path.from ? "edge" : NULL);
  if (item->path.from) {
    text_attribute(out, " data-from=\"", item->path.from);
    text_attribute(out, " data-to=\"", item->path.to);
  }
  ms_put(out, " d=\"");
  append_point(writer, 'M', points[0]);
  for (uint32_t i = 1; i < item->path.n_points; i++) {
    if (item->radius <= 0 || i + 1 == item->path.n_points) {
      append_point(writer, 'L', points[i]);
      continue;
    }
    MsPoint enter, leave;
    ms_corner_round(&points[i], item->radius, &enter, &leave);
    append_point(writer, 'L', enter);
    append_point(writer, 'Q', points[i]);
    append_point(writer, ' ', leave);
  }
  ms_put(out, item->fill ? "Z\"" : "\"");
  if (item->dash)
    number_attribute(out, " stroke-dashoffset=\"", ms_dash_offset(item));
  end_tag(&tag, "/>\n");
}

static void end_span(const Tag *tag, const char *text, size_t length) {
  end_tag(tag, ">");
  append_escaped(tag->out, text, length);
  ms_put(tag->out, "</tspan>");
}

/* Each run starts at its own cell, so a font's width cannot add up along a line: that is all that
 * librsvg heeds. Browsers also hold a run to its length. Punctuation, which is half of all runs,
 * takes the item's own colour and just follows on. */
static void write_pinned_runs(const MsSvgWriter *writer, const MsItem *item) {
  const char *at = item->text.string;
  double x = item->bounds.x - writer->origin.x;
  for (uint32_t i = 0; i < item->text.n_runs; at += item->text.runs[i++].length) {
    const MsTextRun *run = &item->text.runs[i];
    uint32_t cells = ms_text_cells(at, run->length);
    double width = cells * MS_CELL_EM * item->text.font.size;
    if (run->color == item->fill && cells < PINNED_CELLS) {
      append_escaped(writer->out, at, run->length);
    } else {
      Tag tag = {writer->out, writer->styles, {.fill = run->color}};
      begin_tag(&tag, "<tspan", NULL);
      number_attribute(writer->out, " x=\"", x);
      if (cells >= PINNED_CELLS)
        number_attribute(writer->out, " textLength=\"", width);
      end_span(&tag, at, run->length);
    }
    x += width;
  }
}

static void write_flowing_runs(const MsSvgWriter *writer, const MsItem *item) {
  const char *at = item->text.string;
  for (uint32_t i = 0; i < item->text.n_runs; at += item->text.runs[i++].length) {
    const MsTextRun *run = &item->text.runs[i];
    if (run->color == item->fill && !run->bold && !run->italic && !run->mono) {
      append_escaped(writer->out, at, run->length);
      continue;
    }
    Tag tag = {writer->out,
               writer->styles,
               {.fill = run->color,
                .font_size = run->mono ? (float)(item->text.font.size * MS_INLINE_CODE_EM) : 0,
                .bold = run->bold,
                .italic = run->italic}};
    begin_tag(&tag, "<tspan", run->mono ? "ms-code" : NULL);
    end_span(&tag, at, run->length);
  }
}

static void write_text(const MsSvgWriter *writer, const MsItem *item) {
  static const double shares[] = {
      [MS_ALIGN_START] = 0, [MS_ALIGN_MIDDLE] = 0.5, [MS_ALIGN_END] = 1};
  GString *out = writer->out;
  MsFont font = item->text.font;
  MsRect rect = moved(writer, item->bounds);
  const char *text = item->text.string;
  size_t length = strlen(text);
  /* A document with styles is for browsers, which hold a whole line to its length. */
  bool pins_runs = font.mono && item->text.n_runs > 0 && !(writer->styles && g_str_is_ascii(text));
  Tag tag = {out,
             writer->styles,
             {.fill = item->fill,
              .font_size = font.size,
              .align = item->text.align,
              .bold = font.bold,
              .italic = font.italic}};
  begin_tag(&tag, "<text", !font.mono ? "ms-prose" : writer->is_within_code ? NULL : "ms-code");
  number_attribute(out, " x=\"", rect.x + rect.width * shares[item->text.align]);
  number_attribute(out, " y=\"", ms_rect_center(rect).y + font.size * MS_BASELINE_EM);
  if (font.mono && !pins_runs && length >= PINNED_CELLS)
    number_attribute(out, " textLength=\"", rect.width);
  end_tag(&tag, ">");
  if (item->text.n_runs == 0)
    append_escaped(out, text, length);
  else
    (pins_runs ? write_pinned_runs : write_flowing_runs)(writer, item);
  ms_put(out, "</text>\n");
}

static void write_image(const MsSvgWriter *writer, const MsItem *item) {
  g_autofree char *data = g_base64_encode(g_bytes_get_data(item->image.bytes, NULL),
                                          g_bytes_get_size(item->image.bytes));
  rect_attributes(ms_put(writer->out, "<image"), moved(writer, item->bounds));
  ms_put(writer->out, " preserveAspectRatio=\"none\" href=\"data:image/png;base64,");
  ms_put(ms_put(writer->out, data), "\"/>\n");
}

/* An inner <svg> clips without an id, which could clash in a page of several pictures. Its viewBox
 * keeps the root's coordinates. */
static void write_group(const MsSvgWriter *writer, const MsItem *item) {
  GString *out = writer->out;
  bool clips = !ms_rect_is_empty(item->bounds);
  text_attribute(out, clips ? "<svg class=\"" : "<g class=\"", item->group.role);
  if (item->group.block)
    text_attribute(out, " data-block=\"", item->group.block);
  if (clips) {
    rect_attributes(out, moved(writer, item->bounds));
    view_box_attribute(out, moved(writer, item->bounds));
  }
  ms_put(out, ">\n");
}

void ms_svg_write_item(const MsSvgWriter *writer, const MsItem *item) {
  switch (item->kind) {
  case MS_ITEM_BOX:
    write_box(writer, item);
    break;
  case MS_ITEM_PATH:
    write_path(writer, item);
    break;
  case MS_ITEM_TEXT:
    write_text(writer, item);
    break;
  case MS_ITEM_IMAGE:
    write_image(writer, item);
    break;
  case MS_ITEM_BEGIN:
    write_group(writer, item);
    break;
  case MS_ITEM_END:
    ms_put(writer->out, ms_rect_is_empty(item->bounds) ? "</g>\n" : "</svg>\n");
    break;
  }
}

/* With a `points_per_unit` of 0, the size is in pixels. */
static void begin_document(GString *out, const MsScene *scene, const char *title,
                           double points_per_unit) {
  const char *unit = points_per_unit > 0 ? "pt\"" : "\"";
  double scale = points_per_unit > 0 ? points_per_unit : 1;
  ms_put(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" xml:space=\"preserve\"");
  ms_svg_append_number(ms_put(out, " width=\""), scene->bounds.width * scale);
  ms_svg_append_number(ms_put(ms_put(out, unit), " height=\""), scene->bounds.height * scale);
  view_box_attribute(ms_put(out, unit), scene->bounds);
  ms_put(out, ">\n");
  if (title) {
    g_autoptr(GString) clean = g_string_new(NULL);
    ms_text_append_clean(clean, title, strlen(title));
    append_escaped(ms_put(out, "<title>"), clean->str, clean->len);
    ms_put(out, "</title>\n");
  }
  ms_put(out, "<style>" MS_SVG_FONT_RULES "</style>\n");
  if (scene->background)
    write_box(&(MsSvgWriter){.out = out},
              &(MsItem){.bounds = scene->bounds, .fill = scene->background});
}

void ms_svg_begin(GString *out, MsRect bounds, MsColor background, const char *title) {
  begin_document(out, &(MsScene){.bounds = bounds, .background = background}, title, 0);
}

void ms_svg_end(GString *out) {
  ms_put(out, "</svg>\n");
}

void ms_svg_write_for_print(GString *out, const MsScene *scene, const char *title,
                            double points_per_unit) {
  begin_document(out, scene, title, points_per_unit);
  MsSvgWriter writer = {.out = out};
  for (size_t i = 0; i < scene->items->len; i++)
    ms_svg_write_item(&writer, ms_scene_item(scene, i));
  ms_svg_end(out);
}

void ms_svg_write(GString *out, const MsScene *scene, const char *title) {
  ms_svg_write_for_print(out, scene, title, 0);
}
