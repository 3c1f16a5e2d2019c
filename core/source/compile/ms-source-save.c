#include "source/compile/ms-source-save.h"

#include "base/ms-error.h"
#include "source/compile/ms-lit-test.h"
#include "source/compile/ms-mir-repair.h"
#include "source/compile/ms-save-ir.h"
#include "source/ms-source-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  MsSource *source;
  MsLlcJob job;
  size_t function;
  bool simplify;
  GCancellable *cancellable;
} Saving;

/* The moment before or after an entry. */
typedef struct {
  size_t entry;
  bool after;
} Moment;

void ms_saved_stage_clear(MsSavedStage *saved) {
  g_clear_pointer(&saved->text, g_free);
  g_clear_pointer(&saved->warning, g_free);
}

/* A pass that llc has no argument for goes by its title, which is several words. */
static bool has_argument(const MsSourceEntry *entry) {
  return entry->pass && !strchr(entry->pass, ' ') && !g_str_equal(entry->pass, MS_PASS_UNKNOWN);
}

MsLanguage ms_source_saved_language(MsSource *source, size_t function, size_t entry,
                                    MsSaveForm form) {
  return ms_source_entry(source, function, entry - (entry > 0 && form != MS_SAVE_AFTER)).language;
}

/* NULL if it can be saved. */
static const char *find_obstacle(MsSource *source, size_t function, size_t entry, MsSaveForm form) {
  MsSourceEntry about = ms_source_entry(source, function, entry);
  MsLanguage language = ms_source_saved_language(source, function, entry, form);
  if (!about.pass)
    return _("the input is not the result of a pass");
  if (about.language == MS_LANGUAGE_ASM)
    return _("the assembly is not the result of a pass that llc can stop at");
  if (entry == 0 && form != MS_SAVE_AFTER)
    return _("there is no machine code before this pass");
  return form == MS_SAVE_LIT_TEST && language != MS_LANGUAGE_MIR
             ? _("a test can be saved only of a pass over machine code")
             : NULL;
}

bool ms_source_can_save(MsSource *source, size_t function, size_t entry, MsSaveForm form) {
  if (!ms_source_command(source))
    return false;
  MsSourceEntry about = ms_source_entry(source, function, entry);
  return has_argument(&about) && !find_obstacle(source, function, entry, form);
}

/* The option that stops llc at a moment. */

static bool is_pass(const char *written, const char *pass) {
  size_t length = strcspn(written, "<");
  return strlen(pass) == length && strncmp(written, pass, length) == 0;
}

/* With -run-pass or -passes= nothing stops llc early, so the list is cut instead. */
static char *cut_pass_list(const Saving *saving, const MsSourceEntry *entry, bool after) {
  g_auto(GStrv) passes = ms_llc_options_passes(saving->job.options);
  size_t end = 0;
  for (uint32_t seen = 0; passes[end]; end++) {
    if (is_pass(passes[end], entry->pass) && seen++ == entry->instance)
      break;
  }
  if (!passes[end])
    return NULL;
  end += after;
  if (end == 0)
    return g_strdup("-run-pass=none");
  g_autoptr(GString) option =
      g_string_new(ms_run_line_option(saving->job.options, "passes") ? "-passes" : "-run-pass");
  for (size_t i = 0; i < end; i++)
    g_string_append_printf(option, "%c%s", i == 0 ? '=' : ',', passes[i]);
  return g_string_free(g_steal_pointer(&option), false);
}

static int count_runs(const Saving *saving, MsLlcOptionKinds without, const char *pass) {
  g_auto(GStrv) passes = ms_llc_job_list_passes(&saving->job, without, saving->cancellable);
  int count = 0;
  for (char **listed = passes; *listed; listed++)
    count += g_str_equal(*listed, pass);
  return count;
}

/* llc counts instances from the start of the whole pipeline, wherever it is told to start. */
static uint32_t count_skipped_runs(const Saving *saving, const char *pass) {
  if (!ms_llc_options_have(saving->job.options, MS_LLC_OPTION_START))
    return 0;
  int skipped =
      count_runs(saving, MS_LLC_OPTION_PASSES, pass) - count_runs(saving, MS_LLC_OPTION_STOP, pass);
  return (uint32_t)MAX(skipped, 0);
}

