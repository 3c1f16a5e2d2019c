#include "source/split/ms-module-map.h"

#include "base/ms-limits.h"

#include <stdlib.h>

static guint hash_name(const void *key) {
  const MsSlice *name = key;
  guint hash = 5381;
  for (size_t i = 0; i < name->length; i++)
    hash = hash * 33 + (unsigned char)name->start[i];
  return hash;
}

static gboolean equal_names(const void *first, const void *second) {
  const MsSlice *a = first;
  const MsSlice *b = second;
  return a->length == b->length && memcmp(a->start, b->start, a->length) == 0;
}

/* Words. */

/* Each of these stops at a NUL. A string has no escaped quotes, and may hold a line break. */
static const char *skip_string(const char *quote) {
  const char *end = strchrnul(quote + 1, '"');
  return end + (*end != '\0');
}

static const char *skip_space_and_comments(const char *at) {
  while (*(at += strspn(at, " \t\r\n")) == ';')
    at = strchrnul(at, '\n');
  return at;
}

static MsSlice read_name(const char *sigil, const char **past) {
  const char *end = sigil + 1;
  if (*end == '"') {
    *past = skip_string(end);
    return ms_slice(end + 1, MAX(*past - 1, end + 1));
  }
  while (ms_is_word_char(*end))
    end++;
  *past = end;
  return ms_slice(sigil + 1, end);
}

/* The next of `signs`, which has a quote and a semicolon in it, outside strings and comments. */
static const char *find_sign(const char *at, const char *end, const char *signs) {
  while (at < end) {
    at += strcspn(at, signs);
    if (at >= end || (*at != '"' && *at != ';' && *at != '\n'))
      break;
    at = *at == '"' ? skip_string(at) : *at == ';' ? strchrnul(at, '\n') : at + 1;
  }
  return at < end && *at ? at : NULL;
}

#define SIGNS(signs) signs "\";\n"

/* Entities. */

static bool starts_with_word(const char *at, const char *word) {
  return g_str_has_prefix(at, word) && !ms_is_word_char(at[strlen(word)]);
}

static MsEntityKind kind_at(const char *at) {
  if (*at == '!')
    return g_ascii_isdigit(at[1]) ? MS_ENTITY_METADATA : MS_ENTITY_SETTING;
  if (*at == '@')
    return MS_ENTITY_VARIABLE;
  if (starts_with_word(at, "define"))
    return MS_ENTITY_FUNCTION;
  return starts_with_word(at, "declare") ? MS_ENTITY_DECLARATION : MS_ENTITY_SETTING;
}

static bool starts_entity(const char *at) {
  static const char *const words[] = {"define",       "declare",        "attributes",
                                      "target",       "module",         "source_filename",
                                      "uselistorder", "uselistorder_bb"};
  const char *past = at;
  if (*at && strchr("@!%$^", *at) && (read_name(at, &past), true))
    return *ms_skip_blanks(past) == '=';
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
    if (starts_with_word(at, words[i]))
      return true;
  }
  return *at == '\0';
}

/* An entity goes on up to a line outside all brackets that starts another. */
static bool measure(MsEntity *entity) {
  size_t depth = 0;
  const char *at = entity->text.start;
  for (;;) {
    at += strcspn(at, depth > 0 ? "\";{}()[]" : "\";{}()[]\n");
    if (*at == '\0' || (*at == '\n' && starts_entity(skip_space_and_comments(at))))
      break;
    if (*at == '"' || *at == ';' || *at == '\n') {
      at = *at == '"'   ? skip_string(at)
           : *at == ';' ? strchrnul(at, '\n')
                        : skip_space_and_comments(at);
    } else if (strchr("{([", *at)) {
      entity->body = depth++ == 0 && *at == '{' ? at : entity->body;
      at++;
    } else if (at++, depth-- == 0) {
      return false;
    }
  }
  entity->text = ms_slice(entity->text.start, at);
  return depth == 0;
}

static bool name_entity(MsEntity *entity) {
  const char *past = NULL;
  const char *sigil = entity->kind == MS_ENTITY_METADATA
                          ? entity->text.start
                          : find_sign(entity->text.start, ms_slice_end(entity->text), SIGNS("@"));
  if (entity->kind == MS_ENTITY_SETTING || !sigil)
    return entity->kind == MS_ENTITY_SETTING;
  entity->name = read_name(sigil, &past);
  return entity->kind != MS_ENTITY_FUNCTION ||
         (entity->body && entity->body > past && entity->name.length > 0 &&
          !g_ascii_isdigit(sigil[1]));
}

static bool read_entities(MsModuleMap *map) {
  size_t length = 0;
  const char *text = g_bytes_get_data(map->text, &length);
  const char *at = skip_space_and_comments(text);
  for (size_t n_functions = 0; *at; at = skip_space_and_comments(at)) {
    MsEntity entity = {.kind = kind_at(at), .index = map->entities->len, .text = {at}};
    n_functions += entity.kind == MS_ENTITY_FUNCTION;
    if (!starts_entity(at) || !measure(&entity) || !name_entity(&entity) ||
        n_functions > MS_MAX_FUNCTIONS)
      return false;
    /* The order of a global's uses, and a summary for ThinLTO, hold for the whole module alone. */
    if (*at == 'u')
      return false;
    if (*at != '^')
      g_array_append_val(map->entities, entity);
    at = ms_slice_end(entity.text);
  }
  return at == text + length;
}

