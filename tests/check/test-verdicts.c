/* Verdicts on small rewrites, right and wrong. */
#include "check/lanes/ms-lanes.h"
#include "ms-pairs.h"
#include "ms-test.h"
#include "target/ms-amdgpu.h"

#define SHOW "S_ENDPGM 0, implicit $vgpr3\n"
#define STORE_1 "GLOBAL_STORE_DWORD $vgpr0_vgpr1, $vgpr2, 0, 0\n"
#define STORE_2 "GLOBAL_STORE_DWORD $vgpr0_vgpr1, $vgpr0, 4, 0\n"
#define SHIFTED(old, masks) \
  "-%1:vgpr_32 = V_MOV_B32_e32 " old "\n-%2:vgpr_32 = V_MOV_B32_dpp %1, $vgpr0, 273, " masks "\n"
#define END "S_ENDPGM 0\n"
#define INDEX_ON(mode) "S_SET_GPR_IDX_ON 1, " mode "\n"
#define INDEXED_READ "$vgpr3 = V_MOV_B32_indirect_read undef $vgpr0, implicit $vgpr0_vgpr1\n"
#define BELOW(predicate, bound) "S_CMP_" predicate "_U32 $sgpr2, " bound ", implicit-def $scc\n"
#define SELECT "$sgpr3 = S_CSELECT_B32 1, 2, implicit $scc\nS_ENDPGM 0, implicit $sgpr3\n"
#define SQUARE "$vgpr3 = V_MUL_F32_e64 0, $sgpr2, 0, $sgpr2, 0, 0\n"
#define SCALE(power) "+$vgpr3 = V_LDEXP_F32_e64 0, $vgpr3, 0, " power ", 0, 0\n"
#define RARELY "S_CMP_EQ_U32 $sgpr2, 123456, implicit-def $scc\n"

