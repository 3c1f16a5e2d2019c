/* The lines of source that a plan names: beside its rows, in its blocks and on its loops. */
#include "mir/debug/ms-debug-loc.h"
#include "scene/ms-draw.h"
#include "scene/plan/ms-scene-plan-private.h"

#include <math.h>

static uint32_t line_of(const MsInstr *instr) {
  const MsDebugLoc *own = ms_debug_loc_own_line(instr->loc);
  return own && !ms_instr_is(instr, MS_OPCODE_DEBUG) ? own->line : 0;
}

/* As the stage leaves the block; or as it was, if the stage removes it. */
static const MsBlock *block_of(const MsScenePlan *plan, MsBlockId id) {
  const MsBlock *block = ms_function_block(plan->stage->after, id);
  return block ? block : ms_function_block(plan->stage->before, id);
}

static uint32_t last_line(const MsBlock *block) {
  uint32_t line = 0;
  for (uint32_t i = block ? block->n_instrs : 0; i-- > 0 && line == 0;)
    line = line_of(block->instrs[i]);
  return line;
}

/* A compiler gives a loop's own line to the branch that repeats it, or to the test in its header.
 * The other rows are no guide, since many have sunk in from above. A branch that both repeats and
 * leaves is the surest: the header of a `do` may just as well begin with a `return`. */
typedef enum {
  BRANCH_INSIDE,
  BRANCH_BREAKS,
  BRANCH_OF_LOOP,
  BRANCH_DECIDES,
} BranchRole;

typedef struct {
  BranchRole role;
  uint32_t line;
} LoopLine;

static BranchRole role_of(const MsGrouping *grouping, uint32_t loop, uint32_t node) {
  const MsGraph *graph = grouping->graph;
  uint32_t header = grouping->loops->loops[loop].header;
  bool repeats = false;
  bool leaves = false;
  for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
    repeats |= graph->succs[e] == header;
    leaves |= !ms_loop_contains(grouping->loops, loop, graph->succs[e]);
  }
  if (repeats)
    return leaves ? BRANCH_DECIDES : BRANCH_OF_LOOP;
  return !leaves ? BRANCH_INSIDE : node == header ? BRANCH_OF_LOOP : BRANCH_BREAKS;
}

/* Of two alike, that of `continue` lies further down. */
static LoopLine *find_loop_lines(const MsScenePlan *plan) {
  const MsGrouping *grouping = &plan->grouping;
  LoopLine *best = g_new0(LoopLine, grouping->loops->n_loops + 1);
  for (uint32_t node = 0; node < grouping->graph->n_nodes; node++) {
    uint32_t loop = grouping->loops->loop_of[node];
    BranchRole role = loop == MS_NO_LOOP ? BRANCH_INSIDE : role_of(grouping, loop, node);
    uint32_t line = role ? last_line(block_of(plan, grouping->block_of[node])) : 0;
    if (line > 0 && (role > best[loop].role || (role == best[loop].role && line < best[loop].line)))
      best[loop] = (LoopLine){role, line};
  }
  return best;
}

static uint32_t find_highest_line(const MsFunction *function) {
  uint32_t highest = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsDebugLoc *own = ms_debug_loc_own_line(function->blocks[b]->instrs[i]->loc);
      highest = own ? MAX(highest, own->line) : highest;
    }
  }
  return highest;
}

void ms_plan_find_lines(MsScenePlan *plan) {
  uint32_t before = find_highest_line(plan->stage->before);
  uint32_t after = find_highest_line(plan->stage->after);
  if (before == 0 && after == 0)
    return;
  const char *widest = ms_arena_printf(plan->arena, ":%u", MAX(before, after));
  if (plan->options.form == MS_FORM_LISTING)
    plan->line_width = ceil(ms_text_width(widest, MS_FONT_SMALL_CODE)) + MS_LINE_GAP;

  g_autofree LoopLine *loop_lines = find_loop_lines(plan);
  for (MsBox *box = plan->boxes; box < plan->boxes + plan->n_boxes; box++) {
    const MsBlock *block = block_of(plan, box->block);
    const MsDebugLoc *first = block ? ms_block_first_line(block) : NULL;
    box->line = first ? first->line : 0;
    if (box->heads_loop)
      box->loop_line =
          loop_lines[plan->grouping.loops->loop_of[plan->grouping.node_of[box->block]]].line;
  }
}
