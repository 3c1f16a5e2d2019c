#include "source/compile/ms-lit-test.h"

#include "llc/ms-llc-options.h"

#include <string.h>

/* llc prints the IR indented by two, and a function's closing brace on a line of its own. */
#define DEFINE "  define "
#define END_OF_FUNCTION "  }"
#define GLOBAL_NAME "@(?:[-\\w$.]+|\"[^\"]*\")"
#define NEEDS_BODY                  \
  "(?|blockaddress\\((" GLOBAL_NAME \
  "), %(?:[-\\w$.]+|\"[^\"]*\")\\)|= (?:\\w+ )*(?:alias|ifunc) .* (" GLOBAL_NAME ")$)"

/* One function. */

static char *defined_name(const GRegex *global, const char *line) {
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(global, line, 0, &match) ? g_match_info_fetch(match, 0) : g_strdup("");
}

/* `global` is as IR writes it: @name, @"name with \22", or a number for a function with no name. */
static bool names_function(const char *global, const char *name) {
  if (!global || !*global)
    return false;
  g_autoptr(GString) quoted = g_string_new("@\"");
  for (const char *at = name; *at; at++) {
    if (*at == '\\')
      g_string_append(quoted, "\\\\");
    else if (g_ascii_isprint(*at) && *at != '"')
      g_string_append_c(quoted, *at);
    else
      g_string_append_printf(quoted, "\\%02X", (unsigned char)*at);
  }
  g_string_append_c(quoted, '"');
  return g_str_equal(global + 1, name) || g_str_equal(global, quoted->str);
}

/* A declaration has no linkage, and nothing that belongs to a body. */
static char *declare(const char *definition) {
  g_autoptr(GRegex) linkage = g_regex_new(
      "^  define (?:(?:private|internal|available_externally|(?:linkonce|weak)(?:_odr)?) )?", 0, 0,
      NULL);
  g_autoptr(GRegex) body = g_regex_new(
      "(?: (?:section \"|partition \"|comdat|prefix |prologue |personality |![\\w.]+ !).*)? \\{$",
      0, 0, NULL);
  g_autofree char *declared =
      g_regex_replace_literal(linkage, definition, -1, 0, "  declare ", 0, NULL);
  return declared ? g_regex_replace_literal(body, declared, -1, 0, "", 0, NULL) : g_strdup("");
}

static void collect_globals(GHashTable *globals, const GRegex *global, const char *text) {
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(global, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL))
    g_hash_table_add(globals, g_match_info_fetch(match, 0));
}

/* Leaves the first line of each other function, and collects what all the rest refers to. */
static GPtrArray *drop_other_bodies(char **lines, const GRegex *global, const char *name,
                                    GHashTable *used, GHashTable *dropped) {
  GPtrArray *kept = g_ptr_array_new();
  bool in_other = false;
  for (char **line = lines; *line; line++) {
    if (in_other) {
      in_other = !g_str_equal(*line, END_OF_FUNCTION);
      continue;
    }
    g_autofree char *defined = g_str_has_prefix(*line, DEFINE) ? defined_name(global, *line) : NULL;
    in_other = defined && !names_function(defined, name);
    if (in_other)
      g_hash_table_add(dropped, g_steal_pointer(&defined));
    if (!in_other && !g_str_has_prefix(*line, "  declare "))
      collect_globals(used, global, *line);
    if (!g_str_has_prefix(*line, "  ; "))
      g_ptr_array_add(kept, *line);
  }
  return kept;
}

