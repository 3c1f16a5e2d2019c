/* What the edges of a plan say: the condition or the cases on which each is taken, how likely that
 * is, and whether it is on the hot path. */
#include "analysis/ms-frequencies.h"
#include "analysis/ms-switch.h"
#include "mir/body/ms-successors.h"
#include "scene/ms-draw.h"
#include "scene/plan/ms-scene-plan-private.h"
#include "target/ms-decode.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  CONDITION_WIDTH = 90
};

/* Shares of the most frequent edge's frequency. Those from the first up are hot, provided that some
 * edge is below the second: where all is hot, nothing is. */
#define HOT_SHARE 0.6
#define COLD_SHARE 0.3

typedef struct {
  MsScenePlan *plan;
  const MsFunction *function;
  int side;
  MsGraph *graph;
  double *chances; /* In the order of the graph's edges. */
  GString *scratch;
} Labeller;

static MsWire *wire_of(const Labeller *labeller, const MsBlock *block, uint32_t successor) {
  return ms_plan_find_wire(labeller->plan, block->id, block->successors[successor].block);
}

/* NULL if the branch does not say. Valid until the next call. */
static const char *decode_condition(const Labeller *labeller, const MsInstr *branch) {
  if (branch->shape)
    return ms_decode_branch_mnemonic(branch->opcode, g_string_truncate(labeller->scratch, 0))
               ? labeller->scratch->str
               : NULL;
  const MsArch *arch = ms_target_arch(labeller->function->target);
  int index = ms_decode_condition_index(arch, branch->desc);
  bool has_code = index >= 0 && (uint32_t)index < branch->n_operands &&
                  branch->operands[index].kind == MS_OPERAND_IMM;
  bool says = (index < 0 || has_code) &&
              ms_decode_branch(arch, branch->desc, has_code ? branch->operands[index].imm : 0,
                               g_string_truncate(labeller->scratch, 0));
  return says ? labeller->scratch->str : NULL;
}

/* Labels the edges that the block's branches take. Returns what to call the one that is left, or
 * NULL if they take none. */
static const char *label_taken(const Labeller *labeller, const MsBlock *block) {
  const char *otherwise = NULL;
  for (uint32_t i = ms_block_first_terminator(block); i < block->n_instrs; i++) {
    const MsInstr *branch = block->instrs[i];
    MsWire *wire = ms_plan_find_wire(labeller->plan, block->id, ms_conditional_target(branch));
    if (!wire)
      continue;
    const char *condition = decode_condition(labeller, branch);
    const char *opposite =
        condition && !otherwise ? ms_decode_branch_not_taken(branch->desc, condition) : NULL;
    otherwise = opposite ? opposite : C_("branch", "otherwise");
    const char *earlier = wire->labels[labeller->side];
    const char *label = condition ? condition : C_("branch", "taken");
    wire->labels[labeller->side] = ms_arena_printf(
        labeller->plan->arena, "%s%s%s", earlier ? earlier : "", earlier ? ", " : "", label);
  }
  return otherwise;
}

static void label_conditions(const Labeller *labeller, uint32_t position) {
  const MsBlock *block = labeller->function->blocks[position];
  bool is_ir = labeller->function->header->language == MS_LANGUAGE_IR;
  const char *otherwise = is_ir ? NULL : label_taken(labeller, block);
  g_auto(GStrv) cases = ms_switch_cases(labeller->function, labeller->graph, position);
  MsWire *left = NULL;
  uint32_t n_left = 0;
  for (uint32_t i = 0; i < block->n_successors; i++) {
    MsWire *wire = wire_of(labeller, block, i);
    if (wire && wire->labels[labeller->side])
      continue;
    bool unwinds =
        ms_block_is_landing_pad(ms_function_block(labeller->function, block->successors[i].block));
    if (wire && (unwinds || (cases && *cases[i])))
      wire->labels[labeller->side] =
          unwinds ? C_("branch", "unwind")
                  : ms_text_fit(labeller->plan->arena, cases[i], MS_FONT_ASIDE, CONDITION_WIDTH);
    if (wire)
      wire->unwinds |= unwinds;
    n_left += !unwinds;
    left = unwinds ? left : wire;
  }
  if (n_left == 1 && left && !cases)
    left->labels[labeller->side] = otherwise;
}

