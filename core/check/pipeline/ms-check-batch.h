/* Checks the passes of many functions on all cores. The verdicts do not depend on how many there
 * are. A function's passes share the inputs that were found to reach its blocks. */
#pragma once

#include "check/ms-check.h"

typedef struct {
  size_t n_functions;
  const size_t *n_stages; /* By function. They are consecutive passes. */
  /* Called on any thread. Gives a reference, or NULL with an error. */
  MsStage *(*load)(void *data, size_t function, size_t stage, GError **error);
  /* Called on the caller's thread, for each stage in order, with a verdict or an error. */
  void (*report)(void *data, size_t function, MsVerdict *verdict, const GError *error);
  void *data;
} MsCheckBatch;

/* Blocks until every stage is reported. */
void ms_check_batch(const MsCheckBatch *batch);
