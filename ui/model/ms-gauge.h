/* What the chosen function costs, and how high its register pressure stands after each pass. All of
 * it is worked out in jobs, and kept for as long as the source is open.
 *
 * Signal: `changed`, when it has learnt more, or has another function or pool. */
#pragma once

#include "model/ms-document.h"
#include "resources/ms-resources.h"
#include "resources/report/ms-remarks.h"
#include "timeline/ms-allocation.h"

#define MS_TYPE_GAUGE (ms_gauge_get_type())
G_DECLARE_FINAL_TYPE(MsGauge, ms_gauge, MS, GAUGE, GObject)

/* The document's one gauge, which lasts as long as it does. */
MsGauge *ms_gauge_of(MsDocument *document);

/* The function in its last form. It lives in its arena. */
typedef struct {
  MsArena *arena;
  MsTarget *target;
  MsResources resources;
  MsRemarks remarks;
} MsFinalCosts;

/* These are valid until the next `changed`, and NULL while they are not known. */
const MsFinalCosts *ms_gauge_get_costs(MsGauge *self);
const MsEntryLoad *ms_gauge_get_load(MsGauge *self, size_t entry);
const MsTarget *ms_gauge_get_target(MsGauge *self);
/* Whether the stage on screen is this function's, and part of a compile: of llc's passes or of an
 * assembly file, rather than a test's input, a built-in pass or a guest. */
bool ms_gauge_is_of_compile(MsGauge *self);
/* Whether the costs are yet to come from a run of llc on the whole module. */
bool ms_gauge_awaits_llc(MsGauge *self);
/* Whether anything is still being worked out. */
bool ms_gauge_is_busy(MsGauge *self);

/* Of each pool, over all entries so far. */
MsLoad ms_gauge_get_highest(MsGauge *self);
/* The pool on show: the user's, if the function uses it, or else a tight or a spilled one. */
MsRegPool ms_gauge_get_pool(MsGauge *self);
/* The same for a stage on screen; MS_NO_POOL where that is to be judged by itself. */
MsRegPool ms_gauge_get_pool_for(MsGauge *self, const MsStage *stage);
/* Goes on to the next pool that the function uses. */
void ms_gauge_next_pool(MsGauge *self);
