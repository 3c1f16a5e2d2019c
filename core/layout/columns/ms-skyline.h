/* The heights of a row of places, which can be raised and asked about by the stretch, each in
 * logarithmic time. A skyline lives in an arena. */
#pragma once

#include "base/ms-arena.h"

/* The height of a place that was never raised. */
#define MS_SKYLINE_GROUND (INT32_MIN / 2)

typedef struct MsSkyline MsSkyline;

MsSkyline *ms_skyline_new(MsArena *arena, uint32_t n_places);
/* Takes constant time. */
void ms_skyline_flatten(MsSkyline *skyline);
/* A stretch includes both its ends. */
int32_t ms_skyline_highest(const MsSkyline *skyline, uint32_t first, uint32_t last);
void ms_skyline_raise(MsSkyline *skyline, uint32_t first, uint32_t last, int32_t height);
