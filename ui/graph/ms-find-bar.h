/* The bar that searches the instructions of the graphs on screen. */
#pragma once

#include "graph/ms-graph-view.h"

#define MS_TYPE_FIND_BAR (ms_find_bar_get_type())
G_DECLARE_FINAL_TYPE(MsFindBar, ms_find_bar, MS, FIND_BAR, GtkBox)

void ms_find_bar_set_view(MsFindBar *self, MsGraphView *view);
/* Shows the bar and gives it the focus. `text` replaces what it searches for, unless it is NULL. */
void ms_find_bar_open(MsFindBar *self, const char *text);
void ms_find_bar_move(MsFindBar *self, bool backwards);
bool ms_find_bar_has_matches(MsFindBar *self);
