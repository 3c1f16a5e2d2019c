/* What llc says has gone wrong, gathered from the lines around its dumps. It keeps little, however
 * much it is given. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* One complaint of the machine verifier. */
typedef struct {
  char *message;
  char *block; /* "bb.3", or NULL. */
  char *instr; /* As a dump prints it, or NULL. */
} MsLlcFault;

/* Owns its members. */
typedef struct {
  /* The pass and the function that a stack dump names; NULL without one. */
  char *crash_title;
  char *crash_function;
  /* The first function that the verifier rejected, and its MsLlcFaults. */
  char *rejected_function;
  GArray *faults;
  /* Private. */
  GString *errors;
  GString *latest;
  GString *stack;
  uint32_t lines_to_keep;
  bool past_first_rejection;
} MsLlcReport;

void ms_llc_report_init(MsLlcReport *report);
void ms_llc_report_clear(MsLlcReport *report);

/* `line` is UTF-8. NULL ends the message being read. */
void ms_llc_report_add_line(MsLlcReport *report, const char *line);
/* `summary`, which may be NULL, and under it llc's errors, or else its last words; then the top of
 * its stack. To free. */
char *ms_llc_report_message(const MsLlcReport *report, const char *summary);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsLlcReport, ms_llc_report_clear)
