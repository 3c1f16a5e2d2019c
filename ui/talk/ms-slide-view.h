/* Shows a slide of a deck, as large as fits. Until the slide is composed, the last one stays. */
#pragma once

#include "talk/ms-deck.h"

#include <gtk/gtk.h>

#define MS_TYPE_SLIDE_VIEW (ms_slide_view_get_type())
G_DECLARE_FINAL_TYPE(MsSlideView, ms_slide_view, MS, SLIDE_VIEW, GtkWidget)

/* A place in a talk: a slide, and one of its stops. */
typedef struct {
  uint32_t slide;
  uint32_t stop;
} MsTalkPosition;

void ms_slide_view_set_deck(MsSlideView *self, MsDeck *deck);
/* `t` is the time through the stop's step. A slide that the talk lacks shows nothing. */
void ms_slide_view_show(MsSlideView *self, MsTalkPosition position, double t);
/* What is on screen, for the caller to free; NULL until that is the slide last asked for. */
MsScene *ms_slide_view_draw(MsSlideView *self);

/* Lets the user drag, zoom and click the graphs, until another stop is shown or this is undone. */
void ms_slide_view_allow_exploring(MsSlideView *self);
void ms_slide_view_stop_exploring(MsSlideView *self);
