#include "ms-test-image.h"

#include <gio/gio.h>
#include <stdint.h>

enum {
  TILE = 24
};

static cairo_status_t read_png(void *stream, unsigned char *data, unsigned length) {
  return g_input_stream_read(stream, data, length, NULL, NULL) == length ? CAIRO_STATUS_SUCCESS
                                                                         : CAIRO_STATUS_READ_ERROR;
}

cairo_surface_t *ms_test_decode_png(GBytes *png) {
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(png);
  g_bytes_unref(png);
  return cairo_image_surface_create_from_png_stream(read_png, stream);
}

static int tile_mean(cairo_surface_t *image, int left, int top, int channel) {
  const uint8_t *pixels = cairo_image_surface_get_data(image);
  int stride = cairo_image_surface_get_stride(image);
  int sum = 0;
  for (int y = top; y < top + TILE; y++)
    for (int x = left; x < left + TILE; x++)
      sum += pixels[y * stride + 4 * x + channel];
  return sum / (TILE * TILE);
}

int ms_test_image_difference(cairo_surface_t *a, cairo_surface_t *b) {
  int width = cairo_image_surface_get_width(a);
  int height = cairo_image_surface_get_height(a);
  g_assert_cmpint(height, >, TILE);
  g_assert_cmpint(cairo_image_surface_get_width(b), ==, width);
  g_assert_cmpint(cairo_image_surface_get_height(b), ==, height);
  int greatest = 0;
  for (int y = 0; y + TILE <= height; y += TILE)
    for (int x = 0; x + TILE <= width; x += TILE)
      for (int channel = 0; channel < 3; channel++)
        greatest = MAX(greatest, ABS(tile_mean(a, x, y, channel) - tile_mean(b, x, y, channel)));
  g_test_message("The greatest difference is %d", greatest);
  return greatest;
}
