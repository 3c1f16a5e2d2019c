#include "assembly/ms-asm-file.h"

#include "assembly/ms-asm-guess.h"
#include "assembly/ms-asm-private.h"
#include "base/ms-limits.h"
#include "base/ms-text.h"

#include <glib/gi18n-lib.h>

enum {
  UTF16_PROBE_BYTES = 16
};

typedef struct {
  const char *name;
  MsSlice text;
  uint32_t lines_before;
  uint32_t n_marks; /* Of llc's blocks. */
  bool is_numbered; /* Each block has one. */
} Entry;

struct MsAsmFile {
  MsArena *arena;
  const char *name;
  MsSlice text;
  MsTarget *target;
  MsAsmDialect dialect;
  GArray *entries;
  GHashTable *index_by_name;
  GHashTable *source_files;
  MsAsmData *data;
};

typedef struct {
  MsAsmFile *file;
  MsAsmScanner scanner;
  GHashTable *declared;   /* The symbols that are said to be functions, or global. */
  GHashTable *jumped_to;  /* Those that branches name. NULL until it is needed. */
  MsAsmItem announcement; /* llc's "-- Begin function f", until the function starts. */
  MsSlice last_row;       /* Of the latest function; empty if it has none yet. */
  bool has_text;          /* The latest function's text goes on. */
  bool has_code;          /* So does its code. */
  bool is_darwin;
} Indexer;

static Entry *entry_at(const MsAsmFile *file, size_t index) {
  g_assert(index < file->entries->len);
  return &g_array_index(file->entries, Entry, index);
}

static Entry *latest(const Indexer *indexer) {
  return entry_at(indexer->file, indexer->file->entries->len - 1);
}

static MsSlice unquote(MsSlice name) {
  return name.length > 0 && *name.start == '"' ? ms_asm_take_word(&name) : name;
}

static bool has_symbol(GHashTable *symbols, MsSlice name) {
  g_autofree char *key = g_strndup(name.start, name.length);
  return g_hash_table_contains(symbols, key);
}

static void end_text(Indexer *indexer, const char *at) {
  if (indexer->has_text)
    latest(indexer)->text = ms_slice(latest(indexer)->text.start, at);
  indexer->has_text = indexer->has_code = false;
}

static MsSlice announced_name(const MsAsmItem *item) {
  static const char sign[] = "-- Begin function ";
  MsSlice text = ms_asm_comment_text(item->comment);
  return ms_slice_has_prefix(text, sign) ? ms_slice(text.start + strlen(sign), ms_slice_end(text))
                                         : (MsSlice){0};
}

/* A second function of one name, as in listings that were joined, is told apart by its line. */
static void start_function(Indexer *indexer, const MsAsmItem *item, MsSlice name) {
  MsAsmFile *file = indexer->file;
  end_text(indexer, item->line_start);
  size_t underscore = indexer->is_darwin && name.length > 1 && *name.start == '_';
  name = indexer->announcement.line ? announced_name(&indexer->announcement)
                                    : (MsSlice){name.start + underscore, name.length - underscore};
  Entry entry = {.name = ms_asm_tidy(file->arena, "", name),
                 .text = ms_slice(item->line_start, ms_slice_end(file->text)),
                 .lines_before = item->line - 1};
  if (g_hash_table_contains(file->index_by_name, entry.name))
    entry.name = ms_arena_printf(file->arena, "%s:%u", entry.name, item->line);
  g_hash_table_insert(file->index_by_name, (char *)entry.name,
                      GUINT_TO_POINTER(file->entries->len));
  g_array_append_val(file->entries, entry);
  indexer->announcement.line = 0;
  indexer->last_row.length = 0;
  indexer->has_text = indexer->has_code = true;
  indexer->scanner.in_data = false;
}

static GHashTable *find_jump_targets(const MsAsmFile *file) {
  GHashTable *targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MsAsmScanner scanner = {file->dialect.isa, file->text};
  for (MsAsmItem item; ms_asm_next_item(&scanner, &item);) {
    if (item.kind != MS_ITEM_INSTRUCTION ||
        !(ms_asm_dialect_flags(&file->dialect, item.text) & MS_OPCODE_BRANCH))
      continue;
    MsSlice last = {0};
    for (MsSlice word; (word = ms_asm_take_word(&item.text)).length > 0;)
      last = word;
    g_hash_table_add(targets, g_strndup(last.start, last.length));
  }
  return targets;
}

