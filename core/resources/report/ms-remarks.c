#include "resources/report/ms-remarks.h"

#include "mir/debug/ms-debug-loc.h"

#include <yaml.h>

enum {
  LONGEST_DOCUMENT = 16 * 1024, /* libyaml is slow on deep brackets, and a remark is a few lines. */
};

typedef struct {
  GPtrArray *documents; /* Their text. */
  int64_t stack_size;
} FunctionRemarks;

struct MsRemarkIndex {
  GHashTable *functions;
};

/* One document. */

typedef struct {
  yaml_document_t yaml;
  yaml_node_t *root;
} Document;

static void document_clear(Document *document) {
  if (document->root)
    yaml_document_delete(&document->yaml);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Document, document_clear)

static bool document_load(Document *document, MsSlice text) {
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)text.start, text.length);
  if (yaml_parser_load(&parser, &document->yaml)) {
    document->root = yaml_document_get_root_node(&document->yaml);
    if (!document->root)
      yaml_document_delete(&document->yaml);
  }
  yaml_parser_delete(&parser);
  return document->root != NULL;
}

static const char *text_of(const yaml_node_t *node) {
  return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static const char *text_at(Document *document, int node) {
  return text_of(yaml_document_get_node(&document->yaml, node));
}

static yaml_node_t *member(Document *document, const yaml_node_t *mapping, const char *key) {
  if (!mapping || mapping->type != YAML_MAPPING_NODE)
    return NULL;
  for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
       pair < mapping->data.mapping.pairs.top; pair++)
    if (g_str_equal(text_at(document, pair->key), key))
      return yaml_document_get_node(&document->yaml, pair->value);
  return NULL;
}

static const char *field(Document *document, const char *key) {
  return text_of(member(document, document->root, key));
}

/* The allocator's "2 spills 1.600000e+02 total spills cost 1 reloads …" becomes "2 spills (cost
 * 160), 1 reloads …". `previous` is the key of the argument before. */
static void append_argument(GString *message, const char *previous, const char *key,
                            const char *value) {
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  if (g_str_has_prefix(key, "Total") && g_str_has_suffix(key, "Cost")) {
    double cost = g_ascii_strtod(value, NULL);
    g_string_append_printf(
        message, "(cost %s)",
        g_ascii_formatd(number, sizeof number, cost < 1000 ? "%.3g" : "%.0f", cost));
  } else if (g_str_has_prefix(previous, "Total") && g_str_has_suffix(value, " cost ")) {
    g_string_append(message, ", ");
  } else {
    g_string_append(message, value);
  }
}

static const char *drop_costs(MsArena *arena, const char *message) {
  g_autoptr(GString) brief = g_string_new(NULL);
  for (const char *cost; (cost = strstr(message, " (cost ")) && strchr(cost, ')');
       message = strchr(cost, ')') + 1)
    g_string_append_len(brief, message, cost - message);
  return ms_arena_strdup(arena, g_string_append(brief, message)->str);
}

/* The message is the first value of each argument in turn. */
static void read_message(Document *document, MsArena *arena, MsRemark *remark) {
  g_autoptr(GString) message = g_string_new(NULL);
  const char *previous = "";
  const yaml_node_t *arguments = member(document, document->root, "Args");
  if (arguments && arguments->type == YAML_SEQUENCE_NODE) {
    for (const yaml_node_item_t *item = arguments->data.sequence.items.start;
         item < arguments->data.sequence.items.top && message->len < LONGEST_DOCUMENT; item++) {
      const yaml_node_t *argument = yaml_document_get_node(&document->yaml, *item);
      const yaml_node_pair_t *pair = argument->data.mapping.pairs.start;
      if (argument->type != YAML_MAPPING_NODE || pair == argument->data.mapping.pairs.top)
        continue;
      const char *key = text_at(document, pair->key);
      remark->tells_of_spills |=
          g_str_has_suffix(key, "Spills") || g_str_has_suffix(key, "Reloads");
      append_argument(message, previous, key, text_at(document, pair->value));
      previous = key;
    }
  }
  for (char *at = message->str; *at; at++)
    *at = g_ascii_iscntrl(*at) ? ' ' : *at;
  remark->message = ms_arena_strdup(arena, g_strstrip(message->str));
  remark->brief = drop_costs(arena, remark->message);
}

