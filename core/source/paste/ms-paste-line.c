#include "source/paste/ms-paste-line.h"

#include "llc/ms-log-line.h"
#include "mir/body/ms-scanner.h"
#include "target/ms-arch.h"

typedef enum {
  QUOTING,
  FENCE,
  BORDER,
  CHECK,
  VARIABLE,
  NOISE,
  BLANK,
  NAME,
  LABEL,
  LIST,
  INSTR,
  OPERAND,
  N_PATTERNS,
} Pattern;

#define FLAGS "(?:[a-z-]+ +)*+"

static const char *const patterns[N_PATTERNS] = {
    [QUOTING] = "^(?: {0,3}> ?)+",
    [FENCE] = "^\\s*(?:```|~~~)[`~]*[\\w ]*$",
    [BORDER] = "^(?:@@ |diff --git |index \\w+\\.\\.|\\+\\+\\+ |\\s*---( |$))|"
               "(?i)^\\s*(?:[;#]|//)\\W*(?:before|after|becomes|expected)\\b",
    [CHECK] = "^(?:[;#]+ *|(?=CHECK|[\\w-]+-(?:NEXT|LABEL):))"
              "(?!RUN:|NOTE:|FIXME:|TODO:)([A-Z](?![a-z])[\\w-]*?)(?:-NEXT|-DAG|-LABEL)?(?<!-"
              "NOT): *",
    [VARIABLE] = "%?\\[\\[(\\w+)(?::.{1,99}?)?\\]\\](?!\\])",
    /* A slot index, FileCheck's anchors, and the remarks that people add to a line. */
    [NOISE] = "^\\d+B\\s+|\\{\\{[ ^$]*\\}\\}|\\s(?:<[-=]+|//|#)(?: [^\"]*)?$",
    [BLANK] = "^(?:$|[;#]|/\\*.*\\*/$|liveins:$|body: *\\|$|[[(<]?(?:\\.\\.\\.+|…|snip)[])>]?$)",
    [NAME] = "^name: *['\"]?([^'\"\\s{]+)",
    [LABEL] = "^bb\\.\\d+[^:]*:",
    [LIST] = "^(?:successors: *(?:$|%bb)|liveins: *\\$|\\}$)",
    [INSTR] = "^(" FLAGS "[%$][^=]*= *)?" FLAGS "([A-Za-z]\\w*)(?: +|$)(.*)",
    [OPERAND] = "^(?:$|[%$@&!<;{\\d]|-\\d|\\.[A-Za-z]|::|csr_|(?:implicit|killed|undef|renamable|"
                "internal|def|dead|early-clobber|debug-|dbg-|_|i\\d+ "
                "-?\\d|float|double|half|target-|intrinsic)\\b)",
};

typedef struct {
  MsArena *arena;
  GRegex *regexes[N_PATTERNS];
} Reader;

static bool matches(const Reader *reader, Pattern pattern, const char *text) {
  return g_regex_match(reader->regexes[pattern], text, 0, NULL);
}

/* The whole match and its groups, to free; or NULL. */
static char **groups_of(const Reader *reader, Pattern pattern, const char *text) {
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(reader->regexes[pattern], text, 0, &match) ? g_match_info_fetch_all(match)
                                                                  : NULL;
}

static char *replace(const Reader *reader, Pattern pattern, const char *text, const char *with) {
  char *replaced = g_regex_replace(reader->regexes[pattern], text, -1, 0, with, 0, NULL);
  return replaced ? replaced : g_strdup(text);
}

static bool is_known_opcode(const char *word) {
  const MsArch *arch = NULL;
  for (size_t i = 0; (arch = ms_arch_nth(i)) && !ms_arch_find_opcode(arch, word, strlen(word));)
    i++;
  return arch != NULL;
}

/* Prose may start with an opcode, and other languages assign to `%0` and `$a` too. */
static bool is_instr(const Reader *reader, const char *code) {
  g_auto(GStrv) groups = groups_of(reader, INSTR, code);
  if (!groups || !strpbrk(groups[2], G_CSET_A_2_Z))
    return false;
  bool defines = *groups[1];
  const char *opcode = groups[2], *operands = groups[3] ? groups[3] : "";
  if (!matches(reader, OPERAND, operands))
    return (defines && is_known_opcode(opcode)) || g_str_equal(opcode, "CFI_INSTRUCTION");
  bool has_registers = defines || strpbrk(operands, "%$");
  return is_known_opcode(opcode) ||
         (strpbrk(opcode + 1, G_CSET_A_2_Z) && (has_registers || strchr(opcode, '_')));
}

