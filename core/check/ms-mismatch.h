/* Puts a difference between two runs into words. Private to this folder. */
#pragma once

#include "check/ms-check.h"
#include "check/ms-experiment.h"
#include "check/ms-findings.h"

/* Adds a finding for the experiment's latest run, and says where to look in it. */
MsDifference ms_mismatch_report(const MsExperiment *experiment, const MsMismatch *mismatch,
                                MsFindings *findings);

/* A small number in decimal, any other in hexadecimal. */
typedef struct {
  char text[24];
} MsNumberText;
MsNumberText ms_number_text(uint64_t bits);
/* How the instruction spells the location, or else what it is: "%3.sub0", "$vcc". */
char *ms_location_name(const MsStorage *storage, const MsLocation *location);
