/* AMDGPU's opcodes, registers and subtargets. */
#include "target/ms-amdgpu.h"

#include <string.h>

static MsTarget *gpu(const char *cpu, const char *features) {
  return ms_target_new(&(MsTargetSpec){"amdgcn", cpu, features});
}

static const MsRegClass *class(const char *name) {
  return ms_amdgpu_find_class(name, strlen(name));
}

static const MsSubreg *subreg(const char *name) {
  return ms_amdgpu_find_subreg(name, strlen(name));
}

/* The generator has no header for TSFlags, so each bit is held against an opcode. */
static void test_flags(void) {
  static const char *const samples[MS_AMDGPU_N_FLAGS] = {
      "S_MOV_B32",
      "V_MOV_B32_e32",
      "S_NOT_B32",
      "S_AND_B32",
      "S_CMP_EQ_U32",
      "S_MOVK_I32",
      "S_NOP",
      "V_NOT_B32_e32",
      "V_AND_B32_e32",
      "V_CMP_EQ_U32_e32",
      "V_AND_B32_e64",
      "V_PK_ADD_F16",
      "V_INTERP_P1_F32",
      "V_ADD_F32_sdwa",
      "V_MOV_B32_dpp",
      "V_RCP_F32_e32",
      "BUFFER_LOAD_DWORD_OFFSET",
      "TBUFFER_LOAD_FORMAT_X_OFFSET",
      "S_LOAD_DWORD_IMM",
      "IMAGE_LOAD_V1_V1",
      "IMAGE_LOAD_V1_V1_gfx12",
      "IMAGE_SAMPLE_V1_V1_gfx12",
      "EXP",
      "FLAT_LOAD_DWORD",
      "DS_READ_B32",
      "SI_SPILL_V32_SAVE",
      "LDS_PARAM_LOAD",
      "V_INTERP_P10_F32_inreg",
      "V_MAD_U16_gfx9_e64",
      "V_ADD_F32_e64",
      "V_ADD_U32_e64",
      "V_PK_ADD_U16",
      "V_FRACT_F64_e32",
      "V_MFMA_F32_4X4X1F32_e64",
      "V_DOT2_F32_F16",
      "V_WMMA_F32_16X16X16_F16_twoaddr_w32",
      "V_SWMMAC_F32_16X16X32_F16_w32_twoaddr",
      "V_ADD_F16_t16_e64",
  };
  for (MsAmdgpuFlag flag = 0; flag < MS_AMDGPU_N_FLAGS; flag++) {
    g_assert_true(ms_amdgpu_is(ms_amdgpu_opcode(samples[flag]), flag));
    g_assert_cmpint(ms_amdgpu_is(ms_amdgpu_opcode("V_BFE_U32_e64"), flag), ==,
                    flag == MS_AMDGPU_VALU || flag == MS_AMDGPU_VOP3);
    g_assert_false(ms_amdgpu_is(NULL, flag));
  }
}

static void test_operands(void) {
  const MsOpcode *add = ms_amdgpu_opcode("V_ADD_F32_dpp");
  static const char *const names[] = {"vdst",           "old",       "src0_modifiers", "src0",
                                      "src1_modifiers", "src1",      "dpp_ctrl",       "row_mask",
                                      "bank_mask",      "bound_ctrl"};
  g_assert_cmpuint(ms_opcode_n_operands(add), ==, G_N_ELEMENTS(names));
  for (uint32_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_assert_cmpstr(ms_opname_text(ms_amdgpu_slot(add, i).name), ==, names[i]);
    g_assert_cmpint(ms_amdgpu_operand_index(add, ms_amdgpu_slot(add, i).name), ==, i);
  }
  g_assert_cmpint(ms_amdgpu_operand_index(add, MS_OPNAME_CLAMP), ==, -1);
  g_assert_cmpint(ms_amdgpu_slot(add, 1).tied_to, ==, 0);
  g_assert_cmpint(ms_amdgpu_slot(add, 99).tied_to, ==, -1);

  uint32_t count;
  const MsPhysReg *defs = ms_amdgpu_implicit_defs(ms_amdgpu_opcode("V_CMP_EQ_U32_e32"), &count);
  g_assert_cmpuint(count, ==, 1);
  g_assert_cmpuint(defs[0], ==, ms_amdgpu_register("vcc"));
}

static void test_classes_by_mode(void) {
  g_autoptr(MsTarget) gfx900 = gpu("gfx900", NULL);
  g_autoptr(MsTarget) gfx90a = gpu("gfx90a", NULL);
  g_autoptr(MsTarget) gfx1030 = gpu("gfx1030", NULL);
  const MsOpcode *fract = ms_amdgpu_opcode("V_FRACT_F64_e32");
  const MsOpcode *compare = ms_amdgpu_opcode("V_CMP_EQ_U32_e64");
  g_assert_true(ms_amdgpu_slot_class(fract, 0, gfx900) == class("vreg_64"));
  g_assert_true(ms_amdgpu_slot_class(fract, 0, gfx90a) == class("vreg_64_align2"));
  g_assert_true(ms_amdgpu_slot_class(compare, 0, gfx900) == class("sreg_64"));
  g_assert_true(ms_amdgpu_slot_class(compare, 0, gfx1030) == class("sreg_32"));
}

