#include "check/ms-check.h"

#include "check/compare/ms-crossing.h"
#include "check/compare/ms-trial.h"
#include "check/compare/ms-trials.h"
#include "check/ms-scope.h"
#include "check/search/ms-kept-input.h"

#include <glib/gi18n-lib.h>

#define OUT_OF_SCOPE "out-of-scope"

typedef struct {
  MsInputPool *pool;
  bool is_thorough, two_compilers;
  GCancellable *cancellable;
} Request;

static void conclude(MsVerdict *verdict, MsVerdictKind kind, const char *rule,
                     const char *summary) {
  verdict->kind = kind;
  verdict->rule = ms_arena_strdup(verdict->arena, rule);
  verdict->summary = ms_arena_strdup(verdict->arena, summary);
}

static void conclude_from_finding(MsVerdict *verdict, const MsFinding *finding) {
  conclude(verdict, MS_VERDICT_WRONG, finding->rule, finding->message);
}

static void keep_stage(MsVerdict *verdict, MsStage *stage) {
  verdict->stage = stage;
  ms_arena_own(verdict->arena, stage, (GDestroyNotify)ms_stage_unref);
}

static void conclude_from_coverage(MsVerdict *verdict) {
  const MsCoverage *coverage = &verdict->coverage;
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text,
                  g_dngettext(GETTEXT_PACKAGE, "No difference in %u run.",
                              "No difference in %u runs.", coverage->runs),
                  coverage->runs);
  if (coverage->changed_blocks > 0) {
    g_string_append_c(text, ' ');
    g_string_append_printf(text,
                           g_dngettext(GETTEXT_PACKAGE, "The changed block ran.",
                                       "All %u changed blocks ran.", coverage->changed_blocks),
                           coverage->changed_blocks);
  }
  if (coverage->lone_blocks > 0) {
    g_string_append_c(text, ' ');
    g_string_append_printf(text,
                           g_dngettext(GETTEXT_PACKAGE, "%u ran only alone, from arbitrary states.",
                                       "%u ran only alone, from arbitrary states.",
                                       coverage->lone_blocks),
                           coverage->lone_blocks);
  }
  g_string_append_c(text, ' ');
  unsigned long values = coverage->values;
  g_string_append_printf(
      text,
      g_dngettext(GETTEXT_PACKAGE, "%lu value was compared.", "%lu values were compared.", values),
      values);
  conclude(verdict, MS_VERDICT_OK, "same-behaviour", text->str);
}

static void conclude_from_difference(MsVerdict *verdict, MsDifference difference,
                                     const MsFinding *finding) {
  difference.input = ms_input_copy(verdict->arena, difference.input);
  verdict->difference = ms_arena_memdup(verdict->arena, &difference, sizeof difference);
  keep_stage(verdict, ms_stage_new_with_findings(verdict->stage, finding, 1));
  conclude_from_finding(verdict, finding);
}

static bool changes_table(const MsStage *stage) {
  for (const MsObjectPair *pair = stage->object_pairs;
       pair < stage->object_pairs + stage->n_object_pairs; pair++)
    if (pair->differs && pair->old && pair->new && pair->new->kind >= MS_OBJECT_CONSTANT)
      return true;
  return false;
}

static void conclude_from_agreement(MsVerdict *verdict, const MsTrialPlan *plan,
                                    const MsTrials *trials) {
  const MsInstr *unknown = ms_trial_find_changed_unknown(plan->experiment);
  const MsInstr *crossed = ms_find_crossed(plan->experiment);
  if (plan->changes->reversed_dpp)
    conclude(verdict, MS_VERDICT_UNDECIDED, "reversed-dpp",
             ms_arena_printf(verdict->arena,
                             _("The emulator permutes src0 of %s, but hardware is reported to "
                               "permute src1."),
                             plan->changes->reversed_dpp->opcode));
  else if (changes_table(verdict->stage))
    conclude(verdict, MS_VERDICT_UNDECIDED, "not-modelled",
             _("The pass alters a constant pool or a jump table, which are not modelled."));
  else if (plan->changes->alters_replay_mode)
    conclude(verdict, MS_VERDICT_UNDECIDED, "not-modelled",
             _("The pass alters a write of the replay mode, which is not modelled."));
  else if (unknown)
    conclude(verdict, MS_VERDICT_UNDECIDED, "not-modelled",
             ms_arena_printf(verdict->arena,
                             _("The pass adds or alters %s, which is not modelled."),
                             unknown->opcode));
  else if (crossed)
    conclude(verdict, MS_VERDICT_UNDECIDED, "not-modelled",
             ms_arena_printf(verdict->arena,
                             _("The pass moves an access across %s, and what that changes is not "
                               "modelled."),
                             crossed->opcode));
  else if (trials->doubt)
    conclude(verdict, MS_VERDICT_UNDECIDED, trials->doubt_rule, trials->doubt);
  else if (verdict->coverage.values == 0)
    conclude(verdict, MS_VERDICT_UNDECIDED, "nothing-compared",
             _("The function gives out no defined value to compare."));
  else
    conclude_from_coverage(verdict);
}

