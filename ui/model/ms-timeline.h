/* The passes of the chosen function: the source's entries, then the built-in passes, each run on
 * the result of the one before. It loads stages on a thread and hands the chosen one to a display.
 *
 * Signals: `changed` when an entry is added or learns something; `chosen` when the choice does. */
#pragma once

#include "model/ms-display.h"
#include "model/ms-entry.h"

#define MS_TYPE_TIMELINE (ms_timeline_get_type())
G_DECLARE_FINAL_TYPE(MsTimeline, ms_timeline, MS, TIMELINE, GObject)

/* A place in a timeline, by name, so that it holds in another function or file. Owns nothing. */
typedef struct {
  /* "machine-cse,1", "si-mode-register@llvm-22", or "" for the first entry. A built-in pass that is
   * not listed is added. NULL is the most interesting entry. */
  const char *pass;
  const char *compared; /* A revision of that pass, or NULL. */
  uint32_t step;        /* Or MS_NO_STEP, which with `compared` is the first difference. */
} MsBookmark;

MsTimeline *ms_timeline_new(MsDisplay *display);

/* For the document. `source` may be NULL. What is shown stays until the new stage is ready. */
void ms_timeline_set_function(MsTimeline *self, MsSource *source, size_t function);
/* Takes in the entries that the source has gained, and what it has learnt of the others. */
void ms_timeline_update(MsTimeline *self);

/* NULL if there is no function; otherwise `function` gets its number. */
MsSource *ms_timeline_get_source(MsTimeline *self, size_t *function);
size_t ms_timeline_n_entries(MsTimeline *self);
/* Valid until the next `changed`. NULL for MS_NO_ENTRY. An entry of the source has the same index
 * here as there. */
const MsEntry *ms_timeline_entry(MsTimeline *self, size_t index);
size_t ms_timeline_get_chosen(MsTimeline *self);
void ms_timeline_choose(MsTimeline *self, size_t index);
/* Goes there now, or when the entry arrives. */
void ms_timeline_go_to(MsTimeline *self, const MsBookmark *bookmark);
/* Where the user is. The strings are in `arena`. */
MsBookmark ms_timeline_get_bookmark(MsTimeline *self, MsArena *arena);
/* The name of the pass that the user wants and this function lacks, or NULL. */
const char *ms_timeline_get_missing_pass(MsTimeline *self);
/* Why the function, or the chosen stage, cannot be read; or NULL. */
const GError *ms_timeline_get_error(MsTimeline *self);
/* Whether the chosen stage is still on its way. */
bool ms_timeline_is_busy(MsTimeline *self);

/* The built-in passes are the same for every function. */
void ms_timeline_add_pass(MsTimeline *self, const MsPass *pass);
void ms_timeline_remove_pass(MsTimeline *self, size_t index);
void ms_timeline_set_revision(MsTimeline *self, size_t index, const MsRevision *revision);
/* Puts another revision of the chosen pass beside it; NULL ends that. MS_NO_STEP goes to their
 * first difference. */
void ms_timeline_compare(MsTimeline *self, const MsRevision *revision, uint32_t step);
const MsRevision *ms_timeline_get_compared(MsTimeline *self);
