/* The first round: the text becomes rows, labels and data. */
#include "assembly/ms-asm-reader.h"

#include "assembly/ms-asm-guess.h"
#include "assembly/ms-asm-private.h"
#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsAsmReader *reader;
  MsAsmScanner scanner;
  const char *table; /* The latest label. */
  bool has_ended;    /* Only data can follow. */
} Round;

static const MsAsmDialect *dialect_of(const Round *round) {
  return &round->reader->text->dialect;
}

static bool is_in_code(const Round *round) {
  return round->reader->text->keeps_every_line || (!round->has_ended && !round->scanner.in_data);
}

static void add_row(Round *round, const MsAsmItem *item, MsInstr *row) {
  MsAsmReader *reader = round->reader;
  row->id = reader->rows->len;
  row->line = item->line;
  row->loc = reader->loc;
  if (item->kind != MS_ITEM_COMMENT && item->comment.length > 0)
    row->trailer = ms_asm_tidy(reader->arena, " ", item->comment);
  g_ptr_array_add(reader->rows, row);
}

static void add_note(Round *round, const MsAsmItem *item, const char *opcode, bool is_opaque) {
  MsSlice text = item->kind == MS_ITEM_COMMENT ? item->comment : item->text;
  text.length += item->kind == MS_ITEM_LABEL && *ms_slice_end(text) == ':';
  add_row(round, item,
          ms_asm_note_new(round->reader->arena, dialect_of(round), text, opcode, is_opaque));
}

/* Labels. */

/* From `; %for.body`, which may follow `; %bb.3:`. */
static const char *read_ir_name(MsArena *arena, const MsAsmItem *item) {
  MsSlice rest = item->kind == MS_ITEM_COMMENT ? item->text : item->comment;
  ms_asm_take_word(&rest);
  if (item->kind == MS_ITEM_COMMENT)
    ms_asm_take_word(&rest);
  MsSlice word = ms_asm_take_word(&rest);
  return word.length > 1 && *word.start == '%'
             ? ms_asm_tidy(arena, "", (MsSlice){word.start + 1, word.length - 1})
             : NULL;
}

void ms_asm_reader_add_label(MsAsmReader *reader, MsAsmLabel label) {
  g_array_append_val(reader->labels, label);
  if (label.name && !g_hash_table_contains(reader->places, label.name))
    g_hash_table_insert(reader->places, (char *)label.name, GUINT_TO_POINTER(reader->labels->len));
}

/* Where every line is a row, so is the label of such a part. */
static bool starts_part(const Round *round, const MsAsmItem *item) {
  const MsAsmText *text = round->reader->text;
  return !text->keeps_every_line && !round->scanner.in_data &&
         ms_asm_item_starts_part(item, text->name);
}

static void add_label(Round *round, const MsAsmItem *item, uint32_t number) {
  MsAsmReader *reader = round->reader;
  MsAsmLabel label = {
      .name = item->kind == MS_ITEM_LABEL ? round->table : NULL,
      .ir_name = number != MS_NO_ID ? read_ir_name(reader->arena, item) : NULL,
      .number = number,
      .row = reader->rows->len,
      .line = item->line,
      .starts_part = starts_part(round, item),
  };
  ms_asm_reader_add_label(reader, label);
}

static void read_label(Round *round, const MsAsmItem *item) {
  const MsAsmReader *reader = round->reader;
  round->table = ms_asm_tidy(reader->arena, "", item->text);
  uint32_t number;
  bool is_block = ms_asm_item_block_number(item, &number);
  bool is_own = reader->rows->len + reader->labels->len == 0 && !ms_asm_label_is_local(item->text);
  round->has_ended &= !starts_part(round, item);
  if (!is_in_code(round) || is_own)
    return;
  add_label(round, item, is_block ? number : MS_NO_ID);
  if (reader->text->keeps_every_line && !is_block)
    add_note(round, item, "EH_LABEL", false);
}

/* Directives. */

