/* Makes a stage. A pass edits its function only through the recorder, inside the step that gives
 * the reason, so the explanation cannot disagree with the result.
 *
 * The recorder copies every string and array that it is given, but for `rule` and revision names,
 * which are constants. Instructions must be in its arena or in the input function. */
#pragma once

#include "mir/ms-editor.h"
#include "stage/ms-stage.h"

typedef struct MsRecorder MsRecorder;

typedef enum {
  MS_RECORD_STEPS,
  MS_RECORD_EDITS_ONLY, /* For a caller that wants only the result: the stage has no steps. */
} MsRecordMode;

MsRecorder *ms_recorder_new(MsFunction *before, const char *pass, const char *revision,
                            MsRecordMode mode);
/* Frees the recorder. The caller gets a reference. */
MsStage *ms_recorder_finish(MsRecorder *recorder);

MsFunction *ms_recorder_input(const MsRecorder *recorder);
/* The function as it is now, to read. */
MsEditor *ms_recorder_editor(MsRecorder *recorder);
MsArena *ms_recorder_arena(MsRecorder *recorder);

/* Steps. Without MS_RECORD_STEPS these do nothing; ask before preparing anything costly for them.
 */

bool ms_recorder_explains(const MsRecorder *recorder);
/* Sets the heading of the steps that follow. */
void ms_recorder_phase(MsRecorder *recorder, const char *phase);
/* Ends the current step and begins one, which gets all that is recorded until the next. */
void ms_recorder_step(MsRecorder *recorder, MsStepKind kind, const char *rule, MsBlockId block,
                      MsInstrId instr);
void ms_recorder_title(MsRecorder *recorder, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A second call adds another sentence to the caption. */
void ms_recorder_say(MsRecorder *recorder, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ms_recorder_fact(MsRecorder *recorder, const char *label, MsTone tone, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void ms_recorder_mark(MsRecorder *recorder, const MsMark *mark);
void ms_recorder_diagram(MsRecorder *recorder, const MsLaneDiagram *diagram);
void ms_recorder_differs_from(MsRecorder *recorder, const char *revision);

/* Its `step` is set to the current one. Kept in either mode. */
void ms_recorder_finding(MsRecorder *recorder, const MsFinding *finding);
/* Says why the input does not suit the pass. */
void ms_recorder_refuse(MsRecorder *recorder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Edits. */

/* Gives `instr` a new identity, and returns it. */
const MsInstr *ms_recorder_insert(MsRecorder *recorder, MsPosition position, MsInstr *instr);
void ms_recorder_remove(MsRecorder *recorder, MsInstrId id);
/* Gives `instr` the identity and the place of `id`, and returns it. The row morphs. */
const MsInstr *ms_recorder_replace(MsRecorder *recorder, MsInstrId id, MsInstr *instr);
void ms_recorder_move(MsRecorder *recorder, MsInstrId id, MsPosition position);
/* Replaces the instruction with one whose operand has `flags`, unless it has them already. */
void ms_recorder_set_operand_flags(MsRecorder *recorder, MsInstrId id, uint32_t operand,
                                   MsOperandFlags flags);
/* Changes a virtual register's class, and each operand that shows it. */
void ms_recorder_set_class(MsRecorder *recorder, MsReg reg, const char *klass);
/* Any edit, worked out by the caller. */
void ms_recorder_edit(MsRecorder *recorder, const MsEdit *edit);
/* Gives the result `objects`, which `pairs` tell apart from the input's as in an MsStage. Neither
 * is copied. */
void ms_recorder_set_objects(MsRecorder *recorder, MsObjects objects, const MsObjectPair *pairs,
                             uint32_t n_pairs);
/* Gives the result the header and the target of `other`, which is in another language. */
void ms_recorder_set_language(MsRecorder *recorder, const MsFunction *other);
/* Says that the result's identities are those of `branch`. Otherwise it gets a branch of its own.
 */
void ms_recorder_set_branch(MsRecorder *recorder, const MsBranch *branch);