/* `verb` is "start" or "stop". */
static char *option_for(const Saving *saving, const char *verb, Moment moment) {
  if (moment.entry >= ms_source_n_entries(saving->source, saving->function))
    return NULL;
  MsSourceEntry entry = ms_source_entry(saving->source, saving->function, moment.entry);
  if (!has_argument(&entry))
    return NULL;
  if (ms_llc_options_have(saving->job.options, MS_LLC_OPTION_RUN))
    return cut_pass_list(saving, &entry, moment.after);
  return g_strdup_printf("-%s-%s=%s,%u", verb, moment.after ? "after" : "before", entry.pass,
                         entry.instance + count_skipped_runs(saving, entry.pass));
}

/* Getting the text. */

/* A dump and MIR spell operands differently, so only those that are virtual registers count.
 * Register allocation sets debug instructions aside, where MIR that stops short of it has them. */
static char *list_opcodes(const MsFunction *function) {
  GString *list = g_string_new(NULL);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      const MsInstr *instr = block->instrs[i];
      uint32_t n_virtual = 0;
      for (uint32_t o = 0; o < instr->n_operands; o++)
        n_virtual += ms_operand_is_virtual(&instr->operands[o]);
      if (!ms_instr_is(instr, MS_OPCODE_DEBUG))
        g_string_append_printf(list, "%s %u ", instr->opcode, n_virtual);
    }
    g_string_append_c(list, '\n');
  }
  return g_string_free(list, false);
}

static bool same_opcodes(const MsFunction *a, const MsFunction *b) {
  g_autofree char *first = list_opcodes(a);
  g_autofree char *second = list_opcodes(b);
  return g_str_equal(first, second);
}

static MsModule *read_saved(const Saving *saving, const char *text, size_t *index, GError **error) {
  const MsDumpOrigin *origin = ms_dump_index_function(saving->source->dumps, saving->function);
  g_autoptr(MsModule) module =
      ms_module_new_from_string(_("llc’s output"), text, ms_target_spec(origin->target), error);
  if (!module || ms_module_find_function(module, origin->name, index))
    return g_steal_pointer(&module);
  g_set_error(error, MS_ERROR, MS_ERROR_CHILD, _("llc’s output has no function “%s”"),
              origin->name);
  return NULL;
}

/* Told to stop at a pass that only runs because another needs it, llc runs to the end without a
 * word. So what it wrote is held against the dump, once its references are mended. */
static bool shows_moment(const Saving *saving, const char *mended, Moment moment) {
  size_t index = 0;
  g_autoptr(MsModule) module = read_saved(saving, mended, &index, NULL);
  g_autoptr(MsFunction) saved = module ? ms_module_read_function(module, index, NULL) : NULL;
  g_autoptr(MsFunction) dumped =
      ms_source_read_function(saving->source, saving->function, moment.entry - !moment.after, NULL);
  return saved && dumped && same_opcodes(saved, dumped);
}

/* The moment after one pass is also the one before the next, should llc refuse either. */
static char *write_module(const Saving *saving, Moment moment, GError **error) {
  const Moment spellings[] = {moment,
                              {moment.after ? moment.entry + 1 : moment.entry - 1, !moment.after}};
  g_autoptr(GError) first_error = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
    g_autofree char *option = option_for(saving, "stop", spellings[i]);
    g_autofree char *text =
        option ? ms_llc_job_output(
                     &saving->job, MS_LLC_OPTION_RUN | MS_LLC_OPTION_STOP,
                     MS_WORDS(option, "-o", "-", saving->simplify ? "-simplify-mir" : NULL),
                     saving->cancellable, first_error ? NULL : &first_error)
               : NULL;

    g_autofree char *mended = text ? ms_mir_repair_references(text) : NULL;
    if (mended && shows_moment(saving, mended, moment))
      return g_steal_pointer(&mended);
  }
  if (first_error)
    g_propagate_error(error, g_steal_pointer(&first_error));
  else
    g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD,
                        _("llc cannot be made to stop at this pass"));
  return NULL;
}