/* In proportion to the function, so that a module takes time in proportion to its size. */
static MsEffort choose_effort(const MsExperiment *experiment, bool is_thorough) {
  uint64_t size = experiment->programs[MS_SIDE_AFTER]->n_actions;
  if (is_thorough)
    return (MsEffort){.sampling = 1500000,
                      .searching = MIN(300 * size + 2000, 2000000),
                      .edges = MIN(50 * size + 500, 500000),
                      .deepening = MIN(size * MIN(6 * size, 1000), 400000)};
  return (MsEffort){.sampling = 2000,
                    .searching = MIN(50 * size + 5000, 1000000),
                    .edges = 1000 + (experiment->leeway.same_control ? 0 : MIN(8 * size, 100000))};
}

static void emulate(MsVerdict *verdict, const MsChanges *changes, const Request *request) {
  g_autoptr(MsExperiment) experiment = ms_experiment_new(verdict->stage, request->two_compilers);
  if (experiment->refusal) {
    conclude(verdict, MS_VERDICT_UNDECIDED, "cannot-run", experiment->refusal);
    return;
  }
  if (!request->is_thorough && request->pool->n_seeds == 0)
    ms_input_pool_fill(request->pool, verdict->stage->after, request->cancellable);
  g_auto(MsFindings) findings = ms_findings_new();
  MsTrialPlan plan = {.experiment = experiment,
                      .changes = changes,
                      .pool = request->pool,
                      .effort = choose_effort(experiment, request->is_thorough),
                      .findings = &findings,
                      .cancellable = request->cancellable};
  MsTrials trials = ms_trials_run(&plan);
  verdict->coverage = trials.coverage;
  if (trials.differs)
    conclude_from_difference(verdict, trials.difference,
                             &g_array_index(findings.list, MsFinding, 0));
  else
    conclude_from_agreement(verdict, &plan, &trials);
}

static void judge_changes(MsVerdict *verdict, const Request *request) {
  const MsStage *stage = verdict->stage;
  if (!ms_stage_changes(stage) && !ms_pass_must_add(stage->pass)) {
    conclude(verdict, MS_VERDICT_OK, "unchanged",
             stage->refusal ? stage->refusal : _("The function is unchanged."));
    return;
  }
  g_auto(MsChanges) changes = ms_changes_find(stage);
  if (!changes.only_sets_modes)
    emulate(verdict, &changes, request);
  bool is_static = changes.only_sets_modes || (changes.has_mode_edits && !changes.any_must_run &&
                                               verdict->kind == MS_VERDICT_UNDECIDED);
  if (is_static)
    conclude(verdict, MS_VERDICT_OK, "modes-hold",
             _("Only rounding modes change, and no path reaches an instruction in the wrong one."));
}

/* Takes over the reference to `stage`. */
static MsVerdict *new_verdict(MsStage *stage) {
  MsArena *arena = ms_arena_new();
  MsVerdict *verdict = ms_arena_new0(arena, MsVerdict, 1);
  verdict->arena = arena;
  keep_stage(verdict, stage);
  return verdict;
}

/* A pass that is out of scope can still be caught breaking what is modelled. */
static MsVerdict *check(MsStage *stage, const Request *request) {
  g_autoptr(MsVerdict) verdict = new_verdict(ms_check_statically(stage));
  if (ms_scope_can_run(stage))
    judge_changes(verdict, request);
  const char *gap = ms_scope_find_gap(stage);
  if (!verdict->difference && verdict->stage->n_findings > 0)
    conclude_from_finding(verdict, &verdict->stage->findings[0]);
  else if (!verdict->difference && gap)
    conclude(verdict, MS_VERDICT_UNDECIDED, OUT_OF_SCOPE, gap);
  return g_cancellable_is_cancelled(request->cancellable) ? NULL : g_steal_pointer(&verdict);
}

MsVerdict *ms_check(MsStage *stage, GCancellable *cancellable) {
  g_autoptr(MsInputPool) pool = ms_input_pool_new();
  return check(stage, &(Request){.pool = pool, .is_thorough = true, .cancellable = cancellable});
}

MsVerdict *ms_check_with_pool(MsStage *stage, MsInputPool *pool, GCancellable *cancellable) {
  return check(stage, &(Request){.pool = pool, .cancellable = cancellable});
}

MsVerdict *ms_check_compilers(MsStage *stage, GCancellable *cancellable) {
  if (!ms_stage_is_of_mir(stage))
    return ms_check(stage, cancellable);
  g_autoptr(MsVerdict) verdict = new_verdict(ms_stage_ref(stage));
  g_autoptr(MsInputPool) pool = ms_input_pool_new();
  g_auto(MsChanges) changes = ms_changes_find(stage);
  emulate(
      verdict, &changes,
      &(Request){
          .pool = pool, .is_thorough = true, .two_compilers = true, .cancellable = cancellable});
  if (verdict->difference)
    conclude(verdict, MS_VERDICT_DIFFERS, "other-output", verdict->summary);
  return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&verdict);
}

bool ms_verdict_is_out_of_scope(const MsVerdict *verdict) {
  return g_str_equal(verdict->rule, OUT_OF_SCOPE);
}

bool ms_verdict_applies(const MsVerdict *verdict) {
  return ms_stage_is_of_mir(verdict->stage);
}

MsVerdict *ms_verdict_ref(MsVerdict *verdict) {
  ms_arena_ref(verdict->arena);
  return verdict;
}

void ms_verdict_unref(MsVerdict *verdict) {
  ms_arena_unref(verdict->arena);
}

const char *ms_verdict_word(MsVerdictKind kind) {
  static const char *const words[] = {"ok", "undecided", "differs", "wrong"};
  return words[kind];
}
