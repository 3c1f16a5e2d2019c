#include "source/compile/ms-source-output.h"

#include "base/ms-error.h"
#include "source/ms-source-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

bool ms_source_has_output(const MsSource *source) {
  return source->llc_options.words && source->file.kind != MS_SOURCE_LOG &&
         !ms_llc_options_have((const char *const *)source->llc_options.words,
                              MS_LLC_OPTION_RUN | MS_LLC_OPTION_STOP);
}

/* The user may have a place of their own for the remarks, and a script around llc may not pass on
 * the file that they are to go to. */
static bool run_plainly(void *data, GCancellable *cancellable, GError **error) {
  MsSource *source = data;
  MsLlcJob job;
  if (!ms_source_prepare_job(source, &job, cancellable, error))
    return false;
  /* Ctrl+C is for the llc that prints dumps, which may be running too. */
  job.patience = (MsLlcPatience){.limit_seconds = job.patience.limit_seconds};
  bool with_remarks = !ms_llc_options_set(job.options, "-pass-remarks-output");
  MsLlcResult *result = &source->plain_result;
  GError *failure = NULL;
  while (!ms_llc_job_compile(&job, with_remarks, result, cancellable, &failure)) {
    bool may_be_remarks =
        with_remarks && result->end == MS_LLC_FAILED && result->output && result->output->len == 0;
    source->plain_end = result->output ? result->end : MS_LLC_FAILED;
    ms_llc_result_clear(result);
    if (!ms_source_adapt_job(source, &job, failure->message)) {
      if (!may_be_remarks) {
        g_propagate_error(error, failure);
        return false;
      }
      with_remarks = false;
    }
    g_clear_error(&failure);
  }
  source->plain_end = MS_LLC_SUCCEEDED;
  source->output = (MsSourceOutput){.assembly = {result->output->str, result->output->len},
                                    .remarks = {result->side_file->str, result->side_file->len}};
  return true;
}

const MsSourceOutput *ms_source_output(MsSource *source, GCancellable *cancellable,
                                       GError **error) {
  if (!ms_source_has_output(source)) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_USAGE,
                        _("there is no assembly, since llc is not run to its end on this file"));
    return NULL;
  }
  return ms_once_run(&source->plain_run, run_plainly, source, cancellable, error) ? &source->output
                                                                                  : NULL;
}

const MsSourceOutput *ms_source_peek_output(MsSource *source) {
  return ms_once_has_succeeded(&source->plain_run) ? &source->output : NULL;
}
