/* A view composed as a slide of 1280 × 720. The presenter, the speaker's window, thumbnails and
 * every export draw it from here, so they all show the same.
 *
 * A composed slide is immutable and reference-counted, and keeps a copy of its view. */
#pragma once

#include "view/slide/ms-graph-panel.h"
#include "view/slide/ms-slide-measures.h"

typedef struct MsComposedSlide MsComposedSlide;

/* A slide at one moment of a talk. */
typedef struct {
  MsTheme theme;
  uint32_t stop;
  double t;        /* From 0 to 1 through the stop's step. */
  uint32_t number; /* From 1, of `count` slides. A slide that is alone shows no number. */
  uint32_t count;
} MsSlideMoment;

/* Blocks while a graph is laid out. Fails only when it is cancelled. */
MsComposedSlide *ms_slide_compose(const MsView *view, GCancellable *cancellable, GError **error);
MsComposedSlide *ms_composed_slide_ref(MsComposedSlide *slide);
void ms_composed_slide_unref(MsComposedSlide *slide);

/* How many stops the view has as a slide, which takes more where its text or code overflows. It
 * needs no layout. */
uint32_t ms_slide_count_stops(const MsView *view);
/* The title that the slide shows, or else a few words on what it has. The caller frees it. */
char *ms_slide_name(const MsView *view);

uint32_t ms_composed_slide_n_stops(const MsComposedSlide *slide);
/* The graphs at a stop; NULL if the slide is no graph. */
const MsPanelStop *ms_composed_slide_panel(const MsComposedSlide *slide, uint32_t stop);
/* Whether the picture at that stop depends on the time. */
bool ms_composed_slide_animates(const MsComposedSlide *slide, uint32_t stop);

/* All but the graphs, which does not depend on the time. For the caller to free. */
MsScene *ms_slide_draw_page(const MsComposedSlide *slide, MsSlideMoment moment);
/* Fills in the graphs of `parts`, and leaves its page alone. */
void ms_slide_find_graphs(const MsComposedSlide *slide, MsSlideMoment moment, MsPageParts *parts);
/* The two together, for the caller to free. */
MsScene *ms_slide_draw(const MsComposedSlide *slide, MsSlideMoment moment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsComposedSlide, ms_composed_slide_unref)
