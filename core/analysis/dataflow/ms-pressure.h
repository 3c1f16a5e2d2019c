/* Register pressure: how many registers of each pool are taken after each instruction. It counts
 * values that are live there and those that the instruction writes, virtual and physical alike. */
#pragma once

#include "analysis/dataflow/ms-variables.h"

/* Owns its members, and does not refer to the function. */
typedef struct {
  uint32_t n_rows;
  MsLoad *rows;     /* For the function's instructions in layout order. */
  MsLoad *crossing; /* The part of each that is in values that cross a call. */
  MsLoad *entries;  /* On entering each block, by position. */
  MsLoad peak;      /* Of each pool, on entering a block or after an instruction. */
} MsPressure;

MsPressure *ms_pressure_new(const MsFunction *function);
void ms_pressure_free(MsPressure *pressure);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPressure, ms_pressure_free)
