#include "check/compare/ms-experiment.h"

#include "check/search/ms-search.h"

#include <glib/gi18n-lib.h>

/* The program's actions that pass `test`, in layout order. */
static GPtrArray *select_actions(const MsProgram *program, bool (*test)(const MsAction *)) {
  GPtrArray *selected = g_ptr_array_new();
  for (uint32_t b = 0; b < program->function->n_blocks; b++) {
    GArray *lists[] = {program->blocks[b].actions, program->blocks[b].exits};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
      for (uint32_t i = 0; i < lists[list]->len; i++)
        if (test(&g_array_index(lists[list], MsAction, i)))
          g_ptr_array_add(selected, &g_array_index(lists[list], MsAction, i));
  }
  return selected;
}

static bool lists_agree(MsProgram *const *programs, bool (*test)(const MsAction *),
                        bool (*equal)(const MsAction *, const MsAction *)) {
  g_autoptr(GPtrArray) before = select_actions(programs[MS_SIDE_BEFORE], test);
  g_autoptr(GPtrArray) after = select_actions(programs[MS_SIDE_AFTER], test);
  bool agree = before->len == after->len;
  for (uint32_t i = 0; agree && i < before->len; i++)
    agree = equal(before->pdata[i], after->pdata[i]);
  return agree;
}

/* Helper lanes take part in branches, so turning them on changes the control flow. */
static bool is_control(const MsAction *action) {
  return action->kind >= MS_DO_JUMP || action->flags & MS_ACTION_RETURNS ||
         g_str_has_prefix(action->instr->opcode, "S_WQM_");
}

static bool same_control(const MsAction *a, const MsAction *b) {
  return a->kind == b->kind && a->target == b->target &&
         (a->flags & MS_ACTION_RETURNS || a->key == b->key);
}

static bool same_unnamed_successors(MsProgram *const *programs) {
  for (uint32_t b = 0; b < programs[MS_SIDE_BEFORE]->function->n_blocks; b++) {
    const GArray *old = programs[MS_SIDE_BEFORE]->blocks[b].unnamed;
    const GArray *new = programs[MS_SIDE_AFTER]->blocks[b].unnamed;
    if (old->len != new->len ||
        (old->len > 0 && memcmp(old->data, new->data, old->len * sizeof(uint32_t)) != 0))
      return false;
  }
  return true;
}

static bool is_observed(const MsAction *action) {
  return action->flags & MS_ACTION_OBSERVED || ms_action_access(action);
}

static bool same_instr(const MsAction *a, const MsAction *b) {
  return a->instr->id == b->instr->id;
}

static bool is_inexact(const MsAction *action) {
  return action->flags & MS_ACTION_INEXACT;
}

/* An unknown function stands for an instruction only while the pass leaves it be. If the pass has
 * made it or done away with it, it knew something about it that the emulator does not. */
static void mark_unmatched(MsProgram *const *programs) {
  g_autoptr(GPtrArray) before = select_actions(programs[MS_SIDE_BEFORE], is_inexact);
  g_autoptr(GPtrArray) after = select_actions(programs[MS_SIDE_AFTER], is_inexact);
  g_autoptr(GHashTable) gains = g_hash_table_new(g_int64_hash, g_int64_equal);
  uint32_t n_before = before->len;
  g_ptr_array_extend(before, after, NULL, NULL);

  for (uint32_t i = 0; i < before->len; i++) {
    MsAction *action = before->pdata[i];
    int gain = GPOINTER_TO_INT(g_hash_table_lookup(gains, &action->key)) + (i < n_before ? -1 : 1);
    g_hash_table_insert(gains, &action->key, GINT_TO_POINTER(gain));
  }
  for (uint32_t i = 0; i < before->len; i++) {
    MsAction *action = before->pdata[i];
    int gain = GPOINTER_TO_INT(g_hash_table_lookup(gains, &action->key));
    if (gain > 0 || (gain < 0 && !(action->flags & MS_ACTION_REQUIRED)))
      action->flags |= MS_ACTION_UNMATCHED;
  }
}

static bool has_input_of_its_own(const MsFunction *function, const MsFunction *other) {
  g_autofree bool *is_shared = g_new0(bool, ms_arch_n_units(ms_amdgpu_arch()));
  for (uint32_t i = 0; i < other->blocks[0]->n_live_ins; i++) {
    MsRegPlace place = ms_amdgpu_register_place(other->blocks[0]->live_ins[i].reg);
    memset(is_shared + place.first_unit, true, place.bits / 16);
  }
  for (uint32_t i = 0; i < function->blocks[0]->n_live_ins; i++) {
    MsRegPlace place = ms_amdgpu_register_place(function->blocks[0]->live_ins[i].reg);
    if (memchr(is_shared + place.first_unit, false, place.bits / 16))
      return true;
  }
  return false;
}

