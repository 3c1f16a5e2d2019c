/* Lies over a presentation, and dims all but a circle around the pointer, or blanks all of it. */
#pragma once

#include <gtk/gtk.h>

#define MS_TYPE_SPOTLIGHT (ms_spotlight_get_type())
G_DECLARE_FINAL_TYPE(MsSpotlight, ms_spotlight, MS, SPOTLIGHT, GtkWidget)

typedef enum {
  MS_LIGHT_NORMAL,
  MS_LIGHT_ELEMENT,
  MS_LIGHT_BLANK,
} MsLight;

/* Follows the pointer over `widget`, which must cover the same area. */
void ms_spotlight_track(MsSpotlight *self, GtkWidget *widget);
MsLight ms_spotlight_get_light(MsSpotlight *self);
void ms_spotlight_set_light(MsSpotlight *self, MsLight light);
