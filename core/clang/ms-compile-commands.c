/* A large project's database has tens of thousands of commands, so they are only told apart here,
 * and json-glib gets those that mention the file. */
#include "clang/ms-compile-commands.h"

#include "base/ms-file.h"
#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <stdlib.h>

#define DATABASE_NAME "compile_commands.json"

typedef struct {
  const char *database;
  MsSlice text;
  const char *file;
  const char *mention; /* What any command for the file has in its text. */
  MsBuildCommand *command;
  GError **error;
} Search;

void ms_build_command_clear(MsBuildCommand *command) {
  g_clear_pointer(&command->database, g_free);
  ms_build_flags_clear(&command->flags);
}

static bool fail(const Search *search, const char *at, const char *message) {
  g_autofree char *name = g_filename_display_name(search->database);
  ms_error_set_at(search->error, MS_ERROR_SYNTAX, name, search->text.start, search->text.length, at,
                  "%s", message);
  return false;
}

/* One command. */

static const char *string_of(JsonNode *node) {
  return node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_string(node) : NULL;
}

static char **read_words(JsonObject *entry) {
  JsonNode *list = json_object_get_member(entry, "arguments");
  if (!list || !JSON_NODE_HOLDS_ARRAY(list)) {
    const char *line = string_of(json_object_get_member(entry, "command"));
    return line ? ms_clang_flags_split((const char *const[]){line, NULL}, NULL) : NULL;
  }
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  JsonArray *array = json_node_get_array(list);
  for (guint i = 0; i < json_array_get_length(array); i++) {
    const char *word = string_of(json_array_get_element(array, i));
    if (!word)
      return NULL;
    g_strv_builder_add(words, word);
  }
  return g_strv_builder_end(words);
}

static bool is_same_file(const char *a, const char *b) {
  g_autofree char *real_a = realpath(a, NULL);
  g_autofree char *real_b = realpath(b, NULL);
  return g_str_equal(a, b) || (real_a && g_strcmp0(real_a, real_b) == 0);
}

static bool read_entry(const Search *search, MsSlice text) {
  g_autoptr(JsonParser) parser = json_parser_new_immutable();
  if (!json_parser_load_from_data(parser, text.start, (gssize)text.length, NULL) ||
      !json_parser_get_root(parser) || !JSON_NODE_HOLDS_OBJECT(json_parser_get_root(parser)))
    return fail(search, text.start, _("this command is not valid JSON"));
  JsonObject *entry = json_node_get_object(json_parser_get_root(parser));
  const char *file = string_of(json_object_get_member(entry, "file"));
  const char *directory = string_of(json_object_get_member(entry, "directory"));
  if (!file)
    return fail(search, text.start, _("this command has no “file”"));
  g_autofree char *home = g_path_get_dirname(search->database);
  g_autofree char *folder = g_canonicalize_filename(directory ? directory : ".", home);
  g_autofree char *path = g_canonicalize_filename(file, folder);
  if (!is_same_file(path, search->file))
    return true;
  g_auto(GStrv) words = read_words(entry);
  if (!words)
    return fail(search, text.start, _("this command has no valid “arguments” or “command”"));
  *search->command = (MsBuildCommand){g_strdup(search->database),
                                      ms_build_flags_read((const char *const *)words, folder)};
  return true;
}

/* The list. */

/* The closing quote, or `end`. */
static const char *find_string_end(const char *at, const char *end) {
  for (at++; at < end && *at != '"'; at++)
    at += *at == '\\' && at + 1 < end;
  return at;
}

static bool mentions_file(const Search *search, MsSlice text) {
  return memmem(text.start, text.length, search->mention, strlen(search->mention)) != NULL;
}

static bool read_list(const Search *search) {
  const char *end = ms_slice_end(search->text);
  const char *entry = search->text.start;
  uint32_t depth = 0;
  for (const char *at = entry; at < end && !search->command->database; at++) {
    if (*at == '"') {
      at = find_string_end(at, end);
    } else if (*at == '[' || *at == '{') {
      if (depth == 0 && *at != '[')
        return fail(search, at, _("this is not a list of commands"));
      if (++depth > MS_MAX_NESTING)
        return fail(search, at, _("brackets are nested too deeply"));
      entry = depth == 2 ? at : entry;
    } else if ((*at == ']' || *at == '}') && depth > 0 && --depth == 1) {
      MsSlice text = ms_slice(entry, at + 1);
      if (mentions_file(search, text) && !read_entry(search, text))
        return false;
    }
  }
  return depth == 0 || search->command->database ||
         fail(search, entry, _("the list of commands ends too soon"));
}

/* The end of the file's name, as far back as JSON has only one way to write it. */
static const char *plain_tail(const char *file) {
  const char *tail = file + strlen(file);
  while (tail > file && (g_ascii_isalnum(tail[-1]) || strchr("._-", tail[-1])))
    tail--;
  return tail;
}

bool ms_compile_commands_read(const char *database, MsSlice text, const char *file,
                              MsBuildCommand *command, GError **error) {
  Search search = {database, text, file, plain_tail(file), command, error};
  return !mentions_file(&search, text) || read_list(&search);
}

/* Files. */

static bool look_in(const char *database, const char *file, MsBuildCommand *command,
                    GError **error) {
  g_autoptr(GBytes) bytes = ms_file_read(database, error);
  return bytes && ms_compile_commands_read(
                      database, (MsSlice){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)},
                      file, command, error);
}

static bool look_above(const char *path, const char *file, MsBuildCommand *command,
                       GError **error) {
  static const char *const places[] = {DATABASE_NAME, "build/" DATABASE_NAME};
  g_autofree char *folder = g_path_get_dirname(path);
  for (size_t i = 0; i < G_N_ELEMENTS(places) && !command->database; i++) {
    g_autofree char *database = g_build_filename(folder, places[i], NULL);
    if (g_file_test(database, G_FILE_TEST_IS_REGULAR) && !look_in(database, file, command, error))
      return false;
  }
  return command->database || g_str_equal(folder, path) || look_above(folder, file, command, error);
}

bool ms_compile_commands_find(const char *database, const char *file, MsBuildCommand *command,
                              GError **error) {
  g_autofree char *absolute = g_canonicalize_filename(file, NULL);
  if (!database)
    return look_above(absolute, absolute, command, error);
  g_autofree char *given = g_canonicalize_filename(database, NULL);
  g_autofree char *path =
      g_build_filename(given, g_file_test(given, G_FILE_TEST_IS_DIR) ? DATABASE_NAME : NULL, NULL);
  return look_in(path, absolute, command, error);
}
