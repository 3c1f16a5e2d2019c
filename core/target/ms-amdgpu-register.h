/* AMDGPU's registers, register classes and subregister indices.
 *
 * Everything here is constant and lives as long as the process. Classes and indices compare by
 * address. A NULL class has no members; a NULL index stands for the whole register. */
#pragma once

#include "target/ms-arch.h"

typedef struct MsRegClass MsRegClass;
typedef struct MsSubreg MsSubreg;

typedef enum {
  MS_BANK_SPECIAL, /* $exec, $vcc, $scc, $mode, $m0 and the like. */
  MS_BANK_SGPR,
  MS_BANK_VGPR,
  MS_BANK_AGPR,
  MS_BANK_TTMP,
} MsRegBank;

/* Where a physical register lies. Its units are consecutive, lowest bits first, 16 bits each, and
 * every 32-bit register starts at an even unit. */
typedef struct {
  MsRegBank bank;
  uint32_t index; /* Of its first 32-bit register in the bank: 4 for $vgpr4_vgpr5. */
  uint32_t bits;  /* 0 for no register. $scc and $mode count as 32. */
  uint32_t first_unit;
} MsRegPlace;

/* By its MIR name without the `$`. 0 if unknown. */
MsPhysReg ms_amdgpu_register(const char *name);
MsRegPlace ms_amdgpu_register_place(MsPhysReg reg);
/* 0 if `reg` has no such part. */
MsPhysReg ms_amdgpu_register_subreg(MsPhysReg reg, const MsSubreg *subreg);

/* By its MIR name: "vreg_64_align2". `name` need not end in a NUL. NULL if unknown. */
const MsRegClass *ms_amdgpu_find_class(const char *name, size_t length);
const char *ms_reg_class_name(const MsRegClass *reg_class);
/* LLVM's number for it, in the table's release. Takes some microseconds. */
uint32_t ms_reg_class_number(const MsRegClass *reg_class);
/* 1 for vreg_1 and sreg_1. */
uint32_t ms_reg_class_bits(const MsRegClass *reg_class);
/* Whether it has registers of that bank. MS_BANK_SGPR stands for every scalar register. */
bool ms_reg_class_has_bank(const MsRegClass *reg_class, MsRegBank bank);
/* Whether it has those and no others: isSGPRClass, isVGPRClass, isAGPRClass. */
bool ms_reg_class_is_bank(const MsRegClass *reg_class, MsRegBank bank);
bool ms_reg_class_contains(const MsRegClass *reg_class, MsPhysReg reg);
/* A class is a subclass of itself. */
bool ms_reg_class_is_subclass(const MsRegClass *sub, const MsRegClass *super);
/* The largest class that is a subclass of both, or NULL. */
const MsRegClass *ms_reg_class_common_subclass(const MsRegClass *a, const MsRegClass *b);
/* The smallest class that has that part of every member, or NULL. Takes some microseconds. */
const MsRegClass *ms_reg_class_of_subreg(const MsRegClass *reg_class, const MsSubreg *subreg);

/* By its MIR name: "sub0_sub1", "lo16". `name` need not end in a NUL. NULL if unknown. */
const MsSubreg *ms_amdgpu_find_subreg(const char *name, size_t length);
/* By LLVM's number for it, from 1, which old tests write in a REG_SEQUENCE. NULL if none. */
const MsSubreg *ms_amdgpu_subreg_by_number(int64_t number);
/* The index for those bits, or NULL. */
const MsSubreg *ms_amdgpu_subreg_at(uint32_t offset, uint32_t bits);
const char *ms_subreg_name(const MsSubreg *subreg);
/* In bits; both are 0 for NULL. */
uint32_t ms_subreg_offset(const MsSubreg *subreg);
uint32_t ms_subreg_bits(const MsSubreg *subreg);
/* One bit for every 16 bits of the register; all ones for NULL. */
uint64_t ms_subreg_lane_mask(const MsSubreg *subreg);
/* The part `inner` of the part `outer`. NULL if both are NULL or there is no such part. */
const MsSubreg *ms_subreg_compose(const MsSubreg *outer, const MsSubreg *inner);
