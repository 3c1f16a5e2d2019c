#include "mir/file/ms-yaml.h"

#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>
#include <yaml.h>

static bool ends_token(char c) {
  return c == '\0' || c == '\n' || ms_is_blank(c);
}

static bool is_marker(const char *line, const char *marker) {
  return line[0] == marker[0] && strncmp(line, marker, 3) == 0 && ends_token(line[3]);
}

static bool has_content(const char *at) {
  at = ms_skip_blanks(at);
  return *at != '\n' && *at != '\0' && *at != '#';
}

/* llc ignores tags (`!x`) and anchors (`&x`). */
static const char *skip_properties(const char *at) {
  for (at = ms_skip_blanks(at); *at == '!' || *at == '&';)
    at = ms_skip_blanks(at + strcspn(at, " \t\n"));
  return at;
}

static bool at_boundary(const MsScanner *scanner) {
  return scanner->at >= scanner->end || is_marker(scanner->at, "---") ||
         is_marker(scanner->at, "...");
}

/* If a key stands at `at`, gives it and returns what follows its colon. */
static const char *scan_key(const char *at, MsSlice *key) {
  char quote = *at == '"' || *at == '\'' ? *at++ : '\0';
  const char *start = at;
  while (ms_is_word_char(*at))
    at++;
  *key = ms_slice(start, at);
  if (quote && *at++ != quote)
    return NULL;
  at = ms_skip_blanks(at);
  return key->length > 0 && *start != '-' && at[0] == ':' && (quote || ends_token(at[1])) ? at + 1
                                                                                          : NULL;
}

static void find_content(MsYamlDocument *document, const char *line) {
  const char *content = skip_properties(line);
  bool is_directive = *line == '%' && g_ascii_isupper(line[1]);
  if (has_content(content) && !is_directive)
    document->content = content;
}

/* llc needs no marker between the IR and the first function. A label of the IR may stray as far
 * left, but has no value. */
static bool ends_ir(const char *line, size_t *ir_indent) {
  const char *content = ms_skip_blanks(line);
  if (*ir_indent == SIZE_MAX && has_content(content))
    *ir_indent = (size_t)(content - line);
  MsSlice key;
  const char *value = (size_t)(content - line) < *ir_indent ? scan_key(content, &key) : NULL;
  return value && has_content(value) && *ms_skip_blanks(value) != ';';
}

static void scan_lines(MsScanner *scanner, MsYamlDocument *document) {
  const char *start = scanner->at;
  document->line = scanner->line;
  size_t ir_indent = SIZE_MAX;
  for (; !at_boundary(scanner); ms_scanner_next_line(scanner)) {
    if (!document->content)
      find_content(document, scanner->at);
    else if (*document->content == '|' && ends_ir(scanner->at, &ir_indent))
      break;
    document->needs_rewrite |= *scanner->at == '?' && ends_token(scanner->at[1]);
  }
  document->text = ms_slice(start, scanner->at);
  document->needs_rewrite |= document->content && *document->content == '{';
}

bool ms_yaml_next_document(MsScanner *scanner, MsYamlDocument *document) {
  while (scanner->at < scanner->end) {
    *document = (MsYamlDocument){.marker = scanner->at};
    if (at_boundary(scanner)) {
      bool opens = *scanner->at == '-';
      if (opens)
        find_content(document, scanner->at + 3);
      ms_scanner_next_line(scanner);
      if (!opens)
        continue;
    }
    scan_lines(scanner, document);
    if (document->content)
      return true;
  }
  return false;
}

void ms_yaml_enter(MsScanner *scanner, const MsYamlDocument *document) {
  scanner->at = document->text.start;
  scanner->end = ms_slice_end(document->text);
  scanner->line = document->line;
}

/* llc lets a list, or what is inside brackets, stand as far left as its key. */
static bool continues_entry(const char *line, const MsYamlEntry *entry, bool literal) {
  const char *content = ms_skip_blanks(line);
  MsSlice key;
  if ((uint32_t)(content - line) > entry->indent || !has_content(content))
    return true;
  return !literal && !scan_key(content, &key) && strchr("-{}[]", *content);
}

