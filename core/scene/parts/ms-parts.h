/* A graph in parts, of which only those that change are drawn again from one moment to the next.
 * So all the steps of a pass take as long, and as much room, as the graph and what changes in it.
 *
 * The parts stand in stacks, which are in the order of drawing. Most have one part, in the graph's
 * coordinates. That of a box with code has a head, a part for each entry, and a tail. Each entry is
 * drawn from its own top left corner, so it stays the same when those above it come and go:
 *
 *     an entry's top = its stack's top + the advances of the parts before it
 *
 * A listing's boxes move too. There the head and the tail are drawn from the stack's top, and
 *
 *     a stack's top = the advances of the tails before it */
#pragma once

#include "scene/frame/ms-frame.h"

typedef struct MsParts MsParts;

typedef struct {
  MsRect bounds; /* All that it ever covers. In a listing, as if it were at the top. */
  uint32_t n_parts;
} MsStack;

/* Valid during the call that it is given to. */
typedef struct {
  uint32_t index;       /* Counted through all stacks. */
  const MsScene *scene; /* A head opens a group, which the tail closes. */
  MsPoint origin;       /* The point of the scene that it is drawn from. */
  double advance;
} MsDrawnPart;

typedef void (*MsPartFunc)(const MsDrawnPart *part, void *data);

/* The placement must outlive the result. The look's viewport is ignored. */
MsParts *ms_parts_new(const MsPlacement *placement, const MsLook *look);
void ms_parts_free(MsParts *parts);

const MsStack *ms_parts_stacks(const MsParts *parts, uint32_t *count);
/* Draws each part that may look otherwise at `moment` than at the last call; at the first, all.
 * Every call must have the same mode. */
void ms_parts_draw(MsParts *parts, MsMoment moment, MsPartFunc func, void *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsParts, ms_parts_free)