static void test_maps_and_encodings(void) {
  g_autoptr(MsTarget) gfx900 = gpu("gfx900", NULL);
  g_autoptr(MsTarget) gfx1100 = gpu("gfx1100", NULL);
  const MsOpcode *sub = ms_amdgpu_opcode("V_SUB_U32_e64");
  const MsOpcode *dpp = ms_amdgpu_map(sub, MS_AMDGPU_MAP_DPP64);
  g_assert_cmpstr(ms_opcode_name(dpp), ==, "V_SUB_U32_e64_dpp");
  g_assert_cmpstr(ms_opcode_name(ms_amdgpu_map(sub, MS_AMDGPU_MAP_E32)), ==, "V_SUB_U32_e32");
  g_assert_cmpstr(ms_opcode_name(ms_amdgpu_map(sub, MS_AMDGPU_MAP_COMMUTE_REV)), ==,
                  "V_SUBREV_U32_e64");
  g_assert_null(ms_amdgpu_map(sub, MS_AMDGPU_MAP_DPP32));
  g_assert_false(ms_amdgpu_has_encoding(dpp, gfx900));
  g_assert_true(ms_amdgpu_has_encoding(dpp, gfx1100));
}

static void test_registers(void) {
  MsPhysReg tuple = ms_amdgpu_register("vgpr4_vgpr5_vgpr6_vgpr7");
  MsRegPlace place = ms_amdgpu_register_place(tuple);
  g_assert_true(place.bank == MS_BANK_VGPR && place.index == 4 && place.bits == 128);
  g_assert_cmpuint(ms_amdgpu_register_subreg(tuple, subreg("sub1_sub2")), ==,
                   ms_amdgpu_register("vgpr5_vgpr6"));
  g_assert_cmpuint(ms_amdgpu_register_subreg(tuple, subreg("sub4")), ==, 0);
  g_assert_cmpuint(ms_amdgpu_register_subreg(ms_amdgpu_register("exec"), subreg("sub1")), ==,
                   ms_amdgpu_register("exec_hi"));
  g_assert_true(ms_subreg_compose(subreg("sub2_sub3"), subreg("sub1")) == subreg("sub3"));
  g_assert_cmphex(ms_subreg_lane_mask(subreg("sub1")), ==, 0xc);
}

static void test_classes(void) {
  g_assert_cmpuint(ms_reg_class_bits(class("vreg_1")), ==, 1);
  g_assert_true(ms_reg_class_is_bank(class("sreg_64_xexec"), MS_BANK_SGPR));
  g_assert_false(ms_reg_class_is_bank(class("av_32"), MS_BANK_VGPR));
  g_assert_true(ms_reg_class_contains(class("sreg_64"), ms_amdgpu_register("exec")));
  g_assert_false(ms_reg_class_contains(class("sreg_64_xexec"), ms_amdgpu_register("exec")));
  g_assert_true(ms_reg_class_is_subclass(class("vreg_64_align2"), class("vreg_64")));
  g_assert_false(ms_reg_class_is_subclass(class("vreg_64"), class("vreg_64_align2")));
  g_assert_true(ms_reg_class_common_subclass(class("vs_32"), class("av_32")) == class("vgpr_32"));
  g_assert_true(ms_reg_class_of_subreg(class("vreg_128_align2"), subreg("sub2_sub3")) ==
                class("vreg_64_align2"));
}

static void test_subtargets(void) {
  static const struct {
    const char *cpu, *features;
    MsGeneration generation;
    uint32_t wave_size;
    bool dpp;
  } cases[] = {
      {NULL, NULL, MS_GFX6, 64, false},        {"nonsense", "+dpp", MS_GFX6, 64, true},
      {"fiji", NULL, MS_GFX8, 64, true},       {"gfx90a", "+xnack", MS_GFX9, 64, true},
      {"gfx1030", NULL, MS_GFX10, 32, true},   {"gfx1100", "+wavefrontsize64", MS_GFX11, 64, true},
      {"gfx1250", ",+,x", MS_GFX12, 32, true},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsTarget) target = gpu(cases[i].cpu, cases[i].features);
    g_assert_cmpint(ms_amdgpu_generation(target), ==, cases[i].generation);
    g_assert_cmpuint(ms_amdgpu_wave_size(target), ==, cases[i].wave_size);
    g_assert_cmpint(ms_amdgpu_has_feature(target, "dpp"), ==, cases[i].dpp);
  }
  g_autoptr(MsTarget) fake = gpu("gfx1100", "+real-true16,-real-true16");
  g_assert_false(ms_amdgpu_has_feature(fake, "real-true16"));
  g_assert_cmpint(ms_amdgpu_generation(fake), ==, MS_GFX11);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/amdgpu/flags", test_flags);
  g_test_add_func("/amdgpu/operands", test_operands);
  g_test_add_func("/amdgpu/classes-by-mode", test_classes_by_mode);
  g_test_add_func("/amdgpu/maps-and-encodings", test_maps_and_encodings);
  g_test_add_func("/amdgpu/registers", test_registers);
  g_test_add_func("/amdgpu/classes", test_classes);
  g_test_add_func("/amdgpu/subtargets", test_subtargets);
  return g_test_run();
}
