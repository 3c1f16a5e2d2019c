/* The inside of MsShapeCache, which keeps copies of the shapes and their final orders. */
#pragma once

#include "layout/ms-layout.h"
#include "layout/order/ms-shape.h"

/* A copy of the order, which the caller frees, or NULL. */
uint32_t *ms_shape_cache_find(MsShapeCache *cache, const MsShape *shape);
void ms_shape_cache_add(MsShapeCache *cache, const MsShape *shape, const uint32_t *order);
