/* The spellings of LLVM after 22 mean what the older ones mean, and are printed as written. */
#include "ms-test.h"

#include "diff/ms-diff.h"
#include "mir/ms-printer.h"
#include "target/ms-decode.h"

static MsFunction *read_line(const char *line, const char *cpu) {
  g_autofree char *body = g_strconcat("bb.0:\n", line, "\n", NULL);
  return ms_test_read_body(body, cpu);
}

static void assert_same(const char *new, const char *old, const char *cpu, bool same) {
  g_test_message("%s | %s", new, old);
  g_autoptr(MsFunction) a = read_line(old, cpu);
  g_autoptr(MsFunction) b = read_line(new, cpu);
  g_autofree char *printed = ms_instr_to_string(b->blocks[0]->instrs[0]);
  g_assert_cmpstr(printed, ==, new);
  g_autoptr(MsStage) forwards = ms_diff(a, b, "test", MS_RECORD_EDITS_ONLY);
  g_autoptr(MsStage) backwards = ms_diff(b, a, "test", MS_RECORD_EDITS_ONLY);
  g_assert_cmpint(forwards->n_edits == 0, ==, same);
  g_assert_cmpint(backwards->n_edits == 0, ==, same);
}

/* The numbers are those of llvm-mc for the decoded text. */
static void test_waits(void) {
  static const struct {
    const char *cpu, *opcode, *name;
    int number;
    const char *decoded;
  } cases[] = {
      {"gfx803", "S_WAITCNT", ".Vmcnt_0_Lgkmcnt_0", 112, "vmcnt(0) lgkmcnt(0)"},
      {"gfx900", "S_WAITCNT", ".Vmcnt_20", 20340, "vmcnt(20)"},
      {"gfx900", "S_WAITCNT_soft", ".Lgkmcnt_0", 49279, "lgkmcnt(0)"},
      {"gfx1030", "S_WAITCNT", ".Expcnt_2_Lgkmcnt_17", 53551, "expcnt(2) lgkmcnt(17)"},
      {"gfx1100", "S_WAITCNT", ".Vmcnt_0_Lgkmcnt_0", 7, "vmcnt(0) lgkmcnt(0)"},
      {"gfx1100", "S_WAITCNT", ".AllOff", 65527, ""},
      {"gfx1100", "S_WAITCNT_DEPCTR", ".VaVdst_1_VmVsrc_1", 8071,
       "depctr_va_vdst(1) depctr_vm_vsrc(1)"},
      {"gfx1010", "S_WAITCNT_DEPCTR", ".SaSdst_0", 65310, "depctr_sa_sdst(0)"},
      {"gfx1200", "S_WAIT_LOADCNT_DSCNT", ".Loadcnt_3_Dscnt_0", 768, "loadcnt(3) dscnt(0)"},
      {"gfx1100", "S_DELAY_ALU", ".id0_NONE_skip_SKIP_1_id1_SALU_CYCLE_1", 1184,
       "instskip(SKIP_1) | instid1(SALU_CYCLE_1)"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *new = g_strdup_printf("%s %s", cases[i].opcode, cases[i].name);
    g_autofree char *old = g_strdup_printf("%s %d", cases[i].opcode, cases[i].number);
    g_autofree char *other = g_strdup_printf("%s %d", cases[i].opcode, cases[i].number ^ 1);
    assert_same(new, old, cases[i].cpu, true);
    assert_same(new, other, cases[i].cpu, false);

    g_autoptr(MsFunction) function = read_line(new, cases[i].cpu);
    const MsInstr *instr = function->blocks[0]->instrs[0];
    g_assert_cmpint(instr->operands[0].kind, ==, MS_OPERAND_IMM);
    g_assert_cmpint(instr->operands[0].imm, ==, cases[i].number);
    g_autoptr(GString) decoded = g_string_new(NULL);
    ms_decode_operand(function->target, instr->desc, 0, instr->operands[0].imm, decoded);
    g_assert_cmpstr(decoded->str, ==, cases[i].decoded);
  }
}

static void test_unknown_names_stay_text(void) {
  static const char *const lines[] = {"S_WAITCNT .Newcnt_0", "S_WAITCNT .Vmcnt_64",
                                      "S_WAITCNT .Vmcnt_",   "S_WAITCNT .",
                                      "S_NOP .AllOff",       "S_DELAY_ALU .id0_NEW"};
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autoptr(MsFunction) function = read_line(lines[i], "gfx1100");
    g_assert_cmpint(function->blocks[0]->instrs[0]->operands[0].kind, ==, MS_OPERAND_OTHER);
  }
}

