/* Decides whether a cell of the old function and one of the new hold the same value, on every path.
 * A demand that it cannot prove becomes a fault of an old row. It borrows the counterparts. */
#pragma once

#include "churn/ms-counterparts.h"

typedef struct MsProver MsProver;

MsProver *ms_prover_new(MsCounterparts *pairs);
void ms_prover_free(MsProver *prover);

/* That a read of the old `row` gets what the same read of its mate does. Without `is_sure`, it is
 * one that a convention only allows. */
void ms_prover_demand_read(MsProver *prover, uint32_t row, uint32_t index, bool is_sure);
/* That the two agree, in case something reads them. */
void ms_prover_demand(MsProver *prover, MsFlowPoint old, MsFlowPoint new, uint32_t row,
                      MsRowFault fault);
/* Refutes what is proved so far of physical registers that are renamed on entry to a block. It is
 * for a graph that lacks edges. */
void ms_prover_distrust_edges(MsProver *prover);
/* Adds the faults of the demands so far. More may follow. */
void ms_prover_solve(MsProver *prover);

/* Whether some proof ended at a result of that old row. */
bool ms_prover_has_used(const MsProver *prover, uint32_t row);
/* Whether some value was seen to go from the one physical cell to the other. */
bool ms_prover_saw_renaming(const MsProver *prover, uint32_t old_cell, uint32_t new_cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsProver, ms_prover_free)
