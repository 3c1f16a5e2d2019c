/* Each rule of si-mode-register, and each way in which its revisions differ. */
#include "ms-step-checks.h"

#define F64 "  $vgpr0_vgpr1 = V_FRACT_F64_e32 undef $vgpr0_vgpr1, implicit $mode, implicit $exec\n"
#define INTERP                                                                                  \
  "  $vgpr1 = V_INTERP_P1LL_F16 0, undef $vgpr0, 2, 1, 0, 0, 0, implicit $mode, implicit $m0, " \
  "implicit $exec\n"
#define ROUND_UP \
  "  $vgpr0 = FPTRUNC_ROUND_F16_F32_PSEUDO $vgpr0, 1, implicit $mode, implicit $exec\n"
#define MODE_OPERANDS ", implicit-def $mode, implicit $mode\n"
#define SET(operands) "  S_SETREG_IMM32_B32 " operands MODE_OPERANDS
#define SET_FROM_REGISTER(field) "  S_SETREG_B32 $sgpr0, " field MODE_OPERANDS
#define ROUND_MODE "  S_ROUND_MODE 12" MODE_OPERANDS
#define CALL "  $sgpr30_sgpr31 = SI_CALL undef $sgpr4_sgpr5, 0, csr_amdgpu\n"
#define BRANCH(block) "  S_CBRANCH_VCCZ %bb." block ", implicit undef $vcc\n"
#define RETURN "  SI_RETURN\n"
#define END "  S_ENDPGM 0\n"

/* A write is spelled BLOCK:VALUE,FIELD>OPCODE, with the start of the opcode that follows it. */
typedef struct {
  const char *name;
  const char *body;
  const char *rule;
  const char *writes;
  const char *llvm_rule;
  const char *llvm_writes; /* NULL if they are the same. */
} Case;

static const Case cases[] = {
    {"default-mode", "bb.0:\n" F64 RETURN, "already-set", "", "starts-in-default"},
    {"within-block", "bb.0:\n" INTERP F64 ROUND_UP END, "local-write",
     "0:3,2177>V_INT 0:0,2177>V_FRA 0:1,129>V_CVT", "lower-pseudo"},
    {"join", "bb.0:\n" INTERP BRANCH("2") "bb.1:\n" F64 "bb.2:\n" F64 END, "meets",
     "0:3,2177>V_INT 1:0,2177>V_FRA 2:0,2177>V_FRA", "meet-skipped",
     "0:3,2177>V_INT 1:0,2177>V_FRA"},
    {"unreachable-cycle", "bb.0:\n" END "bb.1:\n" INTERP "bb.2:\n  S_BRANCH %bb.1\n", "unreachable",
     "", "never-finishes"},
    {"entry-loop", "bb.0:\n  S_NOP 0\nbb.1:\n" BRANCH("0") "bb.2:\n" F64 END, "finishes", "",
     "waits"},
    {"entry-self-loop", "bb.0:\n" F64 INTERP BRANCH("0") "bb.1:\n" END, "entry-write",
     "0:0,2177>V_FRA 0:3,2177>V_INT", "already-set", "0:3,2177>V_INT"},
    {"return", "bb.0:\n" ROUND_UP RETURN, "restore", "0:1,129>V_CVT 0:0,129>SI_RE", "call-ignored",
     "0:1,129>V_CVT"},
    {"call", "bb.0:\n" INTERP "bb.1:\n" CALL INTERP END, "receives",
     "0:3,2177>V_INT 1:0,2177>SI_CA 1:3,2177>V_INT", "call-ignored", "0:3,2177>V_INT"},
    {"tail-call", "bb.0:\n" SET("2, 2177") "  SI_TCRETURN undef $sgpr4_sgpr5, 0, 0\n", "restore",
     "0:0,193>SI_TC", "requirements", ""},
    {"return-after-terminator", "bb.0:\n" INTERP "  $exec = S_MOV_B64_term -1\n" RETURN, "restore",
     "0:3,2177>V_INT 0:0,2177>S_MOV", "call-ignored", "0:3,2177>V_INT"},
    {"bundle", "bb.0:\n  BUNDLE {\n" INTERP F64 "  }\n" END, "entry-write",
     "0:3,2177>BUNDL 0:0,2177>V_FRA", "in-bundle", ""},
    {"partial-write", "bb.0:\n" SET("1, 193") "bb.1:\n" INTERP END, "entry-write", "1:1,129>V_INT",
     "entry-write"},
    {"other-field-from-register", "bb.0:\n" INTERP SET_FROM_REGISTER("2305") F64 END, "entry-write",
     "0:3,2177>V_INT 0:0,2177>V_FRA", "already-set", "0:3,2177>V_INT"},
    {"half-from-register", "bb.0:\n" INTERP "bb.1:\n" F64 SET_FROM_REGISTER("129") F64 END,
     "entry-write", "0:3,2177>V_INT 1:0,2177>V_FRA 1:0,2177>V_FRA", "entry-write"},
    {"stray-write", "bb.0:\n  S_NOP 0\n" INTERP SET_FROM_REGISTER("2305") END, "no-stray-write",
     "0:3,2177>V_INT", "stray-write", "0:3,2177>V_INT 0:3,2177>S_NOP"},
    {"own-from-register", "bb.0:\n" SET_FROM_REGISTER("2177") F64 CALL "bb.1:\n" RETURN, "own-mode",
     "", "own-mode"},
    {"own-round-mode", "bb.0:\n" INTERP ROUND_MODE "bb.1:\n" CALL RETURN, "own-mode",
     "0:3,2177>V_INT", "entry-write"},
    {"own-on-one-path", "bb.0:\n" INTERP BRANCH("2") "bb.1:\n" ROUND_MODE "bb.2:\n" RETURN,
     "restore", "0:3,2177>V_INT 2:0,2177>SI_RE", "call-ignored", "0:3,2177>V_INT"},
    {"unknown-opcode", "bb.0:\n  V_NEW_THING implicit $mode\n" END, "requirements", "",
     "requirements"},
};

