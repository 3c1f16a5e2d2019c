/* Improves the order of a shape by moving one member at a time to its best place. */
#pragma once

#include "layout/order/ms-shape.h"

/* Moves only the members for which `movable` is true; all of them if it is NULL. Returns the number
 * of crossings that are left. The work is linear in the size of the shape. */
uint64_t ms_sift(const MsShape *shape, uint32_t *order, const bool *movable);
