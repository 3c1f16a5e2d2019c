/* How a timeline's entries are named, found and weighed. A name holds in another function or file:
 * "machine-cse,1", "si-mode-register@llvm-22", "input" for LLVM IR as it was given, or "" for the
 * first machine code. */
#pragma once

#include "timeline/ms-timeline.h"

/* The caller frees it. */
char *ms_timeline_name_entry(const MsTimeline *timeline, size_t entry);
/* For people: the pass, with the number of its run from the second on. NULL for an input. */
char *ms_entry_label(const MsEntry *entry);
/* A name with a revision is that of a built-in pass, at whichever revision the timeline has it. One
 * of llc's without a number is the run that did the work. */
size_t ms_timeline_find_entry(const MsTimeline *timeline, const char *name);
/* Where to open, for a user who has not chosen. */
size_t ms_timeline_find_interesting(const MsTimeline *timeline);

/* The caller frees it. */
char *ms_built_in_name(MsPassChoice choice, uint32_t instance);
/* False unless `name` could be a built-in pass's. The revision is NULL if it names none of those.
 */
bool ms_built_in_name_parse(const char *name, MsPassChoice *choice, uint32_t *instance);

/* Whether a source must be opened for the whole compile to have the entry of that name, and
 * perhaps what that starts from. */
bool ms_entry_needs_whole_compile(const char *name, bool with_input);

/* Whether the pass changed more than flags, declined something or went wrong. */
bool ms_entry_is_eventful(const MsEntry *entry);

static inline uint32_t ms_entry_n_findings(const MsEntry *entry) {
  return entry->stage ? entry->stage->n_findings : 0;
}
