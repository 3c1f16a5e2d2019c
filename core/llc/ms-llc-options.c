#include "llc/ms-llc-options.h"

#include "llc/ms-llc-passes.h"

#include <string.h>

#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_+.,="

typedef struct {
  MsLlcOptionKinds kind;
  bool needs_value; /* So without `=`, the next word is its value. */
  const char *const *names;
} Family;

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const Family FAMILIES[] = {
    {MS_LLC_OPTION_TRIPLE, true, NAMES("mtriple", "march")},
    {MS_LLC_OPTION_CPU, true, NAMES("mcpu", "mattr")},
    {MS_LLC_OPTION_RUN, true, NAMES("run-pass", "passes")},
    {MS_LLC_OPTION_START, true, NAMES("start-before", "start-after")},
    {MS_LLC_OPTION_STOP, true, NAMES("stop-before", "stop-after")},
    {MS_LLC_OPTION_OUTPUT, true,
     NAMES("o", "filetype", "filter-passes", "print-after", "print-before")},
    {MS_LLC_OPTION_OUTPUT, false, NAMES("print-after-all", "print-before-all", "print-changed")},
    {MS_LLC_OPTION_REPORT, true, NAMES("x", "debug-only", "debug-pass")},
    {MS_LLC_OPTION_REPORT, false,
     NAMES("asm-verbose", "debug", "debug-pass-manager", "debugify-and-strip-all-safe",
           "pass-remarks", "pass-remarks-analysis", "pass-remarks-missed", "ppc-asm-full-reg-names",
           "show-mc-encoding", "simplify-mir", "stats", "verify-cfiinstrs", "verify-coalescing",
           "verify-each", "verify-machineinstrs", "verify-misched", "verify-regalloc")},
    {MS_LLC_OPTION_TUNING, true,
     NAMES("aarch64-neon-syntax", "aarch64postlegalizercombiner-only-enable-rule",
           "aarch64postlegalizerlowering-only-enable-rule",
           "aarch64prelegalizercombiner-disable-rule",
           "aarch64prelegalizercombiner-only-enable-rule", "amdgpu-atomic-optimizer-strategy",
           "amdgpu-lower-module-lds-strategy", "amdgpu-sched-strategy", "code-model",
           "denormal-fp-math", "denormal-fp-math-f32", "dwarf-version", "exception-model",
           "float-abi", "fp-contract", "frame-pointer", "global-isel-abort",
           "late-remat-update-threshold", "lsr-preferred-addressing-mode",
           "memdep-block-scan-limit", "misched", "misched-postra-direction",
           "misched-prera-direction", "partial-reg-update-clearance", "pre-RA-sched", "regalloc",
           "relocation-model", "sgpr-regalloc", "stress-regalloc", "tail-predication", "target-abi",
           "thread-model", "vgpr-regalloc", "window-sched", "wwm-regalloc", "x86-asm-syntax")},
    {MS_LLC_OPTION_TUNING, false,
     NAMES("O0", "O1", "O2", "O3", "allow-ginsert-as-artifact", "data-sections",
           "debug-entry-values", "early-live-intervals", "emit-call-site-info", "emulated-tls",
           "enable-machine-outliner", "experimental-debug-variable-locations", "fast-isel",
           "force-instr-ref-livedebugvalues", "function-sections", "global-isel",
           "homogeneous-prolog-epilog", "mcp-use-is-copy-instr", "mir-vreg-namer-use-stable-hash",
           "new-reg-bank-select", "no-stack-coloring", "post-RA-scheduler",
           "precompute-phys-liveness", "regbankselect-fast", "regbankselect-greedy",
           "simplifycfg-require-and-preserve-domtree", "sink-insts-to-avoid-spills", "tailcallopt",
           "trap-unreachable")},
};

/* Back ends and passes have thousands of switches and thresholds, more with each release. */
static const char *const SWITCH_PREFIXES[] = {
    "aarch64-", "amdgcn-",    "amdgpu-",    "amdhsa-",    "arm-",     "combiner-", "disable-",
    "enable-",  "fast-isel-", "hexagon-",   "loongarch-", "machine-", "mips-",     "misched-",
    "nvptx-",   "outliner-",  "pipeliner-", "ppc-",       "r600-",    "riscv-",    "systemz-",
    "tail-",    "wasm-",      "window-",    "x86-",       NULL};
/* What those of them have in their names that do more than change the code. */
static const char *const SIDE_EFFECTS[] = {"-dot",   "dump",  "file",  "-log-", "-ml-", "new-pm",
                                           "plugin", "print", "stats", "trace", "view", NULL};

static bool is_switch(const char *name, const char *value) {
  bool is_known = false;
  for (const char *const *prefix = SWITCH_PREFIXES; *prefix; prefix++)
    is_known |= g_str_has_prefix(name, *prefix);
  for (const char *const *part = SIDE_EFFECTS; *part; part++)
    is_known &= !strstr(name, *part);
  return is_known && (!value || value[strspn(value, "-" G_CSET_DIGITS)] == '\0' ||
                      g_strv_contains(NAMES("true", "false"), value));
}

static const Family SWITCH = {MS_LLC_OPTION_TUNING};

static const Family *family_of(const char *word) {
  static const Family other = {MS_LLC_OPTION_OTHER};
  if (word[0] != '-')
    return &other;
  const char *equals = strchr(word, '=');
  g_autofree char *name = g_strndup(word + 1, strcspn(word + 1, "="));
  for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
    if (g_strv_contains(FAMILIES[i].names, name))
      return &FAMILIES[i];
  }
  return is_switch(name, equals ? equals + 1 : NULL) ? &SWITCH : &other;
}

