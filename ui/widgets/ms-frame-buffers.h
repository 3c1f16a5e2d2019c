/* Images that a widget paints its frames into, which lets the painter set pixels directly. */
#pragma once

#include <gtk/gtk.h>

/* All zeros has no images yet. Owns those that it makes. */
typedef struct {
  cairo_surface_t *images[2];
} MsFrameBuffers;

/* `image` has `scale` pixels for each of the widget's. */
typedef void (*MsPaintFrame)(GtkWidget *widget, cairo_surface_t *image, int scale);

/* A node of the widget's size with what `paint` draws. The caller gets a reference. */
GskRenderNode *ms_frame_buffers_paint(MsFrameBuffers *buffers, GtkWidget *widget,
                                      MsPaintFrame paint);
void ms_frame_buffers_clear(MsFrameBuffers *buffers);
