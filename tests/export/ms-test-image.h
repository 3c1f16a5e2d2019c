/* Compares pictures that different programs drew. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* Programs differ in how they smooth and space letters, so pictures are compared by the mean of
 * each colour over squares. Two rows that trade places are over this, out of 255. */
enum {
  MS_TEST_IMAGE_TOLERANCE = 15
};

/* Takes over the bytes. */
cairo_surface_t *ms_test_decode_png(GBytes *png);
/* The greatest in any square. The two must be of one size. */
int ms_test_image_difference(cairo_surface_t *a, cairo_surface_t *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