/* Where no directive tells, a label starts a function if control reaches it only by a call. */
static bool starts_function(Indexer *indexer, MsSlice label) {
  if (indexer->has_code && indexer->last_row.length == 0 && !indexer->announcement.line)
    return false;
  if (indexer->scanner.in_data)
    return false;
  if (has_symbol(indexer->declared, label))
    return true;
  if (ms_asm_label_is_local(label))
    return false;
  if (!indexer->has_code)
    return true;
  if (latest(indexer)->is_numbered ||
      !(ms_asm_dialect_flags(&indexer->file->dialect, indexer->last_row) & MS_OPCODE_BARRIER))
    return false;
  if (!indexer->jumped_to)
    indexer->jumped_to = find_jump_targets(indexer->file);
  return !has_symbol(indexer->jumped_to, label);
}

/* `.file 1 "name"`, or `.file 1 "directory" "name"`. */
static void read_source_file(MsAsmFile *file, MsSlice arguments) {
  MsSlice digits = ms_asm_take_word(&arguments), first = ms_asm_take_word(&arguments);
  bool has_directory = ms_slice_has_prefix(ms_slice_trim(arguments), "\"");
  MsSlice name = has_directory ? ms_asm_take_word(&arguments) : first;
  uint32_t number;
  if (!ms_asm_take_number(&digits, &number) || name.length == 0)
    return;
  g_autofree char *directory = g_strndup(first.start, has_directory ? first.length : 0);
  g_autofree char *spelt = g_strndup(name.start, name.length);
  g_autofree char *path =
      *directory && *spelt != '/' ? g_strconcat(directory, "/", spelt, NULL) : g_strdup(spelt);
  g_autofree char *plain = g_str_has_suffix(path, "\\") ? g_strdup(path) : g_strcompress(path);
  g_autofree char *valid = g_utf8_make_valid(plain, -1);
  g_hash_table_insert(file->source_files, GUINT_TO_POINTER(number),
                      ms_arena_strdup(file->arena, valid));
}

static void read_directive(Indexer *indexer, const MsAsmItem *item) {
  MsSlice arguments = item->text, name = ms_asm_take_word(&arguments), rest = arguments;
  if (ms_slice_is(name, ".loc"))
    return;
  MsSlice first = ms_asm_take_word(&rest);
  bool is_type = ms_slice_is(name, ".type");
  if (ms_slice_is(name, ".file"))
    read_source_file(indexer->file, arguments);
  else if (is_type ? ms_asm_contains(rest, "function")
                   : ms_slice_is(name, ".globl") || ms_slice_is(name, ".global"))
    g_hash_table_add(indexer->declared, g_strndup(first.start, first.length));
  else if (ms_slice_is(name, ".section"))
    indexer->is_darwin |= ms_slice_is(first, "__TEXT");
  /* What follows is the whole module's. */
  if ((ms_slice_is(name, ".section") && !indexer->has_code && ms_asm_is_debug_section(first)) ||
      ms_slice_is(name, ".ident") || ms_slice_is(name, ".amdgpu_metadata"))
    end_text(indexer, item->line_start);
}

static void read_item(Indexer *indexer, const MsAsmItem *item) {
  uint32_t number;
  if (announced_name(item).length > 0) {
    end_text(indexer, item->line_start);
    indexer->announcement = *item;
  }
  bool is_mark = ms_asm_item_block_number(item, &number);
  bool is_part = indexer->has_text && !indexer->scanner.in_data &&
                 ms_asm_item_starts_part(item, latest(indexer)->name);
  bool is_code = is_mark || (item->kind == MS_ITEM_INSTRUCTION && !indexer->scanner.in_data);
  if (is_part)
    indexer->has_code = true;
  else if (item->kind == MS_ITEM_LABEL && starts_function(indexer, unquote(item->text)))
    start_function(indexer, item, unquote(item->text));
  else if (is_code && (indexer->announcement.line ? is_mark : indexer->file->entries->len == 0))
    start_function(indexer, item, (MsSlice){"code", strlen("code")});
  else if (item->kind == MS_ITEM_DIRECTIVE)
    read_directive(indexer, item);
  if (!indexer->has_code)
    return;
  latest(indexer)->n_marks += is_mark || is_part;
  latest(indexer)->is_numbered |= is_mark && item->kind == MS_ITEM_COMMENT;
  if (item->kind == MS_ITEM_INSTRUCTION)
    indexer->last_row = item->text;
  indexer->has_code = indexer->scanner.in_data || !ms_asm_item_ends_code(item);
}

static bool find_functions(MsAsmFile *file, GError **error) {
  g_autoptr(GHashTable) declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Indexer indexer = {
      .file = file, .scanner = {file->dialect.isa, file->text}, .declared = declared};
  MsAsmItem item;
  while (file->entries->len <= MS_MAX_FUNCTIONS && ms_asm_next_item(&indexer.scanner, &item)) {
    read_item(&indexer, &item);
    ms_asm_data_add(file->data, &item, indexer.scanner.in_data);
  }
  ms_asm_data_seal(file->data);
  g_clear_pointer(&indexer.jumped_to, g_hash_table_unref);
  MsScanner scanner = {file->name, file->text, .error = error};
  return file->entries->len <= MS_MAX_FUNCTIONS ||
         ms_scanner_refuse(&scanner, latest(&indexer)->text.start,
                           _("the file has more functions than the limit of %d"), MS_MAX_FUNCTIONS);
}

