#include "source/text/ms-debug-files.h"

#include "base/ms-limits.h"
#include "mir/debug/ms-metadata.h"
#include "mir/file/ms-ir-facts.h"

typedef struct Record {
  MsDebugFile file;
  struct Record *next; /* Of the same name. */
} Record;

struct MsDebugFiles {
  MsArena *arena;
  GHashTable *records;     /* By name; an assembly's also by their whole path. */
  GHashTable *directories; /* From a function to that of its compile unit. */
  bool has_namesakes;
};

static void add_record(MsDebugFiles *files, const char *key, MsDebugFile file) {
  if (file.directory && !*file.directory)
    file.directory = NULL;
  Record record = {.file = file, .next = g_hash_table_lookup(files->records, key)};
  files->has_namesakes |= record.next && !g_path_is_absolute(key) &&
                          g_strcmp0(record.next->file.directory, file.directory) != 0;
  g_hash_table_insert(files->records, (char *)key,
                      ms_arena_memdup(files->arena, &record, sizeof record));
}

/* LLVM IR. */

static const char *string_field(MsDebugFiles *files, MsSlice node, const char *name) {
  MsSlice value = ms_metadata_field(node, name);
  return value.length > 0 && value.length <= MS_MAX_PATH_BYTES
             ? ms_ir_token_text(files->arena, value)
             : NULL;
}

static void read_file_node(MsDebugFiles *files, MsSlice node) {
  static const struct {
    const char *word;
    GChecksumType type;
  } kinds[] = {{"CSK_MD5", G_CHECKSUM_MD5},
               {"CSK_SHA1", G_CHECKSUM_SHA1},
               {"CSK_SHA256", G_CHECKSUM_SHA256}};
  MsDebugFile file = {.name = string_field(files, node, "filename"),
                      .directory = string_field(files, node, "directory")};
  MsSlice kind = ms_metadata_field(node, "checksumkind");
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    if (!ms_slice_is(kind, kinds[i].word))
      continue;
    file.checksum = string_field(files, node, "checksum");
    file.checksum_type = kinds[i].type;
  }
  if (file.name)
    add_record(files, file.name, file);
}

static void read_function_node(MsDebugFiles *files, MsMetadata *metadata, MsSlice node,
                               GHashTable *units) {
  MsSlice unit = ms_metadata_node(metadata, ms_metadata_field(node, "unit"));
  const char *symbol = unit.length > 0 ? string_field(files, node, "linkageName") : NULL;
  const char *name = symbol || unit.length == 0 ? symbol : string_field(files, node, "name");
  if (!name)
    return;
  if (!g_hash_table_contains(units, unit.start)) {
    MsSlice file = ms_metadata_node(metadata, ms_metadata_field(unit, "file"));
    g_hash_table_insert(units, (char *)unit.start, (char *)string_field(files, file, "directory"));
  }
  g_hash_table_insert(files->directories, (char *)name, g_hash_table_lookup(units, unit.start));
}

static void read_metadata(MsDebugFiles *files, MsSlice text) {
  g_autoptr(MsMetadata) metadata = ms_metadata_new(text);
  uint32_t n_nodes = ms_metadata_n_nodes(metadata);
  for (uint32_t i = 0; i < n_nodes; i++)
    if (ms_slice_has_prefix(ms_metadata_nth_node(metadata, i), "!DIFile("))
      read_file_node(files, ms_metadata_nth_node(metadata, i));
  g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
  for (uint32_t i = 0; files->has_namesakes && i < n_nodes; i++)
    if (ms_slice_has_prefix(ms_metadata_nth_node(metadata, i), "!DISubprogram("))
      read_function_node(files, metadata, ms_metadata_nth_node(metadata, i), units);
}

/* Assembly: `.file 1 "directory" "name" md5 0x…`, of which the directory and the sum may lack. */

