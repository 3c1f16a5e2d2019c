/* Reads twice: first for the names of blocks and values, which may be used ahead of their
 * definitions, and then for the rows. */
#include "ir/ms-ir-reader.h"

#include "base/ms-limits.h"
#include "ir/ms-ir-row.h"
#include "mir/debug/ms-loc-reader.h"

#include <glib/gi18n-lib.h>

/* Blocks and values share one namespace. */
typedef struct {
  MsSlice name; /* First, as it is its own key. */
  MsOperand operand;
} Name;

typedef struct {
  MsBlock *block;
  uint32_t first; /* Its rows, among the lines. */
} Span;

typedef struct {
  MsArena *arena;
  MsScanner scanner;
  const MsIrLine *lines;
  uint32_t n_lines;
  MsSlice heading;
  GHashTable *names;
  GArray *spans;
  GArray *regs;
  uint32_t n_defined; /* Blocks that the text has, which come first. */
  uint32_t n_instrs;
  uint32_t line;
  bool is_midway;
  uint64_t next_number; /* Past those of the values and blocks so far. */
} Reader;

static void clear_reader(Reader *reader) {
  g_hash_table_unref(reader->names);
  g_array_unref(reader->spans);
  g_array_unref(reader->regs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

/* Names. */

static guint hash_slice(const void *key) {
  const MsSlice *slice = key;
  guint hash = 0;
  for (size_t i = 0; i < slice->length; i++)
    hash = hash * 33 + (uint8_t)slice->start[i];
  return hash;
}

static gboolean equal_slices(const void *first, const void *second) {
  const MsSlice *a = first;
  const MsSlice *b = second;
  return a->length == b->length && memcmp(a->start, b->start, a->length) == 0;
}

/* The operand's text has the sigil. */
static Name *add_name(Reader *reader, MsSlice name) {
  char *text = ms_arena_alloc(reader->arena, name.length + 2);
  text[0] = '%';
  memcpy(text + 1, name.start, name.length);
  text[name.length + 1] = '\0';
  Name *added = ms_arena_new0(reader->arena, Name, 1);
  *added = (Name){{text + 1, name.length}, {.text = text}};
  g_hash_table_add(reader->names, added);
  if (ms_ir_is_numbered(text + 1))
    reader->next_number = g_ascii_strtoull(text + 1, NULL, 10) + 1;
  return added;
}

static const Name *add_value(Reader *reader, MsSlice name) {
  Name *added = add_name(reader, name);
  added->operand.text++;
  added->operand.reg = MS_REG_VIRTUAL | reader->regs->len;
  g_array_append_vals(reader->regs, &(MsRegInfo){.name = added->operand.text}, 1);
  return added;
}

static const Name *add_block(Reader *reader, MsSlice name, uint32_t first) {
  Name *added = add_name(reader, name);
  const char *text = added->operand.text;
  MsBlock *block = ms_arena_new0(reader->arena, MsBlock, 1);
  *block = (MsBlock){.id = reader->spans->len,
                     .number = reader->spans->len,
                     .line = reader->line,
                     .label = ms_ir_is_numbered(text + 1) ? text : text + 1};
  added->operand = (MsOperand){
      .kind = MS_OPERAND_BLOCK, .flags = MS_OPERAND_SPELT, .block = block->id, .text = text};
  g_array_append_vals(reader->spans, &(Span){block, first}, 1);
  return added;
}

/* Without a heading, nothing defines the arguments. */
static bool resolve(void *data, MsSlice name, MsIrRole role, MsOperand *operand) {
  Reader *reader = data;
  const Name *known = g_hash_table_lookup(reader->names, &name);
  if (!known && role == MS_IR_ROLE_LABEL)
    known = add_block(reader, name, reader->n_lines);
  else if (!known && (ms_ir_is_numbered(name.start) || reader->heading.length == 0))
    known = add_value(reader, name);
  if (known && role == MS_IR_ROLE_RESULT && known->operand.kind == MS_OPERAND_BLOCK) {
    const Name *block = known;
    known = add_value(reader, name);
    g_hash_table_add(reader->names, (void *)block);
  }
  if (known)
    *operand = known->operand;
  if (role == MS_IR_ROLE_RESULT)
    operand->flags |= MS_OPERAND_DEF;
  return known != NULL;
}

/* The first reading. */

static MsSlice spell_number(Reader *reader, uint64_t number) {
  const char *name = ms_arena_printf(reader->arena, "%" G_GUINT64_FORMAT, number);
  return (MsSlice){name, strlen(name)};
}

/* Its name is the last thing in it. With none it has the next number. */
static void name_parameter(Reader *reader, MsSlice text) {
  text = ms_slice_trim(text);
  for (const char *at = text.start + 1; at < ms_slice_end(text); at++) {
    if (*at == '%' && ms_slice_end(ms_ir_name_at(at + 1)) == ms_slice_end(text)) {
      add_value(reader, ms_ir_name_at(at + 1));
      return;
    }
    at = *at == '"' ? ms_ir_skip_string(at) - 1 : at;
  }
  if (text.length > 0 && !ms_slice_is(text, "..."))
    add_value(reader, spell_number(reader, reader->next_number));
}

static void name_parameters(Reader *reader) {
  const char *at = ms_slice_end(ms_ir_defined_name(reader->heading.start));
  while (at < ms_slice_end(reader->heading) && (*at == '(' || *at == ',')) {
    const char *start = at + 1;
    at = MIN(ms_ir_item_end(start), ms_slice_end(reader->heading));
    name_parameter(reader, ms_slice(start, at));
  }
}

static MsSlice defined_by(const MsIrLine *line) {
  return line->kind == MS_IR_LINE_LABEL ? line->text : ms_ir_row_result(line->text);
}

/* Numbers run without gaps. Where the arguments are not known, the next one tells. */
static void add_unlabelled_block(Reader *reader, uint32_t first) {
  uint64_t number = reader->next_number;
  for (uint32_t i = first;
       reader->spans->len == 0 && reader->heading.length == 0 && i < reader->n_lines; i++) {
    MsSlice name = defined_by(&reader->lines[i]);
    if (name.length > 0 && ms_ir_is_numbered(name.start)) {
      number = MAX(g_ascii_strtoull(name.start, NULL, 10), 1) - 1;
      break;
    }
  }
  add_block(reader, spell_number(reader, number), first);
}

static bool name_line(Reader *reader, uint32_t index, bool starts_block) {
  const MsIrLine *line = &reader->lines[index];
  MsSlice name = defined_by(line);
  reader->line = line->number;
  if (starts_block && line->kind == MS_IR_LINE_ROW)
    add_unlabelled_block(reader, index);
  const Name *taken = name.length > 0 ? g_hash_table_lookup(reader->names, &name) : NULL;
  if (taken && !(reader->is_midway &&
                 (line->kind == MS_IR_LINE_ROW || taken->operand.kind != MS_OPERAND_BLOCK)))
    return ms_scanner_fail(&reader->scanner, line->text.start, _("this name is defined twice"));
  if (line->kind == MS_IR_LINE_LABEL)
    add_block(reader, name, index + 1);
  else if (name.length > 0 && !taken)
    add_value(reader, name);
  if (reader->spans->len > MS_MAX_BLOCKS)
    return ms_scanner_refuse(&reader->scanner, line->text.start,
                             _("the function has more blocks than the limit of %d"), MS_MAX_BLOCKS);
  g_array_index(reader->spans, Span, reader->spans->len - 1).block->n_instrs +=
      line->kind == MS_IR_LINE_ROW;
  return true;
}

static bool name_all(Reader *reader) {
  bool has_heading = reader->n_lines > 0 && reader->lines->kind == MS_IR_LINE_DEFINE;
  if (has_heading) {
    reader->heading = reader->lines->text;
    name_parameters(reader);
  }
  for (uint32_t i = has_heading; i < reader->n_lines; i++) {
    const MsIrLine *last = i > has_heading ? &reader->lines[i - 1] : NULL;
    if (!name_line(reader, i,
                   !last || (last->kind == MS_IR_LINE_ROW && ms_ir_row_ends_block(last->text))))
      return false;
  }
  reader->n_defined = reader->spans->len;
  return true;
}

/* The second. */

static void find_successors(Reader *reader, MsBlock *block) {
  const MsInstr *last = block->n_instrs > 0 ? block->instrs[block->n_instrs - 1] : NULL;
  if (!last || !ms_instr_is(last, MS_OPCODE_TERMINATOR))
    return;
  MsSuccessor *successors = ms_arena_new0(reader->arena, MsSuccessor, last->n_operands);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (const MsOperand *op = last->operands; op < last->operands + last->n_operands; op++)
    if (op->kind == MS_OPERAND_BLOCK && g_hash_table_add(seen, GUINT_TO_POINTER(op->block)))
      successors[block->n_successors++].block = op->block;
  block->successors = successors;
}

static bool is_pad(const MsInstr *instr) {
  return g_str_equal(instr->opcode, "landingpad") || g_str_equal(instr->opcode, "cleanuppad") ||
         g_str_equal(instr->opcode, "catchswitch");
}

static bool read_block(Reader *reader, Span span, MsIrRowReader *rows, MsLocReader *locs) {
  MsBlock *block = span.block;
  const MsInstr **instrs = ms_arena_new0(reader->arena, const MsInstr *, block->n_instrs);
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsIrLine *line = &reader->lines[span.first + i];
    reader->line = line->number;
    MsInstr *instr = ms_ir_row_read(rows, line);
    if (!instr)
      return false;
    instr->id = reader->n_instrs++;
    instr->line = line->number;
    instr->loc = line->comment.length > 0 ? ms_loc_reader_comment(locs, line->comment) : NULL;
    if (!instr->loc && locs->metadata)
      instr->loc = ms_loc_reader_trailer(locs, instr->trailer);
    if (is_pad(instr))
      block->attributes = "landing-pad";
    instrs[i] = instr;
  }
  block->instrs = instrs;
  find_successors(reader, block);
  return true;
}

static bool fail_on_missing_block(Reader *reader) {
  const MsBlock *missing = g_array_index(reader->spans, Span, reader->n_defined).block;
  const MsIrLine *line = reader->lines;
  while (line->number < missing->line)
    line++;
  return ms_scanner_fail(&reader->scanner, line->text.start, _("there is no block %s"),
                         missing->label);
}

static bool read_blocks(Reader *reader, const MsIrText *text) {
  g_auto(MsIrRowReader) rows = {
      .arena = reader->arena, .scanner = &reader->scanner, .resolve = resolve, .data = reader};
  g_auto(MsLocReader) locs = {.arena = reader->arena, .metadata = text->metadata};
  for (uint32_t b = 0; b < reader->n_defined; b++)
    if (!read_block(reader, g_array_index(reader->spans, Span, b), &rows, &locs))
      return false;
  return text->is_partial || reader->spans->len == reader->n_defined ||
         fail_on_missing_block(reader);
}

static MsFunction *finish(Reader *reader, const MsIrText *text) {
  MsArena *arena = reader->arena;
  const MsBlock **blocks = ms_arena_new0(arena, const MsBlock *, reader->spans->len);
  for (uint32_t b = 0; b < reader->spans->len; b++)
    blocks[b] = g_array_index(reader->spans, Span, b).block;
  MsSlice heading = reader->heading;
  MsFunctionHeader header = {
      .language = MS_LANGUAGE_IR,
      .signature = heading.length ? ms_arena_strndup(arena, heading.start, heading.length) : NULL};
  MsFunction *function = ms_arena_new0(arena, MsFunction, 1);
  *function = (MsFunction){
      .arena = ms_arena_ref(arena),
      .name = ms_arena_strdup(arena, text->name),
      .target = ms_target_ref(text->target),
      .header = ms_arena_memdup(arena, &header, sizeof header),
      .n_blocks = reader->spans->len,
      .n_regs = reader->regs->len,
      .n_block_ids = reader->spans->len,
      .n_instr_ids = reader->n_instrs,
      .blocks = blocks,
      .regs = ms_arena_memdup(arena, reader->regs->data, reader->regs->len * sizeof(MsRegInfo))};
  ms_arena_own(arena, function->target, (GDestroyNotify)ms_target_unref);
  ms_function_index_blocks(function);
  return function;
}

MsFunction *ms_ir_read(const MsIrText *text, GError **error) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_auto(Reader) reader = {.arena = arena,
                           .is_midway = text->is_midway,
                           .scanner = {.file = text->name,
                                       .text = text->text,
                                       .at = text->text.start,
                                       .end = ms_slice_end(text->text),
                                       .line = 1,
                                       .error = error},
                           .names = g_hash_table_new(hash_slice, equal_slices),
                           .spans = g_array_new(false, false, sizeof(Span)),
                           .regs = g_array_new(false, false, sizeof(MsRegInfo))};
  g_autoptr(GArray) lines = ms_ir_lines_read(&reader.scanner);
  if (!lines)
    return NULL;
  reader.lines = (const void *)lines->data;
  reader.n_lines = lines->len;
  return name_all(&reader) && read_blocks(&reader, text) ? finish(&reader, text) : NULL;
}
