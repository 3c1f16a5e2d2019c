#include "check/compare/ms-mismatch.h"

#include "check/ms-spelling.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const MsExperiment *experiment;
  const MsMismatch *mismatch;
  MsArena *arena;
  MsFinding finding;
  MsDifference difference;
  const char *block; /* Its label. */
} Report;

static const MsLocation *differing_source(const MsMismatch *mismatch, MsTrialSide side) {
  const MsEvent *event = mismatch->events[side];
  if (mismatch->kind == MS_MISMATCH_WAIT)
    return side == MS_SIDE_AFTER ? mismatch->hazard.at : NULL;
  if (mismatch->kind == MS_MISMATCH_MEMORY)
    return event ? &event->action->sources[0].at : NULL;
  bool has_one = mismatch->kind == MS_MISMATCH_VALUE || mismatch->kind == MS_MISMATCH_CONDITION;
  return has_one ? &event->action->sources[mismatch->source].at : NULL;
}

static const char *opcode_of(const MsMismatch *mismatch, MsTrialSide side) {
  return mismatch->events[side]->action->instr->opcode;
}

static const char *number_or_undef(Report *report, MsValue old, MsValue new) {
  return ms_value_conflict(old, new) & ~new.undefined
             ? ms_arena_strdup(report->arena, ms_number_text(new.bits).text)
             : "undef";
}

static void describe_value(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  const MsLocation *source = differing_source(mismatch, MS_SIDE_AFTER);
  MsLocationKind kind = differing_source(mismatch, MS_SIDE_BEFORE)->kind;
  MsValue old = mismatch->values[MS_SIDE_BEFORE], new = mismatch->values[MS_SIDE_AFTER];
  g_autofree char *name = ms_location_name(&report->experiment->programs[MS_SIDE_AFTER]->storage,
                                           source, mismatch->word);
  MsNumberText was = ms_number_text(old.bits);
  const char *now = number_or_undef(report, old, new);
  const char *opcode = opcode_of(mismatch, MS_SIDE_AFTER);

  bool is_uniform = mismatch->kind == MS_MISMATCH_VALUE && kind == MS_LOCATION_SCALAR;
  report->finding.note = ms_arena_printf(report->arena, _("%s = %s, was %s"), name, now, was.text);
  if (is_uniform)
    report->finding.message =
        ms_arena_printf(report->arena, _("In %s, %s reads %s = %s. Before the pass it read %s."),
                        report->block, opcode, name, now, was.text);
  else
    report->finding.message = ms_arena_printf(
        report->arena, _("In %s, %s reads %s = %s in lane %u. Before the pass it read %s."),
        report->block, opcode, name, now, mismatch->lane, was.text);
}

static void describe_branch(Report *report) {
  bool is_taken = report->mismatch->values[MS_SIDE_AFTER].bits;
  report->finding.note = is_taken ? _("taken, but was not") : _("not taken, but was");
  report->finding.message =
      ms_arena_printf(report->arena,
                      is_taken ? _("In %s, %s is taken. Before the pass it was not.")
                               : _("In %s, %s is not taken. Before the pass it was."),
                      report->block, opcode_of(report->mismatch, MS_SIDE_AFTER));
}

static void describe_lane(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  bool is_on = mismatch->events[MS_SIDE_AFTER]->exec >> mismatch->lane & 1;
  report->finding.note = ms_arena_printf(
      report->arena, is_on ? _("lane %u is on, was off") : _("lane %u is off, was on"),
      mismatch->lane);
  report->finding.message =
      ms_arena_printf(report->arena,
                      is_on ? _("In %s, %s runs with lane %u on. Before the pass it was off.")
                            : _("In %s, %s runs with lane %u off. Before the pass it was on."),
                      report->block, opcode_of(mismatch, MS_SIDE_AFTER), mismatch->lane);
}

