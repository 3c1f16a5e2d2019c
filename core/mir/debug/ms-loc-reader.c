#include "mir/debug/ms-loc-reader.h"

#include "base/ms-limits.h"
#include "mir/file/ms-ir-facts.h"

#define INLINED_AT " @[ "

/* One spelling can stand for several things, in a file that is wrong. */
typedef enum {
  AS_COMMENT,
  AS_NODE,
  AS_SCOPE,
  AS_FILE,
  AS_FILE_NAME
} Reading;

typedef struct {
  Reading reading;
  MsSlice text;
} Key;

/* Paths are long and begin alike, so this takes eight bytes at a time. */
static guint hash_key(const void *data) {
  const Key *key = data;
  uint64_t hash = key->reading;
  for (size_t at = 0; at < key->text.length; at += sizeof hash) {
    uint64_t word = 0;
    if (key->text.length - at >= sizeof word)
      memcpy(&word, key->text.start + at, sizeof word);
    else
      memcpy(&word, key->text.start + at, key->text.length - at);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 32;
  }
  return (guint)hash;
}

static gboolean equal_keys(const void *first, const void *second) {
  const Key *a = first;
  const Key *b = second;
  return a->reading == b->reading && a->text.length == b->text.length &&
         memcmp(a->text.start, b->text.start, a->text.length) == 0;
}

void ms_loc_reader_clear(MsLocReader *reader) {
  g_clear_pointer(&reader->known, g_hash_table_unref);
}

static bool recall(const MsLocReader *reader, Key key, const void **meaning) {
  return reader->known && g_hash_table_lookup_extended(reader->known, &key, NULL, (void **)meaning);
}

static const void *remember(MsLocReader *reader, Key key, const void *meaning) {
  if (!reader->known)
    reader->known = g_hash_table_new_full(hash_key, equal_keys, g_free, NULL);
  g_hash_table_insert(reader->known, g_memdup2(&key, sizeof key), (void *)meaning);
  return meaning;
}

/* A chain at the limit loses the calls in its middle, and keeps both ends. */
static const MsDebugLoc *keep_loc(MsLocReader *reader, MsDebugLoc loc) {
  uint32_t depth = 1;
  for (const MsDebugLoc *call = loc.inlined_at; call; call = call->inlined_at)
    depth++;
  if (loc.inlined_at && depth > MS_MAX_INLINING)
    loc.inlined_at = loc.inlined_at->inlined_at;
  return ms_arena_memdup(reader->arena, &loc, sizeof loc);
}

/* 0 unless all of `text` is a number that a line can have. */
static uint32_t number_of(MsSlice text) {
  uint64_t value = 0;
  for (size_t i = 0; i < text.length; i++) {
    value = value * 10 + (uint64_t)(text.start[i] - '0');
    if (!g_ascii_isdigit(text.start[i]) || value > MS_MAX_NUMBER)
      return 0;
  }
  return (uint32_t)value;
}

/* Comments. They are read from the right, since a file's name may hold anything. */

static bool drop_suffix(MsSlice *text, const char *suffix) {
  size_t length = strlen(suffix);
  if (text->length < length || memcmp(ms_slice_end(*text) - length, suffix, length) != 0)
    return false;
  text->length -= length;
  return true;
}

static bool drop_number(MsSlice *text, const char *prefix, uint32_t *number) {
  MsSlice rest = *text;
  while (rest.length > 0 && g_ascii_isdigit(ms_slice_end(rest)[-1]))
    rest.length--;
  MsSlice digits = ms_slice(ms_slice_end(rest), ms_slice_end(*text));
  if (digits.length == 0 || !drop_suffix(&rest, prefix))
    return false;
  *number = number_of(digits);
  *text = rest;
  return true;
}

static const char *keep_file_name(MsLocReader *reader, MsSlice name) {
  Key key = {AS_FILE_NAME, name};
  const void *kept = NULL;
  return recall(reader, key, &kept)
             ? kept
             : remember(reader, key, ms_arena_strndup(reader->arena, name.start, name.length));
}

/* "a.c:20:5", or "a.c:20" for column 0. */
static const MsDebugLoc *read_frame(MsLocReader *reader, MsSlice text, const MsDebugLoc *call) {
  MsDebugLoc loc = {.inlined_at = call};
  uint32_t last = 0;
  if (!drop_number(&text, ":", &last))
    return NULL;
  *(drop_number(&text, ":", &loc.line) ? &loc.column : &loc.line) = last;
  if (text.length > MS_MAX_PATH_BYTES)
    return NULL;
  loc.file = keep_file_name(reader, text);
  return keep_loc(reader, loc);
}

