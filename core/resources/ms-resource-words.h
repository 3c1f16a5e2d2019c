/* Resources in the user's language, for the window and the command line alike. The caller frees
 * each string. */
#pragma once

#include "resources/ms-peak.h"
#include "resources/ms-resources.h"
#include "resources/report/ms-remarks.h"

/* As ms_figure_name(), but the scratch of a CPU is its "Stack". */
const char *ms_figure_label(MsFigure figure, const MsTarget *target);
/* A figure that is known: "80", "4160 B", "12 of 16, by VGPRs". */
char *ms_resources_say(const MsResources *resources, MsFigure figure);
/* "VGPRs and LDS"; NULL if nothing is known to limit occupancy. */
char *ms_resources_say_limits(const MsResources *resources);
/* "set by helper"; NULL unless a callee decides the figure, or it is only a lower bound. */
char *ms_resources_say_cause(const MsResources *resources, MsFigure figure);
/* What spills and reloads count beside the allocator's own number of them; NULL for other figures
 * and where there are none. Not for the caller to free. */
const char *ms_resources_unit(const MsResources *resources, MsFigure figure,
                              const MsTarget *target);
/* "VALU 120, SALU 30" */
char *ms_resources_say_mix(const MsResources *resources);

/* "94 VGPRs" */
char *ms_pool_say_count(const MsTarget *target, MsRegPool pool, uint32_t count);
/* "bb.13 at blur.cl:26". The peak must have a row. */
char *ms_peak_say_place(const MsPeak *peak);
/* How the peak stands to its budget, and what crosses a call, in sentences. May be empty. */
char *ms_peak_say_margin(const MsPeak *peak);
/* Says how many values count for a line that reads them; NULL unless that is much of the peak. */
char *ms_peak_say_early_values(const MsPeak *peak);
/* With how often it is made, if more than once. */
char *ms_remark_say(const MsRemark *remark, bool is_brief);
