#include "scene/frame/ms-legend.h"

#include "scene/ms-draw.h"

#include <glib/gi18n-lib.h>

enum {
  SAMPLE_WIDTH = 24,
  SAMPLE_HEIGHT = 16,
  SAMPLE_RADIUS = 4,
  SAMPLE_GAP = 6,
  UNDERLINE_DROP = 7,
  LINE_HEIGHT = 24,
  GAP = 14,
};

#define RING_RADIUS 3.5
#define DIAMOND_REACH 4.5
#define HOT_LINE_WIDTH 4
#define SAMPLE_LINE_WIDTH 1.5F
#define LOOP_OUTLINE_OPACITY 0.5

/* In the order of the keys. */
static const char *const meanings[] = {
    NC_("legend", "added"),
    NC_("legend", "removed"),
    NC_("legend", "changed"),
    NC_("legend", "moved"),
    NC_("legend", "finding"),
    NC_("legend", "this step"),
    NC_("legend", "in a loop"),
    NC_("legend", "back edge"),
    NC_("legend", "assumed edge"),
    NC_("legend", "unknown opcode"),
    NC_("legend", "note"),
    NC_("legend", "falls through"),
    NC_("legend", "divergent branch"),
    NC_("legend", "runs often"),
};

const char *ms_legend_sign(MsLegendKeys key) {
  static const char *const signs[] = {"+", "−", "~", "↕", "!"};
  return key && key <= MS_LEGEND_FINDING ? signs[g_bit_nth_lsf(key, -1)] : NULL;
}

MsToneColors ms_legend_colors(MsLegendKeys key, const MsPalette *palette) {
  switch (key) {
  case MS_LEGEND_ADDED:
    return palette->tones[MS_TONE_GOOD];
  case MS_LEGEND_REMOVED:
  case MS_LEGEND_FINDING:
    return palette->tones[MS_TONE_BAD];
  case MS_LEGEND_CHANGED:
    return palette->changed;
  case MS_LEGEND_MOVED:
    return palette->tones[MS_TONE_PURPLE];
  case MS_LEGEND_FOCUS:
    return palette->tones[MS_TONE_FOCUS];
  case MS_LEGEND_LOOP:
  case MS_LEGEND_BACK_EDGE:
    return palette->loop;
  case MS_LEGEND_NOTE:
    return palette->note;
  default:
    return (MsToneColors){palette->edge, 0};
  }
}

void ms_legend_draw_fall(MsScene *scene, MsPoint start, const MsPalette *palette, MsColor ink,
                         double opacity) {
  MsRect ring = {start.x - RING_RADIUS, start.y + 1, 2 * RING_RADIUS, 2 * RING_RADIUS};
  ms_draw_outline(scene, ring, RING_RADIUS, ms_color_fade(ink, opacity), SAMPLE_LINE_WIDTH)->fill =
      ms_color_fade(palette->block, opacity);
  scene->legend |= MS_LEGEND_FALL_THROUGH;
}

void ms_legend_draw_divergence(MsScene *scene, MsPoint at, const MsPalette *palette,
                               double opacity) {
  MsPoint corners[] = {{at.x, at.y - DIAMOND_REACH},
                       {at.x + DIAMOND_REACH, at.y},
                       {at.x, at.y + DIAMOND_REACH},
                       {at.x - DIAMOND_REACH, at.y}};
  ms_draw_line(scene, corners, G_N_ELEMENTS(corners), 0, 0)->fill =
      ms_color_fade(palette->tones[MS_TONE_PURPLE].ink, opacity);
  scene->legend |= MS_LEGEND_DIVERGENT;
}

static void draw_sample(MsScene *scene, MsLegendKeys key, const MsPalette *palette, MsPoint at) {
  MsToneColors colors = ms_legend_colors(key, palette);
  MsPoint middle = {at.x + SAMPLE_WIDTH / 2.0, at.y};
  if (key == MS_LEGEND_DIVERGENT) {
    ms_legend_draw_divergence(scene, middle, palette, 1);
    return;
  }
  if (key == MS_LEGEND_HOT) {
    ms_draw_line(scene, (MsPoint[]){at, {at.x + SAMPLE_WIDTH, at.y}}, 2, colors.ink,
                 HOT_LINE_WIDTH);
    return;
  }
  if (key == MS_LEGEND_FALL_THROUGH) {
    MsPoint ends[] = {{middle.x, at.y - SAMPLE_HEIGHT / 2.0},
                      {middle.x, at.y + SAMPLE_HEIGHT / 2.0}};
    ms_draw_line(scene, ends, 2, colors.ink, SAMPLE_LINE_WIDTH);
    ms_legend_draw_fall(scene, ends[0], palette, colors.ink, 1);
    return;
  }
  if (key == MS_LEGEND_UNKNOWN_OPCODE) {
    ms_draw_text(scene, middle, MS_ALIGN_MIDDLE, "OP", MS_FONT_SMALL_CODE, palette->text);
    at.y += UNDERLINE_DROP;
  }
  if (key & (MS_LEGEND_BACK_EDGE | MS_LEGEND_ASSUMED_EDGE | MS_LEGEND_UNKNOWN_OPCODE)) {
    ms_draw_line(scene, (MsPoint[]){at, {at.x + SAMPLE_WIDTH, at.y}}, 2, colors.ink,
                 SAMPLE_LINE_WIDTH)
        ->dash = key == MS_LEGEND_BACK_EDGE ? MS_DASH_LONG : MS_DASH_DOTS;
    return;
  }
  MsItem *swatch =
      ms_draw_box(scene, (MsRect){at.x, at.y - SAMPLE_HEIGHT / 2.0, SAMPLE_WIDTH, SAMPLE_HEIGHT},
                  SAMPLE_RADIUS, colors.wash);
  if (key & (MS_LEGEND_FOCUS | MS_LEGEND_LOOP)) {
    swatch->stroke =
        key == MS_LEGEND_FOCUS ? colors.ink : ms_color_fade(colors.ink, LOOP_OUTLINE_OPACITY);
    swatch->line_width = SAMPLE_LINE_WIDTH;
  }
  if (ms_legend_sign(key))
    ms_draw_text(scene, middle, MS_ALIGN_MIDDLE, ms_legend_sign(key), MS_FONT_NAME, colors.ink);
}

double ms_legend_draw(MsScene *scene, MsLegendKeys keys, const MsPalette *palette, MsRect column) {
  MsPoint at = {column.x, column.y + LINE_HEIGHT / 2.0};
  ms_draw_begin(scene, "legend");
  for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++) {
    if (!(keys >> i & 1))
      continue;
    const char *meaning = g_dpgettext2(GETTEXT_PACKAGE, "legend", meanings[i]);
    double width = SAMPLE_WIDTH + SAMPLE_GAP + ms_text_width(meaning, MS_FONT_ASIDE);
    if (at.x > column.x && at.x + width > column.x + column.width)
      at = (MsPoint){column.x, at.y + LINE_HEIGHT};
    draw_sample(scene, 1 << i, palette, at);
    ms_draw_text(scene, (MsPoint){at.x + SAMPLE_WIDTH + SAMPLE_GAP, at.y}, MS_ALIGN_START, meaning,
                 MS_FONT_ASIDE, palette->dim);
    at.x += (int)width + GAP;
  }
  ms_draw_end(scene);
  return at.y + LINE_HEIGHT / 2.0 - column.y;
}
