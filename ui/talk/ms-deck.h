/* A talk's slides as they are composed, each with a thumbnail. They are made on a thread when they
 * are first asked for, and kept for as long as the slide stays as it is.
 *
 * Signal: `composed`, when one more is ready or the look of all has changed. */
#pragma once

#include "talk/ms-talk.h"
#include "view/slide/ms-slide.h"

#include <cairo.h>
#include <glib-object.h>

#define MS_TYPE_DECK (ms_deck_get_type())
G_DECLARE_FINAL_TYPE(MsDeck, ms_deck, MS, DECK, GObject)

MsDeck *ms_deck_new(MsTalk *talk);
/* Another deck, which starts with what `self` has composed of `talk`. */
MsDeck *ms_deck_new_like(MsDeck *self, MsTalk *talk);
void ms_deck_set_talk(MsDeck *self, MsTalk *talk);
MsTalk *ms_deck_get_talk(MsDeck *self);
/* The family for code, or NULL. */
void ms_deck_set_font(MsDeck *self, const char *font);
const char *ms_deck_get_font(MsDeck *self);

/* Each gives NULL until the slide is ready; the one asked for last is made first. The deck owns the
 * result. */
MsComposedSlide *ms_deck_get_slide(MsDeck *self, uint32_t slide);
cairo_surface_t *ms_deck_get_thumbnail(MsDeck *self, uint32_t slide);
