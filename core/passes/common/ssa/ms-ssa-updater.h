/* Puts a variable that several blocks define into SSA form, on demand, with the same PHIs as LLVM's
 * MachineSSAUpdater. Blocks go by their place in the layout, which must not change.
 *
 * Each instruction that it inserts gets a step of its own, so ask it between steps. */
#pragma once

#include "analysis/ms-graph.h"
#include "stage/ms-recorder.h"

typedef struct MsSsaUpdater MsSsaUpdater;

/* It borrows both. */
MsSsaUpdater *ms_ssa_updater_new(MsRecorder *recorder, const MsGraph *cfg);
void ms_ssa_updater_free(MsSsaUpdater *updater);

/* Starts on a new variable. Its registers get the class of `name`, by which the steps call it. */
void ms_ssa_updater_begin(MsSsaUpdater *updater, MsReg name);
/* The variable leaves `node` as `value`. */
void ms_ssa_updater_define(MsSsaUpdater *updater, uint32_t node, MsReg value);
/* The same with a new IMPLICIT_DEF ahead of the block's terminators, in the current step. */
void ms_ssa_updater_define_undefined(MsSsaUpdater *updater, uint32_t node);
/* Its value in `node`, ahead of the block's own definition if there is one. */
MsReg ms_ssa_updater_value_in(MsSsaUpdater *updater, uint32_t node);