static void test_pairs(void) {
  static const struct {
    const char *new, *old;
    bool same;
  } cases[] = {
      /* Bits that belong to no counter. */
      {"S_WAITCNT .AllOff", "S_WAITCNT -1", true},
      {"S_WAITCNT_DEPCTR .VmVsrc_0", "S_WAITCNT_DEPCTR 65507", true},
      {"S_WAITCNT_DEPCTR 65411", "S_WAITCNT_DEPCTR 65507", false},
      {"INLINEASM &\"\", sideeffect attdialect", "INLINEASM &\"\", 1", true},
      {"INLINEASM &\"\", sideeffect attdialect", "INLINEASM &\"\", 9", false},
      /* The class has the number of another release. */
      {"INLINEASM &\"\", attdialect, regdef:VGPR_32, def %0:vgpr_32",
       "INLINEASM &\"\", 0, 2097162 /* regdef:VGPR_32 */, def %0:vgpr_32", true},
      {"INLINEASM &\"\", attdialect, regdef:AV_32, def %0:vgpr_32",
       "INLINEASM &\"\", attdialect, regdef:VGPR_32, def %0:vgpr_32", false},
      {"%0:_(i32) = G_LOAD %1(p1) :: (load (i32))", "%0:_(s32) = G_LOAD %1(p1) :: (load (s32))",
       true},
      {"%0:_(<2 x bf16>) = COPY $vgpr0", "%0:_(<2 x s16>) = COPY $vgpr0", true},
      {"%0:_(f32) = COPY $vgpr0", "%0:_(i32) = COPY $vgpr0", false},
      {"%0:_(bf16) = G_IMPLICIT_DEF", "%0:_(f16) = G_IMPLICIT_DEF", false},
      {"%0:_(i64) = G_IMPLICIT_DEF", "%0:_(s32) = G_IMPLICIT_DEF", false},
      {"%0:_(i32) = G_CTLZ_ZERO_POISON %1", "%0:_(s32) = G_CTLZ_ZERO_UNDEF %1", true},
      {"%0:_(f32) = G_FCONSTANT float +inf", "%0:_(s32) = G_FCONSTANT float 0x7FF0000000000000",
       true},
      {"%0:_(f32) = G_FCONSTANT float f0x3DCCCCCD",
       "%0:_(s32) = G_FCONSTANT float 0x3FB99999A0000000", true},
      {"%0:_(f16) = G_FCONSTANT half 1.000000e+00", "%0:_(s16) = G_FCONSTANT half 0xH3C00", true},
      {"%0:_(f16) = G_FCONSTANT half +qnan", "%0:_(s16) = G_FCONSTANT half 0xH7E00", true},
      {"%0:_(f32) = G_FCONSTANT float -0.0", "%0:_(s32) = G_FCONSTANT float 0.0", false},
      {"%0:vgpr_32 = lr-split COPY %1", "%0:vgpr_32 = COPY %1", false},
      {"CFI_INSTRUCTION llvm_register_pair $pc_reg, $sgpr30, 32, $sgpr31, 32",
       "CFI_INSTRUCTION llvm_register_pair $pc_reg, $sgpr30, 32, $sgpr33, 32", false},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_same(cases[i].new, cases[i].old, "gfx1100", cases[i].same);
}

/* Release 22 prints each number of inline asm with its later spelling as a comment. */
static void test_inline_asm_of_llc(void) {
  static const char *const cases[][3] = {
      {"-mtriple=amdgcn -mcpu=gfx900", "=&v,0,s,i,~{v4},~{memory}", "i32 %x, i64 3, i32 7"},
      {"-mtriple=x86_64", "=r,0,*m,i,~{dirflag}", "i32 %x, ptr elementtype(i32) %p, i32 7"},
  };
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(GRegex) both = g_regex_new("(\\d+) /\\* (.*?) \\*/", 0, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *ir = g_strdup_printf(
        "define i32 @f(i32 %%x, ptr %%p) {\n%%r = call i32 asm sideeffect alignstack \"\", "
        "\"%s\"(%s)\nret i32 %%r\n}\n",
        cases[i][1], cases[i][2]);
    g_autofree char *arguments = g_strconcat(cases[i][0], " -x=ir -stop-after=finalize-isel", NULL);
    g_auto(MsTestRun) run = ms_test_llc(arguments, ir, 30);
    g_autofree char *words = g_regex_replace(both, run.out, -1, 0, "\\2", 0, NULL);
    g_autofree char *numbers = g_regex_replace(both, run.out, -1, 0, "\\1", 0, NULL);
    g_assert_nonnull(strstr(words, ", reguse tiedto:$0, "));
    g_autoptr(MsFunction) symbolic = ms_test_read(words, NULL);
    g_autoptr(MsFunction) numeric = ms_test_read(numbers, NULL);
    g_autoptr(MsFunction) commented = ms_test_read(run.out, NULL);
    g_assert_true(ms_function_equal(symbolic, numeric));
    g_assert_true(ms_function_equal(symbolic, commented));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/spellings/waits", test_waits);
  g_test_add_func("/spellings/unknown-names-stay-text", test_unknown_names_stay_text);
  g_test_add_func("/spellings/pairs", test_pairs);
  g_test_add_func("/spellings/inline-asm-of-llc", test_inline_asm_of_llc);
  return g_test_run();
}
