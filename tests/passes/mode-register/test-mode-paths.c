/* si-mode-register on random graphs, judged by a walk of every path that shares no code with it. */
#include "ms-random-functions.h"
#include "ms-step-checks.h"

#include <string.h>

/* Each of the two bits of MODE.round_dp is 0, 1 or the program's own choice. */
enum {
  OWN = 2,
  N_STATES = 9,
  NO_NEED = -1
};

typedef struct {
  int bits[2];
} State;

static int needed_mode(const MsInstr *original) {
  const char *opcode = original->opcode;
  if (g_str_has_prefix(opcode, "FPTRUNC_ROUND"))
    return (int)original->operands[2].imm;
  if (g_str_has_prefix(opcode, "V_INTERP"))
    return 3;
  return strstr(opcode, "F64") || g_str_has_prefix(opcode, "SI_") ? 0 : NO_NEED;
}

static void execute(const MsInstr *instr, State *state) {
  if (g_str_equal(instr->opcode, "S_ROUND_MODE"))
    *state = (State){{OWN, OWN}};
  if (!g_str_has_prefix(instr->opcode, "S_SETREG") || (instr->operands[1].imm & 63) != 1)
    return;
  int offset = (int)(instr->operands[1].imm >> 6) & 31;
  int width = ((int)(instr->operands[1].imm >> 11) & 31) + 1;
  for (int bit = MAX(offset, 2); bit < MIN(offset + width, 4); bit++)
    state->bits[bit - 2] = instr->operands[0].kind == MS_OPERAND_IMM
                               ? (int)(instr->operands[0].imm >> (bit - offset)) & 1
                               : OWN;
}

typedef struct {
  const MsFunction *function;
  int *needs; /* By identity. */
  bool *seen; /* By block and state. */
} Walk;

static bool walk_from(const Walk *walk, const MsBlock *block, State state) {
  bool *seen = &walk->seen[block->id * N_STATES + state.bits[0] * 3 + state.bits[1]];
  if (*seen)
    return true;
  *seen = true;
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    int need = walk->needs[block->instrs[i]->id];
    for (int bit = 0; need != NO_NEED && bit < 2; bit++)
      if (state.bits[bit] != OWN && state.bits[bit] != ((need >> bit) & 1))
        return false;
    execute(block->instrs[i], &state);
  }
  for (uint32_t i = 0; i < block->n_successors; i++)
    if (!walk_from(walk, ms_function_block(walk->function, block->successors[i].block), state))
      return false;
  return true;
}

static bool modes_are_right(const MsStage *stage) {
  g_autofree int *needs = g_new(int, stage->after->n_instr_ids);
  g_autofree bool *seen = g_new0(bool, stage->after->n_block_ids *N_STATES);
  for (uint32_t id = 0; id < stage->after->n_instr_ids; id++)
    needs[id] = NO_NEED;
  for (uint32_t b = 0; b < stage->before->n_blocks; b++) {
    const MsBlock *block = stage->before->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++)
      needs[block->instrs[i]->id] = needed_mode(block->instrs[i]);
  }
  return walk_from(&(Walk){stage->after, needs, seen}, stage->after->blocks[0], (State){{0, 0}});
}

static MsFunction *random_function(uint32_t seed, MsRandomModeFlags flags) {
  g_autoptr(GString) mir = g_string_new(NULL);
  ms_random_mode_function(mir, "random", seed, flags);
  return ms_test_read(mir->str, "gfx900");
}

static uint32_t n_seeds(void) {
  return g_test_thorough() ? 100000 : 3000;
}