/* Makes the entry end with the scanner's line and those that continue it. */
static void take_lines(MsScanner *scanner, MsYamlEntry *entry, bool literal) {
  const char *end = NULL;
  do {
    /* Comments that follow an entry belong to the document. */
    bool counts = !end || has_content(scanner->at);
    ms_scanner_next_line(scanner);
    end = counts ? scanner->at : end;
  } while (scanner->at < scanner->end && continues_entry(scanner->at, entry, literal));
  entry->text = ms_slice(entry->text.start, end);
  entry->value = ms_slice(entry->value.start, end);
}

/* False if nothing else is left. */
static bool skip_empty_lines(MsScanner *scanner) {
  while (scanner->at < scanner->end && !has_content(skip_properties(scanner->at)))
    ms_scanner_next_line(scanner);
  return scanner->at < scanner->end;
}

bool ms_yaml_next_entry(MsScanner *scanner, MsYamlEntry *entry) {
  if (!skip_empty_lines(scanner))
    return false;
  const char *start = scanner->at;
  const char *content = ms_skip_blanks(start);
  const char *value = scan_key(skip_properties(content), &entry->key);
  if (!value || ms_slice_has_prefix(entry->key, "bb."))
    return ms_scanner_fail(scanner, content,
                           _("expected a key such as “name:”; the lines of a body go under "
                             "“body: |”, further in than that key"));
  entry->line = scanner->line;
  entry->indent = (uint32_t)(content - start);
  entry->text.start = start;
  entry->value.start = value;
  take_lines(scanner, entry, *skip_properties(value) == '|');
  /* llc lets a value on the next line stand as far left as its key. */
  MsSlice next_key;
  if (ms_slice_trim(entry->value).length == 0 && scanner->at < scanner->end &&
      !scan_key(skip_properties(scanner->at), &next_key))
    take_lines(scanner, entry, false);
  return true;
}

/* Inside brackets a line may start anywhere. A body never stands there, so they were left open. */
static bool extend_in_brackets(MsScanner *scanner, MsYamlEntry *entry) {
  if (scanner->at >= scanner->end || g_str_has_prefix(ms_skip_blanks(scanner->at), "body:"))
    return false;
  take_lines(scanner, entry, false);
  return true;
}

/* What follows the string that opens at `at`, or NULL if it is not closed before `end`. */
static const char *skip_quoted(const char *at, const char *end) {
  char quote = *at++;
  for (; at < end; at++) {
    if (at + 1 < end && (quote == '"' ? *at == '\\' : at[0] == quote && at[1] == quote))
      at++;
    else if (*at == quote)
      return at + 1;
  }
  return NULL;
}

/* In the midst of a plain string, quotes and brackets are characters like any other. */
static bool starts_token(const char *at) {
  const char *before = at - 1;
  while (ms_is_blank(*before))
    before--;
  return strchr(before == at - 1 ? "\n[{," : "\n[{,:-", *before);
}

bool ms_yaml_check_value(MsScanner *scanner, MsYamlEntry *entry) {
  const char *open[MS_MAX_NESTING];
  uint32_t depth = 0;
  for (const char *at = entry->value.start;
       at < ms_slice_end(entry->value) || (depth > 0 && extend_in_brackets(scanner, entry)); at++) {
    if (ms_is_name_char(*at) || *at == ' ')
      continue;
    if ((*at == '"' || *at == '\'') && starts_token(at)) {
      const char *after = skip_quoted(at, ms_slice_end(entry->value));
      if (!after)
        return ms_scanner_fail(scanner, at, _("this string is not closed"));
      at = after - 1;
    } else if (*at == '#' && (ms_is_blank(at[-1]) || starts_token(at))) {
      at = strchrnul(at, '\n') - 1;
    } else if (*at == '|' && depth == 0 && starts_token(at) && !has_content(at + 1)) {
      return true; /* A literal block: its lines are free text. */
    } else if ((*at == '[' || *at == '{') && (depth > 0 || starts_token(at))) {
      if (depth == MS_MAX_NESTING)
        return ms_scanner_refuse(scanner, at, _("brackets are nested past the limit of %d"),
                                 MS_MAX_NESTING);
      open[depth++] = at;
    } else if ((*at == ']' || *at == '}') && depth > 0) {
      depth--;
    } else if (*at == '*' && starts_token(at) && g_ascii_isalnum(at[1])) {
      return ms_scanner_fail(scanner, at, _("MIR does not allow YAML aliases"));
    }
  }
  return depth == 0 ||
         ms_scanner_fail(scanner, open[depth - 1], _("this “%c” is not closed"), *open[depth - 1]);
}

