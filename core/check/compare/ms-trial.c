#include "check/compare/ms-trial.h"

#include "emulator/ms-flip.h"

#include <glib/gi18n-lib.h>

static const MsAction *find_action(const MsProgram *program, bool (*test)(const MsAction *)) {
  for (uint32_t b = 0; b < program->function->n_blocks; b++)
    for (uint32_t i = 0; i < program->blocks[b].actions->len; i++)
      if (test(ms_program_action(program, b, i)))
        return ms_program_action(program, b, i);
  return NULL;
}

static bool is_unmatched_unknown(const MsAction *action) {
  return action->kind == MS_DO_UNKNOWN && action->flags & MS_ACTION_UNMATCHED;
}

const MsInstr *ms_trial_find_changed_unknown(const MsExperiment *experiment) {
  const MsAction *action = find_action(experiment->programs[MS_SIDE_AFTER], is_unmatched_unknown);
  return action ? action->instr : NULL;
}

/* Of which comparisons it has, in any order. */
static uint64_t hash_comparisons(const MsProgram *program) {
  uint64_t hash = 0;
  for (uint32_t b = 0; b < program->function->n_blocks; b++)
    for (uint32_t i = 0; i < program->blocks[b].actions->len; i++) {
      const MsAction *action = ms_program_action(program, b, i);
      if (ms_action_compares(action))
        hash += ms_seed_mix(ms_seed_from_text(action->instr->opcode), 1);
    }
  return hash;
}

/* A pass that folds or replaces a comparison relies on its true outcome. And a flip with a site
 * relies on the diff to have paired the instructions rightly. A branch can be kept from a trap, but
 * not the SI_IF that it was. */
static bool flips_are_fair(const MsExperiment *experiment, MsWaveInput input) {
  const MsRun *runs = experiment->runs;
  if (!experiment->leeway.same_control &&
      runs[MS_SIDE_BEFORE].n_shunned != runs[MS_SIDE_AFTER].n_shunned)
    return false;
  for (uint32_t i = 0; i < input.n_flips; i++)
    if (input.flips[i].site != MS_NO_ID &&
        runs[MS_SIDE_BEFORE].n_flipped != runs[MS_SIDE_AFTER].n_flipped)
      return false;
  return input.n_flips == 0 ||
         (!experiment->two_compilers && hash_comparisons(experiment->programs[MS_SIDE_BEFORE]) ==
                                            hash_comparisons(experiment->programs[MS_SIDE_AFTER]));
}

static MsTrial doubtful(const char *rule, const char *reason) {
  return (MsTrial){.outcome = MS_TRIAL_DOUBTFUL, .rule = rule, .reason = reason};
}

static MsTrial blame_model(MsArena *arena, const MsAction *action) {
  return doubtful(
      "not-modelled",
      ms_arena_printf(arena,
                      _("The runs differ, but that may be due to %s, which is not modelled."),
                      action->instr->opcode));
}

static MsTrial blame_undefined(MsArena *arena, const MsAction *action) {
  const char *reason =
      action->instr
          ? ms_arena_printf(arena,
                            _("The runs differ, but an undefined value decides where %s leads."),
                            action->instr->opcode)
          : _("The runs differ, but an undefined value decides where a block leads.");
  return (MsTrial){.outcome = MS_TRIAL_UNDEFINED, .reason = reason};
}

static bool makes_up_results(const MsAction *action) {
  return action->kind == MS_DO_UNKNOWN && action->n_results > 0;
}

/* Runs again with the results of unknown instructions undefined. The difference must still show, in
 * bits that this has left defined. */
static bool survives_doubt(MsExperiment *experiment, MsWaveInput input, MsMismatch *mismatch) {
  const MsRun *runs = experiment->runs;
  uint64_t was_undefined = mismatch->values[MS_SIDE_AFTER].undefined, n_values = 0;
  bool had_guessed = runs[MS_SIDE_AFTER].trace.guessed;
  input.doubts_unknown = true;
  *mismatch = ms_experiment_run(experiment, input, &n_values);
  MsValue before = mismatch->values[MS_SIDE_BEFORE], after = mismatch->values[MS_SIDE_AFTER];
  uint64_t conflict = ms_value_conflict(before, after);
  return mismatch->kind && !runs[MS_SIDE_BEFORE].trace.guessed &&
         (had_guessed || !runs[MS_SIDE_AFTER].trace.guessed) &&
         (!conflict || conflict & (was_undefined | ~after.undefined));
}

/* The first that only one run has at its place, or NULL. */
static const MsAction *find_odd_signal(const MsExecutionTrace *before,
                                       const MsExecutionTrace *after) {
  const GPtrArray *olds = before->signals, *news = after->signals;
  for (uint32_t i = 0; i < MAX(olds->len, news->len); i++) {
    const MsAction *old = i < olds->len ? olds->pdata[i] : NULL;
    const MsAction *new = i < news->len ? news->pdata[i] : NULL;
    if (old && new ? old->key != new->key : (old ? after : before)->finished)
      return old ? old : new;
  }
  return NULL;
}

MsTrial ms_trial_run(MsExperiment *experiment, MsWaveInput input, MsArena *arena) {
  const MsExecutionTrace *before = &experiment->runs[MS_SIDE_BEFORE].trace;
  const MsExecutionTrace *after = &experiment->runs[MS_SIDE_AFTER].trace;
  MsTrial trial = {MS_TRIAL_AGREES};
  trial.mismatch = ms_experiment_run(experiment, input, &trial.n_values);
  if (!trial.mismatch.kind) {
    const MsAction *signal = before->guessed ? NULL : find_odd_signal(before, after);
    return signal && flips_are_fair(experiment, input) ? blame_model(arena, signal) : trial;
  }
  if (trial.mismatch.is_void || !flips_are_fair(experiment, input) ||
      (input.n_flips > 0 && before->guessed))
    return (MsTrial){MS_TRIAL_VOID};
  if (experiment->lacks_processor)
    return doubtful("unknown-processor",
                    _("The runs differ, but the file does not say which processor the code is "
                      "for. Name it with --mcpu."));
  if (experiment->moves_inputs)
    return doubtful(
        "other-inputs",
        _("The two take their inputs in different registers, so their runs cannot be compared."));
  if (after->unmatched || before->unmatched)
    return blame_model(arena, after->unmatched ? after->unmatched : before->unmatched);
  if (before->guessed)
    return blame_undefined(arena, before->guessed);

  const MsAction *unknown = find_action(experiment->programs[MS_SIDE_AFTER], makes_up_results);
  if (!unknown)
    unknown = find_action(experiment->programs[MS_SIDE_BEFORE], makes_up_results);
  if (unknown && !survives_doubt(experiment, input, &trial.mismatch))
    return doubtful("not-modelled",
                    ms_arena_printf(arena,
                                    _("The runs differ only in what comes from instructions that "
                                      "are not modelled, such as %s."),
                                    unknown->instr->opcode));
  trial.outcome = MS_TRIAL_DIFFERS;
  return trial;
}