static void test_default_is_right(void) {
  uint32_t wrong_in_llvm = 0;
  uint32_t hangs = 0;
  for (uint32_t seed = 0; seed < n_seeds(); seed++) {
    g_autoptr(MsFunction) function = random_function(seed, seed % (MS_RANDOM_MODE_EVERYTHING + 1));
    g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register", function);
    g_autoptr(MsStage) llvm = ms_test_run_pass("si-mode-register@llvm-22", function);
    if (!modes_are_right(stage))
      g_error("a wrong mode with seed %u", seed);
    ms_assert_steps_sound(stage);
    ms_assert_steps_sound(llvm);
    if (!ms_function_equal(stage->after, llvm->after) && !ms_stage_offers_comparison(stage))
      g_error("no step tells of the difference with seed %u", seed);
    hangs += llvm->n_findings;
    wrong_in_llvm += !llvm->n_findings && !modes_are_right(llvm);
  }
  g_test_message("%u functions; llvm-22 leaves a wrong mode in %u and hangs on %u", n_seeds(),
                 wrong_in_llvm, hangs);
  g_assert_cmpuint(wrong_in_llvm, >, 0);
  g_assert_cmpuint(hangs, >, 0);
}

/* Whether each of the default's writes is also llvm-22's, ahead of the same instruction. */
static bool writes_are_a_subset(const MsStage *ours, const MsStage *theirs) {
  uint32_t next = 0;
  for (uint32_t i = 0; i < ours->n_edits; i++, next++) {
    const MsInstrEdit *edit = &ours->edits[i].instr;
    while (next < theirs->n_edits && !(theirs->edits[next].instr.to.next == edit->to.next &&
                                       ms_instr_equal(theirs->edits[next].instr.new, edit->new)))
      next++;
    if (next == theirs->n_edits)
      return false;
  }
  return true;
}

/* Where LLVM 22 gets it right, the default at most leaves writes out. */
static void test_default_stays_close(void) {
  static const MsRandomModeFlags mixes[] = {0, MS_RANDOM_MODE_WRITES, MS_RANDOM_MODE_CALLS,
                                            MS_RANDOM_MODE_WRITES | MS_RANDOM_MODE_CALLS};
  for (uint32_t seed = 0; seed < n_seeds(); seed++) {
    g_autoptr(MsFunction) function = random_function(seed, mixes[seed % G_N_ELEMENTS(mixes)]);
    g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register", function);
    g_autoptr(MsStage) llvm = ms_test_run_pass("si-mode-register@llvm-22", function);
    if (modes_are_right(llvm) && !writes_are_a_subset(stage, llvm))
      g_error("an extra write with seed %u", seed);
  }
}

/* llc is stopped after a while, so this takes that while for each function with a finding. */
static void test_hangs_are_llcs(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(GString) finishing = g_string_new(NULL);
  uint32_t hangs_left = g_test_thorough() ? 10 : 1;
  for (uint32_t seed = 0; seed < 400; seed++) {
    g_autoptr(GString) mir = g_string_new(NULL);
    g_autofree char *name = g_strdup_printf("seed_%u", seed);
    ms_random_mode_function(mir, name, seed, MS_RANDOM_MODE_ANY_GRAPH);
    g_autoptr(MsFunction) function = ms_test_read(mir->str, "gfx900");
    g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register@llvm-22", function);
    if (stage->n_findings == 0) {
      g_string_append(finishing, mir->str);
    } else if (hangs_left > 0) {
      hangs_left--;
      g_auto(MsTestRun) run =
          ms_test_llc("-mtriple=amdgcn -mcpu=gfx900 -run-pass=si-mode-register", mir->str, 2);
      g_assert_cmpint(run.status, ==, 128 + SIGKILL);
    }
  }
  g_auto(MsTestRun) run =
      ms_test_llc("-mtriple=amdgcn -mcpu=gfx900 -run-pass=si-mode-register", finishing->str, 300);
  g_assert_cmpint(run.status, ==, 0);
  g_assert_cmpuint(hangs_left, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/mode-paths/default-is-right", test_default_is_right);
  g_test_add_func("/mode-paths/default-stays-close", test_default_stays_close);
  g_test_add_func("/mode-paths/hangs-are-llcs", test_hangs_are_llcs);
  return g_test_run();
}
