#include "check/compare/ms-ledger.h"

static bool *find_users(const MsProgram *program, const MsChanges *changes) {
  const MsFunction *function = program->function;
  bool *follows = g_new0(bool, changes->n_block_ids);
  g_autofree bool *marks = g_new(bool, function->n_blocks);
  for (uint32_t i = 0; i < function->n_blocks; i++)
    marks[i] = changes->must_run[function->blocks[i]->id];
  ms_graph_spread(program->graph, marks, false);
  for (uint32_t i = 0; i < function->n_blocks; i++)
    follows[function->blocks[i]->id] = marks[i];
  return follows;
}

MsLedger ms_ledger_new(const MsExperiment *experiment, const MsChanges *changes) {
  MsLedger ledger = {.experiment = experiment,
                     .changes = changes,
                     .agrees_alone = g_new0(bool, changes->n_block_ids),
                     .follows_change = find_users(experiment->programs[MS_SIDE_AFTER], changes)};
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    ledger.dfs[side] = ms_dfs_new(experiment->programs[side]->graph);
    for (MsGrade grade = 0; grade < MS_N_GRADES; grade++)
      ledger.reach[side][grade] = ms_reach_new(experiment->programs[side]);
  }
  return ledger;
}

void ms_ledger_clear(MsLedger *ledger) {
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    ms_dfs_free(ledger->dfs[side]);
    for (MsGrade grade = 0; grade < MS_N_GRADES; grade++)
      ms_reach_clear(&ledger->reach[side][grade]);
  }
  g_free(ledger->agrees_alone);
  g_free(ledger->follows_change);
}

/* Runs that were cut short count only while the function has not been seen to end. */
void ms_ledger_credit(MsLedger *ledger) {
  const MsRun *runs = ledger->experiment->runs;
  const MsExecutionTrace *before = &runs[MS_SIDE_BEFORE].trace, *after = &runs[MS_SIDE_AFTER].trace;
  ledger->needed = MAX(ledger->needed, before->finished ? MS_GRADE_WHOLE : MS_GRADE_ANY);
  MsGrade best = !before->finished || !after->finished ? MS_GRADE_ANY
                 : before->guessed                     ? MS_GRADE_WHOLE
                                                       : MS_GRADE_SOUND;
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    MsReach reach = ms_reach_of_run(&runs[side]);
    for (MsGrade grade = 0; grade <= best; grade++)
      ms_reach_add(&ledger->reach[side][grade], &reach);
  }
}

MsBlockStatus ms_ledger_reach(const MsLedger *ledger, MsTrialSide side, MsBlockId block,
                              MsGrade grade) {
  const MsFunction *function = ledger->experiment->programs[side]->function;
  if (!ms_function_block(function, block) ||
      !ms_dfs_reaches(ledger->dfs[side], function->block_index[block]))
    return MS_BLOCK_NOT_WANTED;
  return ms_reach_has_block(&ledger->reach[side][grade], function->block_index[block])
             ? MS_BLOCK_COVERED
             : MS_BLOCK_NOT_COVERED;
}

MsBlockStatus ms_ledger_status_on(const MsLedger *ledger, MsTrialSide side, MsBlockId block) {
  if (!ledger->changes->must_run[block])
    return MS_BLOCK_NOT_WANTED;
  return ledger->agrees_alone[block] ? MS_BLOCK_COVERED
                                     : ms_ledger_reach(ledger, side, block, ledger->needed);
}

MsBlockStatus ms_ledger_status(const MsLedger *ledger, MsBlockId block) {
  MsBlockStatus before = ms_ledger_status_on(ledger, MS_SIDE_BEFORE, block);
  MsBlockStatus after = ms_ledger_status_on(ledger, MS_SIDE_AFTER, block);
  return MAX(before, after);
}

bool ms_ledger_is_unseen_user(const MsLedger *ledger, MsBlockId block) {
  return ledger->follows_change[block] &&
         ms_ledger_reach(ledger, MS_SIDE_AFTER, block, ledger->needed) == MS_BLOCK_NOT_COVERED;
}
