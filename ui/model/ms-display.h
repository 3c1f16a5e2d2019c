/* What the window shows: one stage or two, the view, its options, the player and the selection.
 *
 * The timeline supplies the stages. A feature may put up a guest instead, which stays until it is
 * dismissed or the user chooses another pass or function.
 *
 * Signals: `shown` (the stages or their words), `view-changed` (the mode, a switch or a layer),
 * `selection-changed`, and `reveal (const MsElement *)`, which the canvas answers.
 * Boolean properties, the switches: show-routine, hide-flag-changes, changes-only, unfold-all. */
#pragma once

#include "export/ms-step-pairs.h"
#include "model/ms-player.h"

#define MS_TYPE_DISPLAY (ms_display_get_type())
G_DECLARE_FINAL_TYPE(MsDisplay, ms_display, MS, DISPLAY, GObject)

typedef enum {
  MS_MODE_DIFF = MS_VIEW_DIFF,
  MS_MODE_BEFORE = MS_VIEW_BEFORE,
  MS_MODE_AFTER = MS_VIEW_AFTER,
  MS_MODE_SIDE_BY_SIDE, /* The stage beside the compared one, or else before beside after. */
} MsMode;

/* Owns nothing; the display keeps a copy. All but `stage` may be NULL. */
typedef struct {
  MsStage *stage;
  MsStage *compared;
  const char *heading; /* Above each graph, side by side: "llvm-22". Else "Before" and "After". */
  const char *compared_heading;
  const char *banner;           /* A few sentences above the graph. */
  const MsStepPair *difference; /* Where the two first differ, if the caller knows. */
  const char *caption;          /* Of the finished stage, in place of the usual one. */
} MsShow;

/* One graph on screen. Owns nothing. */
typedef struct {
  MsStage *stage;
  MsMoment moment;
  const char *heading; /* NULL if it is alone. */
} MsPane;

/* Owns nothing. The instruction is in the form that is on screen, and NULL if the element has none.
 */
typedef struct {
  MsElement element;
  MsStage *stage;
  const MsInstr *instr;
} MsSelection;

MsDisplay *ms_display_new(void);
MsPlayer *ms_display_get_player(MsDisplay *self);

/* For the timeline. `show` may be NULL. A guest stays in front. */
void ms_display_set_show(MsDisplay *self, const MsShow *show, uint32_t step);
void ms_display_show_guest(MsDisplay *self, const MsShow *show, MsMode mode, uint32_t step);
void ms_display_dismiss_guest(MsDisplay *self);
bool ms_display_has_guest(MsDisplay *self);
/* Never NULL, but its stage is while nothing is shown. Valid until the next `shown`. */
const MsShow *ms_display_get_show(MsDisplay *self);
/* Fills one pane or two, or none while nothing is shown, and returns how many. */
uint32_t ms_display_get_panes(MsDisplay *self, MsPane panes[2]);
/* The first step on which the stage and the compared one decide otherwise, or MS_NO_STEP. */
uint32_t ms_display_first_difference(MsDisplay *self);

MsMode ms_display_get_mode(MsDisplay *self);
void ms_display_set_mode(MsDisplay *self, MsMode mode);

/* A layer adds its marks, gutter, notes and `only` blocks to the graph of `stage`. Setting one
 * replaces the earlier one of that `name` and stage. It goes when the stage leaves the screen.
 * NULL `options` removes it, from every stage if `stage` is NULL too. */
void ms_display_set_layer(MsDisplay *self, const char *name, MsStage *stage,
                          const MsViewOptions *options);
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
