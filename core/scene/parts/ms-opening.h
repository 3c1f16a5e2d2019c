/* An opening: the code behind a fold, a cut row or a node, for a reader who asks to see it. */
#pragma once

#include "scene/ms-scene.h"
#include "scene/plan/ms-clock.h"

/* It lives in the scene that refers to it, which keeps the plan alive. */
struct MsOpening {
  const MsScenePlan *plan;
  uint32_t box;
  uint32_t entry; /* MS_NO_ID for all of the box. */
  uint32_t tick;  /* At which it was drawn. */
};

typedef struct {
  MsLife life;
  const char *text;
} MsOpeningLine;

/* The MsOpeningLines that it holds at any tick, in order. The caller frees the array; the texts are
 * in `arena`. */
GArray *ms_opening_lines(const MsOpening *opening, MsArena *arena);
