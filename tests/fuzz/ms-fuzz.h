/* What the fuzz harnesses share. Each harness feeds one reader, and then all that uses its result. */
#pragma once

#include "timeline/ms-stage.h"

/* libFuzzer's entry point; replay.c calls it on saved findings. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A copy of the input with the NUL after it that readers expect. */
GBytes *ms_fuzz_bytes(const uint8_t *data, size_t size);
/* Runs every revision of every pass, and diffs and checks each result. */
void ms_fuzz_function(MsFunction *function);
/* Checks that the stage replays, and has the simulator judge it. */
void ms_fuzz_stage(MsStage *stage);
