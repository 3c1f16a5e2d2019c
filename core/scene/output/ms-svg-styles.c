#include "scene/output/ms-svg-styles.h"

#include "base/ms-put.h"
#include "scene/output/ms-svg.h"

typedef struct {
  MsSvgStyle style;
  char name[12];
} Rule;

struct MsSvgStyles {
  GPtrArray *rules;
  GHashTable *set;
};

static guint hash_style(const void *key) {
  const MsSvgStyle *style = key;
  return (style->fill * 31 + style->stroke) * 31 + (guint)(style->font_size * 100);
}

static gboolean same_style(const void *first, const void *second) {
  const MsSvgStyle *a = first, *b = second;
  return a->fill == b->fill && a->stroke == b->stroke && a->line_width == b->line_width &&
         a->dash == b->dash && a->font_size == b->font_size && a->align == b->align &&
         a->bold == b->bold && a->italic == b->italic;
}

MsSvgStyles *ms_svg_styles_new(void) {
  MsSvgStyles *styles = g_new(MsSvgStyles, 1);
  *styles = (MsSvgStyles){.rules = g_ptr_array_new_with_free_func(g_free),
                          .set = g_hash_table_new(hash_style, same_style)};
  return styles;
}

void ms_svg_styles_free(MsSvgStyles *styles) {
  g_hash_table_unref(styles->set);
  g_ptr_array_unref(styles->rules);
  g_free(styles);
}

void ms_svg_styles_append_class(MsSvgStyles *styles, GString *out, const MsSvgStyle *style) {
  Rule *rule = g_hash_table_lookup(styles->set, style);
  if (!rule) {
    rule = g_new(Rule, 1);
    rule->style = *style;
    g_snprintf(rule->name, sizeof rule->name, "s%x", styles->rules->len);
    g_ptr_array_add(styles->rules, rule);
    g_hash_table_add(styles->set, rule);
  }
  ms_put(out, rule->name);
}

static void put_color(GString *out, const char *property, MsColor color) {
  if (!color)
    g_string_append_printf(out, "%s:none;", property);
  else if ((color & 0xff) == 0xff)
    g_string_append_printf(out, "%s:#%06x;", property, color >> 8);
  else
    g_string_append_printf(out, "%s:#%08x;", property, color);
}

static void put_measures(GString *out, const MsSvgStyle *style) {
  static const char *const anchors[] = {[MS_ALIGN_START] = "",
                                        [MS_ALIGN_MIDDLE] = "text-anchor:middle;",
                                        [MS_ALIGN_END] = "text-anchor:end;"};
  if (style->stroke) {
    ms_svg_append_number(ms_put(out, "stroke-width:"), style->line_width);
    ms_put(out, ";");
  }
  if (style->dash) {
    ms_svg_append_number(ms_put(out, "stroke-dasharray:"), ms_dash_pattern(style->dash)[0]);
    ms_svg_append_number(ms_put(out, " "), ms_dash_pattern(style->dash)[1]);
    ms_put(out, ";");
  }
  if (style->font_size > 0) {
    ms_svg_append_number(ms_put(out, "font-size:"), style->font_size);
    ms_put(out, "px;");
  }
  ms_put(out, anchors[style->align]);
  ms_put(out, style->bold ? "font-weight:bold;" : "");
  ms_put(out, style->italic ? "font-style:italic;" : "");
}

static void begin_rule(GString *out, const Rule *rule, MsColor fill, MsColor stroke) {
  g_string_append_printf(out, ".%s{", rule->name);
  put_color(out, "fill", fill);
  if (stroke)
    put_color(out, "stroke", stroke);
}

void ms_svg_styles_write(const MsSvgStyles *styles, GString *out) {
  for (uint32_t i = 0; i < styles->rules->len; i++) {
    const Rule *rule = styles->rules->pdata[i];
    begin_rule(out, rule, rule->style.fill, rule->style.stroke);
    put_measures(out, &rule->style);
    ms_put(out, "}");
  }
}

void ms_svg_styles_write_recolored(const MsSvgStyles *styles, GString *out, const MsPalette *from,
                                   const MsPalette *to) {
  for (uint32_t i = 0; i < styles->rules->len; i++) {
    const Rule *rule = styles->rules->pdata[i];
    MsSvgStyle style = rule->style;
    begin_rule(out, rule, style.fill ? ms_color_translate(style.fill, from, to) : 0,
               style.stroke ? ms_color_translate(style.stroke, from, to) : 0);
    ms_put(out, "}");
  }
}
