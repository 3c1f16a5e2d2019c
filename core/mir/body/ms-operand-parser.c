#include "mir/body/ms-operand-parser.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *text;
  uint8_t length;
  uint16_t value;
} Keyword;

#define KEYWORD(text, value) \
  { text, sizeof(text) - 1, value }

static const Keyword register_flags[] = {
    KEYWORD("implicit", MS_OPERAND_IMPLICIT),
    KEYWORD("implicit-def", MS_OPERAND_IMPLICIT | MS_OPERAND_DEF),
    KEYWORD("killed", MS_OPERAND_KILLED),
    KEYWORD("renamable", MS_OPERAND_RENAMABLE),
    KEYWORD("dead", MS_OPERAND_DEAD),
    KEYWORD("undef", MS_OPERAND_UNDEF),
    KEYWORD("def", MS_OPERAND_DEF),
    KEYWORD("internal", MS_OPERAND_INTERNAL),
    KEYWORD("early-clobber", MS_OPERAND_EARLY_CLOBBER),
    KEYWORD("debug-use", MS_OPERAND_DEBUG_USE),
    {NULL},
};

static const Keyword trailer_words[] = {
    KEYWORD("debug-location", 1),
    KEYWORD("debug-instr-number", 1),
    KEYWORD("pre-instr-symbol", 1),
    KEYWORD("post-instr-symbol", 1),
    KEYWORD("heap-alloc-marker", 1),
    KEYWORD("pcsections", 1),
    KEYWORD("mmra", 1),
    KEYWORD("cfi-type", 1),
    KEYWORD("deactivation-symbol", 1),
    {NULL},
};

/* What follows a `%` that is not a register's. */
static const Keyword percent_prefixes[] = {
    KEYWORD("bb.", MS_OPERAND_BLOCK),
    KEYWORD("subreg.", MS_OPERAND_SUBREG_INDEX),
    KEYWORD("stack.", MS_OPERAND_FRAME_INDEX),
    KEYWORD("fixed-stack.", MS_OPERAND_FRAME_INDEX),
    KEYWORD("const.", MS_OPERAND_CONSTANT_POOL),
    KEYWORD("jump-table.", MS_OPERAND_JUMP_TABLE),
    {NULL},
};

static const Keyword leading_words[] = {
    KEYWORD("half", MS_OPERAND_FLOAT),
    KEYWORD("bfloat", MS_OPERAND_FLOAT),
    KEYWORD("float", MS_OPERAND_FLOAT),
    KEYWORD("double", MS_OPERAND_FLOAT),
    KEYWORD("x86_fp80", MS_OPERAND_FLOAT),
    KEYWORD("fp128", MS_OPERAND_FLOAT),
    KEYWORD("ppc_fp128", MS_OPERAND_FLOAT),
    KEYWORD("intrinsic", MS_OPERAND_INTRINSIC),
    KEYWORD("intpred", MS_OPERAND_PREDICATE),
    KEYWORD("floatpred", MS_OPERAND_PREDICATE),
    KEYWORD("blockaddress", MS_OPERAND_BLOCK_ADDRESS),
    KEYWORD("CustomRegMask", MS_OPERAND_REG_MASK),
    KEYWORD("liveout", MS_OPERAND_REG_MASK),
    KEYWORD("distinct", MS_OPERAND_METADATA),
    {NULL},
};

/* The word's value, or 0. */
static uint16_t look_up(const Keyword *keywords, MsSlice word) {
  for (; keywords->text; keywords++)
    if (keywords->length == word.length && memcmp(keywords->text, word.start, word.length) == 0)
      return keywords->value;
  return 0;
}

/* `%const.0` is in the constant pool, but `%const.sub0` is part of a register called “const”. */
static bool names_register_part(const Keyword *prefix, const char *rest) {
  return g_ascii_isalpha(*rest) && prefix->value != MS_OPERAND_BLOCK &&
         prefix->value != MS_OPERAND_SUBREG_INDEX;
}

static MsOperandKind kind_after_percent(const char *at) {
  if (g_ascii_isdigit(*at))
    return MS_OPERAND_REG;
  for (const Keyword *prefix = percent_prefixes; prefix->text; prefix++)
    if (strncmp(at, prefix->text, prefix->length) == 0)
      return names_register_part(prefix, at + prefix->length) ? MS_OPERAND_REG : prefix->value;
  return MS_OPERAND_REG;
}

