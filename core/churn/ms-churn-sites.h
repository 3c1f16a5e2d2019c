/* Gathers the rows that are not churn into rewrites. */
#pragma once

#include "churn/ms-churn.h"
#include "churn/ms-counterparts.h"

/* Appends an MsChurnSite for each, whose contents are in `arena`. `pairs` has been judged. */
void ms_find_sites(MsArena *arena, const MsCounterparts *pairs, GArray *sites);
