/* The four built-in passes, each with random functions for it. */
#pragma once

#include "ms-inputs.h"

typedef enum {
  MS_SUBJECT_MODES,
  MS_SUBJECT_I1,
  MS_SUBJECT_DPP,
  MS_SUBJECT_SWAP,
  MS_N_SUBJECTS
} MsSubject;

MsPassChoice ms_subject_pass(MsSubject subject, const char *revision);
/* Calls `func` with modules for several targets, which hold `count` functions in all. They avoid
 * the shapes on which llc crashes or hangs. */
void ms_subject_modules(MsSubject subject, uint32_t count, MsInputFunc func, void *data);

typedef void (*MsStageFunc)(MsStage *stage, void *data);
/* Calls `func` with what the default pass makes of `count` functions, of any shape. */
void ms_subject_stages(MsSubject subject, uint32_t count, MsStageFunc func, void *data);
