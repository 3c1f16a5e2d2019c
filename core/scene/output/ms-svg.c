#include "scene/output/ms-svg.h"

#include "base/ms-put.h"

#include <math.h>
#include <string.h>

/* The class names have a prefix because the rules reach the whole of a page that embeds this. */
#define STYLE                                                                               \
  "<style>"                                                                                 \
  ".ms-code{font-family:'DejaVu Sans Mono',Menlo,'Liberation Mono',monospace;"              \
  "font-variant-ligatures:none;white-space:pre}"                                            \
  ".ms-prose{font-family:Cantarell,'Segoe UI','Helvetica Neue',sans-serif;white-space:pre}" \
  "</style>\n"

/* From this many cells on, a font with wide characters could push a run out of its box. */
enum {
  PINNED_CELLS = 6
};

/* With two decimals at most. printf would be slower, and would follow the locale. */
static void append_number(GString *out, double value) {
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
  append_number(ms_put(out, opening), value);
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

static void style_attributes(GString *out, bool bold, bool italic) {
  if (bold)
    ms_put(out, " font-weight=\"bold\"");
  if (italic)
    ms_put(out, " font-style=\"italic\"");
}

static void append_pair(GString *out, char command, double first, double second) {
  append_number(g_string_append_c(out, command), first);
  append_number(g_string_append_c(out, ' '), second);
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

static void finish_shape(GString *out, const MsItem *item) {
  if (item->fill)
    color_attributes(out, false, item->fill);
  else
    ms_put(out, " fill=\"none\"");
  if (item->stroke) {
    color_attributes(out, true, item->stroke);
    number_attribute(out, " stroke-width=\"", item->line_width);
  }
  if (item->dash) {
    ms_put(out, " stroke-dasharray=");
    append_pair(out, '"', ms_dash_pattern(item->dash)[0], ms_dash_pattern(item->dash)[1]);
    number_attribute(out, "\" stroke-dashoffset=\"", ms_dash_offset(item));
  }
  ms_put(out, "/>\n");
}

static void write_box(GString *out, const MsItem *item) {
  ms_put(out, "<rect");
  rect_attributes(out, item->bounds);
  if (item->radius > 0)
    number_attribute(out, " rx=\"", item->radius);
  finish_shape(out, item);
}

static void write_path(GString *out, const MsItem *item) {
  const MsPoint *points = item->path.points;
  ms_put(out, "<path");
  if (item->path.from) {
    text_attribute(out, " class=\"edge\" data-from=\"", item->path.from);
    text_attribute(out, " data-to=\"", item->path.to);
  }
  ms_put(out, " d=\"");
  append_pair(out, 'M', points[0].x, points[0].y);
  for (uint32_t i = 1; i < item->path.n_points; i++) {
    if (item->radius <= 0 || i + 1 == item->path.n_points) {
      append_pair(out, 'L', points[i].x, points[i].y);
      continue;
    }
    MsPoint enter, leave;
    ms_corner_round(&points[i], item->radius, &enter, &leave);
    append_pair(out, 'L', enter.x, enter.y);
    append_pair(out, 'Q', points[i].x, points[i].y);
    append_pair(out, ' ', leave.x, leave.y);
  }
  ms_put(out, item->fill ? "Z\"" : "\"");
  finish_shape(out, item);
}

/* Each run starts at its own cell, so a font's width cannot add up along a line: that is all that
 * librsvg heeds. Browsers also hold a run to its length. Punctuation, which is half of all runs,
 * takes the item's own colour and just follows on. */
static void write_runs(GString *out, const MsItem *item) {
  const char *at = item->text.string;
  double x = item->bounds.x;
  for (uint32_t i = 0; i < item->text.n_runs; at += item->text.runs[i++].length) {
    const MsTextRun *run = &item->text.runs[i];
    uint32_t cells = ms_text_cells(at, run->length);
    double width = cells * MS_CELL_EM * item->text.font.size;
    if (run->color == item->fill && cells < PINNED_CELLS) {
      append_escaped(out, at, run->length);
    } else {
      number_attribute(out, "<tspan x=\"", x);
      if (cells >= PINNED_CELLS)
        number_attribute(out, " textLength=\"", width);
      color_attributes(out, false, run->color);
      append_escaped(g_string_append_c(out, '>'), at, run->length);
      ms_put(out, "</tspan>");
    }
    x += width;
  }
}

static void write_prose_runs(GString *out, const MsItem *item) {
  const char *at = item->text.string;
  for (uint32_t i = 0; i < item->text.n_runs; at += item->text.runs[i++].length) {
    const MsTextRun *run = &item->text.runs[i];
    ms_put(out, "<tspan");
    if (run->mono)
      number_attribute(ms_put(out, " class=\"ms-code\""), " font-size=\"",
                       item->text.font.size * MS_INLINE_CODE_EM);
    style_attributes(out, run->bold, run->italic);
    color_attributes(out, false, run->color);
    append_escaped(g_string_append_c(out, '>'), at, run->length);
    ms_put(out, "</tspan>");
  }
}

static void write_plain_text(GString *out, const MsItem *item) {
  size_t length = strlen(item->text.string);
  if (item->text.font.mono && length >= PINNED_CELLS)
    number_attribute(out, " textLength=\"", item->bounds.width);
  append_escaped(g_string_append_c(out, '>'), item->text.string, length);
}

static void write_text(GString *out, const MsItem *item) {
  static const struct {
    double share;
    const char *attribute;
  } anchors[] = {
      [MS_ALIGN_START] = {0, ""},
      [MS_ALIGN_MIDDLE] = {0.5, " text-anchor=\"middle\""},
      [MS_ALIGN_END] = {1, " text-anchor=\"end\""},
  };
  MsFont font = item->text.font;
  ms_put(out, font.mono ? "<text class=\"ms-code\"" : "<text class=\"ms-prose\"");
  number_attribute(out, " x=\"",
                   item->bounds.x + item->bounds.width * anchors[item->text.align].share);
  number_attribute(out, " y=\"", ms_rect_center(item->bounds).y + font.size * MS_BASELINE_EM);
  number_attribute(out, " font-size=\"", font.size);
  ms_put(out, anchors[item->text.align].attribute);
  style_attributes(out, font.bold, font.italic);
  color_attributes(out, false, item->fill);
  if (item->text.n_runs > 0)
    (font.mono ? write_runs : write_prose_runs)(g_string_append_c(out, '>'), item);
  else
    write_plain_text(out, item);
  ms_put(out, "</text>\n");
}

static void write_image(GString *out, const MsItem *item) {
  g_autofree char *data = g_base64_encode(g_bytes_get_data(item->image.bytes, NULL),
                                          g_bytes_get_size(item->image.bytes));
  rect_attributes(ms_put(out, "<image"), item->bounds);
  ms_put(out, " preserveAspectRatio=\"none\" href=\"data:image/png;base64,");
  ms_put(ms_put(out, data), "\"/>\n");
}

/* An inner <svg> clips without an id, which could clash in a page of several pictures. Its viewBox
 * keeps the root's coordinates. */
static void write_group(GString *out, const MsItem *item) {
  bool clips = !ms_rect_is_empty(item->bounds);
  text_attribute(out, clips ? "<svg class=\"" : "<g class=\"", item->group.role);
  if (item->group.block)
    text_attribute(out, " data-block=\"", item->group.block);
  if (clips) {
    rect_attributes(out, item->bounds);
    view_box_attribute(out, item->bounds);
  }
  ms_put(out, ">\n");
}

void ms_svg_write_item(GString *out, const MsItem *item) {
  switch (item->kind) {
  case MS_ITEM_BOX:
    write_box(out, item);
    break;
  case MS_ITEM_PATH:
    write_path(out, item);
    break;
  case MS_ITEM_TEXT:
    write_text(out, item);
    break;
  case MS_ITEM_IMAGE:
    write_image(out, item);
    break;
  case MS_ITEM_BEGIN:
    write_group(out, item);
    break;
  case MS_ITEM_END:
    ms_put(out, ms_rect_is_empty(item->bounds) ? "</g>\n" : "</svg>\n");
    break;
  }
}

void ms_svg_begin(GString *out, MsRect bounds, MsColor background, const char *title) {
  ms_put(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" xml:space=\"preserve\"");
  number_attribute(out, " width=\"", bounds.width);
  number_attribute(out, " height=\"", bounds.height);
  view_box_attribute(out, bounds);
  ms_put(out, ">\n");
  if (title) {
    g_autoptr(GString) clean = g_string_new(NULL);
    ms_text_append_clean(clean, title, strlen(title));
    append_escaped(ms_put(out, "<title>"), clean->str, clean->len);
    ms_put(out, "</title>\n");
  }
  ms_put(out, STYLE);
  if (background)
    write_box(out, &(MsItem){.bounds = bounds, .fill = background});
}

void ms_svg_end(GString *out) {
  ms_put(out, "</svg>\n");
}

void ms_svg_write(GString *out, const MsScene *scene, const char *title) {
  ms_svg_begin(out, scene->bounds, scene->background, title);
  for (size_t i = 0; i < scene->items->len; i++)
    ms_svg_write_item(out, ms_scene_item(scene, i));
  ms_svg_end(out);
}
