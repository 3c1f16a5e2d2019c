/* Decoded operands, held against known values and against LLVM's assembler. */
#include "ms-test.h"
#include "target/ms-amdgpu.h"
#include "target/ms-decode.h"
#include "target/ms-float.h"

#include <math.h>

static const MsOpcode *find(const MsTarget *target, const char *name) {
  return ms_arch_find_opcode(ms_target_arch(target), name, strlen(name));
}

static void test_operands(void) {
  static const struct {
    const char *cpu, *opcode;
    uint32_t index;
    int64_t value;
    const char *text;
  } cases[] = {
      {"gfx900", "S_SETREG_IMM32_B32", 1, 2177, "hwreg(MODE, 2, 2)"},
      {"gfx900", "S_GETREG_B32", 1, -2047, "hwreg(MODE)"},
      {"gfx900", "V_MOV_B32_dpp", 3, 273, "row_shr:1"},
      {"gfx900", "V_MOV_B32_dpp", 6, 1, "bound_ctrl:1"},
      {"gfx900", "V_MOV_B32_dpp", 6, -1, "bound_ctrl:1"},
      {"gfx900", "V_MOV_B32_dpp", 3, 0xb1, "quad_perm:[1,0,3,2]"},
      {"gfx90a", "V_MOV_B32_dpp", 3, 0x151, "row_newbcast:1"},
      {"gfx900", "V_MOV_B32_dpp", 3, 0x100, ""},
      {"gfx900", "V_MOV_B32_dpp", 4, 10, "row_mask:0xa"},
      {"gfx900", "S_WAITCNT", 0, 3952, "vmcnt(0)"},
      {"gfx1100", "S_WAITCNT", 0, 64519, "lgkmcnt(0)"},
      {"gfx900", "V_ADD_F32_e64", 1, 3, "neg abs"},
      {"gfx900", "V_ADD_F32_e64", 1, 0, ""},
      {"gfx900", "V_ADD_F32_e64", 2, 0x3dcccccd, "0.1"},
      {"gfx900", "V_ADD_F16_e32", 1, 0x3c00, "1.0"},
      {"gfx900", "V_FRACT_F64_e32", 1, 0x4059000000000000, "100.0"},
      {"gfx900", "V_MOV_B32_e32", 1, -1082130432, "-1.0"},
      {"gfx900", "V_MOV_B32_e32", 1, 65535, "0xffff"},
      {"gfx900", "V_MOV_B32_e32", 1, 42, ""},
      {"gfx900", "FPTRUNC_ROUND_F16_F32_PSEUDO", 2, 3, "RTZ"},
      {"gfx1030", "S_ROUND_MODE", 0, 12, "f32:RNE f64:RTZ"},
      {"gfx900", "S_SENDMSG", 0, 0x122, "sendmsg(MSG_GS, GS_OP_EMIT, 1)"},
      {"gfx900", "EXP", 0, 33, "param1"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"amdgcn", cases[i].cpu, NULL});
    g_autoptr(GString) text = g_string_new(NULL);
    bool decoded = ms_decode_operand(target, find(target, cases[i].opcode), cases[i].index,
                                     cases[i].value, text);
    g_assert_cmpstr(text->str, ==, cases[i].text);
    g_assert_cmpint(decoded, ==, text->len > 0);
  }
}

static void test_branches(void) {
  static const struct {
    const char *triple, *opcode;
    int64_t condition;
    const char *text;
  } cases[] = {
      {"amdgcn", "S_CBRANCH_VCCZ", 0, "vccz"},
      {"amdgcn", "S_CBRANCH_SCC1", 0, "scc1"},
      {"amdgcn", "SI_LOOP", 0, "execnz"},
      {"amdgcn", "S_BRANCH", 0, ""},
      {"x86_64", "JCC_1", 5, "ne"},
      {"x86_64", "JCC_1", -1, ""},
      {"aarch64", "Bcc", 11, "lt"},
      {"aarch64", "CBNZW", 0, "nonzero"},
      {"thumbv7", "t2Bcc", 0, "eq"},
      {"riscv64", "BLTU", 0, "ltu"},
      {"mips64", "BEQ64", 0, "eq"},
      {"ppc64", "BCC", 76, "eq"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){cases[i].triple, NULL, NULL});
    g_autoptr(GString) text = g_string_new(NULL);
    ms_decode_branch(ms_target_arch(target), find(target, cases[i].opcode), cases[i].condition,
                     text);
    g_assert_cmpstr(text->str, ==, cases[i].text);
  }
}

