/* A function for each rule by which gcn-dpp-combine declines. */
#include "ms-dpp-cases.h"
#include "passes/dpp-combine/ms-dpp-rules.h"

#define GFX11 "gfx1100 -real-true16"
#define GFX12 "gfx1200 -real-true16"
#define USES_5 ", implicit %3, implicit %3, implicit %3, implicit %3, implicit %3"

static const MsDeclineCase cases[] = {
    {"no-dpp", "gfx700", MS_CASE_MALFORMED, "V_MOV_B32_dpp", MOVE ADD},
    {"opaque", "gfx900", MS_CASE_MALFORMED, "V_MOV_B32_dpp",
     "%3:vgpr_32 = V_MOV_B32_dpp %0, 273, 15, 15, 1" EXEC ADD},
    {"opaque", "gfx900", MS_CASE_MALFORMED, "V_ADD_U32_e64 %3",
     MOVE "%4:vgpr_32 = V_ADD_U32_e64 %3, %1" EXEC},
    {"opaque", "gfx900", MS_CASE_MALFORMED, "V_OF_THE_FUTURE %3",
     MOVE "%4:vgpr_32 = V_OF_THE_FUTURE %3, %1" EXEC},
    {"in-bundle", "gfx900", MS_CASE_MALFORMED, "V_ADD_U32_e32", MOVE "S_NOP 0 {\n" ADD "}\n"},
    {"physical-result", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_dpp $vgpr5",
     "$vgpr5 = V_MOV_B32_dpp $vgpr5, %0, 273, 15, 15, 1" EXEC},
    {"physical-source", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_dpp $vgpr0",
     "%3:vgpr_32 = V_MOV_B32_dpp %2, $vgpr0, 273, 15, 15, 1" EXEC ADD},
    {"no-uses", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_dpp %3", MOVE "DBG_VALUE %3, $noreg\n"},
    {"no-wide-dpp", "gfx900", MS_CASE_AS_LLC, "V_MOV_B64_DPP_PSEUDO", WIDE_MOVE(273)},
    {"no-wide-dpp", GFX12, MS_CASE_AS_LLC, "V_MUL_LO_U32_e64",
     MOVE "%4:vgpr_32 = V_MUL_LO_U32_e64 %3, %1" EXEC},
    {"wide-control", "gfx90a", MS_CASE_AS_LLC, "V_MOV_B64_DPP_PSEUDO 273",
     WIDE_MOVE(273) "%4:vreg_64_align2 = V_CEIL_F64_e32 %3" FLOAT},

    {"use-in-other-block", "gfx900", MS_CASE_AS_LLC, "V_ADD_U32_e32 %3", MOVE "bb.1:\n" ADD},
    {"use-in-phi", "gfx900", MS_CASE_MALFORMED, "PHI %3",
     "bb.1:\nsuccessors: %bb.1\n%4:vgpr_32 = PHI %0, %bb.0, %3, %bb.1\n" MOVE "S_BRANCH %bb.1\n"},
    {"too-many-uses", "gfx900", MS_CASE_AS_LLC, "V_ADD_U32_e32 %3",
     MOVE "S_NOP 0" USES_5 USES_5 "\n" ADD},
    {"scan-too-long", "gfx900", MS_CASE_AS_LLC, "V_ADD_U32_e32", MOVE NOPS_19 NOP ADD},
    {"scan-too-long", "gfx900", MS_CASE_AS_LLC, "V_ADD_U32_e32",
     MOVE PAIR("%3", "%1") "%6:vgpr_32 = V_NOT_B32_e32 %3" EXEC NOPS_18 ADD_LOW},
    {"exec-changed", "gfx900", MS_CASE_AS_LLC, "S_MOV_B32 $exec_hi",
     MOVE "$exec_hi = S_MOV_B32 0\n" ADD},
    {"exec-changed", "gfx900", MS_CASE_AS_LLC, "S_MOV_B64 $exec",
     MOVE PAIR("%3", "%1") "$exec = S_MOV_B64 1\n" ADD_LOW},
    {"scan-left-block", "gfx900", MS_CASE_MALFORMED, "S_NOP", ADD MOVE NOP},

    {"old-undefined", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_dpp %2",
     "%3:vgpr_32 = V_MOV_B32_dpp %2, %0, 273, 15, 15, 0" EXEC ADD},
    {"old-not-constant", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_dpp %1",
     "%3:vgpr_32 = V_MOV_B32_dpp %1, %0, 273, 14, 15, 1" EXEC ADD},
    {"old-and-zero", "gfx900", MS_CASE_AS_LLC, "V_MOV_B32_dpp 1",
     CONSTANT(-1) "%3:vgpr_32 = V_MOV_B32_dpp %9, %0, 273, 14, 15, 1" EXEC ADD},
    {"no-src1-for-old", "gfx900", MS_CASE_AS_LLC, "V_NOT_B32_e32",
     MASKED_MOVE(0) "%4:vgpr_32 = V_NOT_B32_e32 %3" EXEC},
    {"not-identity", "gfx900", MS_CASE_AS_LLC, "V_ADD_U32_e32 %3", MASKED_MOVE(1) ADD},
    {"src1-class", GFX12, MS_CASE_AS_LLC, "V_OR_B32_e64 %10",
     MASKED_MOVE(0) "%4:vgpr_32 = V_OR_B32_e64 %3, %10" EXEC},

    {"nested-sequence", "gfx900", MS_CASE_AS_LLC, "REG_SEQUENCE %5.sub0",
     MOVE PAIR("%3", "%1") "%6:vreg_64 = REG_SEQUENCE %5.sub0, %subreg.sub0, %1, %subreg.sub1\n"},
    {"sequence-unread", "gfx900", MS_CASE_AS_LLC, "REG_SEQUENCE %3", MOVE PAIR("%1", "%3") ADD_LOW},
    {"not-valu", "gfx900", MS_CASE_AS_LLC, "COPY %3", MOVE "$vgpr0 = COPY %3\n" ADD},
    {"no-vop3-dpp", "gfx1030", MS_CASE_AS_LLC, "V_ADD3_U32_e64 %3",
     MOVE "%4:vgpr_32 = V_ADD3_U32_e64 %3, %1, %1" EXEC},
    {"carry-is-read", "gfx900", MS_CASE_AS_LLC, "V_ADD_CO_U32_e64 %5",
     MOVE "%4:vgpr_32, %5:sreg_64_xexec = V_ADD_CO_U32_e64 %3, %1, 0" EXEC
          "S_NOP 0, implicit %5\n"},
    {"needs-vop3", "gfx900", MS_CASE_AS_LLC, "V_ADD_F32_e64 2",
     MOVE "%4:vgpr_32 = V_ADD_F32_e64 0, %3, 0, %1, 0, 2" FLOAT},
    {"writes-exec", GFX11, MS_CASE_AS_LLC, "V_CMPX_EQ_U32_nosdst_e64 $exec",
     MOVE "V_CMPX_EQ_U32_nosdst_e64 %3, %1, implicit-def $exec" EXEC},
    {"wrong-operand", GFX11, MS_CASE_AS_LLC, "V_ADD3_U32_e64 %3",
     MOVE "%4:vgpr_32 = V_ADD3_U32_e64 %1, %1, %3" EXEC},
    {"not-commutable", "gfx900", MS_CASE_AS_LLC, "V_LDEXP_F16_e32 %3",
     MOVE "%4:vgpr_32 = V_LDEXP_F16_e32 %1, %3" FLOAT},
    {"used-twice", "gfx900", MS_CASE_AS_LLC, "V_ADD_U32_e32 %3",
     MOVE "%4:vgpr_32 = V_ADD_U32_e32 %3, %3" EXEC},
    {"no-commuted-opcode", "gfx900", MS_CASE_AS_LLC, "V_LSHLREV_B32_e32 %3",
     MOVE "%4:vgpr_32 = V_LSHLREV_B32_e32 %1, %3" EXEC},
    {"commute-illegal", "gfx900", MS_CASE_AS_LLC, "V_ADD_U32_e32 %10",
     MOVE "%4:vgpr_32 = V_ADD_U32_e32 %10, %3" EXEC},
    {"true16", "gfx1100 +real-true16", MS_CASE_AS_LLC, "V_CVT_F16_F32_t16_e64 %3",
     MOVE "%4:vgpr_16 = V_CVT_F16_F32_t16_e64 0, %3, 0, 0, 0" FLOAT},
    {"no-dpp-form", "gfx900", MS_CASE_AS_LLC, "V_READFIRSTLANE_B32 %3",
     MOVE "%4:sreg_32_xm0 = V_READFIRSTLANE_B32 %3" EXEC},
    {"no-old-operand", "gfx900", MS_CASE_AS_LLC, "V_MAC_F32_e32 %1",
     MOVE "%4:vgpr_32 = V_MAC_F32_e32 %3, %0, %1" FLOAT},
    {"no-src2", "gfx900", MS_CASE_AS_LLC, "V_CNDMASK_B32_e64 $vcc",
     MOVE "%4:vgpr_32 = V_CNDMASK_B32_e64 0, %3, 0, %1, $vcc" EXEC},
    {"op-sel", GFX11, MS_CASE_AS_LLC, "V_FMA_MIX_F32 12",
     MOVE "%4:vgpr_32 = V_FMA_MIX_F32 8, %3, 12, %1, 8, %1, 0, 0, 0" FLOAT},
    {"op-sel-hi", GFX11, MS_CASE_AS_LLC, "V_FMA_MIX_F32 0",
     MOVE "%4:vgpr_32 = V_FMA_MIX_F32 8, %3, 0, %1, 8, %1, 0, 0, 0" FLOAT},
    {"illegal-operand", GFX12, MS_CASE_AS_LLC, "V_ADD3_U32_e64 1234",
     MOVE "%4:vgpr_32 = V_ADD3_U32_e64 %3, %1, 1234" EXEC},

    {"folded-twice", "gfx900", MS_CASE_CRASH, "V_ADD_U32_e32",
     MOVE PAIR("%3", "%3") ADD_LOW "%6:vgpr_32 = V_ADD_U32_e32 %5.sub1, %1" EXEC},
    {"used-twice", "gfx900", MS_CASE_AS_LLC, "V_ADD_U32_e32 %5.sub0",
     MOVE PAIR("%3", "%1") "%4:vgpr_32 = V_ADD_U32_e32 %5.sub0, %3" EXEC},
    {"two-lanes", "gfx900", MS_CASE_ILLEGAL, "REG_SEQUENCE %3",
     MOVE ADD PAIR("%3", "%3") "%6:vgpr_32 = V_ADD_U32_e32 %5.sub1, %1" EXEC},
    {"operand-class", "gfx90a", MS_CASE_MALFORMED, "V_ADD_U32_e32 %3",
     "%7:av_32 = COPY %0\n%3:vgpr_32 = V_MOV_B32_dpp %2, %7, 273, 15, 15, 1" EXEC ADD},
    {"old-class", GFX11, MS_CASE_ILLEGAL, "V_LSHLREV_B64_e64 %4",
     MOVE "%4:vreg_64 = V_LSHLREV_B64_e64 %3, %11" EXEC},
    {"old-class", "gfx90a", MS_CASE_ILLEGAL, "V_CVT_F32_F64_e32 %4",
     WIDE_MOVE(337) "%4:vgpr_32 = V_CVT_F32_F64_e32 %3" FLOAT},
    {"operand-mismatch", GFX11, MS_CASE_MALFORMED, "V_CVT_SR_BF8_F16_e64",
     MOVE "%4:vgpr_32 = V_CVT_SR_BF8_F16_e64 0, %3, 0, %0, %1, 0, 0" EXEC},
    {"no-encoding", GFX11, MS_CASE_ILLEGAL, "V_FMA_LEGACY_F32_e64",
     MOVE "%4:vgpr_32 = V_FMA_LEGACY_F32_e64 0, %3, 0, %1, 0, %1, 0, 0" FLOAT},
    {"wrong-encoding", GFX12, MS_CASE_ILLEGAL, "V_DOT4_F32_FP8_FP8",
     MOVE "%4:vgpr_32 = V_DOT4_F32_FP8_FP8 %3, %1, 8, %0, 0, 0" FLOAT},
    {"scalar-src1", GFX11, MS_CASE_ILLEGAL, "V_ADD3_U32_e64 %10",
     MOVE "%4:vgpr_32 = V_ADD3_U32_e64 %3, %10, %1" EXEC},
    {"scalar-src1", GFX11, MS_CASE_ILLEGAL, "V_ADD3_U32_e64 7",
     MOVE "%4:vgpr_32 = V_ADD3_U32_e64 7, %3, %1" EXEC},
    {"lost-definition", "gfx900", MS_CASE_ILLEGAL, "V_ADD_CO_U32_e64 $sgpr4_sgpr5",
     MOVE "%4:vgpr_32, $sgpr4_sgpr5 = V_ADD_CO_U32_e64 %3, %1, 0" EXEC
          "S_NOP 0, implicit $sgpr4\n"},
    {"reversed-opcode", "gfx900", MS_CASE_MENDED, "V_SUB_U32_e32 %3",
     MOVE "%4:vgpr_32 = V_SUB_U32_e32 %1, %3" EXEC},
    {"reversed-opcode", GFX12, MS_CASE_MENDED, "V_SUBREV_U32_e64 %3",
     MOVE "%4:vgpr_32 = V_SUBREV_U32_e64 %3, %1, 1" EXEC},
    {"reversed-opcode", "gfx1030", MS_CASE_MENDED, "V_LSHRREV_B32_e32 %3",
     MOVE "%4:vgpr_32 = V_LSHRREV_B32_e32 %3, %1" EXEC},
    {"sequence-read-whole", "gfx900", MS_CASE_MENDED, "S_NOP %5",
     MOVE PAIR("%3", "%1") ADD_LOW "S_NOP 0, implicit %5\n"},
    {"wrong-half", "gfx900", MS_CASE_MENDED, "V_MOV_B64_PSEUDO 4294967295",
     "%9:vreg_64 = V_MOV_B64_PSEUDO 4294967295" EXEC
     "%3:vgpr_32 = V_MOV_B32_dpp %9.sub1, %0, 273, 14, 15, 0" EXEC
     "%4:vgpr_32 = V_AND_B32_e32 %3, %1" EXEC},
    {"inexact-identity", "gfx900", MS_CASE_MENDED, "V_MUL_U32_U24_e32 %1",
     MASKED_MOVE(1) "%4:vgpr_32 = V_MUL_U32_U24_e32 %3, %1" EXEC "S_NOP 0, implicit %4\n"},
    {"clobbers-vcc", "gfx900", MS_CASE_MENDED, "V_ADD_CO_U32_e64 %5",
     MOVE "$vcc = S_MOV_B64 1\n%4:vgpr_32, %5:sreg_64_xexec = V_ADD_CO_U32_e64 %3, %1, 0" EXEC
          "S_NOP 0, implicit $vcc\n"},
    {"lost-op-sel", GFX12, MS_CASE_MENDED, "V_MINIMUM_F16_fake16_e64 8",
     MOVE "%4:vgpr_32 = V_MINIMUM_F16_fake16_e64 8, %1, 0, %3, 0, 0, 0" EXEC},
};

static void test_every_rule(void) {
  ms_case_assert_covered(&dpp_suite, ms_dpp_rules, MS_DPP_N_RULES, cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_case_add_declines(&dpp_suite, cases, G_N_ELEMENTS(cases));
  g_test_add_func("/gcn-dpp-combine/every-rule", test_every_rule);
  return g_test_run();
}