static void describe_kill(Report *report) {
  uint32_t lane = report->mismatch->lane;
  report->finding.note = ms_arena_printf(report->arena, _("lane %u is dead, was live"), lane);
  report->finding.message = ms_arena_printf(
      report->arena, _("In %s, a kill takes lane %u off the live mask. Before the pass it lived."),
      report->block, lane);
}

static void describe_instruction(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  const char **message = &report->finding.message;
  if (!mismatch->events[MS_SIDE_AFTER])
    *message = ms_arena_printf(report->arena,
                               _("In %s, the function ends. Before the pass, %s ran first."),
                               report->block, opcode_of(mismatch, MS_SIDE_BEFORE));
  else if (!mismatch->events[MS_SIDE_BEFORE])
    *message = ms_arena_printf(report->arena, _("In %s, %s runs. Before the pass it did not."),
                               report->block, opcode_of(mismatch, MS_SIDE_AFTER));
  else
    *message = ms_arena_printf(
        report->arena, _("In %s, %s runs. Before the pass, %s ran in its place."), report->block,
        opcode_of(mismatch, MS_SIDE_AFTER), opcode_of(mismatch, MS_SIDE_BEFORE));
}

static const char *place_text(Report *report, MsWordKey key) {
  g_autofree char *name = ms_place_name(ms_key_space(key), ms_key_address(key));
  return ms_arena_strdup(report->arena, name);
}

static void describe_memory(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  MsValue old = mismatch->values[MS_SIDE_BEFORE], new = mismatch->values[MS_SIDE_AFTER];
  const char *place = place_text(report, mismatch->key), *now = number_or_undef(report, old, new);
  MsNumberText was = ms_number_text(old.bits);
  const char **message = &report->finding.message;
  report->finding.note = ms_arena_printf(report->arena, _("leaves %s, was %s"), now, was.text);
  if (!mismatch->events[MS_SIDE_AFTER])
    *message = ms_arena_printf(
        report->arena,
        _("Nothing stores to %s, which keeps %s. Before the pass, %s left %s there in lane %u."),
        place, now, opcode_of(mismatch, MS_SIDE_BEFORE), was.text, mismatch->lane);
  else
    *message = ms_arena_printf(
        report->arena,
        mismatch->events[MS_SIDE_BEFORE]
            ? _("In %s, %s stores %s in lane %u, to %s. Before the pass that got %s.")
            : _("In %s, %s stores %s in lane %u, to %s. Before the pass that kept %s."),
        report->block, opcode_of(mismatch, MS_SIDE_AFTER), now, mismatch->lane, place, was.text);
}

static void describe_address(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  MsValue old = mismatch->values[MS_SIDE_BEFORE];
  const char *now = number_or_undef(report, old, mismatch->values[MS_SIDE_AFTER]);
  MsNumberText was = ms_number_text(old.bits);
  report->finding.note = ms_arena_printf(report->arena, _("address %s, was %s"), now, was.text);
  report->finding.message = ms_arena_printf(
      report->arena, _("In %s, %s has the address %s in lane %u. Before the pass it had %s."),
      report->block, opcode_of(mismatch, MS_SIDE_AFTER), now, mismatch->lane, was.text);
}

