/* The last stage of a pipeline: from the last MIR to the assembly that llc prints for it. */
#pragma once

#include "stage/ms-stage.h"

/* The stage's `pass`. */
#define MS_PASS_ASM "asm"

/* `before` is `mir`. `after` is `assembly` with the identities of `mir`: a block has that of the
 * block with its number, and a row that of the instruction that it was printed for. The caller gets
 * a reference. */
MsStage *ms_asm_stage_new(MsFunction *mir, MsFunction *assembly);
