/* An llc, an input and the options to compile it with: makes and runs the commands for them.
 *
 * A job is immutable. Lists of words are NULL-terminated. */
#pragma once

#include "llc/ms-llc-find.h"
#include "llc/ms-llc-options.h"
#include "llc/ms-llc-process.h"
#include "llc/ms-log-reader.h"

#define MS_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Borrows its members. */
typedef struct {
  const MsLlc *llc;
  const char *path; /* The file that holds `input`, or NULL to hand llc the bytes. */
  GBytes *input;
  bool is_mir;
  const char *const *options; /* Normalised. */
  MsLlcPatience patience;
  bool keeps_output; /* A run that prints passes gives its assembly too. */
} MsLlcJob;

/* The words of a command, to free: llc, the job's options less those of the kinds in `without`,
 * `extra`, and the input. */
char **ms_llc_job_command(const MsLlcJob *job, MsLlcOptionKinds without, const char *const *extra);
/* The command that prints every machine pass's result soonest, of one function or (NULL) of all.
 * Blocks, since it may ask llc for its passes. */
char **ms_llc_job_dump_command(const MsLlcJob *job, const char *function,
                               GCancellable *cancellable);
/* Its parts. With the list of passes, to get which blocks, llc is spared printing round those that
 * change nothing. That list and `functions` may be NULL. */
bool ms_llc_job_is_worth_filtering(const MsLlcJob *job);
char **ms_llc_job_passes_to_filter(const MsLlcJob *job, GCancellable *cancellable);
char **ms_llc_job_print_command(const MsLlcJob *job, const char *const *functions, char **passes);
/* The command that dumps a .mir file as it is, which no form of printing does before a first pass.
 */
char **ms_llc_job_input_command(const MsLlcJob *job, const char *function);

/* Blocks, and fails only if llc cannot be started. */
bool ms_llc_job_stream(const MsLlcJob *job, char **command, MsLogReader *reader,
                       MsLlcResult *result, GCancellable *cancellable, GError **error);
/* Blocks. The standard output of ms_llc_job_command(), to free; or NULL, with llc's message. */
char *ms_llc_job_output(const MsLlcJob *job, MsLlcOptionKinds without, const char *const *extra,
                        GCancellable *cancellable, GError **error);
/* Blocks. The job's bitcode as text, with a NUL after it; or NULL. */
GBytes *ms_llc_job_disassemble(const MsLlcJob *job, GCancellable *cancellable);
/* Blocks. A plain run, whose `output` is the assembly and whose `side_file` the remarks, as YAML.
 * Clear the result also after a failure. */
bool ms_llc_job_compile(const MsLlcJob *job, bool with_remarks, MsLlcResult *result,
                        GCancellable *cancellable, GError **error);
/* The same, with an object file as the `output`. */
bool ms_llc_job_assemble(const MsLlcJob *job, MsLlcResult *result, GCancellable *cancellable,
                         GError **error);

/* The arguments of the passes that llc would run, IR passes and analyses too, to free. Empty if it
 * does not tell. Blocks while llc reads the input. */
char **ms_llc_job_list_passes(const MsLlcJob *job, MsLlcOptionKinds without,
                              GCancellable *cancellable);
