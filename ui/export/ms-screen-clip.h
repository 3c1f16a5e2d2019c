/* What a window shows, as a clip. */
#pragma once

#include "export/ms-clip.h"
#include "window/ms-window.h"

/* The window must show a graph. The clip is of the step on screen, and frames the part in sight
 * unless that is all of it. It points into the window, so copy it to keep it. */
MsClip ms_window_get_clip(MsWindow *window);
/* The selected block, or the two that a selected edge joins; in `arena`. */
MsBlockSet ms_window_get_selected_blocks(MsWindow *window, MsArena *arena);
