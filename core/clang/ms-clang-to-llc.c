#include "clang/ms-clang-to-llc.h"

#include "llc/ms-llc-job.h"

#include <string.h>

typedef const char *const *Words;

/* A word that ends in `=` or in a space has a value, in the same word or the next. */
static const struct {
  const char *of_clang;
  const char *of_llc;
} EQUIVALENTS[] = {
    {"-target-cpu ", "-mcpu="},
    {"-target-abi ", "-target-abi="},
    {"-mrelocation-model ", "-relocation-model="},
    {"-mcmodel=", "-code-model="},
    {"-mfloat-abi ", "-float-abi="},
    {"-mthread-model ", "-thread-model="},
    {"-meabi ", "-meabi="},
    {"-mtls-size=", "-tls-size="},
    {"-exception-model=", "-exception-model="},
    {"-falign-loops=", "-align-loops="},
    {"-fbasic-block-sections=", "-basic-block-sections="},
    {"-ffp-contract=fast", "-fp-contract=fast"},
    {"-ffp-contract=off", "-fp-contract=off"},
    {"-ffunction-sections", "-function-sections"},
    {"-fdata-sections", "-data-sections"},
    {"-femulated-tls", "-emulated-tls"},
    {"-enable-tlsdesc", "-enable-tlsdesc"},
    {"-fsplit-machine-functions", "-split-machine-functions"},
    {"-fno-zero-initialized-in-bss", "-nozero-initialized-in-bss"},
    {"-menable-no-infs", "-enable-no-infs-fp-math"},
    {"-menable-no-nans", "-enable-no-nans-fp-math"},
    {"-debugger-tuning=lldb", "-debugger-tune=lldb"},
    {"-mllvm ", ""},
};

char **ms_clang_find_cc1(const char *messages) {
  const char *mark = strstr(messages, " \"-cc1\" ");
  g_autofree char *line = mark ? g_strndup(mark, strcspn(mark, "\n")) : NULL;
  char **words = NULL;
  return line && g_shell_parse_argv(line, NULL, &words, NULL) ? words : NULL;
}

/* To optimise for size is an attribute of each function. */
static const char *level_of(const char *word) {
  if (g_strv_contains(MS_WORDS("-O0", "-O1", "-O2"), word))
    return word;
  if (g_strv_contains(MS_WORDS("-Os", "-Oz"), word))
    return "-O2";
  return g_strv_contains(MS_WORDS("-O", "-Og"), word) ? "-O1" : "-O3";
}

/* The value of the option at `words`, which is empty if it has none; NULL if it is another. */
static const char *match(Words words, const char *option) {
  size_t length = strlen(option);
  if (option[length - 1] == ' ')
    return strlen(*words) == length - 1 && g_str_has_prefix(option, *words) ? words[1] : NULL;
  if (option[length - 1] == '=')
    return g_str_has_prefix(*words, option) ? *words + length : NULL;
  return g_str_equal(*words, option) ? "" : NULL;
}

/* Each function has its own features. The module's matter to its directives and its inline
 * assembly, for which the hundreds that RISC-V turns off need not be named. */
static void add_features(GStrvBuilder *out, Words cc1) {
  g_autoptr(GString) features = g_string_new(NULL);
  bool names_all = g_str_has_prefix(ms_run_line_option(cc1, "triple") ?: "", "riscv");
  for (; *cc1; cc1++) {
    const char *feature = match(cc1, "-target-feature ");
    if (feature && (*feature == '+' || !names_all))
      g_string_append_printf(features, "%s%s", features->len > 0 ? "," : "-mattr=", feature);
  }
  if (features->len > 0)
    g_strv_builder_add(out, features->str);
}

char **ms_clang_to_llc(const char *const *cc1) {
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  const char *level = "-O0";
  for (Words word = cc1; *word; word++) {
    if (g_str_has_prefix(*word, "-O"))
      level = level_of(*word);
    for (size_t i = 0; i < G_N_ELEMENTS(EQUIVALENTS); i++) {
      const char *value = match(word, EQUIVALENTS[i].of_clang);
      g_autofree char *option = value ? g_strconcat(EQUIVALENTS[i].of_llc, value, NULL) : NULL;
      if (option)
        g_strv_builder_add(out, option);
    }
  }
  g_strv_builder_add(out, level);
  add_features(out, cc1);
  g_auto(GStrv) words = g_strv_builder_end(out);
  return ms_llc_options_normalise((Words)words);
}
