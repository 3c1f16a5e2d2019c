/* A .mir file. Opening one only finds its functions; each is parsed when it is asked for, so that a
 * large file opens at once and a broken function does not stop the others.
 *
 * A module is immutable and reference-counted. Any thread may read functions from it. */
#pragma once

#include "base/ms-notices.h"
#include "mir/file/ms-target-choice.h"
#include "mir/ms-function.h"

typedef struct MsModule MsModule;

/* `file` names the text in errors. What `options` (which may be NULL) states of the target wins
 * over the file. `text` must be followed by a NUL, as ms_file_read() gives it. */
MsModule *ms_module_new(const char *file, GBytes *text, const MsTargetSpec *options,
                        GError **error);
MsModule *ms_module_new_from_string(const char *file, const char *text, const MsTargetSpec *options,
                                    GError **error);
MsModule *ms_module_open(const char *path, const MsTargetSpec *options, GError **error);
MsModule *ms_module_ref(MsModule *module);
void ms_module_unref(MsModule *module);

/* Of the text that belongs to no function, and so is in no function's error. */
void ms_module_tell_skipped(const MsModule *module, MsNotices *notices);

/* With plain line ends. */
MsSlice ms_module_text(const MsModule *module);
size_t ms_module_n_functions(const MsModule *module);
const char *ms_module_function_name(const MsModule *module, size_t index);
bool ms_module_find_function(const MsModule *module, const char *name, size_t *index);
/* The number of blocks, from a glance at the text: for a list of functions not yet read. */
uint32_t ms_module_count_blocks(const MsModule *module, size_t index);
/* Parses the function anew. The caller gets a reference, which keeps the module's text alive. */
MsFunction *ms_module_read_function(const MsModule *module, size_t index, GError **error);
/* The same for other targets than the module's own. */
MsFunction *ms_module_read_function_for(const MsModule *module, size_t index,
                                        MsTargetChoice *targets, GError **error);

/* The file's RUN lines, each as an array of words that starts at its llc command. They are for
 * reading and never for running. The module owns them. */
const GPtrArray *ms_module_run_lines(const MsModule *module);

/* Appends all that precedes the first function: comments and the embedded IR. */
void ms_module_print_prologue(const MsModule *module, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsModule, ms_module_unref)
