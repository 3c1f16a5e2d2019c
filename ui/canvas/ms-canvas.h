/* The widget that shows a stage's graph at one moment, and lets the user move about in it.
 *
 * It plans and lays out on a thread, and shows the old picture until the new one is ready. It has
 * no clock for steps: whoever plays or scrubs sets the moment on each tick.
 *
 * Signals, without arguments but for the first two:
 *   context-menu (double x, double y)  the user asked for a menu on the selection, at that point
 *   layout-failed (const char *message)  the worker failed; a rougher layout is shown
 *   selection-changed
 *   options-changed  the user folded, collapsed or opened something
 *   camera-changed
 *   matches-changed  the number of search matches, or the current one, is new
 *   ready            the stage and options last given are on screen, in their final layout
 *
 * Its keys leave plain arrows, Space and Page Up and Down to the window:
 *   Shift+arrows pan; + and − zoom, 0 fits, 1 is actual size; J and K (Ctrl+Down, Ctrl+Up) select
 *   the next and previous row, H and L (Ctrl+Left, Ctrl+Right) the operand, N and P the block, E
 *   each edge of the block; Enter follows or opens; C collapses; Escape selects nothing; Menu.
 * In a listing Shift with Down, Up, J or K extends the selection, and Ctrl+A selects all. */
#pragma once

#include "scene/frame/ms-frame.h"
#include "view/ms-camera.h"
#include "view/ms-view.h"

#include <gtk/gtk.h>

#define MS_TYPE_CANVAS (ms_canvas_get_type())
G_DECLARE_FINAL_TYPE(MsCanvas, ms_canvas, MS, CANVAS, GtkWidget)

GtkWidget *ms_canvas_new(void);

/* What is shown. */

/* NULL shows nothing. A stage of a function with the same name keeps the user's place: selection,
 * folds and camera. Any other starts afresh, so set a selection or camera after the stage. */
void ms_canvas_set_stage(MsCanvas *self, MsStage *stage);
MsStage *ms_canvas_get_stage(MsCanvas *self);
/* The user's folds are among the options, so change a copy of the struct that the getter gives.
 * The setter copies all that it points to. */
void ms_canvas_set_options(MsCanvas *self, const MsViewOptions *options);
const MsViewOptions *ms_canvas_get_options(MsCanvas *self);
/* Forgets the user's camera, selection and folds, and the layouts so far: the picture is then the
 * one that an export with these folds and this framing has. */
void ms_canvas_start_over(MsCanvas *self, const MsViewOptions *folds, MsFraming framing);
/* Cheap. When the step is a new one, the camera glides to it. */
void ms_canvas_set_moment(MsCanvas *self, MsMoment moment);
MsMoment ms_canvas_get_moment(MsCanvas *self);
/* Whether `ready` has been emitted since the last change of stage or options. */
bool ms_canvas_is_ready(MsCanvas *self);
/* What is on screen, for an export; NULL before the first picture. The canvas owns it. */
MsPlacement *ms_canvas_get_placement(MsCanvas *self);
/* Where the rows on screen wrap. That follows the widget, so it is not among the options. */
uint32_t ms_canvas_get_wrap_width(MsCanvas *self);
/* The theme, selection, viewport and zoom on screen. Valid until the canvas next changes. */
MsLook ms_canvas_get_look(MsCanvas *self);

/* Selection and highlights. */

void ms_canvas_set_selection(MsCanvas *self, MsElement element);
MsElement ms_canvas_get_selection(MsCanvas *self);
/* The selected instruction in the form that is on screen, or NULL. */
const MsInstr *ms_canvas_get_selected_instr(MsCanvas *self);
/* The rows selected in a listing as text, for the caller to free; NULL unless they are a range. */
char *ms_canvas_get_range_text(MsCanvas *self);
bool ms_canvas_has_range(MsCanvas *self);
/* Brings `element` into sight, and opens what hides it. An instruction's `block` may be MS_NO_ID.
 */
void ms_canvas_reveal(MsCanvas *self, MsElement element);
/* Brings the selection into sight, or what hides it. */
void ms_canvas_show_selection(MsCanvas *self);
/* The block in the middle of the widget; and a way to ring one, as a map says "you are here". */
MsElement ms_canvas_block_in_view(MsCanvas *self);
void ms_canvas_set_whereabouts(MsCanvas *self, MsElement block);
/* Lights the rows of a line of source, until the stage changes. `rows` are MsElements, or NULL. */
void ms_canvas_set_line_rows(MsCanvas *self, GArray *rows);
/* Singles out the path of the stage's finding number `index`, and shows it. MS_NO_ID ends that. */
void ms_canvas_show_finding(MsCanvas *self, uint32_t index);
/* Collapses the innermost loop or region around `block`, or opens the group that hides it. */
void ms_canvas_toggle_group(MsCanvas *self, MsBlockId block);

/* Looks for `text` in the instructions, on a thread. NULL or "" ends the search. */
void ms_canvas_set_search(MsCanvas *self, const char *text);
/* `current`, which may be NULL, gets the selected match's number from 1, or 0. */
uint32_t ms_canvas_count_matches(MsCanvas *self, uint32_t *current);
/* Selects and reveals the next match, or the previous one. */
void ms_canvas_next_match(MsCanvas *self, bool backwards);

/* The camera. It glides unless the desktop has animations off. */

MsCamera ms_canvas_get_camera(MsCanvas *self);
/* Moves it for the user, within the picture on screen. */
void ms_canvas_steer(MsCanvas *self, MsCamera camera, bool glide);
void ms_canvas_zoom_by(MsCanvas *self, double factor);
void ms_canvas_fit(MsCanvas *self);
/* For a scroll bar, which has something to show only in a listing. The canvas owns it. */
GtkAdjustment *ms_canvas_get_adjustment(MsCanvas *self, GtkOrientation orientation);
/* Makes the two move as one, until either goes or is given another partner or NULL. The partner
 * keeps to the layout of `self`. */
void ms_canvas_share_camera(MsCanvas *self, MsCanvas *partner);
/* Where `element` is in the widget's coordinates. False if the graph does not show it. */
bool ms_canvas_locate(MsCanvas *self, MsElement element, MsRect *rect);

/* Preferences. */

/* Whether the camera follows the step. It does at first. */
void ms_canvas_set_follow(MsCanvas *self, bool follow);
void ms_canvas_set_show_minimap(MsCanvas *self, bool show);
/* Whether it shows a graph whose minimap is a useless strip. */
bool ms_canvas_shows_strip(MsCanvas *self);
/* Whether an outline is laid out to fill the widget, and not as for a page. It is not at first. */
void ms_canvas_set_fills_room(MsCanvas *self, bool fills);
/* The family of the font for code; NULL is the system's. */
void ms_canvas_set_font(MsCanvas *self, const char *family);
