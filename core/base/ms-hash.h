/* FNV-1a in 64 bits, for telling contents apart. GLib's hashes have 32. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MS_HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t ms_hash_add(uint64_t hash, uint64_t value) {
  return (hash ^ value) * UINT64_C(0x100000001b3);
}

static inline uint64_t ms_hash_add_text(uint64_t hash, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    hash = ms_hash_add(hash, (unsigned char)text[i]);
  return hash;
}
