#include "view/slide/ms-picture.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The signature and the start of the first chunk, which go on with the width and the height. */
static const char HEAD[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
static const char TAIL[] = "IEND\xae\x42\x60\x82";

static uint32_t read_number(const char *at) {
  uint32_t number;
  memcpy(&number, at, sizeof number);
  return GUINT32_FROM_BE(number);
}

bool ms_picture_measure(GBytes *png, MsSize *size, GError **error) {
  size_t length = 0;
  const char *bytes = g_bytes_get_data(png, &length);
  size_t head = sizeof HEAD - 1;
  size_t tail = sizeof TAIL - 1;
  if (length > MS_MAX_PICTURE_BYTES)
    return ms_fail(error, MS_ERROR_LIMIT, _("the picture is larger than the limit of %d MB"),
                   MS_MAX_PICTURE_BYTES / 1000 / 1000);
  if (length < head + 2 * sizeof(uint32_t) + tail || memcmp(bytes, HEAD, head) != 0 ||
      memcmp(bytes + length - tail, TAIL, tail) != 0)
    return ms_fail(error, MS_ERROR_SYNTAX, _("the picture is not a whole PNG"));
  *size = (MsSize){read_number(bytes + head), read_number(bytes + head + sizeof(uint32_t))};
  if (MIN(size->width, size->height) < 1 || MAX(size->width, size->height) > MS_MAX_PICTURE_SIDE)
    return ms_fail(error, MS_ERROR_LIMIT, _("a picture’s sides must be from 1 to %d pixels long"),
                   MS_MAX_PICTURE_SIDE);
  return true;
}