/* llc shows each byte of some data in a comment as it is, and old sources are in Latin-1. */
static GBytes *read_text(const char *file, GBytes *bytes, GError **error) {
  g_autoptr(GError) refusal = NULL;
  GBytes *text = ms_text_from_bytes(file, bytes, &refusal);
  size_t length;
  const char *start = g_bytes_get_data(bytes, &length);
  if (text || memchr(start, '\0', MIN(length, UTF16_PROBE_BYTES))) {
    if (refusal)
      g_propagate_error(error, g_steal_pointer(&refusal));
    return text;
  }
  char *valid = g_utf8_make_valid(start, (gssize)length);
  g_autoptr(GBytes) mended = g_bytes_new_take(valid, strlen(valid));
  return ms_text_from_bytes(file, mended, error);
}

MsAsmFile *ms_asm_file_new(const char *file, GBytes *text, const MsTargetSpec *options,
                           GError **error) {
  GBytes *bytes = read_text(file, text, error);
  if (!bytes)
    return NULL;
  MsArena *arena = ms_arena_new();
  g_autoptr(MsAsmFile) self = ms_arena_new0(arena, MsAsmFile, 1);
  *self = (MsAsmFile){.arena = arena,
                      .name = ms_arena_strdup(arena, file),
                      .entries = g_array_new(false, false, sizeof(Entry)),
                      .index_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                      .source_files = g_hash_table_new(NULL, NULL),
                      .data = ms_asm_data_new(arena)};
  self->text.start = g_bytes_get_data(bytes, &self->text.length) ?: "";
  self->target = ms_asm_guess_target(self->text, options);
  self->dialect = ms_asm_guess_dialect(self->text, self->target);
  ms_arena_own(arena, bytes, (GDestroyNotify)g_bytes_unref);
  ms_arena_own(arena, self->target, (GDestroyNotify)ms_target_unref);
  ms_arena_own(arena, self->entries, (GDestroyNotify)g_array_unref);
  ms_arena_own(arena, self->index_by_name, (GDestroyNotify)g_hash_table_unref);
  ms_arena_own(arena, self->source_files, (GDestroyNotify)g_hash_table_unref);
  return find_functions(self, error) ? g_steal_pointer(&self) : NULL;
}

MsAsmFile *ms_asm_file_ref(MsAsmFile *file) {
  ms_arena_ref(file->arena);
  return file;
}

void ms_asm_file_unref(MsAsmFile *file) {
  ms_arena_unref(file->arena);
}

MsTarget *ms_asm_file_target(const MsAsmFile *file) {
  return file->target;
}

const MsAsmData *ms_asm_file_data(const MsAsmFile *file) {
  return file->data;
}

MsSlice ms_asm_file_text(const MsAsmFile *file) {
  return file->text;
}

size_t ms_asm_file_n_functions(const MsAsmFile *file) {
  return file->entries->len;
}

const char *ms_asm_file_function_name(const MsAsmFile *file, size_t index) {
  return entry_at(file, index)->name;
}

bool ms_asm_file_find_function(const MsAsmFile *file, const char *name, size_t *index) {
  void *value = NULL;
  bool found = g_hash_table_lookup_extended(file->index_by_name, name, NULL, &value);
  *index = GPOINTER_TO_UINT(value);
  return found;
}

MsSlice ms_asm_file_function_text(const MsAsmFile *file, size_t index) {
  return entry_at(file, index)->text;
}

uint32_t ms_asm_file_count_blocks(const MsAsmFile *file, size_t index) {
  if (entry_at(file, index)->is_numbered)
    return entry_at(file, index)->n_marks;
  g_autoptr(MsFunction) function = ms_asm_file_read_function(file, index, NULL);
  return function ? function->n_blocks : 0;
}

MsFunction *ms_asm_file_read_function(const MsAsmFile *file, size_t index, GError **error) {
  const Entry *entry = entry_at(file, index);
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, file->arena);
  MsAsmText text = {.file = file->name,
                    .name = entry->name,
                    .text = entry->text,
                    .lines_before = entry->lines_before,
                    .target = file->target,
                    .dialect = file->dialect,
                    .source_files = file->source_files,
                    .data = file->data,
                    .lacks_comments = !entry->is_numbered};
  return ms_asm_read_text(arena, &text, error);
}
