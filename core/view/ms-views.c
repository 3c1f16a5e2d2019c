#include "view/ms-views.h"

#include <glib/gi18n-lib.h>

/* For the entries that the stage alone would give a wrong idea of. */
static const char *caption_of(MsArena *arena, const MsTimeline *timeline, size_t entry) {
  const MsSourceEntry *about = &timeline->entries[entry].about;
  if (about->failure && about->failure_kind != MS_FAILURE_REJECTED)
    return _("The pass left no result. This is its input.");
  if (entry == timeline->n_source_entries && timeline->stands_in)
    return ms_arena_printf(arena, _("This built-in pass runs on the input of llc’s %s."),
                           timeline->entries[timeline->start + 1].about.pass);
  return entry == 0 && about->pass
             ? _("The timeline starts here, with the first machine code that llc printed.")
             : NULL;
}

bool ms_view_of_entry(MsView *view, MsArena *arena, const MsTimeline *timeline, size_t entry,
                      const MsRevision *compared, GError **error) {
  MsStage *stage = ms_timeline_stage(timeline, entry, MS_DETAIL_FINDINGS, error);
  if (!stage)
    return false;
  ms_arena_own(arena, stage, (GDestroyNotify)ms_stage_unref);
  *view = ms_view_of_stage(stage);
  view->caption = caption_of(arena, timeline, entry);
  if (compared) {
    MsPassChoice other = {.pass = timeline->entries[entry].choice.pass, .revision = compared};
    view->mode = MS_VIEW_SIDE_BY_SIDE;
    view->primary.heading = stage->revision;
    view->compared.heading = compared->name;
    view->compared.stage = ms_stage_of_pass(other, stage->before, MS_DETAIL_FINDINGS);
    ms_arena_own(arena, view->compared.stage, (GDestroyNotify)ms_stage_unref);
  }
  return true;
}

MsView ms_view_of_witness(MsArena *arena, const MsWitness *witness) {
  MsView view = {
      .primary = {.stage = witness->before, .heading = _("Before")},
      .compared = {.stage = witness->after, .heading = _("After")},
      .difference = &(MsStepPair){.step = witness->before_step, .other = witness->after_step},
      .mode = MS_VIEW_SIDE_BY_SIDE,
      .is_close_up = true,
      .last_step = witness->before_step,
      .banner = _("A witness: the function before and after the pass, run on the same input.")};
  if (witness->two_compilers) {
    view.primary.heading = _("Base");
    view.compared.heading = _("Head");
    view.banner = _("A witness: the results of the two compilers, run on the same input.");
  }
  return ms_view_copy(arena, &view);
}
