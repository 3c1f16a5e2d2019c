#include "source/paste/ms-paste-snippets.h"

#include "mir/body/ms-body-parser.h"
#include "source/paste/ms-paste-line.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_NAME "pasted"

enum {
  MOST_BAD_LINES = 20 /* Each costs one more reading of its snippet. */
};

typedef struct {
  const MsPasteLine *lines;
  MsTarget *target;
  bool *accounted;
  MsNotices *notices;
  GPtrArray *functions;
  GHashTable *n_timelines; /* By name. */
  /* The latest timeline, and the first words of the labels and instructions that it ends with. */
  char *timeline;
  const char *name;
  GHashTable *subjects;
  bool has_label;
} Reader;

/* Lines that no prose or border parts, and which of them count. */
typedef struct {
  uint32_t first, end;
  const char *name; /* NULL if none is stated. */
  const char *prefix;
  char without; /* The mark of the other side of a diff. */
} Snippet;

static bool counts(const Reader *reader, const Snippet *snippet, uint32_t index) {
  const MsPasteLine *line = &reader->lines[index];
  return line->kind >= MS_PASTE_LABEL && line->mark != snippet->without &&
         g_str_equal(line->prefix, snippet->prefix);
}

/* Reading one side of a snippet. */

/* For instructions that come before any label. */
static uint32_t unused_block_number(const char *text) {
  guint64 least = G_MAXUINT64, most = 0;
  for (const char *at = text; (at = strstr(at, "bb.")); at++) {
    guint64 number = g_ascii_strtoull(at + strlen("bb."), NULL, 10);
    least = MIN(least, number);
    most = MAX(most, number);
  }
  return least > 0 ? 0 : (uint32_t)most + 1;
}

static MsFunction *parse(const Reader *reader, GString *text, MsDialect dialect, GError **error) {
  static const MsFunctionHeader no_header = {0};
  const char *start = text->str + strspn(text->str, "\n");
  g_autofree char *label = g_strdup_printf("bb.%u:\n", unused_block_number(text->str));
  g_autofree char *body =
      g_strconcat(g_str_has_prefix(start, "bb.") ? "\n" : label, text->str, NULL);
  MsArena *arena = ms_arena_new();
  g_autoptr(MsFunction) function = ms_arena_new0(arena, MsFunction, 1);
  *function = (MsFunction){.arena = arena, .target = reader->target, .header = &no_header};
  g_auto(MsNames) names;
  ms_names_init(&names, arena, ms_target_arch(reader->target));
  const char *end = body + strlen(body);
  MsScanner scanner = {"", ms_slice(body, end), body, end, 1, error};
  MsParser parser = {&scanner, &names, dialect, .is_partial = true, .is_mixed = true};
  if (!ms_parse_body(&parser, function))
    return NULL;
  /* Whoever reads it next will not know that blocks are missing. */
  for (uint32_t b = 0; b < function->n_blocks; b++)
    ((MsBlock *)function->blocks[b])->successors_inferred =
        b + 1 == function->n_blocks && function->blocks[b]->n_successors == 0;
  return g_steal_pointer(&function);
}

/* Leaves out the lines that cannot be read, such as a last one that is cut off. */
static MsFunction *read_side(Reader *reader, const Snippet *snippet) {
  g_autofree bool *is_bad = g_new0(bool, snippet->end - snippet->first);
  for (uint32_t attempt = 0; attempt <= MOST_BAD_LINES; attempt++) {
    g_autoptr(GString) text = g_string_new(NULL);
    MsDialect dialect = MS_DIALECT_MIR;
    for (uint32_t i = snippet->first; i < snippet->end; i++) {
      bool is_taken = counts(reader, snippet, i) && !is_bad[i - snippet->first];
      g_string_append_printf(text, "%s\n", is_taken ? reader->lines[i].code : "");
      dialect = reader->lines[i].is_of_dump ? MS_DIALECT_DUMP : dialect;
    }
    if (strspn(text->str, "\n") == text->len)
      return NULL;
    g_autoptr(GError) error = NULL;
    MsFunction *function = parse(reader, text, dialect, &error);
    if (function)
      return function;
    uint32_t bad = snippet->first +
                   CLAMP(ms_error_get_place(error)->line, 2, snippet->end - snippet->first + 1) - 2;
    is_bad[bad - snippet->first] = true;
    if (!reader->accounted[bad])
      ms_notices_add(reader->notices, bad + 1, bad + 1, _("this line is skipped: %s"),
                     error->message);
    reader->accounted[bad] = true;
  }
  return NULL;
}

/* Placing it in a timeline. */

static char *subject_of(const MsPasteLine *line) {
  const char *equals = strstr(line->code, " = ");
  const char *reg = equals ? strpbrk(line->code, "%$") : NULL;
  const char *start = reg && reg < equals ? reg : line->code;
  size_t lead = line->kind == MS_PASTE_LABEL ? strlen("bb.") : 0;
  return g_strndup(start, lead + strcspn(start + lead, " :,(."));
}

/* Two snippets are a before and an after if they have a name in common; or else a block; or,
 * if one has no label, a register that is written or the opcode of an instruction that writes none.
 */
