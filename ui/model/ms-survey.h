/* Reads every function of a .mir file in the background, to find those that are broken. */
#pragma once

#include "mir/file/ms-module.h"

typedef struct MsSurvey MsSurvey;

/* Calls `found(data)` on the main thread whenever it has found more. */
MsSurvey *ms_survey_new(MsModule *module, void (*found)(void *data), void *data);
void ms_survey_free(MsSurvey *survey);

bool ms_survey_is_broken(const MsSurvey *survey, size_t function);
