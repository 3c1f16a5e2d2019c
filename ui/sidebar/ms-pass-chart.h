/* What a row of the list of passes says of its cost: a bar of peak pressure, the spills of an
 * allocator, the size of the assembly, and how many remarks llc has on the pass. */
#pragma once

#include "model/ms-gauge.h"

/* Owns its strings, each of which may be NULL. */
typedef struct {
  double bar;      /* From 0 to 1. */
  bool stands_out; /* It is over the limit, or the pass raises it to its highest. */
  char *bar_text;  /* Without it there is no bar. */
  char *note;      /* Stands in place of the counts. */
  char *note_details;
  bool is_alarming;
  char *remarks;
} MsPassChart;

MsPassChart ms_pass_chart_of(MsGauge *gauge, const MsTimeline *timeline, size_t entry);
void ms_pass_chart_clear(MsPassChart *chart);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsPassChart, ms_pass_chart_clear)
