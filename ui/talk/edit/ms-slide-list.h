/* A draft's slides with their thumbnails, which can be dragged into another order, and below them
 * its notes. Signal: `annotation-picked (unsigned annotation)`. */
#pragma once

#include "talk/ms-deck.h"
#include "talk/ms-draft.h"

#include <gtk/gtk.h>

#define MS_TYPE_SLIDE_LIST (ms_slide_list_get_type())
G_DECLARE_FINAL_TYPE(MsSlideList, ms_slide_list, MS, SLIDE_LIST, GtkBox)

GtkWidget *ms_slide_list_new(MsDraft *draft, MsDeck *deck);
