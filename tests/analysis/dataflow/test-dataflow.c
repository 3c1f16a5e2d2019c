#include "ms-test.h"

#include "analysis/dataflow/ms-liveness.h"
#include "analysis/dataflow/ms-pressure.h"

static void assert_pressure(const MsFunction *function, MsRegPool pool, const char *expected) {
  g_autoptr(MsPressure) pressure = ms_pressure_new(function);
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t row = 0; row < pressure->n_rows; row++)
    g_string_append_printf(text, "%u ", pressure->rows[row].pools[pool]);
  g_string_append_printf(text, "peak %u", pressure->peak.pools[pool]);
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_subregisters(void) {
  g_autoptr(MsFunction) function =
      ms_test_read_body("bb.0:\n"
                        "undef %0.sub0:vreg_128 = V_MOV_B32_e32 0\n"
                        "%0.sub2_sub3:vreg_128 = IMPLICIT_DEF\n"
                        "%1:sreg_64 = S_MOV_B64 0\n"
                        "dead %2:vgpr_32 = COPY %0.sub3\n"
                        "DBG_VALUE %1, $noreg\n"
                        "S_NOP 0, implicit %0.sub2, implicit undef %1\n"
                        "S_ENDPGM 0, implicit %0.sub0\n",
                        "gfx900");
  assert_pressure(function, MS_POOL_VGPR, "1 3 3 3 2 1 0 peak 3");
  assert_pressure(function, MS_POOL_SGPR, "0 0 2 0 0 0 0 peak 2");
}

static void test_physical_tuples(void) {
  g_autoptr(MsFunction) function = ms_test_read_body("bb.0:\n"
                                                     "liveins: $vgpr8\n"
                                                     "$vgpr0_vgpr1 = COPY $vgpr8, implicit $exec\n"
                                                     "$vgpr1_lo16 = COPY $vgpr0_hi16\n"
                                                     "$vcc = S_MOV_B64 0\n"
                                                     "S_ENDPGM 0, implicit $vgpr1, implicit $vcc\n",
                                                     "gfx900");
  assert_pressure(function, MS_POOL_VGPR, "2 1 1 0 peak 2");
  assert_pressure(function, MS_POOL_SGPR, "0 0 0 0 peak 0");
}

static void test_phi_reads_on_its_edge(void) {
  g_autoptr(MsFunction) function = ms_test_read_body("bb.0:\n"
                                                     "%0:vgpr(s64) = G_IMPLICIT_DEF\n"
                                                     "S_CBRANCH_SCC1 %bb.2, implicit $scc\n"
                                                     "bb.1:\n"
                                                     "%1:vgpr(s64) = G_IMPLICIT_DEF\n"
                                                     "bb.2:\n"
                                                     "%2:vgpr(s64) = G_PHI %0, %bb.0, %1, %bb.1\n"
                                                     "S_ENDPGM 0\n",
                                                     "gfx900");
  assert_pressure(function, MS_POOL_VGPR, "2 2 2 2 0 peak 2");
}

static void test_x86_with_live_in_lists(void) {
  g_autoptr(MsFunction) function =
      ms_test_read("# RUN: llc -mtriple=x86_64 %s\n---\nname: f\ntracksRegLiveness: true\nbody: |\n"
                   "  bb.0:\n"
                   "    liveins: $rdi, $esi\n"
                   "    $al = MOV8rm $rsp, 1, $noreg, 0, $noreg\n"
                   "    CMP32rr $edi, $esi, implicit-def $eflags\n"
                   "  bb.1:\n"
                   "    liveins: $eax, $eflags, $rdi\n"
                   "    MOV32mr $rdi, 1, $noreg, 0, $noreg, $eax\n"
                   "    RET64\n",
                   NULL);
  assert_pressure(function, MS_POOL_REGISTERS, "3 2 0 0 peak 3");
}

static void test_undef_lanes(void) {
  g_autoptr(MsFunction) function = ms_test_read_body("bb.0:\n"
                                                     "undef %0.sub0:vreg_128 = V_MOV_B32_e32 1\n"
                                                     "S_NOP 0\n"
                                                     "S_ENDPGM 0, implicit %0\n",
                                                     "gfx900");
  assert_pressure(function, MS_POOL_VGPR, "1 1 0 peak 1");
  g_autoptr(MsFunction) unflagged = ms_test_read_body(
      "bb.0:\nS_NOP 0\n%0.sub0:vreg_64 = V_MOV_B32_e32 1\nS_ENDPGM 0, implicit %0\n", "gfx900");
  assert_pressure(unflagged, MS_POOL_VGPR, "0 1 0 peak 1");
}

