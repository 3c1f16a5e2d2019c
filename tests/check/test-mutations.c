/* The check catches seeded mistakes in rewrites that were right.
 *
 * Each mutant changes one instruction that the default pass made in a random function. A mutation
 * is not made where the instruction alone shows that it would change nothing. Those that change
 * nothing for a deeper reason stay in the count, as misses.
 *
 * That goes for a third of the merges in the parity tests' functions, which have uniform branches
 * and constants. The rate on those is printed, and the one that counts is on functions in which
 * every merge is needed. */
#include "diff/ms-diff.h"
#include "emulator/isa/ms-mode-write.h"
#include "mir/ms-printer.h"
#include "ms-sharp-functions.h"
#include "ms-subjects.h"
#include "ms-tally.h"
#include "target/ms-amdgpu.h"
#include "target/ms-decode.h"

/* Changes `instr`, or clears its opcode to remove it. Returns false if it does not apply. */
typedef bool (*Mutate)(MsInstr *instr, const MsTarget *target);

static void set_opcode(MsInstr *instr, const char *name) {
  instr->desc = ms_amdgpu_opcode(name);
  instr->opcode = ms_opcode_name(instr->desc);
}

static MsOperand *named(MsInstr *instr, MsOpName name) {
  int index = ms_amdgpu_operand_index(instr->desc, name);
  return index < 0 ? NULL : &instr->operands[index];
}

static bool same_register(const MsOperand *a, const MsOperand *b) {
  return a->reg == b->reg && g_strcmp0(a->subreg, b->subreg) == 0;
}

static bool exchange(MsOperand *a, MsOperand *b) {
  if (!a || !b || a->kind != MS_OPERAND_REG || b->kind != MS_OPERAND_REG || same_register(a, b))
    return false;
  MsOperand first = *a;
  *a = *b;
  *b = first;
  return true;
}

static bool drop_merge(MsInstr *instr, const MsTarget *target) {
  if (!g_str_has_prefix(instr->opcode, "S_OR_B"))
    return false;
  set_opcode(instr, "COPY");
  instr->operands[1] = instr->operands[2];
  instr->n_operands = 2;
  return true;
}

static bool change_mask_operation(MsInstr *instr, const MsTarget *target) {
  static const char *const changes[][2] = {
      {"S_AND_", "S_ANDN2_"}, {"S_ANDN2_", "S_AND_"}, {"S_OR_", "S_AND_"}, {"S_ORN2_", "S_ANDN2_"}};
  g_autoptr(GString) name = g_string_new(instr->opcode);
  for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
    if (g_string_replace(name, changes[i][0], changes[i][1], 1)) {
      set_opcode(instr, name->str);
      return true;
    }
  }
  return false;
}

/* Whether some lane is masked off, and whether some other lane reads a lane that is not itself. */
static void survey_lanes(MsInstr *instr, const MsTarget *target, bool *masked, bool *crosses) {
  uint32_t size = ms_amdgpu_wave_size(target);
  *masked = *crosses = false;
  for (uint32_t lane = 0; named(instr, MS_OPNAME_DPP_CTRL) && lane < size; lane++) {
    if (!ms_dpp_lane_enabled(named(instr, MS_OPNAME_ROW_MASK)->imm,
                             named(instr, MS_OPNAME_BANK_MASK)->imm, lane))
      *masked = true;
    else
      *crosses |=
          ms_dpp_source_lane(named(instr, MS_OPNAME_DPP_CTRL)->imm, lane, size) != (int)lane;
  }
}

static bool change_old(MsInstr *instr, const MsTarget *target) {
  bool masked, crosses;
  survey_lanes(instr, target, &masked, &crosses);
  MsOperand *old = named(instr, MS_OPNAME_OLD), *source = named(instr, MS_OPNAME_SRC0);
  if (!old || same_register(old, source) ||
      !(masked || (crosses && named(instr, MS_OPNAME_BOUND_CTRL)->imm == 0)))
    return false;
  *old = *source;
  return true;
}

/* A lane that keeps src1 gets what it would get by adding a zero to it. */
static bool zero_gives_old(MsInstr *instr) {
  const MsOperand *old = named(instr, MS_OPNAME_OLD), *other = named(instr, MS_OPNAME_SRC1);
  return old && other && same_register(old, other) &&
         g_regex_match_simple("^V_(ADD_U|ADD_CO|X?OR_|MAX_U)", instr->opcode, 0, 0);
}

static bool change_bound_ctrl(MsInstr *instr, const MsTarget *target) {
  bool masked, crosses;
  survey_lanes(instr, target, &masked, &crosses);
  if (!crosses || zero_gives_old(instr))
    return false;
  named(instr, MS_OPNAME_BOUND_CTRL)->imm ^= 1;
  return true;
}

static bool swap_operands(MsInstr *instr, const MsTarget *target) {
  bool masked, crosses;
  survey_lanes(instr, target, &masked, &crosses);
  bool is_ordered =
      crosses || g_str_has_prefix(instr->opcode, "V_SWAP_") || strstr(instr->opcode, "N2_B");
  return is_ordered && exchange(named(instr, MS_OPNAME_SRC0), named(instr, MS_OPNAME_SRC1));
}

static bool drop_write(MsInstr *instr, const MsTarget *target) {
  bool applies =
      g_str_has_prefix(instr->opcode, "S_SETREG") || g_str_has_prefix(instr->opcode, "V_SWAP_");
  instr->opcode = NULL;
  return applies;
}

typedef struct {
  const char *name;
  MsSubject subject;
  Mutate mutate;
  MsSharpWriter sharp; /* May be NULL. */
  unsigned total, caught;
  MsTally missed;
} Kind;

