/* An animation: frames as one SVG picture, in which each element stands once, with the times at
 * which it shows. A graph stays in place while its camera moves, so an animation is little larger
 * than what the camera visits and what changes there. */
#pragma once

#include "scene/ms-scene.h"

typedef struct MsSvgAnimation MsSvgAnimation;

MsSvgAnimation *ms_svg_animation_new(void);
void ms_svg_animation_free(MsSvgAnimation *animation);

/* The graphs of the frames that follow are others than those before. */
void ms_svg_animation_cut(MsSvgAnimation *animation);
void ms_svg_animation_add_frame(MsSvgAnimation *animation, const MsScene *scene, double seconds);

/* Appends the document. Where nothing runs it, it shows the last frame. */
void ms_svg_animation_write(MsSvgAnimation *animation, GString *out, const char *title);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSvgAnimation, ms_svg_animation_free)
