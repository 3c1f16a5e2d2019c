#include "assembly/ms-asm-data.h"

#include "base/ms-hash.h"

#define NO_CONTENTS \
  " .p2align .align .balign .size .type .globl .global .local .weak .hidden .protected "

enum {
  MOST_TEXT = 160,
};

typedef struct {
  MsAsmConstant constant; /* First, so that it leads here. */
  GString *text;
  MsSlice directive; /* The latest, which the text does not repeat. */
  uint64_t hash;
  bool is_cut;
  GArray *pointers; /* MsSlice: the values that have symbols in them; or NULL. */
} Datum;

struct MsAsmData {
  MsArena *arena;
  GHashTable *by_label;
  GPtrArray *all;
  Datum *open; /* The one that further values belong to, or NULL. */
  bool in_debug_section;
};

static void clear_datum(void *data) {
  Datum *datum = data;
  g_string_free(datum->text, true);
  g_clear_pointer(&datum->pointers, g_array_unref);
}

MsAsmData *ms_asm_data_new(MsArena *arena) {
  MsAsmData *data = ms_arena_new0(arena, MsAsmData, 1);
  *data = (MsAsmData){.arena = arena,
                      .by_label = g_hash_table_new(g_str_hash, g_str_equal),
                      .all = g_ptr_array_new_with_free_func(clear_datum)};
  ms_arena_own(arena, data->by_label, (GDestroyNotify)g_hash_table_unref);
  ms_arena_own(arena, data->all, (GDestroyNotify)g_ptr_array_unref);
  return data;
}

static uint64_t add_to_hash(uint64_t hash, MsSlice text) {
  return ms_hash_add(ms_hash_add_text(hash, text.start, text.length), ' ');
}

/* Labels in a row name the same data. */
static void add_label(MsAsmData *data, MsSlice label, uint32_t line) {
  if (!data->open || data->open->text->len > 0) {
    data->open = ms_arena_new0(data->arena, Datum, 1);
    *data->open = (Datum){.constant.line = line, .text = g_string_new(NULL), .hash = MS_HASH_START};
    g_ptr_array_add(data->all, data->open);
  }
  g_hash_table_insert(data->by_label, ms_arena_strndup(data->arena, label.start, label.length),
                      data->open);
}

static void add_values(Datum *datum, MsSlice directive, MsSlice values) {
  GString *text = datum->text;
  datum->hash = add_to_hash(add_to_hash(datum->hash, directive), values);
  if (values.length > 0 && !g_ascii_isdigit(*values.start) && !strchr("\"-", *values.start)) {
    datum->pointers = datum->pointers ?: g_array_new(false, false, sizeof(MsSlice));
    g_array_append_val(datum->pointers, values);
  }
  if (datum->is_cut)
    return;
  if (directive.length == datum->directive.length &&
      memcmp(directive.start, datum->directive.start, directive.length) == 0)
    g_string_append(text, ", ");
  else
    g_string_append_printf(text, "%s%.*s ", text->len ? " " : "", (int)directive.length,
                           directive.start);
  datum->directive = directive;
  g_string_append_len(text, values.start, (gssize)MIN(values.length, MOST_TEXT));
  datum->is_cut = text->len > MOST_TEXT;
}

void ms_asm_data_add(MsAsmData *data, const MsAsmItem *item, bool in_data) {
  MsSlice values = item->text;
  MsSlice name = item->kind == MS_ITEM_DIRECTIVE ? ms_asm_take_word(&values) : (MsSlice){0};
  if (ms_slice_is(name, ".section")) {
    data->in_debug_section = ms_asm_contains(values, "debug_");
    data->open = NULL;
  } else if (ms_slice_is(name, ".set")) { /* gcc's name for a part of another constant. */
    data->open = NULL;
    MsSlice label = ms_asm_take_word(&values);
    if (ms_slice_has_prefix(label, ".LC")) {
      add_label(data, label, item->line);
      add_values(g_steal_pointer(&data->open), name, ms_asm_take_word(&values));
    }
  } else if (!in_data || ms_asm_is_one_of(name, " .data .bss .rodata .ident ")) {
    data->in_debug_section = false;
    data->open = NULL;
  } else if (item->kind == MS_ITEM_LABEL && !data->in_debug_section) {
    add_label(data, item->text, item->line);
  } else if (data->open && ms_slice_has_prefix(name, ".") && !ms_asm_is_one_of(name, NO_CONTENTS)) {
    add_values(data->open, name, ms_slice_trim(values));
  }
}

static bool is_in_symbol(char letter) {
  return g_ascii_isalnum(letter) || letter == '_' || letter == '.' || letter == '$';
}

const MsAsmConstant *ms_asm_data_take_named(const MsAsmData *data, MsSlice *rest) {
  const char *end = ms_slice_end(*rest);
  for (const char *at = rest->start; at < end && data->all->len > 0; at++) {
    const char *start = at + (*at == '$'); /* An immediate of x86. */
    while (at < end && is_in_symbol(*at))
      at++;
    g_autofree char *word = at > start ? g_strndup(start, (size_t)(at - start)) : NULL;
    const Datum *datum = word ? g_hash_table_lookup(data->by_label, word) : NULL;
    if (datum) {
      *rest = ms_slice(at, end);
      return &datum->constant;
    }
  }
  return NULL;
}

static const char *sum_up(const MsAsmData *data, const Datum *datum) {
  uint64_t hash = datum->hash;
  for (uint32_t i = 0; datum->pointers && i < datum->pointers->len; i++) {
    MsSlice rest = g_array_index(datum->pointers, MsSlice, i);
    for (const MsAsmConstant *other; (other = ms_asm_data_take_named(data, &rest));)
      hash = ms_hash_add(hash, ((const Datum *)other)->hash);
  }
  g_autofree char *text = g_utf8_make_valid(datum->text->str, MIN(datum->text->len, MOST_TEXT));
  return datum->is_cut || hash != datum->hash
             ? ms_arena_printf(data->arena, "%s … #%08x", text, (uint32_t)(hash ^ hash >> 32))
             : ms_arena_strdup(data->arena, text);
}

void ms_asm_data_seal(MsAsmData *data) {
  for (uint32_t i = 0; i < data->all->len; i++) {
    Datum *datum = data->all->pdata[i];
    datum->constant.value = sum_up(data, datum);
  }
}
