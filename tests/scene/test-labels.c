/* What edges say, and what boxes leave out. */
#include "mir/ms-operand-names.h"
#include "ms-scene-test.h"
#include "ms-test.h"
#include "scene/frame/ms-legend.h"

static char *show(const char *triple, const char *body, const MsViewOptions *options) {
  g_autofree char *mir = g_strdup_printf(
      "--- |\n  target triple = \"%s\"\n...\n---\nname: f\nbody: |\n%s", triple, body);
  g_autoptr(MsFunction) function = ms_test_read(mir, NULL);
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  return ms_test_frame_text(stage, options, MS_MOMENT_FINISHED);
}

/* SI_IF names the block that it skips to. */
static void test_divergent_if(void) {
  g_autoptr(MsStage) stage =
      ms_test_stage("bb.0:\n successors: %bb.1(0x60000000), %bb.2(0x20000000)\n"
                    " %1:sreg_64 = SI_IF %0:sreg_64, %bb.2, implicit-def $exec, implicit-def $scc, "
                    "implicit $exec\n S_BRANCH %bb.1\n"
                    "bb.1:\n successors: %bb.2\n S_NOP 0\nbb.2:\n S_ENDPGM 0\n",
                    NULL);
  g_autofree char *text = ms_test_frame_text(stage, NULL, MS_MOMENT_FINISHED);
  ms_assert_holds(text, "then · 75%\n");
  ms_assert_holds(text, " · 25%\n");
  ms_assert_lacks(text, "else");
}

static void test_opposite_condition(void) {
  g_autofree char *text =
      show("x86_64",
           "  bb.0:\n    successors: %bb.2(0x00000800), %bb.1(0x7ffff800)\n    JCC_1 %bb.2, 4, "
           "implicit $eflags\n  bb.1:\n    RET64\n  bb.2:\n    RET64\n",
           NULL);
  ms_assert_holds(text, "\ne · <1%\n");
  ms_assert_holds(text, "\nne · >99%\n");
}

static void test_unwinding(void) {
  g_autofree char *text = show("x86_64",
                               "  bb.0:\n    successors: %bb.1(0x7ffff800), %bb.2(0x00000800)\n    "
                               "CALL64r $rax, CustomRegMask($bh,$bl,$bp)\n    JMP_1 %bb.1\n  "
                               "bb.1:\n    RET64\n  bb.2 (landing-pad):\n    RET64\n",
                               NULL);
  ms_assert_holds(text, "\nunwind\n");
  ms_assert_holds(text, "(landing-pad)");
  ms_assert_holds(text, "CALL64r $rax, regmask\n");
  ms_assert_lacks(text, "99%");
}

static void test_callee_is_demangled(void) {
  g_autofree char *text =
      show("x86_64", "  bb.0:\n    CALL64pcrel32 @_ZNSt6vectorIiSaIiEE5clearEv, csr_64\n", NULL);
  ms_assert_holds(text, "CALL64pcrel32 @std::vector<…>::clear, csr_64\n");
  g_autofree char *rust =
      show("x86_64",
           "  bb.0:\n    CALL64pcrel32 "
           "@\"_ZN4core3ptr23drop_in_place$LT$u8$GT$17h0123456789abcdefE\", csr_64\n",
           NULL);
  ms_assert_holds(rust, "CALL64pcrel32 @core::ptr::drop_in_place<…>, csr_64\n");
}

static bool has_hot_path(const char *weights) {
  g_autofree char *body = g_strdup_printf("bb.0:\n successors: %s\n S_CBRANCH_SCC1 %%bb.2, "
                                          "implicit $scc\nbb.1:\n S_ENDPGM 0\nbb.2:\n S_ENDPGM 0\n",
                                          weights);
  g_autoptr(MsStage) stage = ms_test_stage(body, NULL);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_autoptr(MsScene) scene = ms_frame_new(placement, MS_MOMENT_FINISHED, NULL);
  return scene->legend & MS_LEGEND_HOT;
}

static void test_hot_path(void) {
  g_assert_true(has_hot_path("%bb.1(0x78000000), %bb.2(0x08000000)"));
  g_assert_false(has_hot_path("%bb.1(0x40000000), %bb.2(0x40000000)"));
  g_assert_false(has_hot_path("%bb.1, %bb.2"));
}

static void test_debug_rows_fold(void) {
  const char *body = "  bb.0:\n    frame-setup CFI_INSTRUCTION def_cfa_offset 16\n    $eax = "
                     "MOV32ri 1\n    DBG_VALUE $eax, $noreg\n    RET64\n";
  g_autofree char *folded = show("x86_64", body, NULL);
  ms_assert_holds(folded, "$eax = MOV32ri 1\nRET64\n");
  ms_assert_holds(folded, "2 debug or CFI rows");
  ms_assert_lacks(folded, "DBG_VALUE");
  g_autofree char *whole = show("x86_64", body, &(MsViewOptions){.unfold_all = true});
  ms_assert_holds(whole, "DBG_VALUE");
  ms_assert_lacks(whole, "CFI rows");
}

static void test_operand_names(void) {
  static const char *const rows[][3] = {
      {"x86_64", "MOV32mr $rdi, 4, $rsi, 8, $noreg, $eax", "base scale index disp segment -"},
      {"x86_64", "$eax = ADD32rm $eax, %stack.0, 1, $noreg, 0, $noreg",
       "- - base scale index disp segment"},
      {"aarch64", "STRWui $w0, $x1, 2", "value base offset"},
      {"aarch64", "$w0 = LDRWroX $x1, $x2, 0, 1", "- base index extend shift"},
      {"riscv64", "$x10, $x11 = PseudoAtomicLoadNand32 $x12, $x13, 7", "- - - - -"},
      {"riscv64", "$x10 = LW $x11, 8", "- base offset"},
      {"amdgcn", "$sgpr0 = S_LOAD_DWORD_IMM $sgpr4_sgpr5, 16, 0", "sdst sbase offset cpol"},
      {"amdgcn", "GLOBAL_STORE_DWORD $vgpr0_vgpr1, $vgpr2, 0, 0", "vaddr vdata offset cpol"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *mir =
        g_strdup_printf("--- |\n  target triple = \"%s\"\n...\n---\nname: f\nstack: [{id: 0, size: "
                        "4}]\nbody: |\n  bb.0:\n    %s\n",
                        rows[i][0], rows[i][1]);
    g_autoptr(MsFunction) function = ms_test_read(mir, NULL);
    const MsInstr *instr = function->blocks[0]->instrs[0];
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t k = 0; k < instr->n_operands; k++)
      g_string_append_printf(names, k ? " %s" : "%s",
                             ms_operand_name(ms_target_arch(function->target), instr, k) ?: "-");
    g_assert_cmpstr(names->str, ==, rows[i][2]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/labels/divergent-if", test_divergent_if);
  g_test_add_func("/labels/opposite-condition", test_opposite_condition);
  g_test_add_func("/labels/unwinding", test_unwinding);
  g_test_add_func("/labels/callee", test_callee_is_demangled);
  g_test_add_func("/labels/hot-path", test_hot_path);
  g_test_add_func("/labels/debug-rows-fold", test_debug_rows_fold);
  g_test_add_func("/labels/operand-names", test_operand_names);
  return g_test_run();
}
