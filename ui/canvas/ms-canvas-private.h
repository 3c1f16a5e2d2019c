/* The inside of the canvas, for the files that each do one of its jobs. */
#pragma once

#include "canvas/ms-canvas.h"
#include "model/ms-job.h"
#include "scene/output/ms-painter.h"
#include "scene/query/ms-locate.h"
#include "scene/query/ms-navigate.h"
#include "widgets/ms-frame-buffers.h"

#include <adwaita.h>

/* The work that leads to the next picture. */
typedef struct {
  GCancellable *job;  /* NULL when the picture is up to date. */
  MsPlacement *basis; /* The placement to stay close to, or NULL. */
  MsPlacement *draft; /* Waits a moment, in case the final one is quick. */
  guint draft_timeout;
  bool afresh;      /* The picture on screen is of another function. */
  bool to_follow;   /* The camera has yet to go to the step. */
  bool starts_over; /* The layout to come owes nothing to the one on screen. */
  MsElement to_reveal;
  uint32_t wrap_width; /* Of the picture to come, or on screen. */
  MsSize room;         /* Likewise. */
  bool fills_room;
} MsCanvasBuild;

/* Boxes on their way from their old places. */
typedef struct {
  AdwAnimation *animation;
  MsPlacement *from;
  MsPoint offset;
} MsCanvasGlide;

typedef struct {
  AdwAnimation *animation;
  MsCamera now;
  MsCamera from;
  MsCamera goal;
  MsFraming framing;          /* What an automatic camera keeps to, if it is not empty. */
  uint32_t framed_wrap_width; /* That of the picture which was framed. */
  double users_zoom;          /* 0 until the user chooses one. */
  bool automatic; /* Nobody has moved it, so it takes the best view of whatever is shown. */
  bool follows;
} MsCanvasCamera;

typedef struct {
  char *text;
  GCancellable *job;
  GArray *matches; /* Of MsElement; NULL until they are found. */
  int wanted;      /* The direction of a step to take once they are found, or 0. */
} MsCanvasSearch;

typedef struct {
  MsPoint position;
  MsCamera grabbed; /* As the drag or pinch began. */
  bool inside;
  const char *cursor;
  bool dragging;
  bool dragged; /* Since the button went down, so its release is no click. */
  bool on_minimap;
  bool selects; /* The drag selects rows, and does not pan. */
  bool gave_tooltip;
} MsCanvasPointer;

typedef struct {
  bool enabled;
  cairo_surface_t *image; /* NULL when it is out of date. */
  MsMoment moment;
  guint refresh_timeout;
} MsCanvasMinimap;

typedef struct {
  MsPainter *painter;
  MsScene *scene;      /* The last one drawn; NULL when it is out of date. */
  GskRenderNode *node; /* Likewise. */
  MsSize size;
  MsFrameBuffers buffers;
  cairo_surface_t *card; /* Of the step's lanes; NULL when it is out of date. */
  int card_page;
} MsCanvasPicture;

struct _MsCanvas {
  GtkWidget parent_instance;
  MsStage *stage;
  MsArena *options_arena;
  MsViewOptions options;
  MsMoment moment;
  /* What is on screen, which lags behind the above while the next picture is built. */
  MsPlacement *placement;
  MsMoment shown;
  MsElement selection;
  MsElement range_start; /* The other end of a range of rows, or no element. */
  MsElement hover;
  MsElement whereabouts;
  GArray *line_rows;             /* As in MsLook. */
  GtkAdjustment *adjustments[2]; /* By GtkOrientation. */
  guint adjusting;
  uint32_t finding;
  MsCanvas *partner;
  bool leads; /* Of two that share a camera, the one whose layout the other keeps to. */
  MsCanvasBuild build;
  MsCanvasGlide glide;
  MsCanvasCamera camera;
  MsCanvasSearch search;
  MsCanvasPointer pointer;
  MsCanvasMinimap minimap;
  MsCanvasPicture picture;
};

static inline bool ms_canvas_follows_partner(const MsCanvas *self) {
  return self->partner && !self->leads;
}

static inline MsCanvas *ms_canvas_leader(MsCanvas *self) {
  return ms_canvas_follows_partner(self) ? self->partner : self;
}

/* ms-canvas.c */
/* Whether the picture is of the stage that was last given. */
bool ms_canvas_shows_stage(MsCanvas *self);
void ms_canvas_toggle_fold(MsCanvas *self, MsBlockId block);
/* `range_start` is no element unless it is a range. */
void ms_canvas_select(MsCanvas *self, MsElement range_start, MsElement element);
/* Selects `element` and brings it into sight. */
void ms_canvas_go_to(MsCanvas *self, MsElement element);

