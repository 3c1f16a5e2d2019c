#include "assembly/ms-asm-line.h"

#include "base/ms-limits.h"

static MsSlice drop(MsSlice slice, size_t count) {
  return (MsSlice){slice.start + count, slice.length - count};
}

MsSlice ms_asm_comment_text(MsSlice comment) {
  while (comment.length > 0 && strchr("#;/@!*", *comment.start))
    comment = drop(comment, 1);
  return ms_slice_trim(comment);
}

static const char *skip_string(const char *at, const char *end) {
  for (at++; at < end && *at != '"'; at++)
    at += *at == '\\' && at + 1 < end;
  return at;
}

MsSlice ms_asm_take_word(MsSlice *rest) {
  const char *start = rest->start, *end = ms_slice_end(*rest);
  while (start < end && (ms_is_blank(*start) || *start == ','))
    start++;
  bool is_quoted = start < end && *start == '"';
  const char *at = is_quoted ? skip_string(start, end) : start;
  while (!is_quoted && at < end && !ms_is_blank(*at) && *at != ',')
    at++;
  *rest = ms_slice(at + (is_quoted && at < end), end);
  return ms_slice(start + is_quoted, at);
}

bool ms_asm_is_one_of(MsSlice slice, const char *words) {
  const char *end = words + strlen(words);
  for (const char *at = words + 1; slice.length > 0 && at < end; at++) {
    at = memmem(at, (size_t)(end - at), slice.start, slice.length);
    if (!at || (at[-1] == ' ' && at[slice.length] == ' '))
      return at != NULL;
  }
  return false;
}

bool ms_asm_take_number(MsSlice *text, uint32_t *number) {
  uint64_t value = 0;
  size_t length = 0;
  for (; length < text->length && g_ascii_isdigit(text->start[length]); length++)
    value = MIN(value * 10 + (uint64_t)(text->start[length] - '0'), (uint64_t)MS_MAX_NUMBER + 1);
  *text = drop(*text, length);
  *number = (uint32_t)value;
  return length > 0 && value <= MS_MAX_NUMBER;
}

/* Lines. */

/* Back ends differ in their sign. Where it may mean something else, only a comment has blanks
 * around it, or starts its line. */
static bool starts_comment(MsIsa isa, const char *first, const char *at, const char *end) {
  char next = at + 1 < end ? at[1] : ' ';
  bool stands_alone = at == first || (ms_is_blank(at[-1]) && ms_is_blank(next));
  switch (*at) {
  case '/':
    return next == '/' || next == '*';
  case '#':
    return isa == MS_ISA_X86 || isa == MS_ISA_RISCV || stands_alone ||
           (next == '#' && isa == MS_ISA_OTHER && at + 2 < end && ms_is_blank(at[2]));
  case ';':
    return isa == MS_ISA_AMDGPU || (stands_alone && isa != MS_ISA_RISCV);
  default:
    return isa == MS_ISA_OTHER && stands_alone && next != '%' && next != '!';
  }
}

static const char *find_comment(MsIsa isa, MsSlice line) {
  const char *end = ms_slice_end(line);
  for (const char *at = line.start; (at += strcspn(at, "\n\"{#;/@!")) < end; at++) {
    if (*at == '"')
      at = MIN(skip_string(at, end), end - 1);
    else if (*at == '{')
      at = (ms_asm_skip_pattern(at, end) ?: at + 1) - 1;
    else if ((ms_asm_skip_comment(at, end) ?: end) < end) /* More code follows it. */
      at = ms_asm_skip_comment(at, end) - 1;
    else if (starts_comment(isa, line.start, at, end))
      return at;
  }
  return end;
}

/* The text goes on where the comment ends, which may be on a later line. */
static void skip_block_comment(MsAsmScanner *scanner) {
  const char *start = scanner->comment.start, *end = ms_slice_end(scanner->rest);
  const char *close = ms_asm_skip_comment(start, end) ?: end;
  scanner->line--;
  for (const char *at = start; at < close; at++)
    scanner->line += *at == '\n';
  scanner->rest = ms_slice(close, end);
  scanner->comment.length = 0;
}

static bool next_line(MsAsmScanner *scanner) {
  MsSlice line;
  if (!ms_slice_next_line(&scanner->rest, &line))
    return false;
  scanner->line++;
  scanner->line_start = line.start;
  line = ms_slice_trim(line);
  for (const char *after; (after = ms_asm_skip_comment(line.start, ms_slice_end(line)));)
    line = ms_slice_trim(ms_slice(after, ms_slice_end(line)));
  const char *comment = find_comment(scanner->isa, line);
  scanner->code = ms_slice_trim(ms_slice(line.start, comment));
  scanner->comment = ms_slice(comment, ms_slice_end(line));
  return true;
}

