/* Machine passes that do nothing unless the input or the options ask for them. To print a function
 * round each of these is a sixth of llc's time. */
#pragma once

#include "llc/ms-llc-job.h"

/* Whether the pass is known to leave every function of the job as it is. */
bool ms_llc_pass_idles(const MsLlcJob *job, const char *argument);
