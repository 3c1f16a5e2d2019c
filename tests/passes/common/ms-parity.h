/* Holds a built-in pass against llc, a whole module to each run of llc. */
#pragma once

#include "ms-inputs.h"

/* Set `pass`, and perhaps `applies`; the rest counts functions. */
typedef struct {
  const char *pass; /* "si-i1-copies@llvm-22" */
  /* Whether a function counts, given llc's printing of it before and after llc's pass. */
  bool (*applies)(const MsFunction *before, const MsFunction *after);
  unsigned total;
  unsigned passed;
  unsigned changed;  /* Those of `total` that the built-in pass changes. */
  unsigned left_out; /* Not in `total`: `applies` said no, or llc fails without our pass too. */
} MsParity;

/* The module's text after `PASS[@REVISION]`, whose steps are checked to replay. */
char *ms_parity_run_pass(const char *pass, const MsInput *input);

/* These are MsInputFuncs, whose data is an MsParity. Each describes a failure in a test message. */

/* The result is llc's, up to the names of virtual registers. */
void ms_parity_compare(const MsInput *input, void *data);
/* If the input passes -verify-machineinstrs, so does the result. */
void ms_parity_verify(const MsInput *input, void *data);
/* If llc compiles the input from the pass on to text that llvm-mc assembles, so with the result. */
void ms_parity_assemble(const MsInput *input, void *data);

/* Prints the counts. Unless the test is skipped, it fails if any function failed or none ran. */
void ms_parity_finish(const MsParity *parity);

/* Calls `func` with each module of one kind, like the functions of ms-inputs.h. */
typedef void (*MsInputSource)(const char *llc_pass, MsInputFunc func, void *data);

/* Adds three tests under `path`: that `llc_pass`@llvm-22 equals llc on the source's modules, that
 * the default's results verify, and that they assemble. Both strings are constants. */
void ms_parity_add_tests(const char *path, const char *llc_pass, MsInputSource source);
/* The same for every source of ms-inputs.h. */
void ms_parity_add_real_inputs(const char *llc_pass);