/* ms-canvas-build.c */
void ms_canvas_init_build(MsCanvas *self);
void ms_canvas_rebuild(MsCanvas *self);
/* Rebuilds if the rows, or an outline's columns, would now wrap elsewhere. */
void ms_canvas_rewrap(MsCanvas *self);
void ms_canvas_cancel_build(MsCanvas *self);

/* How far the block that the user is looking at moves from the picture on screen to `next`. */
MsPoint ms_canvas_anchor_shift(MsCanvas *self, const MsPlacement *next);

/* ms-canvas-camera.c */
void ms_canvas_init_camera(MsCanvas *self);
MsRect ms_canvas_viewport(MsCanvas *self);
MsPoint ms_canvas_to_graph(MsCanvas *self, MsPoint in_widget);
/* Moves the camera, its goal and its partner's by the same amount, at once. */
void ms_canvas_shift_camera(MsCanvas *self, MsPoint by);
/* In pixels of the widget. */
void ms_canvas_pan(MsCanvas *self, MsPoint by, bool glide);
/* Keeps the graph's point at `pivot`, in the widget, where it is. */
void ms_canvas_zoom_to(MsCanvas *self, double zoom, MsPoint pivot, bool glide);
/* The view that suits what is shown: all of it if that can be read, and else where it matters. */
void ms_canvas_take_best_view(MsCanvas *self, bool glide);
void ms_canvas_follow_step(MsCanvas *self);
/* Moves only if it must. Shows `all` if that can be read, and else `heart`. */
void ms_canvas_bring_into_sight(MsCanvas *self, MsRect all, MsRect heart);

/* Whether there is room for no more than one block across. */
bool ms_canvas_is_cramped(MsCanvas *self);
uint32_t ms_canvas_wrap_width(MsCanvas *self);
MsViewfinder ms_canvas_viewfinder(MsCanvas *self);
/* Puts a listing back against its margins after it has changed, or the widget has from `old`. */
void ms_canvas_keep_margins(MsCanvas *self, MsSize old);

/* ms-canvas-text.c */
void ms_canvas_init_text(MsCanvas *self);
bool ms_canvas_shows_text(MsCanvas *self);
void ms_canvas_update_adjustments(MsCanvas *self);
/* Makes `element` the moving end of a range that starts at the selection, or at the range's start.
 */
void ms_canvas_extend_selection(MsCanvas *self, MsElement element);
/* The same for the row at that height in the widget; beyond the widget it scrolls. */
void ms_canvas_extend_selection_to(MsCanvas *self, double y);
void ms_canvas_select_all(MsCanvas *self);

/* ms-canvas-picture.c */
void ms_canvas_keep_frame_memory(void);
void ms_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);
void ms_canvas_redraw(MsCanvas *self);
/* Also forgets the minimap and the card. */
void ms_canvas_redraw_all(MsCanvas *self);
void ms_canvas_clear_picture(MsCanvas *self);
/* What is at a point of the widget. */
MsElement ms_canvas_pick(MsCanvas *self, MsPoint at);
/* Where the card of lanes lies in the widget; empty if there is none. */
MsRect ms_canvas_card_rect(MsCanvas *self);
/* Shows its next lanes, if `at` is on it. */
bool ms_canvas_turn_card(MsCanvas *self, MsPoint at);

/* ms-canvas-minimap.c */
/* Where the graph is drawn in the minimap; empty while that is hidden. */
MsRect ms_canvas_minimap_rect(MsCanvas *self);
void ms_canvas_draw_minimap(MsCanvas *self, cairo_t *cr);
void ms_canvas_clear_minimap(MsCanvas *self);
/* Centres the camera on what lies at that point of the minimap. */
void ms_canvas_go_by_minimap(MsCanvas *self, MsPoint at);

/* ms-canvas-pointer.c and ms-canvas-keys.c */
void ms_canvas_init_pointer(MsCanvas *self);
void ms_canvas_drop_tooltip(MsCanvas *self);
void ms_canvas_init_keys(MsCanvas *self);

/* ms-canvas-search.c */
void ms_canvas_search_again(MsCanvas *self);
void ms_canvas_clear_search(MsCanvas *self);

/* ms-canvas-words.c */
/* What a tooltip says of `element`, or NULL. The caller frees it. */
char *ms_canvas_describe(MsCanvas *self, MsElement element);
void ms_canvas_update_accessible(MsCanvas *self);
