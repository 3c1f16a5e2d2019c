#include "view/slide/ms-slide-lanes.h"

#include "scene/ms-lane-pictures.h"
#include "view/ms-page-parts.h"

/* At the first, the numbers in the cells are as large as the smallest code. */
static const double SCALES[] = {1.4, 1.2, 1};

static MsScene *enlarge(const MsScene *card, double scale) {
  MsScene *scene = ms_scene_new();
  ms_scene_append_scaled(scene, card, (MsPoint){0, 0}, scale);
  scene->bounds = (MsRect){0, 0, card->bounds.width * scale, card->bounds.height * scale};
  return scene;
}

static double fitting_scale(const MsScene *card, MsSize room) {
  return MIN(room.width / card->bounds.width, room.height / card->bounds.height);
}

MsScene *ms_slide_lanes_new(const MsLaneDiagram *diagram, MsTheme theme, MsSize room) {
  for (size_t i = 0; i < G_N_ELEMENTS(SCALES); i++) {
    g_autoptr(MsScene) whole = ms_lane_diagram_new(diagram, theme, room.width / SCALES[i]);
    if (fitting_scale(whole, room) >= SCALES[i])
      return enlarge(whole, SCALES[i]);
  }
  g_autoptr(MsScene) part = ms_lane_excerpt_new(
      diagram, theme, (MsSize){room.width / SCALES[0], room.height / SCALES[0]});
  return enlarge(part, MIN(SCALES[0], fitting_scale(part, room)));
}
