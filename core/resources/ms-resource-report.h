/* What llc says of each function's cost, read from the assembly that it printed: the comments after
 * a function, `.set` expressions, kernel descriptors and metadata.
 *
 * A report is immutable and reference-counted, and does not refer to the text. */
#pragma once

#include "resources/ms-resources.h"
#include "resources/report/ms-remarks.h"

typedef struct MsResourceReport MsResourceReport;

/* Never fails: what the text does not say stays unknown. `assembly` is a whole module, since a
 * kernel's figures depend on its callees. */
MsResourceReport *ms_resource_report_new(const char *assembly, size_t length);
/* The same with more of llc's output for the module, either of which may be empty: the YAML of its
 * remarks, which tell the stack on every target, and an ELF object, which tells the code's size. */
MsResourceReport *ms_resource_report_new_full(MsSlice assembly, MsSlice remarks, MsSlice object);
MsResourceReport *ms_resource_report_ref(MsResourceReport *report);
void ms_resource_report_unref(MsResourceReport *report);

/* What llc reports of `function`, found by its name, completed by what can be counted in it. It
 * should be the function's last form: its assembly, or else its last MIR. `report` may be NULL. */
MsResources ms_resource_report_get(const MsResourceReport *report, const MsFunction *function);
/* The report owns them. */
const MsRemarkIndex *ms_resource_report_remarks(const MsResourceReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsResourceReport, ms_resource_report_unref)
