/* The talk that a window is working on: its history for undo, its file, and the slide in hand.
 *
 * Each change is also written to a recovery file, so that a crash loses nothing. Signals: `changed`
 * (the talk, or whether it is saved), `slide-chosen`, and `alone (const MsBlockSet *, MsStage *)`
 * when the blocks to show alone change. */
#pragma once

#include "talk/ms-recovery.h"
#include "talk/ms-talk.h"

#define MS_TYPE_DRAFT (ms_draft_get_type())
G_DECLARE_FINAL_TYPE(MsDraft, ms_draft, MS, DRAFT, GObject)

#define MS_NO_SLIDE UINT32_MAX

MsDraft *ms_draft_new(void);
/* Never NULL. Valid until the next change. */
MsTalk *ms_draft_get_talk(MsDraft *self);
bool ms_draft_is_empty(MsDraft *self);
/* NULL if it has no file yet. */
const char *ms_draft_get_path(MsDraft *self);
MsTalkOrigin ms_draft_get_origin(MsDraft *self);
bool ms_draft_is_modified(MsDraft *self);

/* Starts afresh from a talk that is as its file has it. */
void ms_draft_load(MsDraft *self, MsTalk *talk, MsTalkOrigin origin);
/* Starts afresh from the unsaved work in `recovery`, which the draft takes over. */
void ms_draft_recover(MsDraft *self, MsTalk *talk, MsRecovery *recovery);
/* Takes over the reference. Changes in a row with one `run` other than NULL, such as the keys typed
 * into one field, are undone together. */
void ms_draft_change(MsDraft *self, MsTalk *talk, const void *run);
/* Changes the blocks of `stage` that are shown alone. That is not in the talk, but can be undone.
 */
void ms_draft_show_alone(MsDraft *self, MsStage *stage, MsBlockSet from, MsBlockSet to);
/* Says that `talk`, a version of this draft, is now in that file. */
void ms_draft_mark_saved(MsDraft *self, MsTalk *talk, MsTalkOrigin origin);
/* Gives up unsaved work: its recovery file goes. */
void ms_draft_abandon(MsDraft *self);

bool ms_draft_can_undo(MsDraft *self);
bool ms_draft_can_redo(MsDraft *self);
void ms_draft_undo(MsDraft *self);
void ms_draft_redo(MsDraft *self);

uint32_t ms_draft_get_slide(MsDraft *self);
/* NULL for MS_NO_SLIDE. */
const MsSlide *ms_draft_peek_slide(MsDraft *self);
/* Makes it the slide in hand. With `show`, also emits `slide-chosen`, for the window to show it. */
void ms_draft_choose_slide(MsDraft *self, uint32_t slide, bool show);
