#include "scene/output/ms-typesetter.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

#define PROSE_FAMILY "Cantarell,sans-serif"

enum {
  MEASURING_SIZE = 2048, /* The em of most fonts, at which no rounding changes a width. */
  MOST_GLYPHS = 512,
  PLACES_PER_UNIT = 1000, /* For a glyph. A PDF would spell out the noise of floating point. */
  N_FACES = 8,            /* Mono or not, bold or not, italic or not. */
};

typedef struct {
  PangoFontDescription *description;
  cairo_font_face_t *face; /* NULL if the system has no font at all. */
  double exact;            /* Fits a monospace font to the cells, so that a PDF needs no kerning. */
  double shrink; /* The same on the screen, where a font that nearly fits is left alone. */
} Face;

struct MsTypesetter {
  PangoContext *context;
  char *code_family;
  Face faces[N_FACES]; /* Each is loaded when it is first used. */
  const Face *face;    /* What the cairo context has now. */
  double size;
  bool on_pixels;
};

void ms_cairo_set_color(cairo_t *cr, MsColor color) {
  cairo_set_source_rgba(cr, (color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0,
                        (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
}

static Face load_face(PangoContext *context, const char *family, MsFont style) {
  Face face = {.description = pango_font_description_new(), .exact = 1, .shrink = 1};
  pango_font_description_set_family(face.description, family);
  pango_font_description_set_weight(face.description,
                                    style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_style(face.description,
                                   style.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_font_description_set_absolute_size(face.description, MEASURING_SIZE * PANGO_SCALE);
  g_autoptr(PangoFont) font = pango_context_load_font(context, face.description);
  cairo_scaled_font_t *scaled =
      font ? pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)) : NULL;
  if (!scaled)
    return face;
  face.face = cairo_font_face_reference(cairo_scaled_font_get_font_face(scaled));
  cairo_text_extents_t extents;
  cairo_scaled_font_text_extents(scaled, "M", &extents);
  if (style.mono && extents.x_advance > MS_CELL_EM * MEASURING_SIZE)
    face.exact = MS_CELL_EM * MEASURING_SIZE / extents.x_advance;
  face.shrink = face.exact < 0.98 ? face.exact : 1;
  return face;
}

MsTypesetter *ms_typesetter_new(const char *mono_family) {
  MsTypesetter *typesetter = g_new0(MsTypesetter, 1);
  typesetter->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  typesetter->code_family =
      mono_family ? g_strconcat(mono_family, ",monospace", NULL) : g_strdup("monospace");
  return typesetter;
}

void ms_typesetter_free(MsTypesetter *typesetter) {
  for (int i = 0; i < N_FACES; i++) {
    pango_font_description_free(typesetter->faces[i].description);
    cairo_font_face_destroy(typesetter->faces[i].face);
  }
  g_free(typesetter->code_family);
  g_object_unref(typesetter->context);
  g_free(typesetter);
}

void ms_typesetter_begin(MsTypesetter *typesetter, cairo_t *cr, bool on_pixels) {
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options,
                                    on_pixels ? CAIRO_HINT_STYLE_SLIGHT : CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options,
                                      on_pixels ? CAIRO_HINT_METRICS_ON : CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(cr, options);
  cairo_font_options_destroy(options);
  pango_cairo_update_context(cr, typesetter->context);
  typesetter->face = NULL;
  typesetter->on_pixels = on_pixels;
}

/* On the screen sizes come in steps, or a zoom would rasterise every letter anew for each frame. */
static void choose_font(MsTypesetter *typesetter, cairo_t *cr, MsFont font, double scale) {
  Face *face = &typesetter->faces[font.mono | font.bold << 1 | font.italic << 2];
  if (!face->description) {
    /* A context of its own, as the shared one is hinted and scaled for the last target. */
    PangoContext *plain = pango_font_map_create_context(pango_cairo_font_map_get_default());
    *face = load_face(plain, font.mono ? typesetter->code_family : PROSE_FAMILY, font);
    g_object_unref(plain);
  }
  double size = font.size * scale * (typesetter->on_pixels ? face->shrink : face->exact);
  if (typesetter->on_pixels)
    size = MAX(round(size * 3), 1) / 3;
  if (face == typesetter->face && size == typesetter->size)
    return;
  cairo_set_font_face(cr, face->face);
  cairo_set_font_size(cr, size);
  typesetter->face = face;
  typesetter->size = size;
}

/* Whether each character is one glyph of one cell, whatever stands beside it. */
static bool needs_no_shaping(const char *text, size_t length) {
  for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
    gunichar c = (guchar)*at < 0x80 ? 0 : g_utf8_get_char(at);
    if (c >= 0x300 && (c < 0x2010 || c >= 0x2300 || ms_char_cells(c) != 1))
      return false;
  }
  return length < MOST_GLYPHS;
}

/* Fills `glyphs` from the origin on, and returns their number; 0 if it takes Pango. */
static int find_glyphs(cairo_t *cr, const char *text, cairo_glyph_t *glyphs) {
  size_t length = strlen(text);
  int count = MOST_GLYPHS;
  if (!needs_no_shaping(text, length) ||
      cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(cr), 0, 0, text, (int)length, &glyphs,
                                       &count, NULL, NULL, NULL) != CAIRO_STATUS_SUCCESS)
    return 0;
  for (int i = 0; i < count; i++)
    if (glyphs[i].index == 0)
      return 0;
  return count;
}

static double aligned_x(MsRect rect, MsAlign align, double width) {
  return rect.x + (rect.width - width) * (align == MS_ALIGN_START ? 0
                                          : align == MS_ALIGN_END ? 1
                                                                  : 0.5);
}

static void place_glyphs(cairo_t *cr, const MsItem *item, MsRect rect, cairo_glyph_t *glyphs,
                         int count) {
  if (item->text.font.mono) {
    for (int i = 0; i < count; i++)
      glyphs[i] = (cairo_glyph_t){
          glyphs[i].index,
          round((rect.x + i * rect.width / count) * PLACES_PER_UNIT) / PLACES_PER_UNIT, rect.y};
    return;
  }
  cairo_text_extents_t last;
  cairo_glyph_extents(cr, &glyphs[count - 1], 1, &last);
  double natural = glyphs[count - 1].x + last.x_advance;
  double squeeze = natural > rect.width ? rect.width / natural : 1;
  double x = aligned_x(rect, item->text.align, natural * squeeze);
  for (int i = 0; i < count; i++)
    glyphs[i] = (cairo_glyph_t){glyphs[i].index, x + glyphs[i].x * squeeze, rect.y};
}

static PangoLayout *lay_out(const MsTypesetter *typesetter, const char *text, size_t length) {
  PangoLayout *layout = pango_layout_new(typesetter->context);
  pango_font_description_set_absolute_size(typesetter->face->description,
                                           typesetter->size * PANGO_SCALE);
  pango_layout_set_font_description(layout, typesetter->face->description);
  pango_layout_set_text(layout, text, (int)length);
  return layout;
}

static void show_layout(cairo_t *cr, PangoLayout *layout, MsRect rect, MsAlign align) {
  int natural;
  pango_layout_get_pixel_size(layout, &natural, NULL);
  double squeeze = natural > rect.width && rect.width > 0 ? rect.width / natural : 1;
  cairo_save(cr);
  cairo_translate(cr, aligned_x(rect, align, natural * squeeze), rect.y);
  cairo_scale(cr, squeeze, 1);
  cairo_move_to(cr, 0, 0);
  pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(layout, 0));
  cairo_restore(cr);
  cairo_new_path(cr);
}