/* Items. */

/* A listing with demangled names has labels such as `f(int, char):`, on a line of their own. */
static const char *find_label_end(const MsAsmScanner *scanner) {
  const char *start = scanner->code.start, *end = ms_slice_end(scanner->code), *at = start;
  if (*at == '"')
    at = MIN(skip_string(at, end) + 1, end);
  while (at < end && *at != ':' && *at != ';' && !ms_is_blank(*at))
    at = ms_asm_skip_pattern(at, end) ?: at + 1;
  if (at > start && at < end && *at == ':' && !(at + 1 < end && at[1] == ':'))
    return at;
  return start == scanner->line_start && end[-1] == ':' && end - start > 1 && *at != ';' ? end - 1
                                                                                         : NULL;
}

/* `rep;movsb` is one statement. */
static const char *find_statement_end(MsSlice code) {
  const char *end = ms_slice_end(code);
  for (const char *at = code.start; at < end; at++) {
    if (*at == '"')
      at = MIN(skip_string(at, end), end - 1);
    else if (*at == ';' && !ms_asm_is_prefix(code.start, (size_t)(at - code.start)))
      return at;
  }
  return end;
}

static bool names_code_section(MsSlice arguments) {
  MsSlice name = ms_asm_take_word(&arguments), flags = ms_asm_take_word(&arguments);
  return ms_asm_contains(name, ".text") || ms_slice_has_prefix(name, ".ltext") ||
         ms_asm_contains(arguments, "pure_instructions") || ms_slice_is(flags, "__text") ||
         (!ms_slice_has_prefix(flags, "_") && memchr(flags.start, 'x', flags.length));
}

static void follow_sections(MsAsmScanner *scanner, MsSlice directive) {
  MsSlice name = ms_asm_take_word(&directive);
  bool in_data = scanner->in_data;
  if (ms_slice_is(name, ".section") || ms_slice_is(name, ".pushsection"))
    in_data = !names_code_section(directive);
  else if (ms_slice_is(name, ".previous") || ms_slice_is(name, ".popsection"))
    in_data = scanner->was_in_data;
  else if (ms_slice_is(name, ".text"))
    in_data = false;
  else if (ms_slice_is(name, ".data") || ms_slice_is(name, ".bss") || ms_slice_is(name, ".rodata"))
    in_data = true;
  else
    return;
  scanner->was_in_data = scanner->in_data;
  scanner->in_data = in_data;
}

/* What stands between these is no assembly, or none of this place. */
static void skip_foreign_lines(MsAsmScanner *scanner, MsSlice directive) {
  static const char *const brackets[][2] = {{".amdgpu_metadata", ".end_amdgpu_metadata"},
                                            {".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"},
                                            {".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa"},
                                            {".amd_kernel_code_t", ".end_amd_kernel_code_t"},
                                            {".macro", ".endm"}};
  for (size_t i = 0; i < G_N_ELEMENTS(brackets); i++) {
    if (!ms_slice_has_prefix(directive, brackets[i][0]) ||
        !ms_slice_is(ms_asm_take_word(&directive), brackets[i][0]))
      continue;
    while (next_line(scanner) && !ms_slice_has_prefix(scanner->code, brackets[i][1]))
      continue;
    scanner->code.length = scanner->comment.length = 0;
  }
}

static bool is_directive(const MsAsmScanner *scanner, MsSlice statement) {
  MsSlice rest = statement, name = ms_asm_take_word(&rest);
  if (!ms_slice_has_prefix(ms_slice_trim(rest), "= "))
    return *statement.start == '.';
  /* BPF and Hexagon write instructions as assignments, to `r1` or `memw(r1)`, and indent them. */
  bool is_symbol = statement.start == scanner->line_start && !g_ascii_isdigit(name.start[1]) &&
                   !ms_asm_contains(name, "(");
  return *statement.start == '.' || scanner->isa != MS_ISA_OTHER || is_symbol;
}

static bool is_left_open(MsSlice comment) {
  return ms_slice_has_prefix(comment, "/*") &&
         !ms_asm_skip_comment(comment.start, ms_slice_end(comment));
}

