/* Finds out what the functions in dumps were compiled for: from llc's options, from the IR, from
 * what a log happens to hold of either, and failing all those from the code itself.
 *
 * Any thread may ask for the triple. The rest is for the one that reads the dumps. */
#pragma once

#include "base/ms-suggestion.h"
#include "llc/ms-dump.h"
#include "llc/ms-llc-job.h"
#include "source/ms-source-file.h"

typedef struct MsOrigins MsOrigins;

/* `module` is NULL unless the file is MIR. Nothing is kept of either. */
MsOrigins *ms_origins_new(const MsSourceFile *file, const MsModule *module);
void ms_origins_free(MsOrigins *origins);

/* The triple that the file's text states, or NULL. */
const char *ms_origins_triple(const MsOrigins *origins);
/* How many functions the IR defines, or 0 if that is not known. */
size_t ms_origins_n_functions(const MsOrigins *origins);

/* Those of the functions that the IR defines. */
void ms_origins_offer_names(const MsOrigins *origins, MsSuggestion *suggestion);

/* `name` if llc can be told to print that function alone. NULL if it may be a demangled name. */
const char *ms_origins_as_symbol(const MsOrigins *origins, const char *name);

/* llc's normalised options, which must outlive the origins. Call it before the rest. */
void ms_origins_set_options(MsOrigins *origins, const char *const *options);
/* The text of the IR, where the file is not that. */
void ms_origins_read_ir(MsOrigins *origins, GBytes *text);
void ms_origins_add_log_line(MsOrigins *origins, const char *line);
/* A log's lines since the last dump are all that tell of a run that begins with the next. */
void ms_origins_end_dump(MsOrigins *origins);
void ms_origins_begin_run(MsOrigins *origins);

/* For a function's first dump; `name` is the one that it has in the IR. Valid until the next call.
 */
MsDumpOrigin ms_origins_find(MsOrigins *origins, const char *name, const MsDump *dump);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsOrigins, ms_origins_free)
