#include "ir/ms-ir-row.h"

#include "base/ms-limits.h"
#include "base/ms-put.h"
#include "ir/ms-ir-opcodes.h"

#include <glib/gi18n-lib.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A row that is being read, in the reader's `text`. */
typedef struct {
  MsIrRowReader *reader;
  const char *at;
  const char *copied; /* The shape has the text up to here. */
  MsSlice opcode;
  MsSlice last_word;
  uint32_t depth;
  bool is_in_range; /* Within the brackets of that attribute. */
} Row;

void ms_ir_row_reader_clear(MsIrRowReader *reader) {
  if (!reader->text)
    return;
  g_string_free(reader->text, true);
  g_string_free(reader->shape, true);
  g_array_unref(reader->operands);
  g_hash_table_unref(reader->shared);
}

static bool is_any(MsSlice word, const char *const *words) {
  while (*words && !(**words == *word.start && ms_slice_is(word, *words)))
    words++;
  return *words != NULL;
}

MsSlice ms_ir_row_result(MsSlice row) {
  MsSlice name = *row.start == '%' ? ms_ir_name_at(row.start + 1) : (MsSlice){row.start, 0};
  return *ms_skip_blanks(ms_slice_end(name)) == '=' ? name : (MsSlice){row.start, 0};
}

static MsSlice find_keyword(MsSlice row) {
  MsSlice result = ms_ir_row_result(row);
  const char *at =
      result.length > 0 ? ms_skip_blanks(ms_skip_blanks(ms_slice_end(result)) + 1) : row.start;
  MsSlice word = ms_slice(at, ms_slice_end(ms_ir_name_at(at + (*at == '#'))));
  return is_any(word, WORDS("tail", "musttail", "notail"))
             ? ms_ir_name_at(ms_skip_blanks(ms_slice_end(word)))
             : word;
}

bool ms_ir_row_ends_block(MsSlice row) {
  return ms_opcode_flags(ms_ir_opcode(find_keyword(row))) & MS_OPCODE_TERMINATOR;
}

/* One line with single spaces, and without comments or the characters that mark a shape. */
static void flatten(GString *out, MsSlice text) {
  char *to = g_string_set_size(out, text.length)->str;
  bool in_string = false;
  for (const char *at = text.start; at < ms_slice_end(text); at++) {
    in_string ^= *at == '"';
    if (*at == ';' && !in_string)
      at = strchrnul(at, '\n');
    if ((uint8_t)*at > ' ')
      *to++ = *at;
    else if (in_string || (to > out->str && to[-1] != ' '))
      *to++ = ' ';
  }
  g_string_truncate(out, (size_t)(to - out->str));
}

/* Building the shape. */

static void mark(Row *row, MsSlice token, const char *sign) {
  ms_put(ms_put_bytes(row->reader->shape, row->copied, (size_t)(token.start - row->copied)), sign);
  row->at = row->copied = ms_slice_end(token);
}

static void add_operand(Row *row, MsSlice token, MsOperand operand) {
  g_array_append_val(row->reader->operands, operand);
  mark(row, token, MS_SHAPE_OPERAND);
}

static void add_spelt(Row *row, MsSlice token, MsOperandKind kind) {
  MsOperand operand = {.kind = kind,
                       .flags = MS_OPERAND_SPELT,
                       .text = ms_arena_strndup(row->reader->arena, token.start, token.length)};
  gint64 value = 0;
  if (kind == MS_OPERAND_IMM &&
      g_ascii_string_to_signed(operand.text, 10, INT64_MIN, INT64_MAX, &value, NULL))
    operand.imm = value;
  else if (kind == MS_OPERAND_IMM)
    operand.kind = MS_OPERAND_TYPED_IMM;
  add_operand(row, token, operand);
}

/* The tokens. Each of these moves past one. */

static bool follows_word(const Row *row) {
  return ms_slice_end(row->last_word) + 1 == row->at;
}

