/* Records the edits that lead to a goal, a step at a time. For the diff's own use.
 *
 * A row or block is "settled" once it stands in the goal's order among the others that are. As many
 * as possible are so from the start, and each of the rest is put behind the settled one that
 * precedes it. So the steps may come in any order, and the moves are the fewest. */
#pragma once

#include "diff/ms-goal.h"
#include "diff/ms-wording.h"
#include "stage/ms-recorder.h"

/* An instruction's place in the goal. */
typedef struct {
  uint32_t block; /* A position; MS_NO_ID if the goal lacks the instruction. */
  uint32_t index;
} MsGoalPlace;

typedef struct {
  MsRecorder *recorder;
  MsEditor *editor;
  const MsFunction *before;
  const MsFunction *goal;
  uint8_t *instr_weights; /* By identity; MS_UNTOUCHED once it has its final form. */
  uint8_t *head_weights;
  MsGoalPlace *places;     /* By identity. */
  uint8_t **settled_rows;  /* By position in the goal, then by index. */
  uint8_t *settled_blocks; /* By position in the goal. */
  MsBlockId first_block;   /* Of the function as it is now. */
  bool prints;             /* The goal is the assembly of the MIR before it. */
  bool has_steps;
  MsWording wording;
} MsScript;

/* The script's tables are in `scratch`. It uses up the goal's weights. The caller clears its
 * wording. */
MsScript ms_script_begin(MsRecorder *recorder, const MsGoal *goal, MsArena *scratch);

/* Begins a step. The first also takes all renumbering, so that the steps speak the goal's names. */
void ms_script_step(MsScript *script, const char *rule, MsBlockId block, MsInstrId instr);
/* Whether any instruction or head still awaits a replacement of that weight. */
bool ms_script_has_weight(const MsScript *script, MsEditWeight weight);
/* Makes all those replacements, and returns how many were of instructions. */
uint32_t ms_script_replace_all(MsScript *script, MsEditWeight weight);

/* Each of these does nothing if it has been done. */

/* Inserts the instruction, or moves it in the form that it has. */
void ms_script_settle_row(MsScript *script, MsGoalPlace place);
void ms_script_replace_row(MsScript *script, MsInstrId id);
void ms_script_remove_row(MsScript *script, MsInstrId id);
void ms_script_replace_head(MsScript *script, MsBlockId id);

/* Moves the goal's block at `position` into its place, or inserts `head` there if that is given. */
void ms_script_settle_block(MsScript *script, uint32_t position, const MsBlock *head);
/* Gives a block a head that is not its last; NULL removes the block, which must be empty. */
void ms_script_set_head(MsScript *script, MsBlockId id, const MsBlock *head, MsEditWeight weight);

/* The goal's label for a block, or else the one that it had. */
const char *ms_script_label(const MsScript *script, MsBlockId id);

/* The step about objects, those about blocks and edges, and then those about instructions. */
void ms_script_write_objects(MsScript *script);
void ms_script_write_blocks(MsScript *script);
void ms_script_write_rows(MsScript *script);
/* In place of the last two, where the goal is in another language. */
void ms_script_write_translation(MsScript *script);
