/* The static checks: rounding modes, reads of registers that hold nothing, and stray control. */
#include "ms-pairs.h"
#include "ms-test.h"

#define RTZ "S_SETREG_IMM32_B32 3, 2177, implicit-def $mode, implicit $mode\n"
#define RNE "S_SETREG_IMM32_B32 0, 2177, implicit-def $mode, implicit $mode\n"
#define INTERP "$vgpr1 = V_INTERP_P1LL_F16 0, $vgpr0, 2, 1, 0, 0, 0\n"
#define FRACT "$vgpr4_vgpr5 = V_FRACT_F64_e32 0\n"
#define PSEUDO "$vgpr1 = FPTRUNC_ROUND_F16_F32_PSEUDO $vgpr0, 3\n"
#define CVT "$vgpr1 = V_CVT_F16_F32_e32 $vgpr0\n"
#define END "S_ENDPGM 0\n"
#define JOIN \
  "+" RTZ INTERP "S_CBRANCH_VCCZ %bb.2, implicit undef $vcc\nbb.1:\n+" RNE FRACT "bb.2:\n"

static const MsPatchCase modes[] = {
    {"join", "wrong-mode", JOIN FRACT END,
     "On bb.0 → bb.2, V_FRACT_F64_e32 runs in RTZ. It needs RNE."},
    {"join-mended", "modes-hold", JOIN "+" RNE FRACT END},
    {"back-edge", "wrong-mode",
     "bb.0:\nbb.1:\nliveins: $vgpr0\n" FRACT "+" RTZ INTERP "S_BRANCH %bb.1\n", "bb.1 → bb.1"},
    {"return", "wrong-mode", "+" RTZ INTERP "SI_RETURN\n", "SI_RETURN runs in RTZ"},
    {"one-bit", "wrong-mode", "+S_SETREG_IMM32_B32 1, 129\n" INTERP END, "runs in RTP"},
    {"own-choice", "modes-hold", "+" RTZ INTERP "S_SETREG_B32 $sgpr2, 2177\n" FRACT END},
    {"round-mode", "modes-hold", "+" RTZ INTERP "S_ROUND_MODE 4\n" FRACT END},
    {"unreachable", "modes-hold", "+" RTZ INTERP END "bb.1:\n" FRACT END},
    {"respelled-vcc", "same-behaviour",
     "+" RTZ INTERP
     "S_CBRANCH_EXECNZ %bb.2\nbb.1:\n-V_CMP_EQ_U32_e32 0, undef $vgpr0, implicit-def $vcc\n"
     "+V_CMP_EQ_U32_e32 0, undef $vgpr0, implicit-def $vcc_lo\nbb.2:\n" END,
     NULL, "gfx1030"},
    {"pseudo-without-write", "wrong-mode", "-" PSEUDO "+" CVT END, "It needs RTZ."},
    {"conversion-after-pseudo", "wrong-mode", "+" RTZ "-" PSEUDO "+" CVT CVT END, "It needs RNE."},
    {"before-the-pass", "nothing-compared", INTERP "+$vgpr9 = V_MOV_B32_e32 0\n" END},
    {"after-the-pass", "wrong-mode", RTZ INTERP "-" RNE FRACT END, "runs in RTZ"},
    {"after-lowering", "nothing-compared", RTZ CVT "+$vgpr9 = V_MOV_B32_e32 0\n" END},
};

#define DEF "%0:vgpr_32 = COPY $vgpr0\n"
#define BRANCH "S_CBRANCH_SCC1 %bb.2, implicit undef $scc\nbb.1:\n"

static const MsPatchCase reads[] = {
    {"killed-stack-pointer", "same-behaviour",
     "-$sgpr2 = S_MOV_B32 $sgpr32\n+$sgpr2 = S_MOV_B32 killed $sgpr32\n"
     "S_ENDPGM 0, implicit $sgpr32, implicit $vgpr0\n"},
    {"kill", "read-after-kill",
     DEF "-%1:vgpr_32 = COPY %0\n+%1:vgpr_32 = COPY killed %0\nS_ENDPGM 0, implicit %0\n",
     "S_ENDPGM reads %0 after COPY"},
    {"kill-on-one-path", "read-after-kill",
     DEF BRANCH
     "-S_NOP 0, implicit %0\n+S_NOP 0, implicit killed %0\nbb.2:\nS_ENDPGM 0, implicit %0\n",
     "bb.1 → bb.2"},
    {"kill-in-a-loop", "read-after-kill",
     DEF "bb.1:\n-S_NOP 0, implicit %0\n+S_NOP 0, implicit killed %0\nS_BRANCH %bb.1\n",
     "bb.1 → bb.1"},
    {"last-use", "same-behaviour",
     DEF "-S_ENDPGM 0, implicit %0\n+S_ENDPGM 0, implicit killed %0\n"},
    {"physical-kill", "read-after-kill",
     "-$vgpr3 = COPY $vgpr0\n+$vgpr3 = COPY killed $vgpr0\nS_ENDPGM 0, implicit $vgpr0\n"},
    {"dead-scc", "read-after-kill",
     "-S_CMP_EQ_U32 $sgpr2, 0, implicit-def $scc\n+S_CMP_EQ_U32 $sgpr2, 0, implicit-def dead $scc\n"
     "$sgpr3 = S_CSELECT_B32 0, 1, implicit $scc\n" END},
    {"half-a-tuple", "same-behaviour",
     "-$vgpr3 = COPY $vgpr0\n+$vgpr3 = COPY killed $vgpr0\nS_ENDPGM 0, implicit $vgpr0_vgpr1\n"},
    {"undefined-on-one-path", "read-before-definition",
     "-" DEF BRANCH "+" DEF "bb.2:\n%1:vgpr_32 = COPY %0\n" END, "bb.0 → bb.2"},
    {"physical-undefined", "read-before-definition",
     "-$vgpr7 = COPY $vgpr0\n$vgpr8 = COPY $vgpr7\n" END},
    {"already-in-the-input", "nothing-compared",
     "$vgpr8 = COPY $vgpr7\n+$vgpr9 = COPY $vgpr7\n" END},
};