static void describe_wait(Report *report) {
  static const char *const formats[] = {
      [MS_HAZARD_REGISTER] =
          N_("In %1$s, %2$s uses %3$s without a wait for the %4$s that loads it."),
      [MS_HAZARD_ARGUMENT] = N_("In %1$s, %2$s uses %3$s without a wait for the caller's loads."),
      [MS_HAZARD_RETURN] = N_("In %1$s, %2$s returns without a wait for %3$s."),
      [MS_HAZARD_SCALAR_LOAD] = N_(
          "In %1$s, %2$s may overtake the %3$s that reads its address, as nothing waits for it."),
      [MS_HAZARD_COPY] = N_("In %1$s, %2$s reaches LDS without a wait for the %3$s that fills it."),
      [MS_HAZARD_BARRIER] = N_("In %1$s, %2$s comes without a wait for %3$s."),
      [MS_HAZARD_RELEASE] = N_("In %1$s, %2$s comes without a wait for %3$s."),
      [MS_HAZARD_DEALLOC] = N_("In %1$s, %2$s comes without a wait for %3$s."),
  };
  const MsMismatch *mismatch = report->mismatch;
  MsHazard hazard = mismatch->hazard;
  const char *cause = hazard.cause ? hazard.cause->instr->opcode : "";
  g_autofree char *name =
      hazard.at
          ? ms_location_name(&report->experiment->programs[MS_SIDE_AFTER]->storage, hazard.at, 0)
          : NULL;
  report->finding.rule = "missing-wait";
  report->finding.title = _("Missing wait");
  report->finding.note = _("needs a wait");
  report->finding.message =
      ms_arena_printf(report->arena, _(formats[mismatch->hazard_kind]), report->block,
                      opcode_of(mismatch, MS_SIDE_AFTER), name ? name : cause, cause);
}

static void describe_unrestored(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  g_autofree char *name = ms_convention_name(mismatch->cell);
  MsNumberText was = ms_number_text(mismatch->values[MS_SIDE_BEFORE].bits);
  MsNumberText is = ms_number_text(mismatch->values[MS_SIDE_AFTER].bits);
  report->finding.rule = "not-restored";
  report->finding.title = _("Register not restored");
  report->finding.note =
      ms_arena_printf(report->arena, _("%s = %s, was %s"), name, is.text, was.text);
  report->finding.message = ms_arena_printf(
      report->arena,
      _("In %s, the function returns with %s = %s in lane %u. Its caller had %s there."),
      report->block, name, is.text, mismatch->lane, was.text);
}

static void describe_outputs(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  MsValue old = mismatch->values[MS_SIDE_BEFORE];
  const char *now = number_or_undef(report, old, mismatch->values[MS_SIDE_AFTER]);
  MsNumberText was = ms_number_text(old.bits);
  const char **message = &report->finding.message;
  report->finding.title = _("Other output");
  report->finding.note = ms_arena_printf(report->arena, _("%s, and in the base %s"), now, was.text);
  if (mismatch->kind == MS_MISMATCH_MEMORY) {
    *message = ms_arena_printf(report->arena, _("In %s, the head leaves %s and the base %s."),
                               place_text(report, mismatch->key), now, was.text);
  } else if (mismatch->kind == MS_MISMATCH_VALUE) {
    g_autofree char *name =
        ms_location_name(&report->experiment->programs[MS_SIDE_AFTER]->storage,
                         differing_source(mismatch, MS_SIDE_AFTER), mismatch->word);
    *message =
        ms_arena_printf(report->arena, _("In lane %u, the head returns %s = %s and the base %s."),
                        mismatch->lane, name, now, was.text);
  } else {
    *message = _("The two return with different lanes on.");
    report->finding.note = NULL;
  }
}

static void describe(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  bool is_value = mismatch->kind == MS_MISMATCH_VALUE || mismatch->kind >= MS_MISMATCH_ADDRESS;
  report->finding.rule = is_value ? "wrong-value" : "wrong-path";
  report->finding.title = is_value ? _("Wrong value") : _("Wrong path");
  if (report->experiment->two_compilers && mismatch->kind <= MS_MISMATCH_MEMORY)
    describe_outputs(report);
  else if (mismatch->kind == MS_MISMATCH_MEMORY)
    describe_memory(report);
  else if (mismatch->kind == MS_MISMATCH_ADDRESS)
    describe_address(report);
  else if (mismatch->kind == MS_MISMATCH_WAIT)
    describe_wait(report);
  else if (mismatch->kind == MS_MISMATCH_NOT_RESTORED)
    describe_unrestored(report);
  else if (mismatch->kind == MS_MISMATCH_LANE)
    describe_lane(report);
  else if (mismatch->kind == MS_MISMATCH_KILL)
    describe_kill(report);
  else if (mismatch->kind == MS_MISMATCH_INSTRUCTION)
    describe_instruction(report);
  else if (!is_value && mismatch->events[MS_SIDE_AFTER]->action->kind == MS_DO_BRANCH)
    describe_branch(report);
  else
    describe_value(report);
}

