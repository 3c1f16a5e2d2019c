/* What single rows read and write. The expected values are those of the processors' manuals. */

#include "assembly/ms-asm-reader.h"
#include "mir/ms-printer.h"
#include "overlay/ms-overlay.h"

typedef struct {
  const char *triple, *row;
  const char *written,
      *read; /* As MIR names them, in the order of the operands. NULL is unknown. */
} Case;

static const Case cases[] = {
    {"amdgcn", "v_add_co_u32_e32 v0, vcc, s4, v2", "vgpr0 vcc", "sgpr4 vgpr2 exec"},
    {"amdgcn", "v_fmac_f32_e32 v3, 0x40490fdb, v2", "vgpr3", "vgpr2 vgpr3 exec mode"},
    {"amdgcn", "v_fma_f32 v0, -|v1|, neg(v2), 1.0", "vgpr0", "vgpr1 vgpr2 exec mode"},
    {"amdgcn", "v_add_f16_e32 v1.h, v1.l, v2.l", "vgpr1_hi16", "vgpr1_lo16 vgpr2_lo16 exec mode"},
    {"amdgcn", "v_mov_b32_dpp v0, v1 quad_perm:[1,0,3,2] row_mask:0xf", "vgpr0",
     "vgpr1 vgpr0 exec"},
    {"amdgcn", "v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE", "vgpr0",
     "vgpr1 vgpr0 exec"},
    {"amdgcn", "v_dual_mov_b32 v0, v3 :: v_dual_cndmask_b32 v1, v2, v4", "vgpr0 vgpr1",
     "vgpr3 vgpr2 vgpr4 exec exec vcc"},
    {"amdgcn", "v_add_co_ci_u32_e64 v1, null, 0, 0, s3", "vgpr1", "sgpr3 exec"},
    {"amdgcn", "s_and_saveexec_b64 s[4:5], vcc", "sgpr4_sgpr5 exec scc", "vcc exec"},
    {"amdgcn", "s_bitset1_b32 s0, 3", "sgpr0", "sgpr0"},
    {"amdgcn", "global_store_dword v[0:1], v2, off offset:-8", "", "vgpr0_vgpr1 vgpr2 exec"},
    {"amdgcn", "exp mrt0 v0, v1, off, off done", "", "vgpr0 vgpr1 exec m0"},
    {"amdgcn", "; implicit-def: $vgpr2", "vgpr2", ""},
    {"amdgcn", "s_endpgm", "", ""},
    {"amdgcn", "v_pk_fmac_f16 v0, v1, v2", "vgpr0", "vgpr1 vgpr2 vgpr0 exec mode"},
    {"amdgcn", "v_cmp_eq_u32_e32 vcc_lo, v0, v1", "vcc_lo", "vgpr0 vgpr1 exec"},
    {"aarch64", "ld64b x8, [x0]"},
    {"x86_64", "vp2intersectd %zmm1, %zmm0, %k0"},
    {"x86_64", "cmpxchgl %ecx, %edx", "edx eax eflags", "ecx edx eax eflags"},
    {"amdgcn", "v_movrels_b32_e32 v0, v1"},
    {"amdgcn", "v_mov_b32_e32 v0, v[x+1]"},
    {"amdgcn", "v_mov_b32_e32 [[R:v[0-9]+]], 0"},
    {"amdgcn", "v_not_yet_invented v0"},
    {"x86_64", "addl 8(%rdi,%rsi,4), %eax", "eax eflags", "rdi rsi eax"},
    {"x86_64", "add eax, dword ptr [rdi + 4*rsi]", "eax eflags", "rdi rsi eax"},
    {"x86_64", "ADD EAX, 1", "eax eflags", "eax"},
    {"x86_64", "cmovnb %ecx, %eax", "eax", "ecx eax eflags"},
    {"x86_64", "sall %cl, %edx", "edx eflags", "cl edx eflags"},
    {"x86_64", "movl /* from, %ebx */ %ecx, %eax", "eax", "ecx"},
    {"x86_64", "divl %ecx", "eax edx eflags", "ecx eax edx"},
    {"x86_64", "xorl %eax, %eax", "eax eflags", ""},
    {"x86_64", "vaddps %zmm1, %zmm2, %zmm0 {%k1}", "zmm0", "zmm1 zmm2 k1 zmm0 mxcsr"},
    {"x86_64", "vaddps %zmm1, %zmm2, %zmm0 {%k1} {z}", "zmm0", "zmm1 zmm2 k1 mxcsr"},
    {"x86_64", "movq %rax, {{[-0-9]+}}(%r{{[sb]}}p)", "", "rax rsp rbp"},
    {"x86_64", "movss {{\\.?LCPI[0-9]+_[0-9]+}}(%rip), %xmm0", "xmm0", "rip"},
    {"x86_64", "shufps {{.*#+}} xmm0 = xmm0[0,1],xmm1[2,3]", "xmm0", "xmm0 xmm1"},
    {"x86_64", "pmullw {{.*#+}} xmm0 = [1,2,3,4,5,6,7,8]"},
    {"x86_64", "faddp %st, %st(1)"},
    {"aarch64", "ldr w0, [x1, #8]", "w0 x0", "x1"},
    {"aarch64", "ldr x0, [x1], #8", "x0 x1", "x1"},
    {"aarch64", "stp x29, x30, [sp, #-16]!", "sp", "fp lr sp"},
    {"aarch64", "movk x0, #1, lsl #16", "x0", "x0"},
    {"aarch64", "cmp w0, w1, lsl #2", "nzcv", "w0 w1"},
    {"aarch64", "mov v0.s[1], w2", "q0 z0", "w2 q0"},
    {"aarch64", "st1 {v0.4s - v2.4s}, [x0]", "", "q0 q2 x0 q1"},
    {"aarch64", "adrp x0, d0", "x0", ""},
    {"riscv64", "sd ra, 8(sp)", "", "x1 x2"},
    {"riscv64", "addi a0, a0, %lo(s1)", "x10", "x10"},
    {"riscv64", "fadd.d fa0, fa1, fa2, rtz", "f10_d", "f11_d f12_d frm"},
    {"riscv32", "fadd.d a0, a2, a4"},
    {"riscv64", "vadd.vv v8, v8, v16"},
};

