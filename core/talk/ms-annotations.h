/* Finds where a talk's notes and highlights are in a stage, which need not be the one that they
 * were made on. These may diff two functions, so the window calls them on a thread. */
#pragma once

#include "talk/ms-talk.h"
#include "timeline/ms-timeline.h"

/* For each annotation, its element in `stage`, or no element. `source` may be NULL. The caller
 * frees it.
 */
MsElement *ms_talk_find_annotations(const MsTalk *talk, const char *source, MsStage *stage);
/* `talk`, with further anchors in `timeline` for the annotations that `stage` shares no identities
 * with, as after a reload. From its own pass there, each can be followed to any other. */
MsTalk *ms_talk_anchor_in(const MsTalk *talk, const char *source, const MsTimeline *timeline,
                          MsStage *stage);
/* Adds the annotations at `elements` to `options` as notes and marks, in `arena`. The text stays
 * the talk's.
 */
void ms_talk_show_annotations(const MsTalk *talk, const MsElement *elements, MsArena *arena,
                              MsViewOptions *options);
/* The slide's view with the annotations in it. Valid for as long as `arena`, the talk and the slide
 * are.
 */
MsView ms_talk_view(const MsTalk *talk, const MsSlide *slide, MsArena *arena);
