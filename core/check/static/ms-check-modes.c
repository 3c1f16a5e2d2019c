/* Checks that every instruction runs in the rounding mode it needs, on every path.
 *
 * There is no lattice and no meet here, which is where passes go wrong. The walk is a breadth-first
 * search over pairs of a block and the exact mode on entry to it, so it visits all that any path
 * can bring, and the first visit comes by a shortest path. */
#include "check/ms-findings.h"
#include "emulator/isa/ms-mode-write.h"
#include "target/ms-amdgpu.h"
#include "target/ms-decode.h"

#include <glib/gi18n-lib.h>

enum {
  NEAREST_EVEN = 0,
  TOWARD_ZERO = 3,
  N_MODES = 4,
  NO_NEED = -1
};

/* Two bits of mode, and above them which of the two the program chose for itself. */
typedef uint8_t State;
enum {
  N_STATES = 16
};

typedef struct {
  const MsBlock *block;
  State state;
  uint32_t parent; /* The visit that led here, or MS_NO_ID. */
} Visit;

typedef struct {
  GArray *visits;
  uint32_t (*first_visit)[N_MODES]; /* By instruction and mode: an index plus one, or 0. */
} Walk;

static State next_state(State state, const MsInstr *instr) {
  MsModeWrite write = ms_mode_write(instr);
  uint32_t bits = (write.mask & MS_MODE_ROUND_MASK) >> MS_MODE_ROUND_SHIFT;
  if (!bits)
    return state;
  state &= ~(bits | bits << 2);
  if (write.own)
    return state | bits << 2;
  return state | ((uint32_t)write.source->imm << write.shift >> MS_MODE_ROUND_SHIFT & bits);
}

static State walk_block(Walk *walk, Visit visit, uint32_t index) {
  State state = visit.state;
  for (uint32_t i = 0; i < visit.block->n_instrs; i++) {
    const MsInstr *instr = visit.block->instrs[i];
    if (state < N_MODES && !walk->first_visit[instr->id][state])
      walk->first_visit[instr->id][state] = index + 1;
    state = next_state(state, instr);
  }
  return state;
}

static Walk walk_function(const MsFunction *function, uint32_t n_instr_ids) {
  Walk walk = {g_array_new(false, false, sizeof(Visit)),
               g_malloc0_n(n_instr_ids, sizeof *walk.first_visit)};
  g_autofree bool(*seen)[N_STATES] = g_malloc0_n(function->n_block_ids, sizeof *seen);
  g_array_append_vals(walk.visits, &(Visit){function->blocks[0], NEAREST_EVEN, MS_NO_ID}, 1);
  seen[function->blocks[0]->id][NEAREST_EVEN] = true;

  for (uint32_t index = 0; index < walk.visits->len; index++) {
    Visit visit = g_array_index(walk.visits, Visit, index);
    State state = walk_block(&walk, visit, index);
    for (uint32_t i = 0; i < visit.block->n_successors; i++) {
      const MsBlock *next = ms_function_block(function, visit.block->successors[i].block);
      if (next && !seen[next->id][state]) {
        seen[next->id][state] = true;
        g_array_append_vals(walk.visits, &(Visit){next, state, index}, 1);
      }
    }
  }
  return walk;
}

