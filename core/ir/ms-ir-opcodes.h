/* What the instructions of LLVM IR do to control and memory.
 *
 * A row's `desc` is the generic machine opcode that has the same flags, so that ms_instr_is()
 * serves every language. Its name and operands say nothing of the row. */
#pragma once

#include "mir/body/ms-scanner.h"
#include "target/ms-arch.h"

/* Of a keyword, an intrinsic's name or a debug record. NULL if unknown. */
const MsOpcode *ms_ir_opcode(MsSlice word);
/* Of a `br` with one target. */
const MsOpcode *ms_ir_jump_opcode(void);
