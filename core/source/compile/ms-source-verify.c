#include "source/compile/ms-source-verify.h"

#include "base/ms-error.h"
#include "source/ms-source-private.h"

bool ms_source_verify(MsSource *source, MsVerification *result, GCancellable *cancellable,
                      GError **error) {
  MsLlcJob job;
  if (!ms_source_loaded_job(source, &job, error))
    return false;
  g_auto(GStrv) command =
      ms_llc_job_command(&job, 0, MS_WORDS("-o", "/dev/null", "-verify-machineinstrs"));
  g_autoptr(MsDumpIndexer) indexer =
      ms_dump_indexer_new(source->dumps, source->origins, source->options.function, NULL);
  g_auto(MsLlcResult) ran = {0};
  if (!ms_llc_job_stream(&job, command, ms_dump_indexer_reader(indexer), &ran, cancellable,
                         error) ||
      g_cancellable_set_error_if_cancelled(cancellable, error))
    return false;

  *result = (MsVerification){0};
  result->failed = ms_dump_indexer_mark_rejection(indexer, &result->function, &result->entry);
  if (result->failed || ran.end == MS_LLC_SUCCEEDED)
    return true;
  g_autofree char *message = ms_dump_indexer_message(indexer, ran.summary);
  return ms_fail(error, MS_ERROR_CHILD, "%s", message);
}