static const MsDebugLoc *read_loc(Round *round, MsSlice arguments, MsSlice comment) {
  const MsDebugLoc *told =
      ms_loc_reader_comment(&round->reader->locs, ms_asm_comment_text(comment));
  GHashTable *files = round->reader->text->source_files;
  if (told || !files)
    return told;
  uint32_t numbers[3] = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
    MsSlice word = ms_asm_take_word(&arguments);
    if (!ms_asm_take_number(&word, &numbers[i]))
      numbers[i] = 0;
  }
  MsDebugLoc loc = {.file = g_hash_table_lookup(files, GUINT_TO_POINTER(numbers[0])),
                    .line = numbers[1],
                    .column = numbers[2]};
  return loc.file ? ms_arena_memdup(round->reader->arena, &loc, sizeof loc) : NULL;
}

static MsSlice take_symbol(MsSlice *rest) {
  const char *start = rest->start, *end = ms_slice_end(*rest);
  while (start < end && !g_ascii_isalpha(*start) && !strchr("._$", *start))
    start++;
  const char *at = start;
  while (at < end && *at != '-' && ms_is_word_char(*at))
    at++;
  *rest = ms_slice(at, end);
  return ms_slice(start, at);
}

static void read_data(Round *round, const char *table, MsSlice values) {
  do {
    const char *end = memchr(values.start, ',', values.length) ?: ms_slice_end(values);
    MsSlice value = ms_slice(values.start, end);
    MsAsmDatum datum = {
        .table = table, .first = take_symbol(&value), .is_in_code = !round->scanner.in_data};
    datum.second = take_symbol(&value);
    if (datum.first.length > 0)
      g_array_append_val(round->reader->data, datum);
    values = ms_slice(end + (end < ms_slice_end(values)), ms_slice_end(values));
  } while (values.length > 0);
}

/* Darwin's tables hold symbols for the distances: `.set L0_0_set_3, LBB0_3-LJTI0_0`. */
static void read_distance(Round *round, MsSlice arguments) {
  take_symbol(&arguments);
  MsSlice value = arguments;
  take_symbol(&value);
  MsSlice table = take_symbol(&value);
  if (ms_asm_contains(table, "JTI"))
    read_data(round, ms_asm_tidy(round->reader->arena, "", table), arguments);
}

/* A jump table may stand among the code, and its label is then no place to go. */
static void forget_table_label(Round *round) {
  const MsAsmReader *reader = round->reader;
  guint count = reader->labels->len;
  const MsAsmLabel *last = count ? &g_array_index(reader->labels, MsAsmLabel, count - 1) : NULL;
  if (!last || !last->name || last->name != round->table || last->row != reader->rows->len ||
      last->number != MS_NO_ID)
    return;
  if (g_hash_table_lookup(reader->places, last->name) == GUINT_TO_POINTER(count))
    g_hash_table_remove(reader->places, last->name);
  g_array_set_size(reader->labels, count - 1);
}

static void read_directive(Round *round, const MsAsmItem *item) {
  MsSlice arguments = item->text, name = ms_asm_take_word(&arguments);
  arguments = ms_slice_trim(arguments);
  bool is_loc = ms_slice_is(name, ".loc");
  bool is_data = !is_loc && ms_asm_is_one_of(name, MS_ASM_NUMBER_DIRECTIVES);
  /* An instruction may be given by its bits. */
  bool is_code = ms_slice_has_prefix(name, ".ins") ||
                 (is_data && arguments.length > 0 && g_ascii_isdigit(*arguments.start));
  if (is_data && !is_code)
    forget_table_label(round);
  if (is_loc)
    round->reader->loc = read_loc(round, arguments, item->comment);
  else if (is_data && !is_code)
    read_data(round, round->table, arguments);
  else if (ms_slice_is(name, ".set") || *name.start != '.')
    read_distance(round, *name.start == '.' ? arguments : item->text);

  if (is_code && is_in_code(round))
    add_note(round, item, "INLINEASM", true);
  else if (round->reader->text->keeps_every_line)
    add_note(round, item, "CFI_INSTRUCTION", false);
}

/* Comments. */

static bool starts_with_any(MsSlice text, const char *const *signs) {
  while (*signs && !ms_slice_has_prefix(text, *signs))
    signs++;
  return *signs != NULL;
}

