#include "clang/ms-clang-flags.h"

#include "llc/ms-llc-job.h"
#include "target/ms-arch.h"
#include "clang/ms-clang-language.h"

#include <string.h>

/* With no slash and no `@`, a value can name neither a file elsewhere nor a list of options. */
#define PLAIN_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_+.,=:"

typedef const char *const *Words;

typedef enum {
  VALUE_TEXT,
  VALUE_PATH,
  VALUE_HEADER, /* A path, or a name that is looked for like that of an #include. */
  VALUE_TRIPLE,
  VALUE_LANGUAGE,
  VALUE_OF_LLVM,
  VALUE_UNUSED,    /* It has no bearing on the code. */
  VALUE_UNTRUSTED, /* It may have, and may do anything else too. */
} ValueKind;

/* Those whose value may be the next word. A name comes ahead of those that it starts with. */
static const struct {
  const char *name;
  ValueKind kind;
} VALUED[] = {
    {"-D", VALUE_TEXT},
    {"-U", VALUE_TEXT},
    {"-I", VALUE_PATH},
    {"-isystem", VALUE_PATH},
    {"-iquote", VALUE_PATH},
    {"-idirafter", VALUE_PATH},
    {"-isysroot", VALUE_PATH},
    {"--sysroot", VALUE_PATH},
    {"-include-pch", VALUE_UNTRUSTED},
    {"-include", VALUE_HEADER},
    {"-imacros", VALUE_HEADER},
    {"-target", VALUE_TRIPLE},
    {"--target", VALUE_TRIPLE},
    {"-x", VALUE_LANGUAGE},
    {"-mllvm", VALUE_OF_LLVM},
    {"-o", VALUE_UNUSED},
    {"-MF", VALUE_UNUSED},
    {"-MJ", VALUE_UNUSED},
    {"-MQ", VALUE_UNUSED},
    {"-MT", VALUE_UNUSED},
    {"-Xlinker", VALUE_UNUSED},
    {"-Xassembler", VALUE_UNUSED},
    {"-Xclang", VALUE_UNTRUSTED},
    {"-Xpreprocessor", VALUE_UNTRUSTED},
    {"-Xarch_device", VALUE_UNTRUSTED},
    {"-Xarch_host", VALUE_UNUSED},
    {"--config", VALUE_UNTRUSTED},
    {"-mthread-model", VALUE_UNTRUSTED},
    {"-meabi", VALUE_UNTRUSTED},
};

/* After -f or -fno-, and ahead of any value. */
static const Words FEATURES = MS_WORDS(
    "PIC", "PIE", "aligned-allocation", "aligned-new", "align-functions", "align-loops",
    "approx-func", "asm", "associative-math", "asynchronous-unwind-tables", "blocks", "builtin",
    "cf-protection", "char8_t", "common", "constexpr-depth", "constexpr-steps", "coroutines",
    "cx-limited-range", "cxx-exceptions", "data-sections", "declspec", "delete-null-pointer-checks",
    "denormal-fp-math", "direct-access-external-data", "dollars-in-identifiers", "emulated-tls",
    "exceptions", "excess-precision", "fast-math", "finite-loops", "finite-math-only",
    "fp-contract", "fp-eval-method", "fp-exception-behavior", "fp-model", "freestanding",
    "function-sections", "global-isel", "gnu-keywords", "gnu89-inline",
    "gpu-approx-transcendentals", "gpu-flush-denormals-to-zero", "gpu-rdc",
    "hip-fp32-correctly-rounded-divide-sqrt", "honor-infinities", "honor-nans", "hosted", "inline",
    "inline-functions", "instrument-functions", "jump-tables", "lax-vector-conversions",
    "math-errno", "merge-all-constants", "ms-compatibility", "ms-extensions", "omit-frame-pointer",
    "openmp", "openmp-simd", "operator-names", "optimize-sibling-calls", "pack-struct",
    "patchable-function-entry", "permissive", "pic", "pie", "plt", "reciprocal-math",
    "rounding-math", "rtti", "sanitize", "sanitize-recover", "sanitize-trap",
    "semantic-interposition", "short-enums", "short-wchar", "signed-char", "signed-zeros",
    "sized-deallocation", "slp-vectorize", "split-stack", "stack-clash-protection",
    "stack-protector", "stack-protector-all", "stack-protector-strong", "strict-aliasing",
    "strict-enums", "strict-flex-arrays", "strict-overflow", "strict-vtable-pointers",
    "template-depth", "threadsafe-statics", "tls-model", "trapping-math", "trapv",
    "tree-slp-vectorize", "tree-vectorize", "trivial-auto-var-init", "unroll-loops",
    "unsafe-math-optimizations", "unsigned-char", "unwind-tables", "vectorize", "visibility",
    "visibility-inlines-hidden", "wrapv", "zero-call-used-regs", "zero-initialized-in-bss");