#define STORE "GLOBAL_STORE_DWORD $vgpr0_vgpr1, $vgpr2, 0, 0\n"
#define DEALLOC "S_SENDMSG 3, implicit $exec, implicit $m0\n"
#define ALLOCATE(count) "S_ALLOC_VGPR " #count ", implicit-def $scc\n"
#define TO_THIRD "bb.0:\nsuccessors: %bb.2\nliveins: $vgpr0, $vgpr1, $vgpr2\n"
#define LIVE "liveins: $vgpr0, $vgpr1, $vgpr2\n"

static const MsPatchCase flow[] = {
    {"branch-dropped", "missing-branch",
     TO_THIRD "-S_BRANCH %bb.2\nbb.1:\n" END "bb.2:\n" LIVE STORE END,
     "bb.0 has no branch to bb.2"},
    {"second-branch-dropped", "missing-branch",
     "bb.0:\nsuccessors: %bb.1, %bb.2\n" LIVE "S_CBRANCH_SCC1 %bb.1, implicit undef $scc\n"
     "-S_BRANCH %bb.2\nbb.1:\n" END "bb.2:\n" LIVE STORE END,
     "bb.0 has no branch to bb.2"},
    {"branch-to-the-next-dropped", "same-behaviour",
     TO_THIRD "-S_BRANCH %bb.2\nbb.2:\n" LIVE STORE END},
    {"no-branch-in-the-input", "same-behaviour",
     TO_THIRD "+$vgpr3 = COPY $vgpr2\nbb.1:\n" END "bb.2:\n" LIVE STORE END},
    {"release-at-the-end", "same-behaviour", STORE "+" DEALLOC END, .cpu = "gfx1100"},
    {"release-too-early", "use-after-release", "+" DEALLOC STORE END,
     "GLOBAL_STORE_DWORD uses $vgpr0_vgpr1", "gfx1100"},
    {"no-vgprs-at-the-end", "same-behaviour", STORE "+" ALLOCATE(0) END, .cpu = "gfx1200"},
    {"no-vgprs-too-early", "use-after-release", "+" ALLOCATE(0) STORE END, .cpu = "gfx1200"},
    {"old-values-in-new-vgprs", "use-after-release", "+" ALLOCATE(0) ALLOCATE(32) STORE END,
     .cpu = "gfx1200"},
    {"new-values-in-new-vgprs", "same-behaviour",
     "+" ALLOCATE(0) ALLOCATE(
         32) "$vgpr0_vgpr1 = COPY $sgpr0_sgpr1\n$vgpr2 = V_MOV_B32_e32 1, implicit $exec\n" STORE
         END,
     .cpu = "gfx1200"},
    {"release-a-block-too-early", "use-after-release", "+" DEALLOC "bb.1:\nbb.2:\n" LIVE STORE END,
     "In bb.2", "gfx1100"},
};

static void test_finding(void) {
  g_autoptr(MsVerdict) verdict = ms_check_patch("gfx900", NULL, JOIN FRACT END);
  g_autoptr(MsStage) again = ms_check_statically(verdict->stage);
  g_assert_cmpuint(again->n_findings, ==, 1);
  const MsFinding *finding = &again->findings[0];
  const MsBlock *join = again->after->blocks[2];
  g_assert_cmpstr(finding->title, ==, "Wrong rounding mode");
  g_assert_cmpstr(finding->note, ==, "runs in RTZ via bb.0");
  g_assert_cmpuint(finding->instr, ==, join->instrs[0]->id);
  g_assert_cmpuint(finding->n_path, ==, 2);
  g_assert_cmpuint(finding->path[1], ==, join->id);
}

/* Only the pass's name tells that a write is missing where none was added. */
static void test_named_pass(void) {
  g_autoptr(MsVerdict) named = ms_check_patch("gfx900", "si-mode-register", INTERP END);
  g_autoptr(MsVerdict) unnamed = ms_check_patch("gfx900", NULL, INTERP END);
  g_assert_cmpstr(named->rule, ==, "wrong-mode");
  g_assert_cmpstr(unnamed->rule, ==, "unchanged");
}

static void test_strictfp(void) {
  g_autoptr(MsFunction) function =
      ms_test_read("--- |\n  define void @f() strictfp { ret void }\n...\n---\nname: f\nbody: |\n  "
                   "bb.0:\n    " INTERP,
                   "gfx900");
  g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register", function);
  g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
  g_assert_cmpint(verdict->kind, ==, MS_VERDICT_OK);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_add_patch_cases("/modes", modes, G_N_ELEMENTS(modes));
  ms_add_patch_cases("/reads", reads, G_N_ELEMENTS(reads));
  ms_add_patch_cases("/flow", flow, G_N_ELEMENTS(flow));
  g_test_add_func("/finding", test_finding);
  g_test_add_func("/named-pass", test_named_pass);
  g_test_add_func("/strictfp", test_strictfp);
  return g_test_run();
}
