/* A scene: a display list that every output draws, so that an export looks like the window.
 *
 *     stage + options ─► MsScenePlan ─► MsPlacement ─► ms_frame_new(moment, look) ─► MsScene
 *     scenes ─► ms_page_new() ─► MsScene ─► SVG, cairo
 *
 * Items are in the order of drawing, all in one system of coordinates, whose unit is a pixel at
 * 100% zoom. A scene owns its items and their text, and needs nothing else to stay alive. */
#pragma once

#include "scene/ms-element.h"
#include "scene/ms-palette.h"
#include "scene/ms-shape.h"
#include "scene/ms-text-metrics.h"

typedef enum {
  MS_ITEM_BOX,
  MS_ITEM_PATH,
  MS_ITEM_TEXT,
  MS_ITEM_BEGIN, /* Opens a group, and draws nothing. A block's first item is its outline. */
  MS_ITEM_END,
  MS_ITEM_IMAGE, /* Stretched to its bounds. */
} MsItemKind;

typedef enum {
  MS_DASH_NONE,
  MS_DASH_LONG,
  MS_DASH_DOTS,
} MsDash;

/* Every pattern of dashes repeats at a length that divides this. */
enum {
  MS_DASH_PERIOD = 40
};

/* A stretch of a text item in one colour. Runs follow on without gaps. */
typedef struct {
  uint32_t length; /* In bytes. */
  MsColor color;
  /* Only in prose, whose runs each take their natural width. */
  bool bold;
  bool italic;
  bool mono;
} MsTextRun;

/* The size of code within prose, in font sizes. */
#define MS_INLINE_CODE_EM 0.92

/* Code that a group stands for and does not show in full; see parts/ms-opening.h. */
typedef struct MsOpening MsOpening;

typedef struct {
  MsItemKind kind;
  MsDash dash;
  MsColor fill; /* 0 draws nothing. A path with a fill is closed. */
  MsColor stroke;
  float line_width;
  float radius; /* Of corners. */
  bool coarse;  /* Seen from so far that it may be drawn in whole pixels. */
  /* A box's outline. Text is centred in it vertically, and is never wider. A group with bounds
   * hides what lies outside them. */
  MsRect bounds;
  union {
    struct {
      uint32_t n_points;
      const MsPoint *points;
      const char *from; /* The labels of an edge's blocks; NULL for any other path. */
      const char *to;
    } path;
    struct {
      const char *string; /* Valid UTF-8, on one line, without control characters. */
      MsFont font;
      MsAlign align;
      uint32_t n_runs; /* With none, all of it has the colour `fill`. */
      const MsTextRun *runs;
    } text;
    struct {
      const char *role;         /* "block", "folded", "caption", "legend", "facts", "lanes"… */
      const char *block;        /* The label, if the role is "block". */
      const MsOpening *opening; /* May be NULL. */
      MsPoint origin;           /* Of a "graph": where the graph's own origin is in the scene. */
    } group;
    struct {
      GBytes *bytes; /* A PNG. */
    } image;
  };
} MsItem;

typedef struct {
  MsRect rect;
  MsElement element;
} MsHit;

typedef struct {
  MsArena *arena;
  MsRect bounds;
  MsColor background;
  uint32_t legend; /* The MsLegendKeys of what it shows. */
  GArray *items;   /* Of MsItem. */
  GArray *hits;    /* Of MsHit; a later one lies on top. */
} MsScene;

MsScene *ms_scene_new(void);
void ms_scene_free(MsScene *scene);

static inline const MsItem *ms_scene_item(const MsScene *scene, size_t index) {
  return &g_array_index(scene->items, MsItem, index);
}

/* Adds the items of `other`, moved by `offset`. `other` may be freed afterwards. */
void ms_scene_append(MsScene *scene, const MsScene *other, MsPoint offset);

/* Takes out each item outside any group that a later one just like it hides, as the arrowheads and
 * pills of edges that end in one place do. */
void ms_scene_drop_repeats(MsScene *scene);

/* What is on top at `point`, in a scene that was made interactive. */
MsElement ms_scene_pick(const MsScene *scene, MsPoint point);

/* The lengths of a dash and of the gap after it. */
const double *ms_dash_pattern(MsDash dash);
/* How far into its pattern an item starts. Dashes count from a path's end, so that those of edges
 * which share their way to a block coincide. */
double ms_dash_offset(const MsItem *item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsScene, ms_scene_free)
