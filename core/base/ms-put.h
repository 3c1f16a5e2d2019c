/* Appends to a GString without a call into GLib, for the writers whose time goes into little else.
 */
#pragma once

#include <glib.h>
#include <string.h>

static inline GString *ms_put_bytes(GString *out, const char *text, size_t length) {
  if (G_UNLIKELY(out->len + length >= out->allocated_len))
    return g_string_append_len(out, text, (gssize)length);
  memcpy(out->str + out->len, text, length);
  out->len += length;
  out->str[out->len] = '\0';
  return out;
}

static inline GString *ms_put(GString *out, const char *text) {
  return ms_put_bytes(out, text, strlen(text));
}