static const MsPatchCase cases[] = {
    {"commuted", "same-behaviour",
     "-$vgpr3 = V_SUB_U32_e64 $vgpr0, $vgpr1, 0\n+$vgpr3 = V_SUBREV_U32_e32 $vgpr1, $vgpr0\n" SHOW},
    {"swapped", "wrong-value",
     "-$vgpr3 = V_SUB_U32_e32 $vgpr0, $vgpr1\n+$vgpr3 = V_SUB_U32_e32 $vgpr1, $vgpr0\n" SHOW,
     "reads $vgpr3 = "},
    {"word-of-a-tuple", "wrong-value",
     "+$vgpr1 = V_NOT_B32_e32 $vgpr1\nS_ENDPGM 0, implicit $vgpr0_vgpr1\n", "reads $vgpr1 = "},
    {"refines-undefined", "same-behaviour",
     "-$vgpr3 = IMPLICIT_DEF\n+$vgpr3 = V_MOV_B32_e32 1\n"
     "S_ENDPGM 0, implicit $vgpr3, implicit $vgpr0\n"},
    {"nothing-defined", "nothing-compared",
     "-$vgpr3 = IMPLICIT_DEF\n+$vgpr3 = V_MOV_B32_e32 1\n" SHOW},
    {"becomes-undefined", "wrong-value",
     "-%0:vgpr_32 = V_MOV_B32_e32 1\n+%0:vgpr_32 = IMPLICIT_DEF\nS_ENDPGM 0, implicit %0\n",
     "= undef"},
    {"another-encoding", "same-behaviour",
     SHIFTED("0", "15, 15, 1") "-$vgpr3 = V_SIN_F32_e64 1, %2, 0, 0\n+$vgpr3 = V_SIN_F32_dpp undef "
                               "$vgpr3, 1, $vgpr0, 273, 15, 15, 1\n" SHOW},
    {"unknown-loses-a-modifier", "not-modelled",
     "-$vgpr3 = V_EXP_LEGACY_F32_e64 1, $vgpr0, 0, 0\n"
     "+$vgpr3 = V_EXP_LEGACY_F32_e32 $vgpr0\n" SHOW},
    {"unknown-reads-another-value", "not-modelled",
     "+$vgpr0 = V_NOT_B32_e32 $vgpr0\n$vgpr3 = V_EXP_LEGACY_F32_e32 $vgpr0\n" SHOW},
    {"wrong-after-unknown", "wrong-value",
     "$vgpr3 = V_EXP_LEGACY_F32_e32 $vgpr0\n+$vgpr3 = V_NOT_B32_e32 $vgpr3\n" SHOW},
    {"unknown-folded", "not-modelled",
     "-$vgpr3 = V_EXP_LEGACY_F32_e32 0\n+$vgpr3 = V_MOV_B32_e32 0\n" SHOW, "V_EXP_LEGACY_F32_e32"},
    {"class-with-dpp", "same-behaviour",
     SHIFTED("0", "15, 15, 1") "-V_CMP_CLASS_F32_e32 %2, $vgpr1, implicit-def $vcc_lo\n"
                               "+V_CMP_CLASS_F32_e32_dpp 0, $vgpr0, $vgpr1, 273, 15, 15, 1, "
                               "implicit-def $vcc_lo\nS_ENDPGM 0, implicit $vcc_lo\n",
     NULL, "gfx1100"},
    {"identity", "same-behaviour",
     SHIFTED("-1", "5, 15, 0") "-$vgpr3 = V_AND_B32_e32 %2, $vgpr1\n+$vgpr3 = V_AND_B32_dpp "
                               "$vgpr1, $vgpr0, $vgpr1, 273, 5, 15, 0\n" SHOW},
    {"identity-for-small-numbers-only", "wrong-value",
     SHIFTED("1", "5, 15, 0") "-$vgpr3 = V_MUL_U32_U24_e32 %2, $vgpr1\n+$vgpr3 = V_MUL_U32_U24_dpp "
                              "$vgpr1, $vgpr0, $vgpr1, 273, 5, 15, 0\n" SHOW},
    {"reversed-dpp", "reversed-dpp",
     SHIFTED("0", "15, 15, 1") "-$vgpr3 = V_SUB_U32_e32 $vgpr1, %2\n+$vgpr3 = V_SUBREV_U32_dpp "
                               "undef $vgpr3, $vgpr0, $vgpr1, 273, 15, 15, 1\n" SHOW},
    {"reversed-float-dpp", "same-behaviour",
     SHIFTED("0", "15, 15, 1") "-$vgpr3 = V_SUB_F32_e32 $vgpr1, %2\n+$vgpr3 = V_SUBREV_F32_dpp "
                               "undef $vgpr3, 0, $vgpr0, 0, $vgpr1, 273, 15, 15, 1\n" SHOW},
    {"store-dropped", "wrong-value", "-" STORE_1 "S_ENDPGM 0\n", "Nothing stores to global memory"},
    {"end-dropped", "wrong-path", STORE_1 "-" END, "S_ENDPGM"},
    {"scaled-past-the-least-float", "wrong-value", SQUARE SCALE("-12") SCALE("12") SHOW},
    {"scaled-past-the-greatest-float", "wrong-value", SQUARE SCALE("12") SCALE("-12") SHOW},
    {"stores-reordered", "same-behaviour", "-" STORE_1 STORE_2 "+" STORE_1 "S_ENDPGM 0\n"},
    {"load-of-another-address", "wrong-value",
     "-$vgpr3 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 0, 0\n+$vgpr3 = GLOBAL_LOAD_DWORD $vgpr1_vgpr2, 0, "
     "0\n" SHOW},
    {"spill", "same-behaviour",
     "+SI_SPILL_V32_SAVE $vgpr0, %stack.0, $sgpr32, 0\n+$vgpr3 = SI_SPILL_V32_RESTORE %stack.0, "
     "$sgpr32, 0\n-$vgpr3 = COPY $vgpr0\n" SHOW},
    {"condition", "wrong-path",
     "-%0:sreg_64 = V_CMP_LT_U32_e64 $vgpr0, $vgpr1\n+%0:sreg_64 = V_CMP_LE_U32_e64 $vgpr0, "
     "$vgpr1\n%1:sreg_64 = SI_IF %0, %bb.2\nbb.1:\nbb.2:\nS_ENDPGM 0\n",
     "SI_IF reads %0 = 1"},
    {"refined-condition", "same-behaviour",
     "-%0:sreg_64 = IMPLICIT_DEF\n+%0:sreg_64 = S_MOV_B64 0\n%1:sreg_64 = SI_IF %0, "
     "%bb.2\nbb.1:\nS_NOP 0, implicit $exec\nbb.2:\nS_ENDPGM 0\n"},
    {"rare-block", "wrong-value",
     RARELY "S_CBRANCH_SCC0 %bb.2, implicit $scc\nbb.1:\n-S_NOP 0, implicit $sgpr0\n+S_NOP 0, "
            "implicit $sgpr1\nbb.2:\nS_ENDPGM 0\n",
     "The wave went along"},
    {"never-runs", "not-covered",
     "S_CBRANCH_EXECNZ %bb.2\nbb.1:\n+$sgpr2 = S_MOV_B32 0\nbb.2:\nS_ENDPGM 0, implicit $sgpr2\n",
     "bb.1"},
    {"runs-alone", "same-behaviour",
     "S_CBRANCH_EXECNZ %bb.2\nbb.1:\n-$sgpr2 = S_LSHL_B32 $sgpr0, 1\n+$sgpr2 = S_MUL_I32 $sgpr0, "
     "2\nbb.2:\nS_ENDPGM 0, implicit $sgpr2\n",
     "1 ran only alone"},
    {"loses-lanes-alone", "not-covered",
     "S_CBRANCH_EXECNZ %bb.2\nbb.1:\n-$exec = S_OR_B64 $exec, $sgpr0_sgpr1\nbb.2:\n"
     "S_ENDPGM 0, implicit $vgpr0\n"},
    {"forced-mask", "wrong-value",
     "$vgpr3 = V_MUL_LO_U32_e64 $vgpr0, $vgpr0\n$vcc = V_CMP_EQ_U32_e64 $vgpr3, 3\n$exec = "
     "S_AND_B64 $exec, $vcc\n+$vgpr3 = V_NOT_B32_e32 $vgpr3\n" SHOW},
    {"past-a-trap", "wrong-value",
     "bb.0:\nliveins: $vgpr3\nS_CBRANCH_EXECNZ %bb.2\nbb.1:\nliveins: $vgpr3\n+$vgpr3 = "
     "V_NOT_B32_e32 $vgpr3\n" SHOW "bb.2:\nS_TRAP 2\nS_ENDPGM 0\n",
     "steered"},
    {"hazard-nop-dropped", "out-of-scope", "-S_NOP 1\n" STORE_1 "S_ENDPGM 0\n", "Hazards"},
    {"cache-policy", "out-of-scope",
     "-GLOBAL_STORE_DWORD $vgpr0_vgpr1, $vgpr2, 0, 1\n+" STORE_1 "S_ENDPGM 0\n", "Caches"},
    {"trap-dropped", "not-modelled", "-S_TRAP 2\n" STORE_1 END, "S_TRAP"},
    {"trap-added", "not-modelled", "+S_TRAP 2\n" STORE_1 END, "S_TRAP"},
    {"unknown-opcode-altered", "not-modelled", "-S_FUTURE 1\n+S_FUTURE 2\n" STORE_1 END},
    {"traps-merged", "same-behaviour",
     "bb.0:\nliveins: $sgpr2\nS_CMP_EQ_U32 $sgpr2, 1, implicit-def $scc\n"
     "S_CBRANCH_SCC1 %bb.2, implicit $scc\nbb.1:\n-S_TRAP 2\nS_BRANCH %bb.3\nbb.2:\n-S_TRAP 2\n"
     "bb.3:\nliveins: $sgpr2\n+S_TRAP 2\nS_ENDPGM 0, implicit $sgpr2\n"},
    {"assembly-altered", "not-modelled",
     "-INLINEASM &\"s_nop 0\", 1\n+INLINEASM &\"s_nop 1\", 1\n" STORE_1 END},
    {"fence-dropped", "out-of-scope", STORE_1 "-ATOMIC_FENCE 5, 2\n" END, "other waves"},
    {"export-wait-dropped", "out-of-scope",
     "EXP 0, $vgpr0, $vgpr0, $vgpr0, $vgpr0, -1, 0, 15\n-S_WAITCNT 53007\n"
     "$vgpr0 = V_MOV_B32_e32 0\n" END,
     "counter"},
    {"mode-from-the-first-lane", "same-behaviour",
     "-%0:sreg_32 = COPY $vgpr0\n+%0:sreg_32 = V_READFIRSTLANE_B32 $vgpr0\nS_SETREG_B32 %0, "
     "6401\n" END},
    {"index-mode-left-on", "wrong-value",
     INDEX_ON("1") INDEXED_READ "-S_SET_GPR_IDX_OFF\n$vgpr3 = V_NOT_B32_e32 $vgpr3\n" SHOW},
    {"index-mode-for-the-result", "wrong-value",
     "-" INDEX_ON("1") "+" INDEX_ON("8") INDEXED_READ "S_SET_GPR_IDX_OFF\n" SHOW},
    {"index-mode-kept-on", "same-behaviour",
     INDEX_ON("1") INDEXED_READ "-S_SET_GPR_IDX_OFF\n-" INDEX_ON("1") INDEXED_READ
     "S_SET_GPR_IDX_OFF\n" SHOW},
    {"bound-included", "wrong-value", "-" BELOW("LT", "1000") "+" BELOW("LE", "1000") SELECT},
    {"bound-of-a-late-round", "wrong-value",
     "bb.0:\n$sgpr4 = S_MOV_B32 0\n$sgpr6 = S_MOV_B32 0\nbb.1:\n$sgpr5 = S_MOV_B32 20\n"
     "bb.2:\n$sgpr5 = S_SUB_I32 $sgpr5, 1\nS_CMP_LG_U32 $sgpr5, 0\nS_CBRANCH_SCC1 %bb.2\n"
     "bb.3:\n$sgpr4 = S_ADD_I32 $sgpr4, 1\n-S_CMP_EQ_U32 $sgpr4, 100\n+S_CMP_EQ_U32 $sgpr4, 101\n"
     "$sgpr6 = S_CSELECT_B32 $sgpr4, $sgpr6\nS_CMP_LT_U32 $sgpr4, $sgpr2\nS_CBRANCH_SCC1 %bb.1\n"
     "bb.4:\nS_ENDPGM 0, implicit $sgpr6\n"},
    {"replay-mode", "same-behaviour", "+S_SETREG_IMM32_B32 1, 1601\n" SQUARE SHOW,
     .cpu = "gfx1250"},
    {"replay-mode-dropped", "not-modelled", "-S_SETREG_IMM32_B32 1, 1601\n" SQUARE SHOW,
     .cpu = "gfx1250"},
    {"bound-respelled", "same-behaviour", "-" BELOW("LT", "1000") "+" BELOW("LE", "999") SELECT},
    {"phi-without-operands", "same-behaviour", "PHI\n+$vgpr3 = COPY $vgpr0\n" STORE_1 END},
    {"never-ends", "unfinished", "bb.0:\nbb.1:\n+S_BRANCH %bb.1\n-S_ENDPGM 0\n"},
    {"other-inputs", "other-inputs",
     "bb.0:\n-liveins: $vgpr0\n+liveins: $vgpr1\n-$vgpr3 = COPY $vgpr0\n+$vgpr3 = COPY "
     "$vgpr1\n" SHOW},
    {"generic", "cannot-run", "+%0:_(s32) = G_IMPLICIT_DEF\nS_ENDPGM 0\n", "%0"},
    /* What llc 22's si-optimize-exec-masking does: the new instruction inverts the other operand.
     */
    {"andn2-saveexec", "wrong-value",
     "-$sgpr4_sgpr5 = COPY $exec\n-$exec = S_ANDN2_B64 $sgpr4_sgpr5, $sgpr0_sgpr1\n+$sgpr4_sgpr5 = "
     "S_ANDN2_SAVEEXEC_B64 $sgpr0_sgpr1\n" STORE_1 "S_ENDPGM 0\n"},
};

