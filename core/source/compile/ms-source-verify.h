/* Runs llc's machine verifier between the passes of a source. */
#pragma once

#include "source/ms-source.h"

typedef struct {
  bool failed; /* llc stops at the first failure, so later functions are not verified. */
  size_t function;
  size_t entry;
} MsVerification;

/* Blocks while llc runs. The first entry that fails gets a `failure`, and its stage a finding at
 * each instruction that the verifier names. The source must have a command and be loaded. */
bool ms_source_verify(MsSource *source, MsVerification *result, GCancellable *cancellable,
                      GError **error);
