/* The middle of the window: banners, the find bar, the graphs or what keeps them from showing, and
 * the player. */
#pragma once

#include "graph/ms-find-bar.h"
#include "model/ms-document.h"

#define MS_TYPE_GRAPH_AREA (ms_graph_area_get_type())
G_DECLARE_FINAL_TYPE(MsGraphArea, ms_graph_area, MS, GRAPH_AREA, GtkBox)

/* The document must outlast the area. The menus are of the selection and of the view options. */
void ms_graph_area_set_document(MsGraphArea *self, MsDocument *document, GMenuModel *context_menu,
                                GMenuModel *options);
/* As ms_window_set_companion(). */
void ms_graph_area_set_companion(MsGraphArea *self, GtkWidget *widget);
MsGraphView *ms_graph_area_get_view(MsGraphArea *self);
MsFindBar *ms_graph_area_get_find_bar(MsGraphArea *self);
