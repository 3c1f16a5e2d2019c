/* Text from a bug report, a mail or a review: a whole file among prose, or fragments of a function.
 */
#pragma once

#include "source/ms-source-file.h"

/* Whether there is anything in the text for ms_paste_unwrap() to take. */
bool ms_paste_has_code(const char *text, size_t length);
/* Gives `file` the kind and the bytes of what it holds. A .mir or .ll file keeps its lines'
 * numbers, fragments become a .mir file, and a before and an after a log. `notices` is told what
 * was left out. */
bool ms_paste_unwrap(MsSourceFile *file, const MsTargetSpec *options, MsNotices *notices,
                     GError **error);
