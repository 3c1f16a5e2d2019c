/* A timeline: what happens to one function of a source. The source's entries come first, under the
 * numbers that they have there, and then the built-in passes that were asked for.
 *
 * The window, the command line and review all get their stages and verdicts here. A timeline is
 * immutable and reference-counted, so any thread may ask it; make another when the source has
 * grown. Calls that give a stage, a function or a verdict block, and the caller gets a reference.
 */
#pragma once

#include "check/ms-check.h"
#include "source/ms-source.h"
#include "timeline/ms-stages.h"

#define MS_NO_ENTRY SIZE_MAX

/* All zeros is the source's entries alone. Owns nothing. */
typedef struct {
  /* PASS[,N]: the entry to start from. NULL is the one ahead of llc's own form of the first
   * built-in pass, or else the last that changed anything. */
  const char *stage;
  const MsPassChoice *passes; /* The first runs on the start's result, and each next on its own. */
  size_t n_passes;
  size_t n_optional;  /* So many at their head are left out where they do not apply, */
  const MsPass *kept; /* but for this one, which may be NULL. */
  MsDetail detail;
} MsTimelineRequest;

typedef struct {
  MsSourceEntry about;
  /* Of a built-in pass alone: */
  MsPassChoice choice;
  MsStage *stage;
  size_t in_request;   /* Its index in the request's `passes`. */
  uint32_t n_declined; /* Candidates that it gave up. */
  bool required;       /* It is not among the optional ones. */
} MsEntry;

typedef struct {
  MsArena *arena;
  MsSource *source;
  size_t function;
  MsDetail detail;
  size_t n_entries;
  size_t n_source_entries;
  const MsEntry *entries;
  size_t start;
  bool stands_in; /* The built-in passes start where llc runs its own form of the first. */
  /* What the request is about, both included: its built-in passes, or else the start. */
  size_t first;
  size_t last;
  GError *error; /* Why the start is missing or has no result. No built-in pass has run then. */
} MsTimeline;

/* Blocks while the built-in passes run; if cancelled, it has only some. `request` may be NULL. */
MsTimeline *ms_timeline_new(MsSource *source, size_t function, const MsTimelineRequest *request,
                            GCancellable *cancellable);
MsTimeline *ms_timeline_ref(MsTimeline *timeline);
void ms_timeline_unref(MsTimeline *timeline);

/* The entry whose result is this one's input; MS_NO_ENTRY for the first. */
size_t ms_timeline_previous(const MsTimeline *timeline, size_t entry);
/* The function as the entry leaves it. */
MsFunction *ms_timeline_read(const MsTimeline *timeline, size_t entry, GError **error);
/* An entry whose pass left no result gives its input, with no edits. */
MsStage *ms_timeline_stage(const MsTimeline *timeline, size_t entry, MsDetail detail,
                           GError **error);
/* Whether the check has anything to say of this function's target. Blocks. */
bool ms_timeline_can_check(const MsTimeline *timeline);
/* The verdict on the entry's stage. NULL without an error if it was cancelled. `pool`, which may be
 * NULL, carries inputs from one entry of a long pipeline to the next. */
MsVerdict *ms_timeline_check(const MsTimeline *timeline, size_t entry, MsInputPool *pool,
                             GCancellable *cancellable, GError **error);

/* From the result of one entry to that of another, which may be in another timeline. Owns nothing.
 */
typedef struct {
  const MsTimeline *from;
  size_t from_entry;
  const MsTimeline *to;
  size_t to_entry;
  const char *pass; /* What to call the change, or NULL. */
} MsComparison;

/* As for an entry. */
MsStage *ms_comparison_stage(const MsComparison *comparison, MsDetail detail, GError **error);
MsVerdict *ms_comparison_check(const MsComparison *comparison, GCancellable *cancellable,
                               GError **error);
/* The same where the two are what different compilers make of one input. */
MsVerdict *ms_comparison_check_compilers(const MsComparison *comparison, GCancellable *cancellable,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTimeline, ms_timeline_unref)