static bool at_sigil(const char *at) {
  /* In a dump, `$0:[regdef]` describes an operand of inline asm. */
  return (at[0] == '$' && !(g_ascii_isdigit(at[1]) &&
                            g_str_has_prefix(at + 1 + strspn(at + 1, "0123456789"), ":["))) ||
         (at[0] == '%' && kind_after_percent(at + 1) == MS_OPERAND_REG);
}

static bool at_no_register(const char *at) {
  return at[0] == '_' && !ms_is_word_char(at[1]);
}

bool ms_parser_at_register(MsParser *parser) {
  MsScanner *scanner = parser->scanner;
  if (g_ascii_islower(ms_scanner_peek(scanner)))
    return look_up(register_flags, ms_scanner_word(scanner)) != 0;
  return at_sigil(scanner->at) || at_no_register(scanner->at);
}

static bool ends_operands(const char *at) {
  return *at == '\n' || *at == '\0' || *at == ';' || *at == '{' || *at == '}' ||
         (at[0] == ':' && at[1] == ':');
}

bool ms_parser_at_operands_end(MsParser *parser) {
  ms_scanner_peek(parser->scanner);
  return ends_operands(parser->scanner->at);
}

bool ms_parser_at_trailer(MsParser *parser) {
  char c = ms_scanner_peek(parser->scanner);
  return g_ascii_islower(c) && c != 'i' && c != 'k' && c != 'r' &&
         look_up(trailer_words, ms_scanner_word(parser->scanner)) != 0;
}

bool ms_parser_free_text(MsParser *parser, bool stop_at_comma, MsSlice *text) {
  MsScanner *scanner = parser->scanner;
  const char *start = scanner->at;
  for (char c; c = *scanner->at, !(c == ',' && stop_at_comma);) {
    bool opens_metadata = c == '{' && scanner->at > start && scanner->at[-1] == '!';
    if (c == '(' || c == '"' || c == '<' || c == '[' || opens_metadata) {
      if (!ms_scanner_skip_group(scanner))
        return false;
    } else if (ends_operands(scanner->at) || (c == '/' && scanner->at[1] == '*')) {
      break;
    } else {
      scanner->at++;
    }
  }
  *text = ms_slice_trim(ms_slice(start, scanner->at));
  return true;
}

static bool take_word(MsParser *parser, const char *complaint, const char **word) {
  MsScanner *scanner = parser->scanner;
  ms_scanner_peek(scanner);
  MsSlice text = ms_scanner_word(scanner);
  if (text.length == 0)
    return ms_scanner_fail(scanner, scanner->at, "%s", _(complaint));
  scanner->at += text.length;
  *word = ms_names_keep(parser->names, text);
  return true;
}

static bool parse_class(MsParser *parser, MsOperand *operand) {
  const char *start = parser->scanner->at;
  if (!ms_reg_is_virtual(operand->reg))
    return ms_scanner_fail(parser->scanner, start, _("only a virtual register has a class"));
  if (!take_word(parser, N_("expected a register class after “:”"), &operand->klass))
    return false;
  MsRegInfo *info = ms_names_reg(parser->names, operand->reg);
  if (!parser->is_midway && info->klass && info->klass != operand->klass &&
      strcmp(info->klass, operand->klass) != 0)
    return ms_scanner_fail(parser->scanner, start, _("%%%s already has the class %s"), info->name,
                           info->klass);
  info->klass = operand->klass;
  return true;
}

static bool parse_tie_or_type(MsParser *parser, MsOperand *operand) {
  MsScanner *scanner = parser->scanner;
  const char *open = scanner->at;
  MsSlice inside;
  if (!ms_scanner_group(scanner, &inside))
    return false;
  if (ms_slice_has_prefix(inside, "tied-def")) {
    char *end = NULL;
    const char *digits = ms_skip_blanks(inside.start + strlen("tied-def"));
    uint64_t index = g_ascii_strtoull(digits, &end, 10);
    if (!g_ascii_isdigit(*digits) || end != ms_slice_end(inside) || index > UINT16_MAX)
      return ms_scanner_fail(scanner, digits, _("expected an operand's index after “tied-def”"));
    operand->flags |= MS_OPERAND_TIED;
    operand->tied_def = (uint16_t)index;
    return true;
  }
  if (inside.length == 0)
    return ms_scanner_fail(scanner, open, _("expected “tied-def” or a type"));
  operand->type = ms_names_keep(parser->names, inside);
  /* llc lets a physical register have a type too, and ignores it. */
  if (ms_reg_is_virtual(operand->reg))
    ms_names_reg(parser->names, operand->reg)->type = operand->type;
  return true;
}

