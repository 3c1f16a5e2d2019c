/* Names for the 32-bit words of every address space, and a hash table from them to numbers. Each
 * lane of each access looks one up, so it is open-addressed and is emptied in constant time. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
  MS_SPACE_GLOBAL, /* With constant memory and the kernel's arguments. */
  MS_SPACE_LDS,
  MS_SPACE_PRIVATE,
  MS_SPACE_ARGUMENTS, /* What a call finds on the stack, counted from the stack pointer. */
  MS_SPACE_REGISTER,  /* A physical register at entry: the address is 4 times its cell. */
} MsSpace;

/* The low 48 bits of an aligned address, its space, and the lane that the word belongs to if any.
 */
typedef uint64_t MsWordKey;

enum {
  MS_KEY_SPACE_SHIFT = 48,
  MS_KEY_LANE_SHIFT = 52,
};

static inline uint64_t ms_key_address(MsWordKey key) {
  return key & (((uint64_t)1 << MS_KEY_SPACE_SHIFT) - 4);
}

static inline MsWordKey ms_word_key(MsSpace space, uint64_t address) {
  return ms_key_address(space == MS_SPACE_GLOBAL ? address : (uint32_t)address) |
         (uint64_t)space << MS_KEY_SPACE_SHIFT;
}

static inline MsSpace ms_key_space(MsWordKey key) {
  return key >> MS_KEY_SPACE_SHIFT & 7;
}

/* -1 for a word that all lanes share. */
static inline int ms_key_lane(MsWordKey key) {
  return (int)(key >> MS_KEY_LANE_SHIFT) - 1;
}

static inline MsWordKey ms_key_of_lane(MsWordKey key, int lane) {
  return (key & (((uint64_t)1 << MS_KEY_LANE_SHIFT) - 1)) | (uint64_t)(lane + 1)
                                                                << MS_KEY_LANE_SHIFT;
}

typedef struct {
  MsWordKey key;
  uint32_t value;
  uint32_t generation; /* The entry is in use if this is the table's. */
} MsWordEntry;

typedef struct {
  MsWordEntry *entries;
  uint32_t order; /* There are 2 to the power of this. */
  uint32_t count, generation;
} MsWordTable;

void ms_word_table_init(MsWordTable *table);
void ms_word_table_clear(MsWordTable *table);
void ms_word_table_grow(MsWordTable *table);

static inline void ms_word_table_reset(MsWordTable *table) {
  table->count = 0;
  table->generation++;
}

static inline MsWordEntry *ms_word_table_probe(const MsWordTable *table, MsWordKey key) {
  uint32_t index = (key ^ key >> 31) * 0x9e3779b97f4a7c15 >> (64 - table->order);
  while (table->entries[index].generation == table->generation && table->entries[index].key != key)
    index = (index + 1) & ((1U << table->order) - 1);
  return &table->entries[index];
}

/* NULL if the key is absent. */
static inline const uint32_t *ms_word_table_find(const MsWordTable *table, MsWordKey key) {
  const MsWordEntry *entry = ms_word_table_probe(table, key);
  return entry->generation == table->generation ? &entry->value : NULL;
}

/* The key's value, for the caller to set if it `is_new`. It is valid until the next insertion. */
static inline uint32_t *ms_word_table_insert(MsWordTable *table, MsWordKey key, bool *is_new) {
  if (table->count >> (table->order - 1))
    ms_word_table_grow(table);
  MsWordEntry *entry = ms_word_table_probe(table, key);
  *is_new = entry->generation != table->generation;
  table->count += *is_new;
  entry->key = key;
  entry->generation = table->generation;
  return &entry->value;
}
