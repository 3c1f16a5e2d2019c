#include "base/ms-symbol.h"

#include <glib.h>
#include <libiberty/demangle.h>
#include <setjmp.h>
#include <string.h>

/* The demangler's stack grows with the symbol, and back references can double its output with every
 * few letters. */
enum {
  LONGEST_SYMBOL = 4096,
  LONGEST_NAME = 32768,
};

typedef struct {
  GString *text;
  jmp_buf too_long;
} Output;

/* The demangler has no other way to be stopped, and holds nothing but stack meanwhile. */
static void append(const char *piece, size_t length, void *data) {
  Output *output = data;
  if (output->text->len + length > LONGEST_NAME)
    longjmp(output->too_long, 1);
  g_string_append_len(output->text, piece, (gssize)length);
}

/* Rust's older symbols are valid C++ ones too, so Rust comes first. */
static bool run_demangler(const char *symbol, int options, Output *output) {
  if (setjmp(output->too_long))
    return false;
  if (rust_demangle_callback(symbol, options, append, output))
    return true;
  g_string_truncate(output->text, 0);
  return cplus_demangle_v3_callback(symbol, options, append, output);
}

static char *demangle(const char *text, int options) {
  bool is_quoted = text[0] == '"';
  const char *start = text + is_quoted;
  size_t length = start[0] == '_' ? strcspn(start, is_quoted ? "\"" : " ") : 0;
  if (length == 0 || length > LONGEST_SYMBOL)
    return NULL;
  g_autofree char *symbol = g_strndup(start, length);
  Output output = {.text = g_string_new(NULL)};
  bool done = run_demangler(symbol, options, &output);
  return g_string_free(g_string_append(output.text, start + length + (start[length] == '"')),
                       !done);
}

char *ms_symbol_demangle(const char *symbol) {
  return demangle(symbol, DMGL_PARAMS | DMGL_ANSI);
}

/* In Rust's `<Vec as Drop>::drop` the brackets are the name itself, and in `operator<<` they are
 * not brackets at all. */
static bool opens_arguments(const GString *name) {
  const char *operator_word = g_strrstr(name->str, "operator");
  bool is_operator =
      operator_word &&
      operator_word[strlen("operator") + strspn(operator_word + strlen("operator"), "<")] == '\0';
  return name->len > 0 && !is_operator;
}

static char *shorten(const char *symbol, const char *arguments) {
  g_autofree char *whole = demangle(symbol, DMGL_ANSI);
  if (!whole)
    return NULL;
  GString *name = g_string_new(NULL);
  int depth = 0;
  for (const char *at = whole; *at; at++) {
    if (*at == '<' && (depth > 0 || opens_arguments(name)))
      g_string_append(name, depth++ == 0 ? arguments : "");
    else if (depth == 0)
      g_string_append_c(name, *at);
    else if (*at == '>' && at[-1] != '-')
      depth--;
  }
  static const char *const noise[] = {
      "(anonymous namespace)::", "__cxx11::", "__1::", "[abi:cxx11]"};
  for (size_t i = 0; i < G_N_ELEMENTS(noise); i++)
    g_string_replace(name, noise[i], "", 0);
  return g_strchomp(g_string_free(name, false));
}

char *ms_symbol_shorten(const char *symbol) {
  char *name = shorten(symbol, "<…>");
  return name ? name : g_strdup(symbol);
}

static bool ends_in_scopes(const char *whole, const char *name) {
  size_t rest = strlen(whole) - MIN(strlen(name), strlen(whole));
  return g_str_equal(whole + rest, name) &&
         (rest == 0 || whole[rest - 1] == ':' || whole[rest - 1] == ' ');
}

bool ms_symbol_is_named(const char *symbol, const char *name) {
  if (g_str_equal(symbol, name) || symbol[0] != '_')
    return g_str_equal(symbol, name);
  char *forms[] = {ms_symbol_demangle(symbol), demangle(symbol, DMGL_ANSI), shorten(symbol, "<…>"),
                   shorten(symbol, "")};
  bool found = false;
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    found |= *name && forms[i] && ends_in_scopes(forms[i], name);
    g_free(forms[i]);
  }
  return found;
}
