/* Records a run as the steps of a stage. Private to this folder. */
#pragma once

#include "emulator/ms-run.h"
#include "stage/ms-stage.h"

typedef struct {
  MsFunction *function;
  MsReg watch;
  MsLocation watched;
  uint32_t watched_word;
  uint32_t first_time, last_time; /* The stretch of the run to record. */
  /* For a witness; otherwise MS_NO_ID and NULL. */
  uint32_t lane;
  uint32_t key_time; /* When the difference shows. */
  const char *key_sentence;
  const MsFinding *finding;
} MsPlayback;

/* Where a register is in `program`, without giving the program new cells. */
MsLocation ms_playback_locate(MsProgram *program, MsReg reg);
/* Takes a run that has just started to its end. `key_step` gets the step at `key_time`. */
MsStage *ms_playback_record(const MsPlayback *playback, MsRun *run, uint32_t *key_step);