static const Words EXACT =
    MS_WORDS("-O", "-O0", "-O1", "-O2", "-O3", "-Os", "-Oz", "-Og", "-Ofast", "-g", "-g0", "-g1",
             "-g2", "-g3", "-ggdb", "-gline-tables-only", "-gmlt", "-ansi", "-pthread", "-undef",
             "-nostdinc", "-nostdinc++", "-nostdlibinc", "-nobuiltininc", "-nogpulib", "-nogpuinc");
static const Words PREFIXES =
    MS_WORDS("-std=", "--std=", "-stdlib=", "-cl-", "-fno-builtin-", "-ffixed-",
             "--offload-arch=", "--gpu-max-threads-per-block=");
/* All else that starts with -m describes the machine. */
static const Words NOT_OF_MACHINE =
    MS_WORDS("-module", "-mlink", "-mmlir", "-migrate", "-main-", "-multi", "-mcpu=help");

/* What a build is not told of being left: these may look like flags that change the code. */
static const Words OF_NO_BEARING =
    MS_WORDS("-fdiagnostics", "-fcolor", "-fno-color", "-fansi", "-fmessage-length", "-fmax-errors",
             "-ferror-limit", "-fdebug-prefix-map", "-ffile-prefix-map", "-fmacro-prefix-map",
             "-fuse-ld", "-ftime-", "-fstack-usage", "-fsyntax-only");

static bool starts_with_any(const char *word, Words prefixes) {
  while (*prefixes && !g_str_has_prefix(word, *prefixes))
    prefixes++;
  return *prefixes != NULL;
}

static bool is_plain(const char *word) {
  return *word && word[strspn(word, PLAIN_CHARACTERS)] == '\0';
}

static bool is_feature(const char *word) {
  if (!g_str_has_prefix(word, "-f"))
    return false;
  const char *start = word + strlen(g_str_has_prefix(word, "-fno-") ? "-fno-" : "-f");
  g_autofree char *name = g_strndup(start, strcspn(start, "="));
  return g_strv_contains(FEATURES, name);
}

/* To find the machine's own GPU, clang would run another program. */
static bool is_harmless(const char *word) {
  if (!is_plain(word) || (g_str_has_prefix(word, "--offload-arch=") && strstr(word, "native")))
    return false;
  return g_strv_contains(EXACT, word) || starts_with_any(word, PREFIXES) || is_feature(word) ||
         (g_str_has_prefix(word, "-m") && !starts_with_any(word, NOT_OF_MACHINE));
}

static bool may_change_code(const char *word) {
  return starts_with_any(word, MS_WORDS("-f", "-m", "-X", "-Wp,", "-specs", "--offload", "@")) &&
         !starts_with_any(word, OF_NO_BEARING);
}

/* A build's command. */

typedef struct {
  const char *folder;
  GStrvBuilder *taken;
  GStrvBuilder *left;
} Sorting;

static bool is_harmless_to_llvm(const char *value) {
  g_auto(GStrv) harmless = ms_llc_options_harmless(MS_WORDS(value));
  return harmless[0] && ms_llc_options_have((Words)harmless, MS_LLC_OPTION_TUNING);
}

/* The value to give clang, to free; or NULL. clang hands each value on as a word of its own, and
 * reads a file of options for one that starts with `@`. */
static char *vet_value(ValueKind kind, const char *value, const char *folder) {
  g_autofree char *path =
      g_path_is_absolute(value) ? g_strdup(value) : g_build_filename(folder, value, NULL);
  switch (kind) {
  case VALUE_TEXT:
    return g_ascii_isalpha(*value) || *value == '_' ? g_strdup(value) : NULL;
  case VALUE_PATH:
    return g_steal_pointer(&path);
  case VALUE_HEADER:
    return g_ascii_isalnum(*value) && !g_file_test(path, G_FILE_TEST_EXISTS)
               ? g_strdup(value)
               : g_steal_pointer(&path);
  case VALUE_TRIPLE:
    return is_plain(value) && g_ascii_isalpha(*value) ? g_strdup(value) : NULL;
  case VALUE_LANGUAGE:
    return ms_clang_language_from_name(value) ? g_strdup(value) : NULL;
  case VALUE_OF_LLVM:
    return is_harmless_to_llvm(value) ? g_strdup(value) : NULL;
  default:
    return NULL;
  }
}

