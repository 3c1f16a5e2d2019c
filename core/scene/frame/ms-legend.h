/* The legend of an export: a sample and a few words for each sign that its graphs use. */
#pragma once

#include "scene/ms-scene.h"

typedef enum {
  MS_LEGEND_ADDED = 1 << 0,
  MS_LEGEND_REMOVED = 1 << 1,
  MS_LEGEND_CHANGED = 1 << 2,
  MS_LEGEND_MOVED = 1 << 3,
  MS_LEGEND_FINDING = 1 << 4,
  MS_LEGEND_FOCUS = 1 << 5,
  MS_LEGEND_LOOP = 1 << 6,
  MS_LEGEND_BACK_EDGE = 1 << 7,
  MS_LEGEND_ASSUMED_EDGE = 1 << 8,
  MS_LEGEND_UNKNOWN_OPCODE = 1 << 9,
  MS_LEGEND_NOTE = 1 << 10,
  MS_LEGEND_FALL_THROUGH = 1 << 11,
  MS_LEGEND_DIVERGENT = 1 << 12,
  MS_LEGEND_HOT = 1 << 13,
} MsLegendKeys;

/* The sign that goes with a key's colours, or NULL; and those colours. */
const char *ms_legend_sign(MsLegendKeys key);
MsToneColors ms_legend_colors(MsLegendKeys key, const MsPalette *palette);

/* The ring that marks a fall-through, under the point at which its edge leaves a block. */
void ms_legend_draw_fall(MsScene *scene, MsPoint start, const MsPalette *palette, MsColor ink,
                         double opacity);
/* The diamond that marks a divergent branch. */
void ms_legend_draw_divergence(MsScene *scene, MsPoint at, const MsPalette *palette,
                               double opacity);

/* Draws `keys` in lines from the top of `column` down, and returns the height that they take. */
double ms_legend_draw(MsScene *scene, MsLegendKeys keys, const MsPalette *palette, MsRect column);