static char *parse_scalar(MsSlice text) {
  yaml_parser_t parser;
  yaml_event_t event;
  char *scalar = NULL;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)text.start, text.length);
  for (bool more = true; more && yaml_parser_parse(&parser, &event); yaml_event_delete(&event)) {
    if (event.type == YAML_SCALAR_EVENT)
      scalar = g_strndup((const char *)event.data.scalar.value, event.data.scalar.length);
    more = event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_START_EVENT;
  }
  yaml_parser_delete(&parser);
  return scalar;
}

char *ms_yaml_string(MsScanner *scanner, const MsYamlEntry *entry) {
  MsSlice text = ms_slice_trim(entry->value);
  char *scalar = parse_scalar(text);
  if (!scalar)
    ms_scanner_fail(scanner, text.length ? text.start : entry->value.start,
                    _("expected a plain or quoted string after “%.*s:”"), (int)entry->key.length,
                    entry->key.start);
  return scalar;
}

bool ms_yaml_is_true(const MsYamlEntry *entry) {
  const char *word = skip_properties(ms_slice_trim(entry->value).start);
  word += *word == '"' || *word == '\'';
  return word < ms_slice_end(entry->value) &&
         (strchr("tTyY", *word) || g_ascii_strncasecmp(word, "on", 2) == 0);
}

static bool enter_string(MsScanner *scanner, const MsYamlEntry *entry, MsArena *arena,
                         const char *start) {
  MsYamlEntry rest = {entry->key, ms_slice(start, scanner->end)};
  g_autofree char *text = ms_yaml_string(scanner, &rest);
  if (text)
    ms_scanner_enter_copy(scanner, ms_arena_strdup(arena, g_strdelimit(text, "\r", '\n')), start);
  return text != NULL;
}

bool ms_yaml_enter_text(MsScanner *scanner, const MsYamlEntry *entry, MsArena *arena) {
  scanner->at = entry->value.start;
  scanner->end = ms_slice_end(entry->value);
  scanner->line = entry->line;
  if (!skip_empty_lines(scanner))
    return true;
  const char *bar = skip_properties(scanner->at);
  if (strchr("\"'>", *bar))
    return enter_string(scanner, entry, arena, bar);
  if (*bar != '|' || has_content(bar + 1 + strspn(bar + 1, "+-0123456789")))
    return ms_scanner_fail(scanner, bar, _("expected “|”, with the blocks on the lines below it"));
  ms_scanner_next_line(scanner);
  return true;
}

static const char *scan_field_value(const char *at, const char *end, MsSlice *value) {
  while (at < end && (g_ascii_isspace(*at) || *at == '#'))
    at = *at == '#' ? strchrnul(at, '\n') : at + 1;
  at = MIN(skip_properties(at), end);
  if (at < end && (*at == '"' || *at == '\'')) {
    const char *after = skip_quoted(at, end);
    *value = after ? ms_slice(at + 1, after - 1) : ms_slice(at, at);
    return after ? after : end;
  }
  const char *start = at;
  while (at < end && ms_is_word_char(*at))
    at++;
  *value = ms_slice(start, at);
  return at;
}

bool ms_yaml_next_field(MsSlice *rest, MsYamlField *field) {
  const char *end = ms_slice_end(*rest);
  field->starts_item = false;
  for (const char *at = rest->start; at < end;) {
    if (*at == '#') {
      at = strchrnul(at, '\n');
    } else if (!g_ascii_isalpha(at[*at == '"' || *at == '\''])) {
      field->starts_item |= *at == '{' || *at == '-';
      at++;
    } else {
      const char *value = scan_key(at, &field->key);
      if (value) {
        *rest = ms_slice(MIN(scan_field_value(value, end, &field->value), end), end);
        return true;
      }
      /* A word without a colon is an item of an inner list, and the dash before it was its own. */
      field->starts_item = false;
      at = ms_slice_end(field->key);
    }
  }
  return false;
}
