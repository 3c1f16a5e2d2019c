#include "mir/body/ms-instr-parser.h"

#include "base/ms-limits.h"
#include "mir/body/ms-symbolic.h"

#include <glib/gi18n-lib.h>

/* The array keeps the length of the longest instruction so far, and `head` counts what is used. */
static MsOperand *add_operand(MsParser *parser, MsInstr *head, GArray *operands) {
  if (head->n_operands == MS_MAX_OPERANDS) {
    ms_scanner_refuse(parser->scanner, parser->scanner->at,
                      _("the instruction has more operands than the limit of %d"), MS_MAX_OPERANDS);
    return NULL;
  }
  if (head->n_operands == operands->len)
    g_array_set_size(operands, operands->len + 1);
  return memset(&g_array_index(operands, MsOperand, head->n_operands++), 0, sizeof(MsOperand));
}

static bool parse_definitions(MsParser *parser, MsInstr *head, GArray *operands) {
  MsScanner *scanner = parser->scanner;
  if (!ms_parser_at_register(parser))
    return true;
  do {
    MsOperand *operand = add_operand(parser, head, operands);
    if (!operand || !ms_parse_register_operand(parser, operand))
      return false;
    operand->flags |= MS_OPERAND_DEF;
  } while (ms_scanner_accept(scanner, ',') && ms_parser_at_register(parser));
  head->n_defs = head->n_operands;
  return ms_scanner_accept(scanner, '=') ||
         ms_scanner_fail(scanner, scanner->at, _("expected “=” after the registers defined"));
}

/* Opcodes that are newer than the table by their name alone. They keep it. */
static void find_renamed(const MsArch *arch, MsInstr *head) {
  static const char *const renamed[][2] = {{"G_CTLZ_ZERO_POISON", "G_CTLZ_ZERO_UNDEF"},
                                           {"G_CTTZ_ZERO_POISON", "G_CTTZ_ZERO_UNDEF"}};
  for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++) {
    if (strcmp(head->opcode, renamed[i][0]) != 0)
      continue;
    head->opcode = renamed[i][0];
    head->desc = ms_arch_find_opcode(arch, renamed[i][1], strlen(renamed[i][1]));
  }
}

static bool parse_opcode(MsParser *parser, MsInstr *head) {
  MsScanner *scanner = parser->scanner;
  MsSlice word;
  for (MsInstrFlags flag = 1; flag; head->flags |= flag) {
    char first = ms_scanner_peek(scanner);
    word = ms_scanner_word(scanner);
    if (!g_ascii_isalpha(first) && first != '_')
      return ms_scanner_fail(scanner, scanner->at, _("expected an opcode"));
    scanner->at += word.length;
    flag = g_ascii_islower(first) ? ms_instr_flag_from_word(word.start, word.length) : 0;
  }
  if (scanner->at[0] == ':' && scanner->at[1] != ':')
    return ms_scanner_fail(scanner, word.start,
                           _("expected an instruction, or a block's label such as “bb.1:”"));
  head->desc = ms_arch_find_opcode(parser->names->arch, word.start, word.length);
  head->opcode = head->desc ? ms_opcode_name(head->desc) : ms_names_keep(parser->names, word);
  if (!head->desc)
    find_renamed(parser->names->arch, head);
  return true;
}

static MsOperandShape shape_of_operands(const MsParser *parser, const char *opcode) {
  if (opcode[0] == 'C' && strcmp(opcode, "CFI_INSTRUCTION") == 0)
    return MS_SHAPE_DIRECTIVE;
  /* A function from a dump is printed as MIR too, and its labels have their names in quotes. */
  if (parser->dialect == MS_DIALECT_DUMP ||
      (opcode[0] == 'D' && strcmp(opcode, "DBG_LABEL") == 0) ||
      (opcode[0] == 'I' && g_str_has_prefix(opcode, "INLINEASM")))
    return MS_SHAPE_ANY_WORDS;
  return MS_SHAPE_STRICT;
}

