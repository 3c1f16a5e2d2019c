/* Makes functions of the runs of machine code in a paste. */
#pragma once

#include "base/ms-notices.h"
#include "target/ms-target.h"

/* The MsFunctions of `lines` (MsPasteLine), to free; they borrow `target`. One that has the name of
 * the one before it is a later moment of that. Sets `accounted` for each line that it takes, or has
 * a notice about. */
GPtrArray *ms_paste_read_snippets(const GArray *lines, MsTarget *target, bool *accounted,
                                  MsNotices *notices);
