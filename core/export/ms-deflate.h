/* GIO's zlib, for bytes that are all in memory. The caller owns each result. */
#pragma once

#include <gio/gio.h>

GBytes *ms_deflate(const GString *plain, GZlibCompressorFormat format);
/* NULL unless the bytes are in zlib's format. */
GBytes *ms_inflate(const char *packed, size_t length);
