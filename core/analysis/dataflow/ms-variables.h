/* A function's registers as dataflow sees them: variables that do not overlap, each with lanes that
 * can be live on their own. The table borrows the function.
 *
 * A register with an index is one variable, under that index. On AMDGPU a lane is 16 bits and each
 * 32-bit VGPR, AGPR and SGPR is a variable. Any other physical register is part of the widest one
 * around it that the function mentions, and a lane is a register unit. */
#pragma once

#include "mir/ms-function.h"
#include "target/pools/ms-pools.h"

typedef struct {
  MsReg reg; /* MS_NO_REG for an index that the function does not mention. */
  MsRegPool pool;
  uint64_t lanes;  /* All that it has. */
  uint32_t weight; /* The registers that it takes; 0 where each two lanes take one. */
} MsVariable;

/* Some lanes of a variable. */
typedef struct {
  uint32_t variable;
  uint64_t lanes;
} MsPart;

typedef struct MsVariables MsVariables;

MsVariables *ms_variables_new(const MsFunction *function);
void ms_variables_free(MsVariables *variables);

uint32_t ms_variables_count(const MsVariables *variables);
const MsVariable *ms_variables_get(const MsVariables *variables, uint32_t variable);
/* Fills `parts` with the MsParts of `reg`, or of its subregister if that is not NULL. Returns false
 * if the subregister's lanes are not known; it then stands for the whole. */
bool ms_variables_split(const MsVariables *variables, MsReg reg, const char *subreg, GArray *parts);
/* How many registers of its pool those lanes take up. */
uint32_t ms_variable_weight(const MsVariable *variable, uint64_t lanes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsVariables, ms_variables_free)
