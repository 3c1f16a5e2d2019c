#include "llc/ms-slot-names.h"

#include <string.h>

#define SLOT "%stack."
#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.$"

/* The name of the next slot that has one. */
static const char *find_name(const char *text) {
  for (const char *at = text; (at = strstr(at, SLOT));) {
    at += strlen(SLOT);
    size_t digits = strspn(at, G_CSET_DIGITS);
    if (digits > 0 && at[digits] == '.')
      return at + digits + 1;
  }
  return NULL;
}

/* Whether `text` goes on as an instruction does after a slot: with an operand, a memory operand or
 * the end of one. */
static bool follows_slot(const char *text, size_t length) {
  static GRegex *regex;
  if (g_once_init_enter(&regex))
    g_once_init_leave(
        &regex,
        g_regex_new(", (?:-?\\d+(?:$|[, ;])|[$%@&!]|(?:implicit(?:-def)?|killed|undef|renamable|"
                    "debug-[a-z-]+|(?:base)?align|addrspace) |target-flags\\()| :: \\(| [-+] \\d|"
                    "\\)(?:$|, \\(|; | \\{$)|'(?:$|[, ])",
                    G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL));
  return strchr(", )'", *text) && g_regex_match_full(regex, text, (gssize)length, 0, 0, NULL, NULL);
}

/* Only what follows tells where a name ends. An end inside its brackets is the last resort. */
static size_t measure_name(const char *text, const char *name) {
  const char *feed = memrchr(text, '\n', (size_t)(name - text));
  const char *start = feed ? feed : text;
  bool is_in_memory_operand = g_strstr_len(start, name - start, " :: (") != NULL;
  size_t line = strcspn(name, "\n");
  size_t first = line;
  int depth = 0;
  for (size_t i = 0; i < line; i++) {
    if (follows_slot(name + i, line - i)) {
      if (depth <= 0)
        return i;
      first = MIN(first, i);
    }
    depth += (strchr("([{<", name[i]) != NULL) - (strchr(")]}>", name[i]) != NULL);
  }
  return depth > 0 || is_in_memory_operand ? first : line;
}

static void append_quoted(GString *out, const char *name, size_t length) {
  g_string_append_c(out, '"');
  for (size_t i = 0; i < length; i++) {
    if (name[i] == '"' || name[i] == '\\')
      g_string_append_printf(out, "\\%02X", name[i]);
    else
      g_string_append_c(out, name[i]);
  }
  g_string_append_c(out, '"');
}

char *ms_slot_names_mend(const char *text, bool quote) {
  GString *out = NULL;
  const char *done = text;
  for (const char *name, *at = text; (name = find_name(at));) {
    size_t length = measure_name(text, name);
    at = name + length;
    if (strspn(name, PLAIN) >= length)
      continue;
    out = g_string_append_len(out ? out : g_string_new(NULL), done, name - done - !quote);
    if (quote)
      append_quoted(out, name, length);
    done = at;
  }
  return out ? g_string_free(g_string_append(out, done), false) : NULL;
}

bool ms_slot_names_left_open(const char *line) {
  const char *at = line;
  for (const char *name; (name = find_name(at));)
    at = name + measure_name(line, name);
  return at > line && (*at == '\0' || *at == '\n');
}
