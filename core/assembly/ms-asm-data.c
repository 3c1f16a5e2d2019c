#include "assembly/ms-asm-data.h"

#include "base/ms-hash.h"

#define OTHER_CONTENTS                                                                           \
  " .ascii .asciz .string .base64 .zero .space .skip .fill .float .single .double .value .octa " \
  ".sleb128 .int8 .int16 .int32 .int64 .incbin .asciiz .string16 .string32 .rept .dc.b .dc.w "   \
  ".dc.l .dc.a "

enum {
  MOST_TEXT = 160,
};

typedef struct {
  MsSlice directive, values;
} Line;

typedef struct {
  MsAsmConstant constant; /* First, so that it leads here. */
  uint32_t first_line, n_lines;
  uint64_t hash; /* Of its own lines. */
} Datum;

struct MsAsmData {
  MsArena *arena;
  GHashTable *by_label;
  GPtrArray *all;
  GArray *lines;
  Datum *open; /* The one that further lines belong to, or NULL. */
  bool in_debug_section;
};

MsAsmData *ms_asm_data_new(MsArena *arena) {
  MsAsmData *data = ms_arena_new0(arena, MsAsmData, 1);
  *data = (MsAsmData){.arena = arena,
                      .by_label = g_hash_table_new(g_str_hash, g_str_equal),
                      .all = g_ptr_array_new(),
                      .lines = g_array_new(false, false, sizeof(Line))};
  ms_arena_own(arena, data->by_label, (GDestroyNotify)g_hash_table_unref);
  ms_arena_own(arena, data->all, (GDestroyNotify)g_ptr_array_unref);
  ms_arena_own(arena, data->lines, (GDestroyNotify)g_array_unref);
  return data;
}

static uint32_t number_of(MsSlice label) {
  const char *at = ms_slice_end(label);
  while (at > label.start && g_ascii_isdigit(at[-1]))
    at--;
  MsSlice digits = ms_slice(at, ms_slice_end(label));
  uint32_t number;
  return ms_asm_take_number(&digits, &number) ? number : 0;
}

/* Labels in a row name the same data. */
static void add_label(MsAsmData *data, MsSlice label) {
  char *name = ms_arena_strndup(data->arena, label.start, label.length);
  if (!data->open || data->open->n_lines > 0) {
    data->open = ms_arena_new0(data->arena, Datum, 1);
    *data->open = (Datum){.constant = {.label = name, .number = number_of(label)},
                          .first_line = data->lines->len};
    g_ptr_array_add(data->all, data->open);
  }
  g_hash_table_insert(data->by_label, name, data->open);
}

static void add_line(MsAsmData *data, MsSlice directive, MsSlice values) {
  g_array_append_vals(data->lines, &(Line){directive, ms_slice_trim(values)}, 1);
  data->open->n_lines++;
}

/* gcc's name for a part of another constant: `.set .LC1,.LC0+4`. */
static void add_alias(MsAsmData *data, MsSlice directive, MsSlice arguments) {
  MsSlice label = ms_asm_take_word(&arguments);
  if (!ms_slice_has_prefix(label, ".LC"))
    return;
  data->open = NULL;
  add_label(data, label);
  add_line(data, directive, ms_asm_take_word(&arguments));
  data->open = NULL;
}

void ms_asm_data_add(MsAsmData *data, const MsAsmItem *item, bool in_data) {
  MsSlice values = item->text;
  MsSlice name = item->kind == MS_ITEM_DIRECTIVE ? ms_asm_take_word(&values) : (MsSlice){0};
  if (ms_slice_is(name, ".section")) {
    data->in_debug_section = ms_asm_is_debug_section(ms_asm_take_word(&values));
    data->open = NULL;
  } else if (ms_slice_is(name, ".set")) {
    add_alias(data, name, values);
  } else if (!in_data || ms_asm_is_one_of(name, " .data .bss .rodata ")) {
    data->in_debug_section = false;
    data->open = NULL;
  } else if (item->kind == MS_ITEM_LABEL && !data->in_debug_section) {
    add_label(data, item->text);
  } else if (data->open && (ms_asm_is_one_of(name, MS_ASM_NUMBER_DIRECTIVES) ||
                            ms_asm_is_one_of(name, OTHER_CONTENTS))) {
    add_line(data, name, values);
  }
}

