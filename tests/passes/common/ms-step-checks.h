/* Questions that tests ask about a stage's steps and result. */
#pragma once

#include "ms-test.h"

/* The first step with that rule, or NULL. */
const MsStep *ms_find_step(const MsStage *stage, const char *rule);
/* The same, but fails the test if there is none. */
const MsStep *ms_expect_step(const MsStage *stage, const char *rule);
/* Every step has a title and a sentence, and its marks name what exists before or after it. */
void ms_assert_steps_sound(const MsStage *stage);
/* Whether some step points at another revision. */
bool ms_stage_offers_comparison(const MsStage *stage);
/* Reads a file of data/examples. */
MsFunction *ms_read_example(const char *name);
