/* Has llc write the module as LLVM IR, as it is at a moment ahead of instruction selection. */
#pragma once

#include "llc/ms-llc-job.h"
#include "source/ms-source.h"

/* The module in which the function is as `entry` leaves it, to free. Blocks while llc runs. */
char *ms_save_ir(MsSource *source, const MsLlcJob *job, size_t function, size_t entry,
                 GCancellable *cancellable, GError **error);
