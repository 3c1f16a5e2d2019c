#include "view/ms-views.h"

#include "base/ms-symbol.h"
#include "timeline/ms-entries.h"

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

static const char *banner_of_edit(MsArena *arena, const MsStage *stage, const MsEntry *entry) {
  g_autofree char *function = ms_symbol_shorten(stage->after->name);
  g_autofree char *pass = ms_entry_label(entry);
  if (ms_counts_size(stage->counts, false) == 0)
    return ms_arena_printf(
        arena, pass ? _("The edit does not change %s at %s.") : _("The edit does not change %s."),
        function, pass);
  return ms_arena_printf(
      arena,
      pass ? _("What the edit changed in %s: the old result of %s against the new.")
           : _("What the edit changed in %s."),
      function, pass);
}

bool ms_view_of_edit(MsView *view, MsArena *arena, MsSource *earlier, const MsTimeline *timeline,
                     size_t entry, GError **error) {
  entry = entry < timeline->n_source_entries ? entry : timeline->start;
  const char *symbol = ms_source_function_name(timeline->source, timeline->function);
  size_t function = 0;
  g_autoptr(MsTimeline) old = ms_source_find_function(earlier, symbol, &function)
                                  ? ms_timeline_new(earlier, function, NULL, NULL)
                                  : NULL;
  g_autofree char *name = ms_timeline_name_entry(timeline, entry);
  MsComparison comparison = {.from = old,
                             .from_entry = old ? ms_timeline_find_entry(old, name) : MS_NO_ENTRY,
                             .to = timeline,
                             .to_entry = entry,
                             .pass = timeline->entries[entry].about.pass};
  if (comparison.from_entry == MS_NO_ENTRY)
    return ms_fail(error, MS_ERROR_USAGE, "%s",
                   _("There is no result from before the edit to compare this with."));
  MsStage *stage = ms_comparison_stage(&comparison, MS_DETAIL_STEPS, error);
  if (!stage)
    return false;
  ms_arena_own(arena, stage, (GDestroyNotify)ms_stage_unref);
  *view = ms_view_of_stage(stage);
  view->banner = banner_of_edit(arena, stage, &timeline->entries[entry]);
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
