#include "check/ms-check.h"

#include "check/compare/ms-trials.h"

#include <glib/gi18n-lib.h>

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
  g_string_append_c(text, ' ');
  unsigned long values = coverage->values;
  if (values == 0)
    g_string_append(text, _("The function gives out no defined value to compare."));
  else
    g_string_append_printf(text,
                           g_dngettext(GETTEXT_PACKAGE, "%lu value was compared.",
                                       "%lu values were compared.", values),
                           values);
  conclude(verdict, MS_VERDICT_OK, "same-behaviour", text->str);
}

static void simulate(MsVerdict *verdict, const MsChanges *changes, GCancellable *cancellable) {
  g_autoptr(MsExperiment) experiment = ms_experiment_new(verdict->stage);
  if (experiment->refusal) {
    conclude(verdict, MS_VERDICT_UNDECIDED, "cannot-run", experiment->refusal);
    return;
  }
  g_auto(MsFindings) findings = ms_findings_new();
  MsTrials trials = ms_trials_run(experiment, changes, &findings, cancellable);
  verdict->coverage = trials.coverage;
  if (trials.differs) {
    const MsFinding *finding = &g_array_index(findings.list, MsFinding, 0);
    verdict->difference = ms_arena_memdup(verdict->arena, &trials.difference, sizeof(MsDifference));
    keep_stage(verdict, ms_stage_new_with_findings(verdict->stage, finding, 1));
    conclude_from_finding(verdict, finding);
  } else if (changes->reversed_dpp) {
    conclude(verdict, MS_VERDICT_UNDECIDED, "reversed-dpp",
             ms_arena_printf(verdict->arena,
                             _("The simulator permutes src0 of %s, but hardware is reported to "
                               "permute src1."),
                             changes->reversed_dpp->opcode));
  } else if (trials.doubt) {
    conclude(verdict, MS_VERDICT_UNDECIDED, trials.doubt_rule, trials.doubt);
  } else {
    conclude_from_coverage(verdict);
  }
}

static void judge_changes(MsVerdict *verdict, GCancellable *cancellable) {
  const MsStage *stage = verdict->stage;
  if (!ms_stage_changes(stage)) {
    conclude(verdict, MS_VERDICT_OK, "unchanged",
             stage->refusal ? stage->refusal : _("The function is unchanged."));
    return;
  }
  g_auto(MsChanges) changes = ms_changes_find(stage);
  if (!changes.only_sets_modes)
    simulate(verdict, &changes, cancellable);
  bool is_static = changes.only_sets_modes || (changes.has_mode_edits && !changes.any_must_run &&
                                               verdict->kind == MS_VERDICT_UNDECIDED);
  if (is_static)
    conclude(verdict, MS_VERDICT_OK, "modes-hold",
             _("Only rounding modes change, and no path reaches an instruction in the wrong one."));
}

MsVerdict *ms_check(MsStage *stage, GCancellable *cancellable) {
  MsArena *arena = ms_arena_new();
  g_autoptr(MsVerdict) verdict = ms_arena_new0(arena, MsVerdict, 1);
  verdict->arena = arena;
  keep_stage(verdict, ms_check_statically(stage));
  judge_changes(verdict, cancellable);
  if (!verdict->difference && verdict->stage->n_findings > 0)
    conclude_from_finding(verdict, &verdict->stage->findings[0]);
  return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&verdict);
}

MsVerdict *ms_verdict_ref(MsVerdict *verdict) {
  ms_arena_ref(verdict->arena);
  return verdict;
}

void ms_verdict_unref(MsVerdict *verdict) {
  ms_arena_unref(verdict->arena);
}

const char *ms_verdict_word(MsVerdictKind kind) {
  static const char *const words[] = {"ok", "undecided", "wrong"};
  return words[kind];
}
