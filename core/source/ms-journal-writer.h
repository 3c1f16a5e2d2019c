/* Turns what llc prints into a journal: compares each dump with the last of its function, and marks
 * the pass in which things went wrong. For one thread. */
#pragma once

#include "llc/ms-llc-process.h"
#include "source/ms-journal.h"
#include "source/ms-origins.h"

typedef struct MsJournalWriter MsJournalWriter;

/* It borrows all three. With a `function`, others are left out. */
MsJournalWriter *ms_journal_writer_new(MsJournal *journal, MsOrigins *origins,
                                       const char *function);
void ms_journal_writer_free(MsJournalWriter *writer);

/* The writer owns it. */
MsLogReader *ms_journal_writer_reader(MsJournalWriter *writer);
/* Why the writer refused a dump, or NULL. */
const GError *ms_journal_writer_error(const MsJournalWriter *writer);
/* How many functions a pass has been seen on. Any thread may ask. */
size_t ms_journal_writer_n_begun(const MsJournalWriter *writer);

/* Marks the entry that the verifier rejected, if the text told of one, and says which it is. */
bool ms_journal_writer_mark_rejection(MsJournalWriter *writer, size_t *function, size_t *entry);
/* The same, or else adds an entry for the pass that llc ended in. `result` is NULL for a log. */
void ms_journal_writer_finish(MsJournalWriter *writer, const MsLlcResult *result);
/* `summary` and llc's own words, to free. */
char *ms_journal_writer_message(const MsJournalWriter *writer, const char *summary);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsJournalWriter, ms_journal_writer_free)
