#include "llc/ms-log-banner.h"

#include "llc/ms-llc-passes.h"

#include <string.h>

enum {
  MAX_NAME_BYTES = 200
};

void ms_log_banner_clear(MsLogBanner *banner) {
  g_free(banner->title);
  g_free(banner->pass);
  g_free(banner->function);
  g_free(banner->rest);
  g_free(banner->margin);
  *banner = (MsLogBanner){0};
}

MsLogBanner ms_log_banner_copy(const MsLogBanner *banner) {
  MsLogBanner copy = *banner;
  char **strings[] = {&copy.title, &copy.pass, &copy.function, &copy.rest, &copy.margin};
  for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
    *strings[i] = g_strdup(*strings[i]);
  return copy;
}

static bool cut_suffix(char *text, const char *suffix) {
  if (!g_str_has_suffix(text, suffix))
    return false;
  text[strlen(text) - strlen(suffix)] = '\0';
  return true;
}

/* The bracket in "Title (argument)", or NULL. "Title on (f)" is of a pass over the call graph. */
static char *find_argument(char *name) {
  char *open = g_str_has_suffix(name, ")") ? strrchr(name, '(') : NULL;
  return open && open > name && open[-1] == ' ' && !strchr(open, ' ') &&
                 !(open - name >= (ptrdiff_t)strlen(" on ") &&
                   g_str_has_prefix(open - strlen(" on "), " on "))
             ? open
             : NULL;
}

/* A pass over the call graph prints its IR on the same line, and -print-module-scope adds what the
 * pass ran on. */
static void read_rest(MsLogBanner *banner, char *rest) {
  static const char scope[] = " (function: ";
  if (g_str_has_prefix(rest, scope) && cut_suffix(rest, ")"))
    banner->function = g_utf8_make_valid(rest + strlen(scope), -1);
  else if (*rest && !strchr(" :", *rest))
    banner->rest = g_strdup(rest);
}

/* "Title (argument)", or the title alone. */
static void name_pass(MsLogBanner *banner, char *name) {
  char *open = find_argument(name);
  if (open) {
    banner->pass = g_utf8_make_valid(open + 1, (gssize)MIN(strlen(open) - 2, MAX_NAME_BYTES));
    open[-1] = '\0';
  }
  banner->title = g_utf8_make_valid(name, (gssize)strnlen(name, MAX_NAME_BYTES));
  if (!banner->pass)
    banner->pass = g_strdup(ms_llc_pass_argument(banner->title));
}

/* "Title (argument) on function omitted because no change ***", of which only the title is sure. */
static void parse_subject(MsLogBanner *banner, const char *subject) {
  g_autofree char *text = g_strdup(subject);
  char *end = strstr(text, " ***");
  bool names_function = end && g_str_equal(end, " ***");
  banner->is_whole = end != NULL;
  if (end) {
    read_rest(banner, end + strlen(" ***"));
    *end = '\0';
  }
  banner->unchanged = cut_suffix(text, " omitted because no change");
  banner->is_filtered = cut_suffix(text, " filtered out");
  banner->has_dump =
      !banner->unchanged && !banner->is_filtered && !cut_suffix(text, " (invalidated)");
  char *on = names_function && !find_argument(text) ? strstr(text, " on ") : NULL;
  if (on) {
    banner->function = g_utf8_make_valid(on + strlen(" on "), -1);
    *on = '\0';
  }
  /* -print-pass-numbers puts "12-" ahead of a class. */
  size_t n_digits = strspn(text, G_CSET_DIGITS);
  name_pass(banner, text + (n_digits > 0 && text[n_digits] == '-' ? n_digits + 1 : 0));
}

static bool parse_ir_dump(MsLogBanner *banner, const char *line) {
  const char *start = strstr(line, "*** IR Dump ");
  if (!start)
    return false;
  const char *when = start + strlen("*** IR Dump ");
  bool before = g_str_has_prefix(when, "Before ");
  bool at_start = g_str_has_prefix(when, "At Start");
  if (!before && !at_start && !g_str_has_prefix(when, "After "))
    return false;
  ms_log_banner_clear(banner);
  banner->kind = at_start ? MS_DUMP_BARE : before ? MS_DUMP_BEFORE : MS_DUMP_AFTER;
  bool is_comment = start - line >= 2 && start[-1] == ' ' && strchr("#;", start[-2]);
  banner->margin = g_strndup(line, (size_t)(start - line) - (is_comment ? 2 : 0));
  banner->is_whole = banner->has_dump = at_start;
  if (!at_start)
    parse_subject(banner, strchr(when, ' ') + 1);
  banner->is_of_ir = !is_comment && !banner->function;
  return true;
}

/* "# After Title:" is from -print-after-isel. Without the colon it is the verifier's. */
static bool parse_remark(MsLogBanner *banner, const char *line) {
  const char *start = strstr(line, "# After ");
  if (!start)
    return false;
  ms_log_banner_clear(banner);
  g_autofree char *name = g_strdup(start + strlen("# After "));
  banner->kind = cut_suffix(name, ":") ? MS_DUMP_AFTER : MS_DUMP_REJECTED;
  banner->margin = g_strndup(line, (size_t)(start - line));
  banner->is_whole = true;
  banner->has_dump = true;
  name_pass(banner, name);
  return true;
}

bool ms_log_banner_parse(MsLogBanner *banner, const char *line) {
  return parse_ir_dump(banner, line) || parse_remark(banner, line);
}
