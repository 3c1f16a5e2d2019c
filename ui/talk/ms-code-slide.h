/* Lets other features put code on a slide. */
#pragma once

#include "view/slide/ms-slide-content.h"
#include "window/ms-window.h"

/* Adds a slide after the one in hand, or else last, and says so. What is on screen stays. Copies
 * what it is given; `title` may be NULL. */
void ms_talk_add_code_slide(MsWindow *window, const char *title, const MsSlideCode *code);
