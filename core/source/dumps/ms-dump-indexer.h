/* Turns what llc prints into a dump index: compares each dump with the last of its function, and
 * marks the pass in which things went wrong. For one thread. */
#pragma once

#include "llc/ms-ir-plan.h"
#include "source/dumps/ms-dump-index.h"
#include "source/dumps/ms-origins.h"

typedef struct MsDumpIndexer MsDumpIndexer;

/* It borrows its arguments. With a `function`, others are left out. `notices` is for a log, and
 * NULL for what comes straight from llc. */
MsDumpIndexer *ms_dump_indexer_new(MsDumpIndex *dumps, MsOrigins *origins, const char *function,
                                   MsNotices *notices);
void ms_dump_indexer_free(MsDumpIndexer *indexer);

/* Has it index LLVM IR too. `plan` is that of the llc that it reads, or NULL. It is borrowed until
 * that has ended. */
void ms_dump_indexer_take_ir(MsDumpIndexer *indexer, const MsIrPlan *plan);
/* Forgets what llc has said, ahead of another run. */
void ms_dump_indexer_restart(MsDumpIndexer *indexer);
/* The indexer owns it. */
MsLogReader *ms_dump_indexer_reader(MsDumpIndexer *indexer);
/* Takes a dump that did not come through the reader, such as a function's assembly. */
bool ms_dump_indexer_add(MsDumpIndexer *indexer, const MsDump *dump);
/* Whether it has met any, even of a function that it leaves out. */
bool ms_dump_indexer_has_machine_code(const MsDumpIndexer *indexer);
/* Why the indexer refused a dump, or NULL. */
const GError *ms_dump_indexer_error(const MsDumpIndexer *indexer);
/* How many functions a pass has been seen on. Any thread may ask. */
size_t ms_dump_indexer_n_begun(const MsDumpIndexer *indexer);

/* Marks the entry that the verifier rejected, if the text told of one, and says which it is. */
bool ms_dump_indexer_mark_rejection(MsDumpIndexer *indexer, size_t *function, size_t *entry);
/* The same, or else adds an entry for the pass that llc ended in. `result` is NULL for a log. */
void ms_dump_indexer_finish(MsDumpIndexer *indexer, const MsLlcResult *result);
/* `summary` and llc's own words, to free. */
char *ms_dump_indexer_message(const MsDumpIndexer *indexer, const char *summary);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDumpIndexer, ms_dump_indexer_free)
