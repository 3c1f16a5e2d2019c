/* What llc did to each function: its passes in order, with the dump that each one left.
 *
 * The dumps are in a spool, so a dump index takes little memory. One thread at a time writes, and
 * any may read. The dump index owns all that it hands out, none of which changes afterwards. */
#pragma once

#include "llc/ms-dump.h"
#include "source/dumps/ms-spool.h"
#include "source/ms-source.h"

typedef struct MsDumpIndex MsDumpIndex;

typedef struct {
  const char *pass;
  const char *title;
} MsPassName;

/* A function as a pass left it. */
typedef struct {
  MsSpoolSpan span;
  MsSpoolSpan identities; /* Empty in a first snapshot, which has the parser's own. */
  MsLanguage language;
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
} MsDumpIndexEntry;

/* An entry to add. Owns nothing. */
typedef struct {
  const char *pass; /* NULL for an input. */
  const char *title;
  const MsDump *dump;       /* NULL if the function is as it was. */
  const GArray *identities; /* Of the dump, if it is not the first. */
  MsChangeCounts counts;
  MsFailure failure;
} MsDumpIndexNews;

MsDumpIndex *ms_dump_index_new(void);
/* Another, for another thread to write, whose functions `dumps` can adopt. */
MsDumpIndex *ms_dump_index_new_draft(MsDumpIndex *dumps);
void ms_dump_index_free(MsDumpIndex *dumps);

/* Adds a pending function, which has one empty entry until it is adopted. */
void ms_dump_index_expect(MsDumpIndex *dumps, const char *name);
bool ms_dump_index_is_pending(MsDumpIndex *dumps, size_t function);
/* Copies the function as it is now, if the draft has it, over any earlier copy. */
void ms_dump_index_adopt(MsDumpIndex *dumps, MsDumpIndex *draft, const char *name);

/* The function is the last one afterwards. `first` must have a dump. */
bool ms_dump_index_add_function(MsDumpIndex *dumps, const MsDumpOrigin *origin,
                                const MsDumpIndexNews *first, GError **error);
bool ms_dump_index_add_entry(MsDumpIndex *dumps, size_t function, const MsDumpIndexNews *news,
                             GError **error);
/* For when more is known of the function. The earlier origin stays valid. */
void ms_dump_index_set_origin(MsDumpIndex *dumps, size_t function, const MsDumpOrigin *origin);
/* Gives the entry a copy of `failure`. */
void ms_dump_index_mark(MsDumpIndex *dumps, size_t function, size_t entry,
                        const MsFailure *failure);

/* Fills `version`, `function` and `pass`. */
void ms_dump_index_describe(MsDumpIndex *dumps, MsSourceProgress *progress);
size_t ms_dump_index_n_functions(MsDumpIndex *dumps);
const MsDumpOrigin *ms_dump_index_function(MsDumpIndex *dumps, size_t function);
bool ms_dump_index_find_function(MsDumpIndex *dumps, const char *name, size_t *function);
size_t ms_dump_index_n_entries(MsDumpIndex *dumps, size_t function);
MsDumpIndexEntry ms_dump_index_entry(MsDumpIndex *dumps, size_t function, size_t entry);
/* The entry as the users of a source see it. */
MsSourceEntry ms_dump_index_summarise(MsDumpIndex *dumps, size_t function, size_t entry);
/* The argument of a pass with that title in any function, or NULL. */
const char *ms_dump_index_find_pass(MsDumpIndex *dumps, const char *title);

/* The dump's body, to free. */
char *ms_dump_index_read_text(MsDumpIndex *dumps, const MsSnapshot *snapshot, GError **error);
/* The caller gets a reference. */
MsFunction *ms_dump_index_read_function(MsDumpIndex *dumps, size_t function,
                                        const MsSnapshot *snapshot, GError **error);
