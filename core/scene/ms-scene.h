/* A scene: a display list that every output draws, so that an export looks like the window.
 *
 *     stage + options ─► MsPlan ─► MsPlacement ─► ms_frame_new(moment, look) ─► MsScene
 *     scenes ─► ms_page_new() ─► MsScene ─► SVG, cairo
 *
 * Items are in the order of drawing, all in one system of coordinates, whose unit is a pixel at
 * 100% zoom. A scene owns its items and their text, and needs nothing else to stay alive. */
#pragma once

#include "scene/ms-geometry.h"
#include "scene/ms-palette.h"
#include "scene/ms-spot.h"
#include "scene/ms-text.h"

typedef enum {
  MS_ITEM_BOX,
  MS_ITEM_PATH,
  MS_ITEM_TEXT,
  MS_ITEM_BEGIN, /* Opens a group, and draws nothing. A block's first item is its outline. */
  MS_ITEM_END,
} MsItemKind;

typedef enum {
  MS_PATH_LINES,
  MS_PATH_CURVES,  /* A start, then three points for each cubic Bézier curve. */
  MS_PATH_POLYGON, /* Closed. */
} MsPathShape;

/* A stretch of a text item in one colour. Runs follow on without gaps. */
typedef struct {
  uint32_t length; /* In bytes. */
  MsColor color;
} MsRun;

typedef struct {
  MsItemKind kind;
  bool dashed;
  MsColor fill; /* 0 draws nothing. */
  MsColor stroke;
  double line_width;
  MsRect bounds; /* A box's outline. Text is centred in it vertically, and never wider. */
  union {
    double radius;
    struct {
      MsPathShape shape;
      uint32_t n_points;
      const MsVector *points;
      const char *from; /* The labels of an edge's blocks; NULL for any other path. */
      const char *to;
    } path;
    struct {
      const char *string; /* Valid UTF-8, on one line, without control characters. */
      MsFont font;
      MsAlign align;
      uint32_t n_runs; /* With none, all of it has the colour `fill`. */
      const MsRun *runs;
    } text;
    struct {
      const char *role;  /* "block", "folded", "caption", "legend", "facts", "lanes"… */
      const char *block; /* The label, if the role is "block". */
    } group;
  };
} MsItem;

typedef struct {
  MsRect rect;
  MsSpot spot;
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
void ms_scene_append(MsScene *scene, const MsScene *other, MsVector offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsScene, ms_scene_free)
