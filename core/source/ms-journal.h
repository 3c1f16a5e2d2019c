/* What llc did to each function: its passes in order, with the dump that each one left.
 *
 * The dumps are in a spool, so a journal takes little memory. One thread at a time writes, and any
 * may read. The journal owns all that it hands out, none of which changes afterwards. */
#pragma once

#include "llc/ms-dump.h"
#include "source/ms-source.h"
#include "source/ms-spool.h"

typedef struct MsJournal MsJournal;

typedef struct {
  const char *pass;
  const char *title;
} MsPassName;

/* A function as a pass left it. */
typedef struct {
  MsSpoolSpan span;
  MsSpoolSpan identities; /* Empty in a first snapshot, which has the parser's own. */
  MsDumpFlags flags;
  uint32_t n_blocks;
  MsChangeCounts counts; /* Against the snapshot before it. */
} MsSnapshot;

/* A complaint of the verifier. The places are positions in the snapshot, or MS_NO_ID. */
typedef struct {
  const char *message;
  uint32_t block;
  uint32_t instr;
} MsFault;

typedef struct {
  MsFailureKind kind;
  const char *message;
  uint32_t n_faults;
  const MsFault *faults;
} MsFailure;

typedef struct {
  const MsPassName *name;     /* NULL for an input. */
  const MsSnapshot *snapshot; /* That of the entry before it, if the pass left the text alone. */
  const MsFailure *failure;   /* May be NULL. */
} MsJournalEntry;

/* An entry to add. Owns nothing. */
typedef struct {
  const char *pass; /* NULL for an input. */
  const char *title;
  const MsDump *dump;       /* NULL if the function is as it was. */
  const GArray *identities; /* Of the dump, if it is not the first. */
  MsChangeCounts counts;
  MsFailure failure;
} MsJournalNews;

MsJournal *ms_journal_new(void);
void ms_journal_free(MsJournal *journal);

/* The function is the last one afterwards. `first` must have a dump. */
bool ms_journal_add_function(MsJournal *journal, const MsDumpOrigin *origin,
                             const MsJournalNews *first, GError **error);
bool ms_journal_add_entry(MsJournal *journal, size_t function, const MsJournalNews *news,
                          GError **error);
/* Gives the entry a copy of `failure`. */
void ms_journal_mark(MsJournal *journal, size_t function, size_t entry, const MsFailure *failure);

/* Fills `version`, `function` and `pass`. */
void ms_journal_describe(MsJournal *journal, MsSourceProgress *progress);
size_t ms_journal_n_functions(MsJournal *journal);
const MsDumpOrigin *ms_journal_function(MsJournal *journal, size_t function);
bool ms_journal_find_function(MsJournal *journal, const char *name, size_t *function);
size_t ms_journal_n_entries(MsJournal *journal, size_t function);
MsJournalEntry ms_journal_entry(MsJournal *journal, size_t function, size_t entry);
/* The entry as the users of a source see it. */
MsSourceEntry ms_journal_summarise(MsJournal *journal, size_t function, size_t entry);
/* The argument of a pass with that title in any function, or NULL. */
const char *ms_journal_find_pass(MsJournal *journal, const char *title);

/* The dump's body, to free. */
char *ms_journal_read_text(MsJournal *journal, const MsSnapshot *snapshot, GError **error);
/* The caller gets a reference. */
MsFunction *ms_journal_read_function(MsJournal *journal, size_t function,
                                     const MsSnapshot *snapshot, GError **error);