static void test_cancelled(void) {
  g_autoptr(MsVerdict) verdict = ms_check_patch("gfx900", NULL, cases[0].text);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_assert_null(ms_check(verdict->stage, cancellable));
}

/* Any opcode with any operands gets a verdict. */
static void append_junk(GString *text, const MsOpcode *opcode) {
  static const char *const operands[] = {
      "%0",
      "%1",
      "%2",
      "%1.sub1",
      "%0.hi16",
      "undef %3",
      "$vgpr0",
      "$vcc",
      "$exec",
      "$scc",
      "$noreg",
      "$sgpr0_sgpr1",
      "$vgpr0_vgpr1_vgpr2_vgpr3",
      "0",
      "1",
      "-1",
      "273",
      "9223372036854775807",
      "%bb.0",
      "%bb.1",
      "@g",
      "%subreg.sub0",
      "%stack.0",
  };
  uint32_t n_defs = MIN(ms_opcode_n_defs(opcode), 2);
  g_string_append_printf(text, "%s%s%s", g_test_rand_bit() ? "+" : "",
                         (const char *[]){"", "%0 = ", "%1, %2 = "}[n_defs],
                         ms_opcode_name(opcode));
  for (uint32_t i = n_defs; i < ms_opcode_n_operands(opcode) + (g_test_rand_int() % 8 == 0); i++)
    g_string_append_printf(text, "%s %s", i > n_defs ? "," : "",
                           operands[g_test_rand_int_range(0, G_N_ELEMENTS(operands))]);
  g_string_append_c(text, '\n');
}