static bool has_choices(const MsGraph *graph) {
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    if (ms_graph_n_succs(graph, node) > 1)
      return true;
  return false;
}

static void relate_sides(MsExperiment *experiment, const MsStage *stage) {
  MsProgram **programs = experiment->programs;
  mark_unmatched(programs);
  experiment->moves_inputs = has_input_of_its_own(stage->before, stage->after) &&
                             has_input_of_its_own(stage->after, stage->before);
  experiment->lacks_processor =
      !ms_target_spec(stage->after->target)->cpu && programs[MS_SIDE_AFTER]->abi.lacks_ir;
  experiment->leeway = (MsLeeway){
      .pass = stage->pass,
      .may_reorder = !lists_agree(programs, is_observed, same_instr),
      .same_control =
          lists_agree(programs, is_control, same_control) && same_unnamed_successors(programs),
  };
  experiment->can_steer =
      experiment->leeway.same_control && has_choices(programs[MS_SIDE_AFTER]->graph);
}

MsExperiment *ms_experiment_new(const MsStage *stage, bool two_compilers) {
  MsExperiment *experiment = g_new0(MsExperiment, 1);
  MsProgram **programs = experiment->programs;
  experiment->two_compilers = two_compilers;
  if (two_compilers) {
    programs[MS_SIDE_BEFORE] = ms_program_new(stage->before);
    programs[MS_SIDE_AFTER] = ms_program_new(stage->after);
  } else {
    ms_program_new_pair(stage->before, stage->after, programs);
  }
  for (MsTrialSide side = 0; side < MS_N_SIDES && !experiment->refusal; side++)
    experiment->refusal = programs[side]->refusal;
  if (!experiment->refusal &&
      programs[MS_SIDE_BEFORE]->storage.n_lanes != programs[MS_SIDE_AFTER]->storage.n_lanes)
    experiment->refusal = _("The two have waves of different sizes.");
  if (experiment->refusal)
    return experiment;

  if (two_compilers)
    experiment->leeway =
        (MsLeeway){.may_reorder = true,
                   .loose_floats = stage->after->header->ir_freedom & MS_FLOATS_ROUND_FREELY,
                   .loose_zeros = stage->after->header->ir_freedom & MS_FLOATS_ZERO_UNSIGNED,
                   .loose_overflow = stage->after->header->ir_freedom & MS_OVERFLOW_IS_POISON};
  else
    relate_sides(experiment, stage);
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    ms_run_init(&experiment->runs[side], programs[side]);
    experiment->runs[side].wave.peer = &experiment->runs[!side].wave;
  }
  return experiment;
}

static bool is_wait(const MsAction *action) {
  return ms_action_is(action, MS_EFFECT_WAIT);
}

static bool same_text(const MsAction *a, const MsAction *b) {
  return ms_instr_equal(a->instr, b->instr);
}

bool ms_experiment_changes_waits(const MsExperiment *experiment) {
  return !lists_agree(experiment->programs, is_wait, same_text);
}

void ms_experiment_free(MsExperiment *experiment) {
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    if (!experiment->refusal)
      ms_run_clear(&experiment->runs[side]);
    ms_program_free(experiment->programs[side]);
  }
  g_free(experiment);
}

/* A run that the search saw to its end must end here too, though a pass has lengthened it. */
static uint32_t time_limit(const MsExperiment *experiment, MsWaveInput input) {
  enum {
    MOST_TIME = 1000 * 1000
  };
  uint32_t before = ms_search_time_limit(experiment->programs[MS_SIDE_BEFORE]);
  uint32_t after = ms_search_time_limit(experiment->programs[MS_SIDE_AFTER]);
  return MIN(2 * (uint64_t)MAX(before, after) * MAX(input.rounds, 1), MOST_TIME);
}

void ms_experiment_start(MsExperiment *experiment, MsTrialSide side, MsWaveInput input) {
  MsRun *runs = experiment->runs;
  input.two_compilers = experiment->two_compilers;
  if (side == MS_SIDE_AFTER)
    ms_run_start(&runs[side], input, time_limit(experiment, input));
  else
    ms_run_start_beside(&runs[side], &runs[MS_SIDE_AFTER], experiment->leeway.same_control,
                        2 * time_limit(experiment, input));
}

MsMismatch ms_experiment_run(MsExperiment *experiment, MsWaveInput input, uint64_t *n_values) {
  ms_experiment_start(experiment, MS_SIDE_AFTER, input);
  ms_run_to_end(&experiment->runs[MS_SIDE_AFTER]);
  ms_experiment_start(experiment, MS_SIDE_BEFORE, input);
  ms_run_to_end(&experiment->runs[MS_SIDE_BEFORE]);
  return ms_outcome_compare(&experiment->runs[MS_SIDE_BEFORE], &experiment->runs[MS_SIDE_AFTER],
                            experiment->leeway, n_values);
}
