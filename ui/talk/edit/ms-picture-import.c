#include "talk/edit/ms-picture-import.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"
#include "view/slide/ms-picture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* Even noise of this size is within the limit on a picture's bytes. */
static const MsSize SCREEN = {.width = 1920, .height = 1080};

/* A drawing has no size of its own, and gets the screen's. */
static GdkPixbuf *load(const char *path, GError **error) {
  int width = 0;
  int height = 0;
  GdkPixbufFormat *format = gdk_pixbuf_get_file_info(path, &width, &height);
  if (!format || width < 1 || height < 1)
    return gdk_pixbuf_new_from_file(path, error);
  if ((double)width * height > MS_MAX_IMPORTED_PIXELS) {
    g_set_error(error, MS_ERROR, MS_ERROR_LIMIT,
                _("the picture has more pixels than the limit of %d million"),
                MS_MAX_IMPORTED_PIXELS / 1000 / 1000);
    return NULL;
  }
  double scale = MIN(SCREEN.width / width, SCREEN.height / height);
  scale = gdk_pixbuf_format_is_scalable(format) ? scale : MIN(scale, 1);
  return gdk_pixbuf_new_from_file_at_scale(path, (int)ceil(width * scale),
                                           (int)ceil(height * scale), FALSE, error);
}

GBytes *ms_picture_import(const char *path, GError **error) {
  g_autoptr(GdkPixbuf) loaded = load(path, error);
  g_autoptr(GdkPixbuf) upright = loaded ? gdk_pixbuf_apply_embedded_orientation(loaded) : NULL;
  char *bytes = NULL;
  size_t length = 0;
  if (!upright || !gdk_pixbuf_save_to_buffer(upright, &bytes, &length, "png", error, NULL))
    return NULL;
  g_autoptr(GBytes) png = g_bytes_new_take(bytes, length);
  MsSize size;
  return ms_picture_measure(png, &size, error) ? g_steal_pointer(&png) : NULL;
}
