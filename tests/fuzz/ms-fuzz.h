/* What the fuzz harnesses share. Each harness feeds one reader, and then all that uses its result.
 */
#pragma once

#include "scene/plan/ms-placement.h"

/* libFuzzer's entry point; replay.c calls it on saved findings. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A copy of the input with the NUL after it that readers expect. */
GBytes *ms_fuzz_bytes(const uint8_t *data, size_t size);
/* Runs every revision of every pass, and diffs and checks each result. */
void ms_fuzz_function(MsFunction *function);
/* Checks that the stage replays, has the emulator judge it, and sometimes draws it. */
void ms_fuzz_stage(MsStage *stage);
/* Draws a moment as a page of SVG. The placement is a draft, so no worker starts. */
void ms_fuzz_draw(const MsPlacement *placement, MsMoment moment, MsRect viewport);