static char *describe_writes(const MsStage *stage) {
  GString *text = g_string_new(NULL);
  for (uint32_t i = 0; i < stage->n_edits; i++) {
    const MsInstrEdit *edit = &stage->edits[i].instr;
    if (edit->old)
      continue;
    const MsBlock *block = ms_function_block(stage->after, edit->to.block);
    uint32_t next = 0;
    while (block->instrs[next]->id != edit->to.next)
      next++;
    g_string_append_printf(text, "%s%u:%d,%d>%.5s", text->len ? " " : "", block->number,
                           (int)edit->new->operands[0].imm, (int)edit->new->operands[1].imm,
                           block->instrs[next]->opcode);
  }
  return g_string_free(text, false);
}

static void check(const char *pass, MsFunction *function, const char *rule, const char *expected) {
  g_autoptr(MsStage) stage = ms_test_run_pass(pass, function);
  g_autofree char *writes = describe_writes(stage);
  g_assert_cmpstr(writes, ==, expected);
  ms_expect_step(stage, rule);
  ms_assert_steps_sound(stage);
}

static void test_case(const void *data) {
  const Case *c = data;
  g_autoptr(MsFunction) function = ms_test_read_body(c->body, "gfx900");
  check("si-mode-register", function, c->rule, c->writes);
  check("si-mode-register@llvm-22", function, c->llvm_rule,
        c->llvm_writes ? c->llvm_writes : c->writes);
}

static void test_loop_review(void) {
  g_autoptr(MsFunction) function = ms_read_example("mode-loop.mir");
  check("si-mode-register@before-loop-fix", function, "meets-unvisited", "3:0,2177>V_LDE");
  check("si-mode-register@llvm-22", function, "already-set", "");
  check("si-mode-register", function, "already-set", "");
}

static void test_join_example(void) {
  g_autoptr(MsFunction) function = ms_read_example("mode-join.mir");
  g_autoptr(MsStage) llvm = ms_test_run_pass("si-mode-register@llvm-22", function);
  g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register", function);
  g_assert_cmpstr(ms_expect_step(llvm, "meet-skipped")->differs_from, ==, MS_DEFAULT_REVISION);
  g_assert_cmpstr(ms_expect_step(stage, "meets")->differs_from, ==, "llvm-22");
  g_assert_cmpuint(stage->counts.added, ==, llvm->counts.added + 1);
}

static void test_hang_is_found_without_steps(void) {
  g_autoptr(MsFunction) function =
      ms_test_read_body("bb.0:\n" INTERP "bb.1:\n  S_BRANCH %bb.0\n", "gfx900");
  MsPassChoice choice;
  g_assert_true(ms_pass_choice_parse("si-mode-register@llvm-22", &choice, NULL));
  g_autoptr(MsStage) stage = ms_pass_run(choice, function, MS_RECORD_EDITS_ONLY);
  g_assert_cmpuint(stage->n_findings, ==, 1);
  g_assert_cmpstr(stage->findings[0].rule, ==, "hang");
  g_assert_false(ms_stage_changes(stage));
}

static void test_strictfp(void) {
  g_autoptr(MsFunction) function =
      ms_test_read("--- |\n  define void @f() strictfp { ret void }\n...\n---\nname: f\nbody: |\n"
                   "  bb.0:\n  " ROUND_UP "  " RETURN,
                   "gfx900");
  check("si-mode-register", function, "strictfp", "");
}

static void test_other_target(void) {
  g_autoptr(MsFunction) function = ms_test_read(
      "# RUN: llc -mtriple=x86_64 %s\n---\nname: f\nbody: |\n  bb.0:\n    RET64\n", NULL);
  g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register", function);
  g_assert_nonnull(stage->refusal);
  g_assert_cmpuint(stage->n_edits, ==, 0);
}

/* Thousands of blocks that all lead to one: no step may list them all. */
static void test_steps_stay_small(void) {
  enum {
    N_BLOCKS = 3000
  };
  g_autoptr(GString) body = g_string_new(NULL);
  for (int i = 0; i < N_BLOCKS; i++)
    g_string_append_printf(body, "bb.%d:\n%s  S_CBRANCH_VCCZ %%bb.%d, implicit undef $vcc\n", i,
                           i % 2 ? F64 : INTERP, N_BLOCKS);
  g_string_append_printf(body, "bb.%d:\n%s", N_BLOCKS, RETURN);
  g_autoptr(MsFunction) function = ms_test_read_body(body->str, "gfx900");
  g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register", function);
  g_assert_cmpuint(stage->counts.added, ==, N_BLOCKS + 1);
  g_assert_cmpuint(stage->n_steps, <, 5 * N_BLOCKS);
  for (uint32_t i = 0; i < stage->n_steps; i++)
    g_assert_cmpuint(stage->steps[i].n_marks + stage->steps[i].n_facts, <, 30);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/mode-rules/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/mode-rules/loop-review", test_loop_review);
  g_test_add_func("/mode-rules/join-example", test_join_example);
  g_test_add_func("/mode-rules/hang-without-steps", test_hang_is_found_without_steps);
  g_test_add_func("/mode-rules/strictfp", test_strictfp);
  g_test_add_func("/mode-rules/other-target", test_other_target);
  g_test_add_func("/mode-rules/steps-stay-small", test_steps_stay_small);
  return g_test_run();
}