static void test_junk(void) {
  g_autoptr(GPtrArray) opcodes = g_ptr_array_new();
  const MsOpcode *opcode;
  for (size_t i = 0; (opcode = ms_arch_nth_opcode(ms_amdgpu_arch(), i)); i++)
    if (!strstr(ms_opcode_name(opcode), "_gfx") &&
        !g_str_has_prefix(ms_opcode_name(opcode), "IMAGE") &&
        !g_str_has_suffix(ms_opcode_name(opcode), "_vi"))
      g_ptr_array_add(opcodes, (void *)opcode);
  uint32_t stride = g_test_thorough() ? 1 : 7;
  for (uint32_t i = g_test_rand_int_range(0, (int)stride); i < opcodes->len; i += stride) {
    g_autoptr(GString) text = g_string_new("+%0:vgpr_32 = COPY $vgpr0\n%1:sreg_64 = COPY $exec\n"
                                           "%2:vreg_1 = COPY %1\n-%0:vgpr_32 = COPY $vgpr1\n");
    append_junk(text, opcodes->pdata[i]);
    g_string_append(text, "bb.1:\nS_ENDPGM 0, implicit %0, implicit %1, implicit %2\n");
    g_string_replace(text, "%bb.0", g_test_rand_int() % 32 ? "%bb.1" : "%bb.0", 0);
    g_autoptr(MsVerdict) verdict = ms_check_patch("gfx900", NULL, text->str);
    g_assert_cmpstr(verdict->summary, !=, "");
    g_autoptr(MsWitness) witness = ms_witness_new(verdict, MS_NO_REG);
    g_assert_cmpint(witness != NULL, ==, verdict->difference != NULL);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_add_patch_cases("/verdicts", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/cancelled", test_cancelled);
  g_test_add_func("/junk", test_junk);
  return g_test_run();
}