static bool continues_timeline(Reader *reader, const Snippet *snippet) {
  g_autoptr(GHashTable) earlier = reader->subjects;
  reader->subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  bool had_label = reader->has_label, shares_label = false, shares_any = false;
  reader->has_label = false;
  for (uint32_t i = snippet->first; i < snippet->end; i++) {
    if (!counts(reader, snippet, i))
      continue;
    reader->accounted[i] = true;
    if (reader->lines[i].kind == MS_PASTE_LIST)
      continue;
    char *subject = subject_of(&reader->lines[i]);
    bool is_label = reader->lines[i].kind == MS_PASTE_LABEL;
    bool is_shared = g_hash_table_contains(earlier, subject);
    reader->has_label |= is_label;
    shares_label |= is_shared && is_label;
    shares_any |= is_shared;
    g_hash_table_add(reader->subjects, subject);
  }
  if (snippet->name && reader->name)
    return g_str_equal(snippet->name, reader->name);
  return had_label && reader->has_label ? shares_label : shares_any;
}

static void begin_timeline(Reader *reader, const char *name) {
  reader->name = name;
  name = name ? name : DEFAULT_NAME;
  uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(reader->n_timelines, name)) + 1;
  g_hash_table_insert(reader->n_timelines, (char *)name, GUINT_TO_POINTER(number));
  g_free(reader->timeline);
  reader->timeline = number > 1 ? g_strdup_printf("%s#%u", name, number) : g_strdup(name);
}

/* The sides of a diff go together, and with nothing before them. */
static void add_snippet(Reader *reader, Snippet snippet, bool is_diff) {
  bool has_side = false;
  for (const char *without = is_diff ? "+-" : "-"; *without; without++) {
    snippet.without = *without;
    g_autoptr(MsFunction) function = read_side(reader, &snippet);
    if (!function)
      continue;
    bool continues = continues_timeline(reader, &snippet);
    continues = is_diff ? has_side : continues;
    if (!continues)
      begin_timeline(reader, snippet.name);
    function->name = ms_arena_strdup(function->arena, reader->timeline);
    g_ptr_array_add(reader->functions, g_steal_pointer(&function));
    has_side = true;
  }
}

/* Finding the snippets. */

/* A test has its input and each prefix's expectation side by side. The one to take is the one that
 * a diff changes, or else the input. */
static const MsPasteLine *choose_lead(const Reader *reader, const Snippet *snippet) {
  const MsPasteLine *lead = NULL;
  int best = -1;
  for (uint32_t i = snippet->first; i < snippet->end; i++) {
    const MsPasteLine *line = &reader->lines[i];
    bool is_instr = line->kind == MS_PASTE_INSTR;
    int rank = 4 * (line->mark != 0) + 2 * is_instr + (is_instr && !*line->prefix);
    if (line->kind >= MS_PASTE_LABEL && (line->kind != MS_PASTE_LIST || line->mark) &&
        rank > best) {
      lead = line;
      best = rank;
    }
  }
  return lead;
}

/* A label that comes again starts another snippet. */
static void add_run(Reader *reader, Snippet run) {
  const MsPasteLine *lead = choose_lead(reader, &run);
  if (!lead)
    return;
  run.prefix = lead->prefix;
  run.without = '+';
  g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Snippet snippet = run;
  for (uint32_t i = run.first; i < run.end; i++) {
    if (reader->lines[i].kind != MS_PASTE_LABEL || !counts(reader, &run, i) ||
        g_hash_table_add(labels, subject_of(&reader->lines[i])))
      continue;
    snippet.end = i;
    add_snippet(reader, snippet, lead->mark);
    snippet.first = i;
    g_hash_table_remove_all(labels);
    g_hash_table_add(labels, subject_of(&reader->lines[i]));
  }
  snippet.end = run.end;
  add_snippet(reader, snippet, lead->mark);
}

GPtrArray *ms_paste_read_snippets(const GArray *lines, MsTarget *target, bool *accounted,
                                  MsNotices *notices) {
  Reader reader = {.lines = (const MsPasteLine *)(void *)lines->data,
                   .target = target,
                   .accounted = accounted,
                   .notices = notices,
                   .functions = g_ptr_array_new_with_free_func((GDestroyNotify)ms_function_unref),
                   .n_timelines = g_hash_table_new(g_str_hash, g_str_equal),
                   .subjects = g_hash_table_new(g_str_hash, g_str_equal)};
  Snippet run = {0};
  bool has_code = false;
  for (; run.end < lines->len; run.end++) {
    const MsPasteLine *line = &reader.lines[run.end];
    bool renames = line->kind == MS_PASTE_NAME && run.name && !g_str_equal(run.name, line->code);
    if (renames || line->kind == MS_PASTE_BORDER || line->kind == MS_PASTE_OTHER ||
        line->part != reader.lines[run.first].part) {
      add_run(&reader, run);
      /* A name waits for its body past the other keys. */
      run = (Snippet){run.end, run.end, .name = has_code ? NULL : run.name};
      has_code = false;
    }
    has_code |= line->kind >= MS_PASTE_LABEL;
    accounted[run.end] |= line->kind == MS_PASTE_NAME;
    run.name = line->kind == MS_PASTE_NAME ? line->code : run.name;
  }
  add_run(&reader, run);
  g_hash_table_unref(reader.n_timelines);
  g_hash_table_unref(reader.subjects);
  g_free(reader.timeline);
  return reader.functions;
}
