/* Plain text that wraps, and shrinks until it fits: a title or a caption. */
#pragma once

#include "scene/ms-scene.h"

/* It owns nothing. */
typedef struct {
  const char *text;
  MsFont font; /* At the largest size to try. */
  MsSize room;
  MsAlign align;
} MsFittedText;

/* No more than the room has. What does not fit in the smallest type ends in an ellipsis. */
double ms_fitted_text_height(const MsFittedText *fitted);
/* `corner` is that of the room. */
void ms_fitted_text_draw(MsScene *scene, const MsFittedText *fitted, MsPoint corner, MsColor color);
