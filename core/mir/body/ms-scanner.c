#include "mir/body/ms-scanner.h"

#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>

MsSlice ms_slice_trim(MsSlice slice) {
  while (slice.length > 0 && g_ascii_isspace(slice.start[0]))
    slice = (MsSlice){slice.start + 1, slice.length - 1};
  while (slice.length > 0 && g_ascii_isspace(slice.start[slice.length - 1]))
    slice.length--;
  return slice;
}

bool ms_slice_next_line(MsSlice *rest, MsSlice *line) {
  if (rest->length == 0)
    return false;
  const char *end = ms_slice_end(*rest);
  const char *newline = memchr(rest->start, '\n', rest->length);
  *line = ms_slice(rest->start, newline ? newline : end);
  *rest = ms_slice(newline ? newline + 1 : end, end);
  return true;
}

G_GNUC_PRINTF(4, 0)
static void set_error(MsScanner *scanner, MsErrorCode code, const char *at, const char *format,
                      va_list args) {
  g_autofree char *message = g_strdup_vprintf(format, args);
  ms_error_set_at(scanner->error, code, scanner->file, scanner->text.start, scanner->text.length,
                  scanner->original ? scanner->original : at, "%s", message);
  if (scanner->error)
    ms_error_add_lines(*scanner->error, scanner->lines_before);
}

bool ms_scanner_fail(MsScanner *scanner, const char *at, const char *format, ...) {
  va_list args;
  va_start(args, format);
  set_error(scanner, MS_ERROR_SYNTAX, at, format, args);
  va_end(args);
  return false;
}

bool ms_scanner_refuse(MsScanner *scanner, const char *at, const char *format, ...) {
  va_list args;
  va_start(args, format);
  set_error(scanner, MS_ERROR_LIMIT, at, format, args);
  va_end(args);
  return false;
}

MsSlice ms_scanner_comment(MsScanner *scanner) {
  const char *start = scanner->at + 2;
  const char *at = start;
  /* A comment left open ends with the part, on its last newline. */
  while (*at && !(at[0] == '*' && at[1] == '/') && !(*at == '\n' && at + 1 >= scanner->end))
    scanner->line += *at++ == '\n';
  scanner->open_comment = *at == '*' ? scanner->open_comment : scanner->at;
  scanner->at = *at == '*' ? at + 2 : at;
  return ms_slice_trim(ms_slice(start, at));
}

void ms_scanner_enter_copy(MsScanner *scanner, const char *copy, const char *original) {
  scanner->at = copy;
  scanner->end = copy + strlen(copy);
  scanner->original = scanner->original ? scanner->original : original;
}

void ms_scanner_next_line(MsScanner *scanner) {
  const char *newline = *scanner->at == '\n' ? scanner->at : strchrnul(scanner->at, '\n');
  scanner->at = *newline ? newline + 1 : scanner->end;
  scanner->line++;
}

bool ms_scanner_number(MsScanner *scanner, uint32_t *number) {
  const char *start = scanner->at;
  if (!g_ascii_isdigit(*start))
    return ms_scanner_fail(scanner, start, _("expected a number"));
  uint64_t value = 0;
  while (g_ascii_isdigit(*scanner->at)) {
    value = value * 10 + (uint64_t)(*scanner->at++ - '0');
    if (value > MS_MAX_NUMBER)
      return ms_scanner_refuse(scanner, start, _("this number is past the limit of %d"),
                               MS_MAX_NUMBER);
  }
  *number = (uint32_t)value;
  return true;
}

/* MIR has no escape for a quote inside a string but \22. */
static bool skip_string(MsScanner *scanner) {
  const char *close = scanner->at + 1 + strcspn(scanner->at + 1, "\"\n");
  if (*close != '"')
    return ms_scanner_fail(scanner, scanner->at, _("this string is not closed"));
  scanner->at = close + 1;
  return true;
}

static char closer_of(char c) {
  switch (c) {
  case '(':
    return ')';
  case '[':
    return ']';
  case '{':
    return '}';
  case '<':
    return '>';
  default:
    return '\0';
  }
}

/* Only brackets of the opening kind are counted: the others may be a symbol's own characters. */
bool ms_scanner_skip_group(MsScanner *scanner) {
  const char *open = scanner->at;
  if (*open == '"')
    return skip_string(scanner);
  char closer = closer_of(*open);
  uint32_t depth = 0;
  do {
    char c = *scanner->at;
    if (c == '\n' || c == '\0')
      return ms_scanner_fail(scanner, open, _("this “%c” is not closed"), *open);
    if (c == '"') {
      if (!skip_string(scanner))
        return false;
      continue;
    }
    depth += (c == *open) - (c == closer);
    if (depth > MS_MAX_NESTING)
      return ms_scanner_refuse(scanner, scanner->at, _("brackets are nested past the limit of %d"),
                               MS_MAX_NESTING);
    scanner->at++;
  } while (depth > 0);
  return true;
}

bool ms_scanner_group(MsScanner *scanner, MsSlice *inside) {
  const char *open = scanner->at;
  if (!ms_scanner_skip_group(scanner))
    return false;
  *inside = ms_slice_trim(ms_slice(open + 1, scanner->at - 1));
  return true;
}
