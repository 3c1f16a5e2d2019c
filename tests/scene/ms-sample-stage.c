#include "ms-sample-stage.h"

#include "ms-test.h"

static void write_instr(GString *body, uint32_t index) {
  uint32_t reg = index % 200;
  switch (index % 4) {
  case 0:
    g_string_append_printf(body, "  $vgpr%u = V_MOV_B32_e32 %u, implicit $exec\n", reg, index);
    break;
  case 1:
    g_string_append_printf(body, "  $vgpr%u = V_ADD_U32_e32 $vgpr%u, $vgpr7, implicit $exec\n", reg,
                           reg - 1);
    break;
  case 2:
    g_string_append_printf(
        body, "  $vgpr%u = V_MOV_B32_dpp $vgpr0, $vgpr%u, 273, 15, 15, 1, implicit $exec\n", reg,
        reg - 1);
    break;
  default:
    g_string_append_printf(
        body, "  GLOBAL_STORE_DWORD $vgpr0_vgpr1, killed $vgpr%u, 0, 0, implicit $exec\n", reg - 1);
  }
}

/* Of each eight blocks, the first four are a diamond and the rest hold a loop. */
static void write_branches(GString *body, uint32_t block, uint32_t n_blocks) {
  static const int targets[] = {2, 2, 0, 0, 0, 2, 0, -3};
  uint32_t target = block + targets[block % 8];
  if (block + 1 == n_blocks)
    g_string_append(body, "  S_ENDPGM 0\n");
  else if (target != block && target < n_blocks)
    g_string_append_printf(
        body, block % 8 == 1 ? "  S_BRANCH %%bb.%u\n" : "  S_CBRANCH_SCC1 %%bb.%u, implicit $scc\n",
        target);
}

MsFunction *ms_sample_function(uint32_t n_blocks, uint32_t n_instrs) {
  g_autoptr(GString) body = g_string_new(NULL);
  for (uint32_t block = 0; block < n_blocks; block++) {
    g_string_append_printf(body, "bb.%u:\n", block);
    for (uint32_t i = 0; i < n_instrs; i++)
      write_instr(body, block * n_instrs + i);
    write_branches(body, block, n_blocks);
  }
  return ms_test_read_body(body->str, "gfx900");
}

typedef struct {
  MsRecorder *recorder;
  MsEditor *editor;
  GRand *random;
  uint32_t n_block_ids;
} Sampler;

static uint32_t below(const Sampler *sampler, uint32_t bound) {
  return (uint32_t)g_rand_int_range(sampler->random, 0, (gint32)bound);
}

/* NULL if the pick has been removed. */
static const MsInstr *pick_instr(const Sampler *sampler) {
  return ms_editor_instr(sampler->editor, below(sampler, ms_editor_n_instr_ids(sampler->editor)));
}

static void replace_instr(const Sampler *sampler, const MsInstr *instr) {
  MsInstr *copy = ms_instr_copy(ms_recorder_arena(sampler->recorder), instr);
  for (uint32_t i = 0; i < copy->n_operands; i++) {
    if (copy->operands[i].kind == MS_OPERAND_IMM)
      copy->operands[i].imm = below(sampler, 100000);
    else if (ms_operand_is_use(&copy->operands[i]) && below(sampler, 2))
      copy->operands[i].flags ^= MS_OPERAND_KILLED;
  }
  ms_recorder_replace(sampler->recorder, instr->id, copy);
}

