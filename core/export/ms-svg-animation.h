/* An animation: the frames of a sequence as one SVG picture, in which each element stands once,
 * with the frames during which it shows. Most of a frame is like the one before, so an animation is
 * little larger than what moves in it. The animated SVG and the HTML page differ only in how they
 * run it. */
#pragma once

#include "view/ms-page-sequence.h"

typedef struct MsSvgAnimation MsSvgAnimation;

typedef struct {
  uint32_t first_frame;
  uint32_t last_frame; /* On which the stop comes to rest. */
  MsSize size;
} MsStopFrames;

/* NULL only if it is cancelled. */
MsSvgAnimation *ms_svg_animation_new(const MsPageSequence *sequence, GCancellable *cancellable,
                                     GError **error);
void ms_svg_animation_free(MsSvgAnimation *animation);

const MsStopFrames *ms_svg_animation_stop(const MsSvgAnimation *animation, uint32_t stop);
uint32_t ms_svg_animation_n_frames(const MsSvgAnimation *animation);
MsColor ms_svg_animation_background(const MsSvgAnimation *animation);

/* Finishes the tag `<g`, for elements that show from frame `from` up to frame `to`. */
typedef void (*MsSvgAnimationTimer)(GString *out, uint32_t from, uint32_t to, const void *data);
/* Appends the `<svg>` element. Where nothing runs it, it shows frame `still`. */
void ms_svg_animation_write(const MsSvgAnimation *animation, GString *out, const char *title,
                            uint32_t still, MsSvgAnimationTimer timer, const void *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSvgAnimation, ms_svg_animation_free)
