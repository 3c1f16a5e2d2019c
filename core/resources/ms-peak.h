/* The row at which a pool's pressure is highest, and the source lines that the values there come
 * from. A peak keeps its function alive, and owns the rest. */
#pragma once

#include "analysis/dataflow/ms-pressure.h"

/* The values of one source line. */
typedef struct {
  const MsDebugLoc *line; /* NULL for those of no line. */
  uint32_t registers;
  uint32_t crossing; /* Those of them that cross a call. */
  MsInstrHome row;   /* One that writes such a value, or if it has no line, that reads it. */
} MsPeakShare;

typedef struct {
  MsFunction *function;
  MsRegPool pool;
  MsLoad highest; /* Of every pool. */
  MsLoad budget;
  /* The first after which so many are live, or else the first of a block on entering which they
   * are. No row if the function has none. */
  MsInstrHome row;
  /* That row's source line, or the nearest in its block; or NULL. */
  const MsDebugLoc *line;
  uint32_t registers; /* The sum of the shares. */
  uint32_t crossing;
  uint32_t by_readers; /* Those that come from no line, and count for the next that reads them. */
  uint32_t n_shares;
  MsPeakShare *shares; /* The largest first, but that of no line last. */
} MsPeak;

/* MS_NO_POOL asks for the tightest. Takes as long as the pressure, twice. */
MsPeak *ms_peak_new(MsFunction *function, MsRegPool pool);
void ms_peak_free(MsPeak *peak);

/* What is left when the first `n_listed` shares that have a line are told by themselves. */
MsPeakShare ms_peak_sum_shares(const MsPeak *peak, uint32_t n_listed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPeak, ms_peak_free)