static MsFunction *read_body(const char *triple, const char *text, const char *signature) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){triple});
  return ms_asm_read(&(MsAsmBody){"f", {text, strlen(text)}, target, signature}, NULL);
}

static char *list_registers(const MsFunction *function, const MsInstr *row, MsOperandFlags role,
                            MsOperandFlags mask) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (const MsOperand *op = row->operands; op < row->operands + row->n_operands; op++)
    if (op->kind == MS_OPERAND_REG && (op->flags & mask) == role)
      g_strv_builder_add(names, ms_function_reg_name(function, op->reg));
  g_auto(GStrv) list = g_strv_builder_end(names);
  return g_strjoinv(" ", list);
}

static void test_rows(void) {
  for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
    g_autoptr(MsFunction) function = read_body(test->triple, test->row, NULL);
    const MsInstr *row = function->blocks[0]->instrs[0];
    g_autofree char *printed = ms_instr_to_string(row);
    g_assert_cmpstr(printed, ==, test->row);
    g_test_message("%s", printed);
    g_assert_cmpint(ms_asm_roles_are_known(row), ==, test->written != NULL);
    if (!test->written)
      continue;
    g_autofree char *written = list_registers(function, row, MS_OPERAND_DEF, MS_OPERAND_DEF);
    g_autofree char *read = list_registers(function, row, 0, MS_OPERAND_DEF | MS_OPERAND_UNDEF);
    g_assert_cmpstr(written, ==, test->written);
    g_assert_cmpstr(read, ==, test->read);
  }
}

static bool may_read(const char *triple, const char *text, const char *signature,
                     const char *name) {
  g_autoptr(MsFunction) function = read_body(triple, text, signature);
  g_autofree char *list =
      list_registers(function, function->blocks[0]->instrs[0], 0, MS_OPERAND_DEF);
  g_auto(GStrv) names = g_strsplit(list, " ", 0);
  return g_strv_contains((const char *const *)names, name);
}

static void test_conventions(void) {
  const char *back = "s_setpc_b64 s[30:31]";
  g_assert_true(may_read("amdgcn", back, NULL, "vgpr31"));
  g_assert_false(may_read("amdgcn", back, "void @f(i32 %a)", "vgpr0"));
  g_assert_true(may_read("amdgcn", back, "{ i64, <2 x float> } @f()", "vgpr3"));
  g_assert_false(may_read("amdgcn", back, "{ i64, <2 x float> } @f()", "vgpr4"));
  g_assert_true(may_read("amdgcn", back, "%struct.pair @f()", "vgpr31"));
  const char *epilog = "; return to shader part epilog";
  g_assert_true(may_read("amdgcn", epilog, "amdgpu_ps <2 x float> @f()", "vgpr1"));
  g_assert_false(may_read("amdgcn", epilog, "amdgpu_ps <2 x float> @f()", "vgpr2"));
  g_assert_true(may_read("amdgcn", epilog, NULL, "sgpr43"));
  g_assert_true(may_read("x86_64", "ret{{[l|q]}}", "void @f()", "rbx"));
  g_assert_false(may_read("x86_64", "retq", "range(i64 0, 9) i64 @f()", "rdx"));
  g_assert_true(may_read("i386", "retl", "i64 @f()", "rdx"));
  g_assert_true(may_read("x86_64", "retq", "void @f(ptr sret(i8) %p)", "rax"));
  g_assert_true(may_read("x86_64", "jmp g@PLT", NULL, "rdi"));
  g_assert_true(may_read("x86_64", "vzeroupper", NULL, "ymm0"));
  g_assert_true(may_read("aarch64", "bl s1", NULL, "x7"));
  g_assert_true(may_read("riscv64", "call f1", NULL, "x10"));
}

static void test_live_names(void) {
  static const char *const bodies[][3] = {{"amdgcn", "s_mov_b32 s0, s4", "s4"},
                                          {"riscv64", "mv a0, s0", "s0"},
                                          {"aarch64", "mov x0, x3", "x3"}};
  for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
    g_autoptr(MsFunction) function = read_body(bodies[i][0], bodies[i][1], NULL);
    g_autoptr(MsArena) arena = ms_arena_new();
    g_assert_cmpstr(ms_overlay_live_names_of(arena, function, 0, 4).in, ==, bodies[i][2]);
  }
}

static void test_inline_asm(void) {
  g_autoptr(MsFunction) function =
      read_body("amdgcn", ";;#ASMSTART\n; use v[0:1]\ns_nop 0\n;;#ASMEND\ns_nop 0\n", NULL);
  g_assert_cmpuint(function->blocks[0]->n_instrs, ==, 5);
  for (uint32_t i = 0; i < 5; i++)
    g_assert_cmpint(ms_asm_roles_are_known(function->blocks[0]->instrs[i]), ==, i == 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/assembly/roles/rows", test_rows);
  g_test_add_func("/assembly/roles/conventions", test_conventions);
  g_test_add_func("/assembly/roles/inline-asm", test_inline_asm);
  g_test_add_func("/assembly/roles/live-names", test_live_names);
  return g_test_run();
}