static const MsDebugLoc *read_place(Document *document, MsArena *arena) {
  const yaml_node_t *place = member(document, document->root, "DebugLoc");
  MsDebugLoc loc = {.file = ms_arena_strdup(arena, text_of(member(document, place, "File"))),
                    .line = g_ascii_strtoull(text_of(member(document, place, "Line")), NULL, 10),
                    .column =
                        g_ascii_strtoull(text_of(member(document, place, "Column")), NULL, 10)};
  return loc.line > 0 ? ms_arena_memdup(arena, &loc, sizeof loc) : NULL;
}

static MsRemark read_remark(Document *document, MsArena *arena) {
  const char *tag = (const char *)document->root->tag;
  MsRemark remark = {.kind = g_strcmp0(tag, "!Passed") == 0       ? MS_REMARK_PASSED
                             : g_str_has_prefix(tag, "!Analysis") ? MS_REMARK_ANALYSIS
                                                                  : MS_REMARK_MISSED,
                     .pass = ms_arena_strdup(arena, field(document, "Pass")),
                     .name = ms_arena_strdup(arena, field(document, "Name")),
                     .loc = read_place(document, arena),
                     .count = 1};
  read_message(document, arena, &remark);
  return remark;
}

/* The index. */

/* The line that starts with `key`, which begins with a newline; empty if there is none. */
static MsSlice find_line(MsSlice text, const char *key) {
  const char *start = memmem(text.start, text.length, key, strlen(key));
  MsSlice rest = ms_slice(start ? start + 1 : text.start, start ? ms_slice_end(text) : text.start);
  MsSlice line = rest;
  ms_slice_next_line(&rest, &line);
  return line;
}

static bool line_has(MsSlice text, const char *key, const char *word) {
  MsSlice line = find_line(text, key);
  return memmem(line.start, line.length, word, strlen(word)) != NULL;
}

static FunctionRemarks *find_function(MsRemarkIndex *index, MsArena *arena, const char *name) {
  FunctionRemarks *function = g_hash_table_lookup(index->functions, name);
  if (!function) {
    function = ms_arena_new0(arena, FunctionRemarks, 1);
    *function = (FunctionRemarks){g_ptr_array_new(), -1};
    ms_arena_own(arena, function->documents, (GDestroyNotify)g_ptr_array_unref);
    g_hash_table_insert(index->functions, ms_arena_strdup(arena, name), function);
  }
  return function;
}

static void index_document(MsRemarkIndex *index, MsArena *arena, MsSlice text) {
  static const char *const repeating[] = {" asm-printer", " kernel-resource-usage",
                                          " stack-frame-layout", " size-info"};
  for (size_t i = 0; i < G_N_ELEMENTS(repeating); i++)
    if (line_has(text, "\nPass:", repeating[i]))
      return;
  g_auto(Document) head = {0};
  if (text.length > LONGEST_DOCUMENT || !document_load(&head, find_line(text, "\nFunction:")))
    return;
  FunctionRemarks *function = find_function(index, arena, field(&head, "Function"));
  if (!line_has(text, "\nName:", " StackSize")) {
    g_ptr_array_add(function->documents, ms_arena_strndup(arena, text.start, text.length));
    return;
  }
  MsSlice line = find_line(text, "\n  - NumStackBytes:");
  g_autofree char *size = g_strndup(line.start, line.length);
  const char *digits = size + strcspn(size, G_CSET_DIGITS);
  if (*digits)
    function->stack_size = (int64_t)MIN(g_ascii_strtoull(digits, NULL, 10), INT64_MAX);
}

MsRemarkIndex *ms_remark_index_new(MsArena *arena, MsSlice yaml) {
  MsRemarkIndex *index = ms_arena_new0(arena, MsRemarkIndex, 1);
  index->functions = g_hash_table_new(g_str_hash, g_str_equal);
  ms_arena_own(arena, index->functions, (GDestroyNotify)g_hash_table_unref);
  while (yaml.length > 0) {
    const char *next = memmem(yaml.start, yaml.length, "\n--- ", strlen("\n--- "));
    const char *end = next ? next + 1 : ms_slice_end(yaml);
    index_document(index, arena, ms_slice(yaml.start, end));
    yaml = ms_slice(end, ms_slice_end(yaml));
  }
  return index;
}

static int compare_remarks(const void *left, const void *right) {
  return ((const MsRemark *)right)->tells_of_spills - ((const MsRemark *)left)->tells_of_spills;
}

