/* Makes the stages of a dump index, each from two dumps. Stages that are asked for in order share
 * the instructions that did not change. Any thread may use it. */
#pragma once

#include "source/dumps/ms-dump-index.h"

typedef struct MsStageMaker MsStageMaker;

/* The dump index must outlive the maker. */
MsStageMaker *ms_stage_maker_new(MsDumpIndex *dumps);
void ms_stage_maker_free(MsStageMaker *maker);

/* As ms_source_stage(). */
MsStage *ms_stage_maker_make(MsStageMaker *maker, size_t function, size_t index, GError **error);
