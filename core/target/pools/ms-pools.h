/* The pools in which a back end's registers are counted: its register files, such as x86's GPRs and
 * XMMs. Every class belongs to the pool whose registers it is made of.
 *
 * Everything here is constant and lives as long as the process. */
#pragma once

#include "target/ms-target.h"

/* A pool's number among those of its back end. */
typedef enum {
  MS_POOL_REGISTERS = 0, /* The general ones; or all, where the table knows no pools. */
  MS_POOL_VGPR = 0,      /* AMDGPU's three. */
  MS_POOL_AGPR,
  MS_POOL_SGPR,
  MS_N_POOLS = 6,
  MS_NO_POOL = MS_N_POOLS, /* Reserved registers, flags, $exec and the like. */
} MsRegPool;

/* A number of registers for each pool. */
typedef struct {
  uint32_t pools[MS_N_POOLS];
} MsLoad;

/* What one value takes: `weight` registers of `pool`. */
typedef struct {
  MsRegPool pool;
  uint32_t weight;
} MsPoolShare;

/* At least 1. */
uint32_t ms_arch_n_pools(const MsArch *arch);
/* "VGPR", "GPR", "XMM". Translated where it is a word. */
const char *ms_arch_pool_name(const MsArch *arch, MsRegPool pool);

/* The rest is for other back ends than AMDGPU, whose own tables say more. */

/* Of a class or a bank as MIR spells it. NULL, or an unknown one, is one general register. */
MsPoolShare ms_arch_class_share(const MsArch *arch, const char *klass);
MsPoolShare ms_arch_register_share(const MsArch *arch, MsPhysReg reg);
/* How many of each pool the allocator may use; 0 where that is not known. */
MsLoad ms_target_pool_limits(const MsTarget *target, bool has_frame_pointer);
