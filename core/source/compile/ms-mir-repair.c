#include "source/compile/ms-mir-repair.h"

#include "llc/ms-slot-names.h"
#include "mir/body/ms-scanner.h"

#include <string.h>

typedef struct {
  const char *pattern;
  const char *replacement;
} Rule;

/* The start of a line that `start` matches, or the end of the last match on it. */
#define ON_LINE(start) "(?:^" start "|\\G(?!^))[^\\n]*?\\K"
#define BLOCK_ATTRIBUTES                                                                          \
  " \\((?:align|address-taken|machine-block|ir-block|landing|inlineasm|eh|bbsections|bb_id|call-" \
  "frame)[^\\n]*\\)"
#define TARGET_OPCODE " +(?:[^\\n]* = )?(?:[a-z-]+ )*(?:V|S|SI)_"
#define SLOT_ID "  - { id: "
#define ROOT "(?:/|[A-Za-z]:(?:/|\\\\\\\\))"
#define SEPARATOR "(?:/|\\\\\\\\)"

static const Rule VCC[] = {
    /* In wave32 the back end narrows an opcode's implicit VCC. The parser wants it whole, and then
     * narrows it again. */
    {ON_LINE(TARGET_OPCODE) "(implicit(?:-def)? (?:[a-z-]+ )*\\$vcc)_lo\\b", "\\1"},
};

static const Rule REFERENCES[] = {
    /* The variables of slots that were merged are run together. The first stays. */
    {"(debug-info-(?:variable|location): '!\\d+|debug-info-expression: "
     "'!DIExpression\\([^)]*\\))![^']*",
     "\\1"},
    /* A block's name is printed raw. Such a block is found by its number alone. */
    {"^(  bb\\.\\d+)\\.(?![-\\w$.]+(?:" BLOCK_ATTRIBUTES ")?:$)"
     "[^\\n]*?(" BLOCK_ATTRIBUTES ")?:$",
     "\\1\\2:"},
};

static const Rule OMISSIONS[] = {{",? mmra !\\d+(?=,| ::|$)", ""}};

static const Rule PATHS[] = {
    {ON_LINE("  !") "\\b(directory|sysroot|includePath): \"" ROOT "[^\"]*\"", "\\1: \"\""},
    {ON_LINE("  [!s]") "([fF]ilename(?::| =) \")" ROOT "(?:[^\"]*" SEPARATOR ")?", "\\1"},
    /* "(lambda at /src/a.cpp:1:2)", and a recorded command line. */
    {ON_LINE("  !") "([\" =]|-[IL])" ROOT "(?:[^\" ]*" SEPARATOR ")?(?=[\\w.])", "\\1"},
};

static char *apply(const char *text, const Rule *rules, size_t count) {
  char *result = g_strdup(text);
  for (const Rule *rule = rules; rule < rules + count; rule++) {
    g_autoptr(GRegex) regex = g_regex_new(rule->pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    char *next = g_regex_replace(regex, result, -1, 0, rule->replacement, 0, NULL);
    if (next) {
      g_free(result);
      result = next;
    }
  }
  return result;
}

/* Dead slots are not printed, yet the parser takes scavengeFI's number for a place in the list. */
static char *renumber_scavenger_slots(const char *text) {
  GString *out = g_string_new(NULL);
  g_autoptr(GArray) ids = g_array_new(false, false, sizeof(uint64_t));
  bool in_stack = false;
  MsSlice rest = {text, strlen(text)};
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    if (g_str_has_prefix(line.start, "name:"))
      g_array_set_size(ids, 0);
    in_stack = g_str_has_prefix(line.start, "stack:") || (in_stack && line.start[0] == ' ');
    if (in_stack && g_str_has_prefix(line.start, SLOT_ID)) {
      uint64_t id = g_ascii_strtoull(line.start + strlen(SLOT_ID), NULL, 10);
      g_array_append_val(ids, id);
    }
    const char *slot = g_str_has_prefix(line.start, "  scavengeFI:")
                           ? g_strstr_len(line.start, (gssize)line.length, "%stack.")
                           : NULL;
    uint64_t wanted = slot ? g_ascii_strtoull(slot + strlen("%stack."), NULL, 10) : 0;
    guint place = 0;
    while (slot && place < ids->len && g_array_index(ids, uint64_t, place) < wanted)
      place++;
    g_string_append_len(out, line.start, slot ? slot - line.start : (gssize)line.length);
    if (slot)
      g_string_append_printf(out, "%%stack.%u'", place);
    g_string_append_c(out, '\n');
  }
  return g_string_free(out, false);
}

char *ms_mir_repair_references(const char *text) {
  g_autofree char *numbered = renumber_scavenger_slots(text);
  g_autofree char *named = ms_slot_names_mend(numbered, false);
  return apply(named ? named : numbered, REFERENCES, G_N_ELEMENTS(REFERENCES));
}

char *ms_mir_repair_vcc(const char *text) {
  return apply(text, VCC, G_N_ELEMENTS(VCC));
}

char *ms_mir_repair_omit(const char *text) {
  g_autofree char *rest = apply(text, OMISSIONS, G_N_ELEMENTS(OMISSIONS));
  return g_strconcat(strlen(rest) < strlen(text)
                         ? "# The mmra operands are left out, since llc does not read them.\n"
                         : "",
                     rest, NULL);
}

/* __FILE__ is in an array, whose type gives its length. */
static void mask_file_constants(char *text) {
  g_autoptr(GRegex) regex =
      g_regex_new("^  @.* "
                  "c\"(/[^\"\\\\]*/)[^\"/"
                  "]*\\.(?:[ch](?:pp|xx|c|l)?|cuh?|hip|inc|rs|f\\d*|swift|zig)(?:\\\\00)?\"",
                  G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int start = 0;
  int end = 0;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_match_info_fetch_pos(match, 1, &start, &end);
    memset(text + start, '_', (size_t)(end - start));
  }
}

char *ms_mir_repair_paths(const char *text) {
  char *result = apply(text, PATHS, G_N_ELEMENTS(PATHS));
  mask_file_constants(result);
  return result;
}