static const char *take_string(MsDebugFiles *files, const char **at) {
  const char *start = ms_skip_blanks(*at);
  const char *end = start + 1;
  if (*start != '"')
    return NULL;
  while (*end && *end != '"' && *end != '\n')
    end += *end == '\\' && end[1] && end[1] != '\n' ? 2 : 1;
  if (*end != '"' || end - start > MS_MAX_PATH_BYTES)
    return NULL;
  *at = end + 1;
  g_autofree char *escaped = g_strndup(start + 1, (size_t)(end - start - 1));
  g_autofree char *text = g_strcompress(escaped);
  return ms_arena_strdup(files->arena, text);
}

/* The sum is a number, and so may have lost its leading zeros. */
static const char *take_md5(MsDebugFiles *files, const char *at) {
  static const char zeros[] = "00000000000000000000000000000000";
  at = ms_skip_blanks(at);
  at = g_str_has_prefix(at, "md5") ? ms_skip_blanks(at + strlen("md5")) : "";
  size_t length = at[0] == '0' && at[1] == 'x' ? strspn(at + 2, "0123456789abcdefABCDEF") : 0;
  return length > 0 && length < sizeof zeros
             ? ms_arena_printf(files->arena, "%s%.*s", zeros + length, (int)length, at + 2)
             : NULL;
}

static void read_directive(MsDebugFiles *files, const char *at, const char **unit_directory) {
  bool is_unit = at[0] == '0' && ms_is_blank(at[1]);
  at += strspn(at, G_CSET_DIGITS);
  const char *first = take_string(files, &at);
  const char *second = first ? take_string(files, &at) : NULL;
  if (!first)
    return;
  const char *directory = second && *first ? first : NULL;
  if (is_unit)
    *unit_directory = directory;
  MsDebugFile file = {.name = second ? second : first,
                      .directory = directory ? directory : *unit_directory,
                      .checksum = take_md5(files, at),
                      .checksum_type = G_CHECKSUM_MD5};
  add_record(files, file.name, file);
  if (!directory || g_path_is_absolute(file.name))
    return;
  /* llc splits a name that has no directory, but its comments give the name whole. */
  file.name = ms_arena_printf(files->arena, "%s/%s", directory, file.name);
  file.directory = *unit_directory;
  add_record(files, file.name, file);
}

static void read_directives(MsDebugFiles *files, MsSlice text) {
  static const char word[] = ".file";
  const char *unit_directory = NULL;
  for (MsSlice line; ms_slice_next_line(&text, &line);) {
    const char *at = ms_skip_blanks(line.start);
    if (*at != '.' || strncmp(at, word, strlen(word)) != 0)
      continue;
    at = ms_skip_blanks(at + strlen(word));
    if (g_ascii_isdigit(*at))
      read_directive(files, at, &unit_directory);
  }
}

MsDebugFiles *ms_debug_files_new(MsSlice text) {
  MsDebugFiles *files = g_new(MsDebugFiles, 1);
  *files = (MsDebugFiles){.arena = ms_arena_new(),
                          .records = g_hash_table_new(g_str_hash, g_str_equal),
                          .directories = g_hash_table_new(g_str_hash, g_str_equal)};
  read_metadata(files, text);
  if (g_hash_table_size(files->records) == 0)
    read_directives(files, text);
  return files;
}

void ms_debug_files_free(MsDebugFiles *files) {
  g_hash_table_unref(files->records);
  g_hash_table_unref(files->directories);
  ms_arena_unref(files->arena);
  g_free(files);
}

MsDebugFile ms_debug_files_find(const MsDebugFiles *files, const char *name, const char *function) {
  MsDebugFile best = {.name = name};
  const char *own = files && function ? g_hash_table_lookup(files->directories, function) : NULL;
  int best_rank = 0;
  for (const Record *record = files ? g_hash_table_lookup(files->records, name) : NULL; record;
       record = record->next) {
    bool is_own = own && g_strcmp0(record->file.directory, own) == 0;
    int rank = 4 * is_own + 2 * (record->file.checksum != NULL) + (record->file.directory != NULL);
    if (rank >= best_rank) {
      best = record->file;
      best_rank = rank;
    }
  }
  return best;
}
