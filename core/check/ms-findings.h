/* A growing list of findings, and the static checks that add to it. Private to this folder. */
#pragma once

#include "stage/ms-stage.h"

typedef struct {
  MsArena *arena; /* Holds the findings' strings and paths. */
  GArray *list;   /* Of MsFinding. */
} MsFindings;

/* Nobody reads more than this from one check, and each has a path as long as the function. */
enum {
  MS_MAX_FINDINGS = 20
};

MsFindings ms_findings_new(void);
void ms_findings_clear(MsFindings *findings);
/* Copies `path`, an array of MsBlockId. The finding's strings must outlive the list. */
void ms_findings_add(MsFindings *findings, MsFinding finding, const GArray *path);
/* "bb.0 → bb.2", with the middle of a long path left out. It lives as long as the list. */
const char *ms_findings_path_text(MsFindings *findings, const MsFunction *function,
                                  const GArray *path);

/* Instructions of `stage->after` that some path reaches in the wrong rounding mode. */
void ms_check_modes(const MsStage *stage, MsFindings *findings);
/* Reads after a kill or before a definition, if the input has none. */
void ms_check_reads(const MsStage *stage, MsFindings *findings);
/* A missing branch, or a use of VGPRs after their release, if the input has none. */
void ms_check_flow(const MsStage *stage, MsFindings *findings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsFindings, ms_findings_clear)