/* A chance that is not quite certain must not read as certain. */
static const char *percentage(MsArena *arena, double chance) {
  long percent = lrint(100 * chance);
  if (percent == 0 && chance > 0)
    return "<1%";
  return percent == 100 && chance < 1 ? ">99%" : ms_arena_printf(arena, "%ld%%", percent);
}

static void label_chances(const Labeller *labeller, uint32_t position) {
  const MsBlock *block = labeller->function->blocks[position];
  const double *chances = labeller->chances + labeller->graph->succ_start[position];
  uint32_t n_ordinary = 0;
  for (uint32_t i = 0; i < block->n_successors; i++)
    n_ordinary +=
        !ms_block_is_landing_pad(ms_function_block(labeller->function, block->successors[i].block));
  for (uint32_t i = 0; n_ordinary > 1 && i < block->n_successors; i++) {
    MsWire *wire = wire_of(labeller, block, i);
    /* Several edges into one collapsed box have no one chance. */
    if (!wire || wire->unwinds || !block->successors[i].weight ||
        labeller->plan->boxes[wire->ends.to].n_blocks > 1)
      continue;
    const char **label = &wire->labels[labeller->side];
    const char *percent = percentage(labeller->plan->arena, chances[i]);
    *label = *label ? ms_arena_printf(labeller->plan->arena, "%s · %s", *label, percent) : percent;
  }
}

static void find_hot_path(const Labeller *labeller) {
  const MsGraph *graph = labeller->graph;
  g_autoptr(MsLoopForest) forest = ms_loop_forest_new(graph);
  g_autofree double *frequencies = ms_frequencies_new(graph, forest, labeller->chances);
  double most = 0;
  double least = INFINITY;
  for (uint32_t b = 0; b < graph->n_nodes; b++) {
    for (uint32_t e = graph->succ_start[b]; e < graph->succ_start[b + 1]; e++) {
      most = MAX(most, frequencies[b] * labeller->chances[e]);
      least = MIN(least, frequencies[b] * labeller->chances[e]);
    }
  }
  for (uint32_t b = 0; least < COLD_SHARE * most && b < graph->n_nodes; b++) {
    for (uint32_t e = graph->succ_start[b]; e < graph->succ_start[b + 1]; e++) {
      MsWire *wire = wire_of(labeller, labeller->function->blocks[b], e - graph->succ_start[b]);
      if (wire)
        wire->hot[labeller->side] |= frequencies[b] * labeller->chances[e] >= HOT_SHARE * most;
    }
  }
}

static void label_side(MsScenePlan *plan, int side) {
  const MsFunction *function = side ? plan->stage->after : plan->stage->before;
  g_autoptr(MsGraph) graph = ms_cfg_new(function);
  g_autofree double *chances = g_new(double, graph->n_edges + 1);
  g_autoptr(GString) scratch = g_string_new(NULL);
  Labeller labeller = {.plan = plan,
                       .function = function,
                       .side = side,
                       .graph = graph,
                       .chances = chances,
                       .scratch = scratch};
  bool has_weights = false;
  for (uint32_t i = 0; i < function->n_blocks; i++) {
    const MsBlock *block = function->blocks[i];
    uint32_t box = plan->box_of[block->id];
    MsWire *fall = ms_plan_find_wire(plan, block->id, ms_fall_through(function, i));
    if (fall)
      fall->falls[side] = true;
    ms_block_chances(block, chances + graph->succ_start[i]);
    has_weights |= block->n_successors > 1 && block->successors->weight;
    if (block->n_successors > 1 && box != MS_NO_NODE && !plan->boxes[box].group) {
      label_conditions(&labeller, i);
      label_chances(&labeller, i);
    }
  }
  if (has_weights)
    find_hot_path(&labeller);
}

void ms_plan_label_wires(MsScenePlan *plan) {
  label_side(plan, 0);
  if (plan->stage->after != plan->stage->before) {
    label_side(plan, 1);
    return;
  }
  for (MsWire *wire = plan->wires; wire < plan->wires + plan->n_wires; wire++) {
    wire->labels[1] = wire->labels[0];
    wire->falls[1] = wire->falls[0];
    wire->hot[1] = wire->hot[0];
  }
}

const char *ms_scene_plan_edge_label(const MsScenePlan *plan, MsBlockId from, MsBlockId to) {
  const MsWire *wire = ms_plan_find_wire(plan, from, to);
  return wire ? wire->labels[1] : NULL;
}
