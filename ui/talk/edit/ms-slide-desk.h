/* Takes the graph's place while the slide in hand is no graph: the slide, and below it the editors
 * of its text, its code or its picture. */
#pragma once

#include "talk/ms-deck.h"
#include "talk/ms-draft.h"

#include <gtk/gtk.h>

#define MS_TYPE_SLIDE_DESK (ms_slide_desk_get_type())
G_DECLARE_FINAL_TYPE(MsSlideDesk, ms_slide_desk, MS, SLIDE_DESK, GtkBox)

GtkWidget *ms_slide_desk_new(MsDraft *draft, MsDeck *deck);
