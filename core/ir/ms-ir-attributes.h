/* The attributes of a call's result and arguments, which take most of its line and seldom matter.
 */
#pragma once

#include "mir/ms-instr.h"

/* The row's shape without them, in `arena` if it has any. */
const char *ms_ir_shape_without_attributes(MsArena *arena, const MsInstr *instr);
