#include "mir/file/ms-run-lines.h"

#include "target/ms-arch.h"

static bool is_llc(const char *word) {
  const char *slash = strrchr(word, '/');
  const char *name = slash ? slash + 1 : word + (word[0] == '%');
  return g_str_has_prefix(name, "llc") && !g_ascii_isalpha(name[3]);
}

static bool ends_command(const char *word) {
  return word[0] == '|' || word[0] == '&' || word[0] == ';' || word[0] == '>' ||
         (g_ascii_isdigit(word[0]) && word[1] == '>');
}

char **ms_run_line_llc_words(const char *line) {
  g_auto(GStrv) words = NULL;
  if (!g_shell_parse_argv(line, NULL, &words, NULL))
    return NULL;
  char **word = words;
  while (*word && !is_llc(*word))
    word++;
  if (!*word)
    return NULL;
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  for (; *word && !ends_command(*word); word++) {
    /* Tests write `-mcpu=gfx900< %s` and `-o -|FileCheck` too. */
    bool last = strchr(*word, '|') || g_str_has_suffix(*word, ";");
    (*word)[strchr(*word, '|') ? strcspn(*word, "|") : strlen(*word) - last] = '\0';
    char *input = **word == '-' ? strrchr(*word, '<') : NULL;
    if (input && (input[1] == '\0' || input[1] == '%'))
      *input = '\0';
    g_strv_builder_add(command, *word);
    if (last)
      break;
  }
  return g_strv_builder_end(command);
}

static bool is_in_comment(MsSlice text, const char *at) {
  while (at > text.start && ms_is_blank(at[-1]))
    at--;
  return at > text.start && (at[-1] == '#' || at[-1] == ';');
}

GPtrArray *ms_run_lines_join(MsSlice text) {
  static const char keyword[] = "RUN:";
  GPtrArray *commands = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GString) command = g_string_new(NULL);
  MsSlice rest = text;
  for (const char *found; (found = memmem(rest.start, rest.length, keyword, strlen(keyword)));) {
    MsSlice line = {0};
    rest = ms_slice(found + strlen(keyword), ms_slice_end(text));
    if (!ms_slice_next_line(&rest, &line) || !is_in_comment(text, found))
      continue;
    line = ms_slice_trim(line);
    bool continues = line.length > 0 && line.start[line.length - 1] == '\\';
    g_string_append_len(command, line.start, (gssize)(line.length - continues));
    g_string_append_c(command, ' ');
    if (continues)
      continue;
    g_ptr_array_add(commands, g_strdup(command->str));
    g_string_truncate(command, 0);
  }
  return commands;
}

GPtrArray *ms_run_lines_parse(MsSlice text) {
  g_autoptr(GPtrArray) lines = ms_run_lines_join(text);
  GPtrArray *commands = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (uint32_t i = 0; i < lines->len; i++) {
    char **words = ms_run_line_llc_words(lines->pdata[i]);
    if (words)
      g_ptr_array_add(commands, words);
  }
  return commands;
}

/* The option's value if `word` is that option. */
static const char *value_at(const char *const *word, const char *option) {
  const char *name = *word + strspn(*word, "-");
  if (name == *word || !g_str_has_prefix(name, option))
    return NULL;
  const char *after = name + strlen(option);
  if (*after == '\0')
    return word[1];
  return *after == '=' ? after + 1 : NULL;
}

const char *ms_run_line_option(const char *const *words, const char *option) {
  const char *last = NULL;
  for (; *words; words++) {
    const char *value = value_at(words, option);
    last = value ? value : last;
  }
  return last;
}

char *ms_run_line_list_option(const char *const *words, const char *option) {
  g_autoptr(GPtrArray) values = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (; *words; words++) {
    const char *value = value_at(words, option);
    if (value)
      g_ptr_array_add(values, (char *)value);
  }
  return values->len ? g_strjoinv(",", (char **)values->pdata) : NULL;
}

const char *ms_run_line_triple(const char *const *words) {
  const char *triple = ms_run_line_option(words, "mtriple");
  const char *arch = ms_run_line_option(words, "march");
  bool overridden = triple && arch && ms_arch_for_triple(triple) != ms_arch_for_triple(arch);
  const char *stated = overridden || !triple || !*triple ? arch : triple;
  /* lit's substitutions, such as %itanium_abi_triple, say nothing. */
  return stated && stated[0] != '%' ? stated : NULL;
}