static void *node_key(const char *digits) {
  return GSIZE_TO_POINTER(strtoul(digits, NULL, 10));
}

/* False if a name is defined twice. */
static bool index_names(MsModuleMap *map) {
  bool is_unique = true;
  for (guint i = 0; i < map->entities->len; i++) {
    MsEntity *entity = &g_array_index(map->entities, MsEntity, i);
    if (entity->kind == MS_ENTITY_METADATA)
      is_unique &= g_hash_table_insert(map->nodes, node_key(entity->name.start), entity);
    else if (entity->kind != MS_ENTITY_SETTING)
      is_unique &= g_hash_table_insert(map->globals, &entity->name, entity);
  }
  return is_unique;
}

static void add_user(GPtrArray **users, MsEntity *user) {
  *users = *users ? *users : g_ptr_array_new();
  if ((*users)->len == 0 || (*users)->pdata[(*users)->len - 1] != user)
    g_ptr_array_add(*users, user);
}

static void note_uses(const MsModuleMap *map, MsEntity *user) {
  static const char label_lead[] = "blockaddress(";
  const char *end = ms_slice_end(user->text);
  for (const char *at = user->text.start, *sigil; (sigil = find_sign(at, end, SIGNS("@%")));) {
    MsSlice name = read_name(sigil, &at);
    user->calls_indirectly |= *sigil == '%' && *at == '(';
    MsEntity *used = *sigil == '@' && name.start != user->name.start
                         ? g_hash_table_lookup(map->globals, &name)
                         : NULL;
    if (!used)
      continue;
    used->has_label_taken |= sigil - user->text.start >= (ptrdiff_t)strlen(label_lead) &&
                             g_str_has_prefix(sigil - strlen(label_lead), label_lead);
    add_user(&used->users, user);
  }
}

static void clear_entity(void *entity) {
  g_clear_pointer(&((MsEntity *)entity)->users, g_ptr_array_unref);
}

MsModuleMap *ms_module_map_new(GBytes *text) {
  g_autoptr(MsModuleMap) map = g_new(MsModuleMap, 1);
  *map = (MsModuleMap){.text = g_bytes_ref(text),
                       .entities = g_array_new(false, false, sizeof(MsEntity)),
                       .globals = g_hash_table_new(hash_name, equal_names),
                       .nodes = g_hash_table_new(NULL, NULL)};
  g_array_set_clear_func(map->entities, clear_entity);
  if (g_bytes_get_size(text) == 0 || !read_entities(map) || !index_names(map))
    return NULL;
  for (guint i = 0; i < map->entities->len; i++) {
    MsEntity *entity = &g_array_index(map->entities, MsEntity, i);
    if (entity->kind == MS_ENTITY_FUNCTION || entity->kind == MS_ENTITY_VARIABLE)
      note_uses(map, entity);
  }
  return g_steal_pointer(&map);
}

void ms_module_map_free(MsModuleMap *map) {
  g_hash_table_unref(map->nodes);
  g_hash_table_unref(map->globals);
  g_array_unref(map->entities);
  g_bytes_unref(map->text);
  g_free(map);
}

/* Asking. */

const MsEntity *ms_module_map_next_use(const MsModuleMap *map, MsSlice *rest) {
  const char *end = ms_slice_end(*rest);
  const MsEntity *used = NULL;
  const char *at = rest->start;
  for (const char *sigil; !used && (sigil = find_sign(at, end, SIGNS("@!")));) {
    MsSlice name = read_name(sigil, &at);
    if (*sigil == '@')
      used = g_hash_table_lookup(map->globals, &name);
    else if (g_ascii_isdigit(sigil[1]))
      used = g_hash_table_lookup(map->nodes, node_key(name.start));
  }
  *rest = ms_slice(used ? MIN(at, end) : end, end);
  return used;
}

char *ms_module_map_triple(const MsModuleMap *map) {
  for (guint i = 0; i < map->entities->len; i++) {
    MsSlice text = ms_module_map_entity(map, i)->text;
    const char *quote =
        ms_slice_has_prefix(text, "target triple") ? memchr(text.start, '"', text.length) : NULL;
    if (quote)
      return g_strndup(quote + 1, strcspn(quote + 1, "\""));
  }
  return NULL;
}

char *ms_entity_symbol(const MsEntity *entity) {
  GString *symbol = g_string_new(NULL);
  for (const char *at = entity->name.start; at < ms_slice_end(entity->name); at++) {
    bool is_byte = *at == '\\' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
    g_string_append_c(
        symbol, is_byte ? g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2]) : *at);
    at += is_byte ? 2 : *at == '\\' && at[1] == '\\';
  }
  return g_string_free(symbol, false);
}

/* A function's stand ahead of its name, and a variable's between its name and its type. */
bool ms_entity_is(const MsEntity *entity, const char *word) {
  bool is_variable = entity->kind == MS_ENTITY_VARIABLE;
  const char *at = is_variable ? ms_slice_end(entity->name) : entity->text.start;
  const char *end = is_variable ? ms_slice_end(entity->text) : entity->name.start;
  for (; at < end; at += strcspn(at, " \t\r\n"), at += strspn(at, " \t\r\n")) {
    if (starts_with_word(at, word))
      return true;
    if (is_variable && (starts_with_word(at, "global") || starts_with_word(at, "constant")))
      break;
  }
  return false;
}
