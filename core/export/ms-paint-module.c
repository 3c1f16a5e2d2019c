#include "export/ms-paint-module.h"

#include "scene/output/ms-painter.h"

#include <cairo-pdf.h>
#include <gmodule.h>

#define LARGEST_PAGE_POINTS 14400.0 /* What the PDF standard lets a reader refuse beyond. */

static cairo_status_t append_bytes(void *out, const unsigned char *data, unsigned length) {
  g_string_append_len(out, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

static GBytes *finish(GString *out, cairo_status_t status, GError **error) {
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(out);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_steal_pointer(&bytes);
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string(status));
  return NULL;
}

static GBytes *paint_png(const MsScene *scene, double scale, const char *font, GError **error) {
  g_autoptr(MsPainter) painter = ms_painter_new(font);
  cairo_surface_t *image = ms_painter_render(painter, scene, scale);
  GString *out = g_string_new(NULL);
  cairo_status_t status = cairo_surface_write_to_png_stream(image, append_bytes, out);
  cairo_surface_destroy(image);
  return finish(out, status, error);
}

static void paint_page(MsPainter *painter, cairo_surface_t *pdf, const MsScene *scene,
                       double scale) {
  MsRect bounds = scene->bounds;
  scale = MIN(scale, LARGEST_PAGE_POINTS / MAX(bounds.width, bounds.height));
  cairo_pdf_surface_set_size(pdf, bounds.width * scale, bounds.height * scale);
  cairo_t *cr = cairo_create(pdf);
  cairo_scale(cr, scale, scale);
  ms_painter_draw(painter, cr, scene);
  cairo_show_page(cr);
  cairo_destroy(cr);
}

static GBytes *paint_pdf(const MsPdfOrder *order, GCancellable *cancellable, GError **error) {
  g_autoptr(MsPainter) painter = ms_painter_new(order->font);
  GString *out = g_string_new(NULL);
  cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(append_bytes, out, 1, 1);
  cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE, order->title);
  cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, "Mirscope");
  for (uint32_t i = 0; i < order->n_pages && !g_cancellable_is_cancelled(cancellable); i++) {
    g_autoptr(MsScene) scene = order->source(i, order->data);
    paint_page(painter, pdf, scene, order->points_per_unit);
  }
  cairo_surface_finish(pdf);
  cairo_status_t status = cairo_surface_status(pdf);
  cairo_surface_destroy(pdf);
  g_autoptr(GBytes) bytes = finish(out, status, error);
  return bytes && !g_cancellable_set_error_if_cancelled(cancellable, error)
             ? g_steal_pointer(&bytes)
             : NULL;
}

G_MODULE_EXPORT const MsPaintModule ms_paint_module = {paint_png, paint_pdf};
