/* Draws a slide's code in the largest type that fits. Long lines wrap. Code that is too long for
 * the room scrolls to each step's lines, and takes further stops where one screen is not enough. */
#pragma once

#include "scene/ms-scene.h"
#include "view/slide/ms-slide-content.h"

/* One at least. */
uint32_t ms_code_panel_count_stops(const MsSlideCode *code, MsRect room);
/* A stop past the last is the last. */
void ms_code_panel_draw(MsScene *scene, const MsSlideCode *code, MsRect room, uint32_t stop,
                        const MsPalette *palette);
