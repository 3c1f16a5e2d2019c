/* One view of every kind of input: its functions, and for each a timeline of entries.
 *
 * Opening a source only finds out what it is. ms_source_load() then runs llc or reads the log, and
 * functions and entries are appended as they arrive; none is ever removed or renumbered. A source
 * is reference-counted, and any thread may call anything here at any time. Calls that may take long
 * say that they block. The source owns every string that it hands out. */
#pragma once

#include "base/ms-notices.h"
#include "llc/ms-llc-process.h"
#include "mir/file/ms-module.h"
#include "stage/ms-stage.h"

#include <gio/gio.h>

typedef struct MsSource MsSource;

/* The `pass` of an entry where the text does not tell which it was. */
#define MS_PASS_UNKNOWN "unknown"
/* That of the step from a pasted before to its after. */
#define MS_PASS_PASTED "change"
/* What finds an entry that is an input, and so has no `pass`. */
#define MS_PASS_INPUT "input"
/* Between the names of passes that share an entry, since no dump tells their results apart. */
#define MS_PASS_JOINER "+"
/* That of the last entry, which is what llc prints. */
#define MS_PASS_ASM "asm"

typedef enum {
  MS_SOURCE_MIR,
  MS_SOURCE_IR,
  MS_SOURCE_BITCODE,
  MS_SOURCE_LOG,     /* What llc printed, or a bare dump of a function. */
  MS_SOURCE_PROGRAM, /* C, C++, OpenCL or HIP, of which clang makes the IR. */
  MS_SOURCE_ASM,
} MsSourceKind;

/* All zeros is the default. The source copies what it needs. */
typedef struct {
  MsTargetSpec target;  /* Wins over the file. */
  const char *function; /* Of a log or a run of llc, keep this function alone. */
  const char *llc;      /* A path or a name on PATH. NULL is the newest one on PATH. */
  /* The user's own arguments for llc, NULL-terminated. Where they choose no target, or no passes
   * for a .mir file, the harmless options of the file's first RUN line do. */
  const char *const *llc_args;
  /* For a program: clang, as `llc` but by default the one that goes with that; the user's flags
   * for it; and a compile_commands.json or its folder, where NULL is the nearest and "" none. */
  const char *clang;
  const char *const *clang_args;
  const char *compile_commands;
  bool follow_run_line; /* `run_llc` if a RUN line of a .mir file chooses passes. */
  bool run_llc;         /* Also for a .mir file, which is otherwise only read. */
  bool whole_compile;   /* Also the passes over LLVM IR, and the assembly at the end. */
  /* Somebody looks on while it loads. A large module then lists its functions ahead of their
   * entries, and has each as soon as it can: with `checks_first`, only once its code has been
   * compared with that of the whole module. */
  bool is_watched;
  bool checks_first;
  uint32_t silence_seconds; /* llc is stopped after so long without output; 0 is never. */
  bool interruptible;       /* As in MsLlcPatience. */
  /* Called, on the thread that waits, each time that llc becomes slow. May be NULL. */
  void (*on_slow)(MsSource *source);
} MsSourceOptions;

typedef enum {
  MS_SOURCE_LOADING, /* Also before ms_source_load() is called. */
  MS_SOURCE_COMPLETE,
  MS_SOURCE_CANCELLED,
  MS_SOURCE_FAILED,
} MsSourceState;

typedef struct {
  MsSourceState state;
  uint64_t version;     /* Grows whenever anything is appended or marked: poll it. */
  double fraction;      /* Of the work done, or negative if that is unknown. */
  const char *function; /* The latest to arrive, or NULL. */
  const char *pass;
  uint32_t slow_seconds;      /* For how long llc has been silent, if that is long; else 0. */
  bool is_in_clang;           /* llc has not started yet, so it is clang that may be slow. */
  size_t n_done, n_functions; /* That llc is to compile; 0 if that is not known. */
  /* A function that has arrived is not as llc makes it of the whole module, so the source must be
   * opened anew with `checks_first`. */
  bool is_outdated;
} MsSourceProgress;

typedef enum {
  MS_FAILURE_NONE,
  MS_FAILURE_ENDED,      /* llc crashed, hung or was stopped in the pass. */
  MS_FAILURE_REJECTED,   /* The verifier rejects the result: the one kind that has a result. */
  MS_FAILURE_CUT_SHORT,  /* The log has only a part of the dump. */
  MS_FAILURE_UNREADABLE, /* The dump is malformed. */
} MsFailureKind;

/* One pass on one function. Entry 0 is where the timeline starts: the input, or the first code
 * that llc printed. */
