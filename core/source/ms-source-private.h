/* The inside of a source, for the files of this folder. */
#pragma once

#include "assembly/ms-asm-file.h"
#include "base/ms-once.h"
#include "llc/ms-llc-job.h"
#include "source/compile/ms-source-options.h"
#include "source/compile/ms-source-output.h"
#include "source/dumps/ms-dump-indexer.h"
#include "source/dumps/ms-stage-maker.h"
#include "source/ms-source-file.h"
#include "clang/ms-clang.h"

/* Owns its members. */
typedef struct {
  MsLlc *llc;
  MsLlc *clang; /* NULL unless the source is a program. */
} MsCompilers;

/* Up to the lock, nothing changes once the source is open. */
struct MsSource {
  MsSourceFile file;
  MsArena *arena;
  MsSourceOptions options;     /* With its strings in the arena, and no `llc_args`. */
  MsChosenOptions llc_options; /* The user's, with what the file adds. */
  MsModule *module;
  MsAsmFile *assembly; /* If the file is that. */
  MsFunction *given;   /* Its one function, if it has no text. */
  MsNotices *notices;
  GPtrArray *run_lines;
  GPtrArray *offered; /* The harmless options of each. */
  /* NULL for a .mir file that is only read. */
  MsDumpIndex *dumps;
  MsStageMaker *stages;
  MsOrigins *origins; /* For the thread that writes to the dump index. */

  MsOnce preparation; /* Sets the next three. */
  MsCompilers compilers;
  MsClangResult program; /* Under the lock. */
  /* What llc gets in place of the file: clang's IR, or MIR as an older llc spells it; or NULL. */
  GBytes *llc_input;

  MsOnce plain_run; /* Sets the next three. */
  MsLlcEnd plain_end;
  MsLlcResult plain_result;
  MsSourceOutput output;

  GMutex assembly_lock;
  MsAsmFile *printed; /* The output's assembly, once an entry has needed it. */

  GMutex words_lock;
  const char *const *words; /* `llc_options`, as they are fitted to the llc. */
  GPtrArray *all_words;     /* Owns those, and all that they replaced. */

  GMutex lock;
  MsSourceState state;
  const char *command;    /* In the arena. */
  MsDumpIndexer *indexer; /* While it loads. */
  uint32_t slow_seconds;
  const char *slow_function, *slow_pass; /* The latest of the llc that is slow. In the arena. */
  const char *preferred;                 /* Likewise in the arena, or NULL. */
  bool is_outdated;
  size_t n_done; /* Of those expected, if they come in pieces. */
  bool is_in_clang;
  bool was_stopped;  /* llc did not end by itself. Set once. */
  double fraction;   /* Of a log or of the pieces, that is done. */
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

/* Appends the function's `asm` entry, if the source is to have one. Blocks as ms_source_output().
 */
bool ms_source_add_assembly(MsSource *source, MsDumpIndexer *indexer, size_t function,
                            GCancellable *cancellable, GError **error);

/* Loading. */

/* These set an error about the source's file, and return false. */
bool ms_source_fail(const MsSource *source, MsErrorCode code, const char *message, GError **error);
bool ms_source_fail_at(const MsSource *source, MsErrorCode code, uint64_t line, uint64_t column,
                       const char *message, GError **error);

/* One run of llc that prints passes. Borrows its members. */
typedef struct {
  const MsLlcJob *job;
  MsDumpIndexer *indexer;
  MsDumpIndex *dumps;           /* The indexer's. */
  const char *const *functions; /* The symbols to print, or NULL for all. */
  char **passes;                /* As for ms_llc_job_print_command(). */
  bool is_the_command;          /* That ms_source_command() gives. */
} MsDumpRun;

/* Clear the result also after a failure. */
bool ms_source_print_passes(MsSource *source, const MsDumpRun *run, MsLlcResult *result,
                            GCancellable *cancellable, GError **error);
/* All that ms_source_load() has llc do. */
bool ms_source_run_llc(MsSource *source, MsDumpIndexer *indexer, GCancellable *cancellable,
                       GError **error);

/* These tell ms_source_progress() and its like. `dumps` is what the slow llc writes to. */
void ms_source_note_command(MsSource *source, char **command);
void ms_source_note_slowness(MsSource *source, MsDumpIndex *dumps, uint32_t seconds);
void ms_source_note_share(MsSource *source, size_t n_done, size_t n_functions, double fraction);
void ms_source_note_outdated(MsSource *source);

/* Programs. `chosen` are the words of ms_source_choose_options(). */

bool ms_source_find_compilers(const MsSource *source, const MsSourceOptions *options,
                              MsCompilers *found, GError **error);
void ms_compilers_clear(MsCompilers *compilers);
bool ms_source_run_clang(MsSource *source, const MsSourceOptions *options, const MsLlc *clang,
                         const char *const *chosen, bool only_plans, MsClangResult *result,
                         GCancellable *cancellable, GError **error);
/* Sets the source's `program`. */
bool ms_source_compile_program(MsSource *source, GCancellable *cancellable, GError **error);
/* llc's options for the program, to free. */
char **ms_source_join_options(const MsClangResult *program, const char *const *chosen);
/* For a shell, to free: clang's command, if there is one, piped into llc's. */
char *ms_source_quote_commands(const MsClangResult *program, const char *const *llc_command);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsCompilers, ms_compilers_clear)
