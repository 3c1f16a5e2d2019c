/* A step's lane diagram on a slide: whole and as large as fits, or else the lanes that matter. */
#pragma once

#include "scene/ms-scene.h"

/* With its corner at the origin, and no larger than `room`. For the caller to free. */
MsScene *ms_slide_lanes_new(const MsLaneDiagram *diagram, MsTheme theme, MsSize room);
