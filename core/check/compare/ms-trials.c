#include "check/compare/ms-trials.h"

#include "analysis/ms-dfs.h"

#include <glib/gi18n-lib.h>

enum {
  N_RUNS = 12,
  N_UNSTEERED_RUNS = 6,
  MAX_BLIND_RUNS = 48, /* In search of blocks that have not run, where steering is not possible. */
  ATTEMPTS_PER_BLOCK = 4,
  MIN_RUNS = 2,
  MAX_WORK = 3 * 1000 * 1000, /* Actions, after which no run starts: a second or two. */
};

typedef struct {
  MsExperiment *experiment;
  const MsChanges *changes;
  MsFindings *findings;
  GCancellable *cancellable;
  MsDfs *reach[MS_N_SIDES];
  uint64_t work;
  MsTrials result;
} Trials;

static void doubt(Trials *trials, const char *rule, const char *format, const char *name) {
  if (trials->result.doubt)
    return;
  trials->result.doubt_rule = rule;
  trials->result.doubt = ms_arena_printf(trials->findings->arena, format, name);
}

/* Returns whether something other than the pass may be why the runs differ. */
static bool doubt_mismatch(Trials *trials) {
  const MsExecutionTrace *before = &trials->experiment->runs[MS_SIDE_BEFORE].trace;
  const MsExecutionTrace *after = &trials->experiment->runs[MS_SIDE_AFTER].trace;
  const MsAction *unmatched = after->unmatched ? after->unmatched : before->unmatched;
  if (trials->experiment->moves_inputs)
    doubt(trials, "other-inputs", "%s",
          _("The two take their inputs in different registers, so their runs cannot be compared."));
  else if (unmatched)
    doubt(trials, "not-modelled",
          _("The runs differ, but the change involves %s, which is not modelled exactly."),
          unmatched->instr->opcode);
  else if (before->guessed && before->guessed->instr)
    doubt(trials, "undefined-control",
          _("The runs differ, but an undefined value decides where %s leads."),
          before->guessed->instr->opcode);
  else if (before->guessed)
    doubt(trials, "undefined-control", "%s",
          _("The runs differ, but an undefined value decides where a block leads."));
  return trials->experiment->moves_inputs || unmatched || before->guessed;
}

static void run_once(Trials *trials, bool steered, MsBlockId goal) {
  MsExperiment *experiment = trials->experiment;
  MsWaveInput input = {trials->result.coverage.runs++, steered, goal};
  MsMismatch mismatch = ms_experiment_run(experiment, input, &trials->result.coverage.values);
  const MsExecutionTrace *before = &experiment->runs[MS_SIDE_BEFORE].trace;
  const MsExecutionTrace *after = &experiment->runs[MS_SIDE_AFTER].trace;
  trials->work += before->work + after->work + experiment->programs[MS_SIDE_AFTER]->n_actions;

  if (mismatch.kind && !doubt_mismatch(trials)) {
    trials->result.differs = true;
    trials->result.difference = ms_mismatch_report(experiment, &mismatch, trials->findings);
  } else if (before->finished && !after->finished && after->time > 8 * before->time) {
    doubt(trials, "unfinished", _("A run of %s ends before the pass, and is cut short after it."),
          experiment->programs[MS_SIDE_AFTER]->function->name);
  }
}

static bool may_go_on(const Trials *trials) {
  return !trials->result.differs && !g_cancellable_is_cancelled(trials->cancellable) &&
         (trials->result.coverage.runs < MIN_RUNS || trials->work < MAX_WORK);
}

typedef enum {
  OUT_OF_REACH,
  COVERED,
  NOT_COVERED
} Status;

static Status block_status(const Trials *trials, MsBlockId id) {
  Status status = OUT_OF_REACH;
  for (MsTrialSide side = 0; trials->changes->must_run[id] && side < MS_N_SIDES; side++) {
    const MsFunction *function = trials->experiment->programs[side]->function;
    if (!ms_function_block(function, id) ||
        !ms_dfs_reaches(trials->reach[side], function->block_index[id]))
      continue;
    bool has_run = trials->experiment->runs[side].covered[function->block_index[id]];
    status = MAX(status, has_run ? COVERED : NOT_COVERED);
  }
  return status;
}

static void seek_block(Trials *trials, MsBlockId id) {
  bool can_steer = trials->experiment->can_steer;
  for (uint32_t attempt = 0; may_go_on(trials) && block_status(trials, id) == NOT_COVERED;
       attempt++) {
    if (can_steer ? attempt == ATTEMPTS_PER_BLOCK : trials->result.coverage.runs >= MAX_BLIND_RUNS)
      break;
    run_once(trials, can_steer, id);
  }
}

static void count_coverage(Trials *trials) {
  MsProgram *const *programs = trials->experiment->programs;
  for (MsBlockId id = 0; id < trials->changes->n_block_ids; id++) {
    Status status = block_status(trials, id);
    trials->result.coverage.changed_blocks += status != OUT_OF_REACH;
    trials->result.coverage.covered_blocks += status == COVERED;
    if (status != NOT_COVERED)
      continue;
    const MsBlock *block = ms_function_block(programs[MS_SIDE_AFTER]->function, id);
    doubt(trials, "not-covered", _("The changed code in %s never ran."),
          (block ? block : ms_function_block(programs[MS_SIDE_BEFORE]->function, id))->label);
  }
}

MsTrials ms_trials_run(MsExperiment *experiment, const MsChanges *changes, MsFindings *findings,
                       GCancellable *cancellable) {
  g_autoptr(MsDfs) before = ms_dfs_new(experiment->programs[MS_SIDE_BEFORE]->graph);
  g_autoptr(MsDfs) after = ms_dfs_new(experiment->programs[MS_SIDE_AFTER]->graph);
  Trials trials = {experiment, changes, findings, cancellable, {before, after}};
  for (uint32_t run = 0; run < N_RUNS && may_go_on(&trials); run++)
    run_once(&trials, experiment->can_steer && run >= N_UNSTEERED_RUNS, MS_NO_ID);
  for (MsBlockId id = 0; id < changes->n_block_ids; id++)
    seek_block(&trials, id);
  count_coverage(&trials);
  return trials.result;
}