#define SIGNS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The opcode of a comment that llc prints for an instruction, or NULL. */
static const char *opcode_of_comment(MsSlice text) {
  if (ms_slice_has_prefix(text, "implicit-def:"))
    return "IMPLICIT_DEF";
  if (ms_slice_has_prefix(text, "kill:"))
    return "KILL";
  if (ms_slice_has_prefix(text, "return to shader part epilog"))
    return "SI_RETURN_TO_EPILOG";
  return starts_with_any(text, SIGNS("wave barrier", "sched_barrier", "sched_group_barrier",
                                     "iglp_opt", "divergent unreachable", "MEMBARRIER",
                                     "ARITH_FENCE", "COMPILER BARRIER"))
             ? "MEMBARRIER"
             : NULL;
}

static void read_comment(Round *round, const MsAsmItem *item) {
  uint32_t number;
  if (!is_in_code(round))
    return;
  if (ms_asm_item_block_number(item, &number)) {
    round->reader->is_numbered = true;
    add_label(round, item, number);
    return;
  }
  bool opens =
      ms_asm_is_one_of(item->text, " APP ASMSTART ") || ms_slice_is(item->text, "InlineAsm Start");
  bool closes =
      ms_asm_is_one_of(item->text, " NO_APP ASMEND ") || ms_slice_is(item->text, "InlineAsm End");
  bool is_of_loop = starts_with_any(
      item->text, SIGNS("=>", "in Loop:", "Parent Loop", "Child Loop", "This Inner Loop"));
  const char *opcode = opcode_of_comment(item->text);
  if (opens || closes || round->reader->in_inline_asm)
    add_note(round, item, "MEMBARRIER", true);
  else if (opcode || (round->reader->text->keeps_every_line && !is_of_loop))
    add_note(round, item, opcode ?: "ANNOTATION_LABEL", false);
  round->reader->in_inline_asm = opens || (round->reader->in_inline_asm && !closes);
}

/* The whole. */

static bool refuse(const MsAsmText *text, const char *at, const char *message, GError **error) {
  MsScanner scanner = {text->file, text->text, .error = error, .lines_before = text->lines_before};
  return ms_scanner_refuse(&scanner, at, "%s", message);
}

static bool check_count(const MsAsmText *text, const char *at, uint32_t n_rows, uint32_t n_blocks,
                        GError **error) {
  if (n_rows <= MS_MAX_INSTRS && n_blocks <= MS_MAX_BLOCKS)
    return true;
  g_autofree char *message =
      n_rows > MS_MAX_INSTRS
          ? g_strdup_printf(_("the function has more instructions than the limit of %d"),
                            MS_MAX_INSTRS)
          : g_strdup_printf(_("the function has more blocks than the limit of %d"), MS_MAX_BLOCKS);
  return refuse(text, at, message, error);
}

bool ms_asm_read_rows(MsAsmReader *reader, MsSlice lines, uint32_t lines_before, GError **error) {
  const MsAsmText *text = reader->text;
  Round round = {.reader = reader, .scanner = {text->dialect.isa, lines, lines_before}};
  bool fits = true;
  for (MsAsmItem item; fits && ms_asm_next_item(&round.scanner, &item);) {
    round.has_ended |= !round.scanner.in_data && ms_asm_item_ends_code(&item);
    if (item.kind == MS_ITEM_LABEL)
      read_label(&round, &item);
    else if (item.kind == MS_ITEM_DIRECTIVE)
      read_directive(&round, &item);
    else if (item.kind == MS_ITEM_COMMENT)
      read_comment(&round, &item);
    else if (is_in_code(&round))
      add_row(&round, &item,
              ms_asm_row_new(reader->arena, &text->dialect, item.text, reader->in_inline_asm));
    /* Debug information has a label for nearly every row. */
    fits =
        check_count(text, item.text.start, MAX(reader->rows->len, reader->labels->len), 0, error);
  }
  return fits;
}

