/* Builds the diagram and the facts for one step of the lane view. Private to this folder. */
#pragma once

#include "emulator/ms-wave.h"
#include "stage/ms-recorder.h"

enum {
  MS_MAX_LANE_ROWS = 10
};

typedef struct {
  MsRecorder *recorder;
  const MsWave *wave;
  MsArena *arena; /* For the cells' text. */
  uint32_t lane;  /* The one to follow, or MS_NO_ID. */
  MsTone lane_tone;
  uint32_t n_rows;
  MsLaneRow rows[MS_MAX_LANE_ROWS];
  MsLaneCell cells[MS_MAX_LANE_ROWS][MS_MAX_LANES];
} MsLaneRows;

/* Each shows the wave as it is when it is called. Rows past the last that fits are left out. */

void ms_lane_rows_add_exec(MsLaneRows *rows, const char *label);
/* A row for a vector or, with `is_mask`, for a scalar as wide as the wave. Otherwise a fact. */
void ms_lane_rows_add_value(MsLaneRows *rows, const char *label, const MsLocation *at,
                            bool is_mask);
/* Where the latest access went: in each lane its low 16 bits, and in full for one. */
void ms_lane_rows_add_addresses(MsLaneRows *rows, bool is_scalar);
/* Which lane of the row above each lane reads. */
void ms_lane_rows_add_dpp(MsLaneRows *rows, const MsAction *action);
/* Which lanes of a merged mask keep their old bit: those that are off. */
void ms_lane_rows_add_merge(MsLaneRows *rows);
/* Gives the current step the diagram, and starts another. */
void ms_lane_rows_flush(MsLaneRows *rows, const char *title);