/* Runs llc with the source's other options on `text`. `stop` may be NULL. */
static char *run_on(const Saving *saving, const char *text, const char *passes, const char *stop,
                    GError **error) {
  g_autoptr(GBytes) input = g_bytes_new_static(text, strlen(text));
  MsLlcJob job = saving->job;
  job.path = NULL;
  job.input = input;
  job.is_mir = true;
  return ms_llc_job_output(&job, MS_LLC_OPTION_PASSES, MS_WORDS(passes, "-o", "-", stop),
                           saving->cancellable, error);
}

/* Repairs the text, no further than this llc needs. */
static void make_readable(const Saving *saving, MsSavedStage *saved) {
  char *(*const repairs[])(const char *) = {ms_mir_repair_vcc, ms_mir_repair_omit};
  g_autoptr(GError) error = NULL;
  g_free(run_on(saving, saved->text, "-run-pass=none", NULL, &error));
  for (size_t i = 0; error && i < G_N_ELEMENTS(repairs); i++) {
    g_autofree char *before = saved->text;
    saved->text = repairs[i](before);
    if (g_str_equal(before, saved->text))
      continue;
    g_clear_error(&error);
    g_free(run_on(saving, saved->text, "-run-pass=none", NULL, &error));
  }
  if (error)
    saved->warning = g_strdup_printf(_("llc cannot read this file back.\n%s"), error->message);
}

/* Tests. */

static char *test_option(const Saving *saving, const char *pass) {
  if (!ms_run_line_option(saving->job.options, "passes"))
    return g_strconcat("-run-pass=", pass, NULL);
  g_auto(GStrv) passes = ms_llc_options_passes(saving->job.options);
  char **written = passes;
  while (*written && !is_pass(*written, pass))
    written++;
  return g_strconcat("-passes=", *written ? *written : pass, NULL);
}

/* One way to have llc run the pass, and what comes of it. Owns its members. */
typedef struct {
  MsSavedStage input;
  char *passes; /* -run-pass, or -start-before with a `stop`. */
  char *stop;
  char *result;
  GError *failure;
} Trial;

