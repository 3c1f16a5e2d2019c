#include "target/assembly/ms-asm-syntax.h"

#include <string.h>

/* Longer than any that llc's scripts write. It keeps a line of open braces from taking long. */
enum {
  MAX_PATTERN_BYTES = 200
};

typedef struct {
  const MsAsmLexer *lexer;
  MsAsmStatement *statement;
  const char *start, *end;
  uint32_t field;
  uint32_t n_brackets, n_braces; /* Those that are open. */
  bool has_register;             /* The field does. */
} Splitter;

static bool is_letter(char c) {
  return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool is_space(char c) {
  return c == ' ' || c == '\t';
}

static bool is_name_char(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$' || c == '@' || c == '?' ||
         (c & 0x80);
}

static bool is_word(const char *word, size_t length, const char *lower) {
  size_t i = 0;
  while (i < length && lower[i] && (is_letter(word[i]) ? word[i] | 0x20 : word[i]) == lower[i])
    i++;
  return i == length && !lower[i];
}

static bool is_x86(const Splitter *splitter) {
  MsAsmSyntax syntax = splitter->lexer->syntax;
  return syntax == MS_ASM_SYNTAX_ATT || syntax == MS_ASM_SYNTAX_INTEL;
}

const char *ms_asm_skip_pattern(const char *at, const char *end) {
  if (end - at < 4 || (at[0] != '{' && at[0] != '[') || at[1] != at[0])
    return NULL;
  bool is_variable = at[0] == '[';
  if (is_variable && at[2] == '[') /* The first bracket is the address's own. */
    return NULL;
  char close = is_variable ? ']' : '}';
  end = end - at > MAX_PATTERN_BYTES ? at + MAX_PATTERN_BYTES : end;
  uint32_t n_classes = 0;
  for (at += 2; at + 1 < end; at++) {
    if (at[0] == close && at[1] == close && n_classes == 0)
      return at + 2;
    if (is_variable && at[0] == '[')
      n_classes++;
    else if (is_variable && at[0] == ']' && n_classes > 0)
      n_classes--;
  }
  return NULL;
}

const char *ms_asm_skip_comment(const char *at, const char *end) {
  if (end - at < 2 || at[0] != '/' || at[1] != '*')
    return NULL;
  for (at += 2; at + 1 < end; at++)
    if (at[0] == '*' && at[1] == '/')
      return at + 2;
  return NULL;
}

static const struct {
  const char *word;
  MsAsmMarks marks;
} prefixes[] = {
    {"lock", MS_ASM_LOCK},
    {"rep", MS_ASM_REPEAT},
    {"repe", MS_ASM_REPEAT},
    {"repz", MS_ASM_REPEAT},
    {"repne", MS_ASM_REPEAT},
    {"repnz", MS_ASM_REPEAT},
    {"{nf}", MS_ASM_NO_FLAGS},
    {"{evex}", 0},
    {"{vex}", 0},
    {"{vex2}", 0},
    {"{vex3}", 0},
    {"notrack", 0},
    {"bnd", 0},
    {"xacquire", 0},
    {"xrelease", 0},
};

static bool find_prefix(const char *word, size_t length, MsAsmMarks *marks) {
  for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
    if (is_word(word, length, prefixes[i].word)) {
      *marks |= prefixes[i].marks;
      return true;
    }
  return false;
}

bool ms_asm_is_prefix(const char *word, size_t length) {
  MsAsmMarks marks = 0;
  return find_prefix(word, length, &marks);
}

static const char *skip_mnemonic(const char *at, const char *end) {
  while (at < end && !is_space(*at) && *at != ';') {
    const char *after = ms_asm_skip_pattern(at, end);
    at = after ? after : at + 1;
  }
  return at;
}

static const char *read_mnemonic(const Splitter *splitter, const char *at) {
  MsAsmStatement *statement = splitter->statement;
  for (;;) {
    const char *after = skip_mnemonic(at, splitter->end), *next = after;
    while (next < splitter->end && (is_space(*next) || *next == ';'))
      next++;
    statement->mnemonic = at;
    statement->mnemonic_length = (uint32_t)(after - at);
    if (!is_x86(splitter) || next == splitter->end ||
        !find_prefix(at, (size_t)(after - at), &statement->marks))
      return after;
    at = next;
  }
}

static const char *skip_group(const char *at, const char *end) {
  for (uint32_t depth = 0; at < end; at++) {
    depth += *at == '(' || *at == '[';
    if ((*at == ')' || *at == ']') && --depth == 0)
      return at + 1;
  }
  return end;
}

/* On AMDGPU a word takes in what qualifies it: `v[4:7]`, `offset:-8`, `vmcnt(0)`. */
static const char *extend_amdgpu_word(const char *start, const char *at, const char *end) {
  size_t length = (size_t)(at - start);
  if (*at == ':')
    return at + 1 + (at + 1 < end && at[1] == '-');
  if ((*at != '(' && *at != '[') || is_word(start, length, "abs") ||
      is_word(start, length, "neg") || is_word(start, length, "sext"))
    return at;
  return skip_group(at, end);
}

static bool starts_word(const Splitter *splitter, const char *at) {
  if (is_name_char(*at) || *at == '"' || ms_asm_skip_pattern(at, splitter->end))
    return true;
  char next = at + 1 < splitter->end ? at[1] : ' ';
  bool follows_word = at > splitter->start && (is_name_char(at[-1]) || at[-1] == ')');
  return (*at == '%' && is_letter(next)) || (*at == '#' && (is_name_char(next) || next == '-')) ||
         (*at == '-' && is_digit(next) && !follows_word);
}

static const char *skip_word(const Splitter *splitter, const char *start, bool *is_pattern) {
  const char *at = start, *end = splitter->end;
  if (*at == '"') {
    const char *close = memchr(at + 1, '"', (size_t)(end - at - 1));
    at = close ? close + 1 : end;
  } else if (*at == '%' || *at == '-' || *at == '#' || *at == '$') {
    at += 1 + (at + 1 < end && at[1] == '-');
  }
  while (at < end) {
    const char *next = ms_asm_skip_pattern(at, end);
    *is_pattern |= next != NULL;
    if (!next && is_name_char(*at))
      next = at + 1;
    if (!next && splitter->lexer->syntax == MS_ASM_SYNTAX_AMDGPU)
      next = extend_amdgpu_word(start, at, end);
    if (!next || next == at)
      break;
    at = next;
  }
  size_t sign = *start == '%';
  if (is_x86(splitter) && at < end && *at == '(' &&
      is_word(start + sign, (size_t)(at - start) - sign, "st"))
    return skip_group(at, end);
  return at;
}

/* In `:lo12:s1` and `%lo(s1)`, the name is a symbol's whatever it looks like. */
static bool is_in_relocation(const Splitter *splitter, const char *at) {
  if (splitter->lexer->syntax != MS_ASM_SYNTAX_PLAIN || at == splitter->start)
    return false;
  if (*--at != '(')
    return *at == ':';
  while (at > splitter->start && (is_letter(at[-1]) || at[-1] == '_'))
    at--;
  return at > splitter->start && at[-1] == '%';
}

/* Shortens the word to the register, which an arrangement such as `.4s` may follow. */
static MsAsmRegister find_register(const Splitter *splitter, MsAsmWord *word) {
  const MsAsmLexer *lexer = splitter->lexer;
  size_t sign = *word->start == '%' || (*word->start == '$' && !is_x86(splitter));
  if ((lexer->syntax == MS_ASM_SYNTAX_ATT && !sign) || word->is_pattern ||
      is_in_relocation(splitter, word->start))
    return (MsAsmRegister){0};
  const char *name = word->start + sign;
  MsAsmRegister reg = lexer->find_register(lexer->data, name, word->length - sign);
  const char *dot = memchr(name, '.', word->length - sign);
  if (reg.number || !dot || lexer->syntax != MS_ASM_SYNTAX_PLAIN ||
      word->start + word->length - dot > (ptrdiff_t)strlen(".16b"))
    return reg;
  reg = lexer->find_register(lexer->data, name, (size_t)(dot - name));
  if (reg.number)
    word->length = (uint32_t)(dot - word->start);
  return reg;
}

static bool contains(const MsAsmWord *word, const char *text) {
  size_t length = strlen(text);
  for (size_t i = 0; i + length <= word->length; i++)
    if (memcmp(word->start + i, text, length) == 0)
      return true;
  return false;
}

/* llc's scripts put patterns for offsets, constants' labels and the frame's register alone. */
static bool may_be_register(const Splitter *splitter, const MsAsmWord *word, char next) {
  if (word->is_pattern)
    return next != '(' && !contains(word, "CPI") && !contains(word, "{{[sb]}}p") &&
           !contains(word, "{{.*#+}}");
  return splitter->lexer->syntax == MS_ASM_SYNTAX_AMDGPU && word->length > 1 &&
         word->start[1] == '[';
}

static void classify_register(Splitter *splitter, MsAsmWord *word, char family, char next) {
  char *kind = &splitter->statement->kinds[splitter->field];
  word->leads = !splitter->has_register;
  splitter->has_register = true;
  if (is_x86(splitter) && splitter->n_braces > 0)
    splitter->statement->marks |= MS_ASM_MASKED;
  else if (splitter->lexer->syntax == MS_ASM_SYNTAX_AMDGPU)
    *kind = family;
  else if (word->leads && *kind != MS_FIELD_ADDRESS)
    *kind = splitter->n_brackets > 0 || next == ':' ? MS_FIELD_ADDRESS : family;
}

static void classify_other(Splitter *splitter, const MsAsmWord *word, char next) {
  MsAsmStatement *statement = splitter->statement;
  char *kind = &statement->kinds[splitter->field];
  MsAsmSyntax syntax = splitter->lexer->syntax;
  if (may_be_register(splitter, word, next)) {
    statement->hides_register = true;
    if (*kind == MS_FIELD_VALUE)
      *kind = MS_FIELD_HIDDEN;
  } else if (splitter->n_braces > 0) {
    statement->marks |= is_word(word->start, word->length, "z") ? MS_ASM_ZEROING : 0;
  } else if (word->start[-1] == '/' && is_word(word->start, word->length, "m")) {
    statement->marks |= MS_ASM_MASKED;
  } else if (syntax == MS_ASM_SYNTAX_INTEL && is_word(word->start, word->length, "ptr")) {
    *kind = MS_FIELD_ADDRESS;
  }
}

static const char *read_word(Splitter *splitter, const char *at) {
  MsAsmStatement *statement = splitter->statement;
  MsAsmWord *word = &statement->words[statement->n_words++];
  *word = (MsAsmWord){.start = at, .field = (uint8_t)splitter->field};
  const char *after = skip_word(splitter, at, &word->is_pattern);
  char next = after < splitter->end ? *after : ' ';
  word->length = (uint32_t)(after - at);
  MsAsmRegister reg = find_register(splitter, word);
  word->reg = reg.number;
  if (reg.number)
    classify_register(splitter, word, reg.family, next);
  else
    classify_other(splitter, word, next);
  return after;
}

/* In AT&T's syntax, whatever is not marked as something else is an address. */
static void open_field(Splitter *splitter, const char *at) {
  bool is_address = splitter->lexer->syntax == MS_ASM_SYNTAX_ATT && !strchr("$%{*", *at);
  splitter->statement->kinds[splitter->field] = is_address ? MS_FIELD_ADDRESS : MS_FIELD_VALUE;
  splitter->has_register = false;
}

static void open_bracket(Splitter *splitter, char bracket) {
  char *kind = &splitter->statement->kinds[splitter->field];
  if (splitter->n_brackets++ > 0 || splitter->lexer->syntax == MS_ASM_SYNTAX_AMDGPU)
    return;
  if (bracket == '[' && !splitter->has_register)
    *kind = MS_FIELD_ADDRESS;
  else if (bracket == '[' && splitter->field == 0 && !is_x86(splitter))
    splitter->statement->marks |= MS_ASM_LANE;
}

static void read_sign(Splitter *splitter, char sign) {
  MsAsmStatement *statement = splitter->statement;
  if (sign == '(' || sign == '[')
    open_bracket(splitter, sign);
  else if (sign == ')' || sign == ']')
    splitter->n_brackets -= splitter->n_brackets > 0;
  else if (sign == '{')
    splitter->n_braces++;
  else if (sign == '}')
    splitter->n_braces -= splitter->n_braces > 0;
  else if (sign == '!')
    statement->marks |= MS_ASM_WRITEBACK;
  else if (sign == '*' && splitter->lexer->syntax == MS_ASM_SYNTAX_ATT && !splitter->n_brackets)
    statement->marks |= MS_ASM_INDIRECT;
  else if (sign == ',' && !splitter->n_brackets && !splitter->n_braces)
    splitter->field += splitter->field + 1 < MS_ASM_MAX_FIELDS;
}

/* Where AT&T's syntax has neither a register nor a `$`, as in `*table` or `{{.*}}`. */
static void settle_addresses(MsAsmStatement *statement) {
  for (uint32_t i = 0; i < statement->n_words; i++) {
    const MsAsmWord *word = &statement->words[i];
    if (statement->kinds[word->field] == MS_FIELD_VALUE && *word->start != '$' &&
        (word->is_pattern || word->start[-1] == '*'))
      statement->kinds[word->field] = MS_FIELD_ADDRESS;
  }
}

void ms_asm_split(const MsAsmLexer *lexer, const char *at, const char *end,
                  MsAsmStatement *statement) {
  memset(statement, 0, offsetof(MsAsmStatement, words));
  Splitter splitter = {.lexer = lexer, .statement = statement, .start = at, .end = end};
  at = read_mnemonic(&splitter, at);
  while (at < end && statement->n_words < MS_ASM_MAX_WORDS) {
    if (end - at > 1 && at[0] == '/' && at[1] == '*') {
      at = ms_asm_skip_comment(at, end) ?: end;
      continue;
    }
    if (!is_space(*at) && !statement->kinds[splitter.field])
      open_field(&splitter, at);
    if (starts_word(&splitter, at))
      at = read_word(&splitter, at);
    else
      read_sign(&splitter, *at++);
  }
  statement->hides_register |= at < end;
  if (lexer->syntax == MS_ASM_SYNTAX_ATT)
    settle_addresses(statement);
}
