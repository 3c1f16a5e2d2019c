/* The measures of a slide, in pixels of a screen of 1280 × 720. */
#pragma once

enum {
  MS_SLIDE_WIDTH = 1280,
  MS_SLIDE_HEIGHT = 720,
  MS_SLIDE_MARGIN = 40,
  MS_SLIDE_GAP = 14,        /* Between one part and the next below it. */
  MS_SLIDE_GUTTER = 28,     /* Between two parts side by side. */
  MS_SLIDE_LEAST_TYPE = 14, /* No code and no sentence is smaller. */
};