static void clear_trial(Trial *trial) {
  ms_saved_stage_clear(&trial->input);
  g_free(trial->passes);
  g_free(trial->stop);
  g_free(trial->result);
  g_clear_error(&trial->failure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, clear_trial)

static bool write_input(const Saving *saving, size_t entry, MsSavedStage *input, GError **error) {
  size_t index = 0;
  g_autofree char *text = write_module(saving, (Moment){entry, false}, error);
  g_autoptr(MsModule) module = text ? read_saved(saving, text, &index, error) : NULL;
  g_autofree char *alone = module ? ms_lit_test_extract(module, index, error) : NULL;
  if (!alone)
    return false;
  input->text = ms_mir_repair_paths(alone);
  make_readable(saving, input);
  return true;
}

/* Whether the trial ends as the pass did in the timeline. */
static bool reproduces(const Saving *saving, size_t entry, Trial *trial) {
  trial->result = run_on(saving, trial->input.text, trial->passes, trial->stop, &trial->failure);
  if (ms_source_entry(saving->source, saving->function, entry).failure_kind == MS_FAILURE_ENDED)
    return !trial->result;
  g_autofree char *mended = trial->result ? ms_mir_repair_references(trial->result) : NULL;
  return mended && shows_moment(saving, mended, (Moment){entry, true});
}

/* MIR holds neither an allocator's assignments nor live variables, so a pass that uses them can
 * only be run together with the one that made them. Its entry, or else `entry`. */
static size_t find_start(const Saving *saving, size_t entry) {
  for (size_t i = entry - 1; i > 0; i--) {
    const char *pass = ms_source_entry(saving->source, saving->function, i).pass;
    if (g_strv_contains(MS_WORDS("virtregrewriter", "register-coalescer"), pass))
      break;
    if (g_strv_contains(MS_WORDS("greedy", "regallocbasic", "livevars"), pass))
      return i;
  }
  return entry;
}

/* -run-pass makes a pass without the parameters and the state that it has in a pipeline. */
static bool try_in_pipeline(const Saving *saving, size_t start, size_t entry, Trial *best) {
  if (ms_llc_options_have(saving->job.options, MS_LLC_OPTION_RUN))
    return false;
  g_auto(Trial) trial = {.input = {start == entry ? g_strdup(best->input.text) : NULL},
                         .passes = option_for(saving, "start", (Moment){start, false}),
                         .stop = option_for(saving, "stop", (Moment){entry, true})};
  if (!trial.input.text && !write_input(saving, start, &trial.input, NULL))
    return false;
  bool is_faithful = reproduces(saving, entry, &trial);
  if (is_faithful || (trial.result && (!best->result || start < entry))) {
    Trial worse = *best;
    *best = trial;
    trial = worse;
  }
  return is_faithful;
}

/* Returns what is wrong with the best trial, to free; or NULL. */
static char *choose_trial(const Saving *saving, size_t entry, Trial *best) {
  if (best->input.warning)
    return g_strdup(best->input.warning);
  MsSourceEntry about = ms_source_entry(saving->source, saving->function, entry);
  if (about.failure_kind == MS_FAILURE_ENDED && saving->source->was_stopped)
    return g_strdup(_("The test has no CHECK lines, since llc did not finish this pass."));
  size_t start = find_start(saving, entry);
  bool is_faithful = reproduces(saving, entry, best) ||
                     try_in_pipeline(saving, entry, entry, best) ||
                     (start < entry && try_in_pipeline(saving, start, entry, best));
  if (!best->result)
    return g_strdup_printf(
        _("The test has no CHECK lines for the result, since llc fails on it.\n%s"),
        best->failure->message);
  return is_faithful
             ? NULL
             : g_strdup(_("The test passes, but the pass does something else in it than in "
                          "the timeline. MIR does not hold all that llc knows at this point."));
}

static bool make_test(const Saving *saving, size_t entry, MsSavedStage *saved, GError **error) {
  const char *pass = ms_source_entry(saving->source, saving->function, entry).pass;
  g_auto(Trial) trial = {.passes = test_option(saving, pass)};
  if (!write_input(saving, entry, &trial.input, error))
    return false;
  saved->warning = choose_trial(saving, entry, &trial);

  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  ms_llc_options_select(builder, saving->job.options,
                        ~(MS_LLC_OPTION_PASSES | MS_LLC_OPTION_OUTPUT));
  g_strv_builder_add_many(builder, trial.passes, trial.stop, NULL);
  g_auto(GStrv) options = g_strv_builder_end(builder);
  saved->text = ms_lit_test_write((const char *const *)options, trial.input.text, trial.result);
  return true;
}

static bool make_module(const Saving *saving, Moment moment, MsSavedStage *saved, GError **error) {
  size_t result = moment.entry - !moment.after;
  if (ms_source_entry(saving->source, saving->function, result).language == MS_LANGUAGE_IR) {
    saved->text = ms_save_ir(saving->source, &saving->job, saving->function, result,
                             saving->cancellable, error);
    return saved->text != NULL;
  }
  saved->text = write_module(saving, moment, error);
  if (saved->text)
    make_readable(saving, saved);
  return saved->text != NULL;
}

bool ms_source_save(MsSource *source, size_t function, size_t entry, MsSaveForm form,
                    MsSavedStage *saved, GCancellable *cancellable, GError **error) {
  Saving saving = {source, .function = function, .simplify = form == MS_SAVE_LIT_TEST,
                   .cancellable = cancellable};
  if (!ms_source_loaded_job(source, &saving.job, error))
    return false;
  const char *obstacle = find_obstacle(source, function, entry, form);
  if (obstacle)
    return ms_fail(error, MS_ERROR_USAGE, "%s", obstacle);
  g_auto(MsSavedStage) made = {0};
  if (!(form == MS_SAVE_LIT_TEST
            ? make_test(&saving, entry, &made, error)
            : make_module(&saving, (Moment){entry, form == MS_SAVE_AFTER}, &made, error)))
    return false;
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return false;
  *saved = (MsSavedStage){g_steal_pointer(&made.text), g_steal_pointer(&made.warning)};
  return true;
}
