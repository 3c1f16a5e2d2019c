/* What the functions of a source cost in the end, from its assembly: that of one plain run of llc
 * on the whole module, or the source itself if it is a `.s` file.
 *
 * Costs are immutable and reference-counted, so any thread may ask. They keep their source alive.
 */
#pragma once

#include "resources/ms-resource-report.h"
#include "source/ms-source.h"

typedef struct MsCosts MsCosts;

/* If not, as for a log or MIR that is only read, ms_resources_count() is all that there is. */
bool ms_source_has_costs(const MsSource *source);

/* Blocks while llc runs; for a CPU a second one runs beside it, since only an object file tells the
 * size of code. The source need not be loaded. */
MsCosts *ms_costs_new(MsSource *source, GCancellable *cancellable, GError **error);
/* The same without that second run, so it takes little once ms_source_peek_output() has the first.
 */
MsCosts *ms_costs_new_early(MsSource *source, GCancellable *cancellable, GError **error);
/* Whether ms_costs_new() would know more. */
bool ms_costs_are_partial(const MsCosts *costs);
MsCosts *ms_costs_ref(MsCosts *costs);
void ms_costs_unref(MsCosts *costs);

/* In the order of the assembly, which need not be that of the source. */
size_t ms_costs_n_functions(const MsCosts *costs);
const char *ms_costs_function_name(const MsCosts *costs, size_t index);
bool ms_costs_find_function(const MsCosts *costs, const char *name, size_t *index);
/* Parses the function. The costs own the strings in `resources`. */
bool ms_costs_get(const MsCosts *costs, size_t index, MsResources *resources, GError **error);
/* That of the module, which the costs own. */
MsTarget *ms_costs_target(const MsCosts *costs);
/* In `arena`. */
MsRemarks ms_costs_remarks(const MsCosts *costs, const char *name, MsArena *arena);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCosts, ms_costs_unref)
