/* The check catches final code in which one wait, store, mask or operand is spoiled.
 *
 * Whether a spoiling matters is not for the check to say. A wait matters if llc's own pass puts one
 * back. The rest are taken to matter, since llc has removed what is dead; one that happens to be
 * harmless counts as missed. Files of MIR on the command line replace the kernels of the tests. */
#include "check/ms-check.h"
#include "diff/ms-diff.h"
#include "ms-inputs.h"
#include "ms-test.h"

typedef struct {
  const char *name;
  /* The first line that matches, from a random one on, is rewritten. It may look at its block. */
  const char *pattern, *replacement;
  bool is_wait;
} Spoiling;

#define FLAGS "(?:renamable |nsw |nuw |nofpexcept |contract |disjoint |exact |afn )*"

static const Spoiling spoilings[] = {
    {"wait", "^ +S_WAIT(CNT|CNT_VSCNT|_LOADCNT|_KMCNT|_DSCNT|_STORECNT|_LOADCNT_DSCNT) .*", "",
     true},
    /* Not one that the next few lines overwrite. */
    {"store-dropped",
     "^ +((?:GLOBAL_STORE|FLAT_STORE|DS_WRITE)\\w+ [^,]+), [^,]+(, [^:\\n]*?implicit).*$"
     "(?!(?:\\n.*){0,12}?\\1, [^,]+\\2)",
     ""},
    {"store-moved", "^( +GLOBAL_STORE\\w+ .*), \\d+, (\\d+, implicit .*)", "\\1, 1020, \\2"},
    {"mask-not-narrowed", "^( +.* = S_AND_SAVEEXEC_B\\d+) [^,]+", "\\1 -1"},
    {"mask-inverted", "^( +(?:.* = )?" FLAGS "V_CMPX?)_GT_([IU]32_.*)", "\\1_LE_\\2"},
    /* Only where an instruction that reads EXEC comes straight after. */
    {"mask-not-restored", "^ +\\$exec\\w* = S_OR_B\\d+ \\$exec.*(?=\\n.* = " FLAGS "V_(?!READ))",
     ""},
    /* A source becomes the result of the instruction before. */
    {"operand",
     "^( +" FLAGS "(\\$vgpr\\d+) = " FLAGS "V_(?!MOV|WRITE)\\w+ .*\\n.* = " FLAGS
     "V_(?!FMAC|MAC|WRITE)\\w+ (?:(?!\\2\\b)[^\\n])*?)(?<!implicit |def |undef "
     ")(?!\\2\\b)\\$vgpr\\d+(,(?:(?!\\2\\b)[^\\n])*)$",
     "\\1\\2\\3"},
};

typedef struct {
  const Spoiling *spoiling;
  GRegex *regex;
  GRand *random;
  unsigned n_matter, n_caught, n_undecided;
} Case;

static char **extra_files;

/* Returns false if the function has nothing of the kind. Nothing matters in one that traps. */
static bool spoil(Case *test, const char *document, GString *out) {
  g_autoptr(GArray) starts = g_array_new(false, false, sizeof(int));
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(test->regex, document, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_array_set_size(starts, starts->len + 1);
    g_match_info_fetch_pos(match, 0, &g_array_index(starts, int, starts->len - 1), NULL);
  }
  if (starts->len == 0 || strstr(document, "S_TRAP")) {
    g_string_append(out, document);
    return false;
  }
  g_autoptr(GMatchInfo) chosen = NULL;
  int start = g_array_index(starts, int, g_rand_int_range(test->random, 0, (int)starts->len)), end;
  g_regex_match_full(test->regex, document, -1, start, 0, &chosen, NULL);
  g_match_info_fetch_pos(chosen, 0, NULL, &end);
  g_autofree char *text = g_match_info_expand_references(chosen, test->spoiling->replacement, NULL);
  g_string_append_printf(out, "%.*s%s%s", start, document, text, document + end);
  return true;
}

static uint32_t count_waits(const MsModule *module, size_t index) {
  g_autoptr(MsFunction) function = ms_module_read_function(module, index, NULL);
  uint32_t count = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      count += g_str_has_prefix(function->blocks[b]->instrs[i]->opcode, "S_WAIT");
  return count;
}

static MsModule *open_text(const MsInput *input, const char *mir) {
  return ms_input_open(&(MsInput){input->label, input->flags, mir});
}

