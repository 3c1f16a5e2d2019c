/* What other features ask of a window's source pane. It follows the selection by itself. */
#pragma once

#include "source/ms-line-badge.h"
#include "window/ms-window.h"

/* Opens the pane at one frame of a place, and lights the rows of that line. The selection stays, so
 * select a row first. */
void ms_window_show_line(MsWindow *window, const MsDebugLoc *frame);
/* The same, and selects the line's first row. */
void ms_window_go_to_line(MsWindow *window, const MsDebugLoc *frame);
/* Replaces the badges of that `name` with a copy of these. They stay until they are replaced, and
 * do not open the pane. */
void ms_window_set_line_badges(MsWindow *window, const char *name, const MsLineBadge *badges,
                               size_t count);
