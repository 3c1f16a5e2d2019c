/* The style sheet of a presentation, which is on the display only while one lasts. */
#pragma once

#include <gtk/gtk.h>

/* Adds it, with type sized for a screen of `height`. The caller owns the result. */
GtkStyleProvider *ms_presenter_style_add(GdkDisplay *display, int height);