/* Neither the address of a block nor an alias can be had of a function that is only declared. */
static char *without_bodies(const char *line, const GRegex *needs_body, GHashTable *dropped) {
  g_autoptr(GMatchInfo) match = NULL;
  GString *out = g_string_new(NULL);
  int done = 0;
  for (g_regex_match(needs_body, line, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *function = g_match_info_fetch(match, 1);
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    if (!g_hash_table_contains(dropped, function))
      continue;
    g_string_append_len(out, line + done, start - done);
    g_string_append(out, line[start] == '=' ? "= external global i8" : "null");
    done = end;
  }
  return g_string_free(g_string_append(out, line + done), false);
}

static void append_ir_line(GString *out, const char *line, const GRegex *global, const char *name,
                           GHashTable *used) {
  bool defines = g_str_has_prefix(line, DEFINE);
  g_autofree char *own =
      defines || g_str_has_prefix(line, "  declare ") ? defined_name(global, line) : NULL;
  /* Without a numbered function, those after it would be out of sequence. */
  if (own && *own && !g_hash_table_contains(used, own) && !g_ascii_isdigit(own[1]))
    return;
  g_autofree char *text = defines && !names_function(own, name) ? declare(line) : g_strdup(line);
  if (*g_strchomp(text) || !g_str_has_suffix(out->str, "\n\n"))
    g_string_append_printf(out, "%s\n", text);
}

char *ms_lit_test_extract(const MsModule *module, size_t index, GError **error) {
  g_autoptr(MsFunction) function = ms_module_read_function(module, index, error);
  if (!function)
    return NULL;
  g_autofree char *document =
      g_strndup(function->header->document, function->header->document_length);
  g_autoptr(GString) prologue = g_string_new(NULL);
  ms_module_print_prologue(module, prologue);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(prologue->str), "\n", -1);

  g_autoptr(GRegex) global = g_regex_new(GLOBAL_NAME, G_REGEX_RAW, 0, NULL);
  g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  collect_globals(used, global, document);
  g_autoptr(GHashTable) dropped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) kept = drop_other_bodies(lines, global, function->name, used, dropped);
  g_autoptr(GRegex) needs_body = g_regex_new(NEEDS_BODY, G_REGEX_RAW, 0, NULL);
  GString *out = g_string_new(NULL);
  for (guint i = 0; i < kept->len; i++) {
    g_autofree char *line = without_bodies(g_ptr_array_index(kept, i), needs_body, dropped);
    append_ir_line(out, line, global, function->name, used);
  }
  g_strstrip(document);
  g_string_append_printf(out, "%s%s%s\n", g_str_has_prefix(document, "---") ? "" : "---\n",
                         document, g_str_has_suffix(document, "\n...") ? "" : "\n...");
  return g_string_free(out, false);
}

/* The test. */

static void append_check(GString *out, const char *directive, const char *line) {
  bool has_pattern = strstr(line, "[[") || strstr(line, "{{");
  g_string_append_printf(out, "# %s%s: %s\n", directive, has_pattern ? "{LITERAL}" : "", line);
}

static void append_checks(GString *out, const char *result) {
  g_auto(GStrv) lines = g_strsplit(result, "\n", -1);
  bool in_body = false;
  bool follows_on = false;
  for (char **line = lines; *line; line++) {
    in_body &= !g_str_equal(*line, "...");
    bool is_blank = *g_strchomp(*line) == '\0';
    if (g_str_has_prefix(*line, "name:"))
      append_check(out, "CHECK-LABEL", *line);
    else if (in_body && !is_blank)
      append_check(out, follows_on ? "CHECK-NEXT" : "CHECK", *line + MIN(strspn(*line, " "), 2));
    follows_on = in_body && !is_blank;
    in_body |= g_str_has_prefix(*line, "body:");
  }
}

char *ms_lit_test_write(const char *const *options, const char *input, const char *result) {
  g_autofree char *quoted = ms_llc_options_quote(options);
  GString *out = g_string_new(NULL);
  g_string_append_printf(out, "# RUN: llc %s -o - %%s%s\n\n", quoted,
                         result ? " | FileCheck %s" : "");
  if (result) {
    append_checks(out, result);
    g_string_append_c(out, '\n');
  }
  return g_string_free(g_string_append(out, input), false);
}
