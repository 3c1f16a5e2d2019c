/* Measures a picture by its geometry alone, so that a layout and plain dot's picture of the same
 * boxes are judged alike. The caller owns a tracing. */
#pragma once

#include "ms-samples.h"

typedef struct {
  MsSize size;
  MsRect *boxes;    /* By node. */
  GPtrArray *lines; /* By edge: a GArray of MsPoint. */
} MsTracing;

MsTracing *ms_tracing_of_layout(const MsLayout *layout);
/* What the program dot draws with its defaults; NULL if it cannot be run. */
MsTracing *ms_tracing_of_dot(const MsSample *sample);
void ms_tracing_free(MsTracing *tracing);

/* The places where one edge crosses another. Edges that run together count once. */
uint32_t ms_count_crossings(const MsTracing *tracing);

/* The exits, from a loop or to a block without successors, that take a detour: they cross the
 * other branch of their own block, or swing out further than the boxes that they pass require. */
uint32_t ms_count_detours(const MsTracing *tracing, const MsGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTracing, ms_tracing_free)
