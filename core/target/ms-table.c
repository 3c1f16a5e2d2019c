#include "target/ms-table.h"

#include "base/ms-file.h"

extern const uint8_t ms_table_built_in[];
const uint8_t *ms_table = ms_table_built_in;

const void *ms_index_find(const MsIndex *index, const char *name, size_t length) {
  const MsRef *buckets = ms_table_at(index->buckets.items);
  uint32_t mask = index->buckets.count - 1;
  for (uint32_t at = ms_table_hash(name, length);; at++) {
    const MsTableEntry *entry = ms_table_at(buckets[at & mask]);
    if (!entry || (entry->length == length && memcmp(ms_table + entry->name, name, length) == 0))
      return entry;
  }
}

const void *ms_index_nth(const MsIndex *index, size_t n) {
  const MsRef *entries = ms_table_at(index->entries.items);
  return n < index->entries.count ? ms_table_at(entries[n]) : NULL;
}

bool ms_arch_load_table(const char *path, GError **error) {
  g_autoptr(GBytes) text = ms_file_read(path, error);
  GBytes *table = text ? ms_table_compile(path, text, error) : NULL;
  if (!table)
    return false;
  size_t size;
  ms_table = g_bytes_unref_to_data(table, &size);
  return true;
}

const char *ms_arch_table_version(void) {
  return ms_table_at(ms_table_header()->version);
}
