#include "base/ms-text.h"

#include "base/ms-error.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>
#include <string.h>

static GBytes *with_plain_newlines(const char *text, size_t length) {
  char *copy = g_malloc(length + 1);
  char *to = copy;
  const char *end = text + length;
  for (const char *cr; (cr = memchr(text, '\r', (size_t)(end - text))); text = cr + 1) {
    to = mempcpy(to, text, (size_t)(cr - text));
    if (cr[1] != '\n' && cr[1] != '\r')
      *to++ = '\n';
  }
  to = mempcpy(to, text, (size_t)(end - text));
  *to = '\0';
  return g_bytes_new_take(copy, (size_t)(to - copy));
}

/* GLib validates a byte at a time, and nearly all of a large file is ASCII. This skips whole words
 * of it: those in which no byte is NUL or has its top bit set. */
static size_t count_plain_ascii(const char *text, size_t length) {
  size_t count = 0;
  for (uint64_t word; count + sizeof word <= length; count += sizeof word) {
    memcpy(&word, text + count, sizeof word);
    if ((word | (word - 0x0101010101010101)) & 0x8080808080808080)
      break;
  }
  return count;
}

GBytes *ms_text_from_bytes(const char *file, GBytes *bytes, GError **error) {
  static const char mark[] = "\xef\xbb\xbf";
  size_t length = 0;
  const char *text = g_bytes_get_data(bytes, &length);
  size_t skipped =
      length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
  if (length == skipped)
    return g_bytes_new_static("", 0);
  text += skipped;
  length -= skipped;

  const char *bad = NULL;
  size_t plain = count_plain_ascii(text, length);
  if (!g_utf8_validate_len(text + plain, length - plain, &bad)) {
    ms_error_set_at(error, MS_ERROR_WRONG_KIND, file, text, length, bad,
                    _("byte 0x%02x is not UTF-8 text; if this is a text file, save it as UTF-8"),
                    (unsigned char)*bad);
    return NULL;
  }
  if (memchr(text, '\r', length))
    return with_plain_newlines(text, length);
  return g_bytes_new_from_bytes(bytes, skipped, length);
}