static void describe_path(Report *report, const char *route) {
  const char *format = ms_input_is_forced(&report->difference.input)
                           ? _("The check steered the wave along %s.")
                           : _("The wave went along %s.");
  report->finding.message = ms_arena_printf(report->arena, "%s %s", report->finding.message,
                                            ms_arena_printf(report->arena, format, route));
}

/* A function's first arguments, for whoever wants to try them on hardware. This starts a new run.
 */
static void describe_arguments(Report *report, MsExperiment *experiment) {
  enum {
    MAX_NAMED = 4
  };
  MsProgram *program = experiment->programs[MS_SIDE_AFTER];
  const MsBlock *entry = program->function->blocks[0];
  g_autoptr(GString) list = g_string_new(NULL);
  ms_experiment_start(experiment, MS_SIDE_AFTER, report->difference.input);
  for (uint32_t i = 0, n_named = 0; i < entry->n_live_ins && n_named < MAX_NAMED; i++) {
    MsRegPlace place = ms_amdgpu_register_place(entry->live_ins[i].reg);
    uint32_t cell = place.first_unit / 2;
    if (place.bits != 32 || program->launch.roles[cell] != MS_ROLE_INPUT ||
        !(program->storage.cells->data[cell] & MS_CELL_VECTOR))
      continue;
    MsWord word = experiment->runs[MS_SIDE_AFTER].wave.cells[cell][report->difference.lane];
    g_string_append_printf(list, "%s$%s = %s", n_named++ ? ", " : "", entry->live_ins[i].name,
                           ms_number_text(word.bits).text);
  }
  if (list->len > 0)
    report->finding.message =
        ms_arena_printf(report->arena, "%s %s", report->finding.message,
                        ms_arena_printf(report->arena, _("That lane started with %s."), list->str));
}

MsDifference ms_mismatch_report(MsExperiment *experiment, const MsMismatch *mismatch,
                                MsFindings *findings) {
  const MsRun *after = &experiment->runs[MS_SIDE_AFTER];
  Report report = {experiment, mismatch, findings->arena,
                   .difference = {after->wave.input, mismatch->lane}};
  for (MsTrialSide side = 0; side < MS_N_SIDES; side++) {
    const MsEvent *event = mismatch->events[side];
    const MsLocation *source = differing_source(mismatch, side);
    report.difference.time[side] = event ? event->time : experiment->runs[side].trace.time;
    if (source && source->operand && source->operand->kind == MS_OPERAND_REG) {
      report.difference.reg[side] = source->operand->reg;
      report.difference.word[side] = ms_operand_first_word(source->operand) + mismatch->word;
    }
  }

  const MsEvent *event = mismatch->events[MS_SIDE_AFTER];
  g_autoptr(GArray) path = g_array_copy(after->trace.path);
  if (event)
    g_array_set_size(path, event->visit + 1);
  report.finding = (MsFinding){.step = MS_NO_STEP,
                               .block = g_array_index(path, MsBlockId, path->len - 1),
                               .instr = event ? event->action->instr->id : MS_NO_ID};
  const MsFunction *function = after->wave.program->function;
  report.block = ms_function_block(function, report.finding.block)->label;
  describe(&report);
  if (experiment->two_compilers)
    describe_arguments(&report, experiment);
  if (path->len > 1 || ms_input_is_forced(&report.difference.input))
    describe_path(&report, ms_findings_path_text(findings, function, path));
  ms_findings_add(findings, report.finding, path);
  return report.difference;
}
