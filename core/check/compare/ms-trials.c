#include "check/compare/ms-trials.h"

#include "check/compare/ms-alone.h"
#include "check/compare/ms-ledger.h"
#include "check/compare/ms-trial.h"
#include "check/search/ms-search.h"

#include <glib/gi18n-lib.h>

enum {
  MIN_RUNS = 2,
  N_SAMPLES = 12,
  N_UNSTEERED_SAMPLES = 6,
  MAX_CUT_SAMPLES = 3,
  N_FURTHER_SEEDS = 30,
  SEEDS_PER_BOUND = 3,
  SEEDS_PER_RANGE = 3,
  N_LONG_RUNS = 2,
  SPARE_ROUNDS = 8,
  MOST_ROUNDS = 256,
  STEERINGS_PER_BLOCK = 4,
  MAX_FAILED_SEARCHES = 2,    /* For one block, in all passes together. */
  MAX_WORK = 4 * 1000 * 1000, /* Actions, after which no run starts: a second or two. */
};

typedef struct {
  MsTrialPlan plan;
  MsLedger ledger;
  GByteArray *tried;             /* By kept input. */
  const char *undefined_control; /* Why a run in which they differed does not count, or NULL. */
  uint32_t n_real, n_real_void;  /* Runs that were not forced. */
  uint64_t work;
  MsTrials result;
} Trials;

static void doubt(Trials *trials, const char *rule, const char *reason) {
  if (trials->result.doubt)
    return;
  trials->result.doubt_rule = rule;
  trials->result.doubt = reason;
}

static void run_once(Trials *trials, MsWaveInput input) {
  MsExperiment *experiment = trials->plan.experiment;
  const MsExecutionTrace *before = &experiment->runs[MS_SIDE_BEFORE].trace;
  const MsExecutionTrace *after = &experiment->runs[MS_SIDE_AFTER].trace;
  MsTrial trial = ms_trial_run(experiment, input, trials->plan.findings->arena);
  trials->result.coverage.runs++;
  trials->n_real += !ms_input_is_forced(&input);
  trials->work += before->work + after->work + experiment->programs[MS_SIDE_AFTER]->n_actions;
  switch (trial.outcome) {
  case MS_TRIAL_AGREES:
    trials->result.coverage.values += trial.n_values;
    ms_ledger_credit(&trials->ledger);
    if (before->finished && !after->finished && after->time > 8 * before->time)
      doubt(trials, "unfinished", _("A run ends before the pass, and is cut short after it."));
    break;
  case MS_TRIAL_DIFFERS:
    trials->result.differs = true;
    trials->result.difference =
        ms_mismatch_report(experiment, &trial.mismatch, trials->plan.findings);
    break;
  case MS_TRIAL_DOUBTFUL:
    doubt(trials, trial.rule, trial.reason);
    break;
  case MS_TRIAL_UNDEFINED:
    trials->ledger.needed = MS_GRADE_SOUND;
    trials->undefined_control = trial.reason;
    break;
  case MS_TRIAL_VOID:
    trials->n_real_void += !ms_input_is_forced(&input);
  }
}

static bool may_go_on(const Trials *trials) {
  return !trials->result.differs && !g_cancellable_is_cancelled(trials->plan.cancellable) &&
         (trials->result.coverage.runs < MIN_RUNS || trials->work < MAX_WORK);
}

static bool is_uncovered(const Trials *trials, MsBlockId id) {
  return ms_ledger_status(&trials->ledger, id) == MS_BLOCK_NOT_COVERED;
}

/* The untried input that covers most of what is left, or MS_NO_ID. A block that is newer than an
 * input may or may not be on its way. */
