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
    {MS_LLC_OPTION_TUNING, true,
     NAMES("aarch64-cbz-offset-bits", "aarch64-stack-hazard-size", "aarch64-tbz-offset-bits",
           "aarch64postlegalizercombiner-only-enable-rule",
           "aarch64prelegalizercombiner-only-enable-rule", "amdgpu-atomic-optimizer-strategy",
           "amdgpu-hard-clause-length-limit", "amdgpu-s-branch-bits", "amdgpu-sched-strategy",
           "amdgpu-snop-padding", "code-model", "denormal-fp-math", "denormal-fp-math-f32",
           "exception-model", "float-abi", "fp-contract", "frame-pointer", "global-isel-abort",
           "machine-sink-load-instrs-threshold", "misched", "pipeliner-force-ii",
           "pipeliner-ii-search-range", "pipeliner-max-mii", "pre-RA-sched", "regalloc",
           "relocation-model", "riscv-v-vector-bits-max", "riscv-v-vector-bits-min",
           "sgpr-regalloc", "stress-regalloc", "tail-dup-pred-size", "tail-dup-size",
           "tail-dup-succ-size", "target-abi", "vgpr-regalloc", "wwm-regalloc")},
    {MS_LLC_OPTION_TUNING, false,
     NAMES("O0", "O1", "O2", "O3", "aarch64-enable-pipeliner", "allow-ginsert-as-artifact",
           "amdgpu-dpp-combine", "amdgpu-early-ifcvt", "amdgpu-enable-delay-alu",
           "amdgpu-enable-vopd", "amdgpu-remove-redundant-endcf", "amdgpu-scalarize-global-loads",
           "amdgpu-sdwa-peephole", "amdgpu-spill-sgpr-to-vgpr", "debug-entry-values",
           "disable-block-placement", "disable-gisel-legality-check", "early-live-intervals",
           "emit-call-site-info", "enable-cse-in-legalizer", "enable-ipra",
           "enable-machine-outliner", "enable-misched", "enable-no-infs-fp-math",
           "enable-no-nans-fp-math", "enable-no-signed-zeros-fp-math", "enable-post-misched",
           "enable-shrink-wrap", "enable-subreg-liveness", "experimental-debug-variable-locations",
           "fast-isel", "force-instr-ref-livedebugvalues", "global-isel", "mcp-use-is-copy-instr",
           "new-reg-bank-select", "no-stack-coloring", "pipeliner-enable-copytophi",
           "pipeliner-experimental-cg", "pipeliner-mve-cg", "pipeliner-register-pressure",
           "post-RA-scheduler", "precompute-phys-liveness", "regbankselect-fast",
           "regbankselect-greedy", "simplifycfg-require-and-preserve-domtree")},
};

static const Family *family_of(const char *word) {
  static const Family other = {MS_LLC_OPTION_OTHER};
  if (word[0] != '-')
    return &other;
  g_autofree char *name = g_strndup(word + 1, strcspn(word + 1, "="));
  for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
    if (g_strv_contains(FAMILIES[i].names, name))
      return &FAMILIES[i];
  }
  return &other;
}

char **ms_llc_options_normalise(const char *const *words) {
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  for (; words && *words; words++) {
    const char *word = *words + g_str_has_prefix(*words, "--");
    const Family *family = family_of(word);
    if (family->needs_value && !strchr(word, '=') && words[1]) {
      g_autofree char *joined = g_strconcat(word, "=", *++words, NULL);
      g_strv_builder_add(out, joined);
    } else {
      g_strv_builder_add(out, family->names ? word : *words);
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

const char *ms_llc_options_value(const char *const *words, const char *name) {
  g_autofree char *prefix = g_strconcat("-", name, "=", NULL);
  const char *value = NULL;
  for (; *words; words++) {
    if (g_str_has_prefix(*words, prefix))
      value = *words + strlen(prefix);
  }
  return value;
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
  if (family->kind & (MS_LLC_OPTION_OTHER | MS_LLC_OPTION_OUTPUT))
    return false;
  /* An option that lacks its value would swallow the word that is put after it. */
  if (family->needs_value && !strchr(word, '='))
    return false;
  return word[strspn(word, WORD_CHARACTERS "<>();")] == '\0' && passes_are_harmless(word);
}

char **ms_llc_options_harmless(const char *const *run_line) {
  g_auto(GStrv) words = ms_llc_options_normalise(run_line);
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  for (char **word = words; *word && !g_strv_contains(NAMES("|", "||", "&&", ";"), *word); word++) {
    if (is_harmless(*word))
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