static void test_lanes(void) {
  static const int cases[][3] = {
      {0xb1, 4, 5},    {0x101, 14, 15}, {0x101, 15, MS_DPP_OUT_OF_BOUNDS},
      {0x111, 17, 16}, {0x121, 16, 31}, {0x111, 16, MS_DPP_OUT_OF_BOUNDS},
      {0x134, 63, 0},  {0x138, 16, 15}, {0x142, 3, MS_DPP_OUT_OF_BOUNDS},
      {0x140, 17, 30}, {0x141, 9, 14},  {0x142, 50, 47},
      {0x143, 50, 31}, {0x153, 20, 19}, {0x110, 0, MS_DPP_INVALID},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    g_assert_cmpint(ms_dpp_source_lane(cases[i][0], cases[i][1], 64), ==, cases[i][2]);
  g_assert_true(ms_dpp_lane_enabled(0xa, 0x2, 21));
  g_assert_false(ms_dpp_lane_enabled(0xa, 0x2, 37));
}

static void test_short_floats(void) {
  for (MsFloatFormat format = MS_FLOAT_16; format <= MS_FLOAT_BRAIN; format++)
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++)
      if (!isnan(ms_float_decode(format, bits)))
        g_assert_cmphex(ms_float_encode(format, ms_float_decode(format, bits)), ==, bits);
  g_assert_cmphex(ms_float_encode(MS_FLOAT_16, 2049), ==, 0x6800);
  g_assert_cmphex(ms_float_encode(MS_FLOAT_16, 65520), ==, 0x7c00);
  g_assert_cmphex(ms_float_encode(MS_FLOAT_32, NAN), ==, 0x7fc00000);
}

/* The assembler prints a number back by name. Both sides must say the same, where both speak. */
static void compare_with_assembler(const char *cpu, const char *opcode, const char *mnemonic,
                                   uint32_t mask) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"amdgcn", cpu, NULL});
  g_autoptr(GString) input = g_string_new(NULL);
  g_autoptr(GPtrArray) ours = g_ptr_array_new_with_free_func(g_free);
  for (int i = 0; i < 300; i++) {
    uint32_t value = g_test_rand_int() & mask;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!ms_decode_operand(target, find(target, opcode), 0, value, text))
      continue;
    g_string_append_printf(input, "%s %u\n", mnemonic, value);
    g_ptr_array_add(ours, g_strdup_printf("%s %s", mnemonic, text->str));
  }
  const char *argv[] = {"llvm-mc-22", "-triple=amdgcn", "-mcpu", cpu, NULL};
  g_auto(MsTestRun) run = ms_test_run(argv, input->str, 60);
  g_auto(GStrv) lines = g_strsplit(run.out, "\n", -1);
  uint32_t n = 0;
  for (char **line = lines; *line; line++)
    if (g_str_has_prefix(g_strstrip(*line), mnemonic) && n++ < ours->len)
      g_assert_cmpstr(*line, ==, ours->pdata[n - 1]);
  g_assert_cmpuint(n, ==, ours->len);
  g_assert_cmpuint(n, >, 0);
}

static void test_assembler(void) {
  if (!ms_test_need_program("llvm-mc-22"))
    return;
  static const char *const cpus[] = {"fiji", "gfx900", "gfx1030", "gfx1100"};
  for (size_t i = 0; i < G_N_ELEMENTS(cpus); i++) {
    compare_with_assembler(cpus[i], "S_WAITCNT", "s_waitcnt", 0xffff);
    compare_with_assembler(cpus[i], "S_SENDMSG", "s_sendmsg", 0x3f);
  }
  compare_with_assembler("gfx1100", "S_DELAY_ALU", "s_delay_alu", 0x7ff);
  compare_with_assembler("gfx1100", "S_WAITCNT_DEPCTR", "s_waitcnt_depctr", 0xff9f);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/decode/operands", test_operands);
  g_test_add_func("/decode/branches", test_branches);
  g_test_add_func("/decode/lanes", test_lanes);
  g_test_add_func("/decode/short-floats", test_short_floats);
  g_test_add_func("/decode/assembler", test_assembler);
  return g_test_run();
}
