/* What one plain run of llc makes of a source's whole module: its assembly and its remarks. */
#pragma once

#include "source/ms-source.h"

/* The source owns it. A NUL follows each text. */
typedef struct {
  MsSlice assembly; /* As llc prints it, with its comments. */
  MsSlice remarks;  /* The YAML of -pass-remarks-output. Empty if this llc cannot write it. */
} MsSourceOutput;

/* Whether llc is run on the source, with options that let it go on to print assembly. It does not
 * block, and does not change once the source is open. */
bool ms_source_has_output(const MsSource *source);

/* Blocks while llc runs, which it does once, for whichever thread asks first: a result or a failure
 * is kept, a cancellation is not. The source need not be loaded. Without ms_source_has_output() it
 * is an MS_ERROR_USAGE. */
const MsSourceOutput *ms_source_output(MsSource *source, GCancellable *cancellable, GError **error);
/* The same if it is already there, or else NULL. Does not block. */
const MsSourceOutput *ms_source_peek_output(MsSource *source);