typedef struct {
  const char *pass;  /* llc's argument ("virtregrewriter"), or the title if that is not known. NULL
                        for an input. */
  const char *title; /* "Virtual Register Rewriter". NULL for an input. */
  uint32_t instance; /* How often the pass ran earlier in this timeline, as -stop-after counts. */
  bool changed;      /* Whether any count is above zero. */
  MsChangeCounts counts;
  const char *failure; /* Why the pass has no result or a bad one, in llc's words; or NULL. */
  MsFailureKind failure_kind;
  MsLanguage language; /* Of its result. A timeline goes from LLVM IR through MIR to assembly. */
} MsSourceEntry;

MsSourceOptions ms_source_options_copy(MsArena *arena, const MsSourceOptions *options);

/* These block while a .mir file is indexed. A file of another kind is named in an
 * MS_ERROR_WRONG_KIND. `path` may be "-"; `options` may be NULL. */
MsSource *ms_source_open(const char *path, const MsSourceOptions *options, GError **error);
/* The same for one side of a comparison. There /dev/null has no functions, since it is Git's name
 * for the other side of a file that was added or deleted. */
MsSource *ms_source_open_side(const char *path, const MsSourceOptions *options, GError **error);
/* `name` stands for the bytes in errors. A NUL must follow them, as ms_file_read() gives it. */
MsSource *ms_source_new(const char *name, GBytes *bytes, const MsSourceOptions *options,
                        GError **error);
/* A loaded source of one function that was read elsewhere, as from the CHECK lines of a test. */
MsSource *ms_source_new_of_function(const char *name, MsFunction *function);
MsSource *ms_source_ref(MsSource *source);
void ms_source_unref(MsSource *source);

/* Blocks until everything has arrived; call it once. It returns at once for a .mir file that is
 * only read. After a failure or cancellation the entries so far remain, and the pass that llc was
 * in has an entry with a `failure`. */
bool ms_source_load(MsSource *source, GCancellable *cancellable, GError **error);
MsSourceProgress ms_source_progress(MsSource *source);
/* Has the function that the user's `name` chooses come next, if the module is large. */
void ms_source_prefer(MsSource *source, const char *name);

MsSourceKind ms_source_kind(const MsSource *source);
const char *ms_source_name(const MsSource *source);
/* What was skipped or left of the input. More may come until the source is loaded. */
MsNotices *ms_source_notices(const MsSource *source);
/* Whether it was read as it stands: not unwrapped from a paste, and with nothing skipped. */
bool ms_source_is_verbatim(const MsSource *source);
/* NULL unless the source is a .mir file. */
MsModule *ms_source_module(const MsSource *source);
/* Whether the timelines come from llc, run now or logged earlier, and not from MIR as it stands. */
bool ms_source_has_passes(const MsSource *source);
/* The llc command, quoted for a shell. NULL if none is run. */
const char *ms_source_command(MsSource *source);

size_t ms_source_n_functions(MsSource *source);
const char *ms_source_function_name(MsSource *source, size_t function);
bool ms_source_find_function(MsSource *source, const char *name, size_t *function);
/* Whether the user's `name` chooses the function: the one with that symbol, or if there is none,
 * all whose demangled name it is. NULL chooses every function. */
bool ms_source_is_chosen(MsSource *source, size_t function, const char *name);
/* The first that `name` chooses. */
bool ms_source_find_chosen(MsSource *source, const char *name, size_t *function);
/* Of a loaded source, for a name that chooses none: "; did you mean …?", or "". The caller frees
 * it. */
char *ms_source_spelling_hint(MsSource *source, const char *name);
/* Whether the function of a watched source is only listed so far. Until it arrives it has one empty
 * entry, which is then replaced. */
bool ms_source_is_pending(MsSource *source, size_t function);
/* At the start of the timeline, without parsing anything. */
uint32_t ms_source_count_blocks(MsSource *source, size_t function);

/* At least 1. */
size_t ms_source_n_entries(MsSource *source, size_t function);
MsSourceEntry ms_source_entry(MsSource *source, size_t function, size_t entry);
/* The entry of one run of `pass`, counted from 0. */
bool ms_source_find_run(MsSource *source, size_t function, const char *pass, uint32_t instance,
                        size_t *entry);
/* The same for "machine-cse,1". A name with no number is the run that did the work. */
bool ms_source_find_entry(MsSource *source, size_t function, const char *pass, size_t *entry);
/* Whether a name with no number means this run of a pass rather than an earlier one. */
bool ms_source_entry_outranks(const MsSourceEntry *run, const MsSourceEntry *earlier);

/* The entry's stage, with the steps of the diff. Its `before` equals the previous stage's `after`,
 * identities included. Entry 0, and one whose pass did nothing or left no result, has no edits.
 * Blocks while two dumps are read and compared, whichever entry it is. The caller gets a reference.
 */
MsStage *ms_source_stage(MsSource *source, size_t function, size_t entry, GError **error);
/* That stage's `after` alone, which is cheaper. Blocks. The caller gets a reference. */
MsFunction *ms_source_read_function(MsSource *source, size_t function, size_t entry,
                                    GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSource, ms_source_unref)