/* llc's one operand is its input, which a RUN line gives as %s or by a redirection. */
static bool is_value(const char *word) {
  return word && !strchr("-%<>|&;", word[0]) && !strpbrk(word, "<>");
}

char **ms_llc_options_normalise(const char *const *words) {
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  for (; words && *words; words++) {
    const char *word = *words + g_str_has_prefix(*words, "--");
    const Family *family = family_of(word);
    if (!strchr(word, '=') &&
        (family->needs_value ? words[1] != NULL : family == &SWITCH && is_value(words[1]))) {
      g_autofree char *joined = g_strconcat(word, "=", *++words, NULL);
      g_strv_builder_add(out, joined);
    } else {
      g_strv_builder_add(out, family->kind != MS_LLC_OPTION_OTHER ? word : *words);
    }
  }
  return g_strv_builder_end(out);
}

void ms_llc_options_select(GStrvBuilder *out, const char *const *words, MsLlcOptionKinds kinds) {
  for (; *words; words++) {
    if (family_of(*words)->kind & kinds)
      g_strv_builder_add(out, *words);
  }
}

bool ms_llc_options_have(const char *const *words, MsLlcOptionKinds kinds) {
  while (*words && !(family_of(*words)->kind & kinds))
    words++;
  return *words != NULL;
}

/* Adaptors such as `machine-function(…)` are not passes, and are left out. */
static void split_pipeline(GStrvBuilder *out, const char *pipeline) {
  for (const char *at = pipeline; *at;) {
    size_t length = strcspn(at, ",()");
    g_autofree char *pass = g_strndup(at, length);
    if (length > 0 && at[length] != '(')
      g_strv_builder_add(out, pass);
    at += length + (at[length] != '\0');
  }
}

char **ms_llc_options_passes(const char *const *words) {
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  for (; *words; words++) {
    const char *value = strchr(*words, '=');
    if (value && family_of(*words)->kind == MS_LLC_OPTION_RUN)
      split_pipeline(out, value + 1);
  }
  return g_strv_builder_end(out);
}

/* -passes= reaches all of LLVM's passes, some of which write files that the IR names, so it is held
 * to known ones. -run-pass reaches the code generator's, where only those that draw do harm. */
static bool passes_are_harmless(const char *word) {
  static const char *const plumbing[] = {"require", "invalidate", "print", "verify", NULL};
  g_auto(GStrv) passes = ms_llc_options_passes(NAMES(word));
  for (char **pass = passes; *pass; pass++) {
    if (strstr(*pass, "dot-") || strstr(*pass, "view-"))
      return false;
    (*pass)[strcspn(*pass, "<")] = '\0';
    if (g_str_has_prefix(word, "-passes=") && !ms_llc_pass_is_known(*pass) &&
        !g_strv_contains(plumbing, *pass))
      return false;
  }
  return true;
}

static bool is_harmless(const char *word) {
  const Family *family = family_of(word);
  if (family->kind & (MS_LLC_OPTION_OTHER | MS_LLC_OPTION_OUTPUT | MS_LLC_OPTION_REPORT))
    return false;
  /* An option that lacks its value would swallow the word that is put after it. */
  if (family->needs_value && !strchr(word, '='))
    return false;
  return word[strspn(word, WORD_CHARACTERS "<>();")] == '\0' && passes_are_harmless(word);
}

char **ms_llc_options_harmless(const char *const *run_line) {
  g_auto(GStrv) words = ms_llc_options_normalise(run_line);
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  for (char **word = words; *word; word++) {
    /* Should a switch turn out to need a value, it must not take the next word for one. */
    bool is_bare = family_of(*word) == &SWITCH && !strchr(*word, '=');
    g_autofree char *whole = g_strconcat(*word, is_bare ? "=1" : "", NULL);
    if (is_harmless(whole))
      g_strv_builder_add(out, whole);
  }
  return g_strv_builder_end(out);
}

static char *option_name(const char *word) {
  word += strspn(word, "-");
  return g_strndup(word, word[0] == 'O' ? 1 : strcspn(word, "="));
}

bool ms_llc_options_set(const char *const *words, const char *word) {
  g_autofree char *name = option_name(word);
  for (; *words; words++) {
    g_autofree char *other = option_name(*words);
    if (g_str_equal(name, other))
      return true;
  }
  return false;
}

char **ms_llc_options_left(const char *const *run_line, const char *const *used) {
  g_auto(GStrv) words = ms_llc_options_normalise(run_line);
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  for (char **word = words; *word; word++) {
    if ((*word)[0] == '-' && (*word)[1] && !g_str_equal(*word, "-run-pass=none") &&
        !(family_of(*word)->kind & (MS_LLC_OPTION_OUTPUT | MS_LLC_OPTION_REPORT)) &&
        !ms_llc_options_set(used, *word))
      g_strv_builder_add(out, *word);
  }
  return g_strv_builder_end(out);
}

char *ms_llc_options_quote(const char *const *words) {
  GString *text = g_string_new(NULL);
  for (; *words; words++) {
    bool plain = **words && (*words)[strspn(*words, WORD_CHARACTERS "/:%")] == '\0';
    g_autofree char *quoted = plain ? g_strdup(*words) : g_shell_quote(*words);
    g_string_append_printf(text, "%s%s", text->len ? " " : "", quoted);
  }
  g_autofree char *bytes = g_string_free(text, false);
  return g_utf8_make_valid(bytes, -1);
}
