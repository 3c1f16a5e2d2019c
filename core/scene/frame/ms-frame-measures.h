/* How a frame looks: the widths of its lines, the room around its parts, and the strengths of its
 * colours. Lengths are pixels at 100% zoom. What decides the size of a box is with the plan. */
#pragma once

/* Widths of a block's outline. */
#define MS_OUTLINE_PLAIN 1.25
#define MS_OUTLINE_CHANGED 1.5
#define MS_OUTLINE_MARKED 2
#define MS_OUTLINE_ON_PATH 2.5
#define MS_OUTLINE_SELECTED 3

/* Widths of an edge. */
#define MS_EDGE_PLAIN 1.5
#define MS_EDGE_CHANGED 1.75
#define MS_EDGE_AT_SELECTION 2
#define MS_EDGE_MARKED 2.5
#define MS_EDGE_SELECTED 3
#define MS_EDGE_ON_PATH 3.5

#define MS_BAND_INSET 1.5 /* The colour behind a row stays inside the box's outline. */
#define MS_PATCH_RADIUS 4 /* Of what is drawn around an operand or a row. */
#define MS_CARD_RADIUS 5  /* Of a control, a note or a row on its way. */
#define MS_HOVER_SHADE 0.09
#define MS_OPEN_FOR_TEXT 0.5 /* Text fades in once its row is this far open. */