static bool is_in_symbol(char letter) {
  return g_ascii_isalnum(letter) || letter == '_' || letter == '.' || letter == '$';
}

/* A dollar sign begins a label of MIPS, and an immediate of x86. */
static const Datum *look_up(const MsAsmData *data, MsSlice word) {
  g_autofree char *label = g_strndup(word.start, word.length);
  return g_hash_table_lookup(data->by_label, label)
             ?: g_hash_table_lookup(data->by_label, label + (*label == '$'));
}

/* `%lo`, `@plt` and `:lo12:` say how a symbol is meant. */
static bool is_operator(MsSlice text, MsSlice word) {
  const char *end = ms_slice_end(word);
  return word.start > text.start &&
         (strchr("%@", word.start[-1]) ||
          (word.start[-1] == ':' && end < ms_slice_end(text) && *end == ':'));
}

/* The first that `text` names, with `word`; or NULL. */
static const Datum *find_named(const MsAsmData *data, MsSlice text, MsSlice *word) {
  const char *end = ms_slice_end(text);
  for (const char *at = text.start; at < end && *at != '"' && data->all->len > 0; at += at < end) {
    const char *start = at;
    while (at < end && is_in_symbol(*at))
      at++;
    *word = ms_slice(start, at);
    const Datum *datum = at > start && !g_ascii_isdigit(*start) && !is_operator(text, *word)
                             ? look_up(data, *word)
                             : NULL;
    if (datum)
      return datum;
  }
  return NULL;
}

const MsAsmConstant *ms_asm_data_take_named(const MsAsmData *data, MsSlice *rest) {
  MsSlice word;
  const Datum *datum = find_named(data, *rest, &word);
  if (datum)
    *rest = ms_slice(ms_slice_end(word), ms_slice_end(*rest));
  return datum ? &datum->constant : NULL;
}

/* The label of other data shows as "&", since its number depends on the rest of the file. `others`
 * gets that data's hashes. */
static void spell(const MsAsmData *data, const Datum *datum, GString *text, uint64_t *others) {
  const Line *lines = (const Line *)data->lines->data;
  g_string_truncate(text, 0);
  for (uint32_t i = datum->first_line; i < datum->first_line + datum->n_lines; i++) {
    MsSlice directive = lines[i].directive, rest = lines[i].values, word;
    if (i > datum->first_line && directive.length == lines[i - 1].directive.length &&
        memcmp(directive.start, lines[i - 1].directive.start, directive.length) == 0)
      g_string_append(text, ", ");
    else
      g_string_append_printf(text, "%s%.*s ", text->len ? " " : "", (int)directive.length,
                             directive.start);
    for (const Datum *other; (other = find_named(data, rest, &word));) {
      bool is_local = ms_asm_label_is_local(word) || ms_slice_has_prefix(word, "l_.") ||
                      ms_slice_has_prefix(word, "L_.");
      g_string_append_len(text, rest.start,
                          (is_local ? word.start : ms_slice_end(word)) - rest.start);
      g_string_append(text, is_local ? "&" : "");
      *others = ms_hash_add(ms_hash_add(*others, '&'), other->hash);
      rest = ms_slice(ms_slice_end(word), ms_slice_end(rest));
    }
    g_string_append_len(text, rest.start, (gssize)rest.length);
  }
}

static const char *sum_up(const MsAsmData *data, const Datum *datum, GString *text) {
  uint64_t hash = datum->hash;
  spell(data, datum, text, &hash);
  g_autofree char *start = g_utf8_make_valid(text->str, (gssize)MIN(text->len, MOST_TEXT));
  return text->len > MOST_TEXT || hash != datum->hash
             ? ms_arena_printf(data->arena, "%s … #%08x", start, (uint32_t)(hash ^ hash >> 32))
             : ms_arena_strdup(data->arena, start);
}

void ms_asm_data_seal(MsAsmData *data) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < data->all->len; i++) {
    Datum *datum = data->all->pdata[i];
    spell(data, datum, text, &(uint64_t){0});
    datum->hash = ms_hash_add_text(MS_HASH_START, text->str, text->len);
  }
  for (uint32_t i = 0; i < data->all->len; i++) {
    Datum *datum = data->all->pdata[i];
    datum->constant.value = sum_up(data, datum, text);
  }
}