static void test_reserved_registers(void) {
  static const char *const cases[][3] = {
      {"aarch64", "%0:gpr32 = COPY $wzr\n$xzr = SUBSXri $sp, 0, 0, implicit-def $nzcv",
       "1 0 peak 1"},
      {"aarch64", "$fp = ADDXri $sp, 0, 0\n$sp = ADDXri $fp, 0, 0", "1 0 peak 1"},
      {"aarch64", "$fp = frame-setup ADDXri $sp, 0, 0\n$sp = ADDXri $fp, 0, 0", "0 0 peak 0"},
      {"x86_64", "$rbp = frame-setup COPY $rsp\n$rax = COPY $rip\n$r15 = COPY $rbp",
       "0 1 1 peak 1"},
      {"x86_64", "DIV32r undef $ecx, implicit-def $eax, implicit-def $edx, implicit-def $eflags",
       "2 peak 2"},
      {"riscv64", "$x10 = ADD $x0, $x2\n$x0 = ADD $x4, $x10", "1 0 peak 1"},
      {"thumbv7", "$r9 = COPY $sp\n$pc = COPY $r9", "1 0 peak 1"},
      {"powerpc64le", "$x3 = ADD8 $x1, $x13", "1 peak 1"},
      {"mips", "$v0 = ADDu $zero, $sp", "1 peak 1"},
      {"s390x", "$r2d = LGR $r15d", "1 peak 1"},
      {"amdgcn",
       "$sgpr33 = frame-setup COPY $sgpr32\n$sgpr4 = COPY $sgpr33\n"
       "S_NOP 0, implicit $sgpr0_sgpr1_sgpr2_sgpr3",
       "0 1 0 peak 1"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) mir = g_string_new(cases[i][1]);
    g_string_replace(mir, "\n", "\n    ", 0);
    g_autofree char *text =
        g_strdup_printf("# RUN: llc -mtriple=%s\n---\nname: f\nmachineFunctionInfo:\n"
                        "  scratchRSrcReg: '$sgpr0_sgpr1_sgpr2_sgpr3'\nbody: |\n  bb.0:\n    %s\n",
                        cases[i][0], mir->str);
    g_autoptr(MsFunction) function = ms_test_read(text, NULL);
    assert_pressure(function, g_str_equal(cases[i][0], "amdgcn") ? MS_POOL_SGPR : MS_POOL_REGISTERS,
                    cases[i][2]);
  }
}

static void append_random_rows(GRand *random, GString *mir) {
  static const char *const parts[] = {"", ".sub0", ".sub1", ".sub2_sub3", ".sub3"};
  for (int row = 0; row < 4; row++) {
    int reg = g_rand_int_range(random, 0, 3), part = g_rand_int_range(random, 0, 5);
    if (g_rand_boolean(random))
      g_string_append_printf(mir, "    %s%%%d%s = IMPLICIT_DEF\n    S_NOP 1\n",
                             part && g_rand_boolean(random) ? "undef " : "", reg, parts[part]);
    else
      g_string_append_printf(mir, "    S_NOP 0, implicit %%%d\n", reg);
  }
}

/* Partial definitions in loops. After an S_NOP, which writes nothing, both count what is live.
 * Where a lane has one definition, llc sometimes takes it for live in a block that this does not
 * reach. */
static void test_lanes_against_llc(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  g_autoptr(GString) mir = g_string_new("# RUN: llc -mtriple=amdgcn -mcpu=gfx900\n");
  for (int f = 0; f < (g_test_thorough() ? 2000 : 60); f++) {
    g_string_append_printf(mir, "---\nname: f%d\ntracksRegLiveness: true\nbody: |\n  bb.0:\n", f);
    for (int reg = 0; reg < 3; reg++)
      g_string_append_printf(mir, "    undef %%%d.sub%d:vreg_128 = IMPLICIT_DEF\n", reg, reg);
    for (int b = 1; b <= 5; b++) {
      g_string_append_printf(mir, "  bb.%d:\n", b);
      append_random_rows(random, mir);
      g_string_append_printf(mir, "    S_CBRANCH_SCC1 %%bb.%d, implicit undef $scc\n",
                             g_rand_int_range(random, 1, 7));
    }
    g_string_append(mir, "  bb.6:\n    S_ENDPGM 0\n");
  }
  g_auto(MsTestRun) run = ms_test_llc(
      "-mtriple=amdgcn -mcpu=gfx900 -run-pass=amdgpu-print-rp -filetype=null", mir->str, 300);
  g_assert_cmpint(run.status, ==, 0);
  g_autoptr(MsModule) module = ms_module_new_from_string("random", mir->str, NULL, NULL);
  const char *at = run.err;
  uint32_t n_compared = 0, n_fewer = 0;
  for (size_t f = 0; f < ms_module_n_functions(module); f++) {
    g_autoptr(MsFunction) function = ms_module_read_function(module, f, NULL);
    g_autoptr(MsPressure) pressure = ms_pressure_new(function);
    for (uint32_t b = 0, row = 0; b < function->n_blocks; b++) {
      for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++, row++) {
        if (!g_str_equal(function->blocks[b]->instrs[i]->opcode, "S_NOP"))
          continue;
        char *after = strchr(strstr(at, "S_NOP"), '\n');
        g_assert_cmpuint(g_ascii_strtoull(after, &after, 10), ==, 0);
        uint64_t theirs = g_ascii_strtoull(after, &after, 10);
        g_assert_cmpuint(pressure->rows[row].pools[MS_POOL_VGPR], <=, theirs);
        n_fewer += pressure->rows[row].pools[MS_POOL_VGPR] < theirs;
        n_compared++;
        at = after;
      }
    }
  }
  g_test_message("%u of %u differ", n_fewer, n_compared);
  g_assert_cmpuint(n_fewer * 20, <, n_compared);
}

