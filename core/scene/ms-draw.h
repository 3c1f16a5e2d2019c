/* Adds shapes and text to a scene, in the type and sizes that all pictures share.
 *
 * Nothing here copies a string, so each must be clean and live as long as the scene. A returned
 * item may be adjusted until the next is added. */
#pragma once

#include "scene/ms-scene.h"

/* The sizes of code are those at which a cell is a whole number of pixels. */
#define MS_FONT_CODE ((MsFont){.size = 40 / 3.0F, .mono = true})
#define MS_FONT_NAME ((MsFont){.size = 40 / 3.0F, .mono = true, .bold = true})
#define MS_FONT_SMALL_CODE ((MsFont){.size = 35 / 3.0F, .mono = true})
#define MS_FONT_PILL ((MsFont){.size = 35 / 3.0F, .mono = true, .bold = true})
#define MS_FONT_TINY_CODE ((MsFont){.size = 10, .mono = true})
#define MS_FONT_ASIDE ((MsFont){.size = 11.5F})
#define MS_FONT_PROSE ((MsFont){.size = 13})
#define MS_FONT_HEADING ((MsFont){.size = 13, .bold = true})

enum {
  MS_CELL_WIDTH = 8,
  MS_PILL_HEIGHT = 19,
};

MsItem *ms_draw_box(MsScene *scene, MsRect rect, double radius, MsColor fill);
MsItem *ms_draw_outline(MsScene *scene, MsRect rect, double radius, MsColor stroke, double width);
/* Copies the points. */
MsItem *ms_draw_line(MsScene *scene, const MsPoint *points, uint32_t count, MsColor stroke,
                     double width);
/* The head of an arrow that comes from `from`. */
void ms_draw_arrowhead(MsScene *scene, MsPoint from, MsPoint tip, double length, MsColor color);
/* `at` is the start, middle or end of the line, halfway up. */
MsItem *ms_draw_text(MsScene *scene, MsPoint at, MsAlign align, const char *text, MsFont font,
                     MsColor color);

/* The scene takes a reference to `png`. */
MsItem *ms_draw_image(MsScene *scene, MsRect rect, GBytes *png);

double ms_pill_width(const char *text);
void ms_draw_pill(MsScene *scene, MsPoint center, const char *text, MsToneColors colors,
                  double opacity);

MsItem *ms_draw_begin(MsScene *scene, const char *role);
/* A group that shows what lies within `clip` of a graph whose origin is at `origin`. */
void ms_draw_begin_graph(MsScene *scene, MsRect clip, MsPoint origin);
bool ms_item_begins_graph(const MsItem *item);
/* For a group that clips, the end needs the same bounds as the beginning. */
MsItem *ms_draw_end(MsScene *scene);

/* The bounds of all that has been drawn. */
MsRect ms_scene_ink(const MsScene *scene);
