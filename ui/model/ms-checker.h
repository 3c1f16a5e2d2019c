/* Works out a verdict for each pass of a timeline in the background, the chosen pass first.
 *
 * Signal: `changed`, when a verdict arrives. */
#pragma once

#include "model/ms-navigator.h"

#define MS_TYPE_CHECKER (ms_checker_get_type())
G_DECLARE_FINAL_TYPE(MsChecker, ms_checker, MS, CHECKER, GObject)

MsChecker *ms_checker_new(MsNavigator *navigator);

/* NULL until it is known, and for a pass that did nothing or is not for AMDGPU. The checker owns it
 * until the timeline next changes. */
MsVerdict *ms_checker_get_verdict(MsChecker *self, size_t entry);
bool ms_checker_is_busy(MsChecker *self);