static uint32_t choose_kept(Trials *trials) {
  const GArray *inputs = trials->plan.pool->kept;
  g_autofree uint32_t *gains = g_new0(uint32_t, inputs->len + 1);
  for (MsBlockId id = 0; id < trials->plan.changes->n_block_ids; id++) {
    if (!is_uncovered(trials, id) && !ms_ledger_is_unseen_user(&trials->ledger, id))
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

/* Where seeds get caught in long loops, the search does better. */
static void sample(Trials *trials, uint32_t first, uint32_t end, bool steered) {
  const MsCoverage *coverage = &trials->result.coverage;
  const MsExecutionTrace *trace = &trials->plan.experiment->runs[MS_SIDE_AFTER].trace;
  for (uint32_t seed = first, n_cut = 0; seed < end && n_cut < MAX_CUT_SAMPLES; seed++) {
    bool is_enough = trials->work >= trials->plan.effort.sampling && coverage->runs >= MIN_RUNS &&
                     coverage->values > 0;
    if (is_enough || !may_go_on(trials))
      return;
    run_once(trials, (MsWaveInput){.seed = seed, .steered = steered, .goal = MS_NO_ID});
    n_cut += !trace->finished;
  }
}

/* Two comparisons with a constant may differ for that one value alone. */
static void try_bounds(Trials *trials) {
  const MsChanges *changes = trials->plan.changes;
  for (uint32_t seed = 0; seed < SEEDS_PER_BOUND; seed++)
    for (uint32_t i = 0; i < changes->n_bounds && may_go_on(trials); i++)
      run_once(trials,
               (MsWaveInput){.seed = seed, .goal = MS_NO_ID, .favourite = changes->bounds[i]});
}

/* A counter comes to such a constant only after more rounds than other runs have time for. */
static void try_long_runs(Trials *trials) {
  const MsChanges *changes = trials->plan.changes;
  uint32_t rounds = 0;
  for (uint32_t i = 0; i < changes->n_bounds; i++)
    if (changes->bounds[i] <= MOST_ROUNDS)
      rounds = MAX(rounds, changes->bounds[i] + SPARE_ROUNDS);
  for (uint32_t i = 0; rounds > 0 && i < N_LONG_RUNS && may_go_on(trials); i++)
    run_once(trials, (MsWaveInput){.seed = N_SAMPLES + i, .goal = MS_NO_ID, .rounds = rounds});
}

/* Two compilers may rightly differ on these, where the IR lets floats overflow or be flushed. */
static void try_extremes(Trials *trials) {
  if (trials->plan.experiment->two_compilers)
    return;
  uint64_t end = trials->work + trials->plan.effort.deepening;
  for (uint32_t i = 0; i < SEEDS_PER_RANGE * MS_RANGE_MODERATE && may_go_on(trials); i++)
    if (i < MS_RANGE_MODERATE || trials->work < end)
      run_once(trials, (MsWaveInput){.seed = MS_FIRST_EXTREME_SEED + i, .goal = MS_NO_ID});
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
  const MsLedger *ledger = &trials->ledger;
  const MsFunction *function = plan->experiment->programs[side]->function;
  g_autofree bool *wanted = g_new(bool, function->n_blocks);
  bool wants_any = false;
  for (uint32_t i = 0; i < function->n_blocks; i++) {
    MsBlockId id = function->blocks[i]->id;
    bool is_user = plan->effort.deepening > 0 && ms_ledger_is_unseen_user(ledger, id);
    wanted[i] = (is_user || ms_ledger_status_on(ledger, side, id) == MS_BLOCK_NOT_COVERED) &&
                *ms_input_pool_failures(plan->pool, id) < MAX_FAILED_SEARCHES;
    wants_any |= wanted[i];
  }
  if (!wants_any || !may_go_on(trials))
    return;
  MsSearchRequest request = new_request(plan, side, wanted, plan->effort.searching);
  ms_search_inputs(plan->pool, &request);
  run_kept(trials);
  for (uint32_t i = 0; i < function->n_blocks; i++)
    if (wanted[i] && is_uncovered(trials, function->blocks[i]->id))
      ++*ms_input_pool_failures(plan->pool, function->blocks[i]->id);
}

/* By position. */
static bool *select_blocks(const MsFunction *function, const bool *by_identity) {
  bool *selected = g_new(bool, function->n_blocks);
  for (uint32_t i = 0; i < function->n_blocks; i++)
    selected[i] = by_identity[function->blocks[i]->id];
  return selected;
}

static void take_edges(Trials *trials, MsTrialSide side) {
  const MsTrialPlan *plan = &trials->plan;
  const MsProgram *program = plan->experiment->programs[side];
  if (!may_go_on(trials) || plan->effort.edges < 2 * (uint64_t)program->n_actions)
    return;
  g_autofree bool *wanted = select_blocks(program->function, plan->changes->must_run);
  MsSearchRequest request = new_request(plan, side, wanted, plan->effort.edges);
  g_autoptr(GArray) inputs = ms_search_edges(
      plan->pool, &request, &trials->ledger.reach[side][MS_GRADE_ANY], plan->findings->arena);
  for (uint32_t i = 0; i < inputs->len && may_go_on(trials); i++)
    run_once(trials, g_array_index(inputs, MsWaveInput, i));
}

static void steer(Trials *trials) {
  for (MsBlockId id = 0; id < trials->plan.changes->n_block_ids; id++)
    for (uint32_t i = 0; i < STEERINGS_PER_BLOCK && may_go_on(trials) && is_uncovered(trials, id);
         i++)
      run_once(trials,
               (MsWaveInput){.seed = trials->result.coverage.runs, .steered = true, .goal = id});
}

/* Tries the blocks that have not run, or with `all` every changed one. Returns whether they agree.
 */
static bool run_alone(Trials *trials, bool all) {
  MsCoverage *coverage = &trials->result.coverage;
  if (trials->plan.experiment->two_compilers || trials->undefined_control)
    return false;
  for (MsBlockId id = 0; id < trials->plan.changes->n_block_ids; id++) {
    MsBlockStatus status = ms_ledger_status(&trials->ledger, id);
    uint64_t n_values = 0;
    if (status == MS_BLOCK_NOT_WANTED || (status == MS_BLOCK_COVERED && !all))
      continue;
    if (!may_go_on(trials) || !ms_block_agrees_alone(trials->plan.experiment, id, &n_values))
      return false;
    trials->work += trials->plan.experiment->programs[MS_SIDE_AFTER]->n_actions;
    if (status == MS_BLOCK_NOT_COVERED) {
      trials->ledger.agrees_alone[id] = true;
      coverage->lone_blocks++;
      coverage->values += n_values;
    }
  }
  return true;
}

/* A rare block has run on one input so far, on which a wrong value may happen to be right. This
 * searches anew from further seeds: in turn for the blocks ahead of the change, so that lanes come
 * to it by different ways, for the changed ones, and for those that follow. */
static void deepen(Trials *trials) {
  const MsTrialPlan *plan = &trials->plan;
  const MsFunction *function = plan->experiment->programs[MS_SIDE_BEFORE]->function;
  g_autofree bool *changed = select_blocks(function, plan->changes->must_run);
  g_autofree bool *users = select_blocks(function, trials->ledger.follows_change);
  g_autofree bool *ahead = g_memdup2(changed, function->n_blocks);
  ms_graph_spread(plan->experiment->programs[MS_SIDE_BEFORE]->graph, ahead, true);
  uint64_t end = trials->work + plan->effort.deepening;
  for (uint32_t seed = N_SAMPLES, round = 0;
       seed < N_SAMPLES + N_FURTHER_SEEDS && trials->work < end && may_go_on(trials); round++) {
    g_autoptr(MsInputPool) pool = ms_input_pool_new();
    MsSearchRequest request = new_request(plan, MS_SIDE_BEFORE,
                                          round % 3 == 0   ? ahead
                                          : round % 3 == 1 ? changed
                                                           : users,
                                          plan->effort.deepening / 8);
    request.splits_lanes = round % 3 == 0;
    pool->n_seeds = seed;
    trials->work += ms_search_inputs(pool, &request);
    seed = MAX(pool->n_seeds, seed + 1);
    for (uint32_t i = 0; i < pool->kept->len && may_go_on(trials); i++) {
      const MsKeptInput *kept = &g_array_index(pool->kept, MsKeptInput, i);
      run_once(trials, ms_input_copy(plan->findings->arena, kept->input));
    }
  }
}

static void doubt_block(Trials *trials, MsBlockId id) {
  const MsLedger *ledger = &trials->ledger;
  bool in_after = ms_ledger_status_on(ledger, MS_SIDE_AFTER, id) == MS_BLOCK_NOT_COVERED;
  MsTrialSide side = in_after ? MS_SIDE_AFTER : MS_SIDE_BEFORE;
  const MsBlock *block = ms_function_block(trials->plan.experiment->programs[side]->function, id);
  bool was_cut = ms_ledger_reach(ledger, side, id, MS_GRADE_ANY) == MS_BLOCK_COVERED;
  doubt(trials, "not-covered",
        ms_arena_printf(trials->plan.findings->arena,
                        was_cut ? _("The changed code in %s ran only in runs that were cut short.")
                                : _("No input was found on which the changed code in %s runs and "
                                    "can be compared."),
                        block->label));
}

static void sum_up(Trials *trials) {
  MsCoverage *coverage = &trials->result.coverage;
  MsBlockId uncovered = MS_NO_ID;
  for (MsBlockId id = 0; id < trials->plan.changes->n_block_ids; id++) {
    MsBlockStatus status = ms_ledger_status(&trials->ledger, id);
    coverage->changed_blocks += status != MS_BLOCK_NOT_WANTED;
    coverage->covered_blocks += status == MS_BLOCK_COVERED;
    if (status == MS_BLOCK_NOT_COVERED)
      uncovered = MIN(uncovered, id);
  }
  if (trials->undefined_control && (uncovered != MS_NO_ID || coverage->changed_blocks == 0))
    doubt(trials, "undefined-control", trials->undefined_control);
  if (2 * trials->n_real_void > trials->n_real)
    doubt(trials, "ruled-out",
          _("The runs differ, but only on inputs that break a promise of the IR, such as that two "
            "pointers do not alias."));
  if (uncovered != MS_NO_ID)
    doubt_block(trials, uncovered);
}

/* Real inputs come first, since they make the better witness. */
static void run_all(Trials *trials) {
  const MsExperiment *experiment = trials->plan.experiment;
  run_kept(trials);
  sample(trials, 0, experiment->can_steer ? N_UNSTEERED_SAMPLES : N_SAMPLES, false);
  search(trials, MS_SIDE_AFTER);
  search(trials, MS_SIDE_BEFORE);
  take_edges(trials, MS_SIDE_BEFORE);
  if (!experiment->leeway.same_control)
    take_edges(trials, MS_SIDE_AFTER);
  if (experiment->can_steer) {
    sample(trials, N_UNSTEERED_SAMPLES, N_SAMPLES, true);
    steer(trials);
  }
  /* Where each block agrees by itself, further inputs would show nothing new. But arbitrary
   * states seldom make the operands of a comparison equal. */
  if (trials->plan.effort.deepening > 0 &&
      (trials->plan.changes->alters_comparison || !run_alone(trials, true)))
    deepen(trials);
  if (trials->plan.effort.deepening > 0) {
    try_bounds(trials);
    try_long_runs(trials);
    try_extremes(trials);
  }
  run_alone(trials, false);
  sum_up(trials);
}

MsTrials ms_trials_run(const MsTrialPlan *plan) {
  g_autoptr(GByteArray) tried = g_byte_array_new();
  Trials trials = {
      .plan = *plan, .ledger = ms_ledger_new(plan->experiment, plan->changes), .tried = tried};
  run_all(&trials);
  ms_ledger_clear(&trials.ledger);
  return trials.result;
}
