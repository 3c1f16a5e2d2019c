/* The message by which a wave gives up its VGPRs and its scratch memory ahead of its end. */
#pragma once

#include "mir/ms-instr.h"
#include "target/ms-target.h"

bool ms_is_dealloc_message(const MsInstr *instr, const MsTarget *target);
