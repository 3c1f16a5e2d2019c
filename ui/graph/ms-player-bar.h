/* The step's sentence, with play, step and scrub; and at its end, the tools of the view. */
#pragma once

#include "model/ms-display.h"

#include <gtk/gtk.h>

#define MS_TYPE_PLAYER_BAR (ms_player_bar_get_type())
G_DECLARE_FINAL_TYPE(MsPlayerBar, ms_player_bar, MS, PLAYER_BAR, GtkBox)

/* The display must outlast the bar. `options` is the menu of view options. */
void ms_player_bar_set_display(MsPlayerBar *self, MsDisplay *display, GMenuModel *options);
