#include "target/ms-table-builder.h"

#include "base/ms-error.h"

#include <glib/gi18n-lib.h>

/* Ten times what LLVM 22 needs, and far from overflowing an MsRef. */
enum {
  MAX_BLOCK_BYTES = 128 << 20
};

void ms_builder_fail(MsTableBuilder *builder, MsTableWord at, const char *message) {
  if (!builder->error)
    ms_error_set_at(&builder->error, MS_ERROR_SYNTAX, builder->file, builder->source.text,
                    builder->source.length, at.text, "%s", message);
}

MsTableWord ms_word_split(MsTableWord *rest, char separator) {
  const char *end = memchr(rest->text, separator, rest->length);
  MsTableWord word = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
  size_t taken = word.length + (end != NULL);
  rest->text += taken;
  rest->length -= taken;
  return word;
}

bool ms_word_is(MsTableWord word, const char *text) {
  return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

MsTableWord ms_builder_word(MsTableBuilder *builder) {
  MsTableWord word = ms_word_split(&builder->line, ' ');
  if (word.length == 0)
    ms_builder_fail(builder, word, _("expected another word"));
  return word;
}

MsTableWord ms_builder_list(MsTableBuilder *builder) {
  MsTableWord list = ms_builder_word(builder);
  if (ms_word_is(list, "-"))
    list.length = 0;
  return list;
}

bool ms_builder_has_word(const MsTableBuilder *builder) {
  return builder->line.length > 0 && !builder->error;
}

uint32_t ms_builder_number(MsTableBuilder *builder, MsTableWord word, uint32_t limit) {
  uint64_t value = word.length ? 0 : limit;
  for (size_t i = 0; i < word.length && value < limit; i++)
    value = g_ascii_isdigit(word.text[i]) ? value * 10 + (word.text[i] - '0') : limit;
  if (value < limit)
    return (uint32_t)value;
  ms_builder_fail(builder, word, _("expected a number in range"));
  return 0;
}

uint32_t ms_builder_keyword(MsTableBuilder *builder, MsTableWord word, const char *const *names) {
  for (uint32_t i = 0; names[i]; i++)
    if (ms_word_is(word, names[i]))
      return i;
  ms_builder_fail(builder, word, _("unknown keyword"));
  return 0;
}

uint64_t ms_builder_flags(MsTableBuilder *builder, const char *const *names) {
  uint64_t flags = 0;
  for (MsTableWord list = ms_builder_list(builder); list.length > 0;)
    flags |= (uint64_t)1 << ms_builder_keyword(builder, ms_word_split(&list, ','), names);
  return flags;
}

GArray *ms_builder_ranges(MsTableBuilder *builder, uint32_t limit) {
  GArray *numbers = g_array_new(false, false, sizeof(uint16_t));
  uint32_t lowest = 0;
  for (MsTableWord list = ms_builder_list(builder); list.length > 0 && !builder->error;) {
    MsTableWord step_text = ms_word_split(&list, ',');
    MsTableWord last_text = ms_word_split(&step_text, '/');
    MsTableWord first_text = ms_word_split(&last_text, '-');
    uint32_t first = ms_builder_number(builder, first_text, limit);
    uint32_t last = last_text.length ? ms_builder_number(builder, last_text, limit) : first;
    uint32_t step = step_text.length ? ms_builder_number(builder, step_text, limit) : 1;
    if (first < lowest || last < first || step == 0)
      ms_builder_fail(builder, first_text, _("the numbers must ascend"));
    for (uint32_t n = first; n <= last && !builder->error; n += step)
      g_array_append_vals(numbers, &(uint16_t){n}, 1);
    lowest = last + 1;
  }
  return numbers;
}

static MsRef reserve(MsTableBuilder *builder, size_t size, size_t alignment) {
  size_t end = builder->block->len;
  size_t start = (end + alignment - 1) / alignment * alignment;
  if (start + size > MAX_BLOCK_BYTES)
    ms_builder_fail(builder, builder->line, _("the table is too large"));
  g_byte_array_set_size(builder->block, start + size);
  memset(builder->block->data + end, 0, start + size - end);
  return start;
}

MsRef ms_builder_put(MsTableBuilder *builder, const void *data, size_t size) {
  MsRef ref = reserve(builder, size, size % 8 == 0 ? 8 : 4);
  if (data)
    memcpy(builder->block->data + ref, data, size);
  return ref;
}

MsRef ms_builder_put_text(MsTableBuilder *builder, MsTableWord text) {
  MsRef ref = reserve(builder, text.length + 1, 1);
  memcpy(builder->block->data + ref, text.text, text.length);
  return ref;
}

MsList ms_builder_put_array(MsTableBuilder *builder, GArray *array) {
  size_t size = (size_t)array->len * g_array_get_element_size(array);
  return (MsList){ms_builder_put(builder, array->data, size), array->len};
}

MsRef ms_builder_add(MsTableBuilder *builder, MsPendingIndex *index, MsTableWord name,
                     const void *entry, size_t size) {
  MsRef ref = ms_builder_put(builder, entry, size);
  MsRef text = ms_builder_put_text(builder, name);
  *MS_BUILDER_AT(builder, MsTableEntry, ref) = (MsTableEntry){text, name.length};
  g_array_append_val(index->entries, ref);
  if (!g_hash_table_insert(index->by_name, g_strndup(name.text, name.length),
                           GUINT_TO_POINTER(ref)))
    ms_builder_fail(builder, builder->line, _("this line defines a name again"));
  return ref;
}

MsRef ms_builder_find(MsTableBuilder *builder, const MsPendingIndex *index, MsTableWord name) {
  g_autofree char *key = g_strndup(name.text, name.length);
  MsRef ref = GPOINTER_TO_UINT(g_hash_table_lookup(index->by_name, key));
  if (!ref)
    ms_builder_fail(builder, name, _("this name is not defined"));
  return ref;
}

MsIndex ms_builder_put_index(MsTableBuilder *builder, const MsPendingIndex *index) {
  uint32_t n_buckets = 2;
  while (n_buckets < 2 * index->entries->len)
    n_buckets *= 2;
  MsIndex result = {.entries = ms_builder_put_array(builder, index->entries)};
  result.buckets = (MsList){ms_builder_put(builder, NULL, n_buckets * sizeof(MsRef)), n_buckets};

  MsRef *buckets = MS_BUILDER_AT(builder, MsRef, result.buckets.items);
  for (uint32_t i = 0; i < index->entries->len; i++) {
    MsRef ref = g_array_index(index->entries, MsRef, i);
    const MsTableEntry *entry = MS_BUILDER_AT(builder, MsTableEntry, ref);
    uint32_t at = ms_table_hash(MS_BUILDER_AT(builder, char, entry->name), entry->length);
    while (buckets[at % n_buckets])
      at++;
    buckets[at % n_buckets] = ref;
  }
  return result;
}
