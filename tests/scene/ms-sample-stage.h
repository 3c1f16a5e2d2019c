/* Made-up functions and stages that use everything a scene can draw. The caller gets a reference.
 */
#pragma once

#include "stage/ms-stage.h"

/* An AMDGPU function of branches and loops, with `n_instrs` instructions in each block before its
 * branches. */
MsFunction *ms_sample_function(uint32_t n_blocks, uint32_t n_instrs);

/* Steps that insert, remove, replace and move instructions, split blocks and reroute edges at
 * random, with marks of every kind. They keep no meaning. */
MsStage *ms_sample_stage(MsFunction *function, uint32_t n_steps, uint32_t seed);