/* Types have a namespace of their own, so `%0` may be both a type and a value. */
static bool stands_as_type(const Row *row, const char *end) {
  if (*end == '*' || (*end == ' ' && (strchr("%@", end[1]) && end[1])))
    return true;
  return follows_word(row) &&
         (row->last_word.start == row->opcode.start ||
          is_any(row->last_word, WORDS("inbounds", "nuw", "nusw", "volatile", "atomic", "to", "x",
                                       "byval", "byref", "sret", "elementtype")));
}

static void read_local(Row *row) {
  MsSlice name = ms_ir_name_at(row->at + 1);
  MsSlice token = ms_slice(row->at, ms_slice_end(name));
  bool is_label = follows_word(row) && ms_slice_is(row->last_word, "label");
  MsOperand operand = {0};
  if (name.length > 0 && (is_label || !stands_as_type(row, ms_slice_end(name))) &&
      row->reader->resolve(row->reader->data, name, is_label ? MS_IR_ROLE_LABEL : MS_IR_ROLE_ANY,
                           &operand))
    add_operand(row, token, operand);
  row->at = ms_slice_end(token);
}

static void read_global(Row *row) {
  MsSlice name = ms_ir_name_at(row->at + 1);
  if (name.start == row->opcode.start)
    mark(row, name, MS_SHAPE_OPCODE);
  else
    add_spelt(row, ms_slice(row->at, ms_slice_end(name)), MS_OPERAND_GLOBAL);
}

/* Not a length, an alignment or an address space. */
static void read_number(Row *row) {
  const char *end = row->at + 1;
  while (ms_is_word_char(*end) || *end == '+')
    end++;
  MsSlice token = ms_slice(row->at, end);
  bool is_value = !row->is_in_range && (row->at[-1] == ' ' && !g_str_has_prefix(end, " x ")) &&
                  !(follows_word(row) && is_any(row->last_word, WORDS("align", "cc")));
  bool is_integer = strspn(row->at, "-" G_CSET_DIGITS) == token.length;
  if (is_value)
    add_spelt(row, token, is_integer ? MS_OPERAND_IMM : MS_OPERAND_FLOAT);
  row->at = end;
}