static void take_item(MsAsmScanner *scanner, MsAsmItem *item) {
  const char *end = ms_slice_end(scanner->code), *label_end = find_label_end(scanner);
  const char *stop = label_end ?: find_statement_end(scanner->code);
  item->text = ms_slice_trim(ms_slice(scanner->code.start, stop));
  scanner->code = ms_slice_trim(ms_slice(MIN(stop + 1, end), end));
  if (scanner->code.length == 0 && !is_left_open(scanner->comment)) {
    item->comment = scanner->comment;
    scanner->comment.length = 0;
  }
  if (label_end)
    item->kind = MS_ITEM_LABEL;
  else if (item->text.length > 0 && is_directive(scanner, item->text))
    item->kind = MS_ITEM_DIRECTIVE;
  else
    item->kind = MS_ITEM_INSTRUCTION;
}

bool ms_asm_next_item(MsAsmScanner *scanner, MsAsmItem *item) {
  for (;;) {
    *item = (MsAsmItem){MS_ITEM_COMMENT, scanner->line, scanner->line_start};
    if (scanner->code.length > 0) {
      take_item(scanner, item);
    } else if (ms_slice_has_prefix(scanner->comment, "/*")) {
      skip_block_comment(scanner);
    } else if (scanner->comment.length > 0) {
      item->comment = scanner->comment;
      item->text = ms_asm_comment_text(item->comment);
      scanner->comment.length = 0;
    } else if (!next_line(scanner)) {
      return false;
    }
    if (item->kind == MS_ITEM_DIRECTIVE) {
      follow_sections(scanner, item->text);
      skip_foreign_lines(scanner, item->text);
    }
    if (item->text.length > 0) {
      item->comment.start = item->comment.start ?: "";
      return true;
    }
  }
}

/* What llc means by them. */

bool ms_asm_item_block_number(const MsAsmItem *item, uint32_t *number) {
  static const char *const prefixes[] = {".LBB", "LBB", "BB", "$BB", "$L__BB", "L..BB", "L#BB"};
  MsSlice text = item->text;
  if (item->kind == MS_ITEM_COMMENT) {
    size_t sign = ms_slice_has_prefix(text, "%bb.")  ? strlen("%bb.")
                  : ms_slice_has_prefix(text, "BB#") ? strlen("BB#")
                                                     : 0;
    text = drop(text, sign);
    return sign && ms_asm_take_number(&text, number) && ms_slice_has_prefix(text, ":");
  }
  for (size_t i = 0; item->kind == MS_ITEM_LABEL && i < G_N_ELEMENTS(prefixes); i++) {
    if (!ms_slice_has_prefix(text, prefixes[i]))
      continue;
    text = drop(text, strlen(prefixes[i]));
    if (!ms_asm_take_number(&text, number) || !ms_slice_has_prefix(text, "_"))
      return false;
    text = drop(text, 1);
    return ms_asm_take_number(&text, number) && text.length == 0;
  }
  return false;
}

bool ms_asm_label_is_local(MsSlice label) {
  char first = *label.start, last = ms_slice_end(label)[-1];
  return first == '.' || first == '$' || g_ascii_isdigit(first) ||
         ((first == 'L' || ms_slice_has_prefix(label, "BB") ||
           ms_slice_has_prefix(label, "ltmp")) &&
          (g_ascii_isdigit(last) || ms_asm_contains(label, "$"))) ||
         ms_asm_contains(label, "$local");
}

bool ms_asm_item_starts_part(const MsAsmItem *item, const char *function) {
  size_t length = strnlen(function, item->text.length);
  if (item->kind != MS_ITEM_LABEL || function[length] != '\0')
    return false;
  MsSlice rest = drop(item->text, length);
  return memcmp(item->text.start, function, length) == 0 &&
         (ms_asm_is_one_of(rest, " .cold .eh ") || ms_slice_has_prefix(rest, ".__part."));
}

bool ms_asm_item_ends_code(const MsAsmItem *item) {
  MsSlice rest = item->text;
  if (item->kind == MS_ITEM_LABEL)
    return ms_asm_label_is_local(item->text) && ms_asm_contains(item->text, "func_end");
  if (item->kind == MS_ITEM_COMMENT)
    return ms_slice_is(item->text, "-- End function");
  return item->kind == MS_ITEM_DIRECTIVE && !ms_slice_has_prefix(rest, ".loc") &&
         ms_asm_is_one_of(ms_asm_take_word(&rest), " .size .cfi_endproc .endfunc ");
}
