/* Puts a talk's notes and highlights on a display. The main window has one, and so has a
 * presentation. It holds no reference to what it is given. */
#pragma once

#include "model/ms-navigator.h"
#include "talk/ms-draft.h"

#define MS_TYPE_PROJECTOR (ms_projector_get_type())
G_DECLARE_FINAL_TYPE(MsProjector, ms_projector, MS, PROJECTOR, GObject)

/* From now on the draft's annotations show on every stage of the display. `navigator` is the one
 * that feeds the display, or NULL. */
MsProjector *ms_projector_new(MsDraft *draft, MsDisplay *display, MsNavigator *navigator);
/* The name of the file that stages come from, unless they are the talk's own. May be NULL. */
void ms_projector_set_source(MsProjector *self, const char *source);
const char *ms_projector_get_source(MsProjector *self, const MsStage *stage);

/* The number of the note, or else of the highlight, that is on `element` of a stage on screen; or
 * MS_NO_ID. */
uint32_t ms_projector_find_annotation(MsProjector *self, const MsStage *stage, MsElement element,
                                      bool note);
/* The draft's talk, with the anchors that put its annotations on screen: a slide of that stage
 * needs them. The caller gets a reference. */
MsTalk *ms_projector_anchor_talk(MsProjector *self);
