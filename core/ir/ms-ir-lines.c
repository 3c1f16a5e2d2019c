#include "ir/ms-ir-lines.h"

#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>

const char *ms_ir_skip_string(const char *quote) {
  const char *close = quote + 1 + strcspn(quote + 1, "\"\n");
  return close + (*close == '"');
}

MsSlice ms_ir_name_at(const char *at) {
  const char *end = at;
  while (ms_is_word_char(*end))
    end++;
  return ms_slice(at, *at == '"' ? ms_ir_skip_string(at) : end);
}

const char *ms_ir_code_end(const char *at) {
  while (*(at += strcspn(at, "\";\n")) == '"')
    at = ms_ir_skip_string(at);
  return at;
}

const char *ms_ir_item_end(const char *at) {
  for (int depth = 0; *at; at = *at == '"' ? ms_ir_skip_string(at) : at + 1) {
    depth += (strchr("([{<", *at) != NULL) - (strchr(")]}>", *at) != NULL);
    if (depth < 0 || (depth == 0 && *at == ','))
      break;
  }
  return at;
}

MsSlice ms_ir_label_at(const char *at) {
  MsSlice name = ms_ir_name_at(at);
  return *ms_slice_end(name) == ':' ? name : ms_slice(at, at);
}

MsSlice ms_ir_defined_name(const char *heading) {
  while (*(heading += strcspn(heading, "\"@\n")) == '"')
    heading = ms_ir_skip_string(heading);
  return *heading == '@' ? ms_ir_name_at(heading + 1) : ms_slice(heading, heading);
}

static bool starts_with_word(const char *at, const char *word) {
  return g_str_has_prefix(at, word) && !ms_is_word_char(at[strlen(word)]) &&
         at[strlen(word)] != ':';
}

static bool continues_row(const char *line) {
  const char *at = ms_skip_blanks(line);
  return starts_with_word(at, "to") || starts_with_word(at, "unwind") ||
         starts_with_word(at, "cleanup") || starts_with_word(at, "catch") ||
         starts_with_word(at, "filter");
}

/* Moves to the line's comment or end, or to a bracket that closes what was never opened. */
static bool scan_code(MsScanner *scanner, uint32_t *depth) {
  for (const char *at = scanner->at;; at++) {
    at += strcspn(at, "\";\n([{}])");
    scanner->at = at;
    if (*at == '"') {
      if (!ms_scanner_skip_group(scanner))
        return false;
      at = scanner->at - 1;
    } else if (*at == '(' || *at == '[' || *at == '{') {
      if (++*depth > MS_MAX_NESTING)
        return ms_scanner_refuse(scanner, at, _("brackets are nested past the limit of %d"),
                                 MS_MAX_NESTING);
    } else if (*at == ';' || *at == '\n' || *at == '\0' || *depth == 0) {
      return true;
    } else {
      --*depth;
    }
  }
}

static bool read_row(MsScanner *scanner, MsIrLine *row) {
  const char *start = scanner->at;
  for (uint32_t depth = 0; scan_code(scanner, &depth); ms_scanner_next_line(scanner)) {
    const char *end = strchrnul(scanner->at, '\n');
    bool is_last = *end == '\0' || end + 1 >= scanner->end;
    if (*scanner->at == ')' || *scanner->at == ']')
      return ms_scanner_fail(scanner, scanner->at, _("this “%c” closes nothing"), *scanner->at);
    if (depth > 0 && is_last)
      return ms_scanner_fail(scanner, start, _("a bracket of this instruction is not closed"));
    if (depth > 0 || (*scanner->at != '}' && !is_last && continues_row(end + 1)))
      continue;
    row->text = ms_slice_trim(ms_slice(start, scanner->at));
    if (*scanner->at == ';')
      row->comment = ms_slice_trim(ms_slice(scanner->at + 1, end));
    return true;
  }
  return false;
}

/* The return type and prefix data may have braces too, but LLVM ends the line with the body's. */
static bool read_heading(MsScanner *scanner, MsIrLine *heading) {
  const char *start = scanner->at + strlen("define");
  MsSlice line = ms_slice_trim(ms_slice(start, ms_ir_code_end(start)));
  const char *open = ms_slice_end(line) - 1;
  if (line.length == 0 || *open != '{')
    open = strchr(ms_slice_end(ms_ir_defined_name(start)), '{');
  if (!open || open >= scanner->end)
    return ms_scanner_fail(scanner, scanner->at, _("this function has no body"));
  heading->kind = MS_IR_LINE_DEFINE;
  heading->text = ms_slice_trim(ms_slice(start, open));
  for (; scanner->at <= open; scanner->at++)
    scanner->line += *scanner->at == '\n';
  return true;
}

static bool read_line(MsScanner *scanner, MsIrLine *line, bool is_first) {
  MsSlice label = ms_ir_label_at(scanner->at);
  if (label.length > 0) {
    line->kind = MS_IR_LINE_LABEL;
    line->text = label;
    scanner->at = ms_slice_end(label) + 1;
    return true;
  }
  return is_first && starts_with_word(scanner->at, "define") ? read_heading(scanner, line)
                                                             : read_row(scanner, line);
}

GArray *ms_ir_lines_read(MsScanner *scanner) {
  g_autoptr(GArray) lines = g_array_new(false, false, sizeof(MsIrLine));
  while (scanner->at < scanner->end && *(scanner->at = ms_skip_blanks(scanner->at)) != '}') {
    if (strchr(";\n", *scanner->at)) {
      ms_scanner_next_line(scanner);
      continue;
    }
    if (lines->len >= MS_MAX_INSTRS) {
      ms_scanner_refuse(scanner, scanner->at,
                        _("the function has more instructions than the limit of %d"),
                        MS_MAX_INSTRS);
      return NULL;
    }
    MsIrLine line = {.kind = MS_IR_LINE_ROW, .number = scanner->line};
    if (!read_line(scanner, &line, lines->len == 0))
      return NULL;
    g_array_append_val(lines, line);
  }
  return g_steal_pointer(&lines);
}
