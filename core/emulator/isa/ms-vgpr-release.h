/* The instructions by which a wave gives up its VGPRs ahead of its end. */
#pragma once

#include "mir/ms-instr.h"
#include "target/ms-target.h"

/* This one gives up its scratch memory too. */
bool ms_is_dealloc_message(const MsInstr *instr, const MsTarget *target);
/* It sets how many VGPRs the wave has. */
bool ms_is_vgpr_allocation(const MsInstr *instr);
/* The message, or an allocation of none. */
bool ms_releases_vgprs(const MsInstr *instr, const MsTarget *target);
