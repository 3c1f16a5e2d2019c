/* What may be read though no operand shows it: by an unknown instruction, by code outside the
 * function, along an edge that the graph lacks, or in lanes that a write left out. */
#pragma once

#include "churn/ms-prover.h"

/* Every row must have a mate that is like it. */
void ms_demand_unseen_reads(MsProver *prover, const MsCounterparts *pairs);
