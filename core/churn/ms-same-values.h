/* Proves that rows which stand for each other read the same values, on every path. */
#pragma once

#include "churn/ms-counterparts.h"

/* Adds MS_FAULT_READS and MS_FAULT_WRITES to `faults`, and fills `links`. A row is not at fault for
 * reading the result of a rewrite. With `is_strict`, for functions that differ in nothing else, it
 * also weighs what may be read unseen: by an unknown instruction, or after the code ends. */
void ms_compare_values(MsCounterparts *pairs, bool is_strict);
