/* Explains a stage that llc ran with the steps of the built-in pass that does the same work. */
#pragma once

#include "timeline/ms-timeline.h"

/* Owns its members. */
typedef struct {
  MsStage *stage; /* The built-in pass, run on the input of llc's stage. */
  bool agrees;    /* Whether llc's result is the same, up to the names of registers. */
  char *verdict;  /* A sentence that says so, or how they differ. */
} MsExplanation;

/* The built-in pass that does the entry's work, or NULL. */
const MsPass *ms_source_entry_built_in(const MsSourceEntry *entry);
/* The entry must be one that has a built-in pass. Blocks. */
bool ms_timeline_explain(const MsTimeline *timeline, size_t entry, MsExplanation *explanation,
                         GError **error);
void ms_explanation_clear(MsExplanation *explanation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsExplanation, ms_explanation_clear)
