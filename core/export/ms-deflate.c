#include "export/ms-deflate.h"

#include <stdbool.h>

enum {
  LEVEL = 6
};

static GBytes *convert(GConverter *converter, const char *bytes, size_t length) {
  g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
  g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, converter);
  bool is_whole = g_output_stream_write_all(stream, bytes, length, NULL, NULL, NULL) &&
                  g_output_stream_close(stream, NULL, NULL);
  return is_whole ? g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory)) : NULL;
}

GBytes *ms_deflate(const GString *plain, GZlibCompressorFormat format) {
  g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(format, LEVEL);
  return convert(G_CONVERTER(zlib), plain->str, plain->len);
}

GBytes *ms_inflate(const char *packed, size_t length) {
  g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  return convert(G_CONVERTER(zlib), packed, length);
}