static MsModule *insert_waits(const MsInput *input, const char *mir) {
  g_autofree char *arguments = g_strconcat(input->flags, " -run-pass=si-insert-waitcnts", NULL);
  /* llc cannot read back an implicit $vcc_lo, nor always its scavenging slot. */
  g_autoptr(GRegex) vcc = g_regex_new("(implicit[-a-z ]* \\$vcc)_lo|scavengeFI: .*", 0, 0, NULL);
  g_autofree char *readable = g_regex_replace(vcc, mir, -1, 0, "\\1", 0, NULL);
  g_auto(MsTestRun) run = ms_test_llc(arguments, readable, 300);
  g_assert_cmpint(run.status, ==, 0);
  return open_text(input, run.out);
}

static void judge(Case *test, const MsInput *input, MsFunction *before, const MsFunction *after) {
  g_autoptr(MsStage) stage = ms_diff(before, after, NULL, MS_RECORD_EDITS_ONLY);
  g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
  test->n_matter++;
  test->n_caught += verdict->kind == MS_VERDICT_WRONG;
  test->n_undecided += verdict->kind == MS_VERDICT_UNDECIDED;
  uint32_t line = 0;
  for (const MsEdit *edit = stage->edits; !line && edit < stage->edits + stage->n_edits; edit++)
    line = !edit->of_block && edit->instr.old ? edit->instr.old->line : 0;
  if (verdict->kind != MS_VERDICT_WRONG)
    g_test_message("missed: %s:%u: %s: %s", input->label, line, before->name, verdict->summary);
}

/* One spoiling in each function, so that llc runs once for all. */
static void spoil_module(const MsInput *input, void *data) {
  Case *test = data;
  /* Without `killed`, the static check has nothing to go by. */
  g_autoptr(GString) good = g_string_new(input->mir), bad = g_string_new(NULL);
  g_string_replace(good, "killed ", "", 0);
  g_auto(GStrv) documents = g_strsplit(good->str, "\n---\nname:", -1);
  g_autofree bool *is_spoiled = g_new0(bool, g_strv_length(documents));
  g_string_append(bad, documents[0]);
  for (size_t i = 1; documents[i]; i++)
    is_spoiled[i - 1] = spoil(test, documents[i], g_string_append(bad, "\n---\nname:"));

  bool is_wait = test->spoiling->is_wait;
  g_autoptr(MsModule) before = open_text(input, good->str), after = open_text(input, bad->str);
  g_autoptr(MsModule) mended = is_wait ? insert_waits(input, bad->str) : NULL;
  g_autoptr(MsModule) control = is_wait ? insert_waits(input, good->str) : NULL;
  for (size_t i = 0; i < ms_module_n_functions(before); i++) {
    if (!is_spoiled[i] || (is_wait && count_waits(mended, i) < count_waits(control, i)))
      continue;
    g_autoptr(MsFunction) old = ms_module_read_function(before, i, NULL);
    g_autoptr(MsFunction) new = ms_module_read_function(after, i, NULL);
    g_assert_true(old && new);
    judge(test, input, old, new);
  }
}

static void run_case(const void *data) {
  const Spoiling *spoiling = data;
  g_autoptr(GRegex) regex = g_regex_new(spoiling->pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 1);
  Case test = {spoiling, regex, random};
  if (!ms_test_need_program("llc-22"))
    return;
  if (!*extra_files)
    ms_inputs_kernels("si-mode-register", spoil_module, &test);
  for (char **path = extra_files; *path; path++) {
    g_autofree char *mir = NULL;
    g_assert_true(g_file_get_contents(*path, &mir, NULL, NULL));
    spoil_module(&(MsInput){*path, "", mir}, &test);
  }
  g_test_message("%s: %u of %u caught, %u undecided", spoiling->name, test.n_caught, test.n_matter,
                 test.n_undecided);
  if (test.n_caught < test.n_matter * 9 / 10)
    g_test_fail();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  extra_files = argv + 1;
  for (size_t i = 0; i < G_N_ELEMENTS(spoilings); i++) {
    g_autofree char *path = g_strconcat("/spoilings/", spoilings[i].name, NULL);
    g_test_add_data_func(path, &spoilings[i], run_case);
  }
  return g_test_run();
}
