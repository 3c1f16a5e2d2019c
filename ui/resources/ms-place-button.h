/* A line of a card that leads to a row of the stage on screen, and to a line of source. */
#pragma once

#include "window/ms-window.h"

/* Both parts are optional. Owns nothing. */
typedef struct {
  MsInstrHome row;
  const MsDebugLoc *line;
} MsCodePlace;

void ms_window_show_place(MsWindow *window, MsCodePlace place);
/* Has `text` at its left and `value`, which may be NULL, at its right. What `place` points to must
 * outlast the button. */
GtkWidget *ms_place_button_new(MsWindow *window, MsCodePlace place, const char *text,
                               const char *value);