MsRemarks ms_remark_index_get(const MsRemarkIndex *index, const char *name, MsArena *arena) {
  const FunctionRemarks *function = index ? g_hash_table_lookup(index->functions, name) : NULL;
  g_autoptr(GArray) remarks = g_array_sized_new(false, false, sizeof(MsRemark), 1);
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (uint32_t i = 0; function && i < function->documents->len; i++) {
    const char *text = function->documents->pdata[i];
    g_auto(Document) document = {0};
    if (!document_load(&document, (MsSlice){text, strlen(text)}))
      continue;
    MsRemark remark = read_remark(&document, arena);
    char *key =
        g_strdup_printf("%s %s %s:%u", remark.pass, remark.message,
                        remark.loc ? remark.loc->file : "", remark.loc ? remark.loc->line : 0);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key)); /* From 1. */
    if (number > 0)
      g_array_index(remarks, MsRemark, number - 1).count++;
    else
      number = g_array_append_val(remarks, remark)->len;
    g_hash_table_insert(numbers, key, GUINT_TO_POINTER(number));
  }
  g_array_sort(remarks, compare_remarks);
  return (MsRemarks){remarks->len,
                     ms_arena_memdup(arena, remarks->data, remarks->len * sizeof(MsRemark))};
}

int64_t ms_remark_index_stack_size(const MsRemarkIndex *index, const char *name) {
  const FunctionRemarks *function = g_hash_table_lookup(index->functions, name);
  return function ? function->stack_size : -1;
}

/* Where a remark belongs. */

bool ms_remark_is_of_pass(const MsRemark *remark, const char *pass) {
  static const char *const patterns[][2] = {
      {"regalloc", "greedy"},          {"sdagisel", "*-isel"},
      {"si-lower", "*-isel"},          {"gisel-irtranslator", "irtranslator"},
      {"gisel-legalize", "legalizer"}, {"gisel-select", "instruction-select"}};
  for (size_t i = 0; pass && i < G_N_ELEMENTS(patterns); i++)
    if (g_str_equal(remark->pass, patterns[i][0]))
      return g_pattern_match_simple(patterns[i][1], pass) && !g_str_equal(pass, "finalize-isel");
  return g_strcmp0(remark->pass, pass) == 0;
}

static void match_row(MsInstrHome row, const MsDebugLoc *wanted, MsInstrHome *found,
                      bool *is_exact) {
  const MsDebugLoc *frame = row.instr->loc;
  /* A remark and a row may spell a file's folder differently. */
  if (*is_exact || !g_str_equal(ms_debug_file_base(frame->file), ms_debug_file_base(wanted->file)))
    return;
  *is_exact = frame->column == wanted->column;
  if (*is_exact || !found->instr)
    *found = row;
}

MsInstrHome *ms_remarks_find_rows(MsRemarks remarks, const MsFunction *function) {
  MsInstrHome *rows = g_new0(MsInstrHome, remarks.count + 1);
  g_autofree bool *is_exact = g_new0(bool, remarks.count + 1);
  /* The remarks on one line form a chain, by their numbers from 1. */
  g_autoptr(GHashTable) last_on_line = g_hash_table_new(NULL, NULL);
  g_autofree uint32_t *previous = g_new0(uint32_t, remarks.count + 1);
  for (uint32_t r = 0; r < remarks.count; r++) {
    void *line = GUINT_TO_POINTER(remarks.items[r].loc ? remarks.items[r].loc->line : 0);
    previous[r] = GPOINTER_TO_UINT(g_hash_table_lookup(last_on_line, line));
    g_hash_table_insert(last_on_line, line, GUINT_TO_POINTER(r + 1));
  }
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      MsInstrHome row = {function->blocks[b]->instrs[i], function->blocks[b]->id};
      if (!row.instr->loc || row.instr->loc->line == 0 || ms_instr_is(row.instr, MS_OPCODE_DEBUG))
        continue;
      void *last = g_hash_table_lookup(last_on_line, GUINT_TO_POINTER(row.instr->loc->line));
      for (uint32_t n = GPOINTER_TO_UINT(last); n > 0; n = previous[n - 1])
        match_row(row, remarks.items[n - 1].loc, &rows[n - 1], &is_exact[n - 1]);
    }
  }
  return rows;
}
