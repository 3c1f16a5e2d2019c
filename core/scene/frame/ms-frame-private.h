/* A frame while it is being drawn, for the files that draw its parts. */
#pragma once

#include "scene/frame/ms-frame-measures.h"
#include "scene/frame/ms-frame.h"
#include "scene/frame/ms-legend.h"
#include "scene/ms-draw.h"
#include "scene/plan/ms-scene-plan-private.h"

/* Below this zoom, code is too small to read. */
#define MS_ZOOM_OF_TEXT 0.45

typedef struct {
  MsScene *scene;
  const MsScenePlan *plan;
  const MsLayout *layout;
  const MsPalette *palette;
  MsLook look; /* With its zoom and viewport filled in. */
  MsClock clock;
  GPtrArray *roaming;     /* The timed marks on registers and spans that show now. */
  GPtrArray *travellers;  /* Rows on their way to their place, in sight at either end. */
  GHashTable *travelling; /* The same, as a set. */
  GHashTable *on_path;    /* The boxes and wires of the look's finding. */
} MsFrame;

/* A sign of change, and how far it has appeared. */
typedef struct {
  MsLegendKeys key; /* 0 for none. */
  double strength;
  MsLegendKeys replaces; /* The sign that the row had before this one, or 0. */
} MsSign;

/* ms-frame.c */

/* A frame with an empty scene. Finishing it gives the scene to the caller. */
MsFrame ms_frame_begin(const MsPlacement *placement, MsMoment moment, const MsLook *look);
MsScene *ms_frame_finish(MsFrame *frame);
/* Opens the group of a box, under the label that its first block has now. */
void ms_frame_begin_box(MsFrame *frame, uint32_t box);
/* What an entry of a box leaves out, or with MS_NO_ID the box; NULL unless the look is openable. */
const MsOpening *ms_frame_opening(const MsFrame *frame, uint32_t box, uint32_t entry);

/* How far a box is from its place, as it glides there. */
MsPoint ms_frame_box_offset(const MsFrame *frame, uint32_t box);
MsRect ms_frame_box_rect(MsFrame *frame, uint32_t box);
/* From the top of a box to one of its entries, or to the end of the last. */
double ms_frame_entry_top(MsFrame *frame, uint32_t index, uint32_t entry);
/* The entries of a box at `rect` that are in sight: from `first` up to `end`. */
void ms_frame_visible_entries(MsFrame *frame, uint32_t box, MsRect rect, uint32_t *first,
                              uint32_t *end);
void ms_frame_add_hit(MsFrame *frame, MsRect rect, MsElement element);

/* ms-frame-signs.c */

/* How strongly the view shows a change that happens at `tick`. */
double ms_frame_emphasis(const MsFrame *frame, uint32_t tick);
MsSign ms_frame_row_sign(const MsFrame *frame, const MsRow *row);
MsSign ms_frame_block_sign(const MsFrame *frame, const MsBox *box);
/* One sign for all that has happened in a box. */
MsSign ms_frame_summary_sign(const MsFrame *frame, const MsBox *box);
void ms_frame_draw_sign(MsFrame *frame, MsPoint at, MsSign sign);

/* ms-frame-box.c */

/* Draws the outline and background that every level of detail has. */
MsItem *ms_frame_draw_outline(MsFrame *frame, uint32_t index, MsRect rect, double opacity);
void ms_frame_draw_box(MsFrame *frame, uint32_t index);
/* The same in parts: 0 is all that comes before the entries, 1 is the first entry, and the part
 * after the last entry is all the rest. */
void ms_frame_draw_box_part(MsFrame *frame, uint32_t index, uint32_t part);

/* ms-frame-stubs.c */

/* A box that stands for blocks which are left out. */
void ms_frame_draw_stub(MsFrame *frame, uint32_t index);
/* Where the viewport cuts an edge of a box in sight, names the block at its other end. `wires` are
 * of uint32_t, or NULL. */
