/* Undoes what terminals, mail, web pages and CI systems do to a line of a log. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Takes out colours and blanks at the end. With `is_pasted`, also the spaces that are not ASCII. */
void ms_log_line_clean(GString *line, bool is_pasted);
/* Whether it is what follows a dump when llc dies while printing it, or a report quotes a part. */
bool ms_log_line_ends_dump(const char *text);
/* `line` past a margin like that of an earlier line: "> ", a time, a line number. All of `line` if
 * it has none. */
const char *ms_log_line_skip_margin(const char *margin, const char *line);
