#include "check/compare/ms-trials.h"

#include "analysis/ms-dfs.h"
#include "check/compare/ms-alone.h"
#include "check/compare/ms-trial.h"
#include "check/search/ms-search.h"

#include <glib/gi18n-lib.h>

enum {
  MIN_RUNS = 2,
  N_SAMPLES = 12,
  N_UNSTEERED_SAMPLES = 6,
  STEERINGS_PER_BLOCK = 4,
  MAX_FAILED_SEARCHES = 2, /* For one block, in all passes together. */
  MAX_WORK = 4 * 1000 * 1000, /* Actions, after which no run starts: a second or two. */
};

/* How much a run in which the sides agree shows. Each grade includes those before it. */
typedef enum {
  ANY_RUN,
  WHOLE_RUN, /* What a run computes shows in full only at its end. */
  SOUND_RUN, /* No undefined value decided its path. */
  N_GRADES
} Grade;

typedef struct {
  MsDfs *dfs;
  MsReach reach[N_GRADES];
} Side;

typedef struct {
  MsTrialPlan plan;
  Side sides[MS_N_SIDES];
  GByteArray *tried; /* By kept input. */
  bool *agrees_alone; /* By block. */
  bool *follows_change; /* By block: whether it may use what a changed block computes. */
  Grade needed;         /* For a run to count. */
  const char *undefined_control; /* Why a run in which they differed does not count, or NULL. */
  uint64_t work;
  MsTrials result;
} Trials;

static void doubt(Trials *trials, const char *rule, const char *reason) {
  if (trials->result.doubt)
    return;
  trials->result.doubt_rule = rule;
  trials->result.doubt = reason;
}

static void credit(Trials *trials, const MsTrial *trial) {
  const MsRun *runs = trials->plan.experiment->runs;
  const MsExecutionTrace *before = &runs[MS_SIDE_BEFORE].trace, *after = &runs[MS_SIDE_AFTER].trace;
  trials->result.coverage.values += trial->n_values;
  trials->needed = MAX(trials->needed, before->finished ? WHOLE_RUN : ANY_RUN);
  Grade best = !before->finished || !after->finished ? ANY_RUN
               : before->guessed                     ? WHOLE_RUN
                                                     : SOUND_RUN;
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    MsReach reach = ms_reach_of_run(&runs[side]);
    for (Grade grade = 0; grade <= best; grade++)
      ms_reach_add(&trials->sides[side].reach[grade], &reach);
  }
  if (before->finished && !after->finished && after->time > 8 * before->time)
    doubt(trials, "unfinished", _("A run ends before the pass, and is cut short after it."));
}

static void run_once(Trials *trials, MsWaveInput input) {
  MsExperiment *experiment = trials->plan.experiment;
  MsFindings *findings = trials->plan.findings;
  MsTrial trial = ms_trial_run(experiment, input, findings->arena);
  trials->result.coverage.runs++;
  trials->work += experiment->runs[MS_SIDE_BEFORE].trace.work +
                  experiment->runs[MS_SIDE_AFTER].trace.work +
                  experiment->programs[MS_SIDE_AFTER]->n_actions;
  if (trial.outcome == MS_TRIAL_AGREES) {
    credit(trials, &trial);
  } else if (trial.outcome == MS_TRIAL_UNDEFINED) {
    trials->needed = SOUND_RUN;
    trials->undefined_control = trial.reason;
  } else if (trial.outcome == MS_TRIAL_DOUBTFUL) {
    doubt(trials, trial.rule, trial.reason);
  } else if (trial.outcome == MS_TRIAL_DIFFERS) {
    trials->result.differs = true;
    trials->result.difference = ms_mismatch_report(experiment, &trial.mismatch, findings);
  }
}

static bool may_go_on(const Trials *trials) {
  return !trials->result.differs && !g_cancellable_is_cancelled(trials->plan.cancellable) &&
         (trials->result.coverage.runs < MIN_RUNS || trials->work < MAX_WORK);
}

typedef enum {
  NOT_WANTED,
  COVERED,
  NOT_COVERED
} Status;

static Status reach_on_side(const Trials *trials, MsTrialSide side, MsBlockId id, Grade grade) {
  const MsFunction *function = trials->plan.experiment->programs[side]->function;
  const Side *record = &trials->sides[side];
  if (!ms_function_block(function, id) || !ms_dfs_reaches(record->dfs, function->block_index[id]))
    return NOT_WANTED;
  return ms_reach_has_block(&record->reach[grade], function->block_index[id]) ? COVERED
                                                                              : NOT_COVERED;
}

static Status status_on_side(const Trials *trials, MsTrialSide side, MsBlockId id) {
  if (!trials->plan.changes->must_run[id])
    return NOT_WANTED;
  return trials->agrees_alone[id] ? COVERED : reach_on_side(trials, side, id, trials->needed);
}

