/* The graphs of a display: one pane, or two with one camera, and perhaps an outline above. It runs
 * the display's player, and keeps the display's selection and the canvases' in step. */
#pragma once

#include "canvas/ms-canvas.h"
#include "model/ms-display.h"

/* The canvases are those of the panes, and then the outline's. */
enum {
  MS_OUTLINE_CANVAS = MS_MOST_PANES,
  MS_N_CANVASES,
};

#define MS_TYPE_GRAPH_VIEW (ms_graph_view_get_type())
G_DECLARE_FINAL_TYPE(MsGraphView, ms_graph_view, MS, GRAPH_VIEW, GtkBox)

/* Both must outlast the view. `menu` is the context menu of the selection. */
void ms_graph_view_set_display(MsGraphView *self, MsDisplay *display, GMenuModel *menu);
/* Follows the font, minimap and camera preferences. */
void ms_graph_view_use_settings(MsGraphView *self, GSettings *settings);
MsCanvas *ms_graph_view_get_canvas(MsGraphView *self, uint32_t pane);
/* Holds the panes as its start child, and has room for a widget beside them. */
GtkPaned *ms_graph_view_get_split(MsGraphView *self);
/* The pane's canvas in which the user last selected something. */
MsCanvas *ms_graph_view_get_active_canvas(MsGraphView *self);
