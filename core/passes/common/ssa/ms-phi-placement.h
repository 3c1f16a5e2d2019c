/* Where a variable needs PHIs, worked out on just the part of the graph that lies between its
 * definitions and one block that asks for it. This is the method of LLVM's SSA updater, whose PHIs
 * it reproduces. One placement serves any number of questions about its graph, one at a time. */
#pragma once

#include "passes/common/ssa/ms-node-map.h"

/* A block of that part. */
typedef struct {
  uint32_t number; /* In postorder from the definitions; 0 if none of them reaches the block. */
  uint32_t idom;   /* With all definitions under one root; MS_NO_NODE while it is not known. */
  uint32_t source; /* The block whose value leaves this one: itself, if it defines or joins. */
} MsPlacedBlock;

typedef struct {
  const MsGraph *cfg;
  MsNodeMap region;      /* The blocks of that part; 1 for those that define the variable. */
  MsPlacedBlock *blocks; /* By node, and the root last. Only those of `region` mean anything. */
  MsNodeStack *between; /* In postorder, the blocks that a definition reaches and that have none. */
  MsNodeStack *undefined; /* Predecessors of those that none reaches. They count as definitions. */
  MsNodeStack *stack;
} MsPhiPlacement;

MsPhiPlacement *ms_phi_placement_new(const MsGraph *cfg);
void ms_phi_placement_free(MsPhiPlacement *placement);

/* `node` is not among the keys of `defined`. If no definition reaches it, `between` is empty. */
void ms_phi_placement_solve(MsPhiPlacement *placement, const MsNodeMap *defined, uint32_t node);
