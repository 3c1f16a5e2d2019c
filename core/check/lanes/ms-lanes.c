#include "check/lanes/ms-lanes.h"

#include "check/compare/ms-experiment.h"
#include "check/lanes/ms-playback.h"
#include "stage/ms-recorder.h"

#include <glib/gi18n-lib.h>

/* In actions. Each step has a diagram, and nobody clicks through more. */
enum {
  MAX_PLAYED = 2000,
  PLAYED_BEFORE = 1000,
  PLAYED_AFTER = 100
};

static MsStage *refuse(MsFunction *function, const char *reason) {
  MsRecorder *recorder = ms_recorder_new(function, MS_LANES_PASS, NULL, MS_RECORD_STEPS);
  ms_recorder_refuse(recorder, "%s", reason);
  return ms_recorder_finish(recorder);
}

MsStage *ms_lanes_run(MsFunction *function, const MsLanesOptions *options) {
  g_autoptr(MsProgram) program = ms_program_new(function);
  if (program->refusal)
    return refuse(function, program->refusal);

  MsPlayback playback = {function,
                         options->watch,
                         ms_playback_locate(program, options->watch),
                         .last_time = MAX_PLAYED,
                         .lane = MS_NO_ID,
                         .key_time = MS_NO_ID};
  MsRun run;
  uint32_t last_step;
  ms_run_init(&run, program);
  ms_run_start(&run, (MsWaveInput){options->seed, false, MS_NO_ID}, MAX_PLAYED);
  MsStage *stage = ms_playback_record(&playback, &run, &last_step);
  ms_run_clear(&run);
  return stage;
}

static MsStage *play_side(const MsVerdict *verdict, MsExperiment *experiment, MsTrialSide side,
                          MsReg watch, uint32_t *key_step) {
  const MsDifference *difference = verdict->difference;
  const MsStage *stage = verdict->stage;
  uint32_t time = difference->time[side];
  MsPlayback playback = {
      .function = side == MS_SIDE_AFTER ? stage->after : stage->before,
      .watch = watch != MS_NO_REG ? watch : difference->reg[side],
      .watched_word = watch != MS_NO_REG ? 0 : difference->word[side],
      .first_time = time - MIN(time, PLAYED_BEFORE),
      .last_time = time + PLAYED_AFTER,
      .lane = difference->lane,
      .key_time = time,
      .key_sentence = side == MS_SIDE_AFTER ? verdict->summary
                      : difference->input.two_compilers
                          ? _("This is what the base did at that moment.")
                          : _("This is what the function did at that moment before the pass."),
      .finding = side == MS_SIDE_AFTER ? &stage->findings[stage->n_findings - 1] : NULL,
  };
  playback.watched = ms_playback_locate(experiment->programs[side], playback.watch);
  ms_experiment_start(experiment, side, difference->input);
  return ms_playback_record(&playback, &experiment->runs[side], key_step);
}

MsWitness *ms_witness_new(const MsVerdict *verdict, MsReg watch) {
  if (!verdict->difference)
    return NULL;
  g_autoptr(MsExperiment) experiment =
      ms_experiment_new(verdict->stage, verdict->difference->input.two_compilers);
  MsWitness *witness = g_new0(MsWitness, 1);
  witness->two_compilers = verdict->difference->input.two_compilers;
  witness->lane = verdict->difference->lane;
  witness->after = play_side(verdict, experiment, MS_SIDE_AFTER, watch, &witness->after_step);
  witness->before = play_side(verdict, experiment, MS_SIDE_BEFORE, watch, &witness->before_step);
  return witness;
}

void ms_witness_free(MsWitness *witness) {
  ms_stage_unref(witness->before);
  ms_stage_unref(witness->after);
  g_free(witness);
}
