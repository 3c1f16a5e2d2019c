/* A draft's slides, and below them its notes. Signal: `annotation-picked (unsigned annotation)`. */
#pragma once

#include "talk/ms-draft.h"

#include <gtk/gtk.h>

#define MS_TYPE_SLIDE_LIST (ms_slide_list_get_type())
G_DECLARE_FINAL_TYPE(MsSlideList, ms_slide_list, MS, SLIDE_LIST, GtkBox)

GtkWidget *ms_slide_list_new(MsDraft *draft);

/* The slide's title, or else a few words on what it shows. The caller frees it. */
char *ms_slide_describe(const MsSlide *slide);
