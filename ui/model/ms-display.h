/* What the window shows: a view, with the options, the player and the selection.
 *
 * The navigator supplies the view. A feature may put up a guest instead, which stays until it is
 * dismissed or the user chooses another pass or function.
 *
 * Signals: `shown` (the stages or their words), `view-changed` (the mode, the form, a switch or a
 * layer), `slide-shown` (the canvases take their folds and framing from the view),
 * `selection-changed`, and `reveal (const MsElement *)`, which the canvas answers. Boolean
 * properties, the switches: show-routine, hide-flag-changes, changes-only, unfold-all. */
#pragma once

#include "model/ms-player.h"
#include "view/ms-view.h"

#define MS_TYPE_DISPLAY (ms_display_get_type())
G_DECLARE_FINAL_TYPE(MsDisplay, ms_display, MS, DISPLAY, GObject)

/* Owns nothing. The instruction is in the form that is on screen, and NULL if the element has none.
 */
typedef struct {
  MsElement element;
  MsStage *stage;
  const MsInstr *instr;
} MsSelection;

MsDisplay *ms_display_new(void);
MsPlayer *ms_display_get_player(MsDisplay *self);

/* These keep a copy of the view, and put the player at the end of `step`. */
/* For the navigator. The mode and the options stay the user's, and a guest stays in front. */
void ms_display_set_view(MsDisplay *self, const MsView *view, uint32_t step);
/* The options stay the user's. */
void ms_display_show_guest(MsDisplay *self, const MsView *view, uint32_t step);
/* A guest that looks just as it would in an export. */
void ms_display_show_slide(MsDisplay *self, const MsView *view, uint32_t step);
void ms_display_dismiss_guest(MsDisplay *self);
bool ms_display_has_guest(MsDisplay *self);
/* Never NULL, but its stage is while nothing is shown. Valid until the next `shown`. */
const MsView *ms_display_get_view(MsDisplay *self);
/* The stage that the player steps through; NULL while nothing is shown. */
MsStage *ms_display_get_stage(MsDisplay *self);
/* Fills one pane or two, or none while nothing is shown, and returns how many. */
uint32_t ms_display_get_panes(MsDisplay *self, MsPane panes[MS_MOST_PANES]);
/* The first step on which the stage and the compared one decide otherwise, or MS_NO_STEP. */
uint32_t ms_display_first_difference(MsDisplay *self);
/* Plays that step side by side. */
void ms_display_show_difference(MsDisplay *self);

MsViewMode ms_display_get_mode(MsDisplay *self);
void ms_display_set_mode(MsDisplay *self, MsViewMode mode);

/* A slide has its own form. Otherwise it is the one that suits each function, until one is set. */
MsForm ms_display_get_form(MsDisplay *self);
void ms_display_set_form(MsDisplay *self, MsForm form);
/* Whether that is an outline which goes above a listing; a slide's stands alone. */
bool ms_display_is_split(MsDisplay *self);
MsEngine ms_display_get_engine(MsDisplay *self);
void ms_display_set_engine(MsDisplay *self, MsEngine engine);

/* A layer adds its marks, gutter, notes and `only` blocks to the graph of `stage`. Setting one
 * replaces the earlier one of that `name` and stage. It goes when the stage leaves the screen.
 * Empty or NULL `options` removes it, from every stage if `stage` is NULL too. */
void ms_display_set_layer(MsDisplay *self, const char *name, MsStage *stage,
                          const MsViewOptions *options);
/* Shows these blocks alone, in the stage and the compared one; or all if there are none. */
void ms_display_show_alone(MsDisplay *self, MsBlockSet blocks);
/* Grows whenever a switch or a layer changes. */
uint64_t ms_display_get_options_serial(MsDisplay *self);
/* The switches and the layers for `stage`, in `arena`, valid until the display next changes. */
MsViewOptions ms_display_get_options(MsDisplay *self, MsStage *stage, MsArena *arena);

MsSelection ms_display_get_selection(MsDisplay *self);
/* For the canvas, to report what the user picked. */
void ms_display_set_selection(MsDisplay *self, MsSelection selection);
/* Selects `element` in the stage and brings it into sight. An instruction's block may be MS_NO_ID.
 */
void ms_display_reveal(MsDisplay *self, MsElement element);