static const MsDebugLoc *read_chain(MsLocReader *reader, MsSlice text, uint32_t depth) {
  Key key = {AS_COMMENT, text};
  const void *known = NULL;
  if (recall(reader, key, &known))
    return known;
  const char *mark = memmem(text.start, text.length, INLINED_AT, strlen(INLINED_AT));
  if (!mark)
    return remember(reader, key, read_frame(reader, text, NULL));
  MsSlice calls = ms_slice(mark + strlen(INLINED_AT), ms_slice_end(text));
  const MsDebugLoc *call = drop_suffix(&calls, " ]") && depth < MS_MAX_INLINING
                               ? read_chain(reader, calls, depth + 1)
                               : NULL;
  return remember(reader, key, read_frame(reader, ms_slice(text.start, mark), call));
}

const MsDebugLoc *ms_loc_reader_comment(MsLocReader *reader, MsSlice comment) {
  uint32_t declared = 0;
  comment = ms_slice_trim(comment);
  /* What a dump adds for a bundle and for a DBG_VALUE. */
  drop_suffix(&comment, " {");
  drop_suffix(&comment, " indirect");
  drop_number(&comment, " line no:", &declared);
  if (comment.length > MS_MAX_METADATA_BYTES || ms_slice_has_prefix(comment, "line no:"))
    return NULL;
  return read_chain(reader, comment, 1);
}

/* Metadata. */

static const char *name_of_file(MsLocReader *reader, MsSlice file) {
  Key key = {AS_FILE, file};
  const void *known = NULL;
  if (recall(reader, key, &known))
    return known;
  MsSlice name = ms_metadata_field(ms_metadata_node(reader->metadata, file), "filename");
  bool is_name = name.length > 0 && name.length <= MS_MAX_PATH_BYTES;
  return remember(reader, key, is_name ? ms_ir_token_text(reader->arena, name) : NULL);
}

/* A scope's file is its own `file:`, and not that of the scope around it. */
static const char *file_of_scope(MsLocReader *reader, MsSlice scope) {
  Key key = {AS_SCOPE, scope};
  const void *known = NULL;
  if (recall(reader, key, &known))
    return known;
  MsSlice node = ms_metadata_node(reader->metadata, scope);
  MsSlice file = ms_slice_has_prefix(node, "!DIFile(") ? scope : ms_metadata_field(node, "file");
  return remember(reader, key, name_of_file(reader, file));
}

static const MsDebugLoc *read_node(MsLocReader *reader, MsSlice value, uint32_t depth) {
  Key key = {AS_NODE, value};
  const void *known = NULL;
  if (value.length == 0 || depth > MS_MAX_INLINING || recall(reader, key, &known))
    return known;
  /* A chain that comes back to this node ends there. */
  remember(reader, key, NULL);
  MsSlice node = ms_metadata_node(reader->metadata, value);
  const char *file = ms_slice_has_prefix(node, "!DILocation(")
                         ? file_of_scope(reader, ms_metadata_field(node, "scope"))
                         : NULL;
  if (!file)
    return NULL;
  MsDebugLoc loc = {
      .file = file,
      .line = number_of(ms_metadata_field(node, "line")),
      .column = number_of(ms_metadata_field(node, "column")),
      .inlined_at = read_node(reader, ms_metadata_field(node, "inlinedAt"), depth + 1),
  };
  return remember(reader, key, keep_loc(reader, loc));
}

const MsDebugLoc *ms_loc_reader_node(MsLocReader *reader, MsSlice value) {
  return read_node(reader, value, 1);
}

MsSlice ms_trailer_find_loc(const char *trailer, MsSlice *value) {
  static const char *const words[] = {"debug-location ", "!dbg "};
  for (size_t i = 0; trailer && i < G_N_ELEMENTS(words); i++) {
    const char *item = strstr(trailer, words[i]);
    if (!item)
      continue;
    const char *start = ms_skip_blanks(item + strlen(words[i]));
    *value = ms_metadata_value_at((MsSlice){start, strlen(start)});
    return ms_slice(item, ms_slice_end(*value));
  }
  return *value = (MsSlice){"", 0};
}

const MsDebugLoc *ms_loc_reader_trailer(MsLocReader *reader, const char *trailer) {
  MsSlice value;
  ms_trailer_find_loc(trailer, &value);
  return ms_loc_reader_node(reader, value);
}

void ms_trailer_without_loc(const char *trailer, MsSlice pieces[2]) {
  MsSlice value;
  MsSlice item = ms_trailer_find_loc(trailer, &value);
  MsSlice whole = trailer ? (MsSlice){trailer, strlen(trailer)} : item;
  pieces[0] = item.length ? ms_slice(whole.start, item.start) : whole;
  pieces[1] = item.length ? ms_slice(ms_slice_end(item), ms_slice_end(whole)) : item;
  if (item.length && !drop_suffix(&pieces[0], ", ") && ms_slice_has_prefix(pieces[1], ", "))
    pieces[1] = ms_slice(pieces[1].start + 2, ms_slice_end(whole));
}
