/* Views laid out as a sequence of stops, each of which can be drawn as a page. It keeps copies of
 * its views. */
#pragma once

#include "view/ms-page-parts.h"
#include "view/ms-page.h"
#include "view/slide/ms-slide.h"

/* What a page shows of a graph that is larger than a screen, if its view frames no part. The whole
 * of it on each of many pages would be unreadable, and quadratic in size. */
typedef enum {
  MS_PAGES_WHOLE,
  MS_PAGES_FOLLOW_STEPS, /* The part that the step is about; all of the finished stage. */
  MS_PAGES_FOLLOW_ALWAYS,
} MsPageCamera;

typedef struct {
  const MsView *view;
  const MsStep *step; /* NULL for a finished stage, and on a slide that is no graph. */
  const char *title;  /* Never NULL. */
  uint32_t n_panes;
  MsPane panes[MS_MOST_PANES];
  const MsComposedSlide *slide; /* NULL unless the pages are slides. */
  uint32_t slide_stop;
} MsStop;

/* Immutable. */
typedef struct {
  MsArena *arena;
  MsPageOptions page;
  const MsView *views;
  uint32_t n_views;
  uint32_t n_stops;
  MsStop *stops;
  const char *notice; /* Why a view has a rougher layout than it should, or NULL. */
} MsPageSequence;

/* Blocks while the views are laid out. Fails only when it is cancelled. */
MsPageSequence *ms_page_sequence_new(const MsView *views, uint32_t n_views, MsPageCamera camera,
                                     const MsPageOptions *page, GCancellable *cancellable,
                                     GError **error);
void ms_page_sequence_free(MsPageSequence *sequence);

/* `t` runs from 0 to 1 through the stop's step. */
MsScene *ms_page_sequence_draw(const MsPageSequence *sequence, uint32_t stop, double t);
/* The same taken apart, for the caller to clear. A page that is no slide is all in one part. */
void ms_page_sequence_draw_parts(const MsPageSequence *sequence, uint32_t stop, double t,
                                 MsPageParts *parts);

/* One of its panes at time `t` of its step; on a slide, always at rest. */
MsPane ms_stop_pane(const MsStop *stop, uint32_t index, double t);

/* What the stop says, for a reader who cannot see it. Never NULL. */
static inline const char *ms_stop_sentence(const MsStop *stop) {
  return stop->step ? stop->step->sentence : stop->title;
}

/* Whether the stop's picture depends on `t`. */
static inline bool ms_stop_animates(const MsStop *stop) {
  return stop->step != NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPageSequence, ms_page_sequence_free)