/* Random graphs, against the textbook fixed point over sets. */

enum {
  N_BLOCKS = 9,
  N_ROWS = 3,
  N_REGS = 12,
};

typedef struct {
  uint32_t successors[N_BLOCKS][2];
  uint32_t defs[N_BLOCKS][N_ROWS];
  uint32_t uses[N_BLOCKS][N_ROWS];
} Program;

static MsFunction *make_program(Program *program, uint32_t seed) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t b = 0; b < N_BLOCKS; b++) {
    uint32_t *to = program->successors[b];
    to[0] = g_rand_int_range(rand, 0, N_BLOCKS);
    to[1] = (to[0] + g_rand_int_range(rand, 1, N_BLOCKS)) % N_BLOCKS;
    g_string_append_printf(text, "bb.%u:\nsuccessors: %%bb.%u, %%bb.%u\n", b, to[0], to[1]);
    for (uint32_t i = 0; i < N_ROWS; i++) {
      program->defs[b][i] = g_rand_int_range(rand, 0, N_REGS);
      program->uses[b][i] = g_rand_int_range(rand, 0, N_REGS);
      g_string_append_printf(text, "%%%u:vgpr_32 = COPY %%%u:vgpr_32\n", program->defs[b][i],
                             program->uses[b][i]);
    }
  }
  return ms_test_read_body(text->str, "gfx900");
}

static void solve_by_sets(const Program *program, uint32_t *live_in, uint32_t *taken) {
  for (uint32_t round = 0; round <= N_BLOCKS; round++)
    for (uint32_t b = 0; b < N_BLOCKS; b++) {
      uint32_t live = live_in[program->successors[b][0]] | live_in[program->successors[b][1]];
      for (uint32_t i = N_ROWS; i-- > 0;) {
        taken[b * N_ROWS + i] = live | 1U << program->defs[b][i];
        live = (live & ~(1U << program->defs[b][i])) | 1U << program->uses[b][i];
      }
      live_in[b] = live;
    }
}

static void test_random_graphs(void) {
  for (uint32_t seed = 0; seed < 300; seed++) {
    Program program;
    g_autoptr(MsFunction) function = make_program(&program, seed);
    g_autoptr(MsLiveness) liveness = ms_liveness_new(function);
    g_autoptr(MsPressure) pressure = ms_pressure_new(function);
    uint32_t expected[N_BLOCKS] = {0};
    uint32_t found[N_BLOCKS] = {0};
    uint32_t taken[N_BLOCKS * N_ROWS];

    solve_by_sets(&program, expected, taken);
    for (uint32_t reg = 0; reg < function->n_regs; reg++) {
      MsLiveRange range = ms_liveness_solve(liveness, reg);
      for (uint32_t i = 0; i < range.n_blocks; i++)
        if (range.blocks[i].in)
          found[range.blocks[i].block] |= 1U
                                          << g_ascii_strtoull(function->regs[reg].name, NULL, 10);
    }
    g_assert_cmpmem(found, sizeof found, expected, sizeof expected);
    for (uint32_t row = 0; row < N_BLOCKS * N_ROWS; row++)
      g_assert_cmpuint(pressure->rows[row].pools[MS_POOL_VGPR], ==, __builtin_popcount(taken[row]));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/dataflow/subregisters", test_subregisters);
  g_test_add_func("/dataflow/physical-tuples", test_physical_tuples);
  g_test_add_func("/dataflow/phi-reads-on-its-edge", test_phi_reads_on_its_edge);
  g_test_add_func("/dataflow/x86-with-live-in-lists", test_x86_with_live_in_lists);
  g_test_add_func("/dataflow/random-graphs", test_random_graphs);
  g_test_add_func("/dataflow/undef-lanes", test_undef_lanes);
  g_test_add_func("/dataflow/reserved-registers", test_reserved_registers);
  g_test_add_func("/dataflow/lanes-against-llc", test_lanes_against_llc);
  return g_test_run();
}
