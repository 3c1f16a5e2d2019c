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
  const bool *wanted; /* By position. */
  uint64_t budget;    /* In actions. */
  bool two_compilers; /* Whether the inputs are for those, to which no flip means the same. */
  bool splits_lanes;  /* Whether to force at once, which sends only some lanes another way. */
  GCancellable *cancellable;
} MsSearchRequest;

/* How long a run may take, in actions, before the search looks for a way out of its loops. */
uint32_t ms_search_time_limit(const MsProgram *program);

/* Adds what it finds to `pool`, whose inputs it starts from. Returns what it has spent. */
uint64_t ms_search_inputs(MsInputPool *pool, const MsSearchRequest *request);
/* Looks for inputs that take edges out of the wanted blocks, where `known` has not: above all those
 * by which a wave with no lanes left skips code. Gives MsWaveInputs whose arrays are in `arena`. */
GArray *ms_search_edges(const MsInputPool *pool, const MsSearchRequest *request,
                        const MsReach *known, MsArena *arena);
