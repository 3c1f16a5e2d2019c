/* The text of a constant in a function's pool, which MIR, dumps and releases each spell their way.
 */
#pragma once

#include "mir/ms-object.h"

/* How much of a constant's `value` is its type, with the blank after it. */
size_t ms_constant_type_length(const MsObject *constant);
/* Its `plain_value`, which is for comparing and not for showing; in `arena`. */
const char *ms_constant_plain_value(MsArena *arena, const MsObject *constant);
