#include "source/split/ms-piece.h"

typedef struct {
  MsPiece *piece;
  MsSource *source;
} Watch;

MsPiece *ms_piece_new(MsPieceKind kind) {
  MsPiece *piece = g_new(MsPiece, 1);
  *piece = (MsPiece){.kind = kind,
                     .symbols = g_ptr_array_new_null_terminated(1, NULL, true),
                     .functions = g_ptr_array_new()};
  return piece;
}

void ms_piece_free(MsPiece *piece) {
  g_ptr_array_unref(piece->symbols);
  g_ptr_array_unref(piece->functions);
  g_clear_pointer(&piece->draft, ms_dump_index_free);
  g_clear_pointer(&piece->digests, ms_code_digests_free);
  g_clear_error(&piece->error);
  g_free(piece);
}

static MsCodeDigests *digest(const GString *assembly) {
  return ms_code_digests_new((MsSlice){assembly->str, assembly->len});
}

/* The source's own plain run also gathers remarks, which only the whole compile has a use for. */
static void run_plainly(MsPiece *piece, const MsPieceSetting *setting, GCancellable *cancellable) {
  MsSource *source = setting->source;
  if (source->options.whole_compile) {
    const MsSourceOutput *output = ms_source_output(source, cancellable, &piece->error);
    piece->digests = output ? ms_code_digests_new(output->assembly) : NULL;
    piece->end = g_cancellable_is_cancelled(cancellable) ? MS_LLC_CANCELLED : source->plain_end;
    return;
  }
  MsLlcJob job = setting->job;
  job.patience.slow = NULL;
  g_auto(MsLlcResult) result = {.end = MS_LLC_FAILED};
  if (ms_llc_job_compile(&job, false, &result, cancellable, &piece->error))
    piece->digests = digest(result.output);
  piece->end = result.end;
}

static void note_slowness(uint32_t seconds, void *data) {
  const Watch *watch = data;
  ms_source_note_slowness(watch->source, watch->piece->draft, seconds);
}

static bool print_passes(MsPiece *piece, const MsPieceSetting *setting, const MsLlcJob *job,
                         GBytes *text, GCancellable *cancellable) {
  MsSource *source = setting->source;
  g_autoptr(MsOrigins) origins = ms_origins_new(&(MsSourceFile){.kind = MS_SOURCE_PROGRAM}, NULL);
  ms_origins_set_options(origins, job->options);
  ms_origins_read_ir(origins, text);
  g_autoptr(MsDumpIndexer) indexer = ms_dump_indexer_new(piece->draft, origins, NULL, NULL);
  MsDumpRun run = {.job = job,
                   .indexer = indexer,
                   .dumps = piece->draft,
                   .functions = piece->kind == MS_PIECE_WHOLE
                                    ? NULL
                                    : (const char *const *)piece->symbols->pdata,
                   .passes = setting->passes};
  g_auto(MsLlcResult) result = {.end = MS_LLC_FAILED};
  if (ms_source_print_passes(source, &run, &result, cancellable, &piece->error))
    piece->digests = digest(result.output);
  piece->end = result.end;
  piece->was_slow = result.was_slow;
  return piece->digests != NULL;
}

void ms_piece_run(MsPiece *piece, const MsPieceSetting *setting, GCancellable *cancellable) {
  if (piece->kind == MS_PIECE_PLAIN) {
    run_plainly(piece, setting, cancellable);
    return;
  }
  Watch watch = {piece, setting->source};
  MsLlcJob job = setting->job;
  job.keeps_output = true;
  job.patience.slow = note_slowness;
  job.patience.data = &watch;
  if (piece->kind == MS_PIECE_SLICE) {
    g_autoptr(GBytes) slice = ms_slicer_cut(
        setting->slicer, (const MsEntity *const *)piece->functions->pdata, piece->functions->len);
    job.path = NULL;
    job.input = slice;
    print_passes(piece, setting, &job, slice, cancellable);
    return;
  }
  while (!print_passes(piece, setting, &job, setting->module, cancellable) &&
         ms_dump_index_n_functions(piece->draft) == 0 &&
         ms_source_adapt_job(setting->source, &job, piece->error->message))
    g_clear_error(&piece->error);
}