/* The verdict does not depend on these, but a wrong value may show only there. */
static bool is_unseen_user(const Trials *trials, MsBlockId id) {
  return trials->follows_change[id] &&
         reach_on_side(trials, MS_SIDE_AFTER, id, trials->needed) == NOT_COVERED;
}

static Status block_status(const Trials *trials, MsBlockId id) {
  Status before = status_on_side(trials, MS_SIDE_BEFORE, id);
  Status after = status_on_side(trials, MS_SIDE_AFTER, id);
  return MAX(before, after);
}

/* The untried input that covers most of what is left, or MS_NO_ID. A block that is newer than an
 * input may or may not be on its way. */
static uint32_t choose_kept(Trials *trials) {
  const GArray *inputs = trials->plan.pool->kept;
  g_autofree uint32_t *gains = g_new0(uint32_t, inputs->len + 1);
  for (MsBlockId id = 0; id < trials->plan.changes->n_block_ids; id++) {
    if (block_status(trials, id) != NOT_COVERED && !is_unseen_user(trials, id))
      continue;
    for (uint32_t i = 0; i < inputs->len; i++) {
      const MsKeptInput *kept = &g_array_index(inputs, MsKeptInput, i);
      gains[i] += ms_kept_input_covers(kept, id) ? 16 : id >= kept->n_block_ids;
    }
  }
  uint32_t best = MS_NO_ID;
  for (uint32_t i = 0; i < inputs->len; i++) {
    if (i == trials->tried->len)
      g_byte_array_append(trials->tried, &(uint8_t){false}, 1);
    if (gains[i] > 0 && !trials->tried->data[i] &&
        !g_array_index(inputs, MsKeptInput, i).is_superseded &&
        (best == MS_NO_ID || gains[i] > gains[best]))
      best = i;
  }
  return best;
}

static void run_kept(Trials *trials) {
  for (uint32_t i; may_go_on(trials) && (i = choose_kept(trials)) != MS_NO_ID;) {
    trials->tried->data[i] = true;
    run_once(trials, g_array_index(trials->plan.pool->kept, MsKeptInput, i).input);
  }
}

static MsSearchRequest new_request(const MsTrialPlan *plan, MsTrialSide side, const bool *wanted,
                                   uint64_t budget) {
  return (MsSearchRequest){.run = &plan->experiment->runs[side],
                           .wanted = wanted,
                           .budget = budget,
                           .two_compilers = plan->experiment->two_compilers,
                           .cancellable = plan->cancellable};
}

static void search(Trials *trials, MsTrialSide side) {
  const MsTrialPlan *plan = &trials->plan;
  const MsFunction *function = plan->experiment->programs[side]->function;
  g_autofree bool *wanted = g_new(bool, function->n_blocks);
  bool wants_any = false;
  for (uint32_t i = 0; i < function->n_blocks; i++) {
    MsBlockId id = function->blocks[i]->id;
    bool is_user = plan->effort.seeks_users && side == MS_SIDE_AFTER && is_unseen_user(trials, id);
    wanted[i] = (is_user || status_on_side(trials, side, id) == NOT_COVERED) &&
                *ms_input_pool_failures(plan->pool, id) < MAX_FAILED_SEARCHES;
    wants_any |= wanted[i];
  }
  if (!wants_any || !may_go_on(trials))
    return;
  MsSearchRequest request = new_request(plan, side, wanted, plan->effort.searching);
  ms_search_inputs(plan->pool, &request);
  run_kept(trials);
  for (uint32_t i = 0; i < function->n_blocks; i++)
    if (wanted[i] && status_on_side(trials, side, function->blocks[i]->id) == NOT_COVERED)
      ++*ms_input_pool_failures(plan->pool, function->blocks[i]->id);
}

static void take_edges(Trials *trials, MsTrialSide side) {
  const MsTrialPlan *plan = &trials->plan;
  const MsProgram *program = plan->experiment->programs[side];
  if (!may_go_on(trials) || plan->effort.edges < 2 * (uint64_t)program->n_actions)
    return;
  g_autofree bool *wanted = g_new(bool, program->function->n_blocks);
  for (uint32_t i = 0; i < program->function->n_blocks; i++)
    wanted[i] = plan->changes->must_run[program->function->blocks[i]->id];
  MsSearchRequest request = new_request(plan, side, wanted, plan->effort.edges);
  g_autoptr(GArray) inputs = ms_search_edges(
      plan->pool, &request, &trials->sides[side].reach[ANY_RUN], plan->findings->arena);
  for (uint32_t i = 0; i < inputs->len && may_go_on(trials); i++)
    run_once(trials, g_array_index(inputs, MsWaveInput, i));
}