static bool read_blocks(MsAsmReader *reader, GError **error) {
  const MsAsmText *text = reader->text;
  if (!(text->is_printed ? ms_asm_read_printed_rows(reader, error)
                         : ms_asm_read_rows(reader, text->text, text->lines_before, error)))
    return false;
  ms_asm_make_blocks(reader);
  if (!check_count(text, text->text.start, 0, reader->n_blocks, error))
    return false;
  if (text->is_printed) {
    ms_asm_read_printed_edges(reader);
  } else if (!ms_asm_make_edges(reader)) {
    g_autofree char *message =
        g_strdup_printf(_("the function has more edges than the limit of %d"), MS_MAX_EDGES);
    return refuse(text, text->text.start, message, error);
  }
  ms_asm_add_constants(reader);
  ms_asm_add_conventions(reader);
  return true;
}

static void clear_reader(MsAsmReader *reader) {
  g_ptr_array_unref(reader->rows);
  g_array_unref(reader->labels);
  g_hash_table_unref(reader->places);
  g_array_unref(reader->data);
  g_array_unref(reader->objects);
  g_ptr_array_unref(reader->jump_tables);
  ms_loc_reader_clear(&reader->locs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsAsmReader, clear_reader)

MsFunction *ms_asm_read_text(MsArena *arena, const MsAsmText *text, GError **error) {
  MsFunctionHeader header = {.language = MS_LANGUAGE_ASM,
                             .signature = ms_arena_strdup(arena, text->signature),
                             .lacks_comments = text->lacks_comments,
                             .document = text->text.start,
                             .document_length = (uint32_t)text->text.length};
  g_autoptr(MsFunction) function = ms_arena_new0(arena, MsFunction, 1);
  function->arena = arena;
  function->name = ms_arena_strdup(arena, text->name);
  function->target = ms_target_ref(text->target);
  function->header = ms_arena_memdup(arena, &header, sizeof header);
  ms_arena_own(arena, function->target, (GDestroyNotify)ms_target_unref);

  g_auto(MsAsmReader) reader = {.text = text,
                                .arena = arena,
                                .locs = {arena},
                                .rows = g_ptr_array_new(),
                                .labels = g_array_new(false, false, sizeof(MsAsmLabel)),
                                .places = g_hash_table_new(g_str_hash, g_str_equal),
                                .data = g_array_new(false, false, sizeof(MsAsmDatum)),
                                .objects = g_array_new(false, false, sizeof(MsObject)),
                                .jump_tables = g_ptr_array_new()};
  if (!read_blocks(&reader, error))
    return NULL;
  function->blocks = (const MsBlock *const *)reader.blocks;
  function->n_blocks = function->n_block_ids = reader.n_blocks;
  function->n_instr_ids = reader.rows->len;
  g_array_append_vals(reader.objects, text->objects.items, text->objects.count);
  function->objects =
      ms_objects_new(arena, (const MsObject *)reader.objects->data, reader.objects->len);
  ms_function_index_blocks(function);
  return g_steal_pointer(&function);
}

MsFunction *ms_asm_read(const MsAsmBody *body, GError **error) {
  MsArena *arena = ms_arena_new();
  MsSlice copy = {ms_arena_strndup(arena, body->text.start ?: "", body->text.length),
                  body->text.length};
  bool is_stated = body->target && ms_target_arch(body->target) != ms_arch_generic();
  g_autoptr(MsTarget) target =
      is_stated ? ms_target_ref(body->target) : ms_asm_guess_target(copy, NULL);
  MsAsmText text = {.file = body->name,
                    .name = body->name,
                    .signature = body->signature,
                    .text = copy,
                    .target = target,
                    .dialect = ms_asm_guess_dialect(copy, target),
                    .keeps_every_line = body->keeps_every_line || body->is_printed,
                    .data = body->data,
                    .objects = body->objects,
                    .is_printed = body->is_printed};
  text.dialect.is_wide &= is_stated;
  return ms_asm_read_text(arena, &text, error);
}

MsFunction *ms_asm_read_body(const char *name, MsSlice body, MsTarget *target, GError **error) {
  return ms_asm_read(
      &(MsAsmBody){.name = name, .text = body, .target = target, .keeps_every_line = true}, error);
}
