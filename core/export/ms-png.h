/* What cairo does not write into a PNG: its physical size. */
#pragma once

#include <glib.h>

/* A copy of `png`, which must be valid and have no resolution yet, for the caller to free. */
GBytes *ms_png_with_resolution(GBytes *png, double pixels_per_point);
