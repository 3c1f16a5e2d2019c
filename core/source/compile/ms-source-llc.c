#include "source/compile/ms-source-llc.h"

#include "base/ms-error.h"
#include "llc/ms-llc-triple.h"
#include "source/compile/ms-source-options.h"
#include "source/ms-source-private.h"

#include <glib/gi18n-lib.h>

const GPtrArray *ms_source_run_options(const MsSource *source) {
  return source->offered;
}

MsChosenOptions ms_source_choose_options(const MsSource *source, const MsSourceOptions *options) {
  g_autoptr(MsOrigins) made =
      source->origins ? NULL : ms_origins_new(&source->file, source->module);
  const char *triple = ms_origins_triple(made ? made : source->origins);
  bool is_mir = source->module != NULL;
  MsChosenOptions chosen = ms_source_options_choose(options, source->run_lines, triple, is_mir);
  if (!is_mir || triple ||
      ms_llc_options_have((const char *const *)chosen.words, MS_LLC_OPTION_TRIPLE) ||
      ms_module_n_functions(source->module) == 0)
    return chosen;
  ms_chosen_options_clear(&chosen);

  /* llc would take the MIR to be for this machine, while its opcodes tell better. */
  g_autoptr(MsFunction) first = ms_module_read_function(source->module, 0, NULL);
  MsSourceOptions inferred = *options;
  inferred.target.triple = first ? ms_target_spec(first->target)->triple : NULL;
  return ms_source_options_choose(&inferred, source->run_lines, NULL, is_mir);
}

void ms_source_note_slowness(MsSource *source, MsDumpIndex *dumps, uint32_t seconds) {
  MsSourceProgress latest = {0};
  bool begins = seconds == MS_LLC_SLOW_SECONDS;
  if (begins && dumps)
    ms_dump_index_describe(dumps, &latest);
  g_mutex_lock(&source->lock);
  source->slow_seconds = seconds;
  if (begins) {
    source->slow_function = ms_arena_strdup(source->arena, latest.function);
    source->slow_pass = ms_arena_strdup(source->arena, latest.pass);
  }
  g_mutex_unlock(&source->lock);
  if (begins && source->options.on_slow)
    source->options.on_slow(source);
}

static void note_slowness(uint32_t seconds, void *data) {
  MsSource *source = data;
  ms_source_note_slowness(source, source->dumps, seconds);
}

MsLlcJob ms_source_job(MsSource *source, const MsLlc *llc, const char *const *options) {
  return (MsLlcJob){
      .llc = llc,
      .path = source->file.llc_can_open && !source->llc_input ? source->file.name : NULL,
      .input = source->llc_input ? source->llc_input : source->file.bytes,
      .is_mir = source->file.kind == MS_SOURCE_MIR,
      .options = options,
      .patience = {source->options.silence_seconds, source->options.interruptible, note_slowness,
                   source},
  };
}

bool ms_source_loaded_job(MsSource *source, MsLlcJob *job, GError **error) {
  if (!ms_source_command(source))
    return ms_fail(error, MS_ERROR_USAGE,
                   _("this takes a .ll, .bc or .mir file that llc has been run on"));
  return ms_source_prepare_job(source, job, NULL, error);
}

char *ms_source_preview_command(MsSource *source, const MsSourceOptions *options,
                                GCancellable *cancellable, GError **error) {
  g_auto(MsCompilers) found = {0};
  if (!ms_source_find_compilers(source, options, &found, error))
    return NULL;
  g_auto(MsChosenOptions) chosen = ms_source_choose_options(source, options);
  const char *const *words = (const char *const *)chosen.words;
  g_auto(MsClangResult) plan = {0};
  if (found.clang &&
      !ms_source_run_clang(source, options, found.clang, words, true, &plan, cancellable, error))
    return NULL;
  g_auto(GStrv) joined = found.clang ? ms_source_join_options(&plan, words) : NULL;
  g_auto(GStrv) spelt =
      ms_llc_respell_triple(found.llc, joined ? (const char *const *)joined : words);
  MsLlcJob job = ms_source_job(source, found.llc, (const char *const *)spelt);
  g_autoptr(GBytes) no_ir_yet = g_bytes_new_static("", 0);
  if (found.clang) {
    job.path = NULL;
    job.input = no_ir_yet;
  }
  g_auto(GStrv) command = ms_llc_job_dump_command(&job, options->function, cancellable);
  return ms_source_quote_commands(&plan, (const char *const *)command);
}