/* The halves of a split 64-bit move are new too, but nothing need read them. */
static bool is_split_move(const MsStage *stage, const MsInstr *instr) {
  return ms_amdgpu_is(instr->desc, MS_AMDGPU_DPP) && instr->n_defs > 0 &&
         ms_reg_index(instr->operands[0].reg) >= stage->before->n_regs;
}

/* The instructions that the pass made and left in, in layout order. */
static GPtrArray *new_instrs(const MsStage *stage) {
  g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
  for (const MsEdit *edit = stage->edits; edit < stage->edits + stage->n_edits; edit++)
    if (!edit->of_block && edit->instr.new && !is_split_move(stage, edit->instr.new) &&
        (!edit->instr.old || edit->instr.old->desc != edit->instr.new->desc))
      g_hash_table_add(made, GUINT_TO_POINTER(edit->instr.new->id));
  GPtrArray *instrs = g_ptr_array_new();
  for (uint32_t b = 0; b < stage->after->n_blocks; b++)
    for (uint32_t i = 0; i < stage->after->blocks[b]->n_instrs; i++)
      if (g_hash_table_contains(made, GUINT_TO_POINTER(stage->after->blocks[b]->instrs[i]->id)))
        g_ptr_array_add(instrs, (void *)stage->after->blocks[b]->instrs[i]);
  return instrs;
}

/* From the stage's result to a mutant of it. It has no edit if the mutation applies nowhere. */
static MsStage *make_mutant(const MsStage *stage, Mutate mutate) {
  MsRecorder *recorder = ms_recorder_new(stage->after, NULL, NULL, MS_RECORD_EDITS_ONLY);
  g_autoptr(GPtrArray) instrs = new_instrs(stage);
  g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(stage->after->name));
  while (instrs->len > 0) {
    const MsInstr *instr =
        g_ptr_array_steal_index(instrs, g_rand_int_range(random, 0, (int)instrs->len));
    MsInstr *mutant = ms_instr_copy(ms_recorder_arena(recorder), instr);
    if (!mutate(mutant, stage->after->target))
      continue;
    if (mutant->opcode)
      ms_recorder_replace(recorder, instr->id, mutant);
    else
      ms_recorder_remove(recorder, instr->id);
    break;
  }
  return ms_recorder_finish(recorder);
}

/* After a mode of the program's own choice, no write is needed. */
static bool chooses_own_mode(const MsFunction *function) {
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      if (ms_mode_write(function->blocks[b]->instrs[i]).own)
        return true;
  return false;
}

static void try_mutant(MsStage *stage, void *data) {
  Kind *kind = data;
  g_autoptr(MsStage) mutation = make_mutant(stage, kind->mutate);
  if (mutation->n_edits == 0 || chooses_own_mode(stage->before))
    return;
  g_autoptr(MsStage) mutant =
      ms_diff(stage->before, mutation->after, stage->pass, MS_RECORD_EDITS_ONLY);
  g_autoptr(MsVerdict) verdict = ms_check(mutant, NULL);
  kind->total++;
  kind->caught += verdict->kind == MS_VERDICT_WRONG;
  if (verdict->kind != MS_VERDICT_WRONG && g_test_verbose()) {
    g_autofree char *text = ms_instr_to_string(mutation->edits[0].instr.old);
    ms_tally_describe(&kind->missed, text, verdict);
  }
}

static void try_sharp_functions(Kind *kind, uint32_t count) {
  for (uint32_t seed = 0; seed < count; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) mir = g_string_new(NULL);
    g_string_printf(mir, "name: sharp_%u\nbody: |\n", seed);
    kind->sharp(mir, random);
    g_autoptr(MsFunction) function = ms_test_read(mir->str, "gfx900");
    g_autoptr(MsStage) stage = ms_pass_run(ms_subject_pass(kind->subject, MS_DEFAULT_REVISION),
                                           function, MS_RECORD_EDITS_ONLY);
    g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
    g_assert_cmpstr(verdict->rule, ==, "same-behaviour");
    try_mutant(stage, kind);
  }
}

static void test_kind(const void *data) {
  Kind kind = *(const Kind *)data;
  uint32_t count = g_test_thorough() ? 5000 : 60;
  ms_subject_stages(kind.subject, count, try_mutant, &kind);
  g_test_message("%s, parity functions: %u of %u caught", kind.name, kind.caught, kind.total);
  if (kind.sharp) {
    kind.caught = kind.total = 0;
    try_sharp_functions(&kind, count);
    g_test_message("%s, sharp functions: %u of %u caught", kind.name, kind.caught, kind.total);
  }
  if (kind.total == 0 || kind.caught * 10 < kind.total * (g_test_thorough() ? 9 : 8))
    g_test_fail();
}

int main(int argc, char **argv) {
  static const Kind kinds[] = {
      {"/dropped-merge", MS_SUBJECT_I1, drop_merge, ms_sharp_masks},
      {"/wrong-mask-operation", MS_SUBJECT_I1, change_mask_operation, ms_sharp_masks},
      {"/wrong-old", MS_SUBJECT_DPP, change_old, ms_sharp_folds},
      {"/wrong-bound-ctrl", MS_SUBJECT_DPP, change_bound_ctrl, ms_sharp_folds},
      {"/swapped-operands/mask", MS_SUBJECT_I1, swap_operands, ms_sharp_masks},
      {"/swapped-operands/dpp", MS_SUBJECT_DPP, swap_operands, ms_sharp_folds},
      {"/swapped-operands/swap", MS_SUBJECT_SWAP, swap_operands},
      {"/missing-write/mode", MS_SUBJECT_MODES, drop_write},
      {"/missing-write/swap", MS_SUBJECT_SWAP, drop_write},
  };
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    g_test_add_data_func(kinds[i].name, &kinds[i], test_kind);
  return g_test_run();
}
