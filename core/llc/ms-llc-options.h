/* llc's options, as words: reading them, and telling which may be taken from a file's RUN line.
 *
 * Lists of words are NULL-terminated. The caller frees what is returned as `char *` or `char **`.
 */
#pragma once

#include "mir/file/ms-run-lines.h"

typedef enum {
  MS_LLC_OPTION_OTHER = 1 << 0,  /* Nothing is known of it. */
  MS_LLC_OPTION_TRIPLE = 1 << 1, /* -mtriple, -march */
  MS_LLC_OPTION_CPU = 1 << 2,    /* -mcpu, -mattr */
  MS_LLC_OPTION_RUN = 1 << 3,    /* -run-pass, -passes */
  MS_LLC_OPTION_START = 1 << 4,
  MS_LLC_OPTION_STOP = 1 << 5,
  MS_LLC_OPTION_TUNING = 1 << 6, /* Known to change only the code that llc makes. */
  MS_LLC_OPTION_OUTPUT = 1 << 7, /* Where the result goes, and which dumps are printed. */
  MS_LLC_OPTION_REPORT = 1 << 8, /* Checks or reports, and leaves the machine code as it is. */

  MS_LLC_OPTION_TARGET = MS_LLC_OPTION_TRIPLE | MS_LLC_OPTION_CPU,
  MS_LLC_OPTION_PASSES = MS_LLC_OPTION_RUN | MS_LLC_OPTION_START | MS_LLC_OPTION_STOP,
} MsLlcOptionKinds;

/* `words` with each known option as one word with one dash: "--mcpu gfx900" is "-mcpu=gfx900". The
 * functions below take words in this form. */
char **ms_llc_options_normalise(const char *const *words);

/* Appends copies of the words that are of any of `kinds`. */
void ms_llc_options_select(GStrvBuilder *out, const char *const *words, MsLlcOptionKinds kinds);
bool ms_llc_options_have(const char *const *words, MsLlcOptionKinds kinds);
/* The passes that -run-pass or -passes= name, in order and with their parameters. */
char **ms_llc_options_passes(const char *const *words);

/* Those options of a RUN line, given as any words that start at its llc command, that are known to
 * be harmless: none loads code, or reads or writes a file. */
char **ms_llc_options_harmless(const char *const *run_line);
/* Those options of such a line that may change the code, and that `used` does not set. */
char **ms_llc_options_left(const char *const *run_line, const char *const *used);
/* Whether any of `words` sets the same option as `word`, to whatever value. */
bool ms_llc_options_set(const char *const *words, const char *word);

/* `words` as a shell would need them. */
char *ms_llc_options_quote(const char *const *words);
