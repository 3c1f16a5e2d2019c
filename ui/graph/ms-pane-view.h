/* One pane of a display: a canvas under its heading. */
#pragma once

#include "canvas/ms-canvas.h"
#include "model/ms-display.h"

#define MS_TYPE_PANE_VIEW (ms_pane_view_get_type())
G_DECLARE_FINAL_TYPE(MsPaneView, ms_pane_view, MS, PANE_VIEW, GtkBox)

MsCanvas *ms_pane_view_get_canvas(MsPaneView *self);
/* Cheap while only the moment changes. NULL empties and hides the view. */
void ms_pane_view_show(MsPaneView *self, MsDisplay *display, const MsPane *pane, MsForm form);
