#include "emulator/memory/ms-word-table.h"

enum {
  FIRST_ORDER = 9
};

void ms_word_table_init(MsWordTable *table) {
  *table = (MsWordTable){
      .entries = g_new0(MsWordEntry, 1 << FIRST_ORDER), .order = FIRST_ORDER, .generation = 1};
}

void ms_word_table_clear(MsWordTable *table) {
  g_clear_pointer(&table->entries, g_free);
}

void ms_word_table_grow(MsWordTable *table) {
  g_autofree MsWordEntry *old = table->entries;
  size_t n_old = (size_t)1 << table->order;
  table->order += 2;
  table->entries = g_new0(MsWordEntry, (size_t)1 << table->order);
  for (size_t i = 0; i < n_old; i++)
    if (old[i].generation == table->generation)
      *ms_word_table_probe(table, old[i].key) = old[i];
}
