#include "source/compile/ms-source-options.h"

#include "llc/ms-llc-options.h"
#include "target/ms-triple.h"

#include <string.h>

typedef const char *const *Words;

GPtrArray *ms_source_options_offered(const GPtrArray *run_lines) {
  GPtrArray *offered = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < run_lines->len; i++) {
    g_auto(GStrv) words = ms_llc_options_harmless(g_ptr_array_index(run_lines, i));
    if (words[0] && g_hash_table_add(seen, g_strjoinv(" ", words)))
      g_ptr_array_add(offered, g_steal_pointer(&words));
  }
  return offered;
}

static const char *triple_of(Words words) {
  const char *triple = ms_run_line_option(words, "mtriple");
  return triple ? triple : ms_run_line_option(words, "march");
}

static void add_unless_given(GStrvBuilder *out, Words given, const char *name, const char *value) {
  if (value && !ms_run_line_option(given, name)) {
    g_autofree char *word = g_strconcat("-", name, "=", value, NULL);
    g_strv_builder_add(out, word);
  }
}

static char **stated_by_user(const MsSourceOptions *options) {
  g_auto(GStrv) given = ms_llc_options_normalise(options->llc_args);
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  add_unless_given(out, (Words)given, "mtriple", options->target.triple);
  add_unless_given(out, (Words)given, "mcpu", options->target.cpu);
  add_unless_given(out, (Words)given, "mattr", options->target.features);
  g_strv_builder_addv(out, (const char **)given);
  return g_strv_builder_end(out);
}

static bool runs_passes(Words words) {
  return ms_llc_options_have(words, MS_LLC_OPTION_RUN | MS_LLC_OPTION_START) &&
         g_strcmp0(ms_run_line_option(words, "run-pass"), "none") != 0;
}

/* The first line that offers anything; for MIR the first that runs a pass, if any does. */
static Words pick_line(const GPtrArray *run_lines, bool wants_passes) {
  static const char *const none[] = {NULL};
  Words first = NULL;
  for (guint i = 0; i < run_lines->len && (wants_passes || !first); i++) {
    g_auto(GStrv) words = ms_llc_options_harmless(run_lines->pdata[i]);
    if (wants_passes && runs_passes((Words)words))
      return run_lines->pdata[i];
    first = !first && words[0] ? run_lines->pdata[i] : first;
  }
  return first ? first : run_lines->len > 0 ? run_lines->pdata[0] : none;
}

bool ms_run_lines_run_passes(const GPtrArray *run_lines) {
  g_auto(GStrv) words = ms_llc_options_harmless(pick_line(run_lines, true));
  return runs_passes((Words)words);
}

static bool is_same_arch(Words line, const char *triple) {
  return !triple || !triple_of(line) ||
         ms_arch_for_triple(triple) == ms_arch_for_triple(triple_of(line));
}

/* A RUN line's processor and features go with its triple, and with no other processor. */
static MsLlcOptionKinds target_to_borrow(Words user, Words line, const char *triple) {
  if (ms_llc_options_have(user, MS_LLC_OPTION_TRIPLE))
    return 0;
  bool same_arch = is_same_arch(line, triple);
  bool names_cpu = same_arch && ms_triple_is_amdgpu(triple_of(line));
  return (triple && !names_cpu ? 0 : MS_LLC_OPTION_TRIPLE) |
         (same_arch && !ms_run_line_option(user, "mcpu") ? MS_LLC_OPTION_CPU : 0);
}

/* An option overrides the module's triple, and unlike that can be respelt for an older llc. */
static char **with_module_triple(Words words, const char *triple) {
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  const char *stated = triple_of(words);
  if (ms_triple_is_amdgpu(triple) &&
      (!stated || ms_arch_for_triple(stated) == ms_arch_for_triple(triple))) {
    const char *option = ms_run_line_option(words, "mtriple");
    g_autofree char *implied = ms_triple_choose_processor(option, NULL);
    g_autofree char *cpu = option && !implied ? ms_triple_choose_processor(triple, NULL) : NULL;
    add_unless_given(out, words, "mtriple", triple);
    add_unless_given(out, words, "mcpu", cpu);
  }
  g_strv_builder_addv(out, (const char **)words);
  return g_strv_builder_end(out);
}

