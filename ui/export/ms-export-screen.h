/* Exports what a window shows. */
#pragma once

#include "window/ms-window.h"

/* Writes the graphs on screen to `path` as SVG, on a thread, and says in the window how that went.
 * The file is still written if the window closes meanwhile. The window must show a graph. */
void ms_export_screen(MsWindow *window, const char *path);
