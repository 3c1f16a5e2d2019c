#include "export/ms-png.h"

#include <math.h>
#include <stdint.h>

#define POINTS_PER_METRE (72 / 0.0254)
#define CRC_POLYNOMIAL 0xedb88320U

enum {
  HEADER_LENGTH = 33, /* The signature, and the chunk that must come first. */
  RESOLUTION_LENGTH = 9,
  UNIT_METRE = 1,
};

static void append_word(GByteArray *out, uint32_t word) {
  word = GUINT32_TO_BE(word);
  g_byte_array_append(out, (const uint8_t *)&word, sizeof word);
}

static uint32_t checksum(const uint8_t *bytes, size_t length) {
  uint32_t crc = UINT32_MAX;
  for (size_t i = 0; i < length; i++) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; bit++)
      crc = crc >> 1 ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
  }
  return ~crc;
}

GBytes *ms_png_with_resolution(GBytes *png, double pixels_per_point) {
  size_t length = 0;
  const uint8_t *bytes = g_bytes_get_data(png, &length);
  uint32_t per_metre = (uint32_t)lround(pixels_per_point * POINTS_PER_METRE);
  GByteArray *out = g_byte_array_append(g_byte_array_new(), bytes, HEADER_LENGTH);
  append_word(out, RESOLUTION_LENGTH);
  size_t chunk = out->len;
  g_byte_array_append(out, (const uint8_t *)"pHYs", 4);
  append_word(out, per_metre);
  append_word(out, per_metre);
  g_byte_array_append(out, &(uint8_t){UNIT_METRE}, 1);
  append_word(out, checksum(out->data + chunk, out->len - chunk));
  g_byte_array_append(out, bytes + HEADER_LENGTH, length - HEADER_LENGTH);
  return g_byte_array_free_to_bytes(out);
}
