/* What a function means before the passes that make its meaning explicit. */
#pragma once

#include "emulator/ms-program.h"

/* Instruction selection puts vector values in scalar registers, and leaves it to si-fix-sgpr-copies
 * to move them and their users. This gives such registers a value in each lane. Call it before any
 * virtual register has its place. */
void ms_widen_scalars(MsStorage *storage);

/* Whatever a STRICT_WWM, STRICT_WQM or WQM pseudo is computed from runs in more lanes than are on,
 * which si-wqm has yet to arrange. This flags those actions. */
void ms_mark_whole_wave(MsProgram *program);