static MsPasteLineKind classify(const Reader *reader, char *code) {
  g_auto(GStrv) name = groups_of(reader, NAME, code);
  if (name) {
    g_strlcpy(code, name[1], strlen(code));
    return MS_PASTE_NAME;
  }
  if (matches(reader, BLANK, code))
    return MS_PASTE_BLANK;
  if (matches(reader, LABEL, code))
    return MS_PASTE_LABEL;
  if (matches(reader, LIST, code))
    return MS_PASTE_LIST;
  return is_instr(reader, code) ? MS_PASTE_INSTR : MS_PASTE_OTHER;
}

static void read_code(const Reader *reader, MsPasteLine *line) {
  const char *at = line->text;
  if (*at == '-' || *at == '+')
    line->mark = *at++;
  at = ms_skip_blanks(at);
  line->is_of_dump = g_str_has_prefix(at, "; predecessors:");
  g_auto(GStrv) check = groups_of(reader, CHECK, at);
  g_autofree char *named = check ? replace(reader, VARIABLE, at + strlen(check[0]), "%\\1") : NULL;
  g_autofree char *code = g_strstrip(replace(reader, NOISE, named ? named : at, ""));
  line->kind = classify(reader, code);
  line->code = ms_arena_strdup(reader->arena, code);
  line->is_of_dump |= g_ascii_isdigit(*at) && line->kind >= MS_PASTE_LABEL;
  if (check && (line->kind == MS_PASTE_OTHER || g_str_has_suffix(check[1], "-SAME")))
    line->kind = MS_PASTE_CHECK;
  else if (check)
    line->prefix = ms_arena_strdup(reader->arena, check[1]);
}

/* Mail wraps a long instruction, as a rule after a comma. */
static void join_wrapped(MsArena *arena, MsPasteLine *open, MsPasteLine *line) {
  g_autofree char *joined = g_strconcat(open->code, " ", line->code, NULL);
  open->code = ms_arena_strdup(arena, joined);
  line->kind = MS_PASTE_BLANK;
}

GArray *ms_paste_lines(MsArena *arena, const char *text, size_t length) {
  enum {
    MOST_WRAPS = 20
  };
  Reader reader = {.arena = arena};
  for (Pattern pattern = 0; pattern < N_PATTERNS; pattern++)
    reader.regexes[pattern] = g_regex_new(patterns[pattern], G_REGEX_RAW, 0, NULL);
  GArray *lines = g_array_new(false, false, sizeof(MsPasteLine));
  g_autoptr(GString) clean = g_string_new(NULL);
  MsSlice rest = {text, length};
  uint32_t part = 0, depth = 0, wraps = 0;
  for (MsSlice raw; ms_slice_next_line(&rest, &raw);) {
    g_string_append_len(g_string_truncate(clean, 0), raw.start, (gssize)raw.length);
    ms_log_line_clean(clean, true);
    g_auto(GStrv) quoting = groups_of(&reader, QUOTING, clean->str);
    const char *unquoted = clean->str;
    uint32_t new_depth = 0;
    for (const char *at = quoting ? quoting[0] : ""; *at; at++, unquoted++)
      new_depth += *at == '>';
    bool is_fence = matches(&reader, FENCE, unquoted);
    part += is_fence || (*unquoted && new_depth != depth);
    depth = *unquoted ? new_depth : depth;

    MsPasteLine line = {.kind = MS_PASTE_BORDER, .part = part, .prefix = "", .code = ""};
    line.text = is_fence ? "" : ms_arena_strdup(arena, unquoted);
    if (!is_fence && !matches(&reader, BORDER, unquoted))
      read_code(&reader, &line);
    MsPasteLine *open =
        lines->len ? &g_array_index(lines, MsPasteLine, lines->len - 1 - wraps) : NULL;
    bool continues = open && open->kind >= MS_PASTE_LIST && g_str_has_suffix(open->code, ",") &&
                     line.kind == MS_PASTE_OTHER && wraps < MOST_WRAPS;
    wraps = continues ? wraps + 1 : 0;
    if (continues)
      join_wrapped(arena, open, &line);
    g_array_append_val(lines, line);
  }
  for (Pattern pattern = 0; pattern < N_PATTERNS; pattern++)
    g_regex_unref(reader.regexes[pattern]);
  return lines;
}
