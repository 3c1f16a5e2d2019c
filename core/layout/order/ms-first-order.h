/* A first left-to-right order of the items, read off the sides of the branches. It has no crossings
 * if the graph can be drawn without any while its branches keep their sides. */
#pragma once

#include "layout/rank/ms-flow.h"

/* A key for each item, lower to the left. The caller frees it. */
int64_t *ms_first_order(const MsFlow *flow);
