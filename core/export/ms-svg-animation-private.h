/* The inside of an animation, for the file that gathers it and the one that writes it. */
#pragma once

#include "export/ms-svg-animation.h"
#include "scene/output/ms-svg.h"

/* Frames from `from` up to `to`. */
typedef struct MsFrameSpan {
  uint32_t from;
  uint32_t to;
  struct MsFrameSpan *earlier;
} MsFrameSpan;

/* A text as if it stood at the origin. One that stands in several places is written once.
 */
typedef struct {
  const char *markup;
  uint32_t n_uses;
  uint32_t number; /* From 1 once it is written. */
} MsSharedText;

/* From a frame on, `place` on the page shows a group's children, moved by `shift`. */
typedef struct {
  uint32_t frame;
  MsRect place;
  MsPoint shift;
} MsCameraMove;

typedef struct {
  GSequence *children; /* All that it ever holds, in the order of drawing. */
  GHashTable *by_markup;
  const char *role;
  GArray *moves; /* Of MsCameraMove, if it clips; or NULL. */
  /* Then: where the graph's origin is among the coordinates of its children. */
  MsPoint origin;
} MsSvgGroup;

typedef struct {
  const char *markup; /* Of a shape, or a group's opening tag. */
  MsFrameSpan *shown; /* The last. A span runs on through frames in which its group is hidden. */
  GSequenceIter *place;
  MsSvgGroup *group;   /* NULL for a shape. */
  MsSharedText *shape; /* NULL for a group or an edge. Else it is this, */
  MsPoint at;          /* which stands here. */
} MsSvgElement;

struct MsSvgAnimation {
  MsArena *arena;
  MsSvgStyles *styles;
  MsSvgElement root;
  GHashTable *shapes; /* From markup to its MsSharedText. */
  GArray *starts;     /* Of each frame in seconds, and last the end of all. */
  uint32_t n_cuts;
  MsSize size;
  MsColor background;
};

static inline uint32_t ms_svg_animation_n_frames(const MsSvgAnimation *animation) {
  return animation->starts->len - 1;
}
