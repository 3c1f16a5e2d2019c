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
  g_free(banner->margin);
  *banner = (MsLogBanner){0};
}

static bool cut_suffix(char *text, const char *suffix) {
  if (!g_str_has_suffix(text, suffix))
    return false;
  text[strlen(text) - strlen(suffix)] = '\0';
  return true;
}

/* "Title (argument)", or the title alone. */
static void name_pass(MsLogBanner *banner, char *name) {
  char *open = g_str_has_suffix(name, ")") ? strrchr(name, '(') : NULL;
  if (open && open > name && open[-1] == ' ' && !strchr(open, ' ')) {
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
  /* A pass over the call graph prints its IR on the same line. */
  banner->is_whole = strstr(text, " ***") != NULL;
  bool names_function = !cut_suffix(text, " ***:") && cut_suffix(text, " ***");
  banner->unchanged = cut_suffix(text, " omitted because no change");
  banner->has_dump = !banner->unchanged && !cut_suffix(text, " filtered out");
  char *on = names_function ? strstr(text, " on ") : NULL;
  if (on) {
    banner->function = g_utf8_make_valid(on + strlen(" on "), -1);
    *on = '\0';
  }
  name_pass(banner, text);
}

static bool parse_ir_dump(MsLogBanner *banner, const char *line) {
  const char *start = strstr(line, "*** IR Dump ");
  if (!start)
    return false;
  const char *when = start + strlen("*** IR Dump ");
  bool before = g_str_has_prefix(when, "Before ");
  if (!before && !g_str_has_prefix(when, "After "))
    return false;
  ms_log_banner_clear(banner);
  banner->kind = before ? MS_DUMP_BEFORE : MS_DUMP_AFTER;
  bool is_comment = start - line >= 2 && start[-1] == ' ' && strchr("#;", start[-2]);
  banner->margin = g_strndup(line, (size_t)(start - line) - (is_comment ? 2 : 0));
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
