/* What comes before any run of llc on a source: finding it, running clang, and fitting the options.
 */
#include "source/ms-source-private.h"

#include "llc/ms-llc-triple.h"
#include "mir/file/ms-old-spelling.h"
#include "target/ms-triple.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Takes `words`. Those that they replace stay, since a job may have them. */
static void set_words(MsSource *source, char **words) {
  g_ptr_array_add(source->all_words, words);
  source->words = (const char *const *)words;
}

/* `format` has a %s for the options. */
static void tell_of_run_line(MsSource *source, char **options, const char *format) {
  if (!options[0])
    return;
  const char *text = g_bytes_get_data(source->file.bytes, NULL);
  g_autofree char *name = g_strndup(options[0], strcspn(options[0], "="));
  uint64_t number = 0;
  bool is_found = false;
  MsSlice rest = {text, g_bytes_get_size(source->file.bytes)};
  for (MsSlice line; !is_found && ms_slice_next_line(&rest, &line); number++)
    is_found = g_strstr_len(line.start, (gssize)line.length, "RUN:") &&
               g_strstr_len(line.start, (gssize)line.length, name);
  g_autofree char *quoted = ms_llc_options_quote((const char *const *)options);
  ms_notices_add(source->notices, is_found ? number : 0, 0, format, quoted);
}

/* A test may be for another release, or for a build with assertions. Returns whether any of its
 * switches were what llc's `complaint` is about, and are now left out. */
static bool drop_unknown_switches(MsSource *source, const char *complaint) {
  char **of_clang = source->program.llc_options;
  const char *const *optional =
      (const char *const *)(of_clang ? of_clang : source->llc_options.tuning);
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (const char *const *word = source->words; *word; word++) {
    g_autofree char *unknown = g_strdup_printf("Unknown command line argument '%s'", *word);
    bool is_dropped = strstr(complaint, unknown) && g_strv_contains(optional, *word);
    g_strv_builder_add(is_dropped ? builder : kept, *word);
  }
  g_auto(GStrv) dropped = g_strv_builder_end(builder);
  if (!dropped[0])
    return false;
  tell_of_run_line(
      source, dropped,
      of_clang
          ? _("this llc does not know these options of clang’s, and runs without them: %s")
          : _("this llc does not know these options of the RUN line, and runs without them: %s"));
  set_words(source, g_strv_builder_end(kept));
  return true;
}

/* Only llc can read the triple of bitcode, and it names one that it does not know. Returns whether
 * `complaint` was about such a triple, which is now stated in a spelling that llc knows. */
static bool state_rejected_triple(MsSource *source, const char *complaint) {
  static const char lead[] = "unable to get target for '";
  const char *found = strstr(complaint, lead);
  if (!found || ms_llc_options_have(source->words, MS_LLC_OPTION_TRIPLE))
    return false;
  g_autofree char *triple = g_strndup(found + strlen(lead), strcspn(found + strlen(lead), "'"));
  if (!ms_triple_is_amdgpu(triple))
    return false;
  g_autofree char *option = g_strconcat("-mtriple=", triple, NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, option);
  g_strv_builder_addv(builder, (const char **)source->words);
  g_auto(GStrv) words = g_strv_builder_end(builder);
  set_words(source, ms_llc_respell_triple(source->compilers.llc, (const char *const *)words));
  return true;
}

static bool prepare(void *data, GCancellable *cancellable, GError **error) {
  MsSource *source = data;
  ms_compilers_clear(&source->compilers);
  if (!ms_source_find_compilers(source, &source->options, &source->compilers, error))
    return false;
  const char *const *chosen = (const char *const *)source->llc_options.words;
  g_auto(GStrv) joined = NULL;
  if (source->file.kind == MS_SOURCE_PROGRAM) {
    if (!ms_source_compile_program(source, cancellable, error))
      return false;
    source->llc_input = g_bytes_ref(source->program.ir);
    joined = ms_source_join_options(&source->program, chosen);
  }
  set_words(source, ms_llc_respell_triple(source->compilers.llc,
                                          joined ? (const char *const *)joined : chosen));
  if (source->module)
    source->llc_input =
        ms_module_in_old_spelling(source->module, source->compilers.llc->major, source->words);
  tell_of_run_line(source, source->llc_options.left,
                   _("llc runs without these options of the RUN line: %s"));
  return true;
}

bool ms_source_prepare_job(MsSource *source, MsLlcJob *job, GCancellable *cancellable,
                           GError **error) {
  if (!ms_once_run(&source->preparation, prepare, source, cancellable, error))
    return false;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->words_lock);
  *job = ms_source_job(source, source->compilers.llc, source->words);
  return true;
}

bool ms_source_adapt_job(MsSource *source, MsLlcJob *job, const char *complaint) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->words_lock);
  bool is_adapted = job->options != source->words || drop_unknown_switches(source, complaint) ||
                    state_rejected_triple(source, complaint);
  job->options = source->words;
  return is_adapted;
}
