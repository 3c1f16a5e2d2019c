/* Decides which target a function is for, from what the user and the file say. */
#pragma once

#include "mir/file/ms-ir-facts.h"
#include "target/ms-target.h"

typedef struct MsTargetChoice MsTargetChoice;

/* The options win over the IR, and the IR over the first RUN line. If none has a triple, the back
 * end is the one that knows most of the opcodes and registers in `code`. Each of the first three
 * may be NULL; nothing is kept. */
MsTargetChoice *ms_target_choice_new(const MsTargetSpec *options, const char *ir_triple,
                                     const char *const *run_line, MsSlice code);
void ms_target_choice_free(MsTargetChoice *choice);

/* Any thread may ask. The caller gets a reference. */
MsTarget *ms_target_choice_for(MsTargetChoice *choice, const MsIrFunction *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTargetChoice, ms_target_choice_free)