static bool keep_rest(MsParser *parser, const char **kept) {
  MsSlice text;
  if (!ms_parser_free_text(parser, false, &text))
    return false;
  *kept = ms_arena_strndup(parser->names->arena, text.start, text.length);
  return true;
}

static bool parse_operands(MsParser *parser, MsInstr *head, GArray *operands) {
  MsScanner *scanner = parser->scanner;
  MsOperandShape shape = shape_of_operands(parser, head->opcode);
  while (!ms_parser_at_operands_end(parser)) {
    if (ms_parser_at_trailer(parser))
      return keep_rest(parser, &head->trailer);
    MsOperand *operand = add_operand(parser, head, operands);
    if (!operand || !ms_parse_operand(parser, shape, operand))
      return false;
    if (operand->kind == MS_OPERAND_OTHER || operand->kind == MS_OPERAND_FLOAT ||
        operand->kind == MS_OPERAND_REG_MASK)
      ms_understand_operand(parser->target, head, head->n_operands - 1, operand);
    /* A dump has "1 [attdialect]" and the like: notes on the operand, which are not kept. */
    while (parser->dialect == MS_DIALECT_DUMP && ms_scanner_peek(scanner) == '[')
      if (!ms_scanner_skip_group(scanner))
        return false;
    if (!ms_scanner_accept(scanner, ',') && !ms_parser_at_operands_end(parser))
      return ms_scanner_fail(scanner, scanner->at, _("expected “,” before the next operand"));
  }
  return true;
}

static bool parse_memory(MsParser *parser, MsInstr *head) {
  MsScanner *scanner = parser->scanner;
  ms_scanner_peek(scanner);
  if (!ms_scanner_accept_text(scanner, "::") || ms_scanner_at_line_end(scanner))
    return true;
  if (ms_scanner_peek(scanner) != '(')
    return ms_scanner_fail(scanner, scanner->at, _("expected a memory operand after “::”"));
  return keep_rest(parser, &head->memory);
}

static void untie(MsOperand *operand) {
  operand->flags &= ~MS_OPERAND_TIED;
  operand->tied_def = 0;
}

/* A dump spells out every tie. MIR leaves them out when they are all the opcode's own. */
static void drop_own_ties(MsInstr *instr) {
  uint32_t n_own = instr->desc ? MIN(ms_opcode_n_operands(instr->desc), instr->n_operands) : 0;
  for (uint32_t i = n_own; i < instr->n_operands; i++)
    if (instr->operands[i].flags & MS_OPERAND_TIED)
      return;
  for (uint32_t i = 0; i < n_own; i++)
    untie(&instr->operands[i]);
}

/* A dump works out the ties of inline asm from its flag words, which may be wrong. */
static bool check_ties(MsParser *parser, const char *start, MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    uint32_t def = instr->operands[i].tied_def;
    if (!(instr->operands[i].flags & MS_OPERAND_TIED) ||
        (def < instr->n_operands && ms_operand_is_def(&instr->operands[def])))
      continue;
    if (parser->dialect == MS_DIALECT_MIR)
      return ms_scanner_fail(parser->scanner, start,
                             _("operand %u is tied to operand %u, which is not a definition"), i,
                             def);
    untie(&instr->operands[i]);
  }
  return true;
}

MsInstr *ms_parse_instr(MsParser *parser, GArray *operands) {
  const char *start = parser->scanner->at;
  MsInstr head = {.id = MS_NO_ID, .line = parser->scanner->line};
  if (!parse_definitions(parser, &head, operands) || !parse_opcode(parser, &head) ||
      !parse_operands(parser, &head, operands) || !parse_memory(parser, &head))
    return NULL;
  MsInstr *instr = ms_instr_copy_with_operands(parser->names->arena, &head,
                                               (const void *)operands->data, head.n_operands);
  /* `COPY def %0, %1` and `%0 = COPY %1` are one instruction, and come out as the second. */
  instr->n_defs = MAX(instr->n_defs, head.n_defs);
  if (parser->dialect == MS_DIALECT_DUMP)
    drop_own_ties(instr);
  return check_ties(parser, start, instr) ? instr : NULL;
}
