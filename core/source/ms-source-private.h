/* The inside of a source, for the files of this folder. */
#pragma once

#include "base/ms-once.h"
#include "llc/ms-llc-job.h"
#include "source/compile/ms-source-options.h"
#include "source/compile/ms-source-output.h"
#include "source/dumps/ms-dump-indexer.h"
#include "source/dumps/ms-stage-maker.h"
#include "source/ms-source-file.h"

/* Up to the lock, nothing changes once the source is open. */
struct MsSource {
  MsSourceFile file;
  MsArena *arena;
  MsSourceOptions options; /* With its strings in the arena, and no `llc_args`. */
  MsChosenOptions llc_options; /* The user's, with what the file adds. */
  MsModule *module;
  MsFunction *given; /* Its one function, if it has no text. */
  MsNotices *notices;
  GPtrArray *run_lines;
  GPtrArray *offered; /* The harmless options of each. */
  /* NULL for a .mir file that is only read. */
  MsDumpIndex *dumps;
  MsStageMaker *stages;
  MsOrigins *origins; /* For the thread that writes to the dump index. */

  MsOnce preparation; /* Sets the next two. */
  MsLlc *llc;
  GBytes *respelt; /* What an older llc gets in place of the file, or NULL. */

  MsOnce plain_run; /* Sets the next two. */
  MsLlcResult plain_result;
  MsSourceOutput output;

  GMutex words_lock;
  const char *const *words; /* `llc_options`, as they are fitted to the llc. */
  GPtrArray *all_words;     /* Owns those, and all that they replaced. */

  GMutex lock;
  MsSourceState state;
  const char *command;    /* In the arena. */
  MsDumpIndexer *indexer; /* While it loads. */
  uint32_t slow_seconds;
  bool was_stopped;  /* llc did not end by itself. Set once. */
  double fraction;   /* Of a log, that has been read. */
  size_t n_expected; /* Functions that llc will compile, or 0. */
};

/* The options that llc gets for the source's file under `options`, to clear. */
MsChosenOptions ms_source_choose_options(const MsSource *source, const MsSourceOptions *options);
/* The job borrows from its arguments. */
MsLlcJob ms_source_job(MsSource *source, const MsLlc *llc, const char *const *options);
/* The job that compiles the source. The first call blocks while the compilers are made ready. */
bool ms_source_prepare_job(MsSource *source, MsLlcJob *job, GCancellable *cancellable,
                           GError **error);
/* After llc has refused that job: whether it now has options that are worth another try. */
bool ms_source_adapt_job(MsSource *source, MsLlcJob *job, const char *complaint);
/* The job that loaded the source, or an error if no llc did. */
bool ms_source_loaded_job(MsSource *source, MsLlcJob *job, GError **error);
