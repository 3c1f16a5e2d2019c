/* What the reader makes of each form of MIR. */

#include "ms-test.h"

#include "mir/ms-printer.h"

static MsFunction *read_line(const char *line) {
  g_autofree char *body = g_strconcat("bb.0:\n  ", line, "\nbb.1:\n", NULL);
  return ms_test_read_body(body, "gfx900");
}

static void assert_prints_as(const char *line, const char *expected) {
  g_autoptr(MsFunction) function = read_line(line);
  g_assert_cmpuint(function->blocks[0]->n_instrs, ==, 1);
  g_autofree char *printed = ms_instr_to_string(function->blocks[0]->instrs[0]);
  g_assert_cmpstr(printed, ==, expected);
}

static void test_round_trip(void) {
  static const char *const lines[] = {
      "%1:vgpr_32 = nofpexcept V_ADD_F32_e32 killed %0.sub1, undef %x, implicit $mode, implicit "
      "$exec",
      "dead early-clobber renamable $sgpr0, $vcc = NOT_AN_OPCODE -9223372036854775808, $noreg",
      "%2:_(<2 x p1>) = nuw nsw G_LOAD %1(p0), debug-location !7 :: (load (s32) from `i32* undef`, "
      "align 2)",
      "INLINEASM &\"a, b; {c}\", 1 /* sideeffect */, 10 /* regdef */, def %0, 9, %0(tied-def 3), "
      "!4",
      "frame-setup CFI_INSTRUCTION llvm_def_aspace_cfa $sgpr32, 0, 6, debug-location !3",
      "DBG_VALUE $vgpr0, $noreg, !12, !DIExpression(DW_OP_constu, 4), debug-location "
      "!DILocation(line: 1, scope: !2)",
      "SI_CALL target-flags(amdgpu-rel32-lo) @\"a b\" + 4, CustomRegMask($vgpr0,$vgpr1), "
      "implicit-def $scc",
      "S_NOP 0, pre-instr-symbol <mcsymbol .Lpre>, pcsections !{!\"a\", !1}",
      "KILL debug-location !1",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
    assert_prints_as(lines[i], lines[i]);
}

static void test_loose_spelling(void) {
  assert_prints_as("%0 : vgpr_32=COPY   $vgpr0 ; a comment", "%0:vgpr_32 = COPY $vgpr0");
  assert_prints_as("S_BRANCH\t%bb.1.name /* why */", "S_BRANCH %bb.1");
  assert_prints_as("S_NOP 18446744073709551615, _,", "S_NOP -1, $noreg");
  assert_prints_as("%0:_(s32) = COPY $vgpr0(s32) ::", "%0:_(s32) = COPY $vgpr0(s32)");
  assert_prints_as("COPY def $vgpr0, $vgpr1", "$vgpr0 = COPY $vgpr1");
}

static void test_operand_kinds(void) {
  g_autoptr(MsFunction) function =
      read_line("X $vgpr3, -4, %bb.1, i64 7, half 0xH3C00, %subreg.sub0, %fixed-stack.1, %const.0, "
                "%jump-table.2, @g, &s, blockaddress(@f, %ir-block.b), csr_amdgpu, !9, "
                "intrinsic(@llvm.trap), intpred(eq), shufflemask(0, undef)");
  const MsInstr *instr = function->blocks[0]->instrs[0];
  g_assert_cmpuint(instr->n_operands, ==, MS_OPERAND_OTHER + 1);
  for (uint32_t i = 0; i < instr->n_operands; i++)
    g_assert_cmpint(instr->operands[i].kind, ==, (int)i);
  g_assert_true(ms_reg_is_physical(instr->operands[0].reg));
  g_assert_cmpint(instr->operands[1].imm, ==, -4);
  g_assert_cmpuint(instr->operands[2].block, ==, function->blocks[1]->id);
}

static void test_opaque(void) {
  g_autoptr(MsFunction) function =
      ms_test_read_body("bb.0:\n"
                        "  $vgpr0 = V_MOV_B32_e32 1, implicit $exec\n"
                        "  $vgpr0 = V_ADD_U32_e64 1, $vgpr1, implicit $exec\n"
                        "  $future7 = V_FUTURE 1\n",
                        "gfx900");
  const MsInstr *const *instrs = function->blocks[0]->instrs;
  g_assert_false(ms_instr_is_opaque(instrs[0]));
  g_assert_true(ms_instr_is_opaque(instrs[1]));
  g_assert_true(ms_instr_is_opaque(instrs[2]));
  g_assert_null(instrs[2]->desc);
  g_assert_true(ms_reg_has_index(instrs[2]->operands[0].reg));
  g_assert_false(ms_reg_is_virtual(instrs[2]->operands[0].reg));
}

static void assert_successors(const MsFunction *function, uint32_t index, const char *expected) {
  g_autoptr(GString) labels = g_string_new(NULL);
  const MsBlock *block = function->blocks[index];
  for (uint32_t i = 0; i < block->n_successors; i++)
    g_string_append_printf(labels, "%s%s%s", i ? " " : "",
                           ms_function_block(function, block->successors[i].block)->label,
                           block->successors[i].assumed ? "?" : "");
  g_assert_cmpstr(labels->str, ==, expected);
}

static void test_inferred_successors(void) {
  g_autoptr(MsFunction) function =
      ms_test_read_body("bb.0:\n  S_CBRANCH_SCC1 %bb.9, implicit $scc\n"
                        "bb.1:\n  %0:sreg_32 = PHI %1, %bb.0\n  S_BRANCH %bb.9\n  DBG_VALUE 0\n"
                        "bb.2:\n  successors:\n"
                        "bb.3:\n  BUNDLE {\n    S_NOP 0\n    S_ENDPGM 0\n  }\n"
                        "bb.4:\n  V_FUTURE\n"
                        "bb.5:\n  S_CBRANCH_SCC1 %bb.9, implicit $scc\n"
                        "bb.9:\n",
                        "gfx900");
  static const char *const expected[] = {"bb.9 bb.1", "bb.9", "", "", "bb.5?", "bb.9", ""};
  for (uint32_t i = 0; i < G_N_ELEMENTS(expected); i++)
    assert_successors(function, i, expected[i]);
  g_assert_cmpuint(function->blocks[3]->n_instrs, ==, 3);
  g_assert_true(function->blocks[3]->instrs[2]->bundled);
}

static const char plain_file[] = "# RUN: llc -mtriple=amdgcn -mcpu=gfx900 %s\n"
                                 "---\n"
                                 "name: f\n"
                                 "registers:\n"
                                 "  - { id: 4, class: vgpr_32 }\n"
                                 "body: |\n"
                                 "  bb.0:\n"
                                 "    liveins: $vgpr0\n"
                                 "    %4 = COPY $vgpr0\n"
                                 "    S_ENDPGM 0\n"
                                 "...\n";

static void assert_reads_like_plain(const char *find, const char *replacement) {
  g_autoptr(GString) text = g_string_new(plain_file);
  g_assert_cmpuint(g_string_replace(text, find, replacement, 0), >, 0);
  g_autoptr(MsFunction) plain = ms_test_read(plain_file, NULL);
  g_autoptr(MsFunction) variant = ms_test_read(text->str, NULL);
  g_assert_true(ms_function_equal(plain, variant));
  g_assert_cmpstr(variant->name, ==, "f");
  g_assert_cmpstr(ms_target_spec(variant->target)->cpu, ==, "gfx900");

  g_autoptr(GString) printed = g_string_new(NULL);
  ms_print_function(printed, variant);
  g_autoptr(MsFunction) again = ms_test_read(printed->str, "gfx900");
  g_assert_true(ms_function_equal(plain, again));
}

static void test_files_as_people_save_them(void) {
  assert_reads_like_plain("\n", "\r\n");
  assert_reads_like_plain("\n", "\r");
  assert_reads_like_plain("\n", " \t\n");
  assert_reads_like_plain("\n", "\n\n");
  assert_reads_like_plain("# RUN", "\xef\xbb\xbf# RUN");
  assert_reads_like_plain("\n...\n", "");
  assert_reads_like_plain("...\n", "...\n---\n# nothing\n...\n");
  assert_reads_like_plain("---\n", "...\n");
  assert_reads_like_plain("---\n", "");
  assert_reads_like_plain("  ", "\t");
  assert_reads_like_plain("    ", "  ");
  assert_reads_like_plain("name: f", "\"name\" :   'f'   # the name");
  assert_reads_like_plain("body: |", "body:   |-  # blocks");
  assert_reads_like_plain("  - { id: 4, class: vgpr_32 }", "- class: 'vgpr_32'\n  id: 4");
  assert_reads_like_plain(
      "registers:",
      "callSites:\n  - { bb: 0, fwdArgRegs:\n      - { arg: 0, reg: '$edi' } }\nregisters:");
  assert_reads_like_plain("-mcpu=gfx900", "\\\n# RUN:   --mcpu gfx900");
}

static const char file_with_ir[] =
    "# RUN: not llc -mtriple=x86_64 -mcpu=gfx900 -mattr=+a -o - %s 2>&1 | FileCheck -mcpu=no %s\n"
    "--- |\n"
    "  target triple = \"amdgcn-amd-amdhsa\"\n"
    "  define amdgpu_ps { i32 } @\"a \\22b\"(ptr byval({ i8 }) %p,\n"
    "      i32 %strictfp) #1 {\n"
    "    ret void\n"
    "  }\n"
    "  define void @g() strictfp { ret void }\n"
    "  attributes #1 = { \"target-cpu\"=\"gfx1100\" \"target-features\"=\"+wavefrontsize64\" }\n"
    "...\n"
    "---\nname: 'a \"b'\n...\n"
    "---\nname: g\n...\n";

static MsFunction *read_nth(const char *text, const MsTargetSpec *options, size_t index) {
  g_autoptr(MsModule) module = ms_module_new_from_string("t.mir", text, options, NULL);
  return ms_module_read_function(module, index, NULL);
}

static void test_embedded_ir(void) {
  g_autoptr(MsFunction) shader = read_nth(file_with_ir, NULL, 0);
  g_assert_cmpstr(shader->name, ==, "a \"b");
  g_assert_cmpstr(shader->header->calling_convention, ==, "amdgpu_ps");
  g_assert_false(shader->header->strictfp);
  g_assert_cmpstr(ms_target_spec(shader->target)->triple, ==, "amdgcn-amd-amdhsa");
  g_assert_cmpstr(ms_target_spec(shader->target)->cpu, ==, "gfx1100");
  g_assert_cmpstr(ms_target_spec(shader->target)->features, ==, "+wavefrontsize64");

  g_autoptr(MsFunction) strict = read_nth(file_with_ir, NULL, 1);
  g_assert_true(strict->header->strictfp);
  g_assert_null(ms_target_spec(strict->target)->cpu);

  g_autoptr(MsFunction) chosen = read_nth(file_with_ir, &(MsTargetSpec){NULL, "gfx1200", "-b"}, 0);
  g_assert_cmpstr(ms_target_spec(chosen->target)->cpu, ==, "gfx1200");
  g_assert_cmpstr(ms_target_spec(chosen->target)->features, ==, "+wavefrontsize64,-b");
}

static void test_target_from_opcodes(void) {
  static const char *const cases[][2] = {
      {"$eax = MOV32ri 1\n  RET64 $eax", "X86"},
      {"$vgpr0 = COPY $sgpr0", "AMDGPU"},
      {"$w0 = MOVi32imm 1\n  RET_ReallyLR", "AArch64"},
      {"$x10 = ADDI $x0, 1\n  PseudoRET", "RISCV"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *body = g_strconcat("bb.0:\n  ", cases[i][0], NULL);
    g_autoptr(MsFunction) function = ms_test_read_body(body, NULL);
    g_assert_cmpstr(ms_arch_name(ms_target_arch(function->target)), ==, cases[i][1]);
  }
  g_autoptr(MsFunction) generic = ms_test_read_body("bb.0:\n  %0:_(s1) = G_IMPLICIT_DEF", NULL);
  g_assert_true(ms_target_arch(generic->target) == ms_arch_generic());
}

static void test_large_numbers_cost_nothing(void) {
  g_autoptr(MsFunction) function =
      ms_test_read_body("bb.2000000000:\n  %2000000000:vgpr_32 = IMPLICIT_DEF", "gfx900");
  g_assert_cmpuint(function->n_regs, ==, 1);
  g_assert_cmpuint(function->n_block_ids, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/mir/reader/round-trip", test_round_trip);
  g_test_add_func("/mir/reader/loose-spelling", test_loose_spelling);
  g_test_add_func("/mir/reader/operand-kinds", test_operand_kinds);
  g_test_add_func("/mir/reader/opaque", test_opaque);
  g_test_add_func("/mir/reader/inferred-successors", test_inferred_successors);
  g_test_add_func("/mir/reader/as-people-save-them", test_files_as_people_save_them);
  g_test_add_func("/mir/reader/embedded-ir", test_embedded_ir);
  g_test_add_func("/mir/reader/target-from-opcodes", test_target_from_opcodes);
  g_test_add_func("/mir/reader/large-numbers", test_large_numbers_cost_nothing);
  return g_test_run();
}
