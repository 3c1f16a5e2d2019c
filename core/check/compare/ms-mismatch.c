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
  bool has_one = mismatch->kind == MS_MISMATCH_VALUE || mismatch->kind == MS_MISMATCH_CONDITION;
  return has_one ? &event->action->sources[mismatch->source].at : NULL;
}

static const char *opcode_of(const MsMismatch *mismatch, MsTrialSide side) {
  return mismatch->events[side]->action->instr->opcode;
}

static void describe_value(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  const MsLocation *source = differing_source(mismatch, MS_SIDE_AFTER);
  MsLocationKind kind = differing_source(mismatch, MS_SIDE_BEFORE)->kind;
  MsValue old = mismatch->values[MS_SIDE_BEFORE], new = mismatch->values[MS_SIDE_AFTER];
  g_autofree char *name = ms_location_name(&report->experiment->programs[MS_SIDE_AFTER]->storage,
                                           source, mismatch->word);
  MsNumberText was = ms_number_text(old.bits), is = ms_number_text(new.bits);
  const char *now = ms_value_conflict(old, new) & ~new.undefined ? is.text : "undef";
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

static void describe(Report *report) {
  const MsMismatch *mismatch = report->mismatch;
  bool is_value = mismatch->kind == MS_MISMATCH_VALUE;
  report->finding.rule = is_value ? "wrong-value" : "wrong-path";
  report->finding.title = is_value ? _("Wrong value") : _("Wrong path");
  if (mismatch->kind == MS_MISMATCH_LANE)
    describe_lane(report);
  else if (mismatch->kind == MS_MISMATCH_INSTRUCTION)
    describe_instruction(report);
  else if (!is_value && mismatch->events[MS_SIDE_AFTER]->action->kind == MS_DO_BRANCH)
    describe_branch(report);
  else
    describe_value(report);
}

static void describe_path(Report *report, const char *route) {
  MsWaveInput input = report->difference.input;
  const char *format = input.steered || input.n_flips > 0 ? _("The check steered the wave along %s.")
                                                        : _("The wave went along %s.");
  report->finding.message = ms_arena_printf(report->arena, "%s %s", report->finding.message,
                                            ms_arena_printf(report->arena, format, route));
}

MsDifference ms_mismatch_report(const MsExperiment *experiment, const MsMismatch *mismatch,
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
  if (path->len > 1)
    describe_path(&report, ms_findings_path_text(findings, function, path));
  ms_findings_add(findings, report.finding, path);
  return report.difference;
}
