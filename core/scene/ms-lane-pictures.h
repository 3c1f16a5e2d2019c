/* Pictures of the lanes of a wave: strips that say which are active, and diagrams of which lane
 * reads which. */
#pragma once

#include "scene/ms-scene.h"

/* A mark's lanes in one line from `at`, lane 0 first, with its text after them. */
double ms_lane_strip_width(const MsMark *mark);
void ms_lane_strip_draw(MsScene *scene, const MsMark *mark, const MsPalette *palette, MsPoint at,
                        double opacity);
/* The same in lines of 16, small enough to sit on an edge. */
double ms_lane_patch_width(void);
void ms_lane_patch_draw(MsScene *scene, const MsMark *mark, const MsPalette *palette,
                        MsPoint center, double opacity);

/* A card with its corner at the origin. Lanes wrap into bands so as to fit in `width`, if they can.
 * The scene does not refer to `diagram`. */
MsScene *ms_lane_diagram_new(const MsLaneDiagram *diagram, MsTheme theme, double width);
/* The same with as many bands as fit in `room`, one at least. Page 0 has the first lane that is
 * wrong, and the other pages wrap around from there. */
MsScene *ms_lane_card_new(const MsLaneDiagram *diagram, MsTheme theme, MsSize room, int page);
/* Page 0 alone, for a picture that cannot be clicked. */
MsScene *ms_lane_excerpt_new(const MsLaneDiagram *diagram, MsTheme theme, MsSize room);
