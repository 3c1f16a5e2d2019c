/* Finds the rows that have moved, and those of them that crossed a dependence which is not through
 * a register's value: memory, a wait, a hazard or a side effect. Any two accesses may alias. */
#pragma once

#include "churn/ms-counterparts.h"

/* Fills `moved`, and adds MS_FAULT_CROSSES and MS_FAULT_HAZARD to `faults`. */
void ms_find_crossings(MsCounterparts *pairs);
