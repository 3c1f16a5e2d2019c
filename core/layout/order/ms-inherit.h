/* Carries the order of an earlier layout over to a graph that has changed. */
#pragma once

#include "layout/ms-plan.h"

/* Positions in which the nodes and lanes that remain keep their order, and new ones go where they
 * cross least. NULL if so much has changed that a fresh start is better. The caller frees it. */
uint32_t *ms_inherit_positions(const MsFlow *flow, const uint32_t *keys, const MsPlan *previous);
