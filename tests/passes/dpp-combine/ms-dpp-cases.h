/* Pieces of MIR from which the tests of gcn-dpp-combine make their functions. */
#pragma once

#include "ms-pass-cases.h"

static const MsCaseSuite dpp_suite = {
    "gcn-dpp-combine",
    "%0:vgpr_32 = COPY $vgpr0\n"
    "%1:vgpr_32 = COPY $vgpr1\n"
    "%2:vgpr_32 = IMPLICIT_DEF\n"
    "%10:sgpr_32 = COPY $sgpr0\n"
    "%11:vreg_64_align2 = COPY $vgpr2_vgpr3\n"
    "%12:vreg_64_align2 = IMPLICIT_DEF\n",
};

#define EXEC ", implicit $exec\n"
#define FLOAT ", implicit $mode, implicit $exec\n"
/* %3 is %0 under row_shr:1. The second gives it an old of `value`, and a partial row_mask. */
#define MOVE "%3:vgpr_32 = V_MOV_B32_dpp %2, %0, 273, 15, 15, 1" EXEC
#define CONSTANT(value) "%9:vgpr_32 = V_MOV_B32_e32 " #value EXEC
#define MASKED_MOVE(value) CONSTANT(value) "%3:vgpr_32 = V_MOV_B32_dpp %9, %0, 273, 14, 15, 0" EXEC
#define WIDE_MOVE(control) \
  "%3:vreg_64_align2 = V_MOV_B64_DPP_PSEUDO %12, %11, " #control ", 15, 15, 1" EXEC
#define ADD "%4:vgpr_32 = V_ADD_U32_e32 %3, %1" EXEC
#define FOLDED_ADD "%4:vgpr_32 = V_ADD_U32_dpp %2, %0, %1, 273, 15, 15, 1" EXEC
#define PAIR(low, high) "%5:vreg_64 = REG_SEQUENCE " low ", %subreg.sub0, " high ", %subreg.sub1\n"
#define ADD_LOW "%4:vgpr_32 = V_ADD_U32_e32 %5.sub0, %1" EXEC
#define NOP "S_NOP 0\n"
#define NOPS_18 NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP NOP
#define NOPS_19 NOPS_18 NOP