static void parse_register_flags(MsScanner *scanner, MsOperand *operand) {
  while (g_ascii_islower(ms_scanner_peek(scanner))) {
    MsSlice word = ms_scanner_word(scanner);
    uint16_t flags = look_up(register_flags, word);
    if (!flags)
      return;
    operand->flags |= flags;
    scanner->at += word.length;
  }
}

/* `%bb .1` would be printed without its blank, and then be a block. */
static bool parse_subregister(MsParser *parser, MsOperand *operand) {
  const char *complaint = N_("expected a subregister after “.”");
  const char *start = parser->scanner->at;
  if (!take_word(parser, complaint, &operand->subreg))
    return false;
  if (!ms_reg_is_virtual(operand->reg) || g_ascii_isdigit(operand->text[0]))
    return true;
  g_autofree char *printed = g_strconcat(operand->text, ".", operand->subreg, NULL);
  return kind_after_percent(printed) == MS_OPERAND_REG ||
         ms_scanner_fail(parser->scanner, start, "%s", _(complaint));
}

bool ms_parse_register_operand(MsParser *parser, MsOperand *operand) {
  MsScanner *scanner = parser->scanner;
  operand->kind = MS_OPERAND_REG;
  parse_register_flags(scanner, operand);
  if (at_no_register(scanner->at)) {
    scanner->at++;
    operand->text = "noreg";
  } else if (!at_sigil(scanner->at)) {
    return ms_scanner_fail(scanner, scanner->at, _("expected a register"));
  } else if (!ms_names_scan_reg(parser->names, scanner, &operand->reg, &operand->text)) {
    return false;
  }

  if (ms_scanner_accept(scanner, '.') && !parse_subregister(parser, operand))
    return false;
  if (ms_scanner_peek(scanner) == ':' && scanner->at[1] != ':') {
    scanner->at++;
    if (!parse_class(parser, operand))
      return false;
  }
  while (ms_scanner_peek(scanner) == '(')
    if (!parse_tie_or_type(parser, operand))
      return false;
  return true;
}

/* As in llc, a number up to 2^64 - 1 stands for its bits. */
static bool parse_immediate(MsParser *parser, MsOperand *operand) {
  MsScanner *scanner = parser->scanner;
  const char *start = scanner->at;
  bool negative = ms_scanner_accept(scanner, '-');
  uint64_t value = 0;
  bool overflows = false;
  for (; g_ascii_isdigit(*scanner->at); scanner->at++)
    overflows |= !g_uint64_checked_mul(&value, value, 10) ||
                 !g_uint64_checked_add(&value, value, (uint64_t)(*scanner->at - '0'));
  if (overflows || (negative && value > (uint64_t)INT64_MAX + 1))
    return ms_scanner_fail(scanner, start, _("this number does not fit in 64 bits"));
  if (ms_is_word_char(*scanner->at))
    return ms_scanner_fail(scanner, start, _("an immediate operand is a whole number in decimal"));
  operand->kind = MS_OPERAND_IMM;
  operand->imm = (int64_t)(negative ? -value : value);

  scanner->at = ms_skip_blanks(scanner->at);
  if (scanner->at[0] == '/' && scanner->at[1] == '*') {
    MsSlice comment = ms_scanner_comment(scanner);
    if (!memchr(comment.start, '\n', comment.length))
      operand->text = ms_names_keep(parser->names, comment);
  }
  return true;
}

static bool parse_block(MsParser *parser, MsOperand *operand) {
  MsSlice ir_name;
  parser->scanner->at += strlen("%bb.");
  const MsBlockName *name = ms_names_scan_block(parser->names, parser->scanner, &ir_name);
  if (!name)
    return false;
  operand->kind = MS_OPERAND_BLOCK;
  operand->block = name->block->id;
  operand->text = name->block->label;
  return true;
}

static bool is_scalar_type(MsSlice word) {
  return word.length > 1 && strchr("isp", word.start[0]) &&
         strspn(word.start + 1, "0123456789") == word.length - 1;
}

/* MS_OPERAND_REG if the text has none of the forms of an operand. */
static MsOperandKind classify_word(MsSlice text, MsSlice word) {
  MsOperandKind kind = look_up(leading_words, word);
  if (kind != MS_OPERAND_REG || word.length == 0)
    return kind;
  if (word.length == text.length)
    return word.start[0] == '.' ? MS_OPERAND_OTHER : MS_OPERAND_REG_MASK;
  if (is_scalar_type(word))
    return MS_OPERAND_TYPED_IMM;
  return *ms_skip_blanks(ms_slice_end(word)) == '(' || word.start[0] == '.' ? MS_OPERAND_OTHER
                                                                            : MS_OPERAND_REG;
}

