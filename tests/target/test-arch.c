/* The facts that every back end has. */
#include "target/ms-amdgpu-subtarget.h"
#include "target/ms-target.h"

#include <string.h>

static const MsOpcode *opcode(const char *triple, const char *name) {
  return ms_arch_find_opcode(ms_arch_for_triple(triple), name, strlen(name));
}

static bool overlap(const char *triple, const char *a, const char *b) {
  const MsArch *arch = ms_arch_for_triple(triple);
  MsPhysReg first = ms_arch_find_register(arch, a, strlen(a));
  MsPhysReg second = ms_arch_find_register(arch, b, strlen(b));
  g_assert_true(first && second);
  return ms_arch_registers_overlap(arch, first, second);
}

static void test_triples(void) {
  static const char *const cases[][2] = {
      {"amdgcn-amd-amdhsa", "AMDGPU"},
      {"r600--", "R600"},
      {"x86_64-linux-gnu", "X86"},
      {"x86-64", "X86"},
      {"i686--", "X86"},
      {"arm64-apple-ios", "AArch64"},
      {"armv8a-none-eabi", "ARM"},
      {"thumbv8.1m.main", "ARM"},
      {"mipsisa64r6el", "Mips"},
      {"ppc64le--", "PPC"},
      {"s390x-linux", "SystemZ"},
      {"m68k", "M68k"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    g_assert_cmpstr(ms_arch_name(ms_arch_for_triple(cases[i][0])), ==, cases[i][1]);
  g_assert_null(ms_arch_for_triple("z80-unknown"));
  g_assert_null(ms_arch_for_triple(""));
}

static void test_every_name_is_found(void) {
  const MsArch *arch;
  for (size_t i = 0; (arch = ms_arch_nth(i)); i++) {
    g_assert_true(ms_arch_for_triple(ms_arch_default_triple(arch)) == arch);
    const MsOpcode *each;
    for (size_t j = 0; (each = ms_arch_nth_opcode(arch, j)); j++) {
      const char *name = ms_opcode_name(each);
      g_assert_true(ms_arch_find_opcode(arch, name, strlen(name)) == each);
    }
  }
}

static void test_opcodes(void) {
  g_assert_true(opcode("x86_64", "COPY") == ms_arch_find_opcode(ms_arch_generic(), "COPY %0", 4));
  g_assert_null(opcode("x86_64", "S_BRANCH"));
  g_assert_true(ms_opcode_flags(opcode("x86_64", "JMP_1")) & MS_OPCODE_BARRIER);
  g_assert_cmphex(ms_opcode_flags(opcode("x86_64", "JCC_1")), ==,
                  MS_OPCODE_BRANCH | MS_OPCODE_TERMINATOR);
  g_assert_true(ms_opcode_flags(opcode("arm", "G_PHI")) & MS_OPCODE_PHI);
  g_assert_true(ms_opcode_flags(opcode("arm", "DBG_LABEL")) & MS_OPCODE_DEBUG);
  g_assert_cmpuint(ms_opcode_n_operands(opcode("riscv64", "ADDI")), ==, 3);
  g_assert_cmpuint(ms_opcode_n_defs(opcode("riscv64", "ADDI")), ==, 1);
}

static void test_overlap(void) {
  g_assert_true(overlap("x86_64", "eax", "rax"));
  g_assert_false(overlap("x86_64", "al", "ah"));
  g_assert_true(overlap("aarch64", "w1", "x1"));
  g_assert_true(overlap("amdgcn", "vgpr1_vgpr2_vgpr3", "vgpr3_hi16"));
  g_assert_false(overlap("amdgcn", "vgpr1_vgpr2_vgpr3", "vgpr4"));
  g_assert_true(overlap("amdgcn", "exec", "exec_hi"));
}

static void test_labels(void) {
  g_autoptr(MsTarget) gpu = ms_target_new(&(MsTargetSpec){"amdgcn--", "gfx900", NULL});
  g_autoptr(MsTarget) cpu = ms_target_new(&(MsTargetSpec){"x86_64-linux-gnu", NULL, NULL});
  g_autoptr(MsTarget) none = ms_target_new(&(MsTargetSpec){0});
  g_assert_cmpstr(ms_target_label(gpu), ==, "gfx900 · wave64");
  g_assert_cmpstr(ms_target_label(cpu), ==, "x86_64");
  g_assert_true(ms_target_arch(none) == ms_arch_generic());
}

static void test_amdgpu_triples(void) {
  static const struct {
    const char *triple, *cpu;
    MsGeneration generation;
  } cases[] = {
      {"amdgpu", NULL, MS_GFX6},
      {"amdgpu-amd-amdhsa", NULL, MS_GFX7},
      {"amdgpu8", "gfx801", MS_GFX8},
      {"amdgpu8.10", "gfx810", MS_GFX8},
      {"amdgpu9--", "gfx9-generic", MS_GFX9},
      {"amdgpu9.0a-amd-amdhsa", "gfx90a", MS_GFX9},
      {"amdgpu9.4", "gfx9-4-generic", MS_GFX9},
      {"amdgpu9.5", "gfx9-4-generic", MS_GFX9},
      {"amdgpu10", "gfx10-1-generic", MS_GFX10},
      {"amdgpu10.3-amd-amdpal", "gfx10-3-generic", MS_GFX10},
      {"amdgpu11.00", "gfx1100", MS_GFX11},
      /* These are newer than the table. */
      {"amdgpu11.54", "gfx1154", MS_GFX11},
      {"amdgpu11.7", "gfx11-7-generic", MS_GFX11},
      {"amdgpu12.5", "gfx12-5-generic", MS_GFX12},
      {"amdgpu12.50s", "gfx1250-strict", MS_GFX12},
      {"amdgpu13.10", "gfx1310", MS_GFX12},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){.triple = cases[i].triple});
    g_assert_cmpstr(ms_target_spec(target)->cpu, ==, cases[i].cpu);
    g_assert_cmpint(ms_amdgpu_generation(target), ==, cases[i].generation);
  }
  g_autoptr(MsTarget) other = ms_target_new(&(MsTargetSpec){"amdgpu9.00--amdhsa", "gfx1100"});
  g_assert_cmpstr(ms_target_spec(other)->triple, ==, "amdgcn--amdhsa");
  g_assert_cmpint(ms_amdgpu_generation(other), ==, MS_GFX11);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/arch/triples", test_triples);
  g_test_add_func("/arch/every-name-is-found", test_every_name_is_found);
  g_test_add_func("/arch/opcodes", test_opcodes);
  g_test_add_func("/arch/overlap", test_overlap);
  g_test_add_func("/arch/labels", test_labels);
  g_test_add_func("/arch/amdgpu-triples", test_amdgpu_triples);
  return g_test_run();
}
