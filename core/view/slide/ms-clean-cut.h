/* Chooses the part of a graph that a slide shows, so that no row, head or label is cut through. */
#pragma once

#include "scene/plan/ms-placement.h"

/* A graph at the one or two moments that are to share a viewport. Owns nothing. */
typedef struct {
  const MsPlacement *placement;
  uint32_t n_moments;
  MsMoment moments[2];
  bool compared;
} MsCutSubject;

/* As much of `window` as can be shown without a cut. It holds `kept` unless that cannot be done. */
MsRect ms_clean_cut(const MsCutSubject *subject, MsRect window, MsRect kept);