static MsOperandKind classify(MsSlice text, MsSlice word) {
  switch (text.start[0]) {
  case '%':
    return kind_after_percent(text.start + 1);
  case '@':
    return MS_OPERAND_GLOBAL;
  case '&':
    return MS_OPERAND_SYMBOL;
  case '!':
    return MS_OPERAND_METADATA;
  case '<':
    if (ms_slice_has_prefix(text, "<regmask"))
      return MS_OPERAND_REG_MASK;
    return ms_slice_has_prefix(text, "<mcsymbol") ? MS_OPERAND_SYMBOL : MS_OPERAND_OTHER;
  default:
    return classify_word(text, word);
  }
}

/* A register after a blank, outside brackets and strings: the sign of a forgotten comma. */
static const char *find_stray_register(MsSlice text) {
  for (size_t i = 1; i < text.length && !strchr("(\"<[{", text.start[i - 1]); i++)
    if (ms_is_blank(text.start[i - 1]) && (text.start[i] == '$' || text.start[i] == '%'))
      return text.start + i;
  return NULL;
}

/* The commas of a directive come before a number or a register without flags. */
static bool extend_directive(MsParser *parser, MsSlice *text) {
  MsScanner *scanner = parser->scanner;
  while (*scanner->at == ',' && !g_ascii_isalpha(*ms_skip_blanks(scanner->at + 1))) {
    MsSlice more;
    scanner->at++;
    if (!ms_parser_free_text(parser, true, &more))
      return false;
    *text = ms_slice_trim(ms_slice(text->start, scanner->at));
  }
  return true;
}

static bool parse_spelled(MsParser *parser, MsOperandShape shape, MsOperand *operand) {
  MsScanner *scanner = parser->scanner;
  MsSlice word = ms_scanner_word(scanner);
  MsSlice text;
  if (!ms_parser_free_text(parser, true, &text) ||
      (shape == MS_SHAPE_DIRECTIVE && !extend_directive(parser, &text)))
    return false;
  if (text.length == 0)
    return ms_scanner_fail(scanner, word.start, _("expected an operand"));

  MsOperandKind kind = classify(text, word);
  if (shape == MS_SHAPE_STRICT && parser->is_mixed) {
    kind = kind == MS_OPERAND_REG ? MS_OPERAND_OTHER : kind;
  } else if (shape == MS_SHAPE_STRICT) {
    const char *stray = find_stray_register(text);
    if (kind == MS_OPERAND_REG)
      return ms_scanner_fail(scanner, text.start, _("expected an operand or a register's flag"));
    if (stray)
      return ms_scanner_fail(scanner, stray, _("expected “,” before the next operand"));
  } else if (kind == MS_OPERAND_REG || shape == MS_SHAPE_DIRECTIVE ||
             (kind == MS_OPERAND_REG_MASK && parser->dialect == MS_DIALECT_MIR)) {
    kind = MS_OPERAND_OTHER;
  }
  operand->kind = kind;
  operand->text = ms_arena_strndup(parser->names->arena, text.start, text.length);
  return true;
}

static bool parse_target_flags(MsParser *parser, MsOperand *operand) {
  MsScanner *scanner = parser->scanner;
  MsSlice flags;
  if (ms_scanner_peek(scanner) != '(')
    return ms_scanner_fail(scanner, scanner->at, _("expected “(” after “target-flags”"));
  if (!ms_scanner_group(scanner, &flags))
    return false;
  if (ms_parser_at_register(parser))
    return ms_scanner_fail(scanner, scanner->at, _("a register cannot have target flags"));
  operand->target_flags = ms_names_keep(parser->names, flags);
  return true;
}

bool ms_parse_operand(MsParser *parser, MsOperandShape shape, MsOperand *operand) {
  MsScanner *scanner = parser->scanner;
  if (ms_parser_at_register(parser))
    return ms_parse_register_operand(parser, operand);
  if (ms_scanner_accept_text(scanner, "target-flags") && !parse_target_flags(parser, operand))
    return false;
  const char *at = scanner->at;
  if (g_ascii_isdigit(at[at[0] == '-']))
    return parse_immediate(parser, operand);
  if (at[0] == '%' && kind_after_percent(at + 1) == MS_OPERAND_BLOCK)
    return parse_block(parser, operand);
  return parse_spelled(parser, shape, operand);
}
