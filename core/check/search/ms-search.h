/* Looks for inputs that reach certain blocks. Private to core/check.
 *
 * It probes an input, and finds the turnings where the run passed by code that has not run. At each
 * it tries arguments that would change the comparison's outcome, and failing that forces the
 * outcome. An input that gets further is probed in its turn. */
#pragma once

#include "check/search/ms-kept-input.h"

#include <gio/gio.h>

typedef struct {
  MsRun *run;
  const bool *wanted;   /* By position. */
  uint64_t budget;      /* In actions. */
  GCancellable *cancellable;
} MsSearchRequest;

/* Adds what it finds to `pool`, whose inputs it starts from. */
void ms_search_inputs(MsInputPool *pool, const MsSearchRequest *request);
