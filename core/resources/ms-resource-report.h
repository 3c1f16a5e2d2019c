/* What llc says of each function's cost, read from the assembly that it printed: the comments after
 * a function, `.set` expressions, kernel descriptors and metadata.
 *
 * A report is immutable and reference-counted, and does not refer to the text. */
#pragma once

#include "resources/ms-resources.h"

typedef struct MsResourceReport MsResourceReport;

/* Never fails: what the text does not say stays unknown. `assembly` is a whole module, since a
 * kernel's figures depend on its callees. */
MsResourceReport *ms_resource_report_new(const char *assembly, size_t length);
MsResourceReport *ms_resource_report_ref(MsResourceReport *report);
void ms_resource_report_unref(MsResourceReport *report);

/* What llc reports of `function`, found by its name, completed by what can be counted in it. It
 * should be the function's last form: its assembly, or else its last MIR. `report` may be NULL. */
MsResources ms_resource_report_get(const MsResourceReport *report, const MsFunction *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsResourceReport, ms_resource_report_unref)
