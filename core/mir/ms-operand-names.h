/* What an instruction's operands are for. */
#pragma once

#include "mir/ms-instr.h"

/* In LLVM's words, untranslated: "src0", "sbase", "scale". NULL where that is not known. */
const char *ms_operand_name(const MsArch *arch, const MsInstr *instr, uint32_t index);
