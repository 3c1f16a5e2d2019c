/* The stages of a journal's functions, each worked out from the one before so that identities hold
 * along a timeline. It keeps those of the last few functions. Any thread may use it. */
#pragma once

#include "source/ms-journal.h"

typedef struct MsStageCache MsStageCache;

/* The journal must outlive the cache. */
MsStageCache *ms_stage_cache_new(MsJournal *journal);
void ms_stage_cache_free(MsStageCache *cache);

/* As ms_source_stage(). */
MsStage *ms_stage_cache_get(MsStageCache *cache, size_t function, size_t entry, GError **error);
