/* Turns the CHECK lines of one function into the code that they expect. */
#pragma once

#include "patch/checks/ms-checked-test.h"

/* How far the lines may be trusted to be all of a function. */
typedef enum {
  MS_CHECKS_GENERATED,
  MS_CHECKS_WRITTEN,  /* By hand: they must follow on from the label to the function's end. */
  MS_CHECKS_FRAGMENT, /* From a hunk, so they may start and end anywhere. */
} MsCheckTrust;

typedef struct {
  const char *name;
  MsCheckBody body;
  MsCheckTrust trust;
  MsTarget *target;
  MsIrFunction ir;
} MsCheckCode;

/* NULL if the lines are not code: they skip some, use other directives, or have patterns that stand
 * for more than one thing. The caller gets a reference. */
MsFunction *ms_check_code_read(const MsCheckCode *code);

/* Whether two bodies expect the same, whatever their prefixes and the blanks within their lines. */
bool ms_check_bodies_equal(MsCheckBody a, MsCheckBody b);
/* Whether they differ in a line that bears on the code but makes no row, such as `.long 5`. */
bool ms_check_bodies_differ_in_data(MsCheckBody a, MsCheckBody b);
