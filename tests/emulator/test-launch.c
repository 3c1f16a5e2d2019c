/* What a kernel finds as it starts, with and without its IR. */
#include "emulator/outcome/ms-outcome.h"
#include "ms-test.h"

static void test_parameters(void) {
  static const MsParameter expected[] = {
      {0, 1},   {8, 8, MS_USE_POINTER_HIGH}, {16, 4, MS_USE_SHORT_POINTER}, {20, 2},
      {32, 16}, {48, 8, MS_USE_DOUBLE_HIGH}, {56, 4, MS_USE_FLOAT},
  };
  g_autoptr(GArray) parameters = g_array_new(false, false, sizeof(MsParameter));
  g_assert_true(ms_parameters_read(
      "amdgpu_kernel void @\"k(,\"(i8 range(i8 0, 3) %a, ptr addrspace(1) captures(none) %b, "
      "i32 addrspace(3)* %c, half %d, <3 x i32> %e, double %f, float %g) #0 {",
      parameters));
  g_assert_cmpmem(parameters->data, parameters->len * sizeof(MsParameter), expected,
                  sizeof expected);
  g_assert_false(ms_parameters_read("void @k(%struct.s %a, i32 %b)", parameters));
  g_assert_false(ms_parameters_read("void @k(ptr addrspace(4) byref([4 x i8]) %a)", parameters));
  g_assert_false(ms_parameters_read("void @k(<2 x <2 x", parameters));
}

/* It stores the work-group's width plus a float argument, through a pointer argument. */
static MsFunction *read_kernel(const char *dispatch, const char *kernarg) {
  g_autofree char *body = g_strdup_printf(
      "bb.0 (%%ir-block.0):\nliveins: $vgpr0, %1$s, %2$s\n"
      "%%0:sreg_64 = S_LOAD_DWORDX2_IMM %2$s, 0, 0 :: (load (s64) from %%ir.p.kernarg.offset)\n"
      "%%1:sreg_32 = S_LOAD_DWORD_IMM %2$s, 8, 0\n"
      "%%2:sreg_32 = S_LOAD_DWORD_IMM %1$s, 4, 0\n"
      "%%3:vgpr_32 = V_CVT_F32_UBYTE0_e32 %%2\n"
      "%%4:vgpr_32 = V_ADD_F32_e32 %%1, %%3\n"
      "%%5:vgpr_32 = V_LSHLREV_B32_e32 2, $vgpr0\n"
      "GLOBAL_STORE_DWORD_SADDR %%5, %%4, %%0, 0, 0\nS_ENDPGM 0\n",
      dispatch, kernarg);
  return ms_test_read_body(body, "gfx900");
}

static void test_two_layouts_without_ir(void) {
  g_autoptr(MsFunction) first = read_kernel("$sgpr4_sgpr5", "$sgpr8_sgpr9");
  g_autoptr(MsFunction) second = read_kernel("$sgpr0_sgpr1", "$sgpr2_sgpr3");
  g_autoptr(MsProgram) base = ms_program_new(first);
  g_autoptr(MsProgram) head = ms_program_new(second);
  MsRun runs[2];
  ms_run_init(&runs[0], base);
  ms_run_init(&runs[1], head);
  ms_run_start(&runs[0], (MsWaveInput){.goal = MS_NO_ID, .two_compilers = true}, 1000);
  ms_run_to_end(&runs[0]);
  ms_run_start_beside(&runs[1], &runs[0], false, 1000);
  ms_run_to_end(&runs[1]);

  uint64_t n_values = 0;
  g_assert_cmpint(ms_outcome_compare(&runs[0], &runs[1], (MsLeeway){0}, &n_values).kind, ==,
                  MS_MISMATCH_NONE);
  g_assert_cmpuint(n_values, ==, 64);
  const MsWrite *write = runs[1].wave.memory.writes;
  union {
    uint32_t bits;
    float value;
  } stored = {write->word.bits};
  g_assert_cmpfloat(stored.value, >, 64);
  g_assert_cmpfloat(stored.value, <, 64 + 16);
  g_assert_cmphex(ms_key_address(write->key) % 256, ==, 0);
  ms_run_clear(&runs[0]);
  ms_run_clear(&runs[1]);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/launch/parameters", test_parameters);
  g_test_add_func("/launch/two-layouts-without-ir", test_two_layouts_without_ir);
  return g_test_run();
}
