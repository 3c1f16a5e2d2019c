#include "widgets/ms-frame-buffers.h"

/* cairo would copy the last frame's image if it were painted on while GTK holds it, so two take
 * turns. A new one for each frame would cost a page fault for every thousand pixels. */
static cairo_surface_t *spare_image(MsFrameBuffers *buffers, int width, int height) {
  cairo_surface_t **images = buffers->images;
  cairo_surface_t *spare = images[0];
  if (spare && (cairo_image_surface_get_width(spare) != width ||
                cairo_image_surface_get_height(spare) != height))
    g_clear_pointer(&spare, cairo_surface_destroy);
  images[0] = images[1];
  return images[1] = spare ? spare : cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
}

/* A cairo node and not a texture, which GTK's cairo renderer converts byte by byte on each frame.
 */
GskRenderNode *ms_frame_buffers_paint(MsFrameBuffers *buffers, GtkWidget *widget,
                                      MsPaintFrame paint) {
  int width = gtk_widget_get_width(widget);
  int height = gtk_widget_get_height(widget);
  int scale = gtk_widget_get_scale_factor(widget);
  cairo_surface_t *image = spare_image(buffers, width * scale, height * scale);
  paint(widget, image, scale);
  cairo_surface_flush(image);
  GskRenderNode *node = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, width, height));
  cairo_t *cr = gsk_cairo_node_get_draw_context(node);
  cairo_scale(cr, 1.0 / scale, 1.0 / scale);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  cairo_destroy(cr);
  return node;
}

void ms_frame_buffers_clear(MsFrameBuffers *buffers) {
  for (size_t i = 0; i < G_N_ELEMENTS(buffers->images); i++)
    g_clear_pointer(&buffers->images[i], cairo_surface_destroy);
}