/* Returns how many words it took, or 0 if the first is no such flag. */
static size_t sort_valued(const Sorting *sorting, Words words) {
  size_t row = 0;
  while (row < G_N_ELEMENTS(VALUED) && !g_str_has_prefix(*words, VALUED[row].name))
    row++;
  if (row == G_N_ELEMENTS(VALUED))
    return 0;
  const char *name = VALUED[row].kind == VALUE_TRIPLE ? "-target" : VALUED[row].name;
  const char *joined = *words + strlen(VALUED[row].name);
  size_t n_words = *joined || !words[1] ? 1 : 2;
  const char *value = n_words == 2 ? words[1] : joined + (*joined == '=');
  g_autofree char *vetted = *value ? vet_value(VALUED[row].kind, value, sorting->folder) : NULL;
  /* The driver would load a precompiled header that lies beside this one. */
  if (vetted && g_str_equal(name, "-include"))
    g_strv_builder_add_many(sorting->taken, "-Xclang", name, "-Xclang", vetted, NULL);
  else if (vetted)
    g_strv_builder_add_many(sorting->taken, name, vetted, NULL);
  else if (VALUED[row].kind != VALUE_UNUSED)
    g_strv_builder_add_many(sorting->left, words[0], n_words == 2 ? words[1] : NULL, NULL);
  return n_words;
}

/* CMake names a precompiled header, and then its source, past the driver. */
static size_t sort_passed_header(const Sorting *sorting, Words words) {
  static const char *const lead[] = {"-Xclang", "-include", "-Xclang"};
  size_t count = 0;
  while (count < G_N_ELEMENTS(lead) && g_strcmp0(words[count], lead[count]) == 0)
    count++;
  if (count < G_N_ELEMENTS(lead) || !words[count])
    return 0;
  sort_valued(sorting, MS_WORDS("-include", words[count]));
  return count + 1;
}

/* "aarch64-linux-gnu-gcc-12" compiles for the triple that it starts with. */
static void read_compiler(const Sorting *sorting, const char *path) {
  static const char pattern[] = "^(\\w+(?:-\\w+){1,3})-(?:gcc|g\\+\\+|cc|c\\+\\+|clang)";
  g_autofree char *name = g_path_get_basename(path);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *triple =
      g_regex_match(regex, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
  if (triple && is_plain(triple) && ms_arch_for_triple(triple))
    g_strv_builder_add_many(sorting->taken, "-target", triple, NULL);
  else if (g_str_has_prefix(name, "hipcc"))
    g_strv_builder_add_many(sorting->taken, "-x", "hip", NULL);
}

MsBuildFlags ms_build_flags_read(const char *const *command, const char *folder) {
  g_autoptr(GStrvBuilder) taken = g_strv_builder_new();
  g_autoptr(GStrvBuilder) left = g_strv_builder_new();
  Sorting sorting = {folder, taken, left};
  /* A wrapper such as ccache stands ahead of the compiler. */
  for (; *command && !strchr("-@", **command); command++)
    read_compiler(&sorting, *command);
  for (size_t n_words; *command; command += MAX(n_words, 1)) {
    n_words = sort_passed_header(&sorting, command) ?: sort_valued(&sorting, command);
    if (n_words == 0 && is_harmless(*command))
      g_strv_builder_add(taken, *command);
    else if (n_words == 0 && may_change_code(*command))
      g_strv_builder_add(left, *command);
  }
  return (MsBuildFlags){g_strv_builder_end(taken), g_strv_builder_end(left)};
}

void ms_build_flags_clear(MsBuildFlags *flags) {
  g_strfreev(flags->taken);
  g_strfreev(flags->left);
  *flags = (MsBuildFlags){0};
}

/* The user's words. */

bool ms_clang_flag_is_distinct(const char *word) {
  if (!ms_llc_options_have(MS_WORDS(word), MS_LLC_OPTION_OTHER))
    return false;
  return (starts_with_any(word, MS_WORDS("-D", "-U", "-I")) && word[2]) ||
         starts_with_any(word, PREFIXES) || is_feature(word) || g_strv_contains(EXACT, word);
}

void ms_clang_flags_respell(char **argv) {
  bool is_value = false;
  for (char **word = argv; *word && !g_str_equal(*word, "--"); word++) {
    if (g_strv_contains(MS_WORDS("--cflags", "--base-args", "--head-args"), *word) && word[1]) {
      word++;
    } else if (is_value || starts_with_any(*word, MS_WORDS("-D", "-U", "-I", "-O"))) {
      is_value = !is_value && !(*word)[2] && (*word)[1] != 'O';
      g_autofree char *old = *word;
      g_autofree char *quoted = g_shell_quote(old);
      *word = g_strconcat("--cflags=", quoted, NULL);
    }
  }
}

char **ms_clang_flags_split(const char *const *lines, GError **error) {
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  for (; lines && *lines; lines++) {
    g_auto(GStrv) words = NULL;
    if (!*ms_skip_blanks(*lines))
      continue;
    if (!g_shell_parse_argv(*lines, NULL, &words, error))
      return NULL;
    g_strv_builder_addv(out, (const char **)words);
  }
  return g_strv_builder_end(out);
}
