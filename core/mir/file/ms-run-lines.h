/* The llc commands on the RUN lines of a lit test. They are read, and never run. */
#pragma once

#include "mir/body/ms-scanner.h"

/* An array, which the caller unrefs, with a NULL-terminated array of words for each RUN line that
 * calls llc: from the word `llc` up to a pipe or a redirection. Works on .mir and .ll text. */
GPtrArray *ms_run_lines_parse(MsSlice text);
/* Its two halves: every RUN line as a string, with those that continue it; and the words for one of
 * these, to free, or NULL. */
GPtrArray *ms_run_lines_join(MsSlice text);
char **ms_run_line_llc_words(const char *line);

/* The value of an option such as "mcpu", in any of llc's spellings; NULL if it is absent. Points
 * into `words`. */
const char *ms_run_line_option(const char *const *words, const char *option);
/* All its values joined by commas, as -mattr adds up; NULL if it is absent. The caller frees it. */
char *ms_run_line_list_option(const char *const *words, const char *option);
/* What -mtriple and -march choose, or NULL. Points into `words`. */
const char *ms_run_line_triple(const char *const *words);
