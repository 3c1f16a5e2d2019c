/* What a stage's edits ask of the emulator. Private to this folder. */
#pragma once

#include "stage/ms-stage.h"

enum {
  MS_MAX_BOUNDS = 8
};

typedef struct {
  bool only_sets_modes; /* Nothing is left for the emulator once the modes are checked. */
  uint32_t n_block_ids;
  bool *must_run; /* By block: whether its instructions do something else now. */
  bool any_must_run;
  bool has_mode_edits;
  bool alters_comparison;
  bool alters_replay_mode; /* A write of it is dropped, changed or moved. */
  /* A new DPP instruction whose behaviour on hardware is in doubt, or NULL. */
  const MsInstr *reversed_dpp;
  uint32_t bounds[MS_MAX_BOUNDS], n_bounds; /* The first constants of changed comparisons. */
} MsChanges;

/* Whether the pass can be wrong by doing nothing, so that every block must run. */
bool ms_pass_must_add(const char *pass);
MsChanges ms_changes_find(const MsStage *stage);
void ms_changes_clear(MsChanges *changes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsChanges, ms_changes_clear)
