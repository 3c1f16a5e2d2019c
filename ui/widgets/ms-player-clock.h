/* Runs a player from a widget's frame clock. */
#pragma once

#include "model/ms-player.h"

#include <gtk/gtk.h>

/* Ticks `player` on each frame in which it moves, for as long as `widget` lasts. A widget drives at
 * most one player. */
void ms_player_drive(MsPlayer *player, GtkWidget *widget);
