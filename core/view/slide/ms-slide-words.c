#include "view/slide/ms-slide-words.h"

#include "base/ms-symbol.h"
#include "view/ms-page.h"

#include <glib/gi18n-lib.h>

/* Side by side, the headings say which revision is which. */
const char *ms_slide_subject(MsArena *arena, const MsView *view) {
  const MsStage *stage = view->primary.stage;
  g_autofree char *name = ms_symbol_shorten(stage->after->name);
  MsStage named = *stage;
  named.revision = view->compared.stage ? NULL : stage->revision;
  named.pass = view->mode == MS_VIEW_BEFORE ? NULL : stage->pass;
  g_autofree char *pass = ms_stage_name_pass(&named);
  return ms_arena_printf(arena, "%s · %s", name, pass);
}

static MsSlideCaption caption_of(MsArena *arena, const MsView *view, const MsPane *pane) {
  const MsStage *stage = pane->side->stage;
  const MsStep *step = ms_pane_step(pane);
  if (view->content.caption && (!step || ms_view_n_stops(view) == 1))
    return (MsSlideCaption){.text = view->content.caption};
  if (step)
    return (MsSlideCaption){.text = step->sentence};
  if (pane->moment.mode == MS_VIEW_BEFORE || !stage->pass)
    return (MsSlideCaption){.text = ""};
  if (stage->n_findings > 0)
    return (MsSlideCaption){.text = stage->findings->message, .is_finding = true};
  /* A count of changes would puzzle where none is in sight. */
  if (view->mode == MS_VIEW_AFTER || (!ms_stage_changes(stage) && !stage->revision))
    return (MsSlideCaption){.text = ""};
  g_autofree char *summary = ms_stage_summarize(stage);
  return (MsSlideCaption){.text = ms_arena_strdup(arena, summary)};
}

uint32_t ms_slide_captions(MsArena *arena, const MsView *view, const MsPanelStop *stop,
                           MsSlideCaption captions[MS_MOST_PANES]) {
  uint32_t count = ms_panel_stop_compares(stop) ? stop->n_panes : 1;
  for (uint32_t i = 0; i < count; i++)
    captions[i] = caption_of(arena, view, &stop->panes[stop->n_panes - count + i]);
  return g_str_equal(captions[0].text, captions[count - 1].text) ? 1 : count;
}

const char *ms_slide_footnote(MsArena *arena, const MsView *view, const MsPanelStop *stop) {
  const MsStep *step = ms_pane_step(stop->panes);
  const char *subject = ms_slide_subject(arena, view);
  if (!step)
    return subject;
  g_autofree char *place = g_strdup_printf(_("Step %u of %u"), stop->panes->moment.step + 1,
                                           view->primary.stage->n_steps);
  g_autofree char *all = g_strjoin(" · ", subject, place, step->phase, NULL);
  return ms_arena_strdup(arena, all);
}