/* Options for passes go with a line's passes, and otherwise with its back end. */
static MsLlcOptionKinds kinds_to_borrow(Words user, Words line, const char *triple,
                                        bool wants_passes) {
  MsLlcOptionKinds target = target_to_borrow(user, line, triple);
  if (wants_passes && runs_passes(line))
    return target | MS_LLC_OPTION_TUNING |
           (ms_llc_options_have(user, MS_LLC_OPTION_STOP) ? MS_LLC_OPTION_START
                                                          : MS_LLC_OPTION_PASSES);
  bool suits = !ms_llc_options_have(user, MS_LLC_OPTION_TRIPLE | MS_LLC_OPTION_RUN) &&
               is_same_arch(line, triple);
  bool starts = suits && !ms_llc_options_have(user, MS_LLC_OPTION_START);
  return target | (suits ? MS_LLC_OPTION_TUNING : 0) | (starts ? MS_LLC_OPTION_START : 0);
}

/* The user knows what their own options set aside, and the module's triple is as good as the
 * line's. */
static char **list_left(Words whole, Words user, Words chosen, bool has_triple) {
  bool names_target = has_triple || ms_llc_options_have(user, MS_LLC_OPTION_TRIPLE) ||
                      ms_run_line_option(user, "mcpu");
  bool names_passes = ms_llc_options_have(user, MS_LLC_OPTION_PASSES);
  g_auto(GStrv) left = ms_llc_options_left(whole, chosen);
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  ms_llc_options_select(
      out, (Words)left,
      ~((names_target ? MS_LLC_OPTION_TARGET : 0) | (names_passes ? MS_LLC_OPTION_PASSES : 0)));
  return g_strv_builder_end(out);
}

MsChosenOptions ms_source_options_choose(const MsSourceOptions *options, const GPtrArray *run_lines,
                                         const char *triple, bool is_mir) {
  g_auto(GStrv) user = stated_by_user(options);
  bool wants_passes =
      is_mir && !ms_llc_options_have((Words)user, MS_LLC_OPTION_RUN | MS_LLC_OPTION_START);
  Words whole = pick_line(run_lines, wants_passes);
  g_auto(GStrv) line = ms_llc_options_harmless(whole);
  MsLlcOptionKinds borrowed = kinds_to_borrow((Words)user, (Words)line, triple, wants_passes);

  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  g_autoptr(GStrvBuilder) tuning = g_strv_builder_new();
  for (char **word = line; *word; word++) {
    Words one = (const char *const[]){*word, NULL};
    if (ms_llc_options_have(one, MS_LLC_OPTION_TUNING) && ms_llc_options_set((Words)user, *word))
      continue;
    ms_llc_options_select(out, one, borrowed);
    ms_llc_options_select(tuning, one, borrowed & MS_LLC_OPTION_TUNING);
  }
  /* Left to itself, llc would select instructions anew on top of those in the file. */
  if (wants_passes &&
      !ms_llc_options_have((Words)line, borrowed & (MS_LLC_OPTION_RUN | MS_LLC_OPTION_START)))
    g_strv_builder_add(out, MS_SOURCE_DEFAULT_START);
  g_strv_builder_addv(out, (const char **)user);
  g_auto(GStrv) words = g_strv_builder_end(out);
  MsChosenOptions chosen = {with_module_triple((Words)words, triple), g_strv_builder_end(tuning)};
  bool is_set_aside = !borrowed && ms_llc_options_have((Words)user, MS_LLC_OPTION_TRIPLE);
  chosen.left = is_set_aside ? g_new0(char *, 1)
                             : list_left(whole, (Words)user, (Words)chosen.words,
                                         triple && is_same_arch((Words)line, triple));
  return chosen;
}

void ms_chosen_options_clear(MsChosenOptions *chosen) {
  g_strfreev(chosen->words);
  g_strfreev(chosen->tuning);
  g_strfreev(chosen->left);
  *chosen = (MsChosenOptions){0};
}
