#include "patch/checks/ms-check-runs.h"

#include "base/ms-limits.h"
#include "mir/file/ms-run-lines.h"

static int compare_words(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static const char *join_sorted(MsArena *arena, char **words) {
  qsort(words, g_strv_length(words), sizeof *words, compare_words);
  g_autofree char *joined = g_strjoinv(" ", words);
  return ms_arena_strdup(arena, joined);
}

/* `command` starts at the word FileCheck. */
static void read_prefixes(MsArena *arena, const char *command, MsCheckRun *run) {
  g_auto(GStrv) words = NULL;
  if (!g_shell_parse_argv(command, NULL, &words, NULL))
    words = g_strsplit(command, " ", -1);
  g_autofree char *one = ms_run_line_list_option((const char *const *)words, "check-prefix");
  g_autofree char *many = ms_run_line_list_option((const char *const *)words, "check-prefixes");
  g_autofree char *all = one && many ? g_strjoin(",", one, many, NULL) : NULL;
  g_auto(GStrv) prefixes = g_strsplit(all ?: one ?: many ?: "CHECK", ",", -1);
  run->prefix_key = join_sorted(arena, prefixes);
  run->prefixes = ms_arena_strdupv(arena, (const char *const *)prefixes);
}

/* LLVM keeps a back end's tests in a folder of its name. */
static const char *triple_of_path(const char *path) {
  g_auto(GStrv) folders = g_strsplit(path, "/", -1);
  for (char **folder = folders; *folder && folder[1]; folder++) {
    const MsArch *arch;
    for (size_t i = 0; (arch = ms_arch_nth(i)); i++)
      if (g_str_equal(*folder, ms_arch_name(arch)))
        return ms_arch_default_triple(arch);
  }
  return NULL;
}

static MsTarget *new_target(MsArena *arena, MsTargetSpec spec, const MsTargetSpec *options) {
  MsTarget *target = ms_target_new(&(MsTargetSpec){.triple = options->triple ?: spec.triple,
                                                   .cpu = options->cpu ?: spec.cpu,
                                                   .features = options->features ?: spec.features});
  ms_arena_own(arena, target, (GDestroyNotify)ms_target_unref);
  return target;
}

MsTarget *ms_check_target_of_path(MsArena *arena, const char *path, const MsTargetSpec *options) {
  return new_target(arena, (MsTargetSpec){.triple = triple_of_path(path)}, options);
}

/* Whether the word says nothing that the target does not, or nothing of the code at all. */
static bool is_incidental(const char *word) {
  static const char *const starts[] = {"mtriple", "march", "mcpu", "mattr", "verify-", "o="};
  const char *name = word + strspn(word, "-");
  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
    if (g_str_has_prefix(name, starts[i]))
      return true;
  return !*name || g_str_equal(name, "o") || strchr("<%", *name);
}

static const char *key_of_command(MsArena *arena, const char *const *words, MsTarget *target) {
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  const MsTargetSpec *spec = ms_target_spec(target);
  g_strv_builder_add_many(kept, ms_target_label(target), spec->features, NULL);
  for (const char *const *word = words; *word; word++)
    if (!is_incidental(*word))
      g_strv_builder_add(kept, *word + strspn(*word, "-"));
  g_auto(GStrv) key = g_strv_builder_end(kept);
  return join_sorted(arena, key);
}

static void read_command(MsArena *arena, const char *const *words, const char *usual_triple,
                         const MsTargetSpec *options, MsCheckRun *run) {
  g_autofree char *features = ms_run_line_list_option(words, "mattr");
  MsTargetSpec spec = {.triple = ms_run_line_triple(words) ?: usual_triple,
                       .cpu = ms_run_line_option(words, "mcpu"),
                       .features = features};
  run->target = new_target(arena, spec, options);
  run->command_key = key_of_command(arena, words, run->target);
}

MsCheckRuns ms_check_runs_read(MsArena *arena, const char *path, MsSlice text, const MsIrFacts *ir,
                               const MsTargetSpec *options) {
  g_autoptr(GPtrArray) lines = ms_run_lines_join(text);
  g_autoptr(GArray) runs = g_array_new(false, false, sizeof(MsCheckRun));
  const char *usual_triple = ms_ir_facts_triple(ir) ?: triple_of_path(path);
  /* One line may write a file, and a later one check it. */
  g_auto(GStrv) llc = g_new0(char *, 1);
  for (uint32_t i = 0; i < lines->len && runs->len < MS_MAX_RUN_LINES; i++) {
    char **words = ms_run_line_llc_words(lines->pdata[i]);
    if (words) {
      g_strfreev(llc);
      llc = words;
    }
    const char *checker = strstr(lines->pdata[i], "FileCheck");
    if (!checker)
      continue;
    MsCheckRun run = {0};
    read_prefixes(arena, checker, &run);
    read_command(arena, (const char *const *)llc, usual_triple, options, &run);
    g_array_append_val(runs, run);
  }
  return (MsCheckRuns){runs->len,
                       ms_arena_memdup(arena, runs->data, runs->len * sizeof(MsCheckRun))};
}

/* From the surest sign that two runs are one to the least sure. */
typedef enum {
  SAME_IN_ALL,
  SAME_COMMAND,
  SAME_PREFIXES,
  SAME_TARGET,
  N_LIKENESSES,
} Likeness;

static bool are_alike(const MsCheckRun *a, const MsCheckRun *b, Likeness likeness) {
  bool same_command = g_str_equal(a->command_key, b->command_key);
  bool same_prefixes = g_str_equal(a->prefix_key, b->prefix_key);
  switch (likeness) {
  case SAME_IN_ALL:
    return same_command && same_prefixes;
  case SAME_COMMAND:
    return same_command;
  case SAME_PREFIXES:
    return same_prefixes;
  default:
    return g_str_equal(ms_target_label(a->target), ms_target_label(b->target));
  }
}

uint32_t *ms_check_runs_pair(MsCheckRuns before, MsCheckRuns after) {
  uint32_t *partners = g_new(uint32_t, after.count + 1);
  g_autofree bool *is_taken = g_new0(bool, before.count + 1);
  for (uint32_t new = 0; new < after.count; new ++)
    partners[new] = MS_NO_RUN;
  for (Likeness likeness = 0; likeness < N_LIKENESSES; likeness++)
    for (uint32_t new = 0; new < after.count; new ++)
      for (uint32_t old = 0; old < before.count && partners[new] == MS_NO_RUN; old++)
        if (!is_taken[old] && are_alike(&before.runs[old], &after.runs[new], likeness)) {
          partners[new] = old;
          is_taken[old] = true;
        }
  return partners;
}
