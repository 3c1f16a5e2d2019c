/* Sets Markdown on a slide, in the largest type that fits. What is too long even in the smallest
 * goes on over further pages. */
#pragma once

#include "scene/ms-scene.h"

/* Owns nothing. */
typedef struct {
  const char *markdown;
  MsRect room;
  int largest; /* Sizes of type. */
  int smallest;
  MsAlign align;
  bool is_centred; /* Text of one page stands halfway down the room. */
} MsProse;

/* One at least. */
uint32_t ms_prose_count_pages(const MsProse *prose);
/* A page past the last is the last. */
void ms_prose_draw(MsScene *scene, const MsProse *prose, uint32_t page, const MsPalette *palette);