/* Puts a new block between `id` and its successors, and moves `instr` there. */
static void split_block(Sampler *sampler, MsBlockId id, const MsInstr *instr) {
  MsArena *arena = ms_recorder_arena(sampler->recorder);
  const MsBlock *old = ms_editor_block(sampler->editor, id);
  MsBlock *added = ms_arena_memdup(arena, old, sizeof *old);
  MsBlock *changed = ms_arena_memdup(arena, old, sizeof *old);
  added->id = sampler->n_block_ids++;
  added->number = 100000 + added->id;
  added->label = ms_arena_printf(arena, "bb.%u", added->number);
  added->n_instrs = 0;
  changed->n_successors = 1;
  changed->successors = ms_arena_memdup(arena, &(MsSuccessor){added->id}, sizeof(MsSuccessor));
  MsBlockId next = ms_editor_next_block(sampler->editor, id);
  ms_recorder_edit(sampler->recorder, &(MsEdit){true, .block = {NULL, added, MS_NO_ID, next}});
  ms_recorder_edit(sampler->recorder,
                   &(MsEdit){true, .block = {old, changed, added->id, added->id}});
  ms_recorder_move(sampler->recorder, instr->id, (MsPosition){added->id, MS_NO_ID});
}

static void edit(Sampler *sampler, const MsInstr *instr) {
  MsPosition here = ms_editor_position(sampler->editor, instr->id);
  const MsInstr *other =
      below(sampler, 2) ? pick_instr(sampler) : ms_editor_first(sampler->editor, here.block);
  switch (below(sampler, 9) / 2) {
  case 0:
    ms_recorder_insert(sampler->recorder, here,
                       ms_instr_copy(ms_recorder_arena(sampler->recorder), instr));
    break;
  case 1:
    ms_recorder_remove(sampler->recorder, instr->id);
    break;
  case 2:
    replace_instr(sampler, instr);
    break;
  case 3:
    if (other && other != instr)
      ms_recorder_move(
          sampler->recorder, instr->id,
          (MsPosition){ms_editor_position(sampler->editor, other->id).block, other->id});
    break;
  default:
    split_block(sampler, here.block, instr);
  }
}

static void mark(const Sampler *sampler, MsBlockId id, const MsInstr *instr) {
  static const char *const texts[] = {NULL, "in RNE", "a <longer> & \"odd\" remark", "波"};
  const MsBlock *block = ms_editor_block(sampler->editor, id);
  bool has_register = instr->n_operands > 0 && instr->operands[0].kind == MS_OPERAND_REG;
  MsMark mark = {
      .block = id,
      .to = block->n_successors > 0 ? block->successors[0].block : id,
      .instr = instr->id,
      .last = ms_editor_last(sampler->editor, id)->id,
      .reg = has_register ? instr->operands[0].reg : MS_NO_REG,
      .n_lanes = 64,
  };
  mark.kind = below(sampler, MS_MARK_EDGE_LANES + 1);
  mark.tone = below(sampler, MS_TONE_TEAL + 1);
  mark.lasting =
      below(sampler, 4) == 0 && mark.kind != MS_MARK_REGISTER && mark.kind != MS_MARK_SPAN;
  mark.slot = below(sampler, 2);
  mark.lanes = g_rand_int(sampler->random) * UINT64_C(0x100000001);
  mark.text = texts[below(sampler, G_N_ELEMENTS(texts))];
  ms_recorder_mark(sampler->recorder, &mark);
}

MsStage *ms_sample_stage(MsFunction *function, uint32_t n_steps, uint32_t seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  MsRecorder *recorder = ms_recorder_new(function, "sample", MS_DEFAULT_REVISION, MS_RECORD_STEPS);
  Sampler sampler = {recorder, ms_recorder_editor(recorder), random, function->n_block_ids};
  for (uint32_t step = 0; step < n_steps; step++) {
    const MsInstr *instr = pick_instr(&sampler);
    MsBlockId block = instr ? ms_editor_position(sampler.editor, instr->id).block : MS_NO_ID;
    ms_recorder_step(recorder, MS_STEP_REWRITE, "sample", block, instr ? instr->id : MS_NO_ID);
    ms_recorder_say(recorder, "This is step %u.", step + 1);
    for (uint32_t i = below(&sampler, 3); instr && i > 0; i--)
      mark(&sampler, block, instr);
    for (uint32_t i = 1 + below(&sampler, 2); instr && i > 0; i--, instr = pick_instr(&sampler))
      edit(&sampler, instr);
  }
  return ms_recorder_finish(recorder);
}
