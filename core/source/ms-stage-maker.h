/* Makes the stages of a journal, each from two dumps. Stages that are asked for in order share the
 * instructions that did not change. Any thread may use it. */
#pragma once

#include "source/ms-journal.h"

typedef struct MsStageMaker MsStageMaker;

/* The journal must outlive the maker. */
MsStageMaker *ms_stage_maker_new(MsJournal *journal);
void ms_stage_maker_free(MsStageMaker *maker);

/* As ms_source_stage(). */
MsStage *ms_stage_maker_make(MsStageMaker *maker, size_t function, size_t index, GError **error);