static void walk_clear(Walk *walk) {
  g_array_unref(walk->visits);
  g_free(walk->first_visit);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static int needed_mode(const MsInstr *instr) {
  if (ms_is_rounding_pseudo(instr)) {
    if (ms_instr_is_opaque(instr))
      return NO_NEED;
    const MsOperand *mode = &instr->operands[ms_amdgpu_operand_index(instr->desc, MS_OPNAME_ROUND)];
    return mode->kind == MS_OPERAND_IMM ? (int)(mode->imm & 3) : NO_NEED;
  }
  if (ms_amdgpu_is(instr->desc, MS_AMDGPU_FPDP_ROUNDING))
    return g_str_has_prefix(instr->opcode, "V_INTERP_") ? TOWARD_ZERO : NEAREST_EVEN;
  bool leaves = ms_instr_is(instr, MS_OPCODE_CALL | MS_OPCODE_RETURN);
  return leaves && !g_str_has_prefix(instr->opcode, "S_ENDPGM") ? NEAREST_EVEN : NO_NEED;
}

/* The pass turns a pseudo into a plain conversion, which no longer names its mode. It keeps their
 * order, so the next conversion of the old block is the one that this one came from. */
static const MsInstr *next_conversion(const MsBlock *block, uint32_t *position) {
  while (block && *position < block->n_instrs)
    if (ms_is_rounding_conversion(block->instrs[(*position)++]))
      return block->instrs[*position - 1];
  return NULL;
}

typedef struct {
  const MsStage *stage;
  MsFindings *findings;
  uint32_t n_found;
  bool is_mode_pass;
  bool sets_modes; /* If not, the stage is blamed only for what it makes worse. */
  Walk before, after;
} Judge;

static GArray *path_to(const Walk *walk, uint32_t index) {
  const Visit *visits = (const Visit *)(void *)walk->visits->data;
  uint32_t length = 0;
  for (uint32_t at = index; at != MS_NO_ID; at = visits[at].parent)
    length++;
  GArray *path = g_array_set_size(g_array_new(false, false, sizeof(MsBlockId)), length);
  for (uint32_t at = index; at != MS_NO_ID; at = visits[at].parent)
    g_array_index(path, MsBlockId, --length) = visits[at].block->id;
  return path;
}

/* The first step about `block` at which another revision decides otherwise. */
static uint32_t step_to_blame(const MsStage *stage, MsBlockId block) {
  for (uint32_t i = 0; i < stage->n_steps; i++)
    if (stage->steps[i].differs_from && stage->steps[i].block == block)
      return i;
  return MS_NO_STEP;
}

static void report(Judge *judge, const MsInstr *instr, uint32_t mode, uint32_t need) {
  MsArena *arena = judge->findings->arena;
  uint32_t index = judge->after.first_visit[instr->id][mode] - 1;
  Visit visit = g_array_index(judge->after.visits, Visit, index);
  g_autoptr(GArray) path = path_to(&judge->after, index);
  const char *route = ms_findings_path_text(judge->findings, judge->stage->after, path);
  const char *actual = ms_decode_round_mode(mode), *needed = ms_decode_round_mode(need);

  MsFinding finding = {"wrong-mode", _("Wrong rounding mode"), .block = visit.block->id,
                       .instr = instr->id, .step = step_to_blame(judge->stage, visit.block->id)};
  if (visit.parent == MS_NO_ID) {
    finding.message = ms_arena_printf(arena, _("In %s, %s runs in %s. It needs %s."), route,
                                      instr->opcode, actual, needed);
    finding.note = ms_arena_printf(arena, _("runs in %s"), actual);
  } else {
    finding.message = ms_arena_printf(arena, _("On %s, %s runs in %s. It needs %s."), route,
                                      instr->opcode, actual, needed);
    finding.note =
        ms_arena_printf(arena, _("runs in %s via %s"), actual,
                        g_array_index(judge->after.visits, Visit, visit.parent).block->label);
  }
  ms_findings_add(judge->findings, finding, path);
  judge->n_found++;
}

/* With `excused`, only a mode that is new to an instruction of the input counts. */
static bool judge_instr(Judge *judge, const MsInstr *instr, int need, bool excused) {
  const uint32_t *before = judge->before.first_visit[instr->id];
  if (need == NO_NEED || (excused && !(before[0] | before[1] | before[2] | before[3])))
    return false;
  for (int mode = 0; mode < N_MODES; mode++) {
    if (mode != need && judge->after.first_visit[instr->id][mode] && !(excused && before[mode])) {
      report(judge, instr, mode, need);
      return true;
    }
  }
  return false;
}

/* Reports a block's first wrong instruction: one missing write spoils all that follow it. */
static void judge_block(Judge *judge, const MsBlock *block) {
  const MsBlock *old_block = ms_function_block(judge->stage->before, block->id);
  uint32_t position = 0;
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsInstr *instr = block->instrs[i], *origin = instr;
    bool excused = !judge->sets_modes;
    if (judge->sets_modes && ms_is_rounding_conversion(instr)) {
      const MsInstr *old = next_conversion(old_block, &position);
      if (old && ms_is_rounding_pseudo(old))
        origin = old;
      else
        excused = !judge->is_mode_pass; /* An earlier run may have made it from a pseudo. */
    }
    if (judge_instr(judge, instr, needed_mode(origin), excused))
      return;
  }
}

static uint32_t count_instrs(const MsFunction *function, bool (*test)(const MsInstr *)) {
  uint32_t count = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      count += test(function->blocks[b]->instrs[i]);
  return count;
}

/* A pair of files has no pass's name, but what the mode pass does is unmistakable. */
static bool looks_like_mode_pass(const MsStage *stage) {
  return count_instrs(stage->after, ms_mode_write_only_rounds) >
             count_instrs(stage->before, ms_mode_write_only_rounds) ||
         count_instrs(stage->after, ms_is_rounding_pseudo) <
             count_instrs(stage->before, ms_is_rounding_pseudo);
}

void ms_check_modes(const MsStage *stage, MsFindings *findings) {
  if (stage->after->header->strictfp || !stage->before->n_blocks || !stage->after->n_blocks)
    return;
  Judge judge = {stage, findings, .is_mode_pass = g_strcmp0(stage->pass, "si-mode-register") == 0};
  judge.sets_modes = judge.is_mode_pass || (!stage->pass && looks_like_mode_pass(stage));
  if (!judge.sets_modes && count_instrs(stage->before, ms_mode_write_only_rounds) == 0)
    return;

  uint32_t n_ids = MAX(stage->before->n_instr_ids, stage->after->n_instr_ids);
  g_auto(Walk) before = walk_function(stage->before, n_ids);
  g_auto(Walk) after = walk_function(stage->after, n_ids);
  judge.before = before;
  judge.after = after;
  for (uint32_t b = 0; b < stage->after->n_blocks && judge.n_found < MS_MAX_FINDINGS; b++)
    judge_block(&judge, stage->after->blocks[b]);
}