static void style_run(const MsTypesetter *typesetter, PangoAttrList *list, const MsTextRun *run,
                      uint32_t start) {
  const uint16_t widen = 0x101; /* From 8 bits to 16. */
  PangoAttribute *attributes[] = {
      pango_attr_foreground_new((run->color >> 24) * widen, (run->color >> 16 & 0xff) * widen,
                                (run->color >> 8 & 0xff) * widen),
      /* Pango takes an alpha of 0 for none given. */
      pango_attr_foreground_alpha_new(MAX((run->color & 0xff) * widen, 1)),
      run->bold ? pango_attr_weight_new(PANGO_WEIGHT_BOLD) : NULL,
      run->italic ? pango_attr_style_new(PANGO_STYLE_ITALIC) : NULL,
      run->mono ? pango_attr_family_new(typesetter->code_family) : NULL,
      run->mono ? pango_attr_scale_new(MS_INLINE_CODE_EM) : NULL,
  };
  for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
    if (!attributes[i])
      continue;
    attributes[i]->start_index = start;
    attributes[i]->end_index = start + run->length;
    pango_attr_list_insert(list, attributes[i]);
  }
}

static void show_styled_prose(const MsTypesetter *typesetter, cairo_t *cr, const MsItem *item,
                              MsRect rect) {
  g_autoptr(PangoLayout) layout = lay_out(typesetter, item->text.string, strlen(item->text.string));
  g_autoptr(PangoAttrList) list = pango_attr_list_new();
  for (uint32_t i = 0, start = 0; i < item->text.n_runs; start += item->text.runs[i++].length)
    style_run(typesetter, list, &item->text.runs[i], start);
  pango_layout_set_attributes(layout, list);
  show_layout(cr, layout, rect, item->text.align);
}

void ms_typesetter_draw(MsTypesetter *typesetter, cairo_t *cr, const MsItem *item, MsRect rect,
                        double scale) {
  MsFont font = item->text.font;
  const char *text = item->text.string;
  choose_font(typesetter, cr, font, scale);
  rect.y += rect.height / 2 + font.size * scale * MS_BASELINE_EM;
  rect.y = typesetter->on_pixels ? round(rect.y) : rect.y;
  if (!font.mono && item->text.n_runs > 0) {
    show_styled_prose(typesetter, cr, item, rect);
    return;
  }
  cairo_glyph_t glyphs[MOST_GLYPHS];
  int n_glyphs = find_glyphs(cr, text, glyphs);
  if (n_glyphs > 0)
    place_glyphs(cr, item, rect, glyphs, n_glyphs);

  MsTextRun whole = {strlen(text), item->fill};
  const MsTextRun *runs = item->text.n_runs ? item->text.runs : &whole;
  double cell = font.size * scale * MS_CELL_EM;
  for (uint32_t i = 0, done = 0; i < MAX(item->text.n_runs, 1); text += runs[i++].length) {
    uint32_t cells = ms_text_cells(text, runs[i].length);
    MsRect room = item->text.n_runs ? (MsRect){rect.x + done * cell, rect.y, cells * cell} : rect;
    ms_cairo_set_color(cr, runs[i].color);
    if (n_glyphs > 0) {
      cairo_show_glyphs(cr, glyphs + done, (int)cells);
    } else {
      g_autoptr(PangoLayout) layout = lay_out(typesetter, text, runs[i].length);
      show_layout(cr, layout, room, item->text.align);
    }
    done += cells;
  }
}