static void steer(Trials *trials) {
  for (MsBlockId id = 0; id < trials->plan.changes->n_block_ids; id++)
    for (uint32_t attempt = 0; attempt < STEERINGS_PER_BLOCK && may_go_on(trials) &&
                               block_status(trials, id) == NOT_COVERED;
         attempt++)
      run_once(trials,
               (MsWaveInput){.seed = trials->result.coverage.runs, .steered = true, .goal = id});
}

/* It stops at the first block that does not agree, since that settles the verdict. */
static void run_alone(Trials *trials) {
  MsCoverage *coverage = &trials->result.coverage;
  for (MsBlockId id = 0; id < trials->plan.changes->n_block_ids && may_go_on(trials); id++) {
    if (block_status(trials, id) != NOT_COVERED)
      continue;
    if (!ms_block_agrees_alone(trials->plan.experiment, id, &coverage->values))
      return;
    trials->agrees_alone[id] = true;
    trials->work += trials->plan.experiment->programs[MS_SIDE_AFTER]->n_actions;
    coverage->lone_blocks++;
  }
}

static void sample(Trials *trials, uint32_t first, uint32_t end, bool steered) {
  for (uint32_t seed = first; seed < end && may_go_on(trials); seed++)
    if (trials->work < trials->plan.effort.sampling || trials->result.coverage.runs < MIN_RUNS ||
        trials->result.coverage.values == 0)
      run_once(trials, (MsWaveInput){.seed = seed, .steered = steered, .goal = MS_NO_ID});
}

static void count_coverage(Trials *trials) {
  MsProgram *const *programs = trials->plan.experiment->programs;
  for (MsBlockId id = 0; id < trials->plan.changes->n_block_ids; id++) {
    Status status = block_status(trials, id);
    trials->result.coverage.changed_blocks += status != NOT_WANTED;
    trials->result.coverage.covered_blocks += status == COVERED;
    if (status != NOT_COVERED)
      continue;
    MsTrialSide side =
        status_on_side(trials, MS_SIDE_AFTER, id) == NOT_COVERED ? MS_SIDE_AFTER : MS_SIDE_BEFORE;
    const MsFunction *function = programs[side]->function;
    bool was_cut = reach_on_side(trials, side, id, ANY_RUN) == COVERED;
    if (trials->undefined_control)
      doubt(trials, "undefined-control", trials->undefined_control);
    doubt(trials, "not-covered",
          ms_arena_printf(trials->plan.findings->arena,
                          was_cut ? _("The changed code in %s ran only in runs that were cut short.")
                                  : _("No input was found that runs the changed code in %s."),
                          ms_function_block(function, id)->label));
  }
}

/* Real inputs come first, since they make the better witness. */
static void run_all(Trials *trials) {
  bool can_steer = trials->plan.experiment->can_steer;
  run_kept(trials);
  sample(trials, 0, can_steer ? N_UNSTEERED_SAMPLES : N_SAMPLES, false);
  search(trials, MS_SIDE_AFTER);
  search(trials, MS_SIDE_BEFORE);
  take_edges(trials, MS_SIDE_BEFORE);
  if (!trials->plan.experiment->leeway.same_control)
    take_edges(trials, MS_SIDE_AFTER);
  if (can_steer) {
    sample(trials, N_UNSTEERED_SAMPLES, N_SAMPLES, true);
    steer(trials);
  }
  if (!trials->plan.experiment->two_compilers && !trials->undefined_control)
    run_alone(trials);
  count_coverage(trials);
  if (trials->undefined_control && trials->result.coverage.changed_blocks == 0)
    doubt(trials, "undefined-control", trials->undefined_control);
}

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

MsTrials ms_trials_run(const MsTrialPlan *plan) {
  g_autoptr(GByteArray) tried = g_byte_array_new();
  g_autofree bool *agrees_alone = g_new0(bool, plan->changes->n_block_ids);
  g_autofree bool *follows = find_users(plan->experiment->programs[MS_SIDE_AFTER], plan->changes);
  Trials trials = {
      .plan = *plan, .tried = tried, .agrees_alone = agrees_alone, .follows_change = follows};
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    const MsProgram *program = plan->experiment->programs[side];
    trials.sides[side].dfs = ms_dfs_new(program->graph);
    for (Grade grade = 0; grade < N_GRADES; grade++)
      trials.sides[side].reach[grade] = ms_reach_new(program);
  }
  run_all(&trials);
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    ms_dfs_free(trials.sides[side].dfs);
    for (Grade grade = 0; grade < N_GRADES; grade++)
      ms_reach_clear(&trials.sides[side].reach[grade]);
  }
  return trials.result;
}
