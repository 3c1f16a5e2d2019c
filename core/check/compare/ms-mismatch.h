/* Puts a difference between two runs into words. Private to this folder. */
#pragma once

#include "check/compare/ms-experiment.h"
#include "check/ms-check.h"
#include "check/ms-findings.h"

/* Adds a finding for the experiment's latest run, and says where to look in it. */
MsDifference ms_mismatch_report(MsExperiment *experiment, const MsMismatch *mismatch,
                                MsFindings *findings);
