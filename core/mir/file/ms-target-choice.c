#include "mir/file/ms-target-choice.h"

#include "mir/file/ms-run-lines.h"
#include "target/ms-triple.h"

enum {
  EVIDENCE_WANTED = 200, /* Opcodes and registers to look at before deciding on a back end. */
  LINES_SEARCHED = 100000,
};

struct MsTargetChoice {
  char *triple;
  bool is_option_triple;
  char *option_cpu;
  char *option_features;
  char *file_cpu; /* For the functions that name none. */
  char *run_features;
  GMutex lock;
  GHashTable *targets; /* Functions of one file share a few. */
};

/* Adds the line's physical registers, and its opcode unless every target has that. */
static void gather_evidence(GArray *evidence, MsSlice line) {
  line = ms_slice_trim(line);
  if (line.length == 0 || line.start[0] == '#' || line.start[0] == ';')
    return;
  for (const char *at = line.start; at < ms_slice_end(line) && *at != ';' && *at != '"';) {
    const char *start = at;
    bool capitals = false;
    for (; ms_is_name_char(*at); at++)
      capitals |= g_ascii_isupper(*at);
    MsSlice word = ms_slice(start, at);
    if (*start == '$' || (capitals && *at != ':' && !g_ascii_isdigit(*start) &&
                          !ms_arch_find_opcode(ms_arch_generic(), word.start, word.length)))
      g_array_append_val(evidence, word);
    at += word.length == 0;
  }
}

static uint32_t count_known(const MsArch *arch, const GArray *evidence) {
  uint32_t known = 0;
  for (uint32_t i = 0; i < evidence->len; i++) {
    MsSlice word = g_array_index(evidence, MsSlice, i);
    known += word.start[0] == '$'
                 ? ms_arch_find_register(arch, word.start + 1, word.length - 1) != 0
                 : ms_arch_find_opcode(arch, word.start, word.length) != NULL;
  }
  return known;
}

/* NULL unless one back end knows more than every other, and at least half. */
static const char *infer_triple(MsSlice code) {
  g_autoptr(GArray) evidence = g_array_new(FALSE, FALSE, sizeof(MsSlice));
  MsSlice line;
  for (uint32_t n = 0;
       n < LINES_SEARCHED && evidence->len < EVIDENCE_WANTED && ms_slice_next_line(&code, &line);
       n++)
    gather_evidence(evidence, line);

  const MsArch *best = NULL;
  uint32_t most = 0;
  const MsArch *arch = NULL;
  for (size_t i = 0; (arch = ms_arch_nth(i)); i++) {
    uint32_t known = count_known(arch, evidence);
    if (known >= most)
      best = known > most ? arch : NULL;
    most = MAX(most, known);
  }
  return best && most * 2 >= evidence->len ? ms_arch_default_triple(best) : NULL;
}

static const char *first_stated(const char *a, const char *b) {
  return a && *a ? a : b;
}

MsTargetChoice *ms_target_choice_new(const MsTargetSpec *options, const char *ir_triple,
                                     const char *const *run_line, MsSlice code) {
  static const MsTargetSpec no_options = {0};
  options = options ? options : &no_options;
  const char *run_triple = run_line ? ms_run_line_triple(run_line) : NULL;
  const char *triple = first_stated(options->triple, first_stated(ir_triple, run_triple));

  MsTargetChoice *choice = g_new0(MsTargetChoice, 1);
  choice->triple = g_strdup(triple ? triple : infer_triple(code));
  choice->is_option_triple = options->triple && *options->triple;
  choice->option_cpu = g_strdup(options->cpu);
  choice->option_features = g_strdup(options->features);
  /* A RUN line's processor and features go together, and with its own back end. */
  if (run_line && !options->cpu &&
      (!run_triple || ms_arch_for_triple(run_triple) == ms_arch_for_triple(triple))) {
    const char *cpu = ms_run_line_option(run_line, "mcpu");
    choice->file_cpu = cpu ? g_strdup(cpu) : ms_triple_choose_processor(run_triple, NULL);
    choice->run_features = options->features ? NULL : ms_run_line_list_option(run_line, "mattr");
  }
  if (!choice->file_cpu && ms_arch_for_triple(ir_triple) == ms_arch_for_triple(triple))
    choice->file_cpu = ms_triple_choose_processor(ir_triple, NULL);
  g_mutex_init(&choice->lock);
  choice->targets =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ms_target_unref);
  return choice;
}

void ms_target_choice_free(MsTargetChoice *choice) {
  g_free(choice->triple);
  g_free(choice->option_cpu);
  g_free(choice->option_features);
  g_free(choice->file_cpu);
  g_free(choice->run_features);
  g_mutex_clear(&choice->lock);
  g_hash_table_unref(choice->targets);
  g_free(choice);
}

static void add_features(GString *all, const char *features) {
  if (features && *features)
    g_string_append(all->len ? g_string_append_c(all, ',') : all, features);
}

MsTarget *ms_target_choice_for(MsTargetChoice *choice, const MsIrFunction *function) {
  g_autofree char *allowed =
      ms_triple_choose_processor(choice->is_option_triple ? choice->triple : NULL,
                                 first_stated(function->cpu, choice->file_cpu));
  const char *cpu = first_stated(choice->option_cpu, allowed);
  /* A later feature overrides an earlier one. */
  g_autoptr(GString) features = g_string_new(NULL);
  add_features(features, choice->run_features);
  add_features(features, function->features);
  add_features(features, choice->option_features);

  g_autofree char *key = g_strconcat(features->str, "\n", cpu, NULL);
  g_mutex_lock(&choice->lock);
  MsTarget *target = g_hash_table_lookup(choice->targets, key);
  if (!target) {
    target =
        ms_target_new(&(MsTargetSpec){choice->triple, cpu, features->len ? features->str : NULL});
    g_hash_table_insert(choice->targets, g_steal_pointer(&key), target);
  }
  g_mutex_unlock(&choice->lock);
  return ms_target_ref(target);
}