static bool is_predicate(const Row *row, MsSlice word) {
  return is_any(row->opcode, WORDS("icmp", "fcmp")) && row->reader->operands->len <= 1 &&
         is_any(word, WORDS("eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
                            "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "une", "uno"));
}

static void read_word(Row *row) {
  MsSlice word = ms_ir_name_at(row->at);
  if (word.start == row->opcode.start)
    mark(row, word, MS_SHAPE_OPCODE);
  else if (is_any(word, WORDS("true", "false", "null", "undef", "poison", "zeroinitializer")))
    add_spelt(row, word, MS_OPERAND_TYPED_IMM);
  else if (is_predicate(row, word))
    add_spelt(row, word, MS_OPERAND_PREDICATE);
  row->is_in_range |= ms_slice_is(word, "range");
  row->last_word = word;
  row->at = ms_slice_end(word);
}

/* `!7`, or the attribute group `#7`. */
static void read_reference(Row *row) {
  size_t n_digits = strspn(row->at + 1, G_CSET_DIGITS);
  if (row->at == row->opcode.start)
    mark(row, row->opcode, MS_SHAPE_OPCODE);
  else if (n_digits > 0)
    add_spelt(row, (MsSlice){row->at, n_digits + 1}, MS_OPERAND_METADATA);
  else
    row->at++;
}

/* A phi's operands come in pairs as in MIR, so a constant of many parts is one. */
static void read_bracket(Row *row) {
  bool is_incoming = row->depth++ == 0 && *row->at == '[' && ms_slice_is(row->opcode, "phi");
  const char *value = ms_skip_blanks(++row->at);
  const char *end = is_incoming ? ms_ir_item_end(value) : value;
  if (is_incoming && *end == ',' && end > value && strcspn(value, " ,") < (size_t)(end - value) &&
      *value != '%')
    add_spelt(row, ms_slice(value, end), MS_OPERAND_OTHER);
}

static bool is_at_trailer(const Row *row) {
  return row->depth == 0 && row->at[0] == ',' && *ms_skip_blanks(row->at + 1) == '!';
}

static void read_token(Row *row) {
  char c = *row->at;
  row->is_in_range &= c != ')';
  if (c == '%')
    read_local(row);
  else if (c == '@')
    read_global(row);
  else if (g_ascii_isdigit(c) || (c == '-' && g_ascii_isdigit(row->at[1])))
    read_number(row);
  else if (g_ascii_isalpha(c) || c == '"')
    read_word(row);
  else if (c == '!' || c == '#')
    read_reference(row);
  else if (c == '(' || c == '[' || c == '{')
    read_bracket(row);
  else
    row->depth -= strchr(")]}", *row->at++) != NULL;
}

/* The row. */

/* An intrinsic is an operation of its own, whatever its syntax. */
static MsSlice find_opcode(MsSlice text) {
  MsSlice keyword = find_keyword(text);
  MsSlice callee = ms_slice_is(keyword, "call") ? ms_ir_defined_name(keyword.start) : keyword;
  return ms_slice_has_prefix(callee, "llvm.") && *ms_slice_end(callee) == '(' ? callee : keyword;
}

static const char *share(MsIrRowReader *reader, const GString *text) {
  char *shared = g_hash_table_lookup(reader->shared, text->str);
  if (!shared)
    g_hash_table_add(reader->shared,
                     shared = ms_arena_strndup(reader->arena, text->str, text->len));
  return shared;
}

static MsInstr *finish(Row *row, const MsOpcode *desc) {
  MsIrRowReader *reader = row->reader;
  mark(row, (MsSlice){row->at, 0}, "");
  bool is_jump = ms_slice_is(row->opcode, "br") && reader->operands->len == 1;
  MsInstr head = {.desc = is_jump ? ms_ir_jump_opcode() : desc,
                  .shape = share(reader, reader->shape),
                  .trailer = *row->at ? ms_arena_strdup(reader->arena, row->at) : NULL};
  head.opcode = share(reader, ms_put_bytes(g_string_truncate(reader->shape, 0), row->opcode.start,
                                           row->opcode.length));
  return ms_instr_copy_with_operands(reader->arena, &head, (void *)reader->operands->data,
                                     reader->operands->len);
}

static MsSlice begin(MsIrRowReader *reader, MsSlice text) {
  if (!reader->text) {
    reader->text = g_string_new(NULL);
    reader->shape = g_string_new(NULL);
    reader->operands = g_array_new(false, false, sizeof(MsOperand));
    reader->shared = g_hash_table_new(g_str_hash, g_str_equal);
  }
  g_string_truncate(reader->shape, 0);
  g_array_set_size(reader->operands, 0);
  flatten(reader->text, text);
  return (MsSlice){reader->text->str, reader->text->len};
}

MsInstr *ms_ir_row_read(MsIrRowReader *reader, const MsIrLine *line) {
  MsSlice text = begin(reader, line->text);
  Row row = {.reader = reader,
             .at = text.start,
             .copied = text.start,
             .opcode = find_opcode(text),
             .last_word = {text.start, 0}};
  MsSlice result = ms_ir_row_result(text);
  const MsOpcode *desc = ms_ir_opcode(row.opcode);
  /* A later LLVM may have more ways to compute a value. Anything else is the rest of a line. */
  if (!desc && !(result.length > 0 && g_ascii_islower(*row.opcode.start))) {
    ms_scanner_fail(reader->scanner, line->text.start, _("expected an instruction of LLVM IR"));
    return NULL;
  }
  MsOperand defined = {0};
  if (result.length > 0 && reader->resolve(reader->data, result, MS_IR_ROLE_RESULT, &defined))
    add_operand(&row, ms_slice(text.start, ms_slice_end(result)), defined);
  while (*row.at && !is_at_trailer(&row) && reader->operands->len <= MS_MAX_OPERANDS)
    read_token(&row);
  if (reader->operands->len <= MS_MAX_OPERANDS)
    return finish(&row, desc);
  ms_scanner_refuse(reader->scanner, line->text.start,
                    _("the instruction has more operands than the limit of %d"), MS_MAX_OPERANDS);
  return NULL;
}
