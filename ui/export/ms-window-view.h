/* What a window shows, as a view. */
#pragma once

#include "view/ms-view.h"
#include "window/ms-window.h"

/* The window must show a graph. The view is of the step on screen, and frames the part in sight
 * unless that is all of it. It points into the window, so copy it to keep it. */
MsView ms_window_get_view(MsWindow *window);
/* The selected block, or the two that a selected edge joins; in `arena`. */
MsBlockSet ms_window_get_selected_blocks(MsWindow *window, MsArena *arena);
