/* The code that a stage had after each of its steps when a talk was saved. If a pass or the diff
 * no longer arrives there, the stage is made again from this, so a slide keeps showing its step. */
#pragma once

#include "stage/ms-stage.h"
#include "talk/ms-function-record.h"

/* Puts `text`, which is whole lines or NULL, in the place of `n_removed` lines. */
typedef struct {
  uint32_t line; /* From 1, in the text before any change of the result. */
  uint32_t n_removed;
  const char *text;
} MsLineChange;

/* The function's text after a step, as changes to that of the result before it. */
typedef struct {
  uint32_t step; /* MS_NO_STEP for the finished stage, which comes last. */
  uint32_t n_changes;
  const MsLineChange *changes;
} MsKeptResult;

/* Owns nothing. */
typedef struct {
  uint32_t count;
  const MsKeptResult *items;
} MsKeptResults;

/* In `arena`. A stage too large to keep each result keeps those around the steps that are `shown`,
 * which has an entry for each. With `has_after`, the file has the finished function by itself. */
MsKeptResults ms_kept_results_new(MsArena *arena, MsStage *stage, const bool *shown,
                                  bool has_after);

/* What a file says of a stage. Owns nothing. */
typedef struct {
  const char *pass;
  const char *revision;
  const MsFunctionRecord *before_record;
  const MsFunctionRecord *after_record; /* This and `after` are NULL for a built-in pass. */
  MsFunction *before;
  MsFunction *after;
  MsArena *strings; /* Holds what the records point to. */
  uint32_t n_steps;
  MsKeptResults results;
} MsKeptStage;

/* Whether the results are in order, and each change is within its text. */
bool ms_kept_stage_is_sound(const MsKeptStage *kept);
/* The next two need a stage that is sound. */
/* Whether `stage` takes as many steps, and has the same code after those that were kept. */
bool ms_kept_stage_matches(const MsKeptStage *kept, MsStage *stage);
/* A stage that has those results, and steps without words. The caller gets a reference. */
MsStage *ms_kept_stage_rebuild(const MsKeptStage *kept, GError **error);
