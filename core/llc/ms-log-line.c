#include "llc/ms-log-line.h"

#include <string.h>

static void remove_colours(GString *line) {
  char *out = memchr(line->str, '\033', line->len);
  if (!out)
    return;
  for (const char *in = out; *in;) {
    if (in[0] == '\033' && in[1] && strchr("[(", in[1])) {
      in += 2 + strspn(in + 2, "0123456789;:?");
      in += *in != '\0';
    } else {
      *out++ = *in++;
    }
  }
  g_string_truncate(line, (size_t)(out - line->str));
}

static void plain_spaces(GString *line) {
  char *out = strpbrk(line->str, "\xc2\xe2\xef");
  if (!out || !g_utf8_validate(out, -1, NULL))
    return;
  for (const char *in = out, *next; *in; in = next) {
    gunichar c = g_utf8_get_char(in);
    next = g_utf8_next_char(in);
    if (g_unichar_type(c) == G_UNICODE_SPACE_SEPARATOR)
      *out++ = ' ';
    else if (g_unichar_type(c) != G_UNICODE_FORMAT)
      out += g_unichar_to_utf8(c, out);
  }
  g_string_truncate(line, (size_t)(out - line->str));
}

void ms_log_line_clean(GString *line, bool is_pasted) {
  remove_colours(line);
  if (is_pasted)
    plain_spaces(line);
  size_t length = line->len;
  while (length > 0 && g_ascii_isspace(line->str[length - 1]))
    length--;
  g_string_truncate(line, length);
}

bool ms_log_line_ends_dump(const char *text) {
  return g_str_has_prefix(text, "```") || g_str_has_prefix(text, "PLEASE submit") ||
         g_str_has_prefix(text, "Stack dump") || g_str_has_prefix(text, "LLVM ERROR");
}

/* The length of the number that `text` starts with, and of the spaces that pad it; or 0. */
static size_t measure_number(const char *text) {
  size_t padding = strspn(text, " ");
  size_t digits = strspn(text + padding, G_CSET_DIGITS);
  return digits > 0 ? padding + digits : 0;
}

/* Any number stands for any other. A quoted blank line has only the start of the margin. */
const char *ms_log_line_skip_margin(const char *margin, const char *line) {
  const char *at = line;
  while (*margin && *at) {
    size_t expected = measure_number(margin);
    size_t found = expected > 0 ? measure_number(at) : 0;
    if (found == 0 && *at != *margin)
      return line;
    margin += found > 0 ? expected : 1;
    at += MAX(found, 1);
  }
  return at;
}
