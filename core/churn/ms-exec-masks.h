/* Where an AMDGPU vector register keeps its old value in the lanes that a write left out, though
 * the graph shows no path round that write. */
#pragma once

#include "churn/ms-value-flow.h"

/* Whether the cell is part of a VGPR or an AGPR. */
bool ms_cell_has_lanes(const MsValueFlow *flow, uint32_t cell);
/* By block: the one from whose end some lanes come straight to it, because llc took out the branch
 * round a short `if`; or MS_NO_ID. The caller frees it. */
uint32_t *ms_find_lane_skips(const MsValueFlow *flow);
/* By row: whether lanes are off for it that come on again later, and are turned off or on within
 * its block, where no edge shows it. The caller frees it. */
bool *ms_find_partial_rows(const MsValueFlow *flow);
