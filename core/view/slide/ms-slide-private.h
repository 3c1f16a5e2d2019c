/* The inside of a composed slide, for the files that compose and draw it. */
#pragma once

#include "view/slide/ms-slide.h"
#include "view/slide/text/ms-fitted-text.h"
#include "view/slide/text/ms-prose.h"

enum {
  MS_CAPTION_PADDING = 10,
  MS_PANE_HEADING_HEIGHT = 34,
  MS_FOOT_HEIGHT = 34,
};

/* Where the parts of a slide go, but for what depends on its steps. Owns nothing. */
typedef struct {
  MsFittedText title;
  MsPoint title_corner;
  MsProse prose;  /* Its `markdown` is NULL if there is none. */
  MsRect subject; /* For the graphs, the code or the picture. */
  MsRect caption; /* The band at the foot, which may have no height. */
} MsSlideFrame;

struct MsComposedSlide {
  MsArena *arena;
  MsView view;
  MsSlideFrame frame;
  uint32_t n_stops;
  MsPanelStop *panel; /* By the view's stop; NULL if it is no graph. */
};

/* Caption number `index` of `count`, to be set in `band`. Its corner goes to `corner`. */
MsFittedText ms_caption_in(const char *text, MsRect band, uint32_t index, uint32_t count,
                           MsPoint *corner);
