#include "patch/checks/ms-check-line.h"

static bool is_comment_sign(char c) {
  return c == ';' || c == '#' || c == '/';
}

static MsSlice skip(MsSlice text, size_t count) {
  return (MsSlice){text.start + count, text.length - count};
}

bool ms_line_is_comment(MsSlice line) {
  line = ms_slice_trim(line);
  return line.length == 0 || is_comment_sign(*line.start);
}

bool ms_line_is_separator(MsSlice line) {
  line = ms_slice_trim(line);
  return line.length == 1 && is_comment_sign(*line.start);
}

/* Unwinding, alignment and debug information follow from the rows, or change nothing that runs. */
bool ms_line_is_data(MsSlice text) {
  static const char *const harmless[] = {".cfi_", ".seh_",  ".loc",   ".file", ".p2align", ".save",
                                         ".pad",  ".vsave", ".setfp", ".cv_",  ".loh"};
  MsSlice word = {text.start, 0};
  while (word.length < text.length && !ms_is_blank(text.start[word.length]))
    word.length++;
  for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++)
    if (g_str_has_suffix(harmless[i], "_") ? ms_slice_has_prefix(word, harmless[i])
                                           : ms_slice_is(word, harmless[i]))
      return false;
  return ms_slice_has_prefix(word, ".") && ms_slice_end(word)[-1] != ':';
}

static bool take_suffix(MsSlice *word, const char *suffix) {
  size_t length = strlen(suffix);
  if (word->length <= length || memcmp(ms_slice_end(*word) - length, suffix, length) != 0)
    return false;
  word->length -= length;
  return true;
}

static MsDirective take_directive(MsSlice *word) {
  static const struct {
    const char *suffix;
    MsDirective directive;
  } suffixes[] = {{"-NEXT", MS_DIRECTIVE_NEXT},   {"-LABEL", MS_DIRECTIVE_LABEL},
                  {"-EMPTY", MS_DIRECTIVE_EMPTY}, {"-SAME", MS_DIRECTIVE_OTHER},
                  {"-NOT", MS_DIRECTIVE_OTHER},   {"-DAG", MS_DIRECTIVE_OTHER}};
  for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
    if (take_suffix(word, suffixes[i].suffix))
      return suffixes[i].directive;
  MsSlice counted = *word;
  while (counted.length > 0 && g_ascii_isdigit(ms_slice_end(counted)[-1]))
    counted.length--;
  if (!take_suffix(&counted, "-COUNT-"))
    return MS_DIRECTIVE_PLAIN;
  *word = counted;
  return MS_DIRECTIVE_OTHER;
}

bool ms_check_line_read(MsNumberedLine line, MsCheckLine *check) {
  MsSlice rest = ms_slice_trim(line.text);
  if (rest.length == 0 || !is_comment_sign(*rest.start))
    return false;
  while (rest.length > 0 && (is_comment_sign(*rest.start) || ms_is_blank(*rest.start)))
    rest = skip(rest, 1);
  MsSlice word = {rest.start, 0};
  while (word.length < rest.length && ms_is_name_char(word.start[word.length]))
    word.length++;
  rest = skip(rest, word.length);
  bool is_literal = ms_slice_has_prefix(rest, "{LITERAL}");
  rest = skip(rest, is_literal ? strlen("{LITERAL}") : 0);
  if (word.length == 0 || !ms_slice_has_prefix(rest, ":"))
    return false;
  MsDirective directive = take_directive(&word);
  *check = (MsCheckLine){.line = line,
                         .prefix = word,
                         .pattern = ms_slice_trim(skip(rest, 1)),
                         .directive = directive,
                         .is_literal = is_literal};
  return true;
}

static MsSlice unquoted(MsSlice name) {
  bool is_quoted =
      name.length > 2 && strchr("\"'", *name.start) && ms_slice_end(name)[-1] == *name.start;
  return is_quoted ? (MsSlice){name.start + 1, name.length - 2} : name;
}

static MsSlice up_to(MsSlice text, const char *stop) {
  const char *found = memmem(text.start, text.length, stop, strlen(stop));
  return found && found > text.start ? ms_slice(text.start, found) : text;
}

MsSlice ms_label_function(MsSlice pattern) {
  static const char *const leads[] = {"{{^}}", "{{_?}}", "name:", "name{{.*}}"};
  MsSlice name = pattern;
  for (size_t i = 0; i < G_N_ELEMENTS(leads); i++)
    if (ms_slice_has_prefix(name, leads[i]) && name.length > strlen(leads[i]))
      name = ms_slice_trim(skip(name, strlen(leads[i])));
  take_suffix(&name, "{{$}}");
  const char *sigil = memrchr(up_to(name, "(").start, '@', up_to(name, "(").length);
  bool is_of_ir = sigil && (sigil == name.start || sigil[-1] == ' ' || sigil[-1] == '}') &&
                  !memchr(name.start, ':', (size_t)(sigil - name.start));
  name = is_of_ir ? ms_slice(sigil + 1, ms_slice_end(name)) : up_to(name, ": ");
  if (name.length > 0 && !strchr("\"'", *name.start))
    name = up_to(name, "(");
  take_suffix(&name, ":");
  name = unquoted(ms_slice_trim(name));
  return name.length > 0 ? name : pattern;
}
