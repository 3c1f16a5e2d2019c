/* The right sidebar: the steps, and under them the cards that features add. */
#pragma once

#include "model/ms-display.h"

#include <gtk/gtk.h>

#define MS_TYPE_INSPECTOR (ms_inspector_get_type())
G_DECLARE_FINAL_TYPE(MsInspector, ms_inspector, MS, INSPECTOR, GtkWidget)

/* The display must outlast the inspector. */
void ms_inspector_set_display(MsInspector *self, MsDisplay *display);
void ms_inspector_add_card(MsInspector *self, GtkWidget *card);
void ms_inspector_scroll_to(MsInspector *self, GtkWidget *card);
