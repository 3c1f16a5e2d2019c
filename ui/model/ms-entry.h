/* An entry of a timeline, as the list of passes shows it, and how entries are named and found. */
#pragma once

#include "passes/ms-pass.h"
#include "source/ms-source.h"

#define MS_NO_ENTRY SIZE_MAX

/* Owns nothing. */
typedef struct {
  MsSourceEntry about;
  MsPassChoice choice; /* Its pass is NULL unless the entry is of a built-in pass. */
  MsStage *stage;      /* Of a built-in pass. */
  size_t link;         /* Its place in the chain of built-in passes. */
  uint32_t n_findings;
  uint32_t n_declined; /* Candidates that a built-in pass gave up. */
  bool added;          /* The user asked for it, so it is listed even if it does not apply. */
} MsEntry;

/* A name taken apart: "machine-cse,1", or "si-mode-register@llvm-22". */
typedef struct {
  char *pass;     /* "" for the first entry. */
  char *revision; /* NULL if the name has none. */
  uint32_t instance;
  bool any_run; /* It has no number, and so means the run that did the work. */
} MsEntryName;

MsEntryName ms_entry_name_parse(const char *text);
void ms_entry_name_clear(MsEntryName *name);
/* The caller frees these. `index` is the entry's number. */
char *ms_entry_name_to_string(const MsEntryName *name);
char *ms_entry_to_name(const MsEntry *entry, size_t index);

/* NULL if `pass` has none of that name, or `name` is NULL. */
const MsRevision *ms_revision_find(const MsPass *pass, const char *name);

MsEntry ms_entry_from_stage(MsPassChoice choice, MsStage *stage);
/* Whether the pass changed something, declined something or went wrong. */
bool ms_entry_is_eventful(const MsEntry *entry, bool ignore_flags);

/* These search an array of MsEntry. A name with a revision matches only built-in passes. */
size_t ms_entries_find(const GArray *entries, const MsEntryName *name);
/* Where to start, for a user who has not chosen. */
size_t ms_entries_find_interesting(const GArray *entries, MsSource *source);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsEntryName, ms_entry_name_clear)
