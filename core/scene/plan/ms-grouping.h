/* Decides which blocks share a box: collapsed loops and regions, and what a pass left alone. */
#pragma once

#include "analysis/ms-loops.h"
#include "scene/plan/ms-lifetimes.h"

typedef enum {
  MS_GROUP_NONE, /* The block has a box of its own. */
  MS_GROUP_HIDDEN,
  MS_GROUP_LOOP,
  MS_GROUP_REGION,
  MS_GROUP_UNCHANGED,
  MS_GROUP_STUB, /* Left out, but next to a block that is shown: only its name stays. */
} MsGroupKind;

/* Owns its members. */
typedef struct {
  MsGraph *graph; /* Every block and edge that the stage ever has. */
  MsLoopForest *loops;
  uint32_t *node_of; /* By block identity; MS_NO_NODE for one not in use. */
  /* By node. */
  MsBlockId *block_of;
  uint32_t *leader; /* The node that stands for its group. */
  MsGroupKind *kind;
} MsGrouping;

/* `notable` says, by block identity, which blocks a view of changes keeps. */
MsGrouping ms_grouping_new(const MsLifetimes *lifetimes, const MsStage *stage,
                           const MsViewOptions *options, const bool *notable);
void ms_grouping_clear(MsGrouping *grouping);

/* The first block of the innermost loop or region around `block`, or MS_NO_ID. */
MsBlockId ms_grouping_around(const MsGrouping *grouping, MsBlockId block);
