/* Finds accesses that a pass has reordered where no run could show a difference: other waves would
 * see it, or an instruction whose addresses are unknown. Private to core/check. */
#pragma once

#include "check/compare/ms-experiment.h"

/* A barrier, a fence, a volatile or atomic access or an unknown one, which has changed places with
 * an access of its block that it must be in order with; or NULL. */
const MsInstr *ms_find_crossed(const MsExperiment *experiment);
