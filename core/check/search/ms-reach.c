#include "check/search/ms-reach.h"

MsReach ms_reach_new(const MsProgram *program) {
  return (MsReach){.program = program,
                   .visits = g_new0(uint32_t, program->function->n_blocks),
                   .had_lanes = g_new0(bool, program->function->n_instr_ids + 1),
                   .edges = g_new0(bool, program->graph->n_edges + 1)};
}

void ms_reach_clear(MsReach *reach) {
  g_clear_pointer(&reach->visits, g_free);
  g_clear_pointer(&reach->had_lanes, g_free);
  g_clear_pointer(&reach->edges, g_free);
}

MsReach ms_reach_of_run(const MsRun *run) {
  return (MsReach){.program = run->wave.program,
                   .visits = run->visits,
                   .had_lanes = run->had_lanes,
                   .path = run->trace.path};
}

void ms_reach_add(MsReach *reach, const MsReach *more) {
  const MsFunction *function = reach->program->function;
  for (uint32_t i = 0; i < function->n_blocks; i++)
    reach->visits[i] |= more->visits[i];
  for (uint32_t i = 0; i < function->n_instr_ids; i++)
    reach->had_lanes[i] |= more->had_lanes[i];
  const MsGraph *graph = reach->program->graph;
  for (uint32_t i = 1; i < more->path->len; i++) {
    uint32_t from = function->block_index[g_array_index(more->path, MsBlockId, i - 1)];
    uint32_t to = function->block_index[g_array_index(more->path, MsBlockId, i)];
    for (uint32_t edge = graph->succ_start[from]; edge < graph->succ_start[from + 1]; edge++)
      reach->edges[edge] |= graph->succs[edge] == to;
  }
}

bool ms_reach_lacks(const MsReach *reach, const MsAction *action) {
  if (!action->instr || reach->had_lanes[action->instr->id] || action->kind >= MS_DO_JUMP ||
      action->flags & (MS_ACTION_HIDDEN | MS_ACTION_RETURNS))
    return false;
  /* An IMPLICIT_DEF is a move from what is undefined, and does nothing. */
  bool moves_lanes = action->kind == MS_DO_MOVE && action->n_results > 0 &&
                     action->results[0].kind == MS_LOCATION_VECTOR &&
                     !action->sources[action->n_sources - 1].at.undefined;
  return moves_lanes || action->flags & MS_ACTION_LANEWISE;
}

bool ms_reach_has_block(const MsReach *reach, uint32_t position) {
  for (uint32_t i = 0; i < reach->program->blocks[position].actions->len; i++)
    if (ms_reach_lacks(reach, ms_program_action(reach->program, position, i)))
      return false;
  return reach->visits[position];
}