void ms_frame_name_cut_wires(MsFrame *frame, const GArray *wires);
/* Of wires that only pass through the viewport, and all on one way, keeps the first. */
void ms_frame_drop_covered_wires(MsFrame *frame, GArray *wires);

/* ms-frame-distant.c */
void ms_frame_draw_distant_box(MsFrame *frame, uint32_t index);

/* ms-frame-row.c */

/* What lies behind a row, or 0. */
MsColor ms_frame_row_tint(MsFrame *frame, const MsRow *row, MsSign sign);
/* The colour of the user's highlight on a row, or 0. */
MsColor ms_frame_row_highlight(const MsFrame *frame, const MsRow *row);
/* `rect` is as wide as the box, and as high as all the row's lines are open. */
void ms_frame_draw_row(MsFrame *frame, const MsRow *row, MsRect rect, double opacity);
void ms_frame_draw_travellers(MsFrame *frame);

/* ms-frame-code.c: `at` is the left side of the box, halfway up the row. */

void ms_frame_draw_code(MsFrame *frame, const MsRow *row, MsPoint at, double opacity);
/* For what keeps to the cells of one form: the form that a morphing row is nearest to. `opacity`
 * falls while it is near neither. */
const MsRowVersion *ms_frame_nearest_form(const MsFrame *frame, const MsRow *row, double *opacity);
/* Draws what lies behind operands: changes, marks, the selection, search matches. */
void ms_frame_draw_highlights(MsFrame *frame, const MsRow *row, MsPoint at, double opacity);
/* Lights `width` of text from `at` as a match of the search. */
void ms_frame_draw_match(MsFrame *frame, MsPoint at, double width, double opacity);
/* Whether the instruction is selected, or has the selected register or the text searched for. */
bool ms_frame_lights_up(const MsFrame *frame, const MsRowVersion *form);

/* ms-frame-wrap.c */

/* How much a scene holds, to tell what is added to it afterwards. */
typedef struct {
  uint32_t n_items;
  uint32_t n_hits;
} MsSceneMark;

static inline MsSceneMark ms_frame_mark(const MsFrame *frame) {
  return (MsSceneMark){frame->scene->items->len, frame->scene->hits->len};
}

/* Breaks what was drawn of `form` `since` then into its lines. `left` is the side of the box. */
void ms_frame_wrap(MsFrame *frame, MsSceneMark since, const MsRowVersion *form, double left,
                   double line_height);

/* ms-frame-wire.c */

typedef enum {
  MS_WIRE_LAYER_DOOMED, /* The stage removes it. */
  MS_WIRE_LAYER_PLAIN,
  MS_WIRE_LAYER_LIT,
  MS_N_WIRE_LAYERS,
} MsWireLayer;

/* How an edge is at this moment, for a form that draws it in another way. */
typedef struct {
  double opacity;
  MsSign sign;
  MsColor color;
  bool stressed; /* By a change, a mark or the selection. */
  bool falls;
  const char *label; /* May be NULL. */
} MsWireLook;

MsWireLook ms_frame_wire_look(const MsFrame *frame, const MsWire *wire);
/* A pill, or a patch of lanes, around `at`. */
void ms_frame_draw_wire_mark(MsFrame *frame, const MsTimedMark *timed, MsPoint at, double opacity);
MsWireLayer ms_frame_wire_layer(const MsFrame *frame, uint32_t index);
void ms_frame_draw_wire(MsFrame *frame, uint32_t index);
/* Its label, pills and lanes, which lie above every wire. */
void ms_frame_draw_wire_text(MsFrame *frame, uint32_t index);

/* scene/listing */

void ms_frame_draw_listing(MsFrame *frame);
/* Says in the room of `stay` that its block, which is `now` elsewhere, has left or will come. */
void ms_frame_draw_trace(MsFrame *frame, const MsStay *stay, const MsStay *now, MsRect rect);
/* Says, from `at` on, where control comes from and goes to. */
void ms_frame_draw_flow(MsFrame *frame, uint32_t box, MsPoint at, double opacity);
